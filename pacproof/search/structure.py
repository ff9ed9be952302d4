"""Telling what speaks of functions, vectors and quantifiers from what speaks of numbers alone."""

from __future__ import annotations

from functools import lru_cache

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ONE, ZERO, Term, subterms, variable
from pacproof.theories.conditioning.symbols import CONDITIONAL, VECTOR_CONDITIONAL
from pacproof.theories.functions.symbols import MAX, PROD, SUP, function_of
from pacproof.theories.independence.symbols import ALIKE, DETERMINED, IID, INDEPENDENT
from pacproof.theories.probability.symbols import VECTOR_MEAN
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    NULL,
    PLUS,
    SCALED,
    SIZED,
    UNIT,
    UNNAMED,
    VECTOR_SUM,
    listed,
)

OF_JOINT_LAWS = frozenset(
    {INDEPENDENT, IID, ALIKE, DETERMINED, CONDITIONAL, VECTOR_CONDITIONAL, VECTOR_MEAN}
)
STRUCTURES = OF_JOINT_LAWS.union(
    {APPLY, LAMBDA, PROD, MAX, SUP, SIZED, UNIT, PLUS, SCALED, VECTOR_SUM, DOT, NORM}
)
RANGED = frozenset({SUM, VECTOR_SUM, PROD, MAX})


def has_structure(term: Term) -> bool:
    return not STRUCTURES.isdisjoint(term.ops) or is_stochastic(term)


def is_stochastic(term: Term) -> bool:
    """Whether it speaks of joint laws, of a random family as a whole, or of a random structure."""
    return ops.RANDOM in term.ops and _is_stochastic(term)


@lru_cache(maxsize=20_000)
def _is_stochastic(term: Term) -> bool:
    if term.op in OF_JOINT_LAWS or (term.random and term.op in STRUCTURES):
        return True
    if term.random and term.op.binds and any(member.loose for member in random_variables(term)):
        return True
    if term.op is SUM and term.args[0].random and ops.IND in term.ops:
        return True  # it counts, or picks a term by a random index
    return any(map(is_stochastic, term.args))


@lru_cache(maxsize=20_000)
def is_structured(claim: Term) -> bool:
    """Whether it is beyond the scalar prover, which can still prove and use a plain `forall`."""
    if ops.FORALL not in claim.ops or has_structure(claim):
        return has_structure(claim)
    denied = (part.args[0] for part in subterms(claim) if part.op in (ops.NOT, ops.IMPLIES))
    return any(ops.FORALL in part.ops for part in denied)


def is_structured_condition(condition: Term) -> bool:
    """Whether no sample can be drawn to meet it."""
    return has_structure(condition) or ops.FORALL in condition.ops


def is_structured_goal(goal: Goal) -> bool:
    stated = any(map(is_structured_condition, (goal.claim, *goal.given)))
    return stated or any(map(is_structured, goal.premises))


def constant_value(x: Term, value: Term = ZERO) -> Term:
    """A number, a vector or a function of the sort of `x` that is `value` throughout."""
    if x is UNNAMED:
        return ONE
    *sorts, result = x.sort.split("->")
    body = value if result != "vector" else NULL if value is ZERO else listed([value])
    return function_of([variable(f"x{place}'", sort) for place, sort in enumerate(sorts)], body)
