"""The mean value theorem, the fundamental theorem of calculus, and convergence.

Each rule gives ``conditions implies conclusion``, and leaves the conditions to be proved. Where an
end is *open*, the function is taken there in the limit.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacproof.kernel.derivation import datum
from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.kernel.oracles.interval import Interval
from pacproof.logic import ops
from pacproof.logic.binding import body_at, forall, opened, substitute
from pacproof.logic.domain import between, is_infinite
from pacproof.logic.term import (
    INF,
    NEG_INF,
    ORDERINGS,
    TRUE,
    Term,
    conjunction,
    converges,
    eq,
    implies,
    is_fixed,
    is_number,
    negation,
    relation,
)
from pacproof.theories.calculus.derivative import continuous, derivative, smooth
from pacproof.theories.calculus.limits import Approach, Guess
from pacproof.theories.calculus.subdivision import on_every_part
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.sums.symbols import SUM


@datum
@dataclass(frozen=True)
class Segment:
    """The values of the real variable `x` from `lower` up to `upper`."""

    x: Term
    lower: Term
    upper: Term
    open_ends: tuple[bool, bool] = (False, False)

    def __post_init__(self) -> None:
        require(
            self.x.op is ops.VAR and self.x.value[1] == "real", "calculus needs a real variable"
        )
        require(self.lower is not INF and self.upper is not NEG_INF, "the ends are reversed")
        for end, _, is_open in self.ends:
            require(self.x not in end.free and not end.random, "an end must stand still")
            require(is_number(end) or (is_infinite(end) and is_open), "an infinite end is open")

    @property
    def ends(self) -> list[tuple[Term, int, bool]]:
        return [(self.lower, -1, self.open_ends[0]), (self.upper, 1, self.open_ends[1])]

    def ordered(self, strict: bool) -> Term:
        if is_infinite(self.lower) or is_infinite(self.upper):
            return TRUE
        return relation(self.lower, "<" if strict or any(self.open_ends) else "<=", self.upper)

    def inside(self, claim: Term) -> Term:
        within = between(self.lower, self.x, self.upper, strict=True)
        return TRUE if claim is TRUE else forall(self.x, implies(within, claim))

    def continuity(self, f: Term) -> Term:
        """That `f` is continuous up to the ends that are not open."""
        require(is_fixed(f), "calculus is for numbers that are not random")
        claim = continuous(f, self.x)
        above = between(self.lower, self.x, INF, strict=self.open_ends[0])
        below = between(NEG_INF, self.x, self.upper, strict=self.open_ends[1])
        return TRUE if claim is TRUE else forall(self.x, implies(conjunction(above, below), claim))

    def values(self, f: Term, guess: Guess) -> tuple[Term, list[Term]]:
        """The conditions under which `f` has values at the two ends, and those values."""
        conditions, values = [self.continuity(f)], []
        for end, side, is_open in self.ends:
            if is_open:
                approach = Approach(self.x, end, side, guess)
                values.append(approach.limit(f))
                conditions.append(approach.conditions)
            else:
                values.append(substitute(f, {self.x: end}))
        return conjunction(*conditions), values


@rule
def monotone(f: Term, segment: Segment, symbol: str, guess: Guess) -> Fact:
    """If ``f' symbol 0`` inside the segment, then ``f(upper) symbol f(lower)``."""
    require(type(segment) is Segment and symbol in ORDERINGS, "not an order on a segment")
    x = segment.x
    ends, (first, last) = segment.values(f, guess)
    slope = segment.inside(conjunction(smooth(f, x), relation(derivative(f, x), symbol, 0)))
    conditions = conjunction(segment.ordered(symbol in "<>"), ends, slope)
    return mint(implies(conditions, relation(last, symbol, first)))


@rule
def antiderivative(
    total: Term, symbol: str, g: Term, x: Term, open_ends: tuple[bool, bool], guess: Guess
) -> Fact:
    """If ``f symbol g'``, then the integral `total` of f is ``symbol g(upper) - g(lower)``."""
    require(total.op is INTEGRAL and symbol in ORDERINGS, "not a bound on an integral")
    require(is_fixed(total) and x not in total.free, "the variable must be new")
    segment, f = Segment(x, total.args[1], total.args[2], open_ends), body_at(total, x)
    ends, (first, last) = segment.values(g, guess)
    slope = segment.inside(conjunction(smooth(g, x), relation(f, symbol, derivative(g, x))))
    conditions = conjunction(segment.ordered(symbol in "<>"), converges(total), ends, slope)
    return mint(implies(conditions, relation(total, symbol, last - first)))


@rule
def convergence(total: Term, open_ends: tuple[bool, bool], guess: Guess) -> Fact:
    """Whether a series, or the integral of a continuous function, converges absolutely."""
    require(total.op in (SUM, INTEGRAL) and is_number(total), "not a sum or an integral")
    require(not total.random, "calculus is for numbers that are not random")
    x, f = opened(total)
    _, lower, upper = total.args
    if total.op is SUM:
        require(lower is not INF and upper is not NEG_INF, "the limits are reversed")
        ends = [(end, side) for end, side in ((lower, -1), (upper, 1)) if is_infinite(end)]
        conditions = []
    else:
        segment = Segment(x, lower, upper, open_ends)
        ends = [(end, side) for end, side, is_open in segment.ends if is_open]
        conditions = [segment.ordered(False), segment.continuity(f)]
    approaches = [Approach(x, end, side, guess) for end, side in ends]
    finite = all(approach.integrable(f) for approach in approaches)
    conditions += [approach.conditions for approach in approaches]
    claim = converges(total) if finite else negation(converges(total))
    return mint(implies(conjunction(*conditions), claim))


@rule
def reverse_integral(total: Term) -> Fact:
    """Swapping the limits negates an integral; between equal limits it is 0."""
    require(total.op is INTEGRAL and is_number(total), "not an integral")
    body, lower, upper = total.args
    other = total.rebuilt([body, upper, lower])
    swapped = implies(converges(other), conjunction(converges(total), eq(total, -other)))
    if is_infinite(lower) or is_infinite(upper):
        return mint(swapped)
    empty = implies(eq(lower, upper), conjunction(converges(total), eq(total, 0)))
    return mint(conjunction(swapped, empty))


@rule
def subdivide(
    claim: Term, ranges: Mapping[Term, Interval], guards: Sequence[Term] = (), boxes: int = 2000
) -> Fact:
    """``in range and guards implies claim``, if at most so many boxes show that."""
    return mint(on_every_part(claim, ranges, guards, boxes))
