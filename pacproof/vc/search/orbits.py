"""The exhaustive search on the line: sets of triplets by size, one for each orbit of S_n.

A set of triplets, and a labeling of all of them, is a 64-bit mask over `all_triplets`.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations
from typing import TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from pacproof.kernel import Refused
from pacproof.vc.certificates.dimension import all_triplets, line_chambers
from pacproof.vc.certificates.triplets import Labeling, Space, check_embedding
from pacproof.vc.search.growing import Witnessed, witnessed

Masks: TypeAlias = NDArray[np.uint64]
Chambers: TypeAlias = tuple[tuple[Labeling, tuple[int, ...]], ...]
"""Each labeling by rising points, with such points."""
Cells: TypeAlias = list[Masks]
"""Labelings, grouped by what they do on a set of triplets."""

_KEPT_CELLS, _TESTED_CELLS, _TESTED_ROWS = 12, 6, 1000


class LabelingTable:
    """Every labeling that n points of the line give: each chamber, under each renaming."""

    def __init__(self, n: int, chambers: Chambers) -> None:
        self.triplets, self.chambers = all_triplets(n), chambers
        self.renamings = list(permutations(range(n)))
        position = {triplet: i for i, triplet in enumerate(self.triplets)}
        renamed = [[(s[a], s[y], s[z]) for s in self.renamings] for a, y, z in self.triplets]
        self.images: Masks = np.array(
            [[1 << position[a, min(y, z), max(y, z)] for a, y, z in row] for row in renamed],
            np.uint64,
        )
        flipped = np.array([[y > z for _, y, z in row] for row in renamed])
        labels = np.array([labeling for labeling, _ in chambers], bool)
        masks = np.zeros((len(chambers), len(self.renamings)), np.uint64)
        for i, image in enumerate(self.images):
            masks |= (labels[:, i, None] ^ flipped[i]) * image
        self.masks, self.sources = np.unique(masks.ravel(), return_index=True)
        self.columns = [(self.masks >> i & 1).astype(np.uint16) for i in range(len(position))]

    def members(self, mask: int) -> list[int]:
        return [i for i in range(len(self.triplets)) if mask >> i & 1]

    def cells(self, members: Sequence[int]) -> NDArray[np.uint16]:
        """What each labeling does on these triplets, as a binary number."""
        code = np.zeros(len(self.masks), np.uint16)
        for i in members:
            code += code
            code |= self.columns[i]
        return code

    def points(self, row: int) -> list[list[int]]:
        chamber, renaming = divmod(int(self.sources[row]), len(self.renamings))
        placed = zip(self.renamings[renaming], self.chambers[chamber][1], strict=True)
        return [[x] for _, x in sorted(placed)]


table = lru_cache(maxsize=1)(LabelingTable)


def list_chambers(n: int) -> tuple[Chambers, int]:
    """The kernel's chambers, and how many labelings they give when the points are renamed."""
    chambers = tuple((labels, _integers(labels, x)) for labels, x in line_chambers(n).items())
    return chambers, len(table(n, chambers).masks)


def _integers(labels: Labeling, x: list[fmpq]) -> tuple[int, ...]:
    """The same chamber on a coarse grid."""
    for doublings in range(200):
        points = tuple(int(((value - x[0]) * 2**doublings).round()) for value in x)
        with suppress(Refused):
            check_embedding(Space(1), [[v] for v in points], all_triplets(len(x)), labels)
            return points
    raise Refused("a chamber is too thin for integer points")


def expand(
    n: int, chambers: Chambers, target: int, smaller: Masks, sets: Sequence[int]
) -> tuple[list[int], set[int]]:
    """The `sets` that may grow to `target` shattered triplets, and what they may grow into next.

    `smaller` holds the survivors of the size before, sorted. A set is dropped only when no
    shattered set of `target` or more triplets can contain it. From that size on, the survivors are
    exactly the shattered sets.
    """
    known = table(n, chambers)
    survivors, larger = [], set()
    cache: dict[tuple[int, ...], Cells] = {}
    for mask in sets:
        members = known.members(mask)
        orbit = np.bitwise_or.reduce(known.images[members], axis=0)
        if members:
            subsets = (orbit ^ known.images[members]).min(axis=1)
            if (smaller.take(smaller.searchsorted(subsets), mode="clip") != subsets).any():
                continue
        additions = _additions(known, members, max(target - len(members), 0), cache)
        if additions is not None:
            survivors.append(mask)
            larger.update((orbit | known.images[additions]).min(axis=1).tolist())
    return survivors, larger


def _additions(
    known: LabelingTable, members: list[int], missing: int, cache: dict[tuple[int, ...], Cells]
) -> list[int] | None:
    """Each cell must be split `missing` more times. The smallest are the likeliest to fail."""
    cells = _smallest_cells(known, tuple(reversed(members)), cache)
    if len(cells[0]) < 1 << missing:
        return None
    if not missing and not np.bincount(known.cells(members), minlength=1 << len(members)).all():
        return None
    usable = np.ones(len(known.triplets), bool)
    usable[members] = False
    half = 1 << max(missing - 1, 0)
    for cell in cells[:_TESTED_CELLS]:
        if len(cell) > _TESTED_ROWS:
            break
        rows = cell.astype("<u8").view(np.uint8).reshape(-1, 8)
        labels = np.unpackbits(rows, axis=1, count=len(usable), bitorder="little")
        ones = labels.sum(axis=0, dtype=np.int16)
        usable &= (ones >= half) & (ones <= len(rows) - half)
        if np.count_nonzero(usable) < missing:
            return None
    return [int(i) for i in np.flatnonzero(usable)]


def _smallest_cells(
    known: LabelingTable, members: tuple[int, ...], cache: dict[tuple[int, ...], Cells]
) -> Cells:
    """Some whole cells, smallest first. Neighbours in a sorted level share most of this work."""
    if not members:
        return [known.masks]
    if members not in cache:
        halves = []
        for cell in _smallest_cells(known, members[:-1], cache):
            side = (cell & np.uint64(1 << members[-1])).astype(bool)
            halves += [cell.compress(side), cell.compress(~side)]
        for other in [key for key in cache if len(key) >= len(members)]:
            del cache[other]
        cache[members] = sorted(halves, key=len)[:_KEPT_CELLS]
    return cache[members]


def certify(n: int, chambers: Chambers, mask: int) -> Witnessed:
    """The triplets of a mask, once the kernel has seen points for each of their labelings."""
    known = table(n, chambers)
    members = known.members(mask)
    triplets = [known.triplets[i] for i in members]
    _, rows = np.unique(known.cells(members), return_index=True)
    return witnessed(Space(1), triplets, map(known.points, rows))
