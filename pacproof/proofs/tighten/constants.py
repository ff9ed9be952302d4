"""The constant that is meant in a step: a name, or one of its numerals, for which a name is put."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count
from re import fullmatch

from pacproof.kernel import Assumption
from pacproof.proofs.model.proof import Proof
from pacproof.syntax.tree import Syntax


@dataclass(frozen=True)
class StepQuestion:
    """A step as a claim by itself, with a variable for the constant."""

    proof: Proof
    constant: str
    remarks: tuple[str, ...] = ()
    """What shapes the claim and is not among its hypotheses."""
    rests_on: tuple[Assumption, ...] = ()
    is_binding: bool = True
    """False for a link of a paper, of which the text may say more than was read."""


def is_numeral(text: str) -> bool:
    return bool(fullmatch(r"\d{1,100}(\.\d{1,100})?", text))


def in_place_of(numeral: str, name: Syntax, claim: Syntax) -> Iterator[Syntax]:
    """The claim with `name` for one occurrence of the numeral, for each from left to right."""
    if claim.kind == "number" and is_numeral(claim.text):
        yield from [name] * (Fraction(claim.text) == Fraction(numeral))
    for place, part in enumerate(claim.args):
        for changed in in_place_of(numeral, name, part):
            yield replace(claim, args=(*claim.args[:place], changed, *claim.args[place + 1 :]))


def unused_name(taken: Collection[str]) -> str:
    return next(x for x in chain("CKc", (f"C{n}" for n in count(1))) if x not in taken)
