"""The sum over a range of integers, which is 0 if the range is empty."""

from __future__ import annotations

from pacproof.logic.binding import bind
from pacproof.logic.domain import between, inside_range, integer, is_infinite
from pacproof.logic.operators import BigOperator, over_a_range
from pacproof.logic.term import Operand, Term
from pacproof.theories.sums.evaluation import sum_value


def _inside(total: Term) -> Term:
    _, lower, upper = total.args
    whole = (integer(limit) for limit in (lower, upper) if not is_infinite(limit))
    return inside_range(total, lambda i: between(lower, i, upper), *whole)


SUM = BigOperator(
    name="sum",
    sort=over_a_range("int", None),
    binds=True,
    converges=True,
    inside=_inside,
    needs_convergence=lambda total: any(map(is_infinite, total.args[1:])),
    value=sum_value,
)


def summation(index: Term, body: Operand, lower: Operand, upper: Operand) -> Term:
    return bind(SUM, index, body, lower, upper)
