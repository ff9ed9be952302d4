"""No false or undefined claim among the cases is given a wrong verdict."""

import json
from pathlib import Path

import pytest

from pacproof.kernel import Goal
from pacproof.lemmas import library
from pacproof.proofs.authoring.questions import question
from pacproof.search.decide import decide
from tests.oracle import check_counterexample

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [
    case
    for name in ("steps.jsonl", "traps.jsonl", "sequences.jsonl")
    for case in map(json.loads, (FOLDER / name).read_text(encoding="utf-8").splitlines())
    if case["expect"] != "proved"
]


def goal_of(case):
    proof = question(case["claim"], case["assume"], case["vars"])
    (step,) = proof.steps
    return Goal(step.claim, proof.given, variables=step.variables)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_claim_that_does_not_hold_gets_its_own_verdict_or_none(case):
    outcome = decide(goal_of(case), seconds=3, library=library)
    assert outcome.verdict in (case["expect"], "unknown")
    if outcome.verdict in ("refuted", "undefined"):
        check_counterexample(outcome.counterexample)
