from contextlib import suppress
from itertools import count

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.theories.calculus import quadrature
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import absolute, exp, sqrt
from pacproof.theories.sums.symbols import summation
from tests.judging import encloses, i, read, x, y
from tests.oracle import Oracle


def value(text):
    return Oracle(digits=60).value(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "Sum(k, (k, 5, 1))",
        "Sum(binomial(100, k)/2^100, (k, 0, 50))",
        "Sum(1/sqrt(k), (k, 1, 10^6))",
        "Sum(1/k^2, (k, 3, oo))",
        "Sum(k*(-1/2)^k, (k, -3, oo))",
        "Sum(2^k, (k, -oo, 2))",
        "Sum(exp(k - k^2), (k, -oo, oo))",
        "Sum((-3)^k/factorial(k), (k, 0, oo))",
        "Sum(0^k/factorial(k), (k, 0, oo))",
        "Sum(k*40^k/factorial(2*k + 1), (k, 0, oo))",
        "Integral(sqrt(u), (u, 1, 4))",
        "Integral(abs(u), (u, -1, 2))",
        "Integral(min(u, 1 - u) + 3*max(u, 1/3), (u, 0, 1))",
        "Integral(floor(u)^2, (u, 0, 5/2))",
        "Integral(u^65, (u, -2, -1))",
        "Integral(u^2, (u, pi, -1))",
        "Integral(log(u), (u, 0, 1))",
        "Integral(1/sqrt(1 - u), (u, 0, 1))",
        "Integral(exp(u), (u, 1, -oo))",
        "Integral(1/(1 + u^2), (u, -oo, oo))",
        "Integral(exp(-u)*Var(2*C), (u, 0, oo))",
    ],
)
def test_a_total_is_enclosed(text):
    value = Point({}).number(read(text))
    assert encloses(value, Oracle().value(read(text)), 1e-9)
    assert arb(value).rad() <= 1e-4 * abs(arb(value).mid())


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("Sum(k, (k, 1, 1000))", "500500"),
        ("Sum(k^2, (k, 1, 1000))", "333833500"),
        ("Sum(k^2, (k, -500, 500))", "83583500"),
        ("Sum(1/(k - 1509/10)^2, (k, 1, 1000))", "Sum(1/(k - 1509/10)^2, (k, 1, 1000))"),
        ("Sum(-k^2, (k, 1, 1000))", "-333833500"),
        ("Sum(abs(k - 1001/2), (k, 1, 1000))", "250000"),
        ("Sum(floor(k/2), (k, 1, 1000))", "250000"),
        ("Sum(1/(k - 1001/2), (k, 1, 1000))", "0"),
    ],
)
def test_a_sum_too_long_to_add_up_is_enclosed_or_left_open(text, truth):
    with suppress(Unsure):
        assert encloses(Point({}, work=600).number(read(text)), value(truth))


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("Sum(2^-abs(k), (k, -oo, oo))", "3"),
        ("Sum(2^-k, (k, -40, oo))", "2^41"),
        ("Sum(1/k^2, (k, 1, oo))", "pi^2/6"),
        ("Integral(1/u^2, (u, 1/2, oo))", "2"),
        ("Integral(1/u^2, (u, -oo, -1/2))", "2"),
        ("Integral(u^(-3/2), (u, 4, oo))", "1"),
        ("Integral(exp(-u)/sqrt(u), (u, 0, oo))", "sqrt(pi)"),
        ("Integral(exp(u)/sqrt(-u), (u, -oo, 0))", "sqrt(pi)"),
        ("Integral(1/sqrt(u - 1), (u, 1, 5/4))", "1"),
        ("Integral(u^(1/3), (u, 1, 8))", "45/4"),
        ("Integral(u^(3/2), (u, 1, 4))", "62/5"),
        ("Integral(u^(-1/2), (u, 1, 4))", "2"),
        ("Integral(u^(-1/2), (u, 0, 4))", "4"),
        ("Integral((-u)^(-1/2), (u, -4, 0))", "4"),
        ("Integral(u^0 + 2^u, (u, 0, 1))", "1 + 1/log(2)"),
        ("Integral(Phi(u), (u, 0, 1))", "Phi(1) + (exp(-1/2) - 1)/sqrt(2*pi)"),
        ("Integral(1/(u*(u^2 - u + 3/10))*(u^2 - u + 3/10), (u, 1/4, 3/4))", "log(3)"),
    ],
)
def test_a_total_has_its_known_value(text, truth):
    """Totals at which a dropped error term, or a look outside the range, would show."""
    assert encloses(Point({}).number(read(text)), value(truth))


