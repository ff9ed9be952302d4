"""The rules for what a block determines, for independence, and for having one law."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import product

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic import ops
from pacproof.logic.binding import forall, fresh, is_borel, opened
from pacproof.logic.domain import between, own_condition
from pacproof.logic.term import (
    TRUE,
    Term,
    conjunction,
    converges,
    disjunction,
    eq,
    implies,
    indicator,
    is_integer,
    is_number,
    is_statement,
    ne,
    negation,
)
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.independence.symbols import (
    EACH,
    IID,
    INDEPENDENT,
    ONLY,
    alike,
    apart,
    as_value,
    determined,
    general_member,
    independent,
    is_item,
    restricted,
    together,
)
from pacproof.theories.probability.outcomes import RANGED, at_outcome, is_outcomewise
from pacproof.theories.probability.rules import check_vector, known_mean
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.vectors.symbols import dot, same


def _items(*terms: Term) -> None:
    require(all(is_item(term) and not term.loose for term in terms), "not a whole item")


def _for_all(indices: Sequence[Term], condition: Term, claim: Term) -> Term:
    guarded = TRUE if claim is TRUE else implies(condition, claim)
    return reduce(lambda body, index: forall(index, body), reversed(indices), guarded)


def parts_determined(term: Term, given: Term) -> Term:
    """That `given` determines all that `term` is built from."""
    _items(term, given)
    if term.op.conditional:
        return determined(term.args[1], given)
    if term.op in (ONLY, ops.IMPLIES) and not term.args[0].random:
        return _for_all((), term.args[0], determined(term.args[1], given))
    if not term.op.binds:
        require(is_outcomewise(term), "it is built from nothing")
        borel = term.op is not ops.UNSPECIFIED or all(is_integer(a) for a in term.args if a.random)
        require(borel, "an unspecified quantity need not be a Borel function")
        return conjunction(*(determined(arg, given) for arg in term.args))
    (index, body), rest = opened(term, given), term.args[1:]
    explicit = term.op is ops.AT and not body.random and is_borel(body, index)
    require(term.op is EACH or explicit or is_outcomewise(term), "not a Borel function")
    fixed = term.op in RANGED and not any(limit.random for limit in rest)
    within = between(rest[0], index, rest[1]) if fixed else TRUE
    terms = _for_all([index], within, determined(body, given))
    return conjunction(terms, *(determined(arg, given) for arg in rest))


@rule
def composed(term: Term, given: Term) -> Fact:
    """What is built from parts that `given` determines is determined too."""
    return mint(implies(parts_determined(term, given), determined(term, given)))


@rule
def contained(block: Term, given: Term) -> Fact:
    """What determines a block determines each of its items."""
    require(block.sort == "block", "not a block")
    return mint(implies(determined(block, given), parts_determined(block, given)))


@rule
def itself(item: Term) -> Fact:
    """An item determines itself."""
    _items(item)
    return mint(determined(item, item))


@rule
def in_turn(item: Term, middle: Term, given: Term) -> Fact:
    """What determines `middle` determines all that `middle` does."""
    _items(item, middle, given)
    steps = conjunction(determined(item, middle), determined(middle, given))
    return mint(implies(steps, determined(item, given)))


@rule
def copied(item: Term, original: Term, given: Term) -> Fact:
    """A number, a vector or a proposition that surely equals a determined one is determined."""
    _items(item, original, given)
    a, b = as_value(item), as_value(original)
    equal = surely(same(a, b) if a.sort == "vector" else eq(a, b))
    return mint(implies(conjunction(equal, determined(original, given)), determined(item, given)))


@rule
def grouped(family: Term, choices: Sequence[tuple[tuple[Term, ...], Term]]) -> Fact:
    """Some members of an independent family, taken together, are independent of all the others.

    For each item, a choice gives names for its indices, and a condition that is not random.
    """
    require(family.op is INDEPENDENT and is_statement(family), "not a claim of independence")
    require(len(choices) == len(family.args), "one choice is needed for each item")
    chosen, others = [], []
    for item, (indices, condition) in zip(family.args, choices, strict=True):
        require(len({*indices}) == len(indices) == len(general_member(item)[0]), "other indices")
        require(all(i.op is ops.VAR and is_integer(i) for i in indices), "not an integer index")
        require(item.free.isdisjoint(indices), "the indices must be new")
        require(is_statement(condition) and not condition.random, "a choice must not be random")
        chosen.append(restricted(item, indices, condition))
        others.append(restricted(item, indices, negation(condition)))
    return mint(implies(family, apart(together(*chosen), together(*others))))


@rule
def coarsened(first: Term, second: Term, left: Term, right: Term) -> Fact:
    """If `left` and `right` are independent, so is what one determines of what the other does."""
    _items(first, second, left, right)
    known = conjunction(apart(left, right), determined(first, left), determined(second, right))
    return mint(implies(known, apart(first, second)))


@rule
def mutual(family: Term) -> Fact:
    """Members are mutually independent if each is independent of all the others together."""
    require(family.op is INDEPENDENT and is_statement(family), "not a claim of independence")
    conditions = []
    for place, item in enumerate(family.args):
        indices, within, member = general_member(item, family)
        names = general_member(item, family, *indices)[0]
        others = [*family.args[:place], *family.args[place + 1 :]]
        if indices:
            others.append(restricted(item, names, disjunction(*map(ne, names, indices))))
        conditions.append(_for_all(indices, within, apart(member, together(*others))))
    return mint(implies(conjunction(*conditions), family))


@rule
def independent_events(first: Term, second: Term) -> Fact:
    """Two events are independent if their probabilities multiply."""
    require(is_statement(first) and is_statement(second), "an event is a proposition")
    a, b, both = (mean(indicator(e)) for e in (first, second, conjunction(first, second)))
    return mint(implies(eq(both, a * b), apart(first, second)))


@rule
def product_mean(first: Term, second: Term) -> Fact:
    """The product of independent numbers, or vectors, that have means has that of the means."""
    if first.sort == "vector":
        check_vector(first)
        check_vector(second)
        claim = known_mean(dot(first, second), dot(mean(first), mean(second)))
    else:
        require(is_number(first) and is_number(second), "not two numbers")
        claim = known_mean(first * second, mean(first) * mean(second))
    conditions = conjunction(apart(first, second), integrable(first), integrable(second))
    return mint(implies(conditions, claim))


@rule
def identical(family: Term) -> Fact:
    """What ``iid`` means: the members are independent, and any two have one law."""
    require(family.op is IID and is_statement(family), "not a claim of iid")
    meaning = [independent(*family.args)]
    for first, second in product(family.args, repeat=2):
        left, one, a = general_member(first, family)
        right, other, b = general_member(second, family, *left)
        same_law = alike(as_value(a), as_value(b))
        meaning.append(_for_all(left + right, conjunction(one, other), same_law))
    whole = conjunction(*meaning)
    return mint(conjunction(implies(family, whole), implies(whole, family)))


@rule
def same_law(first: Term, second: Term, x: Term, function: Term) -> Fact:
    """A fixed `function` of x has one law at two terms that have one; and so one mean, if any."""
    require(not function.random, "the function must not be random")
    a, b = (at_outcome(function, x, value) for value in (first, second))
    claims = [alike(a, b)]
    if is_number(a):
        claims += [implies(integrable(one), known_mean(b, mean(a))) for one in (a, b)]
        claims.append(implies(integrable(b), converges(mean(a))))
    return mint(implies(alike(first, second), conjunction(*claims)))


@rule
def same_declaration(first: Term, second: Term) -> Fact:
    """Variables that are declared with one law, and with equal parameters, have one law."""
    law = first.law
    require(is_number(first) and is_number(second), "not a random variable")
    require(law is not None and law is second.law and not law.is_arbitrary, "not of one law")
    count = len(first.value[1].parameters)
    equal = map(eq, first.args[:count], second.args[:count])
    return mint(implies(conjunction(own_condition(first), *equal), alike(first, second)))


@rule
def same_generating_function(first: Term, second: Term) -> Fact:
    """Numbers have one law if their generating functions are finite and agree everywhere."""
    require(is_number(first) and is_number(second), "not two numbers")
    s = fresh("real", first, second, stem="s")
    a, b = exp(s * first), exp(s * second)
    agree = conjunction(integrable(a), integrable(b), eq(mean(a), mean(b)))
    return mint(implies(forall(s, agree), alike(first, second)))
