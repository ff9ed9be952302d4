"""What one step may lean on: its hypotheses, and the claims and facts of earlier steps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from pacproof.kernel import Fact, Goal, Refused, conjoin, cut, detach, discharge, suppose
from pacproof.kernel.goal import confirm_vacuous
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction
from pacproof.proofs.checking.premises import Relevance, claim_seen_from, fact_seen_from, is_new
from pacproof.proofs.checking.signs import evident_signs, is_evident
from pacproof.proofs.model.proof import Proof, Statement, Step
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.schedule import Pending, Schedule
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Outcome
from pacproof.syntax.printers.quoting import describe


class Surroundings(Protocol):
    schedule: Schedule
    library: Library | None

    def wants_only_proofs(self, proof: Proof) -> bool: ...

    def result(self, step: Step) -> Pending[StepResult]: ...

    def started(self, step: Step) -> Pending[StepResult] | None: ...

    def export(self, proof: Proof) -> Pending[Fact | None]: ...


@dataclass(frozen=True)
class ReasonPremise:
    """The claim of a stated reason as a premise, with the result that will say if it is a fact."""

    title: str
    claim: Term
    result: Pending[StepResult]


Source = Step | ReasonPremise


class StepView:
    def __init__(self, run: Surroundings, proof: Proof, relevance: Relevance, step: Step) -> None:
        self.run, self.proof, self.relevance, self.step = run, proof, relevance, step
        printed = step.misprint.given if step.misprint else None
        # Earlier steps were proved under the theorem's hypotheses, and say nothing under others.
        self.alone = printed is not None or step.tentative
        self._hypotheses = proof.hypotheses if printed is None else printed
        self.given = tuple(hypothesis.term for hypothesis in self._hypotheses)
        self.conditions = () if self.alone else step.conditions

    def offered(self, claim: Term) -> list[Step]:
        if self.alone:
            return []
        step = self.step
        subject = step.subject if claim is step.claim else claim
        return [*step.using, *self.relevance.related(step, subject)]

    async def premises(self, sources: Iterable[Source]) -> dict[Term, Source]:
        given = {*self.given, *self.conditions}
        premises: dict[Term, Source] = {}
        for source in sources:
            if isinstance(source, ReasonPremise):
                term = source.claim
            elif not source.seeks_constant:
                term = claim_seen_from(self.step, source)
            elif fact := await self.fact(source):
                term = fact.claim
            else:
                continue
            if term not in given:
                premises.setdefault(term, source)
        return premises

    def goal(self, claim: Term, offered: Mapping[Term, Source] = {}) -> Goal:
        premises = (*offered, *evident_signs(self.proof, (claim, *self.given, *offered)))
        # What was proved holds in any model of what was assumed. It is still tried on a model
        # where that is easy, for a step that has failed may be what stands in the model's way.
        given = conjunction(*self.given, *self.conditions)
        derived = tuple(
            term
            for term, source in offered.items()
            if not (is_new(source) if isinstance(source, Step) else ops.UNSPECIFIED in term.ops)
            and (ops.FORALL in term.ops or ops.UNSPECIFIED not in term.ops | given.ops)
        )
        return Goal(claim, self.given, self.conditions, premises, self.step.variables, derived)

    async def fact(self, source: Source) -> Fact | None:
        if isinstance(source, ReasonPremise):
            return (await source.result).fact
        fact = (await self.run.result(source)).fact
        return fact and fact_seen_from(self.step, source, fact)

    async def blockers(self, steps: Iterable[Step]) -> tuple[str, ...]:
        """Those of `steps` that have no fact, or what blocks those in turn."""
        results = [await self.run.result(step) for step in steps]
        found = (name for r in results if not r.fact for name in r.blocked_by or (r.step.id,))
        return tuple(dict.fromkeys(found))

    def cut(self, fact: Fact, premises: Iterable[Fact | None]) -> Fact:
        fact = cut(fact, *filter(None, premises))
        kept = fact.hypotheses.difference(self.given, self.conditions)
        if not all(is_evident(self.proof, term) for term in kept):
            raise Refused("a step kept a hypothesis that the theorem does not have")
        return fact

    def reported(
        self,
        outcome: Outcome,
        fact: Fact | None,
        used: Sequence[Source],
        offered: Mapping[Term, Source],
        seconds: float,
    ) -> StepResult:
        point = outcome.counterexample
        doubted = point.ill_posed if point else outcome.ill_posed
        return StepResult(
            self.step,
            outcome.verdict,
            next((s.title for s in used if isinstance(s, ReasonPremise)), outcome.method),
            fact,
            used=tuple(source for source in used if isinstance(source, Step)),
            counterexample=point,
            ill_posed=next((s for s in self._stated() if s.term is doubted), None),
            clash=tuple(self._named(term, offered) for term in outcome.clash),
            stuck=outcome.stuck,
            advice=outcome.advice,
            witnessed=outcome.witnessed,
            cases=outcome.cases,
            constants=outcome.constants,
            family=outcome.family,
            explanation=outcome.explanation,
            seconds=seconds,
        )

    def _stated(self) -> list[Statement]:
        """The hypotheses and conditions, each with its place."""
        step = self.step
        conditions = [replace(c, place=b.place) for b in step.blocks for c in b.conditions]
        return [*(replace(h, place=h.place or step.place) for h in self._hypotheses), *conditions]

    def _named(self, term: Term, offered: Mapping[Term, Source]) -> str:
        """A hypothesis or a premise, in the author's words where there are any."""
        steps = (s for s in (self.step, offered.get(term)) if isinstance(s, Step))
        statements = [*self._stated(), *(step.statement for step in steps)]
        return next((s.text for s in statements if s.term is term), None) or describe(term)


def under_hypotheses(proof: Proof, conclusions: Iterable[StepResult]) -> Fact:
    """With the hypotheses that the proof did not need too, as the author wrote the statement."""
    fact = conjoin(*filter(None, (result.fact for result in conclusions)))
    return (
        detach(discharge(fact, *proof.given), *map(suppose, proof.given)) if proof.given else fact
    )


def confirmed(outcome: Outcome, goal: Goal, assuming: bool = False) -> Outcome:
    """The search's word is not taken for a contradiction."""
    if outcome.verdict == "vacuous":
        try:
            confirm_vacuous(goal, outcome.contradiction, assuming)
        except Refused as refusal:
            return Outcome("unknown", advice=f"the search's answer was not confirmed: {refusal}")
    return outcome
