"""The rules for means and for what holds with probability 1, whatever the laws are."""

from __future__ import annotations

from collections.abc import Sequence

from pacproof.kernel.fact import Fact, derive, mint, require, rule
from pacproof.logic import ops
from pacproof.logic.domain import own_condition
from pacproof.logic.signature import Law
from pacproof.logic.term import (
    ORDERINGS,
    TRUE,
    Term,
    add,
    conjunction,
    converges,
    eq,
    implies,
    is_fixed,
    is_number,
    relation,
)
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.symbols import SURELY, mean, surely


def integrable(body: Term) -> Term:
    """That the mean of `body` exists. Indicators and constants need no proof."""
    return TRUE if body.op is ops.IND or not body.random else converges(mean(body))


def _means(combination: Sequence[tuple[Term, Term]]) -> Term:
    return add(*(c * (mean(body) if body.random else body) for c, body in combination))


@rule
def expectation(combination: Sequence[tuple[Term, Term]], symbol: str) -> Fact:
    """What surely holds of ``sum of c*body`` holds of ``sum of c*Mean(body)``."""
    require(symbol in ORDERINGS, "not an order")
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(is_number(body) for _, body in combination), "a mean is of a number")
    bodies = relation(add(*(c * body for c, body in combination)), symbol, 0)
    conditions = conjunction(*(integrable(body) for _, body in combination), surely(bodies))
    return mint(implies(conditions, relation(_means(combination), symbol, 0)))


@rule
def linear_mean(body: Term, combination: Sequence[tuple[Term, Term]]) -> Fact:
    """What surely equals ``sum of c*g``, for integrable g, has the mean ``sum of c*Mean(g)``."""
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(map(is_number, (body, *(g for _, g in combination)))), "a mean is of a number")
    same = surely(eq(body, add(*(c * g for c, g in combination))))
    conditions = conjunction(*(integrable(g) for _, g in combination), same)
    return mint(implies(conditions, known_mean(body, _means(combination))))


@rule
def null_mean(body: Term) -> Fact:
    """What is never negative and has mean 0 is surely 0."""
    require(is_number(body), "a mean is of a number")
    conditions = conjunction(integrable(body), surely(body >= 0), mean(body) <= 0)
    return mint(implies(conditions, surely(eq(body, 0))))


@rule
def dominated(body: Term, bounds: Sequence[tuple[Term, Term]]) -> Fact:
    """What is surely at most ``sum of c*|g|`` in size, for integrable g, is integrable."""
    require(all(is_fixed(c) for c, _ in bounds), "a random coefficient")
    small = surely(absolute(body) <= add(*(c * absolute(g) for c, g in bounds)))
    conditions = conjunction(*(integrable(g) for _, g in bounds), small)
    return mint(implies(conditions, converges(mean(body))))


def about(variable: Term, claim: Term, *fixed: Term) -> Term:
    """That `claim` holds if the parameters of `variable` are valid."""
    require(all(map(is_fixed, fixed)), "must not be random")
    return implies(own_condition(variable), claim)


def parameters_of(variable: Term, law: Law) -> tuple[Term, ...]:
    require(variable.law is law, f"not a {law} variable")
    require(is_number(variable), "a whole family, which has no joint law")
    return variable.args[: len(law.parameters)]


def known_mean(body: Term, value: Term) -> Term:
    return conjunction(converges(mean(body)), eq(mean(body), value))


@rule
def always(fact: Fact) -> Fact:
    """From ``G |- A``, ``G |- A with probability 1``, if nothing in G is random."""
    require(not any(h.random for h in fact.hypotheses), "a hypothesis is random")
    return derive(surely(fact.claim), [fact])


@rule
def pointwise(fact: Fact) -> Fact:
    """From ``A with probability 1``, ``A``."""
    require(fact.claim.op is SURELY, "not a statement about all outcomes")
    return derive(fact.claim.args[0], [fact])
