"""The sign of a product, from the signs of its factors."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.kernel import Fact
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.term import ZERO, Term, eq, mul, ne, relation
from pacproof.search.prove.moves import Move, Task


def moves(task: Task) -> Iterator[Move]:
    context, form = task.context, normal(task.f)
    if task.symbol == "!=":
        yield from _nonzero(task)
        return
    if len(form.factors) == 1 and form.factors[0][1] == 1:
        return
    if task.symbol == "==":
        for base, k in form.factors:
            if k > 0 and context.signs(base) <= {0}:
                yield Move("", lambda d, b=base: _from(task, context.prove(eq(b, 0), d)))  # type: ignore[misc]
        return
    facts: list[Fact] = []
    hard: list[Term] = []
    sign, lossless = int(form.coefficient.p), True
    for base, k in sorted(form.factors, key=lambda factor: factor[0].key):
        if k % 2 == 0 and task.symbol == ">=":
            continue
        # The sign of the only factor above the line is the task itself.
        alone = k == 1 and sum(j > 0 for _, j in form.factors) == 1 and base.op is ops.ADD
        known = None if alone else context.sign(base)
        if known is None or (known.claim.value in ("<=", ">=") and task.symbol == ">"):
            hard += [base] * (2 - k % 2)
            continue
        facts.append(known)
        lossless = lossless and known.claim.value in ("<", ">")
        sign *= -1 if known.claim.value[0] == "<" and k % 2 else 1
    rest = mul(sign, *hard)
    if normal(rest).term is not task.f and context.plausible(task.of(rest)):
        yield Move("", lambda d: _from(task, *facts, context.prove(task.of(rest), d)), final=True)
    elif hard and all(not {-1, 1} <= context.signs(base) for base in hard):
        yield Move("", lambda d: _from(task, *facts, *(_signed(task, base, d) for base in hard)))


def _from(task: Task, *facts: Fact) -> Fact:
    return task.context.conclude(task.claim, *facts)


def _signed(task: Task, base: Term, depth: int) -> Fact:
    if task.symbol == ">" and -1 not in task.context.signs(base):
        return task.context.prove(base > 0, depth)
    direction = -1 if -1 in task.context.signs(base) else 1
    return task.context.prove(relation(direction * base, task.symbol, ZERO), depth)


def _nonzero(task: Task) -> Iterator[Move]:
    context, factors = task.context, normal(task.f).factors
    if len(factors) > 1 or (factors and factors[0][1] != 1):
        yield Move(
            "", lambda d: _from(task, *(context.prove(ne(b, 0), d) for b, _ in factors)), True
        )
        return
    for claim in (task.f > 0, task.f < 0):
        yield Move("", lambda d, c=claim: _from(task, context.prove(c, d)))  # type: ignore[misc]
