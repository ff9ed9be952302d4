"""Explicit bounds on how a term behaves from some point on, for the tails of sums and integrals."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import factorial

from flint import arb, fmpq

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import normal
from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure, Value
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import SIGNS, Term, conjuncts, indicator, is_integer
from pacproof.theories.calculus.box import Box
from pacproof.theories.counting import symbols as counting
from pacproof.theories.elementary import symbols as elementary
from pacproof.theories.elementary.symbols import absolute, exp, log

_ZERO, _ONE, _UNIT = Interval.of(0), Interval.of(1), Interval(fmpq(0), fmpq(1))


@dataclass(frozen=True)
class _Growth:
    """At each s the value is ``c * s**degree * exp(r*s)`` for some c in `size` and r in `rate`."""

    size: Interval
    degree: fmpq = _ZERO.lo
    rate: Interval = _ZERO

    def __mul__(self, other: _Growth) -> _Growth:
        return _Growth(self.size * other.size, self.degree + other.degree, self.rate + other.rate)


class Tail:
    """The range ``s >= start``, for ``start >= 1``."""

    def __init__(self, s: Term, start: fmpq, constant: Callable[[Term], Value]) -> None:
        self.s, self.start, self.constant = s, start, constant
        self.box = Box({s: Interval(start, INFINITY)}, constant)

    def total(self, term: Term) -> Interval:
        """The integral over the range or, if s is an integer, the sum beyond `start`.

        A bounded answer also says that the term is defined on the range and converges absolutely.
        """
        try:
            if not all(map(self._holds, conjuncts(domain(term)))):
                raise Unsure("may be undefined far out")
            growth = self._of_normal_form(term)
        except (Refused, Undefined):
            raise Unsure("no bound far out") from None
        if growth.size == _ZERO:
            return _ZERO
        degree, start = growth.degree, Interval.of(self.start)
        if growth.rate == _ZERO and degree < -1:
            ends = Interval(self.start, self.start + int(is_integer(self.s)))
            return growth.size * ends.power(degree + 1) * Interval.of(-1 / (degree + 1))
        decay = -growth.rate.hi + -max(degree, fmpq(0)) / self.start
        if not decay > 0:
            raise Unsure("does not visibly decay")
        peak = start.power(degree) * (start * Interval.of(growth.rate.hi)).exp()
        return growth.size * _UNIT * peak * Interval.of(1 / decay)

    def _holds(self, claim: Term) -> bool:
        if self.s not in claim.free:
            return bool(self.constant(indicator(claim)) == 1)
        try:
            if self.box.truth(claim):
                return True
        except Unsure:
            pass
        if claim.op is ops.OR:
            return any(map(self._holds, claim.args))
        return claim.op is ops.REL and (
            self._of_normal_form(claim.args[0] - claim.args[1]).size.signs <= SIGNS[claim.value]
        )

    def _of_normal_form(self, term: Term) -> _Growth:
        form = normal(term)
        for factor in form.nonzero:
            if 0 in self._growth(factor).size.signs and 0 in self.box.number(factor).signs:
                raise Unsure("a denominator may be 0")
        return self._growth(form.term)

    def _growth(self, term: Term) -> _Growth:
        if term is self.s:
            return _Growth(_ONE, fmpq(1))
        try:
            if self.s in term.free:
                return self._by_form(term)
        except Unsure:
            pass
        return _Growth(self.box.number(term))

    def _by_form(self, term: Term) -> _Growth:
        if term.op is ops.POW:
            return self._power(*term.args)
        if term.op not in (ops.ADD, ops.MUL, absolute, exp, log, counting.factorial):
            raise Unsure(term.op)
        args = [self._growth(arg) for arg in term.args]
        u = args[0]
        match term.op:
            case ops.ADD:
                return reduce(self._plus, args)
            case ops.MUL:
                return reduce(_Growth.__mul__, args)
            case elementary.absolute:
                return _Growth(abs(u.size), u.degree, u.rate)
            case elementary.exp:
                return self._exp(u)
            case counting.factorial:
                return self._factorial(term.args[0], u)
            case elementary.log:
                return self._log(u)
        raise Unsure(term.op)

    def _log(self, u: _Growth) -> _Growth:
        # log(s) <= 6 * s**(1/16)
        slow = _Growth(Interval(fmpq(0), fmpq(6)) * Interval.of(u.degree), fmpq(1, 16))
        parts = [_Growth(u.size.log()), slow, _Growth(u.rate, fmpq(1))]
        return reduce(self._plus, parts)

    def _power(self, base: Term, exponent: Term) -> _Growth:
        if exponent.op is ops.NUM:
            u, k = self._growth(base), exponent.value
            return _Growth(u.size.power(k), u.degree * k, u.rate * Interval.of(k))
        if self._growth(base).size.lo > 0:
            return self._by_form(exp(exponent * log(base)))
        if self._growth(base).size.hi < 0 and is_integer(exponent):
            return _Growth(_UNIT.hull(-_UNIT)) * self._by_form(exp(exponent * log(-base)))
        raise Unsure("a power of what may be 0")

    def _exp(self, u: _Growth) -> _Growth:
        if u.rate == _ZERO and u.degree == 1:
            return _Growth(_ONE, fmpq(0), u.size)
        if u.size.hi < 0 and u.rate.lo >= 0 and u.degree > 0:
            slope = Interval.of(u.size.hi)
            if u.degree >= 1:
                rate = (slope * Interval.of(self.start).power(u.degree - 1)).hi
                return _Growth(_UNIT, fmpq(0), Interval.of(rate))
            k = min(int((16 / u.degree).ceil()), 256)  # exp(-y) <= k!/y**k
            size = _UNIT * Interval.of(factorial(k)) * (-slope).power(fmpq(-k))
            return _Growth(size, -u.degree * k)
        return _Growth((u.size * self._scale(u.degree, u.rate)).exp())

    def _factorial(self, n: Term, u: _Growth) -> _Growth:
        """For integers n >= m, ``n! >= m! * (m + 1)**(n - m)``. There is no upper bound."""
        if not (is_integer(n) and u.rate == _ZERO and u.degree == 1 and u.size.lo > 0):
            raise Unsure("a factorial of what is not a rising line")
        m = fmpq((u.size.lo * self.start).floor())
        step = arb(m + 1).log()
        size = Interval.of((arb(m + 1).lgamma() - m * step).exp())
        return _Growth(size, fmpq(0), Interval(Interval.of(step * u.size.lo).lo, INFINITY))

    def _plus(self, f: _Growth, g: _Growth) -> _Growth:
        if f.size == _ZERO or g.size == _ZERO:
            return g if f.size == _ZERO else f
        if (g.rate.hi, g.degree) > (f.rate.hi, f.degree):
            f, g = g, f
        try:
            ratio = self._scale(g.degree - f.degree, g.rate - f.rate)
            return _Growth(f.size + g.size * ratio, f.degree, f.rate)
        except Unsure:
            if f.rate.hi == INFINITY:
                raise
            size = f.size * _UNIT + g.size * _UNIT
            return _Growth(size, max(f.degree, g.degree), Interval.of(f.rate.hi))

    def _scale(self, degree: fmpq, rate: Interval) -> Interval:
        """The values of ``s**degree * exp(r*s)``, if it does not grow."""
        if degree == 0 and rate == _ZERO:
            return _ONE
        if rate.hi > 0 or rate.hi + degree / self.start > 0:
            raise Unsure("grows")
        start = Interval.of(self.start)
        return _UNIT * start.power(degree) * (start * Interval.of(rate.hi)).exp()
