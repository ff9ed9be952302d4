"""Terms that have one law, and so one mean. In a mean, the first member stands for any other."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from pacproof.kernel import Fact, Refused, detach, parts, require
from pacproof.logic import ops
from pacproof.logic.binding import fresh, substitute
from pacproof.logic.term import Term, conjuncts, eq
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.means.steps import Average
from pacproof.search.prove.stochastic.stated.patterns import match, put, random_parts, tidy
from pacproof.search.prove.stochastic.stated.statements import as_stated, statements
from pacproof.theories.independence.rules import identical, same_declaration, same_law
from pacproof.theories.independence.symbols import IID, alike, as_value, general_member


def prove(context: Context, claim: Term, depth: int) -> Fact:
    """That members are iid, or that two terms have one law."""
    with suppress(Refused):
        return as_stated(context, claim)
    if claim.op is IID:
        return context.use(parts(identical(claim))[-1], depth)
    with suppress(Refused):
        return context.use(same_declaration(*claim.args))
    first, second = claim.args
    for member, _ in _members(context, first):
        for other, _ in _members(context, second):
            with suppress(Refused):
                return context.conclude(claim, _moved(context, first, member, other)[0])
    raise Refused("not known to have one law")


def _members(context: Context, body: Term) -> Iterator[tuple[Term, Term]]:
    """Each part of `body` that is a member of an iid family, with the first of that family."""
    for statement in statements(context, IID):
        for fact in statement.about(context, body):
            members = [general_member(item, body, fact.claim) for item in fact.claim.args]
            indices, within, first = members[0]
            starts = {c.args[1]: c.args[0] for c in reversed(conjuncts(within)) if c.value == "<="}
            if all(index in starts for index in indices):
                first = substitute(as_value(first), {index: starts[index] for index in indices})
                for part in random_parts(body):
                    for names, _, member in members:
                        if (
                            part.op is as_value(member).op
                            and match(as_value(member), names, part) is not None
                        ):
                            yield part, first


def _moved(context: Context, body: Term, member: Term, other: Term) -> list[Fact]:
    """What `same_law` says of `body`, and of it with another member for its only one."""
    x = fresh(member.sort, body, other, context.variables, stem="x")
    function = put(body, member, x)
    require(not function.random, "it depends on more")
    return parts(
        detach(same_law(member, other, x, function), as_stated(context, alike(member, other)))
    )


def is_later(context: Context, term: Term) -> bool:
    """Whether it is a member of an iid family, and not the first."""
    return any(
        member is term and tidy(term) is not tidy(first)
        for member, first in _members(context, term)
    )


def of_first_member(average: Average) -> Fact | None:
    context = average.context
    for member, first in _members(context, average.body) if average.given is None else ():
        if tidy(member) is not tidy(first):
            found = _moved(context, average.body, member, first)
            equal = parts(context.use(next(f for f in found if _gives_value(f.claim))))[-1]
            return context.conclude(eq(average.term, equal.claim.args[0]), equal)
    return None


def _gives_value(claim: Term) -> bool:
    return conjuncts(claim.args[1] if claim.op is ops.IMPLIES else claim)[-1].op is ops.REL


def has_mean(context: Context, body: Term) -> Fact:
    """If the same function of the first member has one; or, for the first, of a stated member."""
    for member, first in _members(context, body):
        stated = (s.body for s in statements(context, ops.CONVERGES) if not s.holes)
        others = [
            other for claim in stated for other, _ in _members(context, claim.args[0].args[0])
        ]
        for other in others if tidy(member) is tidy(first) else [first]:
            with suppress(Refused):
                require(tidy(other) is not tidy(member), "it is the same member")
                return context.use(_moved(context, body, member, other)[-1])
    raise Refused("no member with its law is known to have a mean")
