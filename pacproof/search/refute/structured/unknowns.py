"""The unknown numbers that stand for vectors and functions, and the way back from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import TypeAlias

from pacproof.kernel import Refused, require
from pacproof.logic import ops
from pacproof.logic.binding import at_random, substitute
from pacproof.logic.term import (
    ZERO,
    Term,
    add,
    conjunction,
    eq,
    implies,
    indicator,
    mul,
    num,
    variable,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant
from pacproof.search.refute.structured.templates import (
    COEFFICIENTS,
    TABLE,
    Family,
    moving_places,
    potentials,
)
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.vectors.symbols import (
    coordinate,
    listed,
    same,
)

Coordinates: TypeAlias = tuple[Term, ...]
"""A number is taken to have one."""
Arguments: TypeAlias = tuple[Coordinates, ...]

ELSEWHERE, FAR = num(1009), num(10**6)
"""Arguments that stand for all that a table leaves out, and for infinity."""


class Unknowns:
    """With `alike`, the cells of each table or vector take only two values."""

    def __init__(self, claims: Sequence[Term], family: Family, alike: bool) -> None:
        self.family, self._alike, self.moving = family, alike, moving_places(claims)
        self.coefficients: list[Term] = []
        """Those of the unknowns that belong to a formula, and not to a table."""
        self._potentials = potentials(claims, self.moving)
        self._names: dict[tuple[object, ...], Term] = {}
        self._vectors: dict[Term, Coordinates] = {}
        self._tables: dict[Term, dict[Arguments, Coordinates]] = {}
        self._formulas: dict[Term, dict[Arguments, tuple[int, tuple[int, ...]]]] = {}

    @property
    def variables(self) -> list[Term]:
        return list(self._names.values())

    def name(self, *key: object, sort: str = "real") -> Term:
        return self._names.setdefault(key, variable(f"#{len(self._names)}", sort))

    def vector(self, x: Term, size: int) -> Coordinates:
        return self._vectors.setdefault(x, self._cells(x, (), size))

    def _cells(self, owner: Term, at: Arguments, size: int) -> Coordinates:
        sort = "int" if owner.sort.endswith("int") else "real"
        if not self._alike:
            return tuple(self.name(owner, at, k, sort=sort) for k in range(size))
        first = at == next(iter(self._tables.get(owner, ())), at)
        return tuple(self.name(owner, first and not k, sort=sort) for k in range(size))

    def value(self, function: Term, at: Arguments, size: int) -> Coordinates:
        if function in self.moving and self.family is not TABLE:
            return self._formula(function, at, size)
        require(not any(x.random for arg in at for x in arg), "a table is not looked up at random")
        table = self._tables.setdefault(function, {})
        vague = any(x.free for arg in at for x in arg)  # each may be any of the others
        require(not vague or len(table) < budgets.VAGUE_ARGUMENTS, "the table is too tangled")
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
            return tuple(_at(s, xs, at[place]) for s in slopes)

        def coefficient(*key: object) -> Term:
            found = self.name(function, row, *key, sort="int" if sorts[-1] == "int" else "real")
            self.coefficients += [found] * (found not in self.coefficients)
            return found

        def value(k: int) -> Term:
            summands = [coefficient(k)]
            for place in places:
                own = sorts[-1] == sorts[place] == "vector"
                for j, x in enumerate(at[place]):
                    if not own:
                        shapes = (
                            self.family.limits if x is FAR else [s(x) for s in self.family.shapes]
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
        yield from self.single_valued()
        for x in self.coefficients:
            yield Term(ops.OR, tuple(eq(x, c) for c in COEFFICIENTS))

    def single_valued(self) -> Iterator[Term]:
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

    def values(self, numbers: Mapping[Term, Term]) -> dict[Term, Term]:
        """The vectors and functions, from `numbers` for all the `variables`."""

        def at_point(coordinates: Iterable[Term]) -> Coordinates:
            return tuple(tidied(substitute(x, numbers)) for x in coordinates)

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


def _at(formula: Term, letters: Coordinates, values: Coordinates) -> Term:
    """The values may be random."""
    for x, value in zip(letters, values, strict=True):
        formula = at_random(formula, x, value)
    return formula


def tidied(term: Term) -> Term:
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
        far = [value for at, value in cells.items() if any(ELSEWHERE in arg for arg in at)]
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
