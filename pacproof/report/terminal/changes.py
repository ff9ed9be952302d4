"""What is different from the last round of ``--watch``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from pacproof.proofs.model.results import TheoremResult
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.terminal.theorem import summary_lines, trouble_lines
from pacproof.report.wording.findings import troubles
from pacproof.report.wording.links import label, reading
from pacproof.report.wording.sentences import counted

Verdicts: TypeAlias = dict[str, dict[str, str]]
"""For each file or scope, the verdict on each statement in it, and under "" that on its theorem."""


def verdicts_of(results: Sequence[TheoremResult]) -> Verdicts:
    return {_key(result): _own(result) for result in results}


def _key(result: TheoremResult) -> str:
    proof = result.proof
    return proof.name if proof.draft else proof.place.path


def _own(result: TheoremResult) -> dict[str, str]:
    steps = (*result.steps, *result.errata)
    return {
        "": result.verdict,
        **{f"{s.step.id} {s.step.statement.text}": label(s) for s in steps},
    }


def change_lines(results: Sequence[TheoremResult], before: Verdicts) -> Iterator[StyledLine]:
    """The steps that are new or have another verdict, and all that is still wrong."""
    quiet = 0
    yield []
    for result in results:
        old, new = before.get(_key(result), {}), _own(result)
        is_sound = all(found.standing == "holds" for found in result.binding)
        if new == old and is_sound and not any(found.suspect for found in result.steps):
            quiet += bool(result.binding)
            continue
        for found in troubles((*result.in_order, *result.errata)):
            step = found.step
            was = old.get(f"{step.id} {step.statement.text}")
            is_quiet = step.tentative and was and not (found.suspect or found.is_binding)
            if found.standing != "holds" and not is_quiet:
                yield from trouble_lines(found, result.proof)
            elif was != (now := label(found)):
                change = f"{now}, was {was}" if was else now
                colour = "green" if found.standing == "holds" else "yellow"
                yield [f"{step.place}: ", (change, colour), f": {reading(found, result.proof)}"]
        if result.binding or not result.proof.draft:
            yield from summary_lines(result, as_printed=False)
    for path in sorted(before.keys() - verdicts_of(results).keys()):
        yield [f"{path}: gone"]
    if quiet:
        yield [(f"{counted(quiet, 'theorem still holds', 'theorems still hold')}", "dim")]
