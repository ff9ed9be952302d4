"""Inferences that go through whatever the compared terms are: joining a chain, or cases.

With a variable for each side of each comparison they are trivial, however hard those sides are to
evaluate, and all chains of one shape share a single question.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from pacproof.kernel import Goal, Refused, certify, conjoin, suppose
from pacproof.logic import ops
from pacproof.logic.term import Term, variable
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
        from pacproof.kernel.arithmetic import arithmetic

        try:
            proof = arithmetic(self.goal.claim, map(suppose, self.goal.premises))
        except Refused:
            return Outcome("unknown")
        return Outcome("proved", record=certify(self.goal, conjoin(), conjoin(), proof))
