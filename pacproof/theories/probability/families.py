"""Putting terms for the members of random families, as a use of a lemma does."""

from __future__ import annotations

from collections.abc import Mapping

from pacproof.kernel import require
from pacproof.logic import ops
from pacproof.logic.binding import is_borel, substitute
from pacproof.logic.signature import accepts
from pacproof.logic.term import ZERO, Term, negation
from pacproof.theories.independence.symbols import TOGETHER
from pacproof.theories.probability.outcomes import under_binders


def check_families(values: Mapping[Term, Term]) -> None:
    """That each value is a family of the same kind: with a law, it has that law throughout."""
    require(len({member.value for member in values}) == len(values), "a family has two values")
    for member, value in values.items():
        require(member.op is ops.RANDOM and not value.loose, "not a value for a family")
        parameters, law = member.args, member.value[1]
        distinct = len({*parameters}) == len(parameters)
        require(distinct and all(x.op is ops.VAR for x in parameters), "not the general member")
        # One real number can tell all that a block does. Where its value matters, none fits.
        tells = law is ops.ANY and value.op is TOGETHER
        require(tells or accepts(member.sort, value.sort), f"{member.name} has another sort")
        require(all(is_borel(value, x) for x in parameters), "not a Borel function of the index")
        if not law.is_arbitrary:
            count = len(law.parameters)
            same = value.law is law and value.args[:count] == parameters[:count]
            require(same, f"{member.name} has another law")


def with_families(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` with the value of each member, inside means too."""
    members = {member.value: member for member in values}
    done: dict[Term, Term] = {}

    def walk(part: Term) -> Term:
        if ops.RANDOM in part.ops and part not in done:
            done[part] = new = under_binders(part, walk, values.values())
            if part.op is ops.RANDOM and (member := members.get(part.value)) is not None:
                fits = len(member.args) == len(new.args)
                pairs = dict(zip(member.args, new.args, strict=False))
                fits = fits and all(accepts(x.sort, arg.sort) for x, arg in pairs.items())
                require(fits, f"{part.name} has other indices")
                done[part] = substitute(values[member], pairs)
            elif part.op is ops.REL and part.args[0].law is ops.EVENT:
                done[part] = _as_event(new)
        return done.get(part, part)

    return walk(term)


def _as_event(comparison: Term) -> Term:
    """``Ind(B) > 0`` is B, and ``Ind(B) <= 0`` is its negation."""
    left, right = comparison.args
    if left.op is not ops.IND or right is not ZERO or comparison.value not in (">", "<="):
        return comparison
    return left.args[0] if comparison.value == ">" else negation(left.args[0])
