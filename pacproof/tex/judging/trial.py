"""The attempts at one reading of a link, within a budget. This runs in a worker."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import ONE, ZERO, Term, conjunction, negation, subterms
from pacproof.proofs.checking.tasks import Decide
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Outcome
from pacproof.search.structure import is_structured_goal
from pacproof.syntax.tree import Syntax
from pacproof.tex.judging.screen import Screen
from pacproof.tex.posing.definitions import expanded, rule_of
from pacproof.tex.posing.descent import core_of
from pacproof.tex.posing.gathering import Gathering, Plan
from pacproof.tex.posing.goal import ILL_FORMED, Posed, posed
from pacproof.tex.posing.instances import applications
from pacproof.tex.posing.known import Known
from pacproof.tex.posing.question import Question
from pacproof.tex.posing.randomness import law_of, measures_in
from pacproof.tex.posing.sharing import gathered, named, shared_parts
from pacproof.tex.terms.reader import Read
from pacproof.tex.terms.stems import INDEXED
from pacproof.tex.terms.symbols import stem_in
from pacproof.theories.probability.symbols import surely
from pacproof.theories.sums.symbols import SUM

_GLANCE, _PLAIN, _STRUCTURED = 0.07, 0.2, 0.5
"""The shares of a link's time for a side question, for a goal about numbers, and for any other."""
_PATIENCE = 2
"""Goals of one link that may be left undecided."""
_LIKELY_CORE, _LIKELY = 0.6, 1.2
"""The shares for the first core and goal that hold at some random points. Few of those are false,
so this time does not come out of what the link has."""


class Attempt(NamedTuple):
    plan: Plan
    posed: Posed
    outcome: Outcome


