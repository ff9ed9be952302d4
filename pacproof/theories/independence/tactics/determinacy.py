"""That a block determines a term: it is one of the block's items, or is built from those."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from pacproof.kernel import Fact, Refused
from pacproof.logic import ops
from pacproof.logic.term import Term, is_number, negation
from pacproof.search.algebra import constant, linear
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.stated.patterns import families, guesses, tidy
from pacproof.search.prove.stochastic.stated.statements import Statement, as_stated, stated_by, sure
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.independence.rules import composed, copied, itself
from pacproof.theories.independence.symbols import ONLY
from pacproof.theories.vectors.symbols import compared_vectors


@lru_cache(maxsize=2000)
def _items(given: Term) -> tuple[Statement, ...]:
    return stated_by(itself(given))


def prove(context: Context, claim: Term) -> Fact:
    term, given = claim.args
    if tidy(term) is tidy(given):
        return context.conclude(claim, itself(given))
    with suppress(Refused):
        return as_stated(context, claim, _items(given))
    with suppress(Refused):
        return context.use(composed(term, given))
    for other in chain(_from_items(context, claim), _equals(context, claim)):
        with suppress(Refused):
            return context.use(copied(term, other, given))
    if term.op is ONLY and (unmet := plainly(context, negation(term.args[0]))):
        return context.conclude(claim, unmet, composed(term, given))
    raise Refused("it is not known to be determined")


def _from_items(context: Context, claim: Term) -> Iterator[Term]:
    """What may be the same term: an event among the items or its negation, or a multiple undone."""
    term, given = claim.args
    for statement in _items(given):
        item, holes = statement.body.args[0], statement.holes
        for values in guesses(item, holes, term) if families(item) == families(term) else ():
            with suppress(Refused):
                known = statement.at(context, values).claim.args[0]
                if term.is_proposition and known.is_proposition:
                    yield from (known, Term(ops.NOT, (known,)))
                elif is_number(term) and is_number(known) and (line := linear(known, term)):
                    yield from [(known - line[1]) / line[0]] * bool(constant(line[0]))


def _equals(context: Context, claim: Term) -> Iterator[Term]:
    """The other sides of the sure equations for what is to be determined."""
    term = claim.args[0]
    for statement in (each for each in sure(context) if each.body.value == "=="):
        for fact in statement.about(context, claim):
            sides = compared_vectors(fact.claim) or fact.claim.args
            for one, other in (sides, sides[::-1]):
                backwards = one is sides[0] or families(one).isdisjoint(families(other))
                if tidy(one) is tidy(term) and (backwards or other.op.conditional):
                    yield other
