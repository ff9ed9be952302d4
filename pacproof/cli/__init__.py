"""The command line: arguments in, exit codes out. A command imports what it needs when it runs."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import click

from pacproof.cli.commands.check import check
from pacproof.cli.commands.latex import latex
from pacproof.cli.commands.listing import listing
from pacproof.cli.commands.lock import lock
from pacproof.cli.commands.lsp import lsp
from pacproof.cli.commands.new import new
from pacproof.cli.commands.parse import parse
from pacproof.cli.commands.prove import prove
from pacproof.cli.commands.replay import replay
from pacproof.cli.commands.report import report
from pacproof.cli.commands.shatter import shatter
from pacproof.cli.commands.tighten import tighten
from pacproof.cli.commands.trusted import trusted
from pacproof.cli.commands.vc import vc
from pacproof.cli.completion import complete
from pacproof.cli.conventions import BAD_INPUT, installed_version
from pacproof.cli.interruptions import INTERRUPTED, close_output, exit_code_of, prepare_process
from pacproof.controls import printable_lines


def _print_version(context: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        found = installed_version()
        print(f"pacproof {found}" if found else "pacproof, from a checkout that is not installed")
        context.exit()


@click.group(
    commands=[
        *(check, prove, tighten, shatter, vc, latex, report),
        *(parse, listing, new, lock, replay, trusted, lsp),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and exit.",
)
def pacproof() -> None:
    """Check the steps of a proof: for all values, or with a counterexample.

    \b
      pacproof check theorem_2_4
      pacproof prove "log(1 + x) <= x" --assume "x > -1"

    Exit codes: 0 holds, 1 fails, 2 bad input, 3 undecided, 4 a fault in pacproof.
    """


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    code = exit_code_of(lambda: _invoke(arguments))
    if code == INTERRUPTED:
        with suppress(OSError):
            print("interrupted", file=sys.stderr)
    return code


def _invoke(arguments: Sequence[str]) -> int:
    try:
        if (code := complete(pacproof)) is not None:
            return code
        with pacproof.make_context("pacproof", list(arguments)) as context:
            return int(pacproof.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show(message := io.StringIO())
        sys.stderr.write(printable_lines(message.getvalue()))
        return BAD_INPUT


def main() -> NoReturn:
    prepare_process()
    code = run(sys.argv[1:])
    close_output()
    sys.exit(code)
