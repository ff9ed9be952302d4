"""Triplet files, as people type them and as spreadsheets save them.

The separator is detected, or declared by a first line ``sep=;``. Under a header of anchor, y and z,
or of anchor, positive and negative, the order of the columns is free and others are ignored. Titles
above the header, blank rows, comment lines and brackets around a row are passed over.

Names are text, so ``1`` and ``01`` differ. A row stops the run if a name seems to have swallowed a
comment, a bracket or a separator. What stands in double quotes is always part of the name.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice
from typing import BinaryIO, TypeAlias

from pacproof.controls import printable
from pacproof.runtime.files import decode, read_at_most
from pacproof.vc.lookalikes import CLOSING, OPENING, doubts, stray_text

MAX_FILE_BYTES = 100_000_000
MAX_LINES = 1_000_000
MAX_CELLS = 20_000_000
MAX_ACCENTS = 30

_Row: TypeAlias = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_DELIMITERS = "\t;,|"
_COLUMNS = ("anchor", "y", "z")
_SAMPLE = 200
_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a]|\x1b\[[0-9;]*m")
_COMMENT = re.compile(r"(?m)^ *(?:(?:#+|//)(?: |$)|```).*")
_OPEN, _CLOSE = re.escape(OPENING), re.escape(CLOSING)
_BRACKETED = re.compile(
    rf"""(?mx) ^ [ \t]*+ (?: \w++ [ ]*+ = [ ]*+ )?+
    (?: [{_OPEN}] [{_OPEN} ]*+
        (?P<row> (?: "[^"\n]*+" | '[^'\n]*+' | [^{_OPEN}{_CLOSE}\n] )*+ )
        (?: [{_CLOSE}] | (?<= [{_OPEN}] ) $ )
      | [{_CLOSE}] )
    [{_CLOSE},; \t]*+ (?: (?: \# | // ) .* )? $"""
)
"""A row as a program prints it, such as ``('a', 'b', 'c'),``, or the brackets around such rows."""
_SINGLE_QUOTED = re.compile(r""""[^"]*+"|(?<![^,; \t])'([^'"]*+)'(?![^,; \t])""")
_TITLES = (_COLUMNS, ("anchor", "positive", "negative"), ("anchor", "pos", "neg"))


class TripletError(ValueError):
    """Triplets that cannot be read."""

    def __init__(self, cause: str, line: int | None = None, excerpt: str = "") -> None:
        super().__init__(printable(f"line {line}: {cause}" if line else cause))
        self.cause, self.line, self.excerpt = cause, line, excerpt[:120]


@dataclass(frozen=True)
class TripletFile:
    triplets: list[tuple[str, str, str]]
    lines: list[int]
    """Where each triplet stands."""
    notes: list[str]
    """What was passed over, so that nothing is dropped in silence, and what may be misread."""


def read_file(file: BinaryIO) -> TripletFile:
    try:
        return read_triplets(read_at_most(file, MAX_FILE_BYTES))
    except OSError as error:
        raise TripletError(f"cannot read this file: {error.strerror}") from None


def read_triplets(content: bytes) -> TripletFile:
    """
    >>> read_triplets(b"Survey\\r\\nanchor;y;z\\r\\ncat; dog ;car\\r\\n").triplets
    [('cat', 'dog', 'car')]
    """
    text = _text(content).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise TripletError(f"a file has at most {MAX_LINES:,} lines")
    text = _composed(_INVISIBLE.sub("", text))
    source = text.split("\n")
    text = _BRACKETED.sub(_unbracketed, _COMMENT.sub("", text))
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, delimiter = text[declared.end() - 1 :], declared[1]
    else:
        delimiter = _delimiter(text)
    if text.count(delimiter) > MAX_CELLS:
        raise TripletError(f"a file has at most {MAX_CELLS:,} cells")
    rows = _rows(text, delimiter)
    _drop_terminators(rows, source)
    uses = Counter(cell for _, cells in rows for cell in set(cells))
    headers = {line for line, cells in rows if _is_header(cells, uses)}
    # Titles stand above the header, or without one above the first row of several cells.
    body = min(headers, default=next((line for line, row in rows if len(_trimmed(row)) > 1), 0))
    found = TripletFile([], [], [])
    columns: list[int] | None = None
    width = 0
    for line, cells in rows:
        if line in headers:
            columns, width = _columns(cells), len(cells)
            if found.triplets:
                found.notes.append(f"line {line}: passed over as a header")
            if columns and len(_trimmed(cells)) > 3:
                found.notes.append(f"line {line}: only the columns anchor, y and z are read")
        elif line < body and _is_title(cells, uses):
            found.notes.append(f"line {line}: passed over as a title")
        else:
            names = cells if len(cells) == 3 else _trimmed(cells)
            if columns and not any(cells[width:]):
                names = [cells[i] if i < len(cells) else "" for i in columns]
            elif columns and len(names) == 3:
                raise TripletError(
                    "this row is not in line with the header", line, source[line - 1]
                )
            elif not headers and not found.triplets and _names_anchor(names, uses):
                cause = "if this is the header, put anchor first or name the others y and z"
                raise TripletError(cause, line, source[line - 1])
            if cause := _fault(names):
                raise TripletError(cause, line, source[line - 1])
            found.triplets.append((names[0], names[1], names[2]))
            found.lines.append(line)
    if not found.triplets:
        raise TripletError("there are no triplets: write one row anchor,y,z for each")
    for row, name, cause in stray_text(found.triplets):
        if not _is_quoted(name, written := source[found.lines[row] - 1]):
            raise TripletError(cause, found.lines[row], written)
    found.notes.extend(doubts(found.triplets, found.lines, has_header=bool(headers)))
    return found


def _text(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise TripletError("this is a workbook or an archive: save the sheet as CSV")
    text, is_unicode = decode(content, _unmarked_encoding(content))
    if "\0" in text:
        raise TripletError("this is not a text file: save it as CSV in UTF-8")
    if not is_unicode:
        _refuse_mixture(content)
    return text


def _unmarked_encoding(content: bytes) -> str:
    """Databases export UTF-16 with no byte order mark, and it passes for UTF-8 full of zeros."""
    if content.count(0) <= len(content) // 4:
        return "utf-8"
    return "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"


def _refuse_mixture(content: bytes) -> None:
    """A wrong code page misspells names but keeps them apart, unless it is mixed with UTF-8."""
    first: dict[bool, int] = {}
    for number, line in enumerate(content.splitlines(), 1):
        if not line.isascii():
            is_utf8 = line.decode(errors="ignore").encode() == line
            first.setdefault(is_utf8, number)
    if len(first) > 1:
        raise TripletError("this line is not UTF-8, though others are", first[False])


def _composed(text: str) -> str:
    """One spelling for each accented letter. Sorting a pile of accents takes quadratic time."""
    for run in re.finditer(rf"[^\x00-\u02ff]{{{MAX_ACCENTS + 1},}}", text):
        for kind, letters in groupby(run[0], lambda letter: unicodedata.category(letter)[0]):
            if kind == "M" and len(list(letters)) > MAX_ACCENTS:
                line = text.count("\n", 0, run.start()) + 1
                raise TripletError(f"a letter has at most {MAX_ACCENTS} accents", line)
    return unicodedata.normalize("NFC", text)


def _unbracketed(line: re.Match[str]) -> str:
    row = line["row"] or ""
    return _SINGLE_QUOTED.sub(lambda name: name[0] if name[1] is None else f'"{name[1]}"', row)


def _delimiter(text: str) -> str:
    """The one that makes a header, or else the most rows of three cells. Spaces come last."""

    def merit(delimiter: str) -> tuple[bool, int, int]:
        rows = [_trimmed(next(csv.reader([line], delimiter=delimiter))) for line in sample]
        header = any(len(row) > 2 and "anchor" in map(str.casefold, row) for row in rows)
        return header, sum(len(row) == 3 for row in rows), sum(len(row) > 1 for row in rows)

    filled = (line for line in text.split("\n") if line.strip())
    sample = [line[:10_000] for line in islice(filled, _SAMPLE)]
    best = max(_DELIMITERS, key=merit)
    return best if any(merit(best)) else " "


def _rows(text: str, delimiter: str) -> list[_Row]:
    """Without blank rows."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for raw in reader:
            if any("\n" in cell and delimiter in cell.partition("\n")[2] for cell in raw):
                raise TripletError("a quotation mark opens here and swallows the next row", line)
            cells = [" ".join(cell.split()) for cell in raw]
            if any(cells):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TripletError(f"this is not CSV: {error}", line) from None
    return rows


def _drop_terminators(rows: list[_Row], source: list[str]) -> None:
    """The ``;`` or ``,`` that ends a row, unless the names before the last have one too."""
    ended = [(line, cells) for line, cells in rows if cells[-1].endswith((";", ","))]
    inner = set("".join(cell for _, cells in rows for cell in cells[:-1])) if ended else set()
    marks = "".join({";", ",", " "} - (inner - {" "}))
    for line, cells in ended:
        if cells[-1].rstrip(marks) and not _is_quoted(cells[-1], source[line - 1]):
            cells[-1] = cells[-1].rstrip(marks)


def _is_quoted(name: str, line: str) -> bool:
    return bool(name) and (f'"{name}"' in line or f"'{name}'" in line)


def _trimmed(cells: list[str]) -> list[str]:
    """Without the empty columns on either side of a sheet's table."""
    filled = [i for i, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _is_header(cells: list[str], uses: Counter[str]) -> bool:
    names = _trimmed(cells)
    first = names[0].casefold()
    if first == "anchor" or (len(names) > 2 and _columns(cells)):
        return True
    # "anchor_id,y,z" is a header, but "anchor1" and "Anchorage" are points.
    named = re.fullmatch(r"anchor[ _-]?(s|id|point|name|item)", first)
    return bool(named) and len(names) > 2 and uses[names[0]] == 1


def _names_anchor(names: list[str], uses: Counter[str]) -> bool:
    return any(name.casefold() == "anchor" and uses[name] == 1 for name in names)


def _columns(header: list[str]) -> list[int] | None:
    titles = [cell.casefold() for cell in header]
    for known in _TITLES:
        if all(titles.count(column) == 1 for column in known):
            return [titles.index(column) for column in known]
    return None


def _is_title(cells: list[str], uses: Counter[str]) -> bool:
    """A row that names points is a triplet, if perhaps a damaged one, and must not be dropped."""
    names = _trimmed(cells)
    if len(names) > 1:
        return all(uses[name] == 1 for name in names if name)
    words = [word for word in re.split(f"[{_DELIMITERS} ]", names[0]) if word]
    return uses[names[0]] == 1 and not (1 < len(words) < 4 and sum(w in uses for w in words) > 1)


def _fault(names: list[str]) -> str:
    if len(names) != 3:
        return f"a row has three names, anchor,y,z, and this has {len(names)}"
    if "" in names:
        return f"the {_COLUMNS[names.index('')]} cell is empty"
    if len(set(names)) < 3:
        return f"the three points must differ, and {max(names, key=names.count)} is repeated"
    return ""
