"""Domain conditions: where a term has a value.

The kernel reasons about total functions, to which it gives the value 0 off their domains. A claim
counts as proved only together with its `domain`, so no verdict depends on that value.
"""

from __future__ import annotations

from functools import lru_cache

from pacproof.logic.binding import at_random, forall, opened, substitute
from pacproof.logic.term import (
    FALSE,
    INF,
    NEG_INF,
    SIGNS,
    TRUE,
    Term,
    conjunction,
    converges,
    disjunction,
    eq,
    implies,
    is_integer,
    isint,
    ne,
    negation,
    surely,
)


@lru_cache(maxsize=20_000)
def domain(term: Term) -> Term:
    """The proposition that `term` and every part of it that is reached has a value."""
    match term.op:
        case "and" | "or" | "implies":
            return _guarded(term)
        case "mean" | "sum" | "integral":
            return conjunction(_inside(term), _convergence(term))
        case "surely":
            return surely(domain(term.args[0]))
        case "converges":
            return _inside(term.args[0])
        case "forall":
            index, body = opened(term)
            return forall(index, domain(body))
        case "at":
            index, body = opened(term)
            inner, value = domain(body), term.args[1]
            if value.random:
                return conjunction(domain(value), at_random(inner, index, value))
            return conjunction(domain(value), substitute(inner, {index: value}))
    return conjunction(*map(domain, term.args), own_condition(term))


def own_condition(term: Term) -> Term:
    """What the op at the top of `term` asks of its arguments."""
    args = term.args
    match term.op:
        case "pow":
            return _power_condition(*args)
        case "log":
            return _settled(args[0] > 0)
        case "factorial":
            return natural(args[0])
        case "binomial":
            return conjunction(natural(args[0]), integer(args[1]))
        case "random" if term.value[1] == "binomial":
            return conjunction(natural(args[0]), _settled(args[1] >= 0), _settled(args[1] <= 1))
        case "random" if term.value[1] == "normal":
            return _settled(args[1] > 0)
    return TRUE


def integer(term: Term) -> Term:
    return TRUE if is_integer(term) else isint(term)


def natural(term: Term) -> Term:
    return conjunction(integer(term), _settled(term >= 0))


def is_infinite(limit: Term) -> bool:
    return limit is INF or limit is NEG_INF


def between(lower: Term, index: Term, upper: Term, *, strict: bool = False) -> Term:
    """``lower <= index <= upper``, where a limit may be infinite."""
    if lower is INF or upper is NEG_INF:
        return FALSE
    above = TRUE if lower is NEG_INF else lower < index if strict else lower <= index
    below = TRUE if upper is INF else index < upper if strict else index <= upper
    return conjunction(above, below)


def in_range(binder: Term, index: Term) -> Term:
    """That `index` is one at which a sum or an integral needs its body."""
    _, lower, upper = binder.args
    if binder.op == "sum":
        return between(lower, index, upper)
    ways = (between(lower, index, upper, strict=True), between(upper, index, lower, strict=True))
    return disjunction(*ways)


def _inside(term: Term) -> Term:
    """That a sum, an integral or a mean has something to add up, whether or not it converges."""
    if term.op == "mean":
        return surely(domain(term.args[0]))
    index, body = opened(term)
    finite = [limit for limit in term.args[1:] if not is_infinite(limit)]
    parts = list(map(domain, finite))
    if term.op == "sum":
        parts += map(integer, finite)
    if domain(body) is not TRUE:
        parts.append(forall(index, implies(in_range(term, index), domain(body))))
    return conjunction(*parts)


def _convergence(term: Term) -> Term:
    body, *limits = term.args
    if term.op == "mean":
        return TRUE if body.op == "ind" or not body.random else converges(term)
    return converges(term) if term.op == "integral" or any(map(is_infinite, limits)) else TRUE


def _guarded(term: Term) -> Term:
    *guards, last = term.args
    condition = domain(last)
    for guard in reversed(guards):
        if condition is not TRUE:
            condition = implies(negation(guard) if term.op == "or" else guard, condition)
        condition = conjunction(domain(guard), condition)
    return condition


def _power_condition(base: Term, exponent: Term) -> Term:
    if _settled(base > 0) is TRUE or base.op in ("exp", "pi"):
        return TRUE
    if exponent.op == "num":
        if exponent.value.q == 1:
            return TRUE if exponent.value >= 0 else _settled(ne(base, 0))
        return base >= 0 if exponent.value > 0 else base > 0
    if is_integer(exponent):
        return disjunction(_settled(ne(base, 0)), exponent >= 0)
    return disjunction(
        base > 0, conjunction(eq(base, 0), exponent >= 0), conjunction(base < 0, isint(exponent))
    )


def _settled(comparison: Term) -> Term:
    """Drop a comparison of two numbers that holds."""
    left, right = comparison.args
    if left.op == right.op == "num":
        sign = (left.value > right.value) - (left.value < right.value)
        if sign in SIGNS[comparison.value]:
            return TRUE
    return comparison
