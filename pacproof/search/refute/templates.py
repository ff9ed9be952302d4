"""Families of total functions, for where a quantifier or a supremum needs more than a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, fresh
from pacproof.logic.domain import span
from pacproof.logic.term import ZERO, Term, indicator, num, ordered, subterms
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.vectors.symbols import DOT, SIZED

COEFFICIENTS = tuple(
    num(p, q) for p, q in ((0, 1), (1, 1), (-1, 1), (1, 2), (2, 1), (-1, 2), (-2, 1))
)
"""Hypotheses tie the coefficients of a function to those of its gradient, so that no draw would do."""


class Family(NamedTuple):
    """A function is a constant, plus a multiple of each of the `shapes` of each of its arguments."""

    shapes: tuple[Callable[[Term], Term], ...]
    limits: tuple[Term, ...] | None = None
    """What the shapes tend to, if they do."""
    is_smooth: bool = True


def _itself(x: Term) -> Term:
    return x


TABLE = Family(())
"""A table of the values that are spoken of, and one value for everywhere else."""
LINEAR = Family((_itself,))
QUADRATIC = Family((_itself, lambda x: x**2))
FAMILIES = (
    TABLE,
    LINEAR,
    QUADRATIC,
    Family((_itself, absolute), is_smooth=False),
    Family((lambda x: indicator(x > ZERO),), is_smooth=False),
    Family((lambda x: x**2 / (1 + x**2),), (num(1),)),
    Family((lambda x: x / (1 + absolute(x)),), (num(1),), is_smooth=False),
    Family((exp, lambda x: exp(-x))),
)


def moving_places(claims: Iterable[Term]) -> dict[Term, tuple[int, ...]]:
    """For each function, the places at which it is taken at infinitely many arguments."""
    found: dict[Term, set[int]] = {}

    def walk(term: Term, moving: frozenset[Term]) -> None:
        if APPLY not in term.ops:
            return
        for place, arg in enumerate(term.args[1:]) if term.op is APPLY else ():
            if arg.random or not moving.isdisjoint(arg.free):
                found.setdefault(term.args[0], set()).add(place)
        args = term.args
        if term.op.binds:
            x = fresh(term.value, term, moving)
            ranged = (
                term.value == "int"
                and term.op is not SUP
                and ops.INF not in {o for a in args[1:] for o in a.ops}
            )
            finite = span(term) if term.op is ops.FORALL else ranged
            walk(body_at(term, x), moving if finite else moving | {x})
        for arg in args[term.op.binds :]:
            walk(arg, moving)

    for claim in claims:
        walk(claim, frozenset())
    return {function: tuple(sorted(places)) for function, places in found.items()}


def potentials(claims: Iterable[Term], moving: Mapping[Term, tuple[int, ...]]) -> dict[Term, Term]:
    """For each function that a hypothesis uses as the gradient of another, that other."""
    found = {}
    for claim in (claim for claim in claims if claim.op is ops.FORALL):
        products = (
            p for p in subterms(claim) if p.op in (DOT, ops.MUL) and all(a.loose for a in p.args)
        )
        factors = (a.args[0] if a.op is SIZED else a for p in products for a in p.args)
        slopes = {
            a.args[0] for a in factors if a.op is APPLY and len(moving.get(a.args[0], ())) == 1
        }
        for g, f in product(ordered(slopes), ordered(claim.free.intersection(moving) - slopes)):
            (*ours, result), (*theirs, height) = g.sort.split("->"), f.sort.split("->")
            if (ours, moving[g], result, height) == (theirs, moving[f], ours[moving[g][0]], "real"):
                found[g] = f
    return found
