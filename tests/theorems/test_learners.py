"""The formulas for any learner, and the library's constructions, against plain enumeration."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from pacproof import Theorem, prove
from pacproof.adversary import Adversary
from pacproof.rademacher import rademacher_average
from pacproof.samples import drawn, errors
from tests.sweeps import sampled

LAW = ["1/2", "1/3", "1/6"]


def table(values, index):
    return " + ".join(f"Ind({index} == {k})*{value}" for k, value in enumerate(values))


@pytest.mark.parametrize("seed", sampled(range(2), every=2))
def test_the_error_is_that_of_independent_examples(seed):
    beliefs = random.Random(seed).choices([0, 1], k=9)
    expected = sum(
        prod(Fraction(LAW[x]) for x in sample) * belief
        for sample, belief in zip(product(range(3), repeat=2), beliefs, strict=True)
    )
    t = Theorem("Two examples")
    t.define(n="2")
    t.define("law(c: int, x: int)", f"Ind(c == 1)*({table(LAW, 'x')})")
    t.define("says(s: int)", table(beliefs, "s"))
    t.let("chance(c: int, k: int, s: int)", "real")
    t.given(drawn("3"))
    t.define(**errors("3", "1", "2"))
    for k, s, x in [(0, 0, x) for x in range(3)] + [
        (1, *pair) for pair in product(range(3), repeat=2)
    ]:
        t.have(f"chance(1, {k} + 1, 3*{s} + {x}) == law(1, {x})*chance(1, {k}, {s})")
    t.conclude(f"first_error == {expected}")
    assert t.check(timeout=30).verdict == "holds"


@pytest.mark.parametrize("n", range(3))
def test_no_learner_beats_majority_vote(n):
    adversary = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "eta/eps"})
    game = adversary.experiment([{"common", "rare"}, {"common"}], eta="1/4", eps="27/52")
    assert min(game.failures(n)) == game.majority_failure(n) > Fraction(1, 342)


@pytest.mark.parametrize("j", [1, 2, 3, 6])
def test_the_lead_in_theorem_4_1_is_a_rademacher_average(j):
    average = rademacher_average([0] * j, [(-1) ** i for i in range(j)])
    assert prove(f"{average} == Sum(binomial({j}, i)*max(0, 2*i - {j}), (i, 0, {j}))/2^{j}")


def test_the_averages_in_corollary_4_5_are_3_and_1():
    assert prove(f"{rademacher_average([0], [6])} == 3")
    assert prove(f"{rademacher_average([0, -3, 3], [2, -4, 2])} == 1")
