"""An exception as one message and an exit code."""

from __future__ import annotations

import sys

from pacproof.cli.conventions import BAD_INPUT, FAULT
from pacproof.controls import printable_lines


def explain(error: Exception) -> int:
    """Say what went wrong, and return the exit code."""
    import traceback

    from pacproof.proofs.model.errors import TheoremError
    from pacproof.report.terminal import github
    from pacproof.report.terminal.styles import tell
    from pacproof.syntax.errors import FormulaError

    if isinstance(error, FormulaError):
        cause = f"column {error.position + 1}: {error.cause}" if error.text else error.cause
        error = TheoremError(cause, excerpt=error.caret() if error.text else "")
    if isinstance(error, TheoremError):
        place = f"{error.place}: " if error.place else ""
        tell(f"{place}error: {error.cause}", *error.excerpt.splitlines())
        if github.wanted():
            print(github.annotation("error", error.place, "error", error.cause), file=sys.stderr)
        return BAD_INPUT
    sys.stderr.write(printable_lines("".join(traceback.format_exception(error))))
    tell("This is a fault in pacproof, not in your input. Please report it.")
    return FAULT
