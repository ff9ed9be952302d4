"""The rules of the Poisson and the geometric law."""

from __future__ import annotations

from collections.abc import Callable
from math import factorial

from pacproof.kernel.fact import Fact, mint, rule
from pacproof.kernel.integers import floor
from pacproof.logic.binding import fresh
from pacproof.logic.term import INF, Term, conjunction, eq, implies, is_integer, mul
from pacproof.theories.counts.evaluation import geometric_weight, poisson_weight
from pacproof.theories.counts.symbols import GEOMETRIC, POISSON
from pacproof.theories.elementary.symbols import absolute, ceil, exp, maximum
from pacproof.theories.probability.rules import (
    about,
    check_order,
    known_mean,
    outcome_function,
    parameters_of,
    written_out,
)
from pacproof.theories.probability.symbols import probability
from pacproof.theories.sums.symbols import summation


def _lower_tails(variable: Term, x: Term, up_to: Callable[[Term], Term]) -> Fact:
    """`up_to` gives the probability of an integer or less."""
    weak, strict = (x, x - 1) if is_integer(x) else (floor(x), ceil(x) - 1)
    pairs = (variable <= x, weak), (variable < x, strict)
    claims = (eq(probability(event), up_to(last)) for event, last in pairs)
    return mint(about(variable, conjunction(*claims), x))


@rule
def poisson_support(variable: Term) -> Fact:
    parameters_of(variable, POISSON)
    return mint(about(variable, variable >= 0))


@rule
def poisson_distribution(variable: Term, x: Term) -> Fact:
    (rate,) = parameters_of(variable, POISSON)
    k = fresh("int", rate)
    return _lower_tails(variable, x, lambda last: summation(k, poisson_weight(rate, k), 0, last))


@rule
def poisson_moment(variable: Term, order: int) -> Fact:
    """The mean of ``N*(N - 1)*...``, with `order` factors."""
    (rate,) = parameters_of(variable, POISSON)
    check_order(order)
    falling = mul(*(variable - j for j in range(order)))
    return mint(about(variable, known_mean(falling, rate**order)))


@rule
def poisson_generating(variable: Term, z: Term) -> Fact:
    (rate,) = parameters_of(variable, POISSON)
    return mint(about(variable, known_mean(z**variable, exp(rate * (z - 1))), z))


@rule
def poisson_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone, as a series."""
    (rate,) = parameters_of(variable, POISSON)
    k = fresh("int", body)
    weighted = outcome_function(body, variable, k) * poisson_weight(rate, k)
    return mint(about(variable, written_out(body, summation(k, weighted, 0, INF))))


@rule
def geometric_support(variable: Term) -> Fact:
    parameters_of(variable, GEOMETRIC)
    return mint(about(variable, variable >= 1))


@rule
def geometric_distribution(variable: Term, x: Term) -> Fact:
    (p,) = parameters_of(variable, GEOMETRIC)
    return _lower_tails(variable, x, lambda last: 1 - (1 - p) ** maximum(last, 0))


@rule
def geometric_moment(variable: Term, order: int) -> Fact:
    """The mean of ``N*(N + 1)*...``, with `order` factors."""
    (p,) = parameters_of(variable, GEOMETRIC)
    check_order(order)
    rising = mul(*(variable + j for j in range(order)))
    return mint(about(variable, known_mean(rising, factorial(order) / p**order)))


@rule
def geometric_generating(variable: Term, z: Term) -> Fact:
    (p,) = parameters_of(variable, GEOMETRIC)
    claim = known_mean(z**variable, p * z / (1 - (1 - p) * z))
    return mint(about(variable, implies((1 - p) * absolute(z) < 1, claim), z))


@rule
def geometric_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone, as a series."""
    (p,) = parameters_of(variable, GEOMETRIC)
    k = fresh("int", body)
    weighted = outcome_function(body, variable, k) * geometric_weight(p, k)
    return mint(about(variable, written_out(body, summation(k, weighted, 1, INF))))
