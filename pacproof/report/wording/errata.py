"""What the errata of a theorem come to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacproof.proofs.model.results import FAULTS, StepResult
from pacproof.report.wording.sentences import Sentence, counted


def confirmed(errata: Iterable[StepResult]) -> list[StepResult]:
    return [found for found in errata if found.verdict in FAULTS]


def errors_and_gaps(errata: Sequence[StepResult]) -> str:
    """How many there are of each, as in ``2 errors and 1 gap``."""
    wrong = len(confirmed(errata))
    gaps = sum(found.verdict == "unjustified" for found in errata)
    kinds = [
        (wrong - gaps, "error", "errors"),
        (gaps, "gap", "gaps"),
        (len(errata) - wrong, "unconfirmed erratum", "unconfirmed errata"),
    ]
    return " and ".join(counted(number, one, many) for number, one, many in kinds if number)


def affected(errata: Iterable[StepResult]) -> str:
    """The part of the source that needs a fix: its statement, its proof, or "" for neither."""
    parts = {found.step.misprint.affects for found in confirmed(errata) if found.step.misprint}
    return "statement" if "statement" in parts else "proof" if parts else ""


def unconfirmed(erratum: StepResult) -> Sentence:
    """For one whose claim was not shown to be at fault."""
    return (f"this is listed as an error, but it is {erratum.verdict}",)
