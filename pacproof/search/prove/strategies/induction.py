"""Induction over an integer that has a lower bound."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused, specialize
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, conjunction, eq, implies, is_integer, ordered
from pacproof.search.algebra import all_atoms, is_root
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove import known_facts
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.sums.rules import induction
from pacproof.theories.sums.symbols import SUM


def moves(task: Task) -> Iterator[Move]:
    if "induction" in task.context.within or task.symbol == "!=":
        return
    for n in ordered(task.f.free):
        steps = [
            a for a in all_atoms(task.f) if n in a.free and a.op in _RECURSIVE and not is_root(a)
        ]
        if is_integer(n) and any(a.op is not exp or _geometric(a, n) for a in steps):
            yield Move("induction", partial(by_induction, task.context, task.claim, n))


_RECURSIVE = frozenset({SUM, factorial, binomial, exp, ops.POW, ops.UNSPECIFIED})


def _geometric(atom: Term, n: Term) -> bool:
    return log in atom.ops and not any(n in a.free for a in all_atoms(atom) if a.op is log)


def by_induction(context: Context, claim: Term, n: Term, depth: int) -> Fact:
    """It runs over a fresh variable, of which the other facts about n are supposed if they help."""
    starts = [
        bound
        for bound in known_facts.bounds(context, n)
        if is_integer(bound) and -1 not in context.signs(n - bound)
    ]
    starts.sort(key=lambda bound: 0 not in context.signs(n - bound))
    if not starts:
        raise Refused("induction needs a least value")
    start, m = starts[0], fresh("int", claim, context.variables, stem=n.name)
    above = context.assuming(m >= start)
    about_n = [f.claim for f in context.facts if n in f.claim.free and f.claim.op is ops.REL]
    guards = [substitute(guard, {n: m}) for guard in about_n if ops.UNSPECIFIED not in guard.ops]
    guards = [guard for guard in guards if above.attempt(guard) is None]
    general = substitute(claim, {n: m})
    if guards and above.plausible(general):
        with suppress(Refused):
            return _from(context, general, start, n, m, depth)
    instance = _from(context, implies(conjunction(*guards), general), start, n, m, depth)
    return context.use(instance) if guards else instance


def _from(context: Context, statement: Term, start: Term, n: Term, m: Term, depth: int) -> Fact:
    """`statement` at n, by induction on m."""
    mark = len(context.session.trail)
    general = context.entering("induction").use(induction(statement, m, start), depth)

    def say() -> Parts:
        base = (". The base case, ", eq(n, start), ", is ", substitute(statement, {m: start}), ".")
        return ("Show ", substitute(statement, {m: n}), " by induction on ", n, *base)

    context.session.remark(mark, say)
    return context.use(specialize(general, n))
