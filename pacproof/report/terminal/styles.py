"""Styled lines: in colour on a terminal, and plain in a pipe."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Sequence
from typing import Self, TypeAlias

from pacproof.controls import printable as printable

StyledLine: TypeAlias = Sequence[str | tuple[str, str]]
"""Pieces of text, some with a style. Styles never travel inside text, so no text can set one."""

_PATIENCE, _PATIENCE_IN_A_LOG = 1.0, 10.0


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


class ProgressLine:
    """Says on standard error how far a long run has come. A short run says nothing."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._pause = _PATIENCE if self._live else _PATIENCE_IN_A_LOG
        self._started = self._last = time.monotonic()
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def __call__(self, answered: int, asked: int) -> None:
        now = time.monotonic()
        if now - self._last < self._pause:
            return
        self._last = now
        text = f"checking: {answered} of {asked} questions answered, {now - self._started:.0f} s"
        if self._live:
            self._pause, self._width = 0.2, max(self._width, len(text))
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
        else:
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
