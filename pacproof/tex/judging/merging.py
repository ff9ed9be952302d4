"""One result for a link, from its annotations alone and from all that was read around it.

Annotations win: what they prove is proved, and what they refute stays so unless the text itself
has a hypothesis or a definition about the link's letters.
"""

from __future__ import annotations

from dataclasses import replace

from pacproof.logic import ops
from pacproof.proofs.model.results import StepResult


def merged(annotated: StepResult, read: StepResult, takes_text: bool) -> StepResult:
    step = annotated.step
    if read.read and _has_stand_ins(annotated):  # whose names say less than the terms do
        statement = replace(step.statement, text=read.statement)
        annotated = replace(annotated, read=replace(step, statement=statement), unread=read.unread)
    if step.skip and step.skip.deliberate:
        return annotated
    if read.verdict == "skipped" and "matrix" in read.advice and not step.trust:
        return read
    if annotated.fact:
        return annotated
    if step.trust:
        return annotated
    if step.tentative or read.role != "step":
        annotated_inline = step.reading is not None and step.reading.inline and step.is_annotated
        return _refuted(read) if read.suspect and annotated_inline else read
    from_text = any(taken.origin == "text" for taken in read.taking)
    if annotated.verdict in ("refuted", "undefined", "vacuous"):
        if read.fact and (from_text or (read.used and not read.rests_on)):
            return read
        if not takes_text or read.verdict == "skipped" or annotated.verdict == "vacuous":
            return annotated
        return _refuted(read) if read.suspect else replace(read, verdict="unknown", fact=None)
    if read.suspect:
        return _refuted(read)
    if read.fact:
        return read
    if read.verdict == "skipped":
        return annotated
    if annotated.verdict == "unjustified" and read.is_refutable and not takes_text:
        return annotated
    return (
        annotated
        if annotated.verdict == "unknown"
        and (annotated.advice or annotated.blocked_by)
        and not _has_stand_ins(annotated)
        else read
    )


def _refuted(result: StepResult) -> StepResult:
    """Where an annotation reaches, the author answers for a suspect."""
    return replace(
        result, verdict="refuted", method="counterexample", suspect=False, is_binding=True
    )


def _has_stand_ins(result: StepResult) -> bool:
    return ops.UNSPECIFIED in result.step.claim.ops
