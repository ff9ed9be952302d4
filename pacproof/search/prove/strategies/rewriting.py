"""Bring the goal into standard form before anything bold is tried."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, Refused
from pacproof.search.prove.moves import Move, Task
from pacproof.search.prove.simplify import simplified
from pacproof.search.prove.strategies import direct


def moves(task: Task) -> Iterator[Move]:
    equation = simplified(task.context, task.f)
    if equation is None:
        return
    for move in direct.patient_moves(task):  # splitting a root makes more work for z3
        yield Move(move.method, partial(_if_deep, move))
    yield Move("", partial(task.through, equation), final=True)


def _if_deep(move: Move, depth: int) -> Fact:
    if depth < 2:
        raise Refused("not yet")
    return move.run(depth)
