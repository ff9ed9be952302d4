"""Finite classes, and what can be counted in them. Everything here is by the definition."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from itertools import combinations, product

from flint import fmpq

from pacproof.logic import ops
from pacproof.syntax.scope import Scope


class ClassError(ValueError):
    """A class, or a question about one, is not well formed."""


def rational(value: object) -> Fraction:
    """An exact number from an integer, a fraction or text such as ``"0.1"``. Floats are refused."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if not isinstance(value, str):
        kind = type(value).__name__
        raise ClassError(f'{value!r} is a {kind}: give an int, a Fraction, or text such as "0.1"')
    term = Scope().number(value)
    if term.op is not ops.NUM:
        raise ClassError(f"{value} is not an integer, a decimal or a fraction")
    return as_fraction(term.value)


def as_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


class SetSystem:
    """A nonempty class of subsets of finitely many points.

    >>> H = SetSystem([1, 2, 3], [[], [1], [1, 2], [1, 2, 3]])
    >>> H.vc_dimension(), H.growth(2), H.shatters([1, 3])
    (1, 3, False)
    >>> print(H.negation())
    {{}, {3}, {2, 3}, {1, 2, 3}}
    """

    __slots__ = ("_bits", "_masks")

    def __init__(self, points: Iterable[Hashable], members: Iterable[Iterable[Hashable]]) -> None:
        self._bits: dict[Hashable, int] = {}
        for point in points:
            if point in self._bits:
                raise ClassError(f"the point {point!r} is listed twice")
            self._bits[point] = 1 << len(self._bits)
        self._masks = frozenset(map(self._mask, members))
        if not self._bits or not self._masks:
            raise ClassError("a class needs at least one point and at least one member")

    @property
    def points(self) -> tuple[Hashable, ...]:
        return tuple(self._bits)

    def __iter__(self) -> Iterator[frozenset[Hashable]]:
        """The members, smallest first."""
        order = sorted(self._masks, key=lambda h: (h.bit_count(), [not h & b for b in self._each]))
        return (frozenset(self._listed(mask)) for mask in order)

    def __len__(self) -> int:
        return len(self._masks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SetSystem) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return _braces(_braces(map(_shown, self._listed(self._mask(h)))) for h in self)

    def __repr__(self) -> str:
        members = [self._listed(self._mask(h)) for h in self]
        return f"SetSystem({list(self.points)}, {members})"

    def shatters(self, points: Iterable[Hashable]) -> bool:
        """Whether every subset of `points` is cut out by a member."""
        mask = self._mask(points)
        return self._traces(mask) == 1 << mask.bit_count()

    def largest_shattered_set(self) -> tuple[Hashable, ...]:
        # Subsets of a shattered set are shattered, so each is a shattered set and one later point.
        level, size = [0], 0
        while 2 << size <= len(self):
            size += 1
            wider = (mask | bit for mask in level for bit in self._each if bit > mask)
            shattered = [mask for mask in wider if self._traces(mask) == 1 << size]
            if not shattered:
                break
            level = shattered
        return tuple(self._listed(level[0]))

    def vc_dimension(self) -> int:
        return len(self.largest_shattered_set())

    def growth(self, m: int) -> int:
        """The most labelings that the class gives to `m` points, which need not be distinct."""
        if type(m) is not int or m < 0:
            raise ClassError(f"the growth function takes a number of points, not {m!r}")
        chosen = combinations(self._each, min(m, len(self._bits)))
        return max(self._traces(sum(bits)) for bits in chosen)

    def negation(self) -> SetSystem:
        """The complements of the members."""
        everything = sum(self._each)
        return self._with(everything ^ h for h in self._masks)

    def union(self, other: SetSystem) -> SetSystem:
        """Every ``h ∪ f``, with h from this class and f from the other."""
        return self._with({h | f for f in self._aligned(other) for h in self._masks})

    def intersection(self, other: SetSystem) -> SetSystem:
        """Every ``h ∩ f``, with h from this class and f from the other."""
        return self._with({h & f for f in self._aligned(other) for h in self._masks})

    def dual(self) -> SetSystem:
        """Its points are the members here; each point here gives the members that contain it."""
        members = list(self)
        return SetSystem(members, ([h for h in members if x in h] for x in self._bits))

    def discrepancy(
        self, sample: Iterable[Hashable], distribution: Mapping[Hashable, object] | None = None
    ) -> Fraction:
        """The largest gap between a member's probability and its share of `sample`.

        A point counts as often as it is drawn. The distribution is uniform unless given.
        """
        drawn = [self._mask([point]) for point in sample]
        if not drawn:
            raise ClassError("a sample needs at least one point")
        if distribution is None:
            distribution = dict.fromkeys(self._bits, Fraction(1, len(self._bits)))
        gap = dict.fromkeys(self._each, Fraction(0))
        gap.update({self._mask([point]): rational(p) for point, p in distribution.items()})
        if min(gap.values()) < 0 or sum(gap.values()) != 1:
            raise ClassError("the probabilities must be at least 0, and add up to 1")
        for bit in drawn:
            gap[bit] -= Fraction(1, len(drawn))
        return max(abs(sum((gap[b] for b in gap if h & b), Fraction(0))) for h in self._masks)

    def is_alpha_sample(
        self,
        sample: Iterable[Hashable],
        alpha: object,
        distribution: Mapping[Hashable, object] | None = None,
    ) -> bool:
        """Whether the `discrepancy` is at most `alpha`."""
        return self.discrepancy(sample, distribution) <= rational(alpha)

    @property
    def _each(self) -> Iterable[int]:
        return self._bits.values()

    def _key(self) -> Hashable:
        return frozenset(self._bits), frozenset(self)

    def _mask(self, points: Iterable[Hashable]) -> int:
        word = isinstance(points, str) and len(points) != 1 and points in self._bits
        if word or not isinstance(points, Iterable):
            raise ClassError(f"expected a collection of points, such as [{points!r}]")
        if isinstance(points, Mapping):
            raise ClassError("a member lists the points that it labels 1, and no labels")
        mask = 0
        for point in points:
            if point not in self._bits:
                raise ClassError(f"{point!r} is not a point of this class")
            if mask & self._bits[point]:  # as when a row of labels is taken for a set
                raise ClassError(f"the point {point!r} is listed twice")
            mask |= self._bits[point]
        return mask

    def _listed(self, mask: int) -> list[Hashable]:
        return [point for point, bit in self._bits.items() if mask & bit]

    def _traces(self, mask: int) -> int:
        return len({h & mask for h in self._masks})

    def _with(self, masks: Iterable[int]) -> SetSystem:
        return SetSystem(self._bits, map(self._listed, masks))

    def _aligned(self, other: SetSystem) -> list[int]:
        if not isinstance(other, SetSystem) or self._bits.keys() != other._bits.keys():
            raise ClassError("the two classes must have the same points")
        return [self._mask(member) for member in other]


