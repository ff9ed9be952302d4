"""Statements without their proofs, for finding one's way around the library."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence

from pacproof.proofs.model.proof import Declaration, Proof
from pacproof.report.json_data import Json
from pacproof.report.terminal.styles import StyledLine
from pacproof.report.wording.entries import declared
from pacproof.report.wording.sentences import as_text
from pacproof.syntax.parser import parse
from pacproof.syntax.tree import declared_with, free_names

Shelves = Mapping[str, Sequence[Proof]]


def catalogue_lines(shelves: Shelves) -> Iterator[StyledLine]:
    for number, (heading, proofs) in enumerate(shelves.items()):
        if number:
            yield []
        yield [(heading.capitalize(), "bold")]
        for proof in proofs:
            source = f"  ({proof.source})" if proof.source else ""
            call = f"({', '.join(proof.parameters)})"
            yield []
            yield [(f"  {proof.name}", "cyan"), call, f": {proof.title}", (source, "dim")]
            if summary(proof):
                yield [(f"      {summary(proof)}", "italic")]
            for entry in _needed(proof):
                yield [("      let ", "dim"), as_text(declared(entry))]
            if proof.hypotheses:
                yield [("      if ", "dim"), ", ".join(h.text for h in proof.hypotheses)]
            for conclusion in proof.conclusions:
                yield [("      then ", "dim"), conclusion.statement.text]


def summary(proof: Proof) -> str:
    """The statement in words: the first line of the file's docstring."""
    with open(proof.place.file, "rb") as file:
        return (ast.get_docstring(ast.parse(file.read())) or "").partition("\n")[0]


def _needed(proof: Proof) -> list[Declaration]:
    """The declarations without which the statement cannot be read."""
    statements = (*proof.hypotheses, *(step.statement for step in proof.conclusions))
    names = {name for statement in statements for name in free_names(statement.formula.syntax)}
    needed = []
    for entry in reversed([e for e in proof.entries if isinstance(e, Declaration)]):
        if not entry.blocks and parse(entry.signature).text in names:
            names |= declared_with(parse(entry.signature), parse(entry.meaning))
            is_plain = (entry.kind, entry.meaning) == ("let", "real") and "(" not in entry.signature
            needed += [entry] * (not is_plain)
    return needed[::-1]


def catalogue_data(shelves: Shelves) -> Json:
    return {heading: list(map(_statement, proofs)) for heading, proofs in shelves.items()}


def _statement(proof: Proof) -> Json:
    return {
        "name": proof.name,
        "title": proof.title,
        "source": proof.source,
        "summary": summary(proof),
        "file": proof.place.file,
        "parameters": proof.parameters,
        "hypotheses": [hypothesis.text for hypothesis in proof.hypotheses],
        "conclusions": [conclusion.statement.text for conclusion in proof.conclusions],
    }
