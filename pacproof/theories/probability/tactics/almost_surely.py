"""Claims that hold with probability 1, proved for every value that the variables can take."""

from __future__ import annotations

from collections.abc import Mapping

from pacproof.kernel import Fact, always, conjoin, detach, outcomewise, pointwise
from pacproof.logic.binding import body_at, fresh
from pacproof.logic.term import Term, conjunction, implies, is_integer
from pacproof.search.context import Context
from pacproof.theories.probability.evaluation import random_variables
from pacproof.theories.probability.rules import binomial_support


def prove(context: Context, claim: Term, depth: int) -> Fact:
    (body,) = claim.args
    known = sure_facts(context, body)
    stand_ins: dict[Term, Term] = {}
    for variable in random_variables(conjunction(body, *(fact.claim for fact in known))):
        sort = "int" if is_integer(variable) else "real"
        avoid = (claim, context.variables, stand_ins.values(), [f.claim for f in context.facts])
        stand_ins[variable] = fresh(sort, *avoid, stem=variable.name)  # type: ignore[arg-type]
    support = conjunction(*(at_values(fact.claim, stand_ins) for fact in known))
    general = context.entering("one outcome").prove(
        implies(support, at_values(body, stand_ins)), depth
    )
    instance = outcomewise(general, [(x, variable) for variable, x in stand_ins.items()])
    if known:
        instance = detach(instance, context.conclude(instance.claim.args[0], conjoin(*known)))
    return always(context.conclude(body, instance))


def sure_facts(context: Context, term: Term) -> list[Fact]:
    """What is known at every outcome about the random variables of `term`."""
    variables = set(random_variables(term))
    stated = [pointwise(fact) for fact in context.facts if fact.claim.op == "surely"]
    known: list[Fact] = []
    while new := [
        fact
        for fact in stated
        if fact not in known and not variables.isdisjoint(random_variables(fact.claim))
    ]:
        known += new
        variables.update(*(random_variables(fact.claim) for fact in new))
    binomials = sorted((v for v in variables if v.value[1] == "binomial"), key=lambda v: v.key)
    return known + [context.use(binomial_support(variable), 1) for variable in binomials]


def at_values(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` at the outcome at which its random variables take these values."""
    if term in values or not term.random:
        return values.get(term, term)
    rebuilt = term.rebuilt(at_values(arg, values) for arg in term.args)
    return body_at(rebuilt, rebuilt.args[1]) if term.op == "at" and not term.loose else rebuilt
