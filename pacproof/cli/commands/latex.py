"""``pacproof latex``."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from pacproof.cli.completion import names_or_paths
from pacproof.cli.conventions import cache_option, exit_code, jobs_option, timeout_option
from pacproof.cli.project_defaults import instead_of, left_out
from pacproof.cli.targets import checked, loaded


@click.command(short_help="Write checked theorems as LaTeX or PDF.")
@click.argument("targets", nargs=-1, metavar="NAME|PATH...", shell_complete=names_or_paths)
@click.option("--all", "everything", is_flag=True, help="Write every bundled theorem.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. LaTeX goes to standard output unless given.",
)
@click.option("--fragment", is_flag=True, help=r"Write a piece to \input, with no preamble.")
@click.option("--pdf", is_flag=True, help="Typeset it with pdflatex.")
@click.option("--errata", is_flag=True, help="Write only the errata, as a report.")
@click.option("--explain", is_flag=True, help="Say how each step was proved.")
@timeout_option
@jobs_option
@cache_option
def latex(
    targets: tuple[str, ...],
    everything: bool,
    output: Path | None,
    fragment: bool,
    pdf: bool,
    errata: bool,
    explain: bool,
    timeout: float,
    jobs: int | None,
    cache: bool,
) -> int:
    """Check theorems, and write what was checked as a document.

    With --pdf, -o FILE.tex writes FILE.pdf beside it, and any other name is that of the PDF.
    A theorem file is Python, and checking it runs it.
    """
    from pacproof.proofs.loading.finding import is_latex
    from pacproof.report.files import write_atomically
    from pacproof.report.latex.document import document
    from pacproof.report.latex.pdf import find_pdflatex, typeset
    from pacproof.report.terminal.styles import tell

    timeout = instead_of(left_out(), targets).get("timeout", timeout)
    pdf = pdf or (output is not None and output.suffix.lower() == ".pdf")
    if pdf and fragment:
        raise click.UsageError("A fragment cannot be typeset alone: drop --fragment, or the PDF.")
    if output is not None and not output.parent.is_dir():
        raise click.UsageError(f"Cannot write {output}: there is no folder {output.parent}.")
    if pdf:
        find_pdflatex()  # before the wait for the check
    proofs = [proof for proof in loaded(targets, everything) if not proof.draft]
    if not proofs or any(map(is_latex, targets)):
        raise click.UsageError("A .tex file is LaTeX already. For its verdicts: pacproof report")
    results = list(checked(proofs, timeout, jobs, cache))
    source = document(results, fragment=fragment, errata=errata, explain=explain)
    if pdf:
        if output is None:
            stem = "errata" if errata else results[0].name if len(results) == 1 else "theorems"
            output = Path(f"{stem}.pdf")
        elif output.suffix.lower() == ".tex":
            write_atomically(output, source)
            output = output.with_suffix(".pdf")
        write_atomically(output, typeset(source)[0])
        tell(f"wrote {output}")
    elif output is None:
        sys.stdout.write(source)
    else:
        write_atomically(output, source)
    for result in results:
        if not result:
            tell(f"{result.name} is not proved, and is marked so")
    return exit_code([result.verdict for result in results])
