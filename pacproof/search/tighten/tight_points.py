"""From a numerical threshold to exact guesses: the best value, and points that show it best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product

from flint import ctx, fmpq

from pacproof.kernel import Counterexample, Goal
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, is_integer, negation, num
from pacproof.search.algebra import simplest_between
from pacproof.search.sampling import ROUND, Sample, cuts, holds, rational, value_at
from pacproof.search.tighten.closed_forms import closed_forms, readable
from pacproof.search.tighten.thresholds import Climb, Values, refuter_of
from pacproof.search.tighten.tuning import Name, Survey, Tunable
from pacproof.theories.elementary.symbols import absolute, ceil

Exact = dict[Term, Term]

_BITS = 512
"""A bound that is tight only in a limit is a small difference of large numbers near it."""
_DISTANCES = [fmpq(1, 10**k) for k in (15, 7, 4)]
_NAMES, _WITNESSES = 2, 2
"""The closed forms that are offered for the best value, and the points for each."""
_SHARP, _ROUGH = (8, 12), (3, 9)
"""The digits to which a closed form must fit the level, and the characters that it may take."""
_SOLVED_DIGITS = 4
"""To which a value that is solved for must fit the level."""
_SOLVED_NAMES, _ROUGH_NAMES = 2, 3
"""The values of each kind that are looked at."""
_ROUND_BASES, _ROUND_VALUES = 60, 4
"""The round points from which a witness is sought, and the values of each coordinate."""
_SOLVED_BASES = 8
"""The points at which the claim is solved for the constant."""
_SCALES = 3
"""The largest coordinates, each of which is scaled to 1 in turn."""
_SHORT = 7
"""The characters of a coordinate that is easy to read."""


def survey(family: Tunable, seed: tuple[fmpq, Values] | None, seconds: float) -> Survey:
    """`seed` is a level and a point that fails there, to go on from."""
    with ctx.workprec(_BITS):
        climb = Climb(family, seconds / 2)
        summit = climb.summit(seed if seed and set(climb.variables) <= seed[1].keys() else None)
        if summit is None:
            return Survey("unknown", ends=climb.ends)
        level, point = summit
        climb.refuter.session.extend(seconds / 3)
        guesser = _Guesser(family, point, lambda: climb.late)
        if climb.rungs and level >= climb.rungs[-1]:
            if spared := climb.spared(point):
                # It is the worst values that fail, so there is no threshold in this direction.
                return Survey("unknown", level=min(spared, key=abs))
            # Counterexamples at a moderate level are the ones that a reader can follow.
            modest = [rung for rung in climb.rungs if abs(rung) <= 10**6] or climb.rungs
            # The point that was found outruns every rung. A witness must outrun any value.
            beyond = [rung**3 for rung in climb.rungs[-1:] if rung >= 10**30]
            witnesses = guesser.for_all([family.sign * rung for rung in beyond + climb.rungs])
            return Survey(
                "unknown", level=modest[-1], endless=True, point=point, witnesses=witnesses
            )
        names = () if family.whole else tuple(islice(guesser.names(level), _NAMES))
        if not family.whole and abs(level) < fmpq(1, 10**31):
            level = fmpq(0)
        return Survey("unknown", level=level, point=point, names=names)


def refute_near(goal: Goal, point: Mapping[Term, fmpq], seconds: float) -> Counterexample | None:
    """Near the threshold the failing region is too thin to find by sampling anew."""
    refuter = refuter_of(goal, seconds)
    if not set(refuter.flat.variables) <= point.keys():
        return None
    values = {x: point[x] for x in refuter.flat.variables}
    tidy = (base for base in _tidied(values) if all(v.op is ops.NUM for v in base.values()))
    rounder = ({x: v.value for x, v in base.items()} for base in tidy)
    failing = next((p for p in rounder if refuter.status(p) == "false"), values)
    return refuter.examine(Sample(dict(failing), {}))


class _Guesser:
    def __init__(self, family: Tunable, point: Values, late: Callable[[], bool]) -> None:
        self.family, self.late = family, late
        self.failure = (negation(family.goal.claim), *family.hypotheses)
        self.bases = list(_tidied({x: point[x] for x in family.variables}))

    def names(self, level: fmpq) -> Iterator[Name]:
        family = self.family
        distance = fresh("real", family.goal.unknowns, stem="d")
        for value in self._values(level):
            moved = value - family.sign * distance
            probes = [{distance: d * (abs(level) if 0 < abs(level) < 1 else 1)} for d in _DISTANCES]
            steps = [distance, -distance, distance / 2, -distance / 2]
            far = [1 / distance, -1 / distance, 2 / distance, 1 / distance**2]
            if witnesses := self._witnesses(moved, steps, far, probes):
                yield Name(value, witnesses)

    def for_all(self, values: Sequence[fmpq]) -> tuple[Exact, ...]:
        constant = self.family.constant
        size = absolute(constant) + 1
        far = [size, -size, 1 / size, 1 / (2 * size), size**2]
        return self._witnesses(constant, [num(1), num(-1)], far, [{constant: v} for v in values])

    def _values(self, level: fmpq) -> list[Term]:
        """The claim fails at `level`, so the best is not below it, and should be just above."""
        sign, constant = self.family.sign, self.family.constant
        slack = fmpq(1, 10**30)

        def window(digits: int) -> list[fmpq]:
            return sorted(
                [sign * (level - slack), sign * (level + abs(level) / 10**digits + slack)]
            )

        roots = (root for claim in self.failure for root in cuts(claim, constant))
        roots = (root for root in roots if ops.RANDOM not in root.ops)
        low, high = window(_SOLVED_DIGITS)
        solved = []
        for root, base in product(roots, self.bases[:_SOLVED_BASES]):
            term = substitute(root, base)
            number = value_at(Point({}), term)
            if number is not None and low <= rational(number) <= high:
                solved.append(readable(term))
        solved.sort(key=lambda term: len(repr(term)))
        sharp, rough = (
            [form for form in closed_forms(*window(digits)) if len(repr(form)) <= length]
            for digits, length in (_SHARP, _ROUGH)
        )
        if not self.family.variables and solved:
            return solved
        best = [*sharp[:1], *rough[:1], *solved[:_SOLVED_NAMES], *rough[1:_ROUGH_NAMES]]
        return list(dict.fromkeys(best))

    def _witnesses(
        self, value: Term, steps: list[Term], far: list[Term], probes: list[Values]
    ) -> tuple[Exact, ...]:
        found: list[Exact] = []
        for point in self._points(value, steps, far):
            if self.late() or len(found) == _WITNESSES:
                break
            if point not in found and all(self._seems_to_fail(point, value, p) for p in probes):
                found.append(point)
        return tuple(found)

    def _points(self, value: Term, steps: list[Term], far: list[Term]) -> Iterator[Exact]:
        """Fixed points first, then those of which one coordinate moves with the constant."""
        yield from self.bases
        for base, x in product(self.bases, self.family.variables):
            known = {**base, self.family.constant: value}
            roots = [substitute(root, known) for c in self.failure for root in cuts(c, x)]
            near = (centre + step for centre in (base[x], *roots) for step in steps)
            for term in (*roots, *near, *far):
                yield {**base, x: ceil(term) if is_integer(x) and not is_integer(term) else term}

    def _seems_to_fail(self, point: Mapping[Term, Term], value: Term, probe: Values) -> bool:
        site, values = Point(probe), {}
        for x, term in (*point.items(), (self.family.constant, value)):
            if (number := value_at(site, term)) is None:
                return False
            values[x] = number
        there = Point(values)
        # On a boundary no number of digits settles a hypothesis. The proof will.
        broken, *hypotheses = self.failure
        return bool(holds(there, broken)) and all(holds(there, h) is not False for h in hypotheses)


def _tidied(point: Values) -> Iterator[Exact]:
    """Exact points near `point` or on its ray, for a homogeneous claim, and then round ones."""
    found: list[Exact] = []
    scales = [fmpq(1), *sorted(abs(v) for v in point.values() if v != 0)[-_SCALES:]]
    for share, scale in product((fmpq(1, 20), fmpq(1, 300)), scales):
        for floor in (share, fmpq(0)):
            found.append({x: _near(x, v / scale, share, floor) for x, v in point.items()})
    margins = {x: abs(v) / 1000 for x, v in point.items()}
    named = {x: closed_forms(v - margins[x], v + margins[x])[0] for x, v in point.items()}
    found.append({x: found[0][x] if is_integer(x) else named[x] for x in point})
    values = ROUND[:_ROUND_VALUES]
    choices = [[num(v) for v in values if v.q == 1 or not is_integer(x)] for x in point]
    found += [dict(zip(point, row, strict=True)) for row in islice(product(*choices), _ROUND_BASES)]
    distinct = {tuple(base.values()): base for base in found}
    # Sorting is stable: among points that are short enough, the nearer come first.
    yield from sorted(
        distinct.values(), key=lambda b: any(len(repr(v)) > _SHORT for v in b.values())
    )


def _near(x: Term, value: fmpq, share: fmpq, floor: fmpq) -> Term:
    if is_integer(x):
        return num((value + fmpq(1, 2)).floor())
    margin = max(abs(value) * share, floor)
    return num(simplest_between(value - margin, value + margin))
