"""The open files, what is still to be checked, and the processes that check it."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pacproof.lsp.board import Board
from pacproof.lsp.children import Child
from pacproof.lsp.marks import Change, change_between, lines_of
from pacproof.lsp.messages import Finished, Found, GaveUp, Report, Request, Undecided
from pacproof.proofs.loading.finding import is_theorem
from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document.sources import LATEX_SUFFIXES, read_text

_LIFETIME = 50
"""Requests. Terms are never freed, so after these a new process takes over the papers."""
_MOST_UNDECIDED = 5000
_MOST_DEATHS = 2


class Session:
    """Files go by their real paths. Whoever calls it or reads from it holds its `lock`."""

    def __init__(
        self,
        trusted: Sequence[str],
        lock: AbstractContextManager[object],
        changed: Callable[[], None],
        warn: Callable[[str], None],
    ) -> None:
        self.lock = lock
        self.board = Board()
        self.buffers: dict[str, str] = {}
        self.encoding = "utf-16"
        self._trusted = [os.path.realpath(folder) for folder in trusted]
        self._changed, self._warn = changed, warn
        self._wanted: dict[str, int] = {}
        self._number = self._saves = self._deaths = 0
        self._undecided: Undecided = {}
        self._checker: Child | None = None
        self._successor: Child | None = None
        self._runs: dict[str, Child] = {}
        self._has_asked_for_trust = self._is_successor_warm = False

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted or self._runs)

    def open(self, file: str, text: str) -> None:
        self.buffers[file] = text
        if file.lower().endswith(LATEX_SUFFIXES):
            self._saves += 1
            self._want({file: 0})

    def edit(self, file: str, text: str) -> None:
        change = change_between(file, self.buffers[file], text)
        self.buffers[file] = text
        self.board.follow(change)
        self._stop_run(file)
        if self._is_of_a_paper(file):
            self._want(dict.fromkeys([file, *self.board.users_of(file)], 0) | {file: change.first})
        self._changed()

    def save(self, file: str) -> None:
        if not file.endswith(".py"):
            self.notice_disk()
            return
        for path in dict.fromkeys([file, *self.board.users_of(file)]):
            if path in self.buffers and self._may_run(path):
                self._stop_run(path)
                self._runs[path] = Child("pacproof.lsp.theorem_files", self._heard, self._ended)
                self._runs[path].send(Request(0, self.encoding, {path: 0}))
        self._changed()

    def close(self, file: str) -> None:
        is_of_a_paper = self._is_of_a_paper(file)
        self.board.follow(Change(file, 0, len(lines_of(self.buffers.pop(file))), 0))
        self.board.forget(file)
        self._wanted.pop(file, None)
        self._stop_run(file)
        if is_of_a_paper:
            self.notice_disk()  # which now has its text
        self._changed()

    def notice_disk(self) -> None:
        """A chapter that is not open, or the project's defaults, may have changed."""
        self._saves += 1
        papers = filter(self._is_of_a_paper, self.buffers)
        self._want(self._wanted | {file: 0 for file in papers if file not in self._wanted})

    def end(self) -> None:
        for child in filter(None, (self._checker, self._successor, *self._runs.values())):
            child.stop()
        self._checker = self._successor = None
        self._runs.clear()
        self._wanted.clear()

    def _is_of_a_paper(self, file: str) -> bool:
        is_read = not file.endswith(".py") and bool(self.board.with_file(file))
        return is_read or file.lower().endswith(LATEX_SUFFIXES)

    def _may_run(self, file: str) -> bool:
        """What runs is the file on the disk, so its marks fit only a buffer that is saved."""
        try:
            if not is_theorem(file) or read_text(file).rstrip() != self._text(file).rstrip():
                return False
        except TheoremError:
            return False
        if any(map(Path(file).is_relative_to, self._trusted)):
            return True
        if not self._has_asked_for_trust:
            self._has_asked_for_trust = True
            self._warn(
                f"{os.path.basename(file)} is not checked, since that would run it. "
                "To allow that, start pacproof lsp with --trust and the project's folder."
            )
        return False

    def _text(self, file: str) -> str:
        return "\n".join(lines_of(self.buffers[file].removeprefix("\ufeff")))

    def _stop_run(self, file: str) -> None:
        if child := self._runs.pop(file, None):
            child.stop()

    def _want(self, files: dict[str, int]) -> None:
        """These come first, and all that is under way is outdated."""
        self._wanted = files | {f: line for f, line in self._wanted.items() if f not in files}
        self._deaths = 0
        self._ask()
        self._changed()

    def _ask(self) -> None:
        self._number += 1
        if not (self._wanted or self._checker):
            return
        if self._checker and self._successor and self._is_successor_warm:
            self._checker.stop()
            self._checker = None
        if self._checker:
            self._checker.send(self._request())
            return
        self._checker, self._successor = self._successor or self._new_checker(), None
        self._checker.send(replace(self._request(), undecided={**self._undecided}))

    def _request(self) -> Request:
        return Request(self._number, self.encoding, {**self._wanted}, {**self.buffers}, self._saves)

    def _new_checker(self) -> Child:
        return Child("pacproof.lsp.papers", self._heard, self._ended)

    def _heard(self, child: Child, number: int, report: Report) -> None:
        with self.lock:
            is_current = child is self._checker and number == self._number
            if isinstance(report, GaveUp):
                known = self._undecided | report.undecided
                excess = max(0, len(known) - _MOST_UNDECIDED)
                self._undecided = dict(islice(known.items(), excess, None))
            elif child is self._successor and not self._is_successor_warm:
                self._is_successor_warm = True
                child.send(replace(self._request(), wanted={}))
            elif is_current or child in self._runs.values():
                if is_current and child.requests >= _LIFETIME and isinstance(report, Found):
                    self._prepare_successor()
                self.board.take(report)
                if isinstance(report, Finished):
                    self._stop_run(report.asked)
                    self._wanted.pop(report.asked, None)
                self._changed()

    def _prepare_successor(self) -> None:
        """It reads the paper once, so that no edit waits for a cold process."""
        if self._successor is None:
            self._successor, self._is_successor_warm = self._new_checker(), False
            self._successor.send(self._request())

    def _ended(self, child: Child) -> None:
        """Of its own accord, if it is still one of ours."""
        with self.lock:
            if child is self._successor:
                self._successor = None
                child.stop()
            elif child is self._checker:
                self._checker = None
                self._deaths += 1
                child.stop()
                if self._deaths >= _MOST_DEATHS:
                    self._warn("The check ended without an answer. The next edit starts another.")
                    for file in self._wanted:
                        self.board.forget(file)
                    self._wanted.clear()
                self._ask()
            for file in [file for file, run in self._runs.items() if run is child]:
                self._stop_run(file)
                self._warn(f"The check of {os.path.basename(file)} ended without an answer.")
                self.board.forget(file)
            self._changed()
