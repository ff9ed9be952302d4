"""Without fork, a worker gets a finite check by running the theorem file that made it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.proofs.loading.imports import unchanged
from pacproof.proofs.loading.theorem_files import load_file, loaded_files
from pacproof.proofs.model.proof import Proof
from pacproof.runtime.pool import Job
from pacproof.search.outcome import Outcome
from pacproof.theories.finite.checks import Check


@dataclass(frozen=True)
class _Reloaded:
    task: Callable[[Check], Job[Outcome]]
    file: str
    sources: tuple[tuple[str, bytes], ...]
    position: int

    def run(self, seconds: float) -> Outcome:
        theorem = load_file(self.file)
        if not unchanged(dict(self.sources)):
            return Outcome("unknown", advice="the file changed while it was checked")
        return self.task(_checks(theorem.proof)[self.position]).run(seconds)


def reloaded(task: Callable[[Check], Job[Outcome]], check: Check) -> Job[Outcome] | None:
    """``task(check)`` in a form that can be pickled, if a theorem file made the check."""
    for file, sources, theorem in loaded_files():
        for position, found in enumerate(_checks(theorem.proof)):
            if found is check:
                return _Reloaded(task, file, tuple(sources.items()), position)
    return None


def _checks(proof: Proof) -> list[Check]:
    held = (x for s in proof.steps for x in (s.statement.check, s.trust and s.trust.evidence))
    return [check for check in held if isinstance(check, Check)]
