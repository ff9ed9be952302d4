"""Deciding one goal: short tries at proving and at refuting it, then longer ones, in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from flint import ctx

from pacproof.kernel import Fact, Goal, Refused
from pacproof.kernel.arithmetic import NotEntailed
from pacproof.kernel.enclosure import PRECISIONS
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, Term, conjuncts
from pacproof.search import assumptions, budgets, obstacles
from pacproof.search.context import Context
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Hint, Outcome
from pacproof.search.prove import posedness, prover
from pacproof.search.prove.strategies import direct, ranges
from pacproof.search.prove.subjects import tables
from pacproof.search.refute.finite_models import needs_a_space, unmodelled
from pacproof.search.refute.refuter import Refuter
from pacproof.search.refuting import Refuting
from pacproof.search.session import OutOfTime, Session
from pacproof.search.trail import explain

_NOT_FOR_Z3 = {ops.RANDOM, ops.UNSPECIFIED, ops.FORALL}

tables()  # before a worker is forked


def decide(
    goal: Goal,
    *,
    seconds: float,
    library: Library | None = None,
    hint: Hint | None = None,
    reason: Term | None = None,
    proof_only: bool = False,
    hopeful: bool = False,
    advising: bool = True,
) -> Outcome:
    """Prove or refute `goal`. The seconds are a backstop: the search is budgeted by counts.

    `reason` is the premise that the author names, which a proof is not rid of. With `proof_only`,
    no time goes into looking for points. If it is `hopeful`, only a glance does. Unless it
    is `advising`, the first point is all the answer, with no word on what would hold instead.
    """
    question = _Question(goal, Session(prover.prove, seconds, library), hint, reason)
    question.is_advising = advising
    return question.answer(
        question.prove if proof_only else question.hope if hopeful else question.decide
    )


def examine(goal: Goal, *, seconds: float, varying: bool = False) -> Outcome:
    """Whether `goal` may be assumed: it is defined, and nothing shows it false."""
    question = _Question(goal, Session(prover.prove, seconds))
    return question.answer(partial(question.examine, varying))


class _Question(Refuting):
    def answer(self, work: Callable[[], Outcome | None]) -> Outcome:
        with ctx.workprec(PRECISIONS[0]):
            try:
                return work() or self._unknown(late=False)
            except OutOfTime:
                return self._unknown(late=True)
            except (Refused, RecursionError):
                return self._unknown(late=False)

    def decide(self) -> Outcome | None:
        is_doubted = self._is_worth_a_glance() and not self.is_routine
        # A step that follows others is likely to be true, and so is tried before it is doubted.
        is_a_step = bool(self.core.premises)
        if is_doubted and not is_a_step and (failure := self._failure(lambda _: None, None)):
            return failure
        quick = self.vacuity.false_suprema() if self.is_structured else None
        if vacuous := self._first_vacuous(quick or self.vacuity.contradictions(0, ())):
            return vacuous
        # A counterexample cannot stand beside a proof, and a short proof is the quicker to find.
        modelled = unmodelled(self.core) or ops.UNSPECIFIED in self.goal.claim.ops
        claim = self.goal.claim
        likely = (
            modelled
            or self.is_structured
            or bool(claim.free and self.plain.samples and self.plain.plausible(claim))
        )
        if likely and (proved := self._attempt(0)):
            return proved
        if is_doubted and is_a_step and (failure := self._failure(lambda _: None, None)):
            return failure
        for number, (depths, search) in enumerate(self._rounds()):
            if failure := self._failure(search, number):
                return failure
            doubtful = self.near_miss or self.is_structured
            if number == 1 and doubtful and (vacuous := self._vacuous(2)):
                return vacuous
            if number == 2 and (failure := self._without_means()):
                return failure
            if number == 1 and (outcome := self._before_a_long_proof()):
                return outcome
            if number in budgets.ALONE and (outcome := self._by_z3_alone(number)):
                return outcome
            for depth in depths if number or not likely else ():
                if proved := self._attempt(depth):
                    return proved
        return self._vacuous(3)

    def hope(self) -> Outcome | None:
        if vacuous := self._first_vacuous(self.vacuity.contradictions(0)):
            return vacuous
        is_cheap = self._cost() < budgets.COST_OF_INTEGRALS
        for depth in budgets.DEPTHS:
            if depth == 1 and is_cheap and (failure := self._failure(self._known_samples, 0)):
                return failure
            if proved := self._attempt(depth):
                return proved
        return None

    def _before_a_long_proof(self) -> Outcome | None:
        """With earlier steps to draw on, a false structured step could spend all its time there."""
        led = self.hint or self.reason is not None or ops.RANDOM in self.goal.claim.ops
        if led or not (self.is_structured and self.core.premises):
            return None
        if self._is_well_posed(2) and (proof := self._from_lean(1)):
            return self._unless_vacuous(self._proved(proof))
        return self._failure(lambda _: None, 2)

    def _by_z3_alone(self, number: int) -> Outcome | None:
        """So that what z3 would decide by itself is not lost among the other methods."""
        stated = (self.goal.claim, *(fact.claim for fact in self.context.facts))
        if self.hint or self.is_structured or any(term.ops & _NOT_FOR_Z3 for term in stated):
            return None
        if not all(map(direct.is_exact, stated)) or not self._is_defined(2):
            return None
        try:
            proof = direct.as_a_whole(self.context, self.goal.claim, budgets.ALONE[number])
        except NotEntailed as failure:
            return self._failure(partial(Refuter.at_model, model=failure.model), number)
        except Refused:
            return None
        self.session.methods.clear()
        self.session.trail.clear()
        return self._unless_vacuous(self._proved(proof))

    def _is_worth_a_glance(self) -> bool:
        """The scalar search would meet an equation about a joint law with unreadable numbers."""
        equations = [h for h in self.core.given if h.op is ops.REL and h.value == "=="]
        joint = len(unmodelled(Goal(TRUE, tuple(equations)))) > 1
        return joint or needs_a_space(self.goal.claim, *self.core.given)

    def _attempt(self, depth: int) -> Outcome | None:
        proof = self._found(depth)
        return self._unless_vacuous(self._proved(proof)) if proof else None

    def _unless_vacuous(self, proved: Outcome) -> Outcome:
        used = proved.record.used if proved.record else ()
        with suppress(OutOfTime):
            return self._first_vacuous(self.vacuity.contradictions(2, used)) or proved
        return proved

    def examine(self, varying: bool) -> Outcome | None:
        if vacuous := self._vacuous(1):
            return vacuous
        quantities = ops.UNSPECIFIED in self.goal.claim.ops
        if quantities and (clash := assumptions.clash(self.context, self.goal, self.core, varying)):
            return clash
        if quantities and self._is_defined(1):
            return Outcome("assumed")
        for number, (depths, search) in enumerate(self._rounds()):
            if (not self.defined or number < 3) and (
                failure := self._failure(search, number, quantities)
            ):
                return failure
            if any(self._is_defined(depth + 1) for depth in depths) and number >= 2:
                return None if self.near_miss else Outcome("assumed")
        return None

    def _proved(self, proof: Fact) -> Outcome:
        lines = explain(self.session.trail)
        methods = [method for method in dict.fromkeys(self.session.methods) if method]
        telling = [
            method for method in methods if method not in ("arithmetic", "evaluation", "cases")
        ]
        method = ", ".join(telling[:3] or methods[:1]) or "arithmetic"
        record = self._record(proof)
        if self.hint is not None and self.hint.method == "exhaustion":
            cases = ranges.count(self.context, self.hint.variables) or 0
            return Outcome("checked", "exhaustion", record, cases=cases)
        witnessed = self.vacuity.is_witnessed()
        return Outcome("proved", method, record, witnessed=witnessed, explanation=lines)

    def _vacuous(self, depth: int) -> Outcome | None:
        return self._first_vacuous(self.vacuity.contradictions(depth))

    def _first_vacuous(self, contradictions: Iterator[tuple[Context, Fact]]) -> Outcome | None:
        # Hypotheses that are undefined somewhere are not vacuous, whatever else they say.
        found = (pair for pair in contradictions if self._is_well_posed(2))
        return next((assumptions.vacuous(*pair) for pair in found), None)

    def _unknown(self, late: bool) -> Outcome:
        claim, stuck, hypothesis = self.goal.claim, None, None
        advice = "add a hypothesis or an earlier step that shows every term to be defined"
        if self.near_miss is not None:
            at = ", ".join(f"{x!r} = {value!r}" for x, value in self.near_miss.values)
            unmet = "; ".join(repr(h) for h in self.goal.hypotheses if h not in self.goal.bearing)
            advice = f"it is false{at and ' at '}{at}, but no values were found for {unmet}"
            return Outcome("unknown", stuck=claim, advice=advice)
        if self.well_posed is None and (doubt := posedness.doubt(self.goal.given)):
            hypothesis, stuck = doubt
            advice = "add a hypothesis that shows each of its terms to be defined"
        elif self.defined is None and self.tried_domain:
            needs = conjuncts(domain(claim))
            stuck = next((part for part in needs if self.context.recall(part) is None), None)
            advice = self.wanted or advice
        else:
            stuck = obstacles.worth_showing(self.session.stuck[1], claim, self.plain)
            advice = "split the step into smaller ones"
        if stuck is None or not obstacles.is_legible(stuck):
            stuck = claim
        advice = "allow more time with --timeout, or " * late + advice
        return Outcome("unknown", stuck=stuck, ill_posed=hypothesis, advice=advice, late=late)
