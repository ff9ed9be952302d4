"""``pacproof parse``."""

from __future__ import annotations

import click

from pacproof.cli.conventions import (
    FormulaCommand,
    json_option,
    latex_option,
    preamble_option,
    warn,
)


@click.command(cls=FormulaCommand, short_help="Show how a formula is read.")
@click.argument("text")
@latex_option
@preamble_option
@json_option
def parse(text: str, latex: bool, preambles: tuple[str, ...], as_json: bool) -> None:
    """Print TEXT as pacproof reads it: one line, in ASCII."""
    if latex or preambles:
        from pacproof.tex.document import expand_macros
        from pacproof.tex.formulas import Notation

        notation = Notation()
        reading = str(notation.read(expand_macros(text.strip(), preambles)))
        warn(notation.warnings)
    else:
        from pacproof.syntax import parser

        reading = str(parser.parse(text.strip()))
    if as_json:
        from pacproof.report.json_data import dumps

        reading = dumps({"formula": reading})
    print(reading)
