"""Evaluating a term over a whole box of values at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from operator import add, mul

from flint import fmpq

from pacproof.kernel.oracles.interval import (
    INFINITY,
    Interval,
    Undefined,
    Unsure,
    Value,
    normal_cdf,
)
from pacproof.logic.term import SIGNS, Term, is_integer

ELEMENTARY = frozenset({"add", "mul", "pow", "exp", "log", "abs", "floor", "min", "max", "Phi"})
"""The ops that can be enclosed over a range of their arguments."""


class Box:
    """`ranges` bounds some variables; `constant` evaluates what has none.

    An answer also says that the term is defined on the whole box. `Undefined` says that it is
    defined nowhere on it.
    """

    def __init__(self, ranges: Mapping[Term, Interval], constant: Callable[[Term], Value]) -> None:
        self.known = dict(ranges)
        self.varying = frozenset(ranges)
        self.constant = constant

    def number(self, term: Term) -> Interval:
        if term not in self.known:
            if term.free.isdisjoint(self.varying):
                self.known[term] = Interval.of(self.constant(term))
            else:
                self.known[term] = self._apply(term).shortened()
        return self.known[term]

    def truth(self, claim: Term) -> bool | None:
        """True or False throughout the box, or None if it is defined there and may be either."""
        match claim.op:
            case "true" | "false":
                return claim.op == "true"
            case "rel":
                signs = (self.number(claim.args[0]) - self.number(claim.args[1])).signs
                allowed = SIGNS[claim.value]
                return True if signs <= allowed else None if signs & allowed else False
            case "not":
                inner = self.truth(claim.args[0])
                return None if inner is None else not inner
            case "and" | "or" | "implies":
                return self._junction(claim)
        raise Unsure(claim.op)

    def _junction(self, claim: Term) -> bool | None:
        decisive, undecided = claim.op != "and", False
        for position, arg in enumerate(claim.args):
            try:
                value = self.truth(arg)
            except Undefined:
                if undecided:  # an earlier part may guard it
                    raise Unsure("guarded") from None
                raise
            if value is None:
                undecided = True
            elif (value != (claim.op == "implies" and position == 0)) == decisive:
                return decisive
        return None if undecided else not decisive

    def _apply(self, term: Term) -> Interval:
        if term.op == "ind":
            holds = self.truth(term.args[0])
            return Interval(fmpq(0), fmpq(1)) if holds is None else Interval.of(int(holds))
        if term.op not in ELEMENTARY:
            raise Unsure(term.op)
        args = [self.number(arg) for arg in term.args]
        x = args[0]
        match term.op:
            case "add":
                return reduce(add, args)
            case "mul":
                return reduce(mul, args)
            case "pow":
                return _power(term, x, args[1])
            case "exp":
                return x.exp()
            case "log":
                if x.hi <= 0:
                    raise Undefined(term)
                return x.log()
            case "abs":
                return abs(x)
            case "floor":
                return x.increasing(lambda end: fmpq(end.floor()), -INFINITY)
            case "Phi":
                return x.increasing(normal_cdf, fmpq(0), fmpq(1))
            case "min" | "max":
                pick = min if term.op == "min" else max
                return Interval(pick(x.lo, args[1].lo), pick(x.hi, args[1].hi))
        raise Unsure(term.op)


def _power(term: Term, base: Interval, exponent: Interval) -> Interval:
    if exponent.lo == exponent.hi:
        if exponent.lo.q > 1 and base.hi < 0:
            raise Undefined(term)
        return base.power(exponent.lo)
    if base.lo > 0:
        return (exponent * base.log()).exp()
    if base.lo == 0 == base.hi and exponent.lo > 0:
        return base
    if base.lo == 0 < base.hi < INFINITY and exponent.lo > 0:
        return Interval(fmpq(0), (exponent * Interval.of(base.hi).log()).exp().hi)
    if base.hi < 0 and is_integer(term.args[1]):
        size = (exponent * abs(base).log()).exp()
        return size.hull(-size)
    raise Unsure("a power of what may not be positive")
