"""What follows of Phi from its derivative and its limits."""

from __future__ import annotations

from pacproof.kernel import Fact, discharge, instantiate, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom, both, same_order
from pacproof.kernel.enclosure import compute
from pacproof.logic.term import HALF, INF, NEG_INF, ZERO, Term, eq, implies
from pacproof.theories.calculus.tactics.slopes import (
    T,
    X,
    Y,
    by_slope,
    lemma,
    lemma_about,
    level,
    restated,
)
from pacproof.theories.elementary.symbols import PI, exp, sqrt
from pacproof.theories.gaussian.evaluation import density
from pacproof.theories.gaussian.symbols import Phi


def _rising(f: Term, lower: Term, upper: Term, symbol: str, *conditions: Term) -> Fact:
    known = axiom("exp_positive", -(T**2) / 2), compute(sqrt(2 * PI) > 0)
    fact = by_slope(f, lower, upper, symbol, *map(suppose, conditions), *known)
    return discharge(fact, *conditions)


@lemma
def Phi_range() -> Fact:
    below, above = _rising(Phi(T), NEG_INF, X, ">"), _rising(Phi(T), X, INF, ">")
    return restated(below, both(Phi(X) > 0, Phi(X) < 1), known=[above])


@lemma
def Phi_symmetry() -> Fact:
    total = level(Phi(T) + Phi(-T), compute(sqrt(2 * PI) > 0))
    return restated(total, eq(Phi(X), 1 - Phi(-X)), known=[compute(eq(Phi(0), HALF))])


@lemma_about(X, Y)
def Phi_order() -> Fact:
    less = _rising(Phi(T), X, Y, ">", X < Y)
    equal = discharge(rewrite(Phi(X), [suppose(eq(X, Y))]), eq(X, Y))
    cases = less, equal, instantiate(less, {X: Y, Y: X})
    return arithmetic(same_order(X, Y, Phi(X), Phi(Y)), cases)


@lemma
def Phi_tail() -> Fact:
    """The gap rises from 0 at -oo up to one point, and falls from there to 0 at 0."""
    gap, turn = exp(-(T**2) / 2) / 2 - Phi(T), X * sqrt(2 * PI) + 2
    cases = (
        _rising(gap, NEG_INF, X, ">=", turn <= 0),
        _rising(-gap, X, ZERO, ">=", turn > 0, X <= 0),
    )
    known = *cases, compute(eq(Phi(0), HALF))
    return arithmetic(implies(X <= 0, Phi(X) <= exp(-(X**2) / 2) / 2), known)


@lemma
def Phi_mills() -> Fact:
    def upper(x: Term) -> Term:
        return density(x) / -x

    def lower(x: Term) -> Term:
        return density(x) * -x / (1 + x**2)

    gaps = [_rising(gap, NEG_INF, X, ">", X < 0) for gap in (upper(T) - Phi(T), Phi(T) - lower(T))]
    claim = implies(X < 0, both(Phi(X) < upper(X), Phi(X) > lower(X)))
    return arithmetic(claim, [*gaps, compute(sqrt(2 * PI) > 0)])
