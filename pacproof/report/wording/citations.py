"""The numbers of a proof's lines, and which lines each cites: the same on paper and on the web."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from pacproof.proofs.model.proof import Pointwise, Step
from pacproof.proofs.model.results import StepResult, TheoremResult


class Citations:
    def __init__(self, result: TheoremResult) -> None:
        self._results = {found.step: found for found in result.steps}
        lines = (s for s in self._results if self.line(s) is s and not self.is_remark(s))
        self._numbers = {step: number for number, step in enumerate(lines, 1)}

    def line(self, step: Step) -> Step:
        """A step that only restates what cases gave has no line: that one stands for it."""
        found = self._results[step]
        if step.kind != "claim" or found.verdict != "proved" or is_qualified(found):
            return step
        same = (s for s in found.used if s.kind == "cases" and s.claim is step.claim)
        return next((s for s in same if s.blocks == step.blocks and s in self._results), step)

    def is_remark(self, step: Step) -> bool:
        """That the cases cover is said in passing, if there is no more to say of it."""
        found = self._results[step]
        plain = found.verdict == "proved" and not is_qualified(found) and not found.explanation
        return step.kind == "cover" and plain and not found.used

    def number(self, step: Step) -> int | None:
        return self._numbers.get(self.line(step))

    def grounds(self, step: Step) -> list[Step]:
        """The lines from which it was proved. A chain is cited by its last link."""
        found = self._results[step]
        if not found.fact or self.line(step) is not step:
            return []
        applied = [step.reason.step] if isinstance(step.reason, Pointwise) else []
        used = {*found.used, *applied, *(step.using if step.kind == "cases" else ())}
        ends = {s.using[-1] if s.kind == "chain" else s for s in used if s.kind != "cover"}
        lines = {self.line(s) for s in ends if s in self._results}
        return sorted(lines, key=self._numbers.__getitem__)

    def runs(self, steps: list[Step]) -> Iterator[tuple[Step, ...]]:
        """Each line by itself, but for three or more in a row: of those, the first and the last."""
        for _, group in groupby(enumerate(steps), lambda at: (self.number(at[1]) or 0) - at[0]):
            run = [step for _, step in group]
            yield from zip(run) if len(run) < 3 else [(run[0], run[-1])]


def is_qualified(found: StepResult) -> bool:
    """Whether there is more to say of a step that holds than its method."""
    return found.verdict == "checked" or found.constants is not None or not found.witnessed
