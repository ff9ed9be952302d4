"""That a false comparison holds in its weak form, or the other way round."""

from __future__ import annotations

from collections.abc import Callable

from pacproof.logic import ops
from pacproof.logic.term import MIRRORED, Term, relation
from pacproof.theories.vectors.symbols import compared_vectors


def instead(claim: Term, is_proved: Callable[[Term], bool]) -> str:
    if claim.op is not ops.REL or claim.value == "!=" or compared_vectors(claim):
        return ""
    weak = {"<": "<=", ">": ">="}.get(claim.value, claim.value)
    options = {"<=": "it holds with <=", ">=": "it holds with >="}
    if claim.value != "==":
        options = {weak: f"it holds with {weak}"} if weak != claim.value else {}
        for symbol in (MIRRORED[weak][0], MIRRORED[weak]):
            options[symbol] = f"the reverse holds, with {symbol}"
    left, right = claim.args
    return next((options[s] for s in options if is_proved(relation(left, s, right))), "")
