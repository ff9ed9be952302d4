"""Whether a point lies in the set for whose members the text says a thing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

from pacproof.syntax.tree import Syntax
from pacproof.tex.posing.known import Known
from pacproof.tex.terms.symbols import (
    free_texts,
    index_of,
    is_measure,
    is_symbol,
    kind_of,
    stem_in,
    substituted,
)


class Standing(IntEnum):
    INSIDE = 0
    PRESUMED = 1
    """It is a name that the text puts in no set. A verdict says that it was taken to be inside."""
    ELSEWHERE = 2
    """It is a numeral, is computed, or is in another set, so nothing is proved of it."""


class Regions:
    def __init__(self, known: Iterable[Known]) -> None:
        self._memberships = [
            x for x in known if x.syntax.text == "in" and x.said.firm and x.said.role != "result"
        ]

    def standing(
        self, known: Known, values: Mapping[str, Syntax], around: Sequence[Syntax]
    ) -> Standing:
        """Of the worst placed of the points that `known` is taken at, under these binders."""
        found = [Standing.INSIDE]
        for membership in known.sets:
            point, *size = substituted(membership, values).args
            found.append(self._in_set(point, size[0], around) if size else _as_integer(point))
        return max(found)

    def _in_set(self, point: Syntax, size: Syntax, around: Sequence[Syntax]) -> Standing:
        if kind_of(point) == "member":
            if (stem_in(point), point.args[:-1]) == (stem_in(size), size.args):
                return Standing.INSIDE
            is_unwritten = stem_in(point) == stem_in(point.args[-1])
            return Standing.PRESUMED if is_unwritten else Standing.ELSEWHERE
        if any(not is_measure(x) and index_of(x) == point for x in around):
            return Standing.ELSEWHERE
        homes = {x.syntax.args[1] for x in self._memberships if _places(x, point)}
        if size in homes:
            return Standing.INSIDE
        return Standing.PRESUMED if is_symbol(point) and not homes else Standing.ELSEWHERE


def _places(membership: Known, point: Syntax) -> bool:
    member = membership.syntax.args[0]
    is_general = bool(member.args) and not free_texts(member).isdisjoint(membership.general)
    return member == point or (is_general and member.text == point.text)


def _as_integer(point: Syntax) -> Standing:
    """Letters are taken to be integers where one is needed, and quotients and roots are not."""
    if is_symbol(point) or point.text in ("floor", "ceil") or point.text.isdigit():
        return Standing.INSIDE
    if point.kind in ("add", "mul", "neg") and "/" not in point.operators:
        return max(map(_as_integer, point.args))
    if point.kind == "pow" and point.args[1].kind in ("name", "number"):
        return max(map(_as_integer, point.args))
    return Standing.ELSEWHERE
