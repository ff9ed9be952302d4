"""What the errata of some theorems come to: each error once, with its rank and all its places."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pacproof.logic.mentions import linked
from pacproof.proofs.model.proof import RANKS, Misprint, Proof, Rank, Statement, Step
from pacproof.proofs.model.results import FAULTS, StepResult, TheoremResult
from pacproof.report.wording.sentences import Sentence, counted, listed


class Occurrence(NamedTuple):
    theorem: TheoremResult
    found: StepResult
    misprint: Misprint


class Error(NamedTuple):
    places: list[Occurrence]
    """In the order of the source."""

    @property
    def rank(self) -> Rank | None:
        """That of its worst place. One that is not confirmed has none."""
        ranks = [rank(place.found) for place in self.places if place.found.verdict in FAULTS]
        return min(ranks, key=RANKS.index, default=None)

    @property
    def title(self) -> str:
        return self.places[0].misprint.error

    @property
    def theorems(self) -> list[str]:
        return list(dict.fromkeys(place.theorem.proof.title for place in self.places))


def rank(erratum: StepResult) -> Rank:
    """The author's, or else what the verdict and the part that it affects suggest."""
    misprint = erratum.step.misprint
    assert misprint is not None
    false: Rank = "false statement" if misprint.affects == "statement" else "false step"
    return misprint.rank or ("gap" if erratum.verdict == "unjustified" else false)


def by_source(results: Iterable[TheoremResult]) -> dict[str, list[Error]]:
    """The worst errors come first, and those of one rank in the order of their source."""
    found: dict[str, dict[object, Error]] = {}
    for result in sorted(results, key=lambda result: in_numbered_order(result.proof.title)):
        for erratum in result.errata:
            if misprint := erratum.step.misprint:
                errors = found.setdefault(result.proof.source, {})
                error = errors.setdefault(_identity(erratum), Error([]))
                error.places.append(Occurrence(result, erratum, misprint))
    ranked = {source: sorted(errors.values(), key=_severity) for source, errors in found.items()}
    return dict(sorted(ranked.items(), key=lambda pair: (_severity(pair[1][0]), -len(pair[1]))))


def _identity(erratum: StepResult) -> object:
    named = erratum.verdict in FAULTS and erratum.step.misprint and erratum.step.misprint.error
    return named or erratum.step


def _severity(error: Error) -> int:
    return RANKS.index(error.rank) if error.rank else len(RANKS)


def in_numbered_order(title: str) -> tuple[bool, list[int], str]:
    """Numbered results in the order of their numbers, then the others by title."""
    numbered = re.match(r"\w+ (\d{1,9}(?:\.\d{1,9})*)", title)
    return not numbered, [*map(int, numbered[1].split("."))] if numbered else [], title.lower()


def by_rank(errors: Iterable[Error]) -> str:
    """As in ``1 false statement and 2 typos``."""
    counts = Counter(error.rank for error in errors)
    kinds = [counted(counts[each], each) for each in RANKS if counts[each]]
    if counts[None]:
        kinds.append(counted(counts[None], "unconfirmed erratum", "unconfirmed errata"))
    return listed(kinds)


def confirmed(errata: Iterable[StepResult]) -> list[StepResult]:
    return [found for found in errata if found.verdict in FAULTS]


def errors_and_gaps(errata: Sequence[StepResult]) -> str:
    """How many one theorem has of each, as in ``2 errors and 1 gap``."""
    wrong = {_identity(found) for found in confirmed(errata) if rank(found) != "gap"}
    gaps = {_identity(found) for found in confirmed(errata)} - wrong
    kinds = [
        (len(wrong), "error", "errors"),
        (len(gaps), "gap", "gaps"),
        (len(errata) - len(confirmed(errata)), "unconfirmed erratum", "unconfirmed errata"),
    ]
    return " and ".join(counted(number, one, many) for number, one, many in kinds if number)


def affected(errata: Iterable[StepResult]) -> str:
    """The part of the source that needs a fix: its statement, its proof, or "" for neither."""
    parts = {found.step.misprint.affects for found in confirmed(errata) if found.step.misprint}
    return "statement" if "statement" in parts else "proof" if parts else ""


def unconfirmed(erratum: StepResult) -> Sentence:
    """For one whose claim was not shown to be at fault."""
    return (f"this is listed as an error, but it is {erratum.verdict}",)


def setting(step: Step, proof: Proof) -> list[Statement]:
    """What a claim is stated under, less the hypotheses that have nothing to do with it."""
    if step.misprint and step.misprint.given is not None:
        return list(step.misprint.given)
    near = linked(proof.given, (step.claim, *step.conditions))
    conditions = (condition for block in step.blocks for condition in block.conditions)
    stated = (*(h for h in proof.hypotheses if h.term in near), *conditions)
    return list({statement.term: statement for statement in stated}.values())


def checks_of_the_fix(place: Occurrence) -> tuple[Step, ...]:
    """They count only in a theorem that holds."""
    return place.misprint.fixed if place.theorem else ()
