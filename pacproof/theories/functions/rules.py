"""What defines a product, a maximum and a supremum. All else about them is proved."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.binding import body_at, forall, opened
from pacproof.logic.term import (
    Term,
    conjunction,
    converges,
    eq,
    implies,
    is_fixed,
    is_integer,
    is_number,
)
from pacproof.theories.elementary.symbols import maximum
from pacproof.theories.functions.symbols import MAX, PROD, SUP, exists


@rule
def fold(total: Term) -> Fact:
    """The shortest product or maximum; and any longer one, from its last term and the rest."""
    require(total.op in (PROD, MAX) and is_number(total), "not a product or a maximum")
    body, lower, upper = total.args
    require(all(is_fixed(end) and is_integer(end) for end in (lower, upper)), "not a fixed range")
    rest, last = total.rebuilt([body, lower, upper - 1]), body_at(total, upper)
    if total.op is PROD:
        cases = (upper < lower, eq(total, 1)), (lower <= upper, eq(total, rest * last))
    else:
        cases = (eq(upper, lower), eq(total, last)), (lower < upper, eq(total, maximum(rest, last)))
    return mint(conjunction(*(implies(*case) for case in cases)))


@rule
def upper_bound(total: Term) -> Fact:
    """A supremum that exists is over a set that is not empty, and is at least each value."""
    require(total.op is SUP and is_fixed(total), "not a supremum")
    x, pair = opened(total)
    body, condition = pair.args
    above = forall(x, implies(condition, body <= total))
    return mint(implies(converges(total), conjunction(exists(x, condition), above)))


@rule
def least_upper_bound(total: Term, bound: Term) -> Fact:
    """If there are values, and all are at most `bound`, their supremum exists and is too."""
    require(total.op is SUP and is_fixed(total) and is_fixed(bound), "not a bound on a supremum")
    x, pair = opened(total, bound)
    body, condition = pair.args
    bounded = conjunction(exists(x, condition), forall(x, implies(condition, body <= bound)))
    return mint(implies(bounded, conjunction(converges(total), total <= bound)))
