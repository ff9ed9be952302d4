"""Which document a file is a part of. Alone, a chapter would lack macros and hypotheses."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pacproof.defaults import Defaults
from pacproof.proofs.loading.finding import files_below, is_latex
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.tex.document import read_document
from pacproof.tex.document.sources import UNSAVED, exists, read_text

_ROOT = re.compile(r"(?im)^[ \t]*%+ *! *TeX +root *= *\"?(.*?)\"?[ \t]*$")
_CLASS = re.compile(r"(?m)^[^%\n]*\\document(?:class|style)\s*(?:\[[^\]]*\])?\s*\{(\w*)")
_INCLUDED_CLASSES = ("subfiles", "standalone")
_LEVELS = 4
"""Folders in which a main file is sought: the chapter's own, and those above it."""


def declared_main(path: str) -> str | None:
    """The one that a file names in ``% !TEX root``, or itself if it is a whole document."""
    text = read_text(path)
    if (root := _ROOT.search(text, 0, 2000)) and root[1]:
        named = os.path.normpath(os.path.join(os.path.dirname(path), root[1]))
        if main := next(filter(exists, (named, f"{named}.tex")), None):
            return os.path.realpath(main)
        place = Place(path, text.count("\n", 0, root.end()) + 1)
        raise TheoremError(f"there is no file {root[1]}, which is named as the root", place)
    return path if _is_whole(text) else None


def including_main(path: str, defaults: Defaults) -> str | None:
    """The first document that reads a file: of the project's `files`, the nearby, or the open."""
    if path in map(os.path.realpath, defaults.preambles):
        return None
    for main in dict.fromkeys(map(os.path.realpath, _candidates(path, defaults))):
        with suppress(TheoremError):
            is_document = main != path and _is_whole(text := read_text(main))
            if is_document and _reads(main, text, path, defaults):
                return main
    return None


def _is_whole(text: str) -> bool:
    found = _CLASS.search(text)
    return found is not None and found[1] not in _INCLUDED_CLASSES


def _candidates(path: str, defaults: Defaults) -> Iterator[str]:
    for named in defaults.files:
        below = (file for file, _ in files_below(named)) if os.path.isdir(named) else [named]
        yield from filter(is_latex, below)
    for folder in list(Path(path).parents)[:_LEVELS]:
        with suppress(OSError):
            names = sorted(filter(is_latex, os.listdir(folder)), key=lambda n: (n != "main.tex", n))
            yield from (str(folder / name) for name in names if name[0] != ".")
    yield from filter(is_latex, UNSAVED)


def _reads(main: str, text: str, path: str, defaults: Defaults) -> bool:
    try:
        return path in map(os.path.realpath, read_document(main, defaults.preambles).files)
    except TheoremError as error:
        # It breaks off, perhaps before it gets there. Its error is then all that is to be said.
        is_blamed = error.place and os.path.realpath(error.place.file) == path
        folder = os.path.relpath(path, os.path.dirname(main)).split(os.sep)[0]
        names = "|".join(map(re.escape, (Path(path).stem, folder)))
        return bool(is_blamed or re.search(rf"[{{/ ]({names})(\.tex|[}}/])", text))