def test_a_distant_peak_is_not_missed():
    assert Point({}).truth(read("1.77 < Integral(exp(-(u - 1000)^2), (u, 0, oo)) < 1.78"))


def test_an_integral_between_equal_limits_needs_no_integrand():
    assert Point({}).number(read("Integral(1/u, (u, 0, 0))")) == fmpq(0)


@pytest.mark.parametrize("limits", [(t.INF, 0), (0, t.NEG_INF)])
def test_a_reversed_series_is_empty(limits):
    assert Point({}).number(summation(i, 2 ** -absolute(i), *limits)) == 0


def test_an_integral_down_from_infinity_is_negated():
    assert encloses(Point({}).number(integral(x, 1 / (1 + x**2), t.INF, 0)), value("-pi/2"))


@pytest.mark.parametrize(
    ("text", "primitive"),
    [
        ("Integral(1, (u, -1, x))", "x + 1"),
        ("Integral(1, (u, x, 1))", "1 - x"),
        ("Integral(1, (u, x, 1/8))", "1/8 - x"),
        ("Integral(1/sqrt(u), (u, x, 1))", "2 - 2*sqrt(x)"),
    ],
)
def test_a_limit_that_is_a_ball_may_be_any_of_its_members(text, primitive):
    with suppress(Unsure):
        found = Point({x: arb(0, 0.25).nonnegative_part()}).number(read(text))
        for member in (fmpq(0), fmpq(1, 4)):
            assert encloses(found, Oracle({x: member}, digits=60).value(read(primitive)))


@pytest.mark.parametrize(
    "text",
    [
        "Sum(k, (k, 1, 5/2))",
        "Sum(1/k - 1/(k + 1), (k, -200, 200))",
        "Integral(1/u^2, (u, -1, 2))",
        "Integral(sqrt(u), (u, -3, 1))",
    ],
)
def test_a_total_over_an_undefined_point_is_undefined(text):
    with pytest.raises(Undefined):
        Point({}).number(read(text))


@pytest.mark.parametrize("centre", [fmpq(1, 3), fmpq(2, 3)], ids=str)
def test_a_gap_in_the_domain_is_found_on_either_side(centre):
    total = integral(y, sqrt((y - centre) ** 2 - fmpq(1, 1000)), 0, 1)
    with pytest.raises(Undefined):
        Point({}, work=200).number(total)


@pytest.mark.parametrize(
    "text",
    [
        "Integral(log(u - 3), (u, x, 5))",
        "Integral(log(-u - 3), (u, -5, -x))",
        "Integral(exp(-u)*log(u - 3), (u, x, oo))",
        "Integral(exp(u)*log(-u - 3), (u, -oo, -x))",
    ],
)
def test_an_integral_that_is_defined_for_some_members_of_a_ball_is_not_undefined(text):
    with pytest.raises(Unsure):
        Point({x: arb(2, 2)}).number(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "Sum(1/k, (k, 1, oo))",
        "Sum((-1)^k/k, (k, 1, oo))",
        "Sum(factorial(k)/9^k, (k, 0, oo))",
        "Sum(2^-k/(k - 10^6), (k, 0, oo))",
        "Sum(1/factorial(k/2 + 10^6), (k, 0, oo))",
        "Sum(1/(k - 10^5), (k, 0, 10^6))",
        "Integral(1/u, (u, 0, 1))",
        "Integral(u/(1 + u^2), (u, -oo, oo))",
        "Integral((u^2 - 2)/(u^2 - 2), (u, 0, 2))",
    ],
)
def test_a_total_that_diverges_or_hides_a_pole_gets_no_value(text):
    with pytest.raises((Unsure, Undefined)):
        Point({}, work=3000).number(read(text))


def test_a_singular_end_is_cut_off_close_by_even_in_a_vast_range():
    with suppress(Unsure):
        assert Point({}).truth(read("Integral(log(u)/(u + 100)^2, (u, 0, 2^60)) > 1/25"))


@pytest.mark.parametrize("call", [2, 5, 20])
@pytest.mark.parametrize("error", [MemoryError, KeyboardInterrupt, ZeroDivisionError])
def test_an_exception_of_the_integrand_is_not_swallowed(monkeypatch, error, call):
    evaluate, calls = quadrature._complex, count()

    def failing(*arguments):
        if next(calls) == call:
            raise error
        return evaluate(*arguments)

    monkeypatch.setattr(quadrature, "_complex", failing)
    with pytest.raises(error):
        Point({}).number(read(f"Integral(exp(u), (u, 0, {call}/{len(error.__name__)}))"))


def test_an_integral_from_infinity_downwards_is_negated():
    assert Point({}).truth(integral(x, exp(-(x**2)), t.INF, 1) < 0)
