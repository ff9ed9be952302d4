import operator
from random import Random

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Unsure
from tests.kernel.judging import REALS

UNIT = Interval(fmpq(0), fmpq(1))


@pytest.mark.parametrize("op", [operator.add, operator.sub, operator.mul])
def test_arithmetic_contains_every_result(op):
    rng = Random(0)

    def member_and_range():
        lo, member, hi = sorted(rng.choices(REALS, k=3))
        return member, Interval(rng.choice([lo, -INFINITY]), rng.choice([hi, INFINITY]))

    for _ in range(300):
        (u, first), (v, second) = member_and_range(), member_and_range()
        result = op(first, second)
        assert result.lo <= op(u, v) <= result.hi


@pytest.mark.parametrize(
    "operation",
    [UNIT.inverse, UNIT.log, lambda: UNIT.power(fmpq(-1, 2)), lambda: (-UNIT).power(fmpq(1, 3))],
)
def test_an_interval_at_the_edge_of_a_domain_has_no_image(operation):
    with pytest.raises(Unsure):
        operation()


def test_a_root_does_not_spill_over_zero():
    assert UNIT.power(fmpq(1, 2)) == UNIT


def test_a_ball_that_is_not_a_number_may_be_anything():
    assert Interval.of(arb(-1).log()) == Interval(-INFINITY, INFINITY)


def test_extreme_balls_are_rounded_outwards():
    huge, tiny = (Interval.of(arb(k).exp()) for k in (10**9, -(10**9)))
    assert huge.hi == INFINITY
    assert tiny.lo == 0 < tiny.hi
