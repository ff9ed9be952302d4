"""``check --watch``: check again whenever a file is saved.

Each round runs in a worker of its own, so that no edited file or module is ever seen stale.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from stat import S_ISDIR
from typing import NoReturn

from pacproof.cli.conventions import FAULT
from pacproof.cli.interruptions import PIPE_CLOSED, exit_code_of, prepare_process
from pacproof.proofs.loading.finding import folders_below
from pacproof.proofs.loading.theorem_files import files_read
from pacproof.report.terminal.changes import Verdicts
from pacproof.runtime import processes
from pacproof.runtime.pool import Loss, Pool
from pacproof.tex.document.archives import archive_around
from pacproof.tex.document.sources import LATEX_SUFFIXES, SOUGHT
from pacproof.tex.loading import files_read as latex_files_read

Round = Callable[[Verdicts | None], Verdicts]
"""Checks and prints. It takes the verdicts of the last round that had any, and returns its own."""

_POLL = 0.05
_IMPORTS = ("pacproof.lemmas", "pacproof.search.decide", "bs4", "z3")
_SOURCES = (".py", *LATEX_SUFFIXES)


def watch(named: Callable[[], Sequence[str]], check: Round) -> NoReturn:
    """Until Ctrl-C. `named` gives the files and folders to follow beside those that are read."""
    folders: set[str] = set()
    sought: set[str] = set()
    verdicts: Verdicts | None = None
    while True:
        paths = named()
        trees = [path for path in paths if os.path.isdir(path)]
        folders |= {
            os.path.dirname(os.path.abspath(p)) for p in paths if p.lower().endswith(_SOURCES)
        }
        files = {os.path.abspath(archive_around(path) or path) for path in paths} | sought
        before = _stamps(trees, folders, files)  # a save during the round must start another
        found, read, sought = _in_a_worker(_Round(check, verdicts))
        verdicts = verdicts if found is None else found
        new = set(map(os.path.dirname, read)) - folders
        before = _stamps((), new, sought - files) | before
        folders |= new
        files |= sought
        print("Watching for changes; Ctrl-C stops.", file=sys.stderr, flush=True)
        while _stamps(trees, folders, files) == before:
            time.sleep(_POLL)
        time.sleep(_POLL)  # an editor may save in two steps


def _stamps(
    trees: Iterable[str], folders: Iterable[str], files: Iterable[str]
) -> dict[str, tuple[int, int]]:
    stamps = {}
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            # Of a folder, only that it is there: an editor keeps files of its own in it.
            stamps[file] = (
                (0, 0) if S_ISDIR(status.st_mode) else (status.st_mtime_ns, status.st_size)
            )
    for folder in {*folders, *(below for tree in trees for below in folders_below(tree))}:
        with suppress(OSError), os.scandir(os.path.abspath(folder)) as entries:
            for entry in entries:
                if entry.name.lower().endswith(_SOURCES) and entry.name[0] != ".":
                    with suppress(OSError):
                        stamps[entry.path] = entry.stat().st_mtime_ns, entry.stat().st_size
    return stamps


@dataclass(frozen=True)
class _Round:
    check: Round
    before: Verdicts | None

    def run(self, seconds: float) -> tuple[int, Verdicts | None, list[str], set[str]]:
        """An exit code, the verdicts if it came to any, and the files that were read and sought."""
        # A cached module is trusted for the whole second in which it was saved.
        sys.dont_write_bytecode = True
        prepare_process()
        found = None

        def checked() -> int:
            nonlocal found
            found = self.check(self.before)
            return 0

        code = exit_code_of(checked)
        processes.accept_signals()  # nothing is left for a signal to unwind
        return code, found, [*files_read(), *latex_files_read()], set(map(os.path.abspath, SOUGHT))


def _in_a_worker(job: _Round) -> tuple[Verdicts | None, list[str], set[str]]:
    # A spawned round would import these anew each time, even if the cache has every answer.
    imports = _IMPORTS if processes.start_method() == "fork" else ()
    with Pool(1, inf, imports=imports, confined=False) as pool:
        answer = pool.result(job)
    if not isinstance(answer, Loss):
        code, found, read, sought = answer
        if code == PIPE_CLOSED:
            raise BrokenPipeError
        if code <= FAULT:  # and so it was not ended from outside
            return found, read, sought
    print("error: the check ended without an answer", file=sys.stderr)
    return None, [], set()
