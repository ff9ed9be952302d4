"""``pacproof lsp``."""

from __future__ import annotations

import os

import click

from pacproof.cli.conventions import installed_version


@click.command(short_help="Show verdicts in an editor, as a language server.")
@click.option(
    "--trust",
    "trusted",
    multiple=True,
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Run the theorem files below DIR when they are saved. May be repeated.",
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def lsp(trusted: tuple[str, ...]) -> int:
    """Speak the Language Server Protocol on standard input and output. An editor starts this.

    A .tex file is checked as you type, and is only read. A theorem file is Python, so it is
    checked only on saving, and only in a folder that you --trust.
    """
    from pacproof.lsp.server import serve

    return serve([os.path.expanduser(folder) for folder in trusted], installed_version() or "")
