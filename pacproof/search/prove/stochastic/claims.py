"""Taking a claim about random terms apart by its logic, and the order in which it is tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from pacproof.kernel import Fact, Refused, require
from pacproof.logic import ops
from pacproof.logic.term import FALSE, Term
from pacproof.search.algebra import top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move, first_to_work
from pacproof.search.prove.stochastic import averaging, links, splits, tails, termwise
from pacproof.search.prove.stochastic.abstraction import outcomes, plain
from pacproof.search.prove.stochastic.means import series
from pacproof.search.prove.stochastic.means.integrability import has_mean
from pacproof.search.prove.stochastic.stated.statements import as_stated
from pacproof.search.prove.structured import claims as structured
from pacproof.search.prove.structured.quantifiers import is_existence, with_witness
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.independence.symbols import ALIKE, DETERMINED, IID, INDEPENDENT
from pacproof.theories.independence.tactics import determinacy, grouping, same_laws, sums_of_laws
from pacproof.theories.probability.rules import always, pointwise
from pacproof.theories.probability.symbols import MEAN, SURELY
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import NORM, compared_vectors
from pacproof.theories.vectors.tactics.bilinearity import equal_vectors


def prove(context: Context, claim: Term, depth: int) -> Fact:
    op = claim.op
    if op is SURELY:
        return always(_at_each_outcome(context, claim.args[0], depth))
    if op is ops.CONVERGES and claim.args[0].op is MEAN:
        return has_mean(context, claim.args[0].args[0])
    if op is ops.CONVERGES and claim.args[0].op is SUM:
        with suppress(Refused):
            found = series.exchanged(context, series.of_bodies(claim.args[0]))
            return context.conclude(claim, found[0])
    if op is DETERMINED:
        return determinacy.prove(context, claim)
    if op is INDEPENDENT:
        return _named(context, "independence", partial(grouping.prove, context, claim, depth))
    if op in (IID, ALIKE):
        return _named(context, "independence", partial(same_laws.prove, context, claim, depth))
    if ops.RANDOM not in claim.ops:
        with suppress(Refused):
            return plainly(context, claim) or plain.prove(context, claim, depth)
        require(bool(depth) or claim is FALSE, "the hypotheses that are not random do not show it")
        if claim.op is ops.REL:
            return links.from_means(
                context, claim, 1 + ("one outcome" not in context.within), depth
            )
    if op in (ops.TRUE, ops.AND, ops.IMPLIES, ops.FORALL, ops.ISINT) or (
        op is ops.NOT and claim.args[0].op in (ops.AND, ops.OR, ops.IMPLIES)
    ):
        return structured.prove(context, claim, depth)
    if claim.value == "==" and (sides := compared_vectors(claim)):
        with suppress(Refused):
            return equal_vectors(context, *sides, lambda c: context.prove(c, depth))
    with suppress(Refused):
        return as_stated(context, claim)
    return compare(context, claim, depth)


def compare(context: Context, claim: Term, depth: int) -> Fact:
    return first_to_work(context, _moves(context, claim, depth), depth)


def _named(context: Context, method: str, prove: Callable[[], Fact]) -> Fact:
    fact = prove()
    context.session.methods.append(method)
    return fact


def _at_each_outcome(context: Context, body: Term, depth: int) -> Fact:
    if body.op is ops.CONVERGES and body.args[0].op is SUM:
        with suppress(Refused):
            return pointwise(series.exchanged(context, body.args[0])[1])
    if not any(op.conditional for op in body.ops) or body.op is not ops.REL:
        return outcomes.prove(context, body, depth)
    return first_to_work(context, averaging.conditional_moves(context, body, depth), depth)


def _moves(context: Context, claim: Term, depth: int) -> Iterator[Move]:
    for fact in context.facts:
        if is_existence(fact.claim) and fact.claim not in context.within:
            yield Move("", partial(with_witness, context, claim, fact))
    whole = "one outcome" not in context.within
    # A function of a mean calls for convexity sooner than for a comparison at each outcome.
    curved = any(a.op not in (MEAN, SUM) and MEAN in a.ops for a in top_atoms(claim))
    lengths = any(a.op is MEAN and a.args[0].op in (NORM, absolute) for a in top_atoms(claim))
    yield Move("", lambda _: links.as_written(context, claim, 0))
    yield from averaging.of_statements(context, claim) if whole else ()
    yield from tails.between_probabilities(context, claim) if whole else ()
    yield Move("", lambda _: links.from_means(context, claim, 0, 0))
    yield from averaging.moves(context, claim, 0) if whole and not curved else ()
    yield Move("", lambda _: links.from_means(context, claim, 1, 0))
    if not depth:
        return
    yield Move("", partial(links.as_written, context, claim))
    for moves in (
        (splits.moves, tails.moves, termwise.moves, links.by_lemmas, sums_of_laws.moves)
        if whole
        else ()
    ):
        with suppress(Refused):
            yield from moves(context, claim)
    linked = [Move("", partial(links.from_means, context, claim, 2))]
    averaged = averaging.moves(context, claim, depth) if whole else iter(())
    yield from chain(linked, averaged) if curved or lengths else chain(averaged, linked)
    yield Move("", partial(links.as_scalars, context, claim))
