"""A polynomial with no negative coefficient is not negative where its variables are not."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq_mpoly

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.kernel.normal_form import polynomial_in
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, implies, is_number

MAX_SPLITS = 5000


@rule
def orthant(f: Term, variables: Sequence[Term], splits: Sequence[tuple[int, int]]) -> Fact:
    """``all variables >= 0 implies f >= 0``, for a polynomial f in them.

    While a polynomial has a negative coefficient, the next of `splits` names two variables, and
    both of its `halves` take its place. The first half is dealt with first.
    """
    require(all(map(is_number, (f, *variables))), "not a number")
    require(all(x.op is ops.VAR for x in variables), "not a variable")
    require(len(splits) <= MAX_SPLITS, "too many splits")
    waiting, pairs = [polynomial_in(f, list(variables))], list(reversed(splits))
    while waiting:
        polynomial = waiting.pop()
        if any(c < 0 for c in polynomial.coeffs()):
            require(bool(pairs), "a coefficient is negative")
            waiting += reversed(halves(polynomial, *pairs.pop()))
    return mint(implies(conjunction(*(x >= 0 for x in variables)), f >= 0))


def halves(polynomial: fmpq_mpoly, i: int, j: int) -> list[fmpq_mpoly]:
    """Where ``x_i >= x_j``, with x_i standing for its excess over x_j; and the other way round."""
    xs = polynomial.context().gens()
    require(0 <= i < j < len(xs), "a split names two variables in order")
    return [polynomial.compose(*xs[:k], xs[i] + xs[j], *xs[k + 1 :]) for k in (i, j)]
