"""Hypotheses that rule out what the laws of their variables let happen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel import Fact, Refused
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import FALSE, Term, conjuncts
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.means.expansion import as_forall, opened_forall
from pacproof.theories.probability.symbols import SURELY, probability


def with_a_law(context: Context) -> Fact | None:
    """`false`, as from ``X + Y <= 1`` for two independent coins."""
    session, given = context.session, context.conditions
    with session.aside(budgets.AGAINST_A_LAW):
        whole = Context(session, given)
        for hypothesis in (h for h in given if h.op is SURELY):
            rest = Context(session, [h for h in given if h is not hypothesis])
            for event in _events(whole, hypothesis.args[0]):
                if all(x.law and not x.law.is_arbitrary for x in random_variables(event)):
                    with suppress(Refused):
                        doubtful = rest.prove(probability(event) < 1, 1)
                        certain = whole.prove(probability(event) >= 1, 1)
                        return whole.conclude(FALSE, doubtful, certain)
    return None


def _events(context: Context, statement: Term) -> Iterator[Term]:
    """Its random parts; of one about a range, those at the first index."""
    for part in (part for part in conjuncts(statement) if part.random):
        if part.op is not ops.FORALL:
            yield part
        elif (general := as_forall(context, part)) is not None:
            index, body, lower, _ = opened_forall(general)
            yield from _events(context, substitute(body, {index: lower}))
