"""An author's code runs as if it had the process to itself, and leaves the run as it found it.

This guards against accidents. It is no sandbox.
"""

from __future__ import annotations

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, partial, wraps
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from pacproof.proofs.loading.imports import OwnModules
from pacproof.proofs.loading.output import SortedByThread, descriptors_diverted, flush, lent
from pacproof.proofs.model.errors import TheoremError, blamed_on
from pacproof.runtime.processes import STOPS

_KEY = "__pacproof_script__"
"""Among the builtins of an author's module, and so of each function in it."""

_RUNNING: list[Script] = []
_BY_FILE: WeakValueDictionary[str, Script] = WeakValueDictionary()
_THREADS: WeakKeyDictionary[threading.Thread, Script] = WeakKeyDictionary()
_EXIT = os._exit


def authors_code(file: str, function: object = None) -> AbstractContextManager[None]:
    """For a call of `function`, which a step in `file` names, after that file has run.

    It sees what its own file imported and changed. Whatever it raises becomes a `TheoremError`.
    """
    script = getattr(function, "__builtins__", {}).get(_KEY) or _BY_FILE.get(file)
    return (script or Script(file, loaded=False)).running(file)


class Script:
    """One run of a theorem file: its own modules, and what it has changed in the process."""

    def __init__(self, file: str, loaded: bool = True) -> None:
        """A file that is not `loaded` was run by Python itself, which has its modules."""
        self.file, self._loaded = file, loaded
        with _between_scripts():
            self.modules = OwnModules(file)
            self._changes: dict[str, Any] = {}
            if loaded:
                self._changes["path"] = [*sys.path, os.path.dirname(file)]
        self.modules.builtins[_KEY] = self
        self._outside: dict[str, Any] = {}
        self._given: dict[str, Any] = {}
        self._process = 0
        self._exit: SystemExit | None = None

    @contextmanager
    def running(self, file: str) -> Iterator[None]:
        _intercept()
        threads, process = threading.enumerate(), os.getpid()
        if self not in _RUNNING:  # or this is a worker of a check that the file itself began
            self._process = process
        with _between_scripts(), descriptors_diverted():
            _RUNNING.append(self)
            try:
                self._resume()
                with blamed_on(file):
                    yield
                    refused, self._exit = self._exit, None
                    if refused:  # and the author's code caught it, or it was in a thread
                        raise refused
            finally:
                if os.getpid() != process:  # a fork would print the results a second time
                    _EXIT(1)
                _RUNNING.pop()
                self._suspend()
                self._adopt([t for t in threading.enumerate() if t not in threads])

    def _resume(self) -> None:
        self._outside = _settings()
        self._given = self._outside | {"stdout": lent(sys.stderr, 1), "stderr": lent(sys.stderr, 2)}
        _apply(self._given | self._changes)
        if self._loaded:
            self.modules.show()

    def _suspend(self) -> None:
        flush(sys.stdout, sys.stderr)
        self._changes = {k: v for k, v in _settings().items() if v != self._given[k]}
        _apply(self._outside)
        if self._loaded:
            self.modules.hide()
            _BY_FILE.update(dict.fromkeys(self.modules.sources.keys() - _BY_FILE.keys(), self))
            _BY_FILE[self.file] = self

    def _adopt(self, threads: list[threading.Thread]) -> None:
        _THREADS.update(dict.fromkeys(threads, self))
        if threads and not isinstance(sys.stdout, SortedByThread):
            sys.stdout = SortedByThread(sys.stdout, _THREADS)

    def refuse_exit(self) -> SystemExit:
        self._exit = SystemExit()
        if self not in _RUNNING:
            print(f"{self.file}: warning: a theorem file must not exit", file=sys.stderr)
        return self._exit

    def at_exit(self, function: Callable[[], object]) -> None:
        try:
            with self.running(self.file):
                function()
        except TheoremError as error:
            print(f"{error.place}: warning: {error.cause}", file=sys.stderr)

    @staticmethod
    def current() -> Script | None:
        """Whose code this thread runs. A child process is free to exit."""
        script = _THREADS.get(threading.current_thread()) or next(reversed(_RUNNING), None)
        return script if script and script._process == os.getpid() else None


@contextmanager
def _between_scripts() -> Iterator[None]:
    """A theorem is the same whichever file loads it, so it sees nothing of that file's."""
    outer = _RUNNING[-1:]
    for script in outer:
        script._suspend()
    try:
        yield
    finally:
        for script in outer:
            script._resume()


@cache
def _intercept() -> None:
    """For good, since a thread may outlive its file's run. Other callers notice nothing."""

    def guarded(leave: Callable[..., object]) -> Callable[..., object]:
        @wraps(leave)
        def guard(*arguments: object, **keywords: object) -> object:
            if script := Script.current():
                raise script.refuse_exit()
            return leave(*arguments, **keywords)

        return guard

    for name in ("_exit", "execv", "execve"):  # the other forms of exec call these
        guard = guarded(getattr(os, name))
        for module in (os, sys.modules[os.name]):
            setattr(module, name, guard)
    register = atexit.register

    def registered(function: Any, /, *arguments: object, **keywords: object) -> Any:
        if script := sys._getframe(1).f_builtins.get(_KEY):
            register(script.at_exit, partial(function, *arguments, **keywords))
            return function
        return register(function, *arguments, **keywords)

    atexit.register = registered


def _settings() -> dict[str, Any]:
    folder = None
    with suppress(OSError):  # it was a temporary one
        folder = os.getcwd()
    return {
        "folder": folder,
        "environment": dict(os.environ),
        "path": list(sys.path),
        "depth": sys.getrecursionlimit(),
        "handlers": {number: signal.getsignal(number) for number in STOPS},
        "stdout": sys.stdout,
        "stderr": sys.stderr,
    }


def _apply(settings: dict[str, Any]) -> None:
    sys.stdout, sys.stderr = settings["stdout"], settings["stderr"]
    sys.path[:] = settings["path"]
    sys.setrecursionlimit(settings["depth"])
    with suppress(OSError, TypeError):
        os.chdir(settings["folder"])
    for name in os.environ.keys() - settings["environment"].keys():
        del os.environ[name]
    os.environ.update(settings["environment"].items() - os.environ.items())
    for number, handler in settings["handlers"].items():
        if handler is not None and handler != signal.getsignal(number):
            signal.signal(number, handler)
