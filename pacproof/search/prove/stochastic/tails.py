"""Bounding a probability: by inclusion in other events, by a union of events, or by a lemma."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from pacproof.kernel import Fact, Refused, discharge, parts, require
from pacproof.logic import ops
from pacproof.logic.term import (
    ZERO,
    Term,
    add,
    conjunction,
    conjuncts,
    ne,
    negation,
    ordered,
    relation,
)
from pacproof.search.algebra import canonical, gap, linear, top_atoms
from pacproof.search.context import Context, denominators
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic import events, lemmas, links, termwise
from pacproof.search.prove.stochastic.averaging import symbol_of
from pacproof.search.prove.stochastic.inference import instances
from pacproof.search.prove.stochastic.means.estimates import stated_bounds
from pacproof.search.prove.stochastic.moments import Moment, markov, moments
from pacproof.search.prove.stochastic.stated.patterns import Values
from pacproof.search.prove.stochastic.stated.statements import statements
from pacproof.search.prove.structured.quantifiers import denial, inside
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.probability.symbols import MEAN, SURELY, probability
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import is_finite

Way = Callable[[int], list[Fact]]
"""From the depth that is left, facts from which a tail follows by arithmetic."""


@dataclass(frozen=True)
class Tail:
    """That the probability of `event` is at most `limit`, or with the `symbol` ``<`` below it."""

    event: Term
    limit: Term
    symbol: str = "<="

    @property
    def claim(self) -> Term:
        return relation(probability(self.event), self.symbol, self.limit)

    def admits(self, context: Context, bound: Term, depth: int) -> Fact:
        claim = relation(bound, self.symbol, self.limit)
        return context.attempt(claim) or context.prove(claim, depth + 1)


def _tails(context: Context, claim: Term) -> Iterator[tuple[Tail, list[Fact]]]:
    """The ways to read a comparison as a tail, each with the facts that make it the same."""
    if claim.op is not ops.REL or claim.value == "!=":
        return
    symbol = "<" if symbol_of(claim) == ">" else "<="
    for atom in top_atoms(claim):
        line = linear(gap(claim), atom) if atom.op is MEAN and atom.args[0].op is ops.IND else None
        if line is None or MEAN in line[0].ops:
            continue
        (event,), limit = atom.args[0].args, canonical(-line[1] / line[0])
        for sign in (-1, 1):
            sure = [plainly(context, sign * line[0] > 0)]
            if sure[0] is None and claim.value != "==":
                continue
            facts = list(filter(None, sure))
            if sign < 0:
                yield Tail(event, limit, symbol), facts
            else:
                yield (
                    Tail(denial(event), 1 - limit, symbol),
                    [*facts, events.complement(context, event)],
                )


def moves(context: Context, claim: Term) -> Iterator[Move]:
    for tail, facts in _tails(context, claim) if claim.value != "==" else ():
        for method, way in _ways(context, tail):
            yield Move(method, partial(_concluded, context, claim, facts, way))


def between_probabilities(context: Context, claim: Term) -> Iterator[Move]:
    """For a step that is written as a union bound, before any probability is worked out."""
    if claim.op is not ops.REL or claim.value not in ("<=", ">="):
        return
    small, large = claim.args if claim.value == "<=" else claim.args[::-1]
    if not _is_probability(small):
        return
    event, terms = small.args[0].args[0], large.args if large.op is ops.ADD else (large,)

    def over_a_range(_: int) -> Fact:
        if (union := events.union_bound(context, event)) is None:
            raise Refused("it is no union")
        return context.conclude(claim, union, opaque=(small, large))

    def of_a_few(_: int) -> Fact:
        others = [term.args[0].args[0] for term in terms]
        return context.conclude(claim, events.included(context, event, others, 0))

    if large.op is SUM and _is_probability(large.args[0]):
        yield Move("the union bound", over_a_range)
    elif all(map(_is_probability, terms)):
        yield Move("the union bound" if terms[1:] else "inclusion of events", of_a_few)


def _is_probability(term: Term) -> bool:
    return term.op is MEAN and term.args[0].op is ops.IND


def _concluded(context: Context, claim: Term, facts: list[Fact], way: Way, depth: int) -> Fact:
    found = [*way(depth), *facts]
    with suppress(Refused):
        return context.conclude(claim, *found)
    # That a denominator is not 0 may itself rest on a variance.
    nonzero = (context.prove(ne(d, 0), depth + 1) for d in ordered(denominators(claim)))
    return context.conclude(claim, *found, *nonzero)


def _ways(context: Context, tail: Tail) -> Iterator[tuple[str, Way]]:
    event = tail.event
    fixed = conjunction(*(part for part in conjuncts(event) if not part.random))
    if fixed.args and not plainly(context, fixed):
        yield "cases", partial(_on_a_condition, context, tail, fixed)
        return
    known = list(_stated(context, event))
    for group in [*([each] for each in known), *([known] if len(known) > 1 else [])]:
        yield "inclusion of events", partial(_included, context, tail, group)
    # Moments give bounds that fall as powers, and the lemmas such as fall exponentially.
    spoken = (tail.claim, *(fact.claim for fact in context.facts))
    is_steep = any(not claim.ops.isdisjoint((exp, log)) for claim in spoken)
    by_moments = ((m.name, partial(_by_moment, context, tail, m)) for m in moments(context, event))
    yield from () if is_steep else by_moments
    yield from _by_its_form(context, tail)
    yield from by_moments


def _by_its_form(context: Context, tail: Tail) -> Iterator[tuple[str, Way]]:
    event = tail.event
    if cases := events.cases(context, event):
        yield "the union bound", partial(_either, context, tail, cases)
    elif (union := events.union_bound(context, event)) is not None:
        yield "the union bound", partial(_some, context, tail, union)
    elif event.op is ops.AND:
        for part in (part for part in event.args if part.random):
            yield "inclusion of events", partial(_either, context, tail, [part])
    else:
        for offer in lemmas.offers(context, probability(event)):
            yield "", partial(_by_lemma, context, tail, offer)


def _stated(context: Context, event: Term) -> Iterator[tuple[Tail, list[Fact]]]:
    for statement in statements(context, ops.REL):
        general = statement.holes or statement.guards
        for fact in statement.about(context, event) if general else [statement.fact]:
            for tail, facts in _tails(context, fact.claim) if not fact.claim.random else ():
                yield tail, [fact, *facts]


def _on_a_condition(context: Context, tail: Tail, fixed: Term, depth: int) -> list[Fact]:
    rest = conjunction(*(part for part in conjuncts(tail.event) if part.random))
    met, unmet = context.assuming(fixed), context.assuming(negation(fixed))
    there = _either(met, tail, [rest], depth)
    never = [events.included(unmet, tail.event, [], 0), tail.admits(unmet, ZERO, depth)]
    return [
        discharge(met.conclude(tail.claim, *there), fixed),
        discharge(unmet.conclude(tail.claim, *never), negation(fixed)),
    ]


def _included(
    context: Context, tail: Tail, known: Sequence[tuple[Tail, list[Fact]]], depth: int
) -> list[Fact]:
    others = [other for other, _ in known]
    inclusion = events.included(context, tail.event, [other.event for other in others], 1)
    small = tail.admits(context, add(*(other.limit for other in others)), depth)
    return [inclusion, small, *(fact for _, facts in known for fact in facts)]


def _either(context: Context, tail: Tail, cases: list[Term], depth: int) -> list[Fact]:
    inclusion = events.included(context, tail.event, cases, 1)
    if len(cases) > 1:
        with suppress(Refused):
            return [links.from_means(context, tail.claim, 0, 0, inclusion)]
    share = tail.limit / len(cases)
    return [inclusion, *(context.prove(Tail(c, share, tail.symbol).claim, depth) for c in cases)]


def _some(context: Context, tail: Tail, union: Fact, depth: int) -> list[Fact]:
    """`union` bounds the probability by a sum of probabilities; and a series, by a plain one."""
    union, *plain = parts(union)
    for fact in plain:
        with suppress(Refused):
            return [union, fact, tail.admits(context, fact.claim.args[0].args[0], depth)]
    total = union.claim.args[1]
    context.session.remark(
        len(context.session.trail), lambda: ("By the union bound, ", union.claim, ".")
    )
    with suppress(Refused):
        return [union, context.prove(relation(total, tail.symbol, tail.limit))]
    at = inside(context, total, tail.limit)
    for bound in islice(stated_bounds(at.context, at.body), 1) if is_finite(total) else ():
        with suppress(Refused):
            require(
                ops.RANDOM not in bound.ops and at.index in bound.free, "it is the same for all"
            )
            larger = summation(at.index, bound, *total.args[1:])
            small = tail.admits(context, larger, depth)
            return [union, termwise.sums(context, total <= larger, depth), small]
    with suppress(Refused):
        return [union, termwise.sums(context, relation(total, tail.symbol, tail.limit), depth)]
    return [union, context.prove(relation(total, tail.symbol, tail.limit), depth)]


def _by_moment(context: Context, tail: Tail, moment: Moment, depth: int) -> list[Fact]:
    positive = context.entering("one outcome").prove(moment.margin > 0, 1)
    small = tail.admits(context, moment.bound, depth - 1)
    fact = markov(context, tail.event, moment, positive)
    context.session.remark(
        len(context.session.trail), lambda: (f"{moment.name} gives ", fact.claim, ".")
    )
    return [fact, small]


def _by_lemma(context: Context, tail: Tail, offer: lemmas.Offer, depth: int) -> list[Fact]:
    met = offer.hypotheses(depth)
    for other, facts in _tails(context, offer.claim):
        inclusion = events.included(context, tail.event, [other.event], 1)
        offer.announce()
        small = tail.admits(context, other.limit, depth)
        return [inclusion, small, offer.fact(met), *facts]
    raise Refused("it bounds no probability")


def instance_for(context: Context, lemma: Lemma, claim: Term, given: Values) -> Values | None:
    """The likeliest instance of a lemma that the author names as the reason for `claim`."""
    claim = claim.args[0] if claim.op is SURELY else claim
    targets = [probability(tail.event) for tail, _ in _tails(context, claim)]
    targets += (atom for atom in top_atoms(claim) if atom.op in (MEAN, CONDITIONAL))
    return next((v for target in targets for v in instances(context, lemma, target, given)), None)
