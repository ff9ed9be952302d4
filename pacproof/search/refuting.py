"""The rounds of the search for a point against one goal, and the advice that comes with it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pacproof.kernel import Counterexample, Goal, Refused
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, Term
from pacproof.search import budgets, focus
from pacproof.search.advice.relations import instead
from pacproof.search.focus import components
from pacproof.search.outcome import Hint, Outcome
from pacproof.search.prove import posedness, prover
from pacproof.search.proving import Proving, briefly
from pacproof.search.refute import models
from pacproof.search.refute.finite_models import (
    flatten,
    is_open_to_spaces,
    may_have_no_value,
    needs_a_space,
    unmodelled,
)
from pacproof.search.refute.refuter import Refuter
from pacproof.search.sampling import Sample
from pacproof.search.session import OutOfTime, Session
from pacproof.search.structure import is_stochastic, is_structured_goal
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM

if TYPE_CHECKING:
    from pacproof.search.refute.structured.small_cases import SmallCases

_Search = Callable[[Refuter], Counterexample | None]


class Refuting(Proving):
    def __init__(
        self, goal: Goal, session: Session, hint: Hint | None = None, reason: Term | None = None
    ) -> None:
        super().__init__(goal, session, hint, reason)
        self.refuters: list[Refuter | SmallCases] = []
        self.near_miss: Counterexample | None = None
        """One under fewer hypotheses, for the others of which no values were found."""
        self.wanted = ""
        """The means with which the claim is proved, if it is not shown to be defined."""
        self.is_advising = True

    def _rounds(self) -> Iterator[tuple[tuple[int, ...], _Search]]:
        """The depths to which to prove, each time after a search for a counterexample."""
        cost = self._cost()
        glance = budgets.GLANCE if cost < budgets.COST_OF_INTEGRALS else budgets.GLANCE_AT_INTEGRALS
        before, after = budgets.BEFORE_SOLVER, budgets.AFTER_SOLVER
        yield (0,), self._known_samples
        yield (1,), lambda r: r.solve() if r.flat.rows else r.hunt(glance)
        yield (2,), lambda r: r.hunt(before, cost) or r.solve() or r.hunt(after, cost)
        for depths, hunt in budgets.LONG_HUNTS.items():
            yield depths, partial(Refuter.hunt, hunt=hunt, cost=cost)

    def _cost(self) -> int:
        if self.goal.claim.ops & {INTEGRAL, ops.INF}:
            return budgets.COST_OF_INTEGRALS
        return budgets.COST_OF_TOTALS if self.goal.claim.ops & {SUM, MEAN} else 1

    def _known_samples(self, refuter: Refuter) -> Counterexample | None:
        if not refuter.flat.variables and prover.computed(self.goal.claim):
            return None
        unknowns = refuter.flat.goal.unknowns
        if refuter is not self.refuters[0] or not set(refuter.flat.variables) <= {*unknowns}:
            return refuter.hunt(budgets.BESIDE_KNOWN_SAMPLES)
        points = self.plain.assuming(variables=unknowns)
        if points.plausible(self.goal.claim) and unknowns:
            return None
        found = (
            refuter.examine(Sample({x: p.values[x] for x in unknowns}, {})) for p in points.samples
        )
        return refuter.hunt(budgets.AT_KNOWN_SAMPLES) or next(filter(None, found), None)

    def _failure(
        self, search: _Search, number: int | None, undefined_only: bool = False
    ) -> Outcome | None:
        """`number` is that of the round, or None for a glance at small spaces before them all."""
        if not self.refuters:
            self.refuters = [
                refuter
                for part, suspect in self._parts()
                for refuter in self._refuters(part, undefined_only or suspect)
            ]
        found = None
        for refuter in self.refuters:
            refuter.may_diverge = self.defined is None and self.tried_domain
            # What is too large to sample says nothing against a proof.
            with suppress(Refused):
                if isinstance(refuter, Refuter):
                    found = self._completed(search(refuter))
                elif number is None:
                    found = self._completed(refuter.glance())
                else:
                    found = self._completed(refuter.search(budgets.EFFORT_IN_ROUND[number]))
            if found:
                break
        if found is None:
            return None
        if found.verdict == "unjustified" and found.term is None:
            return Outcome("unjustified", "countermodel", counterexample=found)
        outcome = Outcome(found.verdict, "counterexample", counterexample=found)
        if not self.is_advising:
            return outcome
        with suppress(OutOfTime, Refused):
            spare = self.session.time_left
            self.session.allow(1)
            if found.term is None and (undefined := self._undefined()):
                return Outcome(undefined.verdict, "counterexample", counterexample=undefined)
            if found.verdict == "refuted" and (wanted := self._wanting(found, spare - 1)):
                return replace(outcome, advice=wanted)
            self.session.allow(0.3)
            self.session.has_verdict = True
            if self.session.library and is_stochastic(self.goal.claim):
                self.session.library = self.session.library.unchecked()
            return replace(
                outcome, advice=instead(self.goal.claim, self._holds) if found.term is None else ""
            )
        return outcome

    def _without_means(self) -> Outcome | None:
        """A claim that is not shown to be defined may take a mean that does not exist."""
        part = focus.for_refutation(self.goal)
        if self.well_posed is None or self.defined or not is_open_to_spaces(part.claim):
            return None
        if ops.CONVERGES not in domain(part.claim).ops or self._is_defined(2):
            return None
        from pacproof.search.refute.stochastic.small_spaces import SmallSpaces

        found = self._completed(SmallSpaces(part, self.session).without_means())
        self.wanted = self._wanting(found, self.session.time_left / 2)
        if found is None:
            return None
        return Outcome(found.verdict, "counterexample", counterexample=found, advice=self.wanted)

    def _wanting(self, found: Counterexample | None, seconds: float) -> str:
        """That it holds with independence, or with a mean."""
        if not is_open_to_spaces(self.goal.claim):
            return ""
        from pacproof.search.advice.hypotheses import wanting

        return wanting(self.core, found, seconds, self.session.library, briefly)

    def _refuters(self, part: Goal, undefined_only: bool) -> Sequence[Refuter | SmallCases]:
        stated = (part.claim, *part.given, *part.constraints)
        spaces: list[SmallCases] = []
        if is_open_to_spaces(*stated):
            from pacproof.search.refute.stochastic.small_spaces import SmallSpaces

            spaces.append(SmallSpaces(part, self.session, undefined_only))
        if needs_a_space(*stated):
            return spaces
        if is_structured_goal(part):
            from pacproof.search.refute.structured.small_cases import SmallCases

            return [SmallCases(part, self.session, undefined_only), *spaces]
        sizes = (2, 3, 4) if unmodelled(part) else (1,)
        return [*(Refuter(flatten(part, n), self.session, undefined_only) for n in sizes), *spaces]

    def _parts(self) -> Iterator[tuple[Goal, bool]]:
        """Goals to refute in place of the whole; and whether only for a hypothesis's sake."""
        core = focus.for_refutation(self.goal)
        yield core, False
        if (light := focus.lightened(core)) != core:
            yield light, False
        for group in components(h for h in self.goal.hypotheses if h not in core.hypotheses):
            if posedness.shown(self.session, group, 1) is None:
                yield Goal(TRUE, group), True

    def _completed(self, found: Counterexample | None) -> Counterexample | None:
        if found is None or (whole := models.completed(self.goal, found, self.session)):
            return found and whole
        if found.verdict == "refuted" and found.goal.given == self.goal.bearing:
            self.near_miss = found
        return None

    def _undefined(self) -> Counterexample | None:
        """`undefined` outranks `refuted`."""
        stated = (self.goal.claim, *self.goal.given)
        if needs_a_space(*stated):  # a finite space has every mean, and the proof would be long
            if not any(map(may_have_no_value, stated)):
                return None
        elif self._is_defined(1):
            return None
        for part, _ in self._parts():
            refuter, cost = self._refuters(part, True)[0], min(self._cost(), budgets.COST_OF_TOTALS)
            if isinstance(refuter, Refuter):
                found = refuter.solve() or refuter.hunt(budgets.FOR_UNDEFINED, cost)
            else:
                refuter.may_diverge = True
                found = refuter.glance() if needs_a_space(*stated) else refuter.search(1)
            if found := self._completed(found):
                return found
        return None

    def _holds(self, other: Term) -> bool:
        """Whether a claim with the same terms as the goal's is soon proved."""
        if needs_a_space(other, *self.core.given):
            [spaces] = self._refuters(replace(self.core, claim=other), False)
            if not isinstance(spaces, Refuter) and (spaces.glance() or not self._is_defined(1)):
                return False
        return bool(self.defined and prover.deepen(self.context, other, (0, 1, 2)))
