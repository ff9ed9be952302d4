"""Sums and series at a point, with rigorous error bounds."""

from __future__ import annotations

from itertools import pairwise

from flint import arb, ctx, fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point, unbound
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import INF, NEG_INF, Term, conjunction
from pacproof.theories.calculus.box import Box
from pacproof.theories.calculus.decay import Tail
from pacproof.theories.calculus.derivative import derivative, smooth
from pacproof.theories.calculus.quadrature import proper_integral
from pacproof.theories.probability.spaces import without_means

_SHORT = 64


def sum_value(point: Point, term: Term) -> Value:
    index, body = unbound(term)
    _, lower, upper = term.args
    lo, hi = (
        None if is_infinite(limit) else point.integer(limit, term) for limit in (lower, upper)
    )
    if lower is INF or upper is NEG_INF:
        return fmpq(0)
    if lo is None:
        mirrored = _series(
            point, index, substitute(body, {index: -index}), 0 if hi is None else -hi
        )
        return mirrored + _series(point, index, body, 1) if hi is None else mirrored
    if hi is None:
        return _series(point, index, body, lo)
    head = min(point.root.work // 4, ctx.prec**2 // 16)
    if hi - lo > max(4 * head, _SHORT):
        try:
            middle = _trapezoid(point, index, body, lo + head, hi - head)
            ends = (lo, lo + head - 1), (hi - head + 1, hi)
            return sum((_add_up(point, index, body, *end) for end in ends), middle)
        except Unsure:
            pass
    return _add_up(point, index, body, lo, hi)


def _add_up(point: Point, index: Term, body: Term, lo: int, hi: int) -> Value:
    point.spend(max(hi - lo + 1, 0))
    total: Value = fmpq(0)
    for i in range(lo, hi + 1):
        total = total + point.at(index, fmpq(i)).number(body)
        if not isinstance(total, arb) and total.height_bits() > 32 * ctx.prec:
            total = arb(total)
    return total


def _series(point: Point, index: Term, body: Term, lo: int) -> Value:
    total: Value = fmpq(0)
    best, count = None, 16
    while count <= min(point.root.work, ctx.prec**2 // 4):
        total = total + _add_up(point, index, body, lo, lo + count - 1)
        lo, count = lo + count, 2 * count
        try:
            if lo > 1:
                rest = without_means(point, body, index)
                best = total + Tail(index, fmpq(lo - 1), point.number).total(rest).ball()
        except Unsure:
            continue
        if best is not None and best.rel_accuracy_bits() > ctx.prec // 3:
            break
    if best is None:
        raise Unsure("no bound on the tail")
    return best


def _trapezoid(point: Point, index: Term, body: Term, lo: int, hi: int) -> Value:
    """A long sum is its integral plus half its ends, to within 1/8 of the integral of |f''|."""
    t = fresh("real", body)
    try:
        f = substitute(body, {index: t})
        slope = derivative(f, t)
        bend, regular = derivative(slope, t), conjunction(smooth(f, t), smooth(slope, t))
    except Refused:
        raise Unsure("not smooth") from None
    error, middle = Interval.of(0), (lo + hi) // 2
    steps = [2**k - 1 for k in range((middle - lo).bit_length())]
    cuts = sorted({middle, *(lo + step for step in steps), *(hi - step for step in steps)})
    point.spend(4 * len(cuts))
    try:
        for a, b in pairwise(cuts):
            box = Box({t: Interval(fmpq(a), fmpq(b))}, point.number)
            if not box.truth(regular):
                raise Unsure("not smooth")
            error += abs(box.number(bend)) * Interval.of(fmpq(b - a, 8))
        ends = point.at(t, fmpq(lo)).number(f) + point.at(t, fmpq(hi)).number(f)
        return (
            proper_integral(point, t, f, fmpq(lo), fmpq(hi)) + ends / 2 + error.hull(-error).ball()
        )
    except Undefined:  # between two integers, perhaps
        raise Unsure("not smooth") from None
