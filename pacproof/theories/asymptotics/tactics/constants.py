"""Deciding O, Omega and Theta: guess a round constant and prove it, or find what beats them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from flint import arb, ctx, fmpq

from pacproof.kernel import Goal, Refused, confirm, suppose
from pacproof.kernel.enclosure import PRECISIONS
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import ONE, Term, add, conjunction, conjuncts, eq, mul, num, subterms
from pacproof.search.context import Context
from pacproof.search.decide import decide, examine
from pacproof.search.lemmas.library import Library
from pacproof.search.outcome import Hint, Outcome
from pacproof.search.prove import prover
from pacproof.search.sampling import Sampler, holds, rational, value_at
from pacproof.search.session import OutOfTime, Session
from pacproof.theories.asymptotics.symbols import Asymptotic, Constants
from pacproof.theories.asymptotics.tactics.families import FamilySearch, ratio
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.symbols import MEAN

_WHOLE = [1, 2, 3, 4, *(k * 10**n for n in range(31) for k in (5, 10, 20))]
_ROUND = sorted({fmpq(k) ** sign for k in _WHOLE for sign in (1, -1)})
_SLACK = (1, 2, 4, 10, 100, 1000, 10**6, 10**9)
"""How far above the largest ratio seen each try is. A bound with room is easier to prove."""
_FAMILIES_BEFORE, _FAMILIES_AFTER = 300, 4000
"""The tries at a family: before a constant is sought, and once none has been proved."""
_FAMILIES_IF_ASSUMED = 1500
_DRAWS, _COSTLY_DRAWS = 80, 10
"""The samples of a ratio. Those of an integral, a series or a mean are costly."""
_UNDECIDED = 4
"""After so many constants that are neither proved nor refuted, no more slack is given."""
_UNITS = 4
"""The unspecified constants of which a guess may be a multiple."""
_POSED_SHARE, _HALF_SHARE, _BOTH_SHARE, _ZEROS_SHARE = 0.3, 0.2, 0.9, 0.5
"""Of the time that is left, for proving: that the sides are defined, one bound, both bounds at
once, and that the sides are 0 together."""
_EXAMINED_SHARE = 0.7
"""Of the time for an assumed claim, what is spent before families are tried."""
_ZERO_BOUND = "one side is 0 there and the other is not, so no constant will do"
_ADVICE = "no constant was proved and no family beats them all: prove an explicit bound first"


def decide_asymptotic(
    goal: Goal,
    claim: Asymptotic,
    *,
    seconds: float,
    library: Library | None = None,
    hint: Hint | None = None,
) -> Outcome:
    """Decide `claim` in place of the goal's own. A proof is of ``claim.explicit(constants)``."""
    question = _AsymptoticQuestion(goal, claim, Session(prover.prove, seconds, library))
    try:
        with ctx.workprec(PRECISIONS[0]):
            return question.decide(hint) or Outcome("unknown", advice=_ADVICE)
    except OutOfTime:
        return Outcome("unknown", advice=f"{_ADVICE}, or allow more time with --timeout", late=True)
    except (Refused, RecursionError):
        return Outcome("unknown", advice=_ADVICE)


def examine_asymptotic(
    goal: Goal, claim: Asymptotic, *, seconds: float, varying: bool = False
) -> Outcome:
    """Whether `claim` may be assumed. The goal states it with unspecified constants."""
    question = _AsymptoticQuestion(goal, claim, Session(prover.prove, seconds))
    outcome = examine(goal, seconds=seconds * _EXAMINED_SHARE, varying=varying)
    if outcome.verdict not in ("undefined", "vacuous"):
        with suppress(OutOfTime, Refused), ctx.workprec(PRECISIONS[0]):
            return question.refute(_FAMILIES_IF_ASSUMED) or outcome
    return outcome


