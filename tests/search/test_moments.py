"""Textbook steps about one or two random variables get their verdicts, with no hints.

The claims in `moments.jsonl` are model-labelled, and the prover was developed against them.
"""

import json
from pathlib import Path

import pytest

from pacproof import prove
from pacproof.lemmas import library
from pacproof.search.decide import decide
from tests.oracle import check_counterexample
from tests.search.test_cases import goal_of
from tests.sweeps import sampled

LINES = Path(__file__).with_name("moments.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(
    "case", sampled(map(json.loads, LINES), every=4), ids=lambda case: case["claim"]
)
def test_a_step_gets_its_verdict(case):
    outcome = decide(goal_of(case), seconds=30, library=library)
    assert outcome.verdict == case["expect"]
    if outcome.verdict == "refuted":
        check_counterexample(outcome.counterexample)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Mean(X) <= 1", ["X >= 0", "forall(t >= 0 implies P(X > t) <= 1/(1 + t), t)"]),
        ("Mean(X) <= 1", ["forall(t >= 0 implies P(X > t) <= exp(-t), t)"]),
        ("Mean(X) <= 1", ["X >= 0", "forall(t >= 0 implies P(X > t) >= exp(-t), t)"]),
        ("Mean(X) <= 1", ["X >= 0", "forall(t >= 5 implies P(X > t) <= exp(-t), t)"]),
        ("Integral(P(X > t), (t, 0, oo)) >= 0", ["X >= 0"]),
        ("Mean(log(X)) <= log(Mean(X))", ["X > 0", "integrable(X)"]),
    ],
)
def test_a_mean_that_may_not_exist_or_may_be_larger_is_not_bounded(claim, given):
    assert prove(claim, given, {"X": "random"}, timeout=2).verdict != "proved"


def test_a_mean_that_diverges_is_named_at_a_round_point():
    result = prove("Mean(exp(s*X)) == r/(r - s)", ["r > 0", "s != r"], {"X": "Exponential(r)"})
    assert result.verdict == "undefined"
    assert repr(result.counterexample.term) == "Mean(exp(s*X))"
    assert all(len(value) <= 3 for value in result.point.values())
