"""Letters and words: variables, members of sequences, and functions with their arguments."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.context import Ambiguous, Cursor, FormulaContext
from pacproof.tex.formulas.items import ORNATE, VECTORS, Item, Items, has, is_sum, key, split
from pacproof.tex.formulas.tokens import TOUCHING, commands, words
from pacproof.tex.formulas.usage import is_applied, is_increment, is_root

_STARS = words(r"* \star \circ \sharp \flat")
LABELS = _STARS | words(r"+ - \infty \max \min \sup \inf")
TRANSPOSES = commands("top intercal dagger") | {rf"\math{f} {{ T }}" for f in ("rm", "sf", "tt")}
VAGUE = words("poly polylog negl const")
WORD = re.compile(
    r"log|exp|max|min|sup|inf|lim|sin|cos|ln|err|opt|var|cov|sgn|abs|and|for|dim|alg|reg|(.)\1"
    r"|^.+[aeiou].{2}|^.{2,}[aiou].",
    re.IGNORECASE,
)


def declared(row: Cursor) -> tuple[Syntax, Items | None] | None:
    """The longest run of items here that is an index in force or was declared."""
    context, start = row.context, row.index
    for length in range(min(context.names.longest, len(row.items) - start), 0, -1):
        *leading, last = row.items[start : start + length]
        for final, exponent in ((last, None), (last.unraised, last.sup)):
            items = (*leading, final)
            identity = key(items)
            known = context.names.declared.get(identity)
            index = next((name for i, name in context.bound if i.key == identity), None)
            if not (known or index):
                continue
            if exponent and _is_label(context, exponent):
                continue
            function = index is None and known is not None and "function" in known.roles
            if index is None and _varies(context, items):
                cause = "is declared as one quantity, but has an index that varies here"
                raise context.error(f"{context.spelling(items)} {cause}", items[0])
            row.index += length
            name = index or context.names.declared[identity].name
            if function and row.bracket:
                own = None if known and "overloaded" in known.roles else name
                return applied(row, (*leading, last) if exponent else items, own, exponent)
            if row.bracket and has(row.bracket.inside, ","):
                raise context.error(f"{context.written(items)} is no function", items[0])
            if row.bracket and index is None and length == 1 and last.is_symbol:
                _check_not_applied(row, last, final)
                # To be assumed positive does not stop G from being a map in G(u/2).
                usual = is_sum(row.bracket.inside) or row.bracket.sup is not None
                if not usual and (found := _factor_or_function(row, last, displayed=True)):
                    return found, None
            return context.call(name, items[0]), exponent
    return None


def _varies(context: FormulaContext, items: Items) -> bool:
    """Whether this depends on an index in force. With t as the index, t' and t_0 do not."""
    first = items[0]
    rest = (*(first.sub or ()), *(first.sup or ()), *items[1:]) if first.is_symbol else items
    return bool(context.indices_in(key(rest)))


def is_number(context: FormulaContext, item: Item) -> bool:
    known = context.names.declared.get(item.key)
    bound = any(index.key == item.key for index, _ in context.bound)
    return bound or (known is not None and "function" not in known.roles)


def order_of(context: FormulaContext, item: Item) -> str:
    """The name of this Landau symbol, or nothing."""
    if item.key in context.names.declared:
        return ""
    plain = re.sub(r"\\math\w+ \{ (\S+) \}", r"\1", item.key).replace("\\", "")
    return plain if re.fullmatch(r"(tilde \{ )?(O|o|Omega|omega|Theta)( \})?", plain) else ""


