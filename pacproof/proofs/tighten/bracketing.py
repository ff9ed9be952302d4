"""Which level to ask about next, so that few questions close in on a threshold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from flint import fmpq

TOLERANCE = fmpq(1, 1000)
_STRIDES = (fmpq(0), fmpq(1, 4000), fmpq(1, 100), fmpq(1, 5), *(fmpq(10) ** k for k in (1, 3, 6)))
_SMALL = fmpq(1, 10**6)
"""How near to 0 a bracket is taken, where no relative width can be reached."""


@dataclass
class Levels:
    """The claim is refuted at `low` and proved at `high`. All questions lie between the two."""

    whole: bool
    estimate: fmpq
    low: fmpq | None = None
    high: fmpq | None = None
    asked: set[fmpq] = field(default_factory=set)

    def next(self) -> fmpq | None:
        low, high = self.low, self.high
        if low is not None and high is not None and is_tight(low, high, self.whole):
            return None
        return next((level for level in self._candidates() if self._is_open(level)), None)

    def _is_open(self, level: fmpq) -> bool:
        return self._is_inside(level) and level not in self.asked

    def _candidates(self) -> Iterator[fmpq]:
        # The refutation first: it is quick, and is then at hand however the proofs go.
        for side in (-1, 1):
            if (self.low if side < 0 else self.high) is None:
                yield from self._outward(side)
        marks = [m for m in (self.low, self.high) if m is not None]
        marks = sorted([*marks, *(m for m in self.asked if self._is_inside(m))])
        # Between two undecided levels there is little hope.
        for low, high in pairwise(marks):
            if low == self.low or high == self.high:
                yield from self._between(low, high)

    def _is_inside(self, level: fmpq) -> bool:
        return (self.low is None or level > self.low) and (self.high is None or level < self.high)

    def _outward(self, side: int) -> Iterator[fmpq]:
        size = abs(self.estimate)
        strides = [stride * size for stride in _STRIDES] if size else [fmpq(0), _SMALL, fmpq(1)]
        for number, stride in enumerate(strides):
            level = self.estimate + side * stride
            unit = fmpq(1) if self.whole else _unit(level) / (10 if number == 1 else 1)
            below = (level / unit).floor() * unit
            yield below + unit if side > 0 and (size or self.whole) else below

    def _between(self, low: fmpq, high: fmpq) -> Iterator[fmpq]:
        width = high - low
        if self.whole:
            yield fmpq(((low + high) / 2).floor())
        elif low < 0 < high:
            yield fmpq(0)
        elif width > (min(abs(low), abs(high)) * TOLERANCE / 3 or _SMALL):
            unit = _unit(width) * 100
            yield ((low + high) / 2 / unit).floor() * unit


def is_tight(one: fmpq, other: fmpq, whole: bool) -> bool:
    width = abs(one - other)
    return bool(width <= 1 if whole else width <= TOLERANCE * min(abs(one), abs(other)))


def _unit(number: fmpq) -> fmpq:
    """The place of the fourth significant digit."""
    if number == 0:
        return _SMALL
    power = fmpq(10) ** (len(str(abs(number.p))) - len(str(number.q)))
    return (power if power <= abs(number) else power / 10) / 1000
