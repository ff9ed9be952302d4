"""The integral between two limits, in either order."""

from __future__ import annotations

from pacproof.logic.binding import bind
from pacproof.logic.domain import between, inside_range
from pacproof.logic.operators import BigOperator, over_a_range
from pacproof.logic.term import Operand, Term, disjunction
from pacproof.theories.calculus.quadrature import integral_value


def _inside(total: Term) -> Term:
    _, a, b = total.args
    return inside_range(
        total, lambda t: disjunction(between(a, t, b, strict=True), between(b, t, a, strict=True))
    )


INTEGRAL = BigOperator(
    name="integral",
    sort=over_a_range("real"),
    binds=True,
    converges=True,
    inside=_inside,
    needs_convergence=lambda total: True,
    value=integral_value,
)


def integral(index: Term, body: Operand, lower: Operand, upper: Operand) -> Term:
    return bind(INTEGRAL, index, body, lower, upper)
