"""Taylor's bounds: each remainder has a sign because its derivative, the one before, has."""

from __future__ import annotations

from math import factorial

from pacproof.kernel import Fact, discharge, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom, same_order
from pacproof.kernel.enclosure import compute
from pacproof.logic.operators import Function
from pacproof.logic.term import ZERO, Term, add, conjunction, eq
from pacproof.theories.calculus.tactics.slopes import T, X, around_root, by_slope, lemma
from pacproof.theories.elementary.symbols import PI
from pacproof.theories.trigonometry.symbols import atan, cos, sin
from pacproof.theories.trigonometry.tactics.identities import mirrored, pythagoras, quarters


def polynomial(function: Function, x: Term, degree: int) -> Term:
    """The degree is even for cos, and else odd."""
    powers = range(degree % 2, degree + 1, 2)
    weight = (lambda k: k) if function is atan else factorial
    return add(*((-1) ** (k // 2) * x**k / weight(k) if k else 1 for k in powers))


def side(degree: int) -> int:
    """1 if the function lies above that polynomial where x > 0, and -1 if below."""
    return 1 if degree % 4 > 1 else -1


def _remainder(function: Function, x: Term, degree: int) -> Term:
    return side(degree) * (function(x) - polynomial(function, x, degree))


@lemma
def of_wave(degree: int) -> Fact:
    """For sin if the degree is odd, and else for cos."""
    if degree == 1:
        return _sin_below_its_tangent()
    f = _remainder(sin if degree % 2 else cos, T, degree)
    return around_root(f, ZERO, crosses=degree % 2 == 1, known=[of_wave(T, degree - 1)])


@lemma
def of_atan(degree: int) -> Fact:
    return around_root(_remainder(atan, T, degree), ZERO, crosses=True)


@lemma
def _above_zero() -> Fact:
    """The slope of x - sin(x) is positive up to pi, and by then x has passed 1."""
    near = conjunction(X > 0, X < PI)
    known = suppose(near), axiom("sin_positive", T), pythagoras(T)
    start = discharge(by_slope(T - sin(T), ZERO, X, ">", *known), near)
    cases = start, quarters(0), pythagoras(X), compute(PI > 3), suppose(X > 0)
    return discharge(arithmetic(sin(X) < X, cases), X > 0)


def _sin_below_its_tangent() -> Fact:
    at_zero = discharge(rewrite(sin(X), [suppose(eq(X, 0))]), eq(X, 0))
    cases = _above_zero(X), _above_zero(-X), mirrored(X), at_zero, quarters(0)
    return arithmetic(same_order(X, ZERO, X, sin(X)), cases)
