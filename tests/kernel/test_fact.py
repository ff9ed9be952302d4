from types import SimpleNamespace

import pytest

from pacproof import kernel as k
from pacproof.kernel import Assumption, Fact, Refused, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import forall
from pacproof.theories.binomial.rules import binomial_moment, binomial_support
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.probability.rules import always, linear_mean, pointwise
from tests.kernel.judging import S, T, W, X, Y, assert_sound, m, n, p, q, read, x, y

CITED = Assumption("cited", "x > 0", "a book")
FORGED = SimpleNamespace(claim=t.FALSE, hypotheses=frozenset(), rests_on=frozenset())


def given(text):
    return suppose(read(text))


def test_a_fact_cannot_be_built_or_changed():
    with pytest.raises(TypeError):
        Fact()
    with pytest.raises(AttributeError):
        given("x > 0").hypotheses = frozenset()


@pytest.mark.parametrize(
    "rule",
    [k.discharge, k.cut, k.conjoin, k.parts, always, lambda fact: k.instantiate(fact, {})],
)
def test_a_lookalike_is_no_premise(rule):
    with pytest.raises(Refused, match="must be a Fact"):
        rule(FORGED)


def test_only_a_proposition_is_supposed_postulated_or_discharged():
    with pytest.raises(Refused):
        suppose(x)
    with pytest.raises(Refused):
        k.postulate(x > 0, [x], CITED)
    with pytest.raises(Refused):
        k.discharge(given("x > 0"), y)


def test_what_a_fact_rests_on_survives_every_rule():
    fact = k.discharge(k.postulate(x > 0, [y > 0], CITED), y > 0)
    fact = k.specialize(k.generalize(k.instantiate(fact, {y: x}), x), y)
    fact = k.cut(given("y > 0"), k.detach(fact, given("y > 0")))
    fact = k.parts(k.conjoin(fact, given("n > 0")))[1]
    assert pointwise(always(k.outcomewise(k.conjoin(fact, axiom("abs", x)), [(x, X)]))).rests_on


def test_the_propositional_rules_keep_the_hypotheses_that_they_need():
    both = k.conjoin(given("x > 0"), given("y > x"))
    positive = arithmetic(y > 0, [both])
    rule = k.discharge(positive, x > 0)
    strong = arithmetic(x > 0, [given("x > 1")])
    for fact in (both, *k.parts(both), rule, k.detach(rule, strong), k.cut(positive, strong)):
        assert_sound(fact, points=60)
    assert k.cut(positive, strong).hypotheses == {x > 1, y > x}


def test_a_cut_with_another_claim_removes_nothing():
    assert k.cut(given("x > 0"), given("y > 0")).hypotheses == {x > 0}


def test_a_disjunction_has_no_parts():
    either = read("x > 0 or y > 0")
    assert [part.claim for part in k.parts(suppose(either))] == [either]


@pytest.mark.parametrize("claim", ["x > 0 and y > 0 implies n > 0", "x > 0 or y > 0"])
def test_detaching_needs_an_implication_and_its_whole_condition(claim):
    with pytest.raises(Refused):
        k.detach(given(claim), given("x > 0"))


@pytest.mark.parametrize(("claim", "index"), [("x > 0", x), ("P(S > 0) > 0", p), ("X > 0", X)])
def test_what_a_hypothesis_mentions_is_not_generalised(claim, index):
    with pytest.raises(Refused):
        k.generalize(given(claim), index)


def test_null_sets_are_joined_over_integers_only():
    assert_sound(k.generalize(axiom("abs", X - n), n), points=8)
    with pytest.raises(Refused, match="null sets"):
        k.generalize(axiom("abs", X - x), x)


@pytest.mark.parametrize("value", ["n - 1", "floor(x)", "S"])
def test_a_general_fact_holds_at_any_integer_even_a_random_one(value):
    general = k.generalize(axiom("abs", read("g(m) - 1/2")), m)
    assert_sound(k.specialize(general, read(value)), points=10)


@pytest.mark.parametrize("value", [x, X, t.HALF, t.INF, x > 0])
def test_a_fact_about_integers_is_specialised_at_integers_only(value):
    with pytest.raises(Refused):
        k.specialize(k.generalize(axiom("integer_gap", n, 0), n), value)


def test_only_a_general_fact_is_specialised():
    with pytest.raises(Refused):
        k.specialize(given("x > 0"), 1)


def test_an_instance_changes_hypotheses_and_claim_at_once():
    fact = k.instantiate(arithmetic(x + 1 > y, [given("x > y")]), {x: y, y: x})
    assert fact.hypotheses == {y > x}
    assert_sound(fact)


def test_an_instance_captures_no_bound_variable():
    general = k.generalize(k.discharge(arithmetic(x + 1 > y, [given("x > y")]), x > y), x)
    assert k.instantiate(general, {y: x}).claim is forall(y, t.implies(y > x, y + 1 > x))


def test_random_variables_may_be_exchanged_within_their_law():
    assert_sound(k.instantiate(binomial_moment(S, 2), {S: T, n: m, p: q}))
    assert_sound(k.instantiate(linear_mean(2 * X, [(t.num(2), X)]), {X: S * Y}), points=8)


@pytest.mark.parametrize("values", [{n: x}, {p: X}, {S: T}, {S: X}, {S: W}, {p: t.INF}, {n + 1: m}])
def test_an_instance_keeps_sorts_and_laws(values):
    with pytest.raises(Refused):
        k.instantiate(binomial_moment(S, 1), values)


def test_a_parameter_changes_with_the_random_variables_in_it():
    first, second = (t.random_variable(v, BINOMIAL, 1, read("P(X > 0)")) for v in "UV")
    with pytest.raises(Refused, match="other parameters"):
        k.instantiate(binomial_moment(first, 1), {X: Y, first: second})


def test_one_member_of_a_family_is_not_instantiated():
    member = read("B(n)")
    other = t.random_variable("U", BINOMIAL, n, t.HALF)
    with pytest.raises(Refused, match="family"):
        k.instantiate(given("n == m implies P(B(n) == B(m)) == 1"), {member: other})


def test_a_fact_about_numbers_holds_outcome_by_outcome():
    fact = k.outcomewise(axiom("max", x, read("g(m)")), [(x, X), (m, S)])
    assert ops.AT in fact.claim.ops
    assert_sound(fact, points=8)


@pytest.mark.parametrize(
    ("fact", "values"),
    [
        (given("x > 0"), [(x, X)]),
        (axiom("integer_gap", n, 0), [(n, X)]),
        (axiom("max", x, y), [(x, X + y), (y, Y)]),
        (binomial_support(S), [(n, T)]),
    ],
)
def test_outcomes_stand_only_for_free_variables_of_their_sort(fact, values):
    with pytest.raises(Refused):
        k.outcomewise(fact, values)


def test_sure_and_pointwise_facts_are_interchangeable():
    sure = always(binomial_support(S))
    assert_sound(sure)
    assert pointwise(sure).claim is binomial_support(S).claim


def test_what_holds_at_one_outcome_is_not_sure():
    with pytest.raises(Refused, match="random"):
        always(given("X > 0"))


def test_a_probability_says_nothing_of_one_outcome():
    with pytest.raises(Refused):
        pointwise(given("P(X > 0) > 0"))
