"""The rules of the normal law."""

from __future__ import annotations

from math import comb, prod

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.binding import fresh
from pacproof.logic.term import INF, NEG_INF, Term, add, conjunction, eq
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import PI, absolute, exp, sqrt
from pacproof.theories.gaussian.evaluation import density
from pacproof.theories.gaussian.symbols import NORMAL, Phi
from pacproof.theories.probability.rules import (
    about,
    known_mean,
    outcome_function,
    parameters_of,
    written_out,
)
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
def normal_mean(variable: Term, body: Term) -> Fact:
    """The mean of a function of the variable alone is its integral against the density."""
    centre, deviation = parameters_of(variable, NORMAL)
    t = fresh("real", body)
    weighted = outcome_function(body, variable, centre + deviation * t) * density(t)
    return mint(about(variable, written_out(body, integral(t, weighted, NEG_INF, INF))))


@rule
def normal_deviation(variable: Term) -> Fact:
    """The mean distance from the centre."""
    centre, deviation = parameters_of(variable, NORMAL)
    return mint(about(variable, known_mean(absolute(variable - centre), deviation * sqrt(2 / PI))))
