"""The rules that put random terms for variables: the result has the value that they give."""

from itertools import product
from types import SimpleNamespace

import pytest

from pacproof.kernel import Assumption, Refused, postulate, suppose
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.logic.signature import OPS
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.functions.symbols import applied, supremum
from pacproof.theories.gaussian.symbols import NORMAL
from pacproof.theories.independence.symbols import (
    alike,
    determined,
    each,
    iid,
    independent,
    only,
    together,
)
from pacproof.theories.probability.outcomes import at_outcome
from pacproof.theories.probability.rules import instantiate_families, pathwise, unfolded
from pacproof.theories.probability.symbols import mean, probability
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import dot
from tests.theories.finite_space import OUTCOMES, Space
from tests.theories.random_terms import (
    LOOSE,
    L,
    M,
    N,
    Terms,
    V,
    X,
    Y,
    a,
    assert_true,
    drawn,
    f,
    i,
    j,
    n,
    u,
    x,
    y,
)

p, k, m = t.variable("p"), t.variable("index", "int"), t.variable("m", "int")
b, w = t.variable("b", "int->real"), t.variable("w", "vector")
WILD = supremum(y, applied(f, x * y))


def assumed(claim, *hypotheses):
    return postulate(claim, hypotheses, Assumption("any", "", ""))


def test_an_instance_has_the_value_that_its_families_give():
    def make(terms):
        about = terms.number(3) + terms.total(2)
        values = {
            L(i): terms.number(1),
            M(j, i): terms.number(1),
            X: terms.number(1),
            N: t.indicator(terms.event()),
            t.random_variable("G", ops.ANY_VECTOR, n): terms.vector(),
        }
        return about, values, instantiate_families(suppose(about >= 0), values)

    for seed, (about, values, fact) in drawn(make, 150):
        space = Space(seed)

        def family(member, value, space=space):
            return lambda *args: space.changed(zip(member.args, args, strict=True))(value)

        families = {member.name: family(member, value) for member, value in values.items()}
        assert space(fact.claim.args[0]) == space.changed(families=families)(about), seed
        assert fact.hypotheses == {fact.claim}


def test_an_instance_keeps_what_the_fact_rests_on():
    fact = assumed(mean(L(1)) > 0)
    assert instantiate_families(fact, {L(i): X}).rests_on == fact.rests_on


def coins(name, *args):
    return t.random_variable(name, BINOMIAL, *args)


def test_a_family_with_a_law_becomes_another_with_that_law():
    fact = suppose(independent(each(i, coins("B", 2, x, i), t.ONE, n)))
    instance = instantiate_families(fact, {coins("B", m, p, k): coins("C", m, p, 2 * k, j)})
    assert instance.claim is independent(each(i, coins("C", 2, x, 2 * i, j), t.ONE, n))


def test_a_parameter_changes_with_the_families_in_it():
    fact = suppose(mean(coins("B", 1, probability(L(1) > 0))) > 0)
    instance = instantiate_families(fact, {L(i): M(i, i)})
    assert instance.claim is (mean(coins("B", 1, probability(M(1, 1) > 0))) > 0)


INSTANCES = {
    "a variable": (x + X, {x: Y}),
    "one member": (L(1) + L(2), {L(1): X}),
    "the diagonal": (M(1, 2), {M(i, i): X}),
    "two values": (L(1), {L(i): X, L(j): Y}),
    "another arity": (L(1) + L(1, 2), {L(i): X}),
    "a real index for an integer": (L(x), {L(i): t.indicator(i > 0)}),
    "a real for an integer": (N, {N: X}),
    "a vector for a number": (X, {X: V}),
    "a block for a member": (t.indicator(independent(X)), {X: each(i, L(i), t.ONE, n)}),
    "a loose value": (summation(i, X, 1, n), {X: LOOSE}),
    "a wild value": (L(x), {L(x): WILD}),
    "a constant for a law": (coins("B", 1, x), {coins("B", m, p): t.ONE}),
    "another law": (coins("B", 1, x), {coins("B", m, p): t.random_variable("S", NORMAL, m, p)}),
    "other parameters": (coins("B", 1, x), {coins("B", m, p): coins("C", m, 1 - p)}),
    "a chosen member for a law": (
        coins("B", 1, x),
        {coins("B", m, p): bind(ops.AT, i, coins("C", m, p, i), N)},
    ),
    "versions at a random real": (
        bind(ops.AT, x, L(x), X),
        {L(x): conditional(t.indicator(t.eq(X, x)), X)},
    ),
}


@pytest.mark.parametrize("name", INSTANCES)
def test_an_instance_of_another_kind_is_refused(name):
    about, values = INSTANCES[name]
    with pytest.raises(Refused):
        instantiate_families(suppose(about >= 0), values)


