"""Probabilities, expectations, indicators and norms: computed where they can be, else opaque."""

from __future__ import annotations

import re
from dataclasses import replace

from pacproof.proofs.model.proof import Sign
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, free_names
from pacproof.tex.formulas.context import Ambiguous, Cursor, FormulaContext
from pacproof.tex.formulas.events import GIVEN, is_event, is_indicated, is_set, unbracketed
from pacproof.tex.formulas.items import VECTORS, Item, Items, has, has_relation, is_sum, key, split
from pacproof.tex.formulas.names import may_be_random

_FONTED = re.compile(r"\\(mathbb|mathbf|mathrm|mathsf|boldsymbol) \{ ([PEV1I]|P r|\\Pr|\\Var) \}")
_FUNCTIONS = {"P": "P", "P r": "P", r"\Pr": "P", "E": "Mean", "V": "Var", r"\Var": "Var"}
_SIGNS: dict[str, Sign] = {
    "P": "probability",
    "Mean": "real",
    "Var": "nonnegative",
    "Ind": "indicator",
}


def measure(row: Cursor) -> tuple[Syntax, Items | None] | None:
    """The probability, expectation, variance or indicator that starts here, if one does."""
    context, start, head = row.context, row.index, row.next
    function = function_of(row, head) if head else ""
    if head is None or not function:
        return None
    row.take()
    if function == "Ind" and head.sub is not None:
        return _subscripted_indicator(row, head)
    bracket = row.bracket
    if bracket is None:
        if function != "Mean" or row.operand is None:
            raise context.error(f"put the argument of {context.written([head])} in brackets", head)
        inside = row.items[row.index : row.term_end()]
        row.unclosed += [(row.index + p, False) for p, item in enumerate(inside) if item.is_large]
        row.index += len(inside)
        whole, exponent = row.since(start), None
        computable = len(inside) == 1
    else:
        row.take()
        _check_closed(row, function, head, bracket)
        inside, whole, exponent = bracket.inside, (head, bracket.unraised), bracket.sup
        computable = True
    if computable and not head.scripted and (found := _computed(context, function, head, inside)):
        return found, exponent
    doubt = doubt_of(context, function, whole, inside)
    kind = "real" if doubt else _SIGNS[function]
    averaged = kind == "probability" or (function in ("Mean", "Var") and not has(inside, GIVEN))
    # The kind of bracket makes no difference.
    identity = f"{head.key} [ {key(unbracketed(inside))} ]" if bracket else None
    return context.opaque(whole, kind, identity=identity, averaged=averaged, doubt=doubt), exponent


def doubt_of(context: FormulaContext, function: str, whole: Items, inside: Items) -> str:
    """Why this may not be the probability or the variance that it looks like."""
    head, written = whole[0], context.spelling(whole)
    if function == "P" and not re.search("Pr|P r", head.nucleus.key):
        # P[V] is a customary way to write a mean, and P(x) a density or a polynomial.
        named = head.kind != "letter" or whole[1].text != "[ ]"
        if not is_event(context, inside, named):
            return rf"{written} may be a mean or a density: for a probability, write \Pr"
    if function == "Var":
        lower = len(inside) == 1 and inside[0].kind == "letter" and inside[0].text.islower()
        valued = head.kind == "marked" and "Var" not in head.nucleus.key and (lower or head.sup)
        if valued or has(split(inside, GIVEN)[0][0], ","):
            return rf"{written} may be no variance: for one, write \mathrm{{Var}}(X)"
    return ""


def size(context: FormulaContext, item: Item) -> Syntax:
    """An absolute value, a cardinality, a norm or an inner product."""
    whole = (item.unraised,)
    if not item.inside or has(item.inside, (r"\pm", r"\mp")):
        raise context.error("this is not one definite quantity", item)
    if item.text == r"\langle \rangle":
        return context.opaque(whole, "real")
    inner = item.inside[0]
    if item.text == inner.text == r"\lvert \rvert" and len(item.inside) == 1 and not inner.scripted:
        # Two pairs of bars are a norm, unless they hold what is declared to be a number.
        twice = context.attempt(lambda: _declared_number(context, inner))
        if twice is not None and item.sub is None:
            return context.call("abs", item, twice)
        whole = (replace(item.unraised, text=r"\lVert \rVert", parts=inner.parts),)
    elif item.text == r"\lvert \rvert" and item.sub is None:
        try:
            with context.names.tentatively():
                return context.call("abs", item, context.number(item.inside))
        except Ambiguous:
            raise
        except FormulaError:
            if any(
                i.text in VECTORS and key(i.inside).lstrip("\\")[:1].isupper() for i in item.inside
            ):
                return context.opaque(whole, "real")  # It may be a determinant.
    return context.opaque(whole, "nonnegative")


def _declared_number(context: FormulaContext, bars: Item) -> Syntax:
    node = size(context, bars)
    known = {entry.name for entry in context.names.declared.values()}
    if (set(free_names(node)) & context.names.spellings.keys()) - known:
        raise context.error("this may be a vector", bars)
    return node


