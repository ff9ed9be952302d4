"""The mean of a number or a vector, and that a proposition holds with probability 1.

`Mean(f)` is the integral if that of `abs(f)` is finite, and else 0. For a vector, the norm must
have a mean. `surely(A)` is not random. A member `X(i)` of a family is a random variable for each
value of its arguments, which are not random, and is jointly measurable in them and the outcome.

A function `at` a random argument is, at each outcome, the function at the argument's value there. A
mean in the function does not average over the argument. `X(N)` is such a term, so it has no law and
inherits no independence.
"""

from __future__ import annotations

from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.operators import BigOperator, of_numbers
from pacproof.logic.ops import of_propositions
from pacproof.logic.term import TRUE, Operand, Term, conjunction, converges, indicator, lift
from pacproof.theories.probability.evaluation import holds_surely, mean_over_outcomes, mean_value
from pacproof.theories.vectors.symbols import norm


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

VECTOR_MEAN = BigOperator(
    name="vector_mean",
    sort=lambda args, value: (
        "vector" if value is None and [arg.sort for arg in args] == ["vector"] else None
    ),
    averages=True,
    inside=lambda average: conjunction(_inside(average), integrable(average.args[0])),
    value=mean_over_outcomes,
)


def mean(body: Operand) -> Term:
    body = lift(body)
    return Term(VECTOR_MEAN if body.sort == "vector" else MEAN, (body,))


def integrable(body: Term) -> Term:
    """That the mean of `body` exists. Indicators and constants need no proof."""
    if body.op is ops.IND or not body.random:
        return TRUE
    return converges(mean(norm(body) if body.sort == "vector" else body))


def probability(event: Term) -> Term:
    return mean(indicator(event))


def variance(term: Term) -> Term:
    return mean((term - mean(term)) ** 2)


def covariance(first: Term, second: Term) -> Term:
    return mean((first - mean(first)) * (second - mean(second)))


def surely(claim: Term) -> Term:
    """That `claim` holds with probability 1: how a formula about random variables is meant."""
    return Term(SURELY, (claim,)) if claim.random else claim
