"""Closed intervals with rational or infinite ends.

Arb's balls spill over the edge of a domain, so the ends are kept, and Arb is called at them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import total_ordering
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq

from pacproof.kernel.derivation import datum
from pacproof.kernel.oracles.exact import exact_value
from pacproof.logic import ops
from pacproof.logic.term import Term

Value: TypeAlias = fmpq | arb
End: TypeAlias = Any  # an fmpq or an Infinity, which mix freely

_RANGE = 4096
_HUGE = fmpq(2) ** _RANGE
_HUGE_BALL, _TINY_BALL = arb(_HUGE), arb(1 / _HUGE)


class Unsure(Exception):
    """The evaluation could not tell: too little precision or budget, or no method."""


class Undefined(Exception):
    """`term` certainly has no value."""

    def __init__(self, term: Term) -> None:
        super().__init__(term)
        self.term = term


@datum
@total_ordering
@dataclass(frozen=True)
class Infinity:
    sign: int

    def __lt__(self, other: End) -> bool:
        return self.sign < 0 and self != other

    def __neg__(self) -> Infinity:
        return Infinity(-self.sign)

    def __add__(self, other: End) -> Infinity:
        return self  # ends of one side are added, so opposite infinities never meet

    def __mul__(self, other: End) -> End:
        return fmpq(0) if other == 0 else self if other > 0 else -self

    __radd__, __rmul__ = __add__, __mul__


INFINITY: End = Infinity(1)


def is_finite(end: End) -> bool:
    return not isinstance(end, Infinity)


@datum
@dataclass(frozen=True, slots=True)
class Interval:
    lo: End
    hi: End

    @staticmethod
    def of(value: Value | int) -> Interval:
        if not isinstance(value, arb):
            return Interval(fmpq(value), fmpq(value))
        if not value.is_finite():
            return Interval(-INFINITY, INFINITY)
        return Interval(-_above(-value), _above(value))

    @property
    def bounded(self) -> bool:
        return is_finite(self.lo) and is_finite(self.hi)

    @property
    def signs(self) -> frozenset[int]:
        """The signs that a member may have."""
        tests = ((-1, self.lo < 0), (0, self.lo <= 0 <= self.hi), (1, self.hi > 0))
        return frozenset(sign for sign, possible in tests if possible)

    def ball(self) -> arb:
        if not self.bounded:
            raise Unsure("unbounded")
        return arb(self.lo).union(arb(self.hi))

    def inner_point(self) -> fmpq:
        """Where to cut it in two."""
        if self.bounded:
            return fmpq((self.lo + self.hi) / 2)
        if is_finite(self.lo):
            return fmpq(self.lo + abs(self.lo) + 1)
        return fmpq(self.hi - abs(self.hi) - 1) if is_finite(self.hi) else fmpq(0)

    def hull(self, other: Interval) -> Interval:
        return Interval(min(self.lo, other.lo), max(self.hi, other.hi))

    def __add__(self, other: Interval) -> Interval:
        return Interval(self.lo + other.lo, self.hi + other.hi)

    def __neg__(self) -> Interval:
        return Interval(-self.hi, -self.lo)

    def __sub__(self, other: Interval) -> Interval:
        return self + -other

    def __mul__(self, other: Interval) -> Interval:
        corners = [a * b for a in (self.lo, self.hi) for b in (other.lo, other.hi)]
        return Interval(min(corners), max(corners))

    def __abs__(self) -> Interval:
        return Interval(max(self.lo, -self.hi, fmpq(0)), max(self.hi, -self.lo))

    def shortened(self) -> Interval:
        """The same or a little wider, with ends of bounded length."""
        lo, hi = (
            Interval.of(arb(end)) if is_finite(end) and end.height_bits() > 8 * ctx.prec else None
            for end in (self.lo, self.hi)
        )
        return Interval(lo.lo if lo else self.lo, hi.hi if hi else self.hi)

    def inverse(self) -> Interval:
        if 0 in self.signs:
            raise Unsure("a denominator may be 0")
        return Interval(*(1 / end if is_finite(end) else fmpq(0) for end in (self.hi, self.lo)))

    def power(self, k: fmpq) -> Interval:
        if k == 0:
            return Interval.of(1)
        if k < 0:
            return self.inverse().power(-k) if k.q == 1 else self.power(-k).inverse()
        if k.q > 1 and self.lo < 0:
            raise Unsure("a root of what may be negative")

        def at(end: fmpq) -> Value:  # the odd, increasing extension of x**k
            exact = exact_value(ops.POW, [abs(end), k], 8 * ctx.prec)
            size = (arb(abs(end)).log() * k).exp() if exact is None else exact
            return size if end >= 0 else -size

        return (abs(self) if k.p % 2 == 0 else self).increasing(at, -INFINITY)

    def exp(self) -> Interval:
        image = self.increasing(lambda end: arb(end).exp(), fmpq(0))
        return Interval(max(image.lo, fmpq(0)), image.hi)

    def log(self) -> Interval:
        if self.lo <= 0:
            raise Unsure("a logarithm of what may not be positive")
        return self.increasing(lambda end: arb(end).log(), -INFINITY)

    def increasing(self, f: Callable[[fmpq], Value], least: End, most: End = INFINITY) -> Interval:
        """The image under an increasing `f`, which tends to `least` and to `most`."""
        lo = Interval.of(f(self.lo)).lo if is_finite(self.lo) else least
        return Interval(lo, Interval.of(f(self.hi)).hi if is_finite(self.hi) else most)


def _above(ball: arb) -> End:
    """A rational of bounded length that is at least every member of `ball`."""
    top = ball.upper()
    if top > _HUGE_BALL:
        return INFINITY
    if top < -_HUGE_BALL:
        return -_HUGE
    if abs(top) < _TINY_BALL:
        return 1 / _HUGE if top > 0 else fmpq(0)
    return top.fmpq()
