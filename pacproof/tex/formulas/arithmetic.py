"""Sums, products, powers, brackets and the built-in functions."""

from __future__ import annotations

from dataclasses import replace

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tokens import tokenize
from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas import quantities, ranges, symbols
from pacproof.tex.formulas.bars import UNCLEAR
from pacproof.tex.formulas.context import Cursor, FormulaContext
from pacproof.tex.formulas.items import (
    LOGARITHMS,
    OTHER_RELATIONS,
    SPELLED,
    UNCOMPUTED,
    Item,
    Items,
    has,
    is_sum,
    key,
    split,
)
from pacproof.tex.formulas.layout import MAX_NESTING, TOO_DEEP
from pacproof.tex.formulas.tokens import APART, TOUCHING

_TIMES = (r"\cdot", "*")
_ROUNDING = {r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceil"}
_CAUSES = {
    r"\dots": r"dots are not read: write a sum with \sum and its limits",
    **dict.fromkeys((r"\pm", r"\mp"), "this stands for two formulas: write each by itself"),
    **dict.fromkeys((r"\partial", r"\nabla"), "derivatives are not read: write out the value"),
    r"\infty": r"\infty stands only as a limit of a sum or an integral, or ends an interval",
    UNCLEAR: r"these bars can be paired in two ways: use \lvert and \rvert",
    **dict.fromkeys(("|", r"\|"), r"this bar has no partner: use \lvert and \rvert"),
    r"\mid": r"\mid is read only as the condition of a probability: use \lvert and \rvert",
    ",": "a comma is not read here: write one formula at a time",
    **dict.fromkeys(OTHER_RELATIONS, "{} is not read: the relations are <, ≤, =, ≠, ≥ and >"),
    **dict.fromkeys((r"\forall", r"\exists"), "quantifiers are not read: use `assume`"),
}


def expression(context: FormulaContext, items: Items) -> Syntax:
    row = Cursor(context, items)
    terms, signs = [product(row)], []
    while row.at("+", "-"):
        signs.append(row.take().text)
        ranges.check_reach(row)
        terms.append(product(row))
    if row.next:
        raise unexpected(context, row.next)
    if not signs:
        return terms[0]
    return context.node("add", items[0], *map(context.numeric, terms), operators=signs)


def product(row: Cursor) -> Syntax:
    context, start = row.context, row.index
    factors = [_signed(row)]
    signs: list[str] = []
    last = start
    while row.operand or row.at(*_TIMES, "/"):
        if row.operand:
            _check_beside(row, start, last, divided=signs[-1:] == ["/"])
        signs.append("*" if row.operand or row.take().text != "/" else "/")
        last = row.index
        factors.append(_signed(row))
        if signs[-1] == "/" and has(row.since(last + 1), (*_TIMES, "/")):
            raise context.error("it is unclear how far this divisor reaches", row.items[last])
    if not signs:
        return factors[0]
    return context.node("mul", row.items[start], *map(context.numeric, factors), operators=signs)


def _check_beside(row: Cursor, start: int, last: int, divided: bool) -> None:
    """Refuse two operands side by side that may not be a product."""
    context, left, right = row.context, row.items[row.index - 1], row.items[row.index]
    if right.gap >= APART:
        raise context.error(r"a wide space is no product: write \cdot, or two formulas", right)
    if divided:
        rest = row.items[row.index : row.term_end()]
        above, below = (
            context.written(row.items[start : last - 1]),
            context.written(row.since(last)),
        )
        more = context.written(rest)
        readings = rf"\frac{{{above}}}{{{below} {more}}}", rf"\frac{{{above}}}{{{below}}} {more}"
        raise context.ambiguous((row.items[start], rest[-1]), *readings)
    if right.kind == "number" and not left.scripted:
        named = left.kind == "letter" and right.gap == TOUCHING and not right.scripted
        if left.kind == "number" or named:
            raise context.error(r"a sign is missing before this number: write \cdot", right)
    if left.kind in ("fence", "built") and right.text == "( )" and _may_be_applied(left, right):
        function, point = context.written([left]), context.written([right])
        readings = rf"{function} \cdot {point}", f"the function {function} at {point}"
        raise context.ambiguous((left, right), *readings, advice=r"write \cdot for a product")
    if left.key.isdigit() and right.text == r"\frac" and all(key(p).isdigit() for p in right.parts):
        whole, part = context.written([left]), context.written([right])
        raise context.ambiguous((left, right), f"{whole} + {part}", rf"{whole} \cdot {part}")


def _may_be_applied(left: Item, bracket: Item) -> bool:
    """As in (f + g)(x)."""
    lone = len(bracket.inside) == 1 and bracket.inside[0].is_symbol and not bracket.inside[0].sup
    return lone and not any(word.isdigit() for word in left.key.split())


def _signed(row: Cursor) -> Syntax:
    if not row.at("+", "-"):
        return factor(row)
    sign, operand = row.take(), row.context.numeric(factor(row))
    if sign.text == "+":
        return operand
    if operand.kind != "mul":
        return row.context.node("neg", sign, operand)
    # As the text -a/b is read, so that it is shown without a bracket.
    first, *rest = operand.args
    return replace(operand, args=(row.context.node("neg", sign, first), *rest))


def factor(row: Cursor) -> Syntax:
    context, first = row.context, row.next
    context.position = first.start if first else context.position
    context.depth += 1
    try:
        if context.depth > MAX_NESTING:
            raise context.error(TOO_DEEP)
        start = row.index
        node, exponent = _base(row)
        if exponent is not None:
            node = _power(row, start, node, exponent)
    finally:
        context.depth -= 1
    if row.next and row.next.text == "!":
        mark = row.take()
        if exponent is not None or mark.sub or mark.primes or (row.next and row.next.text == "!"):
            raise context.error("it is unclear what this is the factorial of: use brackets", mark)
        node = context.call("factorial", row.items[start], context.numeric(node))
        return node if mark.sup is None else _power(row, start, node, mark.sup)
    if row.at(r"\%"):
        return context.node(
            "mul", row.items[start], node, context.integer(100, row.take()), operators="/"
        )
    return node


def _base(row: Cursor) -> tuple[Syntax, Items | None]:
    """An operand, and the exponent that it still has to be raised to."""
    context = row.context
    if found := context.operand(row) or symbols.declared(row) or quantities.measure(row):
        return found
    item = row.take()
    if item.is_symbol:
        return symbols.undeclared(row, item)
    if item.is_large:
        return ranges.large(row, item), None
    if item.kind == "operator":
        return _function(row, item)
    if item.kind in ("sign", "text"):
        raise unexpected(context, item)
    if item.primes:
        raise context.error(_CAUSES[r"\partial"], item)
    if item.text in (r"\lvert \rvert", r"\lVert \rVert", r"\langle \rangle"):
        return quantities.size(context, item), item.sup
    if item.is_bracket and key(item.sub or item.sup or ()) == "+":
        part = context.call("max", item, context.number(item.inside), context.integer(0, item))
        return part, item.sup if item.sub else None
    if item.sub is not None:
        raise context.error("a subscript is read only on a letter, a norm or an operator", item)
    if item.kind == "number":
        try:
            tokenize(item.text)
        except FormulaError as error:
            raise context.error(error.cause, item) from None
        return context.node("number", item, text=item.text), item.sup
    return (_built if item.kind == "built" else _bracketed)(context, item), item.sup


def _bracketed(context: FormulaContext, item: Item) -> Syntax:
    inside = item.inside
    if item.text in _ROUNDING:
        return context.call(_ROUNDING[item.text], item, context.number(inside))
    if item.kind == "group" and len(inside) > 1:
        cause = "braces are not seen on the page, so it is unclear what belongs together: use ( )"
        raise context.error(cause, item)
    if item.kind == "fence" and (not item.is_bracket or has(inside, ",")):
        raise context.error("an interval, a set or a tuple is not a number", item)
    if (
        item.text in ("[ ]", r"\{ \}")
        and len(inside) == 1
        and inside[0].kind in ("letter", "number")
    ) and inside[0].sup is None:
        raise context.error(f"{context.written([item])} may be a set: for a number use ( )", item)
    return context.formula(context, inside)


def _built(context: FormulaContext, item: Item) -> Syntax:
    if item.text == r"\frac" and _is_derivative(context, *item.parts):
        raise context.error(_CAUSES[r"\partial"] + ", or declare d as a number", item)
    first, *rest = map(context.number, item.parts)
    if item.text == r"\binom":
        return context.call("binomial", item, first, *rest)
    if item.text == r"\frac":
        if item.sup is not None:
            raise context.error("a power of a fraction needs brackets", item)
        return context.node("mul", item, first, *rest, operators="/")
    if not rest:
        return context.call("sqrt", item, first)
    exponent = context.node("mul", item, context.integer(1, item), *rest, operators="/")
    if first.kind == "neg" and first.args[0].kind == "number" and _is_odd(rest[0]):
        return context.node("neg", item, context.node("pow", item, first.args[0], exponent))
    return context.node("pow", item, first, exponent, text="root")


def _is_odd(node: Syntax) -> bool:
    return node.text.isdigit() and node.text[-1] in "13579"


def _is_derivative(context: FormulaContext, above: Items, below: Items) -> bool:
    if not (above and len(below) > 1 and below[1].is_symbol):
        return False
    both = ranges.is_d(above[0].unraised) and ranges.is_d(below[0])
    return both and not symbols.is_number(context, below[0])


def _power(row: Cursor, start: int, base: Syntax, exponent: Items) -> Syntax:
    context, first = row.context, row.items[start]
    if found := context.raised(row, start, base, exponent):
        return found
    symbols.check_not_transposed(row, start, base, exponent)
    if base.kind == "name" and base.text == "E":
        return context.call("exp", first, context.number(exponent))
    return context.node("pow", first, context.numeric(base), context.number(exponent))


def _function(row: Cursor, head: Item) -> tuple[Syntax, Items | None]:
    context, name = row.context, head.text[1:]
    if head.primes or (head.sub is not None and name != "log"):
        raise context.error(f"{context.written([head])} is not a function that is read", head)
    if head.sup and (head.sup[0].kind == "sign" or (head.sup[0].is_bracket and not head.sup[1:])):
        cause = (
            f"{context.written([head])} may be an inverse or an iterate: use brackets for a power"
        )
        raise context.error(cause, head)
    if name in ("min", "max"):
        return _extremum(row, head)
    if name in ("det", "dim", "deg", "gcd"):
        if row.bracket is None:
            raise context.error(f"put the argument of {head.text} in brackets", head)
        return symbols.applied(row, (head,), None)
    argument = _argument(row, head)
    if head.text in SPELLED and head.sub is None:
        return context.call(SPELLED[head.text], head, argument), head.sup
    if head.text in UNCOMPUTED:
        return context.opaque((head,), "real", [argument], head.text, latex=head.text), head.sup
    base = context.log_base if name == "log" else context.integer(2, head) if name == "lg" else None
    base = base if head.sub is None else context.number(head.sub)
    if base is None:
        return context.call(name, head, argument), head.sup
    if base.kind == "number" and base.text == "2":
        return context.call("log2", head, argument), head.sup
    return context.call("log", head, argument, base), head.sup


def _extremum(row: Cursor, head: Item) -> tuple[Syntax, Items | None]:
    context, bracket = row.context, row.bracket
    if bracket is None or head.sup is not None or bracket.sub is not None or bracket.primes:
        raise context.error(f"write {head.text}(a, b), or give it an index", head)
    row.take()
    pieces, _ = split(bracket.inside, ",")
    if len(pieces) < 2 or has(bracket.inside, (":", "|", r"\mid", r"\dots")):
        return context.opaque((head, bracket.unraised), "real"), bracket.sup
    return context.call(head.text[1:], head, *map(context.number, pieces)), bracket.sup


def _argument(row: Cursor, head: Item) -> Syntax:
    context, start, first = row.context, row.index, row.operand
    function = context.written([head])
    if first is None:
        raise context.error(f"put the argument of {function} in brackets", head)
    if first.is_bracket or (first.kind == "group" and len(first.inside) > 1):
        row.take()
        inner = context.written(first.inside)
        if first.sub is not None or first.primes:
            raise context.error(f"put the whole argument of {function} in brackets", head)
        if first.sup is not None or (row.next and row.next.text == "!"):
            tail = "!" if first.sup is None else f"^{{{context.written(first.sup)}}}"
            readings = f"({function}({inner})){tail}", f"{function}(({inner}){tail})"
            raise context.ambiguous((head, first), *readings)
        unclear = first.kind == "group" or (
            head.text in LOGARITHMS and is_sum(first.inside) and row.bracket
        )
        if not (unclear and row.operand):
            return context.number(first.inside)
        argument = context.number(first.inside)
    else:
        argument = context.numeric(factor(row))
        if has(row.since(start), (*_TIMES, "/")):
            raise context.error(f"put the argument of {function} in brackets", head)
    following = row.items[row.index + row.at("/") :][:1]
    if (
        (row.operand or row.at("/"))
        and following
        and following[0].text not in LOGARITHMS | UNCOMPUTED
    ):
        rest = row.items[row.index : row.term_end()]
        inner, more = context.written(row.since(start)), context.written(rest)
        times = r" \cdot " if row.operand else ""
        readings = f"{function}({inner} {more})", f"{function}({inner}){times}{more}"
        raise context.ambiguous((head, rest[-1]), *readings)
    if row.at("/") and first.key == "1":
        raise context.error(f"put the argument of {function} in brackets", head)
    return argument


def unexpected(context: FormulaContext, item: Item) -> FormulaError:
    written = context.written([replace(item, end=min(item.end, item.start + 60))])
    if item.kind == "text":
        return context.error(f"words are not read as mathematics: {written}", item)
    if item.text in _CAUSES:
        return context.error(_CAUSES[item.text].replace("{}", item.text), item)
    if item.text[1:].isalpha() and item.text not in _TIMES:
        cause = f"{item.text} is not read: if it is a macro, give the file that defines it"
        return context.error(cause, item)
    return context.error(f"{written} is not read here", item)
