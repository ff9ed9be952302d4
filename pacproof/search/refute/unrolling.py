"""A structured claim at fixed lengths and dimensions, as a claim about finitely many numbers.

It is only a guide: a quantifier without bounds is tried at a few points. The kernel then judges
the functions and vectors that come of it against the claim as it was.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import zip_longest
from typing import TypeAlias

from pacproof.kernel import Refused, require
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, bind, body_at, fresh, substitute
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
    variable,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, comparisons, constant, gap, roots
from pacproof.search.refute.templates import COEFFICIENTS, TABLE, Family, moving_places, potentials
from pacproof.search.sampling import holds, value_at
from pacproof.search.structure import is_structured_condition
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import absolute, maximum, sqrt
from pacproof.theories.functions.symbols import MAX, PROD, SUP, function_of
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
    coordinate,
    listed,
    same,
)

Coordinates: TypeAlias = tuple[Term, ...]
"""A number is taken to have one."""
Arguments: TypeAlias = tuple[Coordinates, ...]

_UNDEFINED = power(ZERO, -1)
_PROBES = tuple(
    num(p, q)
    for p, q in ((1, 2), (-3, 1), (20, 1), (0, 1), (-50, 1), (1, 1), (-1, 1), (1, 100), (1000, 1))
)
_ELSEWHERE, _FAR, _NUDGE = num(1009), num(10**6), num(1, 100)


class Unrolling:
    """With `alike`, the cells of each table and the coordinates of each vector take only two values."""

    def __init__(
        self, claims: Sequence[Term], sizes: Mapping[Term, Term], family: Family, alike: bool
    ) -> None:
        self.sizes, self.family, self._alike = sizes, family, alike
        self.moving = moving_places(claims)
        self._potentials = potentials(claims, self.moving)
        self.coefficients: list[Term] = []
        self.witnesses: list[Term] = []
        self._names: dict[tuple[object, ...], Term] = {}
        self._vectors: dict[Term, Coordinates] = {}
        self._tables: dict[Term, dict[Arguments, Coordinates]] = {}
        self._formulas: dict[Term, dict[Arguments, tuple[int, tuple[int, ...]]]] = {}
        self._spoken: list[Coordinates] = []
        self._outer: list[Coordinates] = []
        self._work = budgets.UNROLLED
        for claim in claims if self.moving else ():
            self._note_arguments(substitute(claim, sizes))

    @property
    def variables(self) -> list[Term]:
        return list(self._names.values())

    def _name(self, *key: object, sort: str = "real") -> Term:
        return self._names.setdefault(key, variable(f"#{len(self._names)}", sort))

    def _note_arguments(self, term: Term) -> None:
        """The arguments that no quantifier moves are worth trying for those that one does."""
        if (
            term.op in (SUM, VECTOR_SUM, PROD, MAX)
            and INF not in term.args
            or (term.op is ops.FORALL and span(term))
        ):
            with suppress(Refused):
                for body in self._bodies(term):
                    self._note_arguments(body)
            return
        for arg in term.args if term.op is APPLY and term.args[0] in self.moving else ():
            if not (arg.loose or arg.random or arg is term.args[0]):
                self._spoken += [c for c in [self._either(arg)] if c not in self._spoken]
        for arg in term.args:
            if APPLY in arg.ops and not (arg.loose and arg.op.binds):
                self._note_arguments(arg)

    def claim(self, term: Term, wanted: bool | None) -> Term:
        """`wanted` says whether the search would have it true or false, if it is that plain."""
        if not is_structured_condition(term):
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
            case ops.FORALL if span(term):
                return conjunction(*(self.claim(body, wanted) for body in self._bodies(term)))
            case ops.FORALL:
                return self._general(term, wanted)
        return self._rebuilt(term)

    def _general(self, term: Term, wanted: bool | None) -> Term:
        if wanted is False:
            count = self._length_of(term)
            values = [
                tuple(self._name("witness", term, k, sort=_number_sort(term)) for k in range(count))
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
        if self.family is TABLE and APPLY in binder.ops:
            found = [*spoken, (_ELSEWHERE,) * count, (ZERO,) * count, (ONE,) * count]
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
            if self.family is not TABLE or APPLY not in binder.ops:
                f = gap(parts[1]) if parts[1].op is ops.REL else parts[1]
                if not f.is_proposition and binder.value == "real":
                    points = roots(derivative(self.number(f), x), x, False)
                    yield from (p for p in points if p.free.isdisjoint(self.coefficients))

    def _integer(self, term: Term) -> int:
        value = value_at(Point({}), self.number(term))
        require(value is not None and getattr(value, "q", 0) == 1, "a length is not fixed")
        return int(value.p)  # type: ignore[union-attr]

    def _bodies(self, total: Term) -> list[Term]:
        limits = span(total) if total.op is ops.FORALL else total.args[1:]
        first, last = map(self._integer, limits or ())
        self._work -= max(last - first, 0)
        require(
            self._work >= 0 and last - first < budgets.LONGEST_UNROLLED, "too long to write out"
        )
        return [body_at(total, k) for k in range(first, last + 1)]

    def number(self, term: Term) -> Term:
        if not is_structured_condition(term):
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
        probes += [(_FAR,)] if self.family.limits and total.value != "vector" else []
        pairs = [body_at(total, self._as_term(probe, total.value)).args for probe in probes]
        allowed = [
            (f, c) for f, c in ((f, self.claim(c, None)) for f, c in pairs) if c is not FALSE
        ]
        values = [
            self.number(f) if c is TRUE else indicator(c) * (self.number(f) + _FAR) - _FAR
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
                return self._vectors.setdefault(args[0], self._cells(args[0], (), size))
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
        return tuple(_numeral(value) for value in values)

    def _cells(self, owner: Term, at: Arguments, size: int) -> Coordinates:
        sort = "int" if owner.sort.endswith("int") else "real"
        if not self._alike:
            return tuple(self._name(owner, at, k, sort=sort) for k in range(size))
        first = at == next(iter(self._tables.get(owner, ())), at)
        return tuple(self._name(owner, first and not k, sort=sort) for k in range(size))

    def _value(self, term: Term, size: int) -> Coordinates:
        function, at = term.args[0], tuple(map(self._either, term.args[1:]))
        self._work -= 1
        require(self._work >= 0, "too much to write out")
        if function in self.moving and self.family is not TABLE:
            return self._formula(function, at, size)
        require(not term.random, "a table has no value at a random argument")
        table = self._tables.setdefault(function, {})
        return table.setdefault(at, self._cells(function, at, size))

    def _formula(self, function: Term, at: Arguments, size: int) -> Coordinates:
        places, sorts = self.moving[function], function.sort.split("->")
        row = tuple(arg for place, arg in enumerate(at) if place not in places)
        self._formulas.setdefault(function, {})[row] = size, tuple(map(len, at))

        if (potential := self._potentials.get(function)) is not None and self.family.is_smooth:
            [place] = places
            xs = tuple(variable(f"coordinate{k}'") for k in range(len(at[place])))
            [height] = self._formula(potential, (*at[:place], xs, *at[place + 1 :]), 1)
            slopes = (canonical(derivative(height, x)) for x in xs)
            return tuple(substitute(s, dict(zip(xs, at[place], strict=True))) for s in slopes)

        def coefficient(*key: object) -> Term:
            found = self._name(function, row, *key, sort="int" if sorts[-1] == "int" else "real")
            self.coefficients += [found] * (found not in self.coefficients)
            return found

        def value(k: int) -> Term:
            summands = [coefficient(k)]
            for place in places:
                own = sorts[-1] == sorts[place] == "vector"
                for j, x in enumerate(at[place]):
                    if not own:
                        shapes = (
                            self.family.limits if x is _FAR else [s(x) for s in self.family.shapes]
                        )
                        summands += [
                            coefficient(k, place, j, n) * s for n, s in enumerate(shapes or ())
                        ]
                    elif j == k:
                        summands.append(coefficient(k, place) * x)
            return add(*summands)

        return tuple(map(value, range(size)))

    def consistency(self) -> Iterator[Term]:
        """A function has one value at each argument, and its coefficients are small."""
        for table in self._tables.values():
            rows = list(table.items())
            for position, (at, value) in enumerate(rows):
                for other, its in rows[:position]:
                    pairs = [
                        p
                        for a, b in zip(at, other, strict=True)
                        for p in zip_longest(a, b, fillvalue=ZERO)
                    ]
                    if not any(constant(x - y) for x, y in pairs):
                        equal = conjunction(*(eq(x, y) for x, y in pairs if x is not y))
                        yield implies(equal, conjunction(*map(eq, value, its)))
        for x in self.coefficients:
            yield Term(ops.OR, tuple(eq(x, c) for c in COEFFICIENTS))

    def values(self, numbers: Mapping[Term, Term]) -> dict[Term, Term]:
        """The vectors and functions, once each of the `variables` has a value among the `numbers`."""

        def at_point(coordinates: Iterable[Term]) -> Coordinates:
            return tuple(_numeral(substitute(x, numbers)) for x in coordinates)

        found = {x: listed(at_point(coordinates)) for x, coordinates in self._vectors.items()}
        for function in dict.fromkeys([*self._tables, *self._formulas]):
            *sorts, result = function.sort.split("->")
            parameters = [variable(f"x{place}'", sort) for place, sort in enumerate(sorts)]
            if function in self._tables:
                table = self._tables[function]
                rows = {tuple(map(at_point, at)): at_point(value) for at, value in table.items()}
                body = _tabulated(parameters, rows, function in self.moving)
            else:
                rows = self._rows(function, parameters, numbers)
                places = [
                    x for place, x in enumerate(parameters) if place not in self.moving[function]
                ]
                body = _tabulated(
                    places, {tuple(map(at_point, at)): v for at, v in rows.items()}, False
                )
            found[function] = function_of(
                parameters, listed(body) if result == "vector" else body[0]
            )
        return found

    def _rows(
        self, function: Term, parameters: list[Term], numbers: Mapping[Term, Term]
    ) -> dict[Arguments, Coordinates]:
        rows = {}
        for row, (size, lengths) in list(self._formulas[function].items()):
            fixed = iter(row)
            at = tuple(
                next(fixed)
                if place not in self.moving[function]
                else tuple(coordinate(x, k + 1, length) for k in range(length))
                if x.sort == "vector"
                else (x,)
                for place, (x, length) in enumerate(zip(parameters, lengths, strict=True))
            )
            rows[row] = tuple(
                _without_zeros(substitute(v, numbers)) for v in self._formula(function, at, size)
            )
        return rows


def _number_sort(binder: Term) -> str:
    return "int" if binder.value == "int" else "real"


def _settled(claim: Term) -> Term:
    truth = None if claim.free or claim.random else holds(Point({}), claim)
    return (
        TRUE if truth else FALSE if truth is False and holds(Point({}), negation(claim)) else claim
    )


def _numeral(term: Term) -> Term:
    """In normal form, unless that would lose a division by zero."""
    with suppress(Refused):
        if not term.free or ops.POW not in term.ops:
            return canonical(term)
    return term


def _without_zeros(formula: Term) -> Term:
    summands = formula.args if formula.op is ops.ADD else (formula,)
    kept = [s for s in summands if s.op is not ops.MUL or s.args[0] is not ZERO]
    return add(*(mul(*s.args) if s.op is ops.MUL else s for s in reversed(kept)))


def _tabulated(
    parameters: list[Term], rows: dict[Arguments, Coordinates], total: bool
) -> Coordinates:
    """With `total`, the value everywhere else is that at the argument which stands for it."""

    def is_at(at: Arguments) -> Term:
        pairs = zip(parameters, at, strict=True)
        return conjunction(
            *(same(x, listed(v)) if x.sort == "vector" else eq(x, v[0]) for x, v in pairs)
        )

    def column(k: int) -> Term:
        cells = {at: value[k] for at, value in rows.items()}
        if len(set(cells.values())) == 1:
            return next(iter(cells.values()))
        far = [value for at, value in cells.items() if any(_ELSEWHERE in arg for arg in at)]
        rest = far[-1] if total and far else ZERO
        others = (
            (value if rest is ZERO else canonical(value - rest)) * indicator(is_at(at))
            for at, value in sorted(cells.items(), key=_in_order)
            if value is not rest
        )
        return add(rest, *others)

    return tuple(map(column, range(len(next(iter(rows.values()))))))


def _in_order(cell: tuple[Arguments, Term]) -> list[object]:
    return [x.value if x.op is ops.NUM else 0 for arg in cell[0] for x in arg]
