"""Guesses at where a formula stands still."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import normal
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, add
from pacproof.search.algebra import canonical, constant, grouped, roots, top_atoms
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.elementary.symbols import exp, log

_DEGREE = 4
"""The highest power of one exponential that another is taken to be."""


@lru_cache(maxsize=2000)
def stationary_points(f: Term, x: Term) -> tuple[Term, ...]:
    """Candidates for the roots of its slope. `Refused` if it has no slope."""
    slope = derivative(f, x)
    found = list(roots(slope, x, False))
    with suppress(Refused):
        for factor in (base for base, k in normal(slope).factors if k > 0):
            found += _between_exponentials(factor, x)
    return tuple(dict.fromkeys(found))


def _between_exponentials(factor: Term, x: Term) -> Iterator[Term]:
    """Two exponentials balance where their logs do. More may be powers of one."""
    moving = [atom for atom in top_atoms(factor) if x in atom.free]
    if len(moving) < 2 or any(atom.op is not exp for atom in moving):
        return
    groups = grouped(factor, moving.__contains__)
    if len(groups) == 2:
        u, v = (add(*(k * atom.args[0] for atom, k in monomial)) for monomial in groups)
        a, b = groups.values()
        yield from roots(u - v - log(canonical(-b / a)), x, False)
        return
    y = fresh("real", factor)
    for u in (atom.args[0] for atom in moving):
        ratios = ((atom, constant(atom.args[0] / u)) for atom in moving)
        powers = {atom: y**k for atom, k in ratios if k and k.q == 1 and abs(k) <= _DEGREE}
        if len(powers) == len(moving):
            for value in roots(substitute(factor, powers), y, False):
                yield from roots(u - log(value), x, False)
            return
