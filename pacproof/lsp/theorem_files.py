"""The process that runs a saved theorem file. It runs one, so that no module is ever seen stale."""

from __future__ import annotations

import os
import sys
from multiprocessing.connection import Connection

from pacproof.defaults import defaults_for
from pacproof.lemmas import library
from pacproof.lsp.marks import Mark
from pacproof.lsp.messages import Begun, Finished, Found, Request
from pacproof.lsp.spans import Texts
from pacproof.lsp.verdicts import Marker, failure_marks
from pacproof.proofs.checking.run import TIMEOUT, check
from pacproof.proofs.loading.theorem_files import files_read, load_file, with_steps
from pacproof.report.wording.grounds import Grounds


def serve(connection: Connection) -> None:
    request: Request = connection.recv()
    [path], texts = request.wanted, Texts(request.encoding)
    # A cached module is trusted for the whole second in which it was saved.
    sys.dont_write_bytecode = True
    try:
        marks = _marks(path, texts)
    except Exception as error:
        marks = failure_marks(error, path, texts)
    files = frozenset([path, *map(os.path.realpath, files_read())])
    for report in (Begun(path, path, files), Found(path, 0, marks), Finished(path, path)):
        connection.send((request.number, report))


def _marks(path: str, texts: Texts) -> tuple[Mark, ...]:
    texts.lines(path)  # before the check, during which it may be saved again
    timeout = defaults_for(path).timeout or TIMEOUT
    proof = with_steps(load_file(path).proof)
    [result] = check([proof], library, timeout=timeout)
    return Marker(proof, texts, Grounds([proof]), False).marks([*result.steps, *result.errata])
