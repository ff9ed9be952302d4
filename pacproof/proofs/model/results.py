"""What a check found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pacproof.kernel import Assumption, Counterexample, Fact
from pacproof.logic.term import Term
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Role, Statement, Step
from pacproof.proofs.model.values import ExactValues, Values, as_text
from pacproof.search.explanation import Explanation
from pacproof.search.outcome import Verdict
from pacproof.theories.asymptotics.rules import Family
from pacproof.theories.asymptotics.symbols import Constants
from pacproof.theories.finite.checks import Witness

Standing: TypeAlias = Literal["holds", "fails", "open"]

FAULTS = frozenset({"refuted", "undefined", "unjustified"})
"""The verdicts that confirm an erratum."""

UNDECIDED = "an earlier link that is not decided"
STILL_MEANT = "a definition of an earlier part"
"""How the sources begin of the two assumptions of a paper that its author does not cite."""


@dataclass(frozen=True)
class Taking:
    """What the verdict on a link used, and no annotation says."""

    statement: str
    place: Place
    origin: Literal["text", "convention"]
    latex: str = ""


@dataclass(frozen=True, repr=False)
class StepResult:
    """The verdict on one step. It is true in an ``if`` only when `proved` or `checked`."""

    step: Step
    verdict: Verdict
    method: str = ""
    fact: Fact | None = None
    used: tuple[Step, ...] = ()
    counterexample: Counterexample | None = None
    side_condition: Term | None = None
    """The hypothesis of the stated reason that fails, or could not be decided."""
    ill_posed: Statement | None = None
    """The hypothesis or condition that is undefined, or is not shown to be defined."""
    clash: tuple[str, ...] = ()
    stuck: Term | None = None
    advice: str = ""
    blocked_by: tuple[str, ...] = ()
    """The ids of the failed steps, and the names of the failed theorems, that it needs."""
    witnessed: bool = True
    cases: int = 0
    evidence: str = ""
    """With an assumed step: the test that its claim passed."""
    beside: str = ""
    """With an assumed step: what was offered as evidence and holds, but does not test its claim."""
    seconds: float = 0.0
    cached: bool = False
    constants: Constants | None = None
    """With an asymptotic claim that holds: those of the bound that is its fact."""
    family: Family | None = None
    """With an asymptotic claim that is refuted: the points that beat every constant."""
    witness: Witness | None = None
    """With a finite check that fails, as a step or as evidence: the case at which it does."""
    explanation: Explanation = ()
    """With a step that has a fact: how to follow its proof by hand. Empty if `method` says all."""
    suggestion: str = ""
    """With a link of a draft: the annotations that it lacks, one a line."""
    defined: Callable[[], Fact] | None = None
    """Beside `fact`: derives that the claim is defined, which a certificate needs too."""
    role: Role = "step"
    taking: tuple[Taking, ...] = ()
    suspect: bool = False
    """An unannotated link that is false at its `counterexample`. Its verdict is `unknown`."""
    repair: str = ""
    """The LaTeX of the link after one small edit, with which it is proved."""
    read: Step | None = None
    """With a link of a draft: the step as it reads with the text around it."""
    unread: tuple[tuple[str, str], ...] = ()
    """The names in that which stand for some quantity, each with its LaTeX."""
    resting: tuple[Assumption, ...] = ()
    """The earlier links that it follows from, and that are not proved."""
    is_refutable: bool = False
    is_binding: bool = False
    """It counts for the exit code, though its step would not."""

    @property
    def as_read(self) -> StepResult:
        """The result whose step is the one to show."""
        return replace(self, step=self.read, read=None) if self.read else self

    @property
    def id(self) -> str:
        return self.step.id

    @property
    def statement(self) -> str:
        return (self.read or self.step).statement.text

    @property
    def rests_on(self) -> list[Assumption]:
        return sorted({*self.resting, *(self.fact.rests_on if self.fact else ())})

    @property
    def point(self) -> ExactValues | None:
        """The counterexample's exact values, by name. A family's are terms in its parameter.

        A vector is a list, and a function is a formula, under its signature.
        """
        found = self.counterexample or self.family
        return Values(found.values, (self.read or self.step).arbitrary).exact() if found else None

    @property
    def standing(self) -> Standing:
        """What it does to its theorem. An erratum must be found at fault."""
        if self.role != "step" or (self.step.skip and self.step.skip.deliberate):
            return "holds"
        if self.verdict in ("unknown", "skipped"):
            return "open"
        if self.step.kind == "erratum":
            return "holds" if self.verdict in FAULTS else "fails"
        return "holds" if self.fact else "fails"

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "checked")

    def __repr__(self) -> str:
        at = as_text(self.point or {})
        return f"<{self.verdict}{at and ' at ' + at}: {self.statement}>"

    def _repr_markdown_(self) -> str:
        from pacproof.report.notebook import explained_markdown

        return explained_markdown(self)


@dataclass(frozen=True, repr=False)
class TheoremResult:
    """The verdict on a theorem. It is true in an ``if`` only when the theorem holds."""

    proof: Proof
    steps: tuple[StepResult, ...]
    errata: tuple[StepResult, ...]
    fact: Fact | None = None
    """``hypotheses |- conclusions``, if every step holds."""

    @property
    def name(self) -> str:
        return self.proof.name

    @property
    def verdict(self) -> Standing:
        counted = (r for r in (*self.steps, *self.errata) if r.is_binding or not is_inline(r.step))
        return worst([result.standing for result in counted])

    @property
    def verdict_as_printed(self) -> Standing:
        """The verdict on the source, whose errata are failures."""
        return "fails" if any(r.verdict in FAULTS for r in self.errata) else self.verdict

    @property
    def in_order(self) -> tuple[StepResult, ...]:
        """The steps as they are written: a draft's statement is checked after its proof."""
        if self.proof.draft is None:
            return self.steps
        order, places = -1, {}
        for result in self.steps:  # a link that was never read stays beside the one before it
            places[result.step] = order = (
                result.step.reading.order if result.step.reading else order
            )
        return tuple(sorted(self.steps, key=lambda result: places[result.step]))

    @property
    def binding(self) -> list[StepResult]:
        """The steps and errata for which the author answers: in a draft, the annotated links."""
        return [
            result
            for result in (*self.steps, *self.errata)
            if result.is_binding or not result.step.tentative
        ]

    @property
    def rests_on(self) -> list[Assumption]:
        found = {a for result in self.steps if result.fact for a in result.rests_on}
        return sorted(found)

    def __bool__(self) -> bool:
        return self.verdict == "holds"

    def __repr__(self) -> str:
        given = f", resting on {', '.join(a.id for a in self.rests_on)}" if self.rests_on else ""
        return f"<{self.name}: {self.verdict}{given}>"

    def _repr_markdown_(self) -> str:
        from pacproof.report.notebook import result_markdown

        return result_markdown(self)


def is_inline(step: Step) -> bool:
    return step.reading is not None and step.reading.inline


def standings(results: Sequence[TheoremResult], as_printed: bool = False) -> list[Standing]:
    """What decides a run. Links without annotations count only in a draft that has no other."""
    annotated = {r.proof.draft.file for r in results if r.proof.draft and r.binding}
    return [
        worst([found.standing for found in result.binding])
        if result.proof.draft and result.proof.draft.file in annotated
        else result.verdict_as_printed
        if as_printed
        else result.verdict
        for result in results
    ]


def worst(standings: list[Standing]) -> Standing:
    return "fails" if "fails" in standings else "open" if "open" in standings else "holds"
