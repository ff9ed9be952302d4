"""Every op and every law is one record, and a term can be made of nothing else.

The ops of the logic itself are in `ops`. A subject adds a `Function` or a `BigOperator`, which
`operators` defines, or a `Law`. A record enters the signature when it is made. Where one of its
fields is None, whatever needs that field is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from flint import fmpq

    from pacproof.kernel.oracles.point import Distribution, Point
    from pacproof.logic.term import Term

Sort: TypeAlias = str
"""Of a variable: one of the `VALUES`, or that of a function, such as ``real->vector->real``.
Every integer is a real too."""

TermSort: TypeAlias = str
"""Also ``proposition``; ``limit`` for ``oo`` and ``-oo``, which stand only as ends; and ``block``
for random terms that are taken together."""

NUMBERS = ("int", "real")
VALUES = (*NUMBERS, "vector")

OPS: dict[str, Op] = {}
LAWS: dict[str, Law] = {}
BINDERS: set[Op] = set()
AVERAGES: set[Op] = set()
ENCLOSING: set[Op] = set()
"""The averages, conditional ones too. One outcome says nothing of what stands inside them."""


class Refused(Exception):
    """A rule does not apply, or could not confirm what it was asked. Says nothing of the truth."""


class IllSorted(Refused, ValueError):
    """There is no such term: ``x*oo``, a proposition in a sum, or an integer index at 1/2."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Op:
    name: str
    sort: Callable[[tuple[Term, ...], Any], TermSort | None]
    """The sort of the term with these arguments and this value, or None if there is no such."""
    binds: bool = False
    """Its first argument binds an index, whose sort is the term's value."""
    averages: bool = False
    """It speaks of all outcomes at once, and so is not random itself."""
    conditional: bool = False
    """It speaks of all outcomes too, but is random, and is fixed only almost surely."""
    converges: bool = False
    """It adds things up, and may be said to converge."""
    positive: bool = False
    """All its values are."""
    measurable: bool = True
    """False for a binder that, over an uncountable sort, can make a function that is not Borel."""
    reduced: Callable[..., Term | None] | None = None
    """From its arguments, a simpler term with the same value, which is made in its place."""

    def __post_init__(self) -> None:
        if OPS.setdefault(self.name, self) is not self:
            raise ValueError(f"there is an op named {self.name} already")
        BINDERS.update([self] * self.binds)
        AVERAGES.update([self] * self.averages)
        ENCLOSING.update([self] * (self.averages or self.conditional))

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return op_named, (self.name,)


class Written(NamedTuple):
    example: str
    words: tuple[str, ...]
    """That are read as it, in any font and in lower case."""
    squared: int | None = None
    """The parameter of which the square is written."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Law:
    """The distribution of a random variable, whose first arguments are the law's parameters."""

    name: str
    """As a declaration writes it."""
    parameters: tuple[str, ...]
    sort: Sort
    domain: Callable[..., Term] | None
    """Where the parameters are valid. None only for a variable that has no law at all."""
    distribution: Callable[[Point, Term], Distribution] | None = None
    """How to average over such a variable at a point where it is valid."""
    mass: Callable[[Term, fmpq], Term] | None = None
    """The probability of one value. With it, the variable may be part of a finite sample space."""
    special_cases: Mapping[str, str] = field(default_factory=dict)
    """Other names, each with the numeral that it puts for the first parameter."""
    latex: Mapping[str, Written] = field(default_factory=dict)
    """How a paper writes each of its names."""

    def __post_init__(self) -> None:
        if LAWS.setdefault(self.name, self) is not self:
            raise ValueError(f"there is a law named {self.name} already")

    @property
    def is_arbitrary(self) -> bool:
        return self.domain is None

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return law_named, (self.name,)


def accepts(wanted: Sort, given: TermSort) -> bool:
    return given == wanted or (given.endswith("int") and given[:-3] + "real" == wanted)


def op_named(name: str) -> Op:
    return OPS[name]


def law_named(name: str) -> Law:
    return LAWS[name]
