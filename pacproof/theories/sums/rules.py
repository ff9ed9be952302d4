"""Induction, and the rules for sums. Those on linearity and splitting serve integrals too."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pacproof.kernel.axioms import Axiom, axioms, both
from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic import ops
from pacproof.logic.binding import body_at, forall, fresh, opened, substitute
from pacproof.logic.domain import between, integer, is_infinite, natural
from pacproof.logic.term import (
    INF,
    NEG_INF,
    ONE,
    ORDERINGS,
    TRUE,
    Term,
    add,
    conjunction,
    converges,
    eq,
    implies,
    is_fixed,
    is_integer,
    is_number,
    relation,
)
from pacproof.theories.calculus.limits import Approach, Guess
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.elementary.symbols import PI, exp
from pacproof.theories.sums.symbols import SUM, summation


@rule
def induction(claim: Term, n: Term, start: Term) -> Fact:
    """What holds at `start`, and passes from each n on to the next, holds from `start` on."""
    require(n.op is ops.VAR and is_integer(n), "induction is over an integer variable")
    fixed = is_fixed(start) and n not in start.free
    require(fixed and is_integer(start), "the start must be a fixed integer")
    require(not claim.random, "induction is for what is not random")
    step = implies(conjunction(n >= start, claim), substitute(claim, {n: n + 1}))
    conditions = conjunction(substitute(claim, {n: start}), forall(n, step))
    return mint(implies(conditions, forall(n, implies(n >= start, claim))))


def _proper(total: Term) -> Term:
    """That `total` means what it says: integer limits for a sum, and convergence."""
    require(total.op in (SUM, INTEGRAL) and is_number(total), "not a sum or an integral")
    _, lower, upper = total.args
    require(lower is not INF and upper is not NEG_INF, "the limits are reversed")
    require(not lower.random and not upper.random, "the limits are random")
    if total.op is INTEGRAL:
        require(not total.random, "the integrand is random")
        return converges(total)
    limits = (converges(total) if is_infinite(end) else integer(end) for end in (lower, upper))
    return conjunction(*limits)


def _below(lower: Term, symbol: str, upper: Term, slack: bool = False) -> Term:
    if is_infinite(lower) or is_infinite(upper):
        return TRUE
    return relation(lower, symbol, upper + int(slack))


@rule
def short_sum(total: Term) -> Fact:
    """A sum of no terms is 0, and a sum of one term is that term."""
    require(total.op is SUM and all(map(is_integer, total.args[1:])), "not a finite sum")
    _proper(total)
    _, lower, upper = total.args
    single = implies(eq(upper, lower), eq(total, body_at(total, lower)))
    return mint(conjunction(implies(upper < lower, eq(total, 0)), single))


@rule
def split(total: Term, at: Term) -> Fact:
    """The whole is its part up to `at` plus the part beyond, and converges just if both do."""
    _proper(total)
    require(is_fixed(at), "the cut must be a fixed number")
    body, lower, upper = total.args
    is_sum = total.op is SUM
    halves = total.rebuilt([body, lower, at]), total.rebuilt([body, at + int(is_sum), upper])
    whole, parts = _proper(total), conjunction(*map(_proper, halves))
    finite = [integer(end) for end in (lower, at, upper) if is_sum and not is_infinite(end)]
    inside = conjunction(*finite, _below(lower, "<=", at, is_sum), _below(at, "<=", upper))
    claim = conjunction(
        implies(whole, parts), implies(parts, conjunction(whole, eq(total, add(*halves))))
    )
    return mint(implies(inside, claim))


@rule
def reindex(total: Term, sign: int, offset: Term) -> Fact:
    """The same sum, with ``sign*j + offset`` for its index."""
    require(total.op is SUM and sign in (1, -1), "a sum is shifted or mirrored")
    require(is_fixed(offset) and is_integer(offset), "the offset must be a fixed integer")
    proper = _proper(total)
    j = fresh("int", total, offset)
    ends = [
        (end if sign > 0 else INF if end is NEG_INF else NEG_INF)
        if is_infinite(end)
        else sign * (end - offset)
        for end in total.args[1:]
    ]
    other = summation(j, body_at(total, sign * j + offset), *ends[::sign])
    same = conjunction(proper, _proper(other), eq(total, other))
    return mint(conjunction(implies(proper, same), implies(_proper(other), same)))


@rule
def termwise(combination: Sequence[tuple[Term, Term]], symbol: str) -> Fact:
    """For sums or integrals over one range: what holds of ``sum of c*body`` holds of the totals.

    In an identity, the first total converges if the others do and its coefficient is 1.
    """
    require(symbol in ORDERINGS, "not an order")
    totals = [total for _, total in combination]
    require(len({(t.op, t.args[1:]) for t in totals}) == 1, "the ranges differ")
    first, conditions = totals[0], list(map(_proper, totals))
    require(all(is_fixed(c) for c, _ in combination), "a random coefficient")
    i, _ = opened(first, totals, (c for c, _ in combination))
    _, lower, upper = first.args
    is_sum = first.op is SUM
    bodies = relation(add(*(c * body_at(total, i) for c, total in combination)), symbol, 0)
    everywhere = forall(i, implies(between(lower, i, upper, strict=not is_sum), bodies))
    if symbol in "<>":
        nonempty = _below(lower, "<=" if is_sum else "<", upper)
    else:
        nonempty = TRUE if is_sum else _below(lower, "<=", upper)
    claim = relation(add(*(c * total for c, total in combination)), symbol, 0)
    lead = combination[0][0]
    if symbol == "==" and lead is ONE and len(totals) > 1 and first not in totals[1:]:
        claim = conjunction(conditions.pop(0), claim)
    return mint(implies(conjunction(*conditions, nonempty, everywhere), claim))


@rule
def telescope(total: Term, symbol: str, g: Term, i: Term, guess: Guess) -> Fact:
    """If each term is ``symbol g(i + 1) - g(i)``, the sum is ``symbol g(upper + 1) - g(lower)``."""
    require(total.op is SUM and symbol in ORDERINGS, "not a bound on a sum")
    require(i.op is ops.VAR and is_integer(i) and i not in total.free, "the index must be new")
    _, lower, upper = total.args
    require(not is_infinite(lower), "the sum must start somewhere")
    conditions = [_proper(total), _below(lower, "<=", upper, symbol not in "<>")]
    step = relation(body_at(total, i), symbol, substitute(g, {i: i + 1}) - g)
    if upper is INF:
        approach = Approach(i, INF, 1, guess)
        last = approach.limit(g)
        conditions.append(approach.conditions)
    else:
        last = substitute(g, {i: upper + 1})
    conditions.append(forall(i, implies(between(lower, i, upper), step)))
    claim = relation(total, symbol, last - substitute(g, {i: lower}))
    return mint(implies(conjunction(*conditions), claim))


def _series(body: Callable[[Term], Term], start: int, value: Term, *args: Term) -> Term:
    i = fresh("int", args)
    total = summation(i, body(i), start, INF)
    return both(converges(total), eq(total, value))


def _binomial_theorem(a: Term, b: Term, n: Term) -> Axiom:
    i = fresh("int", a, b, n)
    return natural(n), eq(summation(i, binomial(n, i) * a**i * b ** (n - i), 0, n), (a + b) ** n)


axioms(
    binomial_theorem=_binomial_theorem,
    geometric_series=lambda x: (both(x > -1, x < 1), _series(lambda i: x**i, 0, 1 / (1 - x), x)),
    exp_series=lambda x: (TRUE, _series(lambda i: x**i / factorial(i), 0, exp(x), x)),
    basel=lambda: (TRUE, _series(lambda i: 1 / i**2, 1, PI**2 / 6)),
)
