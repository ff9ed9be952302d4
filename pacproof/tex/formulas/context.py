"""What the parts of the grammar share: the names, the indices in force and a place in a row."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pacproof.proofs.model.proof import Sign
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Kind, Syntax
from pacproof.tex.formulas.items import Item, Items, key
from pacproof.tex.formulas.names import Names, Opaque, suggested

PROPOSITIONS = ("chain", "not", "and", "or", "implies")


class Ambiguous(FormulaError):
    """A form that mathematicians read in more than one way. The `readings` are LaTeX."""

    end = 0
    """Where the form ends, if each reading can be written in its place."""

    def __init__(
        self, cause: str, text: str = "", position: int = 0, readings: tuple[str, ...] = ()
    ) -> None:
        super().__init__(cause, text, position)
        self.readings = readings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.text, self.position, self.readings)


@dataclass
class FormulaContext:
    """The reading of one formula. `formula` and `product` lead back into the grammar."""

    text: str
    names: Names
    log_base: Syntax | None
    formula: Callable[[FormulaContext, Items], Syntax]
    product: Callable[[Cursor], Syntax]
    bound: list[tuple[Item, str]] = field(default_factory=list)
    depth: int = 0
    position: int = 0
    """Of the latest factor, for an error about something that is not there."""

    def written(self, items: Sequence[Item]) -> str:
        return self.text[items[0].start : items[-1].end].strip() if items else ""

    def spelling(self, items: Items) -> str:
        """As written, less the exponent if the last item has had it taken off."""
        cut = items[-1].raised if items[-1].sup is None else None
        if cut is None:
            return self.written(items)
        return (self.text[items[0].start : cut[0]] + self.text[cut[1] : items[-1].end]).strip()

    def error(self, cause: str, at: Item | None = None) -> FormulaError:
        return FormulaError(cause, self.text, at.start if at else self.position)

    def ambiguous(self, items: Sequence[Item], *readings: str, advice: str = "") -> Ambiguous:
        """With `advice`, some reading is in words."""
        cause = f"{self.written(items)} can mean {' or '.join(readings)}: "
        cause += advice or "write the one that is meant"
        error = Ambiguous(" ".join(cause.split()), self.text, items[0].start, readings)
        error.end = 0 if advice else items[-1].end
        return error

    # A reader that knows more of the letters takes these over, where it returns something.

    def operand(self, row: Cursor) -> tuple[Syntax, Items | None] | None:
        return None

    def raised(self, row: Cursor, start: int, base: Syntax, exponent: Items) -> Syntax | None:
        return None

    def expression(self, items: Items) -> Syntax | None:
        return None

    def node(
        self, kind: Kind, at: Item, *args: Syntax, text: str = "", operators: Sequence[str] = ()
    ) -> Syntax:
        return Syntax(kind, text, args, tuple(operators), self.text, at.start)

    def call(self, function: str, at: Item, *args: Syntax) -> Syntax:
        return self.node("call" if args else "name", at, *args, text=function)

    def integer(self, value: int, at: Item) -> Syntax:
        return self.node("number", at, text=str(value))

    def number(self, items: Items) -> Syntax:
        return self.numeric(self.formula(self, items))

    def numeric(self, node: Syntax) -> Syntax:
        if node.kind in PROPOSITIONS:
            raise FormulaError("a number is needed here, not a relation", self.text, node.position)
        return node

    def claim(self, items: Items) -> Syntax:
        node = self.formula(self, items)
        if not self.is_claim(node):
            raise self.error("a relation is needed here, not a number", items[0])
        return node

    def is_claim(self, node: Syntax) -> bool:
        return (
            node.kind in PROPOSITIONS
            or node.text == "integrable"
            or any(
                known.name == node.text and "event" in known.roles
                for known in self.names.declared.values()
            )
        )

    def attempt(self, read: Callable[[], Syntax]) -> Syntax | None:
        try:
            with self.names.tentatively():
                return read()
        except FormulaError:
            return None

    def variable(self, items: Items) -> str:
        return self.names.name(key(items), self.spelling(items), suggested(key(items)))

    @contextmanager
    def binding(self, index: Item) -> Iterator[Syntax]:
        self.bound.append((index, self.variable((index,))))
        try:
            yield self.call(self.bound[-1][1], index)
        finally:
            self.bound.pop()

    def indices_in(self, identity: str) -> tuple[str, ...]:
        """The indices in force that something with this key may depend on."""
        found = (name for index, name in self.bound if mentions(identity, index.nucleus.key))
        return tuple(dict.fromkeys(found))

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
        """An unspecified quantity, applied to `args` and to the indices that it mentions.

        Its `identity` is the key of the part that `args` do not stand for. Unless it is `averaged`,
        a quantity that mentions a random variable is random, and no fixed number can stand for it.
        """
        identity = key(items) if identity is None else identity
        for spelling, known in self.names.declared.items():
            if known.is_random and not averaged and mentions(identity, spelling):
                cause = f"{self.written(items)} is random, and cannot be computed from {known.name}"
                raise self.error(cause, items[0])
        indices = self.indices_in(identity)
        latex = latex or self.spelling(items)
        arity = len(args) + len(indices)
        whole = f"{identity} #{len(args)} {' '.join(indices)}"
        name = self.names.name(whole, latex, suggested(identity), called=arity > 0)
        if name not in self.names.opaque:
            shown = [arg.text if arg.kind == "name" else "" for arg in args] + list(indices)
            if "" in shown or len({name, *shown}) <= arity or {"E", "pi"} & set(shown):
                shown = [
                    f"i{place}" if name[0] != "i" else f"j{place}" for place in range(1, arity + 1)
                ]
            self.names.opaque[name] = Opaque(name, latex, kind, arity, tuple(shown), doubt)
        return self.call(name, items[0], *args, *(self.call(i, items[0]) for i in indices))


def mentions(identity: str, part: str) -> bool:
    return f" {part} " in f" {identity} "


@dataclass
class Cursor:
    """A place among the items of a sum."""

    context: FormulaContext
    items: Items
    index: int = 0
    unclosed: list[tuple[int, bool]] = field(default_factory=list)
    """The large operators so far: the place of each, and whether brackets show its reach."""

    @property
    def next(self) -> Item | None:
        return self.items[self.index] if self.index < len(self.items) else None

    @property
    def operand(self) -> Item | None:
        """The next item, if it stands beside the last with no sign between."""
        return self.next if self.next and self.next.kind != "sign" else None

    @property
    def bracket(self) -> Item | None:
        return self.next if self.next and self.next.is_bracket else None

    def at(self, *signs: str) -> bool:
        return self.next is not None and self.next.kind == "sign" and self.next.key in signs

    def take(self) -> Item:
        if self.next is None:
            raise self.context.error("something is missing after this", self.items[-1])
        self.index += 1
        return self.items[self.index - 1]

    def since(self, start: int) -> Items:
        return self.items[start : self.index]

    def term_end(self) -> int:
        """Where the product that starts here ends."""
        for place in range(self.index + 1, len(self.items)):
            item, before = self.items[place], self.items[place - 1]
            if item.text in ("+", "-") and before.text not in (r"\cdot", "/"):
                return place
        return len(self.items)
