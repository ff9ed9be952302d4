"""Certificates about triplets. Each check returns if its claim is true, or raises `Refused`.

A triplet (anchor, y, z) has label 1 when y is strictly nearer to the anchor than z is, and 0 when
it is strictly farther. A tie realises neither. Points are numbered from 0.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from typing import TypeAlias

from flint import arb, ctx, fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver

Triplet: TypeAlias = tuple[int, int, int]
Pair: TypeAlias = tuple[int, int]
Labeling: TypeAlias = tuple[int, ...]
Rows: TypeAlias = Sequence[Sequence[int | fmpq]]
"""A row for each point: its distances to all points, or its coordinates."""

_PRECISIONS = (64, 512, 4096)
_LARGEST_P = 1000


@dataclass(frozen=True)
class Space:
    """Any metric if `dim` is None; otherwise ℓp in that dimension, which for p < 1 is no metric."""

    dim: int | None = None
    p: int | fmpq = 2

    def __post_init__(self) -> None:
        if self.dim is not None and (type(self.dim) is not int or self.dim < 1):
            raise Refused("the dimension must be a positive integer")
        p = fmpq(exact(self.p))
        if p <= 0 or max(p.p, p.q) > _LARGEST_P:
            raise Refused(f"p must be a ratio of integers from 1 to {_LARGEST_P}")
        object.__setattr__(self, "p", int(p.p) if p.q == 1 else p)

    def __str__(self) -> str:
        return "any metric" if self.dim is None else f"ℓ{self.p} in dimension {self.dim}"


class Unrealised(Refused):
    """What was offered for this labeling does not realise it. Something else still might."""

    def __init__(self, labeling: Labeling, cause: str) -> None:
        super().__init__(labeling, cause)
        self.labeling, self.cause = labeling, cause

    def __str__(self) -> str:
        return f"at the labeling {list(self.labeling)}: {self.cause}"


def pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def oriented(triplets: Sequence[Triplet], labeling: Sequence[int]) -> list[Triplet]:
    """Each triplet as (anchor, nearer, farther)."""
    count_points(triplets)
    if len(labeling) != len(triplets) or any(label not in (0, 1) for label in labeling):
        raise Refused("a labeling has a 0 or a 1 for each triplet")
    labelled = zip(triplets, labeling, strict=True)
    return [(a, y, z) if label else (a, z, y) for (a, y, z), label in labelled]


def count_points(triplets: Sequence[Triplet]) -> int:
    """One more than the largest point. Refuses anything that is not a triplet."""
    for triplet in triplets:
        numbered = all(type(point) is int and point >= 0 for point in triplet)
        if not numbered or len(triplet) != 3 or len(set(triplet)) != 3:
            raise Refused(f"{triplet} is not three distinct points")
    return 1 + max(map(max, triplets), default=-1)


def check_metric(table: Rows, triplets: Sequence[Triplet], labeling: Sequence[int]) -> None:
    """The table of distances is a metric, and gives each triplet its label."""
    size = len(table)
    rho = _rows(table, size, triplets)
    for a in range(size):
        if rho[a][a] != 0:
            raise Refused(f"point {a} is not at distance 0 from itself")
    for a, b in combinations(range(size), 2):
        if not rho[a][b] == rho[b][a] > 0:
            raise Refused(f"the distance between {a} and {b} is not symmetric and positive")
    distances = [rho[a][b] for a, b in combinations(range(size), 2)]
    # When no distance is more than twice another, no triangle can fail.
    if distances and max(distances) > 2 * min(distances):
        for (a, b), via in product(combinations(range(size), 2), range(size)):
            if rho[a][b] > rho[a][via] + rho[via][b]:
                raise Refused(f"the triangle inequality fails from {a} to {b} by way of {via}")
    for a, near, far in oriented(triplets, labeling):
        if not rho[a][near] < rho[a][far]:
            raise Refused(f"{near} is not nearer to {a} than {far} is")


def check_embedding(
    space: Space, points: Rows, triplets: Sequence[Triplet], labeling: Sequence[int]
) -> None:
    """The points of ℓp give each triplet its label. They may coincide: labels survive a nudge."""
    if space.dim is None:
        raise Refused("an embedding needs a dimension")
    rows = _rows(points, space.dim, triplets)
    for a, near, far in oriented(triplets, labeling):
        short, long = (
            [abs(s - t) for s, t in zip(rows[a], rows[b], strict=True)] for b in (near, far)
        )
        if not _shorter(short, long, space.p):
            raise Refused(f"{near} is not shown to be nearer to {a} than {far} is")


def check_realisation(
    space: Space, rows: Rows, triplets: Sequence[Triplet], labeling: Sequence[int]
) -> None:
    """`check_metric` or `check_embedding`, as the space requires."""
    if space.dim is None:
        check_metric(rows, triplets, labeling)
    else:
        check_embedding(space, rows, triplets, labeling)


def check_shattered(
    space: Space, triplets: Sequence[Triplet], realise: Callable[[Labeling], Rows | None]
) -> int:
    """Every labeling is realised by what the untrusted `realise` offers. Returns how many."""
    fixed = tuple((a, y, z) for a, y, z in triplets)
    count_points(fixed)
    for labeling in product((0, 1), repeat=len(fixed)):
        rows = realise(labeling)
        if rows is None:
            raise Unrealised(labeling, "no realisation was found")
        try:
            check_realisation(space, rows, fixed, labeling)
        except Refused as refusal:
            raise Unrealised(labeling, str(refusal)) from None
    return 1 << len(fixed)


def check_cycle(triplets: Sequence[Triplet], labeling: Sequence[int], cycle: Sequence[int]) -> None:
    """No symmetric distance realises the labeling, as it would make a pair shorter than itself.

    `cycle` lists positions in `triplets`. The farther pair of each is the nearer pair of the next.
    """
    demands = oriented(triplets, labeling)
    if not cycle or not all(0 <= position < len(demands) for position in cycle):
        raise Refused("a cycle lists at least one of the triplets, by position")
    for this, following in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
        (a, _, far), (b, near, _) = demands[this], demands[following]
        if pair(a, far) != pair(b, near):
            raise Refused(f"triplet {following} does not start at the pair where {this} ends")


def check_forest(triplets: Sequence[Triplet]) -> None:
    """Metrics shatter the triplets, because as edges between pairs of points they form a forest.

    A labeling orients the forest, which leaves no cycle, so the pairs can be sorted to agree with
    it. Distances that rise in that order within [1, 2] are a metric.
    """
    count_points(triplets)
    parent: dict[Pair, Pair] = {}

    def root(node: Pair) -> Pair:
        while node in parent:
            above = parent[node]
            parent[node] = parent.get(above, above)
            node = parent[node]
        return node

    for position, (a, y, z) in enumerate(triplets):
        one, other = root(pair(a, y)), root(pair(a, z))
        if one == other:
            raise Refused(f"triplet {position} closes a cycle of pairs")
        parent[one] = other


def check_impossible(
    space: Space,
    triplets: Sequence[Triplet],
    labeling: Sequence[int],
    effort: int = 5_000_000,
    engine: solver.Engine | None = None,
) -> None:
    """No embedding realises the labeling, by z3's ``unsat``. Call it where it can be killed."""
    script, _, suited = embedding_query(space, triplets, labeling)
    answer, _ = solver.check(script, engine or suited, effort)
    if answer != "unsat":
        raise Refused("an embedding exists" if answer == "sat" else "z3 did not decide")


