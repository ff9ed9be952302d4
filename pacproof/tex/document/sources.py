"""One stream of unexpanded tokens from a file and the files that it includes."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain, islice, takewhile

from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.place import Place
from pacproof.runtime.files import decode
from pacproof.tex.document.archives import archive_around, member
from pacproof.tex.document.lexer import PARAGRAPH, Source, SourceToken, hidden_annotations, written
from pacproof.tex.document.parts import DisplayLink

MAX_FILE_BYTES = 10_000_000
MAX_CHARACTERS = 30_000_000
MAX_INCLUSIONS = 5_000
MAX_SCANNED_IN_VAIN = 3_000_000  # tokens, in search of a closer that never comes
_LOOKAHEAD = 300  # tokens
LATEX_SUFFIXES = (".tex", ".sty", ".cls", ".ltx", ".def")

UNSAVED: dict[str, str] = {}
"""The text that an editor holds of some files, by their real paths. It is read in their place."""
SOUGHT: set[str] = set()
"""Each path that was read or looked for. A file that changes or appears there alters a document."""


def exists(path: str) -> bool:
    SOUGHT.add(path)
    return _unsaved(path) is not None or (os.path.exists(path) and not os.path.isdir(path))


def _unsaved(path: str) -> str | None:
    return UNSAVED.get(os.path.realpath(path)) if UNSAVED and "\0" not in path else None


def read_bytes(path: str, most: int, place: Place | None = None) -> bytes:
    """The start of a file, which may be in an archive."""
    SOUGHT.add(path)
    if (text := _unsaved(path)) is not None:
        return text.encode(errors="replace")[:most]
    if archive := archive_around(path):
        if (data := member(archive, path)) is None:
            raise TheoremError(f"there is no file {path}", place)
        return data[:most]
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise TheoremError(f"{path} is not a regular file", place)
        with open(path, "rb") as file:
            return file.read(most)
    except OSError as error:
        raise TheoremError(f"cannot read {path}: {error.strerror}", place) from error


def read_text(path: str, place: Place | None = None) -> str:
    data = read_bytes(path, MAX_FILE_BYTES + 1, place)
    if len(data) > MAX_FILE_BYTES:
        raise TheoremError(f"{path} is larger than {MAX_FILE_BYTES // 10**6} MB", place)
    if "\0" in (text := text_of(data)):
        raise TheoremError(f"{path} is not a text file", place)
    return text


def text_of(data: bytes) -> str:
    """With one kind of line end."""
    return re.sub(r"\r\n?", "\n", decode(data).text)


class Stream:
    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.pending: list[SourceToken] = []  # to be read first, from the end
        self.files: dict[str, None] = {}
        self.warnings: list[tuple[Place, str]] = []
        self.chapters: dict[str, None] = {}
        self.unread: list[DisplayLink] = []
        self.spent: set[SourceToken] = set()  # annotations that were used before they were reached
        self.installed: list[tuple[str, str]] = []  # packages just asked for, with their options
        self.in_preamble = False
        self.characters = 0
        self.progress = 0  # grows whenever a token comes from a file
        self._suspended: list[list[SourceToken]] = []
        self._inclusions = self._in_vain = 0

    def open(self, path: str, place: Place | None = None, package: bool = False) -> None:
        path = os.path.abspath(path)
        reading = [os.path.realpath(source.file) for source in self.sources]
        if (real := os.path.realpath(path)) in reading:
            circle = [*(source.file for source in self.sources[reading.index(real) :]), path]
            names = " -> ".join(map(os.path.basename, circle))
            raise TheoremError(f"these files include each other in a circle: {names}", place)
        text = read_text(path, place)
        self._inclusions += 1
        self.characters += len(text)
        if self._inclusions > MAX_INCLUSIONS or self.characters > MAX_CHARACTERS:
            raise TheoremError(f"the document grows too large on including {path}", place)
        self.files[path] = None
        cause = "this annotation is not read, because another % stands before it"
        self.warnings += ((Place(path, line), cause) for line in hidden_annotations(text))
        source = Source(text, path, package=package or self.in_package)
        source.at_is_letter |= bool(self.sources) and self.sources[-1].at_is_letter
        source.imported = self.sources[-1].imported if self.sources else ()
        if not source.package:
            self.chapters[path] = None
        self.enter(source)

    def miss(self, token: SourceToken, command: str, cause: str) -> None:
        """Take note that text of the document, which `command` stands for, is not read."""
        if not self.in_package:
            self.warnings.append((token.place, cause))
            self.unread.append(DisplayLink(command, "", "", token.place, True, None, cause))

    def enter(self, source: Source) -> None:
        self._suspended.append(self.pending)
        self.pending = []
        self.sources.append(source)

    def find(self, names: Sequence[str], folder: str = "", relative: bool = False) -> str | None:
        """Look where LaTeX runs, then beside the files being read, then above the first.

        Within an \\import, its folder comes before all those. An archive sees only its members.
        """
        folders = [os.path.dirname(source.file) for source in self.sources] or [os.getcwd()]
        folders = [folders[0], *reversed(folders[1:]), os.path.dirname(folders[0])]
        imported = self.sources[-1].imported if self.sources else ()
        if relative:
            folders.insert(0, folders[min(1, len(folders) - 2)])
        folders = [*imported, *folders] if relative or not folder else [*folders, *imported]
        paths = (os.path.join(base, folder, name) for name in names for base in folders)
        if self.sources and (archive := archive_around(self.sources[0].file)):
            return next((p for p in paths if member(archive, p) is not None), None)
        return next(filter(exists, paths), None)

    @property
    def in_package(self) -> bool:
        return bool(self.sources) and self.sources[-1].package

    @property
    def source(self) -> Source | None:
        """The file, if the next token will come straight from it."""
        return self.sources[-1] if self.sources and not self.pending else None

    def next(self) -> SourceToken | None:
        """The next token of the current file; an argument never runs on into another."""
        if self.pending:
            return self.pending.pop()
        token = self.sources[-1].next() if self.sources else None
        self.progress += token is not None
        return token

    def ahead(self) -> Iterator[SourceToken]:
        """The next tokens, left as they are, since a \\verb among them changes how they are cut."""
        rest = iter(copy(self.sources[-1]).next, None) if self.sources else ()
        return islice(chain(reversed(self.pending), rest), _LOOKAHEAD)

    def annotation_beside(self, token: SourceToken) -> SourceToken | None:
        """The one at the end of its line."""
        line = takewhile(lambda each: each.line <= token.line, self.ahead())
        return next(
            (each for each in line if each.text[0] == "%" and each[1:3] == token[1:3]), None
        )

    def leave(self) -> bool:
        """Go back to the file that included the current one. False when there is no file."""
        if not self.sources:
            return False
        self.sources.pop()
        self.pending = self._suspended.pop()
        return True

    def push(self, tokens: Sequence[SourceToken]) -> None:
        self.pending.extend(reversed(tokens))

    def take(self, text: str, spaces: bool = True) -> bool:
        """Consume the next token if it is this one."""
        seen = []
        while token := self.next():
            if token.text == text:
                return True
            seen.append(token)
            if not spaces or token.text != " ":
                break
        self.push(seen)
        return False

    def argument(self, braces: bool = False) -> list[SourceToken]:
        """One token, or a group with its braces if asked for. Annotations before it are kept."""
        notes: list[SourceToken] = []
        tokens: list[SourceToken] = []
        while token := self.next():
            if token.text[0] == "%":
                notes.append(token)
            elif token.text == "{":
                inside = self._scan("}")
                if inside is None:
                    self.pending.append(token)
                elif braces:
                    tokens = [token, *inside, *(inside or [token])[-1].spelled("}")]
                else:
                    tokens = inside
                break
            elif token.text == "}":
                self.pending.append(token)
                break
            elif token.text != " ":
                tokens = [token]
                break
        self.push(notes)
        return tokens

    def optional(self) -> list[SourceToken] | None:
        return self.until("]") if self.take("[") else None

    def name(self) -> str:
        return written(self.argument())

    def until(self, closer: str) -> list[SourceToken]:
        """The tokens before a closer outside braces. Nothing is consumed if it never comes."""
        return self._scan(closer) or []

    def between(self, opener: str, closer: str) -> list[SourceToken] | None:
        """An optional argument as xparse takes it, in which its own brackets may be nested."""
        first = next((token for token in self.ahead() if token.text != " "), None)
        if first is None or first.text != opener or not self.take(opener):
            return None
        if (inside := self._scan(closer, opener)) is None:
            self.push([first])
        return inside

    def _scan(self, closer: str, opener: str = "") -> list[SourceToken] | None:
        tokens: list[SourceToken] = []
        depth = nested = 0
        while token := self.next():
            text = token.text
            if text == closer and not depth and not nested:
                return tokens
            tokens.append(token)
            nested += 0 if depth else (text == opener) - (text == closer)
            depth += (text == "{") - (text == "}")
            if depth < 0 or ((opener or closer == "]") and text == PARAGRAPH and not depth):
                break
        if closer == "}" and tokens and not self.in_package:
            self.warnings.append((tokens[0].place, "a { is never closed"))
        self.give_back(tokens, closer)
        return None

    def give_back(self, tokens: list[SourceToken], closer: str) -> None:
        """What was read in search of a closer that did not come."""
        self._in_vain += len(tokens)
        if self._in_vain > MAX_SCANNED_IN_VAIN and tokens:
            raise TheoremError(f"too many brackets lack their {closer}", tokens[0].place)
        self.push(tokens)
