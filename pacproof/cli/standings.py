"""What decides the exit code of a run."""

from __future__ import annotations

from collections.abc import Sequence

from pacproof.proofs.model.results import Standing, TheoremResult, is_inline, standings
from pacproof.report.papers import papers_of


def standings_of(
    results: Sequence[TheoremResult], as_printed: bool = False, strict: bool = False
) -> list[Standing]:
    found = standings(results, as_printed)
    if strict and any(link.suspect for result in results for link in result.steps):
        found.append("fails")
    for paper in papers_of(results):
        claims = [link for link in paper.links if link.role == "step"]
        # Its scopes hold for want of a displayed claim, and that alone is no success.
        is_bare = all(is_inline(link.step) for link in claims)
        if is_bare and not (claims and all(link.standing == "holds" for link in claims)):
            found.append("open")
    return found
