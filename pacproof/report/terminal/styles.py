"""Styled lines: in colour on a terminal, and plain in a pipe."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

from pacproof.controls import printable as printable

StyledLine: TypeAlias = Sequence[str | tuple[str, str]]
"""Pieces of text, some with a style. Styles never travel inside text, so no text can set one."""


def tell(*lines: str) -> None:
    """Say something on standard error. The lines after the first are indented."""
    print("\n    ".join(map(printable, lines)), file=sys.stderr)


def plain(line: StyledLine) -> str:
    return printable("".join(p if isinstance(p, str) else p[0] for p in line)).rstrip()


def show(lines: Iterable[StyledLine]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines(f"{plain(line)}\n" for line in lines)
        sys.stdout.flush()
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    for line in lines:
        pieces = ((piece, "") if isinstance(piece, str) else piece for piece in line)
        console.print(Text.assemble(*((printable(text), style) for text, style in pieces)))


class StatusLine:
    """On standard error: rewritten in place on a terminal, and a line now and then in a log.

    On a terminal it waits `patience` seconds at first, and then `pause` between two texts.
    """

    def __init__(self, patience: float, pause: float, pause_in_a_log: float) -> None:
        self._live = sys.stderr.isatty()
        self._wait, self._pause = (patience, pause) if self._live else (pause_in_a_log,) * 2
        self._started = self._last = time.monotonic()
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def update(self, text: str) -> None:
        """Show `text` and then the seconds so far, unless it is too soon."""
        now = time.monotonic()
        if now - self._last < self._wait:
            return
        self._last, self._wait = now, self._pause
        text += f" {now - self._started:.0f} s"
        if self._live:
            self._width = max(self._width, len(text))
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


class ProgressLine(StatusLine):
    """Says how far a long run has come. A short run says nothing."""

    def __init__(self) -> None:
        super().__init__(patience=1.0, pause=0.2, pause_in_a_log=10.0)

    def __call__(self, answered: int, asked: int) -> None:
        self.update(f"checking: {answered} of {asked} questions answered,")
