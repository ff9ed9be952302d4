"""Limits and convergence, by comparing orders of growth.

The search guesses the signs of parameters. Each guess becomes a condition of the fact that results.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from pacproof.kernel import Refused, integers, require
from pacproof.kernel.normal_form import monomial_term, multiplied_out, normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.operators import Function
from pacproof.logic.term import (
    INF,
    ONE,
    ZERO,
    Term,
    conjunction,
    eq,
    is_fixed,
    ne,
    num,
    ordered,
    relation,
)
from pacproof.theories.elementary import symbols as elementary
from pacproof.theories.elementary.symbols import absolute, exp, log

Guess: TypeAlias = Callable[[Term], int]
Scale: TypeAlias = tuple[Term, ...]
"""(a, b, c, d) stands for ``exp(a*s**2 + b*s) * s**c * log(s)**d``."""

_FLAT: Scale = (ZERO, ZERO, ZERO, ZERO)
_LINEAR: Scale = (ZERO, ZERO, ONE, ZERO)
_SQUARE: Scale = (ZERO, ZERO, num(2), ZERO)
_LOGARITHM: Scale = (ZERO, ZERO, ZERO, ONE)
_BARELY_DIVERGENT: Scale = (ZERO, ZERO, num(-1), num(-1))


@dataclass(frozen=True)
class _Lead:
    """``(coefficient + o(1)) * scale``. The coefficient may be 0."""

    coefficient: Term
    scale: Scale = _FLAT


class Approach:
    """The variable `x` tending to `end`: from below if `side` is 1, from above if it is -1."""

    def __init__(self, x: Term, end: Term, side: int, guess: Guess) -> None:
        require(x.op is ops.VAR, "only a variable tends to something")
        require(x not in end.free and not end.random, "the end must stand still")
        self.x, self.end, self.side, self.guess = x, end, side, guess
        self.s = x
        self._conditions: list[Term] = []

    @property
    def conditions(self) -> Term:
        """What the answers so far depend on."""
        return conjunction(*self._conditions)

    def limit(self, f: Term) -> Term:
        return self._limit(self._outward(f))

    def integrable(self, f: Term) -> bool:
        """Whether the integral or sum of |f| is finite near the end."""
        lead = self._outward(f)
        if not is_infinite(self.end):
            lead = _times(lead, _Lead(ONE, (ZERO, ZERO, num(-2), ZERO)))
        if self._compare(lead.scale, _BARELY_DIVERGENT) < 0:
            return True
        self._conditions.append(ne(lead.coefficient, 0))
        return False

    def eventual_sign(self, f: Term) -> tuple[int, bool]:
        """The sign that f has near the end, and whether it is unbounded there."""
        lead = self._outward(f)
        sign = self._sign(lead.coefficient)
        require(sign != 0, "the leading terms cancel")
        return sign, self._compare(lead.scale, _FLAT) > 0

    def _outward(self, f: Term) -> _Lead:
        require(is_fixed(f), "a limit is of a number that is not random")
        self.s = s = fresh("real", f, self.end, stem="s")
        path = (s if self.end is INF else -s) if is_infinite(self.end) else self.end - self.side / s
        return self._normalised(substitute(f, {self.x: path}))

    def _normalised(self, f: Term) -> _Lead:
        form = normal(f)
        for factor in ordered(form.nonzero):
            self._conditions.append(ne(self._lead(factor).coefficient, 0))
        return self._lead(form.term)

    def _sign(self, term: Term) -> int:
        form = normal(term)
        if not form.factors and not form.nonzero:
            return (form.coefficient > 0) - (form.coefficient < 0)
        sign = self.guess(term)
        self._conditions.append(relation(term, {-1: "<", 0: "==", 1: ">"}[sign], 0))
        return sign

    def _compare(self, first: Scale, second: Scale) -> int:
        signs = (self._sign(a - b) for a, b in zip(first, second, strict=True))
        return next((sign for sign in signs if sign), 0)

    def _limit(self, lead: _Lead) -> Term:
        order = self._compare(lead.scale, _FLAT)
        require(order <= 0, "no finite limit is visible")
        return ZERO if order else lead.coefficient

    def _lead(self, f: Term) -> _Lead:
        if self.s not in f.free:
            return _Lead(f)
        if f is self.s:
            return _Lead(ONE, _LINEAR)
        match f.op:
            case ops.ADD:
                return reduce(self._plus, map(self._lead, f.args))
            case ops.MUL:
                return reduce(_times, map(self._lead, f.args))
            case ops.POW:
                return self._power(*f.args)
            case elementary.exp:
                return self._exp(f.args[0])
            case elementary.log:
                return self._log(f.args[0])
            case elementary.absolute:
                u = self._lead(f.args[0])
                return _Lead(absolute(u.coefficient), u.scale)
            case integers.floor:
                u = self._lead(f.args[0])
                require(self._compare(u.scale, _FLAT) > 0, "a floor may jump at the limit")
                return u
            case Function() as function if len(f.args) == 1:
                return self._applied(function, self._lead(f.args[0]))
        raise Refused(f"no order of growth for {f.op}")

    def _applied(self, function: Function, u: _Lead) -> _Lead:
        """A function that is smooth at the limit of its argument, or has limits at infinity."""
        if self._compare(u.scale, _FLAT) <= 0 and function.smooth:
            self._conditions.append(function.smooth(self._limit(u)))
            return _Lead(function(self._limit(u)))
        sign = self._sign(u.coefficient) if self._compare(u.scale, _FLAT) > 0 else 0
        if not (sign and function.at_infinity):
            raise Refused(f"no limit of {function} is visible")
        return _Lead(function.at_infinity[sign > 0])

    def _plus(self, f: _Lead, g: _Lead) -> _Lead:
        order = self._compare(f.scale, g.scale)
        return f if order > 0 else g if order < 0 else _Lead(f.coefficient + g.coefficient, f.scale)

    def _power(self, base: Term, exponent: Term) -> _Lead:
        u = self._lead(base)
        whole = exponent.op is ops.NUM and exponent.value.q == 1
        if not whole or exponent.value < 0:
            self._conditions.append(ne(u.coefficient, 0) if whole else u.coefficient > 0)
        if self.s in exponent.free:
            return self._exp(exponent * log(base))
        return _Lead(u.coefficient**exponent, tuple(exponent * part for part in u.scale))

    def _exp(self, u: Term) -> _Lead:
        """Multiples of s**2, s and log(s) make the scale; what remains must converge."""
        s, form = self.s, normal(u)
        self._normalised(u)  # for the conditions on its denominators
        moving = tuple((base, k) for base, k in form.factors if s in base.free)
        fixed = monomial_term(tuple(f for f in form.factors if f not in moving), form.coefficient)
        slots: dict[Term, Term] = {s**2: ZERO, s: ZERO, log(s): ZERO}
        if all(k > 0 for _, k in moving):
            for monomial, value in multiplied_out(moving).items():
                shape = monomial_term(tuple(p for p in monomial if s in p[0].free))
                if shape in slots:
                    rest = tuple(p for p in monomial if s not in p[0].free)
                    slots[shape] += fixed * monomial_term(rest, value)
        remainder = self._normalised(u - sum((c * shape for shape, c in slots.items()), ZERO))
        if self._compare(remainder.scale, _FLAT) <= 0:
            return _Lead(exp(self._limit(remainder)), (*slots.values(), ZERO))
        lead = self._normalised(u)
        require(self._compare(lead.scale, _LOGARITHM) > 0, "the exponent has no simple order")
        self._conditions.append(lead.coefficient < 0)
        return _Lead(ZERO, (ZERO, ZERO, num(-64), ZERO))  # it beats every power

    def _log(self, u: Term) -> _Lead:
        lead = self._lead(u)
        self._conditions.append(lead.coefficient > 0)
        for part, scale in zip(lead.scale, (_SQUARE, _LINEAR, _LOGARITHM, None), strict=True):
            if self._sign(part):
                if scale is None:
                    raise Refused("an iterated logarithm has no order here")
                return _Lead(part, scale)
        if normal(lead.coefficient).term is ONE:  # log(1 + h) is h to first order
            self._conditions.append(eq(lead.coefficient, 1))
            return self._normalised(u - 1)
        return _Lead(log(lead.coefficient))


def _times(f: _Lead, g: _Lead) -> _Lead:
    scale = tuple(a + b for a, b in zip(f.scale, g.scale, strict=True))
    return _Lead(f.coefficient * g.coefficient, scale)
