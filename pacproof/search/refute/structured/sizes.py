"""The lengths, dimensions and indices at which to write a goal out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from flint import fmpq

from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.domain import span
from pacproof.logic.term import (
    Term,
    is_integer,
    negation,
    num,
    ordered,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.sampling import holds
from pacproof.search.structure import is_structured_condition
from pacproof.theories.independence.symbols import ONLY
from pacproof.theories.vectors.symbols import SIZED, UNIT, UNNAMED


def sizes(
    claims: Sequence[Term], given: Sequence[Term], lengths: Sequence[int]
) -> list[dict[Term, Term]]:
    """Those that the hypotheses on such integers alone do not exclude, the smallest first."""
    names = ordered({x for claim in claims for x in _lengths(claim)})
    own = [c for c in given if c.free <= {*names} and not is_structured_condition(c)]
    options = [_options(x, own, lengths) for x in names]
    while prod(map(len, options)) > budgets.SIZES_LOOKED_AT:
        max(options, key=len).pop()
    found = []
    for choice in sorted(
        product(*options), key=lambda ks: (max(map(abs, ks), default=0), sum(map(abs, ks)))
    ):
        point = Point(dict(zip(names, map(fmpq, choice), strict=True)))
        if not any(holds(point, negation(claim)) for claim in own):
            found.append(dict(zip(names, map(num, choice), strict=True)))
    return found


def _options(x: Term, own: Sequence[Term], lengths: Sequence[int]) -> list[int]:
    """Small values, and those next to the numbers that `x` is compared with."""
    if x is UNNAMED:
        return [1, 2, 3]
    alone = [claim for claim in own if claim.free == {x}]
    marks = (p.value.floor() for claim in alone for p in subterms(claim) if p.op is ops.NUM)
    values = dict.fromkeys([*lengths, *(int(mark) + step for mark in marks for step in (0, 1, 2))])
    return [
        k for k in values if all(holds(Point({x: num(k).value}), c) is not False for c in alone)
    ]


def _lengths(claim: Term) -> Iterator[Term]:
    """The integer variables that must be fixed before it can be written out."""
    for part in subterms(claim):
        if part.op is ONLY:
            places = part.args[:1]
        elif part.op.binds and (is_structured_condition(part) or ops.RANDOM in part.ops):
            places = (span(part) or ()) if part.op is ops.FORALL else part.args[1:]
            places = places if part.value == "int" else ()
        elif part.op in (APPLY, ops.RANDOM):
            places = tuple(arg for arg in part.args if is_integer(arg))
        else:
            places = part.args[part.op is SIZED :] if part.op in (SIZED, UNIT) else ()
        yield from (x for place in places for x in place.free if is_integer(x))
