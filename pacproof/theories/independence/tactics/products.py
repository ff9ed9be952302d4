"""The mean of a product of independent factors, of two or over a range."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    detach,
    discharge,
    generalize,
    parts,
    specialize,
    suppose,
)
from pacproof.kernel.axioms import indicator_axiom
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import body_at, forall
from pacproof.logic.domain import between
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    ONE,
    Term,
    add,
    conjuncts,
    eq,
    implies,
    indicator,
    ne,
)
from pacproof.search.algebra import canonical, comparisons, linear, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import general
from pacproof.search.prove.stochastic.means import derived
from pacproof.search.prove.stochastic.means.expansion import (
    as_forall,
    factors,
    joined,
    opened_forall,
)
from pacproof.search.prove.stochastic.means.integrability import combined
from pacproof.search.prove.stochastic.means.steps import Average
from pacproof.search.prove.stochastic.stated.patterns import tidy
from pacproof.search.prove.stochastic.stated.statements import statements
from pacproof.search.prove.structured.quantifiers import inside, new_variable
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import PROD, product
from pacproof.theories.functions.tactics.folds import of_one_term
from pacproof.theories.independence.rules import product_mean
from pacproof.theories.independence.symbols import INDEPENDENT
from pacproof.theories.probability.rules import linear_mean
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import FIRST, INDEX, LAST, OTHER, is_finite
from pacproof.theories.vectors.symbols import DOT, TWO


def factorised(average: Average) -> Fact | None:
    if average.given is not None:
        return None
    return parts(has_mean(average.context, average.body))[-1]


def has_mean(context: Context, body: Term) -> Fact:
    """That the mean exists, and is the product of the means of independent factors."""
    for whole, rule in _rules(context, tidy(body)) if statements(context, INDEPENDENT) else ():
        with suppress(Refused):
            needs = sorted(conjuncts(rule.claim.args[0]), key=lambda c: c.op is not INDEPENDENT)
            exists, value = parts(detach(rule, *map(context.prove, needs)))
            if tidy(whole) is tidy(body):
                return conjoin(exists, value)
            equal = _equal(context, body, whole)
            own, same = parts(
                combined(context.knowing(exists), linear_mean(body, [(ONE, whole)]), equal)
            )
            return conjoin(own, context.chain(same, value))
    raise Refused("it has no independent factors")


def _rules(context: Context, body: Term) -> Iterator[tuple[Term, Fact]]:
    if body.op is DOT and all(vector.random for vector in body.args):
        yield body, product_mean(*body.args)
    if body.op is ops.POW and body.args[1] is TWO:  # a constant is independent of itself
        claims = (statement.body.args for statement in statements(context, INDEPENDENT))
        if any(len({*items}) < len(items) for items in claims):
            yield body, product_mean(body.args[0], body.args[0])
    found = factors(body)
    groups = _groups([factor for factor in found if factor.random])
    for group in groups[: len(groups) if len(groups) > 2 else len(groups) - 1]:
        one, rest = joined(group), joined([factor for factor in found if factor not in group])
        yield one * rest, product_mean(one, rest)
    if (total := _as_product(context, body)) is not None:
        yield total, derived.multiplicativity(total)


def _groups(found: list[Term]) -> list[list[Term]]:
    """Factors that share a random variable stay together."""
    groups: list[list[Term]] = []
    for factor in found:
        own = {*map(tidy, random_variables(factor))}
        near = [g for g in groups if any(own & {*map(tidy, random_variables(f))} for f in g)]
        groups = [g for g in groups if g not in near] + [[*(f for g in near for f in g), factor]]
    return groups


def _as_product(context: Context, body: Term) -> Term | None:
    index = new_variable(context, "int", body)
    if body.op is PROD:
        return body
    if body.op is ops.IND:
        if (event := as_forall(context, body.args[0])) is None:
            return None
        index, each, lower, upper = opened_forall(event)
        total = product(index, indicator(each), lower, upper)
        return total if is_finite(total) else None
    exponent = body.args[-1] if body.op in (exp, ops.POW) else ONE
    totals = [atom for atom in top_atoms(exponent) if atom.op is SUM and atom.random]
    lines = [(line[0], total) for total in totals if (line := linear(exponent, total))]
    if not lines or len({total.args[1:] for total in totals}) > 1 or not is_finite(totals[0]):
        return None
    if normal(exponent - add(*(c * total for c, total in lines))).is_zero:
        each = canonical(add(*(c * body_at(total, index) for c, total in lines)))
        return product(index, body.rebuilt([*body.args[:-1], each]), *totals[0].args[1:])
    return None


def _equal(context: Context, body: Term, whole: Term) -> Fact:
    event = as_forall(context, body.args[0]) if body.op is ops.IND and whole.op is PROD else None
    if event is None:
        # Hypotheses can only lead astray where a sum leaves an exponent, and nothing is divided.
        alone = body.op is exp and whole.op is PROD and ops.POW not in body.ops
        return (Context(context.session) if alone else context).prove(eq(body, whole), 1)
    at = inside(context, whole, body)
    each, any_product = at.body.args[0], product(INDEX, derived.ANY_TERM, FIRST, LAST)

    def throughout(claim: Term) -> Term:
        return forall(INDEX, implies(between(FIRST, INDEX, LAST), claim))

    ones = derived.along(
        whole, general(implies(throughout(eq(derived.ANY_TERM, 1)), eq(any_product, 1)))
    )
    zero = derived.along(whole, of_one_term(whole), (OTHER, at.index))
    value, place = indicator_axiom(each), body_at(event, at.index)
    one = context.conclude(
        body_at(ones.claim.args[0], at.index),
        specialize(suppose(event), at.index),
        value,
        opaque=_sides(place),
    )
    holds = discharge(detach(ones, generalize(one, at.index)), event)
    nonzero = ne(whole, 0)
    back = context.conclude(place, zero, value, suppose(nonzero), opaque=[whole, *_sides(place)])
    fails = discharge(generalize(back, at.index), nonzero)
    same = [
        context.prove(implies(*pair), 1)
        for pair in permutations(dict.fromkeys([event, body.args[0]]), 2)
    ]
    facts = [holds, fails, indicator_axiom(body.args[0]), *same]
    return context.conclude(eq(body, whole), *facts, opaque=[whole, *_sides(body.args[0])])


def _sides(claim: Term) -> list[Term]:
    return [side for part in comparisons(claim) for side in part.args if side.random]
