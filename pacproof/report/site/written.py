"""An author's own LaTeX as MathML. What cannot be typeset is shown as its source."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markupsafe import Markup

from pacproof.controls import printable_lines
from pacproof.report.site.mathml import converted

_LONGEST, _UNBROKEN = 4000, 40
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_UNSEEN = re.compile(
    rf"\\(?:label|tag|vspace|index|color)\*?\s*{_GROUP}|\\(?:nonumber|notag|qedhere|qed|hfill|"
    r"allowbreak|nobreak|limits|nolimits|ensuremath|displaystyle|textstyle)(?![A-Za-z])"
)
_SYNONYMS = {
    **dict.fromkeys((r"\mathds", r"\mathbbm", r"\Bbb"), r"\mathbb"),
    **dict.fromkeys((r"\nicefrac", r"\sfrac"), r"\tfrac"),
    **dict.fromkeys((r"\coloneqq", r"\coloneq"), ":="),
    **dict.fromkeys((r"\textnormal", r"\textsc", r"\textup", r"\mbox", r"\emph"), r"\text"),
    **dict.fromkeys((r"\mathop", r"\mathrel", r"\mathbin", r"\smash", r"\mathclap"), ""),
    r"\bm": r"\boldsymbol",
    r"\eqqcolon": "=:",
    r"\lbrack": "[",
    r"\rbrack": "]",
}
_WORDS = re.compile(r"\\text(?:rm|it|bf)?\s*\{([^{}$]*\$(?:[^{}]|\{[^{}]*\})*)\}")
_REFERENCE = re.compile(r"\\(?:eq|auto|c|C)?ref\s*\{([^{}]*)\}")
_TOKEN = re.compile(r"\\(?:left|right)(?![A-Za-z])\s*(?:\\[A-Za-z]+|\\?.)|\\[A-Za-z]+|\\?.", re.S)
_OPENERS = re.compile(r"[({\[]|\\\{|\\(left\W.*|begin|langle)", re.S)
_CLOSERS = re.compile(r"[)}\]]|\\\}|\\(right\W.*|end|rangle)", re.S)
_BREAKS = re.compile(r"[-+=<>]|\\([lgn]eq?|approx|implies|iff|q?quad)")


def typeset(latex: str, display: bool = False) -> Markup:
    """In pieces, between which a line may break."""
    if len(latex) > _LONGEST:
        return Markup("<code>{}</code>").format(printable_lines(latex))
    pieces = enumerate(_pieces(_plainer(latex)))
    return Markup().join(converted(piece, number > 0, display) for number, piece in pieces)


def typeset_within(text: str) -> Markup:
    """Words with formulas between dollars."""
    parts = enumerate(printable_lines(text).split("$"))
    return Markup().join(typeset(part) if number % 2 else part for number, part in parts)


def rows(latex: str) -> list[str]:
    """Those of a display, without their alignment."""
    latex = re.sub(r"\\(begin|end)\{(split|aligned|gathered|multlined)\}", "", latex)
    found = [""]
    for token, depth in _tokens(latex):
        if token == "\\\\" and not depth:
            found.append("")
        else:
            found[-1] += " " if token == "&" and not depth else token
    return [row for row in found if _plainer(row)]


def _plainer(latex: str) -> str:
    latex = _REFERENCE.sub(r"(\1)", _UNSEEN.sub("", latex))
    latex = re.sub(r"\\[A-Za-z]+", lambda name: _SYNONYMS.get(name[0], name[0]), latex)
    # The sign of a link comes without its labels, and would take the right side for one.
    latex = re.sub(r"\\x(left|right)arrow(?!\s*[\[{])", r"\\long\1arrow", latex)
    latex = latex.replace(r"\operatorname*", r"\operatorname").replace(":=", " ≔ ")
    return _WORDS.sub(_outside_text, latex).replace(r"{{}", "{").strip()


def _outside_text(words: re.Match[str]) -> str:
    """The converter would show the dollars of a formula within words."""
    parts = enumerate(words[1].split("$"))
    return " ".join(part if number % 2 else rf"\text{{{part}}}" for number, part in parts if part)


def _tokens(latex: str) -> Iterator[tuple[str, int]]:
    """Each with the number of brackets around it."""
    depth = 0
    for token in _TOKEN.findall(latex):
        yield token, depth
        depth += bool(_OPENERS.fullmatch(token)) - bool(_CLOSERS.fullmatch(token))


def _pieces(latex: str) -> Iterator[str]:
    piece = ""
    for token, depth in _tokens(latex):
        is_operand_done = not piece.rstrip().endswith(("^", "_", r"\not", ":"))
        if not depth and len(piece) > _UNBROKEN and _BREAKS.fullmatch(token) and is_operand_done:
            yield piece
            piece = ""
        piece += token
    yield from [piece] if piece.strip() else []
