"""What is wrong with the source, in LaTeX."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.proofs.model.proof import Misprint
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.report.latex.notation import ProofNotation, sentence
from pacproof.report.latex.sentences import paragraph, phrase
from pacproof.report.wording.errata import unconfirmed
from pacproof.report.wording.findings import findings

_HEADINGS = {"refuted": "Counterexample", "undefined": "Undefined", "unjustified": "Gap"}


def erratum(result: StepResult, misprint: Misprint, notation: ProofNotation) -> Iterator[str]:
    """The printed form, with all that it takes to read it, the counterexample and the fix."""
    step = result.step
    given = misprint.given
    if given is None:
        given = (*notation.proof.hypotheses, *(c for b in step.blocks for c in b.conditions))
    confirmed = result.verdict in FAULTS
    yield rf"\begin{{pacerratum}}[{{affects the {misprint.affects}}}]"
    if not confirmed:
        yield rf"\pacfailed{{Not confirmed: {phrase(unconfirmed(result), notation)}.}}"
    yield sentence(f"Printed in {notation.mixed(misprint.where)}")
    yield r"\begin{pacfields}"
    setting = notation.declare(notation.needed([*given, step.statement], step.blocks))
    if given:
        setting += f" Assume {notation.conditions(given)}."
    if setting:
        yield rf"\item[Setting] {{}}{setting}"
    printed = notation.claim(step.statement)
    if not step.statement.check:
        printed = printed.replace(r"\(", r"\(\displaystyle ", 1)
    yield rf"\item[As printed] {{}}{printed}\quad\pacfailed{{({result.verdict})}}"
    if found := paragraph(findings(result, notation.proof), notation):
        yield rf"\item[{_HEADINGS.get(result.verdict, 'Finding')}] {{}}{found}"
    yield rf"\item[{'Fix' if confirmed else 'Proposed fix'}] {{}}{notation.mixed(misprint.fix)}"
    yield r"\end{pacfields}"
    yield r"\end{pacerratum}"
