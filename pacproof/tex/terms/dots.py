"""Sums and products that are written with dots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacproof.syntax.tree import Syntax
from pacproof.tex.terms.symbols import is_symbol, limits_of, number, over, substituted, symbol


def dotted(terms: Sequence[Syntax], last: Syntax, function: str) -> Syntax | None:
    """``a_1 + a_2 + ... + a_n`` or such a product, from the terms around the dots."""
    index = symbol("plain", "dots")
    ends: set[tuple[Syntax, Syntax]] = set()

    def general(first: Syntax, final: Syntax, indexed: bool) -> Syntax | None:
        if first == final:
            return first
        if indexed and first.kind == "number":
            ends.add((first, final))
            return index
        if (first.kind, first.text, first.operators, len(first.args)) != (
            final.kind,
            final.text,
            final.operators,
            len(final.args),
        ) or not first.args:
            return None
        pairs = zip(first.args, final.args, strict=True)
        parts = [general(a, b, is_symbol(first)) for a, b in pairs]
        return None if None in parts else replace(first, args=tuple(filter(None, parts)))

    body = general(terms[0], last, False)
    if body is None or len(ends) != 1:
        return None
    [(low, high)] = ends
    for step, term in enumerate(terms[1:], 1):
        if low.kind != "number" or term != substituted(
            body, {index.text: number(int(low.text) + step)}
        ):
            return None
    return over(function, body, index, low, high) if low.kind == "number" else None


def dotted_run(
    terms: Sequence[Syntax], signs: Sequence[str], last: Syntax
) -> tuple[int, Syntax] | None:
    """Where among `terms` the sum begins that goes on to `last`, and that sum.

    There is a sign for each term, and one more for the dots.
    """
    for start in range(len(terms)):
        if len({*signs[start:]}) == 1 and (total := dotted(terms[start:], last, "Sum")):
            is_clear = not start or _stands_apart(terms[start - 1], total, last)
            return (start, total) if is_clear else None
    return None


def _stands_apart(before: Syntax, total: Syntax, last: Syntax) -> bool:
    """Unlike the first term of ``a_1 + a_3 + ... + a_n``, or of ``b_1 + a_1 + ... + a_n``."""
    low = limits_of(total)[0]
    is_paired = any(is_symbol(part) and low in part.args for part in before.walk())
    is_alike = [x.text for x in before.walk() if x.args] == [x.text for x in last.walk() if x.args]
    is_shifted = is_symbol(before) and before.text == last.text
    return low in (number(0), number(1)) and not (is_paired or is_alike or is_shifted)