def undeclared(row: Cursor, item: Item) -> tuple[Syntax, Items | None]:
    context = row.context
    labelled = item.sup is not None and (_is_label(context, item.sup) or _is_iterate(item))
    symbol, exponent = (item, None) if labelled else (item.unraised, item.sup)
    if item.unraised.key in ("e", r"\mathrm { e }") and not _is_label(context, item.sup or ()):
        if item.key == "e":
            _check_not_word(row, item)
            if row.bracket:
                _check_product(row, item, item)
        return context.call("E", item), item.sup
    if item.kind == "letter":
        _check_not_word(row, item)
    marks = set(item.nucleus.key.split())
    if marks & {r"\dot", r"\ddot"} or item.nucleus.key == r"\mathrm { d }":
        raise context.error("derivatives and differentials are not read", item)
    if item.text.split(":")[-1] in VAGUE:
        raise context.error(f"{item.text} is no definite quantity: write a bound", item)
    if row.bracket:
        if order_of(context, item.nucleus) and not (
            item.text == r"\omega" and is_sum(row.bracket.inside)
        ):
            cause = "O, Ω and Θ stand only as the whole right side of f = O(g): write a constant"
            raise context.error(cause, item)
        if item.key == "integrable":
            return applied(row, (item,), "integrable")
        known = context.names.declared.get(item.nucleus.key)
        function = known is not None and "function" in known.roles
        if function and item.primes:
            raise context.error("derivatives are not read: declare this as a function", item)
        if function or marks & ORNATE or (item.kind == "word" and not is_sum(row.bracket.inside)):
            return applied(row, (item,), None, exponent)
        _check_product(row, item, symbol)
        if (
            symbol.key != r"\pi"
            and not marks & VECTORS
            and (found := _factor_or_function(row, item))
        ):
            return found, None
    if found := _increment(row, item):
        return found, None
    if marks & (VECTORS | ORNATE):
        what = "a vector or a matrix" if marks & VECTORS else "a set"
        cause = f"{context.written([item])} looks like {what}: if it is a number, declare it"
        raise context.error(f"{cause} with `symbol`", item)
    if symbol.key == r"\pi":
        return context.call("pi", item), exponent
    return _subscripted(context, symbol), exponent


def applied(
    row: Cursor, head: Items, name: str | None, exponent: Items | None = None, doubt: str = ""
) -> tuple[Syntax, Items | None]:
    """A function with the bracket that follows. Without a `name` it is unspecified."""
    context, bracket = row.context, row.take()
    if bracket.sub is not None or bracket.primes:
        raise context.error("a subscript or a prime on a value is not read", bracket)
    if exponent is not None:
        if not key(exponent).isdigit() or bracket.sup is not None:
            cause = (
                f"{context.written(head)} may be an inverse or an iterate: use brackets for a power"
            )
            raise context.error(cause, head[0])
        head = (*head[:-1], head[-1].unraised)

    def arguments() -> Syntax:
        return context.call("", bracket, *map(context.number, split(bracket.inside, ",")[0]))

    found = context.attempt(arguments) if bracket.text != r"\{ \}" else None
    if found is None:
        node = context.opaque((*head, bracket.unraised), "real", doubt=doubt)
    elif name is None:
        node = context.opaque(head, "real", found.args, key(head) + " ( )", doubt=doubt)
    else:
        node = context.call(name, head[0], *found.args)
    return node, exponent or bracket.sup


def check_not_transposed(row: Cursor, start: int, base: Syntax, exponent: Items) -> None:
    context, items = row.context, row.since(start)
    if key(exponent) in TRANSPOSES:
        raise context.error("transposes are not read: only numbers are", items[0])
    numbers = {"E", *(known.name for known in context.names.declared.values())}
    if key(exponent) in ("0", "1") and base.kind == "name" and base.text not in numbers:
        advice = r"write an index below, or for a power declare the base with `symbol`"
        raise context.ambiguous(items, "a power", "an index", advice=advice)
    if key(exponent) != "T":
        return
    scalar = any(node.kind == "number" or node.text in numbers for node in base.walk())
    if scalar and base.text not in context.names.opaque:
        return
    # As in uv^T.
    before, letter = row.items[start - 1].text if start else "", items[0].text
    outer = before == letter or re.fullmatch("[a-z]{2}", before + letter)
    capital = any(node.text[:1].isupper() for node in base.walk())
    if row.operand or outer or (capital and not is_number(context, exponent[0])):
        advice = r"for a power, declare the base with `symbol`"
        raise context.ambiguous(items, "a power", "a transpose", advice=advice)


