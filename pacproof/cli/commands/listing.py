"""``pacproof list``."""

from __future__ import annotations

import click

from pacproof.cli.conventions import json_option


@click.command("list", short_help="Show the bundled theorems and lemmas.")
@json_option
def listing(as_json: bool) -> None:
    """Show the bundled theorems and lemmas, each with its source and its statement."""
    from pacproof import lemmas
    from pacproof.proofs.loading.finding import bundled
    from pacproof.proofs.loading.theorem_files import load_file
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.catalogue import catalogue_data, catalogue_lines
    from pacproof.report.terminal.styles import show

    folders = {"theorems": bundled(), "lemmas": lemmas.files()}
    shelves = {
        heading: [load_file(path).proof for path in files.values()]
        for heading, files in folders.items()
    }
    if as_json:
        print(dumps(catalogue_data(shelves)))
    else:
        show(catalogue_lines(shelves))
