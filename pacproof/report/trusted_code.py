"""The code that a verdict depends on, part by part."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pacproof.runtime.files import PACKAGE

PARTS = {
    "The logic and the kernel": ("logic", "kernel"),
    "The subjects' symbols and rules": ("theories",),
    "Saying what a certificate proves": (
        "cli/replaying.py",
        "report/answers/replay.py",
        "syntax/printers/dimensions.py",
        "syntax/printers/idioms.py",
        "syntax/printers/quoting.py",
        "syntax/printers/statements.py",
        "syntax/printers/text.py",
    ),
    "For check and prove: reading a formula": ("syntax/*.py", "syntax/bridges"),
    "For check and prove: asking what each step states": (
        "proofs/authoring",
        "proofs/checking",
        "proofs/model",
    ),
    "For triplets and set systems": ("vc/certificates",),
    "For LaTeX: reading a document": ("tex",),
}
"""A replay needs the first three, and prints its formulas with some spellings of the fourth."""
UNTRUSTED = {"lemmas", "tactics"}
"""Folders of a subject."""


def trusted_data() -> dict[str, Any]:
    parts = [{"part": title, "files": dict(_sizes(places))} for title, places in PARTS.items()]
    return {"parts": parts}


def trusted_lines(data: dict[str, Any]) -> Iterator[list[str]]:
    totals = [sum(part["files"].values()) for part in data["parts"]]
    for part in data["parts"]:
        yield [part["part"]]
        yield from ([f"{lines:7,}  {name}"] for name, lines in part["files"].items())
        yield []
    yield ["Lines, with blank ones and comments"]
    for part, total in zip(data["parts"], totals, strict=True):
        yield [f"{total:7,}  {part['part']}"]
    yield [f"{sum(totals[:3]):7,}  The first three, on which a replay rests"]
    yield [f"{sum(totals):7,}  All"]


def _sizes(places: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    root = Path(PACKAGE)
    for place in places:
        for path in sorted(root.glob(place if place.endswith(".py") else f"{place}/**/*.py")):
            name = path.relative_to(root)
            if UNTRUSTED.isdisjoint(name.parts):
                yield name.as_posix(), len(path.read_bytes().splitlines())
