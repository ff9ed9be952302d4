"""What ``--locked`` and ``--unused`` add to ``pacproof check``, once the theorems are checked."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from pacproof.cli.project_lock import ProjectLock
from pacproof.lemmas import library
from pacproof.proofs.checking import run
from pacproof.proofs.checking.unused import unused
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import TheoremResult
from pacproof.report.json_data import Json
from pacproof.report.terminal import github
from pacproof.report.terminal.lock_and_unused import (
    regression_lines,
    regressions_data,
    unused_data,
    unused_lines,
)
from pacproof.report.terminal.styles import show

_RECHECK_SHARE = 0.3
"""Of the timeout. Most rechecks are bound to fail, and giving up early only lists less."""


def report_unused(
    results: Sequence[TheoremResult],
    data: Json | None,
    timeout: float,
    jobs: int | None,
    cache: bool,
) -> None:
    """Print the lists, or add them to `data`, the JSON of these results."""

    def recheck(proof: Proof) -> TheoremResult:
        seconds = timeout * _RECHECK_SHARE
        [result] = run.check([proof], library, timeout=seconds, jobs=jobs, cache=cache)
        return result

    for number, result in enumerate(results):
        found = unused(result, recheck)
        if data is None:
            show([*([] if number else [[]]), *unused_lines(result.proof, found)])
        else:
            data["theorems"][number]["unused"] = unused_data(result.proof, found)


def report_regressions(
    results: Sequence[TheoremResult], data: Json | None, project: ProjectLock
) -> bool:
    """Print them, or add them to `data`. True if there are any."""
    found, unlocked = project.compare(results)
    if data is None:
        show([*([[]] if results else []), *regression_lines(found, unlocked)])
    else:
        data.update(regressions=regressions_data(found), unlocked=unlocked)
    for lost in found if github.wanted() else ():
        print(github.annotation("error", lost.place, lost.kind, lost.message), file=sys.stderr)
    return bool(found)
