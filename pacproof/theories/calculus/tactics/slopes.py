"""Facts that the search uses as it does axioms, but that are proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from typing import TypeAlias

from pacproof.kernel import (
    Fact,
    Refused,
    detach,
    discharge,
    generalize,
    instantiate,
    outcomewise,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import same_order
from pacproof.kernel.enclosure import compute
from pacproof.logic import ops
from pacproof.logic.binding import body_at, fresh, substitute
from pacproof.logic.domain import is_infinite
from pacproof.logic.term import (
    TRUE,
    ZERO,
    Operand,
    Term,
    conjunction,
    conjuncts,
    eq,
    implies,
    lift,
    variable,
)
from pacproof.theories.calculus.rules import Segment, monotone

X, Y, Z = variable("x'"), variable("y'"), variable("z'")
"""The variables of such a lemma."""
T = variable("t'")
"""The one that runs along a segment."""

Lemma: TypeAlias = Callable[..., Fact]


def lemma_about(*variables: Term) -> Callable[[Lemma], Lemma]:
    """From a proof about `variables`, which is run once, its instance at any terms.

    The arguments after those terms go to the proof.
    """

    def instances(proof: Lemma) -> Lemma:
        general = cache(proof)

        @wraps(proof)
        def instance(*args: Operand) -> Fact:
            values = [lift(arg) for arg in args[: len(variables)]]
            return _at(general(*args[len(variables) :]), dict(zip(variables, values, strict=True)))

        return instance

    return instances


lemma = lemma_about(X)


def _at(fact: Fact, values: dict[Term, Term]) -> Fact:
    random: dict[Term, Term] = {}
    for x, value in values.items():
        if value.random:
            values[x] = fresh(x.sort, values.values(), random.values())
            random[values[x]] = value
    fact = instantiate(fact, values)
    return outcomewise(fact, list(random.items())) if random else fact


def concluded(rule: Fact, index: Term, known: Sequence[Fact]) -> Fact:
    """The conclusion of a rule. Arithmetic gives its conditions, the general ones at `index`."""
    proofs = [
        generalize(arithmetic(body_at(condition, index), known), index)
        if condition.op is ops.FORALL
        else arithmetic(condition, known)
        for condition in conjuncts(rule.claim.args[0])
    ]
    return detach(rule, *proofs)


def by_slope(f: Term, lower: Term, upper: Term, symbol: str, *known: Fact) -> Fact:
    """``f(upper) symbol f(lower)`` for f of `T`, where `known` gives the sign of its slope.

    At an infinite end, f is taken in the limit.
    """
    segment = Segment(T, lower, upper, (is_infinite(lower), is_infinite(upper)))
    return concluded(monotone(f, segment, symbol, _no_parameters), T, known)


def level(f: Term, *known: Fact) -> Fact:
    """f of `T` is the same at `X` as at 0, where `known` gives that its slope is 0."""
    cases = [
        discharge(by_slope(f, a, b, symbol, suppose(a <= b), *known), a <= b)
        for a, b in ((ZERO, X), (X, ZERO))
        for symbol in ("<=", ">=")
    ]
    ends = substitute(f, {T: X}), substitute(f, {T: ZERO})
    return arithmetic(eq(*ends), cases, opaque=ends)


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


def _no_parameters(term: Term) -> int:
    raise Refused("a limit must not depend on a sign")
