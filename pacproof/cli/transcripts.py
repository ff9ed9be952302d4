"""``--smt2 DIR``: the solver's queries, written out for as long as a command runs."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click


def _begin(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    if folder is not None and not context.resilient_parsing:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise click.BadParameter(f"cannot make {folder}: {error.strerror}") from None
        context.with_resource(_recording(folder))


@contextmanager
def _recording(folder: Path) -> Iterator[None]:
    from pacproof.report.terminal.styles import tell
    from pacproof.runtime.transcript import DRAFT, VARIABLE

    os.environ[VARIABLE] = str(folder.resolve())
    try:
        yield
        tell(f"SMT-LIB queries in {folder}: {len([*folder.glob('*.smt2')]):,}")
    finally:
        del os.environ[VARIABLE]
        for draft in folder.glob(f"*.smt2.*{DRAFT}"):  # of a worker that was killed
            draft.unlink(missing_ok=True)


smt2_option = click.option(
    "--smt2",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    callback=_begin,
    expose_value=False,
    metavar="DIR",
    help="Write each solver query that the verdicts rely on, as SMT-LIB. No cache is used.",
)
