"""A sum of an arbitrary sequence as a combination of sums of monomials; and its ends, taken off."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from pacproof.kernel import (
    Fact,
    Refused,
    detach,
    discharge,
    generalize,
    instantiate,
    parts,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, tidy_arguments
from pacproof.logic.binding import LAMBDA, body_at, substitute
from pacproof.logic.term import ONE, Term, add, conjuncts, eq, implies, is_integer, variable
from pacproof.search.algebra import canonical, constant, inverses, mentions, separated, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.structured.quantifiers import Inside, inducted, inside
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import applied, function_of
from pacproof.theories.sums.rules import short_sum, split, termwise
from pacproof.theories.sums.symbols import summation

if TYPE_CHECKING:
    from pacproof.search.prove.structured.expansion import Expander

WRITTEN_OUT = 16
"""The most terms of a range that is."""

# What is proved once of these holds for any body and any limits.
TERM = variable("term'", "int->real")
INDEX, OTHER, FIRST, LAST = (variable(f"{name}'", "int") for name in ("k", "l", "first", "last"))


def instance_for(total: Term, general: Fact, more: dict[Term, Term] | None = None) -> Fact:
    body, lower, upper = total.args
    function = Term(LAMBDA, (body,), "int")
    return instantiate(general, {TERM: function, FIRST: lower, LAST: upper, **(more or {})})


def is_finite(total: Term) -> bool:
    return all(is_integer(end) and not end.random for end in total.args[1:])


def _any_sum(lower: Term = FIRST, upper: Term = LAST) -> Term:
    return summation(INDEX, applied(TERM, INDEX), lower, upper)


@cache
def _peeled(last: bool) -> Fact:
    whole = _any_sum()
    one, rest = (
        (_any_sum(LAST, LAST), _any_sum(FIRST, LAST - 1))
        if last
        else (_any_sum(FIRST, FIRST), _any_sum(FIRST + 1, LAST))
    )
    claim = implies(FIRST <= LAST, eq(whole, rest + body_at(whole, one.args[1])))
    return arithmetic(claim, [split(whole, LAST - 1 if last else FIRST), short_sum(one)])


def peeled(total: Term, last: bool = True) -> Fact:
    """If the range is not empty, the sum is that of the other terms plus its last, or its first."""
    return instance_for(total, _peeled(last))


@cache
def _counted() -> Fact:
    claim = eq(summation(INDEX, 1, FIRST, LAST), LAST - FIRST + 1)

    def facts(end: Term) -> list[Fact]:
        ones = summation(INDEX, 1, FIRST, end)
        return [peeled(ones), short_sum(ones)]

    return inducted(claim, LAST, FIRST - 1, facts)


def counted(total: Term) -> Fact:
    """Unless the range runs backwards, the sum of 1 over it is its length."""
    return instance_for(total, _counted())


def summed(
    context: Context,
    combination: Sequence[tuple[Term, Term]],
    symbol: str,
    at: Inside,
    *facts: Fact,
) -> Fact:
    """``sum of c*total symbol 0``, where the `facts` give the same of the terms `at` an index."""
    rule = termwise(combination, symbol)
    *others, everywhere = conjuncts(rule.claim.args[0])
    wanted = body_at(everywhere, at.index).args[1]
    step = at.context.conclude(wanted, *facts, opaque=inverses(wanted))
    return parts(detach(rule, at.everywhere(step), *map(context.prove, others)))[-1]


def sum_over(at: Inside, body: Term, like: Term) -> Term:
    """Over the range of `like`. Its form does not depend on the name of the index."""
    total = summation(at.index, body, *like.args[1:])
    tidy = tidy_arguments(total.rebuilt([canonical(total.args[0]), *like.args[1:]]))[0]
    return total.rebuilt([tidy.args[0], *like.args[1:]])


def split_up(expander: Expander, total: Term) -> Fact | None:
    context, (body, lower, upper) = expander.context, total.args
    if not is_finite(total):
        return None
    length = constant(upper - lower + 1)
    if length is not None and length <= WRITTEN_OUT:
        return context.use(peeled(total) if length > 0 else parts(short_sum(total))[0])
    if body is ONE:
        rule = counted(total)
        if (proof := plainly(context, rule.claim.args[0])) is None:
            raise Refused("the range may run backwards")
        return detach(rule, proof)
    at = inside(context, total)
    equation = expander.within(at.context).equation(at.body)
    standard = at.body if equation is None else equation.claim.args[1]
    sizes = [
        atom for atom in top_atoms(standard) if atom.op is absolute and mentions(standard, atom**2)
    ]
    standard = substitute(standard, {size**2: size.args[0] ** 2 for size in sizes})
    facts = [*filter(None, [equation]), *(axiom("abs", *size.args) for size in sizes)]
    pieces = [
        (coefficient, sum_over(at, monomial_term(monomial), total))
        for monomial, coefficient in separated(standard, lambda a: at.index in a.free).items()
    ]
    if pieces == [(ONE, total)]:
        return None
    combination = [(ONE, total), *((-c, piece) for c, piece in pieces)]
    fact = summed(context, combination, "==", at, *facts)
    return context.conclude(eq(total, add(*(c * piece for c, piece in pieces))), fact)


_CELL = variable("cell'", "int->int->real")
_LEFT, _RIGHT = variable("left'", "int"), variable("right'", "int")


@cache
def _swapped() -> Fact:
    cell = applied(_CELL, INDEX, OTHER)

    def rows(end: Term) -> Term:
        return summation(INDEX, summation(OTHER, cell, _LEFT, _RIGHT), FIRST, end)

    def columns(end: Term) -> Term:
        return summation(OTHER, summation(INDEX, cell, FIRST, end), _LEFT, _RIGHT)

    def each_column(condition: Term, rule: Fact, *combination: tuple[Term, Term]) -> Fact:
        total = termwise(combination, "==")
        wanted = body_at(total.claim.args[0], OTHER)
        step = generalize(arithmetic(wanted, [rule, suppose(condition)]), OTHER)
        return discharge(detach(total, step), condition)

    def facts(end: Term) -> list[Fact]:
        column, row = body_at(columns(end), OTHER), body_at(rows(end), end)
        longer = (ONE, columns(end)), (-ONE, columns(end - 1)), (-ONE, row)
        return [
            peeled(rows(end)),
            short_sum(rows(end)),
            each_column(end >= FIRST, peeled(column), *longer),
            each_column(end < FIRST, short_sum(column), longer[0]),
        ]

    claim = eq(rows(LAST), columns(LAST))
    return arithmetic(claim, [inducted(claim, LAST, FIRST - 1, facts), *facts(LAST)])


def swapped(i: Term, j: Term, cell: Term, outer: Term, inner: Term) -> Fact:
    """The sum of `cell` over i and then j is that over j and then i, in the ranges of two sums."""
    limits = zip((FIRST, LAST, _LEFT, _RIGHT), outer.args[1:] + inner.args[1:], strict=True)
    return instantiate(_swapped(), {_CELL: function_of([i, j], cell), **dict(limits)})
