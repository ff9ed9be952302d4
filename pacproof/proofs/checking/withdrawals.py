"""No run refutes and proves one claim: each counterexample is tried on all that is assumed.

An assumed step passes if nothing is found against it. The point at which another step fails may be
just what was missed, and the assumption is then withdrawn, with all that rests on it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from pacproof.kernel import Counterexample, Goal, Refused
from pacproof.kernel.counterexample import Model
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, ordered
from pacproof.proofs.checking.premises import Relevance, claim_seen_from
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.schedule import Schedule
from pacproof.search.outcome import Outcome

_MOST_CHOICES = 9


@dataclass(frozen=True)
class _TryAt:
    """The first of some goals that is false at a point; `assumed` if none is seen to be."""

    model: Model
    spoken: tuple[Term, ...]
    """The variables of which the point speaks."""
    goals: tuple[Goal, ...]

    def __hash__(self) -> int:
        return hash(self.goals)

    def run(self, seconds: float) -> Outcome:
        from pacproof.search.assumptions import false_at
        from pacproof.search.prove.prover import prove
        from pacproof.search.session import OutOfTime, Session

        session = Session(prove, seconds)
        with suppress(OutOfTime):
            for goal in self.goals:
                for model in self._models(goal):
                    with suppress(Refused):
                        return Outcome("refuted", counterexample=false_at(goal, model, session))
        return Outcome("assumed")

    def _models(self, goal: Goal) -> Iterator[Model]:
        """A variable of a block, of which the point says nothing, takes each of its values."""
        model = self.model
        others = ordered(conjunction(goal.claim, *goal.conditions).free.difference(self.spoken))
        values = dict.fromkeys(model.values[x] for x in self.spoken)
        for choice in islice(product(values, repeat=len(others)), _MOST_CHOICES):
            yield replace(model, values={**model.values, **dict(zip(others, choice, strict=True))})


def _spoken(point: Counterexample) -> frozenset[Term]:
    return conjunction(point.goal.claim, *point.goal.bearing).free


async def consistent(
    schedule: Schedule, proof: Proof, relevance: Relevance, results: list[StepResult]
) -> list[StepResult]:
    """`results`, less the facts that rest on what one of their counterexamples refutes."""
    refuted = (result.counterexample for result in results if result.verdict == "refuted")
    for point in dict.fromkeys(filter(None, refuted)):
        while suspects := dict(_suspects(proof, relevance, results, point)):
            task = _TryAt(point.model, tuple(ordered(_spoken(point))), tuple(suspects))
            outcome, _ = await schedule.ask(task)
            if (found := outcome.counterexample) is None:
                break
            results = _withdrawn(proof, results, suspects[found.goal], found)
    return results


def _suspects(
    proof: Proof, relevance: Relevance, results: list[StepResult], point: Counterexample
) -> Iterator[tuple[Goal, StepResult]]:
    """The facts that rest on something, and of whose variables the point speaks."""
    spoken = _spoken(point)
    holding = {result.step for result in results if result.fact}
    for result in results:
        step = result.step
        if not result.rests_on or step.statement.asymptotic:
            continue
        claim = step.claim
        if ops.UNSPECIFIED in claim.ops:
            if not step.trust:
                continue
            earlier = (other for other in relevance.assumptions(step) if other in holding)
            claim = conjunction(*(claim_seen_from(step, other) for other in earlier), claim)
        fixed = (block.variable for block in step.blocks if block.variable is not None)
        if conjunction(claim, *step.conditions).free <= spoken.union(fixed):
            yield Goal(claim, proof.given, step.conditions, (), step.variables), result


def _withdrawn(
    proof: Proof, results: list[StepResult], false: StepResult, point: Counterexample
) -> list[StepResult]:
    """The last of the theorem's own assumptions that `false` rests on is blamed, if it has any."""
    resting = {assumption.id for assumption in false.rests_on}
    own = [s for s in proof.steps if s.trust and proof.assumption_id(s) in resting]
    blamed = own[-1] if own else false.step
    if not own:
        advice = f"so what it rests on cannot all be true: {', '.join(sorted(resting))}"
    elif blamed is false.step:
        advice = ""
    else:
        others = "".join(f" and line {step.place.line}" for step in own[:-1])
        advice = f"line {false.step.place.line} follows from this{others}, and is false there"
    gone: set[Step] = {blamed}
    kept = []
    for result in results:
        rests = any(a.id == proof.assumption_id(blamed) for a in result.rests_on)
        if result.step is blamed:
            result = StepResult(
                blamed, "refuted", "counterexample", counterexample=point, advice=advice
            )
        elif rests or not gone.isdisjoint(result.used):
            gone.add(result.step)
            result = StepResult(result.step, "unknown", blocked_by=(blamed.id,))
        kept.append(result)
    return kept
