"""The axioms of the binomial law."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.binding import fresh
from pacproof.logic.domain import own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import Term, conjunction, converges, implies, mul, relation
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.counting.symbols import binomial
from pacproof.theories.probability.evaluation import replace_outcome
from pacproof.theories.probability.rules import about, known_mean, parameters_of
from pacproof.theories.probability.symbols import mean, probability
from pacproof.theories.sums.symbols import summation


@rule
def finitely_many_values(body: Term) -> Fact:
    """A function of finitely many binomial variables is integrable."""
    require(all(v.law is BINOMIAL for v in random_variables(body)), "not of binomial variables")
    require(not any(v.loose for v in random_variables(body)), "a whole family")
    return mint(converges(mean(body)))


@rule
def binomial_support(variable: Term) -> Fact:
    n, _ = parameters_of(variable, BINOMIAL)
    return mint(about(variable, conjunction(variable >= 0, variable <= n)))


@rule
def binomial_mass(variable: Term, body: Term) -> Fact:
    """The mean of a function of one binomial variable, as a sum."""
    n, p = parameters_of(variable, BINOMIAL)
    require(random_variables(body) == [variable], "not a function of this variable alone")
    k = fresh("int", body)
    weighted = binomial(n, k) * p**k * (1 - p) ** (n - k) * replace_outcome(body, variable, k)
    return mint(about(variable, known_mean(body, summation(k, weighted, 0, n))))


@rule
def binomial_generating(variable: Term, z: Term) -> Fact:
    n, p = parameters_of(variable, BINOMIAL)
    return mint(about(variable, known_mean(z**variable, (1 - p + p * z) ** n), z))


@rule
def binomial_moment(variable: Term, order: int) -> Fact:
    """The mean of ``S*(S - 1)*...``, with `order` factors."""
    n, p = parameters_of(variable, BINOMIAL)
    require(1 <= order <= 16, "the order is 1 to 16")
    falling = mul(*(variable - j for j in range(order)))
    return mint(about(variable, known_mean(falling, mul(*(n - j for j in range(order)), p**order))))


@rule
def binomial_order(first: Term, second: Term, threshold: Term, strict: bool) -> Fact:
    """More trials, or likelier ones, make a high count likelier."""
    (m, p), (n, q) = parameters_of(first, BINOMIAL), parameters_of(second, BINOMIAL)
    low, high = (
        probability(relation(s, ">" if strict else ">=", threshold)) for s in (first, second)
    )
    conditions = conjunction(own_condition(second), m <= n, p <= q)
    return mint(about(first, implies(conditions, low <= high), threshold))
