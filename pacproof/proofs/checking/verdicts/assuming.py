"""Examining an assumed step: it gets its fact unless something speaks against it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from pacproof.kernel import Assumption, postulate
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.mentions import linked
from pacproof.logic.term import Term, conjunction, implies, subterms
from pacproof.proofs.checking.enumeration import confronted
from pacproof.proofs.checking.evidence import weigh
from pacproof.proofs.checking.tasks import Examine
from pacproof.proofs.checking.verdicts.view import StepView, confirmed
from pacproof.proofs.model.proof import Step, Trust
from pacproof.proofs.model.results import StepResult
from pacproof.theories.finite.checks import Check


async def assumed(view: StepView, trust: Trust) -> StepResult:
    step, schedule, goal = view.step, view.run.schedule, view.goal(view.step.claim)
    evidence = schedule.start(weigh(schedule, step, goal))
    result = await _examined(view)
    weighed = await evidence
    if result.verdict not in ("assumed", "unknown"):
        return result
    if weighed.verdict != "assumed" and (result.verdict, weighed.verdict) != ("unknown",) * 2:
        return weighed
    if result.verdict == "unknown":
        return result
    beside = view.relevance.checks
    checks = dict.fromkeys(c for c in (*beside, trust.evidence) if isinstance(c, Check))
    if (clash := await confronted(schedule, step, goal, checks)) is not None:
        return clash
    assumption = Assumption(view.proof.assumption_id(step), step.statement.text, trust.source)
    fact = postulate(step.claim, view.given + view.conditions, assumption)
    defined = partial(postulate, domain(step.claim), view.given + view.conditions, assumption)
    found = replace(result, method=trust.kind, fact=fact, used=(), defined=defined)
    return replace(found, evidence=weighed.evidence, beside=weighed.beside)


async def _examined(view: StepView) -> StepResult:
    """Whether the claim can be assumed beside the earlier assumptions that still stand.

    A block whose condition speaks of a quantity may be empty, and assumptions that clash in it
    prove just that. One that is false by itself is no such clash, unless the quantity has
    values of its own at each point, and so can leave the block empty at just the wrong ones.
    """
    step, conditions = view.step, view.conditions
    count = next((n for n, c in enumerate(conditions) if ops.UNSPECIFIED in c.ops), None)
    guard = conditions[len(conditions[:count]) :]
    bounds = linked(view.given, conditions) if conditions else ()
    sources = view.relevance.assumptions(step, bounds)
    result = await _examined_beside(view, sources, guard)
    quantities = (part for part in subterms(*guard) if part.op is ops.UNSPECIFIED)
    spoken = conjunction(step.claim, *guard).free
    if guard and result.verdict == "assumed" and not any(spoken <= q.free for q in quantities):
        outside = [source for source in sources if guard[0] not in source.conditions]
        alone = await _examined_beside(view, outside, ())
        return alone if alone.verdict in ("refuted", "unjustified") else result
    return result


async def _examined_beside(
    view: StepView, sources: list[Step], guard: tuple[Term, ...]
) -> StepResult:
    """With the last conditions, the `guard`, as part of the claim and of the `sources`."""
    step = view.step
    outer = view.conditions[: len(view.conditions) - len(guard)]

    def guarded(claim: Term, source: Step) -> Term:
        return implies(conjunction(*(c for c in guard if c in source.conditions)), claim)

    while True:
        offered = {
            guarded(term, source): source
            for term, source in (await view.premises(sources)).items()
            if isinstance(source, Step)
        }
        goal = replace(view.goal(guarded(step.claim, step), offered), conditions=outer)
        asymptotic = None if guard else step.statement.asymptotic
        task = Examine(goal, asymptotic, varying=view.proof.draft is not None)
        outcome, seconds = await view.run.schedule.ask(task)
        outcome = confirmed(outcome, goal, assuming=True)
        standing = [source for source in sources if await view.fact(source)]
        if standing == sources:
            names = {**offered, goal.claim: step}
            used = list(offered.values()) if outcome.counterexample else []
            return view.reported(outcome, None, used, names, seconds)
        sources = standing
