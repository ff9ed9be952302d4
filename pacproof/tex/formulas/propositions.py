"""The loosest part of the grammar: connectives, chains of relations, intervals and lists."""

from __future__ import annotations

from itertools import pairwise

from pacproof.syntax.tree import Kind, Syntax
from pacproof.tex.formulas.arithmetic import expression
from pacproof.tex.formulas.context import FormulaContext
from pacproof.tex.formulas.items import (
    RELATIONS,
    Item,
    Items,
    has,
    has_relation,
    is_sum,
    key,
    split,
)
from pacproof.tex.formulas.symbols import order_of
from pacproof.tex.formulas.tokens import SPACED, TOUCHING

_CONNECTIVES: dict[str, Kind] = {r"\land": "and", r"\lor": "or", r"\cap": "and", r"\cup": "or"}
_LATTICE: dict[str, tuple[Kind, str]] = {r"\wedge": ("and", "min"), r"\vee": ("or", "max")}
_INTERVALS = ("( )", "( ]", "[ )", "[ ]")


def formula(context: FormulaContext, items: Items) -> Syntax:
    if not items:
        raise context.error("something is missing here")
    pieces, signs = _split(context, items, (r"\implies", r"\impliedby", r"\iff"))
    if len(signs) > 1:
        raise context.error("write one implication at a time, or use brackets", signs[1])
    if signs:
        left, right = map(context.claim, pieces)
        forward = context.node("implies", items[0], left, right)
        backward = context.node("implies", items[0], right, left)
        if signs[0].text == r"\iff":
            return context.node("and", items[0], forward, backward)
        return forward if signs[0].text == r"\implies" else backward
    pieces, signs = _split(context, items, (r"\land", r"\lor"))
    if not signs:
        pieces, signs = _split(context, items, tuple(_LATTICE))
        if not (signs and all(map(has_relation, pieces))):
            return _chain(context, items)
        _check_not_lattice(context, pieces, signs)
    if len({sign.text for sign in signs}) > 1:
        raise context.error("a mixture of 'and' and 'or' needs brackets", signs[0])
    kind = _CONNECTIVES.get(signs[0].text) or _LATTICE[signs[0].text][0]
    return context.node(kind, items[0], *map(context.claim, pieces))


def listed(context: FormulaContext, items: Items) -> list[Syntax]:
    """What stands between commas. In ``a, b > 0`` the relation holds of each."""
    pieces, _ = _split(context, items, (",", ";"))
    found: list[Syntax] = []
    waiting: list[Items] = []
    previous: Items = ()
    for piece in pieces:
        piece = piece[1:] if piece[1:] and piece[0].key == r"\land" else piece
        if len(pieces) > 1 and len(piece) == 1 and piece[0].kind == "number":
            raise context.error(
                "a number by itself says nothing: write thousands as 1{,}000", piece[0]
            )
        if not has_relation(piece):
            node = formula(context, piece)
            if context.is_claim(node):
                found.append(node)
            else:
                waiting.append(piece)
            continue
        sides, signs = split(piece, (*RELATIONS, r"\in"))
        if previous:
            _check_not_shared(context, previous, piece)
        if waiting and (len(signs) != 1 or has(piece, (*_CONNECTIVES, r"\implies", r"\iff"))):
            raise context.error("write the relation out for each of these", waiting[0][0])
        found += [formula(context, (*subject, signs[0], *sides[1])) for subject in waiting]
        found.append(formula(context, piece))
        waiting, previous = [], piece
    return found + [formula(context, piece) for piece in waiting]


def _split(
    context: FormulaContext, items: Items, signs: tuple[str, ...]
) -> tuple[list[Items], list[Item]]:
    pieces, found = split(items, signs)
    for place, piece in enumerate(pieces):
        if found and not piece:
            sign = found[max(place - 1, 0)]
            raise context.error(f"something is missing beside {context.written([sign])}", sign)
    return pieces, found


def _same_direction(left: Item, right: Item) -> bool:
    return left.text[0] == right.text[0] and left.text[0] in "<>"


def _check_not_shared(context: FormulaContext, before: Items, after: Items) -> None:
    """``0 < a, b < 1`` may bound both letters on both sides."""
    (low, *a), first = split(before, RELATIONS)
    (b, *high), second = split(after, RELATIONS)
    if len(first) == len(second) == 1 and _same_direction(first[0], second[0]):
        constant = not any(item.is_symbol for item in low)
        if constant and len(a[0]) == len(b) == 1 and b[0].is_symbol and key(a[0]) != key(b):
            left, right = context.written(before), context.written(after)
            upper = context.written((*second, *high[0]))
            both = f"{left} {upper}, {context.written((*low, *first))} {right}"
            raise context.ambiguous((*before, *after), both, rf"{left} \land {right}")


