"""A grid of evidence in which the author's functions compute the unspecified quantities."""

from __future__ import annotations

from fractions import Fraction
from numbers import Rational

from flint import ctx, fmpq

from pacproof.kernel import Goal
from pacproof.kernel.enclosure import PRECISIONS
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, eq, is_integer, num
from pacproof.proofs.loading.running import authors_code
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Grid, Step
from pacproof.proofs.model.results import StepResult
from pacproof.syntax.printers.quoting import describe

_SHOWN = 8
"""How many values of quantities a failure lists."""


def computed(step: Step, goal: Goal, grid: Grid) -> StepResult:
    """It runs here and not in a worker, because a theorem file's functions cannot be pickled."""
    quantities, passed = _Quantities(step, grid), 0
    given, claim = conjunction(*goal.bearing), goal.claim
    while claim.op is ops.IMPLIES:  # a point at which it says nothing is no evidence
        given, claim = conjunction(given, claim.args[0]), claim.args[1]
    for values in grid.points:
        point = Point({x: fmpq(value.value) for x, value in values}, World(lookup=quantities))
        try:
            with ctx.workprec(PRECISIONS[-1]):
                if not point.truth(given):
                    continue
                quantities.asked.clear()
                holds = Point(point.values, World(lookup=quantities)).truth(claim)
        except (Undefined, Unsure):
            return StepResult(step, "unknown", advice=f"the evidence is undecided at {_at(values)}")
        if not holds:
            # Not `refuted`: it is only the author's word that the functions are the quantities.
            shown = (*values, *list(quantities.asked.items())[:_SHOWN])
            advice = f"the evidence fails at {_at(shown)}"
            return StepResult(step, "unjustified", "evidence", advice=advice)
        passed += 1
    if not passed:
        return StepResult(step, "unknown", advice="the hypotheses allow no point of the evidence")
    return StepResult(step, "assumed", evidence=f"true at {passed} point{'s' * (passed > 1)}")


def _at(values: tuple[tuple[Term, Term], ...]) -> str:
    return ", ".join(describe(eq(*pair)) for pair in values)


class _Quantities:
    """Calls each function once at each list of arguments, so that a quantity has one value."""

    def __init__(self, step: Step, grid: Grid) -> None:
        self._place, self._functions = step.place, dict(grid.quantities)
        self._known: dict[Term, Term] = {}
        self.asked: dict[Term, Term] = {}

    def __call__(self, quantity: Term) -> fmpq:
        if quantity not in self._known:
            self._known[quantity] = self._value(quantity)
        self.asked[quantity] = self._known[quantity]
        return fmpq(self._known[quantity].value)

    def _value(self, quantity: Term) -> Term:
        function = self._functions[quantity.value[0]]
        exact = [Fraction(int(arg.value.p), int(arg.value.q)) for arg in quantity.args]
        with authors_code(self._place.file, function):
            value = function(*(x.numerator if x.denominator == 1 else x for x in exact))
        is_whole = is_integer(quantity)
        if not isinstance(value, Rational) or (is_whole and value.denominator != 1):
            wanted = "an integer" if is_whole else "an integer or a Fraction"
            cause = f"the evidence must give {wanted} for {describe(quantity)}, not {value!r}"
            raise TheoremError(cause, self._place)
        return num(fmpq(int(value.numerator), int(value.denominator)))
