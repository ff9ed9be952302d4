"""The lock in the current folder, and the part of it that a command's arguments speak for."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from pacproof.cli.targets import files_of
from pacproof.lemmas import files
from pacproof.proofs.loading.finding import bundled, is_latex
from pacproof.proofs.lock.file import FILE, Locked, place_in_lock, read_lock
from pacproof.proofs.lock.regressions import Regression, regressions
from pacproof.proofs.lock.snapshot import snapshot
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.results import TheoremResult
from pacproof.tex.document.archives import archive_around, is_archive, member

_BUNDLED, _LEMMA = "bundled:", "lemma:"


class ProjectLock:
    def __init__(self, targets: Sequence[str], everything: bool, *, required: bool) -> None:
        exists = os.path.exists(FILE)
        if required and not exists:
            raise TheoremError(f"there is no {FILE} in this folder: write one with pacproof lock")
        self.theorems = read_lock(FILE) if exists else {}
        self._library, self._lemmas = bundled(), files()
        # What comes with pacproof goes by name, since its place differs from machine to machine.
        self._named = {_BUNDLED + name: path for name, path in self._library.items()}
        self._named |= {_LEMMA + name: path for name, path in self._lemmas.items()}
        self._keys = {os.path.realpath(path): key for key, path in self._named.items()}
        missing = [key for key in self.theorems if not _has_theorem(self._file(key))]
        gone = {key for key in missing if everything and key.startswith(_BUNDLED)}
        self.targets: list[str] = []
        """Less those of which nothing is left to check."""
        for target in targets:
            lost = [key for key in missing if self._speaks_for(target, key)]
            gone.update(lost)
            if not lost or self._has_any(target):
                self.targets.append(target)
        self.gone = sorted(gone)
        self.nothing_left = bool(targets) and not self.targets and not everything

    def key(self, result: TheoremResult) -> str:
        if draft := result.proof.draft:
            return f"{self._key_of_file(draft.file)}#{draft.key}"
        return self._key_of_file(result.proof.place.file)

    def scopes_of(self, results: Sequence[TheoremResult]) -> list[str]:
        """The keys in the lock that belong to the documents of these results."""
        drafts = (result.proof.draft for result in results)
        documents = {self._key_of_file(draft.file) for draft in drafts if draft}
        return [key for key in self.theorems if _document(key) in documents]

    def _key_of_file(self, file: str) -> str:
        if key := self._keys.get(os.path.realpath(file)):
            return key
        folder, name = os.path.split(file)
        return Path(os.path.relpath(os.path.realpath(folder)), name).as_posix()

    def entry(self, result: TheoremResult) -> Locked:
        return snapshot(result, self._lemmas)

    def compare(self, results: Sequence[TheoremResult]) -> tuple[list[Regression], list[str]]:
        """What was lost, and the keys of the results that are not in the lock."""
        pairs = self._paired(results)
        gone = [*self.gone, *(key for key in self.scopes_of(results) if key not in pairs)]
        found = [regression for _, losses in pairs.values() for regression in losses]
        found += [Regression(k, "theorem gone", place_in_lock(FILE, k), k) for k in gone]
        paired = {id(result) for result, _ in pairs.values()}
        return found, [self.key(r) for r in results if r.binding and id(r) not in paired]

    def _paired(
        self, results: Sequence[TheoremResult]
    ) -> dict[str, tuple[TheoremResult, list[Regression]]]:
        """For each key in the lock, what answers for it now, and what that has lost.

        A lemma with no label is renumbered by one put before it, so any scope of the same
        document that has lost nothing of it answers for it first.
        """
        entries = {self.key(r): (r, self.entry(r)) for r in results if r.binding}
        pairs = {}

        def compared(key: str, now: str) -> tuple[TheoremResult, list[Regression]]:
            result, entry = entries[now]
            return result, regressions(key, result.proof, self.theorems[key], entry, self._entry_of)

        for key in (key for key in entries if key in self.theorems):
            pairs[key] = compared(key, key)
        intact = {key for key, (_, losses) in pairs.items() if not losses}
        for key in (key for key in self.scopes_of(results) if key not in intact):
            others = (k for k in entries if _document(k) == _document(key) and k not in intact)
            if moved := next((p for k in others if not (p := compared(key, k))[1]), None):
                pairs[key] = moved
        return pairs

    def _entry_of(self, file: str) -> Locked | None:
        return self.theorems.get(self._key_of_file(file))

    def _file(self, key: str) -> str:
        """Where the theorem is, or would be."""
        for prefix, known in ((_BUNDLED, self._library), (_LEMMA, self._lemmas)):
            if key.startswith(prefix) and known:
                folder = os.path.dirname(next(iter(known.values())))
                return self._named.get(key, os.path.join(folder, f"{key[len(prefix) :]}.py"))
        return _document(key) or key

    def _speaks_for(self, target: str, key: str) -> bool:
        if key in (_BUNDLED + target, _LEMMA + target):
            return True
        if target in self._library or target in self._lemmas:
            return False
        return Path(self._file(key)).resolve().is_relative_to(Path(target).resolve())

    def _has_any(self, target: str) -> bool:
        if not (os.path.isdir(target) or is_archive(target)):
            return _has_theorem(target)
        locked = (self._file(key) for key in self.theorems if self._speaks_for(target, key))
        return bool(files_of(target)) or any(map(_has_theorem, locked))


def _document(key: str) -> str:
    """The .tex file in the key of a scope."""
    found = re.match(r"(?is)(.*?\.tex)#", key)
    return found[1] if found else ""


def _has_theorem(path: str) -> bool:
    if archive := archive_around(path):
        try:
            return member(archive, path) is not None
        except TheoremError:  # which checking it will raise again, if it is asked for
            return True
    if is_latex(path):
        return os.path.isfile(path)
    try:
        source = Path(path).read_bytes()
    except (OSError, ValueError):
        return False
    return bool(re.search(rb"(?m)^[^#\n]*\bTheorem( *\(| as )", source))
