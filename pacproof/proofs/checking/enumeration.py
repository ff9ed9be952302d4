"""A finite check as a step, an erratum or evidence: from the kernel's finding to a verdict."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from pacproof.kernel import Goal, Refused, suppose
from pacproof.kernel.goal import confirm_vacuous
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import mentioned
from pacproof.logic.term import FALSE, Term, conjunction, conjuncts, implies, is_integer, subterms
from pacproof.proofs.loading.running import authors_code
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Step
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.pool import Inherited, Job
from pacproof.runtime.schedule import Schedule
from pacproof.search.outcome import Outcome
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.finite.checks import Check, Tally, readmit, run


@dataclass(frozen=True)
class _CheckOutcome(Outcome):
    tally: Tally | None = None
    error: tuple[str, Place | None, str] | None = None
    """What the user's function raised, as the arguments of a `TheoremError`."""


class _Enumerate(Inherited[Outcome]):
    def __init__(self, check: Check, file: str) -> None:
        self._check, self._file = check, file

    def __hash__(self) -> int:
        return id(self._check)

    def __eq__(self, other: object) -> bool:
        # One check is often both a step and the evidence for the next, and should run once.
        return isinstance(other, _Enumerate) and other._check is self._check

    def stand_in(self) -> Job[Outcome] | None:
        from pacproof.proofs.checking.reloading import (
            reloaded,  # which imports theorems, and they this
        )

        return reloaded(partial(_Enumerate, file=self._file), self._check)

    def run(self, seconds: float) -> Outcome:
        try:
            with authors_code(self._file):
                try:
                    return _CheckOutcome("unknown", tally=run(self._check).tally)
                except Refused as refusal:
                    return Outcome("unknown", advice=str(refusal))
        except TheoremError as error:
            if isinstance(error.__cause__, MemoryError):
                raise error.__cause__ from None
            return _CheckOutcome("unknown", error=(error.cause, error.place, error.excerpt))


@dataclass(frozen=True)
class _Confront:
    """Whether a claim, at the point of which a checked fact speaks, contradicts that fact."""

    instances: tuple[tuple[Term, Term], ...]

    def run(self, seconds: float) -> Outcome:
        from pacproof.search.context import Context
        from pacproof.search.prove.prover import prove
        from pacproof.search.prove.strategies.direct import entailed
        from pacproof.search.session import OutOfTime, Session

        session = Session(prove, seconds)
        for instance, known in self.instances:
            try:
                proof = entailed(Context(session, (), [suppose(instance), suppose(known)]), FALSE)
            except OutOfTime:
                return Outcome("unknown", advice="allow more time with --timeout", late=True)
            except Refused:
                continue
            return Outcome("vacuous", contradiction=proof, clash=(known,))
        return Outcome("assumed")


@dataclass(frozen=True)
class _Support:
    """Whether checked facts make a claim true at the points of which they speak.

    Those in its block count, or if there are none, all that the hypotheses allow.
    """

    instances: tuple[tuple[Goal, Term], ...]

    def run(self, seconds: float) -> Outcome:
        from pacproof.search.context import Context
        from pacproof.search.prove.prover import computed, prove
        from pacproof.search.session import OutOfTime, Session

        def met(given: Iterable[Term]) -> bool:
            parts = [part for term in given for part in conjuncts(term)]
            closed = all(computed(part) for part in parts if not mentioned(part))
            return closed and bool(Context(session, list(filter(mentioned, parts))).samples)

        session = Session(prove, seconds)
        allowed = [(goal, known) for goal, known in self.instances if met(goal.hypotheses)]
        tested = [(goal, known) for goal, known in allowed if met(goal.given)] or [
            (replace(goal, conditions=()), known) for goal, known in allowed
        ]
        try:
            for goal, known in tested:
                context = Context(session, goal.given, [suppose(known)])
                if context.attempt(FALSE):
                    return Outcome("assumed")
                context.prove(goal.claim, 1)
        except OutOfTime:
            return Outcome("unknown")
        except Refused:
            return Outcome("assumed")
        return Outcome("assumed", cases=len(tested))


async def supports(schedule: Schedule, goal: Goal, check: Check) -> bool:
    """Whether a check that has passed is a test of the goal's claim."""

    def at(values: dict[Term, Term], terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(substitute(term, values) for term in terms)

    while goal.claim.op is ops.IMPLIES:
        goal = Goal(goal.claim.args[1], goal.hypotheses, (*goal.conditions, goal.claim.args[0]))
    instances = tuple(
        (Goal(substitute(goal.claim, v), at(v, goal.hypotheses), at(v, goal.conditions)), known)
        for v, known in _points(goal.claim, [check])
    )
    return bool(instances) and (await schedule.ask(_Support(instances)))[0].cases > 0


async def confronted(
    schedule: Schedule, step: Step, goal: Goal, checks: Iterable[Check]
) -> StepResult | None:
    """What the checks have against an assumed step, if anything.

    Their facts are too many to be premises of the search, so they are tried a point at a time.
    """
    passed = [check for check in checks if (await enumerated(schedule, step, check)).fact]
    claim = implies(conjunction(*goal.given), goal.claim)
    instances = tuple((substitute(claim, v), known) for v, known in _points(goal.claim, passed))
    if not instances:
        return None
    outcome, _ = await schedule.ask(_Confront(instances))
    if outcome.verdict == "assumed":
        return None
    if outcome.verdict == "vacuous":
        premises = tuple(term for pair in instances for term in pair)
        confirm_vacuous(Goal(FALSE, premises=premises), outcome.contradiction)
    clash = (step.statement.text, *map(describe, outcome.clash)) if outcome.clash else ()
    return StepResult(step, outcome.verdict, clash=clash, advice=outcome.advice)


def _points(claim: Term, checks: Iterable[Check]) -> Iterator[tuple[dict[Term, Term], Term]]:
    """Values at which a quantity of `claim` is one that the checks bound, with those bounds."""
    known: dict[Term, list[Term]] = defaultdict(list)
    for part in (part for check in checks for part in conjuncts(check.claim)):
        for quantity in _quantities(part):
            known[quantity].append(part)
    for general in _quantities(claim):
        for special, parts in known.items():
            if (values := _match(general, special)) is not None:
                yield values, conjunction(*parts)


def _quantities(claim: Term) -> list[Term]:
    return [term for term in subterms(claim) if term.op is ops.UNSPECIFIED]


def _match(general: Term, special: Term) -> dict[Term, Term] | None:
    if general.value != special.value:
        return None
    values = {
        x: value
        for x, value in zip(general.args, special.args, strict=True)
        if x.op is ops.VAR and (is_integer(value) or not is_integer(x))
    }
    return values if substitute(general, values) is special else None


async def enumerated(schedule: Schedule, step: Step, check: Check) -> StepResult:
    """`checked`, `refuted` or `unknown`."""
    answer, seconds = await schedule.ask(_Enumerate(check, step.place.file))
    if isinstance(answer, _CheckOutcome) and answer.error:
        raise TheoremError(*answer.error)
    if not isinstance(answer, _CheckOutcome) or answer.tally is None:
        advice = answer.advice.replace("take smaller steps", "narrow the range")
        return StepResult(step, "unknown", advice=advice, seconds=seconds)
    found = readmit(answer.tally, check)
    if found.fact is None:
        return StepResult(step, "refuted", "enumeration", witness=found.witness, seconds=seconds)
    return StepResult(
        step, "checked", "enumeration", found.fact, cases=found.cases, seconds=seconds
    )
