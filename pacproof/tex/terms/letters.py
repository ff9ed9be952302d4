"""Letters and words: variables, members of sequences, and functions with their arguments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacproof.syntax.tree import Syntax, name
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import ORNATE, Item, Items, has, is_sum, key, split
from pacproof.tex.formulas.symbols import VAGUE, WORD, order_of
from pacproof.tex.formulas.tokens import BLANK, TOUCHING
from pacproof.tex.formulas.usage import is_increment, is_root
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import (
    INDEXED,
    is_shift,
    is_transpose,
    letter_of,
    scripts,
    stem_of,
    stems_in,
)
from pacproof.tex.terms.survey import OF_MATRICES
from pacproof.tex.terms.symbols import symbol

Operand = tuple[Syntax, Items | None]
"""With the exponent that it still has to be raised to."""

_BETWEEN_ARGUMENTS = (",", ";", "|", r"\mid", r"\|")
_OF_TWO_LAWS = re.compile(r"(?i)(.*[ :])?(kl|tv)( .*)?")


def letter(context: TermContext, row: Cursor) -> Operand:
    start = row.index
    item = _taken(context, row)
    if (
        item.unraised.key in context.indices
        and not (row.bracket and _is_applied(context, row, item))
        and scripts(item).exponent == item.sup
    ):
        return context.indices[item.unraised.key], item.sup
    if found := _constant(context, row, item):
        return found
    _check(context, row, item)
    stem, written, exponent = scripts(item)
    if OF_MATRICES.fullmatch(item.unraised.key) and row.operand:
        return of_matrix(context, row, start)
    applied = row.bracket is not None and _is_applied(context, row, item)
    if exponent and _is_index(context, item, exponent, applied):
        stem, written, exponent = f"{stem} ^{INDEXED}", (*written, exponent), None
    if is_increment(item, row.items[row.index :]) and not context.habits.has(stem, "factor"):
        row.take()
        row.index += row.bracket is not None
        context.doubts.add("reading")
        return context.opaque(row.since(start), "real"), None
    if not applied:
        _check_number(context, row, item, stem)
    if item.kind == "marked" and _holds_index(context, item):
        whole = row.since(start) if not applied else (item, row.take())
        return context.opaque(whole, "real"), None
    args, shape = list(map(context.argument, written)), "_" * len(written)
    whole = (item if exponent is None else item.unraised,)
    if applied:
        bracket = row.take()
        doubtful = not context.habits.has(stem_of(item), "function") and item.kind != "word"
        is_computed = is_sum(bracket.inside) and not is_shift(bracket.inside)
        if doubtful or (context.habits.has(stem_of(item), "scalar") and is_computed):
            context.doubts.add("reading")
            if exponent or bracket.scripted or row.at("!"):
                row.index += row.at("!")
                return context.opaque(row.since(start), "real"), None
        if bracket.sub is not None or bracket.primes or (exponent and bracket.sup):
            return context.opaque(row.since(start), "real"), None
        pieces, marks = split(bracket.inside, _BETWEEN_ARGUMENTS)
        args += map(context.argument, pieces)
        shape += "(" + "".join(mark.text[-1] for mark in marks)
        whole, exponent = (item, bracket.unraised), exponent or bracket.sup
        if len(pieces) == 2 and _OF_TWO_LAWS.fullmatch(stem):
            return context.spelled(symbol("size", stem, args, shape), whole), exponent
    base = item.nucleus.key + "'" * item.primes
    if args and base in context.indices and stem in (base, base + INDEXED):
        return symbol("value", "", [context.indices[base], *args], shape), exponent
    return context.spelled(symbol("plain", stem, args, shape), whole), exponent


def of_matrix(context: TermContext, row: Cursor, start: int) -> Operand:
    """A determinant, a trace or an eigenvalue is some number."""
    head, first = row.items[start], row.take()
    if not first.is_bracket and (row.operand or row.at(r"\cdot")):
        raise context.unreadable("it is unclear what this is taken of: use brackets", head)
    if re.search("(?i)diag|span|ker", head.key):
        raise context.unreadable(f"{context.written([head])} gives no number", head)
    return context.opaque(row.since(start), "real"), None


def gradient(context: TermContext, row: Cursor) -> Operand:
    r"""``\nabla f(x)`` and ``\partial_i f(x)`` are values of some functions."""
    start, nabla = row.index, row.take()
    function = row.operand
    if nabla.sup is not None:
        raise context.unreadable("a Hessian is a matrix, and those are not read", nabla)
    if function is None or not function.is_symbol:
        raise context.error("this derivative is not read", nabla)
    row.take()
    stem, written, exponent = scripts(function)
    if row.bracket is None or exponent or function.nucleus.key in context.indices:
        raise context.error("this derivative is not read", nabla)
    bracket = row.take()
    pieces, marks = split(bracket.inside, _BETWEEN_ARGUMENTS)
    if is_partial(nabla):
        stem, written = rf"\partial {stem}", (nabla.sub or (), *written)
    elif (variable := _variable(nabla.sub or (), written, pieces)) is not None:
        stem = rf"\nabla {stem}{variable}"
    else:
        raise context.error("this derivative is not read", nabla)
    shape = "_" * len(written) + "(" + "".join(mark.text[-1] for mark in marks)
    args = list(map(context.argument, (*written, *pieces)))
    node = symbol("plain", stem, args, shape)
    return context.spelled(node, (*row.since(start)[:-1], bracket.unraised)), bracket.sup


def _variable(below: Items, indices: Sequence[Items], args: Sequence[Items]) -> str | None:
    r"""Which argument a ``\nabla_w`` is taken in, as part of its stem. None, if that is unclear.

    It must be the only one with that letter, and a point with no arithmetic in it.
    """
    if not below:
        return ""
    if len(below) > 1 or not below[0].is_symbol or below[0].scripted:
        return None
    letter = letter_of(below[0].key)
    every = [*indices, *args]
    own = [n for n, x in enumerate(every) if letter in map(letter_of, stems_in(x))]
    if len(own) != 1 or len(point := every[own[0]]) != 1 or not point[0].is_symbol:
        return None
    if letter_of(stem_of(point[0])) != letter or letter in INDICES or scripts(point[0]).exponent:
        return None
    is_only = own[0] == len(indices) == len(every) - 1
    return "" if is_only and all(stems_in(x) <= INDICES for x in indices) else f" in {own[0] + 1}"


def is_partial(item: Item) -> bool:
    """Whether it is the derivative in a numbered coordinate."""
    below = item.sub or ()
    is_numbered = len(below) == 1 and below[0].nucleus.key in ("i", "j")
    return item.text == r"\partial" and is_numbered and item.sup is None


def is_gradient(item: Item) -> bool:
    is_accented = item.kind == "marked" and key(item.inside) == r"\nabla"
    return is_accented or (item.text == r"\nabla" and item.kind != "letter")


def _taken(context: TermContext, row: Cursor) -> Item:
    """The next symbol. Letters in a run that is more likely a word than a product are one."""
    run = [row.items[row.index]]
    for item in row.items[row.index + 1 : row.index + 20]:
        latin = all(x.kind == "letter" and len(x.text) == 1 for x in (run[-1], item))
        if not latin or item.gap != TOUCHING or run[-1].scripted:
            break
        run.append(item)
    word = "".join(item.text for item in run)
    called = any(item.is_bracket for item in row.items[row.index + len(run) :][:1])
    worded = WORD.search(word) or (called and re.search("(?i)[aeiou]", word[1:]))
    bound = any(item.nucleus.key in context.indices for item in run)
    if word not in ("VC", "KL", "TV") and (len(run) < 3 or not worded):
        return row.take()
    if bound or run[-1].sup is not None:
        raise context.error(f"{word} may be a word or a product", run[0])
    row.index += len(run)
    if not (word in ("KL", "TV") and row.bracket and has(row.bracket.inside, _BETWEEN_ARGUMENTS)):
        context.doubts.add("reading")
    return replace(run[-1], kind="word", text=word, start=run[0].start, gap=run[0].gap)


def _constant(context: TermContext, row: Cursor, item: Item) -> Operand | None:
    stem, _, exponent = scripts(item)
    if stem not in ("e", r"\mathrm { e }", r"\pi"):
        return None
    raised = stem == "e" and exponent is not None and not key(exponent).isdigit()
    if not raised and context.habits.has(stem, "variable", "function", "vector"):
        is_a_law = row.bracket is not None and has(row.bracket.inside, _BETWEEN_ARGUMENTS)
        context.doubts |= set() if is_a_law else {"reading"}
        return None
    return name("pi" if stem == r"\pi" else "E"), exponent


def _check(context: TermContext, row: Cursor, item: Item) -> None:
    if (
        row.bracket
        and order_of(context, item.nucleus)
        and not has(row.bracket.inside, ",")
        and not context.habits.has(stem_of(item), "scalar")
    ):
        cause = "O, Ω and Θ are read only as a whole side: write a constant"
        raise context.unreadable(cause, item)
    if item.text.split(":")[-1].lower() in VAGUE:
        raise context.unreadable(f"{item.text} is no definite quantity: write a bound", item)
    if item.nucleus.key == r"\mathrm { d }" and item.sub is None:
        raise context.error("derivatives and differentials are not read", item)
    if item.kind == "word" and (
        "arg" in item.text.lower()
        or (row.operand and not row.bracket and not OF_MATRICES.fullmatch(item.unraised.key))
    ):
        raise context.error(f"{item.text} may act on what follows it: use brackets", item)


def _check_number(context: TermContext, row: Cursor, item: Item, stem: str) -> None:
    written = context.spelling((item.unraised,))
    if context.habits.has(stem, "matrix"):
        raise context.unreadable(f"{written} is a matrix, and those are not read", item)
    ornate = item.text in ORNATE and not context.habits.has(stem, "scalar", "factor")
    if ornate or context.habits.has(stem, "set"):
        raise context.unreadable(f"{written} is a set, and only its size is read", item)


def _holds_index(context: TermContext, item: Item) -> bool:
    r"""As ``\overline{x_i y_i}`` does."""
    plain = len(item.inside) == 1 and item.inside[0].is_symbol and not item.inside[0].scripted
    return not plain and not stems_in(item.inside).isdisjoint(context.indices)


def _is_applied(context: TermContext, row: Cursor, item: Item) -> bool:
    """Unless it is known to be a factor. What holds of a function holds of a product too."""
    bracket, stem = row.items[row.index], stem_of(item)
    if is_transpose(item.sup) or is_root(item) or bracket.gap > BLANK:
        return False
    if key(item.sup or ()) == "T" and context.habits.is_vector(stem):
        return False
    if has(bracket.inside, _BETWEEN_ARGUMENTS):
        return True
    is_scaled = context.habits.has(stem, "divisor") and is_sum(bracket.inside)
    is_scaled &= not is_shift(bracket.inside)
    if context.habits.has(stem, "bare") and (is_scaled or _is_multiplied(item, bracket)):
        context.doubts.add("loose")
        return False
    if context.habits.has(stem, "function"):
        return True
    if context.habits.has(stem, "matrix") or (item.sub and context.habits.has(stem, "vector")):
        return False
    if is_shift(bracket.inside) and item.sub and not key(item.sub).isdigit():
        return True
    return not (context.habits.has(stem, "factor", "scalar") or item.key in context.indices)


def _is_multiplied(item: Item, bracket: Item) -> bool:
    r"""Of a letter that is both a number and a function: ``n(1 - i/n)``, but not ``n(t + 1)``."""
    inside, exponent = bracket.inside, scripts(item).exponent or ()
    if len(inside) == 1 and inside[0].is_symbol:
        return False
    raised = exponent[1:] and not is_shift(exponent)
    is_ratio = is_sum(inside) and key(inside[:1]) == "1"
    return bool(raised or is_ratio or stem_of(item) in stems_in(inside))


def _is_index(context: TermContext, item: Item, exponent: Items, applied: bool) -> bool:
    r"""As in ``w^t``, ``V^\pi(s)`` and ``f^{-1}(x)``, which are no powers."""
    if is_transpose(exponent):
        return False
    if applied:
        return key(exponent) not in ("2", "3", "4")
    if context.habits.is_vector(stem_of(item)):
        is_coordinate = key(exponent) == "2" and has(item.sub or (), ",")
        return key(exponent) != "T" and not is_coordinate
    if key(exponent) in ("0", "1"):
        context.doubts.add("reading")
        return True
    return len(exponent) == 1 and context.habits.has(stem_of(exponent[0]), "set", "function")
