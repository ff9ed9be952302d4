"""The text of one file as TeX's tokens, cut on demand, since verbatim text changes the rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pacproof.proofs.model.place import Place

PARAGRAPH = r"\par"


class SourceToken(NamedTuple):
    """A character, a control sequence, or a whole annotation, whose text starts with %."""

    text: str
    file: str
    line: int
    column: int

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.column)

    def spelled(self, *texts: str) -> list[SourceToken]:
        """Other tokens at the same place."""
        _, file, line, column = self
        return [SourceToken(text, file, line, column) for text in texts]


ANNOTATION = re.compile(
    r"%\s*pac[ _-]?proof\s*(?::|\s(?=(?:assume|integer|let|symbol|log base|cite)\s|(?:skip"
    r"|ignore)\s*$))",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|%[^\n]*|\s+|.", re.DOTALL)
_TOKEN_WITH_AT = re.compile(r"\\[A-Za-z@]+|\\.|%[^\n]*|\s+|.", re.DOTALL)
_NOT_PROSE = re.compile(r"[\\%{}$]|\n[ \t]*\n|\Z")
_LINE_END = re.compile(r"\n[ \t]*(?![ \t\n])")


class Source:
    def __init__(self, text: str, file: str, line: int = 1, package: bool = False) -> None:
        self.text, self.file, self.package = text, file, package
        self.at_is_letter = package
        self.conditionals = 0  # how many were open when it was included
        self.imported: tuple[str, ...] = ()  # the folders of the \imports that it is within
        self._offset, self._line, self._line_start = 0, line, 0

    def next(self) -> SourceToken | None:
        pattern = _TOKEN_WITH_AT if self.at_is_letter else _TOKEN
        while match := pattern.match(self.text, self._offset):
            text, line, column = match[0], self._line, self._offset - self._line_start + 1
            if text[0] == "%":
                self._move((_LINE_END.match(self.text, match.end()) or match).end())
                # Behind another %, it was commented out with the lines that it belongs to.
                if ANNOTATION.match(text):
                    return SourceToken(text, self.file, line, column)
                continue
            if text[-1].isspace():
                self._move(match.end())
                text = "\\ " if text[0] == "\\" else PARAGRAPH if text.count("\n") > 1 else " "
            else:
                self._offset = match.end()
            return SourceToken(text, self.file, line, column)
        return None

    def prose(self) -> SourceToken:
        """All up to the next command, comment, brace, dollar or blank line. It may be empty."""
        start, line, column = self._offset, self._line, self._offset - self._line_start + 1
        if match := _NOT_PROSE.search(self.text, start):
            self._move(match.start())
        return SourceToken(self.text[start : self._offset], self.file, line, column)

    def skip(self, pattern: re.Pattern[str]) -> None:
        if match := pattern.match(self.text, self._offset):
            self._move(match.end())

    def skip_past(self, pattern: re.Pattern[str]) -> bool:
        match = pattern.search(self.text, self._offset)
        self._move(match.end() if match else len(self.text))
        return match is not None

    def stop_after_line(self) -> None:
        if (end := self.text.find("\n", self._offset)) >= 0 and self._offset > self._line_start:
            self.text = self.text[:end]
        else:
            self.stop()

    def stop(self) -> None:
        self.text = self.text[: self._offset]

    def _move(self, offset: int) -> None:
        if lines := self.text.count("\n", self._offset, offset):
            self._line += lines
            self._line_start = self.text.rfind("\n", self._offset, offset) + 1
        self._offset = offset


def hidden_annotations(text: str) -> Iterator[int]:
    """The lines with an annotation inside a comment, unless they are in a commented-out block."""
    lines = text.split("\n") if "pacproof:" in text else []
    for number, line in enumerate(lines):
        if "pacproof:" in line and (comment := re.search(r"(?<!\\)%.*", line)):
            in_block = all(
                x.lstrip().startswith("%") for x in lines[max(number - 1, 0) : number + 1]
            )
            whole_row = line.lstrip().startswith("%") and "%" in comment[0][2:]
            if ANNOTATION.search(comment[0], 1) and not (
                ANNOTATION.match(comment[0]) or in_block or whole_row
            ):
                yield number + 1


def is_word(text: str) -> bool:
    """Whether a token is a control word, which a following letter would lengthen."""
    return len(text) > 1 and text[0] == "\\" and text[-1].isalpha()


def written(tokens: Iterable[SourceToken]) -> str:
    """Tokens as LaTeX that would be cut into the same tokens again."""
    texts = [" "]
    for token in tokens:
        text = " " if token.text == PARAGRAPH else token.text
        if text[0] == "%" or text == texts[-1] == " ":
            continue
        if text.isalpha() and is_word(texts[-1]):
            texts.append(" ")
        texts.append(text)
    while texts and texts[-1] in (" ", "\\ "):
        texts.pop()
    return "".join(texts).lstrip()


def argument(tokens: Sequence[SourceToken], start: int) -> tuple[Sequence[SourceToken], int]:
    """The argument at an index, without its braces, and the index after it."""
    start = after_spaces(tokens, start)
    if start >= len(tokens) or tokens[start].text != "{":
        return tokens[start : start + 1], min(start + 1, len(tokens))
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end].text == "{") - (tokens[end].text == "}")
        if not depth:
            return tokens[start + 1 : end], end + 1
    return tokens[start + 1 :], len(tokens)


def after_spaces(tokens: Sequence[SourceToken], start: int) -> int:
    while start < len(tokens) and tokens[start].text == " ":
        start += 1
    return start
