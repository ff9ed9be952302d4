from itertools import product

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.enclosure import subdivide
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic import term as t
from pacproof.theories.probability.symbols import mean
from tests.kernel.judging import X, n, read, x


def span(lo, hi):
    return Interval(fmpq(lo), fmpq(hi))


def test_the_fact_names_its_box():
    claim = x + n > 0
    fact = subdivide(claim, {x: span("1/4", "3/4"), n: Interval(fmpq(2), INFINITY)})
    assert fact.claim is t.implies(read("1/4 <= x and x <= 3/4 and 2 <= n"), claim)


@pytest.mark.parametrize(("lo", "hi"), [(-2, 3), ("-5/2", "7/2"), (1, 1)])
def test_no_integer_of_a_range_is_skipped(lo, hi):
    for k in range(int(fmpq(lo).ceil()), int(fmpq(hi).floor()) + 1):
        with pytest.raises(Refused):
            subdivide(t.ne(n, k), {n: span(lo, hi)})


@pytest.mark.parametrize("text", ["x != 1/2", "x > 1/4", "x < 3/4"])
def test_no_real_point_of_a_range_is_skipped(text):
    with pytest.raises(Refused):
        subdivide(read(text), {x: span("1/4", "3/4")}, boxes=60)


def test_a_box_that_is_flat_in_one_direction_is_still_searched_in_the_other():
    for flat, claim in product([span(0, 0), span(0, 1)], [x + n < 1, x + n > 0]):
        with pytest.raises(Refused):
            subdivide(claim, {x: flat, n: span(0, 1)}, boxes=60)


@pytest.mark.parametrize("key", [X, mean(X), x + 1])
def test_a_range_is_of_a_variable(key):
    with pytest.raises(Refused, match="variables"):
        subdivide(t.TRUE, {x: span(0, 1), key: span(0, 1)})


@pytest.mark.parametrize("part", [Interval(-INFINITY, fmpq(0)), Interval(fmpq(0), INFINITY)])
def test_an_infinite_range_of_integers_is_more_than_its_end(part):
    with pytest.raises(Refused):
        subdivide(t.eq(n, 0), {n: part}, boxes=60)
