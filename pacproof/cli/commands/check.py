"""``pacproof check``."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pacproof.cli.completion import names_or_paths
from pacproof.cli.conventions import (
    cache_option,
    exit_code,
    jobs_option,
    json_option,
    preamble_option,
    timeout_option,
)
from pacproof.cli.project_defaults import anchor, instead_of, left_out
from pacproof.cli.targets import checked, loaded
from pacproof.cli.transcripts import smt2_option

if TYPE_CHECKING:
    from pacproof.proofs.model.results import TheoremResult
    from pacproof.report.terminal.changes import Verdicts


@click.command(short_help="Check theorems, step by step.")
@click.argument("targets", nargs=-1, metavar="NAME|PATH...", shell_complete=names_or_paths)
@click.option("--all", "everything", is_flag=True, help="Check every bundled theorem.")
@click.option("--as-printed", is_flag=True, help="Count the source's errata as failures.")
@click.option("--strict/--no-strict", help="Count a suspect in a paper as a failure.")
@click.option("--verbose", is_flag=True, help="List every link of a paper.")
@click.option("--locked", is_flag=True, help="Fail on a regression against pacproof.lock.")
@click.option("--unused", is_flag=True, help="List the hypotheses and steps that are not needed.")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved.")
@click.option(
    "--certificates",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="DIR",
    help="Write a certificate of each theorem that holds, for pacproof replay.",
)
@preamble_option
@smt2_option
@json_option
@timeout_option
@jobs_option
@cache_option
def check(watch: bool, **options: Any) -> int:
    """Check bundled theorems by name, or your own .py and .tex files, and folders of them.

    A paper may also be the .zip or .tar.gz from Overleaf or arXiv. A .py file is Python, and
    checking it runs it. A .tex file or an archive is only read.

    Defaults, for the files too, may stand in pacproof.toml or in [tool.pacproof].
    """
    given = _Request(**options, unset=left_out())
    request = given.with_defaults()
    if not request.targets and not request.everything:
        raise click.UsageError("Name a theorem or a file, or give --all. See: pacproof list")
    if watch:
        from pacproof.cli.watch import watch as keep_checking

        keep_checking(given.watched, given.round)
    return request.run(None)[0]


@contextmanager
def _collecting_only_the_young() -> Iterator[None]:
    """Most of what a check makes lives to its end, and is cheapest to visit once, while new."""
    usual = gc.get_threshold()
    gc.set_threshold(3000, 1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@dataclass(frozen=True)
class _Request:
    targets: tuple[str, ...]
    everything: bool
    as_printed: bool
    strict: bool
    verbose: bool
    locked: bool
    unused: bool
    certificates: Path | None
    preambles: tuple[str, ...]
    as_json: bool
    timeout: float
    jobs: int | None
    cache: bool
    unset: frozenset[str]

    def with_defaults(self) -> _Request:
        return replace(self, **instead_of(self.unset, self.targets))

    def watched(self) -> list[str]:
        """The targets, and the other files that decide what a round does."""
        from pacproof.defaults import places_for
        from pacproof.proofs.lock.file import FILE
        from pacproof.proofs.model.errors import TheoremError

        request = self
        with suppress(TheoremError):  # which the round will tell
            request = self.with_defaults()
        settings = places_for(anchor(self.targets))
        return [*request.targets, *request.preambles, *settings, *[FILE] * self.locked]

    def round(self, before: Verdicts | None) -> Verdicts:
        from pacproof.proofs.model.errors import TheoremError
        from pacproof.report.terminal.changes import verdicts_of

        request = self.with_defaults()
        if not request.targets and not request.everything:
            raise TheoremError("the project's defaults no longer name any files")
        return verdicts_of(request.run(before)[1])

    @_collecting_only_the_young()
    def run(self, before: Verdicts | None) -> tuple[int, list[TheoremResult]]:
        """Check and print: everything, or what differs from the verdicts `before`."""
        from pacproof.cli.lock_and_unused import report_regressions, report_unused
        from pacproof.cli.project_lock import ProjectLock
        from pacproof.cli.standings import standings_of
        from pacproof.report.json_data import dumps, theorems_data
        from pacproof.report.terminal import github
        from pacproof.report.terminal.changes import change_lines
        from pacproof.report.terminal.overview import Overview, total_lines
        from pacproof.report.terminal.styles import show

        as_printed = self.as_printed
        results: list[TheoremResult] = []
        project = ProjectLock(self.targets, self.everything, required=True) if self.locked else None
        targets = project.targets if project else self.targets
        nothing_left = project is not None and project.nothing_left
        proofs = [] if nothing_left else loaded(targets, self.everything, self.preambles)
        overview = Overview(proofs, as_printed, self.verbose)
        with closing(checked(proofs, self.timeout, self.jobs, self.cache)) as run:
            for result in run:
                if not self.as_json and before is None:
                    show(overview.arrival(result))
                results.append(result)
        standings = standings_of(results, as_printed, self.strict)
        data = theorems_data(results, as_printed) if self.as_json else None
        if data is None and before is None:
            show(overview.closing(results))
        elif data is None and before is not None:
            show(change_lines(results, before))
            if totals := total_lines([r for r in results if r.proof.draft]):
                show([[], *totals])
        if self.certificates:
            from pacproof.cli.certificates import write_certificates

            write_certificates(results, self.certificates)
        if self.unused:
            report_unused(results, data, self.timeout, self.jobs, self.cache)
        if project and report_regressions(results, data, project):
            standings.append("fails")
        if data is not None:
            print(dumps(data))
        for line in github.failures(results, as_printed, self.strict) if github.wanted() else ():
            print(line, file=sys.stderr)
        return exit_code(standings), results
