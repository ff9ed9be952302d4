"""A conditional mean on a finite sample space: the mean over the outcomes that look alike."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from pacproof.kernel.oracles.interval import Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import Term
from pacproof.theories.independence.evaluation import labels
from pacproof.theories.probability.spaces import average, column, once, outcomes


def conditional_value(point: Point, term: Term) -> Any:
    means = once(point, term, lambda: _at_each_outcome(point, term))
    outcome = point.outcome if term.random else outcomes(point)[0][1]
    if id(outcome) not in means:
        raise Unsure("it depends on the outcome")
    return means[id(outcome)]


def _at_each_outcome(point: Point, term: Term) -> dict[int, Any]:
    """By the identity of the outcome's row, which lives as long as the sample space."""
    space, values = outcomes(point), column(point, term.args[0])
    cells: dict[Hashable, list[int]] = {}
    for place, label in enumerate(labels(point, term.args[1])):
        cells.setdefault(label, []).append(place)
    means: dict[int, Any] = {}
    for cell in cells.values():
        value = average([space[k][0] for k in cell], [values[k] for k in cell])
        means.update((id(space[k][1]), value) for k in cell)
    return means
