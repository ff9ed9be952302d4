"""The kernel's evaluation and domains on a finite sample space, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

from flint import fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.domain import domain
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.independence.symbols import alike, iid
from pacproof.theories.probability.spaces import column
from pacproof.theories.probability.symbols import surely
from pacproof.theories.vectors.symbols import listed, norm
from tests.theories.finite_space import WINDOW, Space
from tests.theories.random_terms import G, L, M, N, V, W, X, Y, Z, a, d, drawn, f, i, x

LISTED = [X, Y, Z, N, *(v.args[0] for v in (V, W, *map(G, WINDOW))), *map(L, WINDOW)]
LISTED += [M(*pair) for pair in product(WINDOW, repeat=2)]


def exact(value):
    if isinstance(value, tuple):
        return listed([t.num(exact(coordinate)) for coordinate in value])
    return fmpq(value.numerator, value.denominator)


def point_of(space, term):
    rows = zip(*map(space, LISTED), strict=True)
    table = [dict(zip(LISTED, map(exact, row), strict=True)) for row in rows]
    values = {f: function_of([x], x**2 - 1), a: function_of([i], 2 - i)}
    for variable in term.free - values.keys():
        value = exact(space(variable)[0])
        values[variable] = Point({}).number(value) if variable.sort == "vector" else value
    return Point(values, World(outcomes=tuple(zip(map(exact, space.weights), table, strict=True))))


def subject(terms):
    return terms.pick(
        lambda: terms.number(3),
        lambda: t.indicator(terms.event(3)),
        lambda: norm(terms.vector(2)) ** 2,
        lambda: t.indicator(alike(terms.number(), terms.number())),
        lambda: t.indicator(iid(terms.number(1), terms.event(), terms.leaf())),
    )


def test_a_term_has_its_value_at_each_outcome_just_if_it_is_surely_defined():
    seen = Counter()
    for seed, term in drawn(subject, 400):
        space = Space(seed, {d: 3, f: lambda x: x**2 - 1, a: lambda i: 2 - i})
        try:
            values = column(point_of(space, term), term)
        except Undefined:
            values = None
        except Unsure:
            continue
        assert space.holds(surely(domain(term))) == (values is not None), seed
        seen[values is None] += 1
        seen["conditional"] += any(op.conditional for op in term.ops)
        seen["at"] += ops.AT in term.ops
        for value, truth in zip(values or (), space(term), strict=values is not None):
            assert abs(value - exact(Fraction(truth))) < fmpq(1, 10**15), seed
    assert len(seen) == 4
    assert min(seen.values()) >= 10
