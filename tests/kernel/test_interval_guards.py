"""Ends are rounded outwards, which only an exact comparison can show."""

from itertools import product

import pytest
from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval


def test_long_ends_are_shortened_outwards():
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


@pytest.mark.parametrize("factor", [fmpq(k, 2) for k in (-2, -1, 1, 2)], ids=str)
def test_an_infinite_end_keeps_the_sign_of_its_factor(factor):
    found = Interval.of(factor) * Interval(fmpq(1), INFINITY)
    assert found.lo <= 99 * factor <= found.hi


def test_a_hull_holds_both_intervals():
    for first, second in product(
        [Interval(fmpq(0), fmpq(9)), Interval(fmpq(1), fmpq(2))], repeat=2
    ):
        assert first.hull(second) == min(first, second, key=lambda part: part.lo)
