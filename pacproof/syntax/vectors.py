"""Formulas with vectors in them. Their dimensions must agree as they are written."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from pacproof.logic import ops
from pacproof.logic.term import INF, ZERO, Term, conjunction, mul, negation
from pacproof.syntax.errors import refusal
from pacproof.syntax.tree import ALIASES, FUNCTIONS, UNRESERVED, Syntax
from pacproof.theories.vectors.symbols import (
    NULL,
    UNNAMED,
    coordinate,
    dimension,
    dot,
    listed,
    norm,
    plus,
    same,
    scaled,
)

if TYPE_CHECKING:
    from pacproof.syntax.meaning import Reader

Operands = Sequence[tuple[str, Term, Syntax]]
"""Each with the operator before it, and as it was written."""


def as_number(term: Term, node: Syntax) -> Term:
    if term.sort != "vector":
        return term
    if node.kind == "list":
        raise refusal("square brackets make a vector: to group, use round brackets", node)
    cause = f"a number is needed here, and {node} is a vector: write norm({node}) for its length"
    raise refusal(cause, node)


def as_vector(term: Term, node: Syntax, wanted: Term | None = None) -> Term:
    """`wanted` is the dimension of what it stands beside, if that has one."""
    if term is ZERO:
        return NULL
    if term.sort != "vector":
        hint = f": write {node}: vector where it is declared" if node.kind == "name" else ""
        raise refusal(f"a vector is needed here, and {node} is a number{hint}", node)
    own = dimension(term)
    if own is not None and wanted is not None and own is not wanted:
        if node.kind == "list" and len(node.args) == 1:
            as_number(term, node)
        cause = f"{node} is a {kind_of(own)}, and a {kind_of(wanted)} is needed here"
        advice = "write as many coordinates" if node.kind == "list" else "give both one kind"
        if UNNAMED in (own, wanted) and node.kind == "list":
            advice = "only a Vector(d) has coordinates"
        raise refusal(f"{cause}: {advice}", node)
    return term


def kind_of(size: Term) -> str:
    return "vector" if size is UNNAMED else f"Vector({size!r})"


def alike(terms: Sequence[Term], nodes: Sequence[Syntax]) -> list[Term]:
    for term, node in zip(terms, nodes, strict=True):
        if node.kind == "list" and any(t.sort != "vector" and t is not ZERO for t in terms):
            as_number(term, node)
    sizes = (dimension(term) for term in terms if term.sort == "vector")
    first = next((size for size in sizes if size is not None), None)
    return [as_vector(term, node, first) for term, node in zip(terms, nodes, strict=True)]


def negated(term: Term) -> Term:
    return scaled(-1, term) if term.sort == "vector" else -term


def added(operands: Operands) -> Term:
    signs, terms, nodes = zip(*operands, strict=True)
    parts = zip(signs, alike(terms, nodes), strict=True)
    return plus(*(negated(vector) if sign == "-" else vector for sign, vector in parts))


def multiplied(operands: Operands) -> Term:
    (_, vector, first), *others = (each for each in operands if each[1].sort == "vector")
    for sign, term, node in operands:
        if term.sort == "vector" and sign == "/":
            as_number(term, node)
    if others:
        if first.kind == "list":
            as_number(vector, first)
        cause = f"two vectors have no product with *: write dot({first}, {others[0][2]})"
        raise refusal(cause, others[0][2])
    factors = (x**-1 if sign == "/" else x for sign, x, _ in operands if x.sort != "vector")
    return scaled(mul(*factors), vector)


def compared(sides: Sequence[Term], chain: Syntax) -> Term:
    links = []
    for symbol, (u, v) in zip(chain.operators, pairwise(alike(sides, chain.args)), strict=True):
        if symbol not in ("==", "!="):
            for bracket in (node for node in chain.walk() if node.kind == "list"):
                as_number(NULL, bracket)
            cause = f"vectors have no order, so {symbol} cannot compare them"
            raise refusal(f"{cause}: compare their norms, or their coordinates", chain)
        links.append(same(u, v) if symbol == "==" else negation(same(u, v)))
    return conjunction(*links)


def measured(reader: Reader, node: Syntax) -> Term:
    """``dot(u, v)``, ``norm(v)`` or ``norm(v, p)``."""
    if node.text == "dot":
        if len(node.args) != 2:
            raise refusal("write dot(u, v), with two vectors", node)
        return dot(*alike([reader.value(arg) for arg in node.args], node.args))
    first, *rest = node.args
    if len(rest) > 1:
        raise refusal("write norm(v), or norm(v, p) for another norm than the Euclidean", node)
    if (vector := reader.value(first)).sort != "vector" and vector is not ZERO:
        cause = f"{first} is a number: declare it a vector, or write abs({first})"
        raise refusal(cause, first)
    vector = as_vector(vector, first)
    if not rest:
        return norm(vector)
    if rest[0].text.lower() in ("inf", "infty", "infinity") and reader.entry(rest[0].text) is None:
        raise refusal(f"write norm({first}, oo) for the largest size of a coordinate", rest[0])
    p = INF if rest[0] == Syntax("name", "oo") else reader.number(rest[0])
    if vector is not NULL and norm(vector, p) is not norm(vector):
        _named_dimension(vector, first)
    return norm(vector, p)


def bracketed(reader: Reader, node: Syntax) -> Term:
    """A coordinate, or a list of them."""
    if node.kind == "list":
        if len(node.args) == 1 and reader.read(node.args[0]).is_proposition:
            raise refusal("to group, use round brackets; for an indicator, write Ind(...)", node)
        return listed([reader.number(arg) for arg in node.args])
    subject, written = node.args
    if subject.kind == "name":
        _check_no_function(reader, node)
    if (vector := reader.value(subject)).sort != "vector":
        cause = f"{subject} is a number, and has no coordinates: "
        if subject.kind == "name":
            cause += f"declare it a Vector(d), or a sequence {subject}(i) with round brackets"
        else:
            cause += "for a product write *(...), with round brackets"
        raise refusal(cause, node)
    size, place = _named_dimension(vector, subject), reader.number(written)
    if place.op is ops.NUM:
        beyond = size.op is ops.NUM and place.value > size.value
        if beyond or place.value < 1 or place.value.q > 1:
            cause = f"there is no {node}: the coordinates are {subject}[1] to {subject}[{size!r}]"
            raise refusal(cause, written)
    return coordinate(vector, place, size)


def _check_no_function(reader: Reader, node: Syntax) -> None:
    """On paper, a probability and a term of a sequence often have square brackets too."""
    (subject, written), entry = node.args, reader.entry(node.args[0].text)
    parameters = getattr(entry, "parameters", ())
    is_vector = entry is not None and not parameters and reader.read(subject).sort == "vector"
    built_in = subject.text in (*FUNCTIONS, *ALIASES) or (
        entry is None and subject.text in UNRESERVED
    )
    if parameters or (built_in and not is_vector):
        inside = ", ".join(parameters) if len(parameters) > 1 else written
        cause = f"{subject} is a function: use round brackets, as in {subject}({inside})"
        raise refusal(cause, node)


def _named_dimension(vector: Term, node: Syntax) -> Term:
    size = dimension(vector)
    if size is None or size is UNNAMED:
        cause = f"{node} is a vector with no coordinates: declare it a Vector(d), with d an int"
        raise refusal(cause, node)
    return size
