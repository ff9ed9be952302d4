from random import Random

import pytest

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.logic.binding import substitute
from pacproof.theories.calculus.derivative import continuous, derivative, smooth
from pacproof.theories.elementary.symbols import absolute
from tests.kernel.judging import SMOOTH, draw, n, random_number, read, x, y
from tests.oracle import Oracle

STEP = t.num(1, 10**40)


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


@pytest.mark.parametrize("text", ["floor(x)", "Ind(x > 0)", "P(Z > x)", "f(x)", "factorial(x)"])
def test_what_may_jump_has_no_derivative_and_is_not_continuous(text):
    for rule in (derivative, smooth, continuous):
        with pytest.raises(Refused):
            rule(read(text), x)
