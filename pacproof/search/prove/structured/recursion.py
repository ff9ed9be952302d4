"""Induction on the end of a range, or along a recursion, up to the index of the claim."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

from pacproof.kernel import Fact, Refused, detach, discharge, generalize, require, specialize
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, forall, substitute
from pacproof.logic.signature import VALUES
from pacproof.logic.term import FALSE, Term, conjuncts, eq, implies, is_integer, ordered, subterms
from pacproof.search.algebra import canonical, constant, gap, roots
from pacproof.search.context import Context
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.clauses import Clause
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.quantifiers import by_logic, new_variable
from pacproof.search.prove.structured.scalars import plainly
from pacproof.search.structure import RANGED
from pacproof.theories.sums.rules import induction
from pacproof.theories.vectors.symbols import SIZED, UNIT


def moves(ground: Ground) -> Iterator[Move]:
    context, claim = ground.context, ground.claim
    if "induction" in context.within or claim.op is not ops.REL:
        return
    recurring = {f for clause in ground.clauses.values() for f in _recurring(clause)}
    places = [part.args[2] for part in subterms(claim) if part.op in RANGED]
    values = (part for part in subterms(claim) if part.op is APPLY and part.args[0] in recurring)
    places += [arg for part in values for arg in part.args[1:] if is_integer(arg)]
    sizes = {part.args[1] for part in subterms(claim) if part.op in (SIZED, UNIT)}
    for n in dict.fromkeys(x for place in places for x in ordered(place.free)):
        if is_integer(n) and n not in sizes:
            yield Move("induction", partial(_shallower, context, claim, n))


def _shallower(context: Context, claim: Term, n: Term, depth: int) -> Fact:
    return by_induction(context, claim, n, depth - 1)


def _recurring(clause: Clause) -> Iterator[Term]:
    """The functions of which it relates two values, at one integer and at another."""
    heads = [pattern.args[0] for pattern in clause.patterns if pattern.op is APPLY]
    if any(map(is_integer, clause.holes)):
        yield from (f for f in heads if heads.count(f) > 1)


def by_induction(context: Context, claim: Term, n: Term, depth: int) -> Fact:
    """The hypotheses go on speaking of n, and the claim is shown of each integer up to it."""
    start = _start(context, claim, n)
    with suppress(Refused):
        return _from_earlier_steps(context, claim, n, start)
    with suppress(Refused):
        return _up_to(context, claim, n, start, (), depth)
    bound = frozenset().union(*(h.free for h in context.hypotheses))
    arguments = {x for part in subterms(claim) if part.op is APPLY for x in part.free}
    free = tuple(x for x in ordered(arguments - bound) if x.sort in VALUES and not is_integer(x))
    if not (free := tuple(x for x in free if "'" not in x.name)):
        raise Refused("the induction does not go through")
    return _up_to(context, claim, n, start, free, depth)


def _from_earlier_steps(context: Context, claim: Term, n: Term, start: Term) -> Fact:
    """The author has proved the first case and the step from each to the next."""
    from pacproof.search.prove.restated import restated

    m = new_variable(context, "int", claim, stem=n.name)
    rule = induction(implies(m <= n, substitute(claim, {n: m})), m, start)
    first, later = conjuncts(rule.claim.args[0])
    base = by_logic(context, first, restated(context, substitute(claim, {n: start})))
    known = (m >= start, m + 1 <= n, substitute(claim, {n: m}))
    onward = restated(context.assuming(*known), substitute(claim, {n: m + 1}))
    step = context.conclude(body_at(later, m), discharge(onward, *known))
    proof = context.use(context.use(specialize(detach(rule, base, generalize(step, m)), n)))
    context.session.remark(len(context.session.trail), partial(_said, claim, n, start))
    return proof


def _said(claim: Term, n: Term, start: Term) -> Parts:
    return ("Show ", claim, " by induction on ", n, ", from ", eq(n, start), ".")


def _start(context: Context, claim: Term, n: Term) -> Term:
    """The greatest lower bound on n that is stated, or else where a range becomes empty."""
    stated = (f.claim for f in context.facts if f.claim.op is ops.REL and n in f.claim.free)
    bounds = [root for c in stated for root in roots(gap(c), n, False) if is_integer(root)]
    bounds = [canonical(bound + step) for bound in bounds for step in (1, 0)]
    lower = [b for b in dict.fromkeys(bounds) if plainly(context, n >= b)]
    lower.sort(key=lambda b: (constant(b) is not None, -(constant(b) or 0)))
    if lower:
        return lower[0]
    ranges = (part for part in subterms(claim) if part.op in RANGED and not part.loose)
    for root in (r for t in ranges for r in roots(t.args[2] - t.args[1] + 1, n, False)):
        if is_integer(root):
            return root
    raise Refused("induction needs a least value")


def _up_to(
    context: Context, claim: Term, n: Term, start: Term, free: tuple[Term, ...], depth: int
) -> Fact:
    """With the `free` variables, of which no hypothesis speaks, bound in what is inducted on."""
    mark, m = len(context.session.trail), new_variable(context, "int", claim, stem=n.name)
    general = reduce(lambda body, x: forall(x, body), free, substitute(claim, {n: m}))
    between = context.assuming(start <= m, m <= n)
    require(is_plausible(between, substitute(claim, {n: m})), "it fails on the way")
    rule = induction(implies(m <= n, general), m, start)
    proof = specialize(context.entering("induction").use(rule, depth), n)
    above = plainly(context, n >= start)
    inner = context if above else context.assuming(n >= start)
    proof = inner.use(inner.use(proof))
    for x in reversed(free):
        proof = specialize(proof, x)
    if above is None:
        rest = context.entering("induction")
        below = rest.attempt(implies(n < start, FALSE)) or rest.prove(
            implies(n < start, claim), depth
        )
        proof = by_logic(context, claim, discharge(proof, n >= start), below)
    context.session.remark(mark, partial(_said, claim, n, start))
    return proof
