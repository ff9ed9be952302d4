"""The finite sample space of a point. A variable that it does not list has no value there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point, SamplePoint
from pacproof.logic import ops
from pacproof.logic.term import FALSE, TRUE, Term, add, is_number, num, ordered

T = TypeVar("T")

_NOTHING_LISTED: tuple[SamplePoint, ...] = ((fmpq(1), {}),)


def outcomes(point: Point) -> tuple[SamplePoint, ...]:
    """Each has a positive probability, so what holds almost surely holds at each."""
    return point.world.outcomes or _NOTHING_LISTED


def weights(point: Point) -> list[fmpq]:
    return [weight for weight, _ in outcomes(point)]


def column(point: Point, term: Term) -> list[Any]:
    """The value of a number, a vector or a proposition at every outcome."""
    point.spend(len(outcomes(point)))
    evaluate = Point.truth if term.is_proposition else Point.number
    return [evaluate(point.given(row), term) for _, row in outcomes(point)]


def average(masses: Sequence[fmpq], values: Sequence[Any]) -> Any:
    """Of numbers, or of vectors. The masses need not add up to 1."""
    if isinstance(values[0], tuple):
        return tuple(average(masses, row) for row in zip_longest(*values, fillvalue=fmpq(0)))
    total: Value = sum((p * x for p, x in zip(masses, values, strict=True)), fmpq(0))
    return total / sum(masses, fmpq(0))


def is_exact(value: Any) -> bool:
    return not any(isinstance(x, arb) for x in (value if isinstance(value, tuple) else (value,)))


def once(point: Point, term: Term, evaluate: Callable[[], T]) -> T:
    """For what speaks of all outcomes at once, and so would be worked out anew at each."""
    try:
        values = tuple(map(point.number, ordered(term.free)))
    except Unsure:  # a variable that has no value may never be reached
        return evaluate()
    if not all(map(is_exact, values)):
        return evaluate()
    key, known = (term, values, ctx.prec), point.world.known
    if key not in known:
        known[key] = evaluate()
    result: T = known[key]
    return result


def without_means(point: Point, term: Term, t: Term) -> Term:
    """`term` as a plain formula in `t`: each mean that depends on `t` is a sum over outcomes."""
    if t not in term.free or term.op.binds or not point.world.outcomes:
        return term
    if term.op.name != "mean":
        return term.rebuilt(without_means(point, arg, t) for arg in term.args)
    try:
        return add(*(p * _at(point.given(row), term.args[0], t) for p, row in outcomes(point)))
    except Undefined:
        raise Unsure("what has no value may be guarded") from None


def _at(point: Point, term: Term, t: Term) -> Term:
    if not term.random:
        return without_means(point, term, t)
    if t not in term.free and term.is_proposition:
        return TRUE if point.truth(term) else FALSE
    if t not in term.free and is_number(term):
        return num(point.exact(term))
    if term.op.binds or term.op.conditional or term.op is ops.RANDOM:
        raise Unsure("no formula at one outcome")
    return term.rebuilt(_at(point, arg, t) for arg in term.args)
