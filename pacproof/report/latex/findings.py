"""What is wrong with a step, or with the source, in LaTeX."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Misprint, Statement
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.report.latex.notation import ProofNotation, listed, sentence
from pacproof.report.latex.text import escape
from pacproof.report.wording.findings import details, telling
from pacproof.report.wording.sides import failure
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import compare

_HEADINGS = {"refuted": "Counterexample", "undefined": "Undefined", "unjustified": "Gap"}


def claim_in_words(statement: Statement, notation: ProofNotation) -> str:
    """A finite check has no formula, and says nothing beyond its range."""
    if statement.check is None:
        return notation.inline(statement.formula.syntax)
    return f"{notation.prose(statement.text)} (for {notation.inline(statement.check.range)})"


def findings(result: StepResult, notation: ProofNotation) -> str:
    """Why it fails, or what kept it from being decided, as sentences."""
    rest = replace(result, counterexample=None, family=None, side_condition=None, witness=None)
    rest = replace(rest, ill_posed=None) if result.counterexample else rest
    said = list(_with_mathematics(result, notation))
    if result.witness:
        lines = filter(str.strip, result.witness.text.splitlines())
        said.append(_capital("\\newline\n".join(map(notation.prose, lines))))
    said += (_capital(notation.prose(line)) for line in details(rest, notation.proof))
    return "\n".join(map(sentence, said))


def erratum(result: StepResult, misprint: Misprint, notation: ProofNotation) -> Iterator[str]:
    """The printed form, with all that it takes to read it, the counterexample and the fix."""
    step = result.step
    given = misprint.given
    if given is None:
        given = (*notation.proof.hypotheses, *(c for b in step.blocks for c in b.conditions))
    confirmed = result.verdict in FAULTS
    yield rf"\begin{{pacerratum}}[{{affects the {misprint.affects}}}]"
    if not confirmed:
        yield rf"\pacfailed{{Not confirmed: the printed claim is {result.verdict}.}}"
    yield sentence(f"Printed in {notation.mixed(misprint.where)}")
    yield r"\begin{pacfields}"
    setting = notation.declare(notation.needed([*given, step.statement], step.blocks))
    if given:
        setting += f" Assume {notation.conditions(given)}."
    if setting:
        yield rf"\item[Setting] {{}}{setting}"
    printed = claim_in_words(step.statement, notation)
    if not step.statement.check:
        printed = printed.replace(r"\(", r"\(\displaystyle ", 1)
    yield rf"\item[As printed] {{}}{printed}\quad\pacfailed{{({result.verdict})}}"
    if found := findings(result, notation):
        yield rf"\item[{_HEADINGS.get(result.verdict, 'Finding')}] {{}}{found}"
    yield rf"\item[{'Fix' if confirmed else 'Proposed fix'}] {{}}{notation.mixed(misprint.fix)}"
    yield r"\end{pacfields}"
    yield r"\end{pacerratum}"


def _with_mathematics(result: StepResult, notation: ProofNotation) -> Iterator[str]:
    inline = notation.inline

    def values(pairs: Iterable[tuple[Term, Term]]) -> str:
        return listed([inline(compare(quote(x), "==", quote(v))) for x, v in pairs if x is not v])

    subject = result.step.claim
    if result.side_condition is not None:
        subject = result.side_condition
        fate = "fails" if result.verdict == "unjustified" else "is not shown"
        yield f"The reason, {escape(result.method)}, needs {inline(subject)}, which {fate}"
    if point := result.counterexample:
        shown = telling(point)
        if shown.values:
            yield f"Take {values(shown.values)}"
        for probability, outcome in shown.outcomes:
            yield f"With probability {inline(probability)}, {values(outcome)}"
        if point.term is not None:
            yield f"Then {inline(point.term)} has no value"
        if (failed := failure(point).failed) is not None and failed is not subject:
            yield f"Then {inline(failed)} is false"
        if sides := failure(point).sides:
            left, right = (
                inline(side.removesuffix("...")) + r"\dots{}" * side.endswith("...")
                for side in sides
            )
            yield f"The left side is {left}, and the right side is {right}"
    if family := result.family:
        along = values(family.values)
        yield (
            f"Let {inline(family.parameter)} grow through the integers{along and ', with '}{along}."
            f" No constant multiple of {inline(family.below)} keeps up with {inline(family.above)}"
        )


def _capital(text: str) -> str:
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and len(first) > 1 else text
