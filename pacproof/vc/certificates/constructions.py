"""Finite checks that a construction shatters a family of triplets, which bounds VC from below.

The construction is given anchor by anchor. Where anchors cannot disturb each other, which is
checked, the labelings of each are enumerated alone: a sum of powers of 2 in place of their product.
Points are numbered from 0, and labels are as in `triplets`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, product
from typing import TypeAlias

from flint import fmpq

from pacproof.kernel import Refused, require
from pacproof.logic.term import Term, conjunction
from pacproof.theories.finite.checks import Check, Quantity, Witness
from pacproof.theories.finite.extent import Extent
from pacproof.vc.certificates.extents import Embeddings, Sizes
from pacproof.vc.certificates.set_systems import rational
from pacproof.vc.certificates.triplets import (
    Labeling,
    Pair,
    Space,
    Triplet,
    check_embedding,
    count_points,
    exact,
    pair,
)

metric_vc = Quantity("VC", ("N",), "the VC dimension of triplets of N points, under any metric")
lp_vc = Quantity(
    "VCp", ("N", "d", "p"), "the VC dimension of triplets of N points in ℓp of dimension d"
)

ExactNumber: TypeAlias = int | Fraction | fmpq
Triplets: TypeAlias = tuple[Triplet, ...]
Demands: TypeAlias = tuple[Pair, ...]
"""One anchor's labelled triplets, each as (nearer, farther)."""

_Number: TypeAlias = int | fmpq


@dataclass
class _Part:
    """Some pairs, and their distances under each labeling of the one anchor that sets them."""

    anchor: int | None
    pairs: list[Pair]
    options: dict[Labeling, list[_Number]] = field(default_factory=dict)


class OnFamilies(Check):
    """A check of ``triplets(N)`` for each N."""

    def __init__(self, triplets: Callable[[int], Iterable[Triplet]], *, N: Iterable[int]) -> None:
        self._families = {n: _family(triplets(n), n) for n in sizes(N)}

    @property
    def extent(self) -> Extent:
        return Sizes(tuple(self._families))

    @property
    def _shattered(self) -> Term:
        return conjunction(*(metric_vc(n) >= len(s) for n, s in self._families.items()))


class MetricsShatter(OnFamilies):
    """For every labeling of ``triplets(N)``, the distances given are a metric that realises it.

    ``distances(N, anchor, demands)`` maps each point that the anchor compares to its distance from
    the anchor. No two anchors may compare the same pair. All other pairs are at ``elsewhere(N)``.
    """

    def __init__(
        self,
        triplets: Callable[[int], Iterable[Triplet]],
        distances: Callable[[int, int, Demands], Mapping[int, ExactNumber]],
        *,
        elsewhere: Callable[[int], ExactNumber],
        N: Iterable[int],
    ) -> None:
        super().__init__(triplets, N=N)
        self._distances, self._elsewhere = distances, elsewhere

    @property
    def statement(self) -> str:
        return "for every labeling, the construction is a metric that realises it"

    @property
    def claim(self) -> Term:
        return self._shattered

    def cases(self) -> Iterator[int | Witness]:
        for n, triplets in self._families.items():
            parts = _parts(n, triplets)
            for part in parts:
                yield from self._fill(n, triplets, part)
            if found := _broken_triangle(n, parts):
                yield _unrealised({"N": n}, triplets, *found)

    def _fill(self, n: int, triplets: Triplets, part: _Part) -> Iterator[int | Witness]:
        anchor = part.anchor
        if anchor is None:
            part.options[()] = [exact(self._elsewhere(n))] * len(part.pairs)
            if any(distance <= 0 for distance in part.options[()]):
                yield _unrealised({"N": n}, triplets, {}, "a distance is not positive")
            return
        points = [a + b - anchor for a, b in part.pairs]
        for labels, demands in _labelings(triplets, anchor):
            given = self._distances(n, anchor, demands)
            require(set(given) == set(points), f"anchor {anchor} must place just {points}")
            rho = {point: exact(given[point]) for point in points}
            part.options[labels] = list(rho.values())
            faults = [_not_nearer(anchor, y, z) for y, z in demands if not rho[y] < rho[z]]
            faults += ["a distance is not positive" for value in rho.values() if value <= 0]
            if faults:
                yield _unrealised({"N": n}, triplets, {anchor: labels}, faults[0])
        yield len(part.options)


