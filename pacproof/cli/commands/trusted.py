"""``pacproof trusted``."""

from __future__ import annotations

import click

from pacproof.cli.conventions import json_option


@click.command(short_help="List the code that a verdict depends on, with its size.")
@json_option
def trusted(as_json: bool) -> None:
    """List every file in which a mistake could give a wrong verdict, with its number of lines."""
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.styles import show
    from pacproof.report.trusted_code import trusted_data, trusted_lines

    if as_json:
        print(dumps(trusted_data()))
    else:
        show(trusted_lines(trusted_data()))