def _check_product(row: Cursor, item: Item, symbol: Item) -> None:
    """An undeclared letter is a factor of the bracket that follows only if that holds a sum."""
    _check_not_applied(row, item, symbol)
    suspect = symbol.key == r"\Gamma" or item.kind == "word"
    # F^c is the tail of a distribution function.
    suspect = suspect or key(item.sup or ()) == "c" or not is_sum(row.items[row.index].inside)
    if suspect and not is_root(item):
        raise _product_or_value(row, item, symbol)


def _check_not_applied(row: Cursor, item: Item, symbol: Item) -> None:
    """A letter that is applied anywhere is no factor of a bracket, even if it is a number too."""
    applied = row.context.names.applied
    if is_applied(item, row.items[row.index :]):
        applied.add(symbol.key)
    if applied & {symbol.key, symbol.nucleus.key if item.primes else ""} and not is_root(item):
        raise _product_or_value(row, item, symbol)


def _product_or_value(row: Cursor, item: Item, symbol: Item) -> Ambiguous:
    context, bracket = row.context, row.items[row.index]
    letter, argument = context.written([item]), context.written([bracket])
    readings = rf"{letter} \cdot {argument}", f"the function {letter} at {argument}"
    advice = rf"write \cdot for a product, or declare `function {context.spelling((symbol,))}`"
    return context.ambiguous((item, bracket), *readings, advice=advice)


def _factor_or_function(row: Cursor, item: Item, displayed: bool = False) -> Syntax | None:
    """A letter that is never seen to be a number, with its bracket, as either reading allows."""
    context, start, bracket = row.context, row.index - 1, row.items[row.index]
    if is_root(item) or not _is_unsettled(row, item, displayed):
        return None
    doubt = _product_or_value(row, item, item.unraised).cause
    if item.sup is None and not bracket.scripted and not has(row.items[start + 2 :][:1], "!"):
        return applied(row, (item,), None, doubt=doubt)[0]
    row.index += 1 + has(row.items[start + 2 :][:1], "!")
    return context.opaque(row.since(start), "real", doubt=doubt)


def _increment(row: Cursor, item: Item) -> Syntax | None:
    r"""``\Delta u`` as one quantity, which may be a product, unless \Delta is seen by itself."""
    context, start = row.context, row.index - 1
    if not (is_increment(item, row.items[row.index :]) and _is_unsettled(row, item)):
        return None
    both = context.written((item, row.take()))
    row.index += row.bracket is not None
    row.index += row.at("!")
    doubt = rf"{both} can mean a product or one name: write \cdot, or declare `symbol {both}`"
    return context.opaque(row.since(start), "real", doubt=doubt)


def _is_unsettled(row: Cursor, item: Item, displayed: bool = False) -> bool:
    usage, before = row.context.names.usage, row.items[: row.index - 1][-1:]
    # After a slash or a logarithm a product has two readings of its own, and is refused.
    if (
        usage is None
        or has(before, "/")
        or any(b.kind == "operator" and not b.is_large for b in before)
    ):
        return False
    return not usage.is_number(item, displayed)


def _check_not_word(row: Cursor, item: Item) -> None:
    """Refuse letters in a run that is more likely a word than a product."""
    run = [item]
    for following in row.items[row.index : row.index + 12]:
        if following.gap != TOUCHING or len(following.text) > 1 or following.kind != "letter":
            break
        if run[-1].scripted:
            break
        run.append(following)
    word = "".join(letter.text for letter in run)
    if len(item.text) > 1 or (len(word) < 3 and word not in ("VC", "KL", "TV", "if")):
        return
    called = (
        any(i.is_bracket for i in row.items[row.index + len(run) - 1 :][:1]) and run[-1].sup is None
    )
    if len(word) < 3 or WORD.search(word) or (called and re.search("[aeiou]", word[1:], re.I)):
        readings = " ".join(word), rf"\mathrm{{{word}}}"
        raise row.context.ambiguous(run, *readings)


