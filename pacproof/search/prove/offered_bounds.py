"""A bound on an atom that is on offer, and is proved only if it turns out to be wanted."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.kernel import Fact, Refused
from pacproof.logic.term import Term, relation
from pacproof.search.context import Context


@dataclass(frozen=True)
class OfferedBound:
    value: Term
    side: int
    """1 if the atom is at least `value`, -1 if at most, 0 if equal."""
    prove: Callable[[int], Fact]
    """From a depth, a fact that compares the atom with `value`."""
    method: str


def from_rules(
    context: Context, atom: Term, side: int, value: Term, method: str, *rules: Fact
) -> OfferedBound:
    """A bound that follows by arithmetic from rules whose conditions remain to be proved."""

    def prove(depth: int) -> Fact:
        facts = [context.use(rule, depth) for rule in rules]
        return strongest(context, atom, side, value, *facts)

    return OfferedBound(value, side, prove, method)


def strongest(context: Context, atom: Term, side: int, value: Term, *facts: Fact) -> Fact:
    """The comparison of `atom` with `value`, strict if `facts` give that."""
    symbol = {1: ">", -1: "<", 0: "="}[side]
    for claim in (symbol, symbol + "=") if side else ("==",):
        try:
            return context.conclude(relation(atom, claim, value), *facts)
        except Refused:
            continue
    raise Refused("the bound does not follow")
