"""A step that does one routine thing to sums: adds up an earlier step, swaps, or picks a term."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused, parts, require
from pacproof.logic import ops
from pacproof.logic.term import ONE, ZERO, Term, is_integer
from pacproof.search.algebra import all_atoms, canonical, gap, grouped, inverses
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.axiom_instances import defining
from pacproof.search.prove.stochastic.stated.statements import stated_by
from pacproof.search.prove.structured.quantifiers import inside
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.exceptions import single_term
from pacproof.theories.sums.tactics.linearity import counted, is_finite, summed, swapped


def _is_sum(term: Term) -> bool:
    return term.op is SUM and is_finite(term)


def added_up(context: Context, claim: Term) -> Fact:
    """A comparison of sums over one range, whose terms an earlier step compares."""
    require(claim.op is ops.REL and claim.value in ("<=", "==", ">="), "not a weak comparison")
    groups = grouped(gap(claim), _is_sum)
    rest, known = groups.pop((), ZERO), list[Fact]()
    require(all([k for _, k in monomial] == [1] for monomial in groups), "it is not linear")
    totals = [(c, monomial[0][0]) for monomial, c in groups.items()]
    require(len({total.args[1:] for _, total in totals}) == 1, "the ranges differ")
    first = totals[0][1]
    if rest is not ZERO:
        count, ones = first.args[2] - first.args[1] + 1, first.rebuilt([ONE, *first.args[1:]])
        share, forwards = canonical(rest / count), plainly(context, count >= 0)
        if forwards is None or not {*inverses(share)} <= {*inverses(rest)}:
            raise Refused("the rest is not plainly shared out")
        totals, known = [*totals, (share, ones)], [counted(ones), forwards]
    at, symbol = inside(context, first, claim), "==" if claim.value == "==" else ">="
    general = (each for fact in reversed(context.lemmas) for each in stated_by(fact))
    for statement in (each for each in general if [*map(is_integer, each.holes)] == [True]):
        with suppress(Refused):
            term = statement.at(at.context, {statement.holes[0]: at.index})
            fact = context.conclude(claim, summed(context, totals, symbol, at, term), *known)
            context.session.methods.append("term by term")
            words: Parts = ("Compare term by term: ", term.claim, " where ", at.guard, ".")
            context.session.remark(len(context.session.trail), partial(tuple, words))
            return fact
    raise Refused("no step compares the terms")


def in_the_other_order(context: Context, claim: Term) -> Fact:
    """An equation between a double sum and the same with its ranges swapped."""
    require(claim.value == "==" and all(map(_is_sum, claim.args)), "not an equation of sums")
    at = inside(context, claim.args[0], claim)
    require(_is_sum(inner := at.body), "not a double sum")
    require(not any(at.index in end.free for end in inner.args[1:]), "not over a rectangle")
    deeper = inside(at.context, inner, claim)
    return context.conclude(
        claim, swapped(at.index, deeper.index, deeper.body, claim.args[0], inner)
    )


def by_its_one_term(context: Context, claim: Term) -> Fact:
    """An equation about a sum whose terms have the indicator of one index."""
    require(claim.value == "==", "not an equation")
    for total in filter(_is_sum, claim.args):
        for found in single_term(context.entering("aside"), total, lambda k: k):
            rule, nothing = parts(found)
            term = context.entering("aside").use(rule)
            events = (
                f for atom in all_atoms(term.claim) if atom.op is ops.IND for f in defining(atom)
            )
            return context.conclude(claim, term, nothing, *events)
    raise Refused("no term is picked")
