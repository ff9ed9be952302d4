import operator
from itertools import product
from random import Random

import pytest
from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Unsure
from tests.judging import REALS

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


@pytest.mark.parametrize("factor", [fmpq(k, 2) for k in (-2, -1, 1, 2)], ids=str)
def test_an_infinite_end_keeps_the_sign_of_its_factor(factor):
    found = Interval.of(factor) * Interval(fmpq(1), INFINITY)
    assert found.lo <= 99 * factor <= found.hi


def test_a_hull_holds_both_intervals():
    for first, second in product(
        [Interval(fmpq(0), fmpq(9)), Interval(fmpq(1), fmpq(2))], repeat=2
    ):
        assert first.hull(second) == min(first, second, key=lambda part: part.lo)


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


def test_long_ends_are_shortened_outwards():
    """Only an exact comparison can show it."""
    lo, hi = fmpq(2, 3) ** 999, fmpq(3, 2) ** 999
    found = Interval(lo, hi).shortened()
    assert found.lo < lo < hi < found.hi


def test_an_irrational_image_is_rounded_outwards():
    found = Interval.of(1).exp()
    with ctx.workprec(400):
        assert arb(found.lo) < arb(1).exp() < arb(found.hi)


@pytest.mark.parametrize("power", [-4098, -4097, -4096, 4094, 4095, 4096])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_tiny_or_huge_ball_is_enclosed(sign, power):
    value = 3 * sign * fmpq(2) ** power / 2
    found = Interval.of(arb(value))
    assert found.lo <= value <= found.hi
