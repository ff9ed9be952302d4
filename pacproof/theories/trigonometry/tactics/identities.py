"""The identities and signs that follow from the cosine of a difference, and from derivatives."""

from __future__ import annotations

from functools import cache, lru_cache

from pacproof.kernel import Fact, conjoin, instantiate
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.enclosure import compute
from pacproof.logic.term import INF, NEG_INF, ZERO, Term, conjunction, eq, implies
from pacproof.theories.calculus.tactics.slopes import T, X, Y, by_slope, lemma, lemma_about, level
from pacproof.theories.elementary.symbols import PI, sqrt
from pacproof.theories.sums.tactics.inductions import N, inductively
from pacproof.theories.trigonometry.symbols import atan, cos, sin

_AT_QUARTERS = ((0, 1), (1, 0), (0, -1), (-1, 0))


@lemma_about(X, Y)
def sin_difference() -> Fact:
    """The formula for the cosine, a right angle further on."""
    right = PI / 2
    pairs = [(right, X - Y), (right - X, -Y), (right, X), (right, right - X), (ZERO, Y)]
    pairs += [(right, -Y), (Y, -right), (ZERO, right), (-right, -right)]  # for the sine at -y
    known = [axiom("cos_difference", *pair) for pair in pairs]
    known += [quarters(0), quarters(1), compute(sin(-right) < 0)]
    return arithmetic(eq(sin(X - Y), sin(X) * cos(Y) - cos(X) * sin(Y)), known)


def differences(x: Term, y: Term | int) -> list[Fact]:
    return [sin_difference(x, y), axiom("cos_difference", x, y)]


def _values(x: Term, sine: Term | int, cosine: Term | int) -> Term:
    return conjunction(eq(sin(x), sine), eq(cos(x), cosine))


@cache
def quarters(k: int) -> Fact:
    """sin and cos at k right angles."""
    angle = k * PI / 2
    claim = _values(angle, *_AT_QUARTERS[k % 4])
    if k == 0:
        return compute(claim)
    if k == 1:
        return axiom("right_angle")
    if k < 0:
        return arithmetic(claim, [mirrored(-angle), quarters(-k)])
    return arithmetic(claim, [added(angle - PI / 2, PI / 2), quarters(k - 1), quarters(1)])


@lemma
def pythagoras() -> Fact:
    known = [axiom("cos_difference", X, X), quarters(0)]
    return arithmetic(eq(sin(X) ** 2 + cos(X) ** 2, 1), known)


@lemma
def mirrored() -> Fact:
    return arithmetic(_values(-X, -sin(X), cos(X)), [*differences(0 * X, X), quarters(0)])


@lru_cache(maxsize=1000)
def added(x: Term, y: Term) -> Fact:
    sine, cosine = sin(x) * cos(y) + cos(x) * sin(y), cos(x) * cos(y) - sin(x) * sin(y)
    return arithmetic(_values(x + y, sine, cosine), [*differences(x, -y), mirrored(y)])


@lemma_about(N)
def half_turns() -> Fact:
    """sin and cos at a whole number of them."""

    def at(n: Term) -> Term:
        return _values(n * PI, 0, (-1) ** n)

    steps = [added(N * PI, PI), added(-N * PI, -PI), quarters(0), quarters(2), quarters(-2)]
    steps += [axiom("power_sum", -1, N, 1), axiom("power_sum", -1, -N, -1)]
    outwards = inductively(conjunction(at(N), at(-N)), 0, *steps)
    return arithmetic(at(N), [outwards, instantiate(outwards, {N: -N})])


@lemma
def sin_signs() -> Fact:
    """On the half turns below 0, above 0, and after that."""
    known = [axiom("sin_positive", X), axiom("sin_positive", -X), axiom("sin_positive", X - PI)]
    known += [mirrored(X), sin_difference(X, PI), quarters(2)]
    spans = ((-PI, 0 * PI, -1), (0 * PI, PI, 1), (PI, 2 * PI, -1))
    return _signs(sin(X), spans, known)


@lemma
def cos_signs() -> Fact:
    known = [sin_signs(X + PI / 2), added(X, PI / 2), quarters(1)]
    known += [sin_signs(X - PI / 2), sin_difference(X, PI / 2)]
    spans = ((-PI / 2, PI / 2, 1), (PI / 2, 3 * PI / 2, -1), (3 * PI / 2, 5 * PI / 2, 1))
    return _signs(cos(X), spans, known)


def _signs(value: Term, spans: tuple[tuple[Term, Term, int], ...], known: list[Fact]) -> Fact:
    claims = (implies(conjunction(lo < X, hi > X), sign * value > 0) for lo, hi, sign in spans)
    return conjoin(*(arithmetic(claim, known) for claim in claims))


@lemma
def atan_range() -> Fact:
    ends = by_slope(atan(T), NEG_INF, X, ">"), by_slope(atan(T), X, INF, ">")
    return arithmetic(conjunction(atan(X) > -PI / 2, atan(X) < PI / 2), ends)


@lemma
def atan_inverse() -> Fact:
    """The difference of the two sides, over ``sqrt(1 + x**2)``, has the slope 0."""
    gap = (sin(atan(T)) - T * cos(atan(T))) / sqrt(1 + T**2)
    known = [level(gap, axiom("root", 1 + T**2, 2)), axiom("root", 1 + X**2, 2)]
    return arithmetic(eq(sin(atan(X)), X * cos(atan(X))), [*known, compute(eq(sin(atan(0)), 0))])