class _AsymptoticQuestion:
    def __init__(self, goal: Goal, claim: Asymptotic, session: Session) -> None:
        self.goal, self.claim, self.session = goal, claim, session
        self.context = Context(session, goal.given, [*map(suppose, goal.premises)], goal.unknowns)
        self.families = FamilySearch(goal, claim, session)
        self.points: list[Point] = []
        terms = (claim.f, claim.g, *goal.given)
        self.computable = not any(
            ops.UNSPECIFIED in term.ops or any(x.sort not in NUMBERS for x in term.free)
            for term in terms
        )

    def decide(self, hint: Hint | None) -> Outcome | None:
        claim = self.claim
        # This is true wherever it is defined, so only `undefined` and `vacuous` can come of it.
        posed = self._ask(conjunction(eq(claim.f, claim.f), eq(claim.g, claim.g)), _POSED_SHARE)
        if posed.verdict not in ("proved", "unknown"):
            return posed
        found = self.refute(_FAMILIES_BEFORE) or self._prove(hint) or self.refute(_FAMILIES_AFTER)
        if found is None and self.computable:
            zeros = self._ask(claim.zeros_agree, _ZEROS_SHARE)
            if zeros.verdict == "refuted":
                return replace(zeros, advice=_ZERO_BOUND)
        return found or (posed if posed.verdict == "unknown" else None)

    def refute(self, tries: int) -> Outcome | None:
        if not self.computable:
            return None
        if family := self.families.run(tries):
            return Outcome("refuted", "family", family=family)
        self.points = self.points or self._samples()
        zeros = replace(self.goal, claim=self.claim.zeros_agree)
        for point in [*self.points, *self.families.points]:
            if holds(point, zeros.claim) is False:
                values = {x: num(rational(point.values.get(x, fmpq(1)))) for x in zeros.unknowns}
                with suppress(Refused):
                    found = confirm(zeros, values)
                    advice = _ZERO_BOUND if found.term is None else ""
                    return Outcome(found.verdict, "counterexample", None, found, advice=advice)
        return None

    def _samples(self) -> list[Point]:
        given = [part for term in self.goal.given for part in conjuncts(term)]
        sampler = Sampler(self.goal.unknowns, given, [self.claim.zeros_agree])
        costly = (self.claim.f.ops | self.claim.g.ops) & {INTEGRAL, ops.INF, MEAN}
        draws = _COSTLY_DRAWS if costly else _DRAWS
        drawn = [Point(sample.values) for sample in sampler.draws(Random(0), draws, 0.5)]
        return [*self.context.samples[:draws], *drawn]

    def _prove(self, hint: Hint | None) -> Outcome | None:
        found = []
        for half in self.claim.halves:
            outcome = self._prove_half(half, hint)
            if outcome is None or outcome.constants is None or half == self.claim:
                return outcome
            found.append(outcome.constants)
        lower, upper = found
        both = self._try(self.claim, replace(upper, lower=lower.lower), _BOTH_SHARE, hint)
        return both if both and both.verdict != "unknown" else None

    def _prove_half(self, half: Asymptotic, hint: Hint | None) -> Outcome | None:
        tried: set[Constants] = set()
        undecided = 0
        for slack in _SLACK:
            for constants in self._guesses(half, slack):
                if constants not in tried:
                    tried.add(constants)
                    outcome = self._try(half, constants, _HALF_SHARE, hint)
                    if outcome is not None and outcome.verdict != "unknown":
                        return outcome
                    undecided += outcome is not None
            if undecided >= _UNDECIDED and self.computable:
                break
        return None

    def _try(
        self, claim: Asymptotic, constants: Constants, share: float, hint: Hint | None
    ) -> Outcome | None:
        """None if these constants fail, which says nothing of others."""
        outcome = self._ask(claim.explicit(constants), share, hint)
        if outcome.record is not None:
            return replace(outcome, constants=constants)
        if outcome.verdict in ("undefined", "vacuous"):
            return outcome
        if outcome.verdict == "refuted" and outcome.counterexample:
            values = {x: value_at(Point({}), v) for x, v in outcome.counterexample.values}
            self.points.append(Point({x: v for x, v in values.items() if v is not None}))
        return outcome if outcome.verdict == "unknown" else None

    def _guesses(self, half: Asymptotic, slack: int) -> Iterator[Constants]:
        [(above, below)] = half.ratios
        ratios = (ratio(point, above, below) for point in [*self.points, *self.families.points])
        largest = max((r for r in ratios if r is not None and r > 0), default=arb(1))
        # Rounding must not push a ratio that is exactly round to the next constant.
        size = next((k for k in _ROUND if arb(k) * 1.000001 > largest * slack), None)
        if size is None:
            return
        signs = self._sign(half.f), self._sign(half.g)
        for unit in self._units(half.order == "O"):
            if half.order == "O":
                yield Constants(upper=mul(size, unit), signs=signs)
            else:
                yield Constants(lower=mul(1 / size, unit), signs=signs)

    def _units(self, upper: bool) -> list[Term]:
        """What a constant may be a multiple of: 1, or the unspecified constants in view."""
        parts = subterms(self.claim.f, self.claim.g, *self.goal.given, *self.goal.premises)
        known = [part for part in parts if part.op is ops.UNSPECIFIED and not part.args][:_UNITS]
        if not known or self.computable:
            return [ONE]
        total = add(1, *map(absolute, known))
        return list(dict.fromkeys([ONE, *known, mul(*known), total if upper else 1 / total]))

    def _sign(self, side: Term) -> int:
        """The sign that `side` seems to keep, or 0."""
        values = [v for point in self.points if (v := value_at(point, side)) is not None]
        for sign in (1, -1):
            if values and not any(sign * value < 0 for value in values):
                return sign
            if not values and self.context.attempt(sign * side >= 0, 1):
                return sign
        return 0

    def _ask(self, claim: Term, share: float, hint: Hint | None = None) -> Outcome:
        """`share` is of the time that is left."""
        self.session.tick()
        seconds = self.session.time_left * share
        goal = replace(self.goal, claim=claim)
        return decide(goal, seconds=seconds, library=self.session.library, hint=hint)
