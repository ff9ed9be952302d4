"""What a declared name can stand for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pacproof.logic.signature import Law, Sort
from pacproof.logic.term import Term
from pacproof.syntax.tree import Syntax


@dataclass(frozen=True, eq=False)
class Definition:
    """A number or a proposition, expanded at each use among the names that it could `see`."""

    parameters: tuple[str, ...]
    body: Syntax
    sees: Mapping[str, Entry]


@dataclass(frozen=True, eq=False)
class RandomFamily:
    """Random variables such as ``B(k)``, one for each value of the parameters."""

    parameters: tuple[str, ...]
    law: Law
    law_args: tuple[Syntax, ...]
    sees: Mapping[str, Entry]


@dataclass(frozen=True)
class Unspecified:
    """A fixed but unknown function. Its bare name is its value at the names `parameters`."""

    parameters: tuple[str, ...]
    owner: str
    sort: Sort


Entry: TypeAlias = Term | Definition | RandomFamily | Unspecified
"""A `Term` here is a variable or a single random variable."""
