"""The product and the maximum over a finite range, the supremum, and functions as terms.

A `Sup` is the least upper bound if it *converges*: its set is not empty, and is bounded above.
`Inf` and `Min` negate `Sup` and `Max`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any, NoReturn

from flint import arb, ctx, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point, unbound
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA, bind, forall, opened
from pacproof.logic.domain import between, domain, inside_range, integer
from pacproof.logic.operators import BigOperator
from pacproof.logic.signature import Op, TermSort
from pacproof.logic.term import TRUE, Operand, Term, implies, lift, negation
from pacproof.theories.elementary.symbols import maximum


def applied(function: Term, *args: Operand) -> Term:
    return Term(APPLY, (function, *map(lift, args)))


def function_of(parameters: Sequence[Term], body: Term) -> Term:
    return reduce(lambda inner, x: bind(LAMBDA, x, inner), reversed(parameters), body)


def formula_of(function: Term) -> tuple[list[Term], Term]:
    """Fresh parameters, and the function's formula in terms of them."""
    parameters: list[Term] = []
    while function.op is LAMBDA:
        parameter, function = opened(function, parameters)
        parameters.append(parameter)
    return parameters, function


def exists(index: Term, claim: Term) -> Term:
    return negation(bind(ops.FORALL, index, negation(claim)))


def has_finite_range(args: ops.Args, value: Any) -> bool:
    """Whether these are a body and two limits, for an integer index."""
    return len(args) == 3 and value == "int" and ops.numbers(args[1:]) is not None


def inside_finite_range(total: Term, *conditions: Term) -> Term:
    _, lower, upper = total.args
    whole = integer(lower), integer(upper)
    return inside_range(total, lambda i: between(lower, i, upper), *whole, *conditions)


def terms_at(point: Point, total: Term) -> list[Any]:
    """The values of the body, from the lower limit to the upper."""
    index, body = unbound(total)
    indices = point.through(total.args[1], total.args[2], total)
    return [point.at(index, i).number(body) for i in indices]


def _folded(args: ops.Args, value: Any) -> TermSort | None:
    return ops.numbers(args[:1]) if has_finite_range(args, value) else None


def _product_at(point: Point, total: Term) -> Value:
    value: Value = fmpq(1)
    for factor in terms_at(point, total):
        value = value * factor
        if not isinstance(value, arb) and value.height_bits() > 32 * ctx.prec:
            value = arb(value)
    return value


def _maximum_at(point: Point, total: Term) -> Value:
    if not (values := terms_at(point, total)):
        raise Undefined(total)
    largest: Value = reduce(maximum.ball, values)
    return largest


PROD = BigOperator(
    name="prod", sort=_folded, binds=True, inside=inside_finite_range, value=_product_at
)
MAX = BigOperator(
    name="greatest",
    sort=_folded,
    binds=True,
    inside=lambda total: inside_finite_range(total, total.args[1] <= total.args[2]),
    value=_maximum_at,
)


def _restriction(args: ops.Args, value: Any) -> TermSort | None:
    fits = len(args) == 2 and value is None and ops.numbers(args[:1]) and args[1].is_proposition
    return "restriction" if fits else None


def _supremum(args: ops.Args, value: Any) -> TermSort | None:
    return "real" if len(args) == 1 and args[0].op is WHERE and not args[0].random else None


def _inside_supremum(total: Term) -> Term:
    x, pair = opened(total)
    body, condition = pair.args
    return forall(x, domain(implies(condition, body >= 0)))


def _not_evaluated(point: Point, total: Term) -> NoReturn:
    raise Unsure("a supremum takes a proof")


WHERE = Op(name="where", sort=_restriction)
"""The body of a supremum and its condition. It has no value, so no equation can replace it."""

SUP = BigOperator(
    name="sup",
    sort=_supremum,
    binds=True,
    converges=True,
    measurable=False,
    inside=_inside_supremum,
    needs_convergence=lambda total: True,
    value=_not_evaluated,
)
"""It converges if something meets the condition, and the body is bounded above on all that does."""


def product(index: Term, body: Operand, lower: Operand, upper: Operand) -> Term:
    return bind(PROD, index, body, lower, upper)


def greatest(index: Term, body: Operand, lower: Operand, upper: Operand) -> Term:
    return bind(MAX, index, body, lower, upper)


def least(index: Term, body: Term, lower: Operand, upper: Operand) -> Term:
    return -greatest(index, Term(ops.MUL, (lift(-1), body)), lower, upper)


def supremum(index: Term, body: Term, condition: Term = TRUE) -> Term:
    return bind(SUP, index, Term(WHERE, (body, condition)))


def infimum(index: Term, body: Term, condition: Term = TRUE) -> Term:
    return -supremum(index, Term(ops.MUL, (lift(-1), body)), condition)
