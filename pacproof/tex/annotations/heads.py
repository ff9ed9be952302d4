"""Which equations can be definitions: those that give a name a meaning, in terms of others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacproof.syntax.errors import FormulaError
from pacproof.tex.formulas.items import Item, Items, key, split
from pacproof.tex.formulas.layout import layout
from pacproof.tex.formulas.symbols import is_labelled
from pacproof.tex.formulas.usage import Usage, is_increment

_VARIANCE = re.compile(r"(\\\w+ \{ )?\\sigma .*\^ \{ 2 \}")
_MEASURE = re.compile(r"\\(math\w+|boldsymbol) \{ [PEV1I] \}|(\S+:)?[Cc](ov|orr)")


def is_symbol(latex: str) -> bool:
    r"""Whether this is a letter or a word, with any accent, index or label.

    >>> [is_symbol(x) for x in (r"\hat{p}_n", r"\Delta u", "x^2", r"\|w\|", "f(x)")]
    [True, True, False, False, False]
    """
    items = _items(latex)
    if len(items) == 2 and is_increment(items[0], items[1:]):
        items = items[1:]
    # A variance is given as a whole, and seldom through its root.
    return len(items) == 1 and (
        _is_letter(items[0]) or _VARIANCE.fullmatch(items[0].key) is not None
    )


def is_application(latex: str) -> bool:
    """Whether this is a letter or a word, and then a round bracket."""
    items = _items(latex)
    if len(items) != 2 or items[1].text != "( )" or items[1].scripted:
        return False
    if items[0].text in ("P", "E") and key(items[1].inside)[:1].isupper():
        return False  # P(A) and E(X) have a meaning already, as P(x) has not.
    return _is_letter(items[0]) and not _MEASURE.fullmatch(items[0].nucleus.key)


def definitions(equations: Sequence[tuple[str, str]]) -> list[bool]:
    """For each head with its body, whether it defines a name, and not in a circle.

    >>> definitions([("g(k)", "k^2"), ("g(0)", "1"), ("x", "y + 1"), ("y", "2x"), ("z", "x")])
    [True, False, False, False, True]
    """
    names = [_defined(head, body) for head, body in equations]
    uses: dict[str, set[str]] = {}
    for found, (head, body) in zip(names, equations, strict=True):
        if found:
            uses.setdefault(found, set()).update(mentioned(body) - _parameters(head))
    return [bool(found) and not _is_circular(found, uses) for found in names]


def letters(latex: str) -> set[str]:
    """The keys of the letters and words in it, each less its exponent."""
    return {item.unraised.key for item in _symbols(_items(latex))}


def is_new(symbol: str, seen: set[str]) -> bool:
    """Whether it is not in what has been `mentioned`, even as another member of its sequence."""
    items = _items(symbol)
    indexed = any(item.kind == "letter" for item in items[0].sub or ())
    return key(items) not in seen and not (indexed and _sequence(items[0]) in seen)


def applies(function: str, latex: str) -> bool:
    usage = Usage()
    usage.note(_items(latex), displayed=False)
    return key(_items(function)) in usage.applied


def _defined(head: str, body: str) -> str:
    """What a body that uses the new name would mention, or nothing if `head` is no name."""
    items, used = _items(head), mentioned(body)
    if is_application(head):
        pieces = split(items[1].inside, ",")[0]
        distinct = _parameters(head) & used
        return f"{items[0].key} (" if len(distinct) == len(pieces) else ""
    if not is_symbol(head):
        return ""
    index = (items[0].sub or ()) + (items[0].sup or ())
    if not used & {item.key for item in _symbols(index) if item.kind == "letter"}:
        return key(items)
    shifted = any(item.text in ("+", "-") or item.kind == "number" for item in _all(index))
    return "" if shifted else _sequence(items[0])


def _parameters(head: str) -> set[str]:
    items = _items(head)
    pieces = split(items[1].inside, ",")[0] if is_application(head) else []
    return {key(piece) for piece in pieces if len(piece) == 1 and _is_letter(piece[0])}


def mentioned(latex: str) -> set[str]:
    """The names in it: each as it is written, as a function, and as a sequence."""
    found = set()
    for row in _rows(_items(latex)):
        for place, item in enumerate(row):
            after = row[place + 1 :]
            if is_increment(item, after):
                found.add(key((item, after[0].unraised)))
            if item.is_symbol:
                keys = {item.key} if is_labelled(item) else {item.key, item.unraised.key}
                called = after and after[0].is_bracket
                found |= keys | {f"{k} (" for k in keys if called} | {_sequence(item)}
    return found


def _sequence(item: Item) -> str:
    """The same for all members of one sequence."""
    sup = item.sup if is_labelled(item) else None
    above = "" if sup is None else " ^" if sup[0].is_bracket else f" ^ {key(sup)}"
    return item.nucleus.key + " '" * item.primes + " _" * (item.sub is not None) + above


def _is_circular(start: str, uses: dict[str, set[str]]) -> bool:
    waiting, seen = set(uses[start]), set()
    while waiting:
        seen.add(found := waiting.pop())
        waiting |= uses.get(found, set()) - seen
    return start in seen


def _is_letter(item: Item) -> bool:
    if item.sup is not None and not is_labelled(item):
        return False
    if item.kind == "marked":
        return len(item.inside) == 1 and _is_letter(item.inside[0])
    return item.is_symbol


def _items(latex: str) -> Items:
    try:
        return layout(latex)
    except (FormulaError, RecursionError):
        return ()


def _rows(items: Items) -> Iterator[Items]:
    r"""This row and all inside it. The p of \hat{p} is no letter of its own."""
    yield items
    for item in items:
        parts = () if item.kind == "marked" and _is_letter(item.nucleus) else item.parts
        for row in (*parts, item.sub, item.sup):
            yield from _rows(row) if row else ()


def _all(items: Items) -> Iterator[Item]:
    return (item for row in _rows(items) for item in row)


def _symbols(items: Items) -> Iterator[Item]:
    return (item for item in _all(items) if item.is_symbol)
