from fractions import Fraction
from math import comb

import pytest

from pacproof import TheoremError, prove
from pacproof.adversary import Adversary
from tests.manual import blocks

RARE = Adversary({"common": "1 - eps", "rare": "eps"}, flips={"rare": "p"})
TARGETS = [{"common", "rare"}, {"common"}]


def mass(n, p, k):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def vote_fails(n, eps, p):
    """Mean(g(M)) of Theorem 2.4, term by term."""
    return sum(
        mass(n, eps, k) * mass(k, p, j) / (2 if 2 * j == k else 1)
        for k in range(n + 1)
        for j in range((k + 1) // 2, k + 1)
    )


def test_its_formulas_are_those_that_one_derives_by_hand():
    given = ["0 <= eps <= 1", "0 <= p <= 1/2"]
    assert prove(RARE.valid, assume=given)
    assert prove(f"{RARE.rate} == eps*p and {RARE.error(*TARGETS)} == eps", assume=given)
    assert prove(f"{RARE.distance(*TARGETS)} == eps*(1 - 2*p)", assume=given)
    assert prove(f"{RARE.affinity(*TARGETS)} == 1 - eps + 2*eps*sqrt(p*(1 - p))", assume=given)


def test_without_flips_targets_differ_by_the_weight_between_them():
    honest = Adversary({"a": "1/3", "b": "2/3"}, flips={})
    assert prove(f"{honest.rate} == 0 and {honest.distance({'a'}, set())} == 1/3")
    assert prove(f"{honest.affinity({'a'}, set())} == 2/3")


def test_weights_that_are_no_distribution_are_not_valid():
    assert prove(Adversary({"a": "1/2", "b": "1/3"}, flips={}).valid).verdict == "refuted"


@pytest.mark.parametrize(("eps", "p"), [("27/52", "13/27"), ("1/5", "1/10"), ("1", "1/2")])
def test_the_best_of_all_learners_is_majority_vote(eps, p):
    experiment = RARE.experiment(TARGETS, eps=eps, p=p)
    for n in range(3):
        assert min(experiment.failures(n)) == vote_fails(n, Fraction(eps), Fraction(p))
    for n in range(12):
        assert experiment.majority_failure(n) == vote_fails(n, Fraction(eps), Fraction(p))


def test_it_goes_through_every_function_of_the_ordered_sample():
    assert len(RARE.experiment(TARGETS, eps="1/2", p="1/3").failures(2)) == 2**9


def test_the_exact_failure_at_the_largest_sample_of_theorem_2_4():
    failure = RARE.experiment(TARGETS, eps="27/52", p="13/27").majority_failure(232)
    assert round(failure, 6) == Fraction("0.342223")


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: Adversary({"a": 1}, flips={"b": "1/2"}), "not among the queries"),
        (lambda: RARE.law("rare"), "a set of queries"),
        (lambda: RARE.experiment(TARGETS, eps="1/2"), "not a rational number"),
        (lambda: RARE.experiment(TARGETS, eps=2, p=0), "not probabilities"),
        (lambda: RARE.experiment(TARGETS, eps="1/2", p="1/3").failures(3), "learners"),
        (lambda: RARE.experiment(TARGETS, eps="1/2", p="1/3").majority_failure(-1), "sample size"),
    ],
)
def test_bad_input_is_named(misuse, message):
    with pytest.raises(TheoremError, match=message):
        misuse()


def test_the_example_in_the_manual_holds():
    names = {}
    exec(*blocks("api", "python", "Lower bounds"), names)
    assert names["t"].check().verdict == "holds"
