"""The author's macros: what each name means, group by group, and what a use is replaced by."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from pacproof.tex.document.lexer import SourceToken
from pacproof.tex.document.parameters import Parameter, Pattern, taken
from pacproof.tex.document.sources import Stream

# Appended to the name of a macro that cannot be expanded, so that no standard meaning is left.
UNEXPANDED = "Unexpanded"

_PROGRAMMING = re.compile(
    r"\\(if(x|num|dim|odd|case|cat|defined|csname|thenelse|[hv]mode|inner|str\w+|blank|empty)?"
    r"|csname|expandafter|futurelet|afterassignment|loop|foreach|@for|@tfor|catcode|mathcode"
    r"|uppercase|lowercase|romannumeral|\w+:\w*)"
)
# The uses of those that are carried out, in a body whose tokens stand between single spaces.
_CARRIED_OUT = re.compile(
    r"""\\ifx\ (?=(\S+\ )?(\#\ \d|\\@?empty\ ))
    |\\if\ (?=\\relax\ \\detokenize\ \{\ \#\ \d\ \}\ \\relax\ )
    |\\ifthenelse\ (?=\{\ \\(isempty|equal)\ )
    |\\if(strempty|strequal|blank)[ ]
    |\\expandafter\ (?=\S+\ \\(else|fi|csname)\ )
    |\\csname\ (?=([A-Za-z]\ |\#\ \d\ )+\\endcsname\ )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...] | None = None  # None if it cannot be expanded
    parameters: tuple[Parameter, ...] = ()
    standard: str = ""  # after \let\old\le: the standard meaning of this name
    hidden: tuple[str, ...] = field(default=(), compare=False)  # a body that is not expanded
    pattern: Pattern = ()  # in place of the parameters, if a \def delimits them
    supplied: str = field(default="", compare=False)  # its name, if an installed package gave it


UNKNOWN = Macro()


def macro_of(body: Sequence[SourceToken], parameters: Sequence[Parameter] = ()) -> Macro:
    texts = tuple(token.text for token in body)
    rest = "".join(f"{text} " for text in texts if text != " ")
    # The internals of a class depend on more than is read of it.
    if not (body and body[0].file.endswith(".cls")):
        rest = _CARRIED_OUT.sub("", rest)
    if any(_PROGRAMMING.fullmatch(text) for text in rest.split() if len(text) > 2):
        return beyond_reach(body)
    return Macro(texts, tuple(parameters))


def beyond_reach(body: Sequence[SourceToken]) -> Macro:
    return Macro(hidden=tuple(token.text for token in body))


class Meanings:
    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self._groups: list[dict[str, Macro | None]] = []

    def define(self, name: str, macro: Macro, everywhere: bool = False) -> None:
        if everywhere:
            for group in self._groups:
                group.pop(name, None)
        elif self._groups:
            self._groups[-1].setdefault(name, self.macros.get(name))
        self.macros[name] = macro

    def behind(self, macro: Macro) -> list[str]:
        """The tokens that a macro which cannot be expanded may give, through others too."""
        texts, seen = list(macro.hidden), set()
        for text in texts:
            if text not in seen and (other := self.macros.get(text)) and len(texts) < 2000:
                seen.add(text)
                texts += other.body or other.hidden or [other.standard]
        return texts

    @property
    def depth(self) -> int:
        return len(self._groups)

    def open(self) -> None:
        self._groups.append({})

    def close(self, depth: int | None = None) -> None:
        """Close the innermost group, or all that are deeper than `depth`."""
        depth = max(self.depth - 1, 0) if depth is None else depth
        while len(self._groups) > depth:
            for name, macro in self._groups.pop().items():
                if macro:
                    self.macros[name] = macro
                else:
                    self.macros.pop(name, None)


def arguments(macro: Macro, use: SourceToken, stream: Stream) -> list[list[SourceToken]]:
    return [given for each in macro.parameters for given in taken(each, use, stream)]


def replacement(
    macro: Macro, use: SourceToken, given: list[list[SourceToken]], limit: int
) -> list[SourceToken]:
    """The body at the place of its use; arguments keep theirs. It stops soon after `limit`."""
    _, file, line, column = use
    tokens: list[SourceToken] = []
    texts = iter(macro.body or ())
    for text in texts:
        if text == "#":
            text = next(texts, "#")
            if text in "123456789" and int(text) <= len(given):
                tokens += given[int(text) - 1]
                if len(tokens) > limit:
                    break
                continue
        tokens.append(SourceToken(text, file, line, column))
    return tokens
