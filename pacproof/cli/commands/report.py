"""``pacproof report``."""

from __future__ import annotations

from pathlib import Path

import click

from pacproof.cli.completion import names_or_paths
from pacproof.cli.conventions import (
    cache_option,
    exit_code,
    jobs_option,
    preamble_option,
    timeout_option,
)
from pacproof.cli.project_defaults import takes_defaults
from pacproof.cli.targets import checked, loaded


@click.command(short_help="Write the derivations as a web site.")
@click.argument("targets", nargs=-1, metavar="NAME|PATH...", shell_complete=names_or_paths)
@click.option("--all", "everything", is_flag=True, help="Report on every bundled theorem.")
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder for index.html and the other pages.",
)
@preamble_option
@timeout_option
@jobs_option
@cache_option
@takes_defaults
def report(
    targets: tuple[str, ...],
    everything: bool,
    folder: Path,
    preambles: tuple[str, ...],
    timeout: float,
    jobs: int | None,
    cache: bool,
) -> int:
    """Check theorems, and write them as a static site that works offline.

    Pages of the same name in DIR are replaced, and nothing else there is touched.
    """
    from pacproof.cli.standings import standings_of
    from pacproof.proofs.model.errors import TheoremError
    from pacproof.report.files import write_atomically
    from pacproof.report.site import site
    from pacproof.report.terminal.overview import total_lines
    from pacproof.report.terminal.styles import show
    from pacproof.tex.document import read_document

    proofs = loaded(targets, everything, preambles)
    # Before the check, during which a paper may well be edited.
    files = dict.fromkeys(proof.draft.file for proof in proofs if proof.draft)
    documents = {file: read_document(file, preambles) for file in files}
    results = list(checked(proofs, timeout, jobs, cache))
    pages = site(results, documents)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TheoremError(f"cannot make the folder {folder}: {error.strerror}") from None
    for name, content in pages.items():
        write_atomically(folder / name, content)
    show([[str(folder / "index.html")], *total_lines(results, theorems_from=1)])
    return exit_code(standings_of(results))
