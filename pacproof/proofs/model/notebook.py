"""Theorems and results as Markdown with mathematics, which is how Jupyter shows them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pacproof.proofs.model.proof import Declaration, Proof, Statement, Step
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.markdown import math, prose
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import compare


def theorem_markdown(proof: Proof, standing: str = "not yet checked") -> str:
    """The statement: declarations, hypotheses and conclusions."""
    symbols = proof.symbols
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
        text += f", whose reason needs {math(quote(result.side_condition), symbols)}"
    if (found := result.counterexample or result.family) and found.values:
        values = (math(compare(quote(x), "==", quote(v)), symbols) for x, v in found.values)
        text += f", {'along' if result.family else 'at'} {', '.join(values)}"
    remarks = [
        ("Resting on", ", ".join(assumption.id for assumption in result.rests_on)),
        ("These contradict each other:", "; ".join(result.clash)),
        ("Blocked by", ", ".join(result.blocked_by)),
        ("Advice:", result.advice),
    ]
    return text + "".join(f". {lead} {prose(words)}" for lead, words in remarks if words)


def explained_markdown(result: StepResult) -> str:
    items = (
        "    " * line.depth
        + "- "
        + "".join(_spaced(p) if isinstance(p, str) else math(quote(p), {}) for p in line.parts)
        for line in result.explanation
    )
    return "\n\n".join(filter(None, (step_markdown(result, {}), "\n".join(items))))


def result_markdown(result: TheoremResult) -> str:
    standing: str = result.verdict
    if result.rests_on:
        standing += f", resting on {prose(', '.join(a.id for a in result.rests_on))}"
    steps = (
        f"- ({prose(found.step.id)}) {step_markdown(found, result.proof.symbols)}"
        for found in (*result.steps, *result.errata)
    )
    return theorem_markdown(result.proof, standing) + "\n\n" + "\n".join(steps)


def _spaced(text: str) -> str:
    return " " * text.startswith(" ") + prose(text) + " " * text.endswith(" ")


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
    name = math(parse(entry.signature), symbols)
    if entry.kind == "define":
        return f"{name} stand for {math(parse(entry.meaning), symbols)}"
    if entry.kind == "unspecified":
        return f"{name} be {prose(entry.words) or 'fixed but unspecified'}"
    kinds = {
        "int": "an integer",
        "real": "real",
        "random": "a random variable",
        "event": "an event",
    }
    return f"{name} be {kinds.get(entry.meaning) or math(parse(entry.meaning), symbols)}"
