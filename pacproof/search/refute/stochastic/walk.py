"""A local search through the unknowns of one layout: meet the hypotheses, then break the claim.

A broken hypothesis is mended by solving it for one unknown, which leaves it tight. That is where
a wrong bound fails.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Unsure
from pacproof.logic import ops
from pacproof.logic.term import SIGNS, Term, is_integer, ordered, subterms
from pacproof.search import budgets
from pacproof.search.algebra import simplest_between
from pacproof.search.refute.stochastic.sheet import NAN, NO, YES, Column, Node, Sheet, is_finite
from pacproof.search.refute.structured.dice import numbers
from pacproof.search.sampling import rational
from pacproof.theories.probability.symbols import SURELY

_PALETTES = (
    numbers("0 1"),
    numbers("1 -1"),
    numbers("0 1 1/2"),
    numbers("1 -1 0 2"),
    numbers("1 2 1/2 3"),
    numbers("3/5 4/5"),
    numbers("0 0 0 1 -1"),
    numbers("1 0 -1 1/2 -2 4 1/4"),
)
_PARAMETERS = numbers("1 1 1/2 1/2 2 1/4 3/4 0 -1 3 1/10 9/10 1/100")
_CHANCES = numbers("1/2 1/2 1/4 3/4 1/3 2/3 1/10 9/10")
_ANY = numbers("0 1 -1 2 -2 1/2 -1/2 3 1/4 3/4 1/3 4 1/10 9/10 10 1/100 3/5")
_FACTORS = numbers("2 1/2 3/2 2/3 -1 4 1/4 5/4 4/5 10 1/10")
_SIMPLE = numbers("0 1 -1 1/2 2 -2 1/4 3/4 1/3 2/3 3 -1/2 4 1/10 9/10")


class _Target(NamedTuple):
    """A comparison to solve."""

    gap: Node
    signs: frozenset[int]


class _Check(NamedTuple):
    term: Term
    truth: Node
    cells: list[Term]
    targets: list[_Target]
    """The first is the check itself, if that is a comparison."""
    is_comparison: bool


class Walk:
    """With `undefined_only` or `defined_only`, it has the meaning of a `Refuter`'s."""

    def __init__(self, sheet: Sheet, rng: Random, undefined_only: bool, defined_only: bool) -> None:
        self._sheet, self._rng, self._layout = sheet, rng, sheet.layout
        self._undefined_only, self._defined_only = undefined_only, defined_only
        ground = sheet.layout.ground
        self._checks = sorted(map(self._check, ground.given), key=lambda check: len(check.cells))
        self._claim = self._check(ground.claim)
        for atom in (x for xs in ground.members.values() for x in xs if x in sheet.layout.steps):
            sheet.node(atom)
        self._cells = list(sheet.values)
        self._own = {x: [c for c in self._checks if x in c.truth.cells] for x in self._cells}
        self._limit = 0
        self.seeds: dict[Term, fmpq] = {}
        """Values that meet some of the hypotheses, from which most starts are made."""
        self.has_met = False
        """Whether the hypotheses were ever all met."""

    def _check(self, term: Term) -> _Check:
        sheet, body = self._sheet, term.args[0] if term.op is SURELY else term
        truth = sheet.node(term)
        parts = (part for part in subterms(term) if part.op is ops.REL and sheet.has(part))
        targets = [_Target(sheet.gap(part), SIGNS[part.value]) for part in parts]
        return _Check(
            term, truth, ordered(truth.cells), targets, body.op is ops.REL and sheet.has(body)
        )

    def failures(self, work: int) -> Iterator[None]:
        """Stops with the sheet at each point that seems to be a counterexample."""
        self._limit = self._sheet.work + work
        for _ in range(budgets.RESTARTS if self._cells else 1):
            if self.start() and self._descend():
                self._simplify()
                yield

    def _descend(self) -> bool:
        """Keep each move after which the claim is no further from failing. Whether it fails."""
        best, patience = self._margin(), budgets.PATIENCE
        while patience and self._claim.cells and not self._is_spent() and not self._fails():
            before, patience = dict(self._sheet.values), patience - 1
            met = False
            with suppress(Unsure):
                met = self._mend(4, self._move(is_level=0.999 < best <= 1))
            if met and self._fails():
                break
            if met and (margin := self._margin()) <= best:
                patience = budgets.PATIENCE if margin < best - 0.01 else patience
                best = margin
            else:
                self._restore(before)
        return self._fails()

    def start(self, work: int = 0, varied: bool = False) -> bool:
        """Go to a fresh point that meets the hypotheses. If `varied`, values seldom coincide."""
        self._limit = max(self._limit, self._sheet.work + work)
        if self._is_spent():
            return False
        rng, layout = self._rng, self._layout
        palette, waiting = _VARIED if varied else rng.choice(_PALETTES), list[fmpq]()
        seeds = self.seeds if rng.random() < 0.6 else {}
        for cell in self._cells:
            if cell in layout.options or cell in layout.chances or cell in layout.biases:
                value = rng.choice(layout.options.get(cell, _CHANCES))
            elif cell in seeds:
                value = seeds[cell]
            elif cell.name.startswith("#"):  # neighbours are the values of one member
                waiting = waiting or rng.sample(palette, len(palette))
                value = waiting.pop()
            else:
                value = rng.choice(palette if varied else _PARAMETERS)
            self._sheet.set(cell, fmpq(value.ceil()) if is_integer(cell) else value)
        met = self._mend(8 + 2 * len(self._checks))
        self.has_met |= met
        return met

    def _is_spent(self) -> bool:
        return self._sheet.work >= self._limit

    def _restore(self, values: dict[Term, fmpq]) -> None:
        for cell, value in values.items():
            if self._sheet.values[cell] is not value:
                self._sheet.set(cell, value)

    def _truth(self, check: _Check) -> Any:
        return self._sheet.get(check.truth)[0]

    def _is_broken(self, check: _Check) -> bool:
        truth = self._truth(check)
        return truth is NO or (truth is NAN and self._defined_only)

    def _fails(self) -> bool:
        try:
            truth = self._truth(self._claim)
        except Unsure:
            return False
        if truth is NO and not self._undefined_only:
            return True
        checks = () if self._defined_only else (self._claim, *self._checks)
        return any(self._truth(check) is NAN for check in checks)

    def _harm(self, checks: Sequence[_Check]) -> float:
        """About the number of them that are broken; less if they are so only just."""
        self._sheet.work += 2 * len(checks)
        broken = (check for check in checks if self._is_broken(check))
        return sum(self._extent(check) - self._slack(check.term) / 2 for check in broken)

    def _extent(self, check: _Check) -> float:
        """1, and 1 more for each of the first few further outcomes at which it fails."""
        if check.term.op is not SURELY or not check.is_comparison:
            return 1
        column = self._sheet.get(self._sheet.node(check.term.args[0]))
        return max(1, min(3, sum(entry is not YES for entry in column)))

    def _margin(self) -> float:
        # A tie is nearly always a trivial case, such as that of constants, and leads nowhere.
        with suppress(Unsure):
            if self._truth(self._claim) is NAN:
                return 1 if self._defined_only else -1
            return self._slack(self._claim.term) or 1
        return 2

    def _slack(self, claim: Term) -> float:
        """By how much it holds, from -1 to 1."""
        sheet = self._sheet
        if claim.op in (ops.AND, ops.OR):
            slacks = [self._slack(arg) for arg in claim.args]
            return min([s for s in slacks if s] or [0]) if claim.op is ops.AND else max(slacks)
        if claim.op is ops.IMPLIES:
            return max(-self._slack(claim.args[0]), self._slack(claim.args[1]))
        body = claim.args[0] if claim.op is SURELY else claim
        if body.op is not ops.REL or not sheet.has(body):
            column = sheet.get(sheet.node(body if sheet.has(body) else claim))
            return -sum(x is not YES for x in column) / len(column) or 1
        gaps = [*map(_as_float, sheet.get(sheet.gap(body)))]
        sides = (sheet.get(sheet.node(side)) for side in body.args)
        size = sum(max(abs(_as_float(x)) for x in side) for side in sides)
        sheet.work += 4 * len(gaps) + 10
        signs = SIGNS[body.value]
        way = (1 in signs) - (-1 in signs)
        slacks = [way * g if way else abs(g) * (1 if 1 in signs else -1) for g in gaps]
        worst = min([s / size for s in slacks if abs(s) > 1e-13 * size] or [0])
        return worst if math.isfinite(worst) else -1

    def _mend(self, moves: int, kept: Term | None = None) -> bool:
        """`kept` has just been moved, and is moved back only as a last resort."""
        rng, sheet = self._rng, self._sheet
        for _ in range(moves):
            check = next((c for c in self._checks if self._is_broken(c)), None)
            if check is None or not check.cells or self._is_spent():
                return check is None
            cells = rng.sample(check.cells, len(check.cells))
            if rng.random() < 0.7:  # a bound is more often to be set than what it bounds
                cells.sort(key=lambda x: (x is kept, x in self._layout.chances, x.name[0] == "#"))
            best: tuple[float, Term, fmpq] | None = None
            for cell in cells[: budgets.CELLS_TRIED]:
                own = self._own[cell]
                before = self._harm(own)
                for value in self._remedies(check, cell):
                    gain = before - sheet.trying(cell, value, partial(self._harm, own))
                    gain -= (cell is kept) / 4
                    if best is None or gain > best[0]:
                        best = gain, cell, value
                    if gain > 0.7:
                        break
                if best and best[0] > 0.7:
                    break
            if best:
                sheet.set(kept := best[1], best[2])
        return not any(map(self._is_broken, self._checks))

    def _remedies(self, check: _Check, cell: Term) -> Iterator[fmpq]:
        found: list[fmpq] = []
        if check.is_comparison:
            target = check.targets[0]
            found = self._roots(target.gap, partial(_worst, target.signs), cell, 0 in target.signs)
            if target.signs == {0}:  # with no rational root, 0 may leave another unknown one
                found = found[:1] if len(found) > 2 else [NO]
        elif check.targets:
            found = self._landmarks(self._rng.choice(check.targets), cell)
        yield from self._allowed(cell, [*found, *self._rng.sample(self._palette(cell), 2)])

    def _palette(self, cell: Term) -> Sequence[fmpq]:
        options = self._layout.options.get(cell)
        is_chance = cell in self._layout.chances or cell in self._layout.biases
        return [*options] * 2 if options else [*_CHANCES, NO, YES] if is_chance else _ANY

    def _allowed(self, cell: Term, values: Sequence[fmpq]) -> list[fmpq]:
        layout, current = self._layout, self._sheet.values[cell]
        if is_integer(cell):
            values = [fmpq(k) for v in values for k in {v.floor(), v.ceil()}]
        if cell in layout.options:
            values = [v for v in values if v in layout.options[cell]]
        if cell in layout.chances:
            values = [v for v in values if NO <= v <= YES]
        return [v for v in values if v != current and v.height_bits() < 48]

    def _landmarks(self, target: _Target, cell: Term) -> list[fmpq]:
        """Where a comparison turns at one outcome: most often the first or the last to."""
        share = self._rng.choice((0, 0.999, self._rng.random()))

        def entry(column: Column) -> Any:
            return sorted(column, key=_as_float)[int(share * len(column))]

        return self._roots(target.gap, entry, cell, self._rng.random() < 0.5)

    def _roots(
        self, gap: Node, entry: Callable[[Column], Any], cell: Term, exactly: bool
    ) -> list[fmpq]:
        """Round values near one at which the entry is 0, by the secant method."""
        sheet = self._sheet
        if cell not in gap.cells:
            return []
        x, y = sheet.values[cell], entry(sheet.get(gap))
        trial = x * fmpq(3, 4) if x != 0 else fmpq(1, 2)
        for turn in range(budgets.SECANTS):
            value = sheet.trying(cell, trial, lambda: entry(sheet.get(gap)))
            if not (is_finite(value) and is_finite(y)):
                if turn > 3 or not is_finite(y):
                    return []
                trial = (x + trial) / 2
                continue
            if value == 0 and type(value) is fmpq:
                return [trial] * exactly + _beside(trial, self._rng)
            if not (value > y or value < y):
                return []
            root = rational(trial - value * (trial - x) / (value - y))
            if root.height_bits() > 40:
                error = (abs(root) + fmpq(1, 1000)) / 10**5
                root = simplest_between(root - error, root + error)
            x, y, trial = trial, value, root
            if abs(trial - x) * 2000 < abs(x) or abs(trial) > 10**6:
                break
        nearest = simplest_between(trial - abs(trial) / 200, trial + abs(trial) / 200)
        hit = exactly and sheet.trying(cell, nearest, lambda: entry(sheet.get(gap))) == 0
        return [nearest] * hit + _beside(trial, self._rng)

    def _move(self, is_level: bool) -> Term:
        """Where the margin `is_level`, as that of an event that never happens is, turn an event."""
        rng, sheet, claim = self._rng, self._sheet, self._claim
        kind = rng.random() * (0.5 if is_level else 1)
        targets = [target for target in claim.targets if target.gap.cells]
        events = [target for target in targets if target.gap.sources]
        target = rng.choice(events if is_level and events else targets) if targets else None
        cells = claim.cells if rng.random() < 0.85 else self._cells
        cells = ordered(target.gap.cells) if target and kind < 0.35 else cells
        named = [x for x in cells if x.name[0] != "#"]
        cell = rng.choice(named if named and rng.random() < 0.5 else cells)
        value, options = sheet.values[cell], list[fmpq]()
        if target and kind < 0.35:
            options = self._landmarks(target, cell)
        elif kind < 0.65:
            factor = rng.choice(_FACTORS)
            options = [value * factor, value / factor]
            options += [1 - (1 - value) * factor] if 0 < value < 1 else []
        elif kind < 0.75:
            other = sheet.values[rng.choice(self._cells)]
            options = [other, -other]
        options = self._allowed(cell, options or rng.sample(self._palette(cell), 2))
        if options:
            sheet.set(cell, min(options, key=lambda v: sheet.trying(cell, v, self._margin)))
        return cell

    def _simplify(self) -> None:
        """Make each number as plain as it can be, with all else as it is."""
        sheet, truth = self._sheet, self._truth(self._claim)
        limit = sheet.work + budgets.SIMPLIFYING

        def still() -> bool:
            met = not any(map(self._is_broken, self._checks))
            return met and self._truth(self._claim) is truth and self._fails()

        for cell in self._cells * (1 if self._defined_only else 2):
            value = sheet.values[cell]
            simpler = [*_SIMPLE[: _SIMPLE.index(value)]] if value in _SIMPLE else [*_SIMPLE]
            for digits in range(1, 5) if value not in _SIMPLE else ():
                error = abs(value) / 4**digits
                simpler.append(simplest_between(value - error, value + error))
            for option in self._allowed(cell, simpler):
                if sheet.work > limit or self._defined_only:
                    return
                with suppress(Unsure):
                    if sheet.trying(cell, option, still):
                        sheet.set(cell, option)
                        break


_VARIED = numbers("1/3 1/5 2/7 3/4 1/10 5/4 2 -1/2 -5/3 5/6")


def _as_float(x: Any) -> float:
    try:
        return float(x)
    except OverflowError:
        return float(arb(x))


def _worst(signs: frozenset[int], column: Column) -> Any:
    """The entry that is furthest from having one of the signs."""
    way = (-1 in signs) - (1 in signs)
    return max(column, key=lambda x: way * _as_float(x) if way else abs(_as_float(x)))


def _beside(root: fmpq, rng: Random) -> list[fmpq]:
    """A round number on each side of it."""
    step = (abs(root) or fmpq(1)) * rng.choice((fmpq(1, 2), fmpq(1, 8), fmpq(1, 50)))
    near = step / 16
    return [simplest_between(root + near, root + step), simplest_between(root - step, root - near)]
