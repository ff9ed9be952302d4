"""``pacproof shatter``."""

from __future__ import annotations

from pathlib import Path
from typing import BinaryIO

import click

from pacproof.cli.conventions import (
    BAD_INPUT,
    HOLDS,
    OPEN,
    jobs_option,
    json_option,
    timeout_option,
)
from pacproof.cli.transcripts import smt2_option

MAX_DIM = 1000


def _drawable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path is not None:
        from pacproof.report.answers.plot import check_target

        try:
            check_target(path)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return path


plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_drawable,
    metavar="FILE",
    help="Draw the certificate, as .png, .svg or .pdf.",
)


@click.command(short_help="Decide whether the triplets in a file are shattered.")
@click.argument("file", type=click.File("rb"))
@click.option("--dim", type=click.IntRange(1, MAX_DIM), metavar="D", help="Allow only lp in R^D.")
@click.option("--p", metavar="P", help="With --dim: 2 unless given. Such as 1, 3 or 1/2.")
@plot_option
@smt2_option
@json_option
@timeout_option
@jobs_option
def shatter(
    file: BinaryIO,
    dim: int | None,
    p: str | None,
    plot: Path | None,
    as_json: bool,
    timeout: float,
    jobs: int | None,
) -> int:
    """Can distances give the triplets in FILE every labeling? Any metric, unless --dim is given.

    FILE is CSV with one row anchor,y,z for each triplet, or - for standard input. The label is 1
    when y is nearer to the anchor than z, and 0 when it is farther.

    \b
      pacproof shatter triplets.csv
      pacproof shatter triplets.csv --dim 2 --p 1 --plot certificate.png
    """
    from pacproof.report.answers.shattering import shattering_data, shattering_lines
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.styles import ProgressLine, show, tell
    from pacproof.vc.reading import TripletError, read_file
    from pacproof.vc.search import shattering as question

    try:
        question.space_of(dim, p)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--p'") from None
    name = getattr(file, "name", "<stdin>")
    try:
        sheet = read_file(file)
    except TripletError as error:
        tell(f"{name}{f':{error.line}' if error.line else ''}: error: {error.cause}")
        if error.excerpt:
            tell(f"    {error.excerpt}")
        return BAD_INPUT
    for note in sheet.notes:
        tell(f"{name}: {note}")
    with ProgressLine() as progress:
        answer = question.shatter(
            sheet.triplets,
            dim,
            p,
            timeout=timeout,
            jobs=jobs,
            progress=progress,
        )
    if as_json:
        print(dumps(shattering_data(answer)))
    else:
        show(shattering_lines(answer, sheet.lines))
    if plot is not None:
        from pacproof.report.answers.plot import draw

        try:
            draw(answer, plot)
        except OSError as error:
            tell(f"{plot}: error: cannot write the picture: {error.strerror}")
            return BAD_INPUT
    return OPEN if answer.shattered is None else HOLDS
