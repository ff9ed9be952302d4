"""The bounds on offer for exp, log, roots, floors, abs, min and max, simplest first."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import normal
from pacproof.logic.term import HALF, ONE, ZERO, Term, is_integer, num
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    grouped,
    is_root,
    linear,
    mentions,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove.subjects import Bound, bound, given
from pacproof.theories.counting.symbols import factorial
from pacproof.theories.elementary.symbols import PI, absolute, exp, log, minimum, sqrt
from pacproof.theories.elementary.tactics.exp_bounds import (
    exp_secant,
    exp_taylor,
    taylor_polynomial,
)
from pacproof.theories.elementary.tactics.log_bounds import log_pade, log_pade_upper, log_root


def on_exp(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (u,) = atom.args
    signs = context.signs(u)
    side = 0 if {-1, 1} <= signs else -1 if -1 in signs else 1
    signed = [given(side * u >= 0)] if side else []
    yield bound(1, ZERO, axiom("exp_positive", u))
    if side:
        yield bound(side, ONE, axiom("exp_order", u, 0), *signed)
    inverse = [axiom("exp_sum", u, -u), axiom("exp_positive", u)]
    for order in (1, 2, 3, 4, 5):
        if order % 2 or side:
            direction, known = (1, []) if order % 2 else (side, signed)
            yield bound(direction, taylor_polynomial(u, order), exp_taylor(u, order), *known)
            mirrored = taylor_polynomial(-u, order)
            if order <= 3 and context.plausible(mirrored > 0):
                rules = exp_taylor(-u, order), *inverse, given(mirrored > 0)
                yield bound(-1 if order % 2 else side, 1 / mirrored, *rules, *known)
    for end in _constant_bounds(context, u):
        direction = -1 if -1 in context.signs(u - end) else 1
        yield bound(
            direction, exp(end), axiom("exp_order", u, end), given(direction * (u - end) >= 0)
        )
        if side:
            low, high = (ZERO, end) if side > 0 else (end, ZERO)
            yield bound(-1, 1 + u * (exp(end) - 1) / end, exp_secant(u, low, high))
    for other in all_atoms(f):
        if other.op is exp and other is not atom and not mentions(other, atom):
            yield bound(1, other * (1 + u - other.args[0]), axiom("exp_tangent", u, other.args[0]))


def _constant_bounds(context: Context, u: Term) -> Iterator[Term]:
    """The smallest round number that bounds u away from 0."""
    for side in (1, -1):
        if side in context.signs(u):
            ends = (num(side * p, q) for p, q in ((1, 4), (1, 2), (3, 4), (1, 1), (2, 1), (4, 1)))
            yield from [end for end in ends if context.plausible(side * (end - u) >= 0)][:1]


def on_log(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (u,) = atom.args
    signs = context.signs(u - 1)
    side = 0 if {-1, 1} <= signs else -1 if -1 in signs else 1
    signed = [given(side * (u - 1) >= 0)] if side else []
    positive = [given(u > 0)]
    if u.op is factorial:
        (n,) = u.args
        main = (n + HALF) * log(n) - n + log(2 * PI) / 2
        for direction, error in ((1, ZERO), (-1, 1 / (12 * n)), (1, 1 / (12 * n + 1))):
            yield bound(direction, main + error, axiom("stirling", n), given(n >= 1))
        return
    if side:
        yield bound(side, ZERO, axiom("log_order", u, 1), *signed)
    for point in [ONE, *_tangent_points(context, atom, f)]:
        rules = [*positive, given(point > 0)]
        yield bound(-1, log(point) + u / point - 1, axiom("log_tangent", u, point), *rules)
        yield bound(1, log(point) + 1 - point / u, axiom("log_tangent", point, u), *rules)
    if side:
        yield bound(side, 2 * (u - 1) / (u + 1), log_pade(u), *positive, *signed)
    yield bound(-1, (u - 1) * (u + 5) / (4 * u + 2), log_pade_upper(u))
    mirror = log_pade_upper(1 / u), axiom("log_power", u, -1), *positive
    yield bound(1, (u - 1) * (5 * u + 1) / (u * (2 * u + 4)), *mirror)
    if side:
        yield bound(-side, (u - 1) / sqrt(u), log_root(u), *signed)


def _tangent_points(context: Context, atom: Term, f: Term) -> list[Term]:
    """Where the tangent may be good: at other logs, or where it cancels a linear term."""
    (u,) = atom.args
    points = [a.args[0] for a in top_atoms(f) if a.op is log and not mentions(a, atom)]
    weight = grouped(f, lambda other: other is atom)
    for x in top_atoms(u):
        inner, outer = linear(u, x), linear(weight.get((), ZERO), x)
        if inner and outer and ((atom, 1),) in weight:
            balance = canonical(-weight[((atom, 1),)] * inner[0] / outer[0])
            points = [balance, canonical(2 * balance), *points]
    points += [num(2), exp(ONE)]
    usable = (p for p in dict.fromkeys(points) if p is not u and context.signs(p) == {1})
    return list(usable)[:6]


def on_floor(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    (u,) = atom.args
    rule = axiom("floor", u)
    yield bound(-1, u, rule)
    denominator = normal(u).coefficient.q
    if is_integer(canonical(u * denominator)):
        yield bound(1, u - 1 + num(1, denominator), rule)
    yield bound(1, u - 1, rule)
    for k in (1, 0, -1):
        yield bound(1, num(k), rule, given(u >= k))
        yield bound(-1, num(k), rule, given(u < k + 1))
    if context.plausible(u >= 1):
        yield bound(1, u / 2, rule, given(u >= 1))


def on_root(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    u, exponent = atom.args
    if is_root(atom) and exponent is HALF:
        rule = axiom("root", u, 2)
        yield bound(1, ZERO, rule)
        yield bound(-1, (1 + u) / 2, rule)
        for value in (ONE, u):
            for side in (1, -1):
                yield bound(side, value, rule, given(side * (u - value**2) >= 0))


def on_extreme(context: Context, atom: Term, f: Term) -> Iterator[Bound]:
    branches = atom.args if atom.op is not absolute else (atom.args[0], -atom.args[0], ZERO)
    for value in branches:
        yield bound(-1 if atom.op is minimum else 1, value, axiom(atom.op.name, *atom.args))
