import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import between, domain
from pacproof.logic.signature import IllSorted
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.functions.symbols import applied, supremum
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.independence.rules import (
    coarsened,
    composed,
    contained,
    copied,
    grouped,
    identical,
    in_turn,
    independent_events,
    itself,
    mutual,
    product_mean,
    same_declaration,
    same_generating_function,
    same_law,
)
from pacproof.theories.independence.symbols import (
    ALIKE,
    EACH,
    alike,
    apart,
    determined,
    each,
    iid,
    independent,
    only,
    restricted,
    together,
)
from pacproof.theories.probability.symbols import integrable, mean, probability, surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import dot, plus, sized
from tests.judging import Z
from tests.theories.random_terms import (
    LOOSE,
    G,
    L,
    M,
    N,
    V,
    W,
    X,
    Y,
    assert_sound,
    assert_true,
    conditions_of,
    d,
    f,
    i,
    j,
    n,
    u,
    x,
    y,
    z,
)

SAMPLE = each(i, L(i), t.ONE, n)
FAMILY = independent(SAMPLE)
UNSIZED = t.random_variable("V", ops.ANY_VECTOR)
WILD = supremum(y, applied(f, x * y))
"""A function of x that need not be Borel."""


def rich(terms):
    """An item that is likely to determine much."""
    return together(*terms.some(terms.item, 3))


def test_what_is_built_from_determined_parts_is_determined():
    assert_sound(lambda terms: composed(terms.anything(), rich(terms)), count=400)


@pytest.mark.parametrize(
    "shape",
    [
        lambda terms: terms.total(),
        lambda terms: terms.at(lambda inner: inner.number(1)),
        lambda terms: conditional(terms.number(1), terms.item()),
        lambda terms: t.implies(terms.pick(terms.condition, terms.comparison), terms.comparison()),
    ],
    ids=["total", "at", "conditional", "implication"],
)
def test_limits_arguments_conditions_and_guards_are_parts_too(shape):
    assert_sound(lambda terms: composed(shape(terms), terms.item()))


def test_what_determines_a_block_determines_its_items():
    assert_sound(lambda terms: contained(terms.block(2), rich(terms)))


def test_an_item_determines_itself():
    assert_true(lambda terms: itself(terms.anything()))


def test_to_determine_is_transitive():
    assert_sound(lambda terms: in_turn(terms.item(), terms.item(), terms.item()))


def test_what_surely_equals_a_determined_term_is_determined():
    def make(terms):
        if terms.rng.random() < 0.3:
            original = terms.vector()
            item = terms.pick(terms.vector, lambda: conditional(original, rich(terms)))
        else:
            original = terms.pick(terms.leaf, terms.comparison)
            item = terms.pick(terms.comparison, lambda: conditional(terms.leaf(), rich(terms)))
        return copied(item, original, terms.item())

    assert_sound(make, count=300)


def members(terms):
    """Items, each with how many indices it has."""
    lower, upper = terms.limits()
    kinds = [
        (each(i, L(i), lower, upper), 1),
        (only(terms.condition(), each(i, L(i) > x, lower, upper)), 1),
        (each(i, each(j, M(i, j), t.ONE, t.num(2)), t.ONE, terms.index()), 2),
        (each(i, only(t.ne(i, j), L(i + j)), lower, upper), 1),
        (only(terms.condition(), terms.leaf()), 0),
        (terms.leaf(), 0),
    ]
    return terms.some(lambda: terms.rng.choice(kinds))


def test_disjoint_groups_of_an_independent_family_are_independent():
    def make(terms):
        items = members(terms) + [(together(X, Y), 0)] * terms.rng.randrange(2)
        names = [t.variable(name, "int") for name in terms.rng.sample(["i'", "k", "l", "m"], 2)]
        chooser = terms.but(indices=(*names, *names, j))
        choices = [(tuple(names[:count]), chooser.condition()) for _, count in items]
        return grouped(independent(*(item for item, _ in items)), choices)

    assert_sound(make, count=300)


def test_what_independent_items_determine_is_independent():
    assert_sound(lambda terms: coarsened(*(terms.item() for _ in range(4))), count=300)


def test_members_are_independent_if_each_is_of_all_the_others():
    assert_sound(lambda terms: mutual(independent(*(item for item, _ in members(terms)))))


def test_events_whose_probabilities_multiply_are_independent():
    assert_sound(lambda terms: independent_events(terms.event(), terms.event()))


@pytest.mark.parametrize("sort", ["number", "vector"])
def test_the_means_of_independent_terms_multiply(sort):
    assert_sound(lambda terms: product_mean(*(getattr(terms, sort)(1) for _ in range(2))))


def test_iid_means_independent_with_one_law():
    assert_sound(lambda terms: identical(iid(*(item for item, _ in members(terms)))), count=60)


