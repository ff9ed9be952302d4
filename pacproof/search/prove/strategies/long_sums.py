"""A sum of up to a few hundred terms in z3's own language is written out for it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, Refused, parts
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.binding import body_at
from pacproof.logic.term import Term, add, conjunction, eq
from pacproof.search import budgets
from pacproof.search.algebra import constant, top_atoms
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.prove.strategies import direct
from pacproof.theories.calculus.tactics.slopes import X, lemma
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.sums.rules import short_sum
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.series import peel


def moves(task: Task) -> Iterator[Move]:
    for total in (atom for atom in top_atoms(task.f) if atom.op is SUM and atom.free):
        lower, upper = total.args[1:]
        length = constant(upper - lower) if lower.op is upper.op is ops.NUM else None
        if length and 0 < length < budgets.WRITTEN_OUT and direct.is_exact(body_at(total, lower)):
            yield Move("writing the sum out", once(partial(_written_out, task, total)))


@lemma
def _above_both() -> Fact:
    return arithmetic(conjunction(absolute(X) >= X, absolute(X) >= -X), [axiom("abs", X)])


def _written_out(task: Task, total: Term) -> Fact:
    context, rest, steps, terms = task.context, total, [], []
    while rest.args[1] is not rest.args[2]:
        steps.append(peel(context, rest, last=True))
        rest, *others = steps[-1].claim.args[1].args
        terms += others
    steps.append(context.use(parts(short_sum(rest))[1]))
    whole = eq(total, add(steps[-1].claim.args[1], *terms))
    equation = rewrite(task.f, [arithmetic(whole, steps, engine="integers")])
    g = equation.claim.args[1]
    bounds = [_above_both(*atom.args) for atom in top_atoms(g) if atom.op is absolute]
    effort = 40 * budgets.PATIENT
    try:  # without the cases of each absolute value, which z3 would go through
        proof = arithmetic(task.of(g), [*context.facts, *bounds], engine="integers", effort=effort)
    except Refused:
        proof = direct.as_a_whole(context, task.of(g), effort)
    return context.conclude(task.claim, equation, proof, opaque=(task.f, g))
