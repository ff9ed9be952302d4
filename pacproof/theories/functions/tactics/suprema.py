"""That a supremum exists, that it is above each value, and that it is below a bound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product

from pacproof.kernel import Fact, Refused, detach, discharge, parts
from pacproof.kernel.normal_form import normal
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import TRUE, ZERO, Term, add, converges, mul, ne, num, ordered
from pacproof.search import budgets
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    comparisons,
    gap,
    mentions,
    roots,
    separated,
    simplest_between,
)
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.instances import turning_points
from pacproof.search.prove.structured.quantifiers import at_home, new_variable
from pacproof.search.prove.structured.scalars import plainly, structured_atoms
from pacproof.search.sampling import holds, rational, value_at
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.rules import least_upper_bound, upper_bound
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.functions.tactics import peaks
from pacproof.theories.vectors.symbols import NORM, norm
from pacproof.theories.vectors.tactics import gram


def exists(context: Context, total: Term, depth: int) -> Fact:
    if attained := peaks.value(context, total):
        return parts(attained)[0]
    for bound in islice(_ceilings(context, total), budgets.INSTANCES[1]):
        if not mentions(bound, total):
            with suppress(Refused):
                return parts(context.use(least_upper_bound(total, bound), depth))[0]
    raise Refused("no bound was found")


def _ceilings(context: Context, total: Term) -> Iterator[Term]:
    """Guesses at bounds on its values."""
    x = new_variable(context, total.value, total, stem="t")
    body, condition = body_at(total, x).args
    values = Ground(
        context.assuming(*[condition] * (condition is not TRUE), variables=[x]), body >= 0
    )
    found: list[Term] = []
    with suppress(Refused):
        found += _guesses(values.deepen(0), body, condition, x)
    for claim in (part for goal in context.session.goals[:1] for part in comparisons(goal.claim)):
        with suppress(Refused):
            found += (
                r for r in roots(gap(claim), canonical(total), False) if r.free <= context.variables
            )
    found += map(num, (1, 10, 1000))
    closed = (bound for bound in found if x not in bound.free)
    return iter(dict.fromkeys(closed))


def _guesses(values: Ground, body: Term, condition: Term, x: Term) -> Iterator[Term]:
    f = values.standard(body)
    known = [c for c in values.facts if c in values.given and c.op is ops.REL and x in c.free]
    yield from [f] * (x not in f.free)
    yield from (canonical(f + gap(claim)) for claim in known)
    if x.sort == "vector":
        points = gram.telling_vectors(values, body >= 0, condition, x)[:3]
    else:
        ends = [root for part in comparisons(condition) for root in roots(gap(part), x, False)]
        points = [
            p for p in turning_points(values, body >= 0, x) + ends if p.sort in ("int", x.sort)
        ]
    if x.sort != "vector" and body.free | condition.free <= {x}:
        yield from _highest_seen(body, condition, x, points)
    sizes = [substitute(body, {x: point}) for point in points]
    yield from sizes
    yield from _by_lengths(f, condition, x)
    moving = [atom for atom in structured_atoms(f) if x in atom.free]
    limits = [list(_limits(atom, known, x, 2))[:2] for atom in moving]
    corners = (dict(zip(moving, corner, strict=True)) for corner in product(*limits))
    sizes += [substitute(f, corner) for corner in corners]
    if sizes := [size for size in sizes if x not in size.free]:
        yield add(1, *map(absolute, sizes))
    yield add(1, *(absolute(a) for a in all_atoms(f) if x not in a.free))


def _highest_seen(body: Term, condition: Term, x: Term, points: list[Term]) -> Iterator[Term]:
    """For a formula in x alone: a simple number next to the largest of some of its values."""
    kinks = [root for part in comparisons(body) for root in roots(gap(part), x, False)]
    tried = [
        p + step for p in (ZERO, *points, *kinks) for step in (0, 1, -1, _FAR, -_FAR, 1 / _FAR)
    ]
    allowed = (
        p
        for p in tried
        if accepts(x.sort, p.sort) and holds(Point({}), substitute(condition, {x: p}))
    )
    values = (value_at(Point({}), substitute(body, {x: point})) for point in allowed)
    if found := [rational(value) for value in values if value is not None]:
        yield num(simplest_between(max(found), max(found) + 100 / _FAR.value))


_FAR = num(10**9)


def _by_lengths(f: Term, condition: Term, x: Term) -> Iterator[Term]:
    """For a linear function of a vector that is at most so long."""
    lengths = (atom for atom in structured_atoms(condition) if atom.op is NORM and x in atom.free)
    for length in (
        r for atom in lengths for c in comparisons(condition) for r in roots(gap(c), atom, False)
    ):
        slopes = separated(f, lambda atom: x in atom.free)
        yield add(
            *(
                absolute(c)
                * mul(
                    *(
                        length * norm(v)
                        for atom, _ in monomial
                        for v in atom.args
                        if v.sort == "vector" and x not in v.free
                    )
                )
                for monomial, c in slopes.items()
            )
        )


def _limits(atom: Term, known: list[Term], x: Term, depth: int) -> Iterator[Term]:
    """What the facts compare it with, at some removes, that does not move with x."""
    for claim in known if depth else ():
        for root in roots(gap(claim), atom, False) if mentions(claim, atom) else ():
            moving = [a for a in structured_atoms(root) if x in a.free]
            others = [c for c in known if c is not claim]
            options = [list(_limits(a, others, x, depth - 1)) for a in moving]
            if sizes := [
                substitute(root, dict(zip(moving, c, strict=True))) for c in product(*options)
            ]:
                yield sizes[0] if len(sizes) == 1 else add(*map(absolute, sizes))


def bounds(ground: Ground) -> None:
    for total in ground.atoms(SUP):
        if ground.once("supremum", total):
            claim = converges(total)
            known = ground.context.recall(claim)
            find = partial(_existence, claim)
            if fact := known[0] if known else at_home(ground.context, total, "exists", find):
                ground.add(parts(detach(upper_bound(total), fact))[-1], given=True)
                if total.args[0].args[1] is not TRUE and ground.claim.op is ops.FALSE:
                    ground.add(parts(detach(upper_bound(total), fact))[0])


def _existence(claim: Term, context: Context) -> Fact | None:
    return context.attempt(claim, 1)


def ceilings(ground: Ground) -> None:
    """The bounds that the general facts put on a supremum."""
    for total in ground.atoms(SUP):
        if ground.once("ceilings", total):
            found = at_home(ground.context, total, "ceilings", partial(_bounded, total))
            ground.add(*found or (), quiet=True)


def _bounded(total: Term, context: Context) -> list[Fact]:
    if attained := peaks.value(context, total):
        return [parts(attained)[1]]
    found = []
    for bound in islice(_ceilings(context, total), budgets.INSTANCES[0]):
        with suppress(Refused):
            if bound is not total:
                found.append(parts(context.use(least_upper_bound(total, bound)))[1])
    return found


def moves(ground: Ground) -> Iterator[Move]:
    """Show each supremum of the claim to be at most a value at which the claim would turn."""
    goal = ground.goal
    totals = [atom for atom in all_atoms(goal) if atom.op is SUP] if goal.op is ops.REL else []
    if totals := [total for total in totals if total not in ground.context.within]:
        yield Move("least upper bound", partial(_from_above, ground, totals))


def _from_above(ground: Ground, totals: list[Term], depth: int) -> Fact:
    session, found = ground.context.session, False
    for total in totals:
        context = ground.context
        for each in totals:
            context = context.entering(each)
        for bound in roots(gap(ground.goal), total, False):
            mark = len(session.trail)
            with suppress(Refused):
                nonzero = (ne(factor, 0) for factor in ordered(normal(bound).nonzero))
                doubts = [claim for claim in nonzero if plainly(context, claim) is None]
                rule = least_upper_bound(total, bound)
                fact = discharge(parts(context.assuming(*doubts).use(rule, depth))[1], *doubts)
                words: Parts = ("Show ", fact.claim, " from a bound on each value.")
                session.remark(mark, partial(tuple, words))
                ground.add(fact, quiet=True)
                found = True
    if not found:
        raise Refused("no bound holds of every value")
    return ground.searched(ground.claim, depth)
