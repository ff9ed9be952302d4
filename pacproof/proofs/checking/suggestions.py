"""The annotations that would rule out the values at which alone a link of a draft fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacproof.kernel import Goal
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term, variable
from pacproof.proofs.model.proof import Proof
from pacproof.syntax.printers.latex import to_latex
from pacproof.syntax.printers.quoting import quote


@dataclass(frozen=True)
class GuessedSetting:
    integers: tuple[Term, ...]
    conditions: tuple[Term, ...]

    def added_to(self, goal: Goal) -> Goal:
        whole = {x: variable(x.name, "int") for x in self.integers}
        claim, *given = (substitute(t, whole) for t in (goal.claim, *goal.given, *self.conditions))
        return Goal(claim, tuple(given), (), tuple(substitute(t, whole) for t in goal.premises))

    def lines(self, proof: Proof) -> Iterator[str]:
        def listed(terms: Sequence[Term]) -> str:
            return ", ".join(_spelled(term, proof) for term in terms)

        if self.integers:
            yield f"integer {listed(self.integers)}"
        if self.conditions:
            yield f"assume {listed(sorted(self.conditions, key=lambda c: (c.args[0].key, c.key)))}"


def _spelled(term: Term, proof: Proof) -> str:
    return to_latex(quote(term), proof.draft.spellings if proof.draft else proof.symbols)
