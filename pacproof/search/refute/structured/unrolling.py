"""A structured claim at fixed lengths and dimensions, as a claim about finitely many numbers.

It is only a guide: a quantifier without bounds is tried at a few points. The kernel then judges
the functions and vectors that come of it against the claim as it was.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import zip_longest

from flint import fmpq

from pacproof.kernel import Refused, require
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, bind, body_at, fresh
from pacproof.logic.domain import span
from pacproof.logic.term import (
    FALSE,
    INF,
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    conjunction,
    disjunction,
    eq,
    implies,
    indicator,
    mul,
    negation,
    num,
    power,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import comparisons, gap, roots
from pacproof.search.refute.structured.templates import (
    TABLE,
)
from pacproof.search.refute.structured.unknowns import ELSEWHERE, FAR, Coordinates, Unknowns, tidied
from pacproof.search.sampling import holds, value_at
from pacproof.search.structure import RANGED, is_structured_condition
from pacproof.theories.calculus.tactics.stationary import stationary_points
from pacproof.theories.elementary.symbols import absolute, maximum, sqrt
from pacproof.theories.functions.symbols import MAX, PROD, SUP
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    PLUS,
    SCALED,
    SIZED,
    TWO,
    UNIT,
    VECTOR_SUM,
    compared_vectors,
    listed,
)

_UNDEFINED = power(ZERO, -1)
_PROBES = tuple(
    num(p, q)
    for p, q in ((1, 2), (-3, 1), (20, 1), (0, 1), (-50, 1), (1, 1), (-1, 1), (1, 100), (1000, 1))
)
_NUDGE = num(1, 100)


class Unrolling:
    def __init__(self, claims: Sequence[Term], unknowns: Unknowns) -> None:
        self.unknowns = unknowns
        self.witnesses: list[Term] = []
        """What stands for the variable of each quantifier that is to fail."""
        self._spoken: list[Coordinates] = []
        self._outer: list[Coordinates] = []
        self._work = budgets.UNROLLED
        for claim in claims if unknowns.moving else ():
            self._note_arguments(claim)

    def _note_arguments(self, term: Term) -> None:
        """The arguments that no quantifier moves are worth trying for those that one does."""
        if span(term) if term.op is ops.FORALL else term.op in RANGED and INF not in term.args:
            with suppress(Refused):
                for body in self._bodies(term):
                    self._note_arguments(body)
            return
        for arg in term.args if term.op is APPLY and term.args[0] in self.unknowns.moving else ():
            if not (arg.loose or arg.random or arg is term.args[0]):
                self._spoken += [c for c in [self._either(arg)] if c not in self._spoken]
        for arg in term.args:
            if APPLY in arg.ops and not (arg.loose and arg.op.binds):
                self._note_arguments(arg)

    def is_plain(self, term: Term) -> bool:
        """Whether there is nothing in it to write out."""
        return not is_structured_condition(term)

    def claim(self, term: Term, wanted: bool | None) -> Term:
        """`wanted` says whether the search would have it true or false, if it is that plain."""
        if self.is_plain(term):
            return _settled(term)
        opposite = None if wanted is None else not wanted
        match term.op:
            case ops.REL if sides := compared_vectors(term):
                pairs = zip_longest(*map(self.vector, sides), fillvalue=ZERO)
                equal = conjunction(*(eq(*pair) for pair in pairs))
                return equal if term.value == "==" else negation(equal)
            case ops.NOT:
                return negation(self.claim(term.args[0], opposite))
            case ops.IMPLIES:
                guard = self.claim(term.args[0], opposite)
                return TRUE if guard is FALSE else implies(guard, self.claim(term.args[1], wanted))
            case ops.AND:
                return conjunction(*(self.claim(arg, wanted) for arg in term.args))
            case ops.OR:
                return term.rebuilt(self.claim(arg, wanted) for arg in term.args)
            case ops.CONVERGES if wanted and term.args[0].op is SUP:
                return TRUE  # no few points tell, so it is left to the proof of each candidate
            case ops.FORALL if span(term):
                return conjunction(*(self.claim(body, wanted) for body in self._bodies(term)))
            case ops.FORALL:
                return self._general(term, wanted)
        return self._rebuilt(term)

    def _general(self, term: Term, wanted: bool | None) -> Term:
        if wanted is False:
            count = self._length_of(term)
            values = [
                tuple(
                    self.unknowns.name("witness", term, k, sort=_number_sort(term))
                    for k in range(count)
                )
            ]
            self.witnesses.append(self._as_term(values[0], term.value))
        else:
            values = self._probes(term)
        found = []
        for value in values:
            self._outer.append(value)
            try:
                found.append(self.claim(body_at(term, self._as_term(value, term.value)), wanted))
            finally:
                self._outer.pop()
        return conjunction(*found)

    @staticmethod
    def _as_term(value: Coordinates, sort: str) -> Term:
        return listed(value) if sort == "vector" else value[0]

    def _length_of(self, binder: Term) -> int:
        if binder.value != "vector":
            return 1
        sized = (p for p in subterms(binder) if p.op is SIZED and p.args[0].op is ops.BOUND)
        return max((self._integer(part.args[1]) for part in sized), default=1)

    def _probes(self, binder: Term) -> list[Coordinates]:
        """Fewer for each of several nested quantifiers."""
        count, inner = self._length_of(binder), binder.args[0]
        nested = len(self._outer) + sum(p.op is ops.FORALL and not span(p) for p in subterms(inner))
        spoken = [c for c in self._spoken if len(c) == count]
        if self.unknowns.family is TABLE and APPLY in binder.ops:
            found = [*spoken, (ELSEWHERE,) * count, (ZERO,) * count, (ONE,) * count]
        else:
            numbers = _PROBES[: (9, 5, 3)[min(nested, 2)]]
            found = [
                tuple(_PROBES[(k + 4 * j) % len(_PROBES)] for j in range(count))
                for k in range(len(numbers))
            ]
            found += spoken[: (8, 2, 0)[min(nested, 2)]]
            if nested == 1 and self._outer and len(self._outer[-1]) == count:
                step = ONE if binder.value == "int" else _NUDGE
                found += [tuple(x + sign * step for x in self._outer[-1]) for sign in (1, -1)]
        if binder.value != "vector" and not nested:
            found += [(point,) for point in self._landmarks(binder)]
        return [c for c in dict.fromkeys(found) if binder.value != "int" or c[0].sort == "int"]

    def _landmarks(self, binder: Term) -> Iterator[Term]:
        """The ends of its condition, and where its body stands still."""
        x, body = fresh(binder.value, binder), binder.args[0]
        guarded = body.op is ops.IMPLIES or binder.op is SUP
        parts = (
            body_at(binder, x).args[:: -1 if binder.op is SUP else 1]
            if guarded
            else (TRUE, body_at(binder, x))
        )
        with suppress(Refused):
            for part in comparisons(self.claim(parts[0], None)):
                for end in roots(gap(part), x, False):
                    yield from (end, end + 1, end + 2) if binder.value == "int" else (end,)
            if self.unknowns.family is not TABLE or APPLY not in binder.ops:
                f = gap(parts[1]) if parts[1].op is ops.REL else parts[1]
                if not f.is_proposition and binder.value == "real":
                    points = stationary_points(self.number(f), x)
                    yield from (p for p in points if p.free.isdisjoint(self.unknowns.coefficients))

    def _integer(self, term: Term) -> int:
        value = value_at(Point({}), self.number(term))
        if not isinstance(value, fmpq) or value.q != 1:
            raise Refused("a length is not fixed")
        return int(value.p)

    def _bodies(self, total: Term) -> list[Term]:
        limits = span(total) if total.op is ops.FORALL else total.args[1:]
        first, last = map(self._integer, limits or ())
        self._work -= max(last - first, 0)
        require(
            self._work >= 0 and last - first < budgets.LONGEST_UNROLLED, "too long to write out"
        )
        return [body_at(total, k) for k in range(first, last + 1)]

    def number(self, term: Term) -> Term:
        if self.is_plain(term):
            return term
        op, args = term.op, term.args
        if op is APPLY:
            return self._value(term, 1)[0]
        if op is DOT:
            pairs = zip(self.vector(args[0]), self.vector(args[1]), strict=False)
            products = [(x, y) for x, y in pairs if ZERO not in (x, y) or _UNDEFINED in (x, y)]
            return add(*(x**2 if x is y else x * y for x, y in products))
        if op is ops.POW and args[1] is TWO and args[0].op is NORM and args[0].args[1] is TWO:
            return add(*(x**2 for x in self.vector(args[0].args[0])))
        if op is NORM:
            return self._norm(self.vector(args[0]), args[1])
        if op is SUP:
            return self._supremum(term)
        if op in (SUM, PROD, MAX) and ops.INF not in args[1].ops | args[2].ops:
            terms = list(map(self.number, self._bodies(term)))
            if op is MAX:
                return reduce(maximum, terms) if terms else _UNDEFINED
            return (add if op is SUM else mul)(*terms)
        return self._rebuilt(term)

    def _rebuilt(self, term: Term) -> Term:
        def part(arg: Term) -> Term:
            return self.claim(arg, None) if arg.is_proposition else self.number(arg)

        if not term.op.binds:
            return term.rebuilt(map(part, term.args))
        x = fresh(term.value, term)
        return bind(term.op, x, part(body_at(term, x)), *map(part, term.args[1:]))

    def _norm(self, coordinates: Coordinates, p: Term) -> Term:
        if p is TWO and len(coordinates) > 1:
            return sqrt(add(*(x**2 for x in coordinates)))
        sizes = [absolute(x) for x in coordinates] or [ZERO]
        if p is INF or p is TWO:
            return reduce(maximum, sizes)
        return add(*(size ** self.number(p) for size in sizes)) ** (1 / self.number(p))

    def _supremum(self, total: Term) -> Term:
        probes = self._probes(total)
        probes += [(FAR,)] if self.unknowns.family.limits and total.value != "vector" else []
        pairs = [body_at(total, self._as_term(probe, total.value)).args for probe in probes]
        allowed = [
            (f, c) for f, c in ((f, self.claim(c, None)) for f, c in pairs) if c is not FALSE
        ]
        values = [
            self.number(f) if c is TRUE else indicator(c) * (self.number(f) + FAR) - FAR
            for f, c in allowed
        ]
        some = disjunction(*(c for _, c in allowed))
        inhabited = ZERO if any(c is TRUE for _, c in allowed) else 0 * power(indicator(some), -1)
        return reduce(maximum, dict.fromkeys(values), *[_UNDEFINED] * (not values)) + inhabited

    def vector(self, term: Term) -> Coordinates:
        op, args = term.op, term.args
        if op is SIZED:
            if (size := self._integer(args[1])) < 1:
                return (_UNDEFINED,)
            if args[0].op is APPLY:
                return self._value(args[0], size)
            if args[0].op is ops.VAR:
                return self.unknowns.vector(args[0], size)
            return self.vector(args[0])[:size]
        if op is UNIT:
            place, size = map(self._integer, args)
            return (ZERO,) * (place - 1) + (ONE,) if 1 <= place <= size else (_UNDEFINED,)
        if op is SCALED:
            factor = self.number(args[0])
            return tuple(x if x is ZERO else factor * x for x in self.vector(args[1]))
        require(op in (PLUS, VECTOR_SUM), "a vector of no known dimension")
        parts = map(self.vector, args if op is PLUS else self._bodies(term))
        return tuple(add(*column) for column in zip_longest(*parts, fillvalue=ZERO))

    def _either(self, term: Term) -> Coordinates:
        values = self.vector(term) if term.sort == "vector" else (self.number(term),)
        return tuple(tidied(value) for value in values)

    def _value(self, term: Term, size: int) -> Coordinates:
        self._work -= 1
        require(self._work >= 0, "too much to write out")
        return self.unknowns.value(term.args[0], tuple(map(self._either, term.args[1:])), size)


def _number_sort(binder: Term) -> str:
    return "int" if binder.value == "int" else "real"


def _settled(claim: Term) -> Term:
    truth = None if claim.free or claim.random else holds(Point({}), claim)
    return (
        TRUE if truth else FALSE if truth is False and holds(Point({}), negation(claim)) else claim
    )
