"""What is evident of a draft's unspecified quantities: a probability lies in [0, 1], and so on."""

from __future__ import annotations

from collections.abc import Iterable

from pacproof.logic import ops
from pacproof.logic.binding import forall, fresh, opened
from pacproof.logic.domain import domain
from pacproof.logic.term import TRUE, Term, conjunction, subterms
from pacproof.proofs.model.proof import Proof
from pacproof.theories.asymptotics.symbols import Constants


def evident_signs(proof: Proof, terms: Iterable[Term]) -> tuple[Term, ...]:
    """A premise for each quantity in `terms` that has a sign."""
    if proof.draft is None:
        return ()
    found = (_general(proof, part) for part in subterms(*terms) if part.op is ops.UNSPECIFIED)
    return tuple(dict.fromkeys(sign for sign in found if sign is not TRUE))


def is_evident(proof: Proof, claim: Term) -> bool:
    """Whether `claim` is the sign of a quantity, at some arguments or at all."""
    while claim.op is ops.FORALL:
        claim = opened(claim)[1]
    return any(
        claim is _sign(proof, part) for part in subterms(claim) if part.op is ops.UNSPECIFIED
    )


def varying_quantity(proof: Proof, constants: Constants) -> str:
    """The name of a draft's quantity in `constants`, if any: nothing says that it is constant."""
    sides = (side for side in (constants.lower, constants.upper) if side is not None)
    names = (part.name for part in subterms(*sides) if part.op is ops.UNSPECIFIED)
    return next((name for name in names if proof.draft and name in proof.draft.signs), "")


def _general(proof: Proof, quantity: Term) -> Term:
    """Its sign, for all values of those arguments that have none where the premise stands."""
    indices: list[Term] = []
    args = list(quantity.args)
    for position, arg in enumerate(args):
        if arg.loose or arg.random or domain(arg) is not TRUE:
            indices.append(fresh("real", indices, quantity, stem="i"))
            args[position] = indices[-1]
    sign = _sign(proof, quantity.rebuilt(args))
    for index in indices:
        sign = forall(index, sign)
    return sign


def _sign(proof: Proof, quantity: Term) -> Term:
    match proof.draft and proof.draft.signs.get(quantity.name):
        case "probability" | "indicator":  # an indicator is declared an integer
            return conjunction(quantity >= 0, quantity <= 1)
        case "nonnegative":
            return quantity >= 0
    return TRUE