def _parts(n: int, triplets: Triplets) -> list[_Part]:
    """A partition of the pairs, if the anchors touch disjoint distances."""
    owners: dict[Pair, int | None] = dict.fromkeys(combinations(range(n), 2))
    for anchor, *compared in triplets:
        for touched in (pair(anchor, point) for point in compared):
            if owners[touched] not in (None, anchor):
                raise Refused(f"at N = {n}, two anchors touch the distance between {touched}")
            owners[touched] = anchor
    return [
        _Part(anchor, [touched for touched, owner in owners.items() if owner == anchor])
        for anchor in dict.fromkeys(owners.values())
    ]


def _broken_triangle(n: int, parts: list[_Part]) -> tuple[dict[int, Labeling], str] | None:
    """A triangle's slack is a sum over the parts, so its least value is the sum of their least."""
    values = {value for part in parts for option in part.options.values() for value in option}
    if max(values) <= 2 * min(values):
        return None
    for (a, b), via in product(combinations(range(n), 2), range(n)):
        if via in (a, b):
            continue
        signs = {(a, b): -1, pair(a, via): 1, pair(via, b): 1}
        slack: _Number = 0
        worst = {}
        for part in parts:
            if sides := [(i, signs[side]) for i, side in enumerate(part.pairs) if side in signs]:
                least, labels = min(
                    (sum(sign * option[i] for i, sign in sides), labels)
                    for labels, option in part.options.items()
                )
                slack += least
                if part.anchor is not None:
                    worst[part.anchor] = labels
        if slack < 0:
            return worst, f"the triangle inequality fails from {a} to {b} by way of {via}"
    return None


class EmbeddingsShatter(Check):
    """For every labeling of ``triplets(N, d)``, the points given realise it in ℓp.

    ``fixed(N, d)`` maps each compared point to its coordinates. An anchor's are
    ``place(N, d, anchor, demands)``, so it must not be compared. `sizes` lists each (N, d).
    """

    def __init__(
        self,
        triplets: Callable[[int, int], Iterable[Triplet]],
        fixed: Callable[[int, int], Mapping[int, Sequence[ExactNumber]]],
        place: Callable[[int, int, int, Demands], Sequence[ExactNumber]],
        *,
        sizes: Iterable[tuple[int, int]],
        p: Iterable[ExactNumber | str],
    ) -> None:
        self._families = {(n, d): _family(triplets(n, d), n) for n, d in sorted(sizes)}
        self._fixed, self._place = fixed, place
        if isinstance(p, str) or not isinstance(p, Iterable):
            raise ValueError('p lists rationals, as in p=["1/2", 2]')
        try:
            powers = (exact(rational(q) if isinstance(q, str) else q) for q in p)
            self._powers = list({str(q): q for q in powers}.values())
            self._spaces = {d: [Space(d, q) for q in self._powers] for _, d in self._families}
        except Refused as refusal:
            raise ValueError(str(refusal)) from None
        if not self._families or not self._powers:
            raise ValueError("give at least one pair (N, d) and one p")

    @property
    def statement(self) -> str:
        return "for every labeling, the construction is an embedding in ℓp that realises it"

    @property
    def extent(self) -> Extent:
        return Embeddings(frozenset(self._families), tuple(map(str, self._powers)))

    @property
    def claim(self) -> Term:
        cases = product(self._families.items(), self._powers)
        return conjunction(*(lp_vc(n, d, p) >= len(s) for ((n, d), s), p in cases))

    def cases(self) -> Iterator[int | Witness]:
        for (n, d), triplets in self._families.items():
            compared = {point for _, *points in triplets for point in points}
            anchors = {anchor for anchor, _, _ in triplets}
            require(anchors.isdisjoint(compared), f"at N = {n}, an anchor is a compared point")
            given = self._fixed(n, d)
            require(compared <= set(given), f"at N = {n}, a compared point has no coordinates")
            fixed = {point: _coordinates(given[point], d) for point in compared}
            for anchor in sorted(anchors):
                for labels, demands in _labelings(triplets, anchor):
                    here = _coordinates(self._place(n, d, anchor, demands), d)
                    for space, (y, z) in product(self._spaces[d], demands):
                        if not _is_nearer(space, here, fixed[y], fixed[z]):
                            at = {"N": n, "d": d, "p": space.p}
                            cause = _not_nearer(anchor, y, z)
                            yield _unrealised(at, triplets, {anchor: labels}, cause)
                    yield len(self._powers)


