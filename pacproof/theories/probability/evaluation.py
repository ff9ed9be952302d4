"""Probabilities and means at a point: over a finite sample space, or by the law of one variable."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Distribution, Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.domain import own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import AVERAGES, BINDERS
from pacproof.logic.term import Term, subterms
from pacproof.theories.calculus.box import Box
from pacproof.theories.probability.spaces import average, column, once, weights
from pacproof.theories.probability.unlisted import separated, written_out

_MOST_CUTS = 1500
"""Where two sides touch without crossing, the undecided pieces multiply without end."""


def replace_outcome(term: Term, variable: Term, value: Term) -> Term:
    """`term` at an outcome at which a random variable has `value`. Its means keep their own."""
    if term is variable:
        return value
    if not term.random or term.op.conditional:
        return term
    return term.rebuilt(replace_outcome(arg, variable, value) for arg in term.args)


def mean_over_outcomes(point: Point, term: Term) -> Any:
    """Of a number or a vector, on the finite sample space."""
    return once(point, term, lambda: average(weights(point), column(point, term.args[0])))


def mean_value(point: Point, term: Term) -> Value:
    (body,) = term.args
    variables = random_variables(body)
    if not variables:
        return point.number(body)
    if _in_sample_space(point, variables):
        try:
            value: Value = mean_over_outcomes(point, term)
        except Unsure:
            if not any(x.loose and x.law and not x.law.is_arbitrary for x in variables):
                raise
            return point.number(term.rebuilt([written_out(point, body)]))
        return value
    if point.world.apart and (plain := written_out(point, body)) is not body:
        return point.number(term.rebuilt([plain]))
    if len(variables) > 1:
        return point.number(separated(point, term))
    (variable,) = variables
    law = _law(point, variable, body)
    if body.op is ops.IND:
        certain: Value = fmpq(0)
        doubt: Value = fmpq(0)
        for piece, holds in law.pieces(body.args[0]):
            if holds:
                certain = certain + law.mass(piece)
            elif holds is None:
                doubt = doubt + law.mass(piece)
        return certain if doubt == 0 else arb(certain).union(arb(certain + doubt))
    return law.mean(body)


def holds_surely(point: Point, statement: Term) -> bool:
    """Whether the claim inside holds at almost every outcome."""
    (claim,) = statement.args
    variables = random_variables(claim)
    if not variables:
        return point.truth(claim)
    if _in_sample_space(point, variables):
        return all(column(point, claim))
    if len(variables) > 1:
        raise Unsure("the joint distribution is not known")
    verdicts = {holds for _, holds in _law(point, variables[0], claim).pieces(claim)}
    if None in verdicts and False not in verdicts:
        raise Unsure("too close to call")
    return False not in verdicts


def _in_sample_space(point: Point, variables: list[Term]) -> bool:
    if any(variable.loose or variable.op.conditional for variable in variables):
        return True  # no law speaks of it, and a member that is not listed is refused on the way
    if not point.world.outcomes:
        return False
    listed = point.world.outcomes[0][1]
    with suppress(Undefined):
        return all(point.key(variable) in listed for variable in variables)
    # An invalid variable may be guarded: only evaluation, outcome by outcome, can tell.
    return True


def _law(point: Point, variable: Term, body: Term) -> Distribution:
    law = variable.law
    if law is None or law.distribution is None:
        raise Unsure("an arbitrary random variable")
    try:
        valid = point.truth(own_condition(variable))
        for arg in variable.args:
            point.number(arg)
    except Undefined:
        valid = False
    if not valid:
        guards = {ops.AND, ops.OR, ops.IMPLIES} | BINDERS | AVERAGES
        if variable in set(subterms(body, stop=guards)):
            raise Undefined(variable)
        raise Unsure("an invalid random variable that may never be reached")
    return law.distribution(point, variable)


class Continuous(ABC):
    """A law with a density. Its variable is a function of a standard one with no parameter."""

    support: tuple[Interval, ...]
    """Of the standard variable, in pieces. The density is positive inside each."""

    def __init__(self, point: Point, variable: Term) -> None:
        self.point, self.variable = point, variable

    @abstractmethod
    def value(self, z: Term) -> Term:
        """Of the variable, where the standard one is `z`."""

    def standardised(self, term: Term) -> tuple[Term, Term]:
        z = fresh("real", term, stem="outcome")
        return z, replace_outcome(term, self.variable, self.value(z))

    def pieces(self, event: Term) -> Iterator[tuple[Interval, bool | None]]:
        """The support cut into pieces; the undecided ones have little mass."""
        z, event = self.standardised(event)
        waiting = [(piece, 0) for piece in self.support]
        cuts_left = _MOST_CUTS
        while waiting:
            piece, depth = waiting.pop()
            self.point.spend(1)
            deepest = depth >= ctx.prec // 3 or not cuts_left
            try:
                holds = Box({z: piece}, self.point.number).truth(event)
            except Unsure:
                if deepest:
                    raise
                holds = None
            if holds is not None or deepest:
                yield piece, holds
            else:
                cut, cuts_left = piece.inner_point(), cuts_left - 1
                halves = Interval(cut, piece.hi), Interval(piece.lo, cut)
                waiting += [(half, depth + 1) for half in halves]

    def integrated(self, total: Term) -> Value:
        try:
            return self.point.number(total)
        except Undefined:  # perhaps at a single point, which a mean does not see
            raise Unsure("undefined somewhere") from None
