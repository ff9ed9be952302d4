"""Markov's inequality for a tail, applied to the term, to its square or to its deviation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pacproof.kernel import Fact
from pacproof.kernel.normal_form import monomial_term
from pacproof.logic import ops
from pacproof.logic.term import ONE, ZERO, Term, add, indicator
from pacproof.search.algebra import canonical, constant, gap, grouped
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.averaging import symbol_of
from pacproof.search.prove.stochastic.means.estimates import plainest
from pacproof.search.prove.stochastic.means.integrability import combined, is_integrable
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import MAX
from pacproof.theories.probability.rules import expectation
from pacproof.theories.probability.symbols import mean, probability


class Moment(NamedTuple):
    """`size` is never negative, and where the event happens it is at least `level`."""

    name: str
    size: Term
    level: Term
    margin: Term
    """It says something only if this is positive."""

    @property
    def bound(self) -> Term:
        return mean(self.size) / self.level


def moments(context: Context, event: Term) -> Iterator[Moment]:
    if event.op is not ops.REL or symbol_of(event) not in (">", ">=") or MAX in event.ops:
        return
    groups = grouped(gap(event), lambda atom: atom.random)
    level = canonical(-groups.pop((), ZERO))
    term = canonical(add(*(c * monomial_term(monomial) for monomial, c in groups.items())))
    low = limits(context, term).low
    low = low if low is None else plainest(context, low)
    found = (
        [] if low is None else [Moment("Markov's inequality", term - low, level - low, level - low)]
    )
    if low is ZERO:
        base = term.args[0] if term.op is absolute else term
        found.append(Moment("Chebyshev's inequality", base**2, level**2, level))
    if term.op is not absolute and is_integrable(context, term):
        centre = plainest(context, mean(term))
        found.append(
            Moment(
                "Chebyshev's inequality",
                (term - centre) ** 2,
                (level - centre) ** 2,
                level - centre,
            )
        )
    for moment in reversed(found) if term.op is absolute else found:
        if not moment.level.random and constant(moment.level) != 0:
            yield from [moment] * is_integrable(context, moment.size)


def markov(context: Context, event: Term, moment: Moment, positive_margin: Fact) -> Fact:
    """That the probability is at most the moment's `bound`."""
    _, size, level, _ = moment
    positive = context.conclude(level > 0, positive_margin)
    each = context.knowing(positive_margin).prove(size - level * indicator(event) >= 0, 1)
    fact = combined(context, expectation([(ONE, size), (-level, indicator(event))], ">="), each)
    return context.conclude(probability(event) <= moment.bound, fact, positive)
