"""The rules of the normal law."""

from __future__ import annotations

from math import comb, prod

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.term import Term, add, conjunction, eq
from pacproof.theories.elementary.symbols import PI, absolute, exp, sqrt
from pacproof.theories.gaussian.symbols import NORMAL, Phi
from pacproof.theories.probability.rules import about, known_mean, parameters_of
from pacproof.theories.probability.symbols import probability


@rule
def normal_distribution(variable: Term, x: Term) -> Fact:
    centre, deviation = parameters_of(variable, NORMAL)
    value = Phi((x - centre) / deviation)
    claims = (eq(probability(event), value) for event in (variable <= x, variable < x))
    return mint(about(variable, conjunction(*claims), x))


@rule
def normal_generating(variable: Term, t: Term) -> Fact:
    centre, deviation = parameters_of(variable, NORMAL)
    value = exp(t * centre + (t * deviation) ** 2 / 2)
    return mint(about(variable, known_mean(exp(t * variable), value), t))


@rule
def normal_moment(variable: Term, order: int) -> Fact:
    centre, deviation = parameters_of(variable, NORMAL)
    require(1 <= order <= 16, "the order is 1 to 16")
    summands = (
        comb(order, j) * prod(range(1, j, 2)) * deviation**j * centre ** (order - j)
        for j in range(0, order + 1, 2)
    )
    return mint(about(variable, known_mean(variable**order, add(*summands))))


@rule
def normal_deviation(variable: Term) -> Fact:
    """The mean distance from the centre."""
    centre, deviation = parameters_of(variable, NORMAL)
    return mint(about(variable, known_mean(absolute(variable - centre), deviation * sqrt(2 / PI))))
