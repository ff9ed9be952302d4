"""Settle the labelings of triplets in ℓp one by one, in processes that can be killed."""

from __future__ import annotations

import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile
from math import isqrt

from pacproof.kernel import Refused
from pacproof.vc.certificates.triplets import Labeling, Space, Triplet, check_impossible
from pacproof.vc.search.embedding import Points, find_embedding, solve_embedding
from pacproof.vc.search.workers import Stopped, local

_BATCH = 64
_ATTEMPTS, _EFFORT = 24, 300_000
_ROUNDS = 6
"""Each gives four times the attempts and z3 effort of the last to the labelings that are left."""
_LISTABLE = 40
"""With more triplets the labelings cannot all be met, and only an impossible one is sought."""
_GRACE = 0.7
_WAVE = 32


@dataclass
class Findings:
    embeddings: dict[Labeling, Points] = field(default_factory=dict)
    stuck: list[Labeling] = field(default_factory=list)
    clash: dict[int, int] = field(default_factory=dict)
    """Labels, by position, that the kernel has shown no embedding to realise together."""
    late: bool = False


def settle(
    space: Space,
    triplets: Sequence[Triplet],
    seconds: float,
    jobs: int | None,
    progress: Callable[[int, int], None] | None = None,
) -> Findings:
    """Stop at a clash, when every labeling is embedded, or when the time is up."""
    if len(triplets) > _LISTABLE:
        chosen = _crowded(triplets)
        part = settle(space, _renumbered([triplets[i] for i in chosen]), seconds, jobs)
        return Findings(clash={chosen[i]: label for i, label in part.clash.items()}, late=part.late)
    found, deadline = Findings(), time.monotonic() + seconds
    labelings: Iterable[Labeling] = _scattered(len(triplets))
    for level in range(_ROUNDS):
        work = partial(_settle_batch, space, triplets, level, deadline)
        stuck: list[Labeling] = []
        with closing(_answers(work, _batches(labelings, level), jobs, deadline)) as answers:
            for batch in answers:
                if batch.clash:
                    return batch
                found.embeddings.update(batch.embeddings)
                stuck += batch.stuck
                if progress:
                    progress(len(found.embeddings), 1 << len(triplets))
        found.stuck = [x for x in stuck or found.stuck if x not in found.embeddings]
        if not stuck or time.monotonic() >= deadline:
            break
        labelings = stuck
    found.late = time.monotonic() >= deadline
    return found


def _scattered(count: int) -> Iterator[Labeling]:
    """Every labeling once. Counting upwards would leave the last labels at 0 for too long."""
    size = 1 << count
    stride = (isqrt(5 * size * size) - size) // 2 | 1  # odd, and near size over the golden ratio
    for index in range(size):
        yield tuple(index * stride >> bit & 1 for bit in range(count))


def _batches(labelings: Iterable[Labeling], level: int) -> Iterator[list[Labeling]]:
    remaining = iter(labelings)
    while batch := list(islice(remaining, 1 if level else _BATCH)):
        yield batch


def _crowded(triplets: Sequence[Triplet]) -> list[int]:
    """The positions of triplets that share many points, where a clash is likeliest."""
    chosen = list(range(len(triplets)))
    while len(chosen) > _LISTABLE:
        uses = Counter(point for i in chosen for point in triplets[i])
        chosen.sort(key=lambda i: sorted(uses[point] for point in triplets[i]), reverse=True)
        del chosen[max(_LISTABLE, len(chosen) * (9 if len(chosen) < 2000 else 5) // 10) :]
    return sorted(chosen)


def _renumbered(triplets: Sequence[Triplet]) -> list[Triplet]:
    points = sorted({point for triplet in triplets for point in triplet})
    return [(points.index(a), points.index(y), points.index(z)) for a, y, z in triplets]


def _answers(
    work: Callable[[list[Labeling]], Findings],
    batches: Iterator[list[Labeling]],
    jobs: int | None,
    deadline: float,
) -> Generator[Findings, None, None]:
    """In the order asked, so that the certificate does not depend on which worker is faster."""
    timely = takewhile(lambda _: time.monotonic() < deadline, batches)
    if multiprocessing.current_process().daemon:
        # A worker may not have children, and can be killed itself.
        yield from map(work, timely)
        return
    with local(jobs, deadline + _GRACE, lambda: None) as workers, suppress(Stopped):
        while wave := [(batch,) for batch in islice(timely, _WAVE)]:
            yield from workers.run(work, wave)


def _settle_batch(
    space: Space, triplets: Sequence[Triplet], level: int, deadline: float, batch: list[Labeling]
) -> Findings:
    found, effort = Findings(), min(_EFFORT * 4 ** (level + 2 * _is_linear(space)), 10**9)
    for labeling in batch:
        if time.monotonic() >= deadline:
            break
        points = find_embedding(
            space, triplets, labeling, attempts=_ATTEMPTS * 4**level, seed=level
        )
        # Polynomials cost z3 seconds, so in the first round it sees one labeling at most.
        due = level or (not any(batch[0]) and not found.stuck)
        if not points and (_is_linear(space) or (due and isinstance(space.p, int))):
            found.clash = _clash(space, triplets, labeling, effort, deadline)
            if found.clash:
                break
            if level or _is_linear(space):
                points = solve_embedding(space, triplets, labeling, effort)
        if points:
            found.embeddings[labeling] = points
        else:
            found.stuck.append(labeling)
    return found


def _is_linear(space: Space) -> bool:
    return space.dim == 1 or space.p == 1


def _clash(
    space: Space, triplets: Sequence[Triplet], labeling: Labeling, effort: int, deadline: float
) -> dict[int, int]:
    """A few labels that are impossible together: z3 and the reader both do better with few."""

    def part(positions: list[int]) -> tuple[list[Triplet], list[int]]:
        return [triplets[i] for i in positions], [labeling[i] for i in positions]

    def impossible(positions: list[int]) -> bool:
        try:
            check_impossible(space, *part(positions), effort)
        except Refused:
            return False
        return True

    def unembedded(positions: list[int]) -> bool:
        return find_embedding(space, *part(positions), attempts=_ATTEMPTS) is None

    def shrunk(fails: Callable[[list[int]], bool], until: float) -> list[int]:
        core = everything
        for position in reversed(everything):
            rest = [i for i in core if i != position]
            if time.monotonic() < until and fails(rest):
                core = rest
        return core

    everything = list(range(len(triplets)))
    if _is_linear(space) and impossible(everything):
        # The answer is in hand, so leave time to deliver it.
        return {i: labeling[i] for i in shrunk(impossible, (time.monotonic() + deadline) / 2)}
    core = shrunk(unembedded, deadline)
    for positions in [core] if core == everything or _is_linear(space) else [core, everything]:
        if impossible(positions):
            return {i: labeling[i] for i in positions}
    return {}
