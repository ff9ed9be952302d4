"""Replace an atom by a bound on it, where the samples say that the claim survives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from pacproof.kernel import Fact, Refused
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.signature import Op
from pacproof.logic.term import ZERO, Term
from pacproof.search import budgets
from pacproof.search.algebra import all_atoms, canonical, top_atoms
from pacproof.search.explanation import Parts
from pacproof.search.prove import atom_bounds
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.offered_bounds import OfferedBound
from pacproof.search.prove.sliding import Slide, finish
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.calculus.tactics import antiderivatives
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import tail_bounds
from pacproof.theories.sums.symbols import SUM

_TOTALS = (MEAN, SUM, INTEGRAL, binomial)


def from_facts(task: Task) -> Iterator[Move]:
    """What the author, or an induction hypothesis, says of an atom is tried before anything."""
    context = task.context
    for atom in top_atoms(task.f) if task.is_order else ():
        if atom.op is MEAN:
            yield from _surviving(task, atom, tail_bounds.from_facts(context, atom))
    hard = [a for a in top_atoms(task.f) if a.ops & {factorial, SUM, binomial}]
    if "induction" in context.within and task.is_order:
        hard += [atom for atom in top_atoms(task.f) if atom.op is exp and atom.free]
    for atom in sorted(hard, key=lambda atom: -len(atom.free))[:3]:
        for move in _surviving(task, atom, atom_bounds.from_facts(context, atom, shrinking=task.f)):
            yield move
            return


def totals(task: Task) -> Iterator[Move]:
    """Sums, integrals and probabilities go first, and as written: their shape picks the lemma."""
    return _for_atoms(task, [a for a in reversed(all_atoms(task.f)) if a.op in _TOTALS])


def moves(task: Task) -> Iterator[Move]:
    atoms = [a for a in reversed(all_atoms(task.f)) if a.op is not ops.VAR and a.op not in _TOTALS]
    if task.is_order and not any(a.op in (SUM, INTEGRAL, MEAN) for a in all_atoms(task.f)):
        yield from _for_atoms(task, sorted(atoms, key=lambda atom: atom.op is not floor))


def _for_atoms(task: Task, atoms: list[Term]) -> Iterator[Move]:
    for atom in atoms if task.symbol != "!=" else ():
        yield from _surviving(task, atom, atom_bounds.of(task.context, atom, task.f))


def antiderivative(task: Task) -> Iterator[Move]:
    return _closed_forms(task, INTEGRAL)


def antidifference(task: Task) -> Iterator[Move]:
    return _closed_forms(task, SUM)


def _closed_forms(task: Task, op: Op) -> Iterator[Move]:
    for atom in all_atoms(task.f):
        if atom.op == op and not atom.random:
            yield from _surviving(task, atom, antiderivatives.bounds(task.context, atom))


def _surviving(task: Task, atom: Term, candidates: Iterable[OfferedBound]) -> Iterator[Move]:
    context, seen, count = task.context, set[Term](), 0
    source = iter(candidates)
    while count < budgets.BOUNDS_PER_ATOM * (2 if atom.op in _TOTALS else 1):
        try:
            offer = next(source)
        except (StopIteration, Refused):
            return
        try:
            if canonical(offer.value) in seen:
                continue
            if offer.side == 0:
                if context.plausible(task.of(substitute(task.f, {atom: offer.value}))):
                    yield Move(offer.method, partial(_replace, task, offer))
                continue
            if not task.is_order:
                continue
            slide = Slide(context, task.f, atom, offer.value, offer.side)
            survives = (
                context.plausible(offer.side * (atom - offer.value) >= 0)
                and not slide.is_open
                and context.plausible(slide.result >= 0)
                and slide.plausible()
            )
        except Refused:
            continue
        if survives:
            seen.add(canonical(offer.value))
            yield Move(offer.method, partial(_slide, task, slide, offer, count))
            count += 1


def _replace(task: Task, offer: OfferedBound, depth: int) -> Fact:
    equation = _established(task, offer, depth, None)
    return task.through(rewrite(task.f, [equation]), depth)


def _established(task: Task, offer: OfferedBound, depth: int, slide: Slide | None) -> Fact:
    session = task.context.session
    mark = len(session.trail)
    fact = offer.prove(depth)

    def say() -> Parts:
        use = ("Use ", fact.claim, f" ({offer.method})." if offer.method else ".")
        rest = canonical(slide.result) if slide else ZERO
        return (*use, " That leaves ", task.of(rest), ".") if rest.op is not ops.NUM else use

    session.remark(mark, say)
    return fact


def _slide(task: Task, slide: Slide, offer: OfferedBound, rank: int, depth: int) -> Fact:
    """If a crude bound survives the samples, a finer one is seldom needed, and so costs more."""
    depth -= min(rank, 2) * (slide.part.op not in _TOTALS)
    if depth < -1:
        raise Refused("not yet")
    depth = max(depth, 0)
    trail = task.context.session.trail
    mark = len(trail)
    if task.context.attempt(slide.result >= 0, depth) is None:
        raise Refused("too much was given away")
    del trail[mark:]  # finish recalls that proof, which reads better after the bound
    return finish(slide, task.symbol, _established(task, offer, depth, slide), depth, depth)
