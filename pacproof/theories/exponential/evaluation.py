"""Probabilities and means of exponential and Laplace variables, at a point."""

from __future__ import annotations

from contextlib import suppress
from math import factorial

from flint import arb, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure, Value, is_finite
from pacproof.logic.binding import substitute
from pacproof.logic.term import INF, ZERO, Term, add
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.gaussian.closed_means import expansion
from pacproof.theories.probability.evaluation import Continuous


class ExponentialDistribution(Continuous):
    support: tuple[Interval, ...] = (Interval(fmpq(0), INFINITY),)

    def value(self, z: Term) -> Term:
        return z / self.variable.args[0]

    def mass(self, piece: Interval) -> Value:
        beyond = arb(-piece.lo).exp()
        return -beyond * arb(piece.lo - piece.hi).expm1() if is_finite(piece.hi) else beyond

    def mean(self, body: Term) -> Value:
        return self._standard_mean(*self.standardised(body))

    def _standard_mean(self, z: Term, body: Term) -> Value:
        """Over the law with rate 1. A polynomial times an exponential needs no quadrature."""
        with suppress(Unsure, Undefined):
            summands = expansion(body, z).items()
            if all(b is ZERO and self.point.truth(a < 1) for (_, a, b), _ in summands):
                means = (c * factorial(k) / (1 - a) ** (k + 1) for (k, a, _), c in summands)
                return self.point.number(add(*means))
        return self.integrated(integral(z, body * exp(-z), 0, INF))


class LaplaceDistribution(ExponentialDistribution):
    """The standard one is an exponential variable with a fair sign."""

    support = Interval(fmpq(0), INFINITY), Interval(-INFINITY, fmpq(0))

    def value(self, z: Term) -> Term:
        centre, scale = self.variable.args[:2]
        return centre + scale * z

    def mass(self, piece: Interval) -> Value:
        return super().mass(piece if piece.lo >= 0 else -piece) / 2

    def mean(self, body: Term) -> Value:
        z, body = self.standardised(body)
        mirrored = substitute(body, {z: -z})
        return (self._standard_mean(z, body) + self._standard_mean(z, mirrored)) / 2
