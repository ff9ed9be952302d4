from types import SimpleNamespace

import pytest

from pacproof.kernel import (
    Assumption,
    Fact,
    Refused,
    conjoin,
    cut,
    detach,
    discharge,
    generalize,
    instantiate,
    outcomewise,
    parts,
    postulate,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.derivation import Inference, Premise, infer
from pacproof.kernel.fact import alongside, conjunct
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import at_random, forall
from pacproof.theories.binomial.rules import binomial_moment, binomial_support
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.functions.symbols import function_of, supremum
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.probability.rules import always, linear_mean, pointwise
from pacproof.theories.probability.symbols import surely
from tests.judging import S, T, W, X, Y, a, assert_sound, m, n, p, q, read, variables, x, y

CITED = Assumption("cited", "x > 0", "a book")
FORGED = SimpleNamespace(claim=t.FALSE, hypotheses=frozenset(), rests_on=frozenset())
PARTIAL_SUM = read("Sum(1/k, (k, 1, x)) >= 0")


def given(text):
    return suppose(read(text))


def test_a_fact_cannot_be_built_or_changed():
    with pytest.raises(TypeError):
        Fact()
    with pytest.raises(AttributeError):
        given("x > 0").hypotheses = frozenset()


@pytest.mark.parametrize(
    "rule",
    [discharge, cut, conjoin, parts, always, lambda fact: instantiate(fact, {})],
)
def test_a_lookalike_is_no_premise(rule):
    with pytest.raises(Refused, match="must be a Fact"):
        rule(FORGED)


def test_only_a_proposition_is_supposed_postulated_or_discharged():
    with pytest.raises(Refused):
        suppose(x)
    with pytest.raises(Refused):
        postulate(x > 0, [x], CITED)
    with pytest.raises(Refused):
        discharge(given("x > 0"), y)


def test_what_a_fact_rests_on_survives_every_rule():
    fact = discharge(postulate(x > 0, [y > 0], CITED), y > 0)
    fact = specialize(generalize(instantiate(fact, {y: x}), x), y)
    fact = cut(given("y > 0"), detach(fact, given("y > 0")))
    fact = parts(conjoin(fact, given("n > 0")))[1]
    assert pointwise(always(outcomewise(conjoin(fact, axiom("abs", x)), [(x, X)]))).rests_on


def test_an_assumed_step_keeps_its_hypotheses():
    assert postulate(x > 1, [y > 0], CITED).hypotheses == {y > 0}


def test_a_cut_keeps_what_its_main_fact_rests_on():
    assert cut(postulate(x > 1, [y > 0], CITED), suppose(y > 0)).rests_on == {CITED}


def test_the_propositional_rules_keep_the_hypotheses_that_they_need():
    both = conjoin(given("x > 0"), given("y > x"))
    positive = arithmetic(y > 0, [both])
    rule = discharge(positive, x > 0)
    strong = arithmetic(x > 0, [given("x > 1")])
    for fact in (both, *parts(both), rule, detach(rule, strong), cut(positive, strong)):
        assert_sound(fact, points=60)
    assert cut(positive, strong).hypotheses == {x > 1, y > x}


def test_a_cut_with_another_claim_removes_nothing():
    assert cut(given("x > 0"), given("y > 0")).hypotheses == {x > 0}


def test_a_fact_alongside_others_keeps_its_claim_and_takes_all_that_they_carry():
    fact = alongside(given("x > 0"), given("n > 0"), postulate(y > 0, [y > 1], CITED))
    assert fact.claim is (x > 0)
    assert (fact.hypotheses, fact.rests_on) == ({x > 0, n > 0, y > 1}, {CITED})
    assert_sound(fact, points=60)


@pytest.mark.parametrize("facts", [(FORGED, given("x > 0")), (given("x > 0"), FORGED)])
def test_nothing_stands_alongside_a_lookalike(facts):
    with pytest.raises(Refused, match="must be a Fact"):
        alongside(*facts)


@pytest.mark.parametrize(("position", "claim"), [(0, x > 0), (1, y > 0), (2, n > 0)])
def test_a_conjunct_carries_what_the_whole_does(position, claim):
    whole = conjoin(given("x > 0 and y > 0"), postulate(n > 0, [n > 1], CITED))
    part = conjunct(whole, position)
    assert part.claim is claim
    assert (part.hypotheses, part.rests_on) == (whole.hypotheses, {CITED})
    assert_sound(part, points=60)


def test_a_lookalike_has_no_conjunct():
    with pytest.raises(Refused, match="must be a Fact"):
        conjunct(FORGED, 0)


@pytest.mark.parametrize(
    ("claim", "position"),
    [("x > 0 and y > 0", 2), ("x > 0 or y > 0", 1), ("x > 0 implies y > 0", 1)],
)
def test_a_conjunct_that_is_not_there_is_refused_in_a_derivation(claim, position):
    with pytest.raises(Refused):
        infer(Inference("conjunct", (Premise(0), position)), [given(claim)])


def test_a_disjunction_has_no_parts():
    either = read("x > 0 or y > 0")
    assert [part.claim for part in parts(suppose(either))] == [either]


@pytest.mark.parametrize("claim", ["x > 0 and y > 0 implies n > 0", "x > 0 or y > 0"])
def test_detaching_needs_an_implication_and_its_whole_condition(claim):
    with pytest.raises(Refused):
        detach(given(claim), given("x > 0"))


@pytest.mark.parametrize(("claim", "index"), [("x > 0", x), ("P(S > 0) > 0", p), ("X > 0", X)])
def test_what_a_hypothesis_mentions_is_not_generalised(claim, index):
    with pytest.raises(Refused):
        generalize(given(claim), index)


def test_null_sets_are_joined_over_integers_only():
    assert_sound(generalize(axiom("abs", X - n), n), points=8)
    with pytest.raises(Refused, match="null sets"):
        generalize(axiom("abs", X - x), x)


@pytest.mark.parametrize("value", ["n - 1", "floor(x)", "S"])
def test_a_general_fact_holds_at_any_integer_even_a_random_one(value):
    general = generalize(axiom("abs", read("g(m) - 1/2")), m)
    assert_sound(specialize(general, read(value)), points=10)


@pytest.mark.parametrize("value", [x, X, t.HALF, t.INF, x > 0])
def test_a_fact_about_integers_is_specialised_at_integers_only(value):
    with pytest.raises(Refused):
        specialize(generalize(axiom("integer_gap", n, 0), n), value)


def test_what_holds_at_every_number_need_not_hold_at_infinity():
    general = postulate(PARTIAL_SUM, [], CITED)
    with pytest.raises(Refused):
        specialize(suppose(forall(x, PARTIAL_SUM)), t.INF)
    with pytest.raises(Refused):
        instantiate(general, {x: t.INF})
    with pytest.raises(Refused):
        outcomewise(general, [(x, t.INF)])


def test_only_a_general_fact_is_specialised():
    with pytest.raises(Refused):
        specialize(given("x > 0"), 1)


def test_a_function_at_one_value_is_not_a_general_fact():
    with pytest.raises(Refused):
        specialize(suppose(at_random(surely(x < X), x, S)), a)


def test_an_instance_changes_hypotheses_and_claim_at_once():
    fact = instantiate(arithmetic(x + 1 > y, [given("x > y")]), {x: y, y: x})
    assert fact.hypotheses == {y > x}
    assert_sound(fact)


def test_an_instance_captures_no_bound_variable():
    general = generalize(discharge(arithmetic(x + 1 > y, [given("x > y")]), x > y), x)
    assert instantiate(general, {y: x}).claim is forall(y, t.implies(y > x, y + 1 > x))


def test_random_variables_may_be_exchanged_within_their_law():
    assert_sound(instantiate(binomial_moment(S, 2), {S: T, n: m, p: q}))
    assert_sound(instantiate(linear_mean(2 * X, [(t.num(2), X)]), {X: S * Y}), points=8)


@pytest.mark.parametrize("values", [{n: x}, {p: X}, {S: T}, {S: X}, {S: W}, {p: t.INF}, {n + 1: m}])
def test_an_instance_keeps_sorts_and_laws(values):
    with pytest.raises(Refused):
        instantiate(binomial_moment(S, 1), values)


@pytest.mark.parametrize(
    "other", [t.random_variable("W", NORMAL, n, p), t.unspecified("f", "binomial", [n, p])]
)
def test_the_same_parameters_do_not_make_the_same_law(other):
    with pytest.raises(Refused):
        instantiate(suppose(S >= 0), {S: other})


def test_a_parameter_changes_with_the_random_variables_in_it():
    first, second = (t.random_variable(v, BINOMIAL, 1, read("P(X > 0)")) for v in "UV")
    with pytest.raises(Refused, match="other parameters"):
        instantiate(binomial_moment(first, 1), {X: Y, first: second})


def test_one_member_of_a_family_is_not_instantiated():
    member = read("B(n)")
    other = t.random_variable("U", BINOMIAL, n, t.HALF)
    with pytest.raises(Refused, match="family"):
        instantiate(given("n == m implies P(B(n) == B(m)) == 1"), {member: other})


def test_a_fact_about_numbers_holds_outcome_by_outcome():
    fact = outcomewise(axiom("max", x, read("g(m)")), [(x, X), (m, S)])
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
        outcomewise(fact, values)


def test_sure_and_pointwise_facts_are_interchangeable():
    sure = always(binomial_support(S))
    assert_sound(sure)
    assert pointwise(sure).claim is binomial_support(S).claim


def test_what_holds_at_one_outcome_is_not_sure():
    with pytest.raises(Refused, match="random"):
        always(given("X > 0"))


@pytest.mark.parametrize("claim", [t.negation(read("integrable(X)")), read("x > 0 or y > 0")])
def test_only_a_sure_claim_holds_at_almost_every_outcome(claim):
    with pytest.raises(Refused):
        pointwise(suppose(claim))


def test_a_probability_says_nothing_of_one_outcome():
    with pytest.raises(Refused):
        pointwise(given("P(X > 0) > 0"))


def test_an_instance_is_no_index_that_a_binder_would_capture():
    index = t.Term(ops.BOUND, (), (0, "int"))
    for old, claim in ((x, forall(n, n * x >= 0)), (X, forall(n, n * X >= 0))):
        with pytest.raises(Refused):
            instantiate(suppose(claim), {old: index})
    member = t.random_variable("L", ops.ANY, index)
    with pytest.raises(Refused):
        instantiate(suppose(forall(n, member.rebuilt([n]) > 0)), {member: X})


def test_a_function_becomes_only_a_borel_function():
    wild = function_of([x], supremum(y, read("s(x, y)")))
    with pytest.raises(Refused, match="Borel"):
        instantiate(given("h(X) > 0"), {variables["h"]: wild})


def test_a_random_integer_stays_an_integer():
    count = t.random_variable("N", ops.ANY_INTEGER)
    with pytest.raises(Refused, match="integer"):
        instantiate(axiom("integer_gap", count, 0), {count: X})
