"""That a sum of squares, each times what is known not to be negative, is not negative."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from flint import fmpq

from pacproof.kernel import Fact, detach, instantiate
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.orthant import orthant
from pacproof.logic.term import Term, add, mul, variable

_ROOT = variable("root'")


class Summand(NamedTuple):
    coefficient: fmpq
    signs: tuple[Fact, ...]
    """Each says that a factor is positive, or not negative."""
    root: Term


@cache
def _square() -> Fact:
    return arithmetic(_ROOT**2 >= 0)


def not_negative(summands: Sequence[Summand]) -> Fact:
    """Their sum is a polynomial with positive coefficients in the squares and the other factors."""
    letters: dict[Term, Term] = {}
    facts, products = [], []
    for coefficient, signs, root in summands:
        factors = (*signs, instantiate(_square(), {_ROOT: root}))
        for fact in factors:
            if (factor := fact.claim.args[0]) not in letters:
                letters[factor] = variable(f"y{len(letters)}'")
                is_weak = fact.claim.value == ">="
                facts.append(fact if is_weak else arithmetic(factor >= 0, [fact], opaque=[factor]))
        products.append(mul(coefficient, *(letters[fact.claim.args[0]] for fact in factors)))
    rule = orthant(add(*products), list(letters.values()), ())
    return detach(instantiate(rule, {y: factor for factor, y in letters.items()}), *facts)
