"""From a worker's judgement to the result of a link, with all that it takes and rests on.

The proof or the point is replayed against the goal that is posed here once more, so nothing is
taken on the word of a worker or of the cache but that a link is `unknown`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from pacproof.kernel import Assumption, Fact, Refused
from pacproof.proofs.checking.verdicts.view import Surroundings
from pacproof.proofs.model.proof import Role, Statement, Step
from pacproof.proofs.model.results import STILL_MEANT, UNDECIDED, StepResult, Taking
from pacproof.search.outcome import Judgement, Outcome
from pacproof.syntax.formula import Formula
from pacproof.syntax.printers.quoting import describe
from pacproof.tex.judging.judge import Judge
from pacproof.tex.judging.merging import merged
from pacproof.tex.posing.gathering import Plan
from pacproof.tex.posing.goal import ILL_FORMED, Posed, posed
from pacproof.tex.posing.known import Known, claims_of, known_of
from pacproof.tex.posing.question import Question
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.relations import is_placed

_SHARE, _ANNOTATED_SHARE = 0.6, 1.0
"""Of the timeout. A link plans for a third of that."""


class _Confirmed(NamedTuple):
    result: StepResult
    leaning: list[Entry]
    """The earlier results that its proof uses."""
    is_doubtful: bool = False


@dataclass(eq=False)
class LinkReading:
    """A link with all that was read around it."""

    link: Link
    order: int
    question: Question | None
    """None if it states something, or cannot be told from its neighbours."""
    entries: Sequence[Entry]
    others: Mapping[Link, LinkReading] = field(repr=False)
    scope: str = ""
    step: Step | None = None
    has_own_signs: bool = False
    """The text gives a sign in it a meaning of which the annotations know nothing."""
    _confirmed: tuple[Outcome, _Confirmed] | None = None

    @property
    def role(self) -> Role:
        return self.link.role

    @property
    def inline(self) -> bool:
        return self.link.inline

    def begin(self, run: Surroundings) -> None:
        if self.question:
            run.schedule.ask(*self._job(run))

    async def result(self, run: Surroundings, annotated: StepResult) -> StepResult:
        """`annotated` is the result from the annotations alone."""
        recalled = run.schedule.log()
        own = await self._with_premises(run, ())
        own = replace(own, cached=bool(recalled) and all(recalled))
        takes_text = any(
            not e.annotated and e.latex and s.firm and e.role != "result"
            for e, s in zip(self.entries, self.question.said if self.question else (), strict=True)
        )
        if self.has_own_signs and not (annotated.step.trust or annotated.step.skip):
            annotated = StepResult(annotated.step, "unknown")
        return merged(annotated, own, takes_text)

    def _job(self, run: Surroundings) -> tuple[Judge, float]:
        assert self.question is not None
        return Judge(
            self.question, run.library
        ), _ANNOTATED_SHARE if self.question.annotated else _SHARE

    async def _alone(self, run: Surroundings) -> _Confirmed:
        step = self.step
        assert step is not None
        if self.question is None:
            trouble = self.link.trouble or self.link.written.trouble
            cause = trouble if self.role == "step" else f"this is a {self.role}"
            return _Confirmed(StepResult(step, "skipped", advice=cause, role=self.role), [])
        outcome, seconds = await run.schedule.ask(*self._job(run))
        if self._confirmed is None or self._confirmed[0] is not outcome:
            try:
                found = self._confirm(step, self.question, outcome)
            except ILL_FORMED as error:
                advice = f"the worker's result could not be confirmed: {error}"
                found = _Confirmed(StepResult(step, "unknown", advice=advice), [])
            self._confirmed = outcome, found._replace(result=replace(found.result, seconds=seconds))
        return self._confirmed[1]

    def _confirm(self, step: Step, question: Question, outcome: Outcome) -> _Confirmed:
        if not isinstance(outcome, Judgement):
            return _Confirmed(StepResult(step, "unknown", advice=outcome.advice), [])
        statement = replace(step.statement, text=outcome.statement or step.statement.text)
        result = StepResult(
            step, "skipped" if outcome.verdict == "skipped" else "unknown",
            advice=outcome.advice, suggestion=outcome.suggestion,
            read=replace(step, statement=statement), unread=outcome.unread,
            is_refutable=outcome.is_refutable,
        )  # fmt: skip
        if not outcome.parts:
            return _Confirmed(result, [], outcome.is_doubtful)
        taking: dict[Taking, None] = {}
        leaning: dict[Entry, None] = {}
        for read, part, written in reversed(
            list(zip(claims_of(question), outcome.parts, outcome.plans, strict=True))
        ):
            plan = Plan(*written)
            numbers = sorted({*plan.written_out, *plan.given})
            placing = (n for n, said in enumerate(question.said) if is_placed(said.latex))
            needed = sorted({*numbers, *placing})  # those tell in which set a point is
            known = [x for n in needed if (x := known_of(n, question.said[n], question.habits))]
            found = posed(read, known, plan, question.habits)
            result = replace(result, read=_as_posed(step, found))
            if outcome.suspect:
                point = part.counterexample
                if point is None or point.goal != found.goal or point.verdict != "refuted":
                    raise Refused("the point answers another goal")
                result, used = (
                    replace(result, counterexample=point, suspect=True, repair=outcome.repair),
                    list(found.origins),
                )
            else:
                if (
                    plan.guessing
                    or plan.repaired
                    or not all(x.firm or x.is_recalled for x in (question.said[n] for n in numbers))
                ):
                    raise Refused("the proof uses what the text may not say")
                result = _proved(result, found, part)
                used = [term for term in found.origins if part.record and term in part.record.used]
            for each in self._taken(found, known, used, step):
                (leaning if isinstance(each, Entry) else taking)[each] = None  # type: ignore[index]
        return _Confirmed(replace(result, taking=tuple(taking)), list(leaning))

    def _taken(
        self, found: Posed, known: Sequence[Known], used: Sequence[object], step: Step
    ) -> Iterator[Taking | Entry]:
        origins = [(term, origin) for term, origin in found.origins.items() if term in used]
        numbers = {
            *found.always,
            *(origin.number for _, origin in origins if origin.kind == "said"),
        }
        for each in (each for each in known if each.number in numbers):
            entry = self.entries[each.number]
            if each.number in found.presumed:
                sets = ", ".join(each.said.sets or each.said.guards)
                yield Taking(
                    f"what is said for {sets} covers the points here", step.place, "convention"
                )
            if entry.role == "result":
                yield entry
            elif each.said.is_notation or each.said.is_recalled:
                yield replace(
                    entry,
                    label=f"line-{entry.place.line}",
                    statement=str(found.naming.shown(each.syntax)),
                    source=f"{STILL_MEANT}, at line {entry.place.line}",
                )
            elif not entry.annotated:
                yield Taking(str(found.naming.shown(each.syntax)), entry.place, "text", entry.latex)
        remarks = [
            describe(term) for term, origin in origins if origin.kind in ("convention", "guess")
        ]
        remarks += [describe(term) for term, origin in origins if origin.kind == "defined"]
        yield from (
            Taking(remark, step.place, "convention") for remark in (*remarks, *found.remarks)
        )

    async def _with_premises(self, run: Surroundings, open_: tuple[LinkReading, ...]) -> StepResult:
        result, leaning, _ = await self._alone(run)
        if not result.fact:
            return result
        taking = dict.fromkeys(result.taking)
        resting: dict[Assumption, None] = {}
        used: dict[Step, None] = {}
        doubted: dict[Step, None] = {}
        for entry in leaning:
            if not entry.links:
                resting[
                    Assumption(f"{self.scope}:{entry.label}", entry.statement, entry.source)
                ] = None
            for other in (self.others[link] for link in entry.links if link in self.others):
                assert other.step is not None
                circular = other in open_ or len(open_) > 40
                theirs = (
                    StepResult(other.step, "unknown")
                    if circular
                    else await other._with_premises(run, (*open_, self))
                )
                if not (theirs.fact or other.step.tentative) and (plain := run.started(other.step)):
                    theirs = found if (found := await plain).fact else theirs
                used[other.step] = None
                taking |= dict.fromkeys(theirs.taking if theirs.fact else ())
                resting |= dict.fromkeys(
                    theirs.rests_on
                    if theirs.fact or theirs.blocked_by
                    else [other._assumption(theirs)]
                )
                if theirs.suspect or theirs.blocked_by or (await other._alone(run)).is_doubtful:
                    doubted[other.step] = None
        result = replace(result, taking=tuple(taking), resting=tuple(resting), used=tuple(used))
        if not doubted:
            return result
        lines = " and ".join(dict.fromkeys(f"line {step.place.line}" for step in doubted))
        advice = f"it follows from {lines}, which may be false"
        blocked = tuple(step.id for step in doubted)
        return replace(
            result, verdict="unknown", fact=None, method="", advice=advice, blocked_by=blocked
        )

    def _assumption(self, result: StepResult) -> Assumption:
        assert self.step is not None
        source = (
            self.step.trust.source
            if self.step.trust
            else f"{UNDECIDED}, at line {self.step.place.line}"
        )
        return Assumption(f"{self.scope}:{self.step.id}", result.statement, source)


def _as_posed(step: Step, found: Posed) -> Step:
    statement = Statement(
        str(found.shown), Formula(found.shown), found.goal.claim, found.asymptotic
    )
    return replace(
        step, statement=statement, variables=found.scope.variables, arbitrary=found.scope.arbitrary
    )


def _proved(result: StepResult, found: Posed, outcome: Outcome) -> StepResult:
    record, goal = outcome.record, found.goal
    if record is None or (found.asymptotic and outcome.constants is None):
        raise Refused("there is no proof")
    if found.asymptotic and outcome.constants:
        goal = replace(goal, claim=found.asymptotic.explicit(outcome.constants))
    fact: Fact = record.fact(goal)
    return replace(
        result, verdict="proved", method=outcome.method, fact=fact, witnessed=outcome.witnessed,
        constants=outcome.constants, explanation=outcome.explanation,
        defined=partial(_same, record.defined),
    )  # fmt: skip


def _same(fact: Fact) -> Fact:
    return fact
