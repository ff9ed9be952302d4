"""The bound ``(1 + y)^p <= exp(p*y)``, which holds at a base of 0 too, where logs do not serve."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, discharge, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.term import Term, conjunction, eq, implies
from pacproof.search.algebra import canonical, is_root, top_atoms
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.prove.strategies.direct import entailed
from pacproof.theories.calculus.tactics.slopes import X, Y, lemma_about
from pacproof.theories.elementary.symbols import exp, log


@lemma_about(X, Y)
def power_tangent() -> Fact:
    """The logarithm of the base is below its tangent at 1."""
    power, exponent = X**Y, Y * (X - 1)
    positive = (
        axiom("power_exp", X, Y),
        axiom("log_tangent", X, 1),
        axiom("exp_order", Y * log(X), exponent),
    )
    zero = axiom("power_of_zero", X, Y), axiom("exp_positive", exponent)
    empty = discharge(rewrite(power - exp(exponent), [suppose(eq(Y, 0))]), eq(Y, 0))
    claim = implies(conjunction(X >= 0, Y >= 0), power <= exp(exponent))
    return arithmetic(claim, [*positive, *zero, empty])


def moves(task: Task) -> Iterator[Move]:
    """Only where the claim has both sides of it."""
    atoms = top_atoms(task.f) if task.is_order and exp in task.f.ops else ()
    for power in (atom for atom in atoms if atom.op is ops.POW and not is_root(atom)):
        base, p = power.args
        if (bound := exp(canonical(p * (base - 1)))) in atoms:
            words: Parts = ("Use ", power <= bound, ".")
            run = once(partial(_with_bound, task, power))
            yield Move("bounds on powers", run, say=partial(tuple, words))


def _with_bound(task: Task, power: Term) -> Fact:
    known = task.context.knowing(task.context.use(power_tangent(*power.args)))
    return entailed(known, task.claim)
