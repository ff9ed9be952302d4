"""Probabilities and means of a binomial variable, at a point."""

from __future__ import annotations

from flint import arb, ctx, fmpq, fmpz

from pacproof.kernel.oracles.interval import Interval, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.term import Term
from pacproof.theories.calculus.box import Box
from pacproof.theories.counting.symbols import log_binomial
from pacproof.theories.probability.evaluation import replace_outcome
from pacproof.theories.probability.symbols import MEAN


class BinomialDistribution:
    """Exact while the numbers are small, else enclosed."""

    def __init__(self, point: Point, variable: Term) -> None:
        self.point, self.variable = point, variable
        self.n = point.integer(variable.args[0], variable)
        self.p = point.number(variable.args[1])
        if 0 < self.p < 1:
            self.support = (0, self.n)
        elif self.p == 0 or self.p == 1:
            self.support = (0, 0) if self.p == 0 else (self.n, self.n)
        else:
            raise Unsure("p may be 0 or 1")

    def _at(self, term: Term) -> tuple[Term, Term]:
        """`term` as a function of the variable's value; means inside it keep their own."""
        index = fresh("int", term, stem="outcome")
        return index, replace_outcome(term, self.variable, index)

    def pieces(self, event: Term) -> list[tuple[Interval, bool | None]]:
        """The support cut into runs on which `event` has one truth value."""
        index, event = self._at(event)
        runs: list[tuple[Interval, bool | None]] = []
        waiting = self._first_cuts(event, index)
        while waiting:
            lo, hi = waiting.pop()
            self.point.spend(2)
            piece = Interval(fmpq(lo), fmpq(hi))
            holds: bool | None
            if lo == hi:
                holds = self.point.at(index, fmpq(lo)).truth(event)
            else:
                try:
                    holds = Box({index: piece}, self.point.number).truth(event)
                except Unsure:
                    holds = None
            if holds is None:
                waiting += [((lo + hi) // 2 + 1, hi), (lo, (lo + hi) // 2)]
            elif runs and runs[-1][1] == holds:
                runs[-1] = (runs[-1][0].hull(piece), holds)
            else:
                runs.append((piece, holds))
        return runs

    def _first_cuts(self, event: Term, index: Term) -> list[tuple[int, int]]:
        """Any partition of the support is right. One at the event's threshold is quick."""
        lo, hi = self.support
        if event.op is ops.REL and index in event.args:
            other = event.args[event.args[0] is index]
            if index not in other.free:
                near = Interval.of(self.point.number(other)).hi
                if lo <= near <= hi:
                    k = int(near.floor())
                    return [(a, b) for a, b in ((k + 1, hi), (k, k), (lo, k - 1)) if a <= b]
        return [self.support]

    def mass(self, piece: Interval) -> Value:
        lo, hi, n, p = int(piece.lo.p), int(piece.hi.p), self.n, self.p
        if (lo, hi) == self.support:
            return fmpq(1)
        if not isinstance(p, arb) and n * p.height_bits() <= 32 * ctx.prec:
            self.point.spend((hi - lo) // 8)
            a, b = int(p.p), int(p.q - p.p)
            weight, total = int(fmpz.bin_uiui(n, lo)) * a**lo * b ** (n - lo), 0
            for k in range(lo, hi + 1):
                total += weight
                weight = weight * ((n - k) * a) // ((k + 1) * b)
            return fmpq(total, p.q**n)
        if lo > n * p:
            return self._tail(lo, p) - self._tail(hi + 1, p)
        if hi < n * p:
            return self._tail(n - hi, 1 - p) - self._tail(n - lo + 1, 1 - p)
        return 1 - self._tail(hi + 1, p) - self._tail(n - lo + 1, 1 - p)

    def _tail(self, k: int, p: Value) -> arb:
        """P(at least k successes). The ratio of the terms falls, so the rest is geometric."""
        n, total, odds = self.n, arb(0), arb(p / (1 - p))
        if k > n:
            return total
        term = (log_binomial(n, k) + k * arb(p).log() + (n - k) * arb(1 - p).log()).exp()
        negligible = arb(2) ** -(ctx.prec * 2 // 3)
        while k <= n:
            for j in range(k, min(k + 32, n + 1)):
                total += term
                term = term * odds * (n - j) / (j + 1)
            k += 32
            ratio = odds * (n - k) / (k + 1)
            if k <= n and ratio < 1 and term < total * negligible:
                return total + arb(0).union(term / (1 - ratio))
            self.point.spend(16)
            if not total.is_finite() or total.rel_accuracy_bits() < 4:
                raise Unsure("too little precision")
        return total

    def mean(self, body: Term) -> Value:
        index, body = self._at(body)
        (lo, hi), n, p = self.support, self.n, self.p
        if lo == hi:
            return self.point.at(index, fmpq(lo)).number(body)
        self.point.spend((n + 1) * (4 if MEAN in body.ops else 1))
        if not isinstance(p, arb) and n * p.height_bits() > 32 * ctx.prec:
            p = arb(p)
        weight, odds = (1 - p) ** n, p / (1 - p)
        total: Value = fmpq(0)
        for k in range(n + 1):
            total = total + weight * self.point.at(index, fmpq(k)).number(body)
            weight = weight * odds * fmpq(n - k, k + 1)
        return total