class Trial:
    def __init__(
        self, question: Question, known: Sequence[Known], library: Library | None, seconds: float
    ) -> None:
        self.question, self.known, self._library, self._seconds = question, known, library, seconds
        self._ends = time.process_time() + seconds
        self._answers: dict[Goal, Outcome] = {}
        self._screens: dict[tuple[Syntax, Plan], Screen | None] = {}
        self.screened: list[Plan] = []
        self.failed: list[Attempt] = []
        self.trouble = ""
        """Why the link itself could not be posed, the first time."""

    @property
    def time_left(self) -> float:
        return self._ends - time.process_time()

    def allow(self, share: float) -> None:
        """This share of a link's time from now on."""
        self._ends = time.process_time() + share * self._seconds

    def extend(self, share: float) -> None:
        """For at least this share of a link's time from now on."""
        self._ends = max(self._ends, time.process_time() + share * self._seconds)

    def pose(self, read: Read, plan: Plan) -> Posed | None:
        try:
            return posed(read, self.known, plan, self.question.habits)
        except ILL_FORMED as error:
            self.trouble = (
                self.trouble
                or getattr(error, "cause", "")
                or "it could not be put into the language"
            )
            return None

    def attempt(
        self, read: Read, plan: Plan, share: float | None = None, hopeful: bool = False
    ) -> Attempt | None:
        found = self.pose(read, plan) if self.time_left > 0 else None
        return Attempt(plan, found, self.decide(found, share, hopeful)) if found else None

    def proof(
        self, read: Read, plans: Iterable[Plan], share: float | None = None
    ) -> Attempt | None:
        """The first that is found. The other attempts are noted in `failed`."""
        patience, before = _PATIENCE if share is None else 1, len(self.failed)
        for plan in plans:
            if not patience:  # more hypotheses seldom make it easier
                break
            truth = screen.truth() if (screen := self.screen(read, plan)) else None
            if truth is False:
                self.screened.append(plan)
            if truth is False or (plan.is_long_shot and not truth):
                continue
            is_idle = any(x.outcome.record for x in self.failed[before:])  # a core may hide that
            if not (plan.coarse or is_idle) and (attempt := self._of_core(read, plan, share)):
                return attempt
            own = share or (_LIKELY if truth and not plan.coarse else None)
            if own and not share:
                self.extend(own)
            attempt = self.attempt(read, plan, own, bool(truth) or _is_endless(read.syntax))
            if attempt and attempt.outcome.verdict == "unknown" and not plan.coarse:
                share, patience = min(share or _PLAIN, _PLAIN), patience - 1
            is_spoilt = attempt and attempt.outcome.record and not self.is_honest(attempt)
            if attempt and (attempt.outcome.verdict == "vacuous" or (is_spoilt and plan.given)):
                self.failed.append(attempt)
                bare = Plan(coarse=plan.coarse, customary=False)  # it may need no hypothesis
                attempt = self.attempt(read, bare, share)
            if attempt and self.is_honest(attempt) and not self._only_repeats(attempt):
                return attempt
            self.failed += [attempt] if attempt else []
        return None

    def long_shot(self, read: Read, plans: Iterable[Plan]) -> Attempt | None:
        """By the first plan that holds at some random points, unless one has already."""
        if any(x.outcome.verdict == "unknown" and not x.plan.coarse for x in self.failed):
            return None
        for plan in plans:
            if self.time_left <= 0:
                break
            if (screen := self.screen(read, plan)) and screen.truth() and self.pose(read, plan):
                before = len(self.failed)
                found = self.proof(read, [plan])
                del self.failed[before:]
                return found
        return None

    def _of_core(self, read: Read, plan: Plan, share: float | None) -> Attempt | None:
        """A proof of what the link comes down to. No other outcome of that says anything."""
        claim, screen = self.written_out(read.syntax, plan), self.screen(read, plan)
        whole = gathered(claim, self.question.habits)
        [plainer] = named([whole], shared_parts(whole))
        if plainer != claim and screen and screen.truth(plainer):
            claim, plan = plainer, plan._replace(is_sharing=True)
        core = core_of(claim)
        if core and not (screen and screen.truth(core) is False):
            plan = plan._replace(to_core=True)
        if not (plan.is_sharing or plan.to_core):
            return None
        trouble = self.trouble
        attempt = self.attempt(read, plan, share or _LIKELY_CORE, True)
        self.trouble = trouble
        is_proof = attempt and self.is_honest(attempt) and not self._only_repeats(attempt)
        return attempt if is_proof else None

    def written_out(self, claim: Syntax, plan: Plan) -> Syntax:
        by_number = {each.number: each for each in self.known}
        rules = (rule_of(by_number[number]) for number in plan.written_out)
        return expanded(claim, tuple(filter(None, rules)))[0]

    def as_screened(self, read: Read, edited: Read, plan: Plan) -> Syntax:
        """An edit of the link, with the coordinates and places that the link has in its screen."""
        screen = self.screen(read, plan)
        if screen and screen.claim != self.written_out(read.syntax, plan):
            with suppress(*ILL_FORMED):
                return Gathering(edited, self.known, plan, self.question.habits).claim
        return self.written_out(edited.syntax, plan)

    def screen(self, read: Read, plan: Plan) -> Screen | None:
        """Points that meet what the plan gives, if it gives no law."""
        if (read.syntax, plan) not in self._screens:
            self._screens[read.syntax, plan] = self._screen(read, plan)
        return self._screens[read.syntax, plan]

    def _screen(self, read: Read, plan: Plan) -> Screen | None:
        try:
            found = Gathering(read, self.known, plan, self.question.habits)
        except ILL_FORMED:
            return None
        several = len({law_of(each) for each in measures_in(*found.formulas)}) > 1
        if not plan.coarse and (several or any(x.syntax.text == "~" for x in found.declarations)):
            return None
        sized = {stem_in(x.syntax.args[0]) + INDEXED for x in found.declarations}
        is_tied = not sized.isdisjoint(map(stem_in, applications(found.claim)))
        if is_tied and not (plan.coarse or found.coordinates):
            return None  # its coordinates are tied to a vector
        return Screen(
            found.claim, found.formulas[1:], self.question.habits, plan.coarse, found.places
        )

    def leans_on_results(self, attempt: Attempt) -> bool:
        record, origins = attempt.outcome.record, attempt.posed.origins
        numbers = [
            *attempt.posed.always,
            *(origins[term].number for term in (record.used if record else ())),
        ]
        return any(n >= 0 and self.question.said[n].role == "result" for n in numbers)

    def _only_repeats(self, attempt: Attempt) -> bool:
        """Whether it is one earlier link at other values, which the text does not cite."""
        origin = attempt.posed.origins.get(attempt.posed.goal.claim)
        said = self.question.said[origin.number] if origin and origin.kind == "said" else None
        is_step = said and (said.cited or said.is_derived or attempt.posed.always)
        return bool(said and said.role == "result" and not is_step)

    def decide(self, found: Posed, share: float | None = None, hopeful: bool = False) -> Outcome:
        """If it is `hopeful`, little time goes into the slow search for a point with functions."""
        goal = found.goal
        if goal not in self._answers:
            heavy = is_structured_goal(goal) or ops.RANDOM in goal.claim.ops
            task = Decide(goal, self._library, None, found.asymptotic, advising=False)
            task = replace(task, hopeful=hopeful and heavy)
            seconds = min(
                self.time_left, self._seconds * (share or (_STRUCTURED if heavy else _PLAIN))
            )
            try:
                self._answers[goal] = task.run(max(seconds, 0.05))
            except ValueError:  # one attempt is lost, and not the link
                self._answers[goal] = Outcome("unknown")
        return self._answers[goal]

    def is_refuted(self, read: Read, plan: Plan) -> bool:
        """At a glance. What cannot be posed, or not in the time that is left, counts as refuted."""
        found = self.pose(read, plan) if self.time_left > 0 else None
        task = found and Decide(found.goal, None, None, found.asymptotic, advising=False)
        with suppress(ValueError):
            return not task or task.run(self._seconds * _GLANCE / 2).verdict == "refuted"
        return True

    def holds(self, claim: Term, given: Sequence[Term], glances: int = 1) -> bool:
        """Whether a side question is soon proved."""
        task = Decide(Goal(surely(claim), tuple(given)), advising=False)
        return task.run(self._seconds * _GLANCE * glances).verdict in ("proved", "vacuous")

    def fails(self, claim: Term, given: Sequence[Term]) -> bool:
        task = Decide(Goal(surely(claim), tuple(dict.fromkeys(given))), advising=False)
        return task.run(2 * self._seconds * _GLANCE).verdict == "refuted"

    def pruned(self, attempt: Attempt) -> Attempt:
        """Its proof, less each guess that it can do without."""
        found, outcome = attempt.posed, attempt.outcome
        # Once a link is annotated, that its terms are defined is no longer taken for granted.
        stated = (x for x in found.goal.given if found.origins[x].kind != "defined")
        strict = replace(found, goal=Goal(found.goal.claim, tuple(stated)))
        if (again := self.decide(strict)).record:
            found, outcome = strict, again
        guessed = [term for term, origin in found.origins.items() if origin.kind == "guess"]
        for term in reversed(guessed):
            if outcome.record and term in outcome.record.used and self.time_left > 0:
                kept = (
                    x
                    for x in found.goal.given
                    if x is not term and (x in outcome.record.used or x not in guessed)
                )
                fewer = replace(found, goal=Goal(found.goal.claim, tuple(kept)))
                if (again := self.decide(fewer, _GLANCE)).record:
                    found, outcome = fewer, again
        return Attempt(attempt.plan, found, outcome)

    def is_honest(self, attempt: Attempt, is_repair: bool = False) -> bool:
        """Whether its proof is one for the reason that the link gives, and not for any bound."""
        goal, origins, record = attempt.posed.goal, attempt.posed.origins, attempt.outcome.record
        if record is None:
            return False
        kinds = {term: origins[term].kind for term in record.holds.hypotheses if term in origins}
        if (
            not attempt.outcome.witnessed
            and kinds
            and not attempt.posed.asymptotic
            and (
                Decide(replace(goal, claim=negation(goal.claim)), proof_only=True)
                .run(self._seconds * _GLANCE)
                .record
            )
        ):
            return False
        for term in (
            t
            for t, kind in kinds.items()
            if kind == "defined" and t.op is ops.REL and t.value == ">="
        ):
            if self.holds(
                term.args[0] <= term.args[1], goal.given
            ):  # as in sqrt(a - b) + sqrt(b - a)
                return False
        is_general = any(ops.FORALL in term.ops for term in record.holds.hypotheses)
        if is_general and any(
            self.holds(high < low, goal.given) for low, high in _ranges(goal.claim)
        ):
            return False  # what is said of each index contradicts itself
        is_customary = not {"convention", "guess"}.isdisjoint(kinds.values())
        if not (is_customary or is_repair) or attempt.posed.asymptotic:
            return True
        if is_customary and is_condition(goal.claim):
            return False
        return not any(self.holds(claim, goal.given, 3) for claim in _collapses(goal.claim))