def function_of(row: Cursor, head: Item) -> str:
    spelling = head.nucleus.key
    following = row.items[row.index + 1 : row.index + 2]
    bracket = following[0] if following and following[0].is_bracket else None
    if spelling in (r"\Pr", r"\Var"):
        return _FUNCTIONS[spelling]
    if spelling in row.context.names.declared:
        return ""
    fonted = _FONTED.fullmatch(spelling)
    letter = fonted[2] if fonted else spelling
    blackboard = bool(fonted and fonted[1] == "mathbb")
    if letter in ("1", "I", r"\chi"):
        return "Ind" if _is_indicator(row.context, head, bracket, letter, blackboard) else ""
    if blackboard or (fonted and bracket and letter != "V"):
        return _FUNCTIONS[letter]
    if bracket is None or letter not in ("P", "E") or head.sup is not None or head.primes:
        return ""
    if is_sum(bracket.inside) and (letter == "P" or bracket.text == "( )"):
        if bracket.inside[0].kind != "number":
            row.context.names.applied.add(head.key)
        return ""
    return (
        _FUNCTIONS[letter]
        if head.sub is None or bracket.text != "( )" or has_relation(bracket.inside)
        else ""
    )


def _is_indicator(
    context: FormulaContext, head: Item, bracket: Item | None, letter: str, blackboard: bool
) -> bool:
    """The same signs stand for an information, an identity matrix and a vector of ones."""
    event = unbracketed(head.sub or (bracket.inside if bracket else ()))
    if (letter == r"\chi" and head.sup) or (bracket and has(bracket.inside, (";", r"\|"))):
        return False
    if has_relation(event):
        return letter == "1" or is_indicated(context, event)
    if head.sub is None:
        if letter == "1":
            return head.kind == "marked" and bracket is not None and not is_sum(event)
        return blackboard and is_indicated(context, event)
    if letter == "1":
        at_point = bracket is not None and key(event).isupper() and not is_sum(bracket.inside)
        return at_point or is_set(context, event) or is_indicated(context, event)
    return (
        blackboard and is_indicated(context, event) and not (bracket and has(bracket.inside, ","))
    )


def _subscripted_indicator(row: Cursor, head: Item) -> tuple[Syntax, Items | None]:
    context, event = row.context, unbracketed(head.sub or ())
    if row.bracket and not has_relation(event):
        if is_sum(row.bracket.inside) or head.sup is not None:
            raise context.error(r"write \cdot for a product with an indicator", row.bracket)
        point = row.take()
        return context.opaque((head, point.unraised), "indicator"), point.sup
    if row.bracket and not is_sum(row.bracket.inside):
        raise context.error(r"write \cdot for a product with an indicator", row.bracket)
    found = _computed(context, "Ind", head, event)
    return found or context.opaque((head.unraised,), "indicator"), head.sup


def _check_closed(row: Cursor, function: str, head: Item, bracket: Item) -> None:
    """In E(X - a)^2 and E(X - a)(Y - b), the bracket is not the whole argument."""
    context = row.context
    if bracket.sub is not None or bracket.primes:
        raise context.error("a subscript or a prime on a value is not read", bracket)
    if function != "Mean":
        return
    round_, summed = bracket.text == "( )", is_sum(bracket.inside)
    operator, inner = context.written([head]), context.written(bracket.inside)
    if bracket.sup is not None and (round_ or summed):
        power = f"^{{{context.written(bracket.sup)}}}"
        readings = f"({operator}[{inner}]){power}", f"{operator}[({inner}){power}]"
        raise context.ambiguous((head, bracket), *readings)
    if round_ and summed and row.operand and row.operand.nucleus.key != head.nucleus.key:
        rest = row.items[row.index : row.term_end()]
        more = context.written(rest)
        readings = f"{operator}[{inner}] {more}", f"{operator}[({inner}) {more}]"
        raise context.ambiguous((head, rest[-1]), *readings)


def _computed(context: FormulaContext, function: str, head: Item, inside: Items) -> Syntax | None:
    """The built-in function, if all the randomness in its argument is declared."""

    def event(items: Items) -> Syntax:
        parts = [context.claim(piece) for piece in split(items, ",")[0]]
        return parts[0] if len(parts) == 1 else context.node("and", head, *parts)

    def read() -> Syntax:
        pieces, bars = split(inside, GIVEN)
        if function == "P" and len(bars) == 1:
            argument = context.node("given", head, *map(event, pieces))
        else:
            argument = event(inside) if function in ("P", "Ind") else context.number(inside)
        if not _is_determined(context, argument, random=function != "Ind"):
            raise context.error("its randomness is not declared", head)
        return context.call(function, head, argument)

    return context.attempt(read)


def _is_determined(context: FormulaContext, argument: Syntax, random: bool) -> bool:
    names = context.names
    used = set(free_names(argument))
    if used & names.opaque.keys():
        return False
    if not random:
        return True
    known = {entry.name: entry for entry in names.declared.values()}
    undeclared = (used & names.spellings.keys()) - known.keys() - {n for _, n in context.bound}
    if any(map(may_be_random, undeclared)):
        return False
    return any(known[name].is_random for name in used & known.keys())
