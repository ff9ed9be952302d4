"""``check --watch``: check again whenever a file is saved.

Each round runs in a process of its own, so that no edited file or module is ever seen stale.
"""

from __future__ import annotations

import importlib
import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

from pacproof.cli.conventions import FAULT
from pacproof.cli.interruptions import PIPE_CLOSED, exit_code_of, prepare_process
from pacproof.proofs.loading.finding import folders_below
from pacproof.proofs.loading.theorem_files import files_read
from pacproof.report.terminal.changes import Verdicts
from pacproof.runtime import processes
from pacproof.tex.loading import files_read as latex_files_read

Round = Callable[[Verdicts | None], Verdicts]
"""Checks and prints. It takes the verdicts of the last round that had any, and returns its own."""

_POLL = 0.05
_PATIENCE = 5
"""Seconds for a round to stop its workers and end."""
_SOURCES = (".py", ".tex", ".sty", ".cls", ".def", ".ltx")


def watch(targets: Sequence[str], check: Round) -> NoReturn:
    """Until Ctrl-C."""
    method = processes.start_method()
    for module in ("pacproof.lemmas", "pacproof.search.decide", "z3") if method == "fork" else ():
        importlib.import_module(module)  # once, and not in every round
    trees = [target for target in targets if os.path.isdir(target)]
    folders = {os.path.dirname(os.path.abspath(t)) for t in targets if t.lower().endswith(_SOURCES)}
    verdicts: Verdicts | None = None
    while True:
        before = _stamps(trees, folders)  # a save during the round must start another
        found, read = _in_a_process(method, check, verdicts)
        verdicts = verdicts if found is None else found
        new = set(map(os.path.dirname, read)) - folders
        before = _stamps((), new) | before
        folders |= new
        print("Watching for changes; Ctrl-C stops.", file=sys.stderr, flush=True)
        while _stamps(trees, folders) == before:
            time.sleep(_POLL)
        time.sleep(_POLL)  # an editor may save in two steps


def _stamps(trees: Iterable[str], folders: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for folder in {*folders, *(below for tree in trees for below in folders_below(tree))}:
        with suppress(OSError), os.scandir(os.path.abspath(folder)) as entries:
            for entry in entries:
                if entry.name.lower().endswith(_SOURCES) and entry.name[0] != ".":
                    with suppress(OSError):
                        stamps[entry.path] = entry.stat().st_mtime_ns, entry.stat().st_size
    return stamps


def _in_a_process(
    method: str, check: Round, verdicts: Verdicts | None
) -> tuple[Verdicts | None, list[str]]:
    context: Any = multiprocessing.get_context(method)
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_round, args=(check, verdicts, theirs))
    answer: tuple[Verdicts | None, list[str]] | None = None
    try:
        with processes.starting(method):
            process.start()
        theirs.close()
        with suppress(EOFError):
            answer = ours.recv()
        process.join(_PATIENCE)
    finally:
        with processes.uninterrupted():
            _end(process)
            ours.close()
    if process.exitcode == PIPE_CLOSED:
        raise BrokenPipeError
    if answer is None:
        print("error: the check ended without an answer", file=sys.stderr)
    return answer or (None, [])


def _end(process: BaseProcess) -> None:
    for stop in (process.terminate, process.kill):
        if process.is_alive():
            stop()
            process.join(_PATIENCE)


def _round(check: Round, verdicts: Verdicts | None, pipe: Connection) -> None:
    # A cached module is trusted for the whole second in which it was saved.
    sys.dont_write_bytecode = True
    processes.accept_signals()
    prepare_process()
    found = None

    def checked() -> int:
        nonlocal found
        found = check(verdicts)
        return 0

    code = exit_code_of(checked)
    if code <= FAULT:  # and so it was not ended from outside
        with suppress(BrokenPipeError):
            pipe.send((found, [*files_read(), *latex_files_read()]))
    sys.exit(code)
