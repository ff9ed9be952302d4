"""Shattering by a class with parameters: z3 proposes points and parameters, the kernel checks."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from pacproof.kernel.arithmetic import NotEntailed, arithmetic
from pacproof.kernel.oracles.solver import Engine
from pacproof.logic.term import Term
from pacproof.vc.certificates.formula_classes import (
    ClassShattering,
    Parametric,
    Proposal,
    Question,
    Vector,
    is_realisation,
    labelings,
    numerals,
)
from pacproof.vc.certificates.set_systems import as_fraction
from pacproof.vc.search.dependence import by_dependence

_EFFORT = 3_000_000
_GUESSES = 12
_ENGINES: tuple[Engine, ...] = ("integers", "reordered")


def propose(family: Parametric, question: Question) -> Proposal:
    """An answer for the kernel to confirm."""
    if isinstance(question, int):
        return _any_points(family, question)
    return _these_points(family, question)


def _these_points(family: Parametric, points: tuple[Vector, ...]) -> Proposal:
    places, found = numerals(points), {}
    for labeling in labelings(len(points)):
        try:
            proof = arithmetic(family.never_all(places, [labeling]), effort=_EFFORT, model=True)
            return ClassShattering(False, points, labeling=labeling), proof
        except NotEntailed as failure:
            for parameters in _roundings(failure.model, family.unknowns(labeling)):
                if is_realisation(family, points, labeling, parameters):
                    found[labeling] = parameters
                    break
    if len(found) < 2 ** len(points):
        return ClassShattering(None, points), None
    return ClassShattering(True, points, found), None


def _any_points(family: Parametric, k: int) -> Proposal:
    with suppress(NotEntailed):
        if proof := by_dependence(family, k):
            return ClassShattering(False), proof
    for points in _guesses(len(family.point), k):
        if answer := _these_points(family, points)[0]:
            return answer, None
    places = family.any_points(k)
    claim = family.never_all(places, labelings(k))
    for engine in _ENGINES:
        try:
            return ClassShattering(False), arithmetic(
                claim, engine=engine, effort=10 * _EFFORT, model=True
            )
        except NotEntailed as failure:
            if failure.answer != "sat":
                continue
            for points in zip(*(_roundings(failure.model, x) for x in places), strict=True):
                if answer := _these_points(family, points)[0]:
                    return answer, None
    return ClassShattering(None), None


def _guesses(dimension: int, k: int) -> Iterator[tuple[Vector, ...]]:
    """Points on the moment curve, which are in general and in convex position, then random ones."""
    yield tuple(tuple(Fraction(t ** (j + 1)) for j in range(dimension)) for t in range(k))
    draw = random.Random(k).randint
    for size in range(k, k + (_GUESSES if k else 0)):
        yield tuple(tuple(Fraction(draw(-size, size)) for _ in range(dimension)) for _ in range(k))


def _roundings(model: Mapping[Term, fmpq], names: Sequence[Term]) -> Iterator[Vector]:
    """z3 reports decimals, so 1/3 has to be recovered. Simple numbers come first."""
    rough = [as_fraction(model.get(name, fmpq(0))) for name in names]
    for digits in range(21):
        yield tuple(value.limit_denominator(10**digits) for value in rough)
