"""Proving a step by the theorem that it names, once that theorem's hypotheses are proved."""

from __future__ import annotations

from dataclasses import replace

from pacproof.kernel import Fact, Refused
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, subterms
from pacproof.proofs.checking.instances import Instance, instance_of
from pacproof.proofs.checking.verdicts.proving import StepProver
from pacproof.proofs.checking.verdicts.view import ReasonPremise, StepView, under_hypotheses
from pacproof.proofs.model.proof import Proof, Step, Use
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.search.explanation import Line, lemma_instance, listing
from pacproof.search.lemmas import instantiation


async def by_theorem(prover: StepProver, use: Use) -> StepResult:
    view = prover.view
    step, wanted = view.step, _wanted(view, use.proof)
    claim = conjunction(*(conclusion.claim for conclusion in wanted))
    # Any other conclusion is known before its theorem is checked, so the step need not wait.
    if any(conclusion.seeks_constant for conclusion in wanted):
        if (general := await _concluded(view, use.proof)) is None:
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


def _wanted(view: StepView, proof: Proof) -> list[Step]:
    """Less each general conclusion about a quantity of which the step knows nothing.

    It could not help, and the step would rest on whatever that conclusion rests on.
    """
    known = _quantities(view.step.claim, *view.given, *view.conditions)
    known |= _quantities(*(source.claim for source in view.step.using))
    near = [
        step
        for step in proof.conclusions
        if step.claim.op is not ops.FORALL or _quantities(step.claim) <= known
    ]
    return near or proof.conclusions


def _quantities(*terms: Term) -> set[object]:
    return {part.value for part in subterms(*terms) if part.op is ops.UNSPECIFIED}


async def _concluded(view: StepView, proof: Proof) -> Fact | None:
    """``hypotheses |- wanted conclusions``, if the whole theorem holds."""
    whole, wanted = await view.run.export(proof), _wanted(view, proof)
    if whole is None or wanted == proof.conclusions:
        return whole
    return under_hypotheses(proof, [await view.run.result(step) for step in wanted])


async def _applies(prover: StepProver, use: Use, instance: Instance) -> StepResult:
    """The instance's claim as a fact here, or the reason why it is not one."""
    view = prover.view
    step, given = view.step, view.given + view.conditions
    view.run.export(use.proof)  # so that it is checked meanwhile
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
    general = await _concluded(view, use.proof)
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
