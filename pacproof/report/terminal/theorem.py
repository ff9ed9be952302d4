"""A checked theorem as text: the proof as it was written, then what needs the reader's eye."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Block, Declaration, Note, Proof, Step
from pacproof.proofs.model.results import FAULTS, StepResult, TheoremResult, is_inline
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.wording.entries import (
    declared,
    lead,
    local_declarations,
    opening,
    setting_and_body,
)
from pacproof.report.wording.errata import (
    Occurrence,
    affected,
    checks_of_the_fix,
    confirmed,
    errors_and_gaps,
    rank,
    unconfirmed,
)
from pacproof.report.wording.findings import (
    details,
    given_assumptions,
    heading,
    method,
    quantities,
    troubles,
    yielded,
)
from pacproof.report.wording.links import (
    count_of,
    label,
    reading,
    rests_on_notation,
    rests_on_undecided,
)
from pacproof.report.wording.sentences import as_text, counted
from pacproof.report.wording.spellings import spelled
from pacproof.syntax.printers.quoting import describe

WIDTH = 100
_METHOD_COLUMN = 72
_BESIDE = 40
"""Longer evidence goes below its step."""
COLOURS = {
    **dict.fromkeys(("proved", "checked", "holds"), "green"),
    "assumed": "cyan",
    **dict.fromkeys(("refuted", "undefined", "vacuous", "unjustified", "fails"), "bold red"),
    "suspect": "bold magenta",
    **dict.fromkeys(("definition", "hypothesis"), "dim"),
    **dict.fromkeys(("unknown", "skipped", "open"), "bold yellow"),
}


def theorem_lines(result: TheoremResult, as_printed: bool = False) -> Iterator[StyledLine]:
    proof = result.proof
    yield [(proof.title, "bold"), f"  ({proof.source})" if proof.source else ""]
    yield [(proof.place.path, "dim")]
    yield []
    yield from _derivation(result)
    troubled = troubles(step for step in result.steps if step.standing != "holds")
    explained = {step.id for step in proof.steps}
    for step in troubled:
        # A step that blocks others has its own entry. A theorem that does is named once.
        theorems = set(step.blocked_by) - explained
        explained |= theorems
        if theorems or not step.blocked_by:
            yield []
            yield from trouble_lines(step, proof)
    yield from _rests_on(result.rests_on, proof)
    if result.errata:
        yield []
        yield [("Errata", "bold")]
    for erratum in result.errata:
        yield from _erratum(erratum, result)
    yield []
    yield from summary_lines(result, as_printed)


def claim_lines(result: StepResult, proof: Proof) -> Iterator[StyledLine]:
    """The answer to a single question."""
    yield [_verdict(result.verdict), f": {reading(result, proof)}"]
    if proof.hypotheses:
        yield [f"    given {spelled(', '.join(h.text for h in proof.hypotheses), proof)}"]
    yield from ([f"    {text}"] for text in quantities(proof))
    if result.fact and result.constants:
        yield [f"    because {spelled(describe(result.fact.claim), proof)}"]
    if result.fact:
        yield [(f"    method: {as_text(method(result, proof))}", "dim")]
    yield from ([f"    {text}"] for text in details(result, proof))
    yield from _rests_on(result.rests_on, proof)


def tally(results: Iterable[StepResult]) -> str:
    results = list(results)
    counts = Counter(map(label, results))
    parts = {word: count_of(word, counts[word]) for word in COLOURS if word in counts}
    if resting := sum(found.verdict == "proved" and rests_on_undecided(found) for found in results):
        parts["proved"] += f" ({resting:,} resting on undecided links)"
    if resting := sum(found.verdict == "proved" and rests_on_notation(found) for found in results):
        parts["proved"] += f" ({resting:,} using a definition of an earlier part)"
    return ", ".join(parts.values())


def _verdict(word: str, width: int = 0) -> tuple[str, str]:
    return word.ljust(width), COLOURS[word]


def _derivation(result: TheoremResult) -> Iterator[StyledLine]:
    proof = result.proof
    results = {found.step: found for found in result.steps}
    digits = len(str(max((entry.place.line for entry in proof.entries), default=0)))
    width = max([len("assumed"), *(len(found.verdict) for found in result.steps)])
    margin = " " * (digits + width + 6)
    setting, body = setting_and_body(result)
    begins = len(setting)
    for number, entry in enumerate([*setting, *body]):
        indent = "  " * len(entry.blocks)
        if number == begins:
            for hypothesis in proof.hypotheses:
                yield [margin, ("given ", "bold"), hypothesis.text]
        if number and (number == begins or (isinstance(entry, Note) and not entry.blocks)):
            yield []
        if isinstance(entry, Declaration):
            yield [margin, indent, ("let ", "bold"), as_text(declared(entry))]
        elif isinstance(entry, Note):
            yield from _prose(entry.text, margin + indent, "italic")
        elif isinstance(entry, Block):
            yield [margin, indent, (f"{as_text(opening(entry))}:", "bold")]
        else:
            found = results[entry]
            text = indent + _statement(entry)
            blocked = found.blocked_by or found.ill_posed
            how = as_text(method(found, proof)) if found.fact else "blocked" if blocked else ""
            long = entry.statement.check or found.beside or len(found.evidence) > _BESIDE
            below = how if long else ""
            how = "" if below else how
            yield [
                (f"  {entry.place.line:>{digits}}  ", "dim"),
                _verdict(found.verdict, width + 2),
                (text, "bold" if entry.kind == "conclusion" else ""),
                (" " * max(2, _METHOD_COLUMN - len(margin + text)) + how, "dim"),
            ]
            yield from _prose(below, f"{margin}{indent}  ", "dim")
            if facts := yielded(found):
                yield from _prose(f"so {as_text(facts)}", f"{margin}{indent}  ")


def _statement(step: Step) -> str:
    text = step.statement.text
    if step.link and not step.first_link:
        return f"  ... {step.link[1]} {step.link[2]}"
    asymptotic = f", which is {step.asymptotic}" if step.asymptotic else ""
    return ("so " if step.kind == "chain" else lead(step)) + text + asymptotic


def _prose(text: str, margin: str, style: str = "") -> Iterator[StyledLine]:
    for line in textwrap.wrap(text, max(40, WIDTH - len(margin)), break_long_words=False):
        yield [margin, (line, style)]


def trouble_lines(result: StepResult, proof: Proof) -> Iterator[StyledLine]:
    place, about = heading(result, proof)
    place = place if result.ill_posed or not proof.draft else replace(place, column=None)
    yield [(f"{place}: ", "bold"), _verdict(label(result)), f": {about}"]
    yield from ([f"    {text}"] for text in details(result, proof))


def _rests_on(assumptions: Iterable[Assumption], proof: Proof) -> Iterator[StyledLine]:
    for number, assumption in enumerate(assumptions, 1):
        if number == 1:
            yield []
            yield [("Rests on", "bold")]
        yield [f"  {number}. ", (assumption.id, COLOURS["assumed"])]
        yield [f"     {spelled(assumption.statement, proof)}"]
        yield from _prose(assumption.source, "     ", "italic")


def _erratum(result: StepResult, theorem: TheoremResult) -> Iterator[StyledLine]:
    proof, step, misprint = theorem.proof, result.step, result.step.misprint
    if misprint is None:
        return
    style = "magenta" if result.verdict in FAULTS else COLOURS[result.standing]
    yield [f"  {step.place}: ", (result.verdict, style), f": {step.statement.text}"]
    given = misprint.given
    if given is None:
        given = tuple(condition for block in step.blocks for condition in block.conditions)
    if given:
        yield [f"      given {', '.join(hypothesis.text for hypothesis in given)}"]
    for entry in local_declarations(step, proof):
        yield [f"      let {as_text(declared(entry))}"]
    yield from ([f"      {text}"] for text in details(result, proof))
    if result.standing == "fails":
        yield [(f"      {as_text(unconfirmed(result))}", style)]
    if misprint.construction:
        printed = misprint.printed and f", which prints {misprint.printed}"
        yield from _prose(f"our formula for {misprint.where}{printed}", "      ", "dim")
        yield from _prose(misprint.construction, "      ", "dim")
    else:
        yield from _prose(f"printed in {misprint.where}", "      ", "dim")
    if misprint.error and result.verdict in FAULTS:
        yield from _prose(f"{rank(result)}: {misprint.error}", "      ")
    yield from _prose(f"fix: {misprint.fix}", "      ")
    for fix in checks_of_the_fix(Occurrence(theorem, result, misprint)):
        yield [(f"      see line {fix.place.line}: {fix.statement.text}", "dim")]


def summary_lines(result: TheoremResult, as_printed: bool) -> Iterator[StyledLine]:
    verdict = result.verdict
    steps = [found for found in result.steps if found.is_binding or not is_inline(found.step)]
    counts, noun = tally(steps), "link" if result.proof.draft else "step"
    given = given_assumptions(result)
    yield [
        (f"{result.name} {'is ' * (verdict == 'open')}{verdict}", f"bold {COLOURS[verdict]}"),
        (given and f", {given}", "bold"),
        f" ({counted(len(steps), noun)}{counts and ': ' + counts})",
    ]
    wrong = confirmed(result.errata)
    if doubted := len(result.errata) - len(wrong):
        yield [(f"{counted(doubted, 'erratum is', 'errata are')} not confirmed", COLOURS[verdict])]
    if part := affected(wrong):
        needs = "only " * (verdict == "holds" and part == "proof") + f"its {part} needs"
        start = ("As printed it fails", COLOURS["fails"]) if as_printed else "As printed it has"
        yield [start, f"{', with' * as_printed} {errors_and_gaps(wrong)}: {needs} the fix"]