def natarajan_dimension(functions: Iterable[Sequence[Hashable]]) -> int:
    """The Natarajan dimension of a class, each function given as its labels in a fixed order.

    >>> natarajan_dimension(["aa", "ab", "ca", "cb", "bb"])
    2
    """
    listed = list(functions)
    if any(isinstance(function, Mapping | Set) for function in listed):
        raise ClassError("a function is a sequence, with the label of each point in turn")
    rows = set(map(tuple, listed))
    if len({len(row) for row in rows}) != 1:
        raise ClassError("give at least one function, and each with one label for every point")
    points, size = range(len(next(iter(rows)))), 0
    while 2 << size <= len(rows) and any(
        _has_cube({tuple(row[i] for i in chosen) for row in rows})
        for chosen in combinations(points, size + 1)
    ):
        size += 1
    return size


def _has_cube(rows: set[tuple[Hashable, ...]]) -> bool:
    """Whether two rows differ everywhere, and every mixture of them is a row."""
    return any(
        all(a != b for a, b in zip(f, g, strict=True))
        and rows.issuperset(product(*zip(f, g, strict=True)))
        for f, g in combinations(rows, 2)
    )


def _braces(items: Iterable[str]) -> str:
    return f"{{{', '.join(items)}}}"


def _shown(point: Hashable) -> str:
    return _braces(sorted(map(_shown, point))) if isinstance(point, frozenset) else str(point)
