"""A sum of terms that rise or fall, against the integral of the same function."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pacproof.kernel import Fact, Refused, discharge, generalize
from pacproof.logic import ops
from pacproof.logic.binding import body_at, fresh, opened, substitute
from pacproof.logic.term import HALF, ONE, ZERO, Term, conjuncts
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound
from pacproof.theories.calculus.rules import Segment, monotone
from pacproof.theories.sums.rules import telescope
from pacproof.theories.sums.tactics.series import SYMBOLS, by_antidifference

_NAME = "comparison with an integral"


def compared(context: Context, total: Term, g: Term, i: Term) -> Iterator[OfferedBound]:
    """`g` is an antiderivative of the terms. Each lies beside, or in the middle of, a unit step."""
    for shift in (ZERO, ONE, HALF):
        for side in (1, -1):
            try:
                shifted = substitute(g, {i: i - shift})
                for offer in by_antidifference(context, total, side, shifted, i, _NAME):
                    if shift is not HALF:
                        prove = partial(_by_slopes, context, total, offer, g, i, shift)
                        offer = replace(offer, prove=prove)
                    yield offer
            except Refused:
                continue


def _by_slopes(
    context: Context, total: Term, offer: OfferedBound, g: Term, i: Term, shift: Term, depth: int
) -> Fact:
    """By the mean value theorem, a step of g compares with a term as its slope does throughout."""
    symbol, shifted = SYMBOLS[offer.side], substitute(g, {i: i - shift})
    rule = telescope(total, symbol, shifted, i, context.guess)
    general = next(
        part for part in reversed(conjuncts(rule.claim.args[0])) if part.op is ops.FORALL
    )
    j, statement = opened(general, context.variables)
    within, step = statement.args
    inside, t = context.assuming(within, variables=[j]), fresh("real", context.variables, j, g)
    gain = body_at(total, j) * t - substitute(g, {i: t})
    segment = Segment(t, j - shift, j + 1 - shift)
    try:
        slope = inside.use(monotone(gain, segment, symbol, inside.guess), depth + 1)
    except Refused:
        return offer.prove(depth)
    each = generalize(discharge(inside.conclude(step, slope), within), j)
    context.proved[general] = each, (), ()
    return context.use(rule, depth + 1)
