"""The shared wording, rendered as LaTeX."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, assert_never

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Statement, Step
from pacproof.report.latex.notation import ProofNotation, sentence
from pacproof.report.wording.sentences import (
    Abridged,
    Break,
    Equation,
    FormulaText,
    Piece,
    Sentence,
    StepsOnLine,
    Table,
    as_text,
    capitalised,
)

Refer: TypeAlias = Callable[[Sequence[Step]], str]
"""The numbers of some steps, or nothing if the document has none for them."""


def paragraph(
    sentences: Iterable[Sentence], notation: ProofNotation, refer: Refer | None = None
) -> str:
    said = ((s, phrase(capitalised(s), notation, refer)) for s in sentences)
    return "\n".join(text if s and isinstance(s[-1], Table) else sentence(text) for s, text in said)


def phrase(
    pieces: Sentence,
    notation: ProofNotation,
    refer: Refer | None = None,
    prose: Callable[[str], str] | None = None,
) -> str:
    """`prose` sets the text, if the theorem's names in it are not to become mathematics."""

    def rendered(piece: Piece) -> str:
        match piece:
            case str():
                # Escaping drops the spaces at the ends.
                text = (prose or notation.prose)(piece)
                return " " * piece.startswith(" ") + text + " " * piece.endswith(" ")
            case Term():
                return notation.inline(piece)
            case Statement():
                return notation.claim(piece)
            case FormulaText():
                return notation.inline(piece.text)
            case Abridged():
                digits = piece.text.removesuffix("...")
                return notation.inline(digits) + r"\dots{}" * (digits != piece.text)
            case Equation():
                sign = {"=": "=", "~": r"\sim"}[piece.sign]
                return notation.equation(rendered(piece.left), sign, rendered(piece.right))
            case StepsOnLine():
                return (refer(piece.steps) if refer else "") or as_text([piece])
            case Break():
                # TeX finds no line to end in an empty one, unless it has a box.
                return piece.joint.replace("\n", "\\mbox{}\\newline\n")
            case Table():
                return _tabular(piece, notation)
        assert_never(piece)

    # A table is set off, and needs no punctuation around it.
    tables = {place for place, piece in enumerate(pieces) if isinstance(piece, Table)}
    return "".join(
        rendered(piece)
        for place, piece in enumerate(pieces)
        if not (isinstance(piece, Break) and tables & {place - 1, place + 1})
    )


def _tabular(table: Table, notation: ProofNotation) -> str:
    heading, *rows = (" & ".join(map(notation.inline, row)) for row in table.cells)
    body = " \\\\ ".join(rows)
    columns = f"l|{'c' * len(table.columns)}"
    return rf"\pactable{{{columns}}}{{{heading} \\ \hline {body}}}"
