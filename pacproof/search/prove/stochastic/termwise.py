"""Comparing sums or products of means term by term, with all that can be proved of one term."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused, conjoin, detach, parts, require
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.term import ONE, ZERO, Term, add, relation
from pacproof.search.algebra import canonical, gap, grouped, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic.averaging import symbol_of
from pacproof.search.prove.structured.quantifiers import inside
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import PROD, product
from pacproof.theories.functions.tactics.folds import products_compared
from pacproof.theories.independence.tactics import products
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import counted, is_finite, summed


def moves(context: Context, claim: Term) -> Iterator[Move]:
    if claim.op is not ops.REL or claim.value == "!=":
        return
    if _ranges(claim):
        yield Move("term by term", partial(sums, context, claim))
    low, high = claim.args if claim.value == "<=" else claim.args[::-1]
    if claim.value in ("<=", ">=") and low.op in (PROD, MEAN) and high.op in (PROD, exp):
        with suppress(Refused):
            same = [] if low.op is PROD else parts(products.has_mean(context, low.args[0]))[1:]
            total = same[0].claim.args[1] if same else low
            if total.op is PROD:
                yield Move(
                    "factor by factor", partial(_products, context, claim, total, high, same)
                )


def _ranges(claim: Term) -> list[tuple[Term, ...]]:
    totals = (a for a in top_atoms(claim) if a.op is SUM and MEAN in a.ops and is_finite(a))
    return [total.args[1:] for total in totals]


def sums(context: Context, claim: Term, depth: int) -> Fact:
    """What stands beside the sums is shared out equally among their terms."""
    require(len(set(ranges := _ranges(claim))) == 1, "the ranges differ")
    groups = grouped(gap(claim), lambda atom: atom.op is SUM and atom.args[1:] == ranges[0])
    rest, facts = groups.pop((), ZERO), list[Fact]()
    if not groups or any([k for _, k in monomial] != [1] for monomial in groups):
        raise Refused("it is not linear in the sums")
    combination = [(c, monomial[0][0]) for monomial, c in groups.items()]
    if rest is not ZERO:
        ones, count = combination[0][1].rebuilt([ONE, *ranges[0]]), ranges[0][1] - ranges[0][0] + 1
        combination.append((canonical(rest / count), ones))
        facts = [context.evident(count >= 1), counted(ones)]
    at, mark = inside(context, combination[0][1], claim), len(context.session.trail)
    terms = add(*(c * body_at(total, at.index) for c, total in combination))
    each = at.context.prove(relation(terms, symbol_of(claim), 0), depth)
    words: Parts = ("Compare term by term: ", each.claim, " where ", at.guard, ".")
    context.session.remark(mark, partial(tuple, words))
    return context.conclude(claim, summed(context, combination, symbol_of(claim), at, each), *facts)


def _products(
    context: Context, claim: Term, low: Term, high: Term, known: list[Fact], depth: int
) -> Fact:
    at = inside(context, low, high)
    if high.op is exp:
        shares = product(at.index, exp(_share(high.args[0], low, at.index)), *low.args[1:])
        known, high = [*known, context.prove(shares <= high, 1)], shares
    require(low.args[1:] == high.args[1:], "the ranges differ")
    sign, order = at.body >= 0, at.body <= body_at(high, at.index)
    each = conjoin(*(at.context.attempt(c) or at.context.prove(c, depth) for c in (order, sign)))
    whole = detach(products_compared(low, high), at.everywhere(conjoin(*parts(each)[::-1])))
    return context.conclude(claim, whole, *known, opaque=(low, high))


def _share(exponent: Term, like: Term, index: Term) -> Term:
    """The term at `index`, if `exponent` is taken as one sum over the range."""
    count = like.args[2] - like.args[1] + 1
    totals = (a for a in top_atoms(exponent) if a.op is SUM and a.args[1:] == like.args[1:])
    each = {total: count * body_at(total, index) for total in totals}
    return canonical(substitute(canonical(exponent), each) / count)
