"""A goal about numbers that stands in for a structured one, at one size and in one family."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pacproof.kernel import Goal
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain
from pacproof.logic.term import (
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    eq,
    is_integer,
    negation,
    num,
    ordered,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, gap, linear
from pacproof.search.refute.structured.dice import Dice
from pacproof.search.refute.structured.templates import (
    COEFFICIENTS,
    Family,
)
from pacproof.search.refute.structured.unknowns import Unknowns
from pacproof.search.refute.structured.unrolling import Unrolling
from pacproof.search.sampling import holds


class StandIn:
    """`claims` are the claim and then what is given. At most about `cells` numbers are unknown."""

    def __init__(
        self,
        claims: Sequence[Term],
        sizes: Mapping[Term, Term],
        family: Family,
        cells: int = budgets.CELLS,
    ) -> None:
        self.sizes, claims = sizes, [substitute(claim, sizes) for claim in claims]
        for alike in (False, True):
            self._unknowns = Unknowns(claims, family, alike)
            self._unrolling = Unrolling(claims, self._unknowns)
            given = [self._unrolling.claim(claim, True) for claim in claims[1:]]
            claim = self._unrolling.claim(claims[0], False)
            if len(self._unknowns.variables) <= cells:
                break
        given = [c for claim in (*given, *self._unknowns.consistency()) for c in conjuncts(claim)]
        self.coefficients = self._unknowns.coefficients
        self._solved, given = _solved(given, self.coefficients)
        claim = substitute(claim, self._solved)
        free = claim.free.union(*(term.free for term in (*given, *self._solved.values())))
        self.goal = Goal(claim, tuple(given), variables=tuple(ordered(free)))

    def exclude(self, chosen: Mapping[Term, Term]) -> None:
        """From now on, other formulas than these are wanted; or with tables, another point."""
        same = (eq(x, chosen.get(x, ZERO)) for x in self.coefficients or self.goal.unknowns)
        self.goal = replace(self.goal, hypotheses=(*self.goal.given, negation(conjunction(*same))))

    def dice(self, variables: Sequence[Term], constraints: Sequence[Term]) -> Dice:
        small = [c.value for c in COEFFICIENTS]
        return Dice(variables, constraints, dict.fromkeys(self.coefficients, small))

    def examples(self, varied: bool = True) -> Iterator[dict[Term, Term]]:
        dice = self.dice(self.goal.unknowns, self.goal.given)
        for values in filter(None, dice.draws(budgets.EXAMPLE_DRAWS * (3 - 2 * varied), varied)):
            if all(holds(Point(values), claim) for claim in self.goal.given):
                yield self.values({x: num(value) for x, value in values.items()})

    def _numbers(self, chosen: Mapping[Term, Term]) -> dict[Term, Term]:
        numbers = dict.fromkeys(self._unknowns.variables, ZERO) | dict(chosen)
        return numbers | {x: canonical(substitute(v, numbers)) for x, v in self._solved.items()}

    def values(self, chosen: Mapping[Term, Term]) -> dict[Term, Term]:
        """For the structured goal, from those for this one."""
        numbers = self._numbers(chosen)
        return {**numbers, **self.sizes, **self._unknowns.values(numbers)}

    def witnesses(self, chosen: Mapping[Term, Term]) -> list[Term]:
        return [substitute(x, self._numbers(chosen)) for x in self._unrolling.witnesses]


def _solved(given: list[Term], kept: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """The variables that equations give, as a recursion does, and what is left of the claims."""
    values: dict[Term, Term] = {}
    others = []
    for claim in given:
        claim = substitute(claim, values)
        equation = claim.op is ops.REL and claim.value == "==" and not claim.random
        candidates = (
            sorted(claim.free - {*kept}, key=lambda x: (x is not claim.args[0], x.key))
            if equation
            else ()
        )
        for x in (x for x in candidates if not is_integer(x)):
            if x is claim.args[0] and x not in claim.args[1].free:
                value = claim.args[1]
            elif domain(claim) is TRUE and (line := linear(gap(claim), x)) and constant(line[0]):
                value = canonical(-line[1] / line[0])
            else:
                continue
            if domain(value) is TRUE and value.size > 30:
                value = canonical(value)
            values = {y: substitute(v, {x: value}) for y, v in values.items()} | {x: value}
            break
        else:
            others.append(claim)
    return values, list(dict.fromkeys(substitute(claim, values) for claim in others))
