"""Proving a step by the theorem that it names, once that theorem's hypotheses are proved."""

from __future__ import annotations

from dataclasses import replace

from pacproof.kernel import Refused
from pacproof.proofs.checking.instances import Instance, instance_of
from pacproof.proofs.checking.verdicts.proving import StepProver
from pacproof.proofs.checking.verdicts.view import ReasonPremise
from pacproof.proofs.model.proof import Use
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.search.explanation import Line, lemma_instance, listing
from pacproof.search.lemmas import instantiation


async def by_theorem(prover: StepProver, use: Use) -> StepResult:
    view = prover.view
    step, claim = view.step, use.proof.claim
    # Any other conclusion is known before its theorem is checked, so the step need not wait.
    if any(conclusion.seeks_constant for conclusion in use.proof.conclusions):
        if (general := await view.run.export(use.proof)) is None:
            return StepResult(step, "unknown", blocked_by=(use.proof.name,))
        claim = general.claim
    try:
        instance = instance_of(view.run.schedule, use, view.goal(step.subject), claim)
    except Refused as refusal:
        result = await prover.settle(step.claim, view.offered(step.claim), None)
        if _stands_alone(result):
            return result
        return StepResult(step, "unknown", advice=str(refusal))
    applying = view.run.schedule.start(_applies(prover, use, instance))
    lemma = ReasonPremise(use.proof.title, instance.claim, applying)
    result = await prover.settle(step.claim, [*view.offered(step.claim), lemma], None)
    applies = await applying
    if applies.fact and result.fact and result.method == lemma.title:
        return replace(result, explanation=applies.explanation + result.explanation)
    if applies.fact or _stands_alone(result):
        return result
    if applies.verdict == "unjustified" and instance.doubt:
        return StepResult(step, "unknown", advice=instance.doubt)
    return applies


async def _applies(prover: StepProver, use: Use, instance: Instance) -> StepResult:
    """The instance's claim as a fact here, or the reason why it is not one."""
    view = prover.view
    step, given = view.step, view.given + view.conditions
    export = view.run.export(use.proof)
    sides = [
        (side, view.run.schedule.start(prover.settle(side, view.offered(side), prover.library)))
        for side in dict.fromkeys(instance.hypotheses)
        if side not in given
    ]
    results = [replace(await pending, side_condition=side) for side, pending in sides]
    for result in results:
        if result.verdict in FAULTS:
            return replace(result, verdict="unjustified", method=use.proof.title)
    for result in results:
        if not result.fact:
            return result
    general = await export
    if general is None:
        return StepResult(step, "unknown", blocked_by=(use.proof.name,))
    special = instantiation.instance(general, instance.values)
    fact = view.cut(special, (result.fact for result in results))
    lines = [Line(0, lemma_instance(use.proof.title, instance.values, instance.claim))]
    if sides:
        lines.append(Line(1, ("Its hypotheses hold: ", *listing(s for s, _ in sides), ".")))
    return StepResult(step, "proved", fact=fact, explanation=tuple(lines))


def _stands_alone(result: StepResult) -> bool:
    """Whether the step is at fault whatever its reason."""
    return result.verdict in ("refuted", "undefined", "vacuous")
