"""A hypothesis about random terms, as a statement about all outcomes."""

from __future__ import annotations

from pacproof.logic import ops
from pacproof.logic.binding import bind, opened
from pacproof.logic.domain import domain
from pacproof.logic.term import Term, conjunction, implies
from pacproof.theories.probability.symbols import SURELY, surely


def as_hypothesis(claim: Term) -> Term:
    """That `claim` holds almost surely, said so that one part may show that another's mean exists.

    In ``0 <= X <= 1 and Mean(X) == m``, the first part must hold at almost every outcome before
    the second is read. That it holds at some outcome would say nothing of the mean.
    """
    claim = claim.args[0] if claim.op is SURELY else claim
    parts = _apart(claim)
    return surely(claim) if parts is None else parts


def _apart(claim: Term) -> Term | None:
    if not claim.random or ops.CONVERGES not in domain(claim).ops:
        return None
    if claim.op is ops.AND:
        first = next(place for place, part in enumerate(claim.args) if part.random)
        needs = any(ops.CONVERGES in domain(part).ops for part in claim.args[first + 1 :])
        if needs or any(_apart(part) is not None for part in claim.args):
            return conjunction(*map(as_hypothesis, claim.args))
    elif claim.op is ops.FORALL and claim.value == "int":
        index, body = opened(claim)
        return None if (inner := _apart(body)) is None else bind(ops.FORALL, index, inner)
    elif claim.op is ops.IMPLIES and not claim.args[0].random:
        return None if (inner := _apart(claim.args[1])) is None else implies(claim.args[0], inner)
    return None
