"""The values that are rational, computed exactly while they stay small."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq, fmpz


def exact_value(op: str, args: Sequence[fmpq], bits: int) -> fmpq | None:
    """The value of `op`, or None if it is undefined, irrational or longer than about `bits`."""
    x = args[0]
    match op:
        case "pow":
            return _power(x, args[1], bits)
        case "exp" if x == 0:
            return fmpq(1)
        case "log" if x == 1:
            return fmpq(0)
        case "Phi" if x == 0:
            return fmpq(1, 2)
        case "abs":
            return abs(x)
        case "floor":
            return fmpq(x.floor())
        case "min":
            return min(args)
        case "max":
            return max(args)
        case "factorial" if x.q == 1 and x >= 0 and x.p * x.p.bit_length() <= bits:
            return fmpq(fmpz.fac_ui(x.p))
        case "binomial" if x.q == 1 and args[1].q == 1 and x >= 0:
            return _binomial(int(x.p), int(args[1].p), bits)
    return None


def _power(base: fmpq, exponent: fmpq, bits: int) -> fmpq | None:
    if base == 0:
        return None if exponent < 0 else fmpq(int(exponent == 0))
    if base == 1:
        return base
    if exponent.q > 1:
        if base < 0 or exponent.q > base.height_bits():
            return None
        degree = int(exponent.q)
        root = fmpq(base.p.root(degree), base.q.root(degree))
        if root**degree != base:
            return None
        base = root
    if base == -1:
        return base if exponent.p % 2 else -base
    return base ** int(exponent.p) if abs(exponent.p) * base.height_bits() <= bits else None


def _binomial(n: int, k: int, bits: int) -> fmpq | None:
    k = min(k, n - k)
    if k < 0:
        return fmpq(0)
    if min(n, k * n.bit_length()) > bits:
        return None
    if n < 2**62:
        return fmpq(fmpz.bin_uiui(n, k))
    return fmpq(fmpz(n - k + 1).rising(k), fmpz.fac_ui(fmpz(k)))
