"""Finite evidence for an assumed step. It can fail the step, and can never prove it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from pacproof.kernel import Goal, Refused, confirm
from pacproof.kernel.counterexample import is_false, is_true
from pacproof.kernel.enclosure import compute
from pacproof.logic.term import ZERO, Term, conjunction, eq
from pacproof.proofs.checking.computed_evidence import computed
from pacproof.proofs.checking.enumeration import enumerated, supports
from pacproof.proofs.checking.tasks import Decide
from pacproof.proofs.loading.running import authors_code
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Grid, Step
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.schedule import Schedule
from pacproof.search.outcome import Outcome
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.finite.checks import Check

_POINTS_PER_TASK = 25


@dataclass(frozen=True)
class Probe:
    """Decides a goal at each point of a grid. `assumed` counts the allowed ones, which all pass."""

    goal: Goal
    grid: Grid

    def run(self, seconds: float) -> Outcome:
        goal, passed = self.goal, 0
        for point in self.grid.points:
            values = dict.fromkeys(goal.unknowns, ZERO) | dict(point)
            if any(_computes(is_false(given, values)) for given in goal.given):
                continue
            whole = is_true(conjunction(*goal.given, goal.claim), values)
            if not _computes(whole):
                with suppress(Refused):
                    found = confirm(goal, values)
                    return Outcome(found.verdict, counterexample=found)
                # An exact tie, say, takes a proof.
                if Decide(Goal(whole)).run(seconds).verdict != "proved":
                    at = ", ".join(describe(eq(*pair)) for pair in point)
                    return Outcome("unknown", advice=f"the evidence is undecided at {at}")
            passed += 1
        return Outcome("assumed", cases=passed)


def _computes(claim: Term) -> bool:
    try:
        compute(claim)
    except Refused:
        return False
    return True


async def weigh(schedule: Schedule, step: Step, goal: Goal) -> StepResult:
    """`assumed`, with the evidence in words, unless the evidence tells against the step.

    What passes without being evaluated against the claim is not called evidence for it.
    """
    evidence = step.trust.evidence if step.trust else None
    if evidence is None:
        return StepResult(step, "assumed")
    if isinstance(evidence, Check):
        return await _by_check(schedule, step, goal, evidence)
    if not isinstance(evidence, Grid):
        return _call(step, evidence)
    if evidence.quantities:
        return computed(step, goal, evidence)
    starts = range(0, len(evidence.points), _POINTS_PER_TASK)
    parts = (Grid(evidence.points[start : start + _POINTS_PER_TASK]) for start in starts)
    outcomes = [(await asked)[0] for asked in [schedule.ask(Probe(goal, part)) for part in parts]]
    for outcome in sorted(outcomes, key=lambda outcome: outcome.counterexample is None):
        if outcome.verdict != "assumed":
            found, advice = outcome.counterexample, outcome.advice
            return StepResult(
                step, outcome.verdict, "evidence", counterexample=found, advice=advice
            )
    count = sum(outcome.cases for outcome in outcomes)
    if not count:
        return StepResult(step, "unknown", advice="the hypotheses allow no point of the evidence")
    return StepResult(step, "assumed", evidence=f"true at {count} point{'s' * (count > 1)}")


async def _by_check(schedule: Schedule, step: Step, goal: Goal, check: Check) -> StepResult:
    found = await enumerated(schedule, step, check)
    if found.fact and await supports(schedule, goal, check):
        cases = f"{found.cases:,} case{'s' * (found.cases > 1)}"
        words = f"the evidence passed {cases}, for {check.range}"
        return StepResult(step, "assumed", evidence=words)
    if found.fact:
        words = f"it was checked, for {check.range}, that {check.statement}"
        return StepResult(step, "assumed", beside=words)
    if found.witness is None:
        return found
    # Not `refuted`: the witness is against the check's statement, and not against the step's.
    advice = f"so the evidence fails, which says that {check.statement}"
    return replace(found, verdict="unjustified", method="evidence", advice=advice)


def _call(step: Step, function: Callable[[], object]) -> StepResult:
    """It runs here and not in a worker, because a theorem file's functions cannot be pickled."""
    name = getattr(function, "__name__", "its function")
    with authors_code(step.place.file, function):
        try:
            answer, said = function(), "returned False"
        except AssertionError as error:
            answer, said = False, f"failed an assertion{f': {error}' if error.args else ''}"
    if answer is True:
        return StepResult(step, "assumed", beside=f"{name} returns True")
    if answer is False:
        # Not `refuted`: the kernel has seen no point at which the claim is false.
        return StepResult(step, "unjustified", "evidence", advice=f"the evidence {name} {said}")
    raise TheoremError(f"the evidence {name} must return True or False, not {answer!r}", step.place)