def test_iid_vectors_are_independent_with_one_law():
    assert_sound(lambda terms: identical(iid(each(i, G(i), *terms.limits()))), count=40)


@pytest.mark.parametrize(
    ("variable", "leaf", "member"),
    [(x, x, L), (u, dot(u, sized(u, 1 + d)), G), (j, j, lambda k: t.indicator(L(k) > 0))],
    ids=["real", "vector", "int"],
)
def test_a_fixed_function_keeps_laws_equal(variable, leaf, member):
    def make(terms):
        function = terms.but(leaves=(leaf,), random=False).number()
        return same_law(member(terms.index()), member(terms.index()), variable, function)

    assert_sound(make)


def coins(name, count, *indices):
    return t.random_variable(name, BINOMIAL, count, t.HALF, *indices)


def test_one_law_with_equal_parameters_is_one_law():
    def make(terms):
        return same_declaration(coins("B", terms.index()), coins("C", terms.index(), i))

    assert_sound(make, count=40, fair=True)


def test_a_declaration_gives_a_law_only_with_valid_parameters():
    first, second = (t.random_variable(name, NORMAL, 0, x) for name in "ST")
    assert (x > 0) in conditions_of(same_declaration(first, second))


def test_equal_generating_functions_give_one_law():
    """Five points tell apart the laws of integers from 0 to 4."""

    def make(terms):
        def count():
            return t.add(*terms.some(lambda: t.indicator(L(terms.index()) > z), 3))

        return same_generating_function(count(), count())

    assert_sound(make, count=60)


def test_generating_functions_must_be_finite():
    """Those of any two heavy-tailed variables are both 0 inside a fact."""
    both = t.conjunction(integrable(exp(y * X)), integrable(exp(y * Y)))
    agree = forall(y, t.conjunction(both, t.eq(mean(exp(y * X)), mean(exp(y * Y)))))
    assert conditions_of(same_generating_function(X, Y)) == {agree}


def test_the_argument_of_a_generating_function_captures_nothing():
    assert z in same_generating_function(z * X, Y).claim.args[0].free


@pytest.mark.parametrize(("first", "second"), [(X, Y), (V, W)], ids=["numbers", "vectors"])
def test_both_factors_need_means(first, second):
    assert {integrable(first), integrable(second)} <= conditions_of(product_mean(first, second))


def test_one_law_gives_a_mean_only_from_a_mean():
    conclusions = t.conjuncts(same_law(X, Y, x, x**2).claim.args[1])
    assert conclusions[0] is alike(X**2, Y**2)
    assert all(part.op is ops.IMPLIES for part in conclusions[1:])
    assert {part.args[0] for part in conclusions[1:]} == {integrable(X**2), integrable(Y**2)}


def test_an_infinite_sum_needs_each_term_determined():
    needed = forall(i, t.implies(between(t.ONE, i, t.INF), determined(L(i), X)))
    assert conditions_of(composed(summation(i, L(i), 1, t.INF), X)) == {needed}


