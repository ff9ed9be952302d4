"""The bounds on offer for each kind of atom, simplest first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    gap,
    linear,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove import known_facts
from pacproof.search.prove.offered_bounds import OfferedBound, from_rules, strongest
from pacproof.search.prove.simplify import simplified
from pacproof.search.prove.subjects import for_atom
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.counting.tactics import binomial_rows
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import (
    convexity,
    densities,
    events,
    generating,
    tail_bounds,
)
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics import totals


def of(context: Context, atom: Term, f: Term) -> Iterator[OfferedBound]:
    """Bounds on `atom`, which occurs in `f`."""
    yield from from_facts(context, atom)
    if atom.op is MEAN and "one outcome" not in context.within:
        yield from tail_bounds.bounds(context, atom, f)
        yield from generating.bounds(context, atom)
        yield from events.root_mean_square(context, atom)
        yield from convexity.bounds(context, atom)
        if atom.args[0].op is not ops.IND and simplified(context, atom) is None:
            yield from binomial_rows.as_sum(context, atom)
            yield from densities.bounds(context, atom)
    elif atom.op in (SUM, INTEGRAL, binomial):
        yield from totals.bounds(context, atom, f)
    tactics = for_atom(atom)
    for side, value, rules in tactics.bounds(context, atom, f) if atom.free else ():
        method = f"bounds on {tactics.called or atom.op.name}"
        yield from_rules(context, atom, side, value, method, *rules)


def from_facts(
    context: Context, atom: Term, shrinking: Term | None = None
) -> Iterator[OfferedBound]:
    """With `shrinking`, only bounds that bring no new atom into that term."""
    for fact in known_facts.usable(context, atom >= 0, standard=True):
        rule = fact
        claim = fact.claim.args[1] if fact.claim.op is ops.IMPLIES else fact.claim
        if claim.op is not ops.REL or claim.value == "!=" or atom not in top_atoms(claim):
            continue
        line = linear(gap(claim), atom)
        if line is None or {-1, 1} <= context.signs(line[0]):
            continue
        value = canonical(-line[1] / line[0])
        if shrinking is not None and not _fewer_hard_atoms(shrinking, atom, value):
            continue

        def prove(
            depth: int, side: int, rule: Fact = rule, a: Term = line[0], v: Term = value
        ) -> Fact:
            sign = context.prove(a > 0 if -1 not in context.signs(a) else a < 0, min(depth, 1))
            return strongest(context, atom, side, v, context.use(rule, depth), sign)

        direction = -1 if -1 in context.signs(line[0]) else 1
        for side in (1, -1) if claim.value == "==" else (direction,):
            yield OfferedBound(value, side, partial(prove, side=side), "")


def _fewer_hard_atoms(f: Term, atom: Term, value: Term) -> bool:
    def hard(term: Term) -> tuple[int, int]:
        heads = [a.op for a in all_atoms(term) if a.free]
        return sum(op in (factorial, SUM, binomial) for op in heads), heads.count(exp)

    return hard(substitute(f, {atom: value})) < hard(f)