def _is_endless(claim: Syntax) -> bool:
    """Whether a point for it would take long to evaluate."""
    return any(part.kind == "integral" or part.text == "oo" for part in claim.walk())


def is_condition(claim: Term) -> bool:
    """Whether it has one letter, in one place: to bound that letter is to assume the claim."""

    def places(term: Term) -> int:
        return 1 if term.op is ops.VAR else sum(places(arg) for arg in term.args if arg.free)

    is_plain = ops.RANDOM not in claim.ops and SUM not in claim.ops
    return is_plain and len(claim.free) == 1 and places(claim) == 1


def _ranges(claim: Term) -> list[tuple[Term, Term]]:
    """The limits of its finite sums."""
    found = dict.fromkeys((x.args[1], x.args[2]) for x in subterms(claim) if x.op is SUM)
    return [ends for ends in found if not any(end.loose or is_infinite(end) for end in ends)]


def _collapses(claim: Term) -> Iterator[Term]:
    """Claims of which any would make `claim` say nothing."""
    yield from (upper <= lower for lower, upper in _ranges(claim))
    if (
        claim.op is ops.REL
        and claim.value != "=="
        and all(side.free or ops.RANDOM in side.ops for side in claim.args)
    ):
        small, large = claim.args[::-1] if claim.value in (">", ">=") else claim.args
        yield from (conjunction(small <= between, between <= large) for between in (ZERO, ONE))
