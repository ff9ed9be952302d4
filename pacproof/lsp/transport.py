"""The protocol's two streams, which neither a stray print nor a malformed message can spoil."""

from __future__ import annotations

import os
import re
from threading import RLock
from typing import Any, BinaryIO

from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol

_LENGTH = re.compile(rb"(?i)content-length: *(\d+)\s*$")
_LONGEST = 8
"""Digits of a length."""


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output. From now on, any other reader or writer gets neither."""
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing


class Reader:
    """Finds the next header after a message whose length was wrong."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def readline(self) -> bytes:
        line = self._stream.readline()
        if found := _LENGTH.search(line[-100:]):
            return b"Content-Length: %s\r\n" % found[1] if len(found[1]) <= _LONGEST else b"-\r\n"
        return line

    def read(self, n: int) -> bytes:
        return self._stream.read(n)


class Protocol(LanguageServerProtocol):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.lock = RLock()
        """Held while a message is handled, and by any other thread that sends one."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        """A malformed request is answered, or its sender would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "method" in data and isinstance(data.get("id"), int | str):
                error = JsonRpcInvalidParams().to_response_error()
                with self.lock:
                    self._send_response(data["id"], None, error)
            raise

    def handle_message(self, message: Any) -> None:
        with self.lock:
            super().handle_message(message)
