"""The archives that Overleaf and arXiv hand out, read into memory and never unpacked to disk.

A member goes by the path that it would have if the archive were a folder: `paper.zip/main.tex`.
"""

from __future__ import annotations

import gzip
import io
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePath, PurePosixPath
from typing import IO
from unicodedata import normalize

from pacproof.proofs.model.errors import TheoremError
from pacproof.runtime.files import read_at_most

MAX_PACKED_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_MEMBERS = 10_000

_SUFFIXES = (".zip", ".tar", ".tgz", ".gz")
_ZIP, _GZIP, _TAR = b"PK", b"\x1f\x8b", b"ustar"
_TAR_MARK = 257  # where in the first header it stands
_ZIP_ENTRY = b"PK\x01\x02"
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
    *(OSError, EOFError, ValueError, OverflowError, NotImplementedError, RecursionError),
)

_Members = Iterator[tuple[str, IO[bytes] | None]]
"""Each name, with the content if it is a regular file."""


class _Refused(Exception):
    """Its argument ends a sentence about the archive."""


def is_archive(path: str) -> bool:
    """By its suffix, or by having none: arXiv names a download like 2301.01234v2."""
    has_suffix = re.search(r"\.[A-Za-z]\w*$", os.path.basename(path))
    if not os.path.isfile(path) or (has_suffix and not path.lower().endswith(_SUFFIXES)):
        return False
    with suppress(OSError), open(path, "rb") as file:
        head = file.read(100_000)
        return bool(has_suffix) or _is_packed(head) or rb"\documentclass" in head
    return bool(has_suffix)


def archive_around(path: str) -> str | None:
    """The archive that a path leads into."""
    nearest = next(filter(os.path.exists, map(str, PurePath(path).parents)), "")
    return nearest if is_archive(nearest) else None


def members(archive: str) -> list[str]:
    """The paths of its regular files."""
    return [os.path.join(archive, name) for name in sorted(_contents(archive))]


def member(archive: str, path: str) -> bytes | None:
    """Nothing for a path that leads out of the archive."""
    top = os.path.join(os.path.abspath(archive), "")
    path = os.path.abspath(path)
    name = normalize("NFC", path.removeprefix(top))
    return _contents(archive).get(name) if path.startswith(top) else None


def _contents(archive: str) -> dict[str, bytes]:
    try:
        status = os.stat(archive)
        return _read(os.path.abspath(archive), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise TheoremError(f"cannot read {archive}: {error.strerror}") from None
    except _Refused as refusal:
        raise TheoremError(f"{archive} {refusal}") from None


@lru_cache(maxsize=1)
def _read(path: str, *version: int) -> dict[str, bytes]:
    with open(path, "rb") as file:
        packed = read_at_most(file, MAX_PACKED_BYTES)
    contents = {}
    room = MAX_UNPACKED_BYTES
    try:
        for count, (name, content) in enumerate(_entries(packed, path), 1):
            _check_count(count)
            if content and (name := _inner_name(name)):
                contents[name] = _unpacked(content, room)
                room -= len(contents[name])
    except _DAMAGE:
        raise _Refused("is damaged or incomplete: download it again") from None
    return contents


def _is_packed(head: bytes) -> bool:
    return head.startswith((_ZIP, _GZIP, b"%PDF")) or head.startswith(_TAR, _TAR_MARK)


def _entries(data: bytes, path: str) -> _Members:
    """By what it holds, since a browser may take the gzip off and leave the name."""
    zipped = data.startswith(_GZIP)
    if zipped:
        data = _unpacked(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_UNPACKED_BYTES)
    if data.startswith(b"%PDF"):
        raise _Refused("is a PDF, and pacproof needs the LaTeX source")
    if data.startswith(_ZIP):
        return _of_zip(data)
    if data.startswith(_TAR, _TAR_MARK):
        return _of_tar(data)
    if not zipped and rb"\documentclass" not in data:
        raise _Refused("is not a zip, tar or gzip archive")
    stem = re.sub(r"(?i)(\.tex|\.tar)?(\.t?gz)?$", "", os.path.basename(path))
    return iter([(f"{stem}.tex", io.BytesIO(data))])


def _of_zip(data: bytes) -> _Members:
    _check_count(data.count(_ZIP_ENTRY))  # zipfile lists all entries before it gives the first
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if entry.flag_bits & 1:
                raise _Refused("is encrypted: unpack it, and check the folder")
            # With the other methods, zipfile puts no bound on what one read unpacks.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _Refused("is packed by an unusual method: unpack it, and check the folder")
            name = entry.filename.replace("\\", "/")
            with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
                name = name.encode("cp437").decode()
            kind = stat.S_IFMT(entry.external_attr >> 16)
            regular = kind in (0, stat.S_IFREG) and not name.endswith("/")
            yield name, archive.open(entry) if regular else None


def _of_tar(data: bytes) -> _Members:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for entry in archive:
            yield entry.name, archive.extractfile(entry) if entry.isreg() else None
        # tarfile takes a broken header for the end.
        if not data.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):
            raise EOFError


def _inner_name(name: str) -> str:
    """Empty for one that points out of the archive."""
    path = PurePosixPath(normalize("NFC", name))
    return "" if path.is_absolute() or ".." in path.parts else os.sep.join(path.parts)


def _unpacked(content: IO[bytes] | gzip.GzipFile, room: int) -> bytes:
    data = io.BytesIO()
    while piece := content.read(2**20):
        data.write(piece)
        if data.tell() > room:
            raise _Refused(f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
    return data.getvalue()


def _check_count(count: int) -> None:
    if count > MAX_MEMBERS:
        raise _Refused(f"has more than {MAX_MEMBERS:,} members")
