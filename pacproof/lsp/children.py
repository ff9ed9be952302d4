"""A checking process, as the server sees it. Whatever it starts ends with it."""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread

from pacproof.lsp.messages import Report, Request
from pacproof.runtime import processes


class Child:
    """Runs `serve` of a module. `heard` and `ended` are called from another thread."""

    def __init__(
        self,
        module: str,
        heard: Callable[[Child, int, Report], None],
        ended: Callable[[Child], None],
    ) -> None:
        self.requests = 0
        self._heard, self._ended = heard, ended
        self._outbox: SimpleQueue[Request | None] = SimpleQueue()
        context = multiprocessing.get_context("spawn")  # the server has threads
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(module, theirs))
        with processes.starting("spawn"):
            self._process.start()
            # They keep the block's mask, and leave signals to the main thread.
            for work in (self._speak, self._listen):
                Thread(target=work, daemon=True).start()
        theirs.close()

    def send(self, request: Request) -> None:
        """At once, though the process may be too busy to read."""
        self.requests += 1
        self._outbox.put(request)

    def stop(self) -> None:
        self._outbox.put(None)
        if sys.platform != "win32" and self._process.pid:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()

    def _speak(self) -> None:
        with suppress(OSError):
            while request := self._outbox.get():
                self._connection.send(request)

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._heard(self, *self._connection.recv())
        self._ended(self)


def _run(module: str, connection: Connection) -> None:
    if sys.platform != "win32":
        os.setpgid(0, 0)
        # The server hears of this process's death from the end of the pipe.
        os.set_inheritable(connection.fileno(), False)
        os.register_at_fork(after_in_child=connection.close)
    Thread(target=_end_with_server, daemon=True).start()
    processes.accept_signals()
    with suppress(EOFError, ConnectionError):
        importlib.import_module(module).serve(connection)


def _end_with_server() -> None:
    """Even with one that is killed outright, and with whatever a theorem file has started."""
    if server := multiprocessing.parent_process():
        server.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os.kill(os.getpid(), signal.SIGTERM)
