"""Whether one finite range includes another, from their words. In doubt, it does not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf

_INTEGER = re.compile(r"-?\d+")
_CHAIN = re.compile(r"-?\w+(?: (?:<=|<|>=|>|==) -?\w+)+")
_Values = frozenset[str] | tuple[float, float]
_Box = tuple[dict[str, _Values], set[str]]
"""The values of each variable, and the conditions that were not understood."""


def includes(wide: str, narrow: str) -> bool:
    """
    >>> includes("3 <= N <= 8", "N = 3, 5"), includes("3 <= N <= 5", "3 <= N <= 8")
    (True, False)
    """
    boxes = list(_boxes(wide))
    return all(any(_holds(box, part) for box in boxes) for part in _boxes(narrow))


def _boxes(text: str) -> Iterator[_Box]:
    """A range is a union of rows, each a conjunction. The values of p belong to every row."""
    rows, joint, powers = text.rpartition(" and p = ")
    if not joint:
        rows, powers = text, ""
    if triangle := re.fullmatch(r"2 <= d < N <= (\d{1,3})", rows):
        top = int(triangle[1])
        rows = "; ".join(f"d = {d} with {d + 1} <= N <= {top}" for d in range(2, top))
    for row in re.split(r"; |, (?=\w+ = \d+ at )", rows):
        row += joint + powers
        # A comma that a value does not follow begins another condition.
        parts = re.split(r" and | with | at |, (?=\w+ <)", row)
        yield ({}, {row}) if re.search(r"\b(or|not|implies)\b", row) else _box(parts)


def _box(conditions: list[str]) -> _Box:
    listed: dict[str, _Values] = {}
    bounds: dict[str, tuple[float, float]] = {}
    others = set()
    for condition in conditions:
        if found := re.fullmatch(r"(\w+) = (.+)", condition):
            listed[found[1]] = frozenset(found[2].split(", "))
        elif _CHAIN.fullmatch(condition):
            words = condition.split()
            for (left, right), relation in zip(pairwise(words[::2]), words[1::2], strict=True):
                if bound := _bound(left, relation, right):
                    name, low, high = bound
                    known = bounds.get(name, (-inf, inf))
                    bounds[name] = max(known[0], low), min(known[1], high)
                else:
                    others.add(f"{left} {relation} {right}")
        else:
            others.add(condition)
    return {**bounds, **listed}, others


def _bound(left: str, relation: str, right: str) -> tuple[str, float, float] | None:
    """What comparing an integer variable with a number leaves of its values."""
    if _INTEGER.fullmatch(left):
        left, relation, right = right, relation.translate(str.maketrans("<>", "><")), left
    if not left.isidentifier() or not _INTEGER.fullmatch(right):
        return None
    low = -inf if "<" in relation else int(right) + (relation == ">")
    high = inf if ">" in relation else int(right) - (relation == "<")
    return left, low, high


def _holds(wide: _Box, narrow: _Box) -> bool:
    return wide[1] <= narrow[1] and all(
        _has(values, narrow[0].get(name, (-inf, inf))) for name, values in wide[0].items()
    )


def _has(wide: _Values, narrow: _Values) -> bool:
    if isinstance(narrow, frozenset):
        if isinstance(wide, frozenset):
            return narrow <= wide
        return all(_INTEGER.fullmatch(v) and wide[0] <= int(v) <= wide[1] for v in narrow)
    low, high = narrow
    if isinstance(wide, frozenset):
        return high - low < len(wide) and all(
            str(v) in wide for v in range(int(low), int(high) + 1)
        )
    return wide[0] <= low and high <= wide[1]
