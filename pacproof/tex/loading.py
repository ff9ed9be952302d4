"""Loads a document as proofs. Nothing in it is ever run."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Step
from pacproof.tex.document import Document, DraftScope, read_document
from pacproof.tex.theorems import proofs_of

_READ: set[str] = set()


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Nearly all that reading makes is kept, so the collector would scan ever more in vain."""
    before = gc.get_threshold()
    gc.set_threshold(100_000, *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)


@_fewer_collections()
def load_document(
    path: str, preambles: Sequence[str] = ()
) -> tuple[list[Proof], Sequence[tuple[Place, str]]]:
    """Its proofs, and the warnings about its files."""
    _READ.update(map(os.path.abspath, (path, *preambles)))
    try:
        document = read_document(path, preambles)
    except TheoremError as error:
        _READ.update([error.place.file] if error.place else [])
        raise
    _READ.update(document.files)
    try:
        return [*proofs_of(document, path), *_unread(document, path)], document.warnings
    except TheoremError as error:  # a label, say, may be in a chapter that is missing
        notes = (f"{link.place}: {link.trouble}" for link in document.unread)
        excerpt = "\n".join([*error.excerpt.splitlines(), *notes])
        raise TheoremError(error.cause, error.place, excerpt) from None


def _unread(document: Document, path: str) -> Iterator[Proof]:
    """What was not read, as steps that stay open, annotated or not: so no command can pass it."""
    if links := document.unread:
        scope = DraftScope("Not read", "section", ("not-read",), links[0].place, (), (), (), links)
        for proof in proofs_of(
            replace(document, directives=(), scopes=(scope,), passages=(), other_scopes=()), path
        ):
            steps = (replace(e, tentative=False) for e in proof.entries if isinstance(e, Step))
            yield replace(proof, entries=tuple(steps))


def files_read() -> list[str]:
    return sorted(_READ)
