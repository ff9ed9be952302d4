"""Looking for a point at which a goal is false or undefined, and making it small and round."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Literal

from flint import arb, ctx, fmpq, fmpz

from pacproof.kernel import Counterexample, Fact, Refused, confirm
from pacproof.kernel.counterexample import Model, Site, is_false, is_true, is_undefined
from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.domain import domain
from pacproof.logic.mentions import mentioned
from pacproof.logic.term import TRUE, Term, add, eq, is_integer, negation, num, ordered, subterms
from pacproof.search import budgets
from pacproof.search.algebra import canonical, comparisons, simplest_between
from pacproof.search.context import Context
from pacproof.search.refute import solver_models
from pacproof.search.refute.finite_models import Flat
from pacproof.search.sampling import ROUND, WORK, Gene, Sample, Sampler, holds, rational, value_at
from pacproof.search.session import Session
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM

Status = Literal["fine", "false", "undefined", "unsure"]
_Statement = Callable[[Term, Mapping[Term, Term]], Term]


class Refuter:
    """With `undefined_only`, a point at which the claim is merely false is passed over.

    With `defined_only`, so is one at which anything is undefined.
    """

    def __init__(
        self, flat: Flat, session: Session, undefined_only: bool = False, defined_only: bool = False
    ) -> None:
        self.flat, self.session = flat, session
        self.undefined_only, self.defined_only = undefined_only, defined_only
        self.rng = Random(1)
        self.doubts: set[tuple[Term, ...]] = set()
        self.closest: list[tuple[float, list[Term], dict[Term, Gene]]] = []
        self.work = WORK
        self.may_diverge = False
        """Whether the claim has resisted a proof that it is defined."""

    @cached_property
    def sampler(self) -> Sampler:
        flat = self.flat
        marks = [flat.claim, domain(flat.claim), *map(domain, flat.constraints)]
        marks += _turning_points(flat.claim)
        return Sampler(flat.variables, flat.constraints, marks, lenient=not self.defined_only)

    def status(self, values: Mapping[Term, Value]) -> Status:
        point, found = Point(values, work=self.work), "false"
        for claim in self.flat.constraints:
            try:
                if not point.truth(claim):
                    return "fine"
            except Undefined:
                found = "undefined"
            except Unsure:
                found = "unsure" if found == "false" else found
        try:
            if found != "undefined" and (point.truth(self.flat.claim) or self.undefined_only):
                return "fine"
        except Undefined:
            return "undefined"
        except Unsure:
            return "unsure"
        return found  # type: ignore[return-value]

    def hunt(self, hunt: budgets.Hunt, cost: int = 1) -> Counterexample | None:
        found = self.sample(hunt.draws // cost, hunt.wildness)
        return found or self.descend(hunt.descents, hunt.steps // cost)

    def sample(self, draws: int, wild: float) -> Counterexample | None:
        self.work = min(2 * self.work, 16 * WORK)
        for _ in range(draws if self.flat.variables else 1):
            self.session.tick()
            order = self.sampler.order(self.rng)
            genes = {x: Gene.drawn(self.rng, wild) for x in order}
            sample = self.sampler.decode(order, genes)
            if sample is not None:
                if found := self.examine(sample):
                    return found
                self.closest.append((self._margin(sample), order, genes))
        return None

    def descend(self, starts: int, steps: int) -> Counterexample | None:
        """From the points at which the claim came closest to failing, go downhill."""
        if not starts:
            return None
        ranked = sorted((item for item in self.closest if item[0] < math.inf), key=lambda i: i[0])
        stride = max(len(ranked) // (4 * starts), 1)  # the very closest all lie at one tight point
        for best, order, genes in ranked[::stride][:starts] if self.flat.variables else ():
            for _ in range(steps):
                self.session.tick()
                trial = dict(genes)
                for x in self.rng.sample(order, min(len(order), self.rng.choice([1, 1, 2, 3]))):
                    trial[x] = self._mutated(genes[x])
                sample = self.sampler.decode(order, trial)
                if sample is not None and (margin := self._margin(sample)) <= best:
                    best, genes = margin, trial
                    if margin <= 0 and (found := self.examine(sample)):
                        return found
        self.closest.clear()
        return None

    def _mutated(self, gene: Gene) -> Gene:
        if self.rng.random() < 0.2:
            return Gene.drawn(self.rng, 0.5)
        step = self.rng.gauss(0, self.rng.choice([0.03, 0.3, 1, 4]))
        return replace(gene, mode="inside", position=gene.position + step)

    def solve(self) -> Counterexample | None:
        """Try the points that z3 and number theory propose."""
        return self._first_of(solver_models.candidates(self.flat, self.session))

    def at_model(self, model: Mapping[Term, fmpq]) -> Counterexample | None:
        return self._first_of([solver_models.point_of(model, self.flat.variables)])

    def _first_of(self, points: Iterable[dict[Term, Term]]) -> Counterexample | None:
        for terms in points:
            try:
                values = {x: Point({}).number(term) for x, term in terms.items()}
            except (Unsure, Undefined):
                continue
            if found := self.examine(Sample(values, terms)):
                return found
        return None

    def _margin(self, sample: Sample) -> float:
        try:
            return _margin(Point(sample.values, work=self.work), self.flat.claim)
        except (Unsure, Undefined):
            return math.inf

    def examine(self, sample: Sample) -> Counterexample | None:
        status = self.status(sample.values)
        if status == "unsure" and not self.flat.claim.ops & {SUM, INTEGRAL, MEAN}:
            with ctx.workprec(640):
                exact = all(isinstance(value, fmpq) for value in sample.values.values())
                status = self.status(sample.values) if exact else status
        if status == "fine":
            return None
        if status != "unsure" and (found := self._confirm(self._shrunk(sample, status))):
            return found
        terms = _terms(sample)
        key = (*terms.values(), num(int(self.may_diverge)))
        length = sum(term.size + len(str(term.value)) for term in terms.values())
        if key in self.doubts or len(self.doubts) >= budgets.TIES or length > 40 * len(terms):
            return None
        wanted: list[_Statement] = [is_false] if status != "unsure" or self._tied(sample) else []
        wanted += [is_undefined] if self.may_diverge else []
        if not wanted and (terms or (ops.INF in self.flat.claim.ops and self.work <= 2 * WORK)):
            return None
        self.doubts.add(key)
        if wanted == [is_undefined] and self._has_no_mean(sample):
            rounded = self._shrunk(sample, status)
            return self._confirm(rounded, wanted) or self._confirm(terms, wanted)
        return self._confirm(terms, wanted or [is_false])

    def _has_no_mean(self, sample: Sample) -> bool:
        point = Point(sample.values, work=self.work)
        return any(value_at(point, average) is None for average in _means(self.flat.claim))

    def _tied(self, sample: Sample) -> bool:
        """Whether the doubt is an exact tie, and not just a lack of budget."""
        claim, point = self.flat.claim, Point(sample.values, work=self.work)
        sides = [side for part in comparisons(claim) for side in part.args]
        if all(value_at(point, side) is not None for side in sides):
            return _could_tie(claim) or holds(point, claim) is False
        return floor in claim.ops and not claim.ops & {MEAN, SUM, INTEGRAL}

    def _shrunk(self, sample: Sample, status: Status) -> dict[Term, Term]:
        values = dict(sample.values)
        if any(isinstance(value, arb) for value in values.values()):
            rounded = {x: rational(value) for x, value in values.items()}
            if self.status(rounded) != status:
                return _terms(sample)
            values = dict(rounded)
        positive = {x: abs(rational(value)) for x, value in values.items()}
        if positive != values and self.status(positive) == status:
            values = dict(positive)
        slow = self.flat.claim.ops & {SUM, INTEGRAL, MEAN}
        budget = budgets.SHRINKS_OF_TOTALS if slow else budgets.SHRINKS
        for x in self.flat.variables * 3:
            current = rational(values[x])
            for simpler in _simpler(current, is_integer(x)):
                budget -= 1
                self.session.check_time()
                if budget < -100 * (x is not self.flat.variables[0]) - 1:
                    break
                if self.status({**values, x: simpler}) == status:
                    values[x] = simpler
                    break
        return {x: num(rational(value)) for x, value in values.items()}

    def _confirm(
        self, terms: dict[Term, Term], wanted: Sequence[_Statement] = ()
    ) -> Counterexample | None:
        """With `wanted`, what evaluation cannot tell of the claim is tried by proof."""
        goal = self.flat.goal
        try:
            picks, outcomes = self.flat.world(terms)
            values = {x: v for x, v in terms.items() if "'" not in x.name or x in goal.unknowns}
            if [*wanted] == [is_false] and not values and goal.claim.value != "==":
                with suppress(Refused):
                    return self._wanted(confirm(goal, values, picks=picks, outcomes=outcomes))
            claims = (*goal.given, goal.claim) if wanted else ()
            proofs = list(ties(claims, values, Context(self.session), wanted))
            if wanted and not proofs and goal.claim.ops & {INTEGRAL, ops.INF}:
                return None
            totals = [t for t in subterms(goal.claim) if t.op in (SUM, INTEGRAL) and not t.loose]
            culprit = totals[0] if len(totals) == 1 else None
            for average in _means(goal.claim) if proofs and is_undefined in wanted else ():
                if missing := Context(self.session).attempt(is_undefined(average, values), 1):
                    culprit, proofs = average, [*proofs, missing]
                    break
            return self._wanted(
                confirm(
                    goal, values, picks=picks, outcomes=outcomes, proofs=proofs, culprit=culprit
                )
            )
        except (Refused, Unsure, Undefined):
            return None

    def _wanted(self, found: Counterexample) -> Counterexample | None:
        passed_over = self.undefined_only if found.term is None else self.defined_only
        return None if passed_over else found


def ties(
    claims: Sequence[Term],
    values: Mapping[Term, Term],
    context: Context,
    wanted: Sequence[_Statement] = (is_false,),
) -> Iterator[Fact]:
    """Settle exact ties, which no number of digits can.

    The last of `claims` is to be as `wanted`, and the others true.
    """
    for position, claim in enumerate(claims, 1):
        try:
            Point({}, work=WORK).truth(substitute(claim, values))
        except Undefined:
            continue
        except Unsure:
            states = wanted if position == len(claims) else [is_true]
            proofs = (context.attempt(state(claim, values), 1) for state in states)
            yield from filter(None, [next(filter(None, proofs), None)])


def unevaluated(claims: Sequence[Term], model: Model) -> list[Term]:
    """With `true` for each that the joint law or the picks settle, as no proof knows of those."""
    listed = mentioned(*model.outcomes[0][1]) if model.outcomes else frozenset()

    def is_joint(claim: Term) -> bool:
        if not listed.isdisjoint(mentioned(claim)):
            return True
        with suppress(Unsure, Undefined):
            if (model.apart and ops.RANDOM in claim.ops) or (
                model.picks and ops.UNSPECIFIED in claim.ops
            ):
                Site(model, (), None).point().truth(claim)
                return True
        return False

    return [TRUE if is_joint(claim) else claim for claim in claims]


def _means(claim: Term) -> list[Term]:
    """Those that may diverge, innermost first."""
    found = (part for part in subterms(claim) if part.op is MEAN and not part.loose)
    return [average for average in found if average.args[0].op is not ops.IND][::-1]


def _turning_points(claim: Term) -> Iterator[Term]:
    """Where the difference or the ratio of the two sides stands still, the claim may be tight."""
    if claim.op is not ops.REL or claim.size > 80:
        return
    for x in ordered(claim.free):
        t = fresh("real", claim)
        left, right = (substitute(side, {x: t}) for side in claim.args)
        with suppress(Refused):
            for slope in (derivative(left - right, t), _log_slope(left, t) - _log_slope(right, t)):
                yield eq(substitute(slope, {t: x}), 0)


def _log_slope(f: Term, t: Term) -> Term:
    if t not in f.free or f.op is exp:
        return derivative(f.args[0] if f.op is exp else f, t)
    if f.op is ops.MUL:
        return add(*(_log_slope(arg, t) for arg in f.args))
    if f.op is ops.POW:
        base, exponent = f.args
        return exponent * _log_slope(base, t) + derivative(exponent, t) * log(base)
    return derivative(f, t) / f


def _could_tie(claim: Term) -> bool:
    """Whether the claim would be false, or undefined, at an exact tie."""
    if claim.op is ops.REL:
        return claim.value in ("<", ">", "!=") or bool(claim.ops & {floor})
    return claim.op not in (ops.AND, ops.OR) or any(map(_could_tie, claim.args))


def _terms(sample: Sample) -> dict[Term, Term]:
    terms: dict[Term, Term] = {}
    for x, value in sample.values.items():
        exact = isinstance(value, arb) and x in sample.origins
        terms[x] = (
            canonical(substitute(sample.origins[x], terms)) if exact else num(rational(value))
        )
    return terms


def _cost(value: fmpq) -> tuple[int, fmpz]:
    digits = len(str(value.p).strip("-0")) + len(str(value.q).rstrip("0")) - (value.q == 1)
    return digits, abs(value.p) + value.q + (value < 0)


def _simpler(value: fmpq, whole: bool) -> list[fmpq]:
    """Numbers that are nicer than `value`, nicest first."""
    nearby = list(ROUND)
    if value != 0:
        power = fmpq(10) ** int((abs(value).p.bit_length() - value.q.bit_length()) * 0.30103)
        nearby += [power * k * (1 if value > 0 else -1) for k in (fmpq(1, 100), fmpq(1, 10), 1, 10)]
        for digits in (0, 1, 2, 3, 5, 8, 12, 16, 24):
            unit = power / 10**digits
            nearby += [(value / unit).floor() * unit, (value / unit).ceil() * unit]
            nearby += [simplest_between(value - unit / 2, value + unit / 2)]
        nearby += [fmpq((value / 2).floor()), value - 1] if whole else []
    allowed = (
        v for v in dict.fromkeys(nearby) if (v.q == 1 or not whole) and _cost(v) < _cost(value)
    )
    return sorted(allowed, key=_cost)


def _margin(point: Point, claim: Term) -> float:
    """By how much `claim` holds, on a scale that stays useful for tiny and for huge sides."""
    if claim.op in (ops.AND, ops.OR):
        return (min if claim.op is ops.AND else max)(_margin(point, arg) for arg in claim.args)
    if claim.op is ops.IMPLIES:
        return max(_margin(point, negation(claim.args[0])), _margin(point, claim.args[1]))
    if claim.op is not ops.REL:
        return 1.0 if point.truth(claim) else -1.0
    left, right = (arb(point.number(side)) for side in claim.args)
    if left * right > 0:
        distance = (left / right).log() * (1 if left > 0 else -1)
    else:
        distance = (left - right).asinh()
    if distance.contains(0) and not distance.is_zero():
        return math.inf
    size = float(distance)
    return {"<": -size, "<=": -size, "==": -abs(size), "!=": abs(size)}.get(claim.value, size)