def _check_not_lattice(context: FormulaContext, pieces: list[Items], signs: list[Item]) -> None:
    r"""``0 \le a \wedge b \le 1`` may be one chain about a minimum."""
    for (before, after), sign in zip(pairwise(pieces), signs, strict=True):
        (*_, a), first = split(before, RELATIONS)
        (b, *_), second = split(after, RELATIONS)
        if not (first and second) or key(a) in ("0", key(b)):
            continue
        if _same_direction(first[-1], second[0]):
            word, function = _LATTICE[sign.text]
            inner = rf"\{function}({context.written(a)}, {context.written(b)})"
            chain = (
                f"{context.written(before[: -len(a)])} {inner} {context.written(after[len(b) :])}"
            )
            joined = rf"{context.written(before)} \l{word} {context.written(after)}"
            raise context.ambiguous((*before, *after), chain, joined)


def _chain(context: FormulaContext, items: Items) -> Syntax:
    sides, signs = _split(context, items, (*RELATIONS, r"\in"))
    if not signs:
        return _side(context, items)
    if len(signs) == 1 and signs[0].text in ("=", r"\in") and len(sides[1]) == 2:
        head, bracket = sides[1]
        order = order_of(context, head)
        if order in ("O", "Omega", "Theta") and bracket.is_bracket and not bracket.scripted:
            bounded = context.number(sides[0])
            bound = context.call(order, head, context.number(bracket.inside))
            return context.node("chain", items[0], bounded, bound, operators=["=="])
    for side, sign in zip(sides, signs, strict=False):
        if side[-1].key == "!" and side[-1].gap != TOUCHING and sign.gap == TOUCHING:
            raise context.error(r"TeX sets != as a factorial and an equals sign: write \ne", sign)
    if has(signs, [r"\in"]):
        return _interval(context, sides, signs)
    for side in sides[1:-1]:
        for left, right in pairwise(side):
            if (
                right.gap >= SPACED
                and left.kind not in ("sign", "operator")
                and right.kind != "sign"
            ):
                raise context.error(
                    r"write a comma between two relations, or \cdot in a product", right
                )
    operands = [context.numeric(_side(context, side)) for side in sides]
    return context.node("chain", items[0], *operands, operators=[RELATIONS[s.text] for s in signs])


def _interval(context: FormulaContext, sides: list[Items], signs: list[Item]) -> Syntax:
    if len(signs) > 1:
        raise context.error(r"\in is not read as part of a chain", signs[0])
    subject, (fence, *more) = sides
    ends = split(fence.inside, ",")[0] if fence.text in _INTERVALS else []
    if more or fence.scripted or len(ends) != 2:
        cause = (
            r"of sets, only intervals such as (0, 1] are read: a letter is real unless it is "
            r"declared with `integer`, as in `integer n \ge 1`"
        )
        raise context.error(cause, fence)
    operands, operators = [context.number(subject)], []
    if key(ends[0]) != r"- \infty":
        operands.insert(0, context.number(ends[0]))
        operators.append("<" if fence.text[0] == "(" else "<=")
    if key(ends[1]) not in (r"\infty", r"+ \infty"):
        operands.append(context.number(ends[1]))
        operators.append("<" if fence.text[-1] == ")" else "<=")
    if not operators:
        raise context.error("this says nothing: a letter is real unless it is declared", fence)
    return context.node("chain", subject[0], *operands, operators=operators)


def _side(context: FormulaContext, items: Items) -> Syntax:
    pieces, signs = _split(context, items, (*_LATTICE, r"\cap", r"\cup"))
    if not signs:
        if items[0].key != r"\neg":
            return context.expression(items) or expression(context, items)
        if has(items[1:], [r"\neg"]):
            raise context.error("a second negation needs brackets", items[0])
        return context.node("not", items[0], context.claim(items[1:]))
    sign = signs[0]
    unclear = any(is_sum(p) or p[0].text == "-" or any(i.is_large for i in p) for p in pieces)
    if unclear or len({sign.text for sign in signs}) > 1:
        raise context.error(f"it is unclear how far {sign.text} reaches: use brackets", sign)
    operands = [formula(context, piece) for piece in pieces]
    if all(map(context.is_claim, operands)):
        return context.node(_CONNECTIVES.get(sign.text) or _LATTICE[sign.text][0], sign, *operands)
    if sign.text not in _LATTICE:
        raise context.error(f"{sign.text} is about sets, and only numbers are read", sign)
    return context.call(_LATTICE[sign.text][1], items[0], *map(context.numeric, operands))
