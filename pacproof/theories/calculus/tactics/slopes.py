"""Inequalities in one variable that the search uses as it does axioms, but that are proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, wraps

from pacproof.kernel import Fact, Refused, detach, discharge, generalize, specialize, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import same_order
from pacproof.kernel.enclosure import compute
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.term import TRUE, ZERO, Term, conjunction, conjuncts, eq, implies, variable
from pacproof.theories.calculus.rules import Segment, monotone

X, T = variable("x'"), variable("t'")
"""The variable of such a lemma, and the one that runs from its root to `X`."""


def lemma(proof: Callable[..., Fact]) -> Callable[..., Fact]:
    """From a proof about `X`, which is run once, its instance at any term."""
    general = cache(lambda *options: generalize(proof(*options), X))

    @wraps(proof)
    def instance(value: Term, *options: object) -> Fact:
        return specialize(general(*options), value)

    return instance


def by_slope(f: Term, lower: Term, upper: Term, symbol: str, *known: Fact) -> Fact:
    """``f(upper) symbol f(lower)`` for f of `T`, where `known` gives the sign of its slope."""
    rule = monotone(f, Segment(T, lower, upper), symbol, _no_limit)
    proofs = [
        generalize(arithmetic(body_at(condition, T), known), T)
        if condition.op is ops.FORALL
        else arithmetic(condition, known)
        for condition in conjuncts(rule.claim.args[0])
    ]
    return detach(rule, *proofs)


def around_root(
    f: Term, root: Term, *, crosses: bool, domain: Term = TRUE, known: Iterable[Fact] = ()
) -> Fact:
    """f of `T` is 0 at `root` and positive above it. Below, it is negative only if it `crosses`."""
    at_x, at_root = (substitute(f, {T: value}) for value in (X, root))
    known = (suppose(domain), *known)
    above = by_slope(f, root, X, ">", suppose(root < X), *known)
    below = by_slope(f, X, root, ">" if crosses else "<", suppose(root > X), *known)
    cases = (
        discharge(above, root < X),
        discharge(below, root > X),
        discharge(rewrite(at_x, [suppose(eq(X, root))]), eq(X, root)),
        compute(eq(at_root, 0)),
    )
    claim = same_order(X - root if crosses else (X - root) ** 2, ZERO, at_x, ZERO)
    return discharge(arithmetic(claim, cases, opaque=(at_x, at_root)), domain)


def restated(fact: Fact, claim: Term, *conditions: Term, known: Iterable[Fact] = ()) -> Fact:
    """What follows from `fact` by arithmetic, as a rule with these conditions."""
    return arithmetic(implies(conjunction(*conditions), claim), [fact, *known])


def _no_limit(term: Term) -> int:
    raise Refused("both ends are closed")
