"""Both sides of a refuted step, sampled along one variable. An illustration: it decides nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flint import arb, ctx, fmpq

from pacproof.kernel import Counterexample
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import Term, is_integer
from pacproof.proofs.model.results import StepResult
from pacproof.report.wording.sides import failure
from pacproof.theories.asymptotics.rules import Family
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.vectors.symbols import UNNAMED, compared_vectors

_WORK = 1_500
"""The terms that sums, integrals and means may add up at one point."""
_PRECISION = 192
_VARIABLES = 4
_SCOUTS, _SAMPLES = 6, 40
"""Points on each side of the counterexample: to choose a variable, and to draw along it."""


@dataclass(frozen=True)
class CurveSample:
    x: float
    left: float | None
    right: float | None
    allowed: bool = True
    """Whether the hypotheses were found to hold."""
    fails: bool = False


@dataclass(frozen=True)
class Curves:
    sides: tuple[Term, Term]
    variable: Term | None
    """None if there is nothing to vary: `through` is then all that there is to show."""
    samples: tuple[CurveSample, ...]
    through: CurveSample | None
    """The counterexample. A family has no single one."""


def curves(result: StepResult) -> Curves | None:
    """None unless the step is false at a comparison of two numbers that a float can hold."""
    if result.verdict != "refuted" and not result.suspect:
        return None
    with ctx.workprec(_PRECISION):
        try:
            if result.family:
                return _along_family(result.family)
            point = result.counterexample
            if point is None or (failed := failure(point).failed) is None:
                return None
            if compared_vectors(failed) or failure(point).indices:
                return None
            return _Slice(point, failed).best()
        except (Unsure, Undefined):
            return None


class _Slice:
    def __init__(self, found: Counterexample, failed: Term) -> None:
        self.sides = (failed.args[0], failed.args[1])
        self.failed = failed
        self.conditions = [*found.goal.bearing, *_guards(found.goal.claim, failed)]
        self.values = {x: Point({}).number(value) for x, value in found.model.values.items()}
        self.world = World(dict(found.model.picks), found.model.outcomes, found.model.apart)

    def best(self) -> Curves | None:
        point = Point(self.values, self.world, 20 * _WORK)
        left, right = (_evaluate(point, side) for side in self.sides)
        if left is None or right is None:
            return None
        # Ties go to the variable that was declared first.
        free = self.failed.free - {UNNAMED}
        variables = [x for x in self.values if x in free and x.sort in NUMBERS][:_VARIABLES]
        options = [(x, reach) for x in variables for reach in self._reaches(x)]
        scores = [
            # A close-up is nearly always allowed throughout, and nearly always dull.
            _interest(self._along(x, reach, _SCOUTS))
            / (4 if 2 * float(reach) < abs(float(self.values[x])) else 1)
            for x, reach in options
        ]
        if not any(scores):
            return Curves(self.sides, None, (), CurveSample(0, left, right, fails=True))
        x, reach = options[scores.index(max(scores))]
        through = CurveSample(float(self.values[x]), left, right, fails=True)
        samples = {s.x: s for s in (*self._along(x, reach, _SAMPLES), through)}
        return Curves(self.sides, x, _trimmed([samples[at] for at in sorted(samples)]), through)

    def _reaches(self, x: Term) -> list[fmpq]:
        size = _float(self.values[x])
        if size is None or (size == 0 and self.values[x] != 0):
            return []
        reach = fmpq(*(abs(size) or 1.0).as_integer_ratio())
        return [max(reach, fmpq(12))] if is_integer(x) else [reach, 6 * reach, reach / 10]

    def _along(self, x: Term, reach: fmpq, count: int) -> list[CurveSample]:
        step = fmpq((reach / count).ceil()) if is_integer(x) else reach / count
        steps = int((reach / step).ceil())
        return [self._at(x, self.values[x] + k * step) for k in range(-steps, steps + 1)]

    def _at(self, x: Term, value: Value) -> CurveSample:
        point = Point({**self.values, x: value}, self.world, _WORK)
        left, right = (_evaluate(point, side) for side in self.sides)
        allowed = all(_truth(point, condition) for condition in self.conditions)
        fails = allowed and _truth(point, self.failed) is False
        return CurveSample(float(value), left, right, allowed, fails)


def _guards(claim: Term, failed: Term) -> Iterator[Term]:
    """The conditions under which `claim` asserts its part `failed`."""
    while claim is not failed and claim.op in (ops.AND, ops.IMPLIES):
        if claim.op is ops.IMPLIES:
            yield claim.args[0]
        parts = claim.args[1:] if claim.op is ops.IMPLIES else claim.args
        claim = next((part for part in parts if _contains(part, failed)), failed)


def _contains(claim: Term, part: Term) -> bool:
    inside = claim.args if claim.op in (ops.AND, ops.IMPLIES) else ()
    return claim is part or any(_contains(arg, part) for arg in inside)


def _interest(samples: Sequence[CurveSample]) -> int:
    """Most for a slice that is mostly allowed, and that shows where the claim starts to fail."""
    drawn = [s for s in samples if s.left is not None and s.right is not None]
    if len({s.x for s in drawn}) < 3:
        return 0
    failing = sum(s.fails for s in drawn)
    holding = sum(s.allowed for s in drawn) - failing
    return 1 + (100 * (failing + holding) + 400 * min(failing, holding)) // len(samples)


def _trimmed(samples: list[CurveSample]) -> tuple[CurveSample, ...]:
    """Without most of what the hypotheses exclude at either end, if enough is left."""
    allowed = [n for n, sample in enumerate(samples) if sample.allowed]
    margin = max(1, (allowed[-1] - allowed[0]) // 8)
    kept = samples[max(0, allowed[0] - margin) : allowed[-1] + margin + 1]
    return tuple(kept if len(kept) >= 7 else samples)


def _along_family(family: Family) -> Curves | None:
    values = dict(family.values)
    given = [substitute(term, values) for term in family.goal.given]
    sides = (absolute(family.above), absolute(family.below))
    along = [substitute(side, values) for side in sides]
    samples = []
    for k in range(1, _SAMPLES + 1):
        point = Point({family.parameter: fmpq(k)}, work=_WORK)
        left, right = (_evaluate(point, side) for side in along)
        samples.append(CurveSample(k, left, right, all(_truth(point, term) for term in given)))
    drawn = [s for s in samples if s.allowed and s.left is not None and s.right is not None]
    return Curves(sides, family.parameter, tuple(samples), None) if len(drawn) > 2 else None


def _evaluate(point: Point, term: Term) -> float | None:
    try:
        return _float(point.number(term))
    except (Unsure, Undefined):
        return None


def _truth(point: Point, claim: Term) -> bool | None:
    try:
        return point.truth(claim)
    except (Unsure, Undefined):
        return None


def _float(value: Value) -> float | None:
    ball = arb(value)
    middle, radius = float(ball.mid()), float(ball.rad())
    sharp = radius <= max(abs(middle) * 1e-3, 1e-30)
    if not (sharp and abs(middle) < 1e150):
        return None
    return middle if abs(middle) > 1e-150 else 0.0
