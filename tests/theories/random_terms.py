"""Seeded terms about random families, and the judgement of a rule on finite spaces."""

import pickle
from collections import Counter
from random import Random

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import between
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.elementary.symbols import absolute, maximum
from pacproof.theories.functions.symbols import applied, greatest, product
from pacproof.theories.independence.symbols import determined, each, independent, only, together
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import dot, plus, scaled, sized, vector_sum
from tests.theories.finite_space import Space

x, y, z = (t.variable(name) for name in ("t'", "y", "s'"))
i, j, n, d = (t.variable(name, "int") for name in ("i'", "i''", "n", "d"))
"""Some have the names that the kernel gives to indices, so that a capture shows."""
u = t.variable("u", "vector")
f, a = t.variable("f", "real->real"), t.variable("a", "int->real")

X, Y, Z = (t.random_variable(name, ops.ANY) for name in "XYZ")
N = t.random_variable("N", ops.ANY_INTEGER)
V, W = (sized(t.random_variable(name, ops.ANY_VECTOR), d) for name in "VW")
LOOSE = t.Term(ops.BOUND, (), (0, "int"))


def L(*indices):
    return t.random_variable("L", ops.ANY, *indices)


def M(*indices):
    return t.random_variable("M", ops.ANY, *indices)


def G(index):
    return sized(t.random_variable("G", ops.ANY_VECTOR, index), d)


class Terms:
    """Without `random`, a random variable stands only inside a mean."""

    def __init__(self, rng, leaves=(), random=True, indices=(i, j, n)):
        self.rng, self.leaves, self.random, self.indices = rng, leaves, random, indices

    def but(self, **changes):
        return Terms(**vars(self) | changes)

    def pick(self, *makers):
        return self.rng.choice(makers)()

    def some(self, make, most=2):
        return [make() for _ in range(self.rng.randint(1, most))]

    def index(self):
        return self.rng.choice([*self.indices, t.num(self.rng.randint(1, 3))])

    def under(self, make):
        """An index, and what `make` draws from terms that are likely to mention it."""
        k = self.rng.choice([i, j, t.variable("k", "int")])
        return k, make(self.but(indices=(k, k, *self.indices[:2]), leaves=(*self.leaves, k)))

    def limits(self):
        return self.rng.choice([t.ONE, t.ONE, i]), self.rng.choice([n, t.num(2), t.num(3)])

    def leaf(self):
        if self.leaves and self.rng.random() < 0.5:
            return self.rng.choice(self.leaves)
        if not self.random or self.rng.random() < 0.1:
            return self.rng.choice([x, y, self.index(), applied(a, self.index())])
        members = L(self.index()), L(self.index()), M(self.index(), self.index())
        return self.rng.choice([X, Y, Z, N, *members])

    def number(self, depth=2):
        if depth == 0:
            return self.leaf()
        below, inside = depth - 1, self.but(random=True)
        return self.pick(
            self.leaf,
            self.leaf,
            lambda: self.number(below) + self.number(below),
            lambda: self.number(below) * self.number(below),
            lambda: self.number(below) / self.number(below),
            lambda: self.pick(lambda: absolute(self.leaf()), lambda: maximum(self.leaf(), 1)),
            lambda: applied(f, self.number(below)),
            lambda: t.indicator(self.event(below)),
            lambda: dot(self.vector(below), self.vector(below)),
            lambda: self.total(depth),
            lambda: self.at(lambda terms: terms.number(below)),
            lambda: mean(inside.number(below) * self.leaf()),
            lambda: conditional(self.number(below), self.item(below)),
        )

    def total(self, depth=1):
        lower, upper = self.limits()
        upper = N if self.random and self.rng.random() < 0.3 else upper
        fold = self.rng.choice([summation, summation, product, greatest])
        return fold(*self.under(lambda terms: terms.number(depth - 1)), lower, upper)

    def at(self, make):
        if self.rng.random() < 0.7:
            return bind(ops.AT, *self.under(make), N if self.random else self.index())
        body = make(self.but(leaves=(z,), random=False))
        return bind(ops.AT, z, body, self.leaf())

    def vector(self, depth=1):
        if depth == 0:
            return self.rng.choice([V, W, G(self.index())] if self.random else [sized(u, d)])
        below = depth - 1
        return self.pick(
            lambda: self.vector(0),
            lambda: self.vector(0),
            lambda: plus(self.vector(below), scaled(self.number(below), self.vector(below))),
            lambda: vector_sum(*self.under(lambda terms: terms.vector(below)), *self.limits()),
            lambda: self.at(lambda terms: terms.vector(below)),
            lambda: mean(scaled(self.leaf(), self.but(random=True).vector(below))),
            lambda: conditional(self.vector(below), self.item(below)),
        )

    def comparison(self, depth=0):
        symbol = self.rng.choice(["<", "<=", "==", "!="])
        return t.relation(self.number(depth), symbol, self.rng.choice([t.ZERO, t.ONE, x]))

    def condition(self):
        """One that is not random."""
        return t.relation(self.index(), self.rng.choice(["<", "<=", "==", "!="]), self.index())

    def event(self, depth=1):
        if depth == 0:
            return self.comparison()
        below, inside = depth - 1, self.but(random=True)
        return self.pick(
            lambda: self.comparison(depth),
            lambda: self.comparison(depth),
            lambda: t.disjunction(self.event(below), self.event(below)),
            lambda: t.implies(self.pick(self.condition, self.comparison), self.event(below)),
            lambda: self.every(below),
            lambda: surely(inside.event(below)),
            lambda: independent(*inside.some(lambda: inside.item(below))),
            lambda: determined(inside.item(below), inside.item(below)),
        )

    def every(self, depth):
        (k, body), (lower, upper) = self.under(lambda terms: terms.event(depth)), self.limits()
        return forall(k, t.implies(between(lower, k, upper), body))

    def item(self, depth=1):
        plain = [self.leaf, self.leaf, self.comparison, lambda: self.vector(0)]
        return self.pick(*plain, *[lambda: self.block(depth)] * 3 * (depth > 0))

    def block(self, depth=1):
        return self.pick(
            lambda: together(*(self.item(depth - 1) for _ in range(self.rng.randrange(4)))),
            lambda: each(*self.under(lambda terms: terms.item(depth - 1)), *self.limits()),
            lambda: each(i, L(i) if self.random else i, t.ONE, self.limits()[1]),
            lambda: only(self.condition(), self.item(depth - 1)),
        )

    def anything(self, depth=2):
        return self.rng.choice([self.number, self.number, self.event, self.vector, self.item])(
            depth
        )


