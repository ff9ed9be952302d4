"""The one interface that all strategies share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproof.kernel import Fact, Refused
from pacproof.logic.term import Term, relation
from pacproof.search.context import Context
from pacproof.search.explanation import Parts


@dataclass(frozen=True)
class Task:
    """To prove ``f symbol 0``, where f is in normal form and the symbol is >, >=, == or !=."""

    context: Context
    f: Term
    symbol: str

    @property
    def claim(self) -> Term:
        return relation(self.f, self.symbol, 0)

    @property
    def is_order(self) -> bool:
        return self.symbol in (">", ">=")

    def of(self, g: Term) -> Term:
        """The same claim about another term."""
        return relation(g, self.symbol, 0)

    def through(self, equation: Fact, depth: int) -> Fact:
        """From ``f == g``, by proving the claim about g."""
        g = equation.claim.args[1]
        proof = self.context.prove(self.of(g), depth)
        return self.context.conclude(self.claim, equation, proof, opaque=(self.f, g))


@dataclass(frozen=True)
class Move:
    method: str
    """How the report names it."""
    run: Callable[[int], Fact]
    """Takes the depth that is left, and proves the task's claim or raises `Refused`."""
    final: bool = False
    """It loses nothing, so if it fails no other move is tried."""
    say: Callable[[], Parts] | None = None
    """Words for a reader, unless `run` leaves its own on the trail."""


@dataclass(frozen=True)
class Strategy:
    cost: int
    """The depth that one of its moves uses up."""
    moves: Callable[[Task], Iterator[Move]]
    patience: int = 0
    """It waits until this much more depth than its cost is left, because it is slow."""


def once(attempt: Callable[[], Fact]) -> Callable[[int], Fact]:
    """For a move that more depth would not help."""
    waiting = [attempt]

    def run(_: int) -> Fact:
        if not waiting:
            raise Refused("tried already")
        return waiting.pop()()

    return run


def first_to_work(context: Context, moves: Iterator[Move], depth: int) -> Fact:
    """What a move that fails has said is taken back."""
    session = context.session
    for move in moves:
        mark, own = len(session.methods), len(session.trail)
        session.methods.append(move.method)
        try:
            fact = move.run(depth)
        except Refused:
            del session.methods[mark:], session.trail[own:]
            if move.final:
                raise
        else:
            if move.say:
                session.remark(own, move.say)
            return fact
    raise Refused("no move applies")
