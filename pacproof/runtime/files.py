"""Files are read up to a limit, written whole or not at all, and updated by one run at a time."""

from __future__ import annotations

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
"""The folder of pacproof itself."""


def read_at_most(file: BinaryIO, limit: int) -> bytes:
    """All of it, or `OSError`. Its size on disk would not tell: a device or a pipe has none."""
    content = file.read(limit + 1)
    if len(content) > limit:
        raise OSError(errno.EFBIG, f"it is larger than {limit // 10**6} MB")
    return content


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Whatever happens, `path` has its old content or the new. It keeps its permissions."""
    draft = os.path.join(os.path.dirname(os.path.abspath(path)), f".pacproof-{os.urandom(8).hex()}")
    try:
        if not _write_then_name(draft, content):
            with open(draft, "xb") as file:
                file.write(content)
        with suppress(OSError):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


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


def _write_then_name(path: str, content: bytes) -> bool:
    """Linux can write a file that has no name yet, of which even a kill leaves nothing behind."""
    if not hasattr(os, "O_TMPFILE"):
        return False
    try:
        descriptor = os.open(os.path.dirname(path), os.O_TMPFILE | os.O_WRONLY, 0o666)
    except OSError:
        return False
    with open(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        try:
            # The folder's descriptor is ignored, but without one Python does not follow the link.
            os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)
        except OSError:
            return False
    return True
