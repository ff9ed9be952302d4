"""The conditions on powers, at the points where they bend or jump."""

from itertools import product

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic.binding import substitute
from pacproof.theories.calculus.derivative import continuous, derivative, smooth
from tests.kernel.judging import a, n, read, x
from tests.oracle import Oracle

STEP = fmpq(1, 10**20)
POWERS = ["x^a", "a^x", "x^n", "x^x", "x^0", "x^-1", "x^2", "x^(1/2)", "x^(-1/2)", "x^(3/2)"]


@pytest.mark.parametrize("text", [*POWERS, "log(x)", "abs(x)"])
def test_a_power_is_continuous_or_smooth_only_where_it_is(text):
    f = read(text)
    for at, k, side in product((-1, 0, fmpq(1, 2), 2), (-1, 0, fmpq(1, 2), 1, 2), (STEP, -STEP)):
        values = {x: at, a: k, n: int(fmpq(k).floor())}
        here, there = (Oracle(values | {x: at + h}, total=True, digits=60) for h in (0, side))
        change = substitute(f, {x: x + side}) - f
        if here.value(continuous(f, x)) and there.value(continuous(f, x)):
            assert abs(here.value(change)) < 1e-6, values
        if here.value(smooth(f, x)):
            assert abs(here.value(change / side - derivative(f, x))) < 1e-6, values


@pytest.mark.parametrize("text", ["min(x, 0)", "max(x, 0)"])
def test_a_choice_between_two_branches_is_not_smooth(text):
    with pytest.raises(Refused):
        smooth(read(text), x)
