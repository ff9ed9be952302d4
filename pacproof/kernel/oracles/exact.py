"""The values that are rational, computed exactly while they stay small."""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from pacproof.logic import ops
from pacproof.logic.operators import Function
from pacproof.logic.signature import Op


def exact_value(op: Op, args: Sequence[fmpq], bits: int) -> fmpq | None:
    """The value of `op`, or None if it is undefined, irrational or longer than about `bits`."""
    if op is ops.POW:
        return _power(args[0], args[1], bits)
    return op.exact(*args, bits=bits) if isinstance(op, Function) and op.exact else None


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
