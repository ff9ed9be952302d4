"""The results of a run, gathered by the LaTeX document that they are about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pacproof.proofs.model.place import Place
from pacproof.proofs.model.results import StepResult, TheoremResult, is_inline


@dataclass(frozen=True)
class Paper:
    file: str
    scopes: Sequence[TheoremResult]

    @property
    def path(self) -> str:
        return Place(self.file, 1).path

    @property
    def links(self) -> list[StepResult]:
        return [found for scope in self.scopes for found in scope.in_order]

    @property
    def displayed(self) -> list[StepResult]:
        return [found for found in self.links if not is_inline(found.step)]

    @property
    def inline(self) -> list[StepResult]:
        return [found for found in self.links if is_inline(found.step)]


def papers_of(results: Iterable[TheoremResult]) -> list[Paper]:
    scopes: dict[str, list[TheoremResult]] = {}
    for result in results:
        if result.proof.draft and result.proof.draft.file:
            scopes.setdefault(result.proof.draft.file, []).append(result)
    return [Paper(file, found) for file, found in scopes.items()]
