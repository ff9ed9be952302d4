"""TeX's conditionals: the branch that is not taken is dropped, and in doubt both are read."""

from __future__ import annotations

import operator
import re
from itertools import count

from pacproof.tex.document.comparisons import same_meaning
from pacproof.tex.document.lexer import PARAGRAPH, SourceToken, is_word, written
from pacproof.tex.document.macros import Meanings
from pacproof.tex.document.parameters import as_tex_has_them
from pacproof.tex.document.sources import Stream

TRUE, FALSE, UNDECIDED = r"\iftrue", r"\iffalse", r"\if@undecided"

# These begin with \if and have no \fi.
_WITH_BRACES = re.compile(
    r"\\if(f|thenelse|toggle|bool\w*|str\w+|blank|empty|undef|def(?!ined)\w*|cs(?!name)\w+"
    r"|num\w+|dim\w+|language|package\w+)"
)
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditionals:
    def __init__(self, stream: Stream, meanings: Meanings) -> None:
        self._stream, self._meanings = stream, meanings
        self.open: list[int] = []  # for each, 0 if it was decided, or else a number for its branch
        self._numbers = count(1)

    @property
    def in_doubt(self) -> bool:
        return any(self.open)

    def branches(self) -> frozenset[int]:
        """The undecided ones that are being read."""
        return frozenset(filter(None, self.open))

    def begins(self, name: str) -> bool:
        if macro := self._meanings.macros.get(name):
            name = macro.standard
        return name.startswith(r"\if") and not _WITH_BRACES.fullmatch(name)

    def begin(self, token: SourceToken, in_math: bool) -> bool:
        """Enter the branch that holds. False if that cannot be told."""
        holds = self._decide(token.text, in_math)
        if holds is not False or self._drop(token, (r"\else", r"\fi")) == r"\else":
            self.open.append(next(self._numbers) if holds is None else 0)
        return holds is not None

    def otherwise(self, token: SourceToken) -> None:
        if self.open and self.open[-1]:
            self.next_branch()
        elif self.open:
            self._drop(token, (r"\fi",))
            self.end()

    def next_branch(self) -> None:
        if self.open and self.open[-1]:
            self.open[-1] = next(self._numbers)

    def end(self) -> None:
        if self.open:
            self.open.pop()

    def _decide(self, name: str, in_math: bool) -> bool | None:
        macros = self._meanings.macros
        if name in (TRUE, FALSE, r"\ifmmode"):
            return in_math if name == r"\ifmmode" else name == TRUE
        if name == r"\ifdefined":
            # A name that we have not met may still come from a package or the command line.
            return True if self._stream.name() in macros else None
        if name == r"\ifx":
            return self._same(in_math)
        if name == r"\if":
            return self._is_zero() if self._stream.take("0") else self._is_empty()
        if name == r"\ifnum":
            return self._compare()
        return None

    def _same(self, in_math: bool) -> bool | None:
        stream = self._stream
        pair: list[SourceToken] = []
        for _ in range(2):
            if not pair or is_word(pair[0].text):
                stream.take(" ", spaces=False)
            pair += filter(None, [stream.next()])
        if len(pair) < 2:
            return None
        holds = same_meaning(pair[0].text, pair[1].text, self._meanings.macros, in_math)
        if holds is None:
            stream.push([token for token in pair if token.text in ("{", "}", r"\fi")])
        return holds

    def _is_zero(self) -> bool | None:
        """After \\if0, with which authors comment text out, or test a macro that is 0 or 1."""
        token = self._stream.next()
        macro = self._meanings.macros.get(token.text) if token else None
        other = "".join(macro.body or ()) if macro else token.text if token else ""
        if len(other) == 1 or other == PARAGRAPH:
            return other == "0"
        self._stream.push([token] if token else [])
        return False if other == r"\begin" else None

    def _is_empty(self) -> bool | None:
        """Only the idiom \\if\\relax\\detokenize{...}\\relax."""
        stream = self._stream
        if not (stream.take(r"\relax") and stream.take(r"\detokenize")):
            return None
        given = stream.argument()
        return not as_tex_has_them(given) if stream.take(r"\relax") else None

    def _compare(self) -> bool | None:
        seen: list[SourceToken] = []
        text = ""
        while len(seen) < 30 and (token := self._stream.next()):
            macro = self._meanings.macros.get(token.text)
            more = "".join(macro.body) if macro and macro.body else token.text
            if not re.fullmatch(r" *([0-9]+ *([<=>] *[0-9]*)?)?", text + more):
                self._stream.push([token])
                break
            seen.append(token)
            text += more
        if match := re.fullmatch(r" *([0-9]{1,10}) *([<=>]) *([0-9]{1,10})", text):
            return bool(_ORDERS[match[2]](int(match[1]), int(match[3])))
        self._stream.push(seen)
        return None

    def _drop(self, start: SourceToken, stops: tuple[str, ...]) -> str:
        depth = 0
        while token := self._stream.next():
            if token.text in stops and not depth:
                return token.text
            if token.text == r"\newif":
                self._stream.argument()
            elif len(token.text) > 2:
                depth += self.begins(token.text) - (token.text == r"\fi")
        cause = f"{written([start])} has no \\fi, so the rest of the file is not read"
        self._stream.miss(start, start.text, cause)
        return ""
