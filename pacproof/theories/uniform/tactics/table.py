"""What the search knows of the uniform law."""

from __future__ import annotations

from pacproof.kernel import Fact, Refused, parts
from pacproof.logic import ops
from pacproof.logic.term import Term
from pacproof.search.algebra import coefficients
from pacproof.search.context import Context
from pacproof.search.prove.subjects import LawTactics, Table
from pacproof.theories.probability.tactics import densities
from pacproof.theories.probability.tactics.means import from_moment, is_tail, order_of
from pacproof.theories.uniform.rules import (
    uniform_distribution,
    uniform_mean,
    uniform_moment,
    uniform_support,
)
from pacproof.theories.uniform.symbols import UNIFORM


def _mean(context: Context, x: Term, body: Term) -> Fact:
    if (order := order_of(body, x)) is not None and order > 0:
        return from_moment(context, body, uniform_moment(x, order))
    if body.op is ops.IND and is_tail(event := body.args[0], x, 0):
        weak, strict = parts(context.use(uniform_distribution(x, event.args[1]), 1))
        return strict if event.value == "<" else weak
    if body.op is ops.IND or min(coefficients(body, x) or [-1]) >= 0:
        raise Refused("it is a sum of tails or of powers")
    try:
        return densities.closed(context, body)
    except Refused:
        return densities.written_out(context, body)


TACTICS: Table = {
    UNIFORM: LawTactics(
        mean=_mean, lower_tails=True, support=uniform_support, written_out=uniform_mean
    )
}
