"""Text into tokens, with what people paste from papers turned into ASCII."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal, NamedTuple

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import KEYWORDS

MAX_LENGTH = 200_000
"""Characters in a formula; also digits in all its numbers, written out."""

MAX_DIGITS = 10_000
"""Digits in one number, written out."""


class Token(NamedTuple):
    kind: Literal["number", "name", "symbol", "superscript", "end"]
    text: str
    position: int


def _greek() -> dict[str, str]:
    letters = {}
    for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)):
        word = unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
        letters[chr(code)] = word.capitalize() if chr(code).isupper() else word
    variants = {"ϵ": "epsilon", "ϕ": "phi", "ϑ": "theta", "ϱ": "rho", "ℓ": "ell"}
    lookalikes = {"\N{MICRO SIGN}": "mu", "\N{INCREMENT}": "Delta", "\N{OHM SIGN}": "Omega"}
    return letters | variants | lookalikes


GREEK = _greek()
_SPELLINGS = {
    "<=": "≤ ⩽ ≦",
    ">=": "≥ ⩾ ≧",
    "!=": "≠",
    "==": "=",
    "-": "− –",
    "*": "· ⋅ × ∗",
    "/": "÷ ∕",
    "^": "**",
    "|": "∣",
    "and": "∧",
    "or": "∨",
    "not": "¬",
    "implies": "⇒ ⟹",
    "->": "↦",
}
_SYMBOLS = {other: plain for plain, others in _SPELLINGS.items() for other in others.split()}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_IN_NAMES = str.maketrans(GREEK | dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True)))
_LETTER = f"[{''.join(GREEK)}]"

# A Greek letter joins other letters only across an underscore: nε is a product that lacks its sign.
_ONE_CHARACTER = "".join(symbol for symbol in _SYMBOLS if len(symbol) == 1)
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b\ufeff]+)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    |(?P<name>(?:{_LETTER}[0-9]*|[A-Za-z][A-Za-z0-9]*)
              (?:_(?:{_LETTER}|[A-Za-z0-9]*))*(?P<subscript>[₀-₉]+)?)
    |(?P<superscript>⁻?[⁰¹²³⁴-⁹]+)
    |(?P<infinity>∞)
    |(?P<stray>=>|=<|<>|<<|>>|//|\|\|)
    |(?P<symbol>\*\*|[<>=!]=|->|[-+*/^<>(),:\[\]|√⌊⌋⌈⌉{_ONE_CHARACTER}])""",
    re.VERBOSE,
)
_HINTS = {
    "=>": "write >= or implies",
    "=<": "write <=",
    "<>": "write !=",
    "<<": "write an inequality with an explicit constant",
    ">>": "write an inequality with an explicit constant",
    "//": "write floor(a/b)",
    "||": "write or, abs(x) or norm(v)",
    "%": "for a remainder write a - b*floor(a/b)",
    "!": "write factorial(n)",
    "&": "write and",
    "~": "write not",
    "'": "a name has letters, digits and underscores only",
    "\\": "this is plain text, not LaTeX",
    "∀": "write forall(A, x) or forall(A, (i, lower, upper))",
    "∃": "write exists(A, x) or exists(A, (i, lower, upper))",
    "∑": "write Sum(f, (i, lower, upper))",
    "∏": "write Prod(f, (i, lower, upper))",
    **dict.fromkeys("⊥⟂⫫", "write independent(X, Y), or for vectors dot(u, v) == 0"),
    "∼": "a law is the kind of a variable, as in X:Normal(0, 1)",
    **dict.fromkeys("‖∥", "write norm(v)"),
    **dict.fromkeys("⟨⟩", "write dot(u, v)"),
    **dict.fromkeys("{}", "use round brackets"),
}


def tokenize(text: str) -> list[Token]:
    """The tokens of `text`, the last of kind ``end``."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula has at most {MAX_LENGTH:,} characters", text, MAX_LENGTH)
    tokens = []
    position = digits = 0
    while position < len(text):
        found = _TOKEN.match(text, position)
        if found is None or found.lastgroup == "stray":
            stray = found[0] if found else text[position]
            hint = f": {_HINTS[stray]}" if stray in _HINTS else ""
            raise FormulaError(f"{stray!r} has no meaning in a formula{hint}", text, position)
        if found.lastgroup != "space":
            token = _token(found)
            tokens.append(token)
            if token.kind in ("number", "superscript"):
                digits += _digits(token, text)
            if digits > MAX_LENGTH:
                cause = f"the numbers of a formula have at most {MAX_LENGTH:,} digits in all"
                raise FormulaError(cause, text, position)
        position = found.end()
    return [*tokens, Token("end", "", len(text))]


def _token(found: re.Match[str]) -> Token:
    word, position = found[0], found.start()
    match found.lastgroup:
        case "number":
            return Token("number", word.replace("−", "-"), position)
        case "superscript":
            return Token("superscript", word.translate(_SUPERSCRIPTS), position)
        case "infinity":
            return Token("name", "oo", position)
        case "name" if word not in KEYWORDS:
            if subscript := found["subscript"]:
                word = f"{word.removesuffix(subscript)}_{subscript}"
            return Token("name", word.translate(_IN_NAMES), position)
    return Token("symbol", _SYMBOLS.get(word, word), position)


def _digits(token: Token, text: str) -> int:
    """How long the number is when written out, found without computing it."""
    mantissa, _, exponent = token.text.lower().partition("e")
    if re.match("0[0-9]", mantissa):
        # Otherwise max(1,000, n) would quietly have three arguments.
        cause = "a number has no leading zeros and no thousands separators"
        raise FormulaError(cause, text, token.position)
    digits = len(mantissa) + (abs(int(exponent or 0)) if len(exponent) < 10 else MAX_DIGITS)
    if digits > MAX_DIGITS:
        cause = f"a number has at most {MAX_DIGITS:,} digits when written out"
        raise FormulaError(cause, text, token.position)
    return digits
