"""Drawing points that satisfy constraints: on a log scale, at boundaries and at round numbers.

Variables get their values one after another. The roots of the constraints cut a variable's line
into cells, and a `Gene` says where in which cell it falls. So a point that lies on a boundary
stays on it when an earlier variable moves.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Literal, NamedTuple

from flint import arb, fmpq

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import difference
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.term import Term, is_integer, ordered, subterms
from pacproof.search.algebra import coefficients, comparisons, gap, roots
from pacproof.theories.sums.symbols import SUM

WORK = 400
"""How many terms of sums and means one sample may add up."""

_LONG = 70
_HUGE = arb(2**3000)
_MODES: tuple[Literal["inside", "edge", "round"], ...] = ("inside", "edge", "round")

ROUND = [fmpq(p, q) for p, q in (
    (1, 1), (0, 1), (2, 1), (1, 2), (-1, 1), (3, 1), (4, 1), (1, 4), (1, 3), (3, 4), (2, 3),
    (-1, 2), (-2, 1), (5, 1), (3, 2), (1, 10), (9, 10), (10, 1), (1, 100), (100, 1),
)]  # fmt: skip


@dataclass(frozen=True)
class Gene:
    mode: Literal["inside", "edge", "round"]
    cell: float
    """From 0 to 1: which cell to try first."""
    position: float
    """A log-odds within a bounded cell, or the log of the distance from an end."""
    landmarks: bool = False
    """Whether the roots of the claim cut the line too."""

    @staticmethod
    def drawn(rng: Random, wild: float) -> Gene:
        """`wild`, from 0 to 1, is how far from the ordinary the values may be."""
        mode = rng.choices(_MODES, [6, 2, 2 if wild else 6])[0]
        spread = rng.choice([1.2, 2.5, 2.5 + 4 * wild, 3 + 22 * wild]) if wild else 1.2
        return Gene(mode, rng.random(), rng.gauss(0, spread), rng.random() < 0.35)


@dataclass
class Sample:
    values: dict[Term, Value]
    origins: dict[Term, Term]
    """For a value that is not rational, the root that it is, in terms of earlier variables."""


def _too_long(point: Point, term: Term) -> bool:
    """Long sums say little that short ones do not, and take most of the time."""
    if SUM not in term.ops:
        return False
    try:
        return any(abs(rational(point.number(length))) > _LONG for length in _lengths(term))
    except (Unsure, Undefined):
        return False


@lru_cache(maxsize=5000)
def _lengths(term: Term) -> tuple[Term, ...]:
    sums = (part for part in subterms(term) if part.op is SUM and not part.loose)
    return tuple(s.args[2] - s.args[1] for s in sums if s.free and ops.INF not in s.ops)


def holds(point: Point, claim: Term) -> bool | None:
    """None where it is too close or too costly to tell. What is undefined does not hold."""
    if _too_long(point, claim):
        return None
    point.work = WORK
    try:
        return point.truth(claim)
    except Unsure:
        return None
    except Undefined:
        return False


def value_at(point: Point, term: Term) -> Value | None:
    if _too_long(point, term):
        return None
    point.work = WORK
    try:
        return point.number(term)
    except (Unsure, Undefined):
        return None


def rational(value: Value) -> fmpq:
    """A rational near `value`, of modest length."""
    if not isinstance(value, arb):
        return value
    middle = value.mid()
    if not abs(middle) < _HUGE:
        return _HUGE.fmpq() * (1 if middle > 0 else -1)
    return middle.fmpq() if abs(middle) * _HUGE > 1 else fmpq(0)


@lru_cache(maxsize=20_000)
def _decimal(x: float) -> fmpq:
    """A positive float, to four digits."""
    shift = 3 - math.floor(math.log10(x))
    return fmpq(round(x * 10.0**shift)) / fmpq(10) ** shift


@lru_cache(maxsize=20_000)
def cuts(claim: Term, x: Term) -> tuple[Term, ...]:
    found = (root for part in comparisons(claim) if x in part.free for root in roots(gap(part), x))
    return tuple(root for root in dict.fromkeys(found) if not root.random)


@lru_cache(maxsize=20_000)
def _is_solved(claim: Term, x: Term) -> bool:
    """Whether its truth can change only at its `cuts`."""
    if claim.op is not ops.REL:
        return False
    form = difference(claim)
    factors = {base for base, _ in form.factors if x in base.free}
    degrees = [coefficients(factor, x) for factor in factors]
    cancelled = any(x in part.free for part in form.nonzero - factors)
    return not cancelled and all(found and max(found) <= 2 for found in degrees)


class _Plan(NamedTuple):
    """For placing one variable after some others."""

    active: list[Term]
    """The constraints that it completes."""
    roots: list[Term]
    landmarks: list[Term]
    is_solved: bool
    """Between two roots, one value that fails then speaks for all."""


_End = tuple[fmpq, Value, Term]
"""Where a cell ends: roughly, exactly, and as a term."""


class Sampler:
    """With `lenient`, a point at which a constraint is undefined is drawn too."""

    def __init__(
        self,
        variables: Iterable[Term],
        constraints: Sequence[Term],
        landmarks: Sequence[Term] = (),
        lenient: bool = False,
    ) -> None:
        self.variables = list(variables)
        self.constraints, self.landmarks, self.lenient = constraints, landmarks, lenient
        self._plans: dict[tuple[Term, frozenset[Term]], _Plan] = {}
        self.natural_order = self._order()

    def _order(self) -> list[Term]:
        """Last comes a variable for which all its constraints can be solved, and the most so."""
        left, order = list(self.variables), list[Term]()
        while left:
            live = [c for c in self.constraints if c.free.isdisjoint(order) and len(c.free) > 1]

            def merit(x: Term, live: list[Term] = live) -> tuple[int, ...]:
                own = [c for c in live if x in c.free]
                unsolved = sum(not cuts(c, x) for c in own)
                fixed = any(c.op is ops.REL and c.value == "==" for c in own) and not is_integer(x)
                limits = sum(c.free == {x} for c in self.constraints)
                return -unsolved, fixed, bool(own), -limits, -len(own), is_integer(x)

            order.insert(0, max(reversed(left), key=merit))
            left.remove(order[0])
        return order

    def order(self, rng: Random) -> list[Term]:
        if rng.random() < 0.6:
            return self.natural_order
        return rng.sample(self.variables, len(self.variables))

    def draws(self, rng: Random, attempts: int, wild: float) -> Iterator[Sample]:
        for _ in range(attempts if self.variables else 1):
            order = self.order(rng)
            sample = self.decode(order, {x: Gene.drawn(rng, wild) for x in order})
            if sample is not None:
                yield sample

    def decode(
        self, order: Sequence[Term], genes: Mapping[Term, Gene], fixed: Mapping[Term, Value] = {}
    ) -> Sample | None:
        """Give values to the variables in `order`, beside those that are `fixed`."""
        sample = Sample({x: v for x, v in fixed.items() if x not in genes}, {})
        placed = self._is_possible and all(self._place(x, genes[x], sample) for x in order)
        return sample if placed else None

    @cached_property
    def _is_possible(self) -> bool:
        return self.allows(Point({}), [c for c in self.constraints if not c.free])

    def allows(self, point: Point, constraints: Iterable[Term]) -> bool:
        for claim in constraints:
            point.work = WORK
            try:
                if not _too_long(point, claim) and not point.truth(claim):
                    return False
            except Unsure:
                continue
            except Undefined:
                if not self.lenient:
                    return False
        return True

    def _plan(self, x: Term, placed: frozenset[Term]) -> _Plan:
        if (x, placed) not in self._plans:
            active = [c for c in self.constraints if x in c.free and c.free - {x} <= placed]
            own, marks = (
                [r for r in dict.fromkeys(r for c in group for r in cuts(c, x)) if r.free <= placed]
                for group in (active, self.landmarks)
            )
            self._plans[x, placed] = _Plan(
                active, own, marks, all(_is_solved(c, x) for c in active)
            )
        return self._plans[x, placed]

    def _place(self, x: Term, gene: Gene, sample: Sample) -> bool:
        active, own, marks, solved = self._plan(x, frozenset(sample.values))
        before = Point(sample.values)
        borders, ends = list[fmpq](), list[_End]()  # lists, since a rational is slow to hash
        for root in own + marks if gene.landmarks else own:
            value = value_at(before, root)
            if value is not None and (place := rational(value)) not in borders:
                at = bisect_left(borders, place)
                borders.insert(at, place)
                ends.insert(at, (place, value, root))
        excluded = set[int]()
        rejected: fmpq | None = None
        for value, origin in _candidates(gene, ends, is_integer(x)):
            place = rational(value)
            cell = bisect_left(borders, place) + bisect_right(borders, place)
            if cell in excluded or not self.allows(before.at(x, value), active):
                rejected = place
                excluded.update([cell] * solved)
                if len(excluded) > 2 * len(borders):
                    break
                continue
            if gene.mode == "edge" and origin is None and rejected is not None:
                value = self._toward(before, x, rational(value), rejected, active)
            sample.values[x] = value
            if isinstance(value, arb) and origin is not None:
                sample.origins[x] = origin
            return True
        return False

    def _toward(self, before: Point, x: Term, good: fmpq, bad: fmpq, active: list[Term]) -> fmpq:
        """Close in on a boundary that could not be solved for."""
        for _ in range(12):
            middle = (good + bad) / 2
            middle = fmpq(middle.floor()) if is_integer(x) else middle
            if self.allows(before.at(x, middle), active):
                good = middle
            else:
                bad = middle
        return good


def _candidates(gene: Gene, ends: list[_End], whole: bool) -> Iterator[tuple[Value, Term | None]]:
    """Values to try, in the order that the gene prefers."""
    marks = [end[0] for end in ends]

    def rotated(items: Sequence[object]) -> list[int]:
        start = int(gene.cell * len(items))
        return [(start + i) % len(items) for i in range(len(items))]

    def edges() -> Iterator[tuple[Value, Term | None]]:
        for i in rotated(marks):
            mark, value, root = ends[i]
            if whole:
                near = dict.fromkeys([mark.floor(), mark.ceil(), mark.floor() + 1, mark.ceil() - 1])
                yield from ((fmpq(n), root) for n in near)
                continue
            if not isinstance(value, arb) or gene.position > 0.5:
                yield value, root
            nudge = (abs(mark) or 1) * _decimal(10.0 ** -(2 + min(abs(gene.position) * 2, 16)))
            yield from ((mark + sign * nudge, root) for sign in (1, -1))

    if gene.mode == "round":
        for i in range(8):
            value = ROUND[(int(gene.cell**2 * len(ROUND)) + i) % len(ROUND)]
            if not whole or value.q == 1:
                yield value, None
    if gene.mode == "edge":
        yield from edges()
    cells: list[tuple[fmpq | None, fmpq | None]]
    cells = list(zip([None, *(marks or [fmpq(0)])], [*(marks or [fmpq(0)]), None], strict=True))
    for position in (gene.position, -gene.position, abs(gene.position) + 3, -6.0, 9.0):
        for i in rotated(cells):
            value = _inside(*cells[i], position, whole)
            yield fmpq((value + fmpq(1, 2)).floor()) if whole else value, None
        if position is gene.position:
            yield from (end[1:] for end in ends if not whole or end[0].q == 1)
    yield from edges()


def _inside(low: fmpq | None, high: fmpq | None, position: float, whole: bool) -> fmpq:
    position = max(-200.0, min(position, 200.0))
    if low is not None and high is not None:
        share = _decimal(1 / (1 + math.exp(abs(position))))
        return low + (high - low) * share if position < 0 else high - (high - low) * share
    end = low if low is not None else high
    assert end is not None
    if whole:  # small steps would all round to the end itself
        distance = _decimal(math.exp(abs(position)))
        distance = distance * (1 + abs(end) / 8) if position > 0 else distance - fmpq(1, 2)
    else:
        distance = _decimal(math.exp(position)) * max(abs(end), fmpq(1))
    return end + distance if low is not None else end - distance


@lru_cache(maxsize=500)
def draw_points(
    variables: frozenset[Term],
    constraints: tuple[Term, ...],
    count: int,
    known: tuple[Point, ...] = (),
    met: int = 0,
) -> tuple[Point, ...]:
    """About `count` points. Those that are `known`, given any new variables, are tried first.

    They meet the first `met` of the constraints already.
    """
    rng = Random(0)
    try:
        sampler = Sampler(ordered(variables), constraints)
    except Refused:
        return ()
    points: list[Point] = []
    for point in known:
        new = [x for x in sampler.natural_order if x not in point.values]
        sample = sampler.decode(new, {x: Gene.drawn(rng, 0.25) for x in new}, point.values)
        left = (c for c in constraints[met:] if c.free.isdisjoint(new))
        if sample is not None and sampler.allows(point, left):
            points.append(Point(sample.values) if new else point)
    if 3 * len(points) >= 2 * count or not sampler.variables:
        return tuple(points or (Point(s.values) for s in sampler.draws(rng, 1, 0)))
    for attempt in range(4 * count):
        if len(points) >= count or (attempt >= 2 * count and not points):
            break
        drawn = next(sampler.draws(rng, 1, 0.35), None)
        if drawn is None and points:  # walk from a point that is inside already
            x = rng.choice(sampler.variables)
            drawn = sampler.decode([x], {x: Gene.drawn(rng, 0.35)}, rng.choice(points).values)
        if drawn is not None:
            points.append(Point(drawn.values))
    distinct = {tuple(str(p.values[x]) for x in sampler.variables): p for p in points}
    return tuple(distinct.values())
