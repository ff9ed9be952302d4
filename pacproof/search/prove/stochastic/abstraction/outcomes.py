"""Claims that hold with probability 1, proved for all values that the random terms can take."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused, conjoin, detach, discharge, parts, suppose
from pacproof.kernel.normal_form import difference
from pacproof.logic import ops
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import ENCLOSING
from pacproof.logic.term import Term, conjunction, conjuncts, is_integer, subterms
from pacproof.search.algebra import inverses, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.stand_ins import StandIns, is_drawn
from pacproof.search.prove.stochastic.means import derived
from pacproof.search.prove.stochastic.stated.patterns import families, tidy
from pacproof.search.prove.stochastic.stated.sites import Under, sites
from pacproof.search.prove.stochastic.stated.statements import as_stated, home, sure
from pacproof.search.prove.structured.quantifiers import by_logic
from pacproof.search.prove.subjects import for_law
from pacproof.theories.functions.symbols import MAX
from pacproof.theories.probability.rules import pathwise, unfolded
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.exceptions import single_term


def prove(context: Context, body: Term, depth: int) -> Fact:
    """`body` at almost every outcome. The fact is random, if `body` is."""
    with suppress(Refused):
        return as_stated(context, body)
    if body.op is ops.AND:
        return conjoin(*(context.prove(part, depth) for part in body.args))
    if body.op is ops.FORALL and body.value == "int":
        under, inner = Under(context).inside(body)
        return under.closed(under.context.prove(inner, depth))
    if body.op is ops.IMPLIES and not body.args[0].random:
        return discharge(context.assuming(body.args[0]).prove(body.args[1], depth), body.args[0])
    if body.op is ops.IMPLIES and _speaks_of_all_outcomes(body.args[1]):
        condition, needs = body.args[0], conjuncts(body.args[1])
        rest = conjunction(*(part for part in needs if not _speaks_of_all_outcomes(part)))
        proofs = [context.prove(part, depth) for part in needs if _speaks_of_all_outcomes(part)]
        proofs += [context.prove(body.rebuilt([condition, rest]), depth)] if rest.args else []
        return by_logic(context, body, *proofs)
    if body.op is ops.REL and difference(body).is_zero:
        return context.conclude(body, opaque=inverses(body))
    known = list(known_of(context, body, depth))
    return at_one_outcome(context, body, known, partial(_of_any_values, depth))


def _of_any_values(depth: int, context: Context, claim: Term) -> Fact:
    totals = [atom for atom in top_atoms(claim) if atom.op is SUM]
    picked = [fact for total in totals for fact in single_term(context, total, lambda k: k)]
    return context.knowing(*picked).prove(claim, depth)


def _speaks_of_all_outcomes(claim: Term) -> bool:
    parts = subterms(claim, stop={ops.REL, ops.AT})
    return any(p.op is ops.CONVERGES or (p.op in ENCLOSING and p.is_proposition) for p in parts)


def at_one_outcome(
    context: Context, body: Term, known: Iterable[Fact], prove: Callable[[Context, Term], Fact]
) -> Fact:
    """`body` from the `known` facts, by a proof in which variables stand for the random terms."""
    forms = {fact.claim: fact for fact in map(pushed_in, known)}
    step = unfolded(body) if ops.AT in body.ops else None
    target = body if step is None else conjuncts(step.claim)[0].args[0]
    taken = (*context.variables, *context.hypotheses)
    stand_ins = StandIns(is_drawn, [target, *forms], *taken)
    claim, facts = stand_ins.abstract(target), dict[Term, Fact]()
    for form, fact in forms.items():
        with suppress(Refused):
            abstract = stand_ins.abstract(form)
            pathwise(discharge(suppose(abstract), abstract), stand_ins.values)
            facts.setdefault(abstract, fact)
    proof = prove(context.entering("one outcome").assuming(*facts), claim)
    used = [condition for condition in facts if condition in proof.hypotheses]
    for condition in reversed(used):
        proof = discharge(proof, condition)
    proof = pathwise(proof, stand_ins.values)
    for condition in used:
        proof = detach(proof, context.conclude(proof.claim.args[0], facts[condition]))
    proof = context.conclude(target, proof)
    return proof if step is None else detach(parts(step)[0], proof)


def pushed_in(fact: Fact) -> Fact:
    return detach(parts(unfolded(fact.claim))[-1], fact) if ops.AT in fact.claim.ops else fact


def drawn(context: Context, term: Term) -> list[tuple[Under, Term]]:
    """The members and the conditional means on whose values at an outcome `term` depends."""
    return sites(context, term, is_drawn, lambda part: part.op in ENCLOSING or not part.random)


def known_of(context: Context, body: Term, depth: int) -> Iterator[Fact]:
    """What holds at every outcome, and has to do with the random terms of `body`."""
    from pacproof.theories.conditioning.tactics import bounds

    whole = depth > 1 or any(x.loose for x in random_variables(body))
    found = list(_throughout(context, body) if whole else _at_its_members(context, body))
    yield from found
    spoken = conjunction(body, *(fact.claim for fact in found))
    yield from _supports(context, spoken)
    yield from _largest(context, body)
    if any(op.conditional for op in spoken.ops):
        yield from bounds.known_of(context, body, [fact.claim for fact in found], depth)


def _at_its_members(context: Context, body: Term) -> Iterator[Fact]:
    """The instances that speak of the same members, and those that speak of theirs in turn."""
    found: dict[Term, Fact] = {}
    for _ in range(2):
        spoken = conjunction(body, *found)
        own = {*map(tidy, random_variables(spoken))}
        for statement in sure(context):
            if any(x.loose for x in random_variables(statement.body)) and families(
                statement.body
            ) & families(spoken):
                yield from _throughout(context, body)
                return
            for fact in statement.about(context, spoken):
                # A conditional mean may turn out to be one of ours, or to give its value.
                near = any(x.op.conditional or tidy(x) in own for x in random_variables(fact.claim))
                found.update({fact.claim: fact} if near else {})
    yield from found.values()


def _throughout(context: Context, body: Term) -> Iterator[Fact]:
    reached, waiting = set(families(body)), sure(context)
    while near := [each for each in waiting if not reached.isdisjoint(_at_an_outcome(each.body))]:
        waiting = [each for each in waiting if each not in near]
        reached.update(*(_at_an_outcome(each.body) for each in near))
        for statement in near:
            if all(map(is_integer, statement.holes)):
                under, fact = statement.inside(home(context))
                yield under.closed(fact)
            else:
                yield from statement.about(context, body)


def _at_an_outcome(term: Term) -> frozenset[object]:
    return frozenset().union(*map(families, random_variables(term)))


def _largest(context: Context, body: Term) -> Iterator[Fact]:
    """A function of a maximum against the sum of its values, if the claim has both."""
    for atom in top_atoms(body) if {MAX, SUM} <= body.ops and body.op is ops.REL else ():
        if atom.op is not SUM and (rule := derived.at_the_largest(atom)):
            with suppress(Refused):
                yield context.use(rule)


def _supports(context: Context, term: Term) -> Iterator[Fact]:
    for under, member in drawn(context, term):
        tactics = for_law(member)
        if tactics and tactics.support:
            fact = tactics.support(member)
            with suppress(Refused):
                fact = under.context.use(fact)
            with suppress(Refused):
                yield under.closed(fact)
