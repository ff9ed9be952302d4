"""Deciding one goal: short tries at proving and at refuting it, then longer ones, in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from typing import TYPE_CHECKING

from flint import ctx

from pacproof.kernel import (
    Counterexample,
    Fact,
    Goal,
    Proved,
    Refused,
    cut,
    parts,
    suppose,
)
from pacproof.kernel.enclosure import PRECISIONS
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.term import (
    TRUE,
    Term,
    conjuncts,
)
from pacproof.search import assumptions, budgets, focus, obstacles
from pacproof.search.advice.relations import instead
from pacproof.search.algebra import ENCLOSED
from pacproof.search.context import Context, OutOfTime, Session
from pacproof.search.focus import components
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Hint, Outcome
from pacproof.search.prove import posedness, prover
from pacproof.search.prove.pruning import Pruner
from pacproof.search.prove.strategies import direct, induction, ranges
from pacproof.search.prove.subjects import tables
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
from pacproof.search.structure import is_stochastic, is_structured_goal
from pacproof.search.trail import explain
from pacproof.search.vacuity import Vacuity
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM

if TYPE_CHECKING:
    from pacproof.search.refute.structured.small_cases import SmallCases

_Search = Callable[[Refuter], Counterexample | None]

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


def _briefly(goal: Goal, session: Session) -> Proved | None:
    question = _Question(goal, session)
    proof = next(filter(None, map(question._found, budgets.ADVICE_DEPTHS)), None)
    return question._record(proof) if proof else None


class _Question:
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
        self.refuters: list[Refuter | SmallCases] = []
        self.near_miss: Counterexample | None = None
        """One under fewer hypotheses, for the others of which no values were found."""
        self.wanted = ""
        """The means with which the claim is proved, if it is not shown to be defined."""
        self.tried_domain = False
        self.is_advising = True
        self.is_led = focus.is_led(self.core)
        self.is_structured = is_structured_goal(self.core)
        self.lean = focus.leanest(self.core)
        self.lean_depth = -1
        """The greatest depth at which a proof from `lean` was tried."""
        if self.is_structured:
            session.goals = [replace(self.core, premises=(), derived=()), self.lean]

    def answer(self, work: Callable[[], Outcome | None]) -> Outcome:
        with ctx.workprec(PRECISIONS[0]):
            try:
                return work() or self._unknown(late=False)
            except OutOfTime:
                return self._unknown(late=True)
            except (Refused, RecursionError):
                return self._unknown(late=False)

    def decide(self) -> Outcome | None:
        if self._is_worth_a_glance() and (failure := self._failure(lambda _: None, None)):
            return failure
        quick = self.vacuity.false_suprema() if self.is_structured else None
        if vacuous := self._first_vacuous(quick or self.vacuity.contradictions(0)):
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

    def _is_worth_a_glance(self) -> bool:
        """The scalar search would meet an equation about a joint law with unreadable numbers."""
        equations = [h for h in self.core.given if h.op is ops.REL and h.value == "=="]
        joint = len(unmodelled(Goal(TRUE, tuple(equations)))) > 1
        return joint or needs_a_space(self.goal.claim, *self.core.given)

    def prove(self) -> Outcome | None:
        proof = next(filter(None, map(self._found, budgets.DEPTHS)), None)
        return Outcome("proved", record=self._record(proof)) if proof else None

    def _attempt(self, depth: int) -> Outcome | None:
        proof = self._found(depth)
        return self._unless_vacuous(self._proved(proof)) if proof else None

    def _found(self, depth: int) -> Fact | None:
        if not self._is_well_posed(depth + 1):
            return None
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

    def _unless_vacuous(self, proved: Outcome) -> Outcome:
        with suppress(OutOfTime):
            return self._vacuous(2) or proved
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

        return wanting(self.core, found, seconds, self.session.library, _briefly)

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
            return self.plain.entering("aside").attempt(needs)
        if not self.core.premises or needs is TRUE or needs.ops & ENCLOSED:
            return None
        with suppress(Refused):
            return direct.at_a_glance(self.plain, needs)
        return None

    def _proof(self, context: Context, depth: int) -> Fact | None:
        claim, hint = self.goal.claim, self.hint
        self.session.methods.clear()
        self.session.trail.clear()
        self.session.supposed = context.conditions
        if hint is None and depth == 0 and not self.is_structured:
            with suppress(Refused):
                return direct.by_logic_alone(context, claim)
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

    def _pruned(self, defined: Fact, proof: Fact) -> tuple[Fact, Fact]:
        """The two facts, less each premise that they can do without. The earliest go first."""
        pruner = Pruner(self.session)
        with suppress(OutOfTime), self.session.aside(budgets.PRUNING):
            for premise in self.core.premises:
                if premise is self.reason or (lean := pruner.without(proof, [premise])) is None:
                    continue
                if plain := pruner.without(defined, [premise]) or self._defined_without(lean):
                    defined, proof = plain, lean
        return defined, proof

    def _defined_without(self, proof: Fact) -> Fact | None:
        """That the claim is defined, from no premises but those of its proof."""
        premises = [suppose(p) for p in self.core.premises if p in proof.hypotheses]
        context = Context(self.session, self.core.given, premises, self.goal.claim.free)
        return context.attempt(domain(self.goal.claim), 1)

    def _record(self, proof: Fact) -> Proved:
        assert self.well_posed is not None
        assert self.defined is not None
        return Proved(self.goal, self.well_posed, *self._pruned(self.defined, proof))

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
