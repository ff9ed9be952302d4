"""``forall`` and ``Sup`` over all integers, reals or vectors, by sampling. It proves nothing.

The samples are a grid, the numbers and vectors in sight, points far out and a hair apart, and the
places where a comparison turns, which bisection finds. So "false" and "undefined" come with a
point, while "true" can miss a narrow exception or an irrational one. A supremum is the best sample,
improved by climbing. If no sample attains it, it is a short fraction or the answer is `Unsure`.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from random import Random

from mpmath import mp

from tests.differential.arithmetic import ONE, ZERO, Unsure, real

_GRID = [*map(Fraction, ["0", "1", "-1", "1/2", "3", "-4", "1/5", "-1/2", "2", "-2", "9/10", "30"])]
_GRID += [Fraction(-30), *(Fraction(k, 3) for k in range(-18, 19))]
_FAR = Fraction(10**20)
_MOST_BISECTIONS = 400


@dataclass(frozen=True)
class Space:
    """What a bound variable ranges over."""

    sort: str
    marks: tuple
    """The numbers and vectors in sight, the most telling first."""
    dimension: int = 1
    inner: int = 0
    """How deeply more such variables are nested in the body."""


class Sampler:
    """An evaluator tells it of each sign that matters, and of each number that it rounds."""

    def __init__(self, dense=True):
        self.dense, self.roundings = dense, 0
        self._signs, self._enclosing = None, []

    def note(self, x):
        if self._signs is not None:
            self._signs.append((x > 0) - (x < 0))

    def forall(self, holds, space):
        """An undefined sample outweighs a false one, so a dense sampler evaluates them all."""
        holds, space = _on_a_line(holds, space)
        found = self._explored(holds, space, stop=not self.dense)
        if not self.dense and (not all(found.values()) or len(self._enclosing) + space.inner > 1):
            return all(found.values())
        near = [*self._enclosing, *([] if self._enclosing or space.inner else found)]
        for x in _extremes(space, near, _FAR):
            roundings = self.roundings
            with suppress(Unsure):
                truth = self._probe(holds, x)[0]
                # So far out, rounding makes 1 + exp(x) > 1 look false.
                found[x] = truth or self.roundings > roundings
        return all(found.values())

    def supremum(self, value, space):
        """`value` gives None off the set. So does this, if the set is empty or has no bound."""
        value, space = _on_a_line(value, space)
        found, digits = self._explored(value, space), mp.dps // 5
        start = max(found, key=lambda x: _rank(found[x]))
        bests = [found[start]]
        for level in (1, 2, 3):
            points = _extremes(space, found, Fraction(10 ** (level * digits)))
            bests.append(max(bests[-1], *(self._probe(value, x)[0] for x in points), key=_rank))
        if bests[1] is not None:
            first, second = (_gap(b, a) for a, b in pairwise(bests[1:]))
            if real(second) > max(0.9 * real(first), mp.mpf(10) ** -digits):
                return None
        best = max(bests[-1], self._climbed(value, space, start, found[start]), key=_rank)
        if best is None or (bests[0] is not None and _gap(best, bests[0]) <= 0):
            return bests[0]
        return _snapped(best, digits)

    def _probe(self, f, x):
        outer, self._signs = self._signs, []
        self._enclosing.append(x)
        try:
            return f(x), self._signs
        finally:
            self._signs = outer
            self._enclosing.pop()

    def _explored(self, f, space, stop=False):
        nesting = len(self._enclosing) + space.inner
        budget = (99, 24, 10, 5) if self.dense else (30, 9, 6, 4)
        marks = (*self._enclosing[::-1], *space.marks)
        seen = {}
        for x in _ordinary(replace(space, marks=marks), budget[min(nesting, 3)]):
            seen[x] = self._probe(f, x)
            if stop and not seen[x][0]:
                return {x: False}
        if space.sort != "vector" and not space.inner and nesting <= self.dense:
            self._bisect(f, space.sort, seen)
        return {x: result for x, (result, _) in seen.items()}

    def _bisect(self, f, sort, seen):
        """Adds the zeros of comparisons, and a point between each two neighbours."""
        left = _MOST_BISECTIONS
        waiting = [(a, b, 0) for a, b in pairwise(sorted(seen))]
        while waiting and left:
            a, b, depth = waiting.pop(0)
            turn = next((s * t for s, t in zip(seen[a][1], seen[b][1], strict=False) if s != t), 1)
            if turn > 0 or depth > (60 if turn else 3) or (sort == "int" and b - a < 2):
                continue
            x = _simplest(a + (b - a) / 8, b - (b - a) / 8)
            seen[x], left = self._probe(f, x), left - 1
            # Beside a zero, a few steps are enough to see a second comparison turn.
            depth = 0 if turn and 0 in seen[x][1] and depth < 60 and _is_short(x) else depth + 1
            waiting += [(a, x, depth), (x, b, depth)]

    def _climbed(self, value, space, x, best):
        rng, step, hair = Random(0), ONE, Fraction(1, 10 ** (mp.dps // 5 * 3))
        for _ in range(0 if best is None else 8 * mp.dps):
            if not (ONE if space.sort == "int" else hair) <= step < 1 / hair:
                break
            tries = [_moved(x, step, way) for way in _directions(space, rng)]
            y, found = max(
                ((y, self._probe(value, y)[0]) for y in tries), key=lambda p: _rank(p[1])
            )
            if found is not None and _gap(found, best) > 0:
                x, best, step = y, found, 2 * step
            else:
                step /= 2 if space.sort == "int" else 8
        return best


def _on_a_line(f, space):
    if space.sort != "vector" or space.dimension > 1:
        return f, space
    return lambda x: f((x,)), replace(space, sort="real")


def _exact(marks):
    """The rational numbers, coordinates included, and the rational vectors."""
    rows = [x if type(x) is tuple else (x,) for x in marks]
    rows = [row for row in rows if all(type(x) is Fraction for x in row)]
    return [x for row in rows for x in row], [row for row in rows if row in marks]


def _ordinary(space, count):
    numbers, vectors = _exact(space.marks)
    if space.sort == "vector":
        rng, size = Random(1), space.dimension
        own = [(*v, *[ZERO] * size)[:size] for v in vectors]
        own += [_times(c, v) for v in own if any(v) for c in (-ONE, 1 / _length(v), ONE / 2)]
        grid = [(ZERO,) * size, (ONE,) * size, *_directions(space, rng)]
        grid += [tuple(rng.choice(_GRID) for _ in range(size)) for _ in range(count)]
    elif space.sort == "int":
        own = [Fraction(math.floor(x) + k) for k in (0, 1, -1) for x in numbers if abs(x) < 1000]
        grid = [Fraction((k + 1) // 2 * (-1) ** (k + 1)) for k in range(25)]
    else:
        own, grid = [x + k / ONE / 1000 for k in (0, -1, 1, -1000, 1000) for x in numbers], _GRID
    grid = list(dict.fromkeys(grid))[:count]
    return [*grid, *[x for x in dict.fromkeys(own) if x not in grid][: count // 2]]


def _extremes(space, near, far):
    """Far out, and a hair to each side of those that are `near`."""
    ways = _directions(space, Random(2))
    origin = (ZERO,) * space.dimension if space.sort == "vector" else ZERO
    points = [_moved(origin, far, way) for way in ways]
    alike = (x for x in near if type(x) is type(origin) and space.sort != "int")
    return points + [_moved(x, 1 / far, way) for x in alike for way in ways[:4]]


def _directions(space, rng):
    if space.sort != "vector":
        return [ONE, -ONE]
    size = space.dimension
    ways = [tuple(Fraction(j == k) for j in range(size)) for k in range(size)]
    ways += [tuple(Fraction(rng.randint(-8, 8), 8) for _ in range(size)) for _ in range(3)]
    return [_times(sign, way) for way in ways for sign in (1, -1)]


def _moved(x, step, way):
    if type(x) is not tuple:
        return x + step * way
    return tuple(a + step * b for a, b in zip((*x, *[ZERO] * len(way)), way, strict=False))


def _times(c, vector):
    return tuple(c * x for x in vector)


def _length(vector):
    """Exact if it is rational."""
    square = sum(x * x for x in vector)
    return Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))


def _rank(x):
    return -mp.inf if x is None else real(x)


def _gap(x, y):
    """``x - y``, or 0 if that is no more than the error of rounding."""
    if type(x) is type(y) is Fraction:
        return x - y
    x, y = real(x), real(y)
    return x - y if abs(x - y) > 1000 * mp.eps * abs(x) else ZERO


def _is_short(x):
    return x.denominator < 10**6


def _simplest(low, high):
    """The fraction with the least denominator from one to the other."""
    if low <= 0 <= high:
        return ZERO
    if high < 0:
        return -_simplest(-high, -low)
    wholes = []
    while math.ceil(low) > high:
        wholes.append(math.floor(low))
        low, high = 1 / (high - wholes[-1]), 1 / (low - wholes[-1])
    x = Fraction(math.ceil(low))
    for whole in reversed(wholes):
        x = whole + 1 / x
    return x


def _snapped(x, digits):
    radius = Fraction(1, 10 ** (digits * 5 // 2))
    if abs(real(x)) < real(radius):
        return ZERO
    if abs(real(x)) < 10**digits:
        x = x if type(x) is Fraction else Fraction(mp.nstr(x, mp.dps))
        if (short := _simplest(x - radius, x + radius)).denominator < 10**digits:
            return short
    raise Unsure("a supremum that is neither attained at a sample nor a short fraction")
