"""The running text of a document, with its inline formulas and displays, as it is met."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from pacproof.tex.document.lexer import SourceToken, is_word, written
from pacproof.tex.document.outline import Division
from pacproof.tex.document.parts import Aside, Passage
from pacproof.tex.document.vocabulary import commands

_LISTS = re.compile(r".*(itemize|enumerate|description|list|item|enum)\*?")
_FOOTNOTES = commands("footnote footnotetext")
_STRUCK = commands("sout xout st deleted DIFdel DIFdelFL phantom")
_NOTES = (
    _FOOTNOTES
    | _STRUCK
    | commands(
        "marginpar marginnote sidenote todo thanks index only alt caption subcaption captionof "
        "subcaptionbox"
    )
)


class Transcript:
    def __init__(self, block: Division, branches: Callable[[], frozenset[int]]) -> None:
        self._block, self._branches = block, branches
        self._within: frozenset[int] = frozenset()
        """The branches in which the formula that is being heard began."""
        self._footnotes: list[list[str]] = []
        self._note_kind = ""
        self._passages: list[Passage] = []
        self._displays: list[tuple[int, Division, slice]] = []
        self._heard: list[str] = []
        self._formula: list[SourceToken] = []
        self._first: SourceToken | None = None
        self._line = 0
        self._kind: Literal["words", "inline", "loose"] = "words"
        self._note: int | None = None
        """Within a footnote or the like: how many of its braces are open."""

    def hear(self, token: SourceToken) -> None:
        """A stretch of plain text, or one token."""
        text, heard = token.text, self._heard
        if self._note is not None and self._note_kind in _FOOTNOTES:
            self._footnotes[-1].append(text)
        if self._kind == "words":
            if self._note is not None:
                self._note += (text == "{") - (text == "}")
                self._note = None if text == "}" and self._note <= 0 else self._note
                return
            if text in _NOTES:
                self._note, self._note_kind = 0, text
                self._footnotes += [[]] * (text in _FOOTNOTES)
                return
            if text == r"\item":
                self.mark("item", token)
                return
        else:
            self._formula.append(token)
        if self._first is None:
            self._first, self._line = token, token.line
        if token.line > self._line and token.file == self._first.file:
            heard.append("\n" * (token.line - self._line))
        elif heard and text[0].isalpha() and is_word(heard[-1]):
            heard.append(" ")
        heard.append(text)
        self._line = max(self._line, token.line + text.count("\n"))

    def turn(self, token: SourceToken, opening: bool, loose: bool) -> None:
        """An inline formula begins or ends."""
        self._flush()
        if opening:
            self._kind = "loose" if loose or self._note is not None else "inline"
            self._first, self._line, self._within = token, token.line, self._branches()

    def begins_a_note(self, token: SourceToken) -> bool:
        return token.text in _NOTES and self._kind == "words"

    def footnotes(self) -> tuple[str, ...]:
        return tuple(map("".join, self._footnotes))

    def mark(self, kind: Any, token: SourceToken, text: str = "") -> None:
        self._flush(whole=False)
        self._note = None
        self._passages.append(Passage(kind, text, token.place, self._block.number))

    def environment(self, token: SourceToken, name: str, opening: bool) -> None:
        if self._kind != "words":
            self.hear(token)
        elif _LISTS.fullmatch(name):
            self.mark("list" if opening else "unlist", token)
        elif name != "subequations" and self._note is None:
            self.mark("break", token, token.text)

    def enter(self, block: Division) -> None:
        self._flush(whole=False)
        self._block, self._note = block, None
        self._passages.append(Passage("open", block.heading, block.place, block.number))

    def leave(self, block: Division, token: SourceToken, outer: Division) -> None:
        self._flush(whole=False)
        self._block, self._note = outer, None
        self._passages.append(Passage("close", "", token.place, block.number))

    def display(
        self,
        opener: SourceToken,
        tokens: list[SourceToken],
        links: int,
        asides: tuple[Aside, ...],
        branches: frozenset[int],
    ) -> None:
        """Its links are the next that the block gets."""
        self._flush(whole=False)
        start = len(self._block.links)
        self._displays.append((len(self._passages), self._block, slice(start, start + links)))
        text, part = written(tokens), self._block.number
        is_in_a_note = bool(self._note)
        self._passages.append(
            Passage(
                "display", text, opener.place, part, (), asides, tokens=tokens, branches=branches,
                is_in_a_note=is_in_a_note, is_struck=is_in_a_note and self._note_kind in _STRUCK,
            )
        )  # fmt: skip

    def silence(self, comment: SourceToken) -> bool:
        """Marks the inline formulas on its line. False if there is none."""
        found = False
        for index in reversed(range(len(self._passages))):
            passage = self._passages[index]
            last = passage.place.line + passage.text.count("\n")
            if passage.place.file != comment.file or last < comment.line:
                break
            if passage.kind == "inline":
                self._passages[index], found = replace(passage, silenced=True), True
        return found

    def passages(self) -> tuple[Passage, ...]:
        """A later display may have unsettled a link, so the links are taken only now."""
        self._flush(whole=False)
        for index, block, span in self._displays:
            self._passages[index] = replace(self._passages[index], links=tuple(block.links[span]))
        return tuple(self._passages)

    def _flush(self, whole: bool = True) -> None:
        """A formula that is not `whole` was never closed."""
        if self._first and self._heard:
            if not whole and self._kind != "words":
                self._kind = "loose"
            text, place, part = "".join(self._heard), self._first.place, self._block.number
            passage = Passage(self._kind, text, place, part, tokens=self._formula)
            is_branched = self._within and self._kind != "words"
            self._passages.append(
                replace(passage, branches=self._within) if is_branched else passage
            )
        self._heard, self._formula, self._first, self._kind = [], [], None, "words"
