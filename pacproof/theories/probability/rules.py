"""The rules for means and for what holds with probability 1, whatever the laws are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pacproof.kernel.fact import Fact, derive, genuine, mint, require, rule
from pacproof.logic.binding import bind, body_at, forall, opened
from pacproof.logic.domain import between, is_infinite, own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import Law
from pacproof.logic.term import (
    INF,
    NEG_INF,
    ONE,
    ORDERINGS,
    TRUE,
    Term,
    add,
    conjunction,
    converges,
    eq,
    implies,
    is_fixed,
    is_integer,
    is_number,
    is_statement,
    relation,
)
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.evaluation import replace_outcome
from pacproof.theories.probability.families import check_families, with_families
from pacproof.theories.probability.outcomes import along_outcome, is_jointly_measurable, pushed_in
from pacproof.theories.probability.symbols import SURELY, integrable, mean, surely
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import dimension, dot, lies_in


def _means(combination: Sequence[tuple[Term, Term]]) -> Term:
    return add(*(c * (mean(body) if body.random else body) for c, body in combination))


@rule
def expectation(combination: Sequence[tuple[Term, Term]], symbol: str) -> Fact:
    """What surely holds of ``sum of c*body`` holds of ``sum of c*Mean(body)``."""
    require(symbol in ORDERINGS, "not an order")
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(is_number(body) for _, body in combination), "a mean is of a number")
    bodies = relation(add(*(c * body for c, body in combination)), symbol, 0)
    conditions = conjunction(*(integrable(body) for _, body in combination), surely(bodies))
    return mint(implies(conditions, relation(_means(combination), symbol, 0)))


@rule
def linear_mean(body: Term, combination: Sequence[tuple[Term, Term]]) -> Fact:
    """What surely equals ``sum of c*g``, for integrable g, has the mean ``sum of c*Mean(g)``."""
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    require(all(map(is_number, (body, *(g for _, g in combination)))), "a mean is of a number")
    same = surely(eq(body, add(*(c * g for c, g in combination))))
    conditions = conjunction(*(integrable(g) for _, g in combination), same)
    return mint(implies(conditions, known_mean(body, _means(combination))))


@rule
def null_mean(body: Term) -> Fact:
    """What is never negative and has mean 0 is surely 0."""
    require(is_number(body), "a mean is of a number")
    conditions = conjunction(integrable(body), surely(body >= 0), mean(body) <= 0)
    return mint(implies(conditions, surely(eq(body, 0))))


@rule
def dominated(body: Term, bounds: Sequence[tuple[Term, Term]]) -> Fact:
    """What is surely at most ``sum of c*|g|`` in size, for integrable g, is integrable."""
    require(all(is_fixed(c) for c, _ in bounds), "a random coefficient")
    small = surely(absolute(body) <= add(*(c * absolute(g) for c, g in bounds)))
    conditions = conjunction(*(integrable(g) for _, g in bounds), small)
    return mint(implies(conditions, converges(mean(body))))


@rule
def tonelli(total: Term, values: Sequence[tuple[Term, Term]], bound: Term) -> Fact:
    """A mean passes a series or an integral of what is not negative, and one side has the other.

    Each of `values` pairs a variable of `total` with the random term that it stands for. The total
    of the means converges if `bound`, which runs over the same range, does and has larger terms.
    """
    require(total.op in (SUM, INTEGRAL) and is_number(total), "not a sum or an integral")
    require(is_fixed(bound) and bound.op is total.op, "the bound is of another kind")
    _, lower, upper = total.args
    require(bound.args[1:] == (lower, upper), "the ranges differ")
    require(lower is not INF and upper is not NEG_INF, "the limits are reversed")
    require(all(x not in lower.free | upper.free for x, _ in values), "the limits are random")
    require(total.op is INTEGRAL or (is_integer(lower) and upper is INF), "not a series")
    index, body = opened(total, bound, *values)
    require(is_jointly_measurable(body, index), "not a measurable function of index and outcome")
    given = [(x, (), value) for x, value in values]
    term, whole, finite = (along_outcome(part, given) for part in (body, total, converges(total)))
    outer = bind(total.op, index, mean(term), lower, upper)

    def throughout(claim: Term) -> Term:
        inside = between(lower, index, upper, strict=total.op is INTEGRAL)
        return forall(index, implies(inside, claim))

    ordered = TRUE if is_infinite(lower) or is_infinite(upper) else lower <= upper
    conditions = conjunction(ordered, throughout(conjunction(integrable(term), surely(term >= 0))))
    claim = conjunction(converges(outer), surely(finite), known_mean(whole, outer))
    bounded = conjunction(converges(bound), throughout(mean(term) <= body_at(bound, index)))
    averaged = conjunction(surely(finite), converges(mean(whole)))
    return mint(implies(conditions, conjunction(implies(bounded, claim), implies(averaged, claim))))


def check_vector(vector: Term) -> None:
    """Only one that has the same dimension at every outcome has a mean."""
    require(vector.sort == "vector" and not vector.loose, "not a vector")
    size = dimension(vector)
    require(size is not None and is_fixed(size) and lies_in(vector, size), "no fixed dimension")


@rule
def vector_mean(vector: Term, other: Term) -> Fact:
    """The inner product with a fixed vector passes through a mean. This defines that mean."""
    check_vector(vector)
    require(other.sort == "vector" and not other.random, "the other vector must be fixed")
    return mint(
        implies(integrable(vector), known_mean(dot(vector, other), dot(mean(vector), other)))
    )


def about(variable: Term, claim: Term, *fixed: Term) -> Term:
    """That `claim` holds if the parameters of `variable` are valid."""
    require(all(map(is_fixed, fixed)), "must not be random")
    return implies(own_condition(variable), claim)


def parameters_of(variable: Term, law: Law) -> tuple[Term, ...]:
    require(variable.law is law, f"not a {law} variable")
    require(is_number(variable), "a whole family, which has no joint law")
    return variable.args[: len(law.parameters)]


def outcome_function(body: Term, variable: Term, value: Term) -> Term:
    """`body`, which must be a function of `variable` alone, where that has the fixed `value`."""
    require(is_number(body) and random_variables(body) == [variable], "not a function of it alone")
    return pushed_in(replace_outcome(body, variable, value))


def check_order(order: int) -> None:
    require(type(order) is int and 1 <= order <= 16, "the order is 1 to 16")


def written_out(body: Term, total: Term, scale: Term = ONE) -> Term:
    """That `body` has a mean just if `total` converges, and that it is then `scale` times that."""
    forth = implies(converges(total), known_mean(body, scale * total))
    return conjunction(forth, implies(converges(mean(body)), converges(total)))


def known_mean(body: Term, value: Term) -> Term:
    return conjunction(converges(mean(body)), eq(mean(body), value))


@rule
def always(fact: Fact) -> Fact:
    """From ``G |- A``, ``G |- A with probability 1``, if nothing in G is random."""
    require(not any(h.random for h in fact.hypotheses), "a hypothesis is random")
    return derive(surely(fact.claim), [fact])


@rule
def pointwise(fact: Fact) -> Fact:
    """From ``A with probability 1``, ``A``."""
    require(fact.claim.op is SURELY, "not a statement about all outcomes")
    return derive(fact.claim.args[0], [fact])


@rule
def instantiate_families(fact: Fact, values: Mapping[Term, Term]) -> Fact:
    """Put a term for each member of some families, in the hypotheses and the claim at once.

    A key is a member whose arguments are variables, and its value may mention those.
    """
    genuine(fact)
    check_families(values)
    hypotheses = (with_families(hypothesis, values) for hypothesis in fact.hypotheses)
    return mint(with_families(fact.claim, values), hypotheses, fact.rests_on)


@rule
def pathwise(fact: Fact, values: Sequence[tuple[Term, tuple[Term, ...], Term]]) -> Fact:
    """What holds of all numbers, vectors and sequences holds of random ones, at each outcome.

    Each of the `values` is a variable, its integer parameters, and the term that it stands for.
    """
    genuine(fact)
    variables = {variable for variable, _, _ in values}
    require(not fact.claim.random, "uncountably many null sets")
    require(all(variables.isdisjoint(h.free) for h in fact.hypotheses), "free in a hypothesis")
    return derive(along_outcome(fact.claim, values), [fact])


@rule
def unfolded(term: Term) -> Fact:
    """A function at a random argument is its formula with that argument, outside its means."""
    require(is_number(term) or is_statement(term), "not a number or a proposition")
    new = pushed_in(term)
    if term.is_proposition:
        return mint(conjunction(implies(new, term), implies(term, new)))
    return mint(eq(term, new))
