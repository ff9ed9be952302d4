"""Families of total functions, for where a quantifier or a supremum needs more than a table."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pacproof.logic.term import ZERO, Term, indicator, num
from pacproof.theories.elementary.symbols import absolute, exp

COEFFICIENTS = tuple(
    num(p, q) for p, q in ((0, 1), (1, 1), (-1, 1), (1, 2), (2, 1), (-1, 2), (-2, 1))
)
"""Hypotheses tie the coefficients of a function to those of its gradient, so that no draw would do."""


class Family(NamedTuple):
    """A function is a constant, plus a multiple of each of the `shapes` of each of its arguments."""

    shapes: tuple[Callable[[Term], Term], ...]
    limits: tuple[Term, ...] | None = None
    """What the shapes tend to, if they do."""


def _itself(x: Term) -> Term:
    return x


TABLE = Family(())
"""A table of the values that are spoken of, and one value for everywhere else."""
LINEAR = Family((_itself,))
QUADRATIC = Family((_itself, lambda x: x**2))
FAMILIES = (
    TABLE,
    LINEAR,
    QUADRATIC,
    Family((_itself, absolute)),
    Family((lambda x: indicator(x > ZERO),)),
    Family((lambda x: x**2 / (1 + x**2),), (num(1),)),
    Family((lambda x: x / (1 + absolute(x)),), (num(1),)),
    Family((exp, lambda x: exp(-x))),
)
