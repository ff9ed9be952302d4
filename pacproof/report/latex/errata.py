"""What is wrong with the source, in LaTeX."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Declaration, Step
from pacproof.proofs.model.results import FAULTS, TheoremResult
from pacproof.report.latex.notation import ProofNotation, sentence
from pacproof.report.latex.sentences import paragraph, phrase
from pacproof.report.latex.text import escape
from pacproof.report.wording.errata import (
    Error,
    Occurrence,
    by_rank,
    by_source,
    checks_of_the_fix,
    setting,
    unconfirmed,
)
from pacproof.report.wording.findings import findings
from pacproof.report.wording.sentences import listed

_HEADINGS = {"refuted": "Counterexample", "undefined": "Undefined", "unjustified": "Gap"}
_COVER = r"""Each error is listed once, with all its places. The worst come first, and those of one
rank follow the order of their source. A \emph{gap} is a claim that may be true, but that the
argument given does not carry. An \emph{edge case} fails only at the end of a range.

Under \emph{As printed}, formulas and quoted words are the source's. \emph{Our formula} is not: it
is what the printed claim comes to in the construction above it. A counterexample has exact values.
Each line marked \emph{Checked} was proved by pacproof for all values in its setting, given the
assumptions that it names, which are listed after the source's last erratum.
The prose is not checked."""


def errata_report(results: Sequence[TheoremResult], fragment: bool) -> Iterator[str]:
    sources, number = by_source(results), 0
    if not fragment:
        yield from (r"\begin{center}\LARGE Errata\end{center}", _COVER)
    if not sources:
        yield r"\par No errata are recorded for these theorems."
    for source, errors in sources.items():
        if number and not fragment:
            yield r"\clearpage"
        if source:
            yield rf"\section*{{\raggedright {escape(source)}}}"
        yield f"We found {by_rank(errors)}."
        if all(error.title for error in errors):
            yield from _overview(errors, number)
        assumed: dict[Assumption, int] = {}
        for error in errors:
            yield from _error(error, assumed)
        yield from _assumptions(assumed)
        number += len(errors)


def errata_of(result: TheoremResult) -> Iterator[str]:
    for errors in by_source([result]).values():
        for error in errors:
            yield from _error(error, None)


def _assumptions(assumed: dict[Assumption, int]) -> Iterator[str]:
    if assumed:
        yield from (r"\subsection*{What the checks assume}", r"\begin{pacfields}")
        for each, number in assumed.items():
            theorem = each.id.rpartition(":")[0]
            yield _field(f"A{number}", f"{sentence(escape(each.source))} ({escape(theorem)})")
        yield r"\end{pacfields}"


def _overview(errors: Sequence[Error], before: int) -> Iterator[str]:
    yield r"\begin{list}{}{\leftmargin=10em \labelwidth=9.5em \labelsep=.5em \itemsep=0pt"
    yield r"\parsep=1pt \def\makelabel#1{#1\hfil}}\raggedright\small"
    for number, error in enumerate(errors, before + 1):
        label = rf"\makebox[1.7em][r]{{{number}.}}\ \emph{{{error.rank or 'not confirmed'}}}"
        yield rf"\item[{{{label}}}] {{}}{escape(listed(error.theorems))}: {_title(error)}"
    yield r"\end{list}"


def _title(error: Error) -> str:
    return sentence(ProofNotation(error.places[0].theorem.proof).mixed(error.title))


def _error(error: Error, assumed: dict[Assumption, int] | None) -> Iterator[str]:
    """It numbers in `assumed` what its checks rest on. Without that, it gives their ids."""
    yield rf"\begin{{pacerratum}}[{{{error.rank or 'not confirmed'}}}]"
    yield rf"\textbf{{{_title(error)}}}" if error.title else escape(error.theorems[0]) + "."
    for place in error.places:
        yield from _place(place, assumed)
    yield r"\end{pacerratum}"


def _place(place: Occurrence, assumed: dict[Assumption, int] | None) -> Iterator[str]:
    """The printed form, with all that it takes to read it, the counterexample and the fix."""
    theorem, found, misprint = place
    notation, step = ProofNotation(theorem.proof), found.step
    is_confirmed, shown = found.verdict in FAULTS, list[Declaration]()
    yield r"\begin{pacfields}"
    yield _field("Where", sentence(notation.mixed(misprint.where[:1].upper() + misprint.where[1:])))
    if not is_confirmed:
        yield _field("Not confirmed", rf"\pacfailed{{{phrase(unconfirmed(found), notation)}.}}")
    if misprint.printed:
        yield _field("As printed", notation.mixed(misprint.printed))
    if misprint.construction:
        yield _field("Construction", notation.mixed(misprint.construction))
    if under := _setting(step, notation, shown):
        yield _field("Setting", under)
    claim = rf"{_claim(step, notation)}\quad\pacfailed{{({found.verdict})}}"
    yield _field("Our formula" if misprint.construction else "As printed", claim)
    if why := paragraph(findings(found, theorem.proof), notation):
        yield _field(_HEADINGS.get(found.verdict, "Finding"), why)
    yield _field("Fix" if is_confirmed else "Proposed fix", notation.mixed(misprint.fix))
    for fix in checks_of_the_fix(place):
        under, claim = _setting(fix, notation, shown), sentence(_claim(fix, notation))
        yield _field("Checked", f"{under} Then {claim}" if under else claim)
    if not theorem:
        yield _field("Not checked", r"\pacfailed{The corrected version is not proved.}")
    elif given := _given(place):
        if assumed is None:
            names = [escape(each.id) for each in given]
        else:
            numbers = [assumed.setdefault(each, len(assumed) + 1) for each in given]
            names = [f"A{number}" for number in sorted(numbers)]
        yield _field("Assuming", f"{listed(names)}.")
    yield r"\end{pacfields}"


def _given(place: Occurrence) -> list[Assumption]:
    fixed = place.misprint.fixed
    links = [link for step in fixed if step.kind == "chain" for link in step.using]
    results = (found for found in place.theorem.steps if found.step in (*fixed, *links))
    return sorted({each for found in results for each in found.rests_on})


def _field(name: str, text: str) -> str:
    return rf"\item[{name}] {{}}{text}"


def _setting(step: Step, notation: ProofNotation, shown: list[Declaration]) -> str:
    """It declares only what has not been `shown`, and adds that."""
    given = setting(step, notation.proof)
    new = [d for d in notation.needed([*given, step.statement], step.blocks) if d not in shown]
    shown += new
    return (notation.declare(new) + f" Assume {notation.conditions(given)}." * bool(given)).strip()


def _claim(step: Step, notation: ProofNotation) -> str:
    text = notation.claim(step.statement)
    return text if step.statement.check else text.replace(r"\(", r"\(\displaystyle ", 1)
