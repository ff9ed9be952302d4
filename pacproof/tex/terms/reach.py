"""How far an operator without brackets reaches over the terms that follow it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import RELATIONS, Item, Items, has, key, split
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.stems import rows

_RELATIONS = (
    "=",
    "<",
    "<=",
    ">",
    ">=",
    "!=",
    r"\in",
    r"\to",
    ":",
    r"\sim",
    r"\subseteq",
    r"\subset",
)


def letters_bound_by(head: Item) -> list[Item]:
    """Those that an operator with this subscript may bind."""
    sides, signs = split(head.sub or (), _RELATIONS)
    bound = sides[1:-1] if len(signs) > 1 and signs[0].text in ("<", "<=") else sides[:1]
    return [x for side in bound for row in rows(side) for x in row if x.is_symbol][:4]


def mentions_freely(items: Items, letters: set[str]) -> bool:
    """Whether one of these keys stands in `items`, and under no operator that binds it anew."""
    for place, item in enumerate(items):
        if item.is_large and (own := {x.nucleus.key for x in letters_bound_by(item)} & letters):
            return mentions_freely(items[place + 1 :], letters - own)
        if item.is_symbol and item.nucleus.key in letters:
            return True
        if item.kind == "text" and not letters.isdisjoint(item.text.split()):
            return True
        own_letter = item.kind == "marked" and len(item.inside) == 1
        for part in (*(() if own_letter else item.parts), item.sub or (), item.sup or ()):
            if any(mentions_freely(term, letters) for term in split(part, "+-")[0]):
                return True
    return False


def before_operators(items: Items) -> Iterator[str]:
    """The keys of the symbols that no large operator can reach."""
    for side in split(items, RELATIONS)[0]:
        for item in itertools.takewhile(lambda x: not x.is_large, side):
            if item.is_symbol:
                yield item.key
            for part in (*item.parts, item.sub or (), item.sup or ()):
                yield from before_operators(part)


def end_of(context: TermContext, row: Cursor, head: Item, letters: set[str]) -> int:
    """Where the body ends of the operator that was just taken. A bound letter settles that."""
    start, items = row.index, row.items
    ends = _term_ends(row)
    first = items[start : ends[0]]
    end = ends[0]
    inner = {x.nucleus.key for item in first if item.is_large for x in letters_bound_by(item)}
    # After f(w_t) - min_w f(w), another w_t is that sequence again, and no coordinate of w.
    sequences = (_indexed(items[: start - 1]) & letters) - _indexed(first)
    for before, after in itertools.pairwise(ends):
        term = items[before + 1 : after]
        plain = {
            x.nucleus.key for each in rows(term) for x in each if x.is_symbol and x.sub is None
        }
        if mentions_freely(term, letters - (sequences - plain) | inner):
            end = after
        elif any(item.text == head.text for item in term):
            break
    if end == ends[0] and head.text not in (r"\sum", r"\int"):
        end = _before_factors(context, row, head, letters | inner, end)
    closed = len(first) == 1 and first[0].is_bracket
    if end < len(items) and items[end].text in ("+", "-") and not (closed and end == ends[0]):
        _check_settled(context, row, head, end, ends)
    return end


def _indexed(items: Items) -> set[str]:
    return {x.nucleus.key for row in rows(items) for x in row if x.is_symbol and x.sub}


def _term_ends(row: Cursor) -> list[int]:
    cursor, ends = Cursor(row.context, row.items, row.index), []
    while cursor.index < len(row.items):
        ends.append(cursor.term_end())
        cursor.index = ends[-1] + 1
    return ends or [row.index]


def _before_factors(
    context: TermContext, row: Cursor, head: Item, letters: set[str], end: int
) -> int:
    r"""In ``\max_i a_i \cdot \sum_j b_j`` the sum is a factor of the maximum, not in it."""
    items = row.items
    for place in range(row.index + 1, end):
        item = items[place]
        follows = items[place - 1].is_large
        apart = item.text == r"\cdot" or (item.is_large and not follows)
        if apart and not mentions_freely(items[place:end], letters):
            if head.text == r"\prod" and not any(x.is_large for x in items[place : place + 2]):
                raise _ambiguous(context, row, head, place, end)
            context.doubts.add("reading")
            return place
    return end


def _check_settled(
    context: TermContext, row: Cursor, head: Item, end: int, ends: list[int]
) -> None:
    """A term without the index may still be meant to stand under the operator."""
    items, start = row.items, row.index - 1
    after = next((each for each in ends if each > end), len(items))
    term = items[end + 1 : after]
    limits = {item.key for item in head.sup or () if item.is_symbol}
    if any(item.is_large for each in rows(term) for item in each) or mentions_freely(term, limits):
        return
    leading = start == 0 or items[start - 1].text == "+"
    if leading and head.text not in (r"\sum", r"\prod"):
        return  # an extreme is the same either way
    factor = items[max(start - 1, 0) : start]
    is_mean = key(factor) == rf"\frac {{ 1 }} {{ {key(head.sup or ())} }}"
    is_mean &= key((head.sub or ())[1:]) == "= 1" and key(items[: start - 1][-1:]) in ("", "+")
    if is_mean and head.text == r"\sum":
        return  # so is an average
    if "bracketed sums" not in context.habits.styles:
        raise _ambiguous(context, row, head, end, after)


def _ambiguous(context: TermContext, row: Cursor, head: Item, end: int, after: int) -> Exception:
    operator, body = context.written([head]), context.written(row.items[row.index : end])
    more = context.written(row.items[end:after])
    readings = f"({operator} {body}) {more}", f"{operator} ({body} {more})"
    return context.ambiguous((head, row.items[after - 1]), *readings)


def of_mean(context: TermContext, row: Cursor) -> Items:
    r"""Takes the argument of an ``\mathbb{E}`` that has no bracket, up to the next one."""
    start, head, end = row.index, row.items[row.index - 1], row.term_end()
    for place in range(start, end):
        item = row.items[place]
        if item.is_large:
            inner = Cursor(context, row.items, place + 1)
            end = end_of(context, inner, item, {x.nucleus.key for x in letters_bound_by(item)})
            break
        is_another = place > start and item.nucleus.key in (head.nucleus.key, r"\Pr")
        if is_another and row.items[place - 1].nucleus.key != head.nucleus.key:
            end = place - (key(row.items[place - 1 : place]) in (r"\cdot", "/"))
            break
    if has(row.items[start:end], (r"\cdot",)):
        context.doubts.add("reading")
    row.index = end
    return row.since(start)
