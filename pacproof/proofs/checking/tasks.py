"""The questions that go to a worker. Only here is the search called, and so imported."""

from __future__ import annotations

from dataclasses import dataclass

from pacproof.kernel import Goal
from pacproof.logic.term import Term
from pacproof.search.lemmas.library import Lemma, Library
from pacproof.search.outcome import Hint, Inferred, Outcome
from pacproof.theories.asymptotics.symbols import Asymptotic

SEARCH = ("pacproof.search.decide",)
"""What a pool for these questions imports ahead of them."""


@dataclass(frozen=True)
class Decide:
    goal: Goal
    library: Library | None = None
    hint: Hint | None = None
    asymptotic: Asymptotic | None = None
    """Stands in place of the goal's claim."""
    reason: Term | None = None
    """The premise that the author names."""
    proof_only: bool = False
    hopeful: bool = False
    advising: bool = True

    def run(self, seconds: float) -> Outcome:
        if self.asymptotic:
            from pacproof.theories.asymptotics.tactics.constants import decide_asymptotic

            return decide_asymptotic(
                self.goal, self.asymptotic, seconds=seconds, library=self.library, hint=self.hint
            )
        from pacproof.search.decide import decide

        return decide(
            self.goal,
            seconds=seconds,
            library=self.library,
            hint=self.hint,
            reason=self.reason,
            proof_only=self.proof_only,
            hopeful=self.hopeful,
            advising=self.advising,
        )


@dataclass(frozen=True)
class Examine:
    """Whether a step may be assumed."""

    goal: Goal
    asymptotic: Asymptotic | None = None
    varying: bool = False
    """Its unspecified quantities may depend on every variable, whatever their arguments."""

    def run(self, seconds: float) -> Outcome:
        if self.asymptotic:
            from pacproof.theories.asymptotics.tactics.constants import examine_asymptotic

            return examine_asymptotic(
                self.goal, self.asymptotic, seconds=seconds, varying=self.varying
            )
        from pacproof.search.decide import examine

        return examine(self.goal, seconds=seconds, varying=self.varying)


@dataclass(frozen=True)
class Infer:
    """Which values of a theorem's variables make it speak of a goal."""

    goal: Goal
    names: tuple[tuple[str, Term], ...]
    hypotheses: tuple[Term, ...]
    claim: Term
    bindings: tuple[tuple[str, Term], ...]
    namesakes: tuple[tuple[str, Term], ...] = ()

    def run(self, seconds: float) -> Outcome:
        from pacproof.search.lemmas.defaults import with_defaults

        lemma = Lemma("", "", dict(self.names), self.hypotheses, self.claim, lambda: None)
        values = with_defaults(lemma, dict(self.bindings), dict(self.namesakes), self.goal, seconds)
        if values is None:
            return Outcome("unknown")
        return Inferred("assumed", values=tuple(values.items()))
