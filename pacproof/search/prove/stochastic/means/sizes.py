"""Showing that a random number or vector is bounded, part by part. The bound need not be good."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from pacproof.kernel import Fact, Refused, detach, require
from pacproof.kernel.axioms import axiom
from pacproof.logic import ops
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import between
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import Op
from pacproof.logic.term import ONE, Term, add, conjunction, implies, is_integer, mul, variable
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.plain import general
from pacproof.search.prove.stochastic.means.derived import ANY_TERM, along
from pacproof.search.prove.stochastic.means.expansion import by_truth_values
from pacproof.search.prove.stochastic.stated.limits import limits, stated_limits
from pacproof.search.prove.stochastic.stated.patterns import replaced
from pacproof.search.prove.stochastic.stated.statements import easily, remembered, surely_holds
from pacproof.search.prove.structured.quantifiers import inside
from pacproof.theories.conditioning.rules import conditional_expectation
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.functions.symbols import MAX, PROD, applied
from pacproof.theories.probability.rules import pathwise
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import FIRST, INDEX, LAST, is_finite
from pacproof.theories.trigonometry.symbols import cos, sin
from pacproof.theories.vectors.symbols import DOT, NORM, PLUS, SCALED, TWO, VECTOR_SUM, norm

_BOUNDS: dict[Op, Callable[..., Term]] = {
    **dict.fromkeys((ops.ADD, PLUS, maximum, minimum, absolute), add),
    **dict.fromkeys((ops.MUL, SCALED, DOT), mul),
    **dict.fromkeys((sin, cos), lambda size: ONE),
    exp: exp,
}
"""From bounds on the sizes of the arguments, one on that of the value."""
_SIZES, _VECTORS = variable("size'", "int->real"), variable("vectors'", "int->vector")


def size_of(term: Term) -> Term:
    return norm(term) if term.sort == "vector" else absolute(term)


def bounded(context: Context, term: Term) -> Fact:
    """``size_of(term) <= B`` at almost every outcome, for some B that is not random."""
    return remembered(context, ("bounded", term), partial(_bounded, context, term))


def is_bounded(context: Context, term: Term) -> bool:
    with suppress(Refused):
        return bool(bounded(context, term))
    return False


def _bounded(context: Context, term: Term) -> Fact:
    op, args = term.op, term.args
    if not term.random:
        return context.conclude(size_of(term) <= size_of(term), opaque=[size_of(term)])
    if op is ops.IND:
        return by_truth_values(
            context, absolute(term) <= 1, args, axiom("abs", term), opaque=[absolute(term)]
        )
    low, high = stated_limits(context, norm(term) if term.sort == "vector" else term)
    if low is not None and high is not None:
        with suppress(Refused):
            return context.prove(size_of(term) <= absolute(low) + absolute(high))
    if op in (ops.ADD, ops.MUL, PLUS) and len(args) > 2:
        nested = term.rebuilt([term.rebuilt(args[:-1]), args[-1]])
        fact = bounded(context, nested)
        claim = size_of(term) <= fact.claim.args[1]
        return (
            context.knowing(surely_holds(fact)).prove(claim)
            if op is PLUS
            else context.conclude(claim, fact)
        )
    if op is exp and not is_bounded(context, args[0]):
        return _bounded_above(context, term)
    if op in _BOUNDS:
        return _composed(context, term.rebuilt, args, _BOUNDS[op])
    if op is ops.POW and args[1].op is ops.NUM and is_integer(args[1]) and args[1].value >= 0:
        return _composed(context, lambda xs: xs[0] ** args[1], args[:1], lambda x: x ** args[1])
    if op is NORM and args[1] is TWO:
        return _composed(context, lambda xs: norm(xs[0]), args[:1], add)
    if op in (SUM, VECTOR_SUM, MAX, PROD) and is_finite(term):
        return _over_range(context, term)
    if op is CONDITIONAL:
        return _conditional(context, term)
    return _at_corners(context, term)


def _bounded_above(context: Context, growth: Term) -> Fact:
    (exponent,) = growth.args
    if (high := limits(context, exponent).high) is None:
        raise Refused("the exponent is not bounded above")
    facts = [axiom("exp_order", exponent, high), axiom("exp_positive", exponent)]
    facts += [axiom("abs", growth), context.prove(exponent <= high)]
    return context.conclude(absolute(growth) <= exp(high), *facts, opaque=[exponent, high])


def _composed(
    context: Context,
    build: Callable[[Sequence[Term]], Term],
    args: Sequence[Term],
    bound: Callable[..., Term],
) -> Fact:
    facts = [bounded(context, arg) for arg in args]
    xs = [
        variable(f"part{k}#", a.sort if a.sort == "vector" else "real") for k, a in enumerate(args)
    ]
    sizes = [variable(f"size{k}#") for k in range(len(args))]
    small = conjunction(*(size_of(x) <= size for x, size in zip(xs, sizes, strict=True)))
    rule = general(implies(small, size_of(build(xs)) <= bound(*sizes)))
    values = zip([*xs, *sizes], [*args, *(fact.claim.args[1] for fact in facts)], strict=True)
    return detach(pathwise(rule, [(x, (), value) for x, value in values]), *facts)


def _over_range(context: Context, total: Term) -> Fact:
    at, op = inside(context, total), total.op
    each = bounded(at.context, at.body)
    sizes = summation(at.index, each.claim.args[1], *total.args[1:])
    term, size = applied(_VECTORS, INDEX) if op is VECTOR_SUM else ANY_TERM, applied(_SIZES, INDEX)
    small = forall(INDEX, implies(between(FIRST, INDEX, LAST), size_of(term) <= size))
    whole, bound = (
        bind(op, INDEX, term, FIRST, LAST),
        bind(PROD if op is PROD else SUM, INDEX, size, FIRST, LAST),
    )
    conditions = conjunction(small, *([FIRST <= LAST] * (op is MAX)))
    others = [(_SIZES, sizes), *([(_VECTORS, total)] * (op is VECTOR_SUM))]
    rule = along(total, general(implies(conditions, size_of(whole) <= bound)), *others)
    nonempty = [easily(context, total.args[1] <= total.args[2])] if op is MAX else []
    return detach(rule, at.everywhere(each), *nonempty)


def _conditional(context: Context, average: Term) -> Fact:
    body, given = average.args
    fact = bounded(context, body)
    size, known = fact.claim.args[1], context.knowing(surely_holds(fact))
    rules = (conditional_expectation([(size, ONE), (s, body)], ">=", given) for s in (ONE, -ONE))
    return context.knowing(*map(known.use, rules)).prove(absolute(average) <= size)


def _at_corners(context: Context, term: Term) -> Fact:
    """A function of a few bounded variables may be largest where each is at one of its limits."""
    variables = random_variables(term)
    require(term not in variables and len(variables) <= 3, "it is not known to be bounded")
    require(not any(x.loose or x.sort == "vector" for x in variables), "it has too many values")
    ends = [stated_limits(context, x) for x in variables]
    require(all(end is not None for pair in ends for end in pair), "a variable is not bounded")
    corners = (dict(zip(variables, corner, strict=True)) for corner in product(*ends))
    size = add(1, *(size_of(replaced(term, corner.get)) for corner in corners))
    return context.prove(size_of(term) <= size, 1)
