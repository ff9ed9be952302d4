"""The axioms of the uniform law."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, rule
from pacproof.logic.binding import fresh
from pacproof.logic.term import Term, add, conjunction, eq
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import maximum, minimum
from pacproof.theories.probability.rules import (
    about,
    check_order,
    known_mean,
    outcome_function,
    parameters_of,
    written_out,
)
from pacproof.theories.probability.symbols import probability
from pacproof.theories.uniform.symbols import UNIFORM


@rule
def uniform_support(variable: Term) -> Fact:
    low, high = parameters_of(variable, UNIFORM)
    return mint(about(variable, conjunction(low < variable, variable < high)))


@rule
def uniform_distribution(variable: Term, x: Term) -> Fact:
    low, high = parameters_of(variable, UNIFORM)
    value = (minimum(maximum(x, low), high) - low) / (high - low)
    claims = (eq(probability(event), value) for event in (variable <= x, variable < x))
    return mint(about(variable, conjunction(*claims), x))


@rule
def uniform_moment(variable: Term, order: int) -> Fact:
    low, high = parameters_of(variable, UNIFORM)
    check_order(order)
    products = (low**j * high ** (order - j) for j in range(1, order))
    value = add(low**order, *products, high**order) / (order + 1)
    return mint(about(variable, known_mean(variable**order, value)))


@rule
def uniform_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone is its average over the interval."""
    low, high = parameters_of(variable, UNIFORM)
    t = fresh("real", body)
    total = integral(t, outcome_function(body, variable, t), low, high)
    return mint(about(variable, written_out(body, total, 1 / (high - low))))
