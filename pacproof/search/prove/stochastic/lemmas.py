"""Applying the lemmas about random terms whose conclusions speak of a given mean."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacproof.kernel import Fact, cut
from pacproof.logic import ops
from pacproof.logic.term import Term, subterms
from pacproof.search.algebra import inverses
from pacproof.search.context import Context
from pacproof.search.explanation import lemma_instance
from pacproof.search.lemmas.instantiation import instance, statement
from pacproof.search.lemmas.library import Lemma
from pacproof.search.prove.stochastic.inference import instances
from pacproof.search.prove.stochastic.stated.patterns import Values
from pacproof.search.structure import is_stochastic
from pacproof.theories.conditioning.symbols import CONDITIONAL
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.independence.symbols import IID, INDEPENDENT
from pacproof.theories.probability.symbols import MEAN


class Offer(NamedTuple):
    context: Context
    lemma: Lemma
    values: Values

    @property
    def claim(self) -> Term:
        return statement(self.lemma.claim, self.values)

    def hypotheses(self, depth: int) -> list[Fact]:
        """Independence comes first, since it fails soonest."""
        needs = [statement(hypothesis, self.values) for hypothesis in self.lemma.hypotheses]
        needs.sort(key=lambda need: need.op not in (INDEPENDENT, IID))
        context, trail = self.context.entering(self.lemma.claim), self.context.session.trail
        mark = len(trail)
        found = [context.attempt(need) or context.prove(need, depth) for need in needs]
        del trail[mark:]
        return found

    def fact(self, hypotheses: list[Fact]) -> Fact:
        """The lemma itself is checked only now."""
        general = self.context.session.checked(self.lemma)
        return cut(instance(general, self.values), *hypotheses)

    def announce(self) -> None:
        session = self.context.session
        session.methods.append(self.lemma.title)
        say = partial(lemma_instance, self.lemma.title, self.values, self.claim)
        session.remark(len(session.trail), say)


def offers(context: Context, target: Term) -> Iterator[Offer]:
    """Those of the author come first. A bundled lemma that is only cited must be named."""
    library = context.session.library
    bundled = filter(_suits, context.session.bundled())
    doubtful: list[Offer] = []
    for lemma in [*(library.own if library else ()), *sorted(bundled, key=_order)]:
        if ops.RANDOM in lemma.claim.ops and lemma.claim not in context.within:
            for offer in (Offer(context, lemma, v) for v in instances(context, lemma, target)):
                if _divides_by_a_mean(offer.values):
                    doubtful.append(offer)
                else:
                    yield offer
    yield from doubtful


def _divides_by_a_mean(values: Values) -> bool:
    """Such a guess fits any tail, and it is slow to find that the mean may be 0."""
    divisors = (power for value in values.values() for power in inverses(value))
    return any(MEAN in divisor.ops for divisor in divisors)


def _suits(lemma: Lemma) -> bool:
    """The scalar prover applies the others, but for those about a generating function."""
    generating = any(p.op is exp and p.random for p in subterms(lemma.claim))
    if CONDITIONAL in lemma.claim.ops:
        return False  # the search knows Hoeffding's lemma under a condition by itself
    return not lemma.assumes and (generating or is_stochastic(lemma.claim))


def _order(lemma: Lemma) -> tuple[bool, int]:
    """One that is made for a law is the likelier to be meant, and then the one that asks less."""
    lawless = all(p.law.is_arbitrary for p in subterms(lemma.claim) if p.law)
    return lawless, sum(hypothesis.size for hypothesis in lemma.hypotheses)
