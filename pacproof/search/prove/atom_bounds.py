"""The bounds on offer for each kind of atom, simplest first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import factorial as numeric_factorial

from pacproof.kernel import Fact, discharge, suppose
from pacproof.kernel.axioms import axiom, density
from pacproof.kernel.normal_form import normal
from pacproof.logic.binding import substitute
from pacproof.logic.term import (
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    add,
    exp,
    is_integer,
    log,
    num,
    sqrt,
)
from pacproof.search.algebra import (
    all_atoms,
    canonical,
    gap,
    grouped,
    is_root,
    linear,
    mentions,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove import known_facts
from pacproof.search.prove.estimate import Estimate, from_rules, strongest
from pacproof.search.prove.simplify import simplified
from pacproof.theories.counting.tactics import binomial_rows
from pacproof.theories.probability.tactics import events, tail_bounds
from pacproof.theories.sums.tactics import totals


def of(context: Context, atom: Term, f: Term) -> Iterator[Estimate]:
    """Bounds on `atom`, which occurs in `f`."""
    yield from from_facts(context, atom)
    if atom.op == "mean" and "one outcome" not in context.within:
        yield from tail_bounds.estimates(context, atom, f)
        yield from events.jensen(context, atom)
        if atom.args[0].op != "ind" and simplified(context, atom) is None:
            yield from binomial_rows.as_sum(context, atom)
    elif atom.op in ("sum", "integral", "binomial"):
        yield from totals.estimates(context, atom, f)
    if not atom.free or atom.op not in _TABLES:
        return
    for side, value, rules in _TABLES[atom.op](context, atom, f):
        yield from_rules(
            context, atom, side, value, f"bounds on {_NAMES.get(atom.op, atom.op)}", *rules
        )


def from_facts(context: Context, atom: Term, shrinking: Term | None = None) -> Iterator[Estimate]:
    """With `shrinking`, only bounds that bring no new atom into that term."""
    for fact in known_facts.usable(context, atom >= 0, standard=True):
        rule = fact
        claim = fact.claim.args[1] if fact.claim.op == "implies" else fact.claim
        if claim.op != "rel" or claim.value == "!=" or atom not in top_atoms(claim):
            continue
        line = linear(gap(claim), atom)
        if line is None or {-1, 1} <= context.signs(line[0]):
            continue
        value = canonical(-line[1] / line[0])
        if shrinking is not None and not _fewer_hard_atoms(shrinking, atom, value):
            continue

        def prove(
            depth: int, side: int, rule: Fact = rule, a: Term = line[0], v: Term = value
        ) -> Fact:
            sign = context.prove(a > 0 if -1 not in context.signs(a) else a < 0, min(depth, 1))
            return strongest(context, atom, side, v, context.use(rule, depth), sign)

        direction = -1 if -1 in context.signs(line[0]) else 1
        for side in (1, -1) if claim.value == "==" else (direction,):
            yield Estimate(value, side, partial(prove, side=side), "")


def _fewer_hard_atoms(f: Term, atom: Term, value: Term) -> bool:
    def hard(term: Term) -> tuple[int, int]:
        ops = [a.op for a in all_atoms(term) if a.free]
        return sum(op in ("factorial", "sum", "binomial") for op in ops), ops.count("exp")

    return hard(substitute(f, {atom: value})) < hard(f)


Row = tuple[int, Term, tuple[Fact, ...]]


def _row(side: int, value: Term, *rules: Fact) -> Row:
    """The atom is at least `value` if `side` is 1, and at most if it is -1, by these rules."""
    return side, value, rules


def _given(condition: Term) -> Fact:
    """A condition as a rule, to be proved along with the others if the bound is wanted."""
    return discharge(suppose(condition), condition)


def _exp(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    (u,) = atom.args
    signs = context.signs(u)
    side = 0 if {-1, 1} <= signs else -1 if -1 in signs else 1
    signed = [_given(side * u >= 0)] if side else []
    yield _row(1, ZERO, axiom("exp_positive", u))
    if side:
        yield _row(side, ONE, axiom("exp_order", u, 0), *signed)
    inverse = [axiom("exp_sum", u, -u), axiom("exp_positive", u)]
    for order in (1, 2, 3, 4, 5):
        if order % 2 or side:
            direction, known = (1, []) if order % 2 else (side, signed)
            yield _row(direction, _taylor(u, order), axiom("exp_taylor", u, order), *known)
            mirrored = _taylor(-u, order)
            if order <= 3 and context.plausible(mirrored > 0):
                rules = axiom("exp_taylor", -u, order), *inverse, _given(mirrored > 0)
                yield _row(-1 if order % 2 else side, 1 / mirrored, *rules, *known)
    for end in _constant_bounds(context, u):
        direction = -1 if -1 in context.signs(u - end) else 1
        yield _row(
            direction, exp(end), axiom("exp_order", u, end), _given(direction * (u - end) >= 0)
        )
        if side:
            low, high = (ZERO, end) if side > 0 else (end, ZERO)
            yield _row(-1, 1 + u * (exp(end) - 1) / end, axiom("exp_secant", u, low, high))
    for other in all_atoms(f):
        if other.op == "exp" and other is not atom and not mentions(other, atom):
            yield _row(1, other * (1 + u - other.args[0]), axiom("exp_tangent", u, other.args[0]))


def _taylor(u: Term, order: int) -> Term:
    return add(1, *(u**j / numeric_factorial(j) for j in range(1, order + 1)))


def _constant_bounds(context: Context, u: Term) -> Iterator[Term]:
    """The smallest round number that bounds u away from 0."""
    for side in (1, -1):
        if side in context.signs(u):
            ends = (num(side * p, q) for p, q in ((1, 4), (1, 2), (3, 4), (1, 1), (2, 1), (4, 1)))
            yield from [end for end in ends if context.plausible(side * (end - u) >= 0)][:1]


def _log(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    (u,) = atom.args
    signs = context.signs(u - 1)
    side = 0 if {-1, 1} <= signs else -1 if -1 in signs else 1
    signed = [_given(side * (u - 1) >= 0)] if side else []
    positive = [_given(u > 0)]
    if u.op == "factorial":
        (n,) = u.args
        main = (n + HALF) * log(n) - n + log(2 * PI) / 2
        for direction, error in ((1, ZERO), (-1, 1 / (12 * n)), (1, 1 / (12 * n + 1))):
            yield _row(direction, main + error, axiom("stirling", n), _given(n >= 1))
        return
    if side:
        yield _row(side, ZERO, axiom("log_order", u, 1), *signed)
    for point in [ONE, *_tangent_points(context, atom, f)]:
        rules = [*positive, _given(point > 0)]
        yield _row(-1, log(point) + u / point - 1, axiom("log_tangent", u, point), *rules)
        yield _row(1, log(point) + 1 - point / u, axiom("log_tangent", point, u), *rules)
    if side:
        yield _row(side, 2 * (u - 1) / (u + 1), axiom("log_pade", u), *positive, *signed)
    yield _row(-1, (u - 1) * (u + 5) / (4 * u + 2), axiom("log_pade_upper", u))
    mirror = axiom("log_pade_upper", 1 / u), axiom("log_power", u, -1), *positive
    yield _row(1, (u - 1) * (5 * u + 1) / (u * (2 * u + 4)), *mirror)
    if side:
        yield _row(-side, (u - 1) / sqrt(u), axiom("log_root", u), *signed)


def _tangent_points(context: Context, atom: Term, f: Term) -> list[Term]:
    """Where the tangent may be good: at other logs, or where it cancels a linear term."""
    (u,) = atom.args
    points = [a.args[0] for a in top_atoms(f) if a.op == "log" and not mentions(a, atom)]
    weight = grouped(f, lambda other: other is atom)
    for x in top_atoms(u):
        inner, outer = linear(u, x), linear(weight.get((), ZERO), x)
        if inner and outer and ((atom, 1),) in weight:
            balance = canonical(-weight[((atom, 1),)] * inner[0] / outer[0])
            points = [balance, canonical(2 * balance), *points]
    points += [num(2), exp(ONE)]
    usable = (p for p in dict.fromkeys(points) if p is not u and context.signs(p) == {1})
    return list(usable)[:6]


def _floor(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    (u,) = atom.args
    rule = axiom("floor", u)
    yield _row(-1, u, rule)
    denominator = normal(u).coefficient.q
    if is_integer(canonical(u * denominator)):
        yield _row(1, u - 1 + num(1, denominator), rule)
    yield _row(1, u - 1, rule)
    for k in (1, 0, -1):
        yield _row(1, num(k), rule, _given(u >= k))
        yield _row(-1, num(k), rule, _given(u < k + 1))
    if context.plausible(u >= 1):
        yield _row(1, u / 2, rule, _given(u >= 1))


def _factorial(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    (n,) = atom.args
    yield _row(1, ONE, axiom("factorial_positive", n))
    for other in [
        ZERO,
        *(a.args[0] for a in top_atoms(f) if a.op == "factorial" and a is not atom),
    ]:
        if context.plausible(other <= n):
            rule, base = axiom("factorial_order", other, n), Term("factorial", (other,))
            yield _row(1, base * (other + 1) ** (n - other), rule)
            yield _row(-1, base * n ** (n - other), rule)


def _root(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    u, exponent = atom.args
    if is_root(atom) and exponent is HALF:
        rule = axiom("root", u, 2)
        yield _row(1, ZERO, rule)
        yield _row(-1, (1 + u) / 2, rule)
        for value in (ONE, u):
            for side in (1, -1):
                yield _row(side, value, rule, _given(side * (u - value**2) >= 0))


def _phi(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    (u,) = atom.args
    yield _row(1, ZERO, axiom("Phi_range", u))
    yield _row(-1, ONE, axiom("Phi_range", u))
    for side in (1, -1):
        yield _row(side, HALF, axiom("Phi_order", u, 0), _given(side * u >= 0))
    for v, sign, shift in ((u, 1, ZERO), (-u, -1, ONE)):
        mirror = axiom("Phi_symmetry", u)
        if context.plausible(v <= 0):
            yield _row(-sign, shift + sign * exp(-(v**2) / 2) / 2, axiom("Phi_tail", v), mirror)
            yield _row(-sign, shift - sign * density(v) / v, axiom("Phi_mills", v), mirror)
            yield _row(
                sign, shift - sign * density(v) * v / (1 + v**2), axiom("Phi_mills", v), mirror
            )


def _extreme(context: Context, atom: Term, f: Term) -> Iterator[Row]:
    branches = atom.args if atom.op != "abs" else (atom.args[0], -atom.args[0], ZERO)
    for value in branches:
        yield _row(-1 if atom.op == "min" else 1, value, axiom(atom.op, *atom.args))


_TABLES = {
    "exp": _exp,
    "log": _log,
    "floor": _floor,
    "factorial": _factorial,
    "pow": _root,
    "Phi": _phi,
    "abs": _extreme,
    "min": _extreme,
    "max": _extreme,
}
_NAMES = {"pow": "roots", "Phi": "the normal tail"}
