"""The records by which a subject adds a function or a big operator to the signature."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pacproof.logic.ops import Args, Sorting, numbers
from pacproof.logic.signature import Op, TermSort
from pacproof.logic.term import TRUE, Operand, Term, lift

if TYPE_CHECKING:
    from flint import acb, fmpq

    from pacproof.kernel.oracles.interval import Interval, Value
    from pacproof.kernel.oracles.point import Point


_ENDS = ("int", "real", "limit")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Function(Op):
    """A function of numbers. Call it to make a term. Its fields take its arguments in order."""

    domain: Callable[..., Term]
    """Where it has a value. The fields that evaluate it are called only there."""
    ball: Callable[..., Value]
    """Its value, or a ball around that, at rationals or balls."""
    exact: Callable[..., fmpq | None] | None = None
    """Its value at any rationals, if that is defined, rational and at most about ``bits`` long."""
    interval: Callable[..., Interval] | None = None
    """An interval that holds its values on intervals."""
    analytic: Callable[..., acb] | None = None
    """Its continuation to complex balls: with ``analytic``, nan wherever there may be none."""
    continuous: Callable[..., Term] | None = None
    """It is continuous on any interval throughout which this holds."""
    smooth: Callable[..., Term] | None = None
    """Where this holds, it has the `derivative`."""
    derivative: Callable[[Term], Term] | None = None
    at_infinity: tuple[Term, Term] | None = None
    """Its limits at -oo and at oo, if both are finite."""
    latex: str = ""
    """Its command, if LaTeX writes it as it does ``\\exp x``."""
    sympy: str = ""
    """Its name in sympy, if it has one there."""
    to_sympy: Callable[..., Any] | None = None
    """If it has none: from the module and sympy's arguments, an expression for it."""
    from_sympy: Mapping[str, Callable[..., Term]] = field(default_factory=dict)
    """Other functions of sympy's that can be written with it."""

    def __call__(self, *operands: Operand) -> Term:
        return Term(self, tuple(map(lift, operands)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BigOperator(Op):
    """What works over a range, all outcomes or all coordinates. Its fields take the whole term."""

    inside: Callable[[Term], Term]
    """That it has something to gather: its limits, and its body wherever it is needed."""
    needs_convergence: Callable[[Term], bool] = lambda term: False
    value: Callable[[Point, Term], Any]
    """At a point: a number, the coordinates of a vector, or the truth of a proposition."""


def of_numbers(arity: int, result: TermSort | None = "real") -> Sorting:
    """For an op that takes so many numbers. With no `result`, it keeps integers whole."""

    def sort(args: Args, value: Any) -> TermSort | None:
        given = numbers(args) if len(args) == arity and value is None else None
        return given and (result or given)

    return sort


def over_a_range(index: TermSort, result: TermSort | None = "real") -> Sorting:
    """For a binder with a body and two limits. With no `result`, it has the sort of its body."""

    def sort(args: Args, value: Any) -> TermSort | None:
        fits = len(args) == 3 and value == index
        body = numbers(args[:1]) if fits and all(a.sort in _ENDS for a in args[1:]) else None
        return body and (result or body)

    return sort


def everywhere(*args: Term) -> Term:
    """The domain of a total function."""
    return TRUE
