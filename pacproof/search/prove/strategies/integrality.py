"""An integer that is above -1 is at least 0."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom
from pacproof.kernel.integers import floor
from pacproof.logic.binding import substitute
from pacproof.logic.term import ZERO, Term, eq, is_integer, num
from pacproof.search.algebra import canonical, constant, top_atoms
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.elementary.tactics.integer_powers import integer_power


def moves(task: Task) -> Iterator[Move]:
    atoms = top_atoms(task.f)
    powers = {atom: found for atom in atoms if (found := _whole_power(atom))}
    if task.symbol != ">=" or not (powers or any(atom.op is floor for atom in atoms)):
        return
    if (
        all(task.context.plausible(k >= 0) for _, k in powers.values())
        and floor in task.f.ops
        and is_integer(substitute(task.f, dict.fromkeys(powers, ZERO)))
    ):
        words = ("Since ", task.f, " is an integer, it is enough that it exceeds ", num(-1), ".")
        yield Move("integrality", partial(_loosened, task, powers), say=lambda: words)


def _whole_power(atom: Term) -> tuple[Term, Term] | None:
    """b and k, if `atom` is ``exp(k*log(b))`` for integers."""
    for logarithm in top_atoms(atom.args[0]) if atom.op is exp else ():
        if logarithm.op is log and constant(base := logarithm.args[0]) is not None:
            k = canonical(atom.args[0] / logarithm)
            if is_integer(base) and is_integer(k):
                return base, k
    return None


def _loosened(task: Task, powers: dict[Term, tuple[Term, Term]], depth: int) -> Fact:
    context, facts = task.context, []
    for atom, (base, k) in powers.items():
        rules = axiom("power_exp", base, k), integer_power(base, k)
        facts.append(
            context.conclude(eq(atom, floor(base**k)), *(context.use(r, 1) for r in rules))
        )
    whole = substitute(task.f, {atom: floor(b**k) for atom, (b, k) in powers.items()})
    facts += [context.prove(task.f + 1 > 0, depth), axiom("integer_gap", whole, -1)]
    return context.conclude(task.claim, *facts)
