import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind
from pacproof.logic.domain import domain
from pacproof.theories.conditioning.rules import (
    conditional_dot,
    conditional_expectation,
    freeze,
    total_mean,
    tower,
)
from pacproof.theories.conditioning.symbols import conditional, conditional_variance
from pacproof.theories.functions.symbols import applied, supremum
from pacproof.theories.independence.symbols import together
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.vectors.symbols import dot, sized
from tests.theories.finite_space import Space
from tests.theories.random_terms import (
    LOOSE,
    L,
    N,
    V,
    W,
    X,
    Y,
    Z,
    assert_sound,
    assert_true,
    conditions_of,
    d,
    f,
    x,
    y,
)

UNSIZED = t.random_variable("V", ops.ANY_VECTOR)
p, q, k, w = t.variable("p"), t.variable("q"), t.variable("m", "int"), t.variable("w", "vector")


@pytest.mark.parametrize("symbol", ["<", "<=", "==", ">=", ">"])
def test_what_surely_holds_holds_of_the_conditional_means(symbol):
    def make(terms):
        pairs = terms.some(lambda: (terms.leaf(), terms.number(1)))
        slack = terms.rng.choice([t.ZERO, X**2, -(X**2), X**2 + 1, -(X**2) - 1])
        rest = slack - t.add(*(c * body for c, body in pairs))
        return conditional_expectation([*pairs, (t.ONE, rest)], symbol, terms.item())

    assert_sound(make, count=100)


def test_the_mean_of_a_conditional_mean_is_the_mean():
    assert_true(lambda terms: total_mean(terms.number(), terms.item(2)))


def test_conditioning_on_more_and_then_on_less_is_conditioning_on_less():
    assert_sound(lambda terms: tower(terms.number(), terms.item(), terms.item()))


def test_a_determined_vector_passes_through_a_conditional_mean():
    assert_sound(lambda terms: conditional_dot(terms.vector(), terms.vector(), terms.item()))


def test_what_is_determined_is_frozen_and_what_is_independent_is_averaged():
    def make(terms):
        pairs = [(p, terms.leaf()), (q, terms.leaf()), (k, N), (w, terms.vector(0))]
        terms.rng.shuffle(pairs)
        pairs, cut = pairs[: terms.rng.randint(2, 3)], terms.rng.randint(1, 2)
        leaves = [dot(w, sized(w, d - 1)) if v is w else v for v, _ in pairs]
        function = terms.but(leaves=leaves, random=False).number() * leaves[0] * leaves[-1]
        known = [value for _, value in pairs[:cut]]
        given = terms.pick(terms.item, lambda: together(*known))
        return freeze(function, pairs[:cut], pairs[cut:], given)

    assert_sound(make, count=200)


def test_what_is_averaged_must_be_independent_together_and_not_one_by_one():
    fact = freeze(p * q, [], [(p, L(1)), (q, L(2))], L(3))
    signs = {1: (1, 1, -1, -1) * 2, 2: (1, -1) * 4, 3: (1, -1, -1, 1) * 2}
    space = Space(0, families={"L": signs.get}, fair=True)
    assert not any(map(space.holds, fact.claim.args))


def test_a_frozen_argument_stays_outside_the_mean():
    conclusion = freeze(p * q, [(p, X)], [(q, Y)], X).claim.args[1]
    average = bind(ops.AT, p, mean(p * Y), X)
    exists = bind(ops.AT, p, integrable(p * Y), X)
    assert conclusion is surely(t.conjunction(exists, t.eq(conditional(X * Y, X), average)))


@pytest.mark.parametrize(
    ("fact", "needed"),
    [
        (conditional_expectation([(Z, X), (x, Y)], "<=", Z), [X, Y]),
        (total_mean(X, Z), [X]),
        (tower(X, Y, Z), [X]),
        (conditional_dot(V, W, Z), [V]),
        (freeze(p * q, [(p, X)], [(q, Y)], Z), [X * Y]),
    ],
    ids=["expectation", "total", "tower", "dot", "freeze"],
)
def test_a_rule_asks_for_integrability(fact, needed):
    """No finite sample space needs these conditions, so no evaluation can miss them."""
    assert set(map(integrable, needed)) <= conditions_of(fact)


def test_an_inner_product_needs_a_mean_of_its_own():
    passes, _ = t.conjuncts(conditional_dot(V, W, Z).claim.args[1])
    assert integrable(dot(V, W)) in t.conjuncts(passes.args[0])


def test_a_conditional_mean_is_defined_where_its_body_has_a_mean_and_its_condition_a_value():
    needed = {integrable(1 / X), surely(t.ne(X, 0)), surely(t.ne(Y, 0))}
    assert set(t.conjuncts(domain(conditional(1 / X, together(1 / Y))))) == needed
    assert integrable(V) in t.conjuncts(domain(conditional(V, Y)))


MISUSES = {
    "not an order": lambda: conditional_expectation([(t.ONE, X)], "!=", Z),
    "a vector as a body": lambda: conditional_expectation([(t.ONE, V)], "<=", Z),
    "a loose coefficient": lambda: conditional_expectation([(LOOSE, X)], "<=", Z),
    "a function as a condition": lambda: conditional_expectation([(t.ONE, X)], "<=", f),
    "an event as a body": lambda: total_mean(X > 0, Z),
    "a loose condition": lambda: total_mean(X, L(LOOSE)),
    "a tower of vectors": lambda: tower(V, Y, Z),
    "an infinite condition": lambda: tower(X, t.INF, Z),
    "no dimension": lambda: conditional_dot(UNSIZED, W, Z),
    "a random dimension": lambda: conditional_dot(sized(UNSIZED, N), W, Z),
    "a number for a vector": lambda: conditional_dot(V, X, Z),
    "a random function": lambda: freeze(p * q * Y, [(p, X)], [(q, Y)], X),
    "a variable twice": lambda: freeze(p, [(p, X)], [(p, Y)], X),
    "a variable in a fresh value": lambda: freeze(p * q, [(p, X)], [(q, p * Y)], X),
    "a variable in a known value": lambda: freeze(p * q, [(p, q * X)], [(q, Y)], X),
    "a real for an integer": lambda: freeze(k * q, [(k, X)], [(q, Y)], X),
    "a term for a variable": lambda: freeze(p**2 * q, [(p**2, X)], [(q, Y)], X),
    "a wild function": lambda: freeze(supremum(y, applied(f, p * y)) * q, [(p, X)], [(q, Y)], X),
    "a vector as a function": lambda: freeze(w, [], [(w, V)], X),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    with pytest.raises(Refused):
        MISUSES[name]()


def test_a_conditional_mean_is_worked_out_only_for_what_has_a_mean():
    assert integrable(X) in conditions_of(conditional_expectation([(t.ONE, X)], ">=", Z))
    assert integrable(X * Y) in conditions_of(freeze(x * y, [(x, X)], [(y, Y)], Z))


def test_conditional_means_are_compared_with_0_as_their_bodies_are():
    conditions, claim = conditional_expectation([(t.ONE, X)], ">=", Z).claim.args
    assert surely(X >= 0) in t.conjuncts(conditions)
    assert claim is surely(conditional(X, Z) >= 0)


def test_a_conditional_variance_is_taken_about_the_conditional_mean():
    assert conditional_variance(X, Z) is conditional((X - conditional(X, Z)) ** 2, Z)
