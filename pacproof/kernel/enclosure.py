"""Facts by computation at one point."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from flint import ctx

from pacproof.kernel.fact import Fact, Refused, mint, require, rule
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import (
    Term,
    is_statement,
)

PRECISIONS = (96, 256, 1024)
T = TypeVar("T")


def precisely(evaluate: Callable[[], T], precisions: Sequence[int] = PRECISIONS) -> T:
    """Evaluate with more and more digits until it is sure."""
    for precision in precisions[:-1]:
        try:
            with ctx.workprec(precision):
                return evaluate()
        except Unsure:
            continue
    with ctx.workprec(precisions[-1]):
        return evaluate()


def evaluated(claim: Term, precisions: Sequence[int] = PRECISIONS) -> bool:
    """Whether a claim without variables is true. Refuses one that may be undefined."""
    try:
        return precisely(lambda: Point({}).truth(claim), precisions)
    except (Unsure, Undefined):
        raise Refused("it could not be evaluated") from None


@rule
def compute(claim: Term, precisions: Sequence[int] = PRECISIONS) -> Fact:
    """A claim without variables, by evaluating it."""
    require(is_statement(claim), "not a whole proposition")
    require(evaluated(claim, precisions), "it is false")
    return mint(claim)
