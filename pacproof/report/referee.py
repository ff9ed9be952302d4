"""A referee's page on checked theorems, in Markdown: every erratum, and all that is assumed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.wording.findings import findings
from pacproof.report.wording.sentences import as_text, broken, counted

FINDING = "  - Found: "
"""Begins each line that shows a counterexample, of which another run may find another."""

_KINDS = {"refuted": "false", "undefined": "undefined", "unjustified": "a gap"}


def referee_page(results: Sequence[TheoremResult]) -> Iterator[str]:
    errata = [erratum for result in results for erratum in result.errata]
    steps = [step for result in results for step in result.steps]
    decided = sum(map(bool, steps))
    yield (
        f"{counted(len(results), 'theorem')} with {counted(len(steps), 'step')}, of which "
        f"{decided} ({100 * decided // len(steps)}%) are proved or checked, and "
        f"{counted(len(errata), 'erratum', 'errata')}."
    )
    by_source: dict[str, list[TheoremResult]] = defaultdict(list)
    for result in results:
        by_source[result.proof.source] += [result] if result.errata else []
    for source, group in by_source.items():
        yield from ["", f"## {_text(source)}"] if group else []
        for result in group:
            yield from ("", f"### {_text(result.proof.title)} (`{result.name}`)", "")
            for erratum in result.errata:
                yield from _erratum(erratum, result)
    yield from ("", "## What the library assumes", "")
    for assumption in sorted({a for result in results for a in result.rests_on}):
        yield f"- `{assumption.id}`: `{assumption.statement}`. {_text(assumption.source)}"


def _erratum(erratum: StepResult, result: TheoremResult) -> Iterator[str]:
    step, misprint = erratum.step, erratum.step.misprint
    assert misprint is not None
    kind = _KINDS.get(erratum.verdict, f"not confirmed ({erratum.verdict})")
    printed = _text(step.statement.text) if step.statement.check else f"`{step.statement.text}`"
    yield f"- {printed} is **{kind}**; the {misprint.affects} needs the fix."
    yield f"  - Printed in {_text(misprint.where)}"
    if misprint.given:
        yield f"  - Given {', '.join(f'`{hypothesis.text}`' for hypothesis in misprint.given)}"
    yield FINDING + _text("; ".join(map(as_text, broken(findings(erratum, result.proof)))))
    yield f"  - Fix: {_text(misprint.fix)}"


def _text(prose: str) -> str:
    return re.sub(r"([\\`*_<\[])", r"\\\1", prose)