def _is_label(context: FormulaContext, script: Items) -> bool:
    """Whether a script is part of a name, as in x^* and R_{\\text{emp}}."""
    if len(script) != 1 or script[0].scripted or script[0].key in context.names.declared:
        return False
    return script[0].key in LABELS or script[0].kind in ("word", "text")


def is_labelled(item: Item) -> bool:
    """Whether its superscript is part of a name, as in x^* and x^{(t)}, and no exponent."""
    sup = item.sup or ()
    label = len(sup) == 1 and (sup[0].key in LABELS or sup[0].kind in ("word", "text"))
    return label or _is_iterate(item)


def _is_iterate(item: Item) -> bool:
    sup = item.sup or ()
    return len(sup) == 1 and sup[0].text == "( )" and not sup[0].scripted


def _subscripted(context: FormulaContext, symbol: Item) -> Syntax:
    nucleus = symbol.nucleus
    while nucleus.kind == "marked" and len(nucleus.inside) == 1 and not nucleus.scripted:
        nucleus = nucleus.inside[0]
    if (
        nucleus.scripted
        or nucleus.kind not in ("letter", "word")
        or key(symbol.sup or ()) in ("+", "-")
    ):
        return context.opaque((symbol,), "real")
    stem, indices, shape = symbol, [], ""
    if symbol.sub is not None:
        pieces = split(symbol.sub, ",")[0]
        upright = len(symbol.sub) == 1 and re.fullmatch(r"\\mathrm \{ \w \}", symbol.sub[0].key)
        if not (upright or _is_label(context, symbol.sub)):
            stem, indices, shape = replace(stem, sub=None), pieces, " _" * len(pieces)
    if symbol.sup is not None and _is_iterate(symbol):
        stem = stem.unraised
        _check_not_power(context, symbol)
        indices, shape = [*indices, *split(symbol.sup[0].inside, ",")[0]], shape + " ^"
    fixed = all(key(index).isdigit() for index in indices)
    if not indices or (fixed and stem.key not in context.names.sequences):
        if context.indices_in(key(symbol.sub or ()) + " " + key(symbol.sup or ())):
            return context.opaque((symbol,), "real")
        return context.call(context.variable((symbol,)), symbol)
    found = None
    if all(map(_is_arithmetic, indices)):
        found = context.attempt(lambda: context.call("", symbol, *map(context.number, indices)))
    if found is None:
        return context.opaque((symbol,), "real")
    context.names.sequences.add(stem.key)
    return context.opaque((symbol,), "real", found.args, stem.key + shape)


def _check_not_power(context: FormulaContext, symbol: Item) -> None:
    """x^{(t+1)} is an iterate, but p^{(n-k)} may be a power."""
    inside = (symbol.sup or ())[0].inside
    letters = sum(item.is_symbol for item in inside)
    divided = any(item.text in ("/", r"\frac") for item in inside)
    if symbol.sub is None and (divided or (letters > 1 and is_sum(inside))):
        base, script = context.spelling((symbol.unraised,)), context.written(inside)
        raise context.ambiguous((symbol,), f"{base}^{{{script}}}", f"{base}_{{{script}}}")


def _is_arithmetic(index: Items) -> bool:
    """In x_{ij} the letters are two indices, and x_{(i)} is another sequence than x_i."""
    if len(index) == 1 and index[0].is_bracket:
        return False
    if index and index[0].text == "-" and index[-1].kind != "number":
        return False
    return not any(a.is_symbol and b.kind != "sign" for a, b in pairwise(index))
