"""The commands that define macros and environments, each read into names and meanings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pacproof.tex.document.lexer import SourceToken, written
from pacproof.tex.document.macros import UNKNOWN, Macro, Meanings, beyond_reach, macro_of
from pacproof.tex.document.parameters import MANDATORY, STAR, Parameter, pattern_of, specified
from pacproof.tex.document.sources import Stream
from pacproof.tex.formulas.tokens import LETTERS


class MacroDefinition(NamedTuple):
    name: str  # a control sequence, or begin{x} or end{x}
    macro: Macro


_Definitions = Iterator[MacroDefinition]


def _name(stream: Stream) -> str:
    return written(stream.argument())


def _counted(stream: Stream) -> list[Parameter]:
    count = written(stream.optional() or ())
    parameters = [MANDATORY] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if (default := stream.optional()) is not None:
        parameters[:1] = [Parameter("o", tuple(token.text for token in default))]
    return parameters


def _command(stream: Stream, meanings: Meanings) -> _Definitions:
    overlaid = stream.take("<") and stream.take(">")  # beamer's, with a further parameter
    stream.take("*")
    name, parameters, body = _name(stream), _counted(stream), stream.argument()
    yield MacroDefinition(name, beyond_reach(body) if overlaid else macro_of(body, parameters))


def _document_command(stream: Stream, meanings: Meanings) -> _Definitions:
    name, parameters, body = _name(stream), specified(stream.argument()), stream.argument()
    yield MacroDefinition(
        name, beyond_reach(body) if parameters is None else macro_of(body, parameters)
    )


def _symbol(stream: Stream, meanings: Meanings) -> _Definitions:
    """A class may give a Greek letter another font."""
    if (name := _name(stream)) not in LETTERS:
        yield MacroDefinition(name, UNKNOWN)


def _environment(stream: Stream, meanings: Meanings) -> _Definitions:
    stream.take("*")
    yield from _ends(_name(stream), _counted(stream), stream)


def _document_environment(stream: Stream, meanings: Meanings) -> _Definitions:
    yield from _ends(_name(stream), specified(stream.argument()), stream)


def _ends(name: str, parameters: list[Parameter] | None, stream: Stream) -> _Definitions:
    opening, closing = stream.argument(), stream.argument()
    begin, end = macro_of(opening, parameters or ()), macro_of(closing)
    if parameters is None or UNKNOWN in (begin, end):
        begin, end = beyond_reach([*opening, *closing]), UNKNOWN
    yield MacroDefinition(f"begin{{{name}}}", begin)
    yield MacroDefinition(f"end{{{name}}}", end)


def _def(stream: Stream, meanings: Meanings) -> _Definitions:
    name = _name(stream)
    pattern, body = pattern_of(name, stream.until("{")), stream.until("}")
    if pattern is None:
        macro = beyond_reach(body)
    elif not any(pattern):
        macro = macro_of(body, [MANDATORY] * (len(pattern) - 1))
    elif (macro := macro_of(body)).body is not None:
        macro = replace(macro, pattern=pattern)
    yield MacroDefinition(name, macro)


def _let(stream: Stream, meanings: Meanings) -> _Definitions:
    name = _name(stream)
    stream.take("=")
    stream.take(" ", spaces=False)
    if other := stream.next():
        yield MacroDefinition(name, meanings.macros.get(other.text) or Macro(standard=other.text))


def _copy(stream: Stream, meanings: Meanings) -> _Definitions:
    name, other = _name(stream), _name(stream)
    if other:
        yield MacroDefinition(name, meanings.macros.get(other) or Macro(standard=other))


def _operator(stream: Stream, meanings: Meanings) -> _Definitions:
    stream.take("*")  # only says where the limits are set
    name = _name(stream)
    yield MacroDefinition(name, Macro((r"\operatorname", "{", *_texts(stream.argument()), "}")))


def _paired(stream: Stream, meanings: Meanings) -> _Definitions:
    yield _delimited(_name(stream), [MANDATORY], stream, own_body=False)


def _paired_with_body(stream: Stream, meanings: Meanings) -> _Definitions:
    yield _delimited(_name(stream), _counted(stream), stream, own_body=True)


def _paired_with_surroundings(stream: Stream, meanings: Meanings) -> _Definitions:
    yield _delimited(_name(stream), _counted(stream), stream, own_body=True, surrounded=True)


def _delimited(
    name: str, given: list[Parameter], stream: Stream, own_body: bool, surrounded: bool = False
) -> MacroDefinition:
    """All sizes become \\left and \\right, which tell an opening bar from a closing one."""
    before = stream.argument() if surrounded else []
    left, right = (_texts(stream.argument()) or ["."] for _ in range(2))
    after = stream.argument() if surrounded else []
    inside = ["#", "1"]
    if own_body:
        tokens = stream.argument()
        if macro_of([*before, *tokens, *after]).body is None or len(given) > 7:
            return MacroDefinition(name, UNKNOWN)
        inside = [r"\begingroup", *_texts(tokens), r"\endgroup"]
    body = [*_texts(before), r"\left", *left, *inside, r"\right", *right, *_texts(after)]
    # The star and the size come first, so the author's parameters move up by two.
    moved = (
        str(int(text) + 2) if last == "#" and text in "1234567" else text
        for last, text in zip(["", *body], body, strict=False)
    )
    return MacroDefinition(name, Macro(tuple(moved), (STAR, Parameter("o"), *given)))


def _unknown(stream: Stream, meanings: Meanings) -> _Definitions:
    yield MacroDefinition(_name(stream), UNKNOWN)


def _keyed_command(stream: Stream, meanings: Meanings) -> _Definitions:
    stream.take("*")
    name, _ = _name(stream), _counted(stream)
    yield MacroDefinition(name, beyond_reach(stream.argument()))


def _collecting_environment(stream: Stream, meanings: Meanings) -> _Definitions:
    """Of the environ package, where \\BODY stands for what is between \\begin and \\end."""
    name, parameters, body = _name(stream), _counted(stream), stream.argument()
    texts = _texts(body)
    at = texts.index(r"\BODY") if texts.count(r"\BODY") == 1 else len(texts)
    begin, end = macro_of(body[:at], parameters), macro_of(body[at + 1 :])
    whole = at < len(texts) and texts[:at].count("{") == texts[:at].count("}")
    if not whole or UNKNOWN in (begin, end) or "#" in texts[at:]:
        begin, end = beyond_reach(body), UNKNOWN
    yield MacroDefinition(f"begin{{{name}}}", begin)
    yield MacroDefinition(f"end{{{name}}}", end)


def _unknown_by_name(stream: Stream, meanings: Meanings) -> _Definitions:
    yield MacroDefinition("\\" + _name(stream), UNKNOWN)


def _texts(tokens: list[SourceToken]) -> list[str]:
    return [token.text for token in tokens]


DEFINERS: dict[str, Callable[[Stream, Meanings], _Definitions]] = {
    "\\" + name: reader
    for names, reader in [
        ("newcommand renewcommand providecommand DeclareRobustCommand", _command),
        ("newrobustcmd renewrobustcmd providerobustcmd", _command),
        ("NewDocumentCommand RenewDocumentCommand", _document_command),
        ("ProvideDocumentCommand DeclareDocumentCommand", _document_command),
        ("newenvironment renewenvironment", _environment),
        ("NewDocumentEnvironment RenewDocumentEnvironment", _document_environment),
        ("def gdef edef xdef", _def),
        ("let", _let),
        ("NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro", _copy),
        ("DeclareMathOperator", _operator),
        ("DeclarePairedDelimiter", _paired),
        ("DeclarePairedDelimiterX", _paired_with_body),
        ("DeclarePairedDelimiterXPP", _paired_with_surroundings),
        ("DeclareMathSymbol", _symbol),
        ("mathchardef chardef", _unknown),
        ("newcommandx renewcommandx", _keyed_command),
        ("NewEnviron RenewEnviron", _collecting_environment),
        ("@namedef csdef csgdef csedef cslet csletcs", _unknown_by_name),
    ]
    for name in names.split()
}
