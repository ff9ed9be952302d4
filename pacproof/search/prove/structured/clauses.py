"""General facts with holes for their variables, and the values worth putting in those holes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pacproof.kernel import Fact, Refused, detach, discharge, parts, specialize, suppose
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, fresh, substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import TRUE, Term, is_integer, is_number, subterms
from pacproof.search.algebra import canonical, constant, linear, roots
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.functions.symbols import MAX, PROD
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import SIZED, UNIT, VECTOR_SUM, minus
from pacproof.theories.vectors.tactics.bilinearity import combined, components, tidy_vectors

Values = Mapping[Term, Term]
_STRUCTURED = frozenset({APPLY, UNIT, SUM, VECTOR_SUM, PROD, MAX})


@dataclass(frozen=True)
class Clause:
    """A fact that holds for all values of its holes, which no hypothesis mentions."""

    fact: Fact
    holes: tuple[Term, ...]
    given: bool

    @property
    def guard(self) -> Term:
        return self.fact.claim.args[0] if self.fact.claim.op is ops.IMPLIES else TRUE

    @property
    def body(self) -> Term:
        return self.fact.claim.args[1] if self.fact.claim.op is ops.IMPLIES else self.fact.claim

    @cached_property
    def patterns(self) -> tuple[Term, ...]:
        """The values of functions and unit vectors with a hole, and the ranges that end at one."""
        holes, found = {*self.holes}, filter(is_pattern, subterms(self.fact.claim))
        own = [p for p in found if any(arg.free & holes for arg in p.args[p.op.binds :])]
        return tuple([p for p in own if p.op in _STRUCTURED] or own)

    @property
    def is_explicit(self) -> bool:
        """Whether its holes stand only in formulas, of which calculus can tell the best values."""
        return not any(pattern.op in _STRUCTURED for pattern in self.patterns)


def is_pattern(term: Term) -> bool:
    """Logs and powers serve where a fact speaks of nothing else."""
    if term.op is ops.POW:
        return not is_integer(term.args[1])
    return term.op in _STRUCTURED or term.op in (exp, log)


@lru_cache(maxsize=2000)
def clauses(fact: Fact, given: bool) -> tuple[Clause, ...]:
    return tuple(_opened(fact, (), (), given))


def _opened(
    fact: Fact, holes: tuple[Term, ...], guards: tuple[Term, ...], given: bool
) -> Iterator[Clause]:
    claim = fact.claim
    if claim.op is ops.FORALL:
        hole = fresh(claim.value, claim, holes, fact.hypotheses, stem="?")
        yield from _opened(specialize(fact, hole), (*holes, hole), guards, given)
    elif claim.op is ops.IMPLIES:
        guard = claim.args[0]
        yield from _opened(detach(fact, suppose(guard)), holes, (*guards, guard), given)
    elif claim.op is ops.AND:
        for part in parts(fact):
            yield from _opened(part, holes, guards, given)
    elif holes:
        fact = discharge(fact, *guards)
        yield Clause(fact, tuple(hole for hole in holes if hole in fact.claim.free), given)


def matched(clause: Clause, hole: Term, values: Values, seen: Iterable[Term]) -> list[Term]:
    """The values of `hole` at which an argument in the clause is one that has been `seen`."""
    others = {*clause.holes} - {*values, hole}
    found: dict[Term, None] = {}
    for pattern in clause.patterns:
        for place, arg in enumerate(pattern.args):
            if (
                place >= pattern.op.binds
                and hole in arg.free
                and not arg.loose
                and others.isdisjoint(arg.free)
            ):
                arg = substitute(arg, values)
                for term in seen:
                    if _is_like(term, pattern) and not term.args[place].loose:
                        found.update(dict.fromkeys(_solved(arg, term.args[place], hole)))
    return list(found)


def weights(clause: Clause, hole: Term, values: Values, term: Term) -> Iterator[Term]:
    """If `hole` weighs a chosen value in an argument, the weight that it has in that of `term`."""
    alike = (p for p in clause.patterns if p.op is APPLY and _is_like(term, p) and not term.loose)
    for arg, other in (pair for p in alike for pair in zip(p.args, term.args, strict=True)):
        for x, value in values.items() if hole in arg.free and not arg.loose else ():
            if other is not value and _weight(substitute(arg, {x: value}), value) is hole:
                yield from [w for w in [_weight(other, value)] if w is not None]


def _weight(whole: Term, part: Term) -> Term | None:
    if whole.sort == "vector":
        return components(whole).get(part)
    line = linear(whole, part)
    return line[0] if line else None


def _is_like(term: Term, pattern: Term) -> bool:
    if term.op is not pattern.op or term.op is UNIT or term.op not in _STRUCTURED:
        return term.op is pattern.op
    return functions_in(term.args[0]) == functions_in(pattern.args[0])


@lru_cache(maxsize=20_000)
def functions_in(term: Term) -> frozenset[Term]:
    return frozenset(x for x in term.free if "->" in x.sort)


@lru_cache(maxsize=20_000)
def _solved(pattern: Term, term: Term, hole: Term) -> tuple[Term, ...]:
    with suppress(Refused):
        if is_number(pattern):
            found = (term,) if pattern is hole else roots(pattern - term, hole, False)
            return tuple(v for v in found if accepts(hole.sort, v.sort) and hole not in v.free)
        difference = components(minus(pattern, term))
        if hole.sort != "vector":
            return _solved_in_coefficients(difference, hole)
        own = [atom for atom in difference if hole in atom.free]
        if len(own) == 1 and hole in (own[0], *own[0].args) and own[0].op in (SIZED, ops.VAR):
            c = difference[own[0]]
            rest = {a: canonical(-d / c) for a, d in difference.items() if a is not own[0]}
            return (combined(rest),) if not any(hole in d.free for d in difference.values()) else ()
    return ()


def _solved_in_coefficients(difference: Values, hole: Term) -> tuple[Term, ...]:
    first = next((c for c in difference.values() if hole in c.free), None)
    return tuple(
        value
        for value in (() if first is None else roots(first, hole, False))
        if accepts(hole.sort, value.sort)
        and all(constant(substitute(c, {hole: value})) == 0 for c in difference.values())
    )


def hits(clause: Clause, values: Values, seen: Collection[Term]) -> tuple[int, int]:
    """How many of the patterns of an instance have been seen, and how many have not."""
    found = {tidy_vectors(substitute(pattern, values)) for pattern in clause.patterns}
    common = sum(term in seen for term in found)
    return common, len(found) - common
