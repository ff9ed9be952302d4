"""What the search knows of means and probabilities, before it bounds them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pacproof.kernel import Fact, detach
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.axioms import indicator_axiom
from pacproof.logic import ops
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import Term, num
from pacproof.search.algebra import comparisons
from pacproof.search.context import Context
from pacproof.search.prove.subjects import AtomTactics, Bound, LawTactics, Table, for_law
from pacproof.theories.probability.rules import always, expectation
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import densities, means


def _probability_range(atom: Term) -> Iterator[Fact]:
    (value,) = atom.args
    if value.op is not ops.IND:
        return
    (event,) = value.args
    fact = indicator_axiom(event)
    # With these hidden, z3 is asked the same about every event, and answers once.
    hidden = [value, *(side for part in comparisons(event) for side in part.args)]
    for combination in ([(num(1), value)], [(num(-1), value), (num(1), num(1))]):
        rule = expectation(combination, ">=")
        (inequality,) = rule.claim.args[0].args
        yield detach(rule, always(arithmetic(inequality, [fact], opaque=hidden)))


def _law_of(average: Term) -> LawTactics | None:
    variables = random_variables(average.args[0])
    return for_law(variables[0]) if len(variables) == 1 else None


def _by_law(a: Term, b: Term) -> Iterable[Fact]:
    return tactics.compared(a, b) if (tactics := _law_of(a)) else ()


def _bounds(context: Context, average: Term, f: Term) -> Iterable[Bound]:
    return tactics.bounds(context, average) if (tactics := _law_of(average)) else ()


TACTICS: Table = {
    MEAN: AtomTactics(
        defining=_probability_range,
        compared=_by_law,
        rewrites=(means.evaluated, densities.evaluated),
        bounds=_bounds,
        called="the parameters of a law",
        family="mean",
    )
}
