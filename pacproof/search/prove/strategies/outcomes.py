"""A claim that is linear in means, sums or integrals holds if it holds term by term."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, discharge
from pacproof.logic import ops
from pacproof.logic.term import ONE, ZERO, Term, conjunction, conjuncts, indicator
from pacproof.search.algebra import canonical, gap, grouped, linear, mentions, top_atoms
from pacproof.search.explanation import Parts, listing
from pacproof.search.prove.moves import Move, Task
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.rules import expectation, null_mean
from pacproof.theories.probability.symbols import MEAN, SURELY, probability
from pacproof.theories.sums.rules import termwise
from pacproof.theories.sums.symbols import SUM


def moves(task: Task) -> Iterator[Move]:
    if task.symbol == ">" and task.f.op is MEAN and task.f.args[0].op is not ops.IND:
        yield Move("positive with positive probability", partial(_often_positive, task))
    for op in (MEAN, SUM, INTEGRAL) if task.symbol != "!=" else ():
        atoms = [atom for atom in top_atoms(task.f) if atom.op == op]
        # A mean that also stands inside another, as in a variance, may be taken as a constant.
        outer = [a for a in atoms if not any(b is not a and mentions(b, a) for b in atoms)]
        for chosen in (atoms, outer)[: 1 + (outer != atoms)] if atoms else ():
            groups = grouped(task.f, chosen.__contains__)
            rest = groups.pop((), ZERO)
            if any(len(monomial) != 1 or monomial[0][1] != 1 for monomial in groups):
                continue
            combination = [(c, monomial[0][0]) for monomial, c in groups.items()]
            if op is MEAN and "one outcome" not in task.context.within:
                yield Move("outcome by outcome", partial(_pointwise, task, combination, rest))
            elif (
                op is not MEAN
                and rest is ZERO
                and len({total.args[1:] for _, total in combination}) == 1
            ):
                yield Move("term by term", partial(_termwise, task, combination))


def with_facts(task: Task) -> Iterator[Move]:
    """For a variable that a fact compares with a mean, put that mean, and go outcome by outcome."""
    context = task.context
    if not task.is_order or "one outcome" in context.within or MEAN not in task.f.ops:
        return
    f, used = task.f, list[tuple[Term, Fact]]()
    for fact in context.facts:
        claim = fact.claim
        if claim.op is not ops.REL or claim.value in ("==", "!=") or MEAN not in claim.ops:
            continue
        for x in top_atoms(claim):
            ours, theirs = (linear(g, x) if x.op is ops.VAR else None for g in (f, gap(claim)))
            if ours and theirs and MEAN not in (weight := canonical(ours[0] / theirs[0])).ops:
                f = canonical(f - weight * gap(claim))
                used.append((weight, fact))
                break
    if used and context.plausible(conjunction(*(weight >= 0 for weight, _ in used))):
        for move in moves(Task(context, f, task.symbol)):
            yield Move(move.method, partial(_weighted, task, move, used))


def _weighted(task: Task, move: Move, used: list[tuple[Term, Fact]], depth: int) -> Fact:
    signs = [task.context.prove(weight >= 0) for weight, _ in used]
    return task.context.conclude(task.claim, move.run(depth), *signs, *(fact for _, fact in used))


def _pointwise(task: Task, combination: list[tuple[Term, Term]], rest: Term, depth: int) -> Fact:
    bodies = [(c, average.args[0]) for c, average in combination]
    rule = expectation([*bodies, (rest, ONE)], task.symbol)
    return _under(task, rule, max(depth - 1, 0), "Take expectations in ")


def _termwise(task: Task, combination: list[tuple[Term, Term]], depth: int) -> Fact:
    return _under(task, termwise(combination, task.symbol), depth, "Compare term by term: ")


def _under(task: Task, rule: Fact, depth: int, words: str) -> Fact:
    session = task.context.session
    mark = len(session.trail)
    fact = task.context.use(rule, depth)

    def say() -> Parts:
        needs = conjuncts(rule.claim.args[0]) if rule.claim.op is ops.IMPLIES else ()
        main = [need for need in needs if need.op in (SURELY, ops.FORALL)]
        return (words, *listing(main or [task.claim]), ".")

    session.remark(mark, say)
    return fact


def _often_positive(task: Task, depth: int) -> Fact:
    """What is never negative, and positive with positive probability, has a positive mean."""
    context, (body,), null = task.context, task.f.args, task.f <= 0
    often = context.prove(probability(body > 0) > 0)
    denied = context.assuming(null)
    zero = denied.use(null_mean(body), depth)
    never = denied.knowing(zero).use(expectation([(ONE, indicator(body > 0))], "<="), depth)
    return context.conclude(task.claim, often, discharge(never, null))
