"""Series of means of what is not negative, such as the probabilities of endlessly many events."""

from __future__ import annotations

from contextlib import suppress

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    detach,
    discharge,
    generalize,
    parts,
    require,
    specialize,
    suppose,
)
from pacproof.logic.binding import body_at, opened
from pacproof.logic.term import ONE, Term, add, conjuncts
from pacproof.search.algebra import grouped
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.means.derived import ANY_SUM, along
from pacproof.search.prove.stochastic.means.estimates import stated_bounds
from pacproof.search.prove.structured.quantifiers import Inside, inside
from pacproof.theories.probability.rules import pointwise, tonelli
from pacproof.theories.probability.symbols import MEAN, mean
from pacproof.theories.sums.rules import split, termwise
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.linearity import peeled


def exchanged(context: Context, total: Term) -> list[Fact]:
    """That the series of the means converges, that `total` surely does, that it has a mean, which
    is that series; and last, the series against one of the stated bounds on its terms.
    """
    at = inside(context, total)
    for each in stated_bounds(at.context, mean(at.body)):
        with suppress(Refused):
            bound = summation(at.index, each, *total.args[1:])
            found = parts(context.use(parts(context.use(tonelli(total, [], bound), 1))[0], 1))
            rule = termwise([(ONE, bound), (-ONE, found[-1].claim.args[1])], ">=")
            return [*found, context.knowing(found[0]).use(rule, 1)]
    raise Refused("the series is not known to converge")


def above_each_term(context: Context, total: Term, finite: Fact, at: Inside, sign: Fact) -> Fact:
    """A random series that is surely `finite` is at least 0, and at least its term `at` an index.

    `sign` says that this term is not negative, whatever the index.
    """

    def not_negative(part: Term, *known: Fact) -> Fact:
        rule = termwise([(ONE, part)], ">=")
        j, wanted = opened(conjuncts(rule.claim.args[0])[-1], at.index, context.hypotheses)
        each = context.conclude(
            wanted, specialize(generalize(sign, at.index), j), opaque=[body_at(total, j)]
        )
        return detach(rule, generalize(each, j), *known)

    cut = parts(at.context.use(split(total, at.index)))
    halves = detach(cut[0], pointwise(finite))
    whole = parts(detach(cut[1], halves))[-1]
    head, rest = whole.claim.args[1].args
    before = head.rebuilt([head.args[0], head.args[1], at.index - 1])
    facts = [
        whole,
        along(head, peeled(ANY_SUM)),
        *(not_negative(p, halves) for p in (before, rest)),
    ]
    above = at.context.conclude(at.body <= total, suppose(at.guard), *facts)
    return conjoin(not_negative(total, pointwise(finite)), discharge(above, at.guard))


def of_bodies(total: Term) -> Term:
    """The random series of whose terms `total` adds up the means."""
    index, term = opened(total)
    groups = grouped(term, lambda atom: atom.op is MEAN).items()
    require(all([k for _, k in monomial] == [1] for monomial, _ in groups), "it is not linear")
    return summation(index, add(*(c * m[0][0].args[0] for m, c in groups)), *total.args[1:])
