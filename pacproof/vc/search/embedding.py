"""From a labeling to integer points of ℓp that realise it. Floats propose; the kernel confirms."""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign, dist, isfinite
from random import Random
from typing import TypeAlias

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.triplets import (
    Space,
    Triplet,
    check_embedding,
    count_points,
    embedding_query,
    oriented,
)

Points: TypeAlias = tuple[tuple[int, ...], ...]

_MARGINS = (0.3, 0.1, 0.03, 0.3, 0.1, 0.003)
"""By how much a corrected triplet holds. Wide ones leave dead ends; narrow ones fit thin cells."""
_SWEEPS = 60
_OVERSHOOT = 1.4
_GRIDS = (4, 10, 30, 100, 1000, 10**5, 10**8, 10**14)


def find_embedding(
    space: Space,
    triplets: Sequence[Triplet],
    labeling: Sequence[int],
    *,
    attempts: int = 30,
    seed: int = 0,
    start: Sequence[Sequence[int]] | None = None,
) -> Points | None:
    """Points that the kernel has confirmed, or None, which does not show that there are none.

    The first attempt sets out from `start`, such as the points of a neighbouring labeling, and the
    others from random points. The same arguments give the same answer.

    >>> find_embedding(Space(1), [(0, 1, 2), (1, 0, 2)], [1, 0]) is not None
    True
    """
    if space.dim is None:
        raise ValueError("an embedding needs a dimension")
    demands, size = oriented(triplets, labeling), count_points(triplets)
    if not demands:
        return ()
    p = 1.0 if space.dim == 1 else float(space.p)
    random = Random(seed)
    for attempt in range(attempts):
        if start and not attempt:
            unit = max(abs(value) for row in start for value in row) or 1
            points = [[2 * x / unit + random.gauss(0, 1e-6) for x in row] for row in start]
        else:
            points = [[random.gauss(0, 1) for _ in range(space.dim)] for _ in range(size)]
        # Thin cells take longer to enter, so later attempts are more patient.
        sweeps = _SWEEPS * min(1 + attempt // len(_MARGINS), 10)
        try:
            settled = _relax(points, demands, p, _MARGINS[attempt % len(_MARGINS)], sweeps, random)
        except (OverflowError, ZeroDivisionError):
            continue
        if settled and (exact := _rounded(space, points, triplets, labeling)):
            return exact
    return None


def solve_embedding(
    space: Space, triplets: Sequence[Triplet], labeling: Sequence[int], effort: int
) -> Points | None:
    """As `find_embedding`, from a model of z3's. Call it where it can be killed."""
    script, names, engine = embedding_query(space, triplets, labeling)
    answer, values = solver.check(script, engine, effort, names)
    if answer != "sat" or len(values) != len(names) or space.dim is None:
        return None
    rows = [list(map(float, values[i : i + space.dim])) for i in range(0, len(names), space.dim)]
    return _rounded(space, rows, triplets, labeling)


def _relax(
    points: list[list[float]],
    demands: list[Triplet],
    p: float,
    margin: float,
    sweeps: int,
    random: Random,
) -> bool:
    """Project onto one violated inequality after another (the Agmon-Motzkin relaxation method)."""

    def distance(one: list[float], other: list[float]) -> float:
        gaps = [abs(s - t) for s, t in zip(one, other, strict=True)]
        longest = max(gaps)
        return longest and longest * float(sum((gap / longest) ** p for gap in gaps) ** (1 / p))

    measure = dist if p == 2 or len(points[0]) == 1 else distance
    rows = [(points[a], points[near], points[far]) for a, near, far in demands]
    for _ in range(sweeps):
        settled = True
        for anchor, near, far in rows:
            short, long = measure(anchor, near), measure(anchor, far)
            if long - short > margin / 10:
                continue
            settled = False
            pull, push = _slope(near, anchor, short, p), _slope(far, anchor, long, p)
            steepness = sum(u * u + v * v + (u - v) ** 2 for u, v in zip(pull, push, strict=True))
            step = _OVERSHOOT * (short - long + margin) / steepness
            for axis, (u, v) in enumerate(zip(pull, push, strict=True)):
                near[axis] -= step * u
                far[axis] += step * v
                anchor[axis] += step * (u - v)
        if settled:
            return True
        random.shuffle(rows)
    return False


def _slope(point: list[float], anchor: list[float], length: float, p: float) -> list[float]:
    """The gradient, at the point, of its distance from the anchor."""
    gaps = [(s - t) / length for s, t in zip(point, anchor, strict=True)]
    return gaps if p == 2 else [copysign(abs(gap) ** (p - 1), gap) for gap in gaps]


def _rounded(
    space: Space, points: list[list[float]], triplets: Sequence[Triplet], labeling: Sequence[int]
) -> Points | None:
    """On the coarsest grid that keeps the labels, so that a reader can check them by hand."""
    corner = [min(axis) for axis in zip(*points, strict=True)]
    moved = [[x - low for x, low in zip(row, corner, strict=True)] for row in points]
    if not all(isfinite(x) for row in moved for x in row):
        return None
    width = max(map(max, moved)) or 1.0
    for grid in _GRIDS:
        exact = tuple(tuple(round(x / width * grid) for x in row) for row in moved)
        if len(set(exact)) < len(exact) and grid != _GRIDS[-1]:
            continue
        try:
            check_embedding(space, exact, triplets, labeling)
        except Refused:
            continue
        return exact
    return None
