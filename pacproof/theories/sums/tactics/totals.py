"""Bounds on sums and integrals that need no antiderivative."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel import Fact, Refused, parts
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import body_at, substitute
from pacproof.logic.domain import between, domain, is_infinite
from pacproof.logic.term import (
    INF,
    ONE,
    ZERO,
    Term,
    converges,
    is_integer,
)
from pacproof.search.algebra import all_atoms, canonical, constant, linear, roots, top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound, from_rules, strongest
from pacproof.search.prove.simplify import simplified
from pacproof.theories.calculus.symbols import INTEGRAL, integral
from pacproof.theories.counting.symbols import binomial, factorial
from pacproof.theories.counting.tactics import binomial_rows
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.sums.rules import split, termwise
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.series import (
    PEELED,
    SYMBOLS,
    by_antidifference,
    cut_at,
    in_closed_form,
    in_range,
    peel,
    with_limits,
)

_BRANCHING = frozenset({absolute, minimum, maximum})


def bounds(context: Context, atom: Term, f: Term) -> Iterator[OfferedBound]:
    ways = (
        (binomial_rows.bounds,)
        if atom.op is binomial
        else (
            _closed,
            _geometric,
            _tables,
            binomial_rows.bounds,
            _at_kink,
            _crude,
            _own_bound,
            _frozen,
        )
    )
    for way in ways:
        try:
            yield from way(context, atom, f)
        except Refused:
            continue


def _closed(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    if total.op is INTEGRAL:
        equation = parts(in_closed_form(context, total))[-1]
        yield OfferedBound(equation.claim.args[1], 0, lambda _: equation, "antiderivative")


def _standard(context: Context, term: Term) -> Term:
    equation = simplified(context, term)
    return canonical(term if equation is None else equation.claim.args[1])


def ratio(inside: Context, body: Term, i: Term) -> Term:
    """The quotient of consecutive terms."""
    bases = [a.args[0] for a in top_atoms(body) if a.op is ops.POW and a.args[1] is i]
    if len(bases) == 1 and i not in (bases[0].free | canonical(body / bases[0] ** i).free):
        return bases[0]
    return _standard(inside, substitute(body, {i: i + 1}) / body)


def _geometric(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    """A geometric series, or one that its first or last ratio dominates."""
    if total.op is not SUM:
        return
    inside, i, body = in_range(context, total)
    r = ratio(inside, body, i)
    if i not in r.free:
        if constant(r) != 1:
            yield from by_antidifference(context, total, 0, body / (r - 1), i, "geometric series")
    elif r.ops & {exp} or body.ops & {factorial, exp}:
        for end in total.args[1:]:
            fixed = None if is_infinite(end) else canonical(substitute(r, {i: end}))
            if fixed is not None and context.signs(fixed - 1) in ({1}, {-1}):
                for side in (-1, 1):
                    g = body / (fixed - 1)
                    yield from by_antidifference(context, total, side, g, i, "the ratio test")


def _frozen(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    """Hold one factor of the body at its value at an end."""
    inside, i, body = in_range(context, total)
    factors = [(base, k) for base, k in normal(_standard(inside, body)).factors if i in base.free]
    for base, k in factors if len(factors) > 1 else ():
        for end in total.args[1:]:
            if is_infinite(end) or (total.op is SUM and not is_integer(end)):
                continue
            height = substitute(base**k, {i: end})
            if not context.plausible(domain(height)):
                continue
            rest = _standard(inside, body / base**k)
            build = summation if total.op is SUM else integral
            other = build(i, rest, *total.args[1:])
            for side in (-1, 1):
                if inside.plausible(side * (body - height * rest) >= 0):
                    rule = termwise([(ONE, total), (-height, other)], SYMBOLS[side])
                    yield from_rules(context, total, side, height * other, "term by term", rule)


def _kink(context: Context, total: Term) -> Term | None:
    """Where an abs, a min or a max in an integrand changes branch."""
    inside, t, body = in_range(context, total)
    for atom in all_atoms(body) if total.op is INTEGRAL else ():
        if atom.op in (absolute, minimum, maximum) and t in atom.free:
            u = atom.args[0] - (ZERO if atom.op is absolute else atom.args[1])
            for cut in roots(u, t, False) if {-1, 1} <= inside.signs(u) else ():
                if context.plausible(between(total.args[1], cut, total.args[2])):
                    return cut
    return None


def _one_branch(context: Context, total: Term) -> tuple[Term, Fact] | None:
    """The same total without abs, min and max, and the rule that says so."""
    inside, t, body = in_range(context, total)
    if not body.ops & _BRANCHING or (standard := _standard(inside, body)).ops & _BRANCHING:
        return None
    other = (summation if total.op is SUM else integral)(t, standard, *total.args[1:])
    return other, termwise([(ONE, total), (-ONE, other)], "==")


def _at_kink(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    if (cut := _kink(context, total)) is not None:
        whole = cut_at(context, total, cut, 2)
        yield OfferedBound(whole.claim.args[1], 0, lambda _: whole, "")
    elif found := _one_branch(context, total):
        yield from_rules(context, total, 0, found[0], "", found[1])


def piecewise_convergence(context: Context, total: Term, depth: int) -> Fact:
    if (cut := _kink(context, total)) is not None:
        return context.use(parts(context.use(split(total, cut), depth))[-1], depth)
    if found := _one_branch(context, total):
        return context.use(found[1], depth)
    raise Refused("the integrand has no branches")


def _crude(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    """The sign of the terms, and the length of the range times the term at one end."""
    _, i, body = in_range(context, total)
    heights = [ZERO]
    if not any(map(is_infinite, total.args[1:])):
        heights += [
            substitute(body, {i: e}) for e in total.args[1:] if is_integer(e) or total.op is not SUM
        ]
        heights += [ONE]
    for height in dict.fromkeys(heights):
        if context.plausible(domain(height)):
            for side in (0,) if i not in body.free and height is body else (1, -1):
                yield from by_antidifference(context, total, side, height * i, i, "term by term")


def _own_bound(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    """The bound that the goal itself states, as a function of one limit, is an antiderivative."""
    line = linear(f, total)
    if line is None:
        return
    bound, (_, i, _) = canonical(-line[1] / line[0]), in_range(context, total)
    for end, sign in zip(total.args[1:], (-1, 1), strict=True):
        for x in end.free if len(end.free) == 1 else ():
            shift = constant(end - x)
            if shift is not None and not bound.ops & {total.op, INTEGRAL}:
                at = i - shift - int(total.op is SUM and sign > 0)
                g = sign * substitute(bound, {x: at})
                for side in (0, 1, -1):
                    yield from by_antidifference(
                        context,
                        total,
                        side,
                        g,
                        i,
                        "telescoping" if total.op is SUM else "antiderivative",
                    )


def _table_rows(context: Context, total: Term) -> Iterator[Fact]:
    _, i, body = in_range(context, total)
    yield axiom("basel")
    bases = [a.args[0] for a in all_atoms(body) if a.op is ops.POW and a.args[1] is i]
    for x in [*bases, ONE]:
        if i not in x.free:
            yield axiom("exp_series" if factorial in body.ops else "geometric_series", x)


def tabled(context: Context, total: Term, depth: int) -> Fact:
    """That a series converges, being a multiple of one in the table."""
    for row, scale, _ in _multiples(context, total) if total.args[2] is INF else ():
        with suppress(Refused):
            facts = _from_table(context, total, row, scale, depth)
            return context.conclude(converges(total), *facts)
    raise Refused("not in the table")


def _tables(context: Context, total: Term, f: Term) -> Iterator[OfferedBound]:
    for row, scale, value in _multiples(context, total):
        side = 0 if total.args[2] is INF else -context.guess(scale)

        def prove(
            depth: int, row: Fact = row, scale: Term = scale, value: Term = value, side: int = side
        ) -> Fact:
            return strongest(
                context, total, side, value, *_from_table(context, total, row, scale, depth)
            )

        yield OfferedBound(value, side, prove, "a known series")


def _multiples(context: Context, total: Term) -> Iterator[tuple[Fact, Term, Term]]:
    """A row of the table of which `total` has a multiple of the terms, and their whole sum."""
    if total.op is not SUM or (start := constant(total.args[1])) is None:
        return
    _, i, body = in_range(context, total)
    for row in _table_rows(context, total):
        model, value = (
            (row.claim.args[1] if row.claim.op is ops.IMPLIES else row.claim).args[1].args
        )
        scale = canonical(body / body_at(model, i))
        skipped = range(int(model.args[1].value.p), int(start.p))
        if i not in scale.free and len(skipped) <= PEELED and start >= model.args[1].value:
            yield row, scale, scale * (value - sum((body_at(model, k) for k in skipped), ZERO))


def _from_table(context: Context, total: Term, row: Fact, scale: Term, depth: int) -> list[Fact]:
    """What ties `total` to a row: peel the row's first terms, cut off its tail, and scale it."""
    facts = parts(context.use(row, depth))
    model = facts[1].claim.args[0]
    inner = context.knowing(facts[0])
    while constant(model.args[1]) != constant(total.args[1]):
        inner = _with_parts(inner, model, model.args[1], depth)
        facts.append(peel(inner, model, last=False))
        model = facts[-1].claim.args[1].args[0]
    if total.args[2] is not INF:
        inner = _with_parts(inner, model, total.args[2], depth)
        facts.append(cut_at(inner, model, total.args[2]))
        model, beyond = facts[-1].claim.args[1].args
        facts.append(inner.use(termwise([(ONE, beyond)], ">="), depth))
        facts.append(inner.prove(context.guess(scale) * scale >= 0))
    model = with_limits(model, *total.args[1:])
    facts += [inner.prove(converges(model))] if total.args[2] is INF else []
    return facts + parts(inner.use(termwise([(ONE, total), (-scale, model)], "=="), depth))


def _with_parts(context: Context, total: Term, at: Term, depth: int) -> Context:
    """The context that knows that the parts of a convergent series converge."""
    return context.knowing(*parts(context.use(parts(context.use(split(total, at), depth))[0])))
