"""The mean, in closed form, of a polynomial times an exponential of a standard normal variable."""

from __future__ import annotations

from functools import lru_cache, reduce
from typing import TypeAlias

from pacproof.kernel.oracles.interval import Unsure
from pacproof.logic import ops
from pacproof.logic.term import ONE, ZERO, Term, add
from pacproof.theories.elementary import symbols as elementary
from pacproof.theories.elementary.symbols import exp, log, sqrt

_Expansion: TypeAlias = dict[tuple[int, Term, Term], Term]
"""The entry c at (k, a, b) stands for the summand ``c * z**k * exp(a*z + b*z**2)``."""

_MAX_DEGREE = 32
_MAX_PRODUCTS = 400


@lru_cache(maxsize=1000)
def closed_mean(body: Term, z: Term) -> Term | None:
    """A term that, wherever it is defined, is the mean of `body` over a standard normal `z`.

    Nothing is cancelled, so it is defined only where `body` is, and where each summand converges.
    """
    try:
        return add(*(c * _moment(*shape) for shape, c in expansion(body, z).items()))
    except Unsure:
        return None


def _moment(k: int, a: Term, b: Term) -> Term:
    """The exponential tilts the law of z to the normal one with this centre and variance."""
    variance = 1 / (1 - 2 * b)
    centre = a * variance
    previous, moment = ZERO, ONE
    for j in range(k):
        previous, moment = moment, centre * moment + j * variance * previous
    return sqrt(variance) * exp(a * centre / 2) * moment


def expansion(term: Term, z: Term) -> _Expansion:
    """`term` as a sum of powers of `z` times exponentials, or `Unsure`. Nothing is cancelled."""
    if z not in term.free:
        return {(0, ZERO, ZERO): term}
    if term is z:
        return {(1, ZERO, ZERO): ONE}
    match term.op:
        case ops.ADD:
            return reduce(_plus, (expansion(arg, z) for arg in term.args))
        case ops.MUL:
            return reduce(_times, (expansion(arg, z) for arg in term.args))
        case elementary.exp:
            return _exponential(expansion(term.args[0], z))
        case ops.POW:
            base, k = term.args
            if z not in base.free:
                return expansion(exp(k * log(base)), z)
            if k.op is ops.NUM and k.value.q == 1 and 1 <= k.value <= _MAX_DEGREE:
                return reduce(_times, [expansion(base, z)] * int(k.value.p))
    raise Unsure("no closed form")


def _exponential(exponent: _Expansion) -> _Expansion:
    constant, a, b = (exponent.pop((k, ZERO, ZERO), ZERO) for k in range(3))
    if exponent:
        raise Unsure("the exponent is not quadratic")
    return {(0, a, b): exp(constant)}


def _plus(f: _Expansion, g: _Expansion) -> _Expansion:
    return {shape: f.get(shape, ZERO) + g.get(shape, ZERO) for shape in f | g}


def _times(f: _Expansion, g: _Expansion) -> _Expansion:
    if len(f) * len(g) > _MAX_PRODUCTS or max(k for k, _, _ in (*f, *g)) > _MAX_DEGREE:
        raise Unsure("too many summands")
    product: _Expansion = {}
    for (j, a, b), c in f.items():
        for (k, other_a, other_b), d in g.items():
            shape = j + k, a + other_a, b + other_b
            product[shape] = product.get(shape, ZERO) + c * d
    return product
