"""Taylor's bounds on exp, and the bound by a chord."""

from __future__ import annotations

from math import factorial

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom, same_order
from pacproof.logic.term import ZERO, Term, add
from pacproof.theories.calculus.tactics.slopes import (
    T,
    X,
    Y,
    Z,
    around_root,
    lemma,
    lemma_about,
    restated,
)
from pacproof.theories.elementary.symbols import exp


def taylor_polynomial(x: Term, degree: int) -> Term:
    return add(1, *(x**j / factorial(j) for j in range(1, degree + 1)))


@lemma
def exp_taylor(degree: int) -> Fact:
    """The remainder has the sign of ``x**(degree + 1)``, since its slope is the one before."""
    before = exp_taylor(T, degree - 1) if degree > 1 else axiom("exp_order", T, 0)
    remainder = exp(T) - taylor_polynomial(T, degree)
    sign = around_root(remainder, ZERO, crosses=degree % 2 == 0, known=[before])
    return restated(sign, same_order(X ** (degree + 1), ZERO, exp(X), taylor_polynomial(X, degree)))


@lemma_about(X, Y, Z)
def exp_secant() -> Fact:
    """Between y and z, the chord lies above the tangent at x."""
    first, second = axiom("exp_tangent", Y, X), axiom("exp_tangent", Z, X)
    claim = (Z - Y) * exp(X) <= (Z - X) * exp(Y) + (X - Y) * exp(Z)
    return restated(first, claim, Y <= X, X <= Z, known=[second])
