"""Inferences that go through whatever the compared terms are: joining a chain, or cases.

With a variable for each side of each comparison they are trivial, however hard those sides are to
evaluate, and all chains of one shape share a single question.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pacproof.kernel import Fact, Goal, Proved, Refused, conjoin, parts, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.signature import AVERAGES, BINDERS
from pacproof.logic.term import Term, conjuncts, subterms, variable
from pacproof.proofs.checking.premises import fact_seen_from
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.results import StepResult
from pacproof.search.outcome import Outcome


def skeleton(claim: Term, premises: Iterable[Term]) -> tuple[Goal, dict[Term, Term]] | None:
    """The goal in variables, and what each stands for; unless more than comparisons occur."""
    letters: dict[Term, Term] = {}

    def abstract(term: Term) -> Term:
        if term.op is ops.REL:
            return term.rebuilt(
                letters.setdefault(s, variable(f"x{len(letters)}")) for s in term.args
            )
        if term.op not in (ops.NOT, ops.AND, ops.OR, ops.IMPLIES):
            raise Refused("not a comparison")
        return term.rebuilt(map(abstract, term.args))

    try:
        goal = Goal(abstract(claim), premises=tuple(map(abstract, premises)))
    except Refused:
        return None
    return goal, {letter: side for side, letter in letters.items()}


@dataclass(frozen=True)
class Entail:
    """Proves a skeleton. It has no hypotheses, and nothing in it can be undefined."""

    goal: Goal

    def run(self, seconds: float) -> Outcome:
        try:
            proof = arithmetic(self.goal.claim, map(suppose, self.goal.premises))
        except Refused:
            return Outcome("unknown")
        return Outcome("proved", record=Proved(self.goal, conjoin(), conjoin(), proof))


def defined_by_parts(step: Step, pieces: Sequence[StepResult]) -> Fact:
    """That the claim of a chain or of a split is defined, since its links or its cases are."""
    needed = domain(step.claim)
    known = [fact_seen_from(step, r.step, r.defined()) for r in pieces if r.defined]
    plain = {part.claim: part for fact in known for part in parts(fact)}
    if plain.keys() >= {*conjuncts(needed)}:
        return conjoin(*(plain[part] for part in conjuncts(needed)))
    known += [r.fact for r in pieces if r.fact and r.step.kind == "cover"]
    compared = subterms(needed, *(fact.claim for fact in known), stop=BINDERS | AVERAGES)
    sides = [side for part in compared if part.op is ops.REL for side in part.args]
    return arithmetic(needed, known, opaque=sides)
