"""What the project's defaults put in place of the arguments that a command was not given."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource


def left_out() -> frozenset[str]:
    """The parameters of the running command that its user did not give."""
    context = click.get_current_context()
    sources = {name: context.get_parameter_source(name) for name in context.params}
    unset = {name for name, source in sources.items() if source is ParameterSource.DEFAULT}
    return frozenset(unset - {"targets"} if context.params.get("everything") else unset)


def anchor(targets: Sequence[str]) -> str:
    """The defaults are those nearest to the first path that is named, as they are in an editor."""
    return next((x for x in targets if os.path.exists(x) or os.sep in x), os.curdir)


def instead_of(unset: Collection[str], targets: Sequence[str]) -> dict[str, Any]:
    from pacproof.defaults import defaults_for

    found = defaults_for(anchor(targets))
    values = {
        "targets": tuple(map(_shortened, found.files)),
        "timeout": found.timeout,
        "preambles": found.preambles,
        "strict": found.strict,
    }
    return {name: value for name, value in values.items() if value and name in unset}


def takes_defaults(command: Callable[..., int]) -> Callable[..., int]:
    @wraps(command)
    def filled(**options: Any) -> int:
        return command(**options | instead_of(left_out(), options["targets"]))

    return filled


def _shortened(path: str) -> str:
    """With its ./, or a folder could be taken for the bundled theorem of its name."""
    here = os.path.join(os.getcwd(), "")
    below = path.removeprefix(here)
    return os.path.join(os.curdir, below) if below != path and below.isidentifier() else below
