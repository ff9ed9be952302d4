"""sin, cos, tan and atan, of angles in radians."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flint import acb, arb, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.logic.operators import Function, everywhere, of_numbers
from pacproof.logic.term import Term, ne
from pacproof.theories.elementary.symbols import PI


def _at_zero(value: int) -> Callable[..., fmpq | None]:
    """At any other rational, each of the four is irrational."""
    return lambda x, bits: fmpq(value) if x == 0 else None


def _wave(of_ball: Callable[[arb], arb], x: Interval) -> Interval:
    image = Interval.of(of_ball(x.ball())) if x.bounded else Interval(-INFINITY, INFINITY)
    return Interval(max(image.lo, fmpq(-1)), min(image.hi, fmpq(1)))


def _off_the_poles(x: Term) -> Term:
    return ne(cos(x), 0)


def _complex_atan(z: acb, analytic: bool) -> acb:
    """By logarithms, which report the branch cuts that `acb.atan` would silently cross."""
    i = acb(0, 1)
    return ((1 - i * z).log(analytic=analytic) - (1 + i * z).log(analytic=analytic)) * i / 2


sin: Function = Function(
    name="sin",
    sort=of_numbers(1),
    domain=everywhere,
    exact=_at_zero(0),
    ball=lambda x: arb(x).sin(),
    interval=partial(_wave, arb.sin),
    analytic=lambda z, analytic: z.sin(),
    continuous=everywhere,
    smooth=everywhere,
    derivative=lambda x: cos(x),
    latex=r"\sin",
    sympy="sin",
)

cos: Function = Function(
    name="cos",
    sort=of_numbers(1),
    domain=everywhere,
    exact=_at_zero(1),
    ball=lambda x: arb(x).cos(),
    interval=partial(_wave, arb.cos),
    analytic=lambda z, analytic: z.cos(),
    continuous=everywhere,
    smooth=everywhere,
    derivative=lambda x: -sin(x),
    latex=r"\cos",
    sympy="cos",
)

tan = Function(
    name="tan",
    sort=of_numbers(1),
    domain=_off_the_poles,
    exact=_at_zero(0),
    ball=lambda x: arb(x).tan(),
    interval=lambda x: Interval.of(x.ball().tan()),
    analytic=lambda z, analytic: z.tan(),
    continuous=_off_the_poles,
    smooth=_off_the_poles,
    derivative=lambda x: 1 / cos(x) ** 2,
    latex=r"\tan",
    sympy="tan",
)

atan = Function(
    name="atan",
    sort=of_numbers(1),
    domain=everywhere,
    exact=_at_zero(0),
    ball=lambda x: arb(x).atan(),
    interval=lambda x: x.increasing(lambda end: arb(end).atan(), fmpq(-11, 7), fmpq(11, 7)),
    analytic=_complex_atan,
    continuous=everywhere,
    smooth=everywhere,
    derivative=lambda x: 1 / (1 + x**2),
    at_infinity=(-PI / 2, PI / 2),
    latex=r"\arctan",
    sympy="atan",
)
