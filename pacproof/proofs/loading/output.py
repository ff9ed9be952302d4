"""Keeps what an author's code prints out of the results, by sending it to standard error."""

from __future__ import annotations

import codecs
import io
import os
import sys
import threading
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TextIO


@contextmanager
def descriptors_diverted() -> Iterator[None]:
    """For what does not write through `sys.stdout`: a subprocess, or a library in C."""
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    with ExitStack() as undo:
        with suppress(OSError):  # the shell may have closed either
            for descriptor in (1, 2):
                copy = os.dup(descriptor)
                undo.callback(os.close, copy)
                undo.callback(os.dup2, copy, descriptor)
            os.dup2(2, 1)
        undo.callback(flush, sys.__stdout__)
        yield


def flush(*streams: Any) -> None:
    for stream in streams:
        with suppress(AttributeError, OSError, ValueError):  # the author may have closed it
            stream.flush()


def lent(stream: TextIO | None, descriptor: int) -> TextIO:
    """A stream that writes to `stream`, and can be closed or wrapped anew with no harm to it."""
    relay: Any = _Relay(stream, descriptor)
    return io.TextIOWrapper(relay, "utf-8", "backslashreplace", "", write_through=True)


class _Relay(io.RawIOBase):
    name = "<stderr>"

    def __init__(self, stream: TextIO | None, descriptor: int) -> None:
        self._stream, self._descriptor = stream, descriptor
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        # A logger keeps its stream for longer than pytest keeps the one that it captures with.
        stream = sys.__stderr__ if getattr(self._stream, "closed", True) else self._stream
        if stream:
            stream.write(self._decoder.decode(bytes(data)))
            stream.flush()
        return len(data)


class SortedByThread:
    """Stands for `sys.stdout` once an author's code has left threads running."""

    def __init__(self, stream: TextIO, theirs: Container[threading.Thread]) -> None:
        self._stream, self._theirs = stream, theirs

    def __getattr__(self, name: str) -> Any:
        theirs = threading.current_thread() in self._theirs
        return getattr(sys.stderr if theirs else self._stream, name)
