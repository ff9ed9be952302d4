from contextlib import suppress
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.enclosure import compute, subdivide
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import PI, E, sqrt
from tests.kernel.judging import assert_sound, n, random_claim, read, x, y
from tests.oracle import Oracle

UNIT = Interval(fmpq(0), fmpq(1))


@pytest.mark.parametrize(
    "claim",
    [
        "log(1 + 10^-10) <= 0",
        "exp(2^-40) <= 1 + 2^-40",
        "log(10) - log(2) - log(5) != 0",
        "ceil(exp(10^-120)) == 1",
        "log(-1)^0 == 1",
        "x^2 >= 1",
        "C >= 1",
        "c > 0",
    ],
)
def test_what_is_false_undefined_or_unknown_is_not_computed(claim):
    with pytest.raises(Refused):
        compute(read(claim))


@pytest.mark.parametrize("precisions", [(4,), (96,)])
def test_what_is_computed_is_true_at_any_precision(precisions):
    rng, computed = Random(0), 0
    for _ in range(300):
        claim = random_claim(rng, [PI, E, t.num(2), sqrt(2)], 2)
        with suppress(Refused):
            assert Oracle().status(compute(claim, precisions).claim) is True
            computed += 1
    assert computed > 40


def test_a_close_call_gets_more_digits():
    assert_sound(compute(read("exp(10^-30) > 1")))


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


def test_an_integer_range_is_cut_down_to_points():
    assert_sound(subdivide(read("2*n != 3 and n^2 >= n"), {n: Interval(fmpq(-9), fmpq(9))}))


@pytest.mark.parametrize(
    "claim", ["x > 0", "x < 1", "3*x != 1", "1/x >= 0", "x + y >= 0", "X >= x"]
)
def test_one_bad_point_or_an_unbounded_variable_stops_a_subdivision(claim):
    with pytest.raises(Refused):
        subdivide(read(claim), {x: UNIT}, boxes=300)


@pytest.mark.parametrize(
    "ends", [(INFINITY, INFINITY), (-INFINITY, -INFINITY), (fmpq(2), fmpq(1)), (1, 2.0)]
)
def test_a_range_runs_upwards_between_exact_ends(ends):
    with pytest.raises(Refused, match="range"):
        subdivide(t.ne(x, 0), {x: Interval(*ends), y: UNIT})
