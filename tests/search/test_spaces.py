"""Counterexamples, witnesses and advice for claims about random terms."""

import json
import pickle
from pathlib import Path

import pytest

from pacproof.kernel import Assumption, Goal, postulate
from pacproof.lemmas import library
from pacproof.proofs.authoring.questions import question
from pacproof.search.context import Context
from pacproof.search.decide import decide
from pacproof.search.prove import posedness, prover
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.refute import models
from pacproof.search.refute.stochastic.small_spaces import SmallSpaces
from pacproof.search.session import Session
from tests.oracle import check_counterexample
from tests.sweeps import sampled

FOLDER = Path(__file__).parents[1] / "cases"
CASES = {
    case["id"]: case
    for name in ("probability.jsonl", "false_probability.jsonl")
    for case in map(json.loads, (FOLDER / name).read_text(encoding="utf-8").splitlines())
}
FAILING = [name for name, case in CASES.items() if case["expect"] in ("refuted", "undefined")]
TRUE = [name for name, case in CASES.items() if case["expect"] == "proved"]
BOUNDED = "forall(0 <= X(i) <= 1, (i, 1, n))"
FAMILY = {"n": "int", "X(i)": "random"}
PAIR = {"X": "random", "Y": "random"}


def goal_of(claim, assume, kinds):
    proof = question(claim, assume, kinds)
    (step,) = proof.steps
    return Goal(step.claim, proof.given, variables=step.variables)


def case(name):
    return goal_of(*(CASES[name][key] for key in ("claim", "assume", "vars")))


def decided(claim, assume, kinds):
    return decide(goal_of(claim, assume, kinds), seconds=60, library=library)


@pytest.fixture
def session(working_precision):
    return Session(prover.prove, 60, library)


@pytest.mark.parametrize("name", sampled(FAILING, every=6))
def test_a_false_step_falls_at_a_point_that_can_be_sent_and_judged_anew(name):
    outcome = decide(case(name), seconds=60, library=library)
    assert outcome.verdict == CASES[name]["expect"]
    found = pickle.loads(pickle.dumps(outcome.counterexample))
    assert found == outcome.counterexample
    if not (found.model.apart or found.model.constants) and found.outcomes:
        check_counterexample(found)


@pytest.mark.parametrize("name", TRUE)
def test_the_hypotheses_of_a_true_step_have_a_witness_and_no_counterexample(name, session):
    assert models.witness(case(name).given, session) is not None
    assert SmallSpaces(case(name), session).glance() is None


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        ("Rademacher", "independent(X(i), (i, 1, n))"),
        ("Normal(0, 1/sqrt(n))", "independent(X(i), (i, 1, n))"),
        ("Laplace(0, 1)", "iid(X(i), (i, 1, n))"),
        ("random", "iid(X(i), (i, 1, n))"),
    ],
)
@pytest.mark.parametrize("least", [30, 200])
def test_a_witness_may_have_more_members_than_a_table_could(kind, given, least, session):
    goal = goal_of("n > 0", [f"n >= {least}", given], {"n": "int", "X(i)": kind})
    assert models.witness(goal.given, session) is not None


def test_hypotheses_that_cannot_be_met_have_no_witness(session):
    assert models.witness(case("iid-with-different-biases").given, session) is None


def test_examples_rule_out_what_is_false_and_nothing_that_is_true(session):
    given = ["n >= 1", BOUNDED, "independent(X(i), (i, 1, n))"]
    total = "Sum(X(i), (i, 1, n))"
    session.goals = [goal := goal_of(f"Mean({total}) <= n", given, FAMILY)]
    context = Context(session, goal.given)

    def plausible(claim):
        return is_plausible(context, goal_of(claim, [], FAMILY).claim)

    assert plausible(f"Var({total}) == Sum(Var(X(i)), (i, 1, n))")
    assert plausible("Mean(X(n + 1)) <= 1")
    assert not plausible(f"Mean({total}^2) == Mean({total})^2")
    assert not plausible(f"{total} <= Mean({total})")


@pytest.mark.parametrize(
    ("claim", "given", "kinds", "advice"),
    [
        (
            "Var(Sum(X(i), (i, 1, n))) == Sum(Var(X(i)), (i, 1, n))",
            ["n >= 1", BOUNDED],
            FAMILY,
            "the X(i) are independent",
        ),
        ("Cov(X, Y) == 0", ["0 <= X <= 1", "0 <= Y <= 1"], PAIR, "X and Y are independent"),
        ("P(A and B) == P(A)*P(B)", [], {"A": "event", "B": "event"}, "A and B are independent"),
        (
            "Mean(X*Y) == Mean(X)*Mean(Y)",
            [],
            PAIR,
            "X and Y are independent, and X and Y have means",
        ),
        ("Mean(2*X) == 2*Mean(X)", [], PAIR, "X has a mean"),
        ("Var(X) >= 0", ["integrable(X)"], PAIR, "X^2 has a mean"),
    ],
)
def test_a_step_that_only_wants_independence_or_a_mean_says_so(claim, given, kinds, advice):
    outcome = decided(claim, given, kinds)
    assert outcome.verdict != "proved"
    assert outcome.advice == f"it holds if {advice}"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Var(X + Y) == Var(X) + 2*Var(Y)", ["0 <= X <= 1", "0 <= Y <= 1"]),
        ("Cov(X, Y) == 0", ["0 <= X <= 1", "Y == X", "Var(X) > 0"]),
    ],
    ids=["false even so", "it would be vacuous"],
)
def test_independence_is_not_advised_where_it_would_not_mend_the_step(claim, given):
    outcome = decided(claim, given, PAIR)
    assert outcome.verdict == "refuted"
    assert "independent" not in outcome.advice


def test_what_advice_takes_on_trust_does_not_reach_a_later_verdict(working_precision):
    def trusting(context, claim, depth):
        return postulate(claim, (), Assumption("unchecked", "", "a bundled lemma"))

    goal = goal_of("x >= 17", ["x >= 17", "1/(x - 13) > 0"], {"x": "real"})
    assert posedness.shown(Session(trusting, 60), goal.given, 1).rests_on
    assert not decide(goal, seconds=60).record.fact(goal).rests_on
