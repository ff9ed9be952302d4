"""Where in the user's file something was written."""

from __future__ import annotations

import ast
import linecache
import os
import sys
from dataclasses import dataclass
from hashlib import sha256
from types import FrameType

from pacproof.runtime.files import PACKAGE

_OURS = tuple(os.path.join(PACKAGE, name) for name in ("proofs", "logic", "syntax", "api.py"))


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int | None = None

    @property
    def path(self) -> str:
        """The file as an editor would like it: relative, if it is below the current folder."""
        here = os.getcwd() + os.sep
        return self.file.removeprefix(here)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" + (f":{self.column}" if self.column else "")


def without_folders(path: str) -> str:
    """Tells a file from every other, and not where it lies: a certificate shows it to strangers."""
    return f"{os.path.basename(path)}-{sha256(os.fsencode(path)).hexdigest()[:16]}"


def caller() -> Place:
    """The line that called into pacproof."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back and _is_machinery(frame):
        frame = frame.f_back
    return Place(frame.f_code.co_filename, frame.f_lineno)


def _is_machinery(frame: FrameType) -> bool:
    return is_ours(frame.f_code.co_filename) or frame.f_globals.get("__name__") == "contextlib"


def is_ours(file: str) -> bool:
    """Whether a file is part of the machinery. The bundled theorems and lemmas are not."""
    return file.startswith(_OURS)


def strings_in_call(call: Place) -> list[tuple[str, Place]]:
    """The string literals of the call at a place, in order, each with the place of its quote.

    A frame knows only the line on which a call starts, and a chain has one link a line.
    """
    lines = linecache.getlines(call.file)
    known = _CALLS.get(call.file)
    if known is None or known[0] is not lines:
        known = _CALLS[call.file] = lines, _calls(lines)
    inside = ast.walk(known[1][call.line]) if call.line in known[1] else ()
    nodes = (node for node in inside if isinstance(node, ast.Constant))
    return [
        (node.value, Place(call.file, node.lineno, column(lines[node.lineno - 1], node.col_offset)))
        for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset))
        if isinstance(node.value, str)
    ]


_CALLS: dict[str, tuple[list[str], dict[int, ast.Call]]] = {}


def _calls(lines: list[str]) -> dict[int, ast.Call]:
    """For each line, the outermost call whose bracket opens on it."""
    try:
        tree = ast.parse("".join(lines))
    except (SyntaxError, ValueError):
        return {}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return {call.func.end_lineno or 0: call for call in reversed(calls)}


def column(line: str, offset: int) -> int:
    """Python counts bytes from 0, and editors count characters from 1."""
    return len(line.encode()[:offset].decode(errors="ignore")) + 1
