"""Cutting, peeling and telescoping sums and integrals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from pacproof.kernel import Fact, Refused, parts, require
from pacproof.logic import ops
from pacproof.logic.binding import body_at, opened, substitute
from pacproof.logic.domain import between, domain, is_infinite
from pacproof.logic.term import (
    ZERO,
    Term,
    conjunction,
    eq,
    subterms,
)
from pacproof.search.algebra import all_atoms, canonical, constant
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound
from pacproof.theories.calculus.derivative import continuous
from pacproof.theories.calculus.rules import antiderivative, reverse_integral
from pacproof.theories.calculus.symbols import INTEGRAL, integral
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.rules import reindex, short_sum, split, telescope
from pacproof.theories.sums.symbols import SUM

SYMBOLS = {1: ">=", 0: "==", -1: "<="}
PEELED = 9


def with_limits(total: Term, lower: Term, upper: Term) -> Term:
    ends = (end if is_infinite(end) else canonical(end) for end in (lower, upper))
    return total.rebuilt([total.args[0], *ends])


def trivial(context: Context, total: Term) -> Fact | None:
    """Write out a short sum, have a series run upwards, turn an integral the right way round."""
    _, lower, upper = total.args
    if total.op is SUM and is_infinite(lower):
        if is_infinite(upper):
            return cut_at(context, total, ZERO)
        return parts(context.use(parts(reindex(total, -1, ZERO))[0], 1))[-1]
    if is_infinite(lower) or is_infinite(upper):
        return None
    if total.op is INTEGRAL:
        swap, empty = parts(reverse_integral(total))
        signs = context.signs(upper - lower)
        rule = empty if signs == {0} else swap if signs and 1 not in signs else None
        return None if rule is None else parts(context.use(rule))[1]
    length = constant(upper - lower)
    if length is not None and 0 < length <= PEELED:
        return peel(context, total, last=True)
    empty, single = parts(short_sum(total))
    return context.use(single if length == 0 else empty)


def as_a_mean(context: Context, total: Term) -> Fact:
    """That the integral or the series of a tail converges, and which mean it is."""
    require(MEAN in total.args[0].ops, "not a tail")
    from pacproof.theories.probability.tactics import tail_integrals  # most runs never need it

    require(tail_integrals.is_of_a_tail(total), "not a tail")
    return context.memo(("as a mean", total), lambda: tail_integrals.as_a_mean(context, total))


def in_closed_form(context: Context, total: Term) -> Fact:
    """That it converges, and its value, if its pieces are powers times exponentials."""
    from pacproof.theories.calculus.tactics import closed_forms  # most runs never need it

    return context.memo(("closed form", total), lambda: closed_forms.evaluated(context, total))


def divergent(context: Context, total: Term) -> Fact:
    from pacproof.theories.calculus.tactics import closed_forms

    return closed_forms.divergent(context, total)


def cut_at(context: Context, total: Term, at: Term, depth: int = 1) -> Fact:
    """``total == first part + second part``."""
    rule = parts(context.use(split(total, at), depth))[-1]
    return parts(context.use(rule, depth))[-1]


def peel(context: Context, total: Term, last: bool, depth: int = 1) -> Fact:
    """Take the first or the last term out of a sum."""
    _, lower, upper = total.args
    whole = cut_at(context, total, upper - 1 if last else lower, depth)
    head, tail = whole.claim.args[1].args
    single = context.use(parts(short_sum(tail if last else head))[1])
    value = (head if last else tail) + single.claim.args[1]
    return context.conclude(eq(total, value), whole, single, opaque=(total, head, tail))


def related(context: Context, term: Term, atoms: Sequence[Term]) -> Iterator[Fact]:
    """Peel a sum down to another, of the goal or of the facts, that is a few terms shorter."""
    own = [atom for atom in atoms if atom.op is SUM]
    known = [a for f in context.facts for a in all_atoms(f.claim) if a.op is SUM] if own else []
    for total in own:
        for other in own + known:
            for last, (ours, theirs) in zip(
                (False, True), zip(total.args[1:], other.args[1:], strict=True), strict=True
            ):
                if other.args[0] is total.args[0] and not (
                    is_infinite(ours) or is_infinite(theirs)
                ):
                    extra = constant(ours - theirs if last else theirs - ours)
                    if extra is not None and 1 <= extra <= PEELED:
                        yield peel(context, total, last)
                        return
    yield from _nested(context, own)


def _nested(context: Context, sums: Sequence[Term]) -> Iterator[Fact]:
    """Of two sums that share a body and one end, cut the longer where the shorter stops."""
    for total, part in permutations(sums, 2):
        (_, lower, upper), (_, start, stop) = total.args, part.args
        if total.args[0] is part.args[0] and (lower is start) != (upper is stop):
            cut = stop if lower is start else start - 1
            if ops.INF not in total.ops | part.ops and context.attempt(
                between(lower - 1, cut, upper)
            ):
                yield cut_at(context, total, cut)
                return


def in_range(context: Context, total: Term) -> tuple[Context, Term, Term]:
    """The context in which the index runs over its range, the index, and the body."""
    i, body = opened(total, context.variables)
    inside = between(total.args[1], i, total.args[2], strict=total.op is INTEGRAL)
    return context.assuming(inside, variables=[i]), i, body


def open_ends(context: Context, total: Term) -> tuple[bool, bool]:
    """At which limits the integrand has no value, or is a power that may jump there."""
    if total.op is not INTEGRAL:
        return False, False
    t, body = opened(total, context.variables)
    powers = (p for p in subterms(body) if p.op is ops.POW and p.args[1].free and not p.loose)
    needs = [domain(body)]
    with suppress(Refused):
        needs += [continuous(power, t) for power in powers]
    regular = conjunction(*needs)
    lower, upper = (
        is_infinite(end) or not context.plausible(substitute(regular, {t: end}))
        for end in total.args[1:]
    )
    return lower, upper


def by_antidifference(
    context: Context, total: Term, side: int, g: Term, i: Term, method: str
) -> Iterator[OfferedBound]:
    """The bound that `g` gives, if the samples agree that its steps or slope bound the body."""
    if total.op is SUM:
        rule = telescope(total, SYMBOLS[side], g, i, context.guess)
    else:
        shape = integral(i, g, *total.args[1:])
        ends = [
            is_infinite(e) or not context.plausible(domain(body_at(shape, e)))
            for e in total.args[1:]
        ]
        rule = antiderivative(total, SYMBOLS[side], g, i, (ends[0], ends[1]), context.guess)
    claim = rule.claim.args[1] if rule.claim.op is ops.IMPLIES else rule.claim
    for condition in (
        rule.claim.args[0].args if rule.claim.args[0].op is ops.AND else rule.claim.args[:1]
    ):
        if condition.op is ops.FORALL:
            _, body = opened(condition, context.variables)
            if body.op is ops.IMPLIES and not context.assuming(body.args[0]).plausible(
                body.args[1]
            ):
                return
    yield OfferedBound(claim.args[1], side, lambda depth: context.use(rule, depth + 1), method)
