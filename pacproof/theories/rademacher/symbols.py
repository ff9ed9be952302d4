"""Rademacher's law: 1 or -1, each with probability 1/2."""

from __future__ import annotations

from flint import fmpq

from pacproof.kernel.oracles.interval import Interval, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic.signature import Law, Written
from pacproof.logic.term import HALF, TRUE, ZERO, Term, num
from pacproof.theories.probability.evaluation import replace_outcome

SIGNS = (num(1), num(-1))


class RademacherDistribution:
    def __init__(self, point: Point, variable: Term) -> None:
        self.point, self.variable = point, variable

    def pieces(self, event: Term) -> list[tuple[Interval, bool | None]]:
        cases = ((sign, replace_outcome(event, self.variable, sign)) for sign in SIGNS)
        return [(Interval.of(sign.value), self.point.truth(case)) for sign, case in cases]

    def mass(self, piece: Interval) -> Value:
        return fmpq(1, 2)

    def mean(self, body: Term) -> Value:
        up, down = (self.point.number(replace_outcome(body, self.variable, s)) for s in SIGNS)
        return (up + down) / 2


RADEMACHER = Law(
    name="Rademacher",
    parameters=(),
    sort="int",
    domain=lambda: TRUE,
    distribution=RademacherDistribution,
    mass=lambda variable, value: HALF if abs(value) == 1 else ZERO,
    latex={"Rademacher": Written(r"\mathrm{Rad}", ("rad", "rademacher"))},
)
