"""Surveying a structured claim: at each of the smallest sizes, as a claim about numbers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from flint import fmpq

from pacproof.kernel import Counterexample, Goal, Refused
from pacproof.kernel.counterexample import Model
from pacproof.logic.term import Term, num, variable
from pacproof.search.prove import prover
from pacproof.search.refute.structured.small_cases import SmallCases
from pacproof.search.refute.structured.stand_in import StandIn
from pacproof.search.session import OutOfTime, Session
from pacproof.search.tighten import tight_points
from pacproof.search.tighten.tuning import Survey, Tunable

_SURVEYS = 4
_FAMILY = variable("family'", "int")
"""In a survey's point, beside the sizes and the cells: the place of the family of functions."""


def survey(family: Tunable, seed: tuple[fmpq, dict[Term, fmpq]] | None, seconds: float) -> Survey:
    """That of the size which rules out the most. With a `seed`, only its size is surveyed."""
    cases = SmallCases(family.goal, Session(prover.prove, seconds))
    sizes = [size for size in cases.sizes if family.constant not in size]
    if seed:
        sizes = [size for size in sizes if all(seed[1].get(x) == k.value for x, k in size.items())]
    choices = list(islice(product(sizes, range(len(cases.families[:3]))), _SURVEYS))
    found = list(_surveys(family, cases, choices, seconds / max(len(choices), 1)))
    levels = [(each.level, each) for each in found if each.level is not None]
    if not levels:
        return found[0] if found else Survey("unknown")
    highest = max(level for level, _ in levels)
    return next(each for level, each in levels if level >= highest - abs(highest) / 10**4)


def _surveys(
    family: Tunable, cases: SmallCases, choices: list[tuple[dict[Term, Term], int]], seconds: float
) -> Iterator[Survey]:
    for size, place in choices:
        with suppress(Refused):
            stand_in = StandIn(cases.claims, size, cases.families[place])
            if family.constant in stand_in.goal.unknowns:
                found = tight_points.survey(replace(family, goal=stand_in.goal), None, seconds)
                where = {x: k.value for x, k in size.items()} | {_FAMILY: fmpq(place)}
                names = (
                    replace(n, witnesses=_whole(family, cases, stand_in, n.witnesses))
                    for n in found.names
                )
                yield replace(
                    found,
                    point={**found.point, **where} if found.point else {},
                    names=tuple(names),
                    witnesses=_whole(family, cases, stand_in, found.witnesses),
                )


def _whole(
    family: Tunable, cases: SmallCases, stand_in: StandIn, points: tuple[Mapping[Term, Term], ...]
) -> tuple[Mapping[Term, Term], ...]:
    found = (cases.whole(stand_in.values(point)) for point in points)
    return tuple({x: values[x] for x in family.variables} for values in found)


def refute_near(goal: Goal, point: Mapping[Term, fmpq], seconds: float) -> Counterexample | None:
    cases = SmallCases(goal, Session(prover.prove, seconds))
    names = cases.sizes[0] if cases.sizes else {}
    with suppress(Refused, OutOfTime):
        if {*names, _FAMILY} <= point.keys():
            size = {x: num(point[x]) for x in names}
            stand_in = StandIn(cases.claims, size, cases.families[int(point[_FAMILY].p)])
            if found := tight_points.refute_near(stand_in.goal, point, seconds):
                numbers = found.model.values
                return cases.confirmed(Model(stand_in.values(numbers)), stand_in.witnesses(numbers))
    return None
