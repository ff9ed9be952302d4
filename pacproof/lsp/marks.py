"""What an editor shows of a verdict: plain data, which a checking process sends to the server."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple


class Point(NamedTuple):
    """Both count from 0."""

    line: int
    column: int


@dataclass(frozen=True)
class Span:
    """In a mark, `file` is a real path, and the columns count the editor's units."""

    file: str
    start: Point
    end: Point

    def overlaps(self, other: Span) -> bool:
        meets = self.start < other.end and other.start < self.end
        return self == other or (self.file == other.file and meets)

    def touches(self, other: Span) -> bool:
        return self.file == other.file and self.start <= other.end and other.start <= self.end

    def after(self, change: Change) -> Span | None:
        """Where it is then. Nowhere, if one of its lines has changed."""
        if self.file != change.file or self.end.line < change.first:
            return self
        if self.start.line < change.first + change.removed:
            return None
        shift = change.added - change.removed
        start, end = (Point(line + shift, column) for line, column in (self.start, self.end))
        return Span(self.file, start, end)


class Change(NamedTuple):
    """From the line `first` on, some lines were replaced by others."""

    file: str
    first: int
    removed: int
    added: int


@dataclass(frozen=True)
class Fix:
    title: str
    span: Span
    text: str


@dataclass(frozen=True)
class Mark:
    span: Span
    word: str
    """The verdict."""
    severity: Literal["error", "warning", "note"] | None = None
    message: str = ""
    hint: str = ""
    hover: str = ""
    """Plain text, like `message`."""
    fixes: tuple[Fix, ...] = ()

    def after(self, change: Change) -> Mark | None:
        if (span := self.span.after(change)) is None:
            return None
        fixes = (replace(fix, span=at) for fix in self.fixes if (at := fix.span.after(change)))
        return replace(self, span=span, fixes=tuple(fixes))


def lines_of(text: str) -> list[str]:
    r"""As the protocol cuts them: a form feed or U+2028 ends none.

    >>> lines_of("a\r\nb\fc\n")
    ['a', 'b\x0cc', '']
    """
    return re.split(r"\r\n|\r|\n", text)


def change_between(file: str, old: str, new: str) -> Change:
    r"""
    >>> change_between("f", "a\nb\nc", "a\nx\ny\nc")
    Change(file='f', first=1, removed=1, added=2)
    """
    before, after = lines_of(old), lines_of(new)
    most = min(len(before), len(after))
    first = next((n for n in range(most) if before[n] != after[n]), most)
    kept = next((n for n in range(most - first) if before[~n] != after[~n]), most - first)
    return Change(file, first, len(before) - first - kept, len(after) - first - kept)


def units(text: str, encoding: str) -> int:
    """Its length as the editor counts.

    >>> [units("é𝔼", encoding) for encoding in ("utf-8", "utf-16", "utf-32")]
    [6, 3, 2]
    """
    if encoding == "utf-16":
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
    return len(text.encode("utf-8", "surrogatepass")) if encoding == "utf-8" else len(text)
