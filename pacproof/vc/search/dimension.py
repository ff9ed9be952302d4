"""The VC dimension of all triplets on n points: exactly, or between certified bounds."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

from pacproof.kernel import Assumption, Refused
from pacproof.vc.certificates.dimension import chained, pair_bound
from pacproof.vc.certificates.triplets import (
    Labeling,
    Space,
    Triplet,
    check_forest,
    check_shattered,
    count_points,
)
from pacproof.vc.search.embedding import Points
from pacproof.vc.search.shattering import space_of

if TYPE_CHECKING:
    from pacproof.vc.search.workers import Workers

MAX_POINTS = 10**18
SEARCHED_POINTS = 6
"""The triplets on this many points fit in 64 bits. More are covered by copies."""
LISTED_TRIPLETS = 200_000
_SEARCHED_DIMENSIONS = 6
_PATIENT_POINTS = 20
"""With more, the bracket is so wide that the slow search on six points is not worth its time."""
_CHUNK = 400


@dataclass(frozen=True)
class TripletVC:
    """``lower <= VC <= upper``, and why."""

    points: int
    space: Space
    shattered_set: tuple[Triplet, ...]
    upper: int
    lower_method: str
    upper_method: str = "more triplets than that close a cycle of pairs"
    rests_on: tuple[Assumption, ...] = ()
    labelings: int | None = None
    """On the line: how many labelings of all the triplets are realisable."""
    stopped: str | None = None
    """Why the bounds do not meet."""
    embeddings: Mapping[Labeling, Points] = field(default_factory=dict, repr=False)
    """In ℓp: points for each labeling of the set, or of its first copy. Omitted axes are 0."""

    @property
    def lower(self) -> int:
        return len(self.shattered_set)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


def triplet_vc(
    points: int,
    dim: int | None = None,
    p: int | str | Fraction | None = None,
    *,
    timeout: float = 600.0,
    tries: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[TripletVC, str], None] | None = None,
) -> TripletVC:
    """The VC dimension of the triplets on `points` points, for any metric or for ℓp in `dim`.

    `tries` counts the random searches for a shattered set. `progress` is called with the bounds
    so far and the work in hand, at once on each improvement. Bad arguments raise `ValueError`.

    >>> found = triplet_vc(5)
    >>> found.lower, found.upper
    (9, 9)
    """
    for name, value, least in (("points", points, 3), ("tries", tries, 1), ("jobs", jobs, 1)):
        if (value is not None or name == "points") and (type(value) is not int or value < least):
            raise ValueError(f"{name} must be an integer, and at least {least}")
    if points > MAX_POINTS:
        raise ValueError("points must be at most 10^18")
    if not timeout > 0:
        raise ValueError("timeout must be above 0")
    space = space_of(dim, p)
    if dim is None:
        return _any_metric(points)

    from pacproof.vc.search import workers

    deadline = time.monotonic() + timeout
    search = _Search(points, space, progress)
    if scheduler is None:
        place = workers.local(jobs, deadline, search.tell)
    else:
        place = workers.cluster(scheduler, deadline, search.tell)
    try:
        with place as running:
            stopped = search.run(running, tries)
    except (workers.Stopped, Refused) as stop:
        stopped = str(stop)
    return replace(search.found, stopped=None if search.found.exact else stopped)


def _any_metric(n: int) -> TripletVC:
    """Each pair {y, z} other than {0, 1} hangs from the pair {0, y}, or {0, z} from {0, 1}."""
    tree = ((y, 0, z) if y else (0, 1, z) for z in range(2, n) for y in range(z))
    forest = tuple(islice(tree, LISTED_TRIPLETS))
    check_forest(forest)
    found = TripletVC(n, Space(), forest, pair_bound(n), "the triplets form a forest on the pairs")
    return found if found.exact else replace(found, stopped=_too_long())


def _too_long() -> str:
    return f"a shattered set is listed and checked only up to {LISTED_TRIPLETS} triplets"


class _Search:
    def __init__(
        self, n: int, space: Space, progress: Callable[[TripletVC, str], None] | None
    ) -> None:
        self.n, self.space, self.progress = n, space, progress
        self.found = TripletVC(n, space, (), pair_bound(n), "")
        self.doing = "starting"
        # One triplet on a line, which every ℓp contains, so that there is a bound from the start.
        first: dict[Labeling, Points] = {(0,): ((0,), (2,), (1,)), (1,): ((0,), (1,), (2,))}
        check_shattered(Space(1), [(0, 1, 2)], first.get)
        self.improve([(0, 1, 2)], first)

    def tell(self, doing: str | None = None) -> None:
        self.doing = doing or self.doing
        if self.progress:
            self.progress(self.found, self.doing)

    def improve(self, checked: list[Triplet], embeddings: Mapping[Labeling, Points]) -> None:
        """Take a set that the kernel has found shattered, in as many copies as the points allow."""
        if not checked:
            return
        copies = (self.n - 1) // (count_points(checked) - 1)
        copies = min(copies, LISTED_TRIPLETS // len(checked))
        if copies * len(checked) > self.found.lower:
            method = f"exact points realise each of the {2 ** len(checked)} labelings"
            if copies > 1:
                method += f" of the first {len(checked)}, and the rest are copies in a chain"
            triplets = tuple(chained(checked, copies))
            self.found = replace(
                self.found, shattered_set=triplets, lower_method=method, embeddings=embeddings
            )
            self.tell()

    def run(self, workers: Workers, tries: int | None) -> str:
        """Returns why the bounds may not meet."""
        if self.space.dim == 1 and self.n <= SEARCHED_POINTS:
            self.grow(workers, self.n, tries or 2)
            self.exhaust_line(workers)
            return ""
        if self.n <= SEARCHED_POINTS:
            # Only below six points is a search quick, and likely to meet the upper bound.
            tries = tries or (8 if self.n == SEARCHED_POINTS else 60)
            self.grow(workers, self.n, tries)
            return f"{tries} random searches found no larger set"
        largest = SEARCHED_POINTS if tries or self.n <= _PATIENT_POINTS else SEARCHED_POINTS - 1
        for n in range(4, largest + 1):
            self.grow(workers, n, tries or 2)
        if self.found.lower + pair_bound(largest) > LISTED_TRIPLETS:
            return _too_long()
        return f"shattered sets were searched for on {largest} points at a time"

    def grow(self, workers: Workers, n: int, tries: int) -> None:
        from pacproof.vc.search.growing import grow

        # A lower dimension sits inside a higher one, with the other coordinates at 0.
        dim = min(self.space.dim or 1, _SEARCHED_DIMENSIONS)
        self.tell(f"random search 1 of {tries}")
        for first in range(0, tries, _CHUNK):
            seeds = range(first, min(first + _CHUNK, tries))
            to_beat = self.found.lower if self.n == n else 0
            calls = [(n, dim, str(self.space.p), seed, to_beat) for seed in seeds]
            answers: Any = workers.run(grow, calls)
            with closing(answers):
                for seed, answer in zip(seeds, answers, strict=True):
                    self.improve(*answer)
                    if len(answer[0]) == pair_bound(n):
                        return
                    self.tell(f"random search {min(seed + 2, tries)} of {tries}")

    def exhaust_line(self, workers: Workers) -> None:
        import numpy as np

        from pacproof.vc.search import orbits

        self.tell("listing the labelings of the line")
        [(chambers, count)] = workers.run(orbits.list_chambers, [(self.n,)])
        self.found = replace(self.found, labelings=count)
        target, size, level, smaller = self.found.lower + 1, 0, [0], np.zeros(0, np.uint64)
        while level and not self.found.exact:
            survivors: list[int] = []
            larger: set[int] = set()
            starts = range(0, len(level), _CHUNK)
            calls = [(self.n, chambers, target, smaller, level[i : i + _CHUNK]) for i in starts]
            for start, (kept, grown) in zip(starts, workers.run(orbits.expand, calls), strict=True):
                survivors += kept
                larger |= grown
                self.tell(f"sets of {size}: {min(start + _CHUNK, len(level))} of {len(level)}")
            if survivors and size >= target:
                [answer] = workers.run(orbits.certify, [(self.n, chambers, survivors[0])])
                self.improve(*answer)
                target = size + 1
            size, level, smaller = size + 1, sorted(larger), np.array(survivors, np.uint64)
        if self.found.exact:
            return
        search = Assumption(
            "search",
            f"no {target} triplets are shattered by the renamings of the {len(chambers)} chambers",
            "an exhaustive search up to renaming the points, which the kernel does not repeat",
        )
        method = f"z3 shows that {len(chambers)} chambers are all, and they give {count} labelings"
        self.found = replace(self.found, upper=target - 1, upper_method=method, rests_on=(search,))
