"""Derivatives, and the conditions under which a term is continuous or has one."""

from __future__ import annotations

from functools import lru_cache

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic.binding import bind, body_at, forall, opened, substitute
from pacproof.logic.domain import between
from pacproof.logic.operators import Function
from pacproof.logic.term import (
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    conjunction,
    converges,
    disjunction,
    implies,
    is_integer,
    mul,
    ne,
)
from pacproof.theories.elementary.symbols import log


@lru_cache(maxsize=20_000)
def derivative(f: Term, x: Term) -> Term:
    """The derivative of `f` in `x`, wherever `smooth` holds."""
    if x not in f.free:
        return ZERO
    if f is x:
        return ONE
    args = f.args
    u = args[0]
    match f.op:
        case ops.ADD:
            return add(*(derivative(arg, x) for arg in args))
        case ops.MUL:
            return add(
                *(
                    mul(*args[:i], derivative(arg, x), *args[i + 1 :])
                    for i, arg in enumerate(args)
                    if x in arg.free
                )
            )
        case ops.POW if x in args[1].free:
            return f * derivative(args[1] * log(u), x)
        case ops.POW:
            return ZERO if args[1] is ZERO else args[1] * u ** (args[1] - 1) * derivative(u, x)
        case Function(derivative=slope) if slope:
            return slope(u) * derivative(u, x)
    if _is_of_its_limits(f, x):
        lower, upper = (
            body_at(f, end) * derivative(end, x) if x in end.free else ZERO for end in args[1:]
        )
        return upper - lower
    if _is_of_its_terms(f, x):
        i, term = opened(f, x)
        return bind(f.op, i, derivative(term, x), *args[1:])
    raise Refused(f"{f.op} has no derivative here")


def _is_of_its_limits(f: Term, x: Term) -> bool:
    """Whether `f` is an integral that has `x` in its limits alone."""
    return f.op.name == "integral" and x not in f.args[0].free


def _is_of_its_terms(f: Term, x: Term) -> bool:
    """Whether `f` is a finite sum that has `x` in its terms alone."""
    return f.op.name == "sum" and all(is_integer(end) and x not in end.free for end in f.args[1:])


def smooth(f: Term, x: Term) -> Term:
    """Where this holds, `f` is differentiable in `x`."""
    return _regular(f, x, differentiable=True)


def continuous(f: Term, x: Term) -> Term:
    """On an interval of `x` throughout which this holds, `f` is continuous."""
    return _regular(f, x, differentiable=False)


@lru_cache(maxsize=20_000)
def _regular(f: Term, x: Term, differentiable: bool) -> Term:
    if x not in f.free or f is x:
        return TRUE
    if _is_of_its_terms(f, x):
        i, term = opened(f, x)
        each = _regular(term, x, differentiable)
        return TRUE if each is TRUE else forall(i, implies(between(f.args[1], i, f.args[2]), each))
    if _is_of_its_limits(f, x):
        return _regular_integral(f, x, differentiable)
    u = f.args[0]
    match f.op:
        case ops.ADD | ops.MUL:
            own = TRUE
        case ops.POW:
            own = _regular_power(u, f.args[1], x, differentiable)
        case Function() as op if regular := op.smooth if differentiable else op.continuous:
            own = regular(*f.args)
        case _:
            raise Refused(f"{f.op} may jump or bend")
    return conjunction(*(_regular(arg, x, differentiable) for arg in f.args), own)


def _regular_integral(f: Term, x: Term, differentiable: bool) -> Term:
    """One limit moves. What makes an integrand smooth at a point does so around it too."""
    moving = [end for end in f.args[1:] if x in end.free]
    if len(moving) > 1:
        raise Refused("both limits move")
    t, integrand = opened(f, x)
    there = substitute(smooth(integrand, t), {t: moving[0]}) if differentiable else TRUE
    return conjunction(converges(f), _regular(moving[0], x, differentiable), there)


def _regular_power(base: Term, exponent: Term, x: Term, differentiable: bool) -> Term:
    if x not in exponent.free and is_integer(exponent):
        if exponent.op is ops.NUM:
            return TRUE if exponent.value >= 0 else ne(base, 0)
        return disjunction(ne(base, 0), exponent >= 1)
    if differentiable:
        return base > 0
    if exponent.op is ops.NUM:
        return base >= 0 if exponent.value > 0 else base > 0
    return conjunction(base >= 0, disjunction(base > 0, exponent > 0))
