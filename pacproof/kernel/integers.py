"""Rounding, by which arithmetic says that a number is an integer."""

from __future__ import annotations

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import INFINITY, Value
from pacproof.logic.operators import Function, everywhere, of_numbers


def _ball(value: Value) -> Value:
    x = arb(value)
    whole = x.floor().unique_fmpz() if abs(x) < arb(2) ** ctx.prec else None
    return x.floor() if whole is None else fmpq(whole)


floor = Function(
    name="floor",
    sort=of_numbers(1, "int"),
    domain=everywhere,
    exact=lambda x, bits: fmpq(x.floor()),
    ball=_ball,
    interval=lambda x: x.increasing(lambda end: fmpq(end.floor()), -INFINITY),
    analytic=lambda z, analytic: z.real_floor(analytic=analytic),
    sympy="floor",
)
