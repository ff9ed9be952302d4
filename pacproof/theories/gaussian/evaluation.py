"""Probabilities and means of a normal variable, at a point."""

from __future__ import annotations

from contextlib import suppress

from flint import arb, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Value, is_finite
from pacproof.logic.term import INF, NEG_INF, Term
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import PI, exp, sqrt
from pacproof.theories.gaussian.closed_means import closed_mean
from pacproof.theories.probability.evaluation import Continuous


def normal_cdf(x: Value) -> arb:
    return (-arb(x) / arb(2).sqrt()).erfc() / 2


def density(x: Term) -> Term:
    """Of the standard normal distribution."""
    return exp(-(x**2) / 2) / sqrt(2 * PI)


class NormalDistribution(Continuous):
    support = Interval(fmpq(0), INFINITY), Interval(-INFINITY, fmpq(0))

    def value(self, z: Term) -> Term:
        centre, deviation = self.variable.args[:2]
        return centre + deviation * z

    def mass(self, piece: Interval) -> Value:
        lo, hi = (piece.lo, piece.hi) if piece.hi <= 0 else (-piece.hi, -piece.lo)
        return normal_cdf(hi) - (normal_cdf(lo) if is_finite(lo) else 0)

    def mean(self, body: Term) -> Value:
        z, body = self.standardised(body)
        if (closed := closed_mean(body, z)) is not None:
            with suppress(Undefined):
                return self.point.number(closed)
        return self.integrated(integral(z, body * density(z), NEG_INF, INF))
