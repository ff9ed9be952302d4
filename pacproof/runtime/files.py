"""Files are read up to a limit, decoded, written whole, and updated by one run at a time."""

from __future__ import annotations

import errno
import os
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
"""The folder of pacproof itself."""


def read_at_most(file: BinaryIO, limit: int) -> bytes:
    """All of it, or `OSError`. Its size on disk would not tell: a device or a pipe has none."""
    content = file.read(limit + 1)
    if len(content) > limit:
        raise OSError(errno.EFBIG, f"it is larger than {limit // 10**6} MB")
    return content


class Decoded(NamedTuple):
    text: str
    is_unicode: bool
    """False for a code page, which is a guess: any bytes can be read in one."""


def decode(content: bytes, unmarked: str = "utf-8") -> Decoded:
    """By its byte order mark; else as `unmarked`, Windows-1252 or Latin-1, the first that fits.

    >>> decode("é ≤ 1".encode("utf-16")).text
    'é ≤ 1'
    >>> decode(b"caf\\xe9")
    Decoded(text='café', is_unicode=False)
    """
    if content and unmarked == "utf-8" and not content.startswith(BOM_UTF8):
        with suppress(UnicodeDecodeError):  # no other byte order mark is valid in UTF-8
            return Decoded(content.decode(), is_unicode=True)
    # Latin-1 always fits, so the library never goes on to guess from letter frequencies.
    found = _decoder()(content, user_encodings=[unmarked, "cp1252", "latin-1"])
    return Decoded(found.unicode_markup or "", str(found.original_encoding).startswith("utf"))


@cache
def _decoder() -> type[UnicodeDammit]:
    """Imported late: it takes a tenth of a second, and a theorem file does not need it."""
    import logging

    from bs4 import UnicodeDammit

    # Or an empty file would get a warning on standard error, that it could not be decoded.
    logging.getLogger("bs4").addHandler(logging.NullHandler())
    return UnicodeDammit


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Whatever happens, `path` has its old content or the new. It keeps its permissions."""
    with _draft(path, content) as draft:
        os.replace(draft, path)


def create_whole(path: str | os.PathLike[str], content: bytes) -> bool:
    """Whether the name was free. The system decides that, so two runs at once cannot both win."""
    with _draft(path, content) as draft:
        try:
            os.link(draft, path)
        except OSError:
            # Either the name is taken, or this file system has no hard links.
            try:
                open(path, "xb").close()
            except FileExistsError:
                return False
            os.replace(draft, path)
    return True


@contextmanager
def updating(path: str | os.PathLike[str]) -> Iterator[None]:
    """Wait until no other process is updating `path`, where the system can lock a folder.

    The lock is on the folder: `write_whole` replaces the file, and a lock file would be left over.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@contextmanager
def _draft(path: str | os.PathLike[str], content: bytes) -> Iterator[str]:
    """A temporary file beside `path`, since renaming is atomic only within one file system."""
    from tempfile import mkstemp

    descriptor, draft = mkstemp(prefix=".pacproof-", dir=os.path.dirname(os.path.abspath(path)))
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        with suppress(OSError):  # some file systems have no permissions
            os.chmod(draft, _permissions(path))
        yield draft
    finally:
        with suppress(OSError):
            os.remove(draft)


def _permissions(path: str | os.PathLike[str]) -> int:
    """Those of the file, or else of any new one: a temporary file is its owner's alone."""
    with suppress(OSError):
        return stat.S_IMODE(os.stat(path).st_mode)
    umask = os.umask(0o077)  # it can be read only by setting it
    os.umask(umask)
    return 0o666 & ~umask
