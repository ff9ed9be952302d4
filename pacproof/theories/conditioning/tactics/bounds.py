"""What holds of a conditional mean at each outcome, and when one has a mean of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pacproof.kernel import Fact, Refused, detach, parts, require
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.term import ONE, Term, conjunction, conjuncts, num
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.outcomes import drawn
from pacproof.search.prove.stochastic.means import standard
from pacproof.search.prove.stochastic.means.integrability import combined
from pacproof.search.prove.stochastic.means.steps import at_an_outcome
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import tidy
from pacproof.search.prove.stochastic.stated.statements import remembered
from pacproof.theories.conditioning.rules import (
    conditional_dot,
    conditional_expectation,
    total_mean,
)
from pacproof.theories.conditioning.symbols import CONDITIONAL, VECTOR_CONDITIONAL, conditional
from pacproof.theories.probability.rules import always, dominated
from pacproof.theories.vectors.rules import euclidean
from pacproof.theories.vectors.symbols import DOT, NORM, TWO, norm


def known_of(context: Context, body: Term, others: Sequence[Term], depth: int) -> Iterator[Fact]:
    """The standard forms of the conditional means in a claim and its hypotheses, and bounds."""
    own = [site for site in drawn(context, body) if site[1].op.conditional]
    if not own and not depth:
        return
    yield from standard.equations(context, body) if own else ()
    for under, average in dict.fromkeys([*own, *drawn(context, conjunction(*others))]):
        if average.op is CONDITIONAL:
            inner = under.context
            found = list(standard.equations(inner, average))
            forms = [
                x for f in found for _, x in drawn(inner, f.claim.args[1]) if x.op is CONDITIONAL
            ]
            for each in dict.fromkeys([average, *forms]) if (under, average) in own else ():
                for side in (1, -1):
                    with suppress(Refused):
                        found.append(_limit(inner, each, side))
            yield from map(under.closed, found)


def _limit(context: Context, average: Term, side: int) -> Fact:
    def find() -> Fact:
        body, given = average.args
        end = limits(context, body)[side < 0]
        if end is None:
            raise Refused("no limit is known")
        rule = conditional_expectation([(num(side), body), (-side * end, ONE)], ">=", given)
        return at_an_outcome(context.use(rule))

    return remembered(context, ("conditional limit", average, side), find)


def squares(context: Context, body: Term, given: Term) -> Fact:
    """The square of a conditional mean is at most the conditional mean of the square."""
    average = conditional(body, given)
    terms = [(ONE, body**2), (-2 * average, body), (average**2, ONE)]
    rule = conditional_expectation(terms, ">=", given)
    *needs, square = conjuncts(rule.claim.args[0])
    proof = always(context.conclude(square.args[0], opaque=[body, average]))
    fact = at_an_outcome(detach(rule, *map(context.prove, needs), proof))
    return context.conclude(average**2 <= conditional(body**2, given), fact)


def has_mean(context: Context, body: Term) -> Fact:
    """A conditional mean has one, and has a second moment if its body has."""
    body = tidy(body)
    if body.op is CONDITIONAL:
        return context.use(total_mean(*body.args))
    is_square = body.op is ops.POW and body.args[1] is TWO
    if is_square and body.args[0].op is CONDITIONAL:
        bound, facts = squares(context, *body.args[0].args), []
    elif body.op in (DOT, NORM) and body.args[0].op is VECTOR_CONDITIONAL:
        require(body.args[1] in (body.args[0], TWO), "not its length")
        vector, given = body.args[0].args
        length = at_an_outcome(parts(context.use(conditional_dot(vector, vector, given)))[-1])
        bound = squares(context, norm(vector), given) if body.op is DOT else length
        facts = [length, euclidean(body.args[0])]
    else:
        raise Refused("it is no conditional mean")
    larger = bound.claim.args[1]
    facts += [bound, axiom("abs", body), axiom("abs", larger)]
    return combined(context, dominated(body, [(ONE, larger)]), *facts)
