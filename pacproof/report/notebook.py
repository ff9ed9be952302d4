"""Theorems and results as Markdown with mathematics, which is how Jupyter shows them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Declaration, Proof, Statement, Step
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.report.wording.counterexamples import along_family, at_point
from pacproof.report.wording.entries import for_every, head, sort_in_words
from pacproof.report.wording.indices import explained, unprimed
from pacproof.report.wording.sentences import Equation, FormulaText, Piece, Table, as_text
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import to_latex, with_own
from pacproof.syntax.printers.markdown import math, prose
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import compare


def theorem_markdown(proof: Proof, standing: str = "not yet checked") -> str:
    """The statement: declarations, hypotheses and conclusions."""
    symbols = proof.notation
    paragraphs = [f"**{prose(proof.title)}** ({standing})"]
    outermost = (e for e in proof.entries if isinstance(e, Declaration) and not e.blocks)
    if declared := [_declaration(entry, symbols) for entry in outermost]:
        paragraphs.append(f"Let {'; '.join(declared)}.")
    if proof.hypotheses:
        paragraphs.append(f"Suppose that {_all(proof.hypotheses, symbols)}.")
    paragraphs += [f"Claim: {_claim(step, symbols)}." for step in proof.conclusions]
    return "\n\n".join(paragraphs)


def step_markdown(result: StepResult, symbols: Mapping[str, str]) -> str:
    """The verdict, the claim, and then why it holds or where it fails."""
    step = result.step
    label = "erratum, " * (step.kind == "erratum") + result.verdict
    text = f"**{label}**: {_claim(step, symbols)}"
    if result.fact and result.method:
        text += f" ({prose(result.method)})"
    if result.side_condition is not None:
        text += _said([", whose reason needs ", unprimed(result.side_condition, step)], symbols)
    subject = step.claim if result.side_condition is None else result.side_condition
    if result.counterexample and (found := at_point(result.counterexample, subject, step)):
        text += _said([", ", *found], symbols)
    elif result.family:
        text += _said([", ", *along_family(result.family, step)], symbols)
    remarks = [
        ("Resting on", ", ".join(assumption.id for assumption in result.rests_on)),
        ("These contradict each other:", "; ".join(result.clash)),
        ("Blocked by", ", ".join(result.blocked_by)),
        ("Advice:", result.advice),
    ]
    return text + "".join(f". {lead} {prose(words)}" for lead, words in remarks if words)


def explained_markdown(result: StepResult) -> str:
    symbols = with_own({}, result.step.statement.hiding)
    items = (f"{'    ' * line.depth}- {_said(line.parts, symbols)}" for line in explained(result))
    return "\n\n".join(filter(None, (step_markdown(result, symbols), "\n".join(items))))


def result_markdown(result: TheoremResult) -> str:
    standing: str = result.verdict
    if result.rests_on:
        standing += f", resting on {prose(', '.join(a.id for a in result.rests_on))}"
    steps = (
        f"- ({prose(found.step.id)}) {step_markdown(found, result.proof.notation)}"
        for found in (*result.steps, *result.errata)
    )
    return theorem_markdown(result.proof, standing) + "\n\n" + "\n".join(steps)


def _said(pieces: Iterable[Piece], symbols: Mapping[str, str]) -> str:
    """A sentence of the shared wording, on one line."""
    return "".join(_piece(piece, symbols) for piece in pieces)


def _piece(piece: Piece, symbols: Mapping[str, str]) -> str:
    match piece:
        case Term():
            return math(quote(piece), symbols)
        case FormulaText():
            return f"${_cell(piece.text, symbols)}$"
        case Equation(left=Term() as left, right=Term() as right):
            return math(compare(quote(left), "==", quote(right)), symbols)
        case Table():
            heading, *rows = (" & ".join(_cell(c, symbols) for c in row) for row in piece.cells)
            body = rf"{heading} \\ \hline " + r" \\ ".join(rows)
            return rf"$\begin{{array}}{{l|{'c' * len(piece.columns)}}} {body} \end{{array}}$"
    text = as_text([piece])
    return " " * text.startswith(" ") + prose(text) + " " * text.endswith(" ")


def _cell(text: str, symbols: Mapping[str, str]) -> str:
    """What is no formula is empty, or has digits that end in dots."""
    try:
        return to_latex(parse(text), symbols)
    except FormulaError:
        return text.replace("_", r"\_").replace("...", r"\ldots{}")


def _all(statements: Sequence[Statement], symbols: Mapping[str, str]) -> str:
    return ", ".join(
        prose(s.text) if s.check else math(s.formula.syntax, symbols) for s in statements
    )


def _claim(step: Step, symbols: Mapping[str, str]) -> str:
    printed = step.misprint.given if step.misprint else None
    conditions = (
        [c for block in step.blocks for c in block.conditions] if printed is None else printed
    )
    claim = _all([step.statement], symbols)
    return f"if {_all(conditions, symbols)}, then {claim}" if conditions else claim


def _declaration(entry: Declaration, symbols: Mapping[str, str]) -> str:
    name = math(parse(head(entry)), symbols)
    if entry.kind == "define":
        body = math(parse(entry.meaning), symbols)
        return f"{name} stand for {body}{_said(for_every(entry), symbols)}"
    if entry.kind == "unspecified":
        return f"{name} be {prose(entry.words) or 'fixed but unspecified'}"
    sort = _said(sort_in_words(entry, several=False), symbols)
    return f"{name} be {sort or math(parse(entry.meaning), symbols)}"
