"""Failures as workflow commands, which GitHub Actions shows beside the lines at fault."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from pacproof.controls import printable, printable_lines
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.results import FAULTS, TheoremResult
from pacproof.report.wording.findings import details, heading, troubles
from pacproof.report.wording.links import label


def wanted() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def failures(
    results: Iterable[TheoremResult], as_printed: bool, strict: bool = False
) -> Iterator[str]:
    for result in results:
        suspects = (found for found in result.in_order if found.suspect)
        for found in (*troubles(x for x in result.binding if not x.suspect), *suspects):
            fails = found.standing == "fails" or (as_printed and found.verdict in FAULTS)
            fails = fails or (strict and found.suspect)
            if fails or (found.standing == "open" and not found.blocked_by):
                place, about = heading(found, result.proof)
                lines = [about, *details(found, result.proof)]
                level = "error" if fails else "warning"
                yield annotation(level, place, label(found), "\n".join(lines))


def annotation(level: str, place: Place | None, title: str, message: str) -> str:
    """One line. Its paths are from the top of the repository, wherever the command ran."""
    where = ""
    if place is not None:
        root = os.environ.get("GITHUB_WORKSPACE", os.getcwd())
        where = f"file={_property(place.file.removeprefix(root + os.sep))},line={place.line},"
    return f"::{level} {where}title={_property(title)}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return printable_lines(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _escaped(printable(text)).replace(":", "%3A").replace(",", "%2C")
