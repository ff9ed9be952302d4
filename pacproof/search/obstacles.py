"""Which subgoal of a failed search is worth an author's time."""

from __future__ import annotations

from contextlib import suppress

from pacproof.kernel import Refused
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.term import Term
from pacproof.search.algebra import gap
from pacproof.search.context import Context
from pacproof.search.sampling import holds
from pacproof.syntax.printers.quoting import describe

LONGEST = 70
"""In characters."""


def is_legible(goal: Term) -> bool:
    """Whether it is short, and has none of the names that the search makes up."""
    if goal.size > LONGEST:
        return False
    text = describe(goal)
    return len(text) <= LONGEST and "'" not in text and "#" not in text


def worth_showing(subgoal: Term | None, claim: Term, context: Context) -> Term | None:
    """`subgoal`, if it is more than the claim rearranged, and true at every sample of the claim."""
    if subgoal is None or not subgoal.free <= context.variables:
        return None
    with suppress(Refused):
        if claim.op is ops.REL and normal(gap(claim)).factors == normal(gap(subgoal)).factors:
            return None
        verdicts = {holds(point, subgoal) for point in context.samples}
        return subgoal if True in verdicts and False not in verdicts else None
    return None
