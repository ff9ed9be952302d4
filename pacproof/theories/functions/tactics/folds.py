"""What follows by induction from the definitions of a product and of a maximum."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import le

from pacproof.kernel import (
    Fact,
    detach,
    discharge,
    generalize,
    instantiate,
    parts,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.logic.binding import LAMBDA, body_at, forall
from pacproof.logic.domain import between
from pacproof.logic.term import TRUE, Term, conjunction, eq, implies, negation, relation, variable
from pacproof.search.algebra import constant
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import equal_values
from pacproof.search.prove.structured.quantifiers import inducted
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.functions.rules import fold
from pacproof.theories.functions.symbols import PROD, applied, greatest, product
from pacproof.theories.sums.rules import short_sum
from pacproof.theories.sums.symbols import summation
from pacproof.theories.sums.tactics.linearity import (
    FIRST,
    INDEX,
    LAST,
    OTHER,
    TERM,
    WRITTEN_OUT,
    instance_for,
    is_finite,
    peeled,
)

_TERM, _RANGE = applied(TERM, INDEX), between(FIRST, INDEX, LAST)
_END = variable("end'", "int")


def written_out(context: Context, total: Term) -> Fact | None:
    length = constant(total.args[2] - total.args[1] + 1) if is_finite(total) else None
    if length is None or length > WRITTEN_OUT:
        return None
    shortest, longer = parts(fold(total))
    return context.use(longer if length > (total.op is not PROD) else shortest)


def up_to_last(
    each: Term, claim: Callable[[Term], Term], start: Term, facts: Callable[[Term], list[Fact]]
) -> Fact:
    """If `each` holds throughout the range, so does `claim` of the whole."""
    hypothesis = suppose(forall(INDEX, implies(_RANGE, each)))
    part = inducted(
        implies(relation(_END, "<=", LAST), claim(_END)),
        _END,
        start,
        lambda end: [specialize(hypothesis, end), *facts(end)],
    )
    whole = claim(LAST) if start is not FIRST else implies(FIRST <= LAST, claim(LAST))
    proof = arithmetic(whole, [instantiate(part, {_END: LAST}), *facts(LAST)])
    return discharge(proof, hypothesis.claim)


def _product(end: Term) -> Term:
    return product(INDEX, _TERM, FIRST, end)


@cache
def _product_sign(symbol: str) -> Fact:
    return up_to_last(
        relation(_TERM, symbol, 0),
        lambda end: relation(_product(end), symbol, 0),
        FIRST - 1,
        lambda end: [fold(_product(end))],
    )


def product_sign(total: Term, symbol: str) -> Fact:
    """If each factor is ``> 0``, ``>= 0`` or ``!= 0``, so is the product."""
    return instance_for(total, _product_sign(symbol))


@cache
def _product_as_exp() -> Fact:
    def logs(end: Term) -> Term:
        return summation(INDEX, log(_TERM), FIRST, end)

    def facts(end: Term) -> list[Fact]:
        last, rest = applied(TERM, end), logs(end - 1)
        return [
            *(fold(_product(end)), peeled(logs(end)), short_sum(logs(end))),
            *(axiom("power_exp", last, 1), axiom("exp_sum", rest, log(last))),
            *(axiom("exp_order", logs(end), other) for other in (0, rest + log(last))),
        ]

    return up_to_last(_TERM > 0, lambda end: eq(_product(end), exp(logs(end))), FIRST - 1, facts)


def product_as_exp(total: Term) -> Fact:
    """If each factor is positive, the product is the exponential of the sum of their logs."""
    return instance_for(total, _product_as_exp())


@cache
def _product_of_exps() -> Fact:
    def sides(end: Term) -> tuple[Term, Term]:
        return product(INDEX, exp(_TERM), FIRST, end), summation(INDEX, _TERM, FIRST, end)

    def facts(end: Term) -> list[Fact]:
        (whole, total), rest, last = sides(end), sides(end - 1)[1], applied(TERM, end)
        orders = (axiom("exp_order", total, other) for other in (0, rest + last))
        return [fold(whole), peeled(total), short_sum(total), axiom("exp_sum", rest, last), *orders]

    claim = eq(sides(LAST)[0], exp(sides(LAST)[1]))
    return arithmetic(claim, [inducted(claim, LAST, FIRST - 1, facts), *facts(LAST)])


def product_of_exps(total: Term) -> Fact:
    """The product of the exponentials of the terms of a sum is the exponential of that sum."""
    return instance_for(total, _product_of_exps())


def _of_each_term(
    each: Term, whole: Callable[[Term], Term], claim: Callable[[Term, Term], Term]
) -> Fact:
    """If `each` holds throughout the range, `claim` holds of any one term and the `whole`."""
    one = applied(TERM, OTHER)

    def so_far(end: Term) -> Term:
        sign = whole(end) >= 0 if each is not TRUE else TRUE
        return conjunction(sign, implies(between(FIRST, OTHER, end), claim(one, whole(end))))

    def facts(end: Term) -> list[Fact]:
        total = whole(end)
        shorter = [fold(total)] if total.op is PROD else [peeled(total), short_sum(total)]
        return [*shorter, equal_values(one, applied(TERM, end))]

    return up_to_last(each, so_far, FIRST - 1, facts)


@cache
def _term_below_sum() -> Fact:
    return _of_each_term(_TERM >= 0, lambda end: summation(INDEX, _TERM, FIRST, end), le)


@cache
def _zero_factor() -> Fact:
    fact = _of_each_term(TRUE, _product, lambda one, whole: implies(eq(one, 0), eq(whole, 0)))
    trivial = fact.claim.args[0]
    return detach(fact, generalize(arithmetic(body_at(trivial, INDEX)), INDEX))


def of_one_term(total: Term) -> Fact:
    """For any sequence, and its term at `OTHER`: a sum of such as are not negative is at least
    that term, and a product is 0 if that is.
    """
    return _zero_factor() if total.op is PROD else _term_below_sum()


_OTHER_TERM = variable("rival'", "int->real")


@cache
def _products_compared() -> Fact:
    rival = applied(_OTHER_TERM, INDEX)

    def larger(end: Term) -> Term:
        return product(INDEX, rival, FIRST, end)

    return up_to_last(
        conjunction(_TERM >= 0, relation(_TERM, "<=", rival)),
        lambda end: conjunction(_product(end) >= 0, _product(end) <= larger(end)),
        FIRST - 1,
        lambda end: [fold(_product(end)), fold(larger(end))],
    )


def products_compared(smaller: Term, larger: Term) -> Fact:
    """Over one range, factors that are not negative compare as their products do."""
    return instance_for(
        smaller, _products_compared(), {_OTHER_TERM: Term(LAMBDA, larger.args[:1], "int")}
    )


@cache
def _products_equal() -> Fact:
    rival = applied(_OTHER_TERM, INDEX)

    def other(end: Term) -> Term:
        return product(INDEX, rival, FIRST, end)

    return up_to_last(
        eq(_TERM, rival),
        lambda end: eq(_product(end), other(end)),
        FIRST - 1,
        lambda end: [fold(_product(end)), fold(other(end))],
    )


def products_equal(one: Term, other: Term) -> Fact:
    """Over one range, equal factors have equal products."""
    return instance_for(one, _products_equal(), {_OTHER_TERM: Term(LAMBDA, other.args[:1], "int")})


_COFACTOR = variable("cofactor'", "int->real")


@cache
def _product_split() -> Fact:
    factors = [applied(function, INDEX) for function in (TERM, _OTHER_TERM, _COFACTOR)]

    def split(whole: Term, one: Term, other: Term) -> Term:
        return eq(whole, one * other)

    def products(end: Term) -> list[Term]:
        return [product(INDEX, factor, FIRST, end) for factor in factors]

    return up_to_last(
        split(*factors),
        lambda end: split(*products(end)),
        FIRST - 1,
        lambda end: list(map(fold, products(end))),
    )


def product_split(whole: Term, one: Term, other: Term) -> Fact:
    """Over one range, if each factor is the product of two, so is the whole."""
    bodies = (Term(LAMBDA, part.args[:1], "int") for part in (one, other))
    return instance_for(
        whole, _product_split(), dict(zip((_OTHER_TERM, _COFACTOR), bodies, strict=True))
    )


def _greatest(end: Term) -> Term:
    return greatest(INDEX, _TERM, FIRST, end)


def _greatest_facts(end: Term) -> list[Fact]:
    return [fold(_greatest(end)), axiom("max", _greatest(end - 1), applied(TERM, end))]


@cache
def _above_each() -> Fact:
    one = applied(TERM, OTHER)
    claim = implies(between(FIRST, OTHER, LAST), one <= _greatest(LAST))
    proof = inducted(
        claim,
        LAST,
        FIRST,
        lambda end: [*_greatest_facts(end), equal_values(one, applied(TERM, end))],
    )
    return generalize(arithmetic(claim, [proof]), OTHER)


def above_each(total: Term) -> Fact:
    """A maximum is at least each of its terms."""
    return instance_for(total, _above_each())


@cache
def _attained() -> Fact:
    level = variable("level'")
    below = up_to_last(
        relation(_TERM, "<", level), lambda end: _greatest(end) < level, FIRST, _greatest_facts
    )
    absurd = instantiate(below, {level: _greatest(LAST)})
    return arithmetic(implies(FIRST <= LAST, negation(absurd.claim.args[0])), [absurd])


def attained(total: Term) -> Fact:
    """If its range is not empty, not all of the terms are below their maximum."""
    return instance_for(total, _attained())
