"""The kinds of parameter that a macro may have, and how the argument of each is taken."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacproof.tex.document.lexer import PARAGRAPH, SourceToken, after_spaces, argument, is_word
from pacproof.tex.document.sources import Stream

NO_VALUE = r"\NoValue"

Pattern = tuple[tuple[str, ...], ...]
"""Of a \\def: the tokens before its first parameter, and those after each."""

_Tokens = list[SourceToken]


@dataclass(frozen=True)
class Parameter:
    kind: str  # m mandatory, o optional, t a token, d delimited, g a group, e embellishments
    default: tuple[str, ...] = (NO_VALUE,)
    marks: tuple[str, ...] = ()  # the tokens that a t, d or e looks for


MANDATORY, STAR = Parameter("m"), Parameter("t", marks=("*",))


def specified(tokens: Sequence[SourceToken]) -> list[Parameter] | None:
    """The parameters of \\NewDocumentCommand, if all their kinds are known."""
    parameters = []
    index = 0

    def more() -> tuple[str, ...]:
        nonlocal index
        given, index = argument(tokens, index)
        return tuple(token.text for token in given)

    while (index := after_spaces(tokens, index)) < len(tokens):
        letter = tokens[index].text
        index += 1
        if letter in ("m", "s"):
            parameters.append(STAR if letter == "s" else MANDATORY)
        elif letter in ("t", "e"):
            parameters.append(Parameter(letter, marks=tuple(x for x in more() if x != " ")))
        elif letter.lower() in ("o", "g", "d", "r"):
            kind = letter.lower()
            marks = more() + more() if kind in "dr" else ("[", "]")
            if len(marks) != 2:
                return None
            default = more() if letter.isupper() else (NO_VALUE,)
            parameters.append(Parameter("g" if kind == "g" else "d", default, marks))
        elif letter != "+":
            return None
    return parameters


def taken(parameter: Parameter, use: SourceToken, stream: Stream) -> list[_Tokens]:
    """Its argument. Embellishments give one for each of their marks."""
    kind, marks, given = parameter.kind, parameter.marks, None
    if kind == "m":
        return [stream.argument()]
    if kind == "t":
        found = any(map(stream.take, marks))
        return [use.spelled(r"\BooleanTrue" if found else r"\BooleanFalse")]
    if kind == "e":
        scripts: dict[str, _Tokens] = {}
        while mark := next((m for m in marks if m not in scripts and stream.take(m)), None):
            scripts[mark] = stream.argument()
        return [scripts.get(mark, use.spelled(NO_VALUE)) for mark in marks]
    if kind == "o":
        given = stream.optional()
    elif kind == "g" and stream.take("{"):
        given = stream.until("}")
    elif kind == "d":
        given = stream.between(*marks)
    return [use.spelled(*parameter.default) if given is None else given]


def as_tex_has_them(tokens: Sequence[SourceToken], before: str = "") -> tuple[str, ...]:
    """Without annotations, and without the spaces that only end a control word."""
    texts = [token.text for token in tokens if token.text[0] != "%"]
    pairs = zip([before, *texts], texts, strict=False)
    return tuple(text for last, text in pairs if text != " " or not is_word(last))


def pattern_of(name: str, tokens: Sequence[SourceToken]) -> Pattern | None:
    pattern: list[tuple[str, ...]] = [()]
    texts = iter(as_tex_has_them(tokens, name))
    for text in texts:
        if text != "#":
            pattern[-1] += (text,)
        elif next(texts, "") == str(len(pattern)):
            pattern.append(())
        else:
            return None
    return tuple(pattern)


def matched(pattern: Pattern, use: SourceToken, stream: Stream) -> list[_Tokens] | None:
    """The arguments of a \\def. Nothing is consumed unless they fit, within the paragraph."""
    seen: _Tokens = []
    units = _units(use, stream, seen, spaced=any(" " in marks for marks in pattern))
    given = []
    if all(_texts([next(units, [])]) == (mark,) for mark in pattern[0]):
        for marks in pattern[1:]:
            if (found := _before(marks, units)) is None:
                break
            given.append(found)
        else:
            return given
    stream.give_back(seen, "".join(pattern[-1]))
    return None


def _units(use: SourceToken, stream: Stream, seen: _Tokens, spaced: bool) -> Iterator[_Tokens]:
    """Each token or group, up to the end of the paragraph or of the group around the use."""
    unit: _Tokens = []
    depth = 0
    while token := stream.next():
        last = seen[-1] if seen else use
        seen.append(token)
        if token.text == " " and is_word(last.text) and not depth:
            if spaced and last is not use:  # TeX sees it only if a macro put the two together
                return
            continue
        unit.append(token)
        depth += (token.text == "{") - (token.text == "}")
        if depth == 0:
            yield unit
            unit = []
        if depth < 0 or token.text == PARAGRAPH:
            return


def _before(marks: tuple[str, ...], units: Iterator[_Tokens]) -> _Tokens | None:
    """With no marks, one unit. The braces around a whole argument are dropped."""
    found: list[_Tokens] = []
    for unit in units:
        if not marks and unit[0].text == " ":
            continue
        found.append(unit)
        end = len(found) - len(marks)
        if end >= 0 and _texts(found[end:]) == marks:
            tokens = [token for each in found[:end] for token in each]
            if not marks and tokens[0].text[0] == "%":
                return None
            return tokens[1:-1] if end == 1 and len(tokens) > 1 else tokens
    return None


def _texts(units: Sequence[_Tokens]) -> tuple[str, ...]:
    return tuple(unit[0].text for unit in units if unit)
