"""That terms are independent, because they are built from different members of a stated family."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel import Fact, Refused, detach, require
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import FALSE, TRUE, Term, conjunction, conjuncts, disjunction, eq, negation
from pacproof.search.algebra import roots
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.outcomes import drawn
from pacproof.search.prove.stochastic.stated.patterns import families, indices_of, tidy
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.stochastic.stated.statements import as_stated, statements
from pacproof.theories.independence.rules import coarsened, grouped, independent_events, mutual
from pacproof.theories.independence.symbols import (
    INDEPENDENT,
    TOGETHER,
    apart,
    general_member,
    together,
)

Choice = tuple[tuple[Term, ...], Term]


def prove(context: Context, claim: Term, depth: int) -> Fact:
    with suppress(Refused):
        return as_stated(context, claim)
    items = claim.args
    if len(items) != 2 or apart(*items) is not claim:
        return context.use(mutual(claim), depth)
    for statement in statements(context, INDEPENDENT):
        for fact in statement.about(context, claim):
            for choices in _choices(context, fact.claim, *items):
                with suppress(Refused):
                    return _by_groups(context, claim, fact, choices)
    with suppress(Refused):  # the others, in a family of one
        require(items[1].op is TOGETHER, "it is no block")
        return context.use(coarsened(items[0], items[1], items[0], together()))
    require(all(item.is_proposition for item in items) and depth > 0, "not known to be independent")
    return context.use(independent_events(*items), depth)


def _by_groups(context: Context, claim: Term, family: Fact, choices: list[Choice]) -> Fact:
    rule = grouped(family.claim, choices)
    require(rule.claim.args[1] is not TRUE, "one group is empty")
    groups = detach(rule, family)
    weaker = coarsened(*claim.args, *groups.claim.args)
    needs = (need for need in conjuncts(weaker.claim.args[0]) if need is not groups.claim)
    return detach(weaker, groups, *map(context.prove, needs))


def _choices(context: Context, family: Term, first: Term, second: Term) -> Iterator[list[Choice]]:
    """The members that the first term is built from; and all that the second is not."""
    avoid = (family, first, second, *context.variables)
    members = [general_member(item, *avoid) for item in family.args]
    context = context.assuming(variables=[index for each in members for index in each[0]])
    ours, theirs = (
        [_used(context, term, indices, member) for indices, _, member in members]
        for term in (first, second)
    )
    if any(a is TRUE and b is not FALSE for a, b in zip(ours, theirs, strict=True)):
        ours = [FALSE] * len(ours)
    for conditions in dict.fromkeys([tuple(ours), tuple(map(negation, theirs))]):
        if not all(c is FALSE for c in conditions) and not all(c is TRUE for c in conditions):
            yield [(each[0], c) for each, c in zip(members, conditions, strict=True)]


def _used(context: Context, term: Term, indices: tuple[Term, ...], member: Term) -> Term:
    """A condition on the indices that holds for each member that occurs in `term`."""
    patterns = [x for x in random_variables(member) if x.op is ops.RANDOM and not x.loose]
    found = []
    for under, seen in _members(context, term):
        for pattern in (x for x in patterns if x.value == seen.value):
            found.append(_where(under, pattern, seen, indices))
    if not indices and not patterns:  # such as a sum over a family
        found.append(FALSE if families(member).isdisjoint(families(term)) else TRUE)
    found = [condition for condition in found if condition is not FALSE]
    return TRUE if any(condition is TRUE for condition in found) else disjunction(*found)


def _members(context: Context, term: Term) -> list[tuple[Under, Term]]:
    """Those that `term` is built from. A conditional mean is built from its condition."""
    found = []
    for under, part in drawn(context, term):
        if part.op is ops.RANDOM:
            found.append((under, part))
            continue
        for inner, member in _members(under.context, part.args[1]):
            indices, guards = under.indices + inner.indices, under.guards + inner.guards
            found.append((Under(inner.context, indices, guards), member))
    return found


def _where(under: Under, pattern: Term, seen: Term, indices: tuple[Term, ...]) -> Term:
    """At which `indices` the pattern is the member that is seen, for some values of those bound."""
    solved: dict[Term, Term] = {}
    conditions = []
    for ours, theirs in zip(indices_of(pattern), indices_of(seen), strict=False):
        theirs = substitute(theirs, solved)
        bound = [i for i in under.indices if i in theirs.free]
        values = roots(theirs - ours, bound[0], False) if len(bound) == 1 else ()
        if values and values[0].sort == "int":
            solved[bound[0]] = values[0]
        elif not bound and (not ours.free.isdisjoint(indices) or tidy(ours) is not tidy(theirs)):
            if ours.free.isdisjoint(indices):
                return FALSE
            conditions.append(eq(ours, theirs))
    guards = (part for guard in under.guards for part in conjuncts(substitute(guard, solved)))
    return conjunction(
        *conditions, *(g for g in guards if g.free.isdisjoint(under.indices) and indices)
    )
