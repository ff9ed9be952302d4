"""Integrals: between limits as they are, and over a set as sums with unknown weights."""

from __future__ import annotations

from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import Item, Items
from pacproof.tex.formulas.ranges import integrand_of, limit_of
from pacproof.tex.formulas.tokens import commands, words
from pacproof.tex.terms import reach
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.stems import letter_of, stem_of, stems_in
from pacproof.tex.terms.survey import space_of
from pacproof.tex.terms.symbols import number, over, substituted

_MEASURES = commands("mu nu pi lambda rho") | words("P Q F D")


def integral(context: TermContext, row: Cursor, head: Item) -> Syntax:
    start = row.index - 1
    body, variable = integrand_of(row, head)
    measured = row.bracket is not None
    row.index += measured
    if row.operand and row.operand.text != r"\int":
        raise context.error("an integral ends with its differential", row.operand)
    measure = (variable,) if measured else ()
    point = row.items[row.index - 1].inside if measured else (variable,)
    if len(point) != 1 or point[0].kind != "letter" or point[0].text[0].isupper():
        return context.opaque(row.since(start), "real")
    if measured or head.sub is None or head.sup is None:
        region = (head.nucleus, *(head.sub or ()), *measure)
        is_plain = body and head.sup is None and not point[0].scripted
        is_plain = (
            is_plain
            and _is_region(head.sub or ())
            and all(_is_measure(context, x) for x in measure)
        )
        # In "f d\mu" and "f g dx", the letters are functions of a point that is not written.
        is_plain = is_plain and (reach.mentions_freely(body, {point[0].key}) or not stems_in(body))
        found = _weighted(context, region, body, point[0]) if is_plain else None
        return found or context.opaque(row.since(start), "real")
    if not reach.mentions_freely(body, {variable.key}) and _has_a_function(context, body):
        return context.opaque(row.since(start), "real")
    low, high = (limit_of(context, each, variable) for each in (head.sub, head.sup))
    with context.bind(variable) as index:
        return Syntax(
            "integral", "", (context.number(body) if body else number(1), index, low, high)
        )


def _has_a_function(context: TermContext, body: Items) -> bool:
    return any(x in ("f", "g") or context.habits.has(x, "function") for x in stems_in(body))


def _is_region(items: Items) -> bool:
    """What is said of the points of a set is taken to hold here, so this must be no complement."""
    return not items[1:] and all(x.sup is None or space_of(items)[0] for x in items)


def _is_measure(context: TermContext, item: Item) -> bool:
    """Unlike a Brownian motion, or what the text calls signed."""
    stem = stem_of(item)
    return letter_of(stem) in _MEASURES and not context.habits.has(stem, "special", "random")


def _weighted(context: TermContext, region: Items, body: Items, variable: Item) -> Syntax | None:
    """An integral over a set that is not read has the laws of a sum with unknown weights."""
    if variable.key in context.indices or reach.mentions_freely(region, {variable.key}):
        return None
    size = context.standing_for("count", region)
    with context.bind(variable) as index:
        if (value := context.tried(body)) is None:
            return None
        del context.indices[variable.key]
        point, weight = (context.standing_for(kind, region, index) for kind in ("member", "size"))
    context.doubts |= {"finite", "reading"}
    term = Syntax("mul", "", (weight, substituted(value, {index.text: point})), ("*",))
    return over("Sum", term, index, number(1), size)
