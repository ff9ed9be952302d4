"""Absolute values, sizes of sets, norms, inner products and transposes."""

from __future__ import annotations

from pacproof.syntax.tree import Syntax, call, flattened, name
from pacproof.tex.formulas import arithmetic
from pacproof.tex.formulas.context import Cursor
from pacproof.tex.formulas.items import ORNATE, Item, Items, has, has_relation, key, split
from pacproof.tex.formulas.tokens import words
from pacproof.tex.terms.context import TermContext
from pacproof.tex.terms.habits import PARAMETERS, Habits
from pacproof.tex.terms.stems import is_capital, is_transpose, letter_of, stem_of, stems_in
from pacproof.tex.terms.survey import INNER, NORM
from pacproof.tex.terms.symbols import is_symbol, stem_in

ANY_NORM = "norm: "
"""How the stem of a norm begins of which only the laws of all norms are known."""
SEVERAL = "of several "
"""Follows that, if its subscript is more than one item."""
_NO_NORMS = words(r"0 / \frac p q r \psi \Psi")
"""With one of these in its subscript, it may lack a law, or be of a random variable."""
BARS = r"\lvert \rvert"


def size(context: TermContext, item: Item) -> Syntax:
    """Of a fence, less its exponent."""
    inside, whole = item.inside, (item.unraised,)
    if not inside or has(inside, (r"\pm", r"\mp")):
        raise context.unreadable("this is not one definite quantity", item)
    if item.text == INNER:
        pieces = split(inside, (",", "|", r"\mid"))[0]
        vectors = [context.tried(piece) for piece in pieces if piece and item.sub is None]
        found = [vector for vector in vectors if vector]
        return (
            call("dot", *found) if len(found) == len(pieces) == 2 else context.opaque(whole, "real")
        )
    if item.text == BARS and [x.text for x in inside] == [BARS] and not inside[0].scripted:
        return _norm(context, item, inside[0].inside)
    if item.text == NORM or item.sub is not None:
        return _norm(context, item, inside)
    if is_set(context, inside):
        return count_of(context, inside)
    if value := context.tried(inside):
        return call("abs", value)
    determinant = context.habits.any_has(stems_in(inside), "matrix") and len(inside) == 1
    return context.opaque(whole, "real" if determinant else "nonnegative")


def is_set(context: TermContext, items: Items) -> bool:
    if len(items) != 1:
        return False
    [item] = items
    if item.is_symbol:
        return item.text in ORNATE or context.habits.has(stem_of(item), "set")
    return item.text == r"\{ \}"


def count_of(context: TermContext, items: Items) -> Syntax:
    return context.standing_for("count", items)


def _norm(context: TermContext, item: Item, inside: Items) -> Syntax:
    order, stems, habits = key(item.sub or ()), stems_in(inside), context.habits
    # With a subscript, that of a random variable or a function is an integral.
    of_function = any(
        habits.has(stem_of(x), "random", "averaged", "function")
        and not habits.is_vector(stem_of(x))
        for x in inside[-1:]
        if x.is_symbol
    ) or (habits.any_has(stems, "random") and not context.averaging and bool(order))
    if len(inside) == 1 and inside[0].is_symbol and habits.has(stem_of(inside[0]), "function"):
        of_function = True
    vector = None if of_function else context.tried(inside)
    if vector and (order == "2" or (not order and "other norms" not in habits.styles)):
        return call("norm", vector)
    if vector and order in ("1", r"\infty", "p", "q", "4"):
        return call(
            "norm", vector, name("oo") if order == r"\infty" else context.number(item.sub or ())
        )
    is_norm = not of_function and _NO_NORMS.isdisjoint(order.replace("0.", "0 ").split())
    if is_norm and (combination := _combination(context, inside, vector)):
        context.doubts.add("unread")
        label = ANY_NORM + SEVERAL * (len(item.sub or ()) > 1)
        return context.standing_for("size", item.sub or (), combination, label=label)
    return context.opaque((item.unraised,), "nonnegative")


def _combination(context: TermContext, inside: Items, vector: Syntax | None) -> Syntax | None:
    """A sum of multiples of things, which may as well be matrices: no two are multiplied."""
    if vector:
        return vector if _is_linear(vector, context.habits) else None
    terms, signs = split(inside, "+-")
    if not all(terms) or any(x.is_large or has_relation((x,)) for x in inside):
        return None
    parts = tuple(context.opaque(term, "real") for term in terms)
    return Syntax("add", "", parts, tuple(x.text for x in signs)) if signs else parts[0]


def _is_linear(node: Syntax, habits: Habits) -> bool:
    if node.kind in ("add", "neg"):
        return all(_is_linear(arg, habits) for arg in node.args)
    if node.kind != "mul":
        return is_symbol(node)
    rest = [(sign, x) for sign, x in flattened(node) if not is_coefficient(x, habits)]
    return len(rest) == 1 and rest[0][0] == "*" and _is_linear(rest[0][1], habits)


def is_coefficient(node: Syntax, habits: Habits) -> bool:
    if is_symbol(node):
        stem = stem_in(node)
        return habits.is_number(stem) and not (
            habits.is_vector(stem) or habits.has(stem, "matrix", "random")
        )
    return all(is_coefficient(arg, habits) for arg in node.args)


def transposed(
    context: TermContext, row: Cursor, start: int, base: Syntax, exponent: Items
) -> Syntax | None:
    """``x^T y`` as an inner product. Nothing, if the exponent is a power."""
    first = row.items[start]
    if not is_transpose(exponent):
        if key(exponent) != "T":
            return None
        stems = stems_in(tuple(item.unraised for item in row.since(start)))
        vector = any(map(context.habits.is_vector, stems)) or first.text == r"\nabla"
        numeric = any(
            node.kind == "number" or node.text == "E"
            for node in base.walk()
            if node.text[:1] != "$" or not node.args
        )
        numeric = (numeric and not base.text.startswith("$")) or all(
            letter_of(stem) in PARAMETERS or context.habits.has(stem, "scalar") for stem in stems
        )
        if first.text in (NORM, BARS) or (numeric and not vector):
            return None
        if not (row.operand or row.at(r"\nabla") or vector or any(map(is_capital, stems))):
            context.doubts.add("reading")
            return None
        if not vector and context.habits.has("T", "scalar"):
            raise context.unreadable("this may be a power or a transpose", first)
    row.index += row.at(r"\cdot")
    if not (row.operand or row.at(r"\nabla")):
        raise context.unreadable("an outer product is a matrix, and those are not read", first)
    return call("dot", base, arithmetic.factor(row))


def is_quadratic_form(context: TermContext, term: Items) -> bool:
    r"""Whether a term such as ``2 x^\top A y`` is a number, though it has matrices in it."""
    for item in term[:-1]:
        matrix = context.habits.any_has(stems_in((item.unraised,)), "matrix")
        if is_transpose(item.sup) and not matrix:
            last = term[-1]
            ends = not context.habits.any_has(stems_in((last,)), "matrix")
            return ends and last.kind != "sign" and not is_transpose(last.sup)
        if matrix:
            return False
    return False
