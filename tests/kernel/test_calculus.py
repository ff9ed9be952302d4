import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.theories.calculus.rules import (
    Segment,
    antiderivative,
    convergence,
    monotone,
    reverse_integral,
)
from tests.kernel.judging import X, a, assert_sound, b, excludes, guessing, n, read, x
from tests.oracle import Oracle

CLOSED, OPEN = (False, False), (True, True)
RANGES = [{a: lo, b: hi} for lo, hi in ((1, 2), (2, 1), (1, 1), (-1, 2), (0, 1))]


def positive(_):
    return 1


@pytest.mark.parametrize(
    ("f", "symbol"),
    [("x^3 + x", ">"), ("1/x", "<="), ("sqrt(x)", ">="), ("abs(x)", "<"), ("abs(x)/x", "==")],
)
def test_the_sign_of_the_slope_orders_the_ends(f, symbol):
    assert_sound(monotone(read(f), Segment(x, a, b), symbol, positive), points=40)


def test_an_open_end_is_taken_in_the_limit():
    segment = Segment(x, t.ZERO, t.INF, OPEN)
    assert_sound(monotone(read("(1 + 2*x)/(a + x)"), segment, ">", positive))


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


def test_an_antiderivative_does_not_cross_a_pole():
    fact = antiderivative(read("Integral(1/u^2, (u, a, b))"), "==", -1 / x, x, CLOSED, positive)
    assert excludes(fact, {a: -1, b: 2})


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


@pytest.mark.parametrize("total", ["Mean(X)", "Sum(X/k, (k, 1, oo))", "Integral(1, (u, 0, oo))"])
def test_convergence_is_of_a_fixed_total_with_its_infinite_ends_open(total):
    with pytest.raises(Refused):
        convergence(read(total), CLOSED, positive)


@pytest.mark.parametrize("total", ["Integral(1/u, (u, a, b))", "Integral(exp(-u), (u, oo, a))"])
def test_swapping_the_limits_negates_an_integral(total):
    assert_sound(reverse_integral(read(total)), at=RANGES)


def test_a_reversed_sum_is_not_negated():
    with pytest.raises(Refused):
        reverse_integral(read("Sum(k, (k, 5, 1))"))
