"""Textbook steps about families, independence and conditioning are proved with no hints.

The claims in `families.jsonl` are model-labelled, and the prover was developed against them.
"""

import json
import pickle
from pathlib import Path

import pytest

from pacproof import Theorem, prove
from pacproof.lemmas import azuma, hoeffding, library
from pacproof.search.decide import decide
from tests.search.test_cases import FOLDER, goal_of
from tests.sweeps import sampled


def cases_in(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


PUBLIC = [case for case in cases_in(FOLDER / "probability.jsonl") if case["expect"] == "proved"]
OWN = cases_in(Path(__file__).with_name("families.jsonl"))
SAMPLE = {"n": "int", "X(i)": "random"}
BOUNDED = ["n >= 1", "t > 0", "forall(0 <= X(i) <= 1, (i, 1, n))"]
INDEPENDENT = "independent(X(i), (i, 1, n))"
TAIL = "P(Sum(X(i) - Mean(X(i)), (i, 1, n)) >= t) <= exp(-2*t^2/n)"


@pytest.mark.parametrize("case", sampled(PUBLIC + OWN, every=6), ids=lambda case: case["claim"])
def test_a_step_is_proved_and_its_derivation_replays(case):
    outcome = decide(goal_of(case), seconds=60, library=library, proof_only=True)
    assert outcome.verdict == "proved"
    assert pickle.loads(pickle.dumps(outcome.record)).holds.claim is outcome.record.goal.claim


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (TAIL, []),
        (TAIL, ["independent(X(i), (i, 1, n - 1))"]),
        (TAIL.replace("-2*t", "-3*t"), [INDEPENDENT]),
        (TAIL.replace("(i, 1, n)", "(i, 0, n)"), [INDEPENDENT]),
        ("Var(Sum(X(i), (i, 1, n))) == n*Var(X(1))", [INDEPENDENT]),
        ("Mean(X(1)*X(n)) == Mean(X(1))*Mean(X(n))", [INDEPENDENT]),
        ("independent(Sum(X(i), (i, 1, n)), X(n))", [INDEPENDENT]),
        ("Mean(X(n) | X(i), (i, 1, n)) == Mean(X(n))", [INDEPENDENT]),
        ("Mean(Mean(X(1) | X(n)) | X(1)) == X(1)", []),
    ],
)
def test_a_near_miss_is_not_proved(claim, given):
    case = {"claim": claim, "assume": [*BOUNDED, *given], "vars": SAMPLE}
    assert decide(goal_of(case), seconds=3, library=library, proof_only=True).verdict == "unknown"


def test_a_lemma_is_named_as_the_method_and_explained_with_its_values():
    result = prove(TAIL, [*BOUNDED, INDEPENDENT], SAMPLE, timeout=60)
    assert "Hoeffding's inequality" in result.method
    assert any("n for v" in str(line) for line in result.explanation)


def test_the_values_of_a_named_lemma_come_from_the_step_and_the_hypotheses():
    t = Theorem("Radius")
    t.let("D(k)", "random")
    t.let("X(i)", "random")
    t.let(n="int", eps="real", a="real")  # this a is not the lemma's
    t.given("n >= 1", "eps > 0", "iid(X(i), (i, 1, n))", "forall(-1 <= X(i) <= 1, (i, 1, n))")
    t.given("forall(abs(D(k)) <= 1, (k, 1, n))", "a > 5")
    t.given("forall(Mean(D(k) | D(j), (j, 1, k - 1)) == 0, (k, 1, n))")
    t.have("P(Sum(X(i), (i, 1, n))/n <= Mean(X(1)) - eps) <= exp(-n*eps^2/2)", by=hoeffding)
    t.conclude("P(Sum(D(k), (k, 1, n)) >= n*eps) <= exp(-n*eps^2/2)", by=azuma)
    result = t.check(timeout=60)
    assert [step.method for step in result.steps] == [
        "Hoeffding's inequality",
        "Azuma's inequality",
    ]


def test_the_search_applies_a_lemma_of_the_author_s_about_a_family():
    own = Theorem("A cited tail")
    own.let("Y(i: int)", "random")
    own.let(n="int", b="real", t="real")
    own.given("independent(Y(i), (i, 1, n))", "forall(abs(Y(i)) <= b, (i, 1, n))")
    own.given("n >= 1", "t > 0")
    bound = "P(Sum(Y(i) - Mean(Y(i)), (i, 1, n)) >= t) <= n*b^2/(t^2 + n*b^2)"
    own.cite(bound, source="Cantelli", name="one_sided")
    own.conclude(bound)
    t = Theorem("Its use")
    t.let("X(i)", "random")
    t.let(n="int")
    t.given("n >= 1", INDEPENDENT, "forall(abs(X(i)) <= 2 and Mean(X(i)) == 0, (i, 1, n))")
    t.lemmas(own)
    t.conclude("P(Sum(X(i), (i, 1, n)) >= n) <= 4/(n + 4)")
    [step] = t.check(timeout=60).steps
    assert step.verdict == "proved"
    assert "A cited tail" in step.method


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("Mean(X(1)^2) <= m", "0 <= X(1) <= 1 and Mean(X(1)) == m", "proved"),
        ("Var(X(2)) <= 1", "forall(abs(X(i)) <= 1 and Mean(X(i)) == 0, (i, 1, 2))", "proved"),
        ("Var(X(2)) <= 1/2", "forall(abs(X(i)) <= 1 and Mean(X(i)) == 0, (i, 1, 2))", "refuted"),
    ],
)
def test_a_bound_shows_that_a_mean_later_in_the_same_hypothesis_exists(claim, given, verdict):
    assert prove(claim, [given], SAMPLE, timeout=30).verdict == verdict


COINS = {"p": "real", "X": "Bernoulli(p)", "Y": "Bernoulli(p)"}
SIGNS = {"n": "int", "X(i)": "Rademacher"}
NORMALS = {"X": "Normal(0, 1)", "Y": "Normal(0, 1)"}


@pytest.mark.parametrize(
    ("kinds", "given", "verdict"),
    [
        (COINS, ["0 < p < 1", "independent(X, Y)", "X + Y <= 1"], "vacuous"),
        (COINS, ["0 < p < 1", "independent(X, Y)", "X == Y"], "vacuous"),
        (COINS, ["0 <= p < 1", "independent(X, Y)", "X + Y <= 1"], "proved"),
        (COINS, ["0 < p < 1", "X + Y <= 1"], "proved"),
        (NORMALS, ["independent(X, Y)", "X >= 0"], "vacuous"),
        (SIGNS, ["n >= 1", "forall(X(i) >= 0, (i, 1, n))"], "vacuous"),
        (SIGNS, ["n >= 0", "forall(X(i) >= 0, (i, 1, n))"], "proved"),
    ],
)
def test_a_hypothesis_that_rules_out_what_the_laws_let_happen_is_vacuous(kinds, given, verdict):
    claim = "Var(X(1)) == 1" if kinds is SIGNS else "Mean(X + Y) == 2*Mean(X)"
    assert prove(claim, given, kinds, timeout=30).verdict == verdict
