"""Where a link or a step stands in its source. Here, columns count characters."""

from __future__ import annotations

import ast
import os
import re
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pacproof.lsp.marks import Point, Span, lines_of, units
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place, column
from pacproof.tex.document import DisplayLink
from pacproof.tex.document.lexer import PARAGRAPH, Source, SourceToken
from pacproof.tex.document.sources import UNSAVED, read_text

_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
_COMMENT = re.compile(r"(?<!\\)%.*")
_SIGN = re.compile(r"[<>=:≤≥≠]|\\([lgn]eq?(slant)?|[lg]t|coloneqq?|triangleq|overset|stackrel)")
_LONGEST_SIGN, _MOST_LINES = 12, 50
_ByLine = dict[int, list[tuple[Point, Point]]]


class Texts:
    """The files as one check reads them."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._lines: dict[str, list[str]] = {}

    def lines(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = []
            with suppress(TheoremError):
                self._lines[file] = lines_of(read_text(file))
        return self._lines[file]

    def line(self, file: str, number: int) -> str:
        return "".join(self.lines(file)[number : number + 1])

    def text(self, span: Span) -> str:
        lines = self.lines(span.file)[span.start.line : span.end.line + 1] or [""]
        return "\n".join([*lines[:-1], lines[-1][: span.end.column]])[span.start.column :]

    def for_editor(self, span: Span) -> Span:
        real = os.path.realpath(span.file)
        # Reading drops a byte order mark, and most editors do too.
        mark = "\ufeff" * UNSAVED.get(real, "").startswith("\ufeff")

        def counted(point: Point) -> Point:
            before = mark * (point.line == 0) + self.line(span.file, point.line)[: point.column]
            return Point(point.line, units(before, self._encoding))

        return Span(real, counted(span.start), counted(span.end))

    def rest_of_line(self, place: Place) -> Span:
        """From its column, or all of the line but the space around it."""
        number = max(min(place.line, len(self.lines(place.file))) - 1, 0)
        line = self.line(place.file, number).rstrip()
        start = (place.column or 0) - 1
        start = start if 0 <= start < len(line) else len(line) - len(line.lstrip())
        return Span(place.file, Point(number, start), Point(number, len(line)))

    def of_link(self, link: DisplayLink) -> Span:
        """One that carries on a chain begins at its sign, so that no two overlap."""
        pieces = pieces_of(link)
        shown = (pieces if link.first else pieces[1:]) if pieces else [meaningful(link.formula)]
        tokens = [token for piece in shown for token in piece if token.file == link.place.file]
        return self.of_tokens(tokens) if tokens else self.rest_of_line(link.place)

    def of_tokens(self, tokens: Sequence[SourceToken]) -> Span:
        """What a macro gives has the place of its name, so its last bracket is still to find."""
        file, start, last = tokens[0].file, min(map(point_of, tokens)), max(map(point_of, tokens))
        own = _TOKEN.match(self.line(file, last.line), last.column)
        span = Span(file, start, Point(last.line, own.end() if own else last.column))
        text = self.text(span)
        depth, brackets = open_braces(text), text.count("[") - text.count("]")
        is_macro = depth or (own and all(x.text != own[0] for x in tokens if point_of(x) == last))
        for token, end in self._following(file, span.end):
            if depth > 0 or (token == "{" and is_macro):
                depth += (token == "{") - (token == "}")
            elif token == "]" and brackets > 0:
                brackets -= 1
            else:
                break
            span = span if depth else Span(file, start, end)
        return span

    def _following(self, file: str, point: Point) -> Iterator[tuple[str, Point]]:
        for number in range(point.line, point.line + _MOST_LINES):
            line = _COMMENT.sub("", self.line(file, number))
            for token in _TOKEN.finditer(line, point.column * (number == point.line)):
                yield token[0], Point(number, token.end())

    def of_call(self, place: Place, link: int | None = None) -> Span:
        """In a theorem file: the first argument of the call on a line, or one of its links."""
        arguments, links = _literals("\n".join(self.lines(place.file)))
        found = arguments.get(place.line, []) if link is None else links.get(place.line, [])[link:]
        return Span(place.file, *found[0]) if found else self.rest_of_line(place)


class Pieces(NamedTuple):
    """As they are written: in ``a =: b``, what stands `before` is the link's right side."""

    before: list[SourceToken]
    sign: list[SourceToken]
    after: list[SourceToken]


def pieces_of(link: DisplayLink) -> Pieces | None:
    if link.pieces:
        return Pieces(*map(meaningful, link.pieces))
    tokens = meaningful(link.formula)
    texts = [token.text for token in tokens]
    left, right = ([token.text for token in lexed(side)] for side in (link.left, link.right))

    def is_edge(index: int) -> bool:
        inside = 0 <= index < len(texts)
        return not inside or texts[index] in ",;." or bool(_SIGN.fullmatch(texts[index]))

    for start in range(len(texts)):
        sign = start + len(left)
        if texts[start:sign] != left or not is_edge(start - 1):
            continue
        if not _SIGN.fullmatch("".join(texts[sign : sign + 1])):
            continue
        longest = _LONGEST_SIGN if texts[sign] in (r"\overset", r"\stackrel") else 2
        for rest in range(sign + 1, sign + longest + 1):
            end = rest + len(right)
            if texts[rest:end] == right and is_edge(end):
                return Pieces(tokens[start:sign], tokens[sign:rest], tokens[rest:end])
    return None


def lexed(latex: str) -> list[SourceToken]:
    return meaningful(iter(Source(latex, "").next, None))


def meaningful(tokens: Iterable[SourceToken]) -> list[SourceToken]:
    """Less the spaces, and with each stretch of plain text cut into its characters."""
    found = []
    for token in (token for token in tokens if token.text[0] != "%"):
        if token.text[0] == "\\":
            found += [token] * (token.text != PARAGRAPH)
            continue
        for down, line in enumerate(token.text.split("\n")):
            found += [
                SourceToken(character, token.file, token.line + down, at)
                for at, character in enumerate(line, 1 if down else token.column)
                if not character.isspace()
            ]
    return found


def point_of(token: SourceToken) -> Point:
    return Point(token.line - 1, token.column - 1)


def open_braces(latex: str) -> int:
    """Those that it opens and does not close."""
    depth = 0
    for token in _TOKEN.findall(_COMMENT.sub("", latex)):
        depth = max(0, depth + (token == "{") - (token == "}"))
    return depth


@lru_cache(maxsize=1)
def _literals(source: str) -> tuple[_ByLine, _ByLine]:
    """The ends of each call's first argument, and of each string that begins with a relation."""
    lines = source.split("\n")

    def ends(node: ast.expr) -> tuple[Point, Point]:
        places = (node.lineno, node.col_offset), (node.end_lineno or 1, node.end_col_offset or 0)
        start, end = (Point(line - 1, column(lines[line - 1], at) - 1) for line, at in places)
        return start, end

    arguments: _ByLine = {}
    links: _ByLine = {}
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and _SIGN.match(str(node.value).lstrip()):
                insort(links.setdefault(node.lineno, []), ends(node))
            elif isinstance(node, ast.Call) and node.args:
                arguments.setdefault(node.func.end_lineno or 0, []).append(ends(node.args[0]))
    return arguments, links
