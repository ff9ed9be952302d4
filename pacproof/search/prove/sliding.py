"""Sliding one variable or atom to another value, along which the goal's function only falls."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from pacproof.kernel import Fact, Refused
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import Term, relation
from pacproof.search.algebra import canonical, linear
from pacproof.search.context import Context
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.limits import Approach
from pacproof.theories.calculus.rules import Segment, monotone


@dataclass(frozen=True)
class Slide:
    """To show ``f >= f with target for part``, where `part` is above `target` if `side` is 1."""

    context: Context
    f: Term
    part: Term
    target: Term
    side: int

    @cached_property
    def t(self) -> Term:
        return fresh("real", self.f, self.target, self.context.variables)

    @cached_property
    def curve(self) -> Term:
        return substitute(self.f, {self.part: self.t})

    @cached_property
    def is_open(self) -> bool:
        """Whether f has only a limit at the target."""
        if is_infinite(self.target):
            return True
        value = substitute(self.curve, {self.t: self.target})
        for point in self.context.samples[:6]:
            try:
                point.number(value)
            except Undefined:
                return True
            except Unsure:
                continue
        return False

    @cached_property
    def result(self) -> Term:
        if self.is_open:
            return Approach(self.t, self.target, -self.side, self.context.guess).limit(self.curve)
        return substitute(self.curve, {self.t: self.target})

    @cached_property
    def _line(self) -> tuple[Term, Term] | None:
        return None if self.is_open else linear(self.f, self.part)

    def plausible(self) -> bool:
        """Whether the slope has the right sign at the samples, and halfway to the target."""
        if self._line is not None:
            return self.context.plausible(self.side * self._line[0] >= 0)
        slope = self.side * derivative(self.curve, self.t)
        stops = [self.part]
        if not is_infinite(self.target):
            stops += [(self.part + self.target) / 2, (self.part + 15 * self.target) / 16]
        signs = (self.context.signs(substitute(slope, {self.t: stop})) for stop in stops)
        return all(-1 not in seen for seen in signs)

    def prove(self, order: Fact | None, strict: bool, depth: int) -> Fact:
        """``f >= result``, or with >, given the `order` of the part and the target."""
        context = self.context if order is None else self.context.knowing(order)
        claim = relation(self.f, ">" if strict else ">=", self.result)
        if self._line is not None:
            slope, distance = self.side * self._line[0], self.side * (self.part - self.target)
            symbol = ">" if strict else ">="
            apart = relation(distance, symbol, 0)
            facts = [
                _restating(self.context, apart, order) or context.prove(apart, min(depth, 1)),
                self.context.prove(relation(slope, symbol, 0), depth),
                context.equal(self.f - self.result, slope * distance),
            ]
            return context.conclude(claim, *facts, opaque=(self.f, self.result, slope, distance))
        if self.side > 0:
            segment = Segment(self.t, self.target, self.part, (self.is_open, False))
        else:
            segment = Segment(self.t, self.part, self.target, (False, self.is_open))
        symbol = (">" if self.side > 0 else "<") + ("" if strict else "=")
        fact = context.use(monotone(self.curve, segment, symbol, context.guess), depth)
        return context.conclude(claim, fact, opaque=(self.f, self.result))


def _restating(context: Context, claim: Term, order: Fact | None) -> Fact | None:
    with suppress(Refused):
        return order and context.conclude(claim, order)
    return None


def finish(slide: Slide, symbol: str, order: Fact | None, depth: int, rest_depth: int) -> Fact:
    """``f symbol 0``, from the same or the weak claim at the target."""
    context, result = slide.context, slide.result
    if depth == 0 < rest_depth and symbol == ">=":  # the cheap half first
        slide.prove(order, False, 0)
    claim = relation(slide.f, symbol, 0)
    at_target = context.attempt(relation(result, symbol, 0), rest_depth)
    if at_target is not None:
        descent = slide.prove(order, False, depth)
    elif symbol == ">" and 0 in context.signs(canonical(result)):
        at_target = context.prove(result >= 0, rest_depth)
        descent = slide.prove(order, True, depth)
    else:
        raise Refused("it fails at the target")
    return context.conclude(claim, at_target, descent, opaque=(slide.f, result))
