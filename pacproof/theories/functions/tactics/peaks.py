"""The supremum of a formula in one real number is its value at the point where it peaks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    cut,
    detach,
    discharge,
    generalize,
    parts,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import rewrite
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.domain import domain
from pacproof.logic.term import FALSE, TRUE, Term, conjunction, eq
from pacproof.search import budgets
from pacproof.search.algebra import ENCLOSED, comparisons, gap, roots
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.expansion import result_of
from pacproof.search.prove.structured.quantifiers import at_home, by_logic, new_variable
from pacproof.search.prove.structured.scalars import structured_atoms
from pacproof.theories.calculus.tactics.stationary import stationary_points
from pacproof.theories.functions.rules import least_upper_bound, upper_bound
from pacproof.theories.functions.symbols import SUP, exists


def is_explicit(total: Term) -> bool:
    """Whether it is the supremum of a formula that calculus can look into."""
    if total.op is not SUP or total.value != "real":
        return False
    body, condition = total.args[0].args
    return (ENCLOSED | {ops.UNSPECIFIED}).isdisjoint(body.ops | condition.ops)


def value(context: Context, total: Term) -> Fact | None:
    """That it exists, and that it equals its body at some point."""
    return at_home(context, total, "peak", partial(_value, total)) if is_explicit(total) else None


def moves(context: Context, claim: Term) -> Iterator[Move]:
    if claim.op is ops.REL and (totals := list(filter(is_explicit, structured_atoms(claim)))):
        yield Move("critical point", partial(_by_values, context, claim, totals))


def _by_values(context: Context, claim: Term, totals: list[Term], depth: int) -> Fact:
    equations = [parts(fact)[1] for total in totals if (fact := value(context, total))]
    if not equations:
        raise Refused("no peak was found")
    session = context.session
    for equation in equations:
        words: Parts = ("No value exceeds that at the critical point, so ", equation.claim, ".")
        session.remark(len(session.trail), partial(tuple, words))
    step = rewrite(claim, equations)
    return detach(parts(step)[0], context.prove(result_of(step), depth))


def _value(total: Term, context: Context) -> Fact | None:
    session = context.session
    known = [fact for fact in context.facts if ENCLOSED.isdisjoint(fact.claim.ops)]
    numbers = Context(session, [fact.claim for fact in known], variables=total.free)
    x = new_variable(context, "real", total, stem="t")
    mark, own = len(session.methods), len(session.trail)
    try:
        with session.aside(budgets.PEAK_TICKS):
            for point in _candidates(numbers, total, x):
                with suppress(Refused):
                    return cut(_attained(numbers, total, x, point), *known)
    finally:
        del session.methods[mark:], session.trail[own:]
    return None


def _candidates(numbers: Context, total: Term, x: Term) -> Iterator[Term]:
    """The stationary points and the ends, where the samples say that they are allowed."""
    body, condition = body_at(total, x).args
    points: list[Term] = []
    with suppress(Refused):
        points += stationary_points(body, x)
    points += (end for part in comparisons(condition) for end in roots(gap(part), x, False))
    allowed = conjunction(condition, domain(body))
    for point in dict.fromkeys(points):
        if numbers.plausible(conjunction(domain(point), substitute(allowed, {x: point}))):
            yield point


def _attained(numbers: Context, total: Term, x: Term, point: Term) -> Fact:
    body, condition = body_at(total, x).args
    top, allowed = body_at(total, point).args
    conditions = [condition] * (condition is not TRUE)
    inside = numbers.assuming(*conditions, variables=[x])
    below = next(filter(None, (inside.attempt(body <= top, d) for d in budgets.PEAK_DEPTHS)), None)
    if below is None:
        raise Refused("it is not shown to peak there")
    there = numbers.prove(allowed, 1)
    rule = least_upper_bound(total, top)
    everywhere = generalize(discharge(below, *conditions), x)
    some = _inhabited(numbers, exists(x, condition), point, there)
    bounded = by_logic(numbers, rule.claim.args[1], rule, some, everywhere)
    finite, at_most = parts(bounded)
    at_least = specialize(parts(detach(upper_bound(total), finite))[-1], point)
    return conjoin(finite, by_logic(numbers, eq(total, top), at_most, at_least, there))


def _inhabited(numbers: Context, some: Term, point: Term, there: Fact) -> Fact:
    none = suppose(some.args[0])
    absurd = by_logic(numbers, FALSE, specialize(none, point), there)
    return by_logic(numbers, some, discharge(absurd, none.claim))