def told(index):
    return t.random_variable("K", ops.ANY, index)


class Telling(Terms):
    """Among its items are members of K. With `leaves`, K stands as a number too."""

    def but(self, **changes):
        return Telling(**vars(self) | changes)

    def item(self, depth=1):
        return told(self.index()) if self.rng.random() < 0.5 else super().item(depth)


def test_a_block_stands_for_any_number_that_tells_the_same():
    def make(terms):
        telling = Telling(terms.rng, leaves=(told(i),) * (terms.rng.random() < 0.3))
        claim = telling.pick(
            lambda: independent(telling.item(), telling.item(), telling.item(0)),
            lambda: determined(telling.item(), telling.item()),
            telling.event,
        )
        about = conditional(telling.number(1), telling.item()) + t.indicator(claim)
        block = together(terms.item(), terms.item(0))
        return about, block, instantiate_families(suppose(about >= 0), {told(j): block})

    changed = 0
    for seed, (about, block, fact) in drawn(make, 200):
        space = Space(seed)

        def code(index, space=space, block=block):
            labels = space.changed({j: index})(block)
            return tuple(map(labels.index, labels))

        assert space(fact.claim.args[0]) == space.changed(families={"K": code})(about), seed
        changed += space(fact.claim.args[0]) != space(about)
    assert changed >= 30


VALUES_MATTER = {
    "a comparison": X > 0,
    "a mean": mean(X) > 0,
    "the body of a conditional mean": conditional(X, Y) > 0,
    "a member of iid": iid(X, Y),
    "a guarded member of iid": iid(each(i, X, t.ONE, n)),
    "one law": alike(X, X),
    "an argument": independent(applied(f, X), Y),
    "a chosen member": independent(bind(ops.AT, i, X, N), Y),
    "a random argument": independent(bind(ops.AT, x, x, X), Y),
}


@pytest.mark.parametrize("name", VALUES_MATTER)
def test_a_block_is_refused_where_the_value_matters(name):
    with pytest.raises(Refused):
        instantiate_families(suppose(VALUES_MATTER[name]), {X: together(L(1), L(2))})


@pytest.mark.parametrize(
    ("member", "block"),
    [
        (N, together(X, Y)),
        (t.random_variable("A", ops.EVENT), together(X, Y)),
        (t.random_variable("V", ops.ANY_VECTOR), together(X, Y)),
        (coins("B", m, p), together(coins("C", m, p))),
        (X, only(n > 0, Y)),
        (X, together(L(LOOSE))),
        (L(x), together(WILD * Y)),
    ],
    ids=["an integer", "an event", "a vector", "a law", "not one member", "loose", "wild"],
)
def test_a_block_stands_only_as_a_whole_and_for_a_real_with_no_law(member, block):
    with pytest.raises(Refused):
        instantiate_families(suppose(determined(member, Y)), {member: block})


def test_only_the_ops_that_ignore_values_take_a_block():
    """A new op that takes one must mean the same for any two items that tell the same."""
    block, others = together(X), (t.ONE, x, V, x > 0, f, mean(X))
    labels = None, "int", "real", "vector", "<", ("c", "", "real"), X.value
    taking = {
        (name, args.index(block))
        for count in (1, 2, 3)
        for args in product((block, *others), repeat=count)
        if [arg is block for arg in args].count(True) == 1
        for (name, op), label in product(OPS.items(), labels)
        if op.sort(args, label) is not None
    }
    anywhere = product(("together", "independent"), range(3))
    second = (("only", 1), ("conditional", 1), ("vector_conditional", 1), ("determined", 1))
    assert taking == {*anywhere, *second, ("each", 0), ("determined", 0)}


@pytest.mark.parametrize("symbol", t.SIGNS)
@pytest.mark.parametrize("level", [0, 1])
def test_an_event_becomes_a_proposition_with_the_same_truth(symbol, level):
    event = t.random_variable("A", ops.EVENT)
    for seed, value in drawn(lambda terms: t.indicator(terms.event()), 20):
        fact = instantiate_families(suppose(t.relation(event, symbol, level)), {event: value})
        assert Space(seed)(fact.claim) == Space(seed)(t.relation(value, symbol, level)), seed


def test_a_fact_holds_at_the_values_that_each_outcome_gives():
    def make(terms):
        fixed = terms.but(leaves=(p, m, dot(w, u), applied(b, m)), random=False, indices=(i, m))
        index, term = fixed.under(lambda inner: applied(b, inner.index()) * inner.number(1))
        about = fixed.number() + summation(index, term, 1, m)
        values = [(p, (), terms.number(1)), (m, (), N), (w, (), terms.vector())]
        values.append((b, (j,), terms.number(1)))
        terms.rng.shuffle(values)
        return about, values, pathwise(assumed(about >= 0), values)

    for seed, (about, values, fact) in drawn(make, 150):
        space = Space(seed)
        for outcome in range(len(OUTCOMES)):
            there = {v: value_at(space, outcome, *rest) for v, *rest in values}
            assert space(fact.claim.args[0])[outcome] == space.changed(there)(about)[0], seed


