"""A random term as one real variable: its range, and claims about all the values in that range."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from pacproof.kernel import Fact, cut, detach
from pacproof.kernel.normal_form import monomial_term
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.mentions import linked
from pacproof.logic.term import ZERO, Term, conjuncts, ne, ordered, relation
from pacproof.search.algebra import canonical, comparisons, constant, gap, grouped, roots
from pacproof.search.context import Context, denominators
from pacproof.search.structure import is_structured_condition
from pacproof.theories.probability.rules import always, pointwise
from pacproof.theories.probability.symbols import SURELY, surely
from pacproof.theories.probability.tactics.almost_surely import sure_facts

Limit = tuple[str, Term]
"""How a random term surely compares with a fixed one."""


def with_variable(term: Term, subject: Term, x: Term) -> Term:
    """`term` with `x` for the random `subject`, outside its means."""
    if term is subject or not term.random or term.op.conditional:
        return x if term is subject else term
    return term.rebuilt(with_variable(arg, subject, x) for arg in term.args)


def limits(context: Context, subject: Term) -> list[Limit]:
    """The bounds on `subject` that are stated or that its law gives, or else its sign."""
    return context.memo(("limits", subject), partial(_limits, context, subject))


def _limits(context: Context, subject: Term) -> list[Limit]:
    stated = [c for fact in sure_facts(context, subject) for c in conjuncts(fact.claim)]
    x = fresh("real", subject, stated)
    ends: list[Term] = []
    for part in comparisons(*stated):
        ends += roots(with_variable(gap(part), subject, x), x, False)
        ends += [canonical(subject + sign * gap(part)) for sign in (1, -1)]
    ends = [end for end in dict.fromkeys(ends) if not end.random][:4] or _summed(context, subject)
    found: list[Limit] = []
    for side in "><":
        for candidates in (ends, [ZERO]):
            held = [limit for end in candidates if (limit := _limit(context, subject, side, end))]
            found += held
            if held:
                break
    return found


def _summed(context: Context, subject: Term) -> list[Term]:
    """Guesses at the ends of a sum, from those of its terms."""
    groups = grouped(subject, lambda atom: atom.random)
    low = high = groups.pop((), ZERO)
    for monomial, weight in groups.items() if len(groups) > 1 else ():
        c, ends = constant(weight), ends_of(limits(context, monomial_term(monomial)))
        if c is None or ends is None:
            return []
        low, high = low + weight * ends[c < 0], high + weight * ends[c > 0]
    return [canonical(low), canonical(high)] if len(groups) > 1 else []


def _limit(context: Context, subject: Term, side: str, end: Term) -> Limit | None:
    if context.attempt(surely(relation(subject, f"{side}=", end))) is None:
        return None
    return side if context.attempt(surely(relation(subject, side, end))) else f"{side}=", end


def within(value: Term, known: Iterable[Limit]) -> list[Term]:
    return [relation(value, symbol, end) for symbol, end in known]


def ends_of(known: Sequence[Limit]) -> tuple[Term, Term] | None:
    """A lower and an upper bound, if there are both."""
    lower, upper = ([end for symbol, end in known if symbol[0] == side] for side in "><")
    return (lower[0], upper[0]) if lower and upper else None


def at_each_outcome(context: Context, rule: Fact) -> Fact:
    """The conclusion of a rule about one outcome, once its conditions are shown to hold surely."""
    if rule.claim.op is not ops.IMPLIES:
        return rule
    proofs = (context.prove(surely(need), 1) for need in conjuncts(rule.claim.args[0]))
    return detach(rule, *(pointwise(p) if p.claim.op is SURELY else p for p in proofs))


def averaged(context: Context, rule: Fact, reason: Fact, opaque: Sequence[Term] = ()) -> Fact:
    """Use a rule about means. What it asks of each outcome follows from `reason` by arithmetic."""
    known = [at_each_outcome(context, reason)]
    for denominator in ordered(denominators(known[0].claim)):
        if proof := context.attempt(surely(ne(denominator, 0)), 1):
            known.append(pointwise(proof) if denominator.random else proof)
    proofs = (
        always(context.conclude(need.args[0], *known, opaque=opaque))
        if need.op is SURELY
        else context.prove(need, 1)
        for need in conjuncts(rule.claim.args[0])
    )
    return detach(rule, *proofs)


class Numbers:
    """What a context says of the numbers in some terms. Here samples guide the search again."""

    def __init__(self, context: Context, conditions: Sequence[Term], *terms: Term) -> None:
        plain = {
            fact.claim: fact
            for fact in context.facts
            if ops.RANDOM not in fact.claim.ops and not is_structured_condition(fact.claim)
        }
        given = linked(plain, [*conditions, *terms])
        variables = frozenset().union(*(term.free for term in terms))
        self._facts = [plain[claim] for claim in given]
        session, key = context.session, ("numbers", given, *conditions, variables)
        if key not in session.shared:
            session.shared[key] = Context(session, (*given, *conditions), variables=variables)
        self.context: Context = session.shared[key]

    def outside(self, fact: Fact) -> Fact:
        """`fact` for the first context. Only the added conditions stay among its hypotheses."""
        return cut(fact, *self._facts)
