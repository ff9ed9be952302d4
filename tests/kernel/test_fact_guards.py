import pytest

from pacproof.kernel import (
    Assumption,
    Refused,
    cut,
    instantiate,
    outcomewise,
    postulate,
    specialize,
    suppose,
)
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, forall
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.probability.rules import pointwise
from pacproof.theories.probability.symbols import surely
from tests.kernel.judging import S, X, a, n, p, read, x, y

CITED = Assumption("cited", "x > 1", "a book")
PARTIAL_SUM = read("Sum(1/k, (k, 1, x)) >= 0")


def test_an_assumed_step_keeps_its_hypotheses():
    assert postulate(x > 1, [y > 0], CITED).hypotheses == {y > 0}


def test_a_cut_keeps_what_its_main_fact_rests_on():
    assert cut(postulate(x > 1, [y > 0], CITED), suppose(y > 0)).rests_on == {CITED}


@pytest.mark.parametrize("claim", [t.negation(read("integrable(X)")), read("x > 0 or y > 0")])
def test_only_a_sure_claim_holds_at_almost_every_outcome(claim):
    with pytest.raises(Refused):
        pointwise(suppose(claim))


def test_a_function_at_one_value_is_not_a_general_fact():
    with pytest.raises(Refused):
        specialize(suppose(at_random(surely(x < X), x, S)), a)


def test_what_holds_at_every_number_need_not_hold_at_infinity():
    general = postulate(PARTIAL_SUM, [], CITED)
    with pytest.raises(Refused):
        specialize(suppose(forall(x, PARTIAL_SUM)), t.INF)
    with pytest.raises(Refused):
        instantiate(general, {x: t.INF})
    with pytest.raises(Refused):
        outcomewise(general, [(x, t.INF)])


@pytest.mark.parametrize(
    "other", [t.random_variable("W", NORMAL, n, p), t.unspecified("f", "binomial", [n, p])]
)
def test_the_same_parameters_do_not_make_the_same_law(other):
    with pytest.raises(Refused):
        instantiate(suppose(S >= 0), {S: other})
