"""Guessing between which fixed numbers a random term lies, from what is stated of its parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, bind, body_at, fresh, substitute
from pacproof.logic.operators import Function
from pacproof.logic.term import ONE, ZERO, Term, add, conjuncts, is_integer, mul, negation, subterms
from pacproof.search.algebra import canonical, comparisons, constant, gap, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import plain_facts
from pacproof.search.prove.stochastic.stated.patterns import options, put, random_parts
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.stochastic.stated.statements import Statement, stated_by, sure
from pacproof.search.prove.structured.scalars import plainly
from pacproof.search.prove.subjects import for_law
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.functions.symbols import MAX, PROD
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import DOT, NORM, norm


class Limits(NamedTuple):
    low: Term | None = None
    high: Term | None = None

    @property
    def size(self) -> Term | None:
        """A bound on the absolute value."""
        if self.low is None or self.high is None:
            return None
        if self.low is ZERO or constant(self.low + self.high) == 0:
            return self.high
        return canonical(maximum(self.high, -self.low))


def stated_limits(context: Context, term: Term) -> Limits:
    """Those that a statement or a law gives for `term` as a whole."""
    return context.memo(("stated limits", term), lambda: _stated(context, term))


def _stated(context: Context, term: Term) -> Limits:
    x, found = fresh("real", term, context.variables, stem="value"), dict[int, Term]()
    for claim in _claims(context, term, x):
        with suppress(Refused):
            for side, value in _sides(claim, x):
                # That it is positive says less than another bound does.
                if found.get(side, ZERO) is ZERO:
                    found[side] = canonical(value)
    return Limits(found.get(1, ZERO if term.op in (NORM, absolute) else None), found.get(-1))


def _claims(context: Context, term: Term, x: Term) -> Iterator[Term]:
    """What is stated of `term`, with x for it."""
    subject, free = term, list[Term]()
    while subject.op is ops.AT:  # whichever member is picked
        free.append(fresh(subject.value, term, free, x, stem="any"))
        subject = body_at(subject, free[-1])
    if (values := finite_values(context, subject)) is not None:
        yield from (x >= values[0], x <= values[-1])
    if (tactics := for_law(subject)) and tactics.support:
        claim = tactics.support(subject).claim
        claims = conjuncts(put(claim.args[1] if claim.op is ops.IMPLIES else claim, subject, x))
        yield from (claim for claim in claims if claim.free.isdisjoint(free))
    for statement in sure(context):
        for claim in _instances(context, statement, subject, x):
            yield from [claim] * claim.free.isdisjoint(free)
    for fact in plain_facts(context) if subject.op is APPLY else ():
        for statement in stated_by(fact):  # of a function that is bounded everywhere
            calls = (part for part in subterms(statement.body) if part.op is APPLY)
            claim = substitute(
                statement.body, {c: x for c in calls if c.args[0] is subject.args[0]}
            )
            yield from [claim] * (bool(statement.holes) and claim.free.isdisjoint(statement.holes))


def _instances(context: Context, statement: Statement, subject: Term, x: Term) -> Iterator[Term]:
    holes = statement.holes
    for values in product(*(options(statement.body, hole, holes, subject) for hole in holes)):
        if not any(value.random for value in values):
            pairs = dict(zip(holes, values, strict=True))
            claim = put(substitute(statement.body, pairs), subject, x)
            guards = (g for guard in statement.guards for g in conjuncts(substitute(guard, pairs)))
            if x in claim.free and not any(plainly(context, negation(g)) for g in guards):
                yield claim


def _sides(claim: Term, x: Term) -> Iterator[tuple[int, Term]]:
    """With 1, what the claim makes x at least; with -1, at most."""
    if claim.op is not ops.REL or claim.value == "!=" or claim.random or x not in claim.free:
        return
    f = gap(claim)
    for atom in (atom for atom in top_atoms(f) if x in atom.free):
        line = linear(f, atom)
        if line is None or x in line[1].free or (slope := constant(line[0])) is None:
            continue
        bound = -line[1] / line[0]
        if atom is x:
            sides = (1, -1) if claim.value == "==" else (1 if slope > 0 else -1,)
            yield from ((side, bound) for side in sides)
        elif atom.op is absolute and (slope < 0 or claim.value == "=="):
            inner = linear(atom.args[0], x)
            if inner and (scale := constant(inner[0])):
                centre = -inner[1] / inner[0]
                yield from ((side, centre - side * bound / abs(scale)) for side in (1, -1))


def finite_values(context: Context, member: Term) -> list[Term] | None:
    """The two values that its law allows, in order, if there are no more."""
    tactics = for_law(member)
    if tactics is None or tactics.support is None or not is_integer(member):
        return None
    claim = tactics.support(member).claim
    claim = claim.args[1] if claim.op is ops.IMPLIES else claim
    ends = [side for part in comparisons(claim) for side in part.args if side.op is ops.NUM]
    ends.sort(key=lambda end: end.value)
    two = len(ends) == 2 and (claim.op is ops.OR or ends[1].value - ends[0].value == 1)
    return ends if two else None


def picks(context: Context, term: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each random integer at which `term` takes a member or a value, with its limits."""
    holders = (part for part in random_parts(term) if part.op in (ops.AT, APPLY))
    for picked in dict.fromkeys(arg for part in holders for arg in part.args[1:] if arg.random):
        lower, upper = stated_limits(context, picked)
        if lower is not None and upper is not None and is_integer(picked + lower + upper):
            yield picked, lower, upper


