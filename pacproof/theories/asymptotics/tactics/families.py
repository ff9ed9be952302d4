"""Finding a family of points that beats every constant: guess each variable's order of growth."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, count, islice, permutations

from flint import arb, fmpq

from pacproof.kernel import Goal, Refused
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import HALF, ONE, ZERO, Term, conjuncts, eq, is_integer, num, variable
from pacproof.search.algebra import canonical
from pacproof.search.sampling import Sampler, cuts, holds, value_at
from pacproof.search.session import Session
from pacproof.theories.asymptotics.rules import Family, confirm_family
from pacproof.theories.asymptotics.symbols import Asymptotic
from pacproof.theories.elementary.symbols import log

_T = fresh("int", stem="t")
_STOPS = (fmpq(2**10), fmpq(2**20))
"""Where a family is tried. Between these even a logarithm doubles."""
_GROWTH = 1.2
"""The factor by which a ratio must grow between the stops."""
_ORDERS = 6
"""The permutations of the variables that are tried, beside the natural ones."""
_ENDS = 4
"""The boundaries of a variable near which it is placed."""
_SIMPLEST, _SIMPLE = 3, 6
"""So many orders of growth come before the values next to a boundary, and before the others."""
_REALS: tuple[Term, ...]
_REALS = (_T, ONE, 1 / _T, _T**2, num(2), 2**_T, HALF, _T**-2, ZERO, -_T, 2**-_T, num(-1), _T**3)
_REALS += (log(1 + 1 / _T),)  # tends to 0, and leaves exp(x) - 1 no leading terms that cancel
_INTEGERS = (_T, ONE, num(2), _T**2, 2**_T, ZERO, 2 * _T, -_T, num(3), num(-1), _T**3)

_Values = dict[Term, Term]


def ratio(point: Point, above: Term, below: Term) -> arb | None:
    """The size of ``above/below``: infinite if only `below` is 0, None if it cannot be told."""
    top, bottom = value_at(point, above), value_at(point, below)
    if top is None or bottom is None:
        return None
    if bottom == 0:
        return arb.pos_inf() if top > 0 or top < 0 else None
    size = abs(arb(top) / arb(bottom))
    return size.mid() if size.is_finite() and size.rad() * 100 <= size.mid() else None


class FamilySearch:
    """Tries the simplest families first, and can be resumed."""

    def __init__(self, goal: Goal, claim: Asymptotic, session: Session) -> None:
        self.goal, self.claim, self.session = goal, claim, session
        self.points: list[Point] = []
        """The allowed points that it passed, which lie further out than samples do."""
        self._given = [part for term in goal.given for part in conjuncts(term)]
        self._marks = [*self._given, eq(claim.f, 0), eq(claim.g, 0)]
        mentioned = {x for term in self._marks for x in term.free}
        self._idle = {x: ONE for x in goal.unknowns if x not in mentioned}
        self._variables = [x for x in goal.unknowns if x in mentioned]
        self._tries = self._assignments()

    def run(self, tries: int) -> Family | None:
        for values in islice(self._tries, tries):
            self.session.tick()
            if values is not None and self._grows(values):
                with suppress(Refused):
                    return confirm_family(self.goal, self.claim, *self._named(values))
        return None

    def _assignments(self) -> Iterator[_Values | None]:
        """One item a try: the values, if they are complete and seem to be allowed."""
        natural = Sampler(self._variables, self._given).natural_order
        smaller = [
            c.args[c.value[0] == ">"] for c in self._given if c.op is ops.REL and len(c.free) > 1
        ]
        largest_first = tuple(sorted(natural, key=smaller.count))
        others = islice(permutations(self._variables), _ORDERS)
        orders = dict.fromkeys([largest_first, tuple(natural), tuple(natural[::-1]), *others])
        serial = count()
        heap: list[tuple[int, int, tuple[Term, ...], _Values, list[Term]]]
        heap = [
            (n, next(serial), o, {}, self._options(o[0], {})) for n, o in enumerate(orders) if o
        ]
        seen: set[frozenset[tuple[Term, Term]]] = set()
        while heap:
            cost, _, order, placed, (option, *rest) = heapq.heappop(heap)
            x = order[len(placed)]
            values = {**placed, x: option}
            allowed = self._allows(values, x)
            if rest:  # an option that is excluded costs nothing
                heapq.heappush(heap, (cost + allowed, next(serial), order, placed, rest))
            if allowed and len(values) < len(order):
                options = self._options(order[len(values)], values)
                heapq.heappush(heap, (cost, next(serial), order, values, options))
            key = frozenset(values.items())
            yield values if allowed and len(values) == len(order) and key not in seen else None
            seen.add(key)

    def _options(self, x: Term, placed: _Values) -> list[Term]:
        roots = (r for mark in self._marks for r in cuts(mark, x) if r.free <= placed.keys())
        ends = list(dict.fromkeys(substitute(root, placed) for root in roots))[:_ENDS]
        whole = is_integer(x)
        near = [end + step for step in (0, -1, 1) for end in ends]
        near += [end + step / _T for step in (1, -1) for end in ends if not whole]
        near += [(a + b) / 2 for a, b in combinations(ends, 2)]
        near += [t for e in ends for t in (e / 2, 2 * e, e + _T, e * _T, e / _T, e - _T)]
        tidy = []
        for term in near:
            with suppress(Refused):
                tidy.append(canonical(floor(term) if whole else term))
        menu = _INTEGERS if whole else _REALS
        first = 3 * len(ends)
        options = [*menu[:_SIMPLEST], *tidy[:first], *menu[_SIMPLEST:_SIMPLE], *tidy[first:]]
        return list(dict.fromkeys([*options, *menu[_SIMPLE:]]))

    def _allows(self, values: _Values, x: Term) -> bool:
        active = [c for c in self._given if x in c.free and c.free <= values.keys()]
        point = _point(values, _STOPS[-1])
        return point is not None and all(holds(point, c) is not False for c in active)

    def _grows(self, values: _Values) -> bool:
        near, far = (_point(values, stop) for stop in _STOPS)
        if near is None or far is None:
            return False
        if all(holds(far, c) for c in self._given):
            self.points.append(far)
        for above, below in self.claim.ratios:
            first, last = ratio(near, above, below), ratio(far, above, below)
            if first is not None and last is not None and last > first * _GROWTH:
                return True
        return False

    def _named(self, values: _Values) -> tuple[Term, _Values]:
        """The parameter takes the name of a variable that equals it, or else one that is free."""
        taken = {x.name for x in self.goal.unknowns}
        spare = next(name for n in count() if (name := f"t{n or ''}") not in taken)
        parameter = variable(next((x.name for x, v in values.items() if v is _T), spare), "int")
        renamed = {x: substitute(value, {_T: parameter}) for x, value in values.items()}
        return parameter, renamed | self._idle


def _point(values: Mapping[Term, Term], stop: fmpq) -> Point | None:
    at = Point({_T: stop})
    numbers = {x: n for x, value in values.items() if (n := value_at(at, value)) is not None}
    return Point(numbers) if len(numbers) == len(values) else None
