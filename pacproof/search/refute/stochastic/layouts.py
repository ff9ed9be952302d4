"""How the random numbers of a ground goal are to depend on a few independent sources of chance.

Each source is a uniform number from 0 to 1, and a member is a step function of one source, or of
two. Members that must be independent get different sources, and a declared law gives the steps, so
both hold by construction. Any others may share a source, and so be copies or opposites.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from math import comb
from random import Random
from typing import NamedTuple

from flint import fmpq

from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    add,
    conjunction,
    indicator,
    is_integer,
    num,
    random_variable,
    subterms,
    variable,
)
from pacproof.search import budgets
from pacproof.search.refute.stochastic.grounding import Ground
from pacproof.search.refute.structured.templates import COEFFICIENTS
from pacproof.search.sampling import value_at
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.independence.symbols import IID, INDEPENDENT
from pacproof.theories.probability.symbols import SURELY


class Style(NamedTuple):
    levels: int = 2
    """The values of a member that has no law."""
    alike: bool = False
    """Whether the members of a family have one law."""
    sharing: float = 1
    """The chance that a member takes a source that is in use, if it may."""
    turning: float = 0
    """The chance that it reads its source backwards, or from another place."""
    branching: float = 0
    """The chance that it depends on an earlier member too."""
    twisted: bool = False
    """Whether the last member is a function of two others, though it be stated independent."""


_FIRST_STYLES = (
    Style(alike=True),
    Style(turning=0.7),
    Style(levels=3),
    Style(alike=True, turning=1),
    Style(sharing=0.3, branching=0.7),
    Style(alike=True, sharing=0),
    Style(alike=True, twisted=True),
)


def styles(rng: Random) -> Iterator[Style]:
    yield from _FIRST_STYLES
    while True:
        yield Style(
            rng.choice((2, 2, 2, 3, 3, 4)),
            rng.random() < 0.5,
            rng.choice((1, 1, 0.6, 0)),
            rng.choice((0, 0.5, 1)),
            rng.choice((0, 0, 0.6)),
            rng.random() < 0.1,
        )


class Draw(NamedTuple):
    """Its level is the number of `cuts` below ``sign*source + shift``, taken modulo 1."""

    source: int
    cuts: tuple[Term, ...]
    sign: int = 1
    shift: fmpq = fmpq(0)


class Steps(NamedTuple):
    """For each level of the parent, if any: a draw, and the value at each of its levels."""

    parent: Draw | None
    branches: tuple[tuple[Draw, tuple[Term, ...]], ...]


class Layout:
    def __init__(self, ground: Ground, style: Style, rng: Random) -> None:
        self.ground, self._style, self._rng = ground, style, rng
        self.formulas: dict[Term, Term] = {}
        """For what an equation gives, as a recursion does: unknown numbers and random ones."""
        self.steps: dict[Term, Steps] = {}
        self.biases = {member.args[1] for member in ground.members if member.law is BINOMIAL}
        self.chances: set[Term] = set()
        """The unknowns that lie from 0 to 1."""
        self.options: dict[Term, Sequence[fmpq]] = dict.fromkeys(
            ground.unknowns.coefficients, tuple(c.value for c in COEFFICIENTS)
        )
        """For the unknowns that have few values to choose from."""
        self._cells: dict[Hashable, Term] = {}
        self._owners = {x: member for member, xs in ground.members.items() for x in xs}
        self._noises: dict[Term, Term] = {}
        self._apart: dict[Term, set[Term]] = {member: set() for member in ground.members}
        self._twins: dict[Term, Term] = {}
        self._draws: dict[Term, tuple[Draw, ...]] = {}
        self._turns: dict[Hashable, tuple[int, fmpq]] = {}
        self._by_row, self._orderly = rng.random() < 0.6, rng.random() < 0.6
        conditions = [found for claim in ground.given if (found := self._solve(claim))]
        self._choose()
        for member, given in conditions:
            self._set_apart([[member], self._reached(given)])
        for claim in ground.given:
            if claim.op in (INDEPENDENT, IID):
                self._note(claim)
        drawn = [m for m, xs in ground.members.items() if any(map(self._is_drawn, xs))]
        for member in drawn:
            self._place(member, style.twisted and member is drawn[-1])

    def _cell(self, *key: Hashable, sort: str = "real") -> Term:
        return self._cells.setdefault(key, variable(f"#'{len(self._cells)}", sort))

    def _parts(self, term: Term) -> set[Term]:
        """With those of the formulas for them."""
        found: set[Term] = set()
        waiting = [term]
        while waiting:
            new = _leaves(waiting.pop()) - found
            found |= new
            waiting += (self.formulas[x] for x in new if x in self.formulas)
        return found

    def _is_drawn(self, x: Term) -> bool:
        return x not in self.formulas or x in self._noises

    def _reached(self, term: Term) -> list[Term]:
        return [
            self._owners[x]
            for x in self._parts(term)
            if x.random and x in self._owners and self._is_drawn(x)
        ]

    def _is_open(self, x: Term, value: Term) -> bool:
        """Whether `x` may be given that formula."""
        if x in self.formulas or x in self.options or (x.sort != "real" and not is_integer(value)):
            return False
        if x.op is ops.VAR:
            parameter = any(x in member.free for member in self.ground.members)
            if value.random or (parameter and any(y.random for y in self._parts(value))):
                return False
        elif x.law not in (ops.ANY, ops.ANY_INTEGER):
            return False
        return x not in self._parts(value)

    def _solve(self, claim: Term) -> tuple[Term, Term] | None:
        """Meet it by a formula, if one will do. Returns noise, and what it must be new to."""
        comparison = claim.args[0] if claim.op is SURELY else claim
        if comparison.op is not ops.REL:
            return None
        for side, value in (comparison.args, comparison.args[::-1]):
            if comparison.value == "==" and self._is_open(side, value):
                self.formulas[side] = value
                return None
            if side.op is CONDITIONAL and CONDITIONAL not in value.ops:
                body, given = side.args
                known = self._parts(given)
                for x in body.args if body.op is ops.ADD else (body,):
                    rest = substitute(body, {x: ZERO})
                    if x.law is ops.ANY and x not in known and self._is_open(x, value - rest):
                        slack = ZERO if comparison.value == "==" else self._cell("slack", x)
                        self._noises[x] = random_variable(f"{x.name}'", ops.ANY, *x.args)
                        self.formulas[x] = add(value - rest, slack, self._noises[x])
                        return self._owners[x], given
        return None

    def _choose(self) -> None:
        """A random integer that is surely tied to other things takes the first value that fits."""
        for x in (x for x in self._owners if x.law is ops.ANY_INTEGER and x not in self.formulas):
            bodies = (claim.args[0] for claim in self.ground.given if claim.op is SURELY)
            ties = conjunction(*(b for b in bodies if x in _leaves(b) and len(_leaves(b)) > 1))
            choices = [*self.ground.choices(x)]
            self._rng.shuffle(choices)
            value = num(choices[0])
            for k in choices[1:]:
                value = value + indicator(substitute(ties, {x: num(k)})) * (k - value)
            if ties.random and self._is_open(x, value):
                self.formulas[x] = value

    def _set_apart(self, groups: Sequence[Sequence[Term]]) -> None:
        for first, second in combinations(groups, 2):
            for member in first:
                self._apart[member].update(second)
            for member in second:
                self._apart[member].update(first)

    def _note(self, claim: Term) -> None:
        groups = [self._reached(member) for member in claim.args]
        self._set_apart(groups)
        if claim.op is IID and groups and all(len({*group}) == 1 for group in groups):
            first = self._twins.get(groups[0][0], groups[0][0])
            self._twins.update((group[0], first) for group in groups)

    def _sources(self, member: Term) -> set[int]:
        return {draw.source for draw in self._draws.get(member, ())}

    def _place(self, member: Term, twisted: bool) -> None:
        style, rng = self._style, self._rng
        used = {draw.source for draws in self._draws.values() for draw in draws}
        barred = set() if twisted else {s for m in self._apart[member] for s in self._sources(m)}
        shared = sorted(used - barred) if twisted or rng.random() < style.sharing else []
        source = len(used) if not shared else shared[0] if self._orderly else rng.choice(shared)
        # Noise is centred whatever its parent is, so that may be what it is conditioned on.
        noisy = self.ground.members[member][0] in self._noises
        parents = [
            draws[0]
            for draws in self._draws.values()
            if draws[0].source != source and (noisy or draws[0].source not in barred)
        ]
        branches = parents and member not in self._twins and rng.random() < style.branching
        parent = rng.choice(parents) if parents and (twisted or branches) else None
        turn = (1, fmpq(0))
        if source in used and rng.random() < style.turning:
            turn = rng.choice([(-1, fmpq(0)), (1, fmpq(len(self._draws), len(self._apart)))])
        if self._orderly and len(member.args) > len(member.value[1].parameters) + 1:
            turn = self._turns.setdefault((member.value, member.args[:-1]), turn)  # row by row
        for place, x in enumerate(self.ground.members[member]):
            found = []
            for level in range(len(parent.cuts) + 1 if parent else 1):
                if (law := self._law(member, place, 0 if twisted else level, source)) is None:
                    return
                sign = turn[0] * (-1) ** level
                found.append((Draw(source, law[0], sign, turn[1]), law[1]))
            self.steps[self._noises.get(x, x)] = Steps(parent, tuple(found))
        self._draws[member] = (found[0][0], *([parent] if parent else []))

    def _law(
        self, member: Term, place: int, branch: int, source: int
    ) -> tuple[tuple[Term, ...], tuple[Term, ...]] | None:
        """The cuts and the values."""
        if not member.value[1].is_arbitrary:
            return _declared(member) if self.ground.coupling.tabulated else None
        style, twin = self._style, self._twins.get(member, member)
        row = twin.args[:-1] if self._by_row or member in self._twins else ()
        owner = (twin.value, row) if style.alike else twin, branch
        x = self.ground.members[member][place]
        own = style.alike or member in self._twins or member.law is ops.EVENT or branch
        levels = min(style.levels, 2) if x in self._noises else style.levels
        levels = 2 if member.law is ops.EVENT else 1 if member in self._apart[member] else levels
        cuts = tuple(self._cell("cut", owner if own else source, k) for k in range(levels - 1))
        self.chances.update(cuts)
        if member.law is ops.EVENT:
            return cuts, (ONE, ZERO)
        sort = "int" if is_integer(member) else "real"
        values = tuple(self._cell(owner, place, k, sort=sort) for k in range(levels))
        if is_integer(member):
            self.options |= dict.fromkeys(values, tuple(map(fmpq, self.ground.choices(member))))
        if x in self._noises:
            return cuts, (values[0] * (1 - cuts[0]), -values[0] * cuts[0]) if cuts else (ZERO,)
        return cuts, values


@lru_cache(maxsize=5000)
def _leaves(term: Term) -> frozenset[Term]:
    return frozenset(part for part in subterms(term) if part.op in (ops.VAR, ops.RANDOM))


@lru_cache(maxsize=1000)
def _declared(member: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]] | None:
    """The cuts and the values of a law that has few values."""
    law = member.value[1]
    if law is BINOMIAL:
        trials, p = member.args[:2]
        if trials.op is not ops.NUM or not is_integer(trials):
            return None
        n = int(trials.value.p)
        if not 0 <= n <= budgets.TRIALS:
            return None
        masses = {k: comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n, -1, -1)}
    elif law.mass and not law.parameters:
        found = {k: value_at(Point({}), law.mass(member, fmpq(k))) for k in range(2, -3, -1)}
        masses = {k: num(mass) for k, mass in found.items() if isinstance(mass, fmpq) and mass != 0}
        if add(*masses.values()) is not ONE:
            return None
    else:
        return None
    return tuple(accumulate(masses.values()))[:-1], tuple(map(num, masses))
