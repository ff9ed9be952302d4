"""``pacproof prove``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

import click

from pacproof.cli.conventions import (
    FormulaCommand,
    cache_option,
    declared_kinds,
    exit_code,
    jobs_option,
    json_option,
    latex_option,
    preamble_option,
    timeout_option,
    warn,
)
from pacproof.cli.transcripts import smt2_option

if TYPE_CHECKING:
    from pacproof.cli.batch import Ask
    from pacproof.proofs.model.proof import Proof


@click.command(cls=FormulaCommand, short_help="Decide one claim, or a batch of them.")
@click.argument("claim", required=False)
@click.option("--assume", multiple=True, metavar="HYPOTHESIS", help="May be repeated.")
@click.option(
    "--var",
    "declarations",
    multiple=True,
    metavar="NAME:KIND",
    help="Such as n:int, 'a(i):real', 'v:Vector(d)' or 'S:Binomial(n,p)'. Other names are real. "
    "May be repeated.",
)
@click.option(
    "--batch",
    type=click.File("rb"),
    metavar="FILE.jsonl",
    help="Decide the claim on each line of a file, or of standard input for -.",
)
@latex_option
@preamble_option
@smt2_option
@json_option
@timeout_option
@jobs_option
@cache_option
def prove(
    claim: str | None,
    assume: tuple[str, ...],
    declarations: tuple[str, ...],
    batch: BinaryIO | None,
    latex: bool,
    preambles: tuple[str, ...],
    as_json: bool,
    timeout: float,
    jobs: int | None,
    cache: bool,
) -> int:
    """Prove CLAIM for all values that the hypotheses allow, or find values at which it fails.

    \b
      pacproof prove "n^2 >= n" --var n:int
      pacproof prove "1 - x <= exp(-x)"
    """
    ask = _reader(latex or bool(preambles), preambles)
    if batch is not None:
        from pacproof.cli.batch import prove_all

        if claim is not None or assume or declarations:
            raise click.UsageError("With --batch, claims and hypotheses come from the file.")
        return prove_all(batch, ask, timeout, jobs, cache)
    if claim is None:
        raise click.UsageError('Give a claim, as in: pacproof prove "x^2 >= 0"')

    from pacproof.lemmas import library
    from pacproof.proofs.checking.run import check
    from pacproof.report.terminal.styles import ProgressLine, show

    proof = ask(claim.strip(), [text.strip() for text in assume], declared_kinds(declarations))
    warn(proof.draft.warnings if proof.draft else ())
    with ProgressLine() as progress:
        [result] = check([proof], library, timeout=timeout, jobs=1, progress=progress, cache=cache)
    if as_json:
        from pacproof.report.json_data import claim_data, dumps

        print(dumps(claim_data("claim", result)))
    else:
        from pacproof.report.terminal.theorem import claim_lines

        show(claim_lines(result.steps[0], proof))
    return exit_code([result.verdict])


def _reader(latex: bool, preambles: Sequence[str]) -> Ask:
    if not latex:
        from pacproof.proofs.authoring.questions import question

        return question
    return partial(_latex_question, preambles)


def _latex_question(
    preambles: Sequence[str], claim: str, assume: Sequence[str], kinds: Mapping[str, str]
) -> Proof:
    from pacproof.tex.document import expand_macros
    from pacproof.tex.question import question

    claim, *assume = (expand_macros(text, preambles) for text in (claim, *assume))
    return question(claim, assume, kinds)
