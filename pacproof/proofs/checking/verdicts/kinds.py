"""How each kind of step comes by its verdict."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pacproof.kernel import instantiate
from pacproof.proofs.checking.drafts import as_meant
from pacproof.proofs.checking.enumeration import enumerated
from pacproof.proofs.checking.skeleton import Entail, defined_by_parts, skeleton
from pacproof.proofs.checking.verdicts.applying import by_theorem
from pacproof.proofs.checking.verdicts.assuming import assumed
from pacproof.proofs.checking.verdicts.proving import StepProver
from pacproof.proofs.checking.verdicts.view import StepView
from pacproof.proofs.model.proof import Pointwise, Step, Use
from pacproof.proofs.model.results import StepResult
from pacproof.search.outcome import Hint


async def check_step(view: StepView) -> StepResult:
    if skip := view.step.skip:
        return StepResult(view.step, "skipped", advice=skip.reason, suggestion=skip.suggestion)
    prover = StepProver(view)
    recalled = view.run.schedule.log()
    failed = await prover.take_own_lemmas()
    result = await _decided(prover)
    if failed and result.verdict == "unknown" and not result.blocked_by:
        result = replace(result, advice=f"{failed[0].name} does not hold, and was not tried")
    if view.proof.draft:
        goal = view.goal(view.step.claim)
        result = await as_meant(view.run.schedule, prover.library, view.proof, goal, result)
    return replace(result, cached=all(recalled)) if recalled else result


async def _decided(prover: StepProver) -> StepResult:
    view, step = prover.view, prover.view.step
    if step.tentative:
        result = await prover.settle(step.claim, (), prover.library)
        return result if result.fact else StepResult(step, "unknown")
    if step.trust:
        return await assumed(view, step.trust)
    if step.statement.check:
        result = await enumerated(view.run.schedule, step, step.statement.check)
    elif isinstance(step.reason, Use):
        result = await by_theorem(prover, step.reason)
    elif step.kind in ("chain", "cases"):
        result = await _joined(prover)
    elif (restated := await _restated(view)) is not None:
        result = restated
    else:
        hint = step.reason if isinstance(step.reason, Hint) else None
        result = await prover.settle(step.claim, view.offered(step.claim), prover.library, hint)
        gap = result.verdict == "unjustified" and not view.proof.draft
        if gap and (blockers := await view.blockers(step.using)):  # their repair may close it
            return StepResult(step, "unknown", blocked_by=blockers)
    if isinstance(step.reason, Pointwise):
        result = await _pointwise(view, step.reason.step, result)
    if step.kind == "cover" and result.verdict == "refuted":
        return replace(result, verdict="unjustified", advice="no case covers this point")
    return replace(result, fact=None) if step.kind == "erratum" else result


async def _joined(prover: StepProver) -> StepResult:
    """The claim of a chain or of a split, which is to follow from its parts alone."""
    view, step = prover.view, prover.view.step
    if blockers := await view.blockers(step.using):
        return StepResult(step, "unknown", blocked_by=blockers)
    method = "cases" if step.kind == "cases" else "transitivity"
    facts = [fact for part in step.using if (fact := await view.fact(part))]
    if not step.seeks_constant and (bare := skeleton(step.claim, (f.claim for f in facts))):
        goal, sides = bare
        outcome, _ = await view.run.schedule.ask(Entail(goal))
        if outcome.record:
            fact = view.cut(instantiate(outcome.record.fact(goal), sides), facts)
            pieces = [await view.run.result(part) for part in step.using]
            defined = partial(defined_by_parts, step, pieces)
            return StepResult(step, "proved", method, fact, step.using, defined=defined)
    result = await prover.settle(step.claim, step.using, None)
    return replace(result, method=method) if result.fact else result


async def _restated(view: StepView) -> StepResult | None:
    """An earlier step with this claim in this block has settled that it is defined, too."""
    if view.step.seeks_constant:
        return None
    same = None if view.alone or view.step.reason else view.relevance.same(view.step)
    if same is None or not (earlier := await view.run.result(same)).fact:
        return None
    found = StepResult(view.step, "proved", "an earlier step", earlier.fact, (same,))
    return replace(
        found, witnessed=earlier.witnessed, cached=earlier.cached, defined=earlier.defined
    )


async def _pointwise(view: StepView, general: Step, result: StepResult) -> StepResult:
    if result.fact and (blockers := await view.blockers([general])):
        return StepResult(view.step, "unknown", blocked_by=blockers)
    return (
        replace(result, method=f"pointwise, {result.method}") if general in result.used else result
    )
