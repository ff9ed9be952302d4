"""What the inclusion of one event in others says of their probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from pacproof.kernel import Fact, Refused, conjoin, detach, discharge, generalize, parts, suppose
from pacproof.logic import ops
from pacproof.logic.binding import body_at, forall
from pacproof.logic.domain import between
from pacproof.logic.term import (
    ONE,
    Term,
    disjunction,
    implies,
    indicator,
    relation,
)
from pacproof.search.algebra import gap, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.averaging import symbol_of
from pacproof.search.prove.stochastic.means import derived, series
from pacproof.search.prove.stochastic.means.expansion import (
    as_forall,
    by_truth_values,
    opened_forall,
)
from pacproof.search.prove.stochastic.stated.limits import picks
from pacproof.search.prove.stochastic.stated.patterns import put
from pacproof.search.prove.structured.quantifiers import denial, inside, new_variable
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.tactics.folds import of_one_term
from pacproof.theories.probability.outcomes import pushed_in
from pacproof.theories.probability.rules import always, expectation
from pacproof.theories.probability.symbols import SURELY, probability
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.linearity import OTHER, is_finite


def _averaged(context: Context, rule: Fact, events: Sequence[Term], *facts: Fact) -> Fact:
    condition = rule.claim.args[0]
    each = condition.args[0] if condition.op is SURELY else condition
    return detach(rule, always(by_truth_values(context, each, events, *facts)))


def complement(context: Context, event: Term) -> Fact:
    """That its probability and that of its denial add up to 1."""
    both = event, denial(event)
    return _averaged(
        context, expectation([*((ONE, indicator(e)) for e in both), (-ONE, ONE)], "=="), both
    )


def included(context: Context, event: Term, others: Sequence[Term], depth: int) -> Fact:
    """That the probability of `event` is at most the sum of theirs, since it implies one."""
    rule = expectation([*((ONE, indicator(e)) for e in others), (-ONE, indicator(event))], ">=")
    with suppress(Refused):
        return _averaged(context, rule, [event, *others])
    claim = implies(event, disjunction(*others))
    return _averaged(
        context, rule, [event, *others], context.attempt(claim) or context.prove(claim, depth)
    )


def cases(context: Context, event: Term) -> list[Term]:
    """Simpler events, one of which it implies: those of a disjunction, or the signs of a size."""
    if event.op is ops.OR:
        return list(event.args)
    if event.op is ops.IMPLIES:
        return [denial(event.args[0]), event.args[1]]
    for atom in top_atoms(event) if event.op is ops.REL and symbol_of(event) in (">", ">=") else ():
        line = linear(gap(event), atom) if atom.op is absolute and atom.random else None
        if line and not line[0].random and plainly(context, line[0] > 0):
            signed = (sign * line[0] * atom.args[0] + line[1] for sign in (1, -1))
            return [relation(f, symbol_of(event), 0) for f in signed]
    return []


def union_bound(context: Context, event: Term) -> Fact | None:
    """``P(event) <= Sum(P(...))``, if it needs one of a range of events to happen."""
    general = as_forall(context, denial(event))
    general = _whichever_is_picked(context, event) if general is None else general
    if general is None:
        return None
    index, good, lower, upper = opened_forall(general)
    total = summation(index, indicator(denial(good)), lower, upper)
    with suppress(Refused):
        return _union(context, event, general, total)
    return None


def _whichever_is_picked(context: Context, event: Term) -> Term | None:
    """That the event fails for each value of a random index."""
    for picked, lower, upper in picks(context, event):
        index = new_variable(context, "int", event, lower, upper)
        there = denial(pushed_in(put(event, picked, index)))
        return forall(index, implies(between(lower, index, upper), there))
    return None


def _union(context: Context, event: Term, general: Term, total: Term) -> Fact:
    at, more = inside(context, total, event), list[Fact]()
    bad = at.body.args[0]
    if is_finite(total):
        exists, passed = parts(context.use(derived.linearity(total)))
        rule = derived.along(total, of_one_term(total), (OTHER, at.index))
        signs = by_truth_values(at.context, body_at(rule.claim.args[0], at.index), [bad])
        positive, above = parts(detach(rule, generalize(signs, at.index)))
    else:
        _, finite, exists, passed, *more = series.exchanged(context, total)
        sign = by_truth_values(at.context, at.body >= 0, [bad])
        positive, above = parts(series.above_each_term(context, total, finite, at, sign))
    good = body_at(general, at.index)
    fine = by_truth_values(context, good, [bad], suppose(total < 1), above, opaque=[total])
    known = [positive, discharge(generalize(fine, at.index), total < 1)]
    known += [] if denial(event) is general else [context.prove(implies(general, denial(event)), 1)]
    known += context.denominators(general)
    rule = expectation([(ONE, total), (-ONE, indicator(event))], ">=")
    covered = rule.claim.args[0].args[-1].args[0]
    each = always(by_truth_values(context, covered, [event], *known, opaque=[total]))
    claim = probability(event) <= passed.claim.args[1]
    return conjoin(context.conclude(claim, detach(rule, exists, each), passed), *more)
