"""Showing that hypotheses are defined wherever none of them is false."""

from __future__ import annotations

from contextlib import suppress

from pacproof.kernel import Fact, Goal, Refused, conjoin, cut, detach, discharge, parts, suppose
from pacproof.logic.domain import domain
from pacproof.logic.mentions import linked
from pacproof.logic.term import TRUE, Term, conjunction, conjuncts, implies
from pacproof.search.context import Context
from pacproof.search.session import Session

# The steps of a theorem share their hypotheses.
_SHOWN: dict[tuple[Term, ...], Fact] = {}
_DOUBTED: dict[tuple[Term, ...], tuple[Term, Term]] = {}


def shown(session: Session, given: tuple[Term, ...], depth: int) -> Fact | None:
    """The fact that a goal with these hypotheses and conditions is well posed."""
    if given not in _SHOWN:
        with suppress(Refused):
            fact = _well_posed(session, given, depth)
            if fact.rests_on:  # what one question takes on trust, as advice does, another may not
                return fact
            _SHOWN[given] = fact
    return _SHOWN.get(given)


def doubt(given: tuple[Term, ...]) -> tuple[Term, Term] | None:
    """The hypothesis that `shown` could not show to be defined, and what it needs."""
    return _DOUBTED.get(given)


def _well_posed(session: Session, given: tuple[Term, ...], depth: int) -> Fact:
    """Show each hypothesis defined from those that are known to be defined already."""
    if Goal(TRUE, given).well_posed is TRUE:
        return conjoin()
    guarded = {term: implies(domain(term), term) for term in given}
    facts = {term: suppose(term) for term in given if domain(term) is TRUE}
    proofs: list[Fact] = []
    while waiting := [term for term in given if term not in facts]:
        known, size = list(facts), len(facts)
        stated = {part for term in known for part in (TRUE, *conjuncts(term))}
        ready = [term for term in waiting if stated.issuperset(conjuncts(domain(term)))]
        for term in ready or waiting:  # no search is spent on what another hypothesis will give
            context = Context(session, linked(known, [term]))
            others = (suppose(guarded[other]) for other in waiting if other is not term)
            proof = context.attempt(domain(term), depth)
            if proof := proof or context.knowing(*others).attempt(domain(term), 0):
                proofs.append(cut(proof, *facts.values()))
                facts[term] = detach(suppose(guarded[term]), proofs[-1])
            elif term is waiting[0]:
                needs = conjuncts(domain(term))
                _DOUBTED[given] = term, next((c for c in needs if not context.recall(c)), needs[0])
        if len(facts) == size:
            context = Context(session, (), [suppose(term) for term in guarded.values()])
            proofs.append(context.prove(conjunction(*map(domain, waiting)), 0))
            break
    proved = {part.claim: part for proof in proofs for part in parts(proof)}
    defined = conjoin(*(proved[c] for term in given for c in conjuncts(domain(term))))
    return discharge(defined, *guarded.values())
