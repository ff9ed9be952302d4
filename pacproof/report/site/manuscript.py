"""A paper's own text as the site arranges it, with the mark of each link where it stands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeAlias

from pacproof.report.site.marks import Mark, Marks
from pacproof.report.site.written import rows
from pacproof.tex.document import Document, Passage
from pacproof.tex.text import Run, TextReader

_DEEPEST = 12
_HANGING = 45
"""The LaTeX of a longer first side gets a row to itself."""
_SIGNS = {
    "==": "=",
    "<=": r"\le",
    ">=": r"\ge",
    "!=": r"\ne",
    "implies": r"\implies",
    "iff": r"\iff",
}
_NO_WORDS = re.compile(r"(\s*\[([htbpH!]+|[^\]=]*=[^\]]*)\])?[\s;]*")
_MARKUP = re.compile(r"\\(?:left|right|math[a-z]+|operatorname|text|wide)|\s")


class Inline(NamedTuple):
    latex: str
    marks: Sequence[Mark] = ()
    is_loose: bool = False


@dataclass
class Paragraph:
    kind: ClassVar = "paragraph"
    pieces: list[Run | Inline] = field(default_factory=list)

    @property
    def is_debris(self) -> bool:
        """What is left of a picture: the options of its environment, or its labels."""
        words = "".join(piece.text for piece in self.pieces if isinstance(piece, Run))
        formulas = (piece for piece in self.pieces if isinstance(piece, Inline))
        return bool(_NO_WORDS.fullmatch(words)) and all(piece.is_loose for piece in formulas)

    @property
    def marks(self) -> list[Mark]:
        return [mark for piece in self.pieces if isinstance(piece, Inline) for mark in piece.marks]


class Row(NamedTuple):
    latex: str
    mark: Mark | None = None
    below: str | None = None
    """If it carries on a chain: the first side, beyond which it begins. Empty for an indent."""
    asides: tuple[str, ...] = ()


@dataclass
class Display:
    kind: ClassVar = "display"
    rows: list[Row]
    labels: list[str]


@dataclass
class Division:
    kind: str
    """`section`, which is only a heading; or `statement`, `proof`, `list` or `item`."""
    title: Sequence[Run | Inline] = ()
    level: int = 0
    part: int = -1
    blocks: list[TextBlock] = field(default_factory=list)


TextBlock: TypeAlias = Paragraph | Display | Division


def manuscript(document: Document, marks: Marks) -> list[TextBlock]:
    arrangement = _Arrangement(document, marks)
    for passage in document.passages:
        arrangement.add(passage)
    return arrangement.whole.blocks


class _Arrangement:
    def __init__(self, document: Document, marks: Marks) -> None:
        self._parts, self._marks, self._reader = document.parts, marks, TextReader(document)
        self.whole = Division("document")
        self._open = [self.whole]
        self._paragraph: Paragraph | None = None

    def add(self, passage: Passage) -> None:
        if passage.kind == "words":
            self._write(*self._reader.runs(passage.text))
            return
        if passage.kind in ("inline", "loose"):
            marks = self._marks.of_formula(passage) if passage.kind == "inline" else ()
            self._write(Inline(passage.text, marks, passage.kind == "loose"))
            return
        self._paragraph = None
        if passage.kind == "display":
            labels = re.findall(r"\\label\s*\{([^{}]*)\}", passage.text)
            self._open[-1].blocks.append(Display(self._rows(passage), labels))
            return
        self._reader.end_paragraph()
        if passage.kind == "open":
            self._begin_part(passage)
        elif passage.kind == "close":
            self._close([division.part == passage.part for division in self._open])
        elif passage.kind == "list":
            self._begin(Division("list"))
        elif passage.kind == "unlist":
            self._close([division.kind == "list" for division in self._open])
        elif passage.kind == "item" and passage.text:  # a heading within a proof
            self._open[-1].blocks.append(Division("section", self._title(passage.text), level=9))
        elif passage.kind == "item":
            self._open = self._open[:-1] if self._open[-1].kind == "item" else self._open
            self._begin(Division("item"))

    def _write(self, *pieces: Run | Inline) -> None:
        for piece in pieces:
            if self._paragraph is None and (isinstance(piece, Inline) or piece.text.strip()):
                self._paragraph = Paragraph()
                self._open[-1].blocks.append(self._paragraph)
            if self._paragraph:
                self._paragraph.pieces.append(piece)

    def _begin_part(self, passage: Passage) -> None:
        part = self._parts[passage.part]
        if part.kind == "section":
            self._open = [self.whole]
            title = self._title(part.title.partition(": ")[2])
            self.whole.blocks.append(Division("section", title, part.level))
        else:
            title = self._title(passage.text if _names_itself(passage.text) else part.title)
            self._begin(Division(part.kind, title, part=passage.part))

    def _begin(self, division: Division) -> None:
        if len(self._open) < _DEEPEST:
            self._open[-1].blocks.append(division)
            self._open.append(division)

    def _close(self, matches: list[bool]) -> None:
        """The innermost that matches, and all within it."""
        if any(matches):
            del self._open[len(matches) - 1 - matches[::-1].index(True) :]

    def _title(self, latex: str) -> list[Run | Inline]:
        title: list[Run | Inline] = []
        for number, text in enumerate(re.split(r"(?<!\\)\$", latex)):
            title += [Inline(text)] if number % 2 else self._reader.runs(text)
        self._reader.end_paragraph()
        return title

    def _rows(self, passage: Passage) -> list[Row]:
        if not passage.links:
            return [Row(row) for row in rows(passage.text)]
        found: list[Row] = []
        lines: list[int] = []
        below = ""
        for link, following in zip(passage.links, (*passage.links[1:], None), strict=True):
            rest = f"{_SIGNS.get(link.relation, link.relation)} {link.right}"
            mark, is_chain = self._marks.of_link(link), following and not following.first
            if not link.first:
                new = [Row(rest, mark, below)]
            elif is_chain and len(_MARKUP.sub("", link.left)) > _HANGING:
                below, new = "", [Row(link.left), Row(rest, mark, "")]
            else:
                below, new = link.left, [Row(f"{link.left} {rest}", mark)]
            found += new
            lines += [link.place.line] * len(new)
        for aside in (aside for aside in passage.asides if aside.latex.strip(" .,;")):
            beside = max(0, sum(line <= aside.place.line for line in lines) - 1)
            text = re.sub(r"^(?:[\s.,;]|\\q?quad\b)+", "", aside.latex)
            found[beside] = found[beside]._replace(asides=(*found[beside].asides, text))
        return found


def _names_itself(heading: str) -> bool:
    return heading.lstrip().lower().startswith("proof")
