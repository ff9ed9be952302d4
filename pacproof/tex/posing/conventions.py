"""What a letter is taken to be where the text says nothing of it."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.syntax.tree import Syntax, compare
from pacproof.tex.formulas.tokens import commands, words
from pacproof.tex.terms.habits import COUNTS
from pacproof.tex.terms.stems import INDEXED, letter_of
from pacproof.tex.terms.symbols import number, placed

_POSITIVE = commands("epsilon delta sigma eta gamma beta lambda") | words("k B C D G L R")
_SMALL = commands("epsilon delta eta gamma alpha beta rho") | words("p q")
_LARGE = COUNTS | words("k M")


def conventions(node: Syntax, stem: str) -> Iterator[Syntax]:
    """Of a number that is not random. The manual lists these."""
    if stem in _POSITIVE:
        yield compare(node, ">", number(0))
    if stem == r"\delta":
        yield compare(node, "<", number(1))
    if stem in COUNTS:
        yield compare(node, ">=", number(1))


def differences(claim: Syntax) -> Iterator[Syntax]:
    """That each ``a - b`` in it which is a factor or the base of a power is positive."""
    for node, around in placed(claim):
        for part in (
            node.args[:1] if node.kind == "pow" else node.args if node.kind == "mul" else ()
        ):
            even = node.kind == "pow" and node.args[1].kind == "number"
            if part.kind == "add" and part.operators == ("-",) and not even and not around:
                yield compare(part, ">", number(0))


def guesses(node: Syntax, stem: str, level: int) -> Iterator[Syntax]:
    """What an author may think too plain to say. It proves nothing, and a suspect must meet it.

    Level 1 is that it is positive, level 2 its usual range, and level 3 that it is far inside that.
    """
    letter = letter_of(stem)
    yield compare(node, ">", number(0))
    if level > 1 and letter in _SMALL:
        yield compare(node, "<", Syntax("number", "1" if level == 2 else "0.1"))
    if level > 1 and letter in _LARGE | words("t") and (letter != "t" or level > 2):
        indexed = stem.endswith(INDEXED)
        yield compare(
            node, ">=", number(1 if level == 2 or indexed else 3 if letter in "dKkt" else 8)
        )
