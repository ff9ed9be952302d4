"""Moves that put a few simpler claims in place of one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import (
    Fact,
    detach,
    discharge,
    parts,
    suppose,
)
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import axiom, indicator_axiom
from pacproof.kernel.normal_form import tidy_arguments
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import (
    HALF,
    ONE,
    ZERO,
    Term,
    eq,
    implies,
    negation,
)
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    constant,
    gap,
    linear,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured import termwise
from pacproof.search.prove.structured.expansion import result_of
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.quantifiers import (
    by_logic,
    denial,
    with_witness,
)
from pacproof.search.prove.structured.scalars import is_quantified_indicator
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.sums.rules import termwise as termwise_rule
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import is_finite
from pacproof.theories.vectors.symbols import NORM, compared_vectors


def on_facts(ground: Ground) -> Iterator[Move]:
    """On a fact that z3 is not shown."""
    context, claim = ground.context, ground.claim
    for fact in context.facts:
        known = fact.claim
        if known.op in (ops.OR, ops.IMPLIES) and known not in context.within and _is_hidden(known):
            first, *rest = known.args
            cases = [denial(first) if known.op is ops.IMPLIES else first, *rest]
            yield Move("cases", partial(_in_cases, context.entering(known), claim, cases, [fact]))
            return


def on_signs(ground: Ground) -> Iterator[Move]:
    """On the sign of a sum whose size the claim bounds."""
    context, claim = ground.context, ground.claim
    for atom in all_atoms(claim) if claim.op is ops.REL else ():
        if atom.op is absolute and atom not in context.within and termwise.has_sums(ground, atom):
            yield Move("cases", partial(_on_sign, context.entering(atom), claim, atom))
            return


def on_events(ground: Ground) -> Iterator[Move]:
    """On whether an event with a quantifier happens, if the claim has its indicator."""
    context, claim = ground.context, ground.claim
    for atom in all_atoms(claim):
        if is_quantified_indicator(atom) and atom not in context.within:
            yield Move("cases", partial(_on_event, context.entering(atom), claim, atom), final=True)
            return


def _on_event(context: Context, claim: Term, atom: Term, depth: int) -> Fact:
    (event,), proofs = atom.args, []
    for case, value in ((event, 1), (denial(event), 0)):
        inner = context.assuming(case)
        same = rewrite(
            tidy_arguments(claim)[0],
            [by_logic(inner, eq(atom, value), indicator_axiom(event), suppose(case))],
        )
        there = detach(parts(same)[0], inner.prove(result_of(same), depth))
        proofs.append(discharge(inner.conclude(claim, there), case))
    return by_logic(context, claim, *proofs)


def squares(start: termwise.Start) -> Iterator[Move]:
    """Bound the square of a norm or of a root, where that is a sum and so has terms to compare."""
    ground, goal = start.ground, start.goal
    for atom in top_atoms(goal) if goal.op is ops.REL and goal.value in ("<=", ">=") else ():
        square = atom**2 if atom.op is NORM else atom.args[0] if atom.args[1:] == (HALF,) else ZERO
        line = linear(gap(goal), atom) if termwise.has_sums(ground, square) else None
        if line and (slope := constant(line[0])) and "squares" not in ground.context.within:
            bound = canonical(-line[1] / slope)
            squared = square <= bound**2 if slope < 0 else square >= bound**2
            yield Move(
                "squaring", partial(_squared, ground, [squared] + [bound >= 0] * (slope < 0))
            )
            return


def _squared(ground: Ground, claims: list[Term], depth: int) -> Fact:
    context = ground.context.entering("squares").entering("lemma")
    return ground.entails(ground.claim, *(context.prove(claim, depth) for claim in claims))


def positive_terms(start: termwise.Start) -> Iterator[Move]:
    """A sum that is known to be positive has a positive term, which may make the claim strict."""
    ground, goal = start.ground, start.goal
    if goal.op is not ops.REL or goal.value not in ("<", ">", "!=") or not start.ground.atoms(SUM):
        return
    for total in (
        a for claim in start.known for a in top_atoms(claim) if a.op is SUM and is_finite(a)
    ):
        rule = termwise_rule([(ONE, total)], "<=")
        some = negation(rule.claim.args[0])
        if some not in ground.context.within and (positive := ground.attempt(total > 0)):
            existence = by_logic(ground.context, some, rule, positive)
            yield Move("", partial(with_witness, ground.context, ground.claim, existence))
            return


def _is_hidden(claim: Term) -> bool:
    if claim.op is ops.IMPLIES and ops.FORALL in claim.args[0].ops:
        return True
    parts = claim.args if claim.op is ops.OR else ()
    return any(ops.FORALL in part.ops or compared_vectors(part) for part in parts)


def _in_cases(
    context: Context, claim: Term, cases: list[Term], cover: list[Fact], depth: int
) -> Fact:
    proofs = [discharge(context.assuming(case).prove(claim, depth), case) for case in cases]
    return by_logic(context, claim, *cover, *proofs)


def _on_sign(context: Context, claim: Term, size: Term, depth: int) -> Fact:
    (u,), tidy = size.args, tidy_arguments(claim)[0]
    proofs = []
    for case, value in ((u >= 0, u), (u < 0, -u)):
        signed = substitute(tidy, {size: value})
        proofs.append(context.attempt(signed, depth) or context.prove(implies(case, signed), depth))
    return context.conclude(claim, axiom("abs", u), *proofs)
