"""The axioms of the uniform law."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.binding import fresh
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import Term, add, conjunction, converges, eq, implies, is_number
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import maximum, minimum
from pacproof.theories.probability.evaluation import replace_outcome
from pacproof.theories.probability.rules import about, known_mean, parameters_of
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
    require(type(order) is int and 1 <= order <= 16, "the order is 1 to 16")
    products = (low**j * high ** (order - j) for j in range(1, order))
    value = add(low**order, *products, high**order) / (order + 1)
    return mint(about(variable, known_mean(variable**order, value)))


@rule
def uniform_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone is its average over the interval."""
    low, high = parameters_of(variable, UNIFORM)
    require(is_number(body) and random_variables(body) == [variable], "not a function of it")
    t = fresh("real", body)
    total = integral(t, replace_outcome(body, variable, t), low, high)
    return mint(about(variable, implies(converges(total), known_mean(body, total / (high - low)))))
