"""Remove a square root by squaring both sides."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.term import HALF, Term, relation
from pacproof.search.algebra import canonical, grouped, top_atoms
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def of_products(task: Task) -> Iterator[Move]:
    """Where each side is a product, squaring removes all their roots and loses nothing."""
    groups = grouped(task.f, lambda atom: atom.op is ops.POW and atom.args[1] is HALF)
    if len(groups) == 2 and all(len(task.context.signs(c) - {0}) == 1 for c in groups.values()):
        for move in islice(moves(task), 1):
            yield replace(move, final=True)


def of_a_constant(task: Task) -> Iterator[Move]:
    """A polynomial with one irrational root among its coefficients becomes a rational one."""
    others = [atom for atom in top_atoms(task.f) if atom.op is not ops.VAR]
    if len(others) == 1 and not others[0].free and len(task.f.free) > 1:
        yield from _moves(task, others)


def moves(task: Task) -> Iterator[Move]:
    return _moves(task, [atom for atom in top_atoms(task.f) if atom.free])


def _moves(task: Task, atoms: list[Term]) -> Iterator[Move]:
    found = [atom for atom in atoms if atom.op is ops.POW and atom.args[1] is HALF]
    if not task.is_order or task.f.ops & {SUM, INTEGRAL, MEAN}:
        return
    for root in sorted(found, key=lambda atom: -atom.size)[:2]:
        groups = grouped(task.f, lambda atom, root=root: atom is root)  # type: ignore[misc]
        if groups.keys() != {(), ((root, 1),)}:
            continue
        a, b = groups[((root, 1),)], groups[()]
        signs = task.context.signs(a) - {0}
        if len(signs) == 1:
            yield Move("squaring", partial(_square, task, root, a, b, *signs))
        elif -1 not in task.context.signs(b):
            yield Move("squaring", partial(_square, task, root, a, b, -1))


def _square(task: Task, root: Term, a: Term, b: Term, sign: int, depth: int) -> Fact:
    """``a*root + b``: the positive one of the two summands must be the larger in size."""
    context, radicand = task.context, root.args[0]
    squares = canonical(sign * (a**2 * radicand - b**2))
    enough = task.of(squares)
    if sign > 0 and not context.plausible(enough):
        return context.by_cases(task.claim, [b > 0, b <= 0], depth + ({-1, 1} <= context.signs(b)))
    facts = [context.prove(relation(a if sign > 0 else b, ">=", 0), depth)]
    context.session.remark(
        len(context.session.trail),
        lambda: ("Square to remove ", root, ", which leaves ", enough, "."),
    )
    facts += [context.prove(enough, depth), context.use(axiom("root", radicand, 2), 1)]
    facts += [context.equal(task.f, a * root + b)]
    facts += [context.equal(squares, sign * (a**2 * radicand - b**2))]
    return context.conclude(task.claim, *facts, opaque=(task.f, squares, a, b, root, radicand))
