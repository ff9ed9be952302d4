"""Guessing which short expression a decimal stands for."""

from __future__ import annotations

from flint import arb, fmpq

from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.term import ONE, Term, add, num
from pacproof.search.algebra import canonical, simplest_between
from pacproof.search.sampling import rational
from pacproof.theories.elementary.symbols import PI, E, log, sqrt

_UNITS = (E, PI, log(2), E**2, PI**2, sqrt(PI), sqrt(2 * PI), sqrt(E), log(3))
_WITH_UNIT, _WITH_SHIFT = 4, 8
"""How much longer a form counts for having a constant in it, or a root beside a rational."""
_LONGEST = 10
"""A form is kept if it is at most this many times as long as the shortest."""


def closed_forms(low: fmpq, high: fmpq) -> list[Term]:
    """Rationals, roots, and multiples of well-known constants between the two, shortest first."""
    if low <= 0 <= high:
        return [num(0)]
    if high < 0:
        return [-form for form in closed_forms(-high, -low)]
    ratio = simplest_between(low, high)
    found = [(_height(ratio), num(ratio))]
    for degree in (2, 3):
        power = simplest_between(low**degree, high**degree)
        if power != ratio**degree:
            found.append((degree * _height(power), num(power) ** num(1, degree)))
    for unit in _UNITS:
        size = rational(arb(Point({}).number(unit)))
        times, over = (simplest_between(low * s, high * s) for s in (1 / size, size))
        found.append((_WITH_UNIT * _height(times), num(times) * unit))
        found.append((_WITH_UNIT * _height(over), num(over.p) / (num(over.q) * unit)))
    for unit in (ONE, -ONE):
        for shift in (fmpq(1), fmpq(1, 2)):
            edges = [unit.value * (edge - shift) for edge in (low, high)]
            if min(edges) > 0:
                square = simplest_between(min(edges) ** 2, max(edges) ** 2)
                if not (square.p * square.q).is_square():
                    found.append((_WITH_SHIFT * _height(square), num(shift) + unit * sqrt(square)))
    found.sort(key=lambda pair: pair[0])
    return [form for height, form in found if height <= _LONGEST * found[0][0]]


def readable(term: Term) -> Term:
    """Simplified, and with ``1 - x`` where the normal form has ``-(x - 1)``."""
    form = normal(term)
    turned = next((base for base, k in form.factors if base.op is ops.ADD and k % 2), None)
    if form.coefficient >= 0 or turned is None:
        return canonical(term)
    summands = (canonical(-part) for part in turned.args)
    opposite = add(*sorted(summands, key=lambda part: normal(part).coefficient < 0))
    factors = tuple((opposite if base is turned else base, k) for base, k in form.factors)
    return monomial_term(factors, -form.coefficient)


def _height(ratio: fmpq) -> int:
    return int(abs(ratio.p) * ratio.q)
