"""Vectors written out in coordinates, for the libraries that have only numbers."""

from __future__ import annotations

from pacproof.logic import ops
from pacproof.logic.binding import APPLY, bind, fresh, opened
from pacproof.logic.term import INF, ONE, ZERO, Term, add, eq, indicator, subterms, variable
from pacproof.syntax.bridges.foreign import unsayable
from pacproof.syntax.errors import FormulaError
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import applied, greatest
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    PLUS,
    SCALED,
    SIZED,
    TWO,
    UNIT,
    UNNAMED,
    VECTOR_SUM,
    dimension,
)


def without_vectors(term: Term, library: str) -> Term:
    """`term` with a function ``v(i)`` for each vector v, and ``g(t, i)`` for a sequence of them."""
    return _Coordinates(library).of(term)


class _Coordinates:
    def __init__(self, library: str) -> None:
        self._library = library

    def of(self, term: Term) -> Term:
        if all(part.sort != "vector" for part in subterms(term)):
            return term
        if term.op in (DOT, NORM):
            return self._measured(term)
        if term.sort == "vector":
            raise self._unsayable(term, "take a coordinate, a norm or an inner product of it")
        if term.op is APPLY and any(arg.sort == "vector" for arg in term.args):
            raise self._unsayable(term, "it is a function of a vector")
        if not term.op.binds:
            return term.rebuilt(map(self.of, term.args))
        if term.value == "vector":
            raise self._unsayable(term, "it ranges over vectors")
        index, body = opened(term)
        return bind(term.op, index, self.of(body), *map(self.of, term.args[1:]))

    def _measured(self, term: Term) -> Term:
        vectors = [arg for arg in term.args if arg.sort == "vector"]
        for vector, other in zip(vectors, vectors[::-1], strict=True):
            if term.op is DOT and other.op is UNIT:
                return self._at(vector, self.of(other.args[0]))
        size = next((size for size in map(dimension, vectors) if size is not None), ONE)
        if size is UNNAMED:
            raise self._unsayable(term, "declare its vectors Vector(d), which has coordinates")
        i = fresh("int", term, stem="i")
        first, *rest = (self._at(vector, i) for vector in vectors)
        if term.op is DOT:
            return summation(i, first * rest[0], 1, size)
        p = self.of(term.args[1])
        if p is INF:
            return greatest(i, absolute(first), 1, size)
        return summation(i, (first if p is TWO else absolute(first)) ** p, 1, size) ** (1 / p)

    def _at(self, vector: Term, place: Term) -> Term:
        op, args = vector.op, vector.args
        if op is SIZED:
            return self._at(args[0], place)
        if op is PLUS:
            return add(*(self._at(part, place) for part in args))
        if op is SCALED:
            return self.of(args[0]) * self._at(args[1], place)
        if op is UNIT and place.op is args[0].op is ops.NUM:
            return ONE if place is args[0] else ZERO
        if op is UNIT:
            return indicator(eq(place, self.of(args[0])))
        if op is VECTOR_SUM:
            index, body = opened(vector, place)
            return summation(index, self._at(body, place), *map(self.of, args[1:]))
        name, *given = args if op is APPLY else (vector,)
        if any(arg.sort == "vector" for arg in given):
            raise self._unsayable(vector, "it is a function of a vector")
        function = variable(name.name, name.sort.removesuffix("vector") + "real->real")
        return applied(function, *map(self.of, given), place)

    def _unsayable(self, term: Term, why: str) -> FormulaError:
        return unsayable(self._library, term, f": {why}")
