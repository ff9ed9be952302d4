"""``pacproof vc``."""

from __future__ import annotations

from pathlib import Path

import click

from pacproof.cli.commands.shatter import plot_option
from pacproof.cli.conventions import HOLDS, OPEN, jobs_option, json_option, valid_seconds
from pacproof.cli.transcripts import smt2_option


@click.command(short_help="Compute the VC dimension of the triplets on N points.")
@click.option(
    "--points", type=click.IntRange(3, 10**18), required=True, metavar="N", help="How many points."
)
@click.option("--dim", type=click.IntRange(1), metavar="D", help="Allow only lp in R^D.")
@click.option("--p", metavar="P", help="With --dim: 2 unless given. Such as 1, 3 or 1/2.")
@click.option(
    "--tries",
    type=click.IntRange(1),
    metavar="K",
    help="With --dim: how many random searches to make for a shattered set.",
)
@click.option(
    "--timeout",
    type=float,
    callback=valid_seconds,
    default=600.0,
    metavar="SECONDS",
    help="When to settle for a bracket: 600 unless given.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run the tasks on this Dask cluster.")
@plot_option
@smt2_option
@json_option
@jobs_option
def vc(
    points: int,
    dim: int | None,
    p: str | None,
    tries: int | None,
    timeout: float,
    scheduler: str | None,
    plot: Path | None,
    as_json: bool,
    jobs: int | None,
) -> int:
    """How many triplets on N points can be shattered? Any metric, unless --dim is given.

    The answer is exact (exit code 0) or a certified bracket (3). Ctrl-C prints the bracket so far.

    \b
      pacproof vc --points 6
      pacproof vc --points 5 --dim 2 --plot plane.png
    """
    from dataclasses import replace

    from pacproof.report.answers.dimension import (
        ProgressLog,
        dimension_data,
        dimension_lines,
        draw_dimension,
    )
    from pacproof.report.json_data import dumps
    from pacproof.report.terminal.styles import printable, show
    from pacproof.vc.search.dimension import triplet_vc
    from pacproof.vc.search.shattering import space_of
    from pacproof.vc.search.workers import NoCluster

    try:
        space_of(dim, p)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--p'") from None
    progress, interrupted = ProgressLog(), False
    try:
        found = triplet_vc(
            points,
            dim,
            p,
            timeout=timeout,
            tries=tries,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    except NoCluster as error:
        raise click.ClickException(printable(str(error))) from None
    except KeyboardInterrupt:
        if progress.found is None:
            raise
        found, interrupted = progress.found, True
        found = found if found.exact else replace(found, stopped="interrupted")
    finally:
        progress.clear()
    if as_json:
        print(dumps(dimension_data(found)), flush=True)
    else:
        show(dimension_lines(found))
    if plot is not None:
        try:
            draw_dimension(found, plot)
        except OSError as error:
            raise click.ClickException(f"cannot write {plot}: {error.strerror}") from None
    if interrupted:
        raise KeyboardInterrupt
    return HOLDS if found.exact else OPEN
