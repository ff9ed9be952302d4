"""Drawing round values for many variables, where solving for each would take too long."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from flint import fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point
from pacproof.logic.term import Term, is_integer


def numbers(text: str) -> list[fmpq]:
    return [fmpq(*map(int, word.split("/"))) for word in text.split()]


_PALETTES = (
    numbers("0 1 -1 2 1/2"),
    numbers("0 1"),
    numbers("1 -1 2 -2 3 0 -3"),
    numbers("1/2 1/3 1/4 1/10 3/4 9/10 1/5"),
    numbers("3/5 4/5 -3/5 -4/5 0 1"),
    numbers("1 2 3 4 1/2 3/2"),
    numbers("10 100 1/10 1/100 -10 1 0"),
)
_VARIED = numbers("1/3 1/5 2/7 1/7 3/4 1/10 5/4 2 3 7 -1/2 -2 -5/3 -1/9")
_ALL = list(dict.fromkeys(value for palette in _PALETTES for value in palette))


class Dice:
    """Each variable in turn takes the first of some values that breaks no constraint so far."""

    def __init__(
        self,
        variables: Sequence[Term],
        constraints: Sequence[Term],
        only: Mapping[Term, Sequence[fmpq]],
    ) -> None:
        self._only, self._rng = only, Random(2)
        self._steps: list[tuple[Term, list[Term]]] = []
        left, placed = [c for c in constraints if c.free], set[Term]()
        while waiting := [x for x in variables if x not in placed]:
            nearest = min((c.free - placed for c in left), key=len, default={*waiting})
            x = next(x for x in waiting if x in nearest)
            placed.add(x)
            self._steps.append((x, [c for c in left if c.free <= placed]))
            left = [c for c in left if not c.free <= placed]

    def draws(self, count: int, varied: bool = False) -> Iterator[dict[Term, fmpq] | None]:
        """None for a draw that came to a dead end. If `varied`, values seldom coincide."""
        for _ in range(count):
            palette, values = _VARIED if varied else self._rng.choice(_PALETTES), dict[Term, fmpq]()
            placed = all(self._place(x, own, palette, values) for x, own in self._steps)
            yield values if placed else None

    def _place(
        self, x: Term, own: list[Term], palette: list[fmpq], values: dict[Term, fmpq]
    ) -> bool:
        rng = self._rng
        if x in self._only:
            # Mostly small ones, which read well; but a wrong constant shows at the extremes.
            lean = 0 if palette is _VARIED else -1 if max(palette) > 2 else 1 / 3
            options = sorted(self._only[x], key=lambda v: rng.random() + lean * abs(float(v)))
        else:
            first = palette if rng.random() < 0.8 else rng.choice(_PALETTES)
            options = [*rng.sample(first, len(first)), *rng.sample(_ALL, 12)]
        before = Point(values)
        for value in (v for v in dict.fromkeys(options) if v.q == 1 or not is_integer(x)):
            point = before.at(x, value)
            if not any(_fails(point, claim) for claim in own):
                values[x] = value
                return True
        return False


def _fails(point: Point, claim: Term) -> bool:
    try:
        return not point.truth(claim)
    except (Unsure, Undefined):
        return False
