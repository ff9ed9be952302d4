"""Which comparison fails at a counterexample, and its two sides. No verdict depends on this."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import zip_longest
from typing import NamedTuple

from flint import arb, ctx, fmpq

from pacproof.kernel import Counterexample, Refused
from pacproof.kernel.counterexample import as_constants
from pacproof.kernel.enclosure import PRECISIONS, precisely
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import opened, substitute
from pacproof.logic.term import Term, num
from pacproof.proofs.model.values import MOST_PADDED, Values
from pacproof.report.wording.sentences import Abridged, FormulaText, Sentence
from pacproof.report.wording.visits import Indices, each_index, visits
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.spaces import column
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import (
    Coordinates,
    compared_vectors,
    coordinates_at,
    dimension,
)

_DIGITS = 6
_MOST_TRIED = 2000
"""Values of an index, in looking for the one at which a `forall` fails."""


class Failure(NamedTuple):
    failed: Term | None = None
    """The comparison that is false, if one can be singled out."""
    sides: tuple[str, str] | None = None
    """The values of its two sides: exact if short, else decimals that end in ``...``."""
    indices: Indices = ()
    """The values of the indices in that comparison, or in the term that has no value."""


@lru_cache(maxsize=1000)
def failure(point: Counterexample) -> Failure:
    if point.term is not None:
        return Failure(indices=_where_undefined(point, point.term))
    claim: Term = point.goal.claim
    indices: Indices = ()
    with suppress(Refused, Unsure, Undefined, StopIteration):
        while claim.op in (ops.AND, ops.IMPLIES, ops.FORALL):
            claim, indices = next(
                (part, at)
                for part, at in _parts(point, claim, indices)
                if point.site.status(substitute(part, {i: num(v) for i, v in at})) is False
            )
        if claim.op is ops.REL:
            plain = as_constants(claim, point.site.model.constants)
            sides = precisely(lambda: sides_at(point, _at(point, indices), plain))
            return Failure(claim, sides, tuple(pair for pair in indices if pair[0] in claim.free))
    return Failure()


def _parts(point: Counterexample, claim: Term, indices: Indices) -> Iterator[tuple[Term, Indices]]:
    """Those of which one must be false, if `claim` is."""
    if claim.op is ops.FORALL:
        index, body = opened(claim, [index for index, _ in indices])
        values = each_index(claim, _at(point, indices)) or []
        return ((body, (*indices, (index, value))) for value in values[:_MOST_TRIED])
    return ((part, indices) for part in claim.args[claim.op is ops.IMPLIES :])


def _at(found: Counterexample, indices: Indices) -> Point:
    return reduce(lambda point, pair: point.at(*pair), indices, found.site.point())


def _where_undefined(point: Counterexample, term: Term) -> Indices:
    if term.free <= point.model.values.keys():
        return ()
    subject = point.goal.claim if point.ill_posed is None else point.ill_posed
    with ctx.workprec(PRECISIONS[0]):
        for visit in visits([subject], point.site.point()):
            if visit.term is term and visit.roaming.isdisjoint(term.free):
                try:
                    column(visit.point, term)
                except Undefined:
                    return tuple(pair for pair in visit.indices if pair[0] in term.free)
                except Unsure:
                    continue
    return ()


def sides_said(sides: tuple[str, str]) -> Sentence:
    left, right = (FormulaText(s) if s.startswith("[") else Abridged(s) for s in sides)
    return "the left side is ", left, ", and the right side is ", right


def sides_at(found: Counterexample, point: Point, comparison: Term) -> tuple[str, str]:
    insist = ctx.prec < PRECISIONS[-1]
    if (vectors := compared_vectors(comparison)) is None:
        return both_sides(point, comparison, insist)
    left, right = (coordinates_at(point, vector) for vector in vectors)
    written = next((size for size in map(dimension, vectors) if size is not None), None)
    size = Values(found.values, ()).size(written) or max(len(left), len(right))
    gaps = zip_longest(left, right, fillvalue=fmpq(0))
    digits = max((_digits(x, y) for x, y in gaps), default=_DIGITS)
    return shown(left, digits, size), shown(right, digits, size)


def both_sides(point: Point, comparison: Term, insist: bool) -> tuple[str, str]:
    """Both values, with enough digits to tell them apart, as far as those are certain."""
    left, right = (point.number(side) for side in comparison.args)
    gap = arb(left - right)
    may_differ = gap.contains(0) and not gap.is_zero()
    if insist and may_differ and not comparison.ops & {INTEGRAL, SUM, MEAN}:
        raise Unsure("more digits may tell them apart")
    digits = _digits(left, right)
    return shown(left, digits), shown(right, digits)


def _digits(left: Value, right: Value) -> int:
    if (gap := arb(left - right)).contains(0):
        return _DIGITS
    spread = (abs(arb(left)) + abs(arb(right))) / abs(gap)
    return max(_DIGITS, 3 + int(float(spread.log()) / 2.3)) if spread > 0 else _DIGITS


def shown(value: Value | Coordinates, digits: int = _DIGITS, size: int | None = None) -> str:
    """A number, or a vector with `size` coordinates."""
    if isinstance(value, tuple):
        zeros = (size or 1) - len(value) if (size or 1) <= MOST_PADDED else 0
        coordinates = [shown(x, digits) for x in value[: size or None]] + ["0"] * zeros
        return f"[{', '.join(coordinates or '0')}]"
    if not isinstance(value, arb) and value.height_bits() <= 40:
        return str(value)
    with ctx.workprec(4 * digits + 64):
        ball = arb(value)
        if ball.contains(0) and abs(ball) < fmpq(1, 1000):
            return "0.000..."
        # The enclosure of a slow series may be wide, and its midpoint far from the truth.
        digits = min(digits, (ball.rel_accuracy_bits() - 1) * 3 // 10)
        if digits < 1:
            raise Unsure("no digit is certain")
        text = ball.mid().str(digits, radius=False, more=True)
    mantissa, marker, exponent = text.partition("e")
    return f"{mantissa}...{marker}{exponent}"
