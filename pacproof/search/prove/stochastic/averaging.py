"""A claim that is linear in means holds if it holds outcome by outcome."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused, require
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import bind, opened
from pacproof.logic.term import ONE, Term, add, relation
from pacproof.search import budgets
from pacproof.search.algebra import gap, mentions, separated, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.stochastic import convexity, lemmas, links
from pacproof.search.prove.stochastic.abstraction import outcomes
from pacproof.search.prove.stochastic.means import standard
from pacproof.search.prove.stochastic.means.integrability import combined
from pacproof.search.prove.stochastic.means.steps import at_an_outcome
from pacproof.search.prove.stochastic.stated.patterns import tidy
from pacproof.search.prove.stochastic.stated.statements import sure, surely_holds
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.theories.conditioning.rules import conditional_expectation, total_mean
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.conditioning.tactics import generating
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.rules import expectation
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM

Combination = list[tuple[Term, Term]]


def symbol_of(claim: Term) -> str:
    """How its `gap` compares with 0."""
    return {"<": ">", "<=": ">="}.get(claim.value, claim.value)


def bodies(f: Term) -> Combination:
    """`f` as a combination of means, by their bodies. A mean inside another counts as a number."""
    atoms = [a for a in top_atoms(f) if a.op is MEAN or (a.op is SUM and MEAN in a.ops)]
    outer = [a for a in atoms if not any(b is not a and mentions(b, a) for b in atoms)]
    found = []
    for monomial, c in separated(f, outer.__contains__).items():
        if len(monomial) != 1 or monomial[0][1] != 1:
            found.append((c * monomial_term(monomial), ONE))
        elif (atom := monomial[0][0]).op is MEAN:
            found.append((c, atom.args[0]))
        else:
            index, term = opened(atom)
            inner = add(*(d * body for d, body in bodies(term)))
            found.append((c, bind(SUM, index, inner, *atom.args[1:])))
    return found


def moves(context: Context, claim: Term, depth: int) -> Iterator[Move]:
    if claim.op is ops.REL and claim.value != "!=":
        for form in dict.fromkeys([gap(claim), standard.form(context, gap(claim))][: 1 + depth]):
            with suppress(Refused):
                found = bodies(form)
                if any(body.random for _, body in found):
                    yield Move(
                        "outcome by outcome", partial(_averaged, context, claim, found, depth)
                    )


def of_statements(context: Context, claim: Term) -> Iterator[Move]:
    """For a claim that only takes the means in what is stated, before any mean is worked out."""
    stated = [s for s in sure(context) if s.body.op is ops.REL and s.body.value != "!="]
    if claim.op is not ops.REL or claim.value == "!=" or not stated:
        return
    with suppress(Refused):
        found = bodies(gap(claim))
        whole = add(*(c * body for c, body in found))
        for fact in (fact for statement in stated for fact in statement.about(context, whole)):
            given = {tidy(x.args[0]): x for x in top_atoms(fact.claim) if x.op is CONDITIONAL}
            terms = [(c, given.get(tidy(body), body)) for c, body in found]
            if normal(gap(fact.claim) - add(*(c * body for c, body in terms))).is_zero:
                yield Move("outcome by outcome", partial(_of_fact, context, claim, terms, fact))


def _of_fact(context: Context, claim: Term, terms: Combination, fact: Fact, _: int) -> Fact:
    means = combined(context, expectation(terms, symbol_of(claim)), fact)
    towers = [context.use(total_mean(*x.args)) for _, x in terms if x.op is CONDITIONAL]
    words: Parts = ("Take expectations in ", fact.claim, ".")
    context.session.remark(len(context.session.trail), partial(tuple, words))
    return context.conclude(claim, means, *towers)


def _averaged(context: Context, claim: Term, found: Combination, depth: int, _: int) -> Fact:
    rule, session = expectation(found, symbol_of(claim)), context.session
    each, mark = (
        relation(add(*(c * body for c, body in found)), symbol_of(claim), 0),
        len(session.trail),
    )
    require(
        not 0 < depth < budgets.BEYOND_EXAMPLES or is_plausible(context, each),
        "false of an example",
    )
    fact = combined(context, rule, context.prove(each, depth))
    words: Parts = ("Take expectations in ", each, ".")
    session.remark(mark, partial(tuple, words))
    with suppress(Refused):
        return context.conclude(claim, fact)
    return links.from_means(context, claim, 0, 0, fact)


def conditional_moves(context: Context, claim: Term, depth: int) -> Iterator[Move]:
    """For a comparison that has conditional means in it, and is to hold at each outcome."""
    atoms = [atom for atom in top_atoms(claim) if atom.op is CONDITIONAL]
    yield Move("", lambda _: outcomes.prove(context, claim, 0))
    for atom in atoms if depth else ():
        for method, find in _bounds(context, claim, atom, depth):
            yield Move(method, partial(_knowing, context, claim, find))
    if depth:
        yield Move("", partial(outcomes.prove, context, claim))
    for given in dict.fromkeys(atom.args[1] for atom in atoms) if claim.value != "!=" else ():
        own = [atom for atom in atoms if atom.args[1] is given]
        outer = [a for a in own if not any(b is not a and mentions(b, a) for b in own)]
        found = [
            (c, monomial[0][0].args[0])
            if [k for _, k in monomial] == [1]
            else (c * monomial_term(monomial), ONE)
            for monomial, c in separated(gap(claim), outer.__contains__).items()
        ]
        yield Move("outcome by outcome", partial(_conditioned, context, claim, found, given))


def _bounds(
    context: Context, claim: Term, average: Term, depth: int
) -> Iterator[tuple[str, Callable[[], Fact]]]:
    if average.args[0].op is exp:
        yield "Hoeffding's lemma", partial(generating.hoeffding, context, average)
    yield from (("", partial(_offered, o, depth)) for o in lemmas.offers(context, average))
    yield from (("outcome by outcome", f) for f in convexity.stated(context, claim, average))
    yield from (("Jensen's inequality", find) for find in convexity.bounds(context, average))


def _offered(offer: lemmas.Offer, depth: int) -> Fact:
    met = offer.hypotheses(depth)
    offer.announce()
    return offer.fact(met)


def _conditioned(
    context: Context, claim: Term, found: Combination, given: Term, depth: int
) -> Fact:
    rule = conditional_expectation(found, symbol_of(claim), given)
    each = relation(add(*(c * body for c, body in found)), symbol_of(claim), 0)
    mark = len(context.session.trail)
    fact = at_an_outcome(combined(context, rule, outcomes.prove(context, each, depth)))
    words: Parts = ("Take conditional expectations in ", each, ".")
    context.session.remark(mark, partial(tuple, words))
    return context.conclude(claim, fact)


def _knowing(context: Context, claim: Term, find: Callable[[], Fact], depth: int) -> Fact:
    return outcomes.prove(context.knowing(surely_holds(find())), claim, depth)
