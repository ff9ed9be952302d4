"""Case splits: on a branch of abs, min or max, on a sign, and on the first value of an integer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, Refused, discharge
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, eq, is_integer, ne, negation, ordered
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, canonical, is_root
from pacproof.search.explanation import Parts
from pacproof.search.prove import known_facts
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.subjects import for_atom
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import absolute, log, maximum, minimum
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def forced(task: Task) -> Iterator[Move]:
    """Splits without which the standard form cannot be reached. They cost no depth."""
    context = task.context
    if task.symbol == "==" and task.f.free:
        yield Move("", partial(_from_both_sides, task))
    if len(context.conditions) > budgets.CONDITIONS_FOR_CASES:
        return
    for atom in all_atoms(task.f):
        for cases in _branches(task, atom):
            if all(case not in context.proved for case in cases):
                yield Move("cases", partial(context.by_cases, task.claim, cases))
                return


def _from_both_sides(task: Task, depth: int) -> Fact:
    context = task.context
    halves = context.prove(task.f >= 0, depth), context.prove(task.f <= 0, depth)
    return context.conclude(task.claim, *halves, opaque=(task.f,))


def _branches(task: Task, atom: Term) -> Iterator[list[Term]]:
    signs = task.context.signs
    if atom.op in (absolute, minimum, maximum):
        u = atom.args[0] if atom.op is absolute else atom.args[0] - atom.args[1]
        if {-1, 1} <= signs(u) or not signs(u):
            yield [u >= 0, u < 0]
    elif atom.op is ops.IND:
        yield [atom.args[0], negation(atom.args[0])]
    elif atom.op is ops.POW and not is_root(atom):
        base, exponent = atom.args
        if {-1, 1} <= signs(base):
            yield [base > 0, base <= 0]
        elif signs(base) != {0} and not task.context.attempt(ne(base, 0)):
            zero = next((b for b, k in normal(base).factors if k > 0 and 0 in signs(b)), base)
            yield [ne(zero, 0), eq(zero, 0)]
        elif signs(base) == {0}:
            yield (
                [exponent > 0, exponent <= 0]
                if 0 in signs(exponent)
                else [eq(base, 0), ne(base, 0)]
            )
    elif atom.op in (SUM, INTEGRAL) and ops.INF not in atom.ops:
        length = atom.args[2] - atom.args[1]
        if atom.op is SUM and {-1, 1} <= signs(length + 1):
            yield [length >= 0, length < 0]
        elif atom.op is INTEGRAL and {-1, 1} <= signs(length):
            yield [length > 0, length < 0, eq(length, 0)]
    elif atom.op is binomial:
        n, k = atom.args
        yield from ([u >= 0, u < 0] for u in (k, n - k) if -1 in signs(u) and signs(u) != {-1})


def moves(task: Task) -> Iterator[Move]:
    context = task.context
    for fact in context.facts:
        claim = fact.claim
        if claim.op is ops.OR and not any(part in context.proved for part in claim.args):
            words: Parts = ("Show ", task.claim, " in each case of ", claim, ".")
            yield Move("cases", partial(_on_fact, task, fact), say=partial(tuple, words))
            break
    for cases in _splits(task):
        if all(case not in context.proved for case in cases):
            yield Move("cases", partial(context.by_cases, task.claim, cases))


def _on_fact(task: Task, fact: Fact, depth: int) -> Fact:
    context = task.context
    proofs = [
        discharge(context.assuming(case).prove(task.claim, depth + 1), case)
        for case in fact.claim.args
    ]
    return context.conclude(task.claim, fact, *proofs, opaque=(task.f,))


def _splits(task: Task) -> Iterator[list[Term]]:
    context, signs = task.context, task.context.signs
    mixed = [base for base, k in normal(task.f).factors if k % 2 and {-1, 1} <= signs(base)]
    if len(mixed) > 1:
        yield [mixed[0] > 0, mixed[0] < 0, eq(mixed[0], 0)]
    for x in ordered(task.f.free):
        for bound in known_facts.bounds(context, x):
            on_edge = 0 in signs(x - bound) and signs(x - bound) != {0}
            if on_edge and _singular(task, x, bound):
                side = -1 if -1 in signs(x - bound) else 1
                edge = context.attempt(side * (x - bound) >= 0)
                yield from [[eq(x, bound), ne(x, bound)]] if edge else []
    if task.is_order:
        yield from _concave(task)
    for atom in all_atoms(task.f):
        if atom.free and (pivot := for_atom(atom).pivot) is not None:
            u = canonical(atom.args[0] - pivot)
            if {-1, 1} <= signs(u):
                yield [u >= 0, u < 0]


def _singular(task: Task, x: Term, bound: Term) -> bool:
    """Whether the usual rules break down at this bound: a factor, a root or a factorial is 0."""
    inner = [a.args[0] for a in all_atoms(task.f) if a.op in (ops.POW, factorial, log)]
    inner += [a.args[0] - a.args[1] for a in all_atoms(task.f) if a.op is binomial]
    inner += [base for base, _ in normal(task.f).factors if base is not task.f]
    at_bound = (substitute(u, {x: bound}) for u in inner if x in u.free)
    return any(task.context.signs(u) == {0} for u in at_bound) or (
        is_integer(x) and bool(task.f.ops & {SUM, MEAN})
    )


def _concave(task: Task) -> Iterator[list[Term]]:
    """A concave function is least at one of the two ends: which, the sign of its slope tells."""
    signs = task.context.signs
    for x in ordered(task.f.free):
        t = fresh("real", task.f)
        try:
            slope = derivative(substitute(task.f, {x: t}), t)
            bend = substitute(derivative(slope, t), {t: x})
        except Refused:
            continue
        slope = canonical(substitute(slope, {t: x}))
        if {-1, 1} <= signs(slope) and 1 not in signs(bend):
            yield [slope >= 0, slope < 0]
