"""A single claim, as a theorem of one step."""

from __future__ import annotations

from collections.abc import Mapping

from pacproof.proofs.authoring.theorem import Theorem, listed
from pacproof.proofs.model.proof import Proof
from pacproof.syntax.formula import Formula


def question(claim: object, assume: object, kinds: Mapping[str, str]) -> Proof:
    """A name that is not in `kinds`, and not a sympy or z3 integer, is a real variable."""
    formulas = [Formula(source) for source in (*listed(assume), claim)]
    integers = {n: kind for f in formulas for n, kind in f.kinds.items() if kind == "int"}
    theorem = Theorem("claim", implicit=True)
    theorem.name = "claim"
    if integers or kinds:
        theorem.let(**{**integers, **kinds})
    theorem.given(*formulas[:-1])
    theorem.conclude(formulas[-1])
    return theorem.proof
