"""Small models of the hypotheses, finite spaces too. What is false of one is not attempted."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from flint import fmpq

from pacproof.kernel import Goal
from pacproof.kernel.counterexample import Model
from pacproof.kernel.oracles.interval import Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic.term import Term, conjunction, implies, negation, ordered
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.refute.finite_models import is_open_to_spaces
from pacproof.search.refute.structured.small_cases import SmallCases
from pacproof.search.sampling import holds
from pacproof.theories.probability.symbols import surely

_INTEGERS, _REALS = (0, 1, 1, 2, 2, 3, 4), (fmpq(1, 3), fmpq(2), fmpq(-3, 2), fmpq(4, 5), fmpq(7))


def is_plausible(context: Context, claim: Term) -> bool:
    supposed = [condition for condition in context.conditions if condition.random]
    claim = surely(implies(conjunction(*supposed), claim))
    points = context.assuming(variables=claim.free)
    found = points.memo("examples", partial(_examples, points))
    return not any(holds(point, negation(claim)) for point in found)


def _examples(context: Context) -> list[Point]:
    """Those of the question, with values for the variables that the search has brought in."""
    session = context.session
    fitting = (goal for goal in session.goals if {*goal.given} <= {*context.conditions})
    if (goal := next(fitting, None)) is None:
        return []
    examples = session.shared.setdefault("examples", {})
    if goal not in examples:
        examples[goal] = list(_of_goal(goal, context))
    rng, found = Random(0), []
    conditions = [
        claim for claim in context.conditions if not (claim in goal.given or claim.random)
    ]
    for values, world in examples[goal]:
        new = [x for x in ordered(context.variables) if x not in values and "->" not in x.sort]
        drawn = (
            Point(values | {x: _drawn(x, rng) for x in new}, world) for _ in range(1 + 4 * len(new))
        )
        found += [p for p in drawn if all(holds(p, claim) for claim in conditions)][:2]
    return found


def _of_goal(goal: Goal, context: Context) -> Iterator[tuple[dict[Term, Any], World]]:
    cases: SmallCases
    if is_open_to_spaces(goal.claim, *goal.given):
        from pacproof.search.refute.stochastic.small_spaces import SmallSpaces

        cases = spaces = SmallSpaces(goal, context.session)
        found = (model for model in spaces.models(budgets.EXAMPLES) if not model.constants)
    else:
        cases = SmallCases(goal, context.session)
        found = (Model(values) for values in cases.examples(budgets.EXAMPLES))
    for model in found:
        try:
            numbers = {x: Point({}).number(value) for x, value in model.values.items()}
        except Unsure:  # a function that is written in terms of other variables
            continue
        world = World({}, model.outcomes, model.apart)
        # A hypothesis about all reals was only sampled: it is likelier to fail than the claim.
        if len(cases.families) == 1 or not holds(Point(numbers, world), negation(goal.claim)):
            yield numbers, world


def _drawn(x: Term, rng: Random) -> Any:
    if x.sort == "vector":
        return tuple(rng.sample(_REALS, 3))
    return fmpq(rng.choice(_INTEGERS)) if x.sort == "int" else rng.choice(_REALS)
