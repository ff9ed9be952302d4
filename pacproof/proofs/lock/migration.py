"""The data of a range, for a lock of pacproof 0.1.0, which holds only its words.

The wordings are those of that release. A new kind of range needs nothing here.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from pacproof.proofs.model.extents import box_where
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.theories.finite.extent import CaseBox


def boxes_from_words(words: str, integers: Collection[str]) -> tuple[CaseBox, ...]:
    """The words do not say which variables are `integers`. What is not understood stays whole."""
    if sets := re.findall(r"of (one set|any set) of size (\d+)", words):
        return tuple(CaseBox({"size": frozenset({n})}, frozenset({which})) for which, n in sets)
    if classes := re.fullmatch("nonempty classes on n points, (.*)", words):
        words = classes[1].replace(",", " and")
    if triangle := re.fullmatch(r"2 <= d < N <= (\d{1,3})( and p = .*)", words):
        top = int(triangle[1])
        words = "; ".join(f"d = {d} with {d + 1} <= N <= {top}" for d in range(2, top))
        words += triangle[2]
    rows, joint, powers = words.partition(" and p = ")
    return tuple(_box(row + joint + powers, integers) for row in re.split(r"; |, (?=k = )", rows))


def _box(row: str, integers: Collection[str]) -> CaseBox:
    # Only a check or a grid lists values. The range of an exhaustion is one formula.
    parts = re.split(" and | with | at ", row) if " = " in row else [row]
    lists = (part.partition(" = ") for part in parts if " = " in part)
    listed = {name: frozenset(values.split(", ")) for name, _, values in lists}
    try:
        bounded = box_where((parse(part) for part in parts if " = " not in part), integers)
    except FormulaError:
        return CaseBox({}, frozenset({row}))
    return CaseBox({**bounded.values, **listed}, bounded.conditions)
