"""The uniform law on an interval."""

from __future__ import annotations

from flint import fmpq

from pacproof.kernel.oracles.interval import Interval, Value
from pacproof.logic.domain import settled
from pacproof.logic.signature import Law, Written
from pacproof.logic.term import Term
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.probability.evaluation import Continuous


class UniformDistribution(Continuous):
    support = (Interval(fmpq(0), fmpq(1)),)

    def value(self, z: Term) -> Term:
        low, high = self.variable.args[:2]
        return low + (high - low) * z

    def mass(self, piece: Interval) -> Value:
        return fmpq(piece.hi - piece.lo)

    def mean(self, body: Term) -> Value:
        return self.integrated(integral(*self.standardised(body), 0, 1))


UNIFORM = Law(
    name="Uniform",
    parameters=("a", "b"),
    sort="real",
    domain=lambda low, high: settled(low < high),
    distribution=UniformDistribution,
    latex={"Uniform": Written(r"\mathrm{Unif}(a, b)", ("u", "unif", "uniform"))},
)
