"""Telling by their values whether two sums have the same terms, however those are written.

Every variable is given one generic value, with which sequences are positive and erratic. It is
cheap, it only ranks guesses, and it proves nothing.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from flint import arb, fmpq

from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.point import Point
from pacproof.logic.binding import body_at
from pacproof.logic.signature import BINDERS
from pacproof.logic.term import Term, add, is_integer, num, subterms, variable
from pacproof.search.sampling import value_at
from pacproof.search.structure import STRUCTURES
from pacproof.theories.functions.symbols import function_of
from pacproof.theories.vectors.symbols import dot, listed

Profile: TypeAlias = tuple[float, ...]
"""The first terms, scaled to length 1. Those of a sum that has none that can be told are empty."""

INDEX = variable("index'", "int")
_TERMS = 7


def _generic(*key: object) -> Term:
    """Between 0 and 1."""
    return num(200 + zlib.crc32(repr(key).encode()) % 601, 1009)


_DIRECTION = listed([_generic(k) for k in range(3)])


@lru_cache(maxsize=1000)
def _generic_value(x: Term, signed: bool) -> Any:
    *sorts, result = x.sort.split("->")
    parameters = [variable(f"x{place}'", sort) for place, sort in enumerate(sorts)]
    numbers = [dot(y, _DIRECTION) if y.sort == "vector" else y for y in parameters]

    def number(k: int) -> Term:
        u = (
            37
            * add(_generic(x.name, k), *(_generic(x.name, k, j) * y for j, y in enumerate(numbers)))
            ** 2
        )
        return (1 + 3 * (u - floor(u))) / 5 - num(
            int(signed and (bool(sorts) or result == "vector")), 2
        )

    if result == "int":
        body = add(_TERMS, *(y**2 for y in parameters if is_integer(y)))
    else:
        body = listed([number(k) for k in range(_TERMS)]) if result == "vector" else number(0)
    return Point({}).number(function_of(parameters, body))


@lru_cache(maxsize=20_000)
def _values(term: Term, signed: bool) -> tuple[Any, ...]:
    """At the first indices. Those of its structured parts are worked out once."""
    inner = subterms(*term.args[term.op.binds :], stop=STRUCTURES | BINDERS)
    parts = [
        p for p in inner if p.op in STRUCTURES | BINDERS and not p.loose and "->" not in p.sort
    ]
    known = {part: _values(part, signed) for part in parts}
    fixed = {x: _generic_value(x, signed) for x in term.free}
    found: list[Any] = []
    for k in range(_TERMS if INDEX in term.free else 1):
        there = {part: values[k] for part, values in known.items() if values[k] is not None}
        found.append(value_at(Point({**fixed, **there, INDEX: fmpq(k + 1)}), term))
    return tuple(found * (_TERMS // len(found)))


@lru_cache(maxsize=20_000)
def profile(total: Term, signed: bool = False) -> Profile:
    """If `signed`, sequences take both signs, which tells a term from its absolute value."""
    body = body_at(total, INDEX)
    if sum(part.op.binds and INDEX in part.free for part in subterms(body)) > 1 - signed:
        return ()  # it would take too long
    body = dot(body, _DIRECTION) if body.sort == "vector" else body
    values = _values(body, signed)
    terms = [float(arb(value)) for value in values if value is not None]
    length = math.copysign(math.hypot(*terms), terms[0]) if len(terms) == _TERMS else 0
    return tuple(round(term / length, 9) for term in terms) if length else ()


CONSTANT: Profile = (round(_TERMS**-0.5, 9),) * _TERMS


class Span:
    """The linear combinations of some profiles and a constant."""

    def __init__(self, profiles: Iterable[Profile]) -> None:
        self._basis: list[list[float]] = []
        for each in (CONSTANT, *filter(None, profiles)):
            if len(self._basis) < _TERMS - 1 and each not in self:
                rest = self._rest(each)
                self._basis.append([x / math.hypot(*rest) for x in rest])

    def _rest(self, terms: Profile) -> list[float]:
        rest = list(terms)
        for unit in self._basis:
            along = sum(x * y for x, y in zip(rest, unit, strict=True))
            rest = [x - along * y for x, y in zip(rest, unit, strict=True)]
        return rest

    def __contains__(self, terms: Profile) -> bool:
        return bool(terms) and math.hypot(*self._rest(terms)) < 1e-6
