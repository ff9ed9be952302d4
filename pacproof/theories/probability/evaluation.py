"""Probabilities and means at a point: exact for small binomials, else enclosed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq, fmpz

from pacproof.kernel.axioms import density
from pacproof.kernel.oracles.box import Box
from pacproof.kernel.oracles.interval import (
    INFINITY,
    Interval,
    Undefined,
    Unsure,
    Value,
    is_finite,
    log_binomial,
    normal_cdf,
)
from pacproof.logic.binding import fresh, integral
from pacproof.logic.domain import own_condition
from pacproof.logic.term import AVERAGES, INF, NEG_INF, Term, mean, mul, subterms
from pacproof.theories.gaussian.closed_means import closed_mean

if TYPE_CHECKING:
    from pacproof.kernel.oracles.point import Point


def random_variables(term: Term) -> list[Term]:
    """Those on whose outcome the value of `term` depends."""
    return list(_random_variables(term))


@lru_cache(maxsize=20_000)
def _random_variables(term: Term) -> tuple[Term, ...]:
    return tuple(part for part in subterms(term, stop=AVERAGES) if part.op == "random")


def mean_value(point: Point, body: Term) -> Value:
    variables = random_variables(body)
    if not variables:
        return point.number(body)
    if _in_sample_space(point, variables):
        outcomes = point.world.outcomes
        return sum((p * point.given(values).number(body) for p, values in outcomes), fmpq(0))
    if len(variables) > 1:
        return _by_linearity(point, body)
    (variable,) = variables
    law = _law(point, variable, body)
    if body.op == "ind":
        certain: Value = fmpq(0)
        doubt: Value = fmpq(0)
        for piece, holds in law.pieces(body.args[0]):
            if holds:
                certain = certain + law.mass(piece)
            elif holds is None:
                doubt = doubt + law.mass(piece)
        return certain if doubt == 0 else arb(certain).union(arb(certain + doubt))
    return law.mean(body)


def surely(point: Point, claim: Term) -> bool:
    """Whether `claim` holds at almost every outcome."""
    variables = random_variables(claim)
    if not variables:
        return point.truth(claim)
    if _in_sample_space(point, variables):
        return all([point.given(values).truth(claim) for _, values in point.world.outcomes])  # noqa: C419
    if len(variables) > 1:
        raise Unsure("the joint distribution is not known")
    verdicts = {holds for _, holds in _law(point, variables[0], claim).pieces(claim)}
    if None in verdicts and False not in verdicts:
        raise Unsure("too close to call")
    return False not in verdicts


def _in_sample_space(point: Point, variables: list[Term]) -> bool:
    if any(variable.loose for variable in variables):
        raise Unsure("a family of random variables")
    if not point.world.outcomes:
        return False
    listed = point.world.outcomes[0][1]
    with suppress(Undefined):
        return all(point.key(variable) in listed for variable in variables)
    # An invalid variable may be guarded: only evaluation, outcome by outcome, can tell.
    return True


def _by_linearity(point: Point, body: Term) -> Value:
    """Nothing is independent, so several random variables must fall into separate summands."""
    if body.op == "add":
        return sum((point.number(mean(arg)) for arg in body.args), fmpq(0))
    varying = [arg for arg in body.args if arg.random]
    if body.op == "mul" and len(varying) == 1:
        return point.number(mul(*(mean(arg) for arg in body.args)))
    raise Unsure("the joint distribution is not known")


def _law(point: Point, variable: Term, body: Term) -> _Binomial | _Normal:
    if variable.value[1] not in ("binomial", "normal"):
        raise Unsure("an arbitrary random variable")
    try:
        valid = point.truth(own_condition(variable))
        for arg in variable.args:
            point.number(arg)
    except Undefined:
        valid = False
    if not valid:
        guards = frozenset({"and", "or", "implies", "sum", "integral", "at"})
        if variable in set(subterms(body, stop=guards | AVERAGES)):
            raise Undefined(variable)
        raise Unsure("an invalid random variable that may never be reached")
    return (_Binomial if variable.value[1] == "binomial" else _Normal)(point, variable)


class _Binomial:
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
        if event.op == "rel" and index in event.args:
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
        self.point.spend((n + 1) * (4 if "mean" in body.ops else 1))
        if not isinstance(p, arb) and n * p.height_bits() > 32 * ctx.prec:
            p = arb(p)
        weight, odds = (1 - p) ** n, p / (1 - p)
        total: Value = fmpq(0)
        for k in range(n + 1):
            total = total + weight * self.point.at(index, fmpq(k)).number(body)
            weight = weight * odds * fmpq(n - k, k + 1)
        return total


class _Normal:
    def __init__(self, point: Point, variable: Term) -> None:
        self.point, self.variable = point, variable

    def _standardised(self, term: Term) -> tuple[Term, Term]:
        z = fresh("real", term, stem="outcome")
        centre, deviation = self.variable.args[:2]
        return z, replace_outcome(term, self.variable, centre + deviation * z)

    def pieces(self, event: Term) -> Iterator[tuple[Interval, bool | None]]:
        """The line, in standard units, cut into pieces; the undecided ones have little mass."""
        z, event = self._standardised(event)
        zero = fmpq(0)
        waiting = [(Interval(zero, INFINITY), 0), (Interval(-INFINITY, zero), 0)]
        while waiting:
            piece, depth = waiting.pop()
            self.point.spend(1)
            deepest = depth >= ctx.prec // 3
            try:
                holds = Box({z: piece}, self.point.number).truth(event)
            except Unsure:
                if deepest:
                    raise
                holds = None
            if holds is not None or deepest:
                yield piece, holds
            else:
                cut = piece.inner_point()
                halves = Interval(cut, piece.hi), Interval(piece.lo, cut)
                waiting += [(half, depth + 1) for half in halves]

    def mass(self, piece: Interval) -> Value:
        lo, hi = (piece.lo, piece.hi) if piece.hi <= 0 else (-piece.hi, -piece.lo)
        return normal_cdf(hi) - (normal_cdf(lo) if is_finite(lo) else 0)

    def mean(self, body: Term) -> Value:
        z, body = self._standardised(body)
        if (closed := closed_mean(body, z)) is not None:
            with suppress(Undefined):
                return self.point.number(closed)
        try:
            return self.point.number(integral(z, body * density(z), NEG_INF, INF))
        except Undefined:  # perhaps at a single point, which a mean does not see
            raise Unsure("undefined somewhere") from None


def replace_outcome(term: Term, variable: Term, value: Term) -> Term:
    if term is variable:
        return value
    if not term.random:
        return term
    return term.rebuilt(replace_outcome(arg, variable, value) for arg in term.args)
