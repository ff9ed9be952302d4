"""Probabilities and means of Poisson and geometric variables, at a point."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval, Undefined, Unsure, Value, is_finite
from pacproof.kernel.oracles.point import Point
from pacproof.logic.binding import fresh
from pacproof.logic.term import INF, ZERO, Term, add, num
from pacproof.theories.calculus.box import Box
from pacproof.theories.counting.symbols import factorial
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.gaussian.closed_means import expansion
from pacproof.theories.probability.evaluation import replace_outcome
from pacproof.theories.sums.symbols import summation

_MOST_CUTS, _MOST_BITS = 600, 200
_LARGEST = 10**6
"""With a larger Poisson mean or count, Arb's incomplete gamma function can take minutes."""


def poisson_weight(rate: Term, k: Term) -> Term:
    return exp(-rate) * rate**k / factorial(k)


def geometric_weight(p: Term, k: Term) -> Term:
    return p * (1 - p) ** (k - 1)


class Count(ABC):
    """A law that gives positive mass to each integer of its `support`."""

    support: Interval

    def __init__(self, point: Point, variable: Term) -> None:
        self.point, self.variable, self.parameter = point, variable, variable.args[0]

    @abstractmethod
    def weight(self, k: Term) -> Term:
        """The probability of one value."""

    @abstractmethod
    def tail(self, k: fmpq) -> Value:
        """The probability of k or more, for k above the least value."""

    @abstractmethod
    def tilted(self, order: int, z: Term) -> Term:
        """The mean of ``N**order * z**N``, for z > 0. `Unsure` if there may be none."""

    def _at(self, term: Term) -> tuple[Term, Term]:
        index = fresh("int", term, self.variable, stem="outcome")
        return index, replace_outcome(term, self.variable, index)

    def pieces(self, event: Term) -> Iterator[tuple[Interval, bool | None]]:
        """Runs of integers. What is left after many cuts stays undecided."""
        index, event = self._at(event)
        waiting, cuts_left = [self.support], _MOST_CUTS
        while waiting:
            piece = waiting.pop()
            self.point.spend(1)
            holds: bool | None = None
            if piece.lo == piece.hi:
                holds = self.point.at(index, piece.lo).truth(event)
            else:
                try:
                    holds = Box({index: piece}, self.point.number).truth(event)
                except Unsure:
                    if not cuts_left:
                        raise
            if holds is not None or not cuts_left:
                yield piece, holds
            else:
                cut, cuts_left = fmpq(piece.inner_point().floor()), cuts_left - 1
                waiting += [Interval(cut + 1, piece.hi), Interval(piece.lo, cut)]

    def mass(self, piece: Interval) -> Value:
        if piece == self.support:
            return fmpq(1)
        if piece.lo == piece.hi:
            return self.point.number(self.weight(num(piece.lo)))
        first = fmpq(1) if piece.lo == self.support.lo else self.tail(piece.lo)
        return first - self.tail(piece.hi + 1) if is_finite(piece.hi) else first

    def mean(self, body: Term) -> Value:
        index, body = self._at(body)
        if self.support.bounded:
            return self.point.at(index, self.support.lo).number(body)
        summands = {}
        with suppress(Unsure):
            summands = expansion(body, index)
        if summands and all(b is ZERO for _, _, b in summands):
            with suppress(Undefined):
                means = (c * self.tilted(k, exp(a)) for (k, a, _), c in summands.items())
                return self.point.number(add(*means))
        if ctx.prec > _MOST_BITS:
            raise Unsure("a series is too slow at this precision")
        series = summation(index, body * self.weight(index), num(self.support.lo), INF)
        return self.point.number(series)


def _partitions(order: int) -> list[int]:
    """Stirling's numbers: the j-th is the coefficient in ``N**order`` of j falling factors."""
    row = [1]
    for _ in range(order):
        row = [j * a + b for j, (a, b) in enumerate(zip([*row, 0], [0, *row], strict=True))]
    return row


class PoissonDistribution(Count):
    support = Interval(fmpq(0), INFINITY)

    def weight(self, k: Term) -> Term:
        return poisson_weight(self.parameter, k)

    def tail(self, k: fmpq) -> Value:
        rate = self.point.number(self.parameter)
        if not (rate < _LARGEST and k < _LARGEST):
            raise Unsure("too large a count")
        self.point.spend(4)
        return arb(rate).gamma_lower(arb(k), regularized=1)

    def tilted(self, order: int, z: Term) -> Term:
        rate = self.parameter * z
        moment = add(*(count * rate**j for j, count in enumerate(_partitions(order))))
        return moment * exp(rate - self.parameter)


class GeometricDistribution(Count):
    def __init__(self, point: Point, variable: Term) -> None:
        super().__init__(point, variable)
        self.support = Interval(fmpq(1), INFINITY if point.truth(self.parameter < 1) else fmpq(1))

    def weight(self, k: Term) -> Term:
        return geometric_weight(self.parameter, k)

    def tail(self, k: fmpq) -> Value:
        if k.height_bits() > ctx.prec:
            raise Unsure("too large a count")
        return self.point.number((1 - self.parameter) ** num(k - 1))

    def tilted(self, order: int, z: Term) -> Term:
        ratio = (1 - self.parameter) * z
        if not self.point.truth(ratio < 1):
            raise Unsure("a summand has no mean")
        odds = ratio / (1 - ratio)
        powers = (count * factorial(j) * odds**j for j, count in enumerate(_partitions(order)))
        # The sum of k**order * ratio**k over k >= 1.
        series = add(*powers) / (1 - ratio) if order else odds
        return self.parameter / (1 - self.parameter) * series
