"""What goes wrong with a user's input, as opposed to with their mathematics."""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os.path import basename, dirname

from pacproof.controls import printable
from pacproof.proofs.model.place import Place, column, is_ours, strings_in_call
from pacproof.syntax.errors import FormulaError

_NOT_IN_MODULE = re.compile(r"cannot import name '(\w+)' from '")


class TheoremError(ValueError):
    """A theorem that cannot be found, run or understood."""

    def __init__(self, cause: str, place: Place | None = None, excerpt: str = "") -> None:
        super().__init__(cause)
        self.cause, self.place, self.excerpt = cause, place, excerpt

    def __str__(self) -> str:
        message = f"{self.place}: {self.cause}" if self.place else self.cause
        return "\n    ".join(map(printable, [message, *self.excerpt.splitlines()]))


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about a name that does not exist."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, sorted(known), n=1, cutoff=0.5)
    return f"; did you mean {nearest[0]}?" if nearest else ""


@contextmanager
def blamed_on(file: str) -> Iterator[None]:
    """Turn whatever the user's code in `file` raises into one message that shows their line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, TheoremError) and error.place:
            raise
        raise _located(error, file) from error


def _located(error: BaseException, file: str) -> TheoremError:
    place = _last_line(error, file)
    if isinstance(error, FormulaError):
        for literal, quote in strings_in_call(place):
            if literal == error.text and quote.column and "\n" not in literal:
                place = Place(quote.file, quote.line, quote.column + 1 + error.position)
                break
        return TheoremError(error.cause, place, error.caret() if error.text else _line(place))
    if isinstance(error, TheoremError):
        cause = error.cause
    elif isinstance(error, SyntaxError):
        place = Place(error.filename or file, error.lineno or 1, error.offset)
        cause = f"SyntaxError: {error.msg}"
    elif isinstance(error, ImportError | AttributeError) and "circular import" in str(error):
        cause = f"these files import each other in a circle: {' -> '.join(_importers(error))}"
    elif isinstance(error, ImportError) and (name := _NOT_IN_MODULE.match(error.msg or "")):
        known = dir(sys.modules.get(error.name or ""))
        cause = f"{error.name} has nothing named {name[1]}{suggestion(name[1], known)}"
    elif isinstance(error, SystemExit):
        cause = "a theorem file must not exit"
    else:
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, AttributeError) and error.name:
            cause += suggestion(error.name, (n for n in dir(error.obj) if n[0] != "_"))
    return TheoremError(cause, place, _line(place))


def _importers(error: BaseException) -> list[str]:
    """The files whose top level was running, up to the first that was reached again."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    names = [basename(frame.filename) for frame in frames if frame.name == "<module>"]
    again = next((i for i, name in enumerate(names) if name in names[:i]), len(names))
    return names[: again + 1]


def _last_line(error: BaseException, file: str) -> Place:
    """The innermost line in `file`, or in a module beside it, that the error passed through."""
    from traceback import extract_tb

    for frame in reversed(extract_tb(error.__traceback__)):
        beside = dirname(frame.filename) == dirname(file) and not is_ours(frame.filename)
        if frame.lineno and (frame.filename == file or beside):
            text = linecache.getline(frame.filename, frame.lineno)
            return Place(frame.filename, frame.lineno, column(text, frame.colno or 0))
    return Place(file, 1)


def _line(place: Place) -> str:
    return linecache.getline(place.file, place.line).strip()
