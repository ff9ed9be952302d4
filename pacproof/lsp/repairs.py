"""A repaired link, whose macros are expanded, as the smallest edit of the author's own source."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product

from pacproof.lsp.marks import Point, Span
from pacproof.lsp.spans import Texts, lexed, open_braces, pieces_of, point_of
from pacproof.tex.document import DisplayLink
from pacproof.tex.document.lexer import SourceToken
from pacproof.tex.document.macros import UNEXPANDED
from pacproof.tex.posing.question import SIGNS

_WIDEST = 40
"""Tokens on either side of the change that may be written out, to get out of a macro."""
_LAYOUT = re.compile(r"[&%$]|\\\\|\\(label|tag|nonumber|notag|begin|end)\b")
_RELATION = re.compile(r"[<>=≤≥]|\\[lg](eq?(slant)?|t)")
_ENDS_IN_A_WORD = re.compile(r"\\[A-Za-z]+$")


def edit_for(link: DisplayLink, repair: str, texts: Texts) -> tuple[Span, str] | None:
    """Nothing, if no edit at the link is sure to give the repair."""
    pieces, new = pieces_of(link), lexed(repair)
    if pieces is None or UNEXPANDED in repair:
        return None
    left, right, wanted = (_texts(x) for x in (lexed(link.left), lexed(link.right), new))
    sign = SIGNS.get(link.relation, link.relation)
    everything = [token for piece in pieces for token in piece]
    if any(token.file != link.place.file for token in everything):
        return None
    editor = _Editor(everything, repair, texts)
    if wanted[: len(left) + 1] == [*left, sign] and _texts(pieces.after) == right:
        return editor.edit(len(everything) - len(right), len(everything), new[len(left) + 1 :])
    if wanted[-len(right) - 1 :] == [sign, *right] and _texts(pieces.before) == left:
        return editor.edit(0, len(left), new[: -len(right) - 1])
    relations = [n for n, token in enumerate(pieces.sign) if _RELATION.fullmatch(token.text)]
    if [*wanted[: len(left)], *wanted[len(left) + 1 :]] == [*left, *right] and len(relations) == 1:
        at = len(pieces.before) + relations[0]
        return editor.edit(at, at + 1, new[len(left) : len(left) + 1])
    return None


def _texts(tokens: Sequence[SourceToken]) -> list[str]:
    return [token.text for token in tokens]


def _is_balanced(latex: str) -> bool:
    texts = _texts(lexed(latex))
    return not open_braces(latex) and texts.count("{") == texts.count("}")


class _Editor:
    def __init__(self, tokens: list[SourceToken], repair: str, texts: Texts) -> None:
        self._tokens, self._repair, self._texts = tokens, repair, texts

    def edit(self, start: int, end: int, new: list[SourceToken]) -> tuple[Span, str] | None:
        """The one that puts `new` for this stretch of the link's tokens."""
        old, wanted = _texts(self._tokens[start:end]), _texts(new)
        most = min(len(old), len(wanted))
        head = next((n for n in range(most) if old[n] != wanted[n]), most)
        tail = next((n for n in range(most - head) if old[~n] != wanted[~n]), most - head)
        margins = product(range(min(head, _WIDEST) + 1), range(min(tail, _WIDEST) + 1))
        for before, after in sorted(margins, key=sum):
            low, high = start + head - before, end - tail + after
            if low < high and (span := self._replaceable(low, high)):
                return span, self._spelled(new[head - before : len(new) - tail + after], span)
        return None

    def _replaceable(self, low: int, high: int) -> Span | None:
        """The source of these tokens, if it gives no others, and other text can take its place."""
        inside, texts = self._tokens[low:high], self._texts
        last = inside[-1]
        # The reader gives the brace that ends an argument the place of the token before it.
        if not _is_balanced(" ".join(_texts(inside))):
            return None
        end = Point(last.line - 1, last.column - 1 + len(last.text))
        span = Span(last.file, point_of(inside[0]), end)
        # With the next character, or the \le that \lesser gives would pass for its own source.
        further = texts.text(Span(span.file, span.start, end._replace(column=end.column + 1)))
        is_literal = _texts(lexed(further))[: len(inside)] == _texts(inside)
        if not (is_literal and _texts(lexed(texts.text(span))) == _texts(inside)):
            span = texts.of_tokens(inside)
            if not _is_balanced(texts.text(span)):
                return None
        others = (*self._tokens[:low], *self._tokens[high:])
        outside = (point_of(token) for token in others if token.text != "}")
        if _LAYOUT.search(texts.text(span)) or any(span.start <= x < span.end for x in outside):
            return None
        # A macro whose body goes on after these must have them in braces, or it takes only one.
        for around in {x for x in map(point_of, self._tokens[high:]) if x < span.start}:
            if not open_braces(texts.text(Span(span.file, around, span.start))):
                return None
        return span

    def _spelled(self, tokens: Sequence[SourceToken], span: Span) -> str:
        """With the spaces that keep a command from running into a letter."""
        start, end = (
            (tokens[0].column, tokens[-1].column + len(tokens[-1].text)) if tokens else (1, 1)
        )
        text = self._repair[start - 1 : end - 1]
        before = self._texts.line(span.file, span.start.line)[: span.start.column]
        after = self._texts.line(span.file, span.end.line)[span.end.column :]
        if _ENDS_IN_A_WORD.search(before) and text[:1].isalpha():
            text = f" {text}"
        return text + " " * bool(_ENDS_IN_A_WORD.search(before + text) and after[:1].isalpha())
