"""Induction, for the facts about integers that the search uses as it does axioms."""

from __future__ import annotations

from pacproof.kernel import Fact, discharge, instantiate, specialize, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.integers import floor
from pacproof.logic.term import Operand, Term, eq, lift, variable
from pacproof.theories.calculus.tactics.slopes import concluded
from pacproof.theories.sums.rules import induction

M, N = variable("m'", "int"), variable("n'", "int")
"""Induction is over `N`."""


def inductively(claim: Term, start: Operand, *known: Fact) -> Fact:
    """``N >= start implies claim``, where `known` gives the first case and the step."""
    return specialize(concluded(induction(claim, N, lift(start)), N, known), N)


def at_whole_numbers(claim: Term, fact: Fact, reals: dict[Term, Term]) -> Fact:
    """`claim`, which says what `fact` does, of `reals` that have the values of its integers."""
    whole = [eq(x, floor(x)) for x in reals.values()]
    same = discharge(rewrite(claim.args[1], [suppose(each) for each in whole]), *whole)
    return arithmetic(claim, [same, instantiate(fact, {n: floor(x) for n, x in reals.items()})])
