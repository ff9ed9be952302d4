"""A result as a mark, in the words that the terminal has for it."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pacproof.controls import printable
from pacproof.kernel.oracles.solver import OutdatedSolver
from pacproof.lsp.marks import Fix, Mark, Point, Span
from pacproof.lsp.repairs import edit_for
from pacproof.lsp.spans import Texts
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Declaration, Proof, Step
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.report.advice import beginning
from pacproof.report.wording.entries import declared
from pacproof.report.wording.errata import unconfirmed
from pacproof.report.wording.findings import (
    details,
    heading,
    method,
    quantities,
    suggested_annotations,
    troubles,
)
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.indices import explained
from pacproof.report.wording.links import (
    is_loose,
    label,
    line_of,
    reading,
    rests_on_undecided,
    stand_ins,
    taken,
)
from pacproof.report.wording.sentences import as_text
from pacproof.report.wording.spellings import spelled
from pacproof.runtime.processes import SettingError
from pacproof.tex.document import DisplayLink
from pacproof.tex.judging.results import LinkReading

_MOST_EXPLAINED = 12
_COMMENT = re.compile(r"(?<!\\)(?:\\\\)*(%)")


def remark(
    texts: Texts, place: Place, text: str, severity: Literal["error", "note"] = "error"
) -> Mark:
    """About the input, and not about its mathematics."""
    span = texts.for_editor(texts.rest_of_line(place))
    return Mark(span, "input", severity, _plain(text.splitlines()))


def failure_marks(error: Exception, asked: str, texts: Texts) -> tuple[Mark, ...]:
    """An error in another file is also shown in the one that it keeps from being checked."""
    top = Place(asked, 1)
    if isinstance(error, SettingError | OutdatedSolver):
        return (remark(texts, top, str(error)),)
    if not isinstance(error, TheoremError):
        traceback.print_exception(error)
        cause = f"This is a fault in pacproof, not in your input. Please report it: {error!r}"
        return (remark(texts, top, cause, "note"),)
    mark = remark(texts, error.place or top, f"{error.cause}\n{error.excerpt}")
    if mark.span.file == asked:
        return (mark,)
    return mark, remark(texts, top, f"not checked: {error.place}: {error.cause}", "note")


class Marker:
    """For the results of one theorem, or of one scope of a paper."""

    def __init__(self, proof: Proof, texts: Texts, grounds: Grounds, strict: bool) -> None:
        self._proof, self._texts, self._grounds, self._strict = proof, texts, grounds, strict

    def marks(self, results: Sequence[StepResult]) -> tuple[Mark, ...]:
        """An ill-posed hypothesis is one error, at its own place."""
        told = {found.step for found in troubles(results)}
        shown = (found for found in results if not (found.step.kind == "chain" and found.fact))
        return tuple(self._mark(found) for found in shown if found.step in told)

    def _mark(self, found: StepResult) -> Mark:
        proof, word = self._proof, label(found)
        place, about = heading(found, proof)
        span = self._span(found.step, place)
        mark = Mark(self._texts.for_editor(span), word, hint=_hint(found))
        mark = replace(mark, hover=_plain(self._account(found)), fixes=(*self._fixes(found, span),))
        if not (found.suspect or (found.standing == "fails" and not is_loose(found))):
            return mark
        lines = [f"{word}: {about}", *details(found, proof)]
        if found.step.kind == "erratum":
            lines.append(as_text(unconfirmed(found)))
        is_error = self._strict or not found.suspect
        return replace(mark, severity="error" if is_error else "warning", message=_plain(lines))

    def _span(self, step: Step, place: Place) -> Span:
        if not self._proof.draft:
            links = [x for x in self._proof.steps if x.kind == "link" and x.place == place]
            return self._texts.of_call(place, links.index(step) if step in links else None)
        link = _written(step) if place is step.place else None
        return self._texts.of_link(link) if link else self._texts.rest_of_line(place)

    def _account(self, found: StepResult) -> Iterator[str]:
        proof, step = self._proof, found.step
        if not found.suspect and (found.read or not step.statement.unread):
            yield f"read as {reading(found, proof)}"
        if found.role != "step":
            return
        yield from details(found, proof)
        if not (found.suspect or found.is_binding):
            yield from map(as_text, (*stand_ins(found), *taken(found)))
        yield from quantities(proof, [] if found.read else [step])
        yield from self._setting(step)
        if step.trust:
            yield f"{step.trust.kind}: {step.trust.source}"
        elif found.fact:
            yield f"method: {spelled(as_text(method(found.as_read, proof)), proof)}"
            lines = explained(found.as_read)
            for line in lines[:_MOST_EXPLAINED]:
                yield "  " * (line.depth + 1) + spelled(as_text(line.parts), proof)
            yield from ["  ..."] * (len(lines) > _MOST_EXPLAINED)
        if used := dict.fromkeys(line_of(other.place, step.place) for other in found.used):
            yield f"using {', '.join(used)}"
        for assumption in (a for a in found.rests_on if a.id != proof.assumption_id(step)):
            ground = self._grounds.of(assumption, proof)
            where = f"{line_of(ground.step.place, step.place)}: " if ground.step else ""
            yield f"rests on {where}{ground.statement}, {ground.source}"

    def _setting(self, step: Step) -> Iterator[str]:
        proof = self._proof
        for entry in proof.entries:
            is_in_view = {*entry.blocks} <= {*step.blocks}
            if is_in_view and isinstance(entry, Declaration) and entry.kind == "define":
                text = spelled(as_text(declared(entry)), proof)
                yield f"defined at {line_of(entry.place, step.place)}: {text}"
        printed = step.misprint.given if step.misprint else None
        given = [(h, h.place) for h in proof.hypotheses]
        given += [(c, block.place) for block in step.blocks for c in block.conditions]
        for statement, place in given if printed is None else ((h, h.place) for h in printed):
            where = line_of(place or step.place, step.place)
            yield f"given at {where}: {spelled(statement.text, proof)}"

    def _fixes(self, found: StepResult, span: Span) -> Iterator[Fix]:
        texts, link = self._texts, _written(found.step)
        if link and found.repair and (edit := edit_for(link, found.repair, texts)):
            yield Fix(printable(f"Repair: {found.repair}"), texts.for_editor(edit[0]), edit[1])
        if lines := suggested_annotations(found):
            below = beginning(self._proof, found)
            end = Point(below.line - 1, len(texts.line(below.file, below.line - 1)))
            at, title = texts.for_editor(Span(below.file, end, end)), f"Add {'; '.join(lines)}"
            yield Fix(printable(title), at, "".join(f"\n{line}" for line in lines))
        if found.suspect:
            line = texts.line(span.file, span.end.line)
            comment = _COMMENT.search(line)
            end = Point(span.end.line, comment.start(1) if comment else len(line))
            text = "% pacproof: ignore " if comment else " % pacproof: ignore"
            yield Fix("Ignore this line", texts.for_editor(Span(span.file, end, end)), text)


def _written(step: Step) -> DisplayLink | None:
    return step.reading.link.written if isinstance(step.reading, LinkReading) else None


def _hint(found: StepResult) -> str:
    if found.step.kind == "erratum":
        return "erratum confirmed" * (found.verdict in FAULTS)
    if not found.fact or found.role != "step":
        return ""
    if found.verdict == "assumed" or not found.rests_on:
        return found.verdict
    return f"{found.verdict}, rests on {'undecided' if rests_on_undecided(found) else 'assumed'}"


def _plain(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines)).strip("\n")
