"""The ranges of an exhaustion, and of a grid of evidence."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pacproof.logic.term import MIRRORED, is_integer
from pacproof.proofs.model.proof import Grid, Proof, Statement, Step
from pacproof.search.outcome import Hint
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import Syntax
from pacproof.theories.finite.extent import CaseBox, Extent, Span

INTEGER = re.compile(r"-?\d{1,100}")


@dataclass(frozen=True)
class Exhausted(Extent):
    """The integers that some hypotheses and conditions allow."""

    bounds: tuple[Statement, ...]

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        integers = {x.name for bound in self.bounds for x in bound.term.free if is_integer(x)}
        return (box_where((bound.formula.syntax for bound in self.bounds), integers),)

    def __str__(self) -> str:
        return " and ".join(bound.text for bound in self.bounds)


@dataclass(frozen=True)
class Sampled(Extent):
    """The points of a grid."""

    grid: Grid

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        return (CaseBox(self._axes),)

    def __str__(self) -> str:
        axes = self._axes.items()
        return " and ".join(f"{x} = {', '.join(in_order(values))}" for x, values in axes)

    @property
    def _axes(self) -> dict[str, frozenset[str]]:
        axes: dict[str, set[str]] = {}
        for name, value in {pair for point in self.grid.points for pair in point}:
            axes.setdefault(describe(name), set()).add(describe(value))
        return {name: frozenset(axes[name]) for name in sorted(axes)}


def exhausted(step: Step, proof: Proof) -> Exhausted | None:
    """None unless the step is by exhaustion, and something bounds the variables that it tries."""
    if not isinstance(step.reason, Hint) or step.reason.method != "exhaustion":
        return None
    given = (*proof.hypotheses, *(c for block in step.blocks for c in block.conditions))
    bounds = tuple(c for c in given if not c.term.free.isdisjoint(step.reason.variables))
    return Exhausted(bounds) if bounds else None


def in_order(values: Iterable[str]) -> list[str]:
    """A fixed order, which is the rising one for natural numbers."""
    return sorted(values, key=lambda value: (len(value), value))


def box_where(conditions: Iterable[Syntax], integers: Collection[str]) -> CaseBox:
    """Where all hold. A comparison of one of the `integers` with a whole number bounds it."""
    lows: dict[str, list[int]] = {}
    highs: dict[str, list[int]] = {}
    others = set()
    for condition in _conjuncts(conditions):
        if condition.kind != "chain":
            others.add(str(condition))
            continue
        sides = pairwise(map(str, condition.args))
        for (left, right), relation in zip(sides, condition.operators, strict=True):
            name, sign, limit = left, relation, right
            if right in integers:
                name, sign, limit = right, MIRRORED[relation], left
            if name not in integers or sign == "!=" or not INTEGER.fullmatch(limit):
                others.add(f"{left} {relation} {right}")
                continue
            if "<" not in sign:
                lows.setdefault(name, []).append(int(limit) + (sign == ">"))
            if ">" not in sign:
                highs.setdefault(name, []).append(int(limit) - (sign == "<"))
    spans = {
        name: Span(max(lows.get(name, ()), default=None), min(highs.get(name, ()), default=None))
        for name in sorted({*lows, *highs})
    }
    return CaseBox(spans, frozenset(others))


def _conjuncts(conditions: Iterable[Syntax]) -> Iterator[Syntax]:
    for condition in conditions:
        yield from _conjuncts(condition.args) if condition.kind == "and" else [condition]