def value_at(space, outcome, parameters, term):
    if parameters:
        return lambda *args: space.changed(zip(parameters, args, strict=True))(term)[outcome]
    return space(term)[outcome]


def test_a_fact_at_each_outcome_keeps_its_hypotheses_and_assumptions():
    fact = assumed(x > y, y < 0)
    result = pathwise(fact, [(x, (), X)])
    assert (result.hypotheses, result.rests_on) == (fact.hypotheses, fact.rests_on)


PATHS = {
    "a random claim": (assumed(t.ne(X, x)), [(x, (), X)]),
    "a variable in a hypothesis": (suppose(x > 0), [(x, (), X)]),
    "a sequence in a hypothesis": (suppose(applied(a, 1) > 0), [(a, (i,), L(i))]),
    "a sequence in a mean": (assumed(mean(applied(a, 1) * X) > 0), [(a, (i,), L(i))]),
    "a sequence in a conditional mean": (
        assumed(conditional(applied(a, 1), together()) > 0),
        [(a, (i,), L(i))],
    ),
    "a sequence in a real forall": (assumed(forall(x, applied(a, 1) > x)), [(a, (i,), L(i))]),
    "a sequence in an integral": (assumed(integral(x, applied(a, 1), 0, 1) > 0), [(a, (i,), X)]),
    "a function of a real": (assumed(applied(f, 1) > 0), [(f, (x,), L(x))]),
    "a function taken for a sequence": (assumed(applied(f, x) > 0), [(f, (i,), L(i))]),
    "a function as a value": (assumed(applied(a, 1) > 0), [(a, (), b)]),
    "a real for an integer": (assumed(n > 0), [(n, (), X)]),
    "two values": (assumed(x > 0), [(x, (), X), (x, (), Y)]),
    "a variable in a value": (assumed(x > y), [(x, (), y * X), (y, (), Y)]),
    "an index twice": (assumed(x > 0), [(t.variable("c", "int->int->real"), (i, i), L(i))]),
    "a loose value": (assumed(summation(i, x, 1, n) > 0), [(x, (), L(LOOSE))]),
    "a wild function": (assumed(WILD > 0), [(x, (), X)]),
    "a term for a variable": (assumed(x**2 >= 0), [(x**2, (), X)]),
}


@pytest.mark.parametrize("name", PATHS)
def test_what_one_outcome_does_not_settle_is_refused(name):
    with pytest.raises(Refused):
        pathwise(*PATHS[name])


@pytest.mark.parametrize("sort", ["number", "event"])
def test_unfolding_keeps_the_value(sort):
    assert_true(lambda terms: unfolded(terms.at(lambda inner: getattr(inner, sort)(2))), count=200)


def test_unfolding_enters_a_sum_and_stops_at_a_mean():
    folded = bind(ops.AT, x, summation(i, x * mean(x * L(i)), 1, n), X)
    inner = X * bind(ops.AT, x, mean(x * L(i)), X)
    assert unfolded(folded).claim is t.eq(folded, summation(i, inner, 1, n))


@pytest.mark.parametrize(
    "term",
    [V, together(X), L(LOOSE), bind(ops.AT, x, WILD, X), bind(ops.AT, x, L(x), X)],
    ids=["vector", "block", "loose", "wild", "a member at a random real"],
)
def test_what_cannot_be_unfolded_is_refused(term):
    with pytest.raises(Refused):
        unfolded(term)


def test_a_family_is_instantiated_in_the_hypotheses_too():
    fact = instantiate_families(suppose(L(1) > 0), {L(p): p * X})
    assert fact.hypotheses == {fact.claim}


def test_a_family_is_instantiated_only_in_a_fact():
    with pytest.raises(Refused, match="must be a Fact"):
        instantiate_families(SimpleNamespace(claim=t.FALSE, hypotheses=(), rests_on=()), {})


def test_the_value_of_a_sequence_is_not_captured():
    general = assumed(forall(j, applied(a, j) >= 0))
    with pytest.raises(Refused):
        pathwise(general, [(a, (k,), X * LOOSE)])
    assert pathwise(general, [(a, (k,), X * i)]).claim is forall(j, X * i >= 0)


def test_a_claim_about_all_reals_is_not_taken_at_an_outcome():
    with pytest.raises(Refused, match="Borel"):
        at_outcome(t.indicator(forall(y, applied(f, x * y) > 0)), x, X)
