"""Moves that put simpler claims in place of a bound on a size."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, require
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import HALF, ONE, Term, conjunction, indicator, relation
from pacproof.search.algebra import canonical, gap, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic.averaging import symbol_of
from pacproof.search.prove.stochastic.convexity import cauchy_schwarz
from pacproof.search.prove.stochastic.links import averaged
from pacproof.search.prove.stochastic.means.integrability import is_integrable, pieces
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import tidy
from pacproof.search.prove.stochastic.stated.statements import sure
from pacproof.search.prove.structured.quantifiers import denial
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import linear_mean
from pacproof.theories.probability.symbols import MEAN, mean
from pacproof.theories.vectors.symbols import NORM


def moves(context: Context, claim: Term) -> Iterator[Move]:
    for atom in top_atoms(claim) if claim.value in ("<", "<=", ">", ">=") else ():
        line = linear(gap(claim), atom) if MEAN in atom.ops else None
        if line is None or not plainly(context, line[0] < 0):
            continue
        bound, size = canonical(-line[1] / line[0]), atom.args[0]
        if atom.op is absolute:
            both = (relation(bound, symbol_of(claim), sign * size) for sign in (1, -1))
            yield Move("cases", partial(_on_both_signs, context, claim, conjunction(*both), size))
            continue
        for other in _off_an_event(context, size) if atom.op is MEAN else ():
            yield Move("cases", partial(_through, context, claim, atom, other))
        if atom.op is MEAN and (size.op in (NORM, absolute) or size.args[1:] == (HALF,)):
            yield Move("Jensen's inequality", partial(_by_its_square, context, claim, size, bound))


def _off_an_event(context: Context, term: Term) -> Iterator[Term]:
    """Bounds on it, from one that a hypothesis gives on an event and one that always holds."""
    high = limits(context, term).high
    for statement in sure(context) if high is not None else ():
        if statement.body.op is ops.IMPLIES and not statement.holes:
            event, bound = statement.body.args
            line = linear(gap(bound), tidy(term)) if bound.op is ops.REL else None
            if line and high is not None and not (low := canonical(-line[1] / line[0])).random:
                yield from (low + rise * indicator(denial(event)) for rise in (high, high - low))


def _through(context: Context, claim: Term, average: Term, larger: Term, depth: int) -> Fact:
    """By the claim about the mean of something larger, which has one indicator in it."""
    [chance] = (atom for atom in top_atoms(larger) if atom.random)
    bound = substitute(canonical(larger), {chance: mean(chance)})
    facts = [averaged(context, context.prove(average.args[0] <= larger, depth))]
    facts.append(
        context.use(linear_mean(larger, pieces(context, larger, lambda part: not part.random)))
    )
    facts.append(context.prove(substitute(tidy(claim), {average: bound}), depth))
    return context.conclude(claim, *facts)


def _on_both_signs(context: Context, claim: Term, both: Term, term: Term, depth: int) -> Fact:
    return context.conclude(claim, context.prove(both, depth), axiom("abs", term))


def _by_its_square(context: Context, claim: Term, size: Term, bound: Term, depth: int) -> Fact:
    """The square of a mean is at most the mean of the square."""
    second = mean(canonical(size**2))
    require(is_integrable(context, second.args[0]), "it has no second moment")
    small = context.prove(relation(bound**2, symbol_of(claim), second), depth)
    facts = [cauchy_schwarz(context, size, ONE), context.prove(bound >= 0, depth), small]
    below = context.conclude(relation(bound, symbol_of(claim), mean(size)), *facts, opaque=[bound])
    return context.conclude(claim, below)
