"""Sums of binomial coefficients, as whole or partial rows of the binomial theorem."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pacproof.kernel import Fact, parts
from pacproof.kernel.axioms import axiom
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import body_at, fresh
from pacproof.logic.domain import is_infinite
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ONE, ZERO, Term, add, eq, is_integer, num
from pacproof.search.algebra import (
    canonical,
    coefficients,
    constant,
    linear,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, from_rules, strongest
from pacproof.theories.binomial.rules import binomial_mass
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.counting.symbols import binomial
from pacproof.theories.sums.rules import reindex, short_sum, termwise
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.series import (
    cut_at,
    in_range,
    peel,
    with_limits,
)

_NAME = "the binomial theorem"


def bounds(context: Context, atom: Term, f: Term) -> Iterator[OfferedBound]:
    """Some terms of ``(1 + x)**n`` are at most all of them; x is chosen to make that sharp."""
    if atom.op is binomial:
        n, k = atom.args
        i, lower, upper, weight = fresh("int", atom, context.variables), k, k, ONE
        total = summation(i, binomial(n, i), k, k)
    else:
        total, (inside, i, body) = atom, in_range(context, atom)
        choices = [a for a in top_atoms(body) if a.op is binomial and a.args[1] is i]
        if atom.op is not SUM or len(choices) != 1 or is_infinite(atom.args[2]):
            return
        n, (_, lower, upper), weight = choices[0].args[0], atom.args, canonical(body / choices[0])
        yield from _whole_row(context, inside, total, n, i, weight)
    for x in (a.args[0] for a in top_atoms(weight) if a.op is ops.POW and a.args[1] is i):
        scale = canonical(weight / x**i)
        if i not in scale.free | x.free | n.free:
            value = scale * (1 + x) ** n
            yield OfferedBound(
                value, -1, partial(_below_row, context, atom, total, n, x, scale, value), _NAME
            )
    if i in weight.free or not is_integer(n) or i in n.free:
        return
    ends = [upper, *(a.args[0] for a in top_atoms(upper) if a.op is floor)]
    choices_of_x = [(ONE, ZERO), *((x, e) for e in ends[::-1] for x in (e / n, e / (n - e)))]
    choices_of_x += [
        (e / (n - e), e) for e in [lower, *(-a.args[0] for a in top_atoms(lower) if a.op is floor)]
    ]
    for x, edge in choices_of_x:
        x = canonical(x)
        if context.plausible(x > 0):
            value = weight * (1 + x) ** n / x**edge
            prove = partial(_below_row, context, atom, total, n, x, weight / x**edge, value)
            yield OfferedBound(value, -1, prove, _NAME)


def _whole_row(
    context: Context, inside: Context, total: Term, n: Term, i: Term, weight: Term
) -> Iterator[OfferedBound]:
    """The binomial theorem itself, perhaps without a few terms at the ends."""
    a, b, scale = ONE, ONE, weight
    for atom in top_atoms(weight):
        if atom.op is ops.POW and i not in atom.args[0].free and (line := linear(atom.args[1], i)):
            if constant(line[0]) == -1 and constant(line[1] - n) == 0:
                b, scale = b * atom.args[0], scale / atom
            elif constant(line[0]) == 1 and line[1] is ZERO:
                a, scale = a * atom.args[0], scale / atom
    scale = canonical(scale)
    if i in scale.free and i not in n.free and constant(total.args[2] - n) == 0:
        yield from _weighted_row(context, total, (a, b, n), i, scale)
    gaps = constant(total.args[1]), constant(n - total.args[2])
    if i in scale.free or i in n.free or any(gap is None or not 0 <= gap <= 3 for gap in gaps):
        return
    rule = axiom("binomial_theorem", a, b, n)
    row, value = (rule.claim.args[1] if rule.claim.op is ops.IMPLIES else rule.claim).args
    left_out = [num(k) for k in range(int(gaps[0].p))] + [n - k for k in range(int(gaps[1].p))]  # type: ignore[union-attr]
    rest = scale * (value - sum((body_at(row, k) for k in left_out), ZERO))

    def prove(depth: int) -> Fact:
        facts, part = [context.use(rule, depth)], row
        for k in left_out:
            facts.append(
                peel(context, part, last=k.op is not ops.NUM or constant(part.args[1]) == gaps[0])
            )
            part = facts[-1].claim.args[1].args[0]
        same = termwise([(ONE, total), (-scale, with_limits(row, *total.args[1:]))], "==")
        return strongest(context, total, 0, rest, *facts, context.use(same, depth))

    yield OfferedBound(rest, 0, prove, _NAME)


def _below_row(
    context: Context,
    atom: Term,
    total: Term,
    n: Term,
    x: Term,
    scale: Term,
    value: Term,
    depth: int,
) -> Fact:
    depth = max(depth, 1)
    _, lower, upper = total.args
    theorem = context.use(axiom("binomial_theorem", x, 1, n), depth)
    row = theorem.claim.args[0]
    first = cut_at(context, row, upper)
    second = cut_at(context, first.claim.args[1].args[0], lower - 1)
    (_, after), (before, middle) = first.claim.args[1].args, second.claim.args[1].args
    signs = [context.use(termwise([(ONE, part)], ">="), depth) for part in (before, after)]
    middle = with_limits(middle, lower, upper)
    smaller = context.use(termwise([(ONE, total), (-scale, middle)], "<="), depth)
    facts = [theorem, first, second, *signs, smaller, context.prove(scale >= 0, 1)]
    if atom is not total:
        facts.append(context.use(parts(short_sum(total))[1]))
    return strongest(context, atom, -1, value, *facts)


def _weighted_row(
    context: Context, total: Term, row: tuple[Term, Term, Term], i: Term, weight: Term
) -> Iterator[OfferedBound]:
    """A factor i, i*(i - 1) or 1/(i + 1) is absorbed by the coefficient of another row."""
    a, b, n = row
    for shift, absorbed in ((-1, i / n), (-2, i * (i - 1) / (n * (n - 1))), (1, (n + 1) / (i + 1))):
        scale, start = canonical(weight / absorbed / a**shift), constant(total.args[1])
        if i in scale.free or start is None or not 0 <= start <= max(-shift, 0):
            continue
        value = scale * ((a + b) ** (n + shift) - (b ** (n + 1) if shift > 0 else 0))
        yield OfferedBound(
            value, 0, partial(_shifted_row, context, total, row, shift, scale, value), _NAME
        )
    pieces = coefficients(weight, i) or {}
    c0, c1, c2 = (pieces.get(k, ZERO) for k in range(3))
    falling = [(c0, ONE), (canonical(c1 + c2), i), (c2, i * (i - 1))]
    bare = canonical(body_at(total, i) / weight)
    rows = [(c, summation(i, w * bare, *total.args[1:])) for c, w in falling if c is not ZERO]
    if len(rows) > 1 and {*pieces} <= {0, 1, 2}:
        rule = termwise([(ONE, total), *((-c, part) for c, part in rows)], "==")
        yield from_rules(context, total, 0, add(*(c * part for c, part in rows)), "", rule)


def _shifted_row(
    context: Context,
    total: Term,
    row: tuple[Term, Term, Term],
    shift: int,
    scale: Term,
    value: Term,
    depth: int,
) -> Fact:
    (a, b, n), depth = row, max(depth, 1)
    facts = [context.use(axiom("binomial_theorem", a, b, canonical(n + shift)), depth)]
    model, ours = facts[0].claim.args[0], total
    if shift > 0:
        facts.append(peel(context, model, last=False))
        model = facts[-1].claim.args[1].args[0]
    while shift < 0 and constant(ours.args[1]) != -shift:
        facts.append(peel(context, ours, last=False))
        ours = facts[-1].claim.args[1].args[0]
    moved = parts(reindex(model, 1, num(shift)))[-1]
    model = with_limits(moved.claim.args[1], *ours.args[1:])
    ours = with_limits(ours, *ours.args[1:])
    same = context.use(termwise([(ONE, ours), (-scale, model)], "=="), depth)
    known = context.knowing(*facts, moved, same)
    return known.prove(eq(total, value))


def as_sum(context: Context, average: Term) -> Iterator[OfferedBound]:
    """The mean of a function of a binomial variable, written out."""
    variables = random_variables(average.args[0])
    if len(variables) == 1 and variables[0].value[1] is BINOMIAL and ops.AT not in average.ops:
        rule = binomial_mass(variables[0], average.args[0])
        claim = rule.claim.args[1] if rule.claim.op is ops.IMPLIES else rule.claim
        yield from_rules(context, average, 0, claim.args[1].args[1], "", rule)
