"""The parts of a formula that evaluating it at a point goes through, at each value of an index."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from flint import fmpq

from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, unbound
from pacproof.logic import ops
from pacproof.logic.domain import is_infinite, span
from pacproof.logic.term import Term
from pacproof.theories.independence.evaluation import limits_of
from pacproof.theories.independence.symbols import EACH

_MOST_VISITS = 20_000

Indices = tuple[tuple[Term, fmpq], ...]
"""The indices of some binders, outermost first, with their values."""


class Visit(NamedTuple):
    term: Term
    point: Point
    indices: Indices = ()
    roaming: frozenset[Term] = frozenset()
    """The indices that have no one value here, since their range is infinite or too long."""

    @property
    def is_pinned(self) -> bool:
        """Whether the term has one value here."""
        return self.roaming.isdisjoint(self.term.free) and not self.term.random


def visits(terms: Iterable[Term], point: Point) -> Iterator[Visit]:
    """Parents first. What a guard rules out is not visited."""
    stack = [Visit(term, point) for term in reversed(list(terms))]
    left = _MOST_VISITS
    while stack:
        visit = stack.pop()
        yield visit
        left -= 1
        parts = _under(visit, left - len(stack)) if visit.term.op.binds else _parts(visit)
        stack.extend(reversed(list(parts)))


def each_index(binder: Term, point: Point) -> list[fmpq] | None:
    """The integers that a binder goes through, if they are finitely many and can be found."""
    with suppress(Unsure, Undefined):
        if binder.op in (ops.FORALL, EACH):
            limits = _limits(binder)
            return limits and point.through(-floor(-limits[0]), floor(limits[1]), binder)
        ends = binder.args[1:]
        if binder.value == "int" and len(ends) == 2 and not any(map(is_infinite, ends)):
            return point.through(ends[0], ends[1], binder)
    return None


def _limits(binder: Term) -> tuple[Term, Term] | None:
    return limits_of(binder) if binder.op is EACH else span(binder)


def _parts(visit: Visit) -> Iterator[Visit]:
    op = visit.term.op
    for arg in visit.term.args:
        yield (part := visit._replace(term=arg))
        if op in (ops.AND, ops.OR, ops.IMPLIES) and part.is_pinned:
            with suppress(Unsure):
                try:
                    if visit.point.truth(arg) is (op is ops.OR):
                        return
                except Undefined:
                    return


def _under(visit: Visit, room: int) -> Iterator[Visit]:
    binder = visit.term
    yield from (visit._replace(term=limit) for limit in binder.args[1:])
    index, body = unbound(binder)
    limits = _limits(binder) or () if binder.op in (ops.FORALL, EACH) else binder.args[1:]
    pinned = all(visit._replace(term=limit).is_pinned for limit in limits)
    values = each_index(binder, visit.point) if pinned else None
    outer = tuple(pair for pair in visit.indices if pair[0] is not index)
    if values is None or len(values) * body.size > room:
        yield Visit(body, visit.point, outer, visit.roaming | {index})
        return
    for value in values:
        point = visit.point.at(index, value)
        yield Visit(body, point, (*outer, (index, value)), visit.roaming - {index})
