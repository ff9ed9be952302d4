"""The exact values at a point, written as their variables were declared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import LAMBDA, substitute
from pacproof.logic.term import ZERO, Term, add, subterms, variable
from pacproof.syntax.entries import Arbitrary, Shape
from pacproof.syntax.printers.idioms import written_out
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.functions.symbols import applied, formula_of
from pacproof.theories.vectors.symbols import PLUS, UNIT, UNNAMED, combination, listed

ExactValues: TypeAlias = dict[str, str | list[str]]

MOST_PADDED = 1000
"""A vector of a higher dimension is written without its last zeros."""


class Values:
    """Numbers, vectors with all their coordinates, and functions in their own parameters."""

    def __init__(self, pairs: Iterable[tuple[Term, Term]], declared: Sequence[Arbitrary]) -> None:
        self._all = dict(pairs)
        self._declared = {entry.variable: entry for entry in declared}

    @property
    def names(self) -> list[Term]:
        """Less the dimension that has no name, which the length of a vector shows."""
        return [name for name in self._all if name is not UNNAMED]

    def exact(self) -> ExactValues:
        """By name, or for a function by its signature. A vector is a list."""
        found: ExactValues = {}
        for name in self.names:
            head, value = self.equation(name)
            entry = self._declared.get(name)
            key = entry.signature if entry and entry.parameters else describe(head)
            coordinates = _coordinates(value) if name.sort == "vector" else None
            written = [describe(x) for x in coordinates or ()]
            found[key] = describe(value, words=False) if coordinates is None else written
        return found

    def equation(self, name: Term) -> tuple[Term, Term]:
        """A name and its value; or a function at its parameters, and its formula."""
        value = self._all[name]
        if value.op is not LAMBDA:
            return name, self._fitted(value, self.dimension(name))
        helpers, body = formula_of(value)
        entry = self._declared.get(name)
        letters = entry.parameters if entry else [f"x{k}" for k in range(1, len(helpers) + 1)]
        parameters = [variable(n, x.sort) for n, x in zip(letters, helpers, strict=True)]
        body = substitute(body, dict(zip(helpers, parameters, strict=True)))
        sizes = {self._size(shape) for shape in (entry.shapes if entry else ())} - {None}
        if len(sizes) == 1:
            lists = [part for part in subterms(body) if part.op is PLUS and part is not body]
            [size] = sizes
            body = substitute(body, {v: _padded(v, size) for v in lists if written_out(v)})
        return applied(name, *parameters), self._fitted(body, self.dimension(name))

    def dimension(self, name: Term, place: int | None = None) -> int | None:
        """Of a vector, of a function's values, or of its parameter at `place`, if it is known."""
        entry = self._declared.get(name)
        if entry is None:
            return None
        return self._size(entry.result if place is None else entry.shapes[place])

    def size(self, dimension: Term | None) -> int | None:
        """The value of a dimension, if the point gives it one."""
        if dimension is None or not dimension.free <= self._all.keys():
            return None
        try:
            return max(0, int(Point({}).exact(substitute(dimension, self._all)).p))
        except (Unsure, Undefined):
            return None

    def _size(self, shape: Shape) -> int | None:
        return self.size(shape.dimension)

    @staticmethod
    def _fitted(value: Term, size: int | None) -> Term:
        """A formula cuts a vector off at its dimension, so what lies beyond plays no part."""
        coordinates = _coordinates(value)
        if coordinates is None:
            return value
        return _padded(listed(coordinates[:size]), size or 1)


def as_text(values: ExactValues) -> str:
    """
    >>> as_text({"n": "2", "v": ["1", "0"]})
    'n = 2, v = [1, 0]'
    """
    written = (v if isinstance(v, str) else f"[{', '.join(v)}]" for v in values.values())
    return ", ".join(map("{} = {}".format, values, written))


def _coordinates(vector: Term) -> list[Term] | None:
    """If its form shows them."""
    if vector.sort != "vector":
        return None
    if found := written_out(vector):
        return found
    places: dict[int, Term] = {}
    for factor, part in combination(vector):
        if part.op is not UNIT or part.args[0].op is not ops.NUM:
            return None
        place = int(part.args[0].value.p)
        places[place] = add(places.get(place, ZERO), factor)
    return [places.get(place, ZERO) for place in range(1, max(places, default=0) + 1)]


def _padded(vector: Term, size: int | None) -> Term:
    coordinates = written_out(vector) or []
    missing = size - len(coordinates) if size and size <= MOST_PADDED else 0
    return listed([*coordinates, *[ZERO] * missing] or [ZERO])
