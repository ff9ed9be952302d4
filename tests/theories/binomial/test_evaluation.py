from fractions import Fraction
from itertools import product
from math import comb

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import term as t
from pacproof.theories.binomial.evaluation import BinomialDistribution
from pacproof.theories.probability.symbols import mean, probability
from tests.judging import S, encloses, n, p, read
from tests.oracle import Oracle


@pytest.mark.parametrize("event", ["S >= 700", "S < 100", "abs(S - 600) <= 10", "S == 1500"])
def test_large_binomial_tails_are_enclosed_tightly(event):
    values, term = {n: fmpq(2000), p: fmpq(3, 10)}, probability(read(event))
    value = Point(values).number(term)
    assert encloses(value, Oracle(values, digits=60).value(term))
    assert value.rel_accuracy_bits() > 40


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


def test_a_chance_that_may_be_zero_decides_nothing():
    with pytest.raises(Unsure):
        Point({n: fmpq(2), p: abs(arb(0, 1e-20))}).number(read("P(S > 0)"))


def test_the_remainder_of_a_tail_is_bounded_from_above():
    for chance in (fmpq(k, 400) for k in range(4, 24)):
        law = BinomialDistribution(Point({n: fmpq(100), p: chance}), S)
        exact = sum(comb(100, k) * chance**k * (1 - chance) ** (100 - k) for k in range(1, 101))
        assert law._tail(1, chance).contains(arb(exact))


def test_no_value_is_counted_twice_and_no_tail_is_cut_off_before_its_peak():
    point = Point({n: fmpq(400), p: fmpq(1, 2)})
    law = BinomialDistribution(point, S)
    assert sum(law.mass(piece) for piece, _ in law.pieces(S > 3)) == 1
    assert abs(law._tail(1, fmpq(1, 2)) - 1) < 0.01
