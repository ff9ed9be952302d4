"""Going through sizes, families of functions and layouts, and having each candidate confirmed."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from math import prod
from random import Random
from typing import Any

from flint import fmpq

from pacproof.kernel import Counterexample, Goal, Refused
from pacproof.kernel.counterexample import Model
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, SamplePoint
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import FALSE, ZERO, Term, num, subterms
from pacproof.search import budgets
from pacproof.search.refute.finite_models import needs_a_space
from pacproof.search.refute.stochastic.couplings import (
    Coupling,
    couplings,
    heavy_tails,
    without_a_table,
)
from pacproof.search.refute.stochastic.grounding import Ground, with_tables
from pacproof.search.refute.stochastic.layouts import Layout, Style, styles
from pacproof.search.refute.stochastic.sheet import Sheet, is_finite
from pacproof.search.refute.stochastic.walk import Walk
from pacproof.search.refute.structured.small_cases import SmallCases
from pacproof.search.refute.structured.templates import Family, families
from pacproof.search.refute.structured.unknowns import tidied
from pacproof.search.sampling import rational
from pacproof.search.session import Session
from pacproof.search.structure import is_structured_condition
from pacproof.theories.vectors.symbols import listed


class SmallSpaces(SmallCases):
    """The cheapest case is tried next, and each try makes a case dearer."""

    lengths = (1, 2, 3, 0, 4, 8, 6, 16, 32, 10, -1)

    def __init__(
        self, goal: Goal, session: Session, undefined_only: bool = False, defined_only: bool = False
    ) -> None:
        super().__init__(goal, session, undefined_only, defined_only)
        self._rng, self._work = Random(3), 0
        self.claims = [with_tables(claim) for claim in self.claims]
        self.families = families(self.claims)
        self._kinds = list(product(couplings(self.claims), self.families))
        lengths = self.sizes[0].keys() if self.sizes else ()
        plain = (
            c for c in self.claims[1:] if not (ops.RANDOM in c.ops or is_structured_condition(c))
        )
        self._ties = [claim for claim in plain if claim.free.difference(lengths)]
        self._seeded: dict[tuple[Term, ...], dict[Term, fmpq] | None] = {}
        self._open: dict[tuple[int, int], _Case] = {}
        costs = [_cost(size) for size in self.sizes]
        least, count = min(costs, default=1), len(self.families)
        self._costs: dict[tuple[int, int], float] = {
            (position, kind): (cost / least) ** budgets.DEARNESS * (1 + kind % count)
            for position, cost in enumerate(costs)
            for kind in range(len(self._kinds))
        }
        self._queue = sorted((cost, *key) for key, cost in self._costs.items())

    def glance(self) -> Counterexample | None:
        return self._until(budgets.SPACE_GLANCE)

    def search(self, effort: int) -> Counterexample | None:
        """It goes on from where it stopped."""
        is_alone = needs_a_space(*self.claims) or self._kinds[0][0].apart
        if not effort and None in self._seeded.values() and self._work > budgets.SPACE_WORK[0]:
            effort = 1  # only large sizes are left, and each try at one is dearer
        share = 1 if is_alone else budgets.BESIDE_THE_SAMPLER
        return self._until(self._work + budgets.SPACE_WORK[effort] // share)

    def any_model(self) -> Counterexample | None:
        """Constants and independent coins take no room, and so may be as many as is asked."""
        cases = product(self._smallest(), without_a_table(self.claims))
        many = (self._at_any_point(*case) for case in cases)
        return self.glance() or self.search(0) or next(filter(None, many), None)

    def without_means(self) -> Counterexample | None:
        """Where tails are so heavy that a proof shows the claim to have no value."""
        search = SmallSpaces(self.goal, self.session, undefined_only=True)
        search.may_diverge = True
        cases = product(self._smallest()[:1], heavy_tails(self.claims))
        return next(filter(None, (search._at_any_point(*case) for case in cases)), None)

    def _smallest(self) -> list[dict[Term, Term]]:
        """For each greatest length, the cheapest size that has it."""
        dearest = sorted(self.sizes, key=_cost, reverse=True)
        by_length = {max((k.value for k in ks.values()), default=1): ks for ks in dearest}
        return sorted(by_length.values(), key=_cost)

    def _at_any_point(self, size: dict[Term, Term], coupling: Coupling) -> Counterexample | None:
        """One that meets the hypotheses, less those that `coupling` leaves to the kernel."""
        claims = [FALSE, *(c for c in self.claims[1:] if not _is_settled(c, coupling))]
        with suppress(Refused, Unsure, Undefined):
            case = _Case(claims, size, self.families[0], coupling)
            sheet = Sheet(Layout(case.ground, Style(levels=1, alike=True), self._rng))
            walk = Walk(sheet, self._rng, undefined_only=False, defined_only=True)
            if any(walk.start(budgets.WALK_WORK) for _ in range(3)):
                return self.confirmed(*case.model(sheet))
        return None

    def _until(self, work: int) -> Counterexample | None:
        while self._queue and self._work < work:
            self.session.tick()
            turn, position, kind = heapq.heappop(self._queue)
            if self._seeds(self.sizes[position]) is None and turn < budgets.POSTPONED:
                heapq.heappush(self._queue, (turn * budgets.POSTPONED, position, kind))
                continue
            self._work += budgets.LAYOUT_WORK
            with suppress(Refused):
                case = self._case(position, kind)
                if found := self._try(case, case.layout(self._rng)):
                    return self._plainer(position, kind) or found
                if case.setbacks < budgets.SETBACKS:
                    turn += case.cost * (1 + 2 * case.setbacks)
                    heapq.heappush(self._queue, (turn, position, kind))
        return None

    def _seeds(self, size: dict[Term, Term]) -> dict[Term, fmpq] | None:
        """Values that meet the hypotheses which tie a length to other numbers, if any are found.

        A bound on the size of a sample rules out the small sizes, and is hard to meet at others.
        """
        if not any(not claim.free.isdisjoint(size) for claim in self._ties):
            return {}
        claims = (FALSE, *(substitute(claim, size) for claim in self._ties))
        if claims not in self._seeded:
            self._seeded[claims] = None
            with suppress(Refused, Unsure):
                ground = Ground(claims, self.families[0], Coupling())
                sheet = Sheet(Layout(ground, Style(), self._rng))
                walk = Walk(sheet, self._rng, undefined_only=False, defined_only=True)
                if any(walk.start(budgets.WALK_WORK) for _ in range(3)):
                    self._seeded[claims] = dict(sheet.values)
                self._work += sheet.work
        return self._seeded[claims]

    def _case(self, position: int, kind: int) -> _Case:
        if (position, kind) not in self._open:
            coupling, family = self._kinds[kind]
            case = _Case(self.claims, self.sizes[position], family, coupling)
            self._open[position, kind], case.cost = case, self._costs[position, kind]
            self._work += case.size
        return self._open[position, kind]

    def _plainer(self, position: int, kind: int) -> Counterexample | None:
        """The style that has just served may do so at a smaller size."""
        size, style = self.sizes[position], self._open[position, kind].style
        below = (
            place
            for place, other in enumerate(self.sizes)
            if place != position
            and all(min(2, k.value) <= other[x].value <= k.value for x, k in size.items())
        )
        limit = self._work + budgets.SPACE_GLANCE * (not self.defined_only)
        for place in sorted(below, key=lambda place: self._costs[place, kind])[:2] * 3:
            with suppress(Refused):
                case = self._case(place, kind)
                if self._work < limit and (
                    found := self._try(case, Layout(case.ground, style, self._rng))
                ):
                    return found
        return None

    def _try(self, case: _Case, layout: Layout) -> Counterexample | None:
        sheet = Sheet(layout)
        case.setbacks += 1
        try:
            walk = Walk(sheet, self._rng, self.undefined_only, self.defined_only)
            walk.seeds = self._seeds(case.sizes) or {}
            for _ in walk.failures(int(budgets.WALK_WORK * case.cost**0.5)):
                model, witnesses = case.model(sheet)
                if found := self.confirmed(model, witnesses):
                    return found
                self._work += budgets.MISS_WORK
                return None
            case.setbacks = 0 if walk.has_met else case.setbacks
        except (Refused, Unsure, Undefined):
            return None
        finally:
            self._work += sheet.work
        return None

    def models(self, count: int) -> Iterator[Model]:
        """Of middling size, that meet the hypotheses as far as writing them out can tell."""
        middling = sorted(self.sizes, key=lambda ks: sum(abs(4 * k.value - 9) for k in ks.values()))
        for size in middling[:2]:
            with suppress(Refused, Unsure, Undefined):
                family = self.families[min(1, len(self.families) - 1)]
                case = _Case(self.claims, size, family, self._kinds[0][0])
                for style in _OF_EXAMPLES[: (count + 1) // 2]:
                    sheet = Sheet(Layout(case.ground, style, self._rng))
                    walk = Walk(sheet, self._rng, undefined_only=False, defined_only=True)
                    if walk.start(budgets.WALK_WORK, varied=True):
                        model = case.model(sheet)[0]
                        yield replace(model, values=self.whole(model.values))


_OF_EXAMPLES = (Style(turning=0.3), Style(alike=True), Style(levels=3))


def _is_settled(claim: Term, coupling: Coupling) -> bool:
    has_a_law = any(part.law and not part.law.is_arbitrary for part in subterms(claim))
    return has_a_law or not mentioned(claim).isdisjoint(map(symbol, coupling.constants))


def _cost(size: dict[Term, Term]) -> float:
    """Two is the size at which most slips show. Nothing and less are seldom meant."""
    lengths = (float(k.value) for k in size.values())
    return prod(1 if k == 1 else 0.3 + k / 2 if k > 1 else 4 - 2 * k for k in lengths)


class _Case:
    """One size, in one family of functions and one coupling."""

    def __init__(
        self, claims: Sequence[Term], sizes: dict[Term, Term], family: Family, coupling: Coupling
    ) -> None:
        self.sizes = sizes
        self.ground = Ground([substitute(claim, sizes) for claim in claims], family, coupling)
        self.size = 10 * sum(
            min(claim.size, 2000) for claim in (self.ground.claim, *self.ground.given)
        )
        self._styles = styles(Random(len(self.ground.members)))
        self._seen: set[object] = set()
        self.cost, self.style = 1.0, Style()
        self.setbacks = 0
        """The tries in a row that never met the hypotheses, or that the kernel refused."""

    def layout(self, rng: Random) -> Layout:
        """A new one, if that is soon found. Many styles come to the same."""
        for style in islice(self._styles, budgets.STYLES):
            layout = Layout(self.ground, style, rng)
            if (key := (*layout.steps.values(), *layout.formulas.values())) not in self._seen:
                break
        self._seen.add(key)
        self.style = style
        return layout

    def model(self, sheet: Sheet) -> tuple[Model, list[Term]]:
        """The point at which `sheet` stands, and where quantifiers seem to fail there."""
        ground = self.ground
        numbers = dict.fromkeys(ground.unknowns.variables, ZERO)
        numbers |= {
            x: _exact(sheet, x) for x in (*sheet.values, *sheet.layout.formulas) if not x.random
        }
        point = Point({x: Point({}).number(v) for x, v in numbers.items() if x.op is ops.VAR})
        quantities = {x: value for x, value in numbers.items() if x.op is ops.UNSPECIFIED}
        picks = {
            point.pick_key(x.rebuilt(substitute(arg, quantities) for arg in x.args)): value.value
            for x, value in quantities.items()
        }
        values = {**numbers, **self.sizes, **ground.unknowns.values(numbers)}
        model = Model(values, picks, _space(sheet, point), *ground.coupling[:2])
        return model, [substitute(x, numbers) for x in ground.witnesses]


def _exact(sheet: Sheet, x: Term) -> Term:
    [value] = sheet.get(sheet.node(x))
    if isinstance(value, fmpq) or not is_finite(value):
        return num(value) if isinstance(value, fmpq) else ZERO
    formula = sheet.layout.formulas[x]
    if ops.RANDOM in formula.ops:
        return num(rational(value))
    return tidied(substitute(formula, {y: _exact(sheet, y) for y in formula.free}))


def _space(sheet: Sheet, point: Point) -> tuple[SamplePoint, ...]:
    """Outcomes that no member tells apart are one. A member that has no value is left out."""
    members = {
        member: atoms
        for member, atoms in sheet.layout.ground.members.items()
        if all(sheet.has_steps(x) and all(map(is_finite, sheet.get(sheet.node(x)))) for x in atoms)
    }
    if not members:
        return ()
    keys = [point.key(member) for member in members]
    merged: dict[tuple[Term, ...], fmpq] = {}
    for weight, row in sheet.outcomes([x for atoms in members.values() for x in atoms]):
        entries = (num(rational(x)) for x in row)
        parts = ([next(entries) for _ in atoms] for atoms in members.values())
        values = tuple(
            listed(xs) if key.sort == "vector" else xs[0]
            for key, xs in zip(keys, parts, strict=True)
        )
        merged[values] = merged.get(values, fmpq(0)) + weight
    return tuple((p, dict(zip(keys, map(_listed, row), strict=True))) for row, p in merged.items())


def _listed(value: Term) -> Any:
    return value if value.sort == "vector" else value.value
