"""Completes annotations. Anywhere else it offers nothing, and leaves LaTeX to other servers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from pacproof.tex.document.directives import EXAMPLES
from pacproof.tex.document.lexer import ANNOTATION

_COMMENT = re.compile(r"(?<!\\)(?:\\\\)*(%.*)")
_NAME = "pacproof:"


class Offer(NamedTuple):
    start: int
    """The character of the line from which it replaces what was typed."""
    text: str
    example: str = ""


def offers(typed: str, labels: Iterable[str]) -> list[Offer]:
    """`typed` is the line up to the cursor.

    >>> offers("x % pacproof: use lem:a, l", ["lem:b"])
    [Offer(start=25, text='lem:b', example='')]
    """
    if (found := _COMMENT.search(typed)) is None:
        return []
    comment, end = found[1], len(typed)
    if (head := ANNOTATION.match(comment)) is None:
        begun = comment[1:].lstrip()
        is_ours = begun and _NAME.startswith(begun.lower())
        return _directives(end - len(begun), f"{_NAME} ") if is_ours else []
    rest = comment[head.end() :]
    if re.fullmatch(r"\s*[A-Za-z]*", rest):
        return _directives(end - len(rest.lstrip()), "" if rest[:1].isspace() else " ")
    if label := re.fullmatch(r"(?i)\s*use\s+(?:[^%]*,\s*)?([^,%]*)", rest):
        return [Offer(end - len(label[1]), each) for each in dict.fromkeys(labels)]
    return []


def _directives(start: int, lead: str) -> list[Offer]:
    return [
        Offer(start, lead + word.replace("log", "log base"), f"% {_NAME} {example}")
        for word, example in EXAMPLES.items()
    ]
