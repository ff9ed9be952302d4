"""Norms and inner products as sums, in a link that also goes through the vectors' coordinates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, flattened, joined
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.stems import INDEXED
from pacproof.tex.terms.symbols import (
    bound_in,
    free_texts,
    index_of,
    is_measure,
    is_symbol,
    kind_of,
    limits_of,
    number,
    over,
    placed,
    rebuilt,
    shape_of,
    stem_in,
    substituted,
    symbol,
)

_INDEX = symbol("plain", "coordinate")
_DIMENSIONS = frozenset(["n", "m", "d", "p", "D", "K", "N"])
_OF_VECTORS = ("norm", "dot")


class _Entry(NamedTuple):
    """A symbol such as ``g_{t,i}``, with the place of the index that a sum goes through."""

    node: Syntax
    place: int
    at: Syntax
    """What stands there, in terms of `_INDEX`."""
    last: Syntax


@dataclass(frozen=True)
class Coordinates:
    entries: dict[str, _Entry]
    """By the text of the vector."""
    last: Syntax
    index: Syntax
    habits: Habits

    def written(self, node: Syntax) -> Syntax:
        return rebuilt(node, self._summed)

    def _summed(self, node: Syntax) -> Syntax:
        if node.text in _OF_VECTORS and not self.entries.keys().isdisjoint(free_texts(node)):
            with suppress(FormulaError):
                if node.text == "dot":
                    return self._over("Sum", joined("mul", "*", list(map(self._of, node.args))))
                return self._norm(self._of(node.args[0]), *node.args[1:])
        return node

    def _over(self, function: str, body: Syntax) -> Syntax:
        return over(function, body, _INDEX, number(1), self.last)

    def _norm(self, entry: Syntax, order: Syntax | None = None) -> Syntax:
        if order is None:
            return call("sqrt", self._over("Sum", Syntax("pow", "", (entry, number(2)))))
        if order.text not in ("1", "oo"):
            raise FormulaError("this norm is left as it is")
        return self._over("Sum" if order.text == "1" else "max", call("abs", entry))

    def _of(self, vector: Syntax) -> Syntax:
        if entry := self.entries.get(vector.text):
            args = [*vector.args]
            args.insert(entry.place, self.index)
            return entry.node.of(args)
        if kind_of(vector) == "plain" and "(" not in shape_of(vector):
            stem = f"{stem_in(vector).removesuffix(INDEXED)} coordinate{INDEXED}"
            return symbol("plain", stem, (*vector.args, self.index))
        if vector.kind in ("add", "neg"):
            return vector.of(map(self._of, vector.args))
        if vector.kind == "sum":
            return vector.of((self._of(vector.args[0]), *vector.args[1:]))
        factors = list(flattened(vector)) if vector.kind == "mul" else []
        others = [x for sign, x in factors if sign == "/" or self._is_number(x)]
        if len(others) != len(factors) - 1:
            raise FormulaError("its coordinates are not known")
        signs, parts = zip(
            *((s, x if x in others else self._of(x)) for s, x in factors), strict=True
        )
        return Syntax("mul", "", parts, signs[1:])

    def _is_number(self, node: Syntax) -> bool:
        if not is_symbol(node):
            return all(map(self._is_number, node.args))
        stem = stem_in(node)
        is_vector = node.text in self.entries or self.habits.is_vector(stem)
        return not is_vector and self.habits.is_number(stem)


def coordinates_of(claim: Syntax, habits: Habits, said: Sequence[Syntax]) -> Coordinates | None:
    inside = (x for node in claim.walk() if node.text in _OF_VECTORS for x in _terms(node))
    vectors = {x.text: x for x in inside if kind_of(x) == "plain"}
    entries = {
        text: entry
        for entry in (_entries(claim) if vectors else ())
        for text, vector in vectors.items()
        if entry.node.text not in vectors and _is_entry_of(entry.node, vector, habits)
    }
    ranges = {(entry.at, entry.last) for entry in entries.values()}
    if len(ranges) != 1 or not entries.keys().isdisjoint(x.text for x in _outside(claim)):
        return None
    [(index, last)] = ranges
    sizes = {x.args[1] for x in said if x.text == "has the dimension" and x.args[0].text in entries}
    if sizes:  # a plain vector of a known dimension has its coordinates in the language itself
        is_counted = len(sizes) == 1 and index == _INDEX and any(vectors[x].args for x in entries)
        return Coordinates(entries, sizes.pop(), index, habits) if is_counted else None
    is_own = not {"other norms", "other products"}.isdisjoint(habits.styles) or habits.any_has(
        (stem_in(vectors[text]) for text in entries), "placed"
    )
    is_whole = _is_whole(next(iter(entries.values())), claim) and not _is_exceeded(last, said)
    return Coordinates(entries, last, index, habits) if is_whole and not is_own else None


def _is_whole(entry: _Entry, claim: Syntax) -> bool:
    """A sum over a set, or up to k, may well leave some coordinates out."""
    last, is_equation = stem_in(entry.last), claim.operators == ("==",)
    if entry.at == _INDEX:
        return last in _DIMENSIONS or (last == "k" and is_equation)
    return last in ("i", "j") or (is_equation and "(" in shape_of(entry.node))


def _is_exceeded(last: Syntax, said: Sequence[Syntax]) -> bool:
    """Whether the text compares it with another letter that may be the dimension."""
    sides = ({*x.args} for x in said if x.kind == "chain" and last in x.args)
    return any(stem_in(x) in _DIMENSIONS for each in sides for x in each - {last} if is_symbol(x))


def _terms(node: Syntax) -> Iterator[Syntax]:
    """Its symbols, other than those in the arguments of one."""
    if is_symbol(node):
        yield node
    elif node.kind != "list":
        yield from (x for arg in node.args for x in _terms(arg))


def _outside(node: Syntax) -> Iterator[Syntax]:
    """Those that are in no norm and in no inner product."""
    if is_symbol(node):
        yield node
    elif node.text not in _OF_VECTORS and node.kind != "list":
        yield from (x for arg in node.args for x in _outside(arg))


def _entries(claim: Syntax) -> Iterator[_Entry]:
    outside = {id(x) for x in _outside(claim)}
    for node, around in placed(claim):
        if id(node) not in outside or kind_of(node) != "plain":
            continue
        for binder in (x for x in around if not is_measure(x) and limits_of(x)):
            index, (first, last) = index_of(binder), limits_of(binder)
            if first != number(1) or not bound_in(around).isdisjoint(free_texts(last)):
                continue
            for place, arg in enumerate(node.args):
                is_index = arg == index or (kind_of(arg) == "member" and arg.args == (index,))
                if is_index and stem_in(index) not in ("t", "s", r"\tau"):
                    yield _Entry(node, place, substituted(arg, {index.text: _INDEX}), last)


def _is_entry_of(entry: Syntax, vector: Syntax, habits: Habits) -> bool:
    """Beside a vector x, the x_i may as well be a sample of vectors."""
    own, theirs = stem_in(entry), stem_in(vector)
    return (
        own.replace(INDEXED, "") == theirs.replace(INDEXED, "")
        and len(entry.args) == len(vector.args) + 1
        and "(" not in shape_of(vector)
        and (own == theirs or not habits.has(own, "vector", "matrix"))
    )
