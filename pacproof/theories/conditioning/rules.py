"""The rules for conditional means. That the condition determines one is `composed`."""

from __future__ import annotations

from collections.abc import Sequence

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.term import (
    ORDERINGS,
    Term,
    add,
    conjunction,
    eq,
    implies,
    is_number,
    relation,
)
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.independence.symbols import apart, determined, together
from pacproof.theories.probability.outcomes import at_outcome
from pacproof.theories.probability.rules import check_vector, known_mean
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.vectors.symbols import dot, norm


@rule
def conditional_expectation(
    combination: Sequence[tuple[Term, Term]], symbol: str, given: Term
) -> Fact:
    """What surely holds of ``sum of c*body`` holds of ``sum of c*Mean(body | given)``.

    The coefficients may be random, if `given` determines them. They need no means of their own.
    """
    require(symbol in ORDERINGS, "not an order")
    require(all(is_number(c) and is_number(body) for c, body in combination), "not numbers")
    bodies = relation(add(*(c * body for c, body in combination)), symbol, 0)
    means = (c * (conditional(body, given) if body.random else body) for c, body in combination)
    needs = (conjunction(determined(c, given), integrable(body)) for c, body in combination)
    claim = surely(relation(add(*means), symbol, 0))
    return mint(implies(conjunction(*needs, surely(bodies)), claim))


@rule
def total_mean(body: Term, given: Term) -> Fact:
    """The mean of a conditional mean is the mean."""
    require(is_number(body), "not a number")
    return mint(implies(integrable(body), known_mean(conditional(body, given), mean(body))))


@rule
def tower(body: Term, finer: Term, given: Term) -> Fact:
    """To condition on more, and then on less, is to condition on less."""
    require(is_number(body), "not a number")
    twice = conditional(conditional(body, finer), given)
    conditions = conjunction(integrable(body), determined(given, finer))
    return mint(implies(conditions, surely(eq(twice, conditional(body, given)))))


@rule
def conditional_dot(vector: Term, other: Term, given: Term) -> Fact:
    """The inner product with what is determined passes through a conditional mean.

    The mean of the norm bounds the norm of the mean, too.
    """
    check_vector(vector)
    require(other.sort == "vector", "not a vector")
    product, average = dot(vector, other), conditional(vector, given)
    passes = surely(eq(conditional(product, given), dot(average, other)))
    conditions = conjunction(determined(other, given), integrable(product))
    small = surely(norm(average) <= conditional(norm(vector), given))
    return mint(implies(integrable(vector), conjunction(implies(conditions, passes), small)))


@rule
def freeze(
    function: Term,
    known: Sequence[tuple[Term, Term]],
    fresh: Sequence[tuple[Term, Term]],
    given: Term,
) -> Fact:
    """Of a fixed function of what is determined and what is independent, average the latter alone.

    `known` and `fresh` pair each variable of `function` with the random term that it stands for.
    """
    pairs = [*known, *fresh]
    variables = {x for x, _ in pairs}
    require(is_number(function) and not function.random, "the function must not be random")
    require(len(variables) == len(pairs), "a variable has two values")
    require(all(variables.isdisjoint(value.free) for _, value in pairs), "a value mentions one")
    inner = _at(function, fresh)
    body, average = _at(inner, known), _at(mean(inner), known)
    conditions = conjunction(
        *(determined(value, given) for _, value in known),
        apart(together(*(value for _, value in fresh)), given),
        integrable(body),
    )
    claim = conjunction(_at(integrable(inner), known), eq(conditional(body, given), average))
    return mint(implies(conditions, surely(claim)))


def _at(term: Term, values: Sequence[tuple[Term, Term]]) -> Term:
    for x, value in values:
        term = at_outcome(term, x, value)
    return term
