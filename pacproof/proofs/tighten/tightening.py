"""The best constant in a claim. Numbers only choose the questions: the kernel answers each.

1. A numerical search moves a failing point so that it rules out ever more values.
2. Round decimals on both sides of that estimate are decided, with bisection if it was off.
   A value at which the claim is unknown, undefined or vacuous is never an end.
3. Monotonicity is one more claim, about two values of the constant.
4. The exact value is guessed from the tightest point or from its digits. It is named only if the
   claim is proved there or just past it, and a point is proved to fail for every better value.
   That point may move with the constant, which covers bounds that are tight in a limit.

The timeout is for one question. The estimate gets half of it, and each question of steps 3 and 4 a
quarter. The search for the ends stops after four unknown values.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import ModuleType

from flint import fmpq

from pacproof.kernel import Assumption, Counterexample, Goal, Refused
from pacproof.kernel.goal import confirm_vacuous
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import Term, conjunction, implies, num
from pacproof.proofs.checking.tasks import SEARCH, Decide
from pacproof.proofs.model.best_constant import Bracket, decimal
from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.tighten.bracketing import Levels, is_tight
from pacproof.runtime.pool import Job, Loss, Pool, Runner
from pacproof.runtime.schedule import Progress, outcome_of
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Outcome
from pacproof.search.tighten.tuning import Name, Survey, Tunable
from pacproof.syntax.formula import Formula
from pacproof.syntax.printers.quoting import describe
from pacproof.theories.vectors.symbols import UNNAMED

_QUESTIONS, _UNKNOWNS, _SURVEYS = 60, 4, 3
_ASIDE = 0.25
"""The share of the timeout for a question that the bracket can do without."""


@dataclass(frozen=True)
class _EstimateTask:
    family: Tunable
    seed: tuple[fmpq, dict[Term, fmpq]] | None

    def run(self, seconds: float) -> Outcome:
        found: Survey = _surveyor(self.family.goal).survey(self.family, self.seed, seconds)
        return found


@dataclass(frozen=True)
class _RefuteNear:
    goal: Goal
    point: Mapping[Term, fmpq]

    def run(self, seconds: float) -> Outcome:
        found = _surveyor(self.goal).refute_near(self.goal, self.point, seconds)
        return Outcome(found.verdict if found else "unknown", counterexample=found)


def _surveyor(goal: Goal) -> ModuleType:
    from pacproof.search.structure import is_structured_goal
    from pacproof.search.tighten import stand_ins, tight_points

    return stand_ins if is_structured_goal(goal) else tight_points


def tighten(
    proof: Proof,
    name: str,
    minimize: bool,
    library: Library | None,
    timeout: float,
    progress: Progress | None = None,
) -> Bracket:
    """`proof` is a single claim, in which the variable `name` is the constant."""
    if not 0 < timeout < 1e6:
        raise ValueError("the timeout must be positive")
    if proof.steps[0].statement.asymptotic:
        raise TheoremError("O, Omega and Theta hide their constant: write it out, as in f <= C*g")
    goal = Goal(proof.claim, proof.given, variables=proof.steps[0].variables)
    family = Tunable(goal, _constant(goal, name), 1 if minimize else -1)
    if not any(family.constant in term.free for term in (goal.claim, *family.hypotheses)):
        raise TheoremError(f"the claim does not depend on {name}, so no value of it is best")
    blank = Bracket(proof, family.constant.name, "minimize" if minimize else "maximize", "loose")
    with Pool(1, timeout, imports=SEARCH) as pool:
        return _Tightening(family, pool, library, progress).bracket(blank)


def _constant(goal: Goal, name: str) -> Term:
    numbers = (x for x in goal.unknowns if x.sort in NUMBERS and x is not UNNAMED)
    variables = {x.name: x for x in numbers}
    # Read as a formula, so that a Greek letter is the variable that it is in the claim.
    spelled = str(Formula(name))
    if spelled not in variables:
        hint = suggestion(name, variables) or f"; it has {', '.join(variables) or 'none'}"
        raise TheoremError(f"{name} is not a real or integer variable of the claim{hint}")
    return variables[spelled]


class _Tightening:
    def __init__(
        self, family: Tunable, runner: Runner, library: Library | None, progress: Progress | None
    ) -> None:
        self.family, self.runner, self.library, self.progress = family, runner, library, progress
        self.answers: dict[Goal, Outcome] = {}
        self.rests_on: set[Assumption] = set()
        self.survey = Survey("unknown")
        self.surveys = self.answered = 0

    def bracket(self, blank: Bracket) -> Bracket:
        self._estimate(None)
        found = self._for_every_value(blank)
        if found is None:
            found = self._bracketed(blank)
        late = any(outcome.late for outcome in self.answers.values())
        return replace(found, late=late, rests_on=tuple(sorted(self.rests_on)))

    def _run(self, task: Job[Outcome], share: float) -> Outcome:
        delivered: list[Outcome | Loss] = []
        self.runner.submit(task, share, lambda outcome, seconds: delivered.append(outcome))
        while not delivered:
            self.runner.advance()
            if self.progress:
                self.progress(self.answered, self.answered + 1)
        self.answered += 1
        return outcome_of(delivered[0])

    def _ask(self, goal: Goal, share: float = 1, near: bool = False) -> Outcome:
        if goal not in self.answers:
            outcome = Outcome("unknown")
            if near and self.survey.point:
                outcome = self._run(_RefuteNear(goal, self.survey.point), _ASIDE)
            if outcome.verdict != "refuted":
                outcome = self._run(Decide(goal, self.library), share)
            if outcome.verdict == "proved":
                if outcome.record is None:
                    raise Refused("the search gave a verdict without a proof")
                self.rests_on |= outcome.record.fact(goal).rests_on
            if outcome.verdict == "vacuous":
                confirm_vacuous(goal, outcome.contradiction)
            point = outcome.counterexample
            if outcome.verdict in ("refuted", "undefined") and not (point and point.goal == goal):
                raise Refused("the counterexample answers another goal")
            self.answers[goal] = outcome
        return self.answers[goal]

    def _shows(self, goal: Goal) -> bool:
        """An argument for sharpness must not be empty, so it needs an allowed point."""
        outcome = self._ask(goal, _ASIDE)
        return outcome.verdict == "proved" and outcome.witnessed

    def _value(self, level: fmpq) -> Term:
        return num(self.family.sign * level)

    def _estimate(self, seed: tuple[fmpq, dict[Term, fmpq]] | None) -> None:
        self.surveys += 1
        found = self._run(_EstimateTask(self.family, seed), 0.5)
        if isinstance(found, Survey) and (found.level is not None or seed is None):
            self.survey = found

    def _for_every_value(self, blank: Bracket) -> Bracket | None:
        """The answer, if the constant turns out to make no difference."""
        family, constant = self.family, self.family.constant
        if self.survey.level is not None:
            return None
        outcome = self._ask(family.goal)
        if outcome.verdict == "proved":
            found = replace(blank, verdict="always", monotone=True, witnessed=outcome.witnessed)
            for end in self.survey.ends:
                if family.whole and not (end.op is ops.NUM and end.value.q == 1):
                    continue
                is_best = Goal(family.no_better(constant, end), family.limits)
                if self._shows(is_best) and self._shows(family.at(end)):
                    return replace(found, proved=describe(end), exact=describe(end), attained=True)
            return found
        if outcome.verdict == "vacuous":
            return replace(blank, verdict="vacuous")
        if outcome.verdict == "undefined":
            return replace(blank, verdict="undefined", counterexample=outcome.counterexample)
        if constant in (point := _rationals(outcome.counterexample)):
            level = family.sign * point.pop(constant)
            self.survey = Survey("unknown", level=level, point=point)
            self._estimate((level, point))
        return None

    def _bracketed(self, blank: Bracket) -> Bracket:
        family, constant = self.family, self.family.constant
        never = any(self._shows(family.fails(p, constant)) for p in self.survey.witnesses)
        levels = self._narrowed(never)
        low, high = levels.low, levels.high
        undecided = (
            (decimal(family.sign * level), self._ask(family.at(self._value(level))).verdict)
            for level in sorted(levels.asked)
            if (low is None or level > low) and (high is None or level < high)
        )
        found = replace(blank, undecided=tuple(undecided), verdict="never" if never else "loose")
        if low is not None:
            point = self._ask(family.at(self._value(low))).counterexample
            found = replace(found, refuted=decimal(family.sign * low), counterexample=point)
        if high is not None:
            witnessed = self._ask(family.at(self._value(high))).witnessed
            found = replace(found, proved=decimal(family.sign * high), witnessed=witnessed)
        if never:
            return found
        if high is None and {verdict for _, verdict in found.undecided} == {"undefined"}:
            general = self._ask(family.goal)
            if general.verdict == "undefined":
                return replace(blank, verdict="undefined", counterexample=general.counterexample)
        found = self._extended(found, low, high)
        if low is None or high is None:
            return found
        found = self._named(found, low, high)
        tight = found.exact is not None or is_tight(low, high, family.whole)
        return replace(found, verdict="tight" if tight else "loose")

    def _narrowed(self, never: bool) -> Levels:
        levels = Levels(self.family.whole, self.survey.level or fmpq(0))
        unknowns = 0
        while len(levels.asked) < _QUESTIONS and unknowns < _UNKNOWNS:
            if (level := levels.next()) is None or (never and levels.low is not None):
                break
            levels.asked.add(level)
            near = self.survey.endless or level <= levels.estimate
            outcome = self._ask(self.family.at(self._value(level)), near=near)
            unknowns += outcome.verdict == "unknown"
            if outcome.verdict == "proved":
                levels.high = level
            elif outcome.verdict == "refuted":
                levels.low = level
                if not near and self.surveys < _SURVEYS:
                    self._estimate((level, _rationals(outcome.counterexample)))
                    further = self.survey.level
                    levels.estimate = level if further is None else max(level, further)
        return levels

    def _extended(self, found: Bracket, low: fmpq | None, high: fmpq | None) -> Bracket:
        """From two values to all that lie outside them."""
        family, constant = self.family, self.family.constant
        if self._is_monotone():
            holds, fails = high is not None, low is not None
            return replace(found, monotone=True, holds_beyond=holds, fails_beyond=fails)
        if high is not None:
            beyond = family.no_better(constant, self._value(high))
            holds = self._shows(Goal(family.goal.claim, (beyond, *family.goal.given)))
            found = replace(found, holds_beyond=holds)
        if low is not None and found.counterexample is not None:
            beyond = family.no_better(self._value(low), constant)
            point = dict(found.counterexample.values)
            found = replace(found, fails_beyond=self._shows(family.fails(point, constant, beyond)))
        return found

    def _is_monotone(self) -> bool:
        """Whether a point that fails for one value fails for every better one in range."""
        family, claim = self.family, self.family.goal.claim
        better = fresh("int" if family.whole else "real", family.goal.unknowns, stem="c")
        order = family.no_better(family.constant, better)
        given = (order, *family.put(better, *family.limits), *family.goal.given)
        moving = [term for term in family.hypotheses if family.constant in term.free]
        if moving and not self._shows(Goal(conjunction(*family.put(better, *moving)), given)):
            return False
        if family.constant not in claim.free:
            return True
        [harder] = family.put(better, claim)
        ways = [implies(harder, claim)]
        if claim.op is ops.REL and claim.value not in ("==", "!="):
            # Comparing the margins cancels whatever does not depend on the constant.
            now, then = (c.args[0] - c.args[1] for c in (claim, harder))
            ways.insert(0, now >= then if claim.value in (">", ">=") else now <= then)
        return any(self._shows(Goal(way, given)) for way in ways)

    def _named(self, found: Bracket, low: fmpq, high: fmpq) -> Bracket:
        if self.family.whole:
            if high - low == 1 and found.fails_beyond and found.witnessed:
                return replace(found, exact=found.proved, attained=True)
            return found
        for name in self.survey.names:
            attained = self._shows(self.family.at(name.value))
            if not attained and not self._is_limit(name, self._value(high)):
                continue
            if self._better_fails(name, self._value(low) if found.fails_beyond else None):
                return replace(found, exact=describe(name.value), attained=attained)
        return found

    def _is_limit(self, name: Name, proved: Term) -> bool:
        """Whether the claim fails at the value, and holds from just past it up to `proved`."""
        family, constant = self.family, self.family.constant
        if self._ask(family.at(name.value), _ASIDE).verdict != "refuted":
            fixed = (p for p in name.witnesses if not any(term.free for term in p.values()))
            if not any(self._shows(family.fails(point, name.value)) for point in fixed):
                return False
        past = (family.worse(constant, name.value), family.no_better(proved, constant))
        in_range = Goal(conjunction(family.worse(proved, name.value), *family.limits), past)
        holds = Goal(family.goal.claim, (*past, *family.goal.given))
        return self._shows(in_range) and self._shows(holds)

    def _better_fails(self, name: Name, settled: Term | None) -> bool:
        """From `settled` on, if there is one, all better values are known to fail already."""
        family = self.family
        if settled is name.value:
            return True
        distance = fresh("real", family.goal.unknowns, stem="d")
        window = [distance > 0]
        if settled is not None:
            window.append(distance <= family.sign * (name.value - settled))
        value = name.value - family.sign * distance
        return any(self._shows(family.fails(point, value, *window)) for point in name.witnesses)


def _rationals(point: Counterexample | None) -> dict[Term, fmpq]:
    return {x: term.value for x, term in point.values if term.op is ops.NUM} if point else {}
