"""Making a proof again without a premise, so that a derivation cites only what it needs.

The search hands z3 every fact that may help, and the result then leans on them all. Replaying the
proof's own rules is far quicker than searching again.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pacproof.kernel import Fact, Refused, cut, discharge, instantiate, suppose
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term
from pacproof.search.session import Session


class Pruner:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._done: dict[tuple[Fact, frozenset[Term]], Fact | None] = {}

    def without(self, fact: Fact, hypotheses: Iterable[Term]) -> Fact | None:
        """A fact with the same claim and none of these hypotheses, if the same proof gives one."""
        banned = fact.hypotheses.intersection(hypotheses)
        if not banned:
            return fact
        if (fact, banned) not in self._done:
            self._done[fact, banned] = None
            with suppress(Refused):
                self._done[fact, banned] = self._again(fact, banned)
        return self._done[fact, banned]

    def _again(self, fact: Fact, banned: frozenset[Term]) -> Fact:
        self._session.tick()
        rule, arguments, options = fact.origin
        if rule is suppose:
            raise Refused("it is the hypothesis itself")
        if rule is arithmetic:
            claim, premises = arguments
            left = (self.without(premise, banned) for premise in premises)
            return arithmetic(claim, filter(None, left), **options)
        if rule is cut:
            main, *proofs = arguments
            kept = {proof.claim: self.without(proof, banned) for proof in proofs}
            lost = {claim for claim, proof in kept.items() if proof is None}
            main = self._needed(main, (banned - kept.keys()) | lost)
            return cut(main, *filter(None, kept.values()))
        if rule is instantiate:
            general, values = arguments
            banned = frozenset(h for h in general.hypotheses if substitute(h, values) in banned)
        if rule is discharge:
            banned = banned.difference(arguments[1:])
        return rule(*(self._argument(argument, banned) for argument in arguments), **options)

    def _argument(self, argument: Any, banned: frozenset[Term]) -> Any:
        if isinstance(argument, Fact):
            return self._needed(argument, banned)
        if isinstance(argument, list | tuple):
            return type(argument)(self._argument(item, banned) for item in argument)
        return argument

    def _needed(self, fact: Fact, banned: frozenset[Term]) -> Fact:
        if (found := self.without(fact, banned)) is None:
            raise Refused("the proof needs it")
        return found
