"""Which symbols an annotation is about, told from its LaTeX before any of them is declared."""

from __future__ import annotations

import re
from collections.abc import Collection

from pacproof.syntax.errors import FormulaError

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|:=|[<>!]=|.", re.DOTALL)
_OPENING = {"{", "(", "[", r"\{", r"\langle"}
_CLOSING = {"}", ")", "]", r"\}", r"\rangle"}
_DEFINING = {"=", ":=", r"\coloneqq", r"\triangleq", r"\equiv", r"\sim", "~"}
_RELATIONS = {
    *("<", ">", "=", "<=", ">=", "!=", "≤", "≥", "≠"),
    *(rf"\{word}" for word in ("le", "leq", "leqslant", "ge", "geq", "geqslant")),
    *(rf"\{word}" for word in ("lt", "gt", "ne", "neq", "in")),
}
_NUMERAL = re.compile(r"([-+\d\s./{}()\[\],]|\\[dt]?frac|\\infty)*")
_CALL = re.compile(r"(.+?)\s*(?:\\left\s*)?\((.+?)(?:\\right\s*)?\)", re.DOTALL)


def split(latex: str, signs: Collection[str]) -> list[str]:
    r"""The pieces between those `signs` that no bracket encloses, and the signs, in turn.

    >>> split(r"f(a, b) > 0, c", [","])
    ['f(a, b) > 0', ',', 'c']
    """
    pieces, start, depth = [], 0, 0
    for token in _TOKEN.finditer(latex):
        depth += (token[0] in _OPENING) - (token[0] in _CLOSING)
        if not depth and token[0] in signs:
            pieces += [latex[start : token.start()].strip(), token[0]]
            start = token.end()
    return [*pieces, latex[start:].strip()]


def items(latex: str) -> list[str]:
    return split(latex, [","])[::2]


def sides(item: str) -> list[str]:
    return split(item, _RELATIONS)[::2]


def subjects(latex: str) -> list[str]:
    r"""What stands alone, on the left of one relation, or between several. A bound is no subject.

    >>> subjects(r"m, n \ge 1, 0 < k \le N, 2 \le d")
    ['m', 'n', 'k', 'd']
    """
    found = []
    for parts in map(sides, items(latex)):
        if len(parts) == 2:
            parts = parts[1:] if is_numeral(parts[0]) else parts[:1]
        found += [part for part in parts[1:-1] or parts if not is_numeral(part)]
    return found


def conditions(latex: str) -> str:
    r"""An ``integer`` or ``symbol`` line, less the symbols at its end that it only names."""
    listed = items(latex)
    while listed and len(sides(listed[-1])) == 1:
        listed.pop()
    return ", ".join(listed)


def is_numeral(latex: str) -> bool:
    return bool(_NUMERAL.fullmatch(latex))


def definition(latex: str) -> tuple[str, bool, str]:
    """The head of a ``let``, whether it gives a law, and the body."""
    head, *rest = split(latex, _DEFINING)
    if not head or not rest or not rest[1]:
        raise FormulaError(r"write let NAME = FORMULA, or let NAME \sim LAW", latex)
    body = latex[latex.index(rest[0], latex.index(head) + len(head)) + len(rest[0]) :]
    return head, rest[0] in (r"\sim", "~"), body.strip()


def called(head: str) -> tuple[str, list[str]]:
    """``g(k, n)`` as ``g`` and its arguments. Anything else has none."""
    found = _CALL.fullmatch(head)
    return (found[1], items(found[2])) if found else (head, [])
