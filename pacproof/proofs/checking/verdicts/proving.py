"""Proving a claim of a step: asking the search, and cutting in the facts that its answer used."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pacproof.kernel import Fact, Goal, Refused
from pacproof.logic import ops
from pacproof.logic.term import Term, ordered
from pacproof.proofs.checking.own_lemmas import kept, promised
from pacproof.proofs.checking.signs import varying_quantity
from pacproof.proofs.checking.tasks import Decide
from pacproof.proofs.checking.verdicts.view import ReasonPremise, Source, StepView, confirmed
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Hint, Outcome

_TENTATIVE_SHARE = 0.2
"""Of the timeout. A paper has hundreds of links, and nobody has asked about these."""

_RETRY_SHARE = 0.1
"""Of the timeout. Retries wait for each other, and the theorem is known by then not to hold."""


class StepProver:
    def __init__(self, view: StepView) -> None:
        self.view = view
        self.library = view.run.library and replace(view.run.library, without=view.proof.name)
        self._own: dict[Proof, Fact] = {}

    async def take_own_lemmas(self) -> list[Proof]:
        """Adds those that hold to the library, and returns the others."""
        offered = self.view.proof.lemmas
        self._own = {
            lemma: fact for lemma in offered if (fact := await self.view.run.export(lemma))
        }
        if self.library and self._own:
            self.library = replace(self.library, own=tuple(map(promised, self._own)))
        return [lemma for lemma in offered if lemma not in self._own]

    async def settle(
        self,
        claim: Term,
        sources: Sequence[Source],
        library: Library | None,
        hint: Hint | None = None,
    ) -> StepResult:
        """What is decided alone, or from the steps that it names, is so beside any others."""
        result = await self._tried_with(claim, sources, library, hint)
        reasons = [source for source in sources if isinstance(source, ReasonPremise)]
        named = [s for s in sources if s in self.view.step.using or s in reasons]
        for fewer in dict.fromkeys([tuple(named), tuple(reasons)]):
            undecided = result.verdict == "unknown" and not (result.blocked_by or result.ill_posed)
            if undecided and len(set(fewer)) < len(set(sources)):
                again = await self._tried_with(claim, fewer, library, hint)
                seconds = result.seconds + again.seconds
                result = replace(result if again.verdict == "unknown" else again, seconds=seconds)
        return result

    async def _tried_with(
        self, claim: Term, sources: Sequence[Source], library: Library | None, hint: Hint | None
    ) -> StepResult:
        """Ask, and ask again for as long as the answer leans on a premise that has no fact."""
        view, step, seconds = self.view, self.view.step, 0.0
        dropped: list[Source] = []
        asymptotic = step.statement.asymptotic if claim is step.claim else None
        while True:
            offered = await view.premises(source for source in sources if source not in dropped)
            goal = view.goal(claim, offered)
            reason = next(
                (t for t, source in offered.items() if isinstance(source, ReasonPremise)), None
            )
            only = view.run.wants_only_proofs(view.proof)
            task = Decide(goal, None if dropped else library, hint, asymptotic, reason, only)
            share = _RETRY_SHARE if dropped else _TENTATIVE_SHARE if step.tentative else 1
            outcome, took = await view.run.schedule.ask(task, share)
            outcome, seconds = kept(confirmed(outcome, goal), self._own), seconds + took
            if _chooses(outcome) and (missing := await self._also_in_view(claim, sources, dropped)):
                sources = [*sources, *missing]
                continue
            needed = [offered[term] for term in _leaned_on(outcome, goal) if term in offered]
            if view.proof.draft and _is_gap(outcome, claim):
                needed = []  # it stays a gap, even if every link before it is repaired
            if all([await view.fact(source) for source in needed]):
                break
            dropped += [s for s in sources if s not in dropped and not await view.fact(s)]
        unbounded = (s for s in sources if isinstance(s, Step) and s.seeks_constant)
        dropped += [source for source in unbounded if not await view.fact(source)]
        if asymptotic and outcome.record:
            if outcome.constants is None:
                raise Refused("the search gave a verdict without a constant")
            if varying := varying_quantity(view.proof, outcome.constants):
                advice = f"the bound has {varying} for its constant, and that may not be constant"
                return StepResult(step, "unknown", advice=advice, seconds=seconds)
            goal = replace(goal, claim=asymptotic.explicit(outcome.constants))
        if dropped and outcome.verdict in ("unknown", "unjustified"):
            blockers = await view.blockers(s for s in dropped if isinstance(s, Step))
            return StepResult(step, "unknown", blocked_by=blockers, seconds=seconds)
        fact = await self._compose(outcome, goal, needed)
        result = view.reported(outcome, fact, needed, offered, seconds)
        if outcome.record is None:
            return result
        premises = [await view.fact(source) for source in needed]
        return replace(result, defined=partial(view.cut, outcome.record.defined, premises))

    async def _also_in_view(
        self, claim: Term, sources: Sequence[Source], dropped: Sequence[Source]
    ) -> list[Source]:
        """The earlier steps that were not offered, and that a model for `claim` must obey."""
        if self.view.alone:
            return []
        candidates = (*sources, *self.view.relevance.constraints(self.view.step))
        offered = await self.view.premises(source for source in candidates if source not in dropped)
        in_view = (offered.get(term) for term in self.view.goal(claim, offered).in_view)
        return [source for source in in_view if source and source not in sources]

    async def _compose(self, outcome: Outcome, goal: Goal, needed: list[Source]) -> Fact | None:
        if outcome.verdict not in ("proved", "checked"):
            return None
        if outcome.record is None:
            raise Refused("the search gave a verdict without a proof")
        facts = [await self.view.fact(source) for source in needed]
        return self.view.cut(outcome.record.fact(goal), facts)


def _chooses(outcome: Outcome) -> bool:
    """Whether it is a model that a premise which was left out might have excluded."""
    point = outcome.counterexample
    return outcome.verdict == "unjustified" or bool(point and (point.outcomes or point.model.apart))


def _is_gap(outcome: Outcome, claim: Term) -> bool:
    return outcome.verdict == "unjustified" and ops.UNSPECIFIED in claim.ops


def _leaned_on(outcome: Outcome, goal: Goal) -> Sequence[Term]:
    if outcome.record is not None:
        return outcome.record.used
    if outcome.contradiction is not None:
        return ordered(outcome.contradiction.hypotheses)
    if outcome.verdict == "unjustified":
        return goal.in_view
    return ()
