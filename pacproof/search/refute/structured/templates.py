"""Families of total functions, for where a quantifier or a supremum needs more than a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, fresh, substitute
from pacproof.logic.domain import span
from pacproof.logic.term import ZERO, Term, indicator, is_integer, num, ordered, subterms
from pacproof.theories.elementary.symbols import absolute, exp
from pacproof.theories.functions.symbols import SUP, function_of
from pacproof.theories.vectors.symbols import DOT, SIZED, compared_vectors

COEFFICIENTS = tuple(
    num(p, q) for p, q in ((0, 1), (1, 1), (-1, 1), (1, 2), (2, 1), (-1, 2), (-2, 1), (3, 1))
)
"""Few, since only a proof tells whether a choice of them meets the hypotheses everywhere."""


class Family(NamedTuple):
    """A function is a constant, plus multiples of the `shapes` of each of its arguments."""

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
_FORMULAS = (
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


def families(claims: Sequence[Term]) -> Sequence[Family]:
    """Those worth trying, the likeliest first."""
    if not moving_places(claims):
        return (TABLE,)
    if all(map(_is_pointwise, claims)):
        return (TABLE, *_FORMULAS)
    args = (arg for part in subterms(*claims) if part.op is APPLY for arg in part.args if arg.loose)
    plain = all(
        _unsized(arg).op is ops.BOUND or is_integer(arg) or APPLY in arg.ops for arg in args
    )
    return (*_FORMULAS[:2], *[TABLE] * plain, *_FORMULAS[2:])


def _is_pointwise(term: Term) -> bool:
    """Whether each real or vector that is bound stands only as an argument of a function."""
    if term.op is APPLY:
        return all(_unsized(arg).op is ops.BOUND or _is_pointwise(arg) for arg in term.args)
    return (term.op is not ops.BOUND or is_integer(term)) and all(map(_is_pointwise, term.args))


def definitions(given: list[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """The functions that a hypothesis gives a formula for everywhere, and the other hypotheses."""
    found: dict[Term, Term] = {}
    others = []
    for claim in given:
        body, parameters = substitute(claim, found), list[Term]()
        while body.op is ops.FORALL:
            parameters.append(fresh(body.value, body, parameters))
            body = body_at(body, parameters[-1])
        equation = body.op is ops.REL and body.value == "==" and parameters
        left, right = (compared_vectors(body) or body.args) if equation else (ZERO, ZERO)
        head, *args = _unsized(left).args if _unsized(left).op is APPLY else (None,)
        args = [_unsized(arg) for arg in args]
        sorts = head.sort.split("->")[:-1] if head is not None else None
        if (
            head is not None
            and head not in right.free
            and {*args} == {*parameters}
            and [a.sort for a in args] == sorts
            and len(args) == len(parameters)
        ):
            formula = {head: function_of(args, right)}
            found = {f: substitute(value, formula) for f, value in found.items()} | formula
        else:
            others.append(claim)
    return found, [substitute(claim, found) for claim in others]


def _unsized(term: Term) -> Term:
    return term.args[0] if term.op is SIZED else term