def _is_nearer(space: Space, x: list[_Number], y: list[_Number], z: list[_Number]) -> bool:
    """Both answers are certain. With roots, a tie that is not plain to see is refused."""
    for label in (1, 0):
        try:
            check_embedding(space, [x, y, z], [(0, 1, 2)], [label])
        except Refused:
            continue
        return bool(label)
    first, second = (Counter(abs(fmpq(s) - t) for s, t in zip(x, r, strict=True)) for r in (y, z))
    require(isinstance(space.p, int) or first == second, f"two distances in {space} may be equal")
    return False


def _labelings(triplets: Triplets, anchor: int) -> Iterator[tuple[Labeling, Demands]]:
    own = [((z, y), (y, z)) for a, y, z in triplets if a == anchor]
    return zip(product((0, 1), repeat=len(own)), product(*own), strict=True)


def _unrealised(
    at: Mapping[str, _Number], triplets: Triplets, labels: Mapping[int, Labeling], cause: str
) -> Witness:
    """The labels of the anchors that are not in `labels` do not matter, and are shown as 0."""
    own = {anchor: iter(labeling) for anchor, labeling in labels.items()}
    labeling = [next(own[a]) if a in own else 0 for a, _, _ in triplets]
    where = ", ".join(f"{name} = {value}" for name, value in at.items())
    text = (
        f"at {where}, with the triplets {listing(triplets)}\nand the labeling {labeling}\n{cause}"
    )
    data = {name: str(value) for name, value in at.items()}
    return Witness(text, {**data, "triplets": list(map(list, triplets)), "labeling": labeling})


def _not_nearer(anchor: int, near: int, far: int) -> str:
    return f"{near} is not nearer to {anchor} than {far} is"


def _coordinates(row: Sequence[ExactNumber], d: int) -> list[_Number]:
    found = list(map(exact, row))
    require(len(found) == d, f"a point in dimension {d} has {d} coordinates, not {len(found)}")
    return found


def _family(triplets: Iterable[Triplet], n: int) -> Triplets:
    """A copy that the user's code cannot change, of at least one triplet of the points below n."""
    fixed = tuple((a, y, z) for a, y, z in triplets)
    try:
        if type(n) is int and 0 < count_points(fixed) <= n:
            return fixed
    except Refused as refusal:
        raise ValueError(f"at N = {n}, {refusal}") from None
    raise ValueError(f"at N = {n}, give one or more triplets of the points from 0 to N - 1")


def sizes(values: Iterable[int]) -> list[int]:
    found = sorted(set(values)) if isinstance(values, Iterable) else []
    if not found or not all(type(n) is int and n >= 3 for n in found):
        raise ValueError("N lists integers of at least 3, as in N=range(3, 9)")
    return found


def listing(triplets: Iterable[Triplet]) -> str:
    return " ".join(f"({a},{y},{z})" for a, y, z in triplets)