def limits(context: Context, term: Term) -> Limits:
    if not term.random:
        return Limits(term, term)
    return context.memo(("guessed limits", term), lambda: _limits(context, term))


def _limits(context: Context, term: Term) -> Limits:
    stated = stated_limits(context, term)
    if stated.size is not None:
        return stated
    built = _built(context, term)
    ends = (a if a is not None else b for a, b in zip(stated, built, strict=True))
    return Limits(*(end if end is None else canonical(end) for end in ends))


def _built(context: Context, term: Term) -> Limits:
    op, args = term.op, term.args
    if op is ops.IND:
        return Limits(ZERO, ONE)
    if op is ops.ADD:
        columns = zip(*(limits(context, arg) for arg in args), strict=True)
        return Limits(*(_all(add, *column) for column in columns))
    if op is ops.MUL:
        factors = [limits(context, arg) for arg in args if arg.random]
        scale = mul(*(arg for arg in args if not arg.random))
        return _scaled(context, scale, factors[0] if len(factors) == 1 else _product(factors))
    if op is ops.POW and args[1].op is ops.NUM and args[1].value > 0:
        base, k = limits(context, args[0]), args[1]
        if is_integer(k) and k.value.p % 2:
            return Limits(*(_all(lambda end: end**k, end) for end in base))
        return Limits(ZERO, _all(lambda size: size**k, base.size))
    if op is exp:
        low, high = (_all(exp, end) for end in limits(context, args[0]))
        return Limits(ZERO if low is None else low, high)
    if op in (maximum, minimum):
        columns = zip(*(limits(context, arg) for arg in args), strict=True)
        return Limits(*(_extreme(op, side, *column) for side, column in enumerate(columns)))
    if op is absolute:
        return Limits(ZERO, limits(context, args[0]).size)
    if op is DOT:
        sizes = (limits(context, norm(vector)).high for vector in args)
        high = _all(mul, *sizes)
        return Limits(ZERO if args[0] is args[1] else _all(lambda end: -end, high), high)
    if op in (PROD, MAX):
        under, body = Under(context).inside(term)
        low, high = (
            e if e is None or e.free.isdisjoint(under.indices) else None
            for e in limits(under.context, body)
        )
        return Limits(low, high) if op is MAX else Limits(ZERO if low is ZERO else None)
    if op is SUM and not any(end.random for end in args[1:]):
        under, body = Under(context).inside(term)
        ends = limits(under.context, body)
        return Limits(*(_all(lambda e: bind(SUM, *under.indices, e, *args[1:]), e) for e in ends))
    return limits(context, args[0]) if op.conditional else Limits()


def _all(combine: Callable[..., Term], *ends: Term | None) -> Term | None:
    return None if any(end is None for end in ends) else combine(*ends)


def _extreme(op: Function, side: int, *ends: Term | None) -> Term | None:
    known = [end for end in ends if end is not None]
    return known[0] if len(known) == 1 and side == (op is minimum) else _all(op, *ends)


def _product(factors: list[Limits]) -> Limits:
    high = _all(mul, *(factor.size for factor in factors))
    if all(factor.low is ZERO for factor in factors):
        return Limits(ZERO, high)
    return Limits(_all(lambda end: -end, high), high)


def _scaled(context: Context, scale: Term, of: Limits) -> Limits:
    low, high = (_all(lambda end: scale * end, end) for end in of)
    if plainly(context, scale >= 0):
        return Limits(low, high)
    if plainly(context, scale <= 0):
        return Limits(high, low)
    if of.low is None or of.high is None:
        return Limits()
    centre, radius = scale * (of.low + of.high) / 2, absolute(scale) * (of.high - of.low) / 2
    return Limits(centre - radius, centre + radius)
