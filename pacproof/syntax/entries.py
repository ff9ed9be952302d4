"""What a declared name can stand for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pacproof.logic.signature import Law, Sort
from pacproof.logic.term import Term
from pacproof.syntax.tree import Syntax
from pacproof.theories.vectors.symbols import sized


class Shape(NamedTuple):
    """What a parameter, a variable or a function's value is: a number, or a vector."""

    sort: Sort = "real"
    dimension: Term | None = None

    def of(self, term: Term) -> Term:
        """A variable or a function's value, as a formula uses it."""
        return term if self.dimension is None else sized(term, self.dimension)


@dataclass(frozen=True, eq=False)
class Arbitrary:
    """A vector, or with `parameters` a function or a sequence. It is universal, as a number is."""

    parameters: tuple[str, ...]
    shapes: tuple[Shape, ...]
    result: Shape
    variable: Term
    signature: str
    """As it was declared, such as ``f(x: vector)``."""


@dataclass(frozen=True, eq=False)
class Definition:
    """A value or a proposition, expanded at each use among the names that it could `see`."""

    parameters: tuple[str, ...]
    shapes: tuple[Shape, ...]
    body: Syntax
    sees: Mapping[str, Entry]


@dataclass(frozen=True, eq=False)
class RandomFamily:
    """Random variables such as ``B(k)``, one for each value of the parameters.

    A single random vector is one that has no parameters.
    """

    parameters: tuple[str, ...]
    shapes: tuple[Shape, ...]
    result: Shape
    law: Law
    law_args: tuple[Syntax, ...]
    sees: Mapping[str, Entry]
    general: Term | None = None
    """Its member at indices that are variables. None only while that is being read."""


@dataclass(frozen=True)
class Unspecified:
    """A fixed but unknown function. Its bare name is its value at the names `parameters`."""

    parameters: tuple[str, ...]
    owner: str
    sort: Sort


Entry: TypeAlias = Term | Arbitrary | Definition | RandomFamily | Unspecified
"""A `Term` here is a variable that is a number, or a single random number or event."""


def shapes_of(entry: Arbitrary | Definition | RandomFamily | Unspecified) -> tuple[Shape, ...]:
    """Those of its parameters."""
    return (Shape(),) * len(entry.parameters) if isinstance(entry, Unspecified) else entry.shapes
