"""The proof of one goal at a given depth: that it is well posed, defined and true."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce

from pacproof.kernel import Fact, Goal, Proved, Refused, cut, parts, require, suppose
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.mentions import chosen
from pacproof.logic.term import TRUE, Term
from pacproof.search import budgets, focus
from pacproof.search.algebra import ENCLOSED
from pacproof.search.context import Context
from pacproof.search.outcome import Hint, Outcome
from pacproof.search.prove import posedness
from pacproof.search.prove.pruning import Pruner
from pacproof.search.prove.strategies import direct, induction, ranges
from pacproof.search.session import OutOfTime, Session
from pacproof.search.structure import is_structured_goal
from pacproof.search.vacuity import Vacuity
from pacproof.theories.sums.symbols import SUM


def briefly(goal: Goal, session: Session) -> Proved | None:
    question = Proving(goal, session)
    proof = next(filter(None, map(question._found, budgets.ADVICE_DEPTHS)), None)
    return question._record(proof) if proof else None


def _restated(context: Context, claim: Term) -> Fact:
    from pacproof.search.prove.restated import restated  # most runs never need it

    return restated(context, claim)


class Proving:
    def __init__(
        self, goal: Goal, session: Session, hint: Hint | None = None, reason: Term | None = None
    ) -> None:
        self.goal, self.session, self.hint, self.reason = goal, session, hint, reason
        self.core = focus.for_proof(goal)
        self.outer = Context(session, self.core.hypotheses)
        inner = reduce(Context.assuming, goal.conditions, self.outer)
        self.plain = inner.assuming(variables=goal.claim.free)
        self.context = self.plain.knowing(*map(suppose, self.core.premises))
        self.vacuity = Vacuity(goal, self.core, self.outer, self.plain)
        self.well_posed: Fact | None = None
        self.defined: Fact | None = None
        self.tried_domain = False
        self.is_led = focus.is_led(self.core)
        self.is_structured = is_structured_goal(self.core)
        self.lean = focus.leanest(self.core)
        self.lean_depth = -1
        """The greatest depth at which a proof from `lean` was tried."""
        if self.is_structured:
            session.goals = [replace(self.core, premises=(), derived=()), self.lean]

    def _is_well_posed(self, depth: int) -> bool:
        self.tried_domain = True
        self.well_posed = self.well_posed or posedness.shown(self.session, self.goal.given, depth)
        return self.well_posed is not None

    def _is_defined(self, depth: int) -> bool:
        self.tried_domain = True
        self.defined = (
            self.defined
            or self._plainly_defined()
            or self.context.attempt(domain(self.goal.claim), depth)
        )
        return self._is_well_posed(depth) and self.defined is not None

    def _plainly_defined(self) -> Fact | None:
        needs = domain(self.goal.claim)
        if self.is_structured:
            if ops.CONVERGES in needs.ops and any(
                ops.CONVERGES in p.ops for p in self.core.premises
            ):
                with suppress(Refused):
                    return _restated(self.context, needs)
            return self.plain.entering("aside").attempt(needs)
        if not self.core.premises or needs is TRUE or needs.ops & ENCLOSED:
            return None
        with suppress(Refused):
            return direct.at_a_glance(self.plain, needs)
        return None

    def prove(self) -> Outcome | None:
        proof = next(filter(None, map(self._found, budgets.DEPTHS)), None)
        return Outcome("proved", record=self._record(proof)) if proof else None

    def _found(self, depth: int) -> Fact | None:
        if not self._is_well_posed(depth + 1):
            return None
        if depth == 0 and (proof := self._of_numbers_alone()):
            return proof
        less = self._from_lean if self.is_structured else self._from_less
        led = depth == 0 if self.is_structured else self.is_led
        ways = (self._from_all, less) if led else (less, self._from_all)
        return next(filter(None, (way(depth) for way in ways)), None)

    def _from_all(self, depth: int) -> Fact | None:
        return self._proof(self.context, depth) if self._is_defined(depth + 1) else None

    def _from_less(self, depth: int) -> Fact | None:
        """A short try without the earlier steps, and without hypotheses about other things.

        They may only lead the search astray, and a proof that does without them cites none.
        """
        claim = self.goal.claim
        if self.hint or self.reason is not None or depth >= len(budgets.SHORT_TRIES):
            return None
        with self.session.aside(budgets.SHORT_TRIES[depth]):
            for given in focus.fewer(self.core):
                if given == self.core.given and (depth or not self.core.premises):
                    break
                context = Context(self.session, given, variables=claim.free)
                if not context.samples or not context.plausible(claim):
                    continue
                defined = context.attempt(domain(claim), depth + 1)
                if proof := defined and self._proof(context, depth):
                    self.defined = defined
                    return proof
                break
        return None

    def _of_numbers_alone(self) -> Fact | None:
        """A claim about numbers should be no harder for the functions and means beside it."""
        goal = focus.of_numbers(self.core)
        has_less = self.is_structured or goal.premises != self.core.premises
        if self.hint or not has_less or is_structured_goal(goal) or self.is_routine:
            return None
        if self.reason is not None and self.reason not in goal.premises:
            return None
        plain = Proving(goal, self.session, None, self.reason)
        plain.well_posed = self.well_posed
        for depth in budgets.DEPTHS[: 1 if chosen(goal.claim) else 3]:
            if proof := plain._found(depth):
                self.defined = plain.defined
                return proof
        return None

    def _from_lean(self, depth: int) -> Fact | None:
        """The same for a structured claim, which facts about other functions would swamp."""
        given = [part for term in self.core.given for part in parts(suppose(term))]
        is_all = len(self.lean.given) == len(given) and not self.core.premises
        if self.hint or self.reason is not None or is_all or depth >= len(budgets.LEAN_TRIES):
            return None
        if ops.RANDOM in self.goal.claim.ops or not self._is_defined(depth + 1):
            return None  # the prover for random terms picks its own facts
        if depth <= self.lean_depth:
            return None
        self.lean_depth = depth
        with self.session.aside(budgets.LEAN_TRIES[depth]):
            context = Context(self.session, self.lean.given, variables=self.goal.claim.free)
            if proof := self._proof(context, depth):
                return cut(proof, *given)
        return None

    def _proof(self, context: Context, depth: int) -> Fact | None:
        claim, hint = self.goal.claim, self.hint
        self.session.methods.clear()
        self.session.trail.clear()
        self.session.supposed = context.conditions
        if hint is None and depth == 0:
            with suppress(Refused):
                return self._at_once(context)
        with suppress(Refused):
            if hint is None:
                return context.prove(claim, depth)
            self.session.methods.append(hint.method)
            if hint.method == "induction" and self.is_structured:
                from pacproof.search.prove.structured import recursion

                return recursion.by_induction(context, claim, hint.variables[0], depth)
            if hint.method == "induction":
                return induction.by_induction(context, claim, hint.variables[0], depth)
            return ranges.by_exhaustion(context, claim, hint.variables, budgets.EXHAUSTED, depth)
        return None

    @cached_property
    def is_routine(self) -> bool:
        """Whether the claim follows at once, if it is defined."""
        with suppress(Refused):
            return self.is_structured and bool(self._at_once(self.context))
        return False

    def _at_once(self, context: Context) -> Fact:
        if not self.is_structured:
            with suppress(Refused):
                return direct.by_logic_alone(context, self.goal.claim)
            claim, premises = self.goal.claim, self.core.premises
            require(SUM in claim.ops and any(ops.FORALL in p.ops for p in premises), "no sums")
        return _restated(context, self.goal.claim)

    def _pruned(self, defined: Fact, proof: Fact) -> tuple[Fact, Fact]:
        """The two facts, less each premise that they can do without. The earliest go first."""
        pruner = Pruner(self.session)
        used = proof.hypotheses | defined.hypotheses
        spare = [p for p in self.core.premises if p in used and p is not self.reason]
        # The last two are mostly needed, and those before them mostly are not.
        waiting = [*([p] for p in reversed(spare[-2:])), spare[:-2]]
        with suppress(OutOfTime), self.session.aside(budgets.PRUNING):
            while waiting:
                some = waiting.pop()
                lean = pruner.without(proof, some)
                if lean and (plain := pruner.without(defined, some) or self._defined_without(lean)):
                    defined, proof = plain, lean
                elif len(some) > 1:
                    waiting += [[premise] for premise in reversed(some)]
        return defined, proof

    def _defined_without(self, proof: Fact) -> Fact | None:
        """That the claim is defined, from no premises but those of its proof."""
        premises = [suppose(p) for p in self.core.premises if p in proof.hypotheses]
        context = Context(self.session, self.core.given, premises, self.goal.claim.free)
        with self.session.aside(budgets.DEFINED_AGAIN):
            return context.attempt(domain(self.goal.claim), 1)
        return None

    def _record(self, proof: Fact) -> Proved:
        assert self.well_posed is not None
        assert self.defined is not None
        return Proved(self.goal, self.well_posed, *self._pruned(self.defined, proof))
