"""What a link rests on, as the place and the LaTeX at which its author would look."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Proof, Step
from pacproof.report.wording.links import is_undecided, written
from pacproof.report.wording.spellings import spelled


class Ground(NamedTuple):
    step: Step | None
    """None for what is no link, such as a ``let`` that defines no name."""
    where: str
    statement: str
    source: str
    is_undecided: bool


class Grounds:
    """A link may rest on one in another scope, so this knows those of a whole run."""

    def __init__(self, proofs: Iterable[Proof]) -> None:
        self._made: dict[tuple[str, str], Step] = {}
        self._scopes: dict[tuple[str, str], Proof] = {}
        for proof in proofs:
            if proof.draft:
                file = proof.draft.file
                self._scopes[file, proof.name] = proof
                self._made |= {(file, proof.assumption_id(step)): step for step in proof.steps}

    def of(self, assumption: Assumption, user: Proof) -> Ground:
        file = user.draft.file if user.draft else ""
        step = self._made.get((file, assumption.id))
        undecided = is_undecided(assumption)
        if step is None or not written(step):
            owner = self._scopes.get((file, assumption.id.rpartition(":")[0]), user)
            statement = spelled(assumption.statement, owner)
            return Ground(None, owner.name, statement, assumption.source, undecided)
        source = "not decided" if undecided else f"cited: {assumption.source}"
        where = f"{step.place.path}:{step.place.line}"
        return Ground(step, where, written(step), source, undecided)
