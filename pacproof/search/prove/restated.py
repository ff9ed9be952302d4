"""A claim that says again what is known, or adds it up: most steps of a careful proof do no more.

Nothing here looks inside a term, so its cost does not grow with what the terms are made of.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from pacproof.kernel import Fact, Refused, conjoin, discharge, require
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import ZERO, Term, is_number
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import equal_values
from pacproof.search.prove.stochastic.stated.patterns import Values, tidy
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.stochastic.stated.statements import stated_by
from pacproof.search.prove.structured.scalars import at_first_sight
from pacproof.theories.probability.rules import always
from pacproof.theories.probability.symbols import SURELY
from pacproof.theories.sums.tactics.routine import added_up, by_its_one_term, in_the_other_order


def restated(context: Context, claim: Term) -> Fact:
    """Each part of `claim` is an instance of a fact, a sum of instances, or plain arithmetic."""
    if known := context.recall(claim):
        return known[0]
    if claim.op is ops.AND:
        return conjoin(*(restated(context, part) for part in claim.args))
    if claim.op is SURELY and claim.args[0].random:
        return always(restated(context, claim.args[0]))
    if claim.op is ops.FORALL:
        under, body = Under(context).inside(claim)
        return under.closed(restated(under.context, body))
    if claim.op is ops.IMPLIES and not (condition := claim.args[0]).random:
        return discharge(restated(context.assuming(condition), claim.args[1]), condition)
    for way in (_as_an_instance, added_up, in_the_other_order, by_its_one_term, _by_logic):
        with suppress(Refused):
            return way(context, claim)
    require(not claim.random, "it is not stated")
    return at_first_sight(context, claim, [*context.facts, *_congruent(claim)])


def _by_logic(context: Context, claim: Term) -> Fact:
    """From facts that have quantified statements as their parts, each taken as a whole."""
    known = [fact for fact in context.facts if ops.FORALL in fact.claim.ops]
    compound = [fact for fact in known if fact.claim.op is not ops.FORALL]
    require(bool(compound) and not claim.random, "there are none")
    return arithmetic(claim, [f for f in known if not f.claim.random], effort=budgets.QUICK)


def _congruent(claim: Term) -> list[Fact]:
    """If it equates two values of one function: that equal arguments give equal values."""
    if claim.value != "==" or any(side.op is not APPLY for side in claim.args):
        return []
    left, right = claim.args
    is_one_function = left.args[0] is right.args[0]
    numbers = all(map(is_number, (*claim.args, *left.args[1:])))
    return [equal_values(left, right)] if is_one_function and numbers else []


def _as_an_instance(context: Context, claim: Term) -> Fact:
    for statement in (each for fact in context.facts for each in stated_by(fact)):
        values: Values = {}
        _align(statement.body, claim, statement.holes, values)
        for guard in statement.guards if values and context.conditions else ():
            _align(guard, context.conditions[-1], statement.holes, values)
        if statement.body.op is claim.op and len(values) == len(statement.holes):
            with suppress(Refused):
                if tidy(substitute(statement.body, values)) is tidy(claim):
                    return context.conclude(claim, statement.at(context, values))
    raise Refused("it is not stated")


def _align(pattern: Term, term: Term, holes: Sequence[Term], values: Values) -> None:
    """Each hole takes what stands in its place, as far as the two have one shape."""
    if pattern in holes:
        if not (term.loose or term.random) and accepts(pattern.sort, term.sort):
            values.setdefault(pattern, term)
    elif pattern.op is term.op:
        ours, theirs = ([a for a in t.args if a is not ZERO] for t in (pattern, term))
        is_sum = term.op is ops.ADD  # an instance keeps a 0 that its author would leave out
        for part, other in zip(
            *((ours, theirs) if is_sum else (pattern.args, term.args)), strict=False
        ):
            if not part.free.isdisjoint(holes):
                _align(part, other, holes, values)
