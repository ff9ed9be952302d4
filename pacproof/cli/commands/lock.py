"""``pacproof lock``."""

from __future__ import annotations

from pathlib import Path

import click

from pacproof.cli.completion import names_or_paths
from pacproof.cli.conventions import (
    HOLDS,
    cache_option,
    exit_code,
    jobs_option,
    json_option,
    preamble_option,
    timeout_option,
)
from pacproof.cli.project_defaults import takes_defaults
from pacproof.cli.targets import checked, loaded


@click.command(short_help="Record theorems, for check --locked to compare with.")
@click.argument("targets", nargs=-1, metavar="NAME|PATH...", shell_complete=names_or_paths)
@click.option("--all", "everything", is_flag=True, help="Lock every bundled theorem.")
@preamble_option
@json_option
@timeout_option
@jobs_option
@cache_option
@takes_defaults
def lock(
    targets: tuple[str, ...],
    everything: bool,
    preambles: tuple[str, ...],
    as_json: bool,
    timeout: float,
    jobs: int | None,
    cache: bool,
) -> int:
    """Check theorems, and record what they state and assume in pacproof.lock, in this folder.

    The entries of other theorems are kept. Nothing is written unless every theorem holds.
    """
    from pacproof.cli.project_lock import ProjectLock
    from pacproof.proofs.lock.file import FILE, lock_text
    from pacproof.report.files import write_atomically
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.lock_and_unused import regression_lines, regressions_data
    from pacproof.report.terminal.overview import result_lines
    from pacproof.report.terminal.styles import show
    from pacproof.report.wording.grounds import Grounds
    from pacproof.report.wording.sentences import counted
    from pacproof.runtime.files import updating

    project = ProjectLock(targets, everything, required=False)
    proofs = [] if project.nothing_left else loaded(project.targets, everything, preambles)
    annotated = [proof for proof in proofs if not all(step.tentative for step in proof.steps)]
    if proofs and not annotated:
        raise click.UsageError("Nothing there has an annotation, so there is nothing to lock.")
    results = list(checked(annotated, timeout, jobs, cache))
    if troubled := [r for r in results if any(s.standing != "holds" for s in r.binding)]:
        keys = list(map(project.key, troubled))
        if as_json:
            print(dumps({"locked": [], "removed": [], "accepted": [], "not_holding": keys}))
        else:
            grounds = Grounds(proofs)
            show(line for result in troubled for line in (*result_lines(result, grounds), []))
            show([[f"{FILE} was not written: {', '.join(keys)} must hold first"]])
        return exit_code([result.verdict for result in troubled])
    with updating(FILE):
        # Read again: another run may have locked other theorems while these were checked.
        project = ProjectLock(targets, everything, required=False)
        accepted, _ = project.compare(results)
        entries = {project.key(result): project.entry(result) for result in results}
        dropped = {*project.gone, *project.scopes_of(results)}
        kept = {key: entry for key, entry in project.theorems.items() if key not in dropped}
        write_atomically(Path(FILE), lock_text(kept | entries))
    if as_json:
        data = {"locked": sorted(entries), "removed": sorted(dropped - entries.keys())}
        print(dumps({**data, "accepted": regressions_data(accepted), "not_holding": []}))
    else:
        show(list(regression_lines(accepted, ()))[:-1])
        also = f", and accepted {counted(len(accepted), 'regression')}" if accepted else ""
        show([[f"Locked {counted(len(entries), 'theorem')} in {FILE}{also}"]])
    return HOLDS
