"""Means over one binomial variable, written as sums where the claim has such a sum itself."""

from __future__ import annotations

from pacproof.kernel import Fact, parts
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import Term, subterms
from pacproof.search.algebra import top_atoms
from pacproof.search.context import Context
from pacproof.search.prove.structured.scalars import from_numbers
from pacproof.search.structure import is_structured
from pacproof.theories.binomial.rules import binomial_mass
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.counting.symbols import binomial
from pacproof.theories.probability.rules import unfolded
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.sums.symbols import SUM


def is_compared_with_a_sum(claim: Term) -> bool:
    if claim.op is not ops.REL or binomial not in claim.ops:
        return False
    rows = (atom for atom in top_atoms(claim) if atom.op is SUM and binomial in atom.ops)
    return any(True for _ in rows) and bool(_means(claim))


def _means(claim: Term) -> list[Term]:
    means = (part for part in subterms(claim, stop={MEAN, SUM}) if part.op is MEAN)
    return [m for m in means if [x.law for x in random_variables(m.args[0])] == [BINOMIAL]]


def by_writing_out(context: Context, claim: Term, depth: int) -> Fact:
    sums, equations = {}, []
    for average in _means(claim):
        (x,), body = random_variables(average.args[0]), average.args[0]
        equation = parts(context.use(binomial_mass(x, body), 1))[-1]
        plain = unfolded(equation.claim.args[1])
        sums[average] = plain.claim.args[1]
        equations += [equation, plain]
    rest = substitute(claim, sums)
    proof = (
        context.prove(rest, depth) if is_structured(rest) else from_numbers(context, rest, depth)
    )
    context.session.methods.append("the binomial law")
    return context.conclude(claim, proof, *equations)
