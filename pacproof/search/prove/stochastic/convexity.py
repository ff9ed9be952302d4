"""Bounds on means that come from convexity: by squares, by tangents and by chords."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, islice, product

from pacproof.kernel import Fact, Refused, conjoin, detach, discharge, parts, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, fresh
from pacproof.logic.term import ONE, ORDERINGS, Term, conjunction, is_integer, num, random_variable
from pacproof.search import budgets
from pacproof.search.algebra import coefficients, gap, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import plain_facts
from pacproof.search.prove.stochastic.means.expansion import expanded
from pacproof.search.prove.stochastic.means.integrability import combined, is_integrable
from pacproof.search.prove.stochastic.means.steps import at_an_outcome
from pacproof.search.prove.stochastic.stated.patterns import options, tidy
from pacproof.search.prove.stochastic.stated.statements import stated_by
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.conditioning.rules import conditional_dot, conditional_expectation
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.elementary.symbols import absolute, exp, log
from pacproof.theories.probability.outcomes import at_outcome
from pacproof.theories.probability.rules import (
    always,
    expectation,
    instantiate_families,
    pathwise,
    pointwise,
)
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.vectors.symbols import DOT, NORM, TWO, dot, norm

_FIRST, _SECOND, _MIXED = (random_variable(f"{name}'", ops.ANY) for name in ("aa", "bb", "ab"))


@cache
def _discriminant() -> Fact:
    """A quadratic that is never negative has a mean that is not."""
    bodies = _FIRST, _MIXED, _SECOND
    a, b, c = map(mean, bodies)
    conditions = [*map(integrable, bodies)]
    conditions.append(surely(conjunction(_FIRST >= 0, _SECOND >= 0, _MIXED**2 <= _FIRST * _SECOND)))
    known, facts = list(map(suppose, conditions)), []
    for x, y in ((c, b), (b, a), (ONE, ONE), (ONE, -ONE), (ONE, num(0)), (num(0), ONE)):
        rule = expectation(list(zip((x**2, -2 * x * y, y**2), bodies, strict=True)), ">=")
        each = arithmetic(rule.claim.args[0].args[-1].args[0], [pointwise(known[-1])])
        facts.append(detach(rule, *known, always(each)))
    return discharge(arithmetic(conjunction(b**2 <= a * c, a >= 0, c >= 0), facts), *conditions)


def _times(one: Term, other: Term) -> Term:
    return dot(one, other) if one.sort == "vector" else tidy(one * other)


def cauchy_schwarz(context: Context, one: Term, other: Term) -> Fact:
    """For two numbers or two vectors with second moments."""
    products = _times(one, one), _times(other, other), _times(one, other)
    values = dict(zip((_FIRST, _SECOND, _MIXED), products, strict=True))
    return context.use(instantiate_families(_discriminant(), values), 1)


def squares(context: Context, bodies: list[Term]) -> Iterator[Fact]:
    """Cauchy-Schwarz for the pairs among what these have squares of, and for each with its mean."""
    found: dict[Term, None] = {}
    for body in bodies:
        if body.op is ops.POW and body.args[1] is TWO and body.args[0].op is ops.ADD:
            found[body.args[0]] = None
        whole = equation.claim.args[1] if (equation := expanded(context, body)) else body
        for atom in (atom for atom in top_atoms(whole) if atom.random):
            if atom.op is DOT:
                found.update({vector: None for vector in atom.args if vector.random})
            elif max(coefficients(whole, atom) or [0]) > 1 or atom.op in (NORM, absolute):
                found[atom] = None
    roots = [x for x in found if is_integrable(context, _times(x, x))]
    pairs = [(x, mean(x) if x.sort == "vector" else ONE) for x in roots]
    pairs += (
        p for p in combinations(roots, 2) if (p[0].sort == "vector") == (p[1].sort == "vector")
    )
    for pair in islice(pairs, budgets.SQUARES):
        with suppress(Refused):
            yield cauchy_schwarz(context, *pair)


def _averaged(
    context: Context, terms: list[tuple[Term, Term]], given: Term | None, *known: Fact
) -> Fact:
    rule = (
        expectation(terms, ">=") if given is None else conditional_expectation(terms, ">=", given)
    )
    return at_an_outcome(combined(context, rule, *known) if known else context.use(rule, 1))


def bounds(context: Context, average: Term) -> Iterator[Callable[[], Fact]]:
    """On the mean, or the conditional mean, of a function of one number or of a norm."""
    body, given = average.args[0], average.args[1] if average.op.conditional else None
    if body.op is NORM and body.args[1] is TWO:
        vector = body.args[0]
        if given is None:
            yield partial(
                _averaged,
                context,
                [(norm(mean(vector)), body), (-ONE, dot(vector, mean(vector)))],
                None,
            )
        else:
            yield lambda: at_an_outcome(
                parts(context.use(conditional_dot(vector, vector, given)))[-1]
            )
    elif body.op is absolute:
        signed = [[(ONE, body), (sign, body.args[0])] for sign in (ONE, -ONE)]
        yield lambda: conjoin(*(_averaged(context, terms, given) for terms in signed))
    elif body.op in (exp, log) or (body.op is ops.POW and not body.args[1].random):
        y, t = body.args[0], fresh("real", average)
        curve, centre = (
            body.rebuilt([t, *body.args[1:]]),
            mean(y) if given is None else conditional(y, given),
        )
        height, slope = (at_outcome(f, t, centre) for f in (curve, derivative(curve, t)))
        concave = body.op is log or (
            body.op is ops.POW and plainly(context, conjunction(body.args[1] > 0, body.args[1] < 1))
        )
        sign = -ONE if concave else ONE
        terms = [(sign, body), (-sign * slope, y), (sign * (slope * centre - height), ONE)]
        tangent = [axiom("exp_tangent", y, centre)] if body.op is exp else []
        yield partial(_averaged, context, terms, given, *tangent)


def stated(context: Context, claim: Term, average: Term) -> Iterator[Callable[[], Fact]]:
    """The mean of a hypothesis about a function, such as its smoothness, at the claim's points."""
    body, given = average.args[0], average.args[1] if average.op.conditional else None
    general = (each for fact in plain_facts(context) for each in stated_by(fact))
    for statement in general if body.op is APPLY else ():
        holes, compared = statement.holes, statement.body.value in ORDERINGS
        if statement.guards or not compared or not holes or any(map(is_integer, holes)):
            continue
        points = product(*(options(statement.body, hole, holes, claim) for hole in holes))
        for values in islice((p for p in points if len({*p}) == len(p)), budgets.INSTANCES[0]):
            with suppress(Refused):
                fact = pathwise(
                    statement.fact, [(x, (), v) for x, v in zip(holes, values, strict=True)]
                )
                if tidy(body) in top_atoms(fact.claim):
                    yield partial(_averaged, context, [(ONE, gap(fact.claim))], given, fact)
