"""Which documents a folder or an archive holds, and what looks as if it is wrongly left out."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pacproof.proofs.loading.finding import files_below, is_latex, why_left_out
from pacproof.proofs.model.errors import TheoremError
from pacproof.tex.document import read_document
from pacproof.tex.document.archives import is_archive, members
from pacproof.tex.document.lexer import ANNOTATION
from pacproof.tex.document.sources import read_bytes, text_of
from pacproof.tex.main_files import is_readme, main_files

MAX_DOCUMENTS = 500
MAX_ARCHIVED_BYTES = 50_000_000

_MAIN = re.compile(r"(?m)^[^%\n]*\\(document(class|style)|begin\s*\{document\})")
_NEAR_ANNOTATION = re.compile(r"%\s*pa[ck]+[ _-]?pro+f+", re.IGNORECASE)
_SUFFIXES = (".tex", ".ltx", ".latex")
_MOST_BYTES = 50_000_000


class _Reach(NamedTuple):
    files: set[str]
    chapters: set[str]
    """Those whose text it holds. A subfile reads its main file too, but only the preamble."""


def documents_in(folder: str) -> list[str]:
    """The main files of the documents that have an annotation.

    An annotated file that no main file reaches is a document by itself.
    """
    texts = {path: _text(path) for path in _files(folder) if is_latex(path)}
    mains = [path for path, text in texts.items() if _MAIN.search(text)]
    reach = {main: _reach(main) for main in mains}
    inner = {file for found in reach.values() for file in found.chapters}
    return [
        path
        for path, text in texts.items()
        if os.path.realpath(path) not in inner
        and any(map(ANNOTATION.search, map(_text, reach[path].files) if path in reach else [text]))
    ]


def papers_in(folder: str) -> dict[str, str]:
    """Whatever the annotations: each main file with no cause, and other documents with theirs."""
    paths = _files(folder)
    texts = {path: _text(path) for path in paths if is_latex(path)}
    documents = {path: text for path, text in texts.items() if _MAIN.search(text)}
    return main_files(documents, {path: _text(path) for path in paths if is_readme(path)})


def _files(folder: str) -> list[str]:
    """Without the hidden ones, such as those that macOS adds to a zip."""
    if is_archive(folder):
        hidden = re.compile(r"[\\/](\.|__MACOSX[\\/])")
        found = [path for path in members(folder) if not hidden.search(path, len(folder) - 1)]
        _check_size(folder, filter(is_latex, found))
        return found
    paths = (path for path, _ in files_below(folder) if os.path.basename(path)[0] != ".")
    return list(filter(os.path.isfile, paths))


def _check_size(archive: str, paths: Iterable[str]) -> None:
    """Each document is read in full, to find out which is the paper."""
    documents = characters = 0
    for text in map(_text, paths):
        characters += len(text)
        documents += bool(_MAIN.search(text))
        if documents > MAX_DOCUMENTS or characters > MAX_ARCHIVED_BYTES:
            most = f"{MAX_DOCUMENTS} documents or {MAX_ARCHIVED_BYTES // 10**6} MB of LaTeX"
            raise TheoremError(f"{archive} has more than {most}: unpack it, and name the paper")


def left_out(folder: str, taken: Collection[str], cause: str = "") -> Iterator[tuple[str, str]]:
    """Each file that looks like a theorem or an annotated document and is not `taken`, and why."""
    found = [
        (path, reason)
        for path, own in files_below(folder, passed_over=True)
        if os.path.abspath(path) not in taken and (reason := reason_left_out(path, cause or own))
    ]
    documents = filter(is_latex, taken) if found else ()
    reached = {file for document in documents for file in _reach(document).files}
    return ((path, reason) for path, reason in found if os.path.realpath(path) not in reached)


def reason_left_out(path: str, cause: str = "") -> str:
    """As `why_left_out`, for LaTeX too. A document may still include the file."""
    if not (path.lower().endswith(_SUFFIXES) and os.path.isfile(path)):
        return why_left_out(path, cause)
    with suppress(TheoremError):
        text = _text(path)
        if not ANNOTATION.search(text):
            misspelt = not cause and _NEAR_ANNOTATION.search(text)
            return "none of its comments begins with `% pacproof:`" if misspelt else ""
        if os.path.basename(path)[0] == ".":
            return cause or "its name begins with ."
        return cause or ("" if is_latex(path) else "its name does not end in .tex")
    return ""


def _reach(main: str) -> _Reach:
    own = os.path.realpath(main)
    with suppress(TheoremError):  # which loading it will raise again, if it is wanted
        document = read_document(main)
        files, chapters = (map(os.path.realpath, x) for x in (document.files, document.chapters))
        return _Reach(set(files), set(chapters) - {own})
    return _Reach({own}, set())


def _text(path: str) -> str:
    """One that is too large or is not text is still known for a document, and then refused."""
    return text_of(read_bytes(path, _MOST_BYTES)).replace("\0", "")
