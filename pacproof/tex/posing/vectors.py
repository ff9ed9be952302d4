"""Which symbols are vectors, from the norms and inner products that they stand in."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, flattened
from pacproof.tex.posing.abstraction import outside_arguments
from pacproof.tex.terms.habits import PARAMETERS, Habits
from pacproof.tex.terms.stems import is_capital, letter_of
from pacproof.tex.terms.symbols import (
    bound_in,
    index_of,
    is_binder,
    is_symbol,
    kind_of,
    limits_of,
    placed,
    rebuilt,
    shape_of,
    stem_in,
)

Sort: TypeAlias = Literal["vector", "number"] | None
_BOLD = (r"\mathbf", r"\boldsymbol", r"\vec")


def _counts(node: Syntax) -> bool:
    return is_binder(node) and bool(limits_of(node))


def _is_entry(node: Syntax, around: Sequence[Syntax]) -> bool:
    """Whether it may be a coordinate, as ``g_{t,i}`` is, and ``x_i`` under a sum over i."""
    shape, stem = shape_of(node), stem_in(node)
    if kind_of(node) != "plain" or {*shape} != {"_"} or stem.startswith(_BOLD):
        return False
    last = node.args[-1]
    return len(shape) > 1 or (last.text in bound_in(around) and stem_in(last) in ("i", "j"))


class Vectors:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self.sorts: dict[Hashable, Sort] = {}
        """By the text of a symbol; and by that with a place, for its parameters."""
        self._guessing = False
        self._entries: set[str] = set()
        """Those that are no vectors merely because their letter is one elsewhere."""

    def settle(self, nodes: Sequence[Syntax]) -> None:
        """Raises `FormulaError`, and then has learnt nothing, if no sorts fit."""
        before = dict(self.sorts)
        try:
            for node in (part for each in nodes for part in each.walk() if _counts(part)):
                self.sorts.setdefault(index_of(node).text, "number")
            computed = set().union(*map(outside_arguments, nodes))
            for node in (part for each in nodes for part in each.walk() if is_symbol(part)):
                sort = self._evident(node)
                # What only a function is taken at may be any object, and so be named by a number.
                if (
                    sort == "number" or (sort and node.text in computed)
                ) and node.text not in self.sorts:
                    self.sorts[node.text] = sort
            for self._guessing in (False, True, False):
                known = -1
                while known != (known := len(self.sorts)):
                    for node in nodes:
                        self._push(node, None)
            for node in (part for each in nodes for part in each.walk() if is_symbol(part)):
                self.sorts.setdefault(node.text, "number")
            for node in nodes:
                self._push(node, None)
                self.written(node)
        except FormulaError:
            self.sorts = before
            raise

    def settle_or_forget(self, claim: Syntax) -> None:
        """A link with no trace of vectors may be about numbers that have their letters."""
        with suppress(FormulaError):
            return self.settle([claim])
        entries = {part.text for part, around in placed(claim) if _is_entry(part, around)}
        try:
            self._check_factors(claim, entries)
            self._entries = entries
            self.settle([claim])
        except FormulaError:
            if any(map(self._may_be_linear, claim.walk())):
                raise
            self.sorts = {part.text: "number" for part in claim.walk() if is_symbol(part)}

    def _check_factors(self, claim: Syntax, entries: set[str]) -> None:
        """Behind what may be a matrix, a vector's letter is a vector."""
        doubtful = {x for x in entries if self._habits.is_vector(stem_in(Syntax("name", x)))}
        for product in (x for x in claim.walk() if x.kind == "mul"):
            factors = [x for sign, x in flattened(product) if sign == "*"]
            places = [n for n, x in enumerate(factors) if doubtful & outside_arguments(x)]
            for factor in factors[: max(places, default=0)]:
                self._check_number(factor)

    def _may_be_linear(self, node: Syntax) -> bool:
        if not is_symbol(node):
            return node.text in ("norm", "dot")
        stem = stem_in(node)
        is_operator = is_capital(stem) and "(" not in shape_of(node)
        is_marked = stem.startswith((r"\nabla", *_BOLD))
        is_unclear = is_operator and not self._habits.has(stem, "scalar", "integer")
        return is_marked or is_unclear or kind_of(node) == "unread" or self.is_vector(node.text)

    def is_vector(self, text: Hashable) -> bool:
        return self.sorts.get(text) == "vector"

    def copy(self, original: Syntax, text: str) -> None:
        self.sorts[text] = self.sorts.get(original.text)
        for place in range(len(original.args)):
            self.sorts[text, place] = self.sorts.get((original.text, place))

    def _evident(self, node: Syntax) -> Sort:
        kind, stem = kind_of(node), stem_in(node)
        if kind in ("event", "size", "count", "measure"):
            return "number"
        if kind != "plain" or "(" in shape_of(node):
            return None
        if self._habits.is_vector(stem):
            return None if node.text in self._entries else "vector"
        return "number" if self._habits.has(stem, "scalar") else None

    def of(self, node: Syntax) -> Sort:
        if is_symbol(node):
            return self.sorts.get(node.text)
        if node.kind == "number" and node.text == "0":
            return None
        if node.kind in ("neg", "add"):
            return next(filter(None, map(self.of, node.args)), None)
        if node.kind == "sum" or node.text == "Mean":
            return self.of(node.args[0])
        if node.kind != "mul":
            return "number"
        sorts = [self.of(factor) if sign == "*" else "number" for sign, factor in flattened(node)]
        if None in sorts and (sorts.count("vector") != 1 or not self._guessing):
            return None
        return "vector" if sorts.count("vector") % 2 else "number"

    def _assign(self, key: Hashable, sort: Sort) -> None:
        if sort and self.sorts.setdefault(key, sort) != sort:
            raise FormulaError("a letter stands both for a number and for a vector")

    def _push(self, node: Syntax, sort: Sort) -> None:
        if node.kind == "list":
            return
        if is_symbol(node):
            self._assign(node.text, sort)
            for place, arg in enumerate(node.args):
                self._assign((node.text, place), self.of(arg))
                self._push(arg, self.sorts.get((node.text, place)))
        elif node.kind in ("neg", "add") or node.operators in (("==",), ("!=",)):
            wanted = next(filter(None, map(self.of, node.args)), None)
            for arg in node.args:
                self._push(arg, wanted if node.kind == "chain" else sort or wanted)
        elif node.kind == "sum" or node.text == "Mean":
            self._push(node.args[0], sort)
            for arg in node.args[1:]:
                self._push(arg, "number")
        elif node.kind == "mul":
            self._product(node, sort)
        elif sort == "vector" and node.text != "0":
            raise FormulaError("a number stands where a vector must")
        else:
            for arg, wanted in zip(node.args, self._of_arguments(node), strict=False):
                self._push(arg, wanted)

    def _of_arguments(self, node: Syntax) -> Iterator[Sort]:
        if node.text == "dot":
            yield "vector"
            yield "vector"
        elif node.text == "norm":
            yield None if self.of(node.args[0]) == "number" and not node.args[1:] else "vector"
        elif (
            node.text == "abs"
            or node.kind in ("related", "each")
            or node.text in ("independent", "iid")
        ):
            yield from [None] * len(node.args)
        elif node.text in ("Sup", "Inf", "forall", "exists"):
            yield from ("number" if node.text in ("Sup", "Inf") else None, None)
        while True:
            yield None if node.kind in ("and", "or", "not", "implies") else "number"

    def _product(self, node: Syntax, sort: Sort) -> None:
        factors = [(f, self.of(f) if sign == "*" else "number") for sign, f in flattened(node)]
        wanted = {place: known for place, (_, known) in enumerate(factors)}
        unknown = [place for place, known in wanted.items() if known is None]
        vectors = list(wanted.values()).count("vector")
        lacking = (sort == "vector" and not vectors) or (sort == "number" and vectors == 1)
        if lacking and unknown and (len(unknown) == 1 or self._guessing):
            likely = [p for p in unknown if letter_of(stem_in(factors[p][0])) not in PARAMETERS]
            wanted[(likely or unknown)[-1]] = "vector"
        elif lacking and not unknown:
            raise FormulaError("a number and a vector stand in each other's place")
        elif sort and vectors and not lacking:
            wanted |= dict.fromkeys(unknown, "number")
        for place, (factor, _) in enumerate(factors):
            self._push(factor, wanted[place] if factor.text != "0" else None)

    def written(self, node: Syntax) -> Syntax:
        """With the bars and the products that the sorts call for."""
        return rebuilt(node, self._written)

    def _written(self, node: Syntax) -> Syntax:
        if node.text in ("abs", "norm") and len(node.args) == 1:
            return call("norm" if self.of(node.args[0]) == "vector" else "abs", *node.args)
        if node.kind != "mul":
            return node
        factors = list(flattened(node))
        vectors = [
            p for p, (sign, f) in enumerate(factors) if sign == "*" and self.of(f) == "vector"
        ]
        if len(vectors) > 2:
            raise FormulaError("a product of vectors is read only as an inner product")
        for place, (sign, factor) in enumerate(factors):
            if vectors and sign == "*" and place < vectors[-1] and place not in vectors:
                self._check_number(factor)
        if len(vectors) < 2:
            return node
        first, second = vectors
        factors[first] = "*", call("dot", factors[first][1], factors[second][1])
        del factors[second]
        signs, args = zip(*factors, strict=True)
        return replace(node, args=args, operators=signs[1:]) if args[1:] else args[0]

    def _check_number(self, factor: Syntax) -> None:
        """A capital before a vector may be a matrix."""
        if kind_of(factor) == "unread" or (
            kind_of(factor) == "plain"
            and is_capital(stem_in(factor))
            and not self._habits.is_number(stem_in(factor))
        ):
            raise FormulaError("what stands before a vector here may be a matrix")
        if factor.kind == "mul":
            for sign, part in flattened(factor):
                if sign == "*":
                    self._check_number(part)
        elif factor.kind in ("add", "neg", "pow", "sum"):
            for part in factor.args if factor.kind == "add" else factor.args[:1]:
                self._check_number(part)
