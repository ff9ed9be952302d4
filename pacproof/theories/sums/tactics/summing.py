"""From what holds at each index of a range to what holds of the sum, or of the product."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, permutations

from pacproof.kernel import Fact, Refused, conjoin, detach, discharge, require, specialize
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.signature import Op
from pacproof.logic.term import (
    ONE,
    Term,
    conjunction,
    eq,
    implies,
    relation,
)
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, canonical, gap, mentions, roots
from pacproof.search.context import Context
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.quantifiers import Inside, at_home, inside
from pacproof.search.prove.structured.scalars import Abstraction
from pacproof.search.structure import has_structure
from pacproof.theories.elementary.symbols import absolute, exp, log
from pacproof.theories.functions.symbols import MAX, PROD, product
from pacproof.theories.functions.tactics import folds
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.exceptions import single_term
from pacproof.theories.sums.tactics.linearity import is_finite, summed

_OTHER_SIGNS: dict[Op, tuple[str, ...]] = {SUM: ("<=", "<"), PROD: ("!=",)}


def _totals(ground: Ground, *kinds: Op) -> list[Term]:
    return [total for total in ground.seen(*kinds) if is_finite(total) and has_structure(total)]


def signs(ground: Ground) -> None:
    for total in _totals(ground, SUM, PROD, MAX):
        if ground.once("sign", total):
            found = at_home(ground.context, total, "sign", partial(_signs, total))
            ground.add(*found or (), quiet=True)


def _signs(total: Term, context: Context) -> list[Fact]:
    at = inside(context, total)
    terms, found = Ground(at.context, at.body >= 0, light=True).deepen(0), list[Fact]()
    for symbols in ((">=", ">"), _OTHER_SIGNS.get(total.op, ())):
        for symbol in symbols:
            if (each := terms.attempt(relation(at.body, symbol, 0))) is None:
                break
            with suppress(Refused):
                found.append(_sign_of_whole(context, total, symbol, at, each))
            if symbol == ">":
                return found
    return found


def _sign_of_whole(context: Context, total: Term, symbol: str, at: Inside, each: Fact) -> Fact:
    if total.op is MAX:
        firsts = (
            specialize(f, total.args[1]) for f in (folds.above_each(total), at.everywhere(each))
        )
        claim = implies(total.args[1] <= total.args[2], relation(total, symbol, 0))
        return context.conclude(claim, *firsts)
    if total.op is PROD:
        return detach(folds.product_sign(total, symbol), at.everywhere(each))
    return _added_up(context, total, symbol, at, each)


def _added_up(context: Context, total: Term, symbol: str, at: Inside, *each: Fact) -> Fact:
    """A strict comparison is on the condition that there is a term."""
    if symbol not in "<>":
        return summed(context, [(ONE, total)], symbol, at, *each)
    nonempty = total.args[1] <= total.args[2]
    return discharge(
        summed(context.assuming(nonempty), [(ONE, total)], symbol, at, *each), nonempty
    )


def _ranges(ground: Ground) -> Iterator[tuple[Inside, Ground, list[Term]]]:
    """For each range, what is known at an index about the bodies that run over it."""
    groups: dict[tuple[Term, ...], list[Term]] = {}
    for total in _totals(ground, SUM, PROD, MAX):
        if total in ground.spoken_of:
            groups.setdefault(total.args[1:], []).append(total)
    for totals in groups.values():
        at = inside(ground.context, totals[0], ground.claim, *totals)
        bodies = conjunction(*(body_at(total, at.index) >= 0 for total in totals))
        make = partial(Ground, at.context, bodies, (ground, at.index))
        yield at, ground.context.memo(("range", ground.claim, bodies), make).deepen(0), totals


def _add_up(ground: Ground, at: Inside, like: Term, fact: Fact) -> None:
    claim = fact.claim
    if claim.op is ops.REL and claim.value != "!=" and at.index in claim.free:
        total = summation(at.index, claim.args[0] - claim.args[1], *like.args[1:])
        with suppress(Refused):
            for symbol in dict.fromkeys([claim.value[0] + "=", claim.value]):
                ground.add(_added_up(ground.context, total, symbol, at, fact), quiet=True)


def hypotheses(ground: Ground) -> None:
    """Sum each instance that the bodies call for."""
    for at, terms, totals in _ranges(ground):
        found = [fact for claim, fact in terms.facts.items() if claim in terms.given]
        for total in totals if terms.substitutions else ():
            body = body_at(total, at.index)
            if total.op is SUM and terms.standard(body) is not terms.expander.value(body):
                found += filter(None, [terms.attempt(eq(body, terms.standard(body)))])
        for fact in found:
            if has_structure(fact.claim) and ground.once("summed", fact.claim):
                _add_up(ground, at, totals[0], fact)


def simplified_terms(ground: Ground) -> None:
    """Split the logs, roots and powers in a body, as far as the signs there allow."""
    for total in _totals(ground, PROD):
        at = inside(ground.context, total)
        if ground.once("as exp", total) and (each := at.context.attempt(at.body > 0)):
            ground.add(detach(folds.product_as_exp(total), at.everywhere(each)))
    for total in ground.atoms(SUM):
        if is_finite(total) and has_structure(total) and ground.once("simplified", total):
            found = at_home(ground.context, total, "simplified", partial(_simplified, total))
            ground.add(*filter(None, [found]), quiet=True)


def single_terms(ground: Ground) -> None:
    """A sum whose terms have the indicator that the index is k has no other term than the kth."""
    for total in ground.atoms(SUM):
        if ground.once("single", total):
            ground.add(*single_term(ground.context, total, ground.standard))


def split_products(ground: Ground) -> None:
    """Write a product as two that the claim speaks of, or as one of them and a power."""
    totals = [total for total in ground.seen(PROD) if is_finite(total)]
    for whole, one in permutations(totals, 2):
        if whole.args[1:] == one.args[1:] and ground.once("split", whole, one):
            at = inside(ground.context, whole, one)
            rest = canonical(at.body / body_at(one, at.index))
            others = (t for t in totals if canonical(body_at(t, at.index)) is rest)
            other = next(others, product(at.index, rest, *whole.args[1:]))
            if other.args[1:] == whole.args[1:] and (other in totals or at.index not in rest.free):
                factor = body_at(one, at.index) * body_at(other, at.index)
                if each := at.context.attempt(eq(at.body, factor)):
                    ground.add(detach(folds.product_split(whole, one, other), at.everywhere(each)))


def factors(ground: Ground) -> None:
    """Compare a product with another, with an exponential, or with that of larger factors."""
    for at, terms, totals in _ranges(ground):
        products = [total for total in totals if total.op is PROD]
        exponents = list(_exponents(ground, at, totals[0])) if products else []
        for total in products:
            body = body_at(total, at.index)
            rivals = [body_at(other, at.index) for other in products if other is not total]
            rivals += map(exp, exponents)
            for rival in rivals or islice(_bounded(terms, at, terms.standard(body)), 2):
                if ground.once("factors", frozenset((body, rival))):
                    ground.add(*_compared(terms, at, total, body, rival))
        for exponent in exponents:
            ground.add(
                folds.product_of_exps(summation(at.index, exponent, *totals[0].args[1:])),
                quiet=True,
            )


def _exponents(ground: Ground, at: Inside, like: Term) -> Iterator[Term]:
    """The terms of each exponent in the goal, if that is taken as one sum over the range."""
    count = like.args[2] - like.args[1] + 1
    for atom in (atom for atom in all_atoms(ground.goal) if atom.op is exp):
        sums = (a for a in all_atoms(atom) if a.op is SUM and a.args[1:] == like.args[1:])
        each = {total: count * body_at(total, at.index) for total in sums}
        share = canonical(substitute(atom.args[0], each) / count)
        if count.free.isdisjoint(share.free):
            yield share


def _compared(terms: Ground, at: Inside, like: Term, one: Term, other: Term) -> Iterator[Fact]:
    for low, high in ((one, other), (other, one)):
        with suppress(Refused):
            if is_plausible(at.context, conjunction(low >= 0, low <= high)):
                each = conjoin(terms.searched(low >= 0, 0), terms.searched(low <= high, 2))
                pair = (product(at.index, factor, *like.args[1:]) for factor in (low, high))
                yield detach(folds.products_compared(*pair), at.everywhere(each))


def _simplified(total: Term, context: Context) -> Fact | None:
    at = inside(context, total)
    with suppress(Refused):
        if any(atom.op in (log, exp, absolute, ops.POW, ops.IND) for atom in all_atoms(at.body)):
            terms = Ground(at.context, at.body >= 0, light=True).deepen(0)
            question = Abstraction(at.context, at.body, terms.facts.values(), prune=True)
            if equation := question.in_standard_form():
                difference = summation(at.index, at.body - equation.claim.args[1], *total.args[1:])
                return summed(context, [(ONE, difference)], "==", at, equation)
    return None


def bounded_terms(ground: Ground) -> None:
    """Put for a value in a body a bound on it, if the body moves one way with that value."""
    for at, terms, totals in _ranges(ground):
        for total in (total for total in totals if total.op is SUM):
            body = terms.standard(body_at(total, at.index))
            for other in islice(_bounded(terms, at, body), budgets.INSTANCES[0]):
                for symbol in ("==", "<=", ">=") if ground.once("bounded", body, other) else ():
                    with suppress(Refused):
                        claim = relation(body, symbol, other)
                        require(is_plausible(at.context, claim), "false of an example")
                        _add_up(ground, at, total, terms.searched(claim, 0))
                        break


def _bounded(terms: Ground, at: Inside, body: Term) -> Iterator[Term]:
    known = [c for c in terms.facts if c in terms.given and c.op is ops.REL and c.value != "!="]
    for atom in (a for a in all_atoms(body) if at.index in a.free):
        for claim in known:
            for bound in roots(gap(claim), atom, False) if mentions(claim, atom) else ():
                yield substitute(body, {atom: bound})
