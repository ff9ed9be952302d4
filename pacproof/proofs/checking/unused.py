"""The hypotheses and steps that a theorem's conclusions do not need.

What each step used only suggests them: side conditions and definedness need more than that shows.
So nothing is listed until the theorem has been proved again without it, and without all the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from pacproof.logic import ops
from pacproof.logic.term import Term, subterms
from pacproof.proofs.model.proof import Pointwise, Proof, ProofEntry, Statement, Step
from pacproof.proofs.model.results import TheoremResult

_JOINS = ("chain", "cases")


@dataclass(frozen=True)
class Unused:
    hypotheses: tuple[Statement, ...]
    steps: tuple[Step, ...]


def unused(result: TheoremResult, recheck: Callable[[Proof], TheoremResult]) -> Unused | None:
    """None if the theorem does not hold or concludes nothing, when there is no telling."""
    proof = result.proof
    if not result.fact:
        return None
    steps = [step for step in proof.steps if step.kind != "erratum"]

    def holds(spare: Collection[Step], dropped: Collection[Statement]) -> bool:
        again = recheck(_without(proof, spare, dropped))
        return bool(again.fact) and set(again.rests_on) <= set(result.rests_on)

    spare = set(steps) - _reached(result)
    if spare and not holds(spare, ()):
        suspects, spare = [step for step in reversed(steps) if step in spare], set()
        for step in suspects:
            bound = any(step in _parts(other) for other in steps if other not in spare)
            if not bound and holds({*spare, step}, ()):
                spare.add(step)
    dropped: list[Statement] = []
    assumed = [step for step in steps if step.trust and step not in spare]
    for hypothesis in reversed(_apart_from(assumed, proof.hypotheses)):
        if holds(spare, [hypothesis, *dropped]):
            dropped.insert(0, hypothesis)
    written = (step for step in steps if step in spare and step.kind not in (*_JOINS, "cover"))
    return Unused(tuple(dropped), tuple(written))


def _reached(result: TheoremResult) -> set[Step]:
    used = {found.step: found.used for found in result.steps}
    reached = set(result.proof.conclusions)
    for step in reversed(result.proof.steps):
        if step in reached:
            reached.update(used.get(step, ()), _parts(step))
    return reached


def _parts(step: Step) -> tuple[Step, ...]:
    """The steps without which it could not be written."""
    if isinstance(step.reason, Pointwise):
        return (step.reason.step,)
    return step.using if step.kind in _JOINS else ()


def _apart_from(assumed: list[Step], hypotheses: tuple[Statement, ...]) -> list[Statement]:
    """No check can tell what an argument in prose needs, so it keeps all that could bear on it."""
    names = {n for step in assumed for term in (step.claim, *step.conditions) for n in _names(term)}
    apart = list(hypotheses)
    while linked := [h for h in apart if names & _names(h.term)]:
        names.update(*(_names(hypothesis.term) for hypothesis in linked))
        apart = [hypothesis for hypothesis in apart if hypothesis not in linked]
    return apart


def _names(term: Term) -> set[str]:
    return {
        part.name for part in subterms(term) if part.op in (ops.VAR, ops.RANDOM, ops.UNSPECIFIED)
    }


def _without(proof: Proof, spare: Collection[Step], dropped: Collection[Statement]) -> Proof:
    """Without its errata, too."""
    copies: dict[Step, Step] = {}
    entries: list[ProofEntry] = []
    for entry in proof.entries:
        if not isinstance(entry, Step):
            entries.append(entry)
        elif entry not in spare and entry.kind != "erratum":
            reason = entry.reason
            if isinstance(reason, Pointwise):
                reason = Pointwise(copies[reason.step])
            using = tuple(copies[step] for step in entry.using if step in copies)
            copies[entry] = replace(entry, reason=reason, using=using)
            entries.append(copies[entry])
    kept = tuple(h for h in proof.hypotheses if all(h is not other for other in dropped))
    return replace(proof, hypotheses=kept, entries=tuple(entries))
