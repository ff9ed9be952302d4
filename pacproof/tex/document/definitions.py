"""The commands that define macros and environments, each read into names and meanings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pacproof.tex.document.lexer import SourceToken, after_spaces, argument, written
from pacproof.tex.document.macros import UNKNOWN, Macro, Meanings, Parameter, beyond_reach, macro_of
from pacproof.tex.document.sources import Stream


class MacroDefinition(NamedTuple):
    name: str  # a control sequence, or begin{x} or end{x}
    macro: Macro


_Definitions = Iterator[MacroDefinition]
_MANDATORY = Parameter("m")


def _name(stream: Stream) -> str:
    return written(stream.argument())


def _counted(stream: Stream) -> list[Parameter]:
    count = written(stream.optional() or ())
    parameters = [_MANDATORY] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if (default := stream.optional()) is not None:
        parameters[:1] = [Parameter("o", tuple(token.text for token in default))]
    return parameters


def _specified(stream: Stream) -> list[Parameter] | None:
    """The parameters of \\NewDocumentCommand, if they are among m, o, O{default} and s."""
    tokens = stream.argument()
    parameters = []
    index = 0
    while (index := after_spaces(tokens, index)) < len(tokens):
        letter = tokens[index].text
        index += 1
        if letter == "O":
            default, index = argument(tokens, index)
            parameters.append(Parameter("o", tuple(token.text for token in default)))
        elif letter in ("m", "o", "s"):
            parameters.append(Parameter(letter))
        elif letter != "+":
            return None
    return parameters


def _command(stream: Stream, meanings: Meanings) -> _Definitions:
    stream.take("*")
    name, parameters = _name(stream), _counted(stream)
    yield MacroDefinition(name, macro_of(stream.argument(), parameters))


def _document_command(stream: Stream, meanings: Meanings) -> _Definitions:
    name, parameters, body = _name(stream), _specified(stream), stream.argument()
    yield MacroDefinition(
        name, beyond_reach(body) if parameters is None else macro_of(body, parameters)
    )


def _environment(stream: Stream, meanings: Meanings) -> _Definitions:
    stream.take("*")
    yield from _ends(_name(stream), _counted(stream), stream)


def _document_environment(stream: Stream, meanings: Meanings) -> _Definitions:
    yield from _ends(_name(stream), _specified(stream), stream)


def _ends(name: str, parameters: list[Parameter] | None, stream: Stream) -> _Definitions:
    opening, closing = stream.argument(), stream.argument()
    begin, end = macro_of(opening, parameters or ()), macro_of(closing)
    if parameters is None or UNKNOWN in (begin, end):
        begin, end = beyond_reach([*opening, *closing]), UNKNOWN
    yield MacroDefinition(f"begin{{{name}}}", begin)
    yield MacroDefinition(f"end{{{name}}}", end)


def _def(stream: Stream, meanings: Meanings) -> _Definitions:
    name = _name(stream)
    pattern = written(stream.until("{"))
    body = stream.until("}")
    count = len(pattern) // 2
    plain = pattern == "".join(f"#{i + 1}" for i in range(count))
    yield MacroDefinition(
        name, macro_of(body, [_MANDATORY] * count) if plain else beyond_reach(body)
    )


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
    yield _delimited(_name(stream), [_MANDATORY], stream, own_body=False)


def _paired_with_body(stream: Stream, meanings: Meanings) -> _Definitions:
    yield _delimited(_name(stream), _counted(stream), stream, own_body=True)


def _delimited(
    name: str, given: list[Parameter], stream: Stream, own_body: bool
) -> MacroDefinition:
    """All sizes become \\left and \\right, which tell an opening bar from a closing one."""
    left, right = (_texts(stream.argument()) or ["."] for _ in range(2))
    inside = ["#", "1"]
    if own_body:
        if (macro := macro_of(stream.argument())).body is None:
            return MacroDefinition(name, UNKNOWN)
        inside = [r"\begingroup", *macro.body, r"\endgroup"]
    # The star and the size come first, so the author's parameters move up by two.
    inside = [
        str(int(text) + 2) if before == "#" and text in "1234567" else text
        for before, text in zip(["", *inside], inside, strict=False)
    ]
    body = (r"\left", *left, *inside, r"\right", *right)
    return MacroDefinition(name, Macro(body, (Parameter("s"), Parameter("o"), *given)))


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
        ("DeclarePairedDelimiterXPP DeclareMathSymbol mathchardef chardef", _unknown),
        ("newcommandx renewcommandx", _keyed_command),
        ("NewEnviron RenewEnviron", _collecting_environment),
        ("@namedef csdef csgdef csedef cslet csletcs", _unknown_by_name),
    ]
    for name in names.split()
}
