r"""The author's LaTeX in place of the names that reading made up, such as ``Pr_miss``."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Proof, Statement
from pacproof.report.wording.sentences import (
    Equation,
    FormulaText,
    Piece,
    Sentence,
    Table,
    as_text,
)

_NAME = re.compile(r"(?<![\w\\])[A-Za-z]\w*")
_COMPOUND = re.compile(r"[|(\[<>=+-]|\\(l[vV]ert|[vV]ert|langle|sum|prod|sup|inf|max|min|int)")
_ARGUMENTS = re.compile(r"(\\left|\\[bB]igl?)?\(.*\)$")


def made_up(proof: Proof) -> dict[str, str]:
    """Each such name with its LaTeX. A letter with an accent or an index speaks for itself."""
    if (draft := proof.draft) is None:
        return {}
    found = {}
    for name, latex in draft.spellings.items():
        head = _ARGUMENTS.sub("", latex)
        is_call = (
            head != latex and name.count("_") == 1 and name.endswith(("_hat", "_bar", "_tilde"))
        )
        is_compound = _COMPOUND.search(latex) or (name in draft.signs and name != latex)
        if "_" in name.rstrip("_") and is_compound and not is_call:
            found[name] = " ".join(latex.split())
    return found


def spelled(text: str, proof: Proof) -> str:
    """A formula or a message, with that LaTeX between dollars."""
    return with_latex(text, made_up(proof))


def with_latex(text: str, names: Mapping[str, str]) -> str:
    return "".join(_parts(text, names)) if names else text


def applied(latex: str, arguments: Sequence[str]) -> bool:
    """Whether the LaTeX of a quantity with indices already shows it at these arguments."""
    words = re.findall(r"(?<=\\)[A-Za-z]+|[A-Za-z]|\d+", latex)
    return all(argument in words and argument[0].isalpha() for argument in arguments)


def _parts(text: str, names: Mapping[str, str]) -> Iterator[str]:
    done = 0
    for found in _NAME.finditer(text):
        if found.start() < done or found[0] not in names:
            continue
        yield text[done : found.start()]
        latex, done = names[found[0]], _after_arguments(text, found.end())
        inside = "".join(_parts(text[found.end() + 1 : done - 1], names))
        is_shown = done == found.end() or applied(latex, inside.split(", "))
        yield f"${latex}$" if is_shown else f"(${latex}$ at {inside})"
    yield text[done:]


def _after_arguments(text: str, start: int) -> int:
    depth = 0
    for index in range(start, len(text) if text.startswith("(", start) else start):
        depth += (text[index] == "(") - (text[index] == ")")
        if depth == 0:
            return index + 1
    return start


def spelled_sentence(sentence: Sentence, proof: Proof) -> Sentence:
    """For plain text. The site leaves formulas as they are, and its typesetter spells them."""
    if not made_up(proof):
        return sentence
    return tuple(_piece(piece, proof) for piece in sentence)


def _piece(piece: Piece, proof: Proof) -> Piece:
    if isinstance(piece, Table):
        rows = (replace(row, function=spelled(row.function, proof)) for row in piece.rows)
        return replace(piece, rows=tuple(rows))
    if isinstance(piece, str | Term | Statement | FormulaText | Equation):
        return spelled(as_text([piece]), proof)
    return piece
