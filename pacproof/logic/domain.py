"""Domain conditions: where a term has a value.

The kernel reasons about total functions, to which it gives the value 0 off their domains. A claim
counts as proved only together with its `domain`, so no verdict depends on that value.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA, at_random, forall, opened, substitute
from pacproof.logic.operators import BigOperator, Function
from pacproof.logic.signature import Refused
from pacproof.logic.term import (
    FALSE,
    INF,
    NEG_INF,
    SIGNS,
    TRUE,
    Term,
    conjunction,
    conjuncts,
    converges,
    disjunction,
    eq,
    implies,
    is_integer,
    isint,
    ne,
    negation,
)

_TOTAL = {ops.NUM, ops.VAR, ops.BOUND, ops.INF, ops.ADD, ops.MUL, ops.IND, ops.UNSPECIFIED}
_TOTAL |= {ops.TRUE, ops.FALSE, ops.REL, ops.NOT, ops.ISINT, APPLY}


@lru_cache(maxsize=20_000)
def domain(term: Term) -> Term:
    """The proposition that `term` and every part of it that is reached has a value."""
    match term.op:
        case ops.AND | ops.OR | ops.IMPLIES:
            return _guarded(term)
        case BigOperator() as op:
            inside = op.inside(term)
            return conjunction(inside, converges(term)) if op.needs_convergence(term) else inside
        case ops.CONVERGES if isinstance(total := term.args[0].op, BigOperator):
            return total.inside(term.args[0])
        case op if op in (ops.FORALL, LAMBDA):
            index, body = opened(term)
            return forall(index, domain(body))
        case ops.AT:
            index, body = opened(term)
            inner, value = domain(body), term.args[1]
            if value.random:
                return conjunction(domain(value), at_random(inner, index, value))
            return conjunction(domain(value), substitute(inner, {index: value}))
    return conjunction(*map(domain, term.args), own_condition(term))


@lru_cache(maxsize=50_000)
def own_condition(term: Term) -> Term:
    """What the op at the top of `term` asks of its arguments."""
    if term.op in _TOTAL:
        return TRUE
    if term.op is ops.POW:
        return _power_condition(*term.args)
    if isinstance(term.op, Function):
        return term.op.domain(*term.args)
    if law := term.law:
        return law.domain(*term.args[: len(law.parameters)]) if law.domain else TRUE
    raise Refused(f"{term.op.name} has no domain of its own")


def integer(term: Term) -> Term:
    return TRUE if is_integer(term) else isint(term)


def natural(term: Term) -> Term:
    return conjunction(integer(term), settled(term >= 0))


def is_infinite(limit: Term) -> bool:
    return limit is INF or limit is NEG_INF


def between(lower: Term, index: Term, upper: Term, *, strict: bool = False) -> Term:
    """``lower <= index <= upper``, where a limit may be infinite."""
    if lower is INF or upper is NEG_INF:
        return FALSE
    above = TRUE if lower is NEG_INF else lower < index if strict else lower <= index
    below = TRUE if upper is INF else index < upper if strict else index <= upper
    return conjunction(above, below)


def span(general: Term) -> tuple[Term, Term] | None:
    """The limits of a ``forall`` that speaks only of the integers from one to the other."""
    index, body = Term(ops.BOUND, (), (0, "int")), general.args[0]
    match conjuncts(body.args[0]) if body.op is ops.IMPLIES else ():
        case [Term(value="<=", args=[lower, i]), Term(value="<=", args=[j, upper]), *_]:
            return (lower, upper) if i is index is j and not lower.loose + upper.loose else None
    return None


def inside_range(total: Term, within: Callable[[Term], Term], *conditions: Term) -> Term:
    """That the limits of a binder are defined, and its body at each index that is `within` it."""
    index, body = opened(total)
    parts = [*(domain(limit) for limit in total.args[1:]), *conditions]
    if domain(body) is not TRUE:
        parts.append(forall(index, implies(within(index), domain(body))))
    return conjunction(*parts)


def _guarded(term: Term) -> Term:
    *guards, last = term.args
    condition = domain(last)
    for guard in reversed(guards):
        if condition is not TRUE:
            condition = implies(negation(guard) if term.op is ops.OR else guard, condition)
        condition = conjunction(domain(guard), condition)
    return condition


def _power_condition(base: Term, exponent: Term) -> Term:
    if settled(base > 0) is TRUE or base.op.positive:
        return TRUE
    if exponent.op is ops.NUM:
        if exponent.value.q == 1:
            return TRUE if exponent.value >= 0 else settled(ne(base, 0))
        return base >= 0 if exponent.value > 0 else base > 0
    if is_integer(exponent):
        return disjunction(settled(ne(base, 0)), exponent >= 0)
    return disjunction(
        base > 0, conjunction(eq(base, 0), exponent >= 0), conjunction(base < 0, isint(exponent))
    )


def settled(comparison: Term) -> Term:
    """Drop a comparison of two numbers that holds."""
    left, right = comparison.args
    if left.op == right.op == ops.NUM:
        sign = (left.value > right.value) - (left.value < right.value)
        if sign in SIGNS[comparison.value]:
            return TRUE
    return comparison
