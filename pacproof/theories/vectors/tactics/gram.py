"""What the inner products of some vectors must satisfy: squares, Cauchy-Schwarz and triangles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice, permutations
from typing import TYPE_CHECKING

from pacproof.kernel import Fact, instantiate
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.binding import body_at, opened, substitute
from pacproof.logic.term import ONE, ZERO, Term, conjunction, eq, ordered, variable
from pacproof.search import budgets
from pacproof.search.algebra import (
    canonical,
    comparisons,
    gap,
    roots,
    separated,
    top_atoms,
)
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.rules import bilinear, euclidean
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    NULL,
    PLUS,
    SIZED,
    TWO,
    UNIT,
    dot,
    minus,
    norm,
    plus,
    scaled,
    vector_sum,
)
from pacproof.theories.vectors.tactics.bilinearity import (
    U,
    V,
    combined,
    components,
    orthogonal,
)

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground


@cache
def _square() -> Fact:
    return arithmetic(dot(U, U) >= 0, [euclidean(U)])


@cache
def _length() -> Fact:
    """With a product, since the standard form of the square of a norm is the inner product."""
    return arithmetic(conjunction(norm(U) >= 0, eq(norm(U) * norm(U), dot(U, U))), [euclidean(U)])


def square(vector: Term) -> Fact:
    return instantiate(_square(), {U: vector})


@cache
def _squared_cauchy_schwarz() -> Fact:
    across = minus(scaled(dot(V, V), U), scaled(dot(U, V), V))
    along = minus(scaled(dot(U, V), U), scaled(dot(U, U), V))  # if V is 0
    tried = (across, along, plus(U, V), minus(U, V), U, V)
    facts = [fact for w in tried for fact in (square(w), bilinear(w, w))]
    return arithmetic(dot(U, V) ** 2 <= dot(U, U) * dot(V, V), facts, engine="reordered")


@cache
def _cauchy_schwarz() -> Fact:
    most = norm(U) * norm(V)
    facts = [_squared_cauchy_schwarz(), euclidean(U), euclidean(V)]
    return arithmetic(conjunction(dot(U, V) <= most, -most <= dot(U, V)), facts, engine="reordered")


@cache
def _triangle() -> Fact:
    both = plus(U, V)
    facts = [_cauchy_schwarz(), *map(euclidean, (U, V, both)), bilinear(both, both)]
    return arithmetic(norm(both) <= norm(U) + norm(V), facts, engine="reordered")


def triangle(vectors: Sequence[Term]) -> Iterator[Fact]:
    for count in range(1, len(vectors)):
        yield instantiate(_triangle(), {U: plus(*vectors[:count]), V: vectors[count]})


def is_euclidean(term: Term) -> bool:
    return term.op is NORM and term.args[1] is TWO


def _measured(ground: Ground) -> list[Term]:
    """The vectors whose norms, and not just the squares of those, are atoms."""
    return [atom.args[0] for atom in ground.atoms(NORM) if is_euclidean(atom)]


def _squared(ground: Ground) -> list[Term]:
    written = (
        t for t in ground.written if is_euclidean(t) or (t.op is DOT and t.args[0] is t.args[1])
    )
    return [term.args[0] for term in written]


def _basis(ground: Ground) -> list[Term]:
    return list(dict.fromkeys(v for atom in ground.atoms(DOT) for v in atom.args))


def definitions(ground: Ground) -> None:
    for vector in _measured(ground):
        ground.add(
            instantiate(_length(), {U: vector}), given=norm(vector) in ground.spoken_of, quiet=True
        )
    own = [atom.args[0] for atom in ground.atoms(DOT) if atom.args[0] is atom.args[1]]
    ground.add(*map(square, _squared(ground) + own), quiet=True)
    for equation, u, v in ground.vector_equations:
        others = [*_basis(ground), *components(minus(u, v))]
        ground.add(*(orthogonal(equation, u, v, w) for w in others), quiet=True, given=True)


def _direction(vector: Term) -> tuple[tuple[Term, Term], ...]:
    """The same for all its multiples."""
    found = components(vector)
    first = next(iter(found.values()), ONE)
    return tuple((atom, canonical(c / first)) for atom, c in found.items())


def _compare(ground: Ground, u: Term, v: Term) -> None:
    if _direction(u) != _direction(v) and ground.once(
        "compared", frozenset(map(_direction, (u, v)))
    ):
        measured = set(map(_direction, _measured(ground)))
        rule = (
            _cauchy_schwarz
            if {_direction(u), _direction(v)} & measured
            else _squared_cauchy_schwarz
        )
        ground.add(instantiate(rule(), {U: u, V: v}), quiet=True)


def written_squares(ground: Ground) -> None:
    """Of each vector in an inner product, as it was written."""
    for product in [term for term in ground.written if term.op is DOT and term in ground.spoken_of]:
        ground.add(*(square(vector) for vector in product.args if vector.op is PLUS), quiet=True)


def inequalities(ground: Ground) -> None:
    for product in [term for term in ground.written if term.op is DOT and term in ground.spoken_of]:
        if UNIT not in (vector.op for vector in product.args):
            _compare(ground, *product.args)
    measured = _measured(ground)[: budgets.VECTORS_COMPARED]
    for whole in measured:
        others = [vector for vector in measured if vector is not whole]
        for some in (*combinations(others, 2), *islice(combinations(others, 3), 4)):
            if pieces := _made_of(whole, some):
                ground.add(*triangle(pieces), quiet=True)
    ground.add(
        *map(square, (v for total in ground.atoms(SUM) for v in _roots_of(total))), quiet=True
    )
    if ground.goal.op is ops.REL:
        ground.add(*map(square, _completed_squares(gap(ground.goal))), quiet=True)


def _roots_of(total: Term) -> Iterator[Term]:
    """The sum of vectors whose square a double sum of inner products may be."""
    i, body = opened(total)
    for inner in (
        atom for atom in top_atoms(body) if atom.op is SUM and atom.args[1:] == total.args[1:]
    ):
        products = (atom for atom in top_atoms(body_at(inner, i)) if atom.op is DOT)
        for vector in (atom.args[0] for atom in products if atom.args[0] is atom.args[1]):
            yield vector_sum(i, scaled(canonical(body / inner), vector), *total.args[1:])


def all_pairs(ground: Ground) -> None:
    vectors = {_direction(v): v for v in (*_measured(ground), *_squared(ground))}
    some = list(vectors.values())[: budgets.VECTORS_COMPARED]
    for u, v in combinations(some, 2):
        if len(some) <= 4:
            _compare(ground, u, v)
        ground.add(square(plus(u, v)), square(minus(u, v)), quiet=True)
    for u, v in combinations(_basis(ground), 2) if len(_basis(ground)) <= 3 else ():
        _compare(ground, u, v)
    for u, v, w in permutations(_basis(ground), 3) if len(_basis(ground)) == 3 else ():
        if u.key < w.key:
            ground.add(*(square(plus(u, scaled(k, v), w)) for k in (-2, -1, 1)), quiet=True)


def _made_of(whole: Term, some: Sequence[Term]) -> list[Term] | None:
    """Multiples of all of `some`, which add up to `whole`."""
    unknowns = [variable(f"multiple{k}'") for k in range(len(some))]
    equations = list(components(minus(whole, plus(*map(scaled, unknowns, some)))).values())
    values: dict[Term, Term] = {}
    for x in unknowns:
        solutions = (root for equation in equations for root in roots(equation, x, False))
        if (value := next(solutions, None)) is None:
            return None
        values = {y: substitute(v, {x: value}) for y, v in values.items()} | {x: value}
        equations = [canonical(substitute(equation, {x: value})) for equation in equations]
    multiples = [canonical(values[x]) for x in unknowns]
    if any(equation is not ZERO for equation in equations) or ZERO in multiples:
        return None
    return list(map(scaled, multiples, some))


def _quadratic_form(f: Term) -> dict[tuple[Term, Term], Term]:
    """The symmetric coefficients of the inner products that stand alone in `f`."""
    form = {}
    for monomial, c in separated(f, lambda atom: atom.op is DOT).items():
        if len(monomial) == 1 and monomial[0][1] == 1:
            u, v = monomial[0][0].args
            form[u, v] = form[v, u] = canonical(c if u is v else c / 2)
    return form


def _completed_squares(f: Term) -> Iterator[Term]:
    """Vectors of whose squares the quadratic part of `f` is a combination."""
    form = _quadratic_form(f)
    left = ordered({u for u, _ in form})[: budgets.VECTORS_COMPARED]
    while pivots := [u for u in left if form.get((u, u), ZERO) is not ZERO]:
        pivot = min(pivots, key=lambda u: form[u, u].size)
        row = {v: form.get((pivot, v), ZERO) for v in left}
        yield combined({v: c for v, c in row.items() if c is not ZERO})
        left.remove(pivot)
        form = {
            (u, v): canonical(form.get((u, v), ZERO) - row[u] * row[v] / row[pivot])
            for u in left
            for v in left
        }


def telling_vectors(ground: Ground, claim: Term, guard: Term, x: Term) -> list[Term]:
    """Where a comparison that is quadratic in x is tightest, and the vectors of the ground."""
    found: list[Term] = []
    for part in comparisons(claim):
        form = _quadratic_form(ground.expander.value(gap(part)))
        for own in {u for u, _ in form if u is x or (u.op is SIZED and u.args[0] is x)}:
            slope = {v: c for (u, v), c in form.items() if u is own and x not in v.free | c.free}
            if (bend := form.get((own, own), ZERO)) is not ZERO:
                found.append(combined({v: canonical(-c / bend) for v, c in slope.items()}))
            elif slope:
                along = combined(slope)
                lengths = (r for c in comparisons(guard) for r in roots(gap(c), norm(own), False))
                for length in [*lengths] or [ONE]:
                    found += [scaled(sign * length / norm(along), along) for sign in (-1, 1)]
    spoken = [*_basis(ground), *_squared(ground), NULL]
    return [vector for vector in found + spoken if x not in vector.free]
