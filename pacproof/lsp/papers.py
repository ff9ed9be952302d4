"""The process that checks papers. It lives through many edits, and so stays warm."""

from __future__ import annotations

import _thread
import gc
import importlib
import os
import signal
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread

from pacproof.defaults import Defaults, defaults_for
from pacproof.lemmas import bundled
from pacproof.lsp.messages import Begun, Finished, Found, GaveUp, Report, Request
from pacproof.lsp.nearest_first import NearestFirst, Progress
from pacproof.lsp.spans import Texts
from pacproof.lsp.verdicts import Marker, failure_marks, remark
from pacproof.lsp.workers import Workers
from pacproof.proofs.checking.run import TIMEOUT
from pacproof.proofs.checking.tasks import SEARCH
from pacproof.proofs.loading.finding import is_latex
from pacproof.proofs.model.place import Place
from pacproof.report.wording.grounds import Grounds
from pacproof.runtime.cache import Cache
from pacproof.runtime.files import decode
from pacproof.runtime.schedule import Schedule
from pacproof.runtime.store import Store, user_folder
from pacproof.tex.document import read_document
from pacproof.tex.document.sources import SOUGHT, UNSAVED
from pacproof.tex.projects import declared_main, including_main
from pacproof.tex.theorems import Scopes

_WHOLE = -1
"""The scope of what is said about a document itself."""


class _Outdated(BaseException):
    """A newer request has come."""


def serve(connection: Connection) -> None:
    checker = _Checker(connection)
    # Every worker is forked with these, and the first edit does not wait for them.
    for module in SEARCH:
        importlib.import_module(module)
    bundled()
    decode(b"")
    gc.freeze()
    gc.set_threshold(1_000_000, 2, 2)
    with closing(checker.workers):
        checker.serve()


class _Checker:
    _request: Request

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._inbox: SimpleQueue[Request | None] = SimpleQueue()
        self._is_reading = self._is_untidy = False
        self._mains: dict[tuple[str, int], str | None] = {}
        self.workers = Workers(self._pause, lambda undecided: self._tell(GaveUp(undecided)))
        signal.signal(signal.SIGINT, lambda *_: self._pause() if self._is_reading else None)
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._inbox.put(self._connection.recv())
                _thread.interrupt_main()
        self._inbox.put(None)

    def _pause(self) -> None:
        if not self._inbox.empty():
            raise _Outdated

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """For work that a newer request may end at any point, as it alters nothing that lasts."""
        self._pause()
        self._is_reading = True
        try:
            yield
        finally:
            self._is_reading = False

    def _collect(self) -> None:
        """What the last request has left, once."""
        if self._is_untidy:
            self._is_untidy = False
            gc.collect()

    def _tell(self, report: Report) -> None:
        self._connection.send((self._request.number, report))

    def serve(self) -> None:
        while request := self._inbox.get():
            self._request = request
            self.workers.undecided |= request.undecided
            # Collecting waits for the first answer, unless the author never stops typing.
            self._is_untidy = True
            SOUGHT.clear()
            UNSAVED.clear()
            UNSAVED.update(request.buffers)
            try:
                checked: set[str] = set()
                for path, line in request.wanted.items():
                    main = self._check(Place(path, line + 1), checked)
                    self._tell(Finished(path, main))
                    checked.add(main)
                self._collect()
            except _Outdated:
                self._is_reading = False
                self.workers.abandon()

    def _check(self, edit: Place, checked: Container[str]) -> str:
        """The document of which a file is a part. It returns the main file of that."""
        file, texts = edit.file, Texts(self._request.encoding)
        begun = Begun(file, file, frozenset([file]))
        try:
            with self._reading():
                main = self._main_of(file)
                if main is None or main in checked:
                    return main or file
                begun = Begun(file, main, frozenset([main, file]))
                defaults = defaults_for(main)
                scopes = Scopes(read_document(main, defaults.preambles), main)
            labels = (x for scope in scopes.document.scopes for x in scope.labels if x)
            files = begun.files.union(map(os.path.realpath, scopes.document.files))
            # A chapter that stood alone may just have been included.
            self._mains = {
                k: x or (main if k[0] in files else None) for k, x in self._mains.items()
            }
            self._tell(Begun(file, main, files, tuple(labels), is_whole=True))
            self._check_scopes(main, scopes, edit, defaults, texts)
        except ConnectionError:
            raise
        except Exception as error:
            # As for the command, a document with bad input has no verdicts.
            self.workers.abandon()
            self._tell(begun)
            self._tell(Found(begun.main, _WHOLE, failure_marks(error, file, texts)))
        return begun.main

    def _main_of(self, path: str) -> str | None:
        """A package that no document reads has none."""
        if is_latex(path) and (main := declared_main(path)):
            return main
        key = path, self._request.saves
        if key not in self._mains:
            self._mains = {k: main for k, main in self._mains.items() if k[1] == key[1]}
            self._mains[key] = including_main(path, defaults_for(path))
        return self._mains[key] or (path if is_latex(path) else None)

    def _check_scopes(
        self, main: str, scopes: Scopes, edit: Place, defaults: Defaults, texts: Texts
    ) -> None:
        notes = [remark(texts, place, text, "note") for place, text in scopes.document.warnings]
        self._tell(Found(main, _WHOLE, tuple(notes)))

        def report(progress: Progress) -> None:
            part, proof, results, premises = progress
            self._pause()
            marks = Marker(proof, texts, Grounds(premises), defaults.strict).marks(results)
            warnings = proof.draft.warnings if proof.draft else ()
            notes = (remark(texts, proof.place, text, "note") for text in warnings)
            self._tell(Found(main, part, (*marks, *notes)))
            self._collect()

        timeout = defaults.timeout or TIMEOUT
        self.workers.allow(timeout)
        cache = Cache(Store(folder), timeout) if (folder := user_folder()) else None
        with closing(Schedule(self.workers, None, cache)) as schedule:
            NearestFirst(schedule, scopes, edit, report).check()
