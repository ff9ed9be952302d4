"""A claim that is tight as x grows is tight at 0 in ``1/x``, where the other methods can see it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import arb, fmpq

from pacproof.kernel import Fact, instantiate
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import ZERO, Term, ordered
from pacproof.search.algebra import all_atoms, is_root, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move, Task
from pacproof.search.sampling import holds, value_at
from pacproof.theories.elementary.symbols import exp, log

_FAR, _SMALL = fmpq(10**16), fmpq(1, 10**6)


def moves(task: Task) -> Iterator[Move]:
    atoms = [atom for atom in all_atoms(task.f) if atom.free]
    is_elementary = all(a.op in (ops.VAR, exp, log) or is_root(a) for a in atoms)
    if task.is_order and is_elementary and "reciprocal" not in task.context.within:
        for x in ordered(task.f.free):
            logs = [atom for atom in top_atoms(task.f) if atom.op is log and x in atom.free]
            if len(logs) > 1 and _cancels_far_out(task, x, logs[0]):
                words: Parts = ("Show ", task.claim, " in terms of ", 1 / x, ".")
                yield Move("", partial(_inverted, task, x), say=partial(tuple, words))


def _cancels_far_out(task: Task, x: Term, logarithm: Term) -> bool:
    """Whether x may be huge, and f is then nothing beside what it would be without `logarithm`."""
    context, share = task.context, task.f / substitute(task.f, {logarithm: ZERO})
    far = (point.at(x, _FAR) for point in context.samples[:4])
    allowed = [p for p in far if all(holds(p, condition) for condition in context.conditions)]
    values = [value_at(point, share) for point in allowed]
    is_small = bool(values) and all(
        value is not None and abs(arb(value)) < _SMALL for value in values
    )
    return is_small and context.signs(x) == {1}


def _inverted(task: Task, x: Term, depth: int) -> Fact:
    """An integer becomes a real number too, which the samples check."""
    context, t = task.context, fresh("real", task.context.variables, task.f, stem="t")
    stated = (f.claim for f in context.facts if f.claim.op is ops.REL and not f.claim.random)
    plain = (c for c in stated if all(atom.op is ops.VAR for atom in all_atoms(c)))
    conditions = [t > 0, *(substitute(claim, {x: 1 / t}) for claim in plain)]
    inner = Context(context.session, conditions).entering("reciprocal")
    mark = len(context.session.trail)
    proof = inner.prove(substitute(task.claim, {x: 1 / t}), depth)
    context.session.remark(mark, None, {t: 1 / x})
    return context.close(instantiate(proof, {t: 1 / x}), 1)
