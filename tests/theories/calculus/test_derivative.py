from itertools import product
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.logic.binding import substitute
from pacproof.theories.calculus.derivative import continuous, derivative, smooth
from pacproof.theories.elementary.symbols import absolute
from tests.judging import SMOOTH, a, draw, n, random_number, read, x, y
from tests.oracle import Oracle

STEP = t.num(1, 10**40)
POWERS = ["x^a", "a^x", "x^n", "x^x", "x^0", "x^-1", "x^2", "x^(1/2)", "x^(-1/2)", "x^(3/2)"]


def test_where_a_term_is_smooth_both_difference_quotients_are_its_derivative():
    rng, compared = Random(0), 0
    for _ in range(400):
        f = random_number(rng, [x, x, y, n], 3, SMOOTH)
        oracle = Oracle(draw(rng, [x, y, n]), total=True)
        if x in f.free and oracle.value(smooth(f, x)):
            compared += 1
            slope = derivative(f, x)
            for h in (STEP, -STEP):
                error = absolute((substitute(f, {x: x + h}) - f) / h - slope)
                assert oracle.value(error / (1 + absolute(slope))) < 1e-20, f
    assert compared > 150


def test_where_a_term_is_continuous_it_does_not_jump():
    rng, compared = Random(1), 0
    for _ in range(400):
        f = random_number(rng, [x, x, y, n], 3, (*SMOOTH, "min", "max"))
        oracle, near = Oracle(draw(rng, [x, y, n]), total=True), {x: x + STEP}
        condition = continuous(f, x)
        if oracle.value(t.conjunction(condition, substitute(condition, near))):
            compared += 1
            jump = absolute(substitute(f, near) - f) / (1 + absolute(f))
            assert oracle.value(jump) < 1e-2, f
    assert compared > 200


@pytest.mark.parametrize("text", ["abs(x)", "sqrt(x)", "1/x", "log(x)", "x^x", "x^n", "0^x"])
def test_a_corner_or_a_pole_is_not_smooth(text):
    assert not Oracle({x: 0, n: -1}).value(smooth(read(text), x))


@pytest.mark.parametrize("text", [*POWERS, "log(x)", "abs(x)"])
def test_a_power_is_continuous_or_smooth_only_where_it_is(text):
    f = read(text)
    step = fmpq(1, 10**20)
    for at, k, side in product((-1, 0, fmpq(1, 2), 2), (-1, 0, fmpq(1, 2), 1, 2), (step, -step)):
        values = {x: at, a: k, n: int(fmpq(k).floor())}
        here, there = (Oracle(values | {x: at + h}, total=True, digits=60) for h in (0, side))
        change = substitute(f, {x: x + side}) - f
        if here.value(continuous(f, x)) and there.value(continuous(f, x)):
            assert abs(here.value(change)) < 1e-6, values
        if here.value(smooth(f, x)):
            assert abs(here.value(change / side - derivative(f, x))) < 1e-6, values


@pytest.mark.parametrize("text", ["floor(x)", "Ind(x > 0)", "P(Z > x)", "f(x)", "factorial(x)"])
def test_what_may_jump_has_no_derivative_and_is_not_continuous(text):
    for rule in (derivative, smooth, continuous):
        with pytest.raises(Refused):
            rule(read(text), x)


@pytest.mark.parametrize("text", ["min(x, 0)", "max(x, 0)"])
def test_a_choice_between_two_branches_is_not_smooth(text):
    with pytest.raises(Refused):
        smooth(read(text), x)


TOTALS = [
    "Sum(x^i/factorial(i), (i, 1, n))",
    "Sum(log(i + x)*x, (i, n, 3))",
    "Sum(Sum(sqrt(x + j), (j, 1, i)), (i, 1, n))",
    "Integral(exp(-t^2), (t, 1, x))",
    "Integral(1/t, (t, x^2, 2))",
    "x*Integral(sqrt(t), (t, 0, exp(x)))",
]


@pytest.mark.parametrize("text", TOTALS)
def test_the_derivative_of_a_sum_or_an_integral_is_its_difference_quotient(text):
    f, step, compared = read(text), t.num(1, 10**9), 0
    for at, k in product((fmpq(-1, 2), fmpq(1, 3), 2), (0, 2, 5)):
        oracle = Oracle({x: at, n: k}, total=True)
        if oracle.value(smooth(f, x)):
            compared += 1
            error = (substitute(f, {x: x + step}) - f) / step - derivative(f, x)
            assert abs(oracle.value(error)) < 1e-6, (at, k)
    assert compared > 5


@pytest.mark.parametrize(
    "text",
    [
        "Sum(x^i, (i, 1, oo))",
        "Sum(i, (i, 1, floor(x)))",
        "Sum(floor(i*x), (i, 1, n))",
        "Integral(x*t, (t, 0, 1))",
        "Integral(x*t, (t, 0, x))",
        "Integral(t, (t, -x, x))",
        "Integral(floor(t), (t, 0, x))",
        "Integral(t, (t, 0, floor(x)))",
    ],
)
def test_a_series_a_jump_or_a_moving_integrand_is_refused(text):
    with pytest.raises(Refused):
        smooth(read(text), x)


@pytest.mark.parametrize("text", ["Sum(abs(x - i), (i, 1, n))", "Integral(abs(t - 2), (t, 0, x))"])
def test_one_term_with_a_corner_is_enough_to_withhold_smoothness(text):
    assert not Oracle({x: 2, n: 3}).value(smooth(read(text), x))


def test_an_integral_is_continuous_in_its_limit_only_where_it_converges():
    f = read("Integral(1/t^2, (t, -1, x))")
    assert continuous(f, x) is t.converges(f)


def test_a_sum_whose_lower_limit_moves_has_no_derivative():
    with pytest.raises(Refused):
        derivative(read("Sum(x*k, (k, floor(x), 9))"), x)
