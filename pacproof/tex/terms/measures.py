"""Probabilities, means, variances and indicators."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pacproof.syntax.tree import Syntax, call
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.events import GIVEN, unbracketed
from pacproof.tex.formulas.items import Item, Items, has_relation, is_sum, key, split
from pacproof.tex.formulas.quantities import doubt_of, function_of
from pacproof.tex.terms import claims, reach
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.letters import Operand
from pacproof.tex.terms.stems import is_capital, stems_in

_FONTED_MEAN = re.compile(r"\\(mathbf|mathsf|mathrm|boldsymbol) \{ E \}")


def function_at(context: TermContext, row: Cursor) -> str:
    """That of the measure or indicator that starts here, if one does."""
    head, after = row.items[row.index], row.items[row.index + 1 : row.index + 2]
    if head.kind == "word" and after and after[0].is_bracket:
        return "Cov" if head.text.split(":")[-1].lower() == "cov" else ""
    if head.nucleus.key in context.indices or head.kind not in (
        "marked",
        "operator",
        "letter",
        "number",
    ):
        return ""
    if _FONTED_MEAN.fullmatch(head.nucleus.key) and after and after[0].kind != "sign":
        return "Mean"
    found = function_of(row, head)
    if found in ("P", "Var") and after and after[0].is_bracket:
        return "" if doubt_of(context, found, (head, after[0]), after[0].inside) else found
    if head.key == "E" and after and after[0].text == "( )":  # E(w) may be an energy
        random = any(map(is_capital, stems_in(after[0].inside)))
        return "Mean" if random and not context.habits.has("E", "scalar", "set") else ""
    return found


def measure(context: TermContext, row: Cursor, function: str) -> Operand:
    head = row.take()
    if function == "Ind":
        return _indicator(context, row, head)
    bracket, exponent = row.bracket, None
    if bracket and (bracket.sub is not None or bracket.primes):
        raise context.error("a subscript or a prime on a value is not read", bracket)
    if bracket and not (function == "Mean" and _is_factor(context, row, head, bracket)):
        inside, exponent = row.take().inside, bracket.sup
    elif function in ("Mean", "Var") and (row.operand or row.at(r"\nabla")):
        inside = reach.of_mean(context, row)
    elif function == "P" and row.operand and row.operand.is_symbol:
        inside = (row.take(),)
    else:
        raise context.error(f"put the argument of {context.written([head])} in brackets", head)
    (subject, *given), _ = split(inside, GIVEN)
    if len(given) > 1 or not subject or not all(given):
        if function != "P":
            return context.opaque(
                (head, *inside), "nonnegative" if function == "Var" else "real"
            ), exponent
        subject, given = inside, []
    with _averaging(context):
        if function == "P":
            args = [claims.event(context, subject)]
        elif function == "Cov":
            args = [context.number(piece) for piece in split(subject, ",")[0]]
        else:
            args = [context.number(subject)]
        conditions = [_condition(context, piece) for each in given for piece in _listed(each)]
    if len(args) != 1 + (function == "Cov"):
        raise context.error("a covariance is of two numbers", head)
    if (
        function == "Mean"
        and key(head.sup or ()) == "2"
        and exponent is None
        and _is_plain_too(row, head)
    ):
        head, exponent = head.unraised, head.sup
    scripts = (*(head.sub or ()), *(head.sup or ()))
    label = "'" * head.primes + ("|" if given else "")
    law = context.standing_for("measure", (*scripts, *(given[0] if given else ())), label=label)
    law = Syntax("list", "subscripted" if scripts or head.primes else "", (law, *conditions))
    return call(function, *args, law), exponent


def _is_plain_too(row: Cursor, head: Item) -> bool:
    """Beside a plain E, E^2 is a square and no second measure."""
    return any(item.key == head.nucleus.key for item in row.items)


@contextmanager
def _averaging(context: TermContext) -> Iterator[None]:
    context.averaging += 1
    try:
        yield
    finally:
        context.averaging -= 1


def _listed(given: Items) -> list[Items]:
    return [given] if has_relation(given) else split(given, ",")[0]


def _condition(context: TermContext, items: Items) -> Syntax:
    if has_relation(items) or claims.is_named_event(context, items):
        return claims.event(context, items)
    return context.argument(items)


def _is_factor(context: TermContext, row: Cursor, head: Item, bracket: Item) -> bool:
    """In E(X - a)^2 and E(X - a)(Y - b), the bracket is not the whole argument."""
    after = row.items[row.index + 1 : row.index + 2]
    round_, summed = bracket.text == "( )", is_sum(bracket.inside)
    more = (
        round_
        and summed
        and after
        and after[0].kind != "sign"
        and after[0].nucleus.key != head.nucleus.key
    )
    if not (more or (bracket.sup is not None and (round_ or summed))):
        return False
    if round_ and summed and "square means" in context.habits.styles:
        return True
    operator, inner = context.written([head]), context.written(bracket.inside)
    if bracket.sup is None:
        rest = row.items[row.index + 1 : row.term_end()]
        tail, last = f" {context.written(rest)}", rest[-1]
    else:
        tail, last = f"^{{{context.written(bracket.sup)}}}", bracket
    readings = f"({operator}[{inner}]){tail}", f"{operator}[({inner}){tail}]"
    raise context.ambiguous((head, last), *readings)


def _indicator(context: TermContext, row: Cursor, head: Item) -> Operand:
    if head.sub is None:
        bracket = row.bracket
        if bracket is None or bracket.sub is not None:
            raise context.error(f"put the argument of {context.written([head])} in brackets", head)
        return call("Ind", claims.event(context, row.take().inside)), bracket.sup
    if row.bracket and not has_relation(unbracketed(head.sub)):
        point = row.take()
        if is_sum(point.inside):
            raise context.error(r"write \cdot for a product with an indicator", point)
        context.doubts.add("loose")
        return call("Ind", context.standing_for("event", (head, point.unraised))), point.sup
    return call("Ind", claims.event(context, head.sub)), head.sup
