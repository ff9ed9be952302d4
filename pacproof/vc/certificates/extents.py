"""The ranges of the finite checks on triplets and classes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pacproof.theories.finite.extent import CaseBox, Extent, Span, Values


@dataclass(frozen=True)
class Sizes(Extent):
    """Numbers of points, in rising order.

    >>> print(Sizes((3, 4, 5)), "or", Sizes((3, 5)))
    3 <= N <= 5 or N = 3, 5
    """

    sizes: tuple[int, ...]

    @property
    def values(self) -> Values:
        low, high = self.sizes[0], self.sizes[-1]
        if low < high == low + len(self.sizes) - 1:
            return Span(low, high)
        return frozenset(map(str, self.sizes))

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        return (CaseBox({"N": self.values}),)

    def __str__(self) -> str:
        if isinstance(span := self.values, Span):
            return f"{span.low} <= N <= {span.high}"
        return f"N = {', '.join(map(str, self.sizes))}"


@dataclass(frozen=True)
class TripletCounts(Extent):
    """For each number of points N, one number of triplets k."""

    counts: Mapping[int, int]

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        return tuple(CaseBox({"k": _only(k), "N": _only(n)}) for n, k in self.counts.items())

    def __str__(self) -> str:
        return ", ".join(f"k = {k} at N = {n}" for n, k in self.counts.items())


@dataclass(frozen=True)
class Embeddings(Extent):
    """Pairs (N, d), each in ℓp for every p of `powers`."""

    pairs: frozenset[tuple[int, int]]
    powers: tuple[str, ...]

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        powers = frozenset(self.powers)
        return tuple(
            CaseBox({"d": _only(d), "N": row.values, "p": powers}) for d, row in self._rows
        )

    def __str__(self) -> str:
        top, _ = max(self.pairs)
        if self.pairs == {(n, d) for n in range(top + 1) for d in range(2, n)}:
            rows = f"2 <= d < N <= {top}"
        else:
            rows = "; ".join(f"d = {d} with {row}" for d, row in self._rows)
        return f"{rows} and p = {', '.join(self.powers)}"

    @property
    def _rows(self) -> list[tuple[int, Sizes]]:
        return [
            (d, Sizes(tuple(sorted(n for n, dimension in self.pairs if dimension == d))))
            for d in sorted({d for _, d in self.pairs})
        ]


@dataclass(frozen=True)
class SmallClasses(Extent):
    """The nonempty classes on at most so many `points`, with each of the `counts` up to that."""

    points: int
    counts: tuple[str, ...]

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        values = {"n": Span(1, self.points), **dict.fromkeys(self.counts, Span(0))}
        return (CaseBox(values, frozenset(f"{m} <= n" for m in self.counts)),)

    def __str__(self) -> str:
        counts = "".join(f", 0 <= {m} <= n" for m in self.counts)
        return f"nonempty classes on n points, 1 <= n <= {self.points}{counts}"


@dataclass(frozen=True)
class Labelings(Extent):
    """Those of `one` set of that size, and of `every` set of that size."""

    one: int | None = None
    every: int | None = None

    @property
    def boxes(self) -> tuple[CaseBox, ...]:
        return tuple(
            CaseBox({"size": _only(n)}, frozenset({f"{sets} set"})) for sets, n in self._sets
        )

    def __str__(self) -> str:
        return "the labelings " + ", and ".join(f"of {s} set of size {n}" for s, n in self._sets)

    @property
    def _sets(self) -> list[tuple[str, int]]:
        return [(sets, n) for sets, n in (("one", self.one), ("any", self.every)) if n is not None]


def _only(value: int) -> Values:
    return frozenset({str(value)})