MISUSES = {
    "a random variable has no parts": lambda: composed(X, Y),
    "nor has a member": lambda: composed(L(i), Y),
    "convergence is not of the value": lambda: composed(t.converges(summation(i, X, 1, n)), X),
    "a real forall": lambda: composed(forall(x, applied(f, x * X) > 0), X),
    "an integral": lambda: composed(integral(x, applied(f, x * X), 0, 1), X),
    "a wild function": lambda: composed(bind(ops.AT, x, WILD, X), X),
    "a random function of a real": lambda: composed(bind(ops.AT, x, L(x), X), X),
    "a quantity at a real": lambda: composed(t.unspecified("c", "", [X]), X),
    "a loose part": lambda: composed(absolute(L(LOOSE)), X),
    "a function as a condition": lambda: composed(absolute(X), f),
    "a sum is no block": lambda: contained(X + Y, X + Y),
    "a conditional mean is no block": lambda: contained(conditional(X, Y), X),
    "an infinite item": lambda: itself(t.INF),
    "a loose item": lambda: itself(L(LOOSE)),
    "a loose middle": lambda: in_turn(X, LOOSE, Y),
    "a copy of a block": lambda: copied(X, together(X), Y),
    "a vector as a copy of a number": lambda: copied(V, X, Y),
    "a number as a copy of a vector": lambda: copied(X, V, Y),
    "groups of what is not independence": lambda: grouped(alike(X, Y), [((), t.TRUE)] * 2),
    "too few choices": lambda: grouped(independent(X, Y), [((), t.TRUE)]),
    "too few indices": lambda: grouped(FAMILY, [((), t.TRUE)]),
    "too many indices": lambda: grouped(FAMILY, [((i, j), i < j)]),
    "an index twice": lambda: grouped(
        independent(bind(EACH, i, bind(EACH, j, M(i, j)))), [((i, i), i < n)]
    ),
    "a real index": lambda: grouped(FAMILY, [((x,), x < 1)]),
    "a numeral as an index": lambda: grouped(FAMILY, [((t.ONE,), t.TRUE)]),
    "an index that is free": lambda: grouped(FAMILY, [((n,), n < 1)]),
    "a random choice": lambda: grouped(FAMILY, [((i,), i < N)]),
    "a loose choice": lambda: grouped(FAMILY, [((i,), i < LOOSE)]),
    "a loose block": lambda: coarsened(X, Y, together(LOOSE), Y),
    "mutual of iid": lambda: mutual(iid(X, Y)),
    "mutual of a loose family": lambda: mutual(independent(L(LOOSE), X)),
    "numbers as events": lambda: independent_events(X, Y),
    "a vector times a number": lambda: product_mean(V, X),
    "a number times a vector": lambda: product_mean(X, V),
    "a block as a factor": lambda: product_mean(SAMPLE, X),
    "no dimension": lambda: product_mean(V, UNSIZED),
    "a random dimension": lambda: product_mean(sized(UNSIZED, N), V),
    "half a dimension": lambda: product_mean(plus(V, UNSIZED), W),
    "independent is not iid": lambda: identical(FAMILY),
    "iid blocks": lambda: identical(iid(together(X), together(Y))),
    "iid of two sorts": lambda: identical(iid(X, V)),
    "a random function": lambda: same_law(X, Y, x, x * X),
    "a wild function of one law": lambda: same_law(X, Y, x, WILD),
    "a real for an integer": lambda: same_law(X, Y, i, i**2),
    "a term for a variable": lambda: same_law(X, Y, x**2, x**2),
    "the law of a block": lambda: same_law(together(X), together(Y), x, x),
    "no law": lambda: same_declaration(X, Y),
    "no law of integers": lambda: same_declaration(N, t.random_variable("K", ops.ANY_INTEGER)),
    "two events": lambda: same_declaration(*(t.random_variable(e, ops.EVENT) for e in "AB")),
    "two laws": lambda: same_declaration(coins("B", 1), t.random_variable("S", NORMAL, 1, t.HALF)),
    "a function of a variable": lambda: same_declaration(2 * coins("B", 1), 2 * coins("C", 1)),
    "a chosen member": lambda: same_declaration(*[bind(ops.AT, i, coins("B", 1, i), N)] * 2),
    "the generating function of a vector": lambda: same_generating_function(V, W),
    "a random guard": lambda: only(X > 0, Y),
    "a real range": lambda: bind(EACH, x, L(x)),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    with pytest.raises(Refused):
        MISUSES[name]()


@pytest.mark.parametrize(
    ("term", "parts"),
    [
        (X * Z, [X, Z]),
        (t.implies(X > 0, Z > 0), [X > 0, Z > 0]),
        (summation(i, i, 1, N), [N]),
    ],
)
def test_every_random_part_must_be_determined(term, parts):
    assert conditions_of(composed(term, Y)) == {determined(part, Y) for part in parts}


def test_with_a_random_limit_every_term_must_be_determined():
    assert forall(i, determined(L(i), Y)) in conditions_of(composed(summation(i, L(i), 1, N), Y))


def test_a_quantity_at_a_random_real_is_not_determined():
    with pytest.raises(Refused, match="Borel"):
        composed(t.unspecified("g", "test", [N, X]), X)


def test_events_are_independent_by_the_probability_of_both():
    both = probability(t.conjunction(X > 0, Y > 0))
    product = probability(X > 0) * probability(Y > 0)
    assert conditions_of(independent_events(X > 0, Y > 0)) == {t.eq(both, product)}


def test_a_block_that_is_apart_from_something_stays_whole():
    assert apart(SAMPLE, X) is independent(together(SAMPLE), X)
    assert together(L(7), L(8)).args == (L(7), L(8))


def test_a_choice_of_members_stands_inside_all_their_indices():
    def grid(member):
        return each(i, each(j, member, t.ONE, n), t.ONE, n)

    assert restricted(grid(M(i, j)), (i, j), i < j) is grid(only(i < j, M(i, j)))


@pytest.mark.parametrize(
    "make",
    [
        lambda: only(n, X),
        lambda: together(X, t.INF),
        lambda: t.Term(ALIKE, (X, Y, X)),
    ],
)
def test_a_block_is_made_of_items(make):
    with pytest.raises(IllSorted):
        make()


def test_a_guarded_item_needs_its_guard_and_itself_to_be_defined():
    inside = t.implies(1 / x > 0, surely(t.ne(X, 0)))
    assert domain(only(1 / x > 0, 1 / X)) is t.conjunction(t.ne(x, 0), inside)


def test_a_fixed_guard_is_the_condition_under_which_the_rest_must_be_determined():
    assert conditions_of(composed(only(n > 0, X), Y)) == {t.implies(n > 0, determined(X, Y))}
