"""Asking the scalar prover, with a random variable for each random sum, norm or function value."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from pacproof.kernel import Fact, Refused, cut, instantiate, parts, require, suppose
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import TRUE, Term, converges, is_number, random_variable, subterms
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import plain_facts
from pacproof.search.prove.stochastic.stated.statements import easily, statements, surely_holds
from pacproof.search.prove.structured.scalars import Abstraction
from pacproof.search.prove.subjects import for_law
from pacproof.search.structure import STRUCTURES, is_stochastic
from pacproof.theories.probability.symbols import mean


def wholes(*terms: Term) -> list[Term]:
    """The outermost random numbers that the scalar prover cannot look into."""

    def is_whole(part: Term) -> bool:
        return part.random and not part.is_proposition and (part.op in STRUCTURES or part.op.binds)

    found: dict[Term, None] = {}
    waiting = list(terms)
    while waiting:
        term = waiting.pop()
        if is_whole(term):
            found.update({term: None} if is_number(term) else {})
        elif is_stochastic(term):
            waiting += term.args
    return list(found)


def ground_facts(context: Context, term: Term) -> list[Fact]:
    """The statements about the members in `term`, and that the parameters of those are valid."""
    found = [fact for fact in plain_facts(context) if ops.FORALL not in fact.claim.ops]
    for statement in statements(context):
        if not statement.holes and not statement.guards:
            found.append(surely_holds(statement.fact))
        else:
            found += map(surely_holds, statement.about(context, term))
    members = (part for part in subterms(term) if part.op is ops.RANDOM and not part.loose)
    for member in members:
        with suppress(Refused):
            found += (
                []
                if own_condition(member) is TRUE
                else parts(easily(context, own_condition(member)))
            )
    return found


def prove(context: Context, claim: Term, depth: int, known: Iterable[Fact] = ()) -> Fact:
    facts = [*ground_facts(context, claim), *known]
    found = wholes(claim, *(fact.claim for fact in facts))
    laws = {"int": ops.ANY_INTEGER, "real": ops.ANY}
    names = {x: random_variable(f"S{k or ''}'", laws[x.sort]) for k, x in enumerate(found)}
    wanted = substitute(claim, names)
    require(not is_stochastic(wanted), "it speaks of a family as a whole")
    plain = {substitute(fact.claim, names): fact for fact in facts}
    usable = [suppose(c) for c in plain if not is_stochastic(c)]
    proof = Abstraction(context, wanted, usable, prune=False).by_search(depth)
    return cut(instantiate(proof, {name: x for x, name in names.items()}), *facts)


def has_mean(context: Context, body: Term) -> Fact:
    """By the law of its one variable."""
    variables = random_variables(body)
    require(not is_stochastic(body) and all(map(for_law, variables)), "no law is known")
    claim, session = converges(mean(body)), context.session
    asked, session.open = session.open, [other for other in session.open if other is not claim]
    try:
        return prove(context, claim, 1)
    finally:
        session.open = asked


def by_law(context: Context, average: Term) -> Fact | None:
    """The value of a mean, if the law of its one variable gives it."""
    variables = random_variables(average.args[0])
    if len(variables) != 1 or is_stochastic(average) or not for_law(variables[0]):
        return None
    facts = [fact for fact in ground_facts(context, average) if ops.RANDOM not in fact.claim.ops]
    return Abstraction(context, average, facts, prune=False).in_standard_form()