def embedding_query(
    space: Space, triplets: Sequence[Triplet], labeling: Sequence[int]
) -> tuple[str, tuple[str, ...], solver.Engine]:
    """SMT-LIB that is satisfiable just when an embedding exists; its coordinates; a fit engine.

    Similarities keep labels. So the first anchor is moved to 0, and its farther point, which lies
    elsewhere, is reflected, permuted and scaled to (1, s, t, ...) with 1 >= s >= t >= ... >= 0.
    In ℓ2 a rotation also puts the k-th point met in the span of the first k axes.
    """
    demands = oriented(triplets, labeling)
    p = 1 if space.dim == 1 else space.p  # on a line, every p orders the distances alike
    if space.dim is None or not isinstance(p, int) or not demands:
        raise Refused("z3 needs a dimension, an integer p and a triplet")
    axes = range(space.dim)

    def length(a: int, b: int) -> str:
        gaps = [f"(- x{min(a, b)}_{i} x{max(a, b)}_{i})" for i in axes]
        if p % 2:
            gaps = [f"(ite (< {gap} 0.0) (- {gap}) {gap})" for gap in gaps]
        return "(+ 0.0 {})".format(" ".join(f"(* 1.0 {' '.join([gap] * p)})" for gap in gaps))

    met = list(dict.fromkeys(point for a, near, far in demands for point in (a, far, near)))
    claims = [f"(= x{met[0]}_{i} 0.0)" for i in axes] + [f"(= x{met[1]}_0 1.0)"]
    claims += [f"(>= x{met[1]}_{i - 1} x{met[1]}_{i} 0.0)" for i in axes[1:]]
    if p == 2:
        claims += [f"(= x{point}_{i} 0.0)" for k, point in enumerate(met) for i in axes[k:]]
    claims += [f"(< {length(a, near)} {length(a, far)})" for a, near, far in demands]
    names = tuple(f"x{point}_{i}" for point in range(count_points(triplets)) for i in axes)
    script = [f"(declare-const {name} Real)" for name in names]
    script += [f"(assert {claim})" for claim in claims]
    return "".join(script), names, "integers" if p == 1 else "reordered"


def exact(value: object) -> int | fmpq:
    """An integer stays one, because a long enumeration compares those fastest."""
    if type(value) is int or type(value) is fmpq:
        return value
    if not isinstance(value, Fraction):
        raise Refused(f"{value!r} is not an exact rational: use an int or a Fraction")
    return fmpq(value.numerator, value.denominator)


def _rows(rows: Rows, width: int, triplets: Sequence[Triplet]) -> list[list[fmpq]]:
    if len(rows) < count_points(triplets) or any(len(row) != width for row in rows):
        raise Refused(f"each point needs a row of {width} numbers")
    return [[fmpq(exact(value)) for value in row] for row in rows]


def _shorter(short: list[fmpq], long: list[fmpq], p: int | fmpq) -> bool:
    """Whether the sum of p-th powers is certainly smaller for `short` than for `long`."""
    if isinstance(p, int):
        return bool(sum(gap**p for gap in short) < sum(gap**p for gap in long))
    weights = Counter(long)
    weights.subtract(short)
    for precision in _PRECISIONS:
        with ctx.workprec(precision):
            powers = (count * arb(gap) ** arb(p) for gap, count in weights.items() if gap and count)
            if sum(powers, arb(0)) > 0:
                return True
    return False
