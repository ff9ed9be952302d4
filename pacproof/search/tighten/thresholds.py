"""Estimating the best constant: moving a failing point so that it rules out ever more values."""

from __future__ import annotations

import math
from collections.abc import Mapping
from random import Random

from flint import arb, fmpq

from pacproof.kernel import Goal
from pacproof.kernel.oracles.interval import Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import Term, is_integer
from pacproof.search.prove import prover
from pacproof.search.refute.finite_models import flatten
from pacproof.search.refute.refuter import Refuter
from pacproof.search.sampling import ROUND, Gene, cuts, holds, rational, value_at
from pacproof.search.session import Session
from pacproof.search.tighten.tuning import Tunable

Values = dict[Term, fmpq]

_DRAWS, _STARTS = 120, 3
"""The points that are sampled, and those of them from which a climb starts."""
_FIRST_STEPS, _LAST_STEPS = 166, 1000
"""Of the climb from each start, and of the one that goes on from the best of them."""
_RESOLUTION = fmpq(1, 10**10)
_NEGLIGIBLE = fmpq(1, 10**40)
_LARGEST = 1e60
_SIZES = [
    *(fmpq(10) ** k for k in (-30, -20, -12, -8, -6, -4, -3, 4, 6, 8, 12, 20, 30)),
    *(fmpq(10) ** k * m for k in range(-2, 4) for m in (1, fmpq(3, 2), 2, 3, 5, 7)),
]


def refuter_of(goal: Goal, seconds: float) -> Refuter:
    return Refuter(flatten(goal), Session(prover.prove, seconds))


class Climb:
    """Its `rungs` are round levels in range, lowest first. They keep it from leaping a gap."""

    def __init__(self, family: Tunable, seconds: float) -> None:
        self.family, self.refuter = family, refuter_of(family.goal, seconds)
        self.variables = [x for x in self.refuter.flat.variables if x is not family.constant]
        self.limits, self.rng = family.limits, Random(2)
        self.ends = tuple(end for limit in self.limits for end in cuts(limit, family.constant))
        self.rungs = self._rungs()
        self.first = 0
        """How many of the lowest rungs no sample fails at."""

    @property
    def late(self) -> bool:
        return self.refuter.session.time_left < 0

    def _rungs(self) -> list[fmpq]:
        values = (value_at(Point({}), end) for end in self.ends)
        ends = [self.family.sign * rational(value) for value in values if value is not None]
        levels = [fmpq(0), *_SIZES, *(-size for size in _SIZES)]
        levels += [(a + b) / 2 for a in ends for b in ends]
        levels += [end + side * end / 10**6 for end in ends for side in (1, -1)]
        if self.family.whole:
            levels = [fmpq(n) for level in levels for n in (level.floor(), level.ceil())]
        return [level for level in sorted(set(levels)) if self._in_range(level)]

    def _in_range(self, level: fmpq) -> bool:
        point = Point({self.family.constant: self.family.sign * level})
        return all(holds(point, limit) for limit in self.limits)

    def _status(self, values: Values, level: fmpq) -> str:
        return self.refuter.status({**values, self.family.constant: self.family.sign * level})

    def _fails(self, values: Values, level: fmpq) -> bool:
        return self._status(values, level) == "false"

    def summit(self, seed: tuple[fmpq, Values] | None) -> tuple[fmpq, Values] | None:
        """The top of the lowest stretch of failing levels, and a point that fails there."""
        starts = [seed] if seed else self._starts()
        found = [self._climb(level, values, _FIRST_STEPS) for level, values in starts]
        return self._climb(*max(found, key=lambda pair: pair[0]), _LAST_STEPS) if found else None

    def spared(self, values: Values) -> list[fmpq]:
        """The rungs at which this point does no harm."""
        return [rung for rung in self.rungs[: self.first] if self._status(values, rung) == "fine"]

    def _starts(self) -> list[tuple[fmpq, Values]]:
        samples = self.refuter.sampler.draws(self.rng, _DRAWS if self.variables else 1, 0.15)
        points = [self._rounded(sample.values) for sample in samples] if self.variables else [{}]
        starts: list[tuple[fmpq, Values]] = []
        for rung in self.rungs:
            if self.late:
                break
            last = starts[-1][1:] if starts else ()
            failing = next((p for p in (*last, *points) if self._fails(p, rung)), None)
            if failing is not None:
                starts = [*(start for start in starts if start[1] != failing), (rung, failing)]
            elif not last:
                self.first += 1
            elif self._status(last[0], rung) == "fine":
                break
        return starts[-_STARTS:]

    def _rounded(self, values: Mapping[Term, Value]) -> Values:
        return {x: rational(values[x]) for x in self.variables}

    def _climb(self, level: fmpq, values: Values, steps: int) -> tuple[fmpq, Values]:
        level = self._pushed(values, level)
        for _ in range(steps if self.variables else 0):
            if self.late or (self.rungs and level >= self.rungs[-1]):
                break
            moved = self._moved(values, level)
            if moved is not None and self._fails(moved, level):
                values, level = moved, self._pushed(moved, level)
        return level, values

    def _pushed(self, values: Values, level: fmpq) -> fmpq:
        """How far above `level` this point goes on failing."""
        step = fmpq(1) if self.family.whole else abs(level) * _RESOLUTION or _NEGLIGIBLE
        if not self._fails(values, level + step):
            return level
        for high in (rung for rung in self.rungs if rung > level):
            if not self._fails(values, high):
                break
            level = high
        else:
            return level
        while high - level > max(abs(level) * _RESOLUTION, _NEGLIGIBLE) and not self.late:
            middle = (level + high) / 2
            middle = fmpq(middle.floor()) if self.family.whole else _shortened(float(middle))
            if not level < middle < high:
                break
            level, high = (middle, high) if self._fails(values, middle) else (level, middle)
        return level

    def _moved(self, values: Values, level: fmpq) -> Values | None:
        rng, moved = self.rng, dict(values)
        spread = rng.choice([1e-5, 1e-4, 1e-3, 1e-2, 1e-2, 0.1, 0.1, 0.5, 2, 10])
        chosen = rng.sample(self.variables, min(len(self.variables), rng.choice([1, 1, 2, 3])))
        stride, together = rng.gauss(0, spread), rng.random() < 0.4
        for x in chosen:
            stride = stride if together else rng.gauss(0, spread)
            old, kind = float(arb(values[x])), rng.random()
            new = old * math.exp(stride) if kind < 0.6 else old + stride
            if not (new == 0 or 1 / _LARGEST < abs(new) < _LARGEST):
                return None
            moved[x] = rng.choice(ROUND) if kind > 0.93 else _shortened(new)
            if is_integer(x):
                moved[x] = fmpq(moved[x].floor() + rng.choice([0, 1]))
        if rng.random() < 0.7 and self._allowed(moved, level):
            return moved
        # A step off a boundary is followed by one back onto it.
        x = rng.choice(self.variables)
        gene = Gene("edge", rng.random(), rng.gauss(0, 3), rng.random() < 0.3)
        fixed = {**moved, self.family.constant: self.family.sign * level}
        sample = self.refuter.sampler.decode([x], {x: gene}, fixed)
        return self._rounded(sample.values) if sample else None

    def _allowed(self, values: Values, level: fmpq) -> bool:
        point = Point({**values, self.family.constant: self.family.sign * level})
        sampler = self.refuter.sampler
        return sampler.allows(point, sampler.constraints)


def _shortened(number: float) -> fmpq:
    return fmpq(*number.as_integer_ratio())
