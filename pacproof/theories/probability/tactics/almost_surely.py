"""Claims that hold with probability 1, proved for every value that the variables can take."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from pacproof.kernel import Fact, Refused, conjoin, detach, outcomewise
from pacproof.logic import ops
from pacproof.logic.binding import body_at, fresh
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ZERO, Term, conjunction, implies, is_integer, ordered
from pacproof.search.context import Context
from pacproof.search.prove.subjects import for_law
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import always, null_mean, pointwise
from pacproof.theories.probability.symbols import MEAN, SURELY


def prove(context: Context, claim: Term, depth: int) -> Fact:
    (body,) = claim.args
    known = sure_facts(context, body)
    stand_ins: dict[Term, Term] = {}
    for variable in random_variables(conjunction(body, *(fact.claim for fact in known))):
        sort = "int" if is_integer(variable) else "real"
        avoid = (claim, context.variables, stand_ins.values(), [f.claim for f in context.facts])
        stand_ins[variable] = fresh(sort, *avoid, stem=variable.name)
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
    stated = [pointwise(fact) for fact in context.facts if fact.claim.op is SURELY]
    known: list[Fact] = []
    while new := [
        fact
        for fact in stated
        if fact not in known and not variables.isdisjoint(random_variables(fact.claim))
    ]:
        known += new
        variables.update(*(random_variables(fact.claim) for fact in new))
    known += _vanishing(context, variables)
    supports = ((x, tactics.support) for x in ordered(variables) if (tactics := for_law(x)))
    return known + [context.use(support(x), 1) for x, support in supports if support]


def _vanishing(context: Context, variables: set[Term]) -> Iterator[Fact]:
    """A square, a size or an indicator whose mean is stated to be 0 is surely 0."""
    if "vanishing" in context.within or any(c.op is ops.CONVERGES for c in context.session.open):
        return  # its own conditions are being proved
    for fact in context.facts:
        claim = fact.claim
        if claim.op is ops.REL and claim.value in ("==", "<=") and claim.args[1] is ZERO:
            body = claim.args[0].args[0] if claim.args[0].op is MEAN else ZERO
            if body.op in (ops.POW, absolute, ops.IND) and variables & {*random_variables(body)}:
                with suppress(Refused):
                    yield pointwise(context.entering("vanishing").use(null_mean(body)))


def at_values(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` at the outcome at which its random variables take these values."""
    if term in values or not term.random:
        return values.get(term, term)
    rebuilt = term.rebuilt(at_values(arg, values) for arg in term.args)
    return body_at(rebuilt, rebuilt.args[1]) if term.op is ops.AT and not term.loose else rebuilt
