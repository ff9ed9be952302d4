"""Bounded ranges: enumerate integers, subdivide boxes, and cut a line where its slope turns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import prod

from flint import fmpq

from pacproof.kernel import Fact, Refused, discharge
from pacproof.kernel.oracles.interval import INFINITY, Interval
from pacproof.kernel.oracles.point import Point, possible_signs
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, conjunction, eq, implies, is_integer, num, ordered
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, is_root, simplest_between
from pacproof.search.context import Context
from pacproof.search.prove import known_facts
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.sampling import rational, value_at
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.rules import subdivide
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def known_range(context: Context, x: Term) -> Interval:
    """Constant bounds on `x`, as far as they are easily proved."""
    return context.memo(("range", x), partial(_range, context, x))


def _range(context: Context, x: Term) -> Interval:
    values = [rational(point.values[x]) for point in context.assuming(variables=[x]).samples]
    if not values:
        return Interval(-INFINITY, INFINITY)
    stated = [value_at(Point({}), b) for b in known_facts.bounds(context, x) if not b.free]
    ends = []
    for side, extreme in ((-1, min(values)), (1, max(values))):
        guesses = [
            Interval.of(v).hi if side > 0 else Interval.of(v).lo for v in stated if v is not None
        ]
        whole = fmpq(extreme.ceil() if side > 0 else extreme.floor())
        guesses += [whole, whole + side * (abs(whole) + 1)] if abs(whole) < 10**4 else []
        fitting = sorted((g for g in guesses if side * g >= side * extreme), key=lambda g: side * g)
        proved = (g for g in fitting if context.attempt(side * (num(g) - x) >= 0))
        ends.append(next(proved, side * INFINITY))
    return Interval(*ends)


def count(context: Context, variables: Sequence[Term]) -> int | None:
    """How many points the ranges of these integers hold."""
    if not all(map(is_integer, variables)):
        return None
    ranges = []
    for x in variables:
        ranges.append(known_range(context, x))
        if not ranges[-1].bounded:
            return None
    return prod(max(int(r.hi.floor() - r.lo.ceil()) + 1, 0) for r in ranges)


def by_boxes(context: Context, claim: Term, boxes: int) -> Fact:
    variables = ordered(claim.free)
    guards = [
        fact.claim
        for fact in context.facts
        if fact.claim.free and fact.claim.free <= claim.free and not fact.claim.random
        if fact.claim.op in (ops.REL, ops.OR, ops.ISINT)
        and not fact.claim.ops & {ops.UNSPECIFIED, MEAN}
    ]
    ranges = {x: known_range(context, x) for x in variables}
    return context.use(subdivide(claim, ranges, guards, boxes))


def by_exhaustion(
    context: Context, claim: Term, variables: Sequence[Term], limit: int, depth: int
) -> Fact:
    """Go through every value of the integers; what else is free is proved for all values."""
    points = count(context, variables)
    if points is None or points > limit:
        raise Refused("the range is not finite, or is too large")
    if claim.free <= {*variables} and ops.UNSPECIFIED not in claim.ops:
        with suppress(Refused):
            return by_boxes(context, claim, 2 * points + 2)
    if not variables:
        return context.prove(claim, depth)
    x, span = variables[0], known_range(context, variables[0])
    proof = discharge(context.assuming(x < span.lo).prove(claim), x < span.lo)
    for k in range(int(span.lo.ceil()), int(span.hi.floor()) + 1):
        case = context.assuming(eq(x, k))
        step = discharge(by_exhaustion(case, claim, variables[1:], limit, depth), eq(x, k))
        proof = context.conclude(implies(x <= k, claim), proof, step, opaque=claim.args)
    return context.use(proof)


def enumeration(task: Task) -> Iterator[Move]:
    variables = ordered(task.f.free)
    if (
        not variables
        or ops.UNSPECIFIED in task.f.ops
        or all(a.op is ops.VAR for a in all_atoms(task.f))
    ):
        return
    points = count(task.context, variables)
    if points is not None and points <= budgets.ENUMERATED:
        yield Move("enumeration", once(partial(by_boxes, task.context, task.claim, 2 * points + 2)))


def intervals(task: Task) -> Iterator[Move]:
    context, variables = task.context, ordered(task.f.free)
    for x in variables:
        points = count(context, [x])
        if (
            points is not None
            and 0 < points <= budgets.FEW_VALUES
            and context.signs(x - known_range(context, x).lo) != {0}
        ):
            first = known_range(context, x).lo.ceil()
            cases = [eq(x, first + i) for i in range(points)]
            yield Move("cases", partial(_each_value, task, x, cases))
    if not 1 <= len(variables) <= 3 or task.symbol == "==" or task.f.ops & _NO_BOXES:
        return
    if 0 in context.signs(task.f) or all(a.op is ops.VAR or is_root(a) for a in all_atoms(task.f)):
        return
    if all(known_range(context, x).bounded for x in variables):
        words = ("Check ", task.claim, " by interval arithmetic on small pieces of the range.")
        yield Move("intervals", partial(_deepening, task, {}), say=lambda: words)


_NO_BOXES = frozenset({SUM, INTEGRAL, MEAN, ops.UNSPECIFIED, factorial, binomial})


def _deepening(task: Task, tried: dict[int, bool], depth: int) -> Fact:
    boxes = budgets.BOXES[min(depth, 2)]
    if boxes in tried:
        raise Refused("tried already")
    tried[boxes] = True
    return by_boxes(task.context, task.claim, boxes)


def _each_value(task: Task, x: Term, cases: list[Term], depth: int) -> Fact:
    """Peel the values off one at a time, so that arithmetic sees that they cover."""
    k = cases[0].args[1]
    if len(cases) == 1:
        return task.context.by_cases(task.claim, [cases[0], x < k, x > k], depth)
    return task.context.by_cases(task.claim, [*cases, x < k, x > cases[-1].args[1]], depth)


def splits(task: Task) -> Iterator[Move]:
    """Cut the range of a variable, so that each piece yields to a different method."""
    context, variables = task.context, ordered(task.f.free)
    if len(context.conditions) > budgets.CONDITIONS_FOR_CUTS:
        return
    for x in variables:
        span = known_range(context, x)
        if is_integer(x) and span.lo > -INFINITY and not _cut_already(context, x):
            for steps in (1, 8, 200) if len(variables) == 1 else (1,):
                cut = span.lo + steps
                if cut < span.hi:
                    yield Move("cases", partial(_split, task, x, [cut]))
    if len(variables) == 1 and task.is_order:
        cuts = _around_turns(context, task.f, variables[0])
        if cuts:
            yield Move("cases", partial(_split, task, variables[0], cuts))


def _cut_already(context: Context, x: Term) -> bool:
    return (
        sum(c.op is ops.REL and c.args[0] is x and c.value == ">=" for c in context.conditions) > 2
    )


def _split(task: Task, x: Term, cuts: list[fmpq], depth: int) -> Fact:
    middle = [conjunction(x >= a, x < b) for a, b in pairwise(cuts)]
    return task.context.by_cases(task.claim, [x >= cuts[-1], x < cuts[0], *middle], depth + 1)


def _around_turns(context: Context, f: Term, x: Term) -> list[fmpq]:
    """Points on both sides of each turning point at which f is not tight."""
    t = fresh("real", f)
    slope = derivative(substitute(f, {x: t}), t)

    def sign(at: fmpq) -> int:
        value = value_at(Point({t: at}), slope)
        return 0 if value is None else sum(possible_signs(value))

    places = sorted({rational(point.values[x]) for point in context.samples})
    places = sorted({*places, *((a + b) / 2 for a, b in pairwise(places))})
    signed = [(place, sign(place)) for place in places if sign(place)]
    cuts: list[fmpq] = []
    for (a, before), (b, after) in pairwise(signed):
        if before == after:
            continue
        for _ in range(40):
            a, b = ((a + b) / 2, b) if sign((a + b) / 2) == before else (a, (a + b) / 2)
        height = value_at(Point({x: a}), f)
        if height is not None and height > fmpq(1, 10**15):
            width = min(abs(a) + fmpq(1, 100), a - places[0], places[-1] - b) / 4
            cuts += [
                simplest_between(a - width, a - width / 2),
                simplest_between(b + width / 2, b + width),
            ]
    return sorted(set(cuts))
