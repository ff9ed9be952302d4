"""The small edits of a link that may undo a slip, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from pacproof.tex.formulas.items import DIVIDERS, Item, Items
from pacproof.tex.terms.stems import is_label, is_plain_letter, items_of

_TURNED = {"<=": (">=",), ">=": ("<=",), "<": ("<=", ">"), ">": (">=", "<"), "==": ("<=", ">=")}


class Edit(NamedTuple):
    kind: Literal["sign", "number", "factor", "inverse", "exponent", "letter", "omission", "direction"]
    left: str
    relation: str
    right: str


def edits(left: str, relation: str, right: str) -> Iterator[Edit]:
    letters = sorted({x.text for side in (left, right) for row in _rows(items_of(side)) for x in row if x.kind == "letter"} - {"e"})

    def of_sides(kind: str, change: object) -> Iterator[Edit]:
        yield from (Edit(kind, left, relation, text) for text in change(right))  # type: ignore[operator, arg-type]
        yield from (Edit(kind, text, relation, right) for text in change(left))  # type: ignore[operator, arg-type]

    turned = [Edit("direction", left, other, right) for other in _TURNED.get(relation, ())]
    found = chain(
        turned if relation != "==" else (),
        of_sides("sign", _signs),
        of_sides("number", _numbers),
        of_sides("exponent", _exponents),
        of_sides("inverse", _inverses),
        of_sides("factor", _factors),
        of_sides("letter", lambda side: _letters(side, letters)),
        of_sides("omission", _omissions),
        turned if relation == "==" else (),
    )
    return (edit for edit in dict.fromkeys(found) if edit.left.split() != edit.right.split())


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
    bare = latex[:start].rstrip()[-1:] in ("^", "_") or latex[:start].rstrip().endswith((r"\frac", r"\tfrac", r"\sqrt"))
    return latex[:start] + (f"{{{text}}}" if bare and len(text) > 1 else text) + latex[end:]


def _starts_term(row: Items, place: int) -> bool:
    before = row[place - 1] if place else None
    opens = before is None or before.text in ("+", "-", *DIVIDERS)
    return opens and row[place].kind != "sign"


def _signs(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        if item.key in ("+", "-"):
            yield _put(latex, item.start, item.end, "-" if item.key == "+" else "+" if place else "")
        elif not place and item.kind != "sign":
            yield _put(latex, item.start, item.end, f"-{latex[item.start : item.end]}")


def _numbers(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        end = item.start + len(item.text)
        if item.kind == "number" and item.text.isdigit() and latex[item.start : end] == item.text:
            n = int(item.text)
            for other in dict.fromkeys([n // 2 if n % 2 == 0 else n, 2 * n, n - 1, n + 1, n * n, n // 4 if n % 4 == 0 else n, 4 * n, 1, 2]):
                factor = other == 1 and not item.scripted and row[place + 1 :] and row[place + 1].kind != "sign"
                if other not in (n, 0) and other > 0:
                    yield _put(latex, item.start, end, "" if factor else str(other))


def _exponents(latex: str) -> Iterator[str]:
    for _, _, item in _each(latex):
        if item.raised and item.sup and item.sup[0].kind == "number" and not item.is_large:
            yield latex[: item.raised[0]] + latex[item.raised[1] :]
        elif item.sup is None and (item.is_symbol or item.kind == "fence"):
            yield _put(latex, item.start, item.end, f"{latex[item.start : item.end]}^2")
        if item.text == r"\sqrt" and len(item.parts) == 1 and (inside := item.inside):
            text = latex[inside[0].start : inside[-1].end]
            yield _put(latex, item.start, item.end, f" {text} " if len(inside) == 1 else f"({text})")
        elif is_plain_letter(item):
            yield _put(latex, item.start, item.end, rf"\sqrt{{{item.text}}}")


def _inverses(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        if item.text == r"\frac" and not item.scripted and all(item.parts):
            above, below = (latex[part[0].start : part[-1].end] for part in item.parts)
            yield _put(latex, item.start, item.end, rf"\frac{{{below}}}{{{above}}}")
        elif item.key == "/" and 0 < place < len(row) - 1:
            above, below = row[place - 1], row[place + 1]
            yield _put(latex, above.start, below.end, f"{latex[below.start : below.end]}/{latex[above.start : above.end]}")


def _factors(latex: str) -> Iterator[str]:
    for factor in ("2", r"\tfrac{1}{2}", "4"):
        for row, place, item in _each(latex):
            if _starts_term(row, place) and item.kind != "number":
                yield _put(latex, item.start, item.end, f"{factor} {latex[item.start : item.end]}")


def _letters(latex: str, letters: list[str]) -> Iterator[str]:
    for _, _, item in _each(latex):
        end = item.start + len(item.text)
        if item.kind == "letter" and latex[item.start : end] == item.text and item.text != "e":
            yield from (_put(latex, item.start, end, f" {x} ") for x in letters if x != item.text)


def _omissions(latex: str) -> Iterator[str]:
    for row, place, item in _each(latex):
        beside = (x for x in row[max(place - 1, 0) : place + 2] if x is not item)
        if is_plain_letter(item) and any(x.kind != "sign" for x in beside):
            yield _put(latex, item.start, item.end, "")
