"""Going under a binder and coming out again, and reasoning with quantified formulas as wholes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from pacproof.kernel import Fact, detach, discharge, generalize, specialize, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.binding import body_at, fresh, substitute
from pacproof.logic.domain import between
from pacproof.logic.signature import Sort
from pacproof.logic.term import FALSE, Term, conjunction, implies, negation, subterms
from pacproof.search.algebra import ENCLOSED, comparisons, pushed_negation
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.theories.sums.rules import induction
from pacproof.theories.vectors.symbols import UNNAMED

T = TypeVar("T")


def new_variable(context: Context, sort: Sort, *avoid: Term, stem: str = "i") -> Term:
    return fresh(sort, context.variables, context.hypotheses, avoid, UNNAMED, stem=stem)


@dataclass(frozen=True)
class Inside:
    """Under a binder over a range."""

    context: Context
    index: Term
    body: Term
    guard: Term

    def everywhere(self, fact: Fact) -> Fact:
        return generalize(discharge(fact, self.guard), self.index)


def inside(context: Context, total: Term, *avoid: Term) -> Inside:
    i = new_variable(context, "int", total, *avoid)
    guard = between(total.args[1], i, total.args[2])
    return Inside(context.assuming(guard), i, body_at(total, i), guard)


def at_home(context: Context, term: Term, key: Hashable, find: Callable[[Context], T]) -> T | None:
    """What `find` says of `term`, worked out once, outside the binders that it is not under.

    While that is going on, whatever asks for it again gets None.
    """
    while (parent := context.parent) and parent.lemmas == context.lemmas:
        added = context.conditions[len(parent.conditions) :]
        if not all(any(map(is_made_up, condition.free - term.free)) for condition in added):
            break
        context = parent
    found: list[T | None] = []
    kept = context.memo((key, term), lambda: found)
    if kept is found:
        found.append(None)
        found[0] = find(context)
    return kept[0]


def is_made_up(variable: Term) -> bool:
    return "'" in variable.name and variable is not UNNAMED


def by_logic(context: Context, claim: Term, *facts: Fact) -> Fact:
    """`claim` from `facts`, without looking into the sides of their comparisons."""
    claims = (claim, *(fact.claim for fact in facts))
    sides = [side for part in comparisons(*claims) for side in part.args]
    wholes = (p for p in subterms(*claims, stop=ENCLOSED | {ops.REL}) if p.op in ENCLOSED)
    return arithmetic(claim, [*facts, *context.denominators(*wholes)], opaque=sides)


def denial(claim: Term) -> Term:
    pushed = pushed_negation(claim)
    return negation(claim) if pushed is None else pushed


def is_existence(claim: Term) -> bool:
    return claim.op is ops.NOT and claim.args[0].op is ops.FORALL


def with_witness(context: Context, claim: Term, existence: Fact, depth: int) -> Fact:
    """Prove `claim` with a name for what is known to exist."""
    general = existence.claim.args[0]
    witness = new_variable(context, general.value, claim, general, stem="j")
    body = body_at(general, witness)
    found, denied = denial(body), negation(claim)
    trail, mark = context.session.trail, len(context.session.trail)
    proof = context.entering(existence.claim).assuming(found).prove(claim, depth)
    words: Parts = ("There is a ", witness, " with ", found, ".")
    trail[mark:] = [replace(supposing, say=partial(tuple, words)) for supposing in trail[mark:]]
    never = generalize(by_logic(context, body, discharge(proof, found), suppose(denied)), witness)
    return by_logic(context, claim, discharge(by_logic(context, FALSE, never, existence), denied))


def inducted(claim: Term, n: Term, start: Term, facts: Callable[[Term], Iterable[Fact]]) -> Fact:
    """``n >= start implies claim``, where each case follows by arithmetic from its `facts`."""
    base = arithmetic(substitute(claim, {n: start}), facts(start))
    step = implies(conjunction(n >= start, claim), substitute(claim, {n: n + 1}))
    steps = generalize(arithmetic(step, facts(n + 1)), n)
    return specialize(detach(induction(claim, n, start), base, steps), n)
