"""``pacproof tighten``."""

from __future__ import annotations

import click

from pacproof.cli.conventions import (
    FormulaCommand,
    declared_kinds,
    exit_code,
    json_option,
    timeout_option,
)
from pacproof.cli.transcripts import smt2_option


@click.command(cls=FormulaCommand, short_help="Find the best constant in a claim.")
@click.argument("claim")
@click.option("--minimize", metavar="C", help="Find the smallest C for which the claim holds.")
@click.option("--maximize", metavar="C", help="Find the largest.")
@click.option(
    "--assume",
    multiple=True,
    metavar="HYPOTHESIS",
    help="One on C alone limits its range. May be repeated.",
)
@click.option(
    "--var",
    "declarations",
    multiple=True,
    metavar="NAME:KIND",
    help="Such as n:int or C:int. Other names are real. May be repeated.",
)
@smt2_option
@json_option
@timeout_option
def tighten(
    claim: str,
    minimize: str | None,
    maximize: str | None,
    assume: tuple[str, ...],
    declarations: tuple[str, ...],
    as_json: bool,
    timeout: float,
) -> int:
    """Bracket the best constant in CLAIM to 0.1%, between a proved and a refuted value.

    \b
      pacproof tighten "2*a + b + c <= C*sqrt(a^2 + b^2 + c^2)" --minimize C
      pacproof tighten "2^c > 8*E*c" --assume "c >= 1" --minimize c
    """
    name = minimize or maximize
    if not name or (minimize is not None and maximize is not None):
        raise click.UsageError("Name the constant with either --minimize or --maximize.")

    from pacproof.lemmas import library
    from pacproof.proofs.authoring.questions import question
    from pacproof.proofs.tighten import tightening
    from pacproof.report.answers.bracket import bracket_data, bracket_lines
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.styles import ProgressLine, show

    proof = question(claim.strip(), [text.strip() for text in assume], declared_kinds(declarations))
    with ProgressLine() as progress:
        found = tightening.tighten(proof, name, maximize is None, library, timeout, progress)
    if as_json:
        print(dumps(bracket_data(found)))
    else:
        show(bracket_lines(found))
    return exit_code([found.standing])
