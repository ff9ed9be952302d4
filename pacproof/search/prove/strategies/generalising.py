"""Treat what cannot be evaluated as a variable, so that samples can guide the search again."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, cut, instantiate, require
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, is_integer
from pacproof.search.algebra import all_atoms, is_unknowable
from pacproof.search.context import Context
from pacproof.search.prove import axiom_instances, known_facts
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.prove.strategies.direct import entailed
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import events


def moves(task: Task) -> Iterator[Move]:
    if any(map(is_unknowable, all_atoms(task.f))):
        yield Move("", partial(generalised, task.context, task.claim))


def as_written(task: Task) -> Iterator[Move]:
    """Before means are multiplied out, which hides that a variance is the mean of a square."""
    means = [atom for atom in all_atoms(task.f) if atom.op is MEAN and is_unknowable(atom)]
    if sum(MEAN in atom.args[0].ops for atom in means) > 1:
        known = task.context.knowing(
            *events.discriminants(task.context, [m.args[0] for m in means])
        )
        if known is not task.context:
            yield Move("the Cauchy-Schwarz inequality", once(partial(entailed, known, task.claim)))


def generalised(context: Context, claim: Term, depth: int) -> Fact:
    require(not context.session.is_standardising, "too dear for a side condition of a rewrite")
    general, facts, names = context.memo(("general", claim), partial(_abstract, context, claim))
    mark, atoms = len(context.session.trail), {x: atom for atom, x in names.items()}
    proof = general.prove(substitute(claim, names), depth)
    if len(context.session.trail) > mark:
        context.session.remark(mark, None, atoms)
    return cut(instantiate(proof, atoms), *facts)


def _abstract(context: Context, claim: Term) -> tuple[Context, list[Fact], dict[Term, Term]]:
    facts = [
        fact
        for fact in known_facts.usable(context, claim, standard=True)
        if fact.claim.op in (ops.REL, ops.IMPLIES, ops.OR) and not fact.claim.ops & {ops.FORALL}
    ]
    claims = (claim, *(fact.claim for fact in facts))
    atoms = dict.fromkeys(a for c in claims for a in all_atoms(c) if is_unknowable(a))
    if "one outcome" not in context.within:
        facts += events.relations(context, list(atoms))
    claims = (claim, *(fact.claim for fact in facts))
    atoms = dict.fromkeys(a for c in claims for a in all_atoms(c) if is_unknowable(a))
    facts += [fact for atom in atoms for fact in axiom_instances.defining(atom)]
    names: dict[Term, Term] = {}
    for atom in atoms:
        sort = "int" if is_integer(atom) else "real"
        names[atom] = fresh(sort, context.variables, claims, names.values(), stem="y")
    tidied = [known_facts.tidied(context, fact) for fact in facts]
    conditions = [substitute(fact.claim, names) for fact in tidied]
    kept = [c for c in dict.fromkeys(conditions) if not any(map(is_unknowable, all_atoms(c)))]
    return Context(context.session, kept, (), context.variables), tidied, names
