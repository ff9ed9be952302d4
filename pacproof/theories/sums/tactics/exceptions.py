"""Sums whose terms agree except at a few places, such as the diagonal of a double sum."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, starmap

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    detach,
    discharge,
    generalize,
    instantiate,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import indicator_axiom
from pacproof.logic import ops
from pacproof.logic.binding import LAMBDA, body_at, forall
from pacproof.logic.domain import between
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    add,
    conjunction,
    conjuncts,
    eq,
    implies,
    indicator,
    is_integer,
    ne,
    negation,
    variable,
)
from pacproof.search.algebra import gap, roots, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import equal_values
from pacproof.search.prove.structured.quantifiers import inducted, inside
from pacproof.theories.functions.symbols import applied
from pacproof.theories.sums.rules import short_sum, termwise
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.linearity import (
    FIRST,
    INDEX,
    LAST,
    OTHER,
    TERM,
    instance_for,
    is_finite,
    peeled,
)

_RIVAL = variable("rival'", "int->real")
_TERM = applied(TERM, INDEX)
_SUM = summation(INDEX, _TERM, FIRST, LAST)


def _places(count: int) -> list[Term]:
    return [variable(f"place{k}'", "int") for k in range(count)]


@cache
def _except_at(count: int) -> Fact:
    places, rival = _places(count), applied(_RIVAL, INDEX)
    within, hits = between(FIRST, INDEX, LAST), [indicator(eq(INDEX, k)) for k in places]
    elsewhere = implies(conjunction(*(ne(INDEX, k) for k in places)), eq(_TERM, rival))
    conditions = [between(FIRST, k, LAST) for k in places]
    conditions += [*starmap(ne, combinations(places, 2)), forall(INDEX, implies(within, elsewhere))]
    known = list(map(suppose, conditions))
    gaps = [applied(TERM, k) - applied(_RIVAL, k) for k in places]
    totals = [summation(INDEX, body, FIRST, LAST) for body in (rival, *hits)]
    rule = termwise([(ONE, _SUM), *zip([-ONE, *(-g for g in gaps)], totals, strict=True)], "==")
    facts = [*known[:-1], specialize(known[-1], INDEX), *(indicator_axiom(*h.args) for h in hits)]
    facts += [
        equal_values(applied(f, INDEX), applied(f, k)) for f in (TERM, _RIVAL) for k in places
    ]
    each = generalize(arithmetic(body_at(rule.claim.args[0], INDEX), facts), INDEX)
    ones = [instantiate(_hit_once(), {OTHER: k}) for k in places]
    claim = eq(_SUM, add(totals[0], *gaps))
    return discharge(arithmetic(claim, [detach(rule, each), *ones, *known[:-1]]), *conditions)


@cache
def _hit_once() -> Fact:
    def hits(end: Term) -> Term:
        return summation(INDEX, indicator(eq(INDEX, OTHER)), FIRST, end)

    def facts(end: Term) -> list[Fact]:
        return [peeled(hits(end)), short_sum(hits(end)), indicator_axiom(eq(end, OTHER))]

    inside = between(FIRST, OTHER, LAST)
    claim = conjunction(
        implies(inside, eq(hits(LAST), 1)), implies(negation(inside), eq(hits(LAST), 0))
    )
    return inducted(claim, LAST, FIRST - 1, facts)


def general_exceptions(count: int) -> tuple[Fact, Term, list[Term]]:
    """What `except_at` says of any sequences, with its names for the second and for the places."""
    return _except_at(count), _RIVAL, _places(count)


def except_at(total: Term, other: Term, places: Sequence[Term]) -> Fact:
    """Two sums whose terms agree but at a few distinct places differ by the differences there."""
    fact, rival, names = general_exceptions(len(places))
    more = {rival: Term(LAMBDA, other.args[:1], "int"), **dict(zip(names, places, strict=True))}
    return instance_for(total, fact, more)


def single_term(context: Context, total: Term, known: Callable[[Term], Term]) -> Iterator[Fact]:
    """If its terms have the indicator that the index is k, the sum is its kth term.

    `known` may give an integer that k equals.
    """
    if not is_finite(total) or ops.IND not in total.ops:
        return
    at = inside(context, total)
    events = (e for a in top_atoms(at.body) if a.op is ops.IND for e in conjuncts(a.args[0]))
    places = (r for e in events if e.value == "==" for r in roots(gap(e), at.index, False))
    for k in filter(is_integer, map(known, places)):
        with suppress(Refused):
            rule = except_at(total, total.rebuilt([ZERO, *total.args[1:]]), [k])
            *needs, others = conjuncts(rule.claim.args[0])
            zero = at.context.prove(body_at(others, at.index).args[1])
            fact = discharge(detach(rule, *map(suppose, needs), at.everywhere(zero)), *needs)
            nothing = termwise([(ONE, total.rebuilt([ZERO, *total.args[1:]]))], "==")
            yield conjoin(fact, context.use(nothing))
