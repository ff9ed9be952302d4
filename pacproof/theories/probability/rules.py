"""The rules for means, and the axioms of the binomial and normal distributions."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, prod

from pacproof.kernel.fact import Fact, mint, require
from pacproof.kernel.wellformed import ORDERINGS, is_fixed, is_number
from pacproof.logic.binding import fresh, summation
from pacproof.logic.domain import own_condition
from pacproof.logic.term import (
    PI,
    TRUE,
    Phi,
    Term,
    absolute,
    add,
    binomial,
    conjunction,
    converges,
    eq,
    exp,
    implies,
    mean,
    mul,
    probability,
    relation,
    sqrt,
    surely,
)
from pacproof.theories.probability.evaluation import random_variables, replace_outcome


def integrable(body: Term) -> Term:
    """That the mean of `body` exists. Indicators and constants need no proof."""
    return TRUE if body.op == "ind" or not body.random else converges(mean(body))


def _means(combination: Sequence[tuple[Term, Term]]) -> Term:
    return add(*(c * (mean(body) if body.random else body) for c, body in combination))


def expectation(combination: Sequence[tuple[Term, Term]], symbol: str) -> Fact:
    """What surely holds of ``sum of c*body`` holds of ``sum of c*Mean(body)``."""
    require(symbol in ORDERINGS, "not an order")
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(is_number(body) for _, body in combination), "a mean is of a number")
    bodies = relation(add(*(c * body for c, body in combination)), symbol, 0)
    conditions = conjunction(*(integrable(body) for _, body in combination), surely(bodies))
    return mint(implies(conditions, relation(_means(combination), symbol, 0)))


def linear_mean(body: Term, combination: Sequence[tuple[Term, Term]]) -> Fact:
    """What surely equals ``sum of c*g``, for integrable g, has the mean ``sum of c*Mean(g)``."""
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(map(is_number, (body, *(g for _, g in combination)))), "a mean is of a number")
    same = surely(eq(body, add(*(c * g for c, g in combination))))
    conditions = conjunction(*(integrable(g) for _, g in combination), same)
    return mint(implies(conditions, _known_mean(body, _means(combination))))


def null_mean(body: Term) -> Fact:
    """What is never negative and has mean 0 is surely 0."""
    require(is_number(body), "a mean is of a number")
    conditions = conjunction(integrable(body), surely(body >= 0), mean(body) <= 0)
    return mint(implies(conditions, surely(eq(body, 0))))


def dominated(body: Term, bounds: Sequence[tuple[Term, Term]]) -> Fact:
    """What is surely at most ``sum of c*|g|`` in size, for integrable g, is integrable."""
    require(all(is_fixed(c) for c, _ in bounds), "a random coefficient")
    small = surely(absolute(body) <= add(*(c * absolute(g) for c, g in bounds)))
    conditions = conjunction(*(integrable(g) for _, g in bounds), small)
    return mint(implies(conditions, converges(mean(body))))


def finitely_many_values(body: Term) -> Fact:
    """A function of finitely many binomial variables is integrable."""
    laws = {variable.value[1] for variable in random_variables(body)}
    require(laws <= {"binomial"}, "not a function of binomial variables")
    require(not any(v.loose for v in random_variables(body)), "a whole family")
    return mint(converges(mean(body)))


def _about(variable: Term, claim: Term, *fixed: Term) -> Fact:
    require(all(map(is_fixed, fixed)), "must not be random")
    return mint(implies(own_condition(variable), claim))


def _parameters(variable: Term, law: str) -> tuple[Term, ...]:
    require(variable.op == "random" and variable.value[1] == law, f"not a {law} variable")
    require(is_number(variable), "a whole family, which has no joint law")
    return variable.args[:2]


def _known_mean(body: Term, value: Term) -> Term:
    return conjunction(converges(mean(body)), eq(mean(body), value))


def binomial_support(variable: Term) -> Fact:
    n, _ = _parameters(variable, "binomial")
    return _about(variable, conjunction(variable >= 0, variable <= n))


def binomial_mass(variable: Term, body: Term) -> Fact:
    """The mean of a function of one binomial variable, as a sum."""
    n, p = _parameters(variable, "binomial")
    require(random_variables(body) == [variable], "not a function of this variable alone")
    k = fresh("int", body)
    weighted = binomial(n, k) * p**k * (1 - p) ** (n - k) * replace_outcome(body, variable, k)
    return _about(variable, _known_mean(body, summation(k, weighted, 0, n)))


def binomial_generating(variable: Term, z: Term) -> Fact:
    n, p = _parameters(variable, "binomial")
    return _about(variable, _known_mean(z**variable, (1 - p + p * z) ** n), z)


def binomial_moment(variable: Term, order: int) -> Fact:
    """The mean of ``S*(S - 1)*...``, with `order` factors."""
    n, p = _parameters(variable, "binomial")
    require(1 <= order <= 16, "the order is 1 to 16")
    falling = mul(*(variable - j for j in range(order)))
    return _about(variable, _known_mean(falling, mul(*(n - j for j in range(order)), p**order)))


def binomial_order(first: Term, second: Term, threshold: Term, strict: bool) -> Fact:
    """More trials, or likelier ones, make a high count likelier."""
    (m, p), (n, q) = _parameters(first, "binomial"), _parameters(second, "binomial")
    low, high = (
        probability(relation(s, ">" if strict else ">=", threshold)) for s in (first, second)
    )
    conditions = conjunction(own_condition(second), m <= n, p <= q)
    return _about(first, implies(conditions, low <= high), threshold)


def normal_distribution(variable: Term, x: Term) -> Fact:
    centre, deviation = _parameters(variable, "normal")
    value = Phi((x - centre) / deviation)
    claims = (eq(probability(event), value) for event in (variable <= x, variable < x))
    return _about(variable, conjunction(*claims), x)


def normal_generating(variable: Term, t: Term) -> Fact:
    centre, deviation = _parameters(variable, "normal")
    value = exp(t * centre + (t * deviation) ** 2 / 2)
    return _about(variable, _known_mean(exp(t * variable), value), t)


def normal_moment(variable: Term, order: int) -> Fact:
    centre, deviation = _parameters(variable, "normal")
    require(1 <= order <= 16, "the order is 1 to 16")
    summands = (
        comb(order, j) * prod(range(1, j, 2)) * deviation**j * centre ** (order - j)
        for j in range(0, order + 1, 2)
    )
    return _about(variable, _known_mean(variable**order, add(*summands)))


def normal_deviation(variable: Term) -> Fact:
    """The mean distance from the centre."""
    centre, deviation = _parameters(variable, "normal")
    return _about(variable, _known_mean(absolute(variable - centre), deviation * sqrt(2 / PI)))
