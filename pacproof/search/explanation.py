"""How a proof went, for a reader to follow by hand. It is shown, and proves nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pacproof.logic.term import Term
from pacproof.syntax.printers.quoting import describe, unprimed
from pacproof.theories.vectors.symbols import UNNAMED

Parts: TypeAlias = tuple[str | Term, ...]


@dataclass(frozen=True)
class Line:
    """A sentence. The lines just below it that are one level deeper prove what it needs."""

    depth: int
    parts: Parts
    """Plain text, which has its own spaces and punctuation, and mathematics."""

    def __str__(self) -> str:
        words = (part if isinstance(part, str) else describe(part) for part in self.parts)
        return "  " * self.depth + "".join(words)


Explanation: TypeAlias = tuple[Line, ...]


def listing(terms: Iterable[Term]) -> Parts:
    """The terms, with commas between them."""
    return tuple(part for term in terms for part in (", ", term))[1:]


def lemma_instance(title: str, values: Mapping[Term, Term], claim: Term) -> Parts:
    """Which values a lemma's variables take, and what it then says."""
    named = sorted(
        (pair for pair in values.items() if pair[0] is not UNNAMED),
        key=lambda pair: "->" not in pair[0].sort,
    )
    shown = (unprimed(*pair) if pair[0].random else pair for pair in named)
    pairs = [(old, new) for old, new in shown if describe(old) != describe(new)]
    chosen = tuple(part for old, new in pairs for part in (", ", new, " for ", old))[1:]
    return (title, *((", with ", *chosen, ",") if chosen else ()), " gives ", claim, ".")
