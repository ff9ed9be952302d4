"""What all commands have in common: exit codes, shared options, and formulas as arguments."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable

import click

HOLDS, FAILS, BAD_INPUT, OPEN, FAULT = 0, 1, 2, 3, 4


def exit_code(standings: Collection[str]) -> int:
    return FAILS if "fails" in standings else OPEN if "open" in standings else HOLDS


def installed_version() -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("pacproof")
    except PackageNotFoundError:
        return None


def warn(warnings: Iterable[str]) -> None:
    from pacproof.report.terminal.styles import printable

    for warning in dict.fromkeys(warnings):
        print(printable(f"warning: {warning}"), file=sys.stderr)


def valid_seconds(context: click.Context, option: click.Parameter, value: float) -> float:
    if not 0 < value < 1e6:
        raise click.BadParameter("it must be above 0, and below a million")
    return value


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
timeout_option = click.option(
    "--timeout",
    type=float,
    callback=valid_seconds,
    default=10.0,
    metavar="SECONDS",
    help="The time for one step or question: 10 unless given.",
)
cache_option = click.option(
    "--no-cache",
    "cache",
    flag_value=False,
    default=True,
    help="Prove everything anew, and keep no answer.",
)
preamble_option = click.option(
    "--preamble",
    "preambles",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="A file of LaTeX macros to read first. May be repeated.",
)
latex_option = click.option("--latex", is_flag=True, help="The formulas are LaTeX.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Worker processes: one for each core unless given.",
)


class FormulaCommand(click.Command):
    """A command to which ``-x <= 0`` is a formula, and not an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def is_formula(arg: str) -> bool:
            return arg.startswith("-") and not arg.startswith("--") and arg not in ("-", "-h")

        return super().parse_args(ctx, [f" {arg}" if is_formula(arg) else arg for arg in args])


def declared_kinds(declarations: tuple[str, ...]) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for declaration in declarations:
        name, _, kind = map(str.strip, declaration.rpartition(":"))
        if not name or not kind or name.count("(") > name.count(")"):
            example = "'f(x: vector):real'" if "(" in declaration else "n:int"
            cause = f"--var takes NAME:KIND, such as {example}, not {declaration!r}."
            raise click.UsageError(cause)
        if name in kinds:
            raise click.UsageError(f"--var declares {name} twice.")
        kinds[name] = kind
    return kinds
