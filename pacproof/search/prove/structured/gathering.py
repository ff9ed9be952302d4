"""What is gathered about a structured claim, at each level of effort."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pacproof.kernel import Refused
from pacproof.search.prove.structured import instances
from pacproof.search.prove.structured.ground import Ground
from pacproof.theories.functions.tactics import extremes, suprema
from pacproof.theories.sums.tactics import ranges, squares, summing
from pacproof.theories.vectors.tactics import gram, norms, semidefinite

Source = Callable[[Ground], None]

_BOUNDS: tuple[Source, ...] = (extremes.bounds, suprema.bounds)
_RESHAPING: tuple[Source, ...] = (Ground.solve_equations, ranges.peel, *_BOUNDS)
_EVIDENT: tuple[Source, ...] = (gram.definitions, ranges.short, summing.signs)
_INSTANCES = instances.instantiate_clauses
_CLOSING = (*_RESHAPING, _INSTANCES, instances.congruences, *_EVIDENT)

_RANGES = (ranges.shifts, ranges.swaps, ranges.parts)
_TERMS = (
    summing.single_terms,
    summing.split_products,
    summing.factors,
    summing.simplified_terms,
    summing.hypotheses,
    summing.bounded_terms,
)

_LEVELS: tuple[tuple[tuple[Source, ...], ...], ...] = (
    (
        (gram.definitions, norms.comparisons, squares.roots),
        (*_BOUNDS, _INSTANCES, gram.definitions),
        (*_RESHAPING, _INSTANCES, *_RESHAPING, *_EVIDENT),
    ),
    (
        (ranges.shifts, ranges.swaps, ranges.peel, ranges.short, gram.written_squares),
        (_INSTANCES, *_RESHAPING, instances.congruences, gram.inequalities, *_EVIDENT),
        (*_TERMS, suprema.ceilings, *_RANGES, *_CLOSING),
    ),
    (
        (semidefinite.squared_bounds, semidefinite.squares),
        (_INSTANCES, gram.inequalities, gram.all_pairs, *_CLOSING),
        (*_TERMS, *_RANGES, *_CLOSING),
    ),
)
"""Each has stages, and z3 is asked after each of those."""
LEVELS = len(_LEVELS)


def stages(level: int) -> list[Source]:
    return [partial(_gather, sources) for sources in _LEVELS[level]]


def _gather(sources: tuple[Source, ...], ground: Ground) -> None:
    for source in sources:
        with suppress(Refused):
            source(ground)
