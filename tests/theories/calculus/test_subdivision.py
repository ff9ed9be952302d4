from contextlib import suppress
from itertools import product
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic import term as t
from pacproof.theories.calculus.rules import subdivide
from pacproof.theories.probability.symbols import mean
from tests.judging import X, assert_sound, n, random_claim, read, x, y
from tests.oracle import Oracle

UNIT = Interval(fmpq(0), fmpq(1))


def span(lo, hi):
    return Interval(fmpq(lo), fmpq(hi))


def test_what_holds_on_every_part_holds_on_the_box():
    rng, proved = Random(1), 0
    ranges = {x: Interval(fmpq(-1), fmpq(2)), n: Interval(fmpq(-1, 2), INFINITY)}
    for _ in range(400):
        claim, guard = (random_claim(rng, [x, n], depth) for depth in (2, 1))
        with suppress(Refused):
            fact = subdivide(claim, ranges, [guard], boxes=25)
            proved += 1
            for values in ({x: fmpq(j, 2), n: k} for j in range(-2, 5) for k in (0, 1, 2, 5)):
                assert Oracle(values, total=True).value(fact.claim), fact
    assert proved > 25


def test_the_fact_names_its_box():
    claim = x + n > 0
    fact = subdivide(claim, {x: span("1/4", "3/4"), n: Interval(fmpq(2), INFINITY)})
    assert fact.claim is t.implies(read("1/4 <= x and x <= 3/4 and 2 <= n"), claim)


def test_an_integer_range_is_cut_down_to_points():
    assert_sound(subdivide(read("2*n != 3 and n^2 >= n"), {n: Interval(fmpq(-9), fmpq(9))}))


@pytest.mark.parametrize(("lo", "hi"), [(-2, 3), ("-5/2", "7/2"), (1, 1)])
def test_no_integer_of_a_range_is_skipped(lo, hi):
    for k in range(int(fmpq(lo).ceil()), int(fmpq(hi).floor()) + 1):
        with pytest.raises(Refused):
            subdivide(t.ne(n, k), {n: span(lo, hi)})


@pytest.mark.parametrize(
    "claim", ["x > 0", "x < 1", "3*x != 1", "1/x >= 0", "x + y >= 0", "X >= x"]
)
def test_one_bad_point_or_an_unbounded_variable_stops_a_subdivision(claim):
    with pytest.raises(Refused):
        subdivide(read(claim), {x: UNIT}, boxes=300)


@pytest.mark.parametrize("text", ["x != 1/2", "x > 1/4", "x < 3/4"])
def test_no_real_point_of_a_range_is_skipped(text):
    with pytest.raises(Refused):
        subdivide(read(text), {x: span("1/4", "3/4")}, boxes=60)


def test_a_box_that_is_flat_in_one_direction_is_still_searched_in_the_other():
    for flat, claim in product([span(0, 0), span(0, 1)], [x + n < 1, x + n > 0]):
        with pytest.raises(Refused):
            subdivide(claim, {x: flat, n: span(0, 1)}, boxes=60)


@pytest.mark.parametrize(
    "ends", [(INFINITY, INFINITY), (-INFINITY, -INFINITY), (fmpq(2), fmpq(1)), (1, 2.0)]
)
def test_a_range_runs_upwards_between_exact_ends(ends):
    with pytest.raises(Refused, match="range"):
        subdivide(t.ne(x, 0), {x: Interval(*ends), y: UNIT})


@pytest.mark.parametrize("key", [X, mean(X), x + 1])
def test_a_range_is_of_a_variable(key):
    with pytest.raises(Refused, match="variables"):
        subdivide(t.TRUE, {x: span(0, 1), key: span(0, 1)})


@pytest.mark.parametrize("part", [Interval(-INFINITY, fmpq(0)), Interval(fmpq(0), INFINITY)])
def test_an_infinite_range_of_integers_is_more_than_its_end(part):
    with pytest.raises(Refused):
        subdivide(t.eq(n, 0), {n: part}, boxes=60)
