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
    from glob import escape, glob

    from pacproof.proofs.loading.finding import bundled

    names = [name for name in bundled() if name.startswith(typed)]
    # Until a letter is typed, the bundled names would bury the user's own files.
    if not (typed and names):
        return [CompletionItem(typed, type="file")]
    # Bash cannot mix words with the files that it finds itself, so these are all words.
    return list(map(CompletionItem, [*names, *sorted(glob(f"{escape(typed)}*"))]))
