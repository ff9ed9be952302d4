"""A folder of checksummed entries. Whatever goes wrong with it, an entry is merely missing."""

from __future__ import annotations

import hashlib
import os
import sys
from contextlib import suppress

from pacproof.runtime.files import write_whole

LIMIT = 256 * 2**20
"""Bytes on disk."""

_SHELVES = 256
_BLOCK = 4096
_CHECKSUM = 32


def user_folder() -> str | None:
    """Never in the project by default, or a repository could ship forged proofs."""
    if chosen := os.environ.get("PACPROOF_CACHE_DIR"):
        return os.path.abspath(os.path.expanduser(chosen))
    variable, usual = {
        "win32": ("LOCALAPPDATA", "~/AppData/Local"),
        "darwin": ("XDG_CACHE_HOME", "~/Library/Caches"),
    }.get(sys.platform, ("XDG_CACHE_HOME", "~/.cache"))
    bases = (os.environ.get(variable, ""), os.path.expanduser(usual))
    return next((os.path.join(base, "pacproof") for base in bases if os.path.isabs(base)), None)


class Store:
    """Entries lie on shelves by the first byte of their key, so that trimming lists few of them."""

    def __init__(self, folder: str, limit: int = LIMIT) -> None:
        self._folder, self._limit = os.path.join(folder, "answers"), limit
        self._grown: set[str] = set()

    def read(self, key: bytes) -> bytes | None:
        path = self._path(key)
        try:
            with open(path, "rb") as file:
                if hasattr(os, "geteuid") and os.fstat(file.fileno()).st_uid != os.geteuid():
                    return None
                checksum, content = file.read(_CHECKSUM), file.read()
        except OSError:
            return None
        if checksum != _checksum(key, content):
            return None
        with suppress(OSError):
            os.utime(path)  # what was used last is dropped last
        return content

    def write(self, key: bytes, content: bytes) -> None:
        path = self._path(key)
        shelf = os.path.dirname(path)
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            os.makedirs(shelf, exist_ok=True)
            self._grown.add(shelf)
            write_whole(path, _checksum(key, content) + content)

    def trim(self) -> None:
        """Drop the files used longest ago, which in time include the drafts of a killed run."""
        while self._grown:
            with suppress(OSError), os.scandir(self._grown.pop()) as entries:
                room = self._limit // _SHELVES
                for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime):
                    room -= (entry.stat().st_size // _BLOCK + 1) * _BLOCK
                    if room < 0:
                        os.remove(entry.path)

    def _path(self, key: bytes) -> str:
        return os.path.join(self._folder, key[:1].hex(), key[1:].hex())


def _checksum(key: bytes, content: bytes) -> bytes:
    """Of the key too, so that an entry is no good under another name."""
    return hashlib.sha256(key + content).digest()
