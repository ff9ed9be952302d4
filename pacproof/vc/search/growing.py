"""Grows a shattered set in ℓp, one triplet at a time, with a swarm of random configurations.

The swarm is spread evenly over the labelings of the set so far and then shaken, which reaches
labelings far too rare for plain sampling.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import Any, TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from pacproof.vc.certificates.dimension import all_triplets, pair_bound
from pacproof.vc.certificates.triplets import (
    Labeling,
    Space,
    Triplet,
    Unrealised,
    check_shattered,
    pair,
)
from pacproof.vc.search.embedding import Points

Array: TypeAlias = NDArray[Any]
Witnessed: TypeAlias = tuple[list[Triplet], dict[Labeling, Points]]

_GRID = 10**5
_MARGIN = 1e-9
_SHAKES, _SWAPS = 4, 12


class _Swarm:
    def __init__(self, n: int, dim: int, p: float, seed: int) -> None:
        self.random, self.p = np.random.default_rng(seed), p
        self.triplets, pairs = all_triplets(n), list(combinations(range(n), 2))
        self.ends = np.array(pairs).T
        self.near = [pairs.index(pair(a, y)) for a, y, _ in self.triplets]
        self.far = [pairs.index(pair(a, z)) for a, _, z in self.triplets]
        self.points, self.labels = self._label(self.random.normal(size=(n, dim, 3000)) * _GRID)

    def _label(self, points: Array) -> tuple[Array, Array]:
        """The configurations (on the last axis) without a near tie, and their labels."""
        points = points.round()
        lead = self._lead(points)
        clear = np.abs(lead).min(axis=0) > _MARGIN
        return points.compress(clear, axis=2), (lead > 0).compress(clear, axis=1)

    def _lead(self, points: Array) -> Array:
        """For each triplet, a number that is positive when its label is 1."""
        gaps = np.abs(points[self.ends[0]] - points[self.ends[1]]) + 1e-300
        if self.p in (1, 2):
            lengths = np.log((gaps**self.p).sum(axis=1) + 1e-300)
        else:
            widest = gaps.max(axis=1, keepdims=True)  # factored out, or a large p would overflow
            lengths = np.log(widest[:, 0]) + np.log(((gaps / widest) ** self.p).sum(1)) / self.p
        lead: Array = lengths[self.far] - lengths[self.near]
        return lead

    def coarsened(self, chosen: list[int], points: Array) -> Array:
        """Each on a small grid that keeps its labels, so that a reader can check it by hand."""
        signs = np.sign(self._lead(points)[chosen])
        shapes = points - points.min(axis=0)
        shapes /= shapes.max(axis=(0, 1))
        for grid in (1000, 100, 20):
            rough = (shapes * grid).round()
            same = (self._lead(rough)[chosen] * signs > _MARGIN).all(axis=0)
            points = np.where(same, rough, points)
        return points

    def cells(self, chosen: list[int]) -> Array:
        code = np.zeros(self.labels.shape[1], np.intp)
        for i in chosen:
            code = 2 * code + self.labels[i]
        return code

    def shake(self, chosen: list[int]) -> int:
        """Even out the cells, and add a moved copy of each member. Returns the empty cells."""
        code = self.cells(chosen)
        sizes = np.bincount(code, minlength=1 << len(chosen))
        quota = max(4 if len(chosen) > 10 else 8, 2000 >> len(chosen))
        order = np.argsort(code + self.random.random(len(code)))
        starts, filled = np.cumsum(sizes) - sizes, np.flatnonzero(sizes)
        kept = order[(starts[filled, None] + np.arange(quota) % sizes[filled, None]).ravel()]
        # An empty cell is most easily entered from one that differs from it in a single label.
        beside = np.flatnonzero(sizes == 0)[:, None] ^ (1 << np.arange(len(chosen)))
        beside = beside[sizes[beside] > 0]
        parents = kept
        if len(beside):
            beside = self.random.choice(beside, len(kept))
            offsets = self.random.integers(sizes[beside])
            parents = np.concatenate([kept, order[starts[beside] + offsets]])
        moved = self.points.take(parents, axis=2)
        # Renaming the points turns a rare shape into one for a far-off cell, at no cost.
        n, third = len(moved), len(kept) // 3
        renamings = self.random.random((n, 1, third)).argsort(axis=0)
        renamed = self.random.choice(len(kept), third, replace=False)
        moved[:, :, renamed] = np.take_along_axis(moved[:, :, renamed], renamings, axis=0)
        steps = _GRID * 10 ** self.random.uniform(-2, 0, len(parents))
        moved, labels = self._label(moved + self.random.normal(size=moved.shape) * steps)
        self.points = np.concatenate([self.points.take(kept, axis=2), moved], axis=2)
        self.labels = np.concatenate([self.labels.take(kept, axis=1), labels], axis=1)
        return int((np.bincount(self.cells(chosen), minlength=len(sizes)) == 0).sum())

    def fills(self, chosen: list[int]) -> bool:
        """Shake until no cell is empty, or their number has stopped falling."""
        history = [self.shake(chosen)]
        while history[-1]:
            patience = _SHAKES * (3 if history[-1] <= 2 else 1)
            if len(history) > patience and history[-1] > 0.8 * history[-1 - patience]:
                return False
            history.append(self.shake(chosen))
        return True

    def best_addition(self, chosen: list[int], barred: set[int]) -> int:
        """The triplet that splits the cells most evenly, up to a little noise."""
        code, size = 2 * self.cells(chosen), 2 << len(chosen)
        sizes = np.array([np.bincount(code + row, minlength=size) for row in self.labels])
        scores = np.log(sizes + 0.5).mean(axis=1) + self.random.normal(0, 0.01, len(sizes))
        scores[[*chosen, *barred]] = -np.inf
        return int(scores.argmax())


def grow(n: int, dim: int, p: str, seed: int, to_beat: int) -> Witnessed:
    """A kernel-checked shattered set of more than `to_beat` triplets, or an empty one."""
    space = Space(dim, fmpq(p))
    swarm = _Swarm(n, dim, float(space.p), seed)
    chosen: list[int] = []
    barred: set[int] = set()
    records: list[tuple[list[int], Array]] = []
    swaps = 0
    while len(chosen) < pair_bound(n) and swaps <= _SWAPS and swarm.labels.size:
        trial = [*chosen, swarm.best_addition(chosen, barred)]
        if swarm.fills(trial):
            chosen = trial
            if len(chosen) > len(records):
                _, rows = np.unique(swarm.cells(chosen), return_index=True)
                records.append((list(chosen), swarm.points[:, :, rows]))
                swaps = 0
        else:
            swaps += 1
            barred = {trial[-1]}
            if chosen:
                barred.add(chosen.pop(int(swarm.random.integers(len(chosen)))))
        swarm.shake(chosen)
    for chosen, fine in reversed(records[to_beat:]):
        triplets, points = [swarm.triplets[i] for i in chosen], swarm.coarsened(chosen, fine)
        with suppress(Unrealised):
            return witnessed(space, triplets, points.transpose(2, 0, 1).astype(np.int64).tolist())
    return [], {}


def witnessed(
    space: Space, triplets: list[Triplet], offers: Iterable[Sequence[Sequence[int]]]
) -> Witnessed:
    """Have the kernel check points for each labeling, offered in binary order."""
    labelings = product((0, 1), repeat=len(triplets))
    embeddings = {
        labeling: tuple(map(tuple, rows)) for labeling, rows in zip(labelings, offers, strict=False)
    }
    check_shattered(space, triplets, embeddings.get)
    return triplets, embeddings
