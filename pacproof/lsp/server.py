"""The language server: the editor's messages go to the session, and its marks to the editor."""

from __future__ import annotations

import logging
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from threading import Event
from typing import Any, cast

from lsprotocol import types as lsp
from pygls.exceptions import FeatureRequestError
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from pacproof.controls import printable
from pacproof.defaults import OWN_FILE, SHARED_FILE
from pacproof.lsp.completion import offers
from pacproof.lsp.marks import Fix, Mark, Point, Span, lines_of, units
from pacproof.lsp.session import Session
from pacproof.lsp.transport import Protocol, Reader, private_streams
from pacproof.runtime.processes import uninterrupted
from pacproof.tex.document.sources import LATEX_SUFFIXES

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
_WATCHED = (*(f"**/*{x}" for x in LATEX_SUFFIXES), f"**/{OWN_FILE}", f"**/{SHARED_FILE}")


def serve(trusted: Sequence[str], version: str) -> int:
    """Until the editor says to exit, or goes away. It returns the protocol's exit code."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    incoming, outgoing = private_streams()
    server = Server(trusted, version)
    server.protocol.set_writer(StdoutWriter(outgoing))
    try:
        run(Event(), Reader(incoming), server.protocol, error_handler=server.report_server_error)
    except SystemExit as stop:
        return int(stop.code or 0)
    finally:
        with server.lock, uninterrupted():
            server.session.end()
    return 0


class Server(LanguageServer):
    def __init__(self, trusted: Sequence[str], version: str) -> None:
        # With whole texts, no difference in counting characters can garble a buffer.
        super().__init__("pacproof", version, lsp.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.lock = cast(Protocol, self.protocol).lock
        self.session = Session(trusted, self.lock, self._show, self._warn)
        self._uris: dict[str, str] = {}
        """Of the open files, as the editor spells them."""
        self._published: dict[str, list[Mark]] = {}
        self._hints: set[tuple[Span, str]] = set()
        self._tokens = count(1)
        self._progress: _Progress | None = None
        completing = lsp.CompletionOptions(trigger_characters=[":"])
        fixing = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix])
        handlers: dict[str, tuple[Any, Any]] = {
            lsp.INITIALIZED: (self._initialized, None),
            lsp.SHUTDOWN: (lambda _: self.session.end(), None),
            lsp.TEXT_DOCUMENT_DID_OPEN: (self._opened, None),
            lsp.TEXT_DOCUMENT_DID_CHANGE: (self._edited, None),
            lsp.TEXT_DOCUMENT_DID_SAVE: (self._saved, lsp.SaveOptions(include_text=False)),
            lsp.TEXT_DOCUMENT_DID_CLOSE: (self._closed, None),
            lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES: (self._changed_on_disk, None),
            lsp.TEXT_DOCUMENT_HOVER: (self._hover, None),
            lsp.TEXT_DOCUMENT_INLAY_HINT: (self._inlay_hints, None),
            lsp.TEXT_DOCUMENT_CODE_ACTION: (self._fixes, fixing),
            lsp.TEXT_DOCUMENT_COMPLETION: (self._completions, completing),
        }
        for method, (handler, options) in handlers.items():
            self.feature(method, options)(_as_function(handler))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """In the editor's log: there is nothing that its user could do about it."""
        if source is FeatureRequestError:  # the response has said it
            return
        with self.lock, suppress(OSError):
            text = printable(f"a message was not handled: {error!r}")
            self.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, text))

    def _can(self, capability: str) -> Any:
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def _initialized(self, params: lsp.InitializedParams) -> None:
        encoding = self.workspace.position_encoding
        self.session.encoding = getattr(encoding, "value", encoding) or "utf-16"
        if self._can("workspace.did_change_watched_files.dynamic_registration"):
            options = {"watchers": [{"globPattern": pattern} for pattern in _WATCHED]}
            wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(lsp.RegistrationParams([wish]))

    def _opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        if file := _file(params.text_document.uri):
            self._uris[file] = params.text_document.uri
            self._published.pop(file, None)
            self.session.open(file, params.text_document.text)

    def _edited(self, params: lsp.DidChangeTextDocumentParams) -> None:
        if (file := _file(uri := params.text_document.uri)) in self._uris:
            self.session.edit(file, self.workspace.get_text_document(uri).source)

    def _saved(self, params: lsp.DidSaveTextDocumentParams) -> None:
        if (file := _file(params.text_document.uri)) in self._uris:
            self.session.save(file)

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if (file := _file(params.text_document.uri)) in self._uris:
            self.session.close(file)
            del self._uris[file]

    def _changed_on_disk(self, params: lsp.DidChangeWatchedFilesParams) -> None:
        files = {_file(change.uri) for change in params.changes}
        if any(f not in self._uris or f.endswith(".toml") for f in files):
            self.session.notice_disk()

    def _marks_at(self, uri: str, start: lsp.Position, end: lsp.Position) -> list[Mark]:
        span = Span(_file(uri), Point(start.line, start.character), Point(end.line, end.character))
        return [mark for mark in self.session.board.marks() if mark.span.touches(span)]

    def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        marks = self._marks_at(params.text_document.uri, params.position, params.position)
        mark = max((x for x in marks if x.hover), key=lambda x: x.span.start, default=None)
        if mark is None:
            return None
        if lsp.MarkupKind.Markdown in (self._can("text_document.hover.content_format") or ()):
            # A block of code is the one place where every editor shows LaTeX as it is.
            fence = "`" * max([3, *(len(x) + 1 for x in re.findall("`+", mark.hover))])
            text = f"pacproof: **{mark.word}**\n\n{fence}text\n{mark.hover}\n{fence}"
            return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), _range(mark.span))
        text = f"pacproof: {mark.word}\n{mark.hover}"
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text), _range(mark.span))

    def _inlay_hints(self, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
        marks = self._marks_at(params.text_document.uri, params.range.start, params.range.end)
        hints = sorted({(mark.span.end, mark.hint) for mark in marks if mark.hint})
        return [lsp.InlayHint(lsp.Position(*end), hint, padding_left=True) for end, hint in hints]

    def _fixes(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        """Those of the links at the cursor, or else on its line."""
        uri, start, end = params.text_document.uri, params.range.start, params.range.end
        if lsp.CodeActionKind.QuickFix not in (
            params.context.only or [lsp.CodeActionKind.QuickFix]
        ):
            return []
        whole_lines = lsp.Position(start.line, 0), lsp.Position(end.line, 2**31 - 1)
        marks = [mark for mark in self._marks_at(uri, start, end) if mark.fixes]
        offered = {fix: x for x in marks or self._marks_at(uri, *whole_lines) for fix in x.fixes}
        return [
            lsp.CodeAction(
                fix.title,
                lsp.CodeActionKind.QuickFix,
                [_diagnostic(mark)] if mark.severity else None,
                edit=self._edit(fix),
            )
            for fix, mark in offered.items()
        ]

    def _edit(self, fix: Fix) -> lsp.WorkspaceEdit:
        ending = re.search(r"\r\n?|\n", self.session.buffers.get(fix.span.file, ""))
        edit = lsp.TextEdit(_range(fix.span), fix.text.replace("\n", ending[0] if ending else "\n"))
        return lsp.WorkspaceEdit(changes={self._uri(fix.span.file): [edit]})

    def _completions(self, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        file, at, encoding = _file(params.text_document.uri), params.position, self.session.encoding
        if not file.lower().endswith(LATEX_SUFFIXES):
            return []
        line = "".join(lines_of(self.session.buffers.get(file, ""))[at.line : at.line + 1])
        typed = line[: at.character]
        while units(typed, encoding) > at.character:
            typed = typed[:-1]
        labels = (x for project in self.session.board.with_file(file) for x in project.labels)
        return [
            lsp.CompletionItem(
                printable(text).strip(),
                kind=lsp.CompletionItemKind.Keyword
                if example
                else lsp.CompletionItemKind.Reference,
                detail=example or None,
                text_edit=lsp.TextEdit(
                    lsp.Range(lsp.Position(at.line, units(typed[:start], encoding)), at), text
                ),
            )
            for start, text, example in offers(typed, labels)
        ]

    def _uri(self, file: str) -> str:
        return self._uris.get(file) or from_fs_path(file) or file

    def _warn(self, text: str) -> None:
        with suppress(OSError):
            self.window_show_message(
                lsp.ShowMessageParams(lsp.MessageType.Warning, printable(text))
            )

    def _show(self) -> None:
        """Tell the editor whatever it has not been told."""
        marks = list(self.session.board.marks())
        with suppress(OSError):  # it has gone, and the end of its stream will end the server
            self._publish(marks)
            hints = {(mark.span, mark.hint) for mark in marks if mark.hint}
            if hints != self._hints and self._can("workspace.inlay_hint.refresh_support"):
                self.workspace_inlay_hint_refresh(None)
            self._hints = hints
            if (
                self.session.is_busy
                and not self._progress
                and self._can("window.work_done_progress")
            ):
                self._progress = _Progress(self, f"pacproof-{next(self._tokens)}")
            elif self._progress and not self.session.is_busy:
                self._progress.end()
                self._progress = None

    def _publish(self, marks: Sequence[Mark]) -> None:
        by_file: defaultdict[str, list[Mark]] = defaultdict(list)
        for mark in sorted(
            (x for x in marks if x.severity), key=lambda x: (x.span.start, x.message)
        ):
            by_file[mark.span.file].append(mark)
        for file in {*by_file, *self._published}:
            if by_file[file] != self._published.get(file, []):
                uri, diagnostics = self._uri(file), list(map(_diagnostic, by_file[file]))
                version = self.workspace.get_text_document(uri).version
                params = lsp.PublishDiagnosticsParams(uri, diagnostics, version)
                self.text_document_publish_diagnostics(params)
        self._published = {file: found for file, found in by_file.items() if found}


class _Progress:
    """That a check is under way. Nothing may be said with a token until the editor accepts it."""

    def __init__(self, server: Server, token: str) -> None:
        self._server, self._token = server, token
        self._accepted = server.window_work_done_progress_create(
            lsp.WorkDoneProgressCreateParams(token)
        )
        self._say(lsp.WorkDoneProgressBegin("Checking"))

    def end(self) -> None:
        self._say(lsp.WorkDoneProgressEnd())

    def _say(self, value: object) -> None:
        def say(accepted: Future[None]) -> None:
            if not (accepted.cancelled() or accepted.exception()):
                self._server.progress(lsp.ProgressParams(self._token, value))

        self._accepted.add_done_callback(say)


def _as_function(handler: Any) -> Any:
    """pygls sets attributes on a handler, which a bound method does not allow."""
    return lambda params: handler(params)


def _file(uri: str) -> str:
    """Nothing, for a buffer that has no name yet."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return os.path.realpath(path) if path and "\0" not in path else ""


def _range(span: Span) -> lsp.Range:
    return lsp.Range(lsp.Position(*span.start), lsp.Position(*span.end))


def _diagnostic(mark: Mark) -> lsp.Diagnostic:
    severity = _SEVERITIES[mark.severity or "note"]
    return lsp.Diagnostic(_range(mark.span), mark.message, severity, mark.word, source="pacproof")
