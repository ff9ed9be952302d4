"""Names that are probably one point, or no point at all.

Two spellings of one point break the cycles through it, which can make any triplets shattered.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import TypeAlias

NamedTriplet: TypeAlias = tuple[str, str, str]

OPENING, CLOSING = "([{<⟨〈（［", ")]}>⟩〉）］"
_QUOTES = "'\"`‘’“”„«»"
_SEPARATORS = ";,|\\，；、 "
_COMMENT = r"#|//|/\*|%|--|<!--"
_LEADING = re.compile(rf"({_COMMENT}) ?|([-*+•>]|\d+[.):]|[(\[]\d+[)\]]) ")
_TRAILING = re.compile(rf"(?<=[^:])({_COMMENT}|[;|]|:(?= )|[-=]>|(?<= )[(\[=-])(?=.)")
_SURELY_TRAILING = re.compile(r"[;|]|//|# ?[^\d ]")
_REMARK = re.compile(r" (#+|//|/\*|%|--|<!--) \D| #[^\W\d]")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,3})?")
_MISSING = frozenset({"NaN", "nan", "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null", "None"})
_LONGEST = 500
_MOST_WARNINGS = 10
_QUOTE_IT = "If it is all one name, put it in double quotes"


def stray_text(triplets: Sequence[NamedTriplet]) -> Iterator[tuple[int, str, str]]:
    """A row, a name in it that has swallowed some of the row's punctuation, and the cause.

    A mark that also occurs in the names of another column is taken for part of the names.
    """
    columns = [dict.fromkeys(column) for column in zip(*triplets, strict=True)]
    names = {name: None for column in columns for name in column}
    marked = {name for name in names if not name.isalnum() and len(name) <= _LONGEST}
    if not marked:
        return
    starts = {name[0] for name in (*columns[1], *columns[2])}
    inner = set("".join((*columns[0], *columns[1])))
    cores = {name: _core(name) for name in marked}
    for name in marked:
        leading, trailing = _LEADING.match(name), _TRAILING.search(name)
        if leading and name not in columns[1] and name not in columns[2]:
            cores[name] = _core(name[leading.end() :])
        elif trailing and trailing[0][-1] not in inner:
            # "Room #3" and "Room #4" are two points, unless "Room" is one too.
            core = _core(name[: trailing.start()])
            if core in names or _SURELY_TRAILING.match(name, trailing.start()):
                cores[name] = core
    uses = Counter(cores.get(name, name) for name in names)
    for row, (first, middle, last) in enumerate(triplets):
        if re.match(_COMMENT, first) and first[0] not in starts:
            yield row, first, f'{first} may begin a comment, which needs "# ". {_QUOTE_IT}'
        quoted = first[0] in _QUOTES and last[-1] in _QUOTES and first[-1] not in _QUOTES
        if quoted or _depth(first) > 0 > _depth(last):
            marks = "quotes" if quoted else "brackets"
            yield row, "", f"the {marks} around this row would be read into its names: remove them"
        if (remark := _REMARK.search(last)) and remark[0][1] not in inner:
            yield row, last, f"{last} ends in a comment, which needs its own line. {_QUOTE_IT}"
        for name in (first, middle, last):
            core = cores.get(name, name)
            if core != name and uses[core] > 1 and any(map(str.isalnum, core)):
                yield row, name, f"{name} looks like {core} with stray text. {_QUOTE_IT}"


def doubts(
    triplets: Sequence[NamedTriplet], lines: Sequence[int], has_header: bool
) -> Iterator[str]:
    """Warnings about what is read as it is written, though that may not be what was meant."""
    if not has_header and _may_be_header(triplets):
        yield (
            f"line {lines[0]}: warning: {','.join(triplets[0])} is read as a triplet. "
            "If it is a header, write anchor,y,z"
        )
    first_lines: dict[str, int] = {}
    for line, names in zip(lines, triplets, strict=True):
        for name in names:
            first_lines.setdefault(name, line)
    for name in (name for name in first_lines if name in _MISSING):
        yield f"line {first_lines[name]}: warning: {name} is read as a point, not as missing"
    spellings: dict[Hashable, str] = {}
    pairs = [(name, spellings.setdefault(_likeness(name), name)) for name in first_lines]
    pairs = [(name, other) for name, other in pairs if name != other]
    for name, other in pairs[:_MOST_WARNINGS]:
        yield (
            f"line {first_lines[name]}: warning: {name} is read as another point than {other} "
            f"on line {first_lines[other]}. If they are one, spell them alike"
        )
    if len(pairs) > _MOST_WARNINGS:
        yield f"warning: {len(pairs) - _MOST_WARNINGS:,} more names are nearly the same as another"


def _depth(name: str) -> int:
    return 0 if name.isalnum() else sum(map(name.count, OPENING)) - sum(map(name.count, CLOSING))


def _core(name: str) -> str:
    """Without separators at its ends, brackets around it or left open, and quotes around it."""
    name = name.strip(_SEPARATORS)
    depth = _depth(name)
    if depth >= 0 and name[:1] in OPENING:
        name = name.lstrip(OPENING).rstrip(CLOSING if depth == 0 else "")
    elif depth < 0:
        name = name.rstrip(CLOSING + _SEPARATORS)
    return (name.strip(_QUOTES) if name[:1] in _QUOTES and name[-1:] in _QUOTES else name).strip()


def _likeness(name: str) -> Hashable:
    if not name.isascii():
        parts = unicodedata.normalize("NFKC", name)
        name = "".join(c for c in parts if c.isprintable())
    name = name.casefold()
    if len(name) <= _LONGEST and _NUMBER.fullmatch(name):
        return Decimal(name.replace(",", "."))
    return name if name.isalnum() else _core(name).strip("*").rstrip(".:") or name


def _may_be_header(triplets: Sequence[NamedTriplet]) -> bool:
    """Columns that were numbered, or words that no other row has though those share points."""
    first, rest = triplets[0], triplets[1:]
    if first == ("0", "1", "2") or (first == ("1", "2", "3") and first in rest):
        return bool(rest)
    others = [row for row in rest if row != first]
    points = {name for row in others for name in row}
    return len(points) < 3 * len(others) and not any(name in points for name in first)
