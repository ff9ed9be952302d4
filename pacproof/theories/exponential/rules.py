"""The rules of the exponential law and of Laplace's."""

from __future__ import annotations

from math import factorial, perm

from pacproof.kernel.fact import Fact, mint, rule
from pacproof.logic.binding import fresh
from pacproof.logic.term import INF, NEG_INF, Term, add, conjunction, eq, implies
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.exponential.symbols import EXPONENTIAL, LAPLACE
from pacproof.theories.probability.rules import (
    about,
    check_order,
    known_mean,
    outcome_function,
    parameters_of,
    written_out,
)
from pacproof.theories.probability.symbols import probability


def _lower_tails(variable: Term, x: Term, value: Term) -> Fact:
    claims = (eq(probability(event), value) for event in (variable <= x, variable < x))
    return mint(about(variable, conjunction(*claims), x))


@rule
def exponential_support(variable: Term) -> Fact:
    parameters_of(variable, EXPONENTIAL)
    return mint(about(variable, variable > 0))


@rule
def exponential_distribution(variable: Term, x: Term) -> Fact:
    (rate,) = parameters_of(variable, EXPONENTIAL)
    return _lower_tails(variable, x, 1 - exp(-rate * maximum(x, 0)))


@rule
def exponential_moment(variable: Term, order: int) -> Fact:
    (rate,) = parameters_of(variable, EXPONENTIAL)
    check_order(order)
    return mint(about(variable, known_mean(variable**order, factorial(order) / rate**order)))


@rule
def exponential_generating(variable: Term, t: Term) -> Fact:
    (rate,) = parameters_of(variable, EXPONENTIAL)
    claim = known_mean(exp(t * variable), rate / (rate - t))
    return mint(about(variable, implies(t < rate, claim), t))


@rule
def exponential_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone is its integral against the density."""
    (rate,) = parameters_of(variable, EXPONENTIAL)
    t = fresh("real", body)
    weighted = outcome_function(body, variable, t) * rate * exp(-rate * t)
    return mint(about(variable, written_out(body, integral(t, weighted, 0, INF))))


@rule
def laplace_distribution(variable: Term, x: Term) -> Fact:
    centre, scale = parameters_of(variable, LAPLACE)
    below, above = (exp(minimum(u, 0) / scale) for u in (x - centre, centre - x))
    return _lower_tails(variable, x, (1 + below - above) / 2)


@rule
def laplace_moment(variable: Term, order: int) -> Fact:
    centre, scale = parameters_of(variable, LAPLACE)
    check_order(order)
    summands = (perm(order, j) * scale**j * centre ** (order - j) for j in range(0, order + 1, 2))
    return mint(about(variable, known_mean(variable**order, add(*summands))))


@rule
def laplace_generating(variable: Term, t: Term) -> Fact:
    centre, scale = parameters_of(variable, LAPLACE)
    claim = known_mean(exp(t * variable), exp(t * centre) / (1 - (t * scale) ** 2))
    return mint(about(variable, implies((t * scale) ** 2 < 1, claim), t))


@rule
def laplace_mean(variable: Term, body: Term, shift: Term) -> Fact:
    """The same as for the exponential law. The integral is over the values of the shifted one."""
    centre, scale = parameters_of(variable, LAPLACE)
    t = fresh("real", body, shift)
    density = exp(-absolute(t - shift - centre) / scale) / (2 * scale)
    total = integral(t, outcome_function(body, variable, t - shift) * density, NEG_INF, INF)
    return mint(about(variable, written_out(body, total), shift))
