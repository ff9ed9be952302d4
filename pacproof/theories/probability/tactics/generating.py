"""Bounds on the mean of an exponential."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from pacproof.kernel import Fact, Refused, conjoin, discharge, parts
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term
from pacproof.logic.binding import fresh
from pacproof.logic.term import HALF, ONE, ZERO, Term, add
from pacproof.search.algebra import canonical, constant, grouped
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, strongest
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.rules import (
    dominated,
    expectation,
    linear_mean,
    pathwise,
    pointwise,
)
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.probability.tactics.one_variable import Numbers, averaged, ends_of, limits


def split_exponent(body: Term) -> tuple[Term, Term, Term]:
    """s, Y and c such that `body` is ``exp(s*Y + c)``, where only Y is random."""
    groups = grouped(body.args[0], lambda atom: atom.random)
    rest = groups.pop((), ZERO)
    if rest.random or any(c.random for c in groups.values()):
        return ONE, body.args[0], ZERO
    slope = next(iter(groups.values()), ONE)
    slope = slope if all(constant(c / slope) is not None for c in groups.values()) else ONE
    terms = (canonical(c / slope) * monomial_term(monomial) for monomial, c in groups.items())
    return slope, add(*terms), rest


def rescaled(context: Context, body: Term, other: Term) -> Fact:
    """The mean of one exponential from that of another, which has a fixed ratio to it."""
    difference = canonical(body.args[0] - other.args[0])
    if difference.random:
        raise Refused("the ratio is random")
    rule = linear_mean(body, [(exp(difference), other)])
    return averaged(context, rule, axiom("exp_sum", difference, other.args[0]))


def bounded(context: Context, body: Term) -> Fact:
    """That the exponential of a bounded term has a mean."""
    slope, subject, rest = split_exponent(body)
    if (ends := ends_of(limits(context, subject))) is None:
        raise Refused("no bounds are known")
    (u,), extremes = body.args, [slope * end + rest for end in ends]
    reasons = [
        *(axiom("exp_order", u, extreme) for extreme in extremes),
        *(axiom("exp_positive", exponent) for exponent in (u, *extremes)),
        *(axiom("abs", value) for value in (body, ONE)),
        *(pointwise(context.prove(surely(c))) for c in (subject >= ends[0], subject <= ends[1])),
    ]
    rule = dominated(body, [(add(*map(exp, extremes)), ONE)])
    return averaged(context, rule, conjoin(*reasons))


def relations(context: Context, bodies: list[Term]) -> Iterator[Fact]:
    exponentials = [body for body in bodies if body.op is exp]
    for body in exponentials:
        with suppress(Refused):
            yield context.use(expectation([(ONE, body)], ">"))
    for pair in combinations(exponentials, 2):
        with suppress(Refused):
            yield parts(rescaled(context, *pair))[-1]


def bounds(context: Context, average: Term) -> Iterator[OfferedBound]:
    (body,) = average.args
    if body.op is exp:
        yield from _by_hoeffding(context, average)
        yield from _by_taylor(context, average)


def _by_hoeffding(context: Context, average: Term) -> Iterator[OfferedBound]:
    (body,) = average.args
    slope, subject, rest = split_exponent(body)
    if (ends := ends_of(limits(context, subject))) is None:
        return
    a, b = ends
    scale = exp(slope * mean(subject) + rest)
    value = scale * exp(slope**2 * (b - a) ** 2 / 8)

    def prove(depth: int) -> Fact:
        from pacproof.theories.probability.tactics.hoeffding import centred_bound

        centred = centred_bound(context, subject, a, b, slope)
        same = parts(rescaled(context, body, centred.claim.args[0].args[0]))[-1]
        return context.conclude(average <= value, centred, same, axiom("exp_positive", *scale.args))

    yield OfferedBound(value, -1, prove, "Hoeffding's lemma")


def _by_taylor(context: Context, average: Term) -> Iterator[OfferedBound]:
    """``exp(u) <= 1 + u + c*u^2``, with c = 1/2 if u <= 0, and with c = 1 if u <= 1."""
    (body,) = average.args
    (u,) = body.args
    for most, c in ((ZERO, HALF), (ONE, ONE)):
        if context.attempt(surely(u <= most)):
            value = 1 + mean(u) + c * mean(u**2)
            prove = partial(_taylor, context, average, value, most, c)
            yield OfferedBound(value, -1, prove, "bounds on exp")
            return


def _taylor(context: Context, average: Term, value: Term, most: Term, c: Term, depth: int) -> Fact:
    (body,) = average.args
    (u,), x = body.args, fresh("real", body, context.variables)
    numbers = Numbers(context, [x <= most], x).context
    general = discharge(numbers.prove(exp(x) <= 1 + x + c * x**2, depth + 3), x <= most)
    rule = expectation([(ONE, body), (-ONE, ONE), (-ONE, u), (-c, u**2)], "<=")
    fact = averaged(context, rule, pathwise(general, [(x, (), u)]))
    return strongest(context, average, -1, value, fact)
