"""Handing a question that is not random to the other provers, with variables for its means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import permutations

from pacproof.kernel import Fact, Goal, Refused, cut, instantiate, parts, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import FALSE, Term, is_integer
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.stand_ins import StandIns, is_mean
from pacproof.search.prove.stochastic.stated.statements import stated_by, sure
from pacproof.search.session import Session


def plain_facts(context: Context) -> list[Fact]:
    """Those with nothing random in them, such as stand beside a random claim in one `forall`."""

    def gather() -> list[Fact]:
        found = [fact for fact in context.facts if ops.RANDOM not in fact.claim.ops]
        for fact in context.facts:
            for statement in stated_by(fact) if ops.RANDOM in fact.claim.ops else ():
                if ops.RANDOM not in statement.fact.claim.ops:
                    under, body = statement.inside(Context(context.session))
                    found.append(under.closed(body))
        return found + list(_ends_in_order(context))

    return context.memo("plain facts", gather)


def _ends_in_order(context: Context) -> Iterator[Fact]:
    """What is surely between two fixed numbers shows which of them is the larger."""
    stated = [each for each in sure(context) if each.body.op is ops.REL and not each.guards]
    orders = [each.fact for each in stated if not each.holes and each.body.value in ("<", "<=")]
    for one, other in permutations(orders, 2):
        (low, middle), (same, high) = one.claim.args, other.claim.args
        if middle is same and (low.free or high.free) and ops.RANDOM not in (low + high).ops:
            with suppress(Refused):
                yield arithmetic(low <= high, [one, other], opaque=[low, middle, high])


def without_chance(context: Context, claims: Iterable[Term]) -> Context:
    """One for each set of claims, so that it remembers what has been proved in it."""
    key = ("plain", tuple(dict.fromkeys(claims)))
    shared = context.session.shared
    found: Context = shared.get(key) or shared.setdefault(key, Context(context.session, key[1]))
    for argument in ("aside", "induction", "lemma"):
        found = found.entering(argument) if argument in context.within else found
    return found


def prove(context: Context, claim: Term, depth: int, known: Iterable[Fact] = ()) -> Fact:
    """`claim` from the plain facts and the `known` ones, whatever values their means have."""
    known = [part for fact in known for part in parts(fact)]
    plain, session = plain_facts(context), context.session
    if not known and ops.RANDOM not in claim.ops:
        claims = [fact.claim for fact in plain]
        inner = without_chance(context, claims if depth else _nearest(claim, claims))
        return cut(_guided(inner, claim, depth), *plain)
    taken = (*context.variables, *context.hypotheses)
    stand_ins = StandIns(is_mean, [claim, *(fact.claim for fact in known)], *taken)
    wanted, facts = stand_ins.abstract(claim), dict[Term, Fact]()
    for fact in known:
        with suppress(Refused):
            facts.setdefault(stand_ins.abstract(fact.claim), fact)
    claims = _bearing(wanted, [*(fact.claim for fact in plain), *facts], {*facts})
    claims = claims if depth else _nearest(wanted, claims)
    mark = len(session.trail)
    proof = _guided(without_chance(context, claims), wanted, depth)
    meanings = stand_ins.meanings
    session.remark(mark, None, meanings)
    met = [
        context.conclude(instantiate(suppose(c), meanings).claim, facts[c])
        for c in claims
        if c in facts and c in proof.hypotheses
    ]
    return context.conclude(claim, cut(instantiate(proof, meanings), *met, *plain))


def _guided(context: Context, claim: Term, depth: int) -> Fact:
    """Examples of its conditions keep the structured prover from what is false."""
    goals = context.session.goals
    goals.insert(0, Goal(claim, context.conditions))
    try:
        return context.prove(claim, depth)
    finally:
        del goals[0]


def _bearing(claim: Term, claims: list[Term], optional: set[Term]) -> list[Term]:
    """Without those of the `optional` ones that no number or function ties to the claim."""
    if claim is FALSE:
        return claims
    reached, size = {x for x in claim.free if not is_integer(x)} or {*claim.free}, 0
    while size < (size := len(reached)):
        near = (c for c in claims if not reached.isdisjoint(c.free))
        reached |= {x for c in near for x in c.free if not is_integer(x)}
    return [c for c in claims if c not in optional or not reached.isdisjoint(c.free)]


def _nearest(claim: Term, claims: list[Term]) -> list[Term]:
    """Without those about functions and vectors that have none in common with the claim."""

    def structures(term: Term) -> set[Term]:
        return {x for x in term.free if x.sort not in NUMBERS}

    reached, size = structures(claim), -1
    numbers = {x for x in claim.free if "'" in x.name and not is_integer(x)}
    while size < (size := len(reached)):
        near = (c for c in claims if not (reached | numbers).isdisjoint(c.free))
        reached = reached.union(*map(structures, near))
    return claims if claim is FALSE else [c for c in claims if structures(c) <= reached]


@lru_cache(maxsize=200)
def general(claim: Term) -> Fact:
    """A claim with no hypothesis and nothing random, proved once for all its uses."""
    from pacproof.search.prove import prover

    context = Context(Session(prover.prove, budgets.SECONDS_FOR_GENERAL_FACTS))
    if (fact := prover.deepen(context, claim, (0, 1, 2))) is None:
        raise Refused("it is not known")
    return fact
