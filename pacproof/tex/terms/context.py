"""What the parts of this reader share while they read one formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pacproof.proofs.model.proof import Sign
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax
from pacproof.tex.formulas.context import Ambiguous, FormulaContext
from pacproof.tex.formulas.items import Item, Items, key
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.stems import index_letters, rows, stem_of
from pacproof.tex.terms.symbols import Kind, kind_of, symbol

Doubt: TypeAlias = Literal[
    "reading",  # a form was read so as to allow its other reading too
    "unread",  # a part stands for any quantity
    "loose",  # something that is known of a part, such as its range, was forgotten
    "finite",  # a set, or a range that is not written, was taken to be finite
]
_CLAIMS = ("forall", "exists", "independent", "iid", "convex", "concave", "integrable")


class Unreadable(FormulaError):
    """No quantity can stand for it, as none can for a matrix."""


@dataclass
class TermContext(FormulaContext):
    habits: Habits = field(default_factory=Habits)
    ranges: dict[str, Item] = field(default_factory=dict)
    """For a letter, an operator in the same formula that gives it a range."""
    beside: Items = ()
    """The other side of the link, if the formula leaves something open that it may settle."""
    outside: frozenset[str] = frozenset()
    """The keys of the letters that stand in the formula before any operator could bind them."""
    indices: dict[str, Syntax] = field(default_factory=dict)
    """The letters that are bound here, by key."""
    spellings: dict[Syntax, str] = field(default_factory=dict)
    doubts: set[Doubt] = field(default_factory=set)
    averaging: int = 0
    """How many means and probabilities are open."""

    def spelled(self, node: Syntax, items: Sequence[Item]) -> Syntax:
        self.spellings.setdefault(node, " ".join(self.spelling(tuple(items)).split()))
        return node

    @contextmanager
    def bind(self, letter: Item) -> Iterator[Syntax]:
        outer = dict(self.indices)
        stem = letter.key if letter.sub else stem_of(letter)
        self.indices[letter.key] = index = self.spelled(symbol("plain", stem), [letter])
        try:
            yield index
        finally:
            self.indices = outer

    def standing_for(self, kind: Kind, items: Items, *more: Syntax, label: str = "") -> Syntax:
        """One symbol for all of `items`, as a function of the indices among them."""
        loose, varying = index_letters(items), {}
        for item in (item for row in rows(items) for item in row if item.is_symbol):
            for part in (item.unraised, item.nucleus):
                if part.key in self.indices:
                    varying[part.key] = self.indices[part.key]
                elif part.key in loose:
                    varying[part.key] = self.spelled(symbol("plain", part.key), [part])
        text = f" {key(items)} "
        for letter, index in self.indices.items():  # also under an accent, or among words
            if f" {letter} " in text:
                varying.setdefault(letter, index)
        for place, letter in enumerate(varying):
            while f" {letter} " in text:
                text = text.replace(f" {letter} ", f" @{place} ")
        node = symbol(kind, label + text.strip(), [*varying.values(), *more])
        return self.spelled(node, items) if items and not (label and more) else node

    def opaque(
        self,
        items: Items,
        kind: Sign,
        args: Sequence[Syntax] = (),
        identity: str | None = None,
        averaged: bool = False,
        latex: str | None = None,
        doubt: str = "",
    ) -> Syntax:
        self.doubts.add("unread")
        return self.standing_for("unread" if kind == "real" else "size", items, *args)

    def tried(self, items: Items) -> Syntax | None:
        """Their number or vector, if they have one."""
        doubts = set(self.doubts)
        try:
            return self.number(items)
        except FormulaError as error:
            if isinstance(error, Ambiguous) and error.end:
                raise
            self.doubts = doubts
            return None

    def argument(self, items: Items) -> Syntax:
        """What a function or a sequence is taken at, which may be any object."""
        if len(items) == 1 and items[0].is_symbol:
            stem = stem_of(items[0])
            if self.habits.has(stem, "matrix", "set") or items[0].text == r"\mathcal":
                bound = self.indices.get(items[0].key)
                return bound or self.standing_for("plain", items)
        found = self.tried(items) if items else None
        return found or self.opaque(items, "real")

    def is_claim(self, node: Syntax) -> bool:
        return (
            super().is_claim(node)
            or node.text in _CLAIMS
            or kind_of(node) == "event"
            or node.kind == "related"
        )

    def unreadable(self, cause: str, at: Item) -> Unreadable:
        return Unreadable(cause, self.text, at.start)
