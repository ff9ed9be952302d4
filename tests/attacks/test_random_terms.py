"""Attempts on the kernel's older rules with conditional means, blocks and random vectors."""

import pytest

from pacproof.kernel import (
    Assumption,
    Refused,
    generalize,
    instantiate,
    outcomewise,
    postulate,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, rewrite, ring
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.theories.binomial.rules import binomial_mass, finitely_many_values
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.calculus.rules import Segment, monotone
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.functions.rules import fold
from pacproof.theories.functions.symbols import applied, function_of, greatest, product
from pacproof.theories.independence.symbols import alike, determined, independent, together
from pacproof.theories.probability.rules import expectation
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.rules import reindex, short_sum, split
from pacproof.theories.sums.symbols import summation
from pacproof.theories.uniform.rules import uniform_mean
from pacproof.theories.uniform.symbols import UNIFORM
from pacproof.theories.vectors.rules import bilinear, coordinates, exchange, summed_dot
from pacproof.theories.vectors.symbols import dot, sized, vector_sum
from tests.theories.finite_space import OUTCOMES, Space
from tests.theories.random_terms import (
    L,
    N,
    V,
    W,
    X,
    Y,
    assert_true,
    d,
    drawn,
    f,
    i,
    n,
    u,
    x,
    y,
)

B = t.random_variable("B", BINOMIAL, 2, t.HALF)
U = t.random_variable("U", UNIFORM, 0, 1)


def assumed(claim):
    return postulate(claim, [], Assumption("any", "", ""))


def test_a_conditional_mean_in_an_instance_does_not_average_over_the_argument():
    """Mean(x | nothing) is x for each number x, but Mean(X | nothing) is not X."""
    fact = specialize(suppose(forall(x, t.eq(applied(f, x), x))), X)
    with pytest.raises(Refused, match="average over its random argument"):
        instantiate(fact, {f: function_of([x], conditional(x, together()))})


def test_a_normal_form_has_the_value_of_its_term_where_its_denominators_are_not_zero():
    def make(terms):
        cancelling = [v / v for v in (X, L(i), x, conditional(X, Y))] + [Y - Y, 0 * X]
        term = terms.but(leaves=cancelling).number(3)
        return term, normal(term)

    for seed, (term, form) in drawn(make, 400):
        valid = t.conjunction(*(t.ne(factor, 0) for factor in form.nonzero))
        assert Space(seed).holds(t.implies(valid, t.eq(term, form.term))), seed


@pytest.mark.parametrize(("variable", "value"), [(i, N), (x, X), (u, V)], ids=["int", "real", "v"])
def test_a_general_fact_holds_at_the_value_that_each_outcome_gives(variable, value):
    def make(terms):
        leaves = [dot(u, W) if variable is i else dot(u, u), x]
        about = terms.but(leaves=leaves, random=variable is i).number(3)
        return about, specialize(generalize(assumed(about >= 0), variable), value)

    for seed, (about, fact) in drawn(make, 100):
        space = Space(seed)
        for outcome in range(len(OUTCOMES)):
            there = space.changed({variable: space(value)[outcome]})
            assert space(fact.claim.args[0])[outcome] == there(about)[outcome], seed


def over_a_range(terms, make):
    return make(*terms.under(lambda inner: inner.number()), *terms.limits())


def cancelled(terms):
    body = terms.number()
    return expectation([(x, body), (-x, body + terms.leaf() ** 2)], "<=")


RULES = {
    "product": lambda terms: fold(over_a_range(terms, product)),
    "maximum": lambda terms: fold(over_a_range(terms, greatest)),
    "short_sum": lambda terms: short_sum(over_a_range(terms, summation)),
    "split": lambda terms: split(over_a_range(terms, summation), terms.index()),
    "reindex": lambda terms: reindex(over_a_range(terms, summation), -1, terms.index()),
    "bilinear": lambda terms: bilinear(terms.vector(2), terms.vector(2)),
    "summed_dot": lambda terms: summed_dot(
        vector_sum(*terms.under(lambda inner: inner.vector()), *terms.limits()), terms.vector()
    ),
    "coordinates": lambda terms: coordinates(dot(terms.vector(2), terms.vector(2)), d),
    "expectation": cancelled,
}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_holds_of_random_terms_at_each_outcome(name):
    assert_true(RULES[name], count=60)


def test_the_mass_of_a_binomial_serves_only_functions_of_its_value():
    def make(terms):
        hidden = [B, B, B, bind(ops.AT, i, mean(i * B * X), B), conditional(B, B > 0)]
        return binomial_mass(B, B * terms.but(leaves=hidden, random=False).number())

    assert_true(make, count=150, fair=True)


MISUSES = {
    "a chosen member has no law": lambda: finitely_many_values(
        bind(ops.AT, i, t.random_variable("B", BINOMIAL, 2, t.HALF, i), B)
    ),
    "a conditional mean has many values": lambda: finitely_many_values(conditional(B, X) ** -1),
    "a uniform inside a condition": lambda: uniform_mean(U, conditional(U, 0 * U) ** 2),
    "a random integer stays one": lambda: instantiate(assumed(t.isint(N)), {N: X}),
    "a member beside a chosen one": lambda: instantiate(
        assumed(L(1) <= bind(ops.AT, i, L(i), N)), {L(1): X}
    ),
    "a random vector for a fixed one": lambda: instantiate(assumed(dot(u, u) >= 0), {u: V}),
    "a random equation in a condition": lambda: rewrite(conditional(Y, X), [suppose(t.eq(X, 0))]),
    "random vectors in a condition": lambda: exchange(conditional(Y, V), V, W),
    "a number for a vector": lambda: outcomewise(assumed(independent(u, Y)), [(u, X)]),
    "a member at a random real": lambda: specialize(suppose(forall(x, L(x) > 0)), X),
    "a random dimension": lambda: coordinates(dot(sized(u, N), sized(u, N)), N),
    "a derivative through a condition": lambda: monotone(
        conditional(x, together()), Segment(x, t.ZERO, t.ONE), "==", lambda term: 1
    ),
    "a ratio in a condition": lambda: ring(conditional(Y, X * Y / X), conditional(Y, Y)),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    with pytest.raises(Refused):
        MISUSES[name]()


@pytest.mark.parametrize("claim", [independent, alike, determined])
def test_what_cancels_at_one_outcome_does_not_cancel_in_a_claim_about_all(claim):
    with pytest.raises(Refused):
        arithmetic(claim(X / X, Y), [suppose(t.ne(X, 0)), suppose(claim(t.ONE, Y))])


def test_a_fixed_denominator_keeps_its_condition_outside_a_conditional_mean():
    fact = ring(conditional(y * X / y, Y), conditional(X, Y))
    assert fact.claim.args[0] is t.ne(y, 0)


def test_a_member_that_is_named_twice_is_not_one_member():
    with pytest.raises(Refused):
        arithmetic(independent(L(n), L(n)), [suppose(independent(L(n)))])
