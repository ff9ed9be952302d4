"""Sums, integrals and the other operators that bind an index, and how far each reaches."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.context import Cursor, FormulaContext, mentions
from pacproof.tex.formulas.items import Item, Items, has, key, split
from pacproof.tex.formulas.tokens import APART

_UPRIGHT_D = r"\mathrm { d }"


class _Limit(NamedTuple):
    node: Syntax
    strict: bool = False


def is_d(item: Item) -> bool:
    return item.key in ("d", _UPRIGHT_D)


def large(row: Cursor, head: Item) -> Syntax:
    context, start = row.context, row.index - 1
    if head.text == r"\int":
        return _integral(row, head)
    if row.next is None:
        raise context.error(f"something is missing after {head.text}", head)
    body = row.items[row.index : row.term_end()]
    closed = len(body) == 1 and body[0].is_bracket and not body[0].scripted
    row.unclosed.append((start, closed))
    limits = _limits(context, head) if head.text == r"\sum" else None
    if limits is None:
        row.unclosed += [(row.index + p, False) for p, item in enumerate(body) if item.is_large]
        if all(item.is_large for item in body[:-1]) and body[-1].is_bracket:
            closed = not body[-1].scripted
            row.unclosed[-len(body) :] = [(start + p, closed) for p in range(len(body))]
        if any(
            item.kind == "text" or item.text in (r"\pm", r"\mp") or item.gap >= APART
            for item in body[1:]
        ):
            raise context.error(f"it is unclear how far {head.text} reaches: use brackets", head)
        row.index += len(body)
        return context.opaque(row.since(start), "real")
    index, low, high = limits
    # An integer above x is at least floor(x + 1), and one that is not below x at least ceil(x).
    rounding = ["floor" if low.strict else "ceil", "ceil" if high.strict else "floor"]
    with context.binding(index) as variable:
        parts = context.numeric(context.product(row)), variable, low.node, high.node
        return context.node("sum", head, *parts, operators=rounding if context.names.usage else ())


def check_reach(row: Cursor) -> None:
    """Refuse the term that starts here if it may belong under an earlier operator."""
    context, term = row.context, row.items[row.index : row.term_end()]
    own = [item for item in term if item.is_large]
    for place, closed in row.unclosed:
        head = row.items[place]
        indices = _indices(head) - {index for item in own for index in _indices(item)}
        if term and (not (closed or own) or any(mentions(key(term), i) for i in indices)):
            operator = context.written([head])
            body = context.written(row.items[place + 1 : row.index - 1])
            more = context.written((row.items[row.index - 1], *term))
            readings = f"({operator} {body}) {more}", f"{operator} ({body} {more})"
            raise context.ambiguous((head, term[-1]), *readings)
    # What has been told apart from one later operator is not reopened by a plain term after it.
    row.unclosed[:] = [(place, True) for place, _ in row.unclosed][-16:]


def _indices(head: Item) -> set[str]:
    """The letters that an operator may bind."""
    sides, signs = split(head.sub or (), ("=", "<", "<=", ">", ">=", "!=", r"\in", r"\to", ":"))
    bound = sides[1:-1] if len(signs) > 1 and signs[0].text in ("<", "<=") else sides[:1]
    return {item.nucleus.key for side in bound for item in side if item.is_symbol}


def limit_of(context: FormulaContext, items: Items, index: Item | None = None) -> Syntax:
    if index is not None and key(items[:2]) == f"{index.key} =":
        items = items[2:]
    if key(items) in (r"\infty", r"+ \infty", r"- \infty"):
        infinity = context.call("oo", items[0])
        return context.node("neg", items[0], infinity) if items[0].text == "-" else infinity
    return context.number(items)


def _is_index(items: Items) -> bool:
    return len(items) == 1 and items[0].kind == "letter" and items[0].sup is None


def _limits(context: FormulaContext, head: Item) -> tuple[Item, _Limit, _Limit] | None:
    """The index and limits of a sum over consecutive integers."""
    sides, signs = split(head.sub or (), ("=", "<", "<=", ">", ">=", r"\in", ",", ":", "!="))
    shape = " ".join(sign.text for sign in signs)

    def limit(items: Items, strict: str = "", index: Item | None = None) -> _Limit:
        node = limit_of(context, items, index)
        if not strict or any(part.text == "oo" for part in node.walk()):
            return _Limit(node)
        if _looks_fractional(context, node):
            node = context.call("floor" if strict == "+" else "ceil", head, node)
        one = context.integer(1, head)
        return _Limit(context.node("add", head, node, one, operators=strict), strict=True)

    if not all(sides):
        return None
    if head.sup is not None:
        if shape == "=" and _is_index(sides[0]):
            return sides[0][0], limit(sides[1]), limit(head.sup, index=sides[0][0])
    elif len(signs) == 2 and set(shape) <= set("<= ") and "=" not in shape.split():
        if _is_index(sides[1]):
            low = limit(sides[0], "+" * (signs[0].text == "<"))
            return sides[1][0], low, limit(sides[2], "-" * (signs[1].text == "<"))
    elif signs and _is_index(sides[0]):
        if shape in (">=", ">") and key(sides[1]).isdigit():
            return (
                sides[0][0],
                limit(sides[1], "+" * (shape == ">")),
                _Limit(context.call("oo", head)),
            )
        first = sides[1][0]
        counted = len(sides[1]) == 1 and first.text == "[ ]" and not first.scripted
        if shape == r"\in" and counted and not has(first.inside, (",", ":")):
            return sides[0][0], _Limit(context.integer(1, head)), limit(first.inside)
    return None


def _looks_fractional(context: FormulaContext, node: Syntax) -> bool:
    """Whether to show its rounding: ``i < x`` does not end at x - 1."""
    names = context.names
    if node.text in ("floor", "ceil"):
        return False
    if node.kind == "name":
        whole = names.whole | {name for _, name in context.bound}
        return names.usage is not None and node.text not in whole
    plain = "/" not in node.operators and "." not in node.text
    return not plain or any(_looks_fractional(context, arg) for arg in node.args)


def _integral(row: Cursor, head: Item) -> Syntax:
    context, start = row.context, row.index - 1
    body, variable = integrand_of(row, head)
    measured = row.bracket is not None
    if measured:
        row.take()
    if row.operand and row.operand.text != r"\int":
        raise context.error(
            r"an integral ends with its differential: write \cdot for a product", row.operand
        )
    if (
        measured
        or head.sub is None
        or head.sup is None
        or variable.text[0].isupper()
        or variable.kind != "letter"
    ):
        return context.opaque(row.since(start), "real")
    low, high = limit_of(context, head.sub, variable), limit_of(context, head.sup, variable)
    with context.binding(variable) as name:
        integrand = context.number(body) if body else context.integer(1, head)
        return context.node("integral", head, integrand, name, low, high)


def integrand_of(row: Cursor, head: Item) -> tuple[Items, Item]:
    """Take everything up to the differential, and return it with the variable."""
    start, depth = row.index, 1
    upright = any(item.key == _UPRIGHT_D for item in row.items[start:])

    def ends_in_differential(items: Items) -> bool:
        if any(item.text == r"\int" for item in items):
            return False
        if len(items) < 2 or not is_d(items[-2]) or (upright and items[-2].key == "d"):
            return False
        return items[-1].is_symbol and items[-1].sup is None

    while row.next:
        item = row.take()
        depth += item.text == r"\int"
        if ends_in_differential(row.items[max(start, row.index - 2) : row.index]):
            depth -= 1
            if not depth:
                return row.since(start)[:-2], item
        elif item.text == r"\frac" and not item.scripted and ends_in_differential(item.inside):
            depth -= 1
            if not depth:
                above = item.inside[:-2] or (Item("number", "1", item.start, item.start),)
                fraction = replace(item, parts=(above, item.parts[1]))
                if split(above[1:], "+-")[1]:
                    break
                return (*row.since(start)[:-1], fraction), item.inside[-1]
    raise row.context.error("an integral ends with its differential, such as dt", head)
