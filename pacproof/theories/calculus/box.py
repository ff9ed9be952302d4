"""Evaluating a term over a whole box of values at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from operator import add, mul

from flint import fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure, Value
from pacproof.logic import ops
from pacproof.logic.domain import own_condition
from pacproof.logic.operators import Function
from pacproof.logic.term import SIGNS, Term, is_integer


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
            case ops.TRUE | ops.FALSE:
                return claim.op is ops.TRUE
            case ops.REL:
                left, right = claim.args
                difference = self.number(left) - self.number(right)
                signs = frozenset([0]) if left is right else difference.signs
                allowed = SIGNS[claim.value]
                return True if signs <= allowed else None if signs & allowed else False
            case ops.NOT:
                inner = self.truth(claim.args[0])
                return None if inner is None else not inner
            case ops.AND | ops.OR | ops.IMPLIES:
                return self._junction(claim)
        raise Unsure(claim.op)

    def _junction(self, claim: Term) -> bool | None:
        decisive, undecided = claim.op is not ops.AND, False
        for position, arg in enumerate(claim.args):
            try:
                value = self.truth(arg)
            except Undefined:
                if undecided:  # an earlier part may guard it
                    raise Unsure("guarded") from None
                raise
            if value is None:
                undecided = True
            elif (value != (claim.op is ops.IMPLIES and position == 0)) == decisive:
                return decisive
        return None if undecided else not decisive

    def _apply(self, term: Term) -> Interval:
        match term.op:
            case ops.IND:
                holds = self.truth(term.args[0])
                return Interval(fmpq(0), fmpq(1)) if holds is None else Interval.of(int(holds))
            case ops.ADD:
                return reduce(add, map(self.number, term.args))
            case ops.MUL:
                return reduce(mul, map(self.number, term.args))
            case ops.POW:
                return _power(term, *map(self.number, term.args))
            case Function(interval=image) if image:
                args = [self.number(arg) for arg in term.args]
                defined = self.truth(own_condition(term))
                if defined:
                    return image(*args)
                if defined is False:
                    raise Undefined(term)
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
