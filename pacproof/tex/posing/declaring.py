"""The kind of each symbol of a goal, and the scope in which its formulas are read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.scope import Scope
from pacproof.syntax.tree import OVER_ALL, Syntax, call, name
from pacproof.tex.posing.naming import Naming
from pacproof.tex.posing.vectors import Vectors
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.stems import INDEXED, letter_of
from pacproof.tex.terms.symbols import (
    free,
    free_texts,
    is_binder,
    is_symbol,
    kind_of,
    limits_of,
    shape_of,
    stem_in,
    symbol,
)

if TYPE_CHECKING:
    from pacproof.tex.posing.gathering import Item

_ANY_DIMENSION = symbol("count", "dimension")


class Declarations:
    def __init__(
        self,
        habits: Habits,
        naming: Naming,
        vectors: Vectors,
        random: set[str],
        stems: Mapping[str, str],
    ) -> None:
        self._habits, self._naming, self._vectors = habits, naming, vectors
        self._random, self._stems = random, stems
        self._integers: set[str] = set()
        self._dimension: Syntax | None = None
        self._coordinates: dict[str, Syntax] = {}
        self.used: list[int] = []
        """The numbers of the laws and dimensions that were declared."""
        self.remarks: list[str] = []
        self.integers: set[str] = set()
        """The symbols that are integers whatever the text says, as a place in a set is."""

    def stem(self, node: Syntax) -> str:
        return self._stems.get(node.text) or stem_in(node)

    def is_vector(self, node: Syntax) -> bool:
        return self._vectors.is_vector(node.text)

    def scope(self, nodes: Sequence[Syntax], stated: Sequence[Item]) -> Scope:
        symbols = {part.text: part for node in nodes for part in free(node)}
        laws = {x.syntax.args[0].text: x for x in stated if x.syntax.text == "~"}
        laws = {
            text: item
            for text, item in laws.items()
            if text in symbols and not self.is_vector(symbols[text])
        }
        self._find_dimension(nodes, stated, symbols)
        kinds = [self._dimension or name(""), *(x.syntax.args[1] for x in laws.values())]
        symbols = {part.text: part for node in kinds for part in free(node)} | symbols
        self._find_integers([*nodes, *kinds], symbols)
        scope = Scope("paper")
        for text, part in sorted(
            symbols.items(), key=lambda pair: (pair[0] in laws, pair[0] not in self._integers)
        ):
            if text in laws:
                with suppress(FormulaError):
                    subject, law = laws[text].syntax.args
                    scope.declare(self._naming.named(subject), self.final(law))
                    self.used.append(laws[text].origin.number)
                    continue
            if text not in self._coordinates:
                scope.declare(self._signature(part), self._kind(part))
        return scope

    def final(self, node: Syntax) -> Syntax:
        """With names, and with the kinds of bound variables."""
        if twin := self._coordinates.get(node.text):
            return Syntax("coordinate", "", (self.final(twin), self.final(node.args[0])))
        args = list(map(self.final, node.args))
        if node.text in OVER_ALL and node.args[1].kind == "name":
            index = node.args[1]
            kind = (
                self._vector()
                if self.is_vector(index)
                else name("int" if self._habits.has(stem_in(index), "integer") else "real")
            )
            args[1] = Syntax("marked", "", (args[1], kind))
        operators = node.operators
        if node.kind == "sum" and not free_texts(
            Syntax("list", "", limits_of(node))
        ) <= self._whole(node):
            operators = ("ceil", "floor")
        text = self._naming.name(node) if is_symbol(node) else node.text
        return replace(node, text=text, args=tuple(args), operators=operators)

    def _whole(self, node: Syntax) -> set[str]:
        """A limit is rounded only if it has a letter that stands for a real number."""
        parts = free(Syntax("list", "", limits_of(node)))
        return {
            x.text
            for x in parts
            if x.text in self._integers or letter_of(self.stem(x)) not in "xyz"
        }

    def _vector(self) -> Syntax:
        return call("Vector", self.final(self._dimension)) if self._dimension else name("vector")

    def _signature(self, part: Syntax) -> Syntax:
        parameters = []
        for place in range(len(part.args)):
            parameter = name(f"i{place + 1}")
            if self._vectors.is_vector((part.text, place)):
                parameter = Syntax("marked", "", (parameter, self._vector()))
            parameters.append(parameter)
        return replace(part, text=self._naming.name(part), args=tuple(parameters))

    def _kind(self, part: Syntax) -> Syntax:
        if kind_of(part) == "event":
            return name("event")
        kind = (
            self._vector()
            if self.is_vector(part)
            else name("int" if part.text in self._integers else "real")
        )
        if part.text not in self._random:
            return kind
        return name("random") if kind.text == "real" else Syntax("random", "", (kind,))

    def _find_dimension(
        self, nodes: Sequence[Syntax], stated: Sequence[Item], symbols: Mapping[str, Syntax]
    ) -> None:
        """Vectors have coordinates only where something needs them."""
        sized = {x.syntax.args[0].text: x for x in stated if x.syntax.text == "has the dimension"}
        bare = {
            stem_in(part): part for part in symbols.values() if part.text in sized and not part.args
        }
        for part in symbols.values():
            twin = bare.get(stem_in(part).removesuffix(INDEXED))
            if twin and len(part.args) == 1 and not self.is_vector(part):
                self._coordinates[part.text] = twin
        needing = [
            part.args[0]
            for node in nodes
            for part in node.walk()
            if part.text == "norm" and part.args[1:]
        ]
        needing += self._coordinates.values()
        if not needing:
            return
        known = [
            [sized[text] for text in free_texts(vector) if text in sized] for vector in needing
        ]
        dimensions = {item.syntax.args[1] for each in known for item in each}
        self._dimension = _ANY_DIMENSION
        if all(known) and len(dimensions) == 1:
            [self._dimension] = dimensions
            self.used += sorted({item.origin.number for each in known for item in each})
        elif self._coordinates:
            self._coordinates = {}

    def _find_integers(self, nodes: Iterable[Syntax], symbols: Mapping[str, Syntax]) -> None:
        counting = [self._dimension] if self._dimension else []
        for part in (part for node in nodes for part in node.walk()):
            if is_binder(part):
                counting += limits_of(part)
            elif part.text in ("factorial", "binomial"):
                counting += part.args
            elif part.text == "Binomial" or kind_of(part) == "member":
                counting += part.args[:1] if part.text == "Binomial" else part.args[-1:]
        conventional = {
            x.text
            for node in counting
            for x in _unrounded(node)
            if letter_of(self.stem(x)) not in "xyz"
        }
        for text, part in symbols.items():
            if (
                text in self.integers
                or kind_of(part) == "count"
                or (self._habits.has(self.stem(part), "integer") and "(" not in shape_of(part))
            ):
                self._integers.add(text)
            elif text in conventional and not self.is_vector(part):
                self._integers.add(text)
                self.remarks.append(f"{self._naming.name(part)} is an integer")


def _unrounded(node: Syntax) -> Iterable[Syntax]:
    if is_symbol(node):
        return [node]
    return (
        [x for arg in node.args for x in _unrounded(arg)]
        if node.kind in ("add", "mul", "neg")
        else []
    )
