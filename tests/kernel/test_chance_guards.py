from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.theories.probability.symbols import mean, probability, surely
from tests.kernel.judging import S, a, b, encloses, n, p, read
from tests.oracle import Oracle


def test_an_exception_too_small_to_see_is_not_ruled_out():
    with suppress(Unsure):
        assert not Point({}).truth(surely(read("Z^2 > 10^-60")))


def test_an_event_that_is_undefined_on_a_sliver_has_no_probability():
    with pytest.raises((Unsure, Undefined)):
        Point({}).number(read("P(log(Z^2 - 10^-60) > 0)"))


@pytest.mark.parametrize("event", ["b < 0 and W > 0", "b < 0 and S > 0", "b < 0 and S >= 0"])
def test_an_invalid_variable_behind_an_open_guard_has_no_probability(event):
    point = Point({a: fmpq(0), b: fmpq(-1), n: fmpq(-1), p: fmpq(1, 2)})
    with pytest.raises((Unsure, Undefined)):
        point.number(probability(read(event)))


@pytest.mark.parametrize("trials", [0, 1, 5, 33, 70])
@pytest.mark.parametrize("chance", [Fraction(k, 16) for k in (0, 1, 8, 15, 16)], ids=str)
@pytest.mark.parametrize("kind", [fmpq, arb])
def test_each_run_of_outcomes_has_its_mass(trials, chance, kind):
    cuts = sorted({-1, 0, 1, 2, trials // 2, trials - 32, trials - 1, trials, trials + 1})
    masses = [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]
    point = Point({n: fmpq(trials), p: kind(fmpq(chance.numerator, chance.denominator))})
    for lo, hi in product(cuts[::2], cuts[1::2]):
        truth = sum((mass for k, mass in enumerate(masses) if lo <= k <= hi), Fraction(0))
        assert encloses(point.number(probability(t.conjunction(lo <= S, hi >= S))), truth)
    for cut in cuts:
        truth = sum((mass for k, mass in enumerate(masses) if k >= cut), Fraction(0))
        assert encloses(point.number(probability(t.relation(S, ">=", cut))), truth)
        assert encloses(point.number(probability(t.relation(cut, ">", S))), 1 - truth)
    assert encloses(point.number(mean(S)), trials * chance)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("P(W > 2)", "Phi(-1/3)"),
        ("P(Z < -1/3)", "Phi(-1/3)"),
        ("P(Z^2 > 2)", "2*Phi(-sqrt(2))"),
        ("Mean(W^2)", "10"),
        ("Mean(2*(C + Z + 1))", "8/3"),
    ],
)
def test_a_normal_probability_or_mean_has_its_known_value(text, value):
    found = Point({a: fmpq(1), b: fmpq(3)}).number(read(text))
    assert encloses(found, Oracle(digits=60).value(read(value)))


def test_an_undefined_parameter_behind_a_closed_guard_is_not_reached():
    with suppress(Unsure):
        assert Point({a: fmpq(0)}).number(read("P(a != 0 and B(floor(1/a)) > 0)")) == 0
