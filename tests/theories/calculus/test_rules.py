import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.calculus.rules import (
    Segment,
    antiderivative,
    convergence,
    monotone,
    reverse_integral,
)
from pacproof.theories.sums.symbols import summation
from tests.judging import X, a, assert_sound, b, excludes, guessing, i, n, read, x
from tests.oracle import Oracle

CLOSED, OPEN = (False, False), (True, True)
RANGES = [{a: lo, b: hi} for lo, hi in ((1, 2), (2, 1), (1, 1), (-1, 2), (0, 1))]


def positive(_):
    return 1


def applies(fact, values):
    return fact.claim.op is not ops.IMPLIES or Oracle(values, total=True).value(fact.claim.args[0])


@pytest.mark.parametrize(
    ("f", "symbol"),
    [("x^3 + x", ">"), ("1/x", "<="), ("sqrt(x)", ">="), ("abs(x)", "<"), ("abs(x)/x", "==")],
)
def test_the_sign_of_the_slope_orders_the_ends(f, symbol):
    assert_sound(monotone(read(f), Segment(x, a, b), symbol, positive), points=40)


def test_an_open_end_is_taken_in_the_limit():
    segment = Segment(x, t.ZERO, t.INF, OPEN)
    assert_sound(monotone(read("(1 + 2*x)/(a + x)"), segment, ">", positive))


@pytest.mark.parametrize("ends", [(a, t.NEG_INF), (t.INF, a), (a, b > 0)])
def test_an_open_end_is_a_number_or_the_infinity_on_its_side(ends):
    with pytest.raises(Refused):
        Segment(x, *ends, OPEN)


@pytest.mark.parametrize(
    ("f", "symbol", "ends"),
    [
        ("1/x", "<=", (-1, 1)),
        ("1/x", "<=", (0, 1)),
        ("abs(x)/x", "==", (-1, 1)),
        ("x", ">", (1, 1)),
        ("x", ">=", (1, 0)),
    ],
)
def test_a_pole_a_jump_or_a_reversed_segment_is_excluded(f, symbol, ends):
    fact = monotone(read(f), Segment(x, a, b), symbol, positive)
    assert excludes(fact, dict(zip((a, b), ends, strict=True)))


@pytest.mark.parametrize(
    "args", [(n, a, b), (x, x, b), (x, a, X), (x, a, t.INF), (x, t.INF, a, OPEN), (x, a, b > 0)]
)
def test_a_segment_is_real_and_has_fixed_ends_in_order(args):
    with pytest.raises(Refused):
        Segment(*args)


@pytest.mark.parametrize(("f", "symbol"), [("X*x", ">="), ("floor(x)", "=="), ("x", "!=")])
def test_monotonicity_is_an_order_on_a_smooth_term_that_is_not_random(f, symbol):
    with pytest.raises(Refused):
        monotone(read(f), Segment(x, a, b), symbol, positive)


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
    """For each side condition, a case in which it alone keeps a false conclusion out."""
    assert excludes(monotone(read(f), segment, symbol, guessing({a: 1})), values)


def test_a_corner_has_no_slope():
    assert not applies(monotone(read("abs(x) + 2*x"), Segment(x, -t.ONE, t.ONE), ">", positive), {})
    total, g = read("Integral(0, (u, -1, 1))"), read("abs(x) + 2*x")
    assert not applies(antiderivative(total, "<", g, x, CLOSED, positive), {})


@pytest.mark.parametrize(
    ("total", "symbol", "g", "ends"),
    [
        ("Integral(u^2, (u, a, b))", "==", "x^3/3", CLOSED),
        ("Integral(exp(u), (u, a, b))", ">", "x^2/2", CLOSED),
        ("Integral(exp(-u^2), (u, a, oo))", "<=", "-exp(-x)", (False, True)),
        ("Integral(log(u), (u, 0, b))", "==", "x*log(x) - x", (True, False)),
    ],
)
def test_an_antiderivative_bounds_the_integral(total, symbol, g, ends):
    assert_sound(antiderivative(read(total), symbol, read(g), x, ends, positive), at=RANGES)


def test_integrands_that_differ_may_have_one_integral():
    with pytest.raises(Refused):
        antiderivative(read("Integral(2*floor(u), (u, 0, 2))"), "!=", x, x, CLOSED, positive)


def test_an_antiderivative_does_not_cross_a_pole():
    fact = antiderivative(read("Integral(1/u^2, (u, a, b))"), "==", -1 / x, x, CLOSED, positive)
    assert excludes(fact, {a: -1, b: 2})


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
    """For each side condition, a case in which it alone keeps a false conclusion out."""
    assert excludes(antiderivative(read(total), symbol, read(g), x, CLOSED, positive), {})


@pytest.mark.parametrize(
    "total", ["Integral(x*u, (u, 0, 1))", "Integral(X, (u, 0, 1))", "Sum(k, (k, 0, 1))"]
)
def test_an_antiderivative_is_of_a_fixed_integral_in_a_new_variable(total):
    with pytest.raises(Refused):
        antiderivative(read(total), "==", x, x, CLOSED, positive)


@pytest.mark.parametrize(
    "total",
    [
        "Sum(k^a, (k, 1, oo))",
        "Sum(exp(a*k), (k, -oo, 0))",
        "Integral(u^a, (u, 0, 1))",
        "Integral(u^a, (u, 1, oo))",
    ],
)
@pytest.mark.parametrize("power", [fmpq(-2), fmpq(-1), fmpq(-1, 2), fmpq(1)], ids=str)
def test_convergence_and_divergence_follow_the_order_of_growth(total, power):
    points = [{a: power}, {a: -1 - power}]
    assert_sound(convergence(read(total), OPEN, guessing(points[0])), at=points)


@pytest.mark.parametrize(("body", "op"), [("1/(k*log(k))", "not"), ("1/(k*log(k)^2)", "converges")])
def test_logarithms_decide_at_the_border_of_convergence(body, op):
    condition, claim = convergence(read(f"Sum({body}, (k, 2, oo))"), OPEN, positive).claim.args
    assert Oracle().value(condition)
    assert claim.op.name == op


def test_a_pole_at_a_closed_end_is_excluded():
    assert excludes(convergence(read("Integral(1/u, (u, 0, 1))"), CLOSED, positive), {})


def test_a_series_of_zeros_does_not_diverge():
    assert excludes(convergence(read("Sum(a/k, (k, 1, oo))"), OPEN, positive), {a: 0})


@pytest.mark.parametrize("limits", [(t.INF, 0), (0, t.NEG_INF)])
def test_an_empty_series_is_not_said_to_diverge(limits):
    with pytest.raises(Refused):
        convergence(summation(i, 1, *limits), OPEN, positive)


@pytest.mark.parametrize("total", ["Mean(X)", "Sum(X/k, (k, 1, oo))", "Integral(1, (u, 0, oo))"])
def test_convergence_is_of_a_fixed_total_with_its_infinite_ends_open(total):
    with pytest.raises(Refused):
        convergence(read(total), CLOSED, positive)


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


@pytest.mark.parametrize("total", ["Integral(1/u, (u, a, b))", "Integral(exp(-u), (u, oo, a))"])
def test_swapping_the_limits_negates_an_integral(total):
    assert_sound(reverse_integral(read(total)), at=RANGES)


def test_reversed_limits_do_not_hide_a_pole():
    assert not applies(convergence(read("Integral(1/u, (u, 1, -1))"), CLOSED, positive), {})


def test_a_reversed_sum_is_not_negated():
    with pytest.raises(Refused):
        reverse_integral(read("Sum(k, (k, 5, 1))"))
