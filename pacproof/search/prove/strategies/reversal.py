"""Argue by contradiction: deny the goal, and refute one of the hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, Refused, cut, discharge
from pacproof.logic import ops
from pacproof.logic.term import FALSE, Term, conjuncts, negation
from pacproof.search.algebra import all_atoms, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.strategies import direct
from pacproof.search.sampling import holds
from pacproof.theories.counting.symbols import factorial
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def moves(task: Task) -> Iterator[Move]:
    """Worth it where a variable stands both inside and outside a function in a hypothesis."""
    context = task.context
    if "contradiction" in context.within:
        return
    for fact in _suspects(context):
        atoms = top_atoms(fact.claim)
        hard = [a for a in atoms if a.op in (exp, log, ops.POW, MEAN, SUM, factorial)]
        if any(sum(x in a.free for a in atoms) > 1 for a in hard for x in a.free & task.f.free):
            words: Parts = ("If ", task.claim, " failed, then so would ", fact.claim, ".")
            yield Move(
                "contraposition", partial(_contrapose, task, fact), say=partial(tuple, words)
            )


def _contrapose(task: Task, fact: Fact, depth: int) -> Fact:
    context, denial = task.context, negation(task.claim)
    opposite = _without(context, fact, denial).prove(negation(fact.claim), depth)
    proof = cut(discharge(opposite, denial), *context.facts)
    return context.conclude(task.claim, proof, fact, opaque=(task.f, *fact.claim.args))


def contradiction(context: Context, depth: int) -> Fact:
    """That the context is empty."""
    assumed = any(ops.UNSPECIFIED in fact.claim.ops for fact in context.lemmas)
    if not assumed and any(all(holds(p, c) for c in context.conditions) for p in context.samples):
        raise Refused("there is a sample")
    try:
        return direct.entailed(context, FALSE)
    except Refused:
        pass
    if depth > 0:
        try:
            return direct.patiently(context, FALSE)
        except Refused:
            pass
    for fact in _suspects(context)[:3] if "contradiction" not in context.within else ():
        rest = _without(context, fact)
        opposite = rest.attempt(negation(fact.claim), depth) if rest.samples else None
        if opposite is not None:
            return context.conclude(FALSE, cut(opposite, *context.facts), fact)
    raise Refused("no contradiction")


def _suspects(context: Context) -> list[Fact]:
    """The conditions that z3 does not understand fully, latest first."""
    given = {part for condition in context.conditions for part in conjuncts(condition)}
    return [
        fact
        for fact in reversed(context.facts)
        if fact.claim in given and any(atom.op is not ops.VAR for atom in all_atoms(fact.claim))
    ]


def _without(context: Context, fact: Fact, *added: Term) -> Context:
    def build() -> Context:
        kept = [p for c in context.conditions for p in conjuncts(c) if p is not fact.claim]
        other = Context(context.session, [*kept, *added], (), context.variables)
        other.within = context.within | {"contradiction"}
        return other

    return context.memo(("without", fact.claim, added), build)
