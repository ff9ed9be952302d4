"""Which symbol a letter with its accents and scripts is, and which symbols a formula mentions.

The stem of ``\\hat{x}_{t+1}^2`` is that of every ``\\hat{x}_i``: its indices and its exponent are
no part of it, and a label such as that of ``x^*`` or ``R_{\\text{emp}}`` is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pacproof.syntax.errors import FormulaError
from pacproof.tex.formulas.items import UPRIGHT, Item, Items, key, split
from pacproof.tex.formulas.layout import layout
from pacproof.tex.formulas.symbols import LABELS, TRANSPOSES
from pacproof.tex.formulas.tokens import TOUCHING

INDEXED = " _"
"""What the stem of a sequence ends in."""

_OPERATORS = re.compile(r"\\(math(bb|bf|sf|rm)|boldsymbol) \{ [EP1] \}|\\mathbb \{ [IVRNZ] \}")


class Scripts(NamedTuple):
    stem: str
    indices: tuple[Items, ...]
    exponent: Items | None


def scripts(item: Item) -> Scripts:
    if not item.scripted:
        return Scripts(item.key, (), None)
    stem, exponent = item.nucleus.key + "'" * item.primes, item.sup
    indices: list[Items] = []
    if item.sub and is_label(item.sub):
        stem += f" {key(item.sub)}"
    elif item.sub:
        for piece in split(item.sub, ",")[0]:
            paired = len(piece) == 2 and all(map(is_plain_letter, piece))  # as in a_{ij}
            indices += [(part,) for part in piece] if paired else [piece]
    if item.sup and _is_raised_label(item.sup):
        stem, exponent = f"{stem} ^ {key(item.sup)}", None
    elif item.sup and len(item.sup) == 1 and item.sup[0].text == "( )" and not item.sup[0].scripted:
        stem, exponent = f"{stem} ^", None
        indices += split(item.sup[0].inside, ",")[0]
    return Scripts(stem + INDEXED * bool(indices), tuple(indices), exponent)


def stem_of(item: Item) -> str:
    return scripts(item).stem


def is_plain_letter(item: Item) -> bool:
    return item.kind == "letter" and not item.scripted


def is_shift(items: Items) -> bool:
    """Whether this is an index and a small step, as ``t + 1`` is."""
    return bool(re.fullmatch(r"[i-nr-tT] [-+] [12]", key(items)))


def is_label(script: Items) -> bool:
    if len(script) == 1:
        [only] = script
        worded = only.kind in ("word", "text") or only.text in UPRIGHT
        return not only.scripted and (worded or only.key in LABELS)
    latin = all(is_plain_letter(item) and len(item.text) == 1 for item in script)
    touching = all(item.gap == TOUCHING for item in script[1:])
    return latin and touching and len(script) > 2 and key(script) != "i j k"


def _is_raised_label(script: Items) -> bool:
    return len(script) == 1 and is_label(script) and not is_transpose(script)


def is_transpose(script: Items | None) -> bool:
    """A plain T is not counted: it may be a power."""
    return key(script or ()) in TRANSPOSES


@lru_cache(maxsize=4096)
def letter_of(stem: str) -> str:
    r"""Without fonts, accents and labels: ``\theta`` for that of ``\hat{\theta}_t``."""
    tokens = stem.replace("'", " ").split()
    inner = (token for token, after in pairwise([*tokens, ""]) if after != "{")
    return next((token for token in inner if token != "{"), stem)


@lru_cache(maxsize=4096)
def is_capital(stem: str) -> bool:
    return re.fullmatch(r"[A-Z]|\\[A-Z][a-z]+", letter_of(stem)) is not None


def items_of(latex: str) -> Items:
    """Nothing, if it cannot be laid out."""
    try:
        return layout(latex)
    except (FormulaError, RecursionError):
        return ()


def rows(items: Items) -> Iterator[Items]:
    r"""This row and all inside it. The p of ``\hat{p}`` is no letter of its own."""
    yield items
    for item in (item for item in items if item.parts or item.sub or item.sup):
        own = item.kind == "marked" and len(item.inside) == 1
        scripts_ = (s for s in (item.sub, item.sup) if s and not (item.is_symbol and is_label(s)))
        for row in (*(() if own else item.parts), *scripts_):
            yield from rows(row)


def stems_in(items: Items) -> frozenset[str]:
    found = (item for row in rows(items) for item in row if item.is_symbol)
    return frozenset(
        stem_of(x) for x in found if x.kind != "marked" or not _OPERATORS.fullmatch(x.nucleus.key)
    )


@lru_cache(maxsize=20_000)
def mentioned(latex: str) -> frozenset[str]:
    """The stems in a formula. Of one that cannot be laid out: whatever may be among them."""
    if worded := re.fullmatch(r"[A-Za-z ]+\W*\$(.*)\$", latex, re.DOTALL):
        return mentioned(worded[1])
    if items := items_of(latex):
        return stems_in(items)
    letters = re.findall(r"\\[A-Za-z]+|[A-Za-z]", re.sub(r"\\text\w*\s*\{[^{}]*\}", "", latex))
    return frozenset(letter + end for letter in letters for end in ("", INDEXED))


def index_letters(items: Items) -> frozenset[str]:
    """The plain letters that stand in the index of some symbol."""
    symbols = (item for row in rows(items) for item in row if item.is_symbol)
    indices = (index for symbol in symbols for index in scripts(symbol).indices)
    return frozenset(x.key for index in indices for x in index if is_plain_letter(x))
