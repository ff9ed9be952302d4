"""Regressions, and unused hypotheses and steps, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproof.proofs.checking.unused import Unused
from pacproof.proofs.lock.file import FILE
from pacproof.proofs.lock.regressions import Regression
from pacproof.proofs.lock.snapshot import hypothesis_place
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof
from pacproof.report.json_data import Json
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.wording.sentences import counted
from pacproof.report.wording.spellings import spelled


def regression_lines(found: Sequence[Regression], unlocked: Sequence[str]) -> Iterator[StyledLine]:
    for regression in found:
        kind = regression.kind, "bold red"
        yield [(f"{regression.place}: ", "bold"), kind, f": {regression.message}"]
    for key in unlocked:
        yield [(f"{key} is not in {FILE}, so it was not compared", "yellow")]
    if found:
        advice = ". To accept the change, run pacproof lock"
        yield [(f"{counted(len(found), 'regression')} against {FILE}", "bold red"), advice]
    else:
        yield [(f"No regressions against {FILE}", "bold green")]


def regressions_data(found: Sequence[Regression]) -> list[Json]:
    return [
        {"theorem": r.theorem, "kind": r.kind, **_at(r.place), "message": r.message} for r in found
    ]


def unused_lines(proof: Proof, found: Unused | None) -> Iterator[StyledLine]:
    if found is None:
        yield [f"{proof.name} has no conclusion that holds, so what it needs is not known"]
        return
    items = [(hypothesis_place(proof, h), "hypothesis", h.text) for h in found.hypotheses]
    items += [(step.place, "step", step.statement.text) for step in found.steps]
    for place, noun, text in items:
        yield [(f"{place}: ", "bold"), (f"unused {noun}", "yellow"), f": {spelled(text, proof)}"]
    if not items:
        yield [f"Nothing in {proof.name} was found to be unused"]


def unused_data(proof: Proof, found: Unused | None) -> Json | None:
    if found is None:
        return None
    return {
        "hypotheses": [
            {"statement": h.text, **_at(hypothesis_place(proof, h))} for h in found.hypotheses
        ],
        "steps": [{"id": s.id, "statement": s.statement.text, **_at(s.place)} for s in found.steps],
    }


def _at(place: Place) -> Json:
    return {"file": place.path, "line": place.line}
