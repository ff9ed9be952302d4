"""Beamer's overlays and frames. A formula is read as the last slide of its frame shows it."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from pacproof.tex.document.lexer import SourceToken, argument, written
from pacproof.tex.document.sources import Stream
from pacproof.tex.document.vocabulary import commands

_SHOWING = commands("only uncover visible onslide action")
_CHANGING = commands("alt temporal invisible")
_STYLING = commands("alert structure")
_OWN = _SHOWING | _CHANGING | _STYLING | {r"\pause"}
_OVERLAID = commands("item label color textcolor textbf textit emph frametitle")
COMMANDS = _OWN | _OVERLAID

_SLIDES = re.compile(r" ?<(?=[^>]*[\d+.])[-\w+.,()|:@ ]*>")
# From some slide on, or marked on some and shown on all.
_TO_THE_END = re.compile(r"(.*,)?[\d+.()]*-|(alert|structure)@.*")
_COLOUR = re.compile(r"\\color(\[\w*\])?\{[^{}]*\}")


class Overlays:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.in_beamer = False
        self._passing = False  # after an \onslide<2>, whose text goes away again

    def read(self, token: SourceToken) -> SourceToken | None:
        """Take the <...> off a command. What is not shown to the end keeps its command."""
        name, stream = token.text, self._stream
        if name == r"\onslide" and re.match("[*+]<", written(stream.ahead())):
            stream.argument()
        slides = self._slides() if self.in_beamer or name in _OWN else None
        if name in _OVERLAID or (slides is None and not self.in_beamer):
            return token
        if name == r"\pause":
            if re.match(r"\[\d+\]", written(stream.ahead())):
                stream.optional()
            return None
        if name in _CHANGING:
            return token
        if name == r"\onslide" and not written(stream.ahead()).startswith("{"):
            was, self._passing = self._passing, not _lasts(slides)
            return token if was or self._passing else None
        shown = stream.argument(braces=True)
        if name == r"\only":
            slides = slides or self._slides()  # it may come last
        inside = list(argument(shown, 0)[0])
        lasts = name in _STYLING or _lasts(slides) or _COLOUR.fullmatch(written(inside))
        stream.push(inside if lasts else shown)
        return None if lasts else token

    def pass_over(self) -> None:
        """After a command that we do not know. No chain is written a <2-> {b}."""
        if self.in_beamer and re.match(r"<[-\d+.,()]+>\{", self._characters()):
            self._slides()

    def begin(self, token: SourceToken, name: str) -> None:
        """After the \\begin of an environment in the text."""
        if name == "frame" and self.in_beamer:
            self._frame()
        elif self.in_beamer:
            self._slides()

    def _frame(self) -> None:
        """It starts no scope: an annotation on one slide reaches the next."""
        stream, self._passing = self._stream, False
        self._slides()
        while stream.optional() is not None:
            pass

    def _characters(self) -> str:
        ahead = (token.text for token in self._stream.ahead())
        return "".join(takewhile(lambda text: len(text) == 1, islice(ahead, 60)))

    def _slides(self) -> str | None:
        stream = self._stream
        if _SLIDES.match(self._characters()) and stream.take("<"):
            return written(stream.until(">")).replace(" ", "")
        return None


def _lasts(slides: str | None) -> bool:
    """The parts for other modes, such as handout:0, say nothing of the slides."""
    parts = (part.removeprefix("beamer:") for part in (slides or "-").split("|"))
    return all(_TO_THE_END.fullmatch(part) for part in parts if ":" not in part)
