"""For each side condition, a case in which it alone keeps a false conclusion out."""

import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.calculus.rules import (
    Segment,
    antiderivative,
    convergence,
    monotone,
)
from pacproof.theories.sums.symbols import summation
from tests.kernel.judging import a, b, excludes, guessing, i, read, x
from tests.oracle import Oracle

CLOSED, OPEN = (False, False), (True, True)


def positive(_):
    return 1


def applies(fact, values):
    return fact.claim.op is not ops.IMPLIES or Oracle(values, total=True).value(fact.claim.args[0])


@pytest.mark.parametrize("ends", [(a, t.NEG_INF), (t.INF, a), (a, b > 0)])
def test_an_open_end_is_a_number_or_the_infinity_on_its_side(ends):
    with pytest.raises(Refused):
        Segment(x, *ends, OPEN)


@pytest.mark.parametrize(
    ("f", "symbol", "segment", "values"),
    [
        ("abs(x)/x", "==", Segment(x, t.ZERO, t.ZERO, OPEN), {}),
        ("abs(x)/x", "==", Segment(x, t.ZERO, t.ZERO, (True, False)), {}),
        ("abs(x)/x", "==", Segment(x, t.ZERO, t.ONE, (False, True)), {}),
        ("abs(x)/x", "==", Segment(x, -t.ONE, t.ZERO, (True, False)), {}),
        ("exp(-a*x)", "==", Segment(x, t.ZERO, t.INF, (False, True)), {a: 0}),
        ("x", "<=", Segment(x, t.ZERO, t.ONE), {}),
    ],
)
def test_monotonicity_needs_a_segment_its_limits_and_its_slope(f, symbol, segment, values):
    assert excludes(monotone(read(f), segment, symbol, guessing({a: 1})), values)


def test_a_corner_has_no_slope():
    assert not applies(monotone(read("abs(x) + 2*x"), Segment(x, -t.ONE, t.ONE), ">", positive), {})
    total, g = read("Integral(0, (u, -1, 1))"), read("abs(x) + 2*x")
    assert not applies(antiderivative(total, "<", g, x, CLOSED, positive), {})


@pytest.mark.parametrize(
    ("total", "symbol", "g"),
    [
        ("Integral(u, (u, 0, 1))", "==", "x"),
        ("Integral(1/u, (u, 0, 1))", ">=", "x"),
        ("Integral(1, (u, 0, 1))", "<=", "-1/x"),
        ("Integral(1, (u, 1, 0))", "<=", "2*x"),
        ("Integral(1, (u, 1, 1))", "<", "2*x"),
        ("Integral(3, (u, 1, 1))", ">", "2*x"),
    ],
)
def test_an_antiderivative_needs_its_slope_convergence_and_continuity(total, symbol, g):
    assert excludes(antiderivative(read(total), symbol, read(g), x, CLOSED, positive), {})


def test_integrands_that_differ_may_have_one_integral():
    with pytest.raises(Refused):
        antiderivative(read("Integral(2*floor(u), (u, 0, 2))"), "!=", x, x, CLOSED, positive)


@pytest.mark.parametrize("limits", [(t.INF, 0), (0, t.NEG_INF)])
def test_an_empty_series_is_not_said_to_diverge(limits):
    with pytest.raises(Refused):
        convergence(summation(i, 1, *limits), OPEN, positive)


@pytest.mark.parametrize(
    ("total", "converges"),
    [
        ("Sum(2^-k/k, (k, 0, oo))", True),
        ("Sum(2^k, (k, -oo, 0))", True),
        ("Sum(2^k, (k, -oo, oo))", False),
        ("Sum(2^-k, (k, -oo, oo))", False),
        ("Integral(1/u, (u, 0, 1))", False),
        ("Integral(1/(1 - u), (u, 0, 1))", False),
        ("Integral(1/sqrt(u), (u, 0, 1))", True),
        ("Integral(1/sqrt(1 - u), (u, 0, 1))", True),
    ],
)
def test_convergence_is_decided_at_the_open_ends_alone(total, converges):
    fact = convergence(read(total), OPEN, guessing({}))
    assert applies(fact, {})
    claim = fact.claim.args[1] if fact.claim.op is ops.IMPLIES else fact.claim
    assert (claim.op is ops.CONVERGES) == converges


def test_reversed_limits_do_not_hide_a_pole():
    assert not applies(convergence(read("Integral(1/u, (u, 1, -1))"), CLOSED, positive), {})
