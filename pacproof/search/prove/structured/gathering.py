"""What is gathered about a structured claim, at each level of effort."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from pacproof.kernel import Refused
from pacproof.search.prove.structured import instances
from pacproof.search.prove.structured.ground import Ground
from pacproof.theories.functions.tactics import extremes, suprema
from pacproof.theories.sums.tactics import ranges, summing
from pacproof.theories.vectors.tactics import gram

Source = Callable[[Ground], None]

_RESHAPING: tuple[Source, ...] = (
    Ground.solve_equations,
    ranges.peel,
    extremes.bounds,
    suprema.bounds,
)
_EVIDENT: tuple[Source, ...] = (gram.definitions, ranges.short, summing.signs)
_LEVELS: tuple[tuple[Source, ...], ...] = (
    (),
    (
        summing.simplified_terms,
        summing.hypotheses,
        ranges.shifts,
        ranges.swaps,
        ranges.parts,
        suprema.ceilings,
        gram.inequalities,
    ),
    (summing.bounded_terms, summing.hypotheses, ranges.shifts, ranges.parts, gram.all_pairs),
)
LEVELS = len(_LEVELS)


def gather(ground: Ground) -> None:
    own = _LEVELS[ground.level]
    sources = [*_RESHAPING, instances.instantiate_clauses, *_RESHAPING]
    if own:
        sources += [*own, *_RESHAPING, instances.instantiate_clauses, instances.congruences]
    for source in (*sources, *_EVIDENT):
        with suppress(Refused):
            source(ground)
