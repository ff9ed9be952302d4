"""From ``NAME|PATH...`` and ``--all`` to checked theorems."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pacproof.proofs.model.proof import Proof
    from pacproof.proofs.model.results import TheoremResult


def files_of(target: str) -> list[str]:
    """In a folder: the theorem files and annotated documents, or failing both, any documents."""
    from pacproof.lemmas import files
    from pacproof.proofs.loading.finding import bundled, find

    named = bundled() | files()
    found = find(target, named)
    if target in named or not os.path.isdir(target):
        return found
    from pacproof.tex.finding import documents_in

    return [*found, *documents_in(target)] or documents_in(target, annotated=False)


def _name_left_out(target: str, taken: Collection[str]) -> None:
    from pacproof.cli.conventions import warn
    from pacproof.lemmas import files
    from pacproof.proofs.loading.finding import bundled
    from pacproof.tex.finding import left_out

    if target in bundled() | files():
        warn([f"{target} means the bundled theorem: for the folder, write .{os.sep}{target}"])
    else:
        warn(f"{path} is not checked: {cause}" for path, cause in left_out(target, taken))


def loaded(targets: Sequence[str], everything: bool, preambles: Sequence[str] = ()) -> list[Proof]:
    from pacproof.proofs.loading.finding import bundled, is_latex
    from pacproof.proofs.loading.theorem_files import load_file, with_steps
    from pacproof.proofs.model.errors import TheoremError

    if not targets and not everything:
        raise click.UsageError("Name a theorem or a file, or give --all. See: pacproof list")
    proofs = [load_file(path).proof for path in bundled().values()] if everything else []
    documents: dict[str, list[Proof]] = {}
    files = {target: files_of(target) for target in targets}
    taken = {os.path.abspath(path) for paths in files.values() for path in paths}
    for target, paths in files.items():
        if os.path.isdir(target):
            _name_left_out(target, taken)
        found = []
        for path in paths:
            if not is_latex(path):
                found.append(load_file(path).proof)
                continue
            if os.path.abspath(path) not in documents:
                documents[os.path.abspath(path)] = _document(path, preambles)
            found += documents[os.path.abspath(path)]
        if not found:
            lacking = "theorem files" if os.path.isdir(target) else "displayed relation to check"
            raise TheoremError(f"found no {lacking} in {target}")
        proofs += found
    return list(dict.fromkeys(map(with_steps, proofs)))


def _document(path: str, preambles: Sequence[str]) -> list[Proof]:
    from pacproof.report.terminal.styles import printable
    from pacproof.tex.loading import load_document

    proofs, warnings = load_document(path, preambles)
    own = ((p.place, warning) for p in proofs if p.draft for warning in p.draft.warnings)
    for place, warning in (*warnings, *own):
        print(printable(f"{place}: warning: {warning}"), file=sys.stderr)
    return proofs


def checked(
    proofs: Sequence[Proof], timeout: float, jobs: int | None, cache: bool = True
) -> Generator[TheoremResult, None, None]:
    """Each result as it is ready. Closing the generator stops the workers."""
    from pacproof.lemmas import library
    from pacproof.proofs.checking import run as checking
    from pacproof.report.terminal.styles import ProgressLine

    with (
        ProgressLine() as progress,
        closing(
            checking.check(
                proofs, library, timeout=timeout, jobs=jobs, progress=progress, cache=cache
            )
        ) as run,
    ):
        for result in run:
            progress.clear()
            yield result
