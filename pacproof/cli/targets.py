"""From ``NAME|PATH...`` and ``--all`` to checked theorems."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import click

from pacproof.cli.conventions import warn

if TYPE_CHECKING:
    from pacproof.proofs.model.proof import Proof
    from pacproof.proofs.model.results import TheoremResult


def files_of(target: str) -> list[str]:
    """In a folder: the theorem files and annotated documents, or failing both, the main files.

    An archive is like a folder, but its Python files are never run.
    """
    return [path for path, cause in _candidates(target).items() if not cause]


def _candidates(target: str) -> dict[str, str]:
    """Each with the cause, if it is a document that is not taken for a main file."""
    from pacproof.lemmas import files
    from pacproof.proofs.loading.finding import bundled, find, is_latex
    from pacproof.proofs.model.errors import TheoremError

    named = bundled() | files()
    if target in named or (target.endswith(".py") and not os.path.isdir(target)):
        return dict.fromkeys(find(target, named), "")
    from pacproof.tex.document.archives import archive_around, is_archive
    from pacproof.tex.finding import documents_in, papers_in

    if is_latex(target) and archive_around(target):
        return {target: ""}
    packed = is_archive(target)
    found = [] if packed else find(target, named)
    if not (packed or os.path.isdir(target)):
        return dict.fromkeys(found, "")
    documents = dict.fromkeys([*found, *documents_in(target)], "") or papers_in(target)
    if packed and not documents:
        cause = "it has no .tex file with \\documentclass"
        raise TheoremError(f"found no LaTeX document in {target}: {cause}")
    return documents


def _name_left_out(target: str, taken: Collection[str]) -> None:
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
    candidates = {target: _candidates(target) for target in targets}
    files = {t: [p for p, cause in found.items() if not cause] for t, found in candidates.items()}
    taken = {os.path.abspath(path) for paths in files.values() for path in paths}
    for target, paths in files.items():
        if os.path.isdir(target):
            _name_left_out(target, taken)
        others = (x for x in candidates[target].items() if os.path.abspath(x[0]) not in taken)
        warn(f"{path} is not checked: {cause}" for path, cause in others)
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
