"""What the search knows of factorials and binomial coefficients."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproof.kernel import Fact
from pacproof.kernel.axioms import axiom
from pacproof.logic.term import ONE, ZERO, Term, eq
from pacproof.search.algebra import all_atoms, canonical, constant, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.axiom_instances import congruence
from pacproof.search.prove.subjects import AtomTactics, Bound, Table, bound
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.counting.tactics.factorials import (
    binomial_sign,
    factorial_order,
    factorial_positive,
)


def _factorial(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (n,) = atom.args
    yield bound(1, ONE, factorial_positive(n))
    for other in [
        ZERO,
        *(a.args[0] for a in top_atoms(f) if a.op is factorial and a is not atom),
    ]:
        if context.plausible(other <= n):
            rule, base = factorial_order(other, n), factorial(other)
            yield bound(1, base * (other + 1) ** (n - other), rule)
            yield bound(-1, base * n ** (n - other), rule)


def _neighbours(context: Context, term: Term, atoms: Sequence[Term]) -> Iterator[Fact]:
    """Factorials whose arguments differ by a constant, in terms of one: a fact's, or the least."""
    tops = [atom.args[0] for atom in atoms if atom.op is factorial]
    given = [a.args[0] for f in context.facts for a in all_atoms(f.claim) if a.op is factorial]
    for n in tops:
        offsets = [k for m in given if (k := constant(n - m)) is not None and abs(k) <= 8]
        offsets = offsets or [k for m in tops if (k := constant(n - m)) is not None and 0 < k <= 8]
        if offsets and max(offsets) > 0:
            step = context.use(axiom("factorial_step", n - 1))
            yield context.conclude(eq(factorial(n), n * factorial(canonical(n - 1))), step)
            return
        if offsets and max(offsets) < 0:
            facts = context.use(axiom("factorial_step", n)), context.prove(n + 1 > 0)
            yield context.conclude(eq(factorial(n), factorial(canonical(n + 1)) / (n + 1)), *facts)
            return


def _binomial(context: Context, atom: Term) -> Fact | None:
    for name in ("binomial_inside", "binomial_outside"):
        rule = axiom(name, *atom.args)
        if context.plausible(rule.claim.args[0]):
            return context.use(rule)
    return None


TACTICS: Table = {
    factorial: AtomTactics(
        defining=lambda atom: [factorial_positive(*atom.args)],
        compared=congruence,
        related=_neighbours,
        bounds=_factorial,
        family="count",
    ),
    binomial: AtomTactics(
        defining=lambda atom: [binomial_sign(*atom.args), axiom("binomial_outside", *atom.args)],
        rewrites=(_binomial,),
        family="count",
    ),
}
