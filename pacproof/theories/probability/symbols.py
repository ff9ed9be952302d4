"""The mean of a number, and that a proposition holds with probability 1."""

from __future__ import annotations

from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.operators import BigOperator, of_numbers
from pacproof.logic.ops import of_propositions
from pacproof.logic.term import Operand, Term, indicator, lift
from pacproof.theories.probability.evaluation import holds_surely, mean_value


def _inside(average: Term) -> Term:
    return surely(domain(average.args[0]))


MEAN = BigOperator(
    name="mean",
    sort=of_numbers(1),
    averages=True,
    converges=True,
    inside=_inside,
    needs_convergence=lambda mean: mean.args[0].random and mean.args[0].op is not ops.IND,
    value=mean_value,
)

SURELY = BigOperator(
    name="surely",
    sort=of_propositions(1),
    averages=True,
    inside=_inside,
    value=holds_surely,
)


def mean(body: Operand) -> Term:
    return Term(MEAN, (lift(body),))


def probability(event: Term) -> Term:
    return mean(indicator(event))


def variance(term: Term) -> Term:
    return mean((term - mean(term)) ** 2)


def surely(claim: Term) -> Term:
    """That `claim` holds with probability 1: how a formula about random variables is meant."""
    return Term(SURELY, (claim,)) if claim.random else claim
