r"""``F(x) \big|_a^b`` and ``[F(x)]_a^b``, which are ``F(b) - F(a)``."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from pacproof.syntax.tree import Syntax, joined
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import Item, Items, has, key, split
from pacproof.tex.formulas.ranges import is_d
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.stems import is_plain_letter, items_of, rows
from pacproof.tex.terms.symbols import free_texts, is_measure, kind_of, substituted

_ENDS = ("a", "b")
_NO_LIMITS = ("+", "-", "*")
"""A script such as that of ``[x]_+^2``."""


def is_evaluated(item: Item) -> bool:
    """Unlike ``[v]_i^2``, a square bracket with limits has a number or an equation below."""
    below = item.sub or ()
    is_limit = has(below, "=") or key(below) == "0" or (key(below), key(item.sup or ())) == _ENDS
    return item.text == "[ ]" and bool(item.inside) and _has_limits(item) and is_limit


def _is_bar(item: Item) -> bool:
    return item.kind == "sign" and item.text == "|" and _has_limits(item)


def _has_limits(item: Item) -> bool:
    return all(x and key(x) not in _NO_LIMITS for x in (item.sub, item.sup)) and not item.primes


def has_an_evaluation(latex: str) -> bool:
    if "_" not in latex or "^" not in latex:
        return False
    return any(_is_bar(x) or is_evaluated(x) for row in rows(items_of(latex)) for x in row)


def at_bar(context: TermContext, row: Cursor) -> Syntax | None:
    """The term that starts here, if a bar ends it. After another term, its reach is unclear."""
    term = row.items[row.index : row.term_end()]
    if row.index or not term[1:] or not _is_bar(term[-1]):
        return None
    return between(context, term[-1], term[:-1])


def between(context: TermContext, mark: Item, body: Items) -> Syntax:
    """`mark` has the limits."""
    (*named, low), (*again, high) = (split(x or (), "=")[0] for x in (mark.sub, mark.sup))
    written = {key(x): x[0] for x in (*named, *again) if len(x) == 1 and is_plain_letter(x[0])}
    letters = written if named or again else _variables(context, body, (*low, *high))
    if len(letters) != 1 or any(key(x) not in letters for x in (*named, *again)):
        raise context.unreadable("it is unclear what takes these values: write x = a", mark)
    [letter] = letters.values()
    if not written and {x.key for x in _letters(body)} != {letter.key}:
        context.doubts.add("reading")  # another letter may be a function of it
    with context.bind(letter) as variable:
        value = context.number(body)
    is_hidden = any(is_measure(x) or kind_of(x) in ("unread", "value") for x in value.walk())
    if is_hidden or variable.text not in free_texts(value):
        raise context.unreadable("this is no formula in one variable", mark)
    ends = (substituted(value, {variable.text: context.number(x)}) for x in (high, low))
    return joined("add", "-", list(ends))


def _variables(context: TermContext, body: Items, limits: Items) -> dict[str, Item]:
    """The letters that a differential beside it has, or else those that stand nowhere else."""
    own = {x.key: x for x in _letters(body) if not context.habits.has(x.key, "function")}
    is_a_name = not body[1:] and body[0].is_symbol and body[0].sup is None
    if is_a_name or {"u", "v"} <= own.keys():
        return {}  # a coordinate, a restriction, or the functions of an integration by parts
    if any(x.text == r"\int" for row in rows(context.beside) for x in row):
        pairs = (pair for row in rows(context.beside) for pair in pairwise(row))
        integrated = {after.key for before, after in pairs if is_d(before)}
        return {text: x for text, x in own.items() if text in integrated}
    elsewhere = {x.key for x in _letters((*limits, *context.beside))} | {*context.indices}
    return {text: x for text, x in own.items() if text not in elsewhere}


def _letters(items: Items) -> Iterator[Item]:
    plain = (x.unraised for row in rows(items) for x in row if is_plain_letter(x.unraised))
    return (x for x in plain if x.text not in ("e", r"\pi"))
