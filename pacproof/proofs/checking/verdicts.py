"""The check of one step: from its goal, and the fate of its premises, to a verdict and a fact."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from pacproof.kernel import Assumption, Fact, Goal, Refused, cut, instantiate, postulate
from pacproof.kernel.goal import confirm_vacuous
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.mentions import linked
from pacproof.logic.term import Term, conjunction, implies, ordered, subterms
from pacproof.proofs.checking.drafts import as_meant
from pacproof.proofs.checking.enumeration import confronted, enumerated
from pacproof.proofs.checking.evidence import weigh
from pacproof.proofs.checking.instances import Instance, instance_of
from pacproof.proofs.checking.own_lemmas import kept, promised
from pacproof.proofs.checking.premises import Relevance, claim_seen_from, fact_seen_from, is_new
from pacproof.proofs.checking.signs import evident_signs, is_evident, varying_quantity
from pacproof.proofs.checking.skeleton import Entail, defined_by_parts, skeleton
from pacproof.proofs.checking.suggestions import TENTATIVE_SHARE, with_suggestion
from pacproof.proofs.checking.tasks import Decide, Examine
from pacproof.proofs.model.proof import Pointwise, Proof, Statement, Step, Trust, Use
from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.runtime.schedule import Pending, Schedule
from pacproof.search.explanation import Line, lemma_instance, listing
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Hint, Outcome
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.finite.checks import Check

_RETRY_SHARE = 0.1
"""Of the timeout. Retries wait for each other, and the theorem is known by then not to hold."""


class Surroundings(Protocol):
    schedule: Schedule
    library: Library | None

    def result(self, step: Step) -> Pending[StepResult]: ...

    def export(self, proof: Proof) -> Pending[Fact | None]: ...


@dataclass(frozen=True)
class _ReasonPremise:
    """The claim of a stated reason as a premise, with the result that will say if it is a fact."""

    title: str
    claim: Term
    result: Pending[StepResult]


_Source = Step | _ReasonPremise


class StepCheck:
    def __init__(self, run: Surroundings, proof: Proof, relevance: Relevance, step: Step) -> None:
        self._run, self._proof, self._relevance, self._step = run, proof, relevance, step
        self._library = run.library and replace(run.library, without=proof.name)
        self._own: dict[Proof, Fact] = {}
        printed = step.misprint.given if step.misprint else None
        # Earlier steps were proved under the theorem's hypotheses, and say nothing under others.
        self._alone = printed is not None or step.tentative
        self._hypotheses = proof.hypotheses if printed is None else printed
        self._given = tuple(hypothesis.term for hypothesis in self._hypotheses)
        self._conditions = () if self._alone else step.conditions

    async def result(self) -> StepResult:
        recalled = self._run.schedule.log()
        failed = await self._take_own_lemmas()
        result = await self._decided()
        if failed and result.verdict == "unknown" and not result.blocked_by:
            result = replace(result, advice=f"{failed[0].name} does not hold, and was not tried")
        if self._proof.draft:
            goal = self._goal(self._step.claim)
            result = await as_meant(self._run.schedule, self._library, self._proof, goal, result)
        return replace(result, cached=all(recalled)) if recalled else result

    async def _take_own_lemmas(self) -> list[Proof]:
        """Adds those that hold to the library, and returns the others."""
        offered = self._proof.lemmas
        self._own = {lemma: fact for lemma in offered if (fact := await self._run.export(lemma))}
        if self._library and self._own:
            self._library = replace(self._library, own=tuple(map(promised, self._own)))
        return [lemma for lemma in offered if lemma not in self._own]

    async def _decided(self) -> StepResult:
        step = self._step
        if skip := step.skip:
            return StepResult(step, "skipped", advice=skip.reason, suggestion=skip.suggestion)
        if step.tentative:
            return await self._tried()
        if step.trust:
            return await self._assumed(step.trust)
        if step.statement.check:
            result = await enumerated(self._run.schedule, step, step.statement.check)
        elif isinstance(step.reason, Use):
            result = await self._by_theorem(step.reason)
        elif step.kind in ("chain", "cases"):
            result = await self._joined()
        elif (restated := await self._restated()) is not None:
            result = restated
        else:
            hint = step.reason if isinstance(step.reason, Hint) else None
            result = await self._settle(step.claim, self._offered(step.claim), self._library, hint)
            gap = result.verdict == "unjustified" and not self._proof.draft
            if gap and (blockers := await self._blockers(step.using)):  # their repair may close it
                return StepResult(step, "unknown", blocked_by=blockers)
        if isinstance(step.reason, Pointwise):
            result = await self._pointwise(step.reason.step, result)
        if step.kind == "cover" and result.verdict == "refuted":
            return replace(result, verdict="unjustified", advice="no case covers this point")
        return replace(result, fact=None) if step.kind == "erratum" else result

    async def _tried(self) -> StepResult:
        """A link that is proved as it stands, or else is `unknown` for want of an annotation."""
        step = self._step
        result = await self._settle(step.claim, (), self._library)
        if result.fact:
            return result
        goal = self._goal(step.claim)
        return await with_suggestion(self._run.schedule, self._library, self._proof, goal, result)

    async def _joined(self) -> StepResult:
        """The claim of a chain or of a split, which is to follow from its parts alone."""
        step = self._step
        if blockers := await self._blockers(step.using):
            return StepResult(step, "unknown", blocked_by=blockers)
        method = "cases" if step.kind == "cases" else "transitivity"
        facts = [fact for part in step.using if (fact := await self._fact(part))]
        if not step.seeks_constant and (bare := skeleton(step.claim, (f.claim for f in facts))):
            goal, sides = bare
            outcome, _ = await self._run.schedule.ask(Entail(goal))
            if outcome.record:
                fact = self._cut(instantiate(outcome.record.fact(goal), sides), facts)
                pieces = [await self._run.result(part) for part in step.using]
                defined = partial(defined_by_parts, step, pieces)
                return StepResult(step, "proved", method, fact, step.using, defined=defined)
        result = await self._settle(step.claim, step.using, None)
        return replace(result, method=method) if result.fact else result

    async def _restated(self) -> StepResult | None:
        """An earlier step with this claim in this block has settled that it is defined, too."""
        if self._step.seeks_constant:
            return None
        same = None if self._alone or self._step.reason else self._relevance.same(self._step)
        if same is None or not (earlier := await self._run.result(same)).fact:
            return None
        found = StepResult(self._step, "proved", "an earlier step", earlier.fact, (same,))
        return replace(
            found, witnessed=earlier.witnessed, cached=earlier.cached, defined=earlier.defined
        )

    async def _pointwise(self, general: Step, result: StepResult) -> StepResult:
        if result.fact and (blockers := await self._blockers([general])):
            return StepResult(self._step, "unknown", blocked_by=blockers)
        return (
            replace(result, method=f"pointwise, {result.method}")
            if general in result.used
            else result
        )

    async def _assumed(self, trust: Trust) -> StepResult:
        step, schedule, goal = self._step, self._run.schedule, self._goal(self._step.claim)
        evidence = schedule.start(weigh(schedule, step, goal))
        result = await self._examined()
        weighed = await evidence
        if result.verdict not in ("assumed", "unknown"):
            return result
        if weighed.verdict != "assumed" and (result.verdict, weighed.verdict) != ("unknown",) * 2:
            return weighed
        if result.verdict == "unknown":
            return result
        beside = self._relevance.checks
        checks = dict.fromkeys(c for c in (*beside, trust.evidence) if isinstance(c, Check))
        if (clash := await confronted(schedule, step, goal, checks)) is not None:
            return clash
        assumption = Assumption(self._proof.assumption_id(step), step.statement.text, trust.source)
        fact = postulate(step.claim, self._given + self._conditions, assumption)
        defined = partial(postulate, domain(step.claim), self._given + self._conditions, assumption)
        found = replace(result, method=trust.kind, fact=fact, used=(), defined=defined)
        return replace(found, evidence=weighed.evidence, beside=weighed.beside)

    async def _examined(self) -> StepResult:
        """Whether the claim can be assumed beside the earlier assumptions that still stand.

        A block whose condition speaks of a quantity may be empty, and assumptions that clash in it
        prove just that. One that is false by itself is no such clash, unless the quantity has
        values of its own at each point, and so can leave the block empty at just the wrong ones.
        """
        step, conditions = self._step, self._conditions
        count = next((n for n, c in enumerate(conditions) if ops.UNSPECIFIED in c.ops), None)
        guard = conditions[len(conditions[:count]) :]
        bounds = linked(self._given, conditions) if conditions else ()
        sources = self._relevance.assumptions(step, bounds)
        result = await self._examined_beside(sources, guard)
        quantities = (part for part in subterms(*guard) if part.op is ops.UNSPECIFIED)
        spoken = conjunction(step.claim, *guard).free
        if guard and result.verdict == "assumed" and not any(spoken <= q.free for q in quantities):
            outside = [source for source in sources if guard[0] not in source.conditions]
            alone = await self._examined_beside(outside, ())
            return alone if alone.verdict in ("refuted", "unjustified") else result
        return result

    async def _examined_beside(self, sources: list[Step], guard: tuple[Term, ...]) -> StepResult:
        """With the last conditions, the `guard`, as part of the claim and of the `sources`."""
        step = self._step
        outer = self._conditions[: len(self._conditions) - len(guard)]

        def guarded(claim: Term, source: Step) -> Term:
            return implies(conjunction(*(c for c in guard if c in source.conditions)), claim)

        while True:
            offered = {
                guarded(term, source): source
                for term, source in (await self._premises(sources)).items()
                if isinstance(source, Step)
            }
            goal = replace(self._goal(guarded(step.claim, step), offered), conditions=outer)
            asymptotic = None if guard else step.statement.asymptotic
            task = Examine(goal, asymptotic, varying=self._proof.draft is not None)
            outcome, seconds = await self._run.schedule.ask(task)
            outcome = _confirmed(outcome, goal, assuming=True)
            standing = [source for source in sources if await self._fact(source)]
            if standing == sources:
                names = {**offered, goal.claim: step}
                used = list(offered.values()) if outcome.counterexample else []
                return self._result(outcome, None, used, names, seconds)
            sources = standing

    async def _by_theorem(self, use: Use) -> StepResult:
        step, claim = self._step, use.proof.claim
        # Any other conclusion is known before its theorem is checked, so the step need not wait.
        if any(conclusion.seeks_constant for conclusion in use.proof.conclusions):
            if (general := await self._run.export(use.proof)) is None:
                return StepResult(step, "unknown", blocked_by=(use.proof.name,))
            claim = general.claim
        try:
            instance = instance_of(self._run.schedule, use, self._goal(step.subject), claim)
        except Refused as refusal:
            result = await self._settle(step.claim, self._offered(step.claim), None)
            if _stands_alone(result):
                return result
            return StepResult(step, "unknown", advice=str(refusal))
        applying = self._run.schedule.start(self._applies(use, instance))
        lemma = _ReasonPremise(use.proof.title, instance.claim, applying)
        result = await self._settle(step.claim, [*self._offered(step.claim), lemma], None)
        applies = await applying
        if applies.fact and result.fact and result.method == lemma.title:
            return replace(result, explanation=applies.explanation + result.explanation)
        if applies.fact or _stands_alone(result):
            return result
        if applies.verdict == "unjustified" and instance.doubt:
            return StepResult(step, "unknown", advice=instance.doubt)
        return applies

    async def _applies(self, use: Use, instance: Instance) -> StepResult:
        """The instance's claim as a fact here, or the reason why it is not one."""
        step, given = self._step, self._given + self._conditions
        export = self._run.export(use.proof)
        sides = [
            (side, self._run.schedule.start(self._settle(side, self._offered(side), self._library)))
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
        fact = self._cut(instantiate(general, instance.values), (result.fact for result in results))
        lines = [Line(0, lemma_instance(use.proof.title, instance.values, instance.claim))]
        if sides:
            lines.append(Line(1, ("Its hypotheses hold: ", *listing(s for s, _ in sides), ".")))
        return StepResult(step, "proved", fact=fact, explanation=tuple(lines))

    async def _settle(
        self,
        claim: Term,
        sources: Sequence[_Source],
        library: Library | None,
        hint: Hint | None = None,
    ) -> StepResult:
        """What is decided alone, or from the steps that it names, is so beside any others."""
        result = await self._tried_with(claim, sources, library, hint)
        reasons = [source for source in sources if isinstance(source, _ReasonPremise)]
        named = [source for source in sources if source in self._step.using or source in reasons]
        for fewer in dict.fromkeys([tuple(named), tuple(reasons)]):
            undecided = result.verdict == "unknown" and not (result.blocked_by or result.ill_posed)
            if undecided and len(set(fewer)) < len(set(sources)):
                again = await self._tried_with(claim, fewer, library, hint)
                seconds = result.seconds + again.seconds
                result = replace(result if again.verdict == "unknown" else again, seconds=seconds)
        return result

    async def _tried_with(
        self, claim: Term, sources: Sequence[_Source], library: Library | None, hint: Hint | None
    ) -> StepResult:
        """Ask, and ask again for as long as the answer leans on a premise that has no fact."""
        step, seconds = self._step, 0.0
        dropped: list[_Source] = []
        asymptotic = step.statement.asymptotic if claim is step.claim else None
        while True:
            offered = await self._premises(source for source in sources if source not in dropped)
            goal = self._goal(claim, offered)
            reason = next(
                (t for t, source in offered.items() if isinstance(source, _ReasonPremise)), None
            )
            task = Decide(goal, None if dropped else library, hint, asymptotic, reason)
            share = _RETRY_SHARE if dropped else TENTATIVE_SHARE if step.tentative else 1
            outcome, took = await self._run.schedule.ask(task, share)
            outcome, seconds = kept(_confirmed(outcome, goal), self._own), seconds + took
            if _chooses(outcome) and (missing := await self._also_in_view(claim, sources, dropped)):
                sources = [*sources, *missing]
                continue
            needed = [offered[term] for term in _leaned_on(outcome, goal) if term in offered]
            if self._proof.draft and _is_gap(outcome, claim):
                needed = []  # it stays a gap, even if every link before it is repaired
            if all([await self._fact(source) for source in needed]):
                break
            dropped += [s for s in sources if s not in dropped and not await self._fact(s)]
        unbounded = (s for s in sources if isinstance(s, Step) and s.seeks_constant)
        dropped += [source for source in unbounded if not await self._fact(source)]
        if asymptotic and outcome.record:
            if outcome.constants is None:
                raise Refused("the search gave a verdict without a constant")
            if varying := varying_quantity(self._proof, outcome.constants):
                advice = f"the bound has {varying} for its constant, and that may not be constant"
                return StepResult(step, "unknown", advice=advice, seconds=seconds)
            goal = replace(goal, claim=asymptotic.explicit(outcome.constants))
        if dropped and outcome.verdict in ("unknown", "unjustified"):
            blockers = await self._blockers(s for s in dropped if isinstance(s, Step))
            return StepResult(step, "unknown", blocked_by=blockers, seconds=seconds)
        fact = await self._compose(outcome, goal, needed)
        result = self._result(outcome, fact, needed, offered, seconds)
        if outcome.record is None:
            return result
        premises = [await self._fact(source) for source in needed]
        return replace(result, defined=partial(self._cut, outcome.record.defined, premises))

    async def _also_in_view(
        self, claim: Term, sources: Sequence[_Source], dropped: Sequence[_Source]
    ) -> list[_Source]:
        """The earlier steps that were not offered, and that a model for `claim` must obey."""
        if self._alone:
            return []
        candidates = (*sources, *self._relevance.constraints(self._step))
        offered = await self._premises(source for source in candidates if source not in dropped)
        in_view = (offered.get(term) for term in self._goal(claim, offered).in_view)
        return [source for source in in_view if source and source not in sources]

    def _result(
        self,
        outcome: Outcome,
        fact: Fact | None,
        used: Sequence[_Source],
        offered: Mapping[Term, _Source],
        seconds: float,
    ) -> StepResult:
        point = outcome.counterexample
        doubted = point.ill_posed if point else outcome.ill_posed
        return StepResult(
            self._step,
            outcome.verdict,
            next((s.title for s in used if isinstance(s, _ReasonPremise)), outcome.method),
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

    async def _compose(self, outcome: Outcome, goal: Goal, needed: list[_Source]) -> Fact | None:
        if outcome.verdict not in ("proved", "checked"):
            return None
        if outcome.record is None:
            raise Refused("the search gave a verdict without a proof")
        facts = [await self._fact(source) for source in needed]
        return self._cut(outcome.record.fact(goal), facts)

    def _cut(self, fact: Fact, premises: Iterable[Fact | None]) -> Fact:
        fact = cut(fact, *filter(None, premises))
        kept = fact.hypotheses.difference(self._given, self._conditions)
        if not all(is_evident(self._proof, term) for term in kept):
            raise Refused("a step kept a hypothesis that the theorem does not have")
        return fact

    async def _fact(self, source: _Source) -> Fact | None:
        if isinstance(source, _ReasonPremise):
            return (await source.result).fact
        fact = (await self._run.result(source)).fact
        return fact and fact_seen_from(self._step, source, fact)

    async def _blockers(self, steps: Iterable[Step]) -> tuple[str, ...]:
        """Those of `steps` that have no fact, or what blocks those in turn."""
        results = [await self._run.result(step) for step in steps]
        found = (name for r in results if not r.fact for name in r.blocked_by or (r.step.id,))
        return tuple(dict.fromkeys(found))

    def _offered(self, claim: Term) -> list[Step]:
        if self._alone:
            return []
        step = self._step
        subject = step.subject if claim is step.claim else claim
        return [*step.using, *self._relevance.related(step, subject)]

    async def _premises(self, sources: Iterable[_Source]) -> dict[Term, _Source]:
        given = {*self._given, *self._conditions}
        premises: dict[Term, _Source] = {}
        for source in sources:
            if isinstance(source, _ReasonPremise):
                term = source.claim
            elif not source.seeks_constant:
                term = claim_seen_from(self._step, source)
            elif fact := await self._fact(source):
                term = fact.claim
            else:
                continue
            if term not in given:
                premises.setdefault(term, source)
        return premises

    def _goal(self, claim: Term, offered: Mapping[Term, _Source] = {}) -> Goal:
        premises = (*offered, *evident_signs(self._proof, (claim, *self._given, *offered)))
        # What was proved holds in any model of what was assumed. It is still tried on a model
        # where that is easy, for a step that has failed may be what stands in the model's way.
        given = conjunction(*self._given, *self._conditions)
        derived = tuple(
            term
            for term, source in offered.items()
            if not (is_new(source) if isinstance(source, Step) else ops.UNSPECIFIED in term.ops)
            and (ops.FORALL in term.ops or ops.UNSPECIFIED not in term.ops | given.ops)
        )
        return Goal(claim, self._given, self._conditions, premises, self._step.variables, derived)

    def _stated(self) -> list[Statement]:
        """The hypotheses and conditions, each with its place."""
        step = self._step
        conditions = [replace(c, place=b.place) for b in step.blocks for c in b.conditions]
        return [*(replace(h, place=h.place or step.place) for h in self._hypotheses), *conditions]

    def _named(self, term: Term, offered: Mapping[Term, _Source]) -> str:
        """A hypothesis or a premise, in the author's words where there are any."""
        steps = (s for s in (self._step, offered.get(term)) if isinstance(s, Step))
        statements = [*self._stated(), *(step.statement for step in steps)]
        return next((s.text for s in statements if s.term is term), None) or describe(term)


def _confirmed(outcome: Outcome, goal: Goal, assuming: bool = False) -> Outcome:
    """The search's word is not taken for a contradiction."""
    if outcome.verdict == "vacuous":
        try:
            confirm_vacuous(goal, outcome.contradiction, assuming)
        except Refused as refusal:
            return Outcome("unknown", advice=f"the search's answer was not confirmed: {refusal}")
    return outcome


def _chooses(outcome: Outcome) -> bool:
    """Whether it is a model that a premise which was left out might have excluded."""
    point = outcome.counterexample
    return outcome.verdict == "unjustified" or bool(point and point.outcomes)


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


def _stands_alone(result: StepResult) -> bool:
    """Whether the step is at fault whatever its reason."""
    return result.verdict in ("refuted", "undefined", "vacuous")
