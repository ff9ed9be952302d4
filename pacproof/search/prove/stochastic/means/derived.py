"""Facts about means over a range, each proved once by induction, of any family and any limits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import le

from pacproof.kernel import (
    Fact,
    detach,
    discharge,
    instantiate,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.binding import bind, body_at, fresh, opened
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import (
    ONE,
    Term,
    conjunction,
    converges,
    eq,
    implies,
    random_variable,
    variable,
)
from pacproof.search.prove.axiom_instances import equal_values
from pacproof.search.prove.stochastic.abstraction.plain import general
from pacproof.search.prove.stochastic.stated.patterns import put, random_parts
from pacproof.search.prove.structured.quantifiers import Inside, inducted
from pacproof.theories.conditioning.rules import conditional_expectation
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.functions.rules import fold
from pacproof.theories.functions.symbols import MAX, PROD, applied, function_of, greatest, product
from pacproof.theories.functions.tactics.folds import products_equal, up_to_last
from pacproof.theories.independence.rules import product_mean
from pacproof.theories.independence.symbols import apart, together
from pacproof.theories.probability.rules import (
    always,
    instantiate_families,
    linear_mean,
    pathwise,
    pointwise,
)
from pacproof.theories.probability.symbols import SURELY, mean, surely
from pacproof.theories.sums.rules import short_sum, termwise
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.exceptions import general_exceptions
from pacproof.theories.sums.tactics.linearity import FIRST, INDEX, LAST, TERM, is_finite, peeled
from pacproof.theories.vectors.symbols import norm, vector_sum

_GIVEN = random_variable("given'", ops.ANY)
_CURVE = variable("curve'", "real->real")
_VECTORS = variable("vectors'", "int->vector")
_VALUE = variable("value'")
ANY_TERM = applied(TERM, INDEX)
ANY_SUM = summation(INDEX, ANY_TERM, FIRST, LAST)


def _member(index: Term) -> Term:
    return random_variable("member'", ops.ANY, index)


def along(total: Term, fact: Fact, *others: tuple[Term, Term]) -> Fact:
    """A fact about any sequence and any limits, for those of `total`, which may be random.

    Each of the `others` is a further number and its value, or a sequence and a binder.
    """
    pairs = [(FIRST, total.args[1]), (LAST, total.args[2]), *others]
    pairs += [] if total.sort == "vector" else [(TERM, total)]
    # The values may mention the very variables of the fact, while another fact is being derived.
    names = {x: variable(f"{x.name}#", x.sort) for x, _ in pairs}
    values: list[tuple[Term, tuple[Term, ...], Term]] = []
    for x, value in pairs:
        index, body = opened(value) if "->" in x.sort else (None, value)
        values.append((names[x], () if index is None else (index,), body))
    return pathwise(instantiate(fact, names), values)


def _for_family(total: Term, fact: Fact, given: Term | None = None) -> Fact:
    index, body = opened(total)
    values = {_member(index): body} | ({} if given is None else {_GIVEN: given})
    return instantiate(
        instantiate_families(fact, values), {FIRST: total.args[1], LAST: total.args[2]}
    )


def _surely_if(claim: Term, conditions: tuple[Term, ...], *facts: Fact) -> Fact:
    """That the conditions make `claim` sure, where arithmetic shows that at each outcome."""
    supposed = [pointwise(suppose(c)) if c.op is SURELY else suppose(c) for c in conditions]
    return discharge(always(arithmetic(claim, [*supposed, *facts])), *conditions)


def _sum(end: Term) -> Term:
    return summation(INDEX, _member(INDEX), FIRST, end)


def _means(end: Term) -> Term:
    return summation(INDEX, mean(_member(INDEX)), FIRST, end)


def _last_term(total: Term) -> list[Fact]:
    return [along(total, peeled(ANY_SUM)), short_sum(total)]


def _sum_facts(end: Term) -> list[Fact]:
    found = [*_last_term(_means(end))]
    longer = [(ONE, _sum(end - 1)), (ONE, _member(end))]
    for case, combination in ((le(FIRST, end), longer), (end < FIRST, [])):
        rule = linear_mean(_sum(end), combination)
        same = rule.claim.args[0].args[-1] if combination else rule.claim.args[0]
        found += [rule, _surely_if(same.args[0], (case,), *_last_term(_sum(end)))]
    return found


def _has_mean(term: Term) -> Term:
    return converges(mean(term))


@cache
def _linearity() -> Fact:
    def claim(end: Term) -> Term:
        return conjunction(_has_mean(_sum(end)), eq(mean(_sum(end)), _means(end)))

    return up_to_last(_has_mean(_member(INDEX)), claim, FIRST - 1, _sum_facts)


@cache
def _conditional_linearity() -> Fact:
    given = together(_GIVEN)

    def means(end: Term) -> Term:
        return summation(INDEX, conditional(_member(INDEX), given), FIRST, end)

    def passes(end: Term) -> Term:
        return eq(conditional(_sum(end), given), means(end))

    def facts(end: Term) -> list[Fact]:
        found, whole = _sum_facts(end), (ONE, _sum(end))
        longer = [whole, (-ONE, _sum(end - 1)), (-ONE, _member(end))]
        for case, combination in ((le(FIRST, end), longer), (end < FIRST, [whole])):
            rule = conditional_expectation(combination, "==", given)
            same, earlier = rule.claim.args[0].args[-1], [surely(passes(end - 1))]
            conditions = (case, rule.claim.args[1], *earlier[: len(combination) - 1])
            found += [
                rule,
                _surely_if(same.args[0], (case,), *_last_term(_sum(end))),
                _surely_if(passes(end), conditions, *_last_term(means(end))),
            ]
        return found

    def claim(end: Term) -> Term:
        return conjunction(_has_mean(_sum(end)), surely(passes(end)))

    return up_to_last(_has_mean(_member(INDEX)), claim, FIRST - 1, facts)


def linearity(total: Term, given: Term | None = None) -> Fact:
    """If each term of a finite sum has a mean, the sum has one, which is the sum of theirs."""
    return _for_family(total, _linearity() if given is None else _conditional_linearity(), given)


@cache
def _multiplicativity() -> Fact:
    def whole(end: Term) -> Term:
        return product(INDEX, _member(INDEX), FIRST, end)

    def means(end: Term) -> Term:
        return product(INDEX, mean(_member(INDEX)), FIRST, end)

    def facts(end: Term) -> list[Fact]:
        rest, last = whole(end - 1), _member(end)
        found = [fold(means(end)), product_mean(rest, last)]
        for case, value in ((le(FIRST, end), rest * last), (end < FIRST, ONE)):
            rule = linear_mean(whole(end), [(ONE, value)])
            found += [rule, _surely_if(eq(whole(end), value), (case,), fold(whole(end)))]
        return found

    def claim(end: Term) -> Term:
        return conjunction(_has_mean(whole(end)), eq(mean(whole(end)), means(end)))

    each = conjunction(_has_mean(_member(INDEX)), apart(whole(INDEX - 1), _member(INDEX)))
    return up_to_last(each, claim, FIRST - 1, facts)


def multiplicativity(total: Term) -> Fact:
    """If each factor has a mean and is independent of those before, the means multiply."""
    return _for_family(total, _multiplicativity())


def with_terms(total: Term, at: Inside, equation: Fact) -> Fact:
    """That a sum or a product keeps its value with the right side of `equation` for its terms."""
    sides = equation.claim.args
    other = bind(total.op, at.index, sides[1], *total.args[1:])
    if total.op is PROD:
        return detach(products_equal(total, other), at.everywhere(equation))
    rule = termwise([(ONE, total), (-ONE, other)], "==")
    each = arithmetic(body_at(rule.claim.args[0], at.index).args[1], [equation], opaque=sides)
    return arithmetic(eq(total, other), [detach(rule, at.everywhere(each))], opaque=(total, other))


@cache
def _as_power() -> Fact:
    def sides(end: Term) -> tuple[Term, Term]:
        return product(INDEX, _VALUE, FIRST, end), _VALUE ** (end - FIRST + 1)

    def facts(end: Term) -> list[Fact]:
        longer = general(implies(INDEX >= 0, eq(_VALUE ** (INDEX + 1), _VALUE**INDEX * _VALUE)))
        return [fold(sides(end)[0]), instantiate(longer, {INDEX: end - FIRST})]

    return inducted(eq(*sides(LAST)), LAST, FIRST - 1, facts)


def as_power(total: Term) -> Fact:
    """Unless its range runs backwards, a product of equal factors is a power."""
    return instantiate(_as_power(), dict(zip((_VALUE, FIRST, LAST), total.args, strict=True)))


def except_at(total: Term, other: Term, places: Sequence[Term]) -> Fact:
    """As for any two sums, though these may be random."""
    fact, rival, names = general_exceptions(len(places))
    return along(total, fact, (rival, other), *zip(names, places, strict=True))


@cache
def _at_the_largest() -> Fact:
    each = applied(_CURVE, ANY_TERM)

    def sides(end: Term) -> tuple[Term, Term]:
        return applied(_CURVE, greatest(INDEX, ANY_TERM, FIRST, end)), summation(
            INDEX, each, FIRST, end
        )

    def facts(end: Term) -> list[Fact]:
        (value, total), (before, rest), last = sides(end), sides(end - 1), applied(TERM, end)
        same = (equal_values(value, other) for other in (before, applied(_CURVE, last)))
        largest = [fold(value.args[1]), axiom("max", before.args[1], last)]
        return [*largest, *same, peeled(total), short_sum(total), short_sum(rest)]

    def claim(end: Term) -> Term:
        return conjunction(le(*sides(end)), sides(end)[1] >= 0)

    whole = up_to_last(each >= 0, claim, FIRST, facts)
    conditions = conjunction(whole.claim.args[0], FIRST <= LAST)
    return arithmetic(implies(conditions, le(*sides(LAST))), [whole])


def at_the_largest(term: Term) -> Fact | None:
    """If `term` is a function of a random maximum, and is not negative at any of its terms, it is
    at most the sum over those.
    """
    x = fresh("real", term)
    for total in (part for part in random_parts(term) if part.op is MAX and is_finite(part)):
        if not (curve := put(term, total, x)).random and not ENCLOSING & curve.ops:
            return along(total, instantiate(_at_the_largest(), {_CURVE: function_of([x], curve)}))
    return None


def triangle(total: Term) -> Fact:
    """The norm of a sum of vectors is at most the sum of their norms."""
    each = applied(_VECTORS, INDEX)
    whole, norms = (
        norm(vector_sum(INDEX, each, FIRST, LAST)),
        summation(INDEX, norm(each), FIRST, LAST),
    )
    return along(total, general(whole <= norms), (_VECTORS, total))
