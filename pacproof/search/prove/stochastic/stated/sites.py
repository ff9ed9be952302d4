"""Working under binders and conditions, and bringing what was proved there out again."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pacproof.kernel import Fact, discharge, generalize
from pacproof.logic import ops
from pacproof.logic.binding import body_at
from pacproof.logic.domain import between
from pacproof.logic.term import TRUE, Term
from pacproof.search.context import Context
from pacproof.search.prove.structured.quantifiers import new_variable
from pacproof.search.structure import RANGED
from pacproof.theories.independence.symbols import ONLY


@dataclass(frozen=True)
class Under:
    context: Context
    indices: tuple[Term, ...] = ()
    guards: tuple[Term, ...] = ()

    def given(self, guard: Term) -> Under:
        if guard is TRUE or guard.random:
            return self
        return Under(self.context.assuming(guard), self.indices, (*self.guards, guard))

    def inside(self, binder: Term, *avoid: Term) -> tuple[Under, Term]:
        """Under one more binder, within its range if it has one; and its body there."""
        stem = "i" if binder.value == "int" else "t"
        index = new_variable(self.context, binder.value, binder, *avoid, stem=stem)
        inner = Under(self.context.assuming(variables=[index]), (*self.indices, index), self.guards)
        if binder.op in RANGED:
            inner = inner.given(between(binder.args[1], index, binder.args[2]))
        return inner, body_at(binder, index)

    def closed(self, fact: Fact) -> Fact:
        """That `fact` holds at all indices that meet the guards."""
        fact = discharge(fact, *self.guards) if self.guards else fact
        for index in reversed(self.indices):
            fact = generalize(fact, index)
        return fact


def sites(
    context: Context, term: Term, chosen: Callable[[Term], bool], stop: Callable[[Term], bool]
) -> list[tuple[Under, Term]]:
    """Each `chosen` part of `term`, with a variable for each index that is bound around it."""
    outermost = Under(context.assuming(variables=term.free))

    def walk(under: Under, part: Term) -> Iterator[tuple[Under, Term]]:
        if ops.RANDOM not in part.ops:
            return
        if chosen(part):
            yield (outermost if part.free.isdisjoint(under.indices) else under), part
        if stop(part):
            return
        if part.op.binds:
            yield from walk(*under.inside(part))
        elif part.op in (ops.IMPLIES, ONLY) and under.indices:
            yield from walk(under, part.args[0])
            yield from walk(under.given(part.args[0]), part.args[1])
            return
        for arg in part.args[part.op.binds :]:
            yield from walk(under, arg)

    return list(dict.fromkeys(walk(outermost, term)))
