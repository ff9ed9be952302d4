"""The mean of a number or a vector, given an item as `independence.symbols` describes it.

`Mean(f | G)` is one version of the conditional mean, or 0 if f has no mean. It is random, and one
outcome says nothing of what stands inside it. There is no term in which it gets a random real or
vector argument: for a normal Z, `Mean(Ind(Z == x) | Z)` is almost surely 0 for each x, and its
value at x = Z depends on the versions.
"""

from __future__ import annotations

from typing import Any

from pacproof.logic import ops
from pacproof.logic.operators import BigOperator
from pacproof.logic.signature import TermSort, accepts
from pacproof.logic.term import Term, conjunction
from pacproof.theories.conditioning.evaluation import conditional_value
from pacproof.theories.independence.symbols import all_defined, is_item
from pacproof.theories.probability.symbols import integrable


def _conditional(name: str, result: TermSort) -> BigOperator:
    def sort(args: ops.Args, value: Any) -> TermSort | None:
        fits = value is None and len(args) == 2 and is_item(args[1])
        return result if fits and accepts(result, args[0].sort) else None

    return BigOperator(
        name=name,
        sort=sort,
        conditional=True,
        inside=lambda term: conjunction(all_defined(term), integrable(term.args[0])),
        value=conditional_value,
    )


CONDITIONAL = _conditional("conditional", "real")
VECTOR_CONDITIONAL = _conditional("vector_conditional", "vector")


def conditional(body: Term, given: Term) -> Term:
    return Term(VECTOR_CONDITIONAL if body.sort == "vector" else CONDITIONAL, (body, given))


def conditional_variance(body: Term, given: Term) -> Term:
    return conditional((body - conditional(body, given)) ** 2, given)
