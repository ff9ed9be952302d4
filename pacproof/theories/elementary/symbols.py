"""pi, exp, log, absolute values, min and max."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import acb, arb, fmpq

from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.interval import Interval, Value
from pacproof.logic.domain import settled
from pacproof.logic.operators import Function, everywhere, of_numbers
from pacproof.logic.term import HALF, Operand, Term, lift, ne, power

pi = Function(name="pi", sort=of_numbers(0), domain=everywhere, ball=arb.pi, positive=True)

exp: Function = Function(
    name="exp",
    sort=of_numbers(1),
    domain=everywhere,
    positive=True,
    exact=lambda x, bits: fmpq(1) if x == 0 else None,
    ball=lambda x: arb(x).exp(),
    interval=Interval.exp,
    analytic=lambda z, analytic: z.exp(),
    continuous=everywhere,
    smooth=everywhere,
    derivative=lambda x: exp(x),
    latex=r"\exp",
    sympy="exp",
)

log = Function(
    name="log",
    sort=of_numbers(1),
    domain=lambda x: settled(x > 0),
    exact=lambda x, bits: fmpq(0) if x == 1 else None,
    ball=lambda x: arb(x).log(),
    interval=Interval.log,
    analytic=lambda z, analytic: z.log(analytic=analytic),
    continuous=lambda x: x > 0,
    smooth=lambda x: x > 0,
    derivative=lambda x: 1 / x,
    sympy="log",
)

absolute: Function = Function(
    name="abs",
    sort=of_numbers(1, None),
    domain=everywhere,
    exact=lambda x, bits: abs(x),
    ball=abs,
    interval=abs,
    analytic=lambda z, analytic: z.real_abs(analytic=analytic),
    continuous=everywhere,
    smooth=lambda x: ne(x, 0),
    derivative=lambda x: absolute(x) / x,
    sympy="Abs",
)


def _extreme(
    name: str, pick: Callable[..., Any], of_balls: Callable[..., arb], analytic: Callable[..., acb]
) -> Function:
    def ball(x: Value, y: Value) -> Value:
        low, high = (x, y) if x <= y else (y, x)
        return (low if pick is min else high) if low <= high else of_balls(arb(x), y)

    return Function(
        name=name,
        sort=of_numbers(2, None),
        domain=everywhere,
        exact=lambda x, y, bits: pick(x, y),
        ball=ball,
        interval=lambda x, y: Interval(pick(x.lo, y.lo), pick(x.hi, y.hi)),
        analytic=analytic,
        continuous=everywhere,
        sympy=name.title(),
    )


minimum = _extreme("min", min, arb.min, acb.real_min)
maximum = _extreme("max", max, arb.max, acb.real_max)

PI, E = pi(), exp(1)


def ceil(operand: Operand) -> Term:
    return -floor(-lift(operand))


def sqrt(operand: Operand) -> Term:
    return power(operand, HALF)
