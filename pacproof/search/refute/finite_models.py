"""A goal as a question about real numbers only, so that its counterexamples can be sampled.

An unspecified quantity becomes a variable. Random variables without a law of their own, or with no
joint law, become their values on a small sample space with variable weights.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq

from pacproof.kernel import Goal
from pacproof.kernel.oracles.point import Point, SamplePoint
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    ONE,
    TRUE,
    Term,
    add,
    conjunction,
    conjuncts,
    disjunction,
    eq,
    is_integer,
    subterms,
    variable,
)
from pacproof.search.structure import OF_JOINT_LAWS
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.probability.symbols import MEAN, SURELY
from pacproof.theories.probability.tactics.almost_surely import at_values


@dataclass
class Flat:
    goal: Goal
    claim: Term
    constraints: list[Term]
    variables: list[Term]
    picked: dict[Term, Term]
    """Each unspecified quantity's variable."""
    rows: list[tuple[Term, dict[Term, Term]]]
    """Each outcome's weight, and the variables for the random variables' values."""

    def world(self, values: Mapping[Term, Term]) -> tuple[dict[Term, fmpq], list[SamplePoint]]:
        """The picks and the sample space at a point. May raise `Unsure` or `Undefined`."""
        point = Point({x: Point({}).number(value) for x, value in values.items()})
        picks = {
            point.pick_key(
                atom.rebuilt(substitute(arg, self.picked) for arg in atom.args)
            ): point.exact(x)
            for atom, x in self.picked.items()
        }
        merged: dict[tuple[tuple[Term, fmpq], ...], fmpq] = {}
        for weight, row in self.rows:
            key = tuple((point.key(v), point.exact(x)) for v, x in row.items())
            merged[key] = merged.get(key, fmpq(0)) + point.exact(weight)
        return picks, [(weight, dict(row)) for row, weight in merged.items() if weight != 0]


def unmodelled(goal: Goal) -> list[Term]:
    """The random variables that evaluation cannot average over by itself."""
    everything = list(subterms(goal.claim, *goal.given, *goal.constraints))
    groups = [random_variables(t.args[0]) for t in everything if t.op in (MEAN, SURELY)]
    found = (v for g in groups for v in g if v.law and (len(g) > 1 or v.law.is_arbitrary))
    two_valued = (v for v in dict.fromkeys(found) if v.law is not BINOMIAL or v.args[0] is ONE)
    return [v for v in two_valued if not v.loose and v.law in (ops.ANY, ops.EVENT, BINOMIAL)]


def is_open_to_spaces(*claims: Term) -> bool:
    """Whether they leave a law, or a joint law, to be chosen."""
    return needs_a_space(*claims) or any(map(_is_open, claims))


def needs_a_space(*claims: Term) -> bool:
    """Whether they speak of random terms in a way that `flatten` cannot write out."""
    return any(map(_needs_a_space, claims))


@lru_cache(maxsize=20_000)
def _is_open(claim: Term) -> bool:
    groups = (random_variables(t.args[0]) for t in subterms(claim) if t.op in (MEAN, SURELY))
    return any(len(g) > 1 or x.law is None or x.law.is_arbitrary for g in groups for x in g)


@lru_cache(maxsize=20_000)
def _needs_a_space(term: Term) -> bool:
    if ops.RANDOM not in term.ops:
        return False
    if law := term.law:
        return law in (ops.ANY_INTEGER, ops.ANY_VECTOR) or bool(term.loose and law.is_arbitrary)
    if term.op in OF_JOINT_LAWS or (term.op.binds and any(x.loose for x in random_variables(term))):
        return True
    return any(map(_needs_a_space, term.args))


def may_have_no_value(claim: Term) -> bool:
    """Whether it may be undefined for another reason than that a mean does not exist."""
    return any(part.op is ops.REL for part in subterms(domain(claim), stop=(ops.CONVERGES,)))


def flatten(goal: Goal, outcomes: int = 2) -> Flat:
    randoms = unmodelled(goal)
    weights = [variable(f"weight'{j}") for j in range(outcomes - 1 if randoms else 0)]
    rows = [
        (
            weight,
            {
                v: variable(f"value'{i}'{j}", "real" if v.value[1] is ops.ANY else "int")
                for i, v in enumerate(randoms)
            },
        )
        for j, weight in enumerate([*weights, 1 - add(*weights)] if randoms else [])
    ]

    def spread(term: Term) -> Term:
        if not rows or ops.RANDOM not in term.ops or term.op is ops.RANDOM:
            return term
        if term.op is ops.CONVERGES and term.args[0].op is MEAN:
            return TRUE
        term = term.rebuilt(map(spread, term.args))
        if term.op not in (MEAN, SURELY) or not {*random_variables(term.args[0])} <= {*randoms}:
            return term
        values = [at_values(term.args[0], row) for _, row in rows]
        if term.op is SURELY:
            return conjunction(*values)
        return add(*(weight * value for (weight, _), value in zip(rows, values, strict=True)))

    constraints = [
        c for weight, _ in rows if weight.op is ops.VAR for c in (weight > 0, weight < 1)
    ]
    constraints += [weight > 0 for weight, _ in rows[-1:]]
    for v in randoms:
        if v.value[1] is not ops.ANY:
            constraints += [disjunction(eq(row[v], 0), eq(row[v], 1)) for _, row in rows]
        if v.value[1] is BINOMIAL:
            constraints.append(eq(add(*(weight * row[v] for weight, row in rows)), v.args[1]))
    claim, given = spread(goal.claim), [spread(term) for term in (*goal.given, *goal.constraints)]
    atoms = [
        t
        for t in subterms(claim, *given)
        if t.op is ops.UNSPECIFIED and not t.loose and not t.random
    ]
    picked = {
        atom: variable(f"pick'{i}", "int" if is_integer(atom) else "real")
        for i, atom in enumerate(atoms)
    }
    constraints += [part for term in given for part in conjuncts(substitute(term, picked))]
    variables = [*goal.unknowns, *picked.values(), *weights]
    variables += [x for _, row in rows for x in row.values()]
    variables += sorted(
        {x for c in constraints for x in c.free} - {*variables}, key=lambda x: x.key
    )
    return Flat(goal, substitute(claim, picked), constraints, variables, picked, rows)