def drawn(make, count):
    """Each seed at which `make` is not refused, with what it makes. Most must not be."""
    made = []
    for seed in range(count):
        try:
            made.append((seed, make(Terms(Random(seed)))))
        except Refused:
            continue
    assert len(made) >= count / 3
    return made


def assert_sound(make, count=150, spaces=3, fair=False):
    """Each fact holds at each outcome. Its conditions are met at times, and are needed at times."""
    seen = Counter()
    for seed, fact in drawn(make, count):
        assert_replayed(fact)
        for space in (Space(seed * spaces + k, fair=fair) for k in range(spaces)):
            assert space.holds(fact.claim), f"seed {seed}, space {space.seed}"
            for condition, conclusion in _implications(fact.claim):
                seen["met"] += conclusion is not t.TRUE and space.holds(condition)
                seen["needed"] += not space.holds(conclusion)
    assert seen["met"] >= 10
    assert seen["needed"] >= 3


def assert_true(make, count=100, fair=False):
    """For a rule whose conditions, if it has any, hold on every finite space."""
    for seed, fact in drawn(make, count):
        assert_replayed(fact)
        assert Space(seed, fair=fair).holds(fact.claim), f"seed {seed}"


def assert_replayed(fact):
    """It has no hypothesis, and survives the way from a worker."""
    assert not fact.hypotheses
    assert pickle.loads(pickle.dumps(fact)).claim is fact.claim


def _implications(claim):
    for part in t.conjuncts(claim):
        if part.op is ops.IMPLIES:
            yield part.args
            yield from _implications(part.args[1])


def conditions_of(fact):
    assert fact.claim.op is ops.IMPLIES
    return set(t.conjuncts(fact.claim.args[0]))
