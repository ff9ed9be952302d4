"""``pacproof tighten``."""

from __future__ import annotations

import re
from dataclasses import replace

import click

from pacproof.cli.completion import names_or_paths
from pacproof.cli.conventions import (
    FormulaCommand,
    declared_kinds,
    exit_code,
    json_option,
    preamble_option,
    timeout_option,
)
from pacproof.cli.project_defaults import instead_of, left_out
from pacproof.cli.transcripts import smt2_option

_PLACE = re.compile(r"(.+?):(\d{1,9})(?::\d+)?:?")


@click.command(cls=FormulaCommand, short_help="Find the best constant in a claim.")
@click.argument("claim", metavar="CLAIM|FILE:LINE", shell_complete=names_or_paths)
@click.option("--minimize", metavar="C", help="Find the smallest C for which the claim holds.")
@click.option("--maximize", metavar="C", help="Find the largest.")
@click.option(
    "--nth",
    type=click.IntRange(1),
    metavar="N",
    help="With FILE:LINE: which one is meant, if the constant stands there several times.",
)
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
@preamble_option
@smt2_option
@json_option
@timeout_option
def tighten(
    claim: str,
    minimize: str | None,
    maximize: str | None,
    nth: int | None,
    assume: tuple[str, ...],
    declarations: tuple[str, ...],
    preambles: tuple[str, ...],
    as_json: bool,
    timeout: float,
) -> int:
    """Bracket the best constant in CLAIM to 0.1%, between a proved and a refuted value.

    FILE:LINE is a step of a theorem file or a paper, with its hypotheses. Its constant may be a
    numeral.

    \b
      pacproof tighten "2*a + b + c <= C*sqrt(a^2 + b^2 + c^2)" --minimize C
      pacproof tighten "2^c > 8*E*c" --assume "c >= 1" --minimize c
      pacproof tighten paper.tex:120 --minimize 8
    """
    name = minimize or maximize
    if not name or (minimize is not None and maximize is not None):
        raise click.UsageError("Name the constant with either --minimize or --maximize.")
    at = _PLACE.fullmatch(claim.strip())
    if at and declarations:
        raise click.UsageError("With FILE:LINE, the kinds of the variables come from the file.")
    if not at and (nth or preambles):
        raise click.UsageError("--nth and --preamble go with FILE:LINE, and not with a claim.")

    from pacproof.cli.tightened_step import question_at
    from pacproof.lemmas import library
    from pacproof.proofs.authoring.questions import question
    from pacproof.proofs.tighten import tightening
    from pacproof.proofs.tighten.constants import StepQuestion
    from pacproof.report.answers.bracket import bracket_data, bracket_lines
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.styles import ProgressLine, show

    hypotheses = [text.strip() for text in assume]
    if at:
        defaults = instead_of(left_out(), [at[1]])
        timeout, preambles = defaults.get("timeout", timeout), defaults.get("preambles", preambles)
        asked = question_at(at[1], int(at[2]), name.strip(), nth, hypotheses, preambles)
    else:
        asked = StepQuestion(
            question(claim.strip(), hypotheses, declared_kinds(declarations)), name
        )
    proof = asked.proof
    with ProgressLine() as progress:
        found = tightening.tighten(
            proof, asked.constant, maximize is None, library, timeout, progress
        )
    found = replace(found, rests_on=(*found.rests_on, *asked.rests_on))
    if as_json:
        given = [hypothesis.text for hypothesis in proof.hypotheses]
        step = {"statement": proof.steps[0].statement.text, "hypotheses": given}
        step["remarks"] = [" ".join(remark.split()) for remark in asked.remarks]
        print(dumps(bracket_data(found) | (step if at else {})))
    else:
        show(bracket_lines(found, asked.remarks))
        if not asked.is_binding and found.counterexample:
            show([["    the point meets what was read; the text may say more, and rule it out"]])
    is_doubtful = found.standing == "fails" and not asked.is_binding
    return exit_code(["open" if is_doubtful else found.standing])
