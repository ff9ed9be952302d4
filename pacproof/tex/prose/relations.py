"""An inline formula as the relations in it, and what each is about."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pacproof.tex.formulas.items import RELATIONS, Item, Items, has, has_relation, key, split
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import (
    INDEXED,
    index_letters,
    is_plain_letter,
    is_shift,
    items_of,
    letter_of,
    mentioned,
    scripts,
    stem_of,
    stems_in,
)
from pacproof.tex.terms.survey import counts_up

DEFINING = re.compile(
    r":\s*=|\\(coloneqq|coloneq|triangleq|equiv|doteq|colonequals|defeq|eqdef)\b"
    r"|\\(overset|stackrel)\s*\{[^=]{0,40}?(def|Delta|triangle|\.)[^=]{0,20}?\}\s*\{?\s*=\s*\}?"
)
FOR_ALL = re.compile(r"^\s*\\forall\b(\s|\\[ ,;:])*")
_LOGIC = (
    r"\implies",
    r"\iff",
    r"\impliedby",
    r"\land",
    r"\lor",
    r"\forall",
    r"\exists",
    ":",
    r"\to",
)


class Relation(NamedTuple):
    left: str
    sign: str
    right: str
    line: int
    """How many lines after the formula's first it stands."""


def text_of(latex: str, items: Items) -> str:
    return " ".join(latex[items[0].start : items[-1].end].split()) if items else ""


@lru_cache(maxsize=20_000)
def listed(latex: str) -> tuple[str, ...]:
    r"""What stands between its commas. ``a, b > 0`` is said of each, and so is ``0 < a, b < 1``.

    >>> listed(r"a, b \in (0, 1)"), listed(r"i = 1, \dots, n")
    (('a \\in (0, 1)', 'b \\in (0, 1)'), ('1 \\le i \\le n',))
    """
    pieces = [piece for piece in split(items_of(latex), (",", ";"))[0] if piece]
    if len(pieces) < 2:
        return (" ".join(latex.split()).rstrip(".,; "),)
    texts = [text_of(latex, piece) for piece in pieces]
    related = list(map(has_relation, pieces))
    first = split(pieces[0], "=")[0]
    if len(first) == 2 and len(pieces) > 2 and key(pieces[-2]) == r"\dots" and not any(related[1:]):
        if not counts_up([first[1], *pieces[1:]]):
            members = latex[first[1][0].start : pieces[-1][-1].end] if first[1] else ""
            return (rf"{text_of(latex, first[0])} \in \{{{members}\}}",)
        return (rf"{text_of(latex, first[1])} \le {text_of(latex, first[0])} \le {texts[-1]}",)
    if len(first) == 2 and key(first[1]).isdigit() and key(pieces[-1]) == r"\dots":
        if not counts_up([first[1], *pieces[1:]]):
            return (rf"{text_of(latex, first[0])} \in \{{{latex[first[1][0].start :]}\}}",)
        return (rf"{text_of(latex, first[0])} \ge {key(first[1])}",)
    if any(key(piece) == r"\dots" for piece in pieces):
        member = member_of(latex)
        rest = latex[pieces[-1][1].start :] if member and pieces[-1][1:] else ""
        return (f"{member} {rest}".strip(),) if member and not any(related[:-1]) else (latex,)
    low, high = (split(piece, RELATIONS) for piece in (pieces[0], pieces[-1]))
    shared = len(low[1]) == len(high[1]) == 1 and not any(related[1:-1]) and not stems_in(low[0][0])
    if (
        shared
        and low[1][0].text[0] == high[1][0].text[0] != "="
        and len(low[0][1]) == len(high[0][0]) == 1
    ):
        before, after = latex[: low[1][0].end], latex[high[1][0].start :]
        names = [text_of(latex, low[0][1]), *texts[1:-1], text_of(latex, high[0][0])]
        return tuple(f"{before} {name} {after}".strip() for name in names)
    found, waiting = [], []
    for piece, text, is_relation in zip(pieces, texts, related, strict=True):
        if not is_relation:
            waiting.append(text)
            continue
        sign = next(item for item in piece if has_relation((item,)))
        found += [f"{name} {latex[sign.start : piece[-1].end]}" for name in waiting] + [text]
        waiting = []
    return (*found, *waiting) if not (found and waiting) else (latex,)


def member_of(latex: str) -> str:
    r"""``X_i``, for ``X_1, \dots, X_n``."""
    pieces = split(items_of(latex), ",")[0]
    first = pieces[0]
    if len(first) != 1 or not first[0].is_symbol or not key(first[0].sub or ()).isdigit():
        return ""
    others = (piece[0] for piece in pieces[1:] if piece and piece[0].is_symbol)
    if any(stem_of(other) != stem_of(first[0]) for other in others) or first[0].sup:
        return ""
    return re.sub(r"_\s*(\{\s*\d+\s*\}|\d)", "_i", text_of(latex, first), count=1)


def range_of(latex: str) -> str:
    r"""``1 \le i \le n``, for ``X_1, \dots, X_n``: the members that `member_of` stands for."""
    pieces = [piece for piece in split(items_of(latex), ",")[0] if piece]
    if not member_of(latex) or all(key(piece) != r"\dots" for piece in pieces):
        return ""
    first, last = (text_of(latex, piece[0].sub or ()) for piece in (pieces[0], pieces[-1]))
    return rf"{first} \le i \le {last}" if last and last != "i" else rf"i \ge {first}"


