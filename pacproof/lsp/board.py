"""The marks that the editor shows. Each stays until its line changes or a newer check covers it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from pacproof.lsp.marks import Change, Mark
from pacproof.lsp.messages import Begun, Finished, Found


@dataclass
class Project:
    files: frozenset[str] = frozenset()
    labels: tuple[str, ...] = ()
    fresh: dict[int, tuple[Mark, ...]] = field(default_factory=dict)
    stale: list[Mark] = field(default_factory=list)

    @property
    def marks(self) -> list[Mark]:
        return [*self.stale, *(mark for marks in self.fresh.values() for mark in marks)]


class Board:
    def __init__(self) -> None:
        self._projects: dict[str, Project] = {}
        self._mains: dict[str, str] = {}
        """For each open file, the main file by which its project goes."""

    def take(self, report: Begun | Found | Finished) -> None:
        project = self._projects.setdefault(report.main, Project())
        if isinstance(report, Found):
            project.fresh[report.scope] = report.marks
            project.stale = [
                old
                for old in project.stale
                if not any(old.span.overlaps(new.span) for new in report.marks)
            ]
            return
        if isinstance(report, Finished):
            project.stale = []
        else:
            project.stale, project.fresh = project.marks, {}
            project.files = report.files if report.is_whole else project.files | report.files
            project.labels = report.labels if report.is_whole else project.labels
            alone = (x for x in report.files if report.is_whole and self._mains.get(x) == x)
            self._mains |= dict.fromkeys(alone, report.main)
        self._mains[report.asked] = report.main
        self._prune()

    def follow(self, change: Change) -> None:
        for project in self.with_file(change.file):
            moved = (mark.after(change) for mark in project.marks)
            project.stale, project.fresh = [mark for mark in moved if mark], {}

    def forget(self, file: str) -> None:
        """Its project stays for as long as another of its files is open."""
        self._mains.pop(file, None)
        self._prune()

    def _prune(self) -> None:
        self._projects = {x: self._projects[x] for x in self._mains.values()}

    def with_file(self, file: str) -> list[Project]:
        return [project for project in self._projects.values() if file in project.files]

    def users_of(self, file: str) -> list[str]:
        """The open files whose projects read a file."""
        return [user for user, main in self._mains.items() if file in self._projects[main].files]

    def marks(self) -> Iterator[Mark]:
        """Each once, though two documents may share a chapter."""
        return iter(dict.fromkeys(x for project in self._projects.values() for x in project.marks))
