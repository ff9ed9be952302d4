"""The tests by which a macro tells whether an argument is empty, or is a certain text.

Each gives None where the answer may depend on a definition that was not read.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from pacproof.tex.document.lexer import SourceToken, after_spaces, argument
from pacproof.tex.document.macros import UNEXPANDED, Macro
from pacproof.tex.document.parameters import as_tex_has_them
from pacproof.tex.document.vocabulary import ARITIES, STANDARD, commands

_Tokens = list[SourceToken]

STRING_TESTS = {r"\ifstrempty": 1, r"\ifblank": 1, r"\notblank": 1, r"\ifstrequal": 2}
"""Of etoolbox, each with the number of its arguments before the two branches."""

_EMPTY = commands("empty @empty")
_SENTINELS = commands("relax \\ hfuzz @nil")
_CHARACTERS = commands("bgroup egroup sb sp")
_VISIBLE = STANDARD | ARITIES.keys()


def string_test(name: str, given: Sequence[_Tokens]) -> bool:
    first, *others = map(as_tex_has_them, given)
    if name in (r"\ifblank", r"\notblank"):
        return (set(first) <= {" "}) == (name == r"\ifblank")
    return first == (others[0] if others else ())


def condition(tokens: _Tokens, expand: Callable[[_Tokens], _Tokens]) -> bool | None:
    """Of \\ifthenelse: one \\isempty or \\equal."""
    head, index = argument(tokens, 0)
    name = "".join(as_tex_has_them(head))
    given = []
    while after_spaces(tokens, index) < len(tokens):
        inside, index = argument(tokens, index)
        given.append(list(inside))
    if (name, len(given)) == (r"\isempty", 1):
        return string_test(r"\ifblank", given)
    if (name, len(given)) != (r"\equal", 2):
        return None
    if string_test(r"\ifstrequal", given):
        return True
    one, other = sorted((as_tex_has_them(expand(side)) for side in given), key=_has_command)
    if _has_command(one) or any(text.endswith(UNEXPANDED) for text in other):
        return None
    if not _has_command(other):
        # Our expansion drops commands that TeX's keeps, and keeps spaces that TeX's drops.
        return None if "".join(one).replace(" ", "") == "".join(other).replace(" ", "") else False
    return False if _VISIBLE.intersection(other) or (not one and "{" in other) else None


def _has_command(texts: Sequence[str]) -> bool:
    return any(len(text) > 1 for text in texts)


def same_meaning(one: str, other: str, macros: Mapping[str, Macro], in_math: bool) -> bool | None:
    """Of \\ifx. In a formula, a command that we do not know is at least no \\relax or \\empty."""
    if one == other:
        return True
    if {one, other} & commands("undefined @undefined") and {one, other} & macros.keys():
        return False
    meanings = [_meaning(name, macros) for name in (one, other)]
    if None in meanings or UNEXPANDED in one + other:
        return None
    names = [meaning for meaning in meanings if isinstance(meaning, str)]
    if not names or meanings[0] == meanings[1]:
        return meanings[0] == meanings[1]
    if _CHARACTERS.intersection(names):
        return None
    if any(len(name) == 1 for name in names):
        return False
    sentinel = Macro(()) in meanings or _SENTINELS.intersection(names)
    if _VISIBLE.union(_SENTINELS).issuperset(names):
        return False if sentinel or len(names) == 1 else None
    return False if sentinel and in_math else None


def _meaning(name: str, macros: Mapping[str, Macro]) -> Macro | str | None:
    """A macro, or else the character or the standard command that the name stands for."""
    macro = macros.get(name, Macro(standard=name))
    if macro.standard in _EMPTY:
        return Macro(())
    return macro if macro.body is not None else macro.standard or None