@lru_cache(maxsize=20_000)
def chain_of(latex: str) -> Sequence[Relation]:
    """Nothing, unless it is one chain of plain relations."""
    items = items_of(latex)
    sides, signs = split(items, RELATIONS)
    others = any(has_relation(side) or has(side, (*_LOGIC, ",", ";")) for side in sides)
    if others or not all(sides) or any(_is_dressed(latex[sign.start : sign.end]) for sign in signs):
        return []
    starts = [0, *(sign.end for sign in signs)]
    ends = [*(sign.start for sign in signs), len(latex)]
    texts = [" ".join(latex[a:b].split()).rstrip(".,; ") for a, b in zip(starts, ends, strict=True)]
    return [
        Relation(left, RELATIONS[sign.text], right, latex.count("\n", 0, sign.start))
        for (left, right), sign in zip(pairwise(texts), signs, strict=True)
    ]


def _is_dressed(sign: str) -> bool:
    """What is written over a relation may change it, as a d does."""
    return bool(
        re.match(r"\\(stackrel|overset|underset)\s*(?!\{\W*(\?|\(\w{1,3}\)|\\(eq)?ref))", sign)
    )


def is_name(items: Items) -> bool:
    r"""A symbol, a function at its arguments, or a square such as ``\sigma^2``."""
    if len(items) == 2 and items[1].is_bracket and not items[1].scripted:
        measure = re.search(r"\b[PE]\b", items[0].nucleus.key) and (
            items[0].kind == "marked" or items[1].text != "( )" or has_relation(items[1].inside)
        )
        computed = (x for x in split(items[1].inside, ",")[0] if not is_shift(x))
        return items[0].is_symbol and not measure and not any(has(x, "+-") for x in computed)
    return len(items) == 1 and items[0].is_symbol and scripts(items[0]).exponent is None


def orders_in(latex: str) -> set[tuple[str, str]]:
    """The lesser and the greater side of each inequality in it."""
    links = (x for x in chain_of(latex) if x.sign[0] in "<>")
    return {(x.left, x.right) if x.sign[0] == "<" else (x.right, x.left) for x in links}


def is_placed(latex: str) -> bool:
    r"""Whether it puts something in a set, as ``x \in A`` does."""
    return has(items_of(latex), (r"\in",))


def is_update(left: str, right: str) -> bool:
    """Whether an equation has a plain letter on both sides, as ``k = k + 1`` does."""
    stem = subject_of(left)
    return len(items_of(left)) == 1 and not stem.endswith(INDEXED) and stem in mentioned(right)


def parameters_of(latex: str) -> list[str]:
    """The plain letters among the arguments of a name."""
    items = items_of(latex)
    is_applied = len(items) == 2 and items[1].is_bracket
    pieces = split(items[1].inside, (",", ";", "|", r"\mid", r"\|"))[0] if is_applied else []
    firsts = [piece[0] for piece in pieces if len(piece) == 1 or is_shift(piece)]
    return [text_of(latex, (item,)) for item in firsts if _is_parameter(item)]


def general_in(name: str, meaning: str) -> tuple[str, ...]:
    """The letters for all of whose values a name is defined. In ``a_n = 0``, n is the last."""
    items, used = items_of(name), mentioned(meaning)
    indices = (
        letter
        for letter in sorted(index_letters(items) & {*INDICES, "a"})
        if letter in used or not (letter in "nm" or re.search(rf"\b{letter} [-+] ", key(items)))
    )
    return (*(x for x in parameters_of(name) if _stands_openly(x, used)), *indices)


def _stands_openly(parameter: str, used: frozenset[str]) -> bool:
    r"""``L(S) = \sum_i z_i`` depends on S through the z_i, so it says nothing of ``L(S')``."""
    own = {form for stem in mentioned(parameter) for form in (stem, stem + INDEXED)}
    letter = letter_of(min(own, default=parameter))
    hidden = (
        stem
        for stem in used - own
        if letter.isupper() and (letter_of(stem) == letter or stem == letter.lower() + INDEXED)
    )
    return not own.isdisjoint(used) and not any(hidden)


def _is_parameter(item: Item) -> bool:
    return is_plain_letter(item) or (
        item.kind == "marked"
        and not item.scripted
        and item.text in (r"\mathbf", r"\boldsymbol", r"\vec")
    )


@lru_cache(maxsize=20_000)
def subject_of(latex: str) -> str:
    """The stem of the one symbol that a formula gives, bounds or defines, if there is one."""
    sides, signs = split(
        items_of(latex), (*RELATIONS, r"\in", r"\sim", ":", r"\subseteq", r"\subset")
    )
    if len(signs) == 2 and signs[0].text in ("<", "<=", ">", ">="):
        sides = sides[1:2]
    elif len(signs) == 1 and not stems_in(sides[0]):
        sides = sides[1:]
    side = sides[0]
    named = is_name(side) if not signs or signs[0].text == "=" else len(side) == 1 and is_name(side)
    named |= (
        len(side) == 1
        and side[0].is_symbol
        and key(side[0].sup or ()) == "2"
        and "sigma" in side[0].key
    )
    return stem_of(side[0]) if named else ""
