"""How the 1-norm, the Euclidean norm and the largest coordinate of a vector bound one another."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

from pacproof.kernel import Fact, instantiate
from pacproof.kernel.axioms import axiom
from pacproof.logic.binding import body_at, fresh
from pacproof.logic.term import INF, ONE, Term, conjunction
from pacproof.search.prove.structured.quantifiers import inducted
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.rules import fold
from pacproof.theories.functions.symbols import MAX, applied, function_of, greatest
from pacproof.theories.sums.rules import short_sum
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.linearity import INDEX, LAST, TERM, peeled
from pacproof.theories.vectors.symbols import NORM, TWO, coordinate, dimension
from pacproof.theories.vectors.tactics.bilinearity import components

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground

_ORDERS = (ONE, TWO, INF)


def _measure(p: Term, end: Term) -> Term:
    """The norm of so many terms of a sequence, or for p = 2 its square."""
    term = applied(TERM, INDEX)
    if p is INF:
        return greatest(INDEX, absolute(term), ONE, end)
    return summation(INDEX, term**2 if p is TWO else absolute(term), ONE, end)


def _comparison(p: Term, q: Term, end: Term) -> Term:
    a, b = _measure(p, end), _measure(q, end)
    if p is TWO:
        return conjunction(b >= 0, b**2 <= a, a <= end * b**2)
    if q is TWO:
        return conjunction(a >= 0, b >= 0, b <= a**2, a**2 <= end * b)
    return conjunction(b >= 0, b <= a, a <= end * b)


def _last_step(total: Term) -> list[Fact]:
    body, first, end = total.args
    before = total.rebuilt([body, first, end - 1])
    if total.op is MAX:
        return [fold(total), axiom("max", before, body_at(total, end))]
    return [peeled(total), *[short_sum(before)] * (end is first)]


@cache
def _compared(p: Term, q: Term) -> Fact:
    def facts(end: Term) -> list[Fact]:
        steps = (fact for order in (p, q) for fact in _last_step(_measure(order, end)))
        return [axiom("abs", applied(TERM, end)), *steps]

    return inducted(_comparison(p, q, LAST), LAST, ONE, facts)


def compared(vector: Term, size: Term, p: Term, q: Term) -> Fact:
    """For p < q among 1, 2 and infinity, the bounds both ways, in terms of coordinates."""
    i = fresh("int", vector, size, stem="i")
    entries = function_of([i], coordinate(vector, i, size))
    return instantiate(_compared(p, q), {TERM: entries, LAST: size})


def comparisons(ground: Ground) -> None:
    """Of each vector that is measured in two ways."""
    measured: dict[frozenset[tuple[Term, Term]], dict[Term, Term]] = {}
    norms = [term for term in ground.written if term.op is NORM and term.args[1] in _ORDERS]
    for term in norms if any(term.args[1] is not TWO for term in norms) else ():
        vector, p = term.args
        measured.setdefault(frozenset(components(vector).items()), {})[p] = vector
    for ways in measured.values():
        for p, q in combinations([p for p in _ORDERS if p in ways], 2):
            vector = ways[p]
            if (size := dimension(vector)) is not None and ground.once("norms", vector, p, q):
                ground.add(compared(vector, size, p, q), quiet=True)
