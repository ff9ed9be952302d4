"""Deciding a claim over a box, by cutting the box until every part is decided."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from flint import ctx, fmpq

from pacproof.kernel import require
from pacproof.kernel.enclosure import PRECISIONS, precisely
from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure, is_finite
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.domain import between
from pacproof.logic.term import (
    INF,
    NEG_INF,
    Term,
    conjunction,
    implies,
    is_integer,
    is_number,
    is_statement,
    num,
)
from pacproof.theories.calculus.box import Box


def on_every_part(
    claim: Term, ranges: Mapping[Term, Interval], guards: Sequence[Term], boxes: int
) -> Term:
    """``in range and guards implies claim``: on each part, the claim holds or a guard fails."""
    require(all(x.op is ops.VAR and is_number(x) for x in ranges), "ranges are of variables")
    require(all(map(_is_range, ranges.values())), "a range runs upwards, between rationals or oo")
    require(all(map(is_statement, (claim, *guards))), "not a whole proposition")
    require(not any(term.random for term in (claim, *guards)), "the claim is random")
    waiting = [{x: _whole(r) if is_integer(x) else r for x, r in ranges.items()}]
    with ctx.workprec(PRECISIONS[0]):
        constants = Point({})
        while waiting:
            box = waiting.pop()
            boxes -= 1
            require(boxes >= 0, "too many boxes")
            if any(r.lo > r.hi for r in box.values()):
                continue
            if all(r.lo == r.hi for r in box.values()):
                values = {x: r.lo for x, r in box.items()}
                require(_settled_at(values, claim, guards), "it fails at a point")
            elif not _settled(Box(box, constants.number).truth, claim, guards):
                waiting += _halves(box, ranges)
    inside = (between(_limit(r.lo, NEG_INF), x, _limit(r.hi, INF)) for x, r in ranges.items())
    return implies(conjunction(*inside, *guards), claim)


def _is_range(part: Interval) -> bool:
    require(type(part) is Interval, "a range is an interval")
    ends = (part.lo, -INFINITY), (part.hi, INFINITY)
    return all(type(end) is fmpq or end == far for end, far in ends) and part.lo <= part.hi


def _settled(truth: Callable[[Term], bool | None], claim: Term, guards: Sequence[Term]) -> bool:
    for term, wanted in [*((guard, False) for guard in guards), (claim, True)]:
        try:
            if truth(term) is wanted:
                return True
        except (Unsure, Undefined):
            continue
    return False


def _settled_at(values: Mapping[Term, fmpq], claim: Term, guards: Sequence[Term]) -> bool:
    return _settled(lambda term: precisely(lambda: Point(values).truth(term)), claim, guards)


def _limit(end: fmpq, infinite: Term) -> Term:
    return num(end) if is_finite(end) else infinite


def _whole(part: Interval) -> Interval:
    lo = fmpq(part.lo.ceil()) if is_finite(part.lo) else part.lo
    return Interval(lo, fmpq(part.hi.floor()) if is_finite(part.hi) else part.hi)


def _halves(
    box: dict[Term, Interval], ranges: Mapping[Term, Interval]
) -> list[dict[Term, Interval]]:
    def share(x: Term) -> fmpq:
        part, whole = box[x], ranges[x]
        if not part.bounded:
            return 1 / (1 + abs(part.inner_point()))
        if whole.bounded:
            return (
                fmpq(0) if part.lo == part.hi else fmpq((part.hi - part.lo) / (whole.hi - whole.lo))
            )
        return fmpq((part.hi - part.lo) / (1 + abs(part).hi) ** 2)

    x = max(box, key=share)
    part, cut = box[x], box[x].inner_point()
    require(cut.height_bits() < 200, "the boxes do not close in")
    if is_integer(x):
        halves = Interval(fmpq(cut.floor() + 1), part.hi), Interval(part.lo, fmpq(cut.floor()))
    else:
        halves = Interval(cut, part.hi), Interval(part.lo, cut)
    return [{**box, x: half} for half in halves]
