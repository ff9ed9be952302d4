"""The rules of Rademacher's law."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, rule
from pacproof.logic.term import Term, add, disjunction, eq
from pacproof.theories.probability.rules import known_mean, outcome_function, parameters_of
from pacproof.theories.rademacher.symbols import RADEMACHER, SIGNS


@rule
def rademacher_support(variable: Term) -> Fact:
    parameters_of(variable, RADEMACHER)
    return mint(disjunction(*(eq(variable, sign) for sign in SIGNS)))


@rule
def rademacher_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone is the average of its two values."""
    parameters_of(variable, RADEMACHER)
    return mint(known_mean(body, add(*(outcome_function(body, variable, s) for s in SIGNS)) / 2))
