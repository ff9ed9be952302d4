"""Users' text, made unable to drive a terminal, to command a CI log or to reorder a page."""

from __future__ import annotations

import json
import re

# GitHub Actions obeys a line that begins with "::", and "##[" anywhere. A word may come to begin a
# line when that is wrapped or quoted, so it is treated as one.
_COLONS = re.compile(r"^\s*::+|(?<= )::+(?=\S)")
_HASHES = "##["


def printable(text: str) -> str:
    """One line, with a space for each control or invisible character, and commands broken up.

    >>> printable("a\\x1b[2J\\u202e\\n::error::b ##[group]")
    'a [2J  : :error::b ## [group]'
    """
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    if "::" in text:
        text = _COLONS.sub(lambda found: re.sub(":(?=:)", ": ", found[0]), text)
    return text.replace(_HASHES, "## [")


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def printable_json(text: str) -> str:
    """One line of JSON with the same value, in which those are escaped."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)
    return text.replace(_HASHES, r"##\u005b")
