"""Finite checks on triplets as edges between pairs of points: cycles, forests and orders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeAlias

from pacproof.kernel import Refused
from pacproof.logic.term import TRUE, Term, conjunction
from pacproof.theories.finite.checks import Check, Witness
from pacproof.theories.finite.extent import Extent
from pacproof.vc.certificates.constructions import OnFamilies, Triplets, listing, metric_vc, sizes
from pacproof.vc.certificates.dimension import all_triplets
from pacproof.vc.certificates.extents import TripletCounts
from pacproof.vc.certificates.triplets import Pair, Triplet, check_cycle, check_forest, pair

Obstacle: TypeAlias = tuple[Sequence[int], Sequence[int]]
"""A labeling, and the positions of the triplets along which it makes a pair shorter than itself."""


class CyclesObstruct(Check):
    """For every set of ``size(N)`` triplets, ``find(triplets)`` gives a labeling and its cycle.

    Only triplets with y < z are listed: swapping y and z complements a label, which keeps a set
    shattered or not, and no distance gives a triplet and its swap the same label. Subsets of a
    shattered set are shattered, so VC(N) < size(N), unless the sets are confined to `one_anchor`.
    """

    def __init__(
        self,
        find: Callable[[Triplets], Obstacle | None],
        *,
        size: Callable[[int], int],
        N: Iterable[int],
        one_anchor: bool = False,
    ) -> None:
        self._sizes = {n: size(n) for n in sizes(N)}
        self._find, self._one_anchor = find, bool(one_anchor)
        if not all(type(k) is int and k > 0 for k in self._sizes.values()):
            raise ValueError("size(N) is a positive integer")

    @property
    def statement(self) -> str:
        sets = f"every k triplets{' on one anchor' * self._one_anchor}"
        return f"for {sets}, the labeling found has a cycle of distances"

    @property
    def extent(self) -> Extent:
        return TripletCounts(self._sizes)

    @property
    def claim(self) -> Term:
        if self._one_anchor:
            return TRUE
        return conjunction(*(metric_vc(n) <= k - 1 for n, k in self._sizes.items()))

    def cases(self) -> Iterator[int | Witness]:
        for n, size in self._sizes.items():
            every = all_triplets(n)
            anchored = ([t for t in every if t[0] == anchor] for anchor in range(n))
            for pool in anchored if self._one_anchor else [every]:
                for triplets in combinations(pool, size):
                    yield self._case(n, triplets)

    def _case(self, n: int, triplets: Triplets) -> int | Witness:
        found = self._find(triplets)
        if found is None:
            return _at(n, triplets, "no cycle was found")
        labeling, cycle = map(list, found)
        try:
            check_cycle(triplets, labeling, cycle)
        except Refused as refusal:
            return _at(n, triplets, f"and the labeling {labeling}\n{refusal}", labeling=labeling)
        return 1


class FormsForest(OnFamilies):
    """As edges between pairs, ``triplets(N)`` are a forest, and so metrics shatter them."""

    @property
    def statement(self) -> str:
        return "as edges between pairs of points, the triplets form a forest"

    @property
    def claim(self) -> Term:
        return self._shattered

    def cases(self) -> Iterator[int | Witness]:
        for n, triplets in self._families.items():
            try:
                check_forest(triplets)
            except Refused as refusal:
                yield _at(n, triplets, str(refusal))
            yield 1


class LabelsDetermine(OnFamilies):
    """Two metrics without equal distances that agree on ``triplets(N)`` agree on every triplet.

    Only the order of the m distances matters, and m, ..., 2m - 1 in any order are a metric.
    """

    @property
    def statement(self) -> str:
        return "metrics without ties that agree on these triplets agree on every triplet"

    def cases(self) -> Iterator[int | Witness]:
        for n, triplets in self._families.items():
            pairs, every = list(combinations(range(n), 2)), all_triplets(n)
            seen: dict[tuple[bool, ...], dict[Pair, int]] = {}
            for distances in permutations(range(len(pairs), 2 * len(pairs))):
                rho = dict(zip(pairs, distances, strict=True))
                first = seen.setdefault(tuple(_label(rho, t) for t in triplets), rho)
                for query in every:
                    if _label(first, query) != _label(rho, query):
                        both = [list(first.values()), list(distances)]
                        cause = (
                            f"the pairs {pairs} at distances {both[0]} and at {both[1]}\n"
                            f"agree on those triplets, and differ on {listing([query])}"
                        )
                        more = {"pairs": list(map(list, pairs)), "query": list(query)}
                        yield _at(n, triplets, cause, distances=both, **more)
                yield 1


def _label(rho: dict[Pair, int], triplet: Triplet) -> bool:
    anchor, y, z = triplet
    return rho[pair(anchor, y)] < rho[pair(anchor, z)]


def _at(n: int, triplets: Triplets, cause: str, **more: object) -> Witness:
    data = {"N": str(n), "triplets": list(map(list, triplets)), **more}
    return Witness(f"at N = {n}, with the triplets {listing(triplets)}\n{cause}", data)
