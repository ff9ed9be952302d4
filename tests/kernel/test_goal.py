from dataclasses import replace
from types import SimpleNamespace

import pytest

from pacproof.kernel import Assumption, Goal, Proved, Refused, conjoin, postulate, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.goal import confirm_vacuous
from pacproof.logic import term as t
from pacproof.logic.binding import forall
from tests.judging import read, x, y
from tests.oracle import Oracle

GOAL = Goal(read("1/x > 0"), (x > 0, y > 0))
DEFINED, HOLDS = (arithmetic(claim, [suppose(x > 0)]) for claim in (t.ne(x, 0), GOAL.claim))


def test_a_certified_goal_comes_back_with_the_hypotheses_that_it_used():
    fact = Proved(GOAL, conjoin(), DEFINED, HOLDS).fact(GOAL)
    assert (fact.claim, fact.hypotheses) == (GOAL.claim, {x > 0})


def test_an_assumption_behind_the_domain_is_reported():
    cited = Assumption("cited", "x != 0", "a book")
    record = Proved(GOAL, conjoin(), postulate(t.ne(x, 0), [], cited), HOLDS)
    assert record.fact(GOAL).rests_on == {cited}


@pytest.mark.parametrize(
    ("proofs", "reason"),
    [
        ((suppose(t.TRUE), DEFINED, HOLDS), "well posed"),
        ((conjoin(), conjoin(), HOLDS), "defined"),
        ((conjoin(), DEFINED, DEFINED), "another claim"),
        ((conjoin(), DEFINED, suppose(GOAL.claim)), "of its own"),
    ],
)
def test_a_certificate_needs_all_three_proofs(proofs, reason):
    with pytest.raises(Refused, match=reason):
        Proved(GOAL, *proofs)


def test_a_certificate_is_made_of_facts():
    forged = SimpleNamespace(claim=t.FALSE, hypotheses=frozenset(), rests_on=frozenset())
    with pytest.raises(Refused):
        Proved(Goal(t.FALSE), conjoin(), conjoin(), forged)


def test_a_record_answers_its_own_goal_only():
    record = Proved(GOAL, conjoin(), DEFINED, HOLDS)
    with pytest.raises(Refused, match="another goal"):
        record.fact(replace(GOAL, hypotheses=(y > 0,)))
    with pytest.raises(Refused, match="of its own"):
        replace(record, goal=replace(GOAL, hypotheses=(x > 1,)))


def test_a_hypothesis_does_not_excuse_itself():
    root = read("sqrt(x) >= 1")
    oracle = Oracle({x: -1}, total=True)
    assert not oracle.value(Goal(t.TRUE, (root,)).well_posed)
    assert oracle.value(Goal(t.TRUE, (root, x >= 0)).well_posed)


def test_a_goal_with_an_undefined_hypothesis_is_not_certified():
    with pytest.raises(Refused, match="well posed"):
        Proved(Goal(t.TRUE, (read("sqrt(x) >= 1"),)), conjoin(), conjoin(), conjoin())


@pytest.mark.parametrize("claim", [read("X > 0"), x])
def test_a_goal_is_a_proposition_that_is_not_random(claim):
    with pytest.raises(ValueError, match="whole propositions"):
        Goal(claim)


def test_vacuous_takes_a_contradiction_among_what_the_goal_has():
    goal = Goal(x < 0, (x > 1,), premises=(x < 1,))
    confirm_vacuous(goal, arithmetic(t.FALSE, [suppose(x > 1), suppose(x < 1)]))
    with_claim = arithmetic(t.FALSE, [suppose(x > 1), suppose(x < 0)])
    confirm_vacuous(goal, with_claim, assuming=True)
    for wrong in (None, suppose(x > 1), suppose(t.FALSE), with_claim):
        with pytest.raises(Refused):
            confirm_vacuous(goal, wrong)


def test_an_assumed_claim_is_assumed_only_where_the_hypotheses_hold():
    assumed = Goal(x > 0, (x > 1,), (y > 1,), premises=(y > 0,)).assumed
    body = read("x > 1 and y > 1 implies y > 0 and x > 0")
    assert assumed in (forall(x, forall(y, body)), forall(y, forall(x, body)))


@pytest.mark.parametrize(
    ("claim", "premise"),
    [
        ("Mean(Z*C) > 0", "Mean(Z*C) < 1"),
        ("Mean(Sum(B(k), (k, 1, 2))^2) > 3", "P(B(1) == B(2)) < 1"),
    ],
)
def test_a_premise_about_a_joint_law_is_in_view(claim, premise):
    assert Goal(read(claim), premises=(read(premise),)).in_view == (read(premise),)


def test_every_premise_is_in_view_in_a_case_on_a_quantity():
    assert Goal(x > 1, conditions=(read("c <= 1"),), premises=(y > 2,)).in_view == (y > 2,)
