"""What `tighten` found."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from flint import fmpq

from pacproof.kernel import Assumption, Counterexample
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.values import ExactValues, Values


@dataclass(frozen=True, repr=False)
class Bracket:
    """Values are exact, as text in the syntax of formulas. A flag is true only if proved."""

    proof: Proof
    constant: str
    direction: Literal["minimize", "maximize"]
    verdict: Literal["tight", "loose", "always", "never", "undefined", "vacuous"]
    proved: str | None = None
    refuted: str | None = None
    exact: str | None = None
    attained: bool | None = None
    """With `exact`: whether the claim holds there, and not just arbitrarily near."""
    monotone: bool = False
    holds_beyond: bool = False
    """The claim holds at every value in range that is worse than `proved`."""
    fails_beyond: bool = False
    """The claim fails at every value in range that is better than `refuted`."""
    counterexample: Counterexample | None = None
    """At `refuted`, or with `undefined` the point at which a term has no value."""
    undecided: tuple[tuple[str, str], ...] = ()
    """The values inside the bracket that were tried, each with its verdict."""
    late: bool = False
    """The time ran out on some question."""
    witnessed: bool = True
    rests_on: tuple[Assumption, ...] = ()

    @property
    def point(self) -> ExactValues | None:
        """The counterexample's exact values, by name."""
        found = self.counterexample
        return Values(found.values, self.proof.steps[0].arbitrary).exact() if found else None

    @property
    def standing(self) -> str:
        if self.verdict in ("tight", "always"):
            return "holds"
        return "open" if self.verdict == "loose" else "fails"

    def __bool__(self) -> bool:
        return self.standing == "holds"

    def __repr__(self) -> str:
        facts = {"proved at": self.proved, "refuted at": self.refuted, "exactly": self.exact}
        found = "".join(f", {words} {value}" for words, value in facts.items() if value)
        return f"<{self.constant}: {self.verdict}{found}>"


def decimal(number: fmpq) -> str:
    """In decimals if they are exact, and else as a fraction."""
    for places in range(60):
        scaled = number * 10**places
        if scaled.q == 1:
            return f"{Decimal(f'{scaled.p}e-{places}'):f}"
    return str(number)
