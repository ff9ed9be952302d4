"""What the search is asked, and what it answers. Cheap to import, and safe to pickle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pacproof.kernel import Counterexample, Fact, Proved
from pacproof.logic.term import Term
from pacproof.search.explanation import Explanation
from pacproof.theories.asymptotics.rules import Family
from pacproof.theories.asymptotics.symbols import Constants

Verdict: TypeAlias = Literal[
    "proved",
    "checked",
    "assumed",
    "refuted",
    "undefined",
    "vacuous",
    "unjustified",
    "unknown",
    "skipped",
]


@dataclass(frozen=True)
class Hint:
    """How the author says that a step goes. Unlike the search's own choices, it is binding."""

    method: Literal["induction", "exhaustion"]
    variables: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    method: str = ""
    record: Proved | None = None
    """With `proved` and `checked`."""
    counterexample: Counterexample | None = None
    """With `refuted` and `undefined`, and with an `unjustified` that has a countermodel."""
    contradiction: Fact | None = None
    """With `vacuous`."""
    clash: tuple[Term, ...] = ()
    """With `vacuous`: the hypotheses and premises that contradict each other."""
    stuck: Term | None = None
    """With `unknown`: the goal on which the search stuck."""
    ill_posed: Term | None = None
    """With `unknown`: the hypothesis or condition that is not shown to be defined."""
    advice: str = ""
    """What to try, or what is provable instead."""
    late: bool = False
    """With `unknown`: the time ran out."""
    witnessed: bool = True
    """False for a `proved` for which no allowed point was found."""
    cases: int = 0
    """With `checked`: how many cases were enumerated."""
    constants: Constants | None = None
    """With an asymptotic claim that holds: the record is of the bound with these."""
    family: Family | None = None
    """With an asymptotic claim that is `refuted`, unless one point does it."""
    explanation: Explanation = ()
    """With `proved` and `checked`: the main moves of the proof, unless it is plain arithmetic."""


@dataclass(frozen=True)
class Inferred(Outcome):
    values: tuple[tuple[Term, Term], ...] = ()
    """A guess, and so `assumed`: the kernel has yet to instantiate the theorem with them."""


@dataclass(frozen=True)
class Judgement(Outcome):
    """On a link of a paper. Whoever asked poses each goal again, and confirms its part."""

    parts: tuple[Outcome, ...] = ()
    """For each reading: its proof, or the point of a `suspect`."""
    plans: tuple[tuple[Any, ...], ...] = ()
    """For each of those: how its goal is posed."""
    statement: str = ""
    unread: tuple[tuple[str, str], ...] = ()
    suspect: bool = False
    repair: str = ""
    suggestion: str = ""
    is_refutable: bool = False
    """It fails for some values of what was not read."""
    is_doubtful: bool = False
    """It fails with all that was read, and something that was not may excuse it."""
