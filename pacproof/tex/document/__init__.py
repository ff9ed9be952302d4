r"""A LaTeX document as scopes, each with its directives and the links of its displayed chains.

Every relation in a display is a link, is part of a link's side, or is a condition or a reason for a
link. What cannot be split with certainty is reported with its reason, and is not checked.

An included file is looked for beside the main file, then beside the including files, then one
folder above the main file, and then in `\input@path`. A definition ends with its group unless it is
global. The author's own definition of a name wins over that of a known package. A name whose
meaning depends on a conditional that cannot be decided is not expanded.
"""

from __future__ import annotations

from collections.abc import Sequence

from pacproof.tex.document.inclusion import keep_preamble
from pacproof.tex.document.parts import Directive, DisplayLink, Document, DraftScope, Passage
from pacproof.tex.document.structure import DocumentReader

__all__ = [
    "Directive",
    "DisplayLink",
    "Document",
    "DraftScope",
    "Passage",
    "expand_macros",
    "read_document",
]


def read_document(path: str, preambles: Sequence[str] = ()) -> Document:
    """Read a paper, or a chapter whose macros are in `preambles`. Bad input is a TheoremError."""
    reader = _after(preambles, path)
    reader.expander.stream.open(path)
    reader.read()
    return reader.document()


def expand_macros(latex: str, preambles: Sequence[str]) -> str:
    """One formula, with the macros of these files expanded."""
    return _after(preambles, "").expander.formula(latex, "formula", 1)


def _after(preambles: Sequence[str], path: str) -> DocumentReader:
    reader = DocumentReader(path)
    for preamble in preambles:
        reader.expander.stream.open(preamble, package=preamble.endswith((".sty", ".cls")))
        reader.expander.stream.in_preamble = True
        keep_preamble(reader.expander.stream)
        reader.read()
    reader.end_preamble()
    return reader
