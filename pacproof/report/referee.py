"""A referee's page on checked theorems, in Markdown: every error, and all that is assumed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.wording.errata import (
    Occurrence,
    by_rank,
    by_source,
    checks_of_the_fix,
    setting,
)
from pacproof.report.wording.findings import findings
from pacproof.report.wording.sentences import as_text, broken, counted

FINDING = "  - Found: "
"""Begins each line that shows a counterexample, of which another run may find another."""


def referee_page(results: Sequence[TheoremResult]) -> Iterator[str]:
    sources = by_source(results)
    errors = [error for found in sources.values() for error in found]
    yield f"The sources have {counted(len(errors), 'error')}: {by_rank(errors)}."
    for source, found in sources.items():
        yield from ("", f"## {_text(source)}")
        for error in found:
            rank = (error.rank or "not confirmed").capitalize()
            yield from ("", f"### {rank}: {_text(error.title or error.theorems[0])}", "")
            for place in error.places:
                yield from _place(place)
    yield from ("", "## What the library assumes", "")
    for assumption in sorted({a for result in results for a in result.rests_on}):
        yield f"- `{assumption.id}`. {_text(assumption.source)}"


def _place(place: Occurrence) -> Iterator[str]:
    theorem, found, misprint = place
    yield f"- In {_text(misprint.where)} (`{theorem.name}`)"
    if misprint.printed:
        yield f"  - As printed: {_text(misprint.printed)}"
    if misprint.construction:
        yield f"  - Construction: {_text(misprint.construction)}"
    label = "Our formula" if misprint.construction else "As printed"
    yield f"  - {label}: {_claim(found.step, theorem.proof)}"
    yield FINDING + _text("; ".join(map(as_text, broken(findings(found, theorem.proof)))))
    yield f"  - Fix: {_text(misprint.fix)}"
    for fix in checks_of_the_fix(place):
        yield f"  - Checked: {_claim(fix, theorem.proof)}"


def _claim(step: Step, proof: Proof) -> str:
    if step.statement.check:
        return _text(step.statement.text)
    given = ", ".join(f"`{hypothesis.text}`" for hypothesis in setting(step, proof))
    return f"`{step.statement.text}`" + f", given {given}" * bool(given)


def _text(prose: str) -> str:
    return re.sub(r"([\\`*_<\[])", r"\\\1", prose)
