"""Shell completion, which click provides for bash, zsh and fish."""

from __future__ import annotations

import os

import click
from click.shell_completion import CompletionItem, shell_complete

VARIABLE = "_PACPROOF_COMPLETE"


def complete(commands: click.Command) -> int | None:
    """An exit code, if it is the shell that asks."""
    if not (instruction := os.environ.get(VARIABLE)):
        return None
    if shell_complete(commands, {}, "pacproof", VARIABLE, instruction):
        raise click.UsageError(f"{VARIABLE} must be bash_source, zsh_source or fish_source.")
    return 0


def names_or_paths(
    context: click.Context, parameter: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Bash cannot mix words with the files that it finds itself, so these are all words."""
    from glob import escape, glob

    from pacproof.proofs.loading.finding import bundled

    names = [name for name in bundled() if name.startswith(typed)]
    paths = glob(f"{escape(typed)}*")
    # A bundled name is offered only once its first letter is typed: a folder has few files.
    if not (typed and names):
        return [CompletionItem(typed, type="file")]
    return list(map(CompletionItem, [*names, *sorted(paths)]))
