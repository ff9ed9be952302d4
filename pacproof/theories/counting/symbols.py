"""Factorials and binomial coefficients."""

from __future__ import annotations

from flint import arb, fmpq, fmpz

from pacproof.kernel.oracles.interval import Unsure, Value
from pacproof.logic.domain import integer, natural
from pacproof.logic.operators import Function, of_numbers
from pacproof.logic.term import conjunction


def _exact_factorial(n: fmpq, bits: int) -> fmpq | None:
    fits = n.q == 1 and n >= 0 and n.p * n.p.bit_length() <= bits
    return fmpq(fmpz.fac_ui(n.p)) if fits else None


def _exact_binomial(top: fmpq, bottom: fmpq, bits: int) -> fmpq | None:
    if top.q != 1 or bottom.q != 1 or top < 0:
        return None
    n = int(top.p)
    k = min(int(bottom.p), n - int(bottom.p))
    if k < 0:
        return fmpq(0)
    if min(n, k * n.bit_length()) > bits:
        return None
    if n < 2**62:
        return fmpq(fmpz.bin_uiui(n, k))
    return fmpq(fmpz(n - k + 1).rising(k), fmpz.fac_ui(fmpz(k)))


def log_binomial(n: Value | int, k: Value | int) -> arb:
    return arb(n + 1).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()


def _count(value: Value) -> fmpq:
    if isinstance(value, arb) or value.q != 1:
        raise Unsure("not known exactly")
    return value


factorial = Function(
    name="factorial",
    sort=of_numbers(1, "int"),
    domain=natural,
    exact=_exact_factorial,
    ball=lambda n: (arb(_count(n)) + 1).gamma(),
    sympy="factorial",
)

binomial = Function(
    name="binomial",
    sort=of_numbers(2, "int"),
    domain=lambda n, k: conjunction(natural(n), integer(k)),
    exact=_exact_binomial,  # which answers wherever k is not between 0 and n
    ball=lambda n, k: log_binomial(_count(n), _count(k)).exp(),
    sympy="binomial",
)
