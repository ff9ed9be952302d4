"""The small edits of a link that may undo a slip, the likeliest first."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from pacproof.tex.formulas.items import ACCENTS, DIVIDERS, RELATIONS, Item, Items, has
from pacproof.tex.posing.question import SIGNS
from pacproof.tex.terms.sizes import ANY_NORM
from pacproof.tex.terms.stems import is_label, is_plain_letter, items_of
from pacproof.tex.terms.survey import NORM

_TURNED = {"<=": (">=",), ">=": ("<=",), "<": ("<=", ">"), ">": (">=", "<"), "==": ("<=", ">=")}
Kind: TypeAlias = Literal[
    "sign", "number", "inverse", "exponent", "factor", "letter", "omission", "direction"
]
"""The likeliest first."""


class Edit(NamedTuple):
    kind: Kind
    left: str
    relation: str
    right: str

    @property
    def latex(self) -> str:
        return " ".join(
            f"{self.left} {SIGNS.get(self.relation, self.relation)} {self.right}".split()
        )


def edits(
    left: str, relation: str, right: str, stray: Set[str] | None, spoken: Set[str]
) -> Iterator[Edit]:
    """With `stray`, only those that may rid the link of a quantity with these letters in it.

    One of the letters that are `spoken` of in the text may then be what was meant.
    """
    letters = sorted(letters_of(left, right))
    letters += sorted(spoken - {*letters}) if stray else []
    changes: dict[Kind, Callable[[str], Iterator[str]]] = {
        "sign": _signs,
        "number": lambda side: _numbers(side, relation == "=="),
        "inverse": _inverses,
        "exponent": _exponents,
        "factor": _factors,
        "letter": lambda side: _letters(side, letters, stray, relation == "=="),
        "omission": _omissions,
    }
    turned = [Edit("direction", left, other, right) for other in _TURNED.get(relation, ())]
    found = [*turned] if relation != "==" and stray is None else []
    for kind, change in changes.items():
        if stray is None or kind == "letter":
            found += [Edit(kind, left, relation, text) for text in change(right)]
            found += [Edit(kind, text, relation, right) for text in change(left)]
        elif kind != "omission":
            found += [
                Edit(kind, left, relation, text) for text in _in_arguments(right, change, stray)
            ]
            found += [
                Edit(kind, text, relation, right) for text in _in_arguments(left, change, stray)
            ]
    found += turned if relation == "==" and stray is None else []
    first = dict.fromkeys(x for x in found if x.kind in ("sign", "number", "inverse"))
    alike = _likeness(left, right)

    def rank(edit: Edit) -> int:
        """First a turn, then the edits that bring the sides together without adding to one."""
        if edit.relation != relation != "==":
            return 0
        gain = _likeness(edit.left, edit.right) - alike
        is_longer = len(edit.left + edit.right) > len(left + right) and edit.kind != "letter"
        return 1 if gain > 0 and not is_longer else 2 if gain >= 0 or edit in first else 3

    return iter(sorted(dict.fromkeys([*first, *found]), key=rank))


def letters_of(*sides: str) -> set[str]:
    return {x.text for side in sides for x in _written_letters(side)}


def _likeness(left: str, right: str) -> int:
    """How many tokens, and pairs of neighbours, the sides share."""
    return (_runs(left) & _runs(right)).total()


@lru_cache(maxsize=4)
def _runs(latex: str) -> Counter[object]:
    tokens = re.findall(r"\\[A-Za-z]+|[^\s{}]", latex)
    return Counter([*tokens, *pairwise(tokens)])


def _in_arguments(
    latex: str, change: Callable[[str], Iterator[str]], stray: Set[str]
) -> Iterator[str]:
    """Of the functions and the norms that are `stray`."""
    for row, place, item in _each(latex):
        function = row[place - 1].nucleus.key.split() if place and row[place - 1].is_symbol else ()
        is_argument = item.is_bracket and not stray.isdisjoint(function)
        is_measured = item.text == NORM and ANY_NORM.strip() in stray
        if (is_argument or is_measured) and item.inside[1:]:
            start, end = item.inside[0].start, item.inside[-1].end
            yield from (latex[:start] + text + latex[end:] for text in change(latex[start:end]))


def _rows(items: Items) -> Iterator[Items]:
    """Those with arithmetic in them, which an index has not."""
    yield items
    for item in items:
        parts = () if item.kind == "marked" else item.parts
        raised = item.sup if item.sup and not (item.is_large or is_label(item.sup)) else ()
        for row in (*parts, raised):
            yield from _rows(row) if row else ()


def _each(latex: str) -> Iterator[tuple[Items, int, Item]]:
    return ((row, place, item) for row in _rows(items_of(latex)) for place, item in enumerate(row))


def _put(latex: str, start: int, end: int, text: str) -> str:
    bare = latex[:start].rstrip()[-1:] in ("^", "_") or latex[:start].rstrip().endswith(
        (r"\frac", r"\tfrac", r"\sqrt")
    )
    return latex[:start] + (f"{{{text}}}" if bare and len(text) > 1 else text) + latex[end:]


def _starts_term(row: Items, place: int) -> bool:
    before = row[place - 1] if place else None
    opens = before is None or before.text in ("+", "-", *DIVIDERS)
    return opens and row[place].kind != "sign"


def _signs(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        if item.key in ("+", "-"):
            yield _put(
                latex, item.start, item.end, "-" if item.key == "+" else "+" if place else ""
            )
        elif (
            not place
            and item.kind != "sign"
            and not has(row, RELATIONS)  # P(-x = -1) is P(x = 1) again, and P(-|x| > 1) is 0
            and not latex[: item.start].rstrip().endswith(("}{", "^{("))
        ):
            yield _put(latex, item.start, item.end, f"-{latex[item.start : item.end]}")


def _numbers(latex: str, is_equation: bool) -> Iterator[str]:
    for row, place, item in _each(latex):
        end = item.start + len(item.text)
        if item.kind == "number" and item.text.isdigit() and latex[item.start : end] == item.text:
            n = int(item.text)
            parts = [n // k for k in (2, 4) if n % k == 0]
            digits = range(3, 10) if is_equation and n > 1 else ()
            for other in dict.fromkeys(
                [*parts, 2 * n, n - 1, n + 1, n * n, 4 * n, 1, 2, 0, *digits]
            ):
                factor = (
                    other == 1
                    and not item.scripted
                    and row[place + 1 :]
                    and row[place + 1].kind != "sign"
                )
                if other == 1 and re.search(r"\^[\s{]*$", latex[: item.start]) and not row[1:]:
                    continue  # an exponent is left out instead
                if other != n and (other > 0 or (other == 0 and latex.strip() == item.text)):
                    yield _put(latex, item.start, end, "" if factor else str(other))


def _exponents(latex: str) -> Iterator[str]:
    for _, _, item in _each(latex):
        if item.raised and item.sup and item.sup[0].kind == "number" and not item.is_large:
            yield latex[: item.raised[0]] + latex[item.raised[1] :]
        elif item.sup is None and (item.is_symbol or item.kind == "fence"):
            yield _put(latex, item.start, item.end, f"{latex[item.start : item.end]}^2")
        if item.text == r"\sqrt" and len(item.parts) == 1 and (inside := item.inside):
            text = latex[inside[0].start : inside[-1].end]
            yield _put(
                latex, item.start, item.end, f" {text} " if len(inside) == 1 else f"({text})"
            )
        elif is_plain_letter(item):
            yield _put(latex, item.start, item.end, rf"\sqrt{{{item.text}}}")


def _inverses(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        if item.text == r"\frac" and not item.scripted and all(item.parts):
            above, below = (latex[part[0].start : part[-1].end] for part in item.parts)
            yield _put(latex, item.start, item.end, rf"\frac{{{below}}}{{{above}}}")
        elif item.key == "/" and 0 < place < len(row) - 1:
            left, right = row[place - 1], row[place + 1]
            turned = f"{latex[right.start : right.end]}/{latex[left.start : left.end]}"
            yield _put(latex, left.start, right.end, turned)


def _factors(latex: str) -> Iterator[str]:
    for factor in ("2", r"\tfrac{1}{2}", "4"):
        for row, place, item in _each(latex):
            if _starts_term(row, place) and item.kind != "number":
                yield _put(latex, item.start, item.end, f"{factor} {latex[item.start : item.end]}")


def _written_letters(latex: str) -> Iterator[Item]:
    """Those under an accent too, but for Euler's number."""
    for _, _, item in _each(latex):
        for each in item.inside if item.kind == "marked" and item.text in ACCENTS else (item,):
            if each.kind == "letter" and each.text != "e":
                yield each


def _letters(
    latex: str, letters: list[str], stray: Set[str] | None, is_equation: bool
) -> Iterator[str]:
    for item in _written_letters(latex):
        end = item.start + len(item.text)
        if latex[item.start : end] == item.text:
            likely = (
                x
                for x in letters
                if stray is None
                or item.text in stray
                or (x in stray and (x in latex or is_equation))
            )
            yield from (
                _put(
                    latex,
                    item.start,
                    end,
                    f" {x} " if x[0] == "\\" or latex[: item.start][-1:].isalpha() else x,
                )
                for x in likely
                if x != item.text
            )


def _omissions(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        beside = (x for x in row[max(place - 1, 0) : place + 2] if x is not item)
        if is_plain_letter(item) and any(x.kind != "sign" for x in beside):
            yield _put(latex, item.start, item.end, "")
