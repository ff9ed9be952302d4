"""A LaTeX formula into tokens, with one spelling for each sign and without the typesetting."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tokens import GREEK

MAX_LENGTH = 20_000
"""Characters in a formula."""

TOUCHING, BLANK, SPACED, APART = range(4)
"""What stands before a token: nothing, a blank or a thin space, a word space, a quad or more."""


class FormulaToken(NamedTuple):
    text: str
    start: int
    end: int
    gap: int


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def commands(text: str) -> frozenset[str]:
    return frozenset("\\" + word for word in text.split())


def spellings(table: str) -> dict[str, str]:
    """From rows, divided by semicolons or line ends, that each begin with the usual spelling."""
    rows = (row.split() for row in re.split(r"[;\n]", table))
    return {other: row[0] for row in rows for other in row[1:]}


LETTERS = commands(
    """alpha beta gamma delta epsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi
    pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega ell hbar imath jmath
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda
    varXi varPi varSigma varPhi varPsi varOmega"""
)
_SAME = {sign: "\\" + word for sign, word in GREEK.items()} | spellings(
    r"""<= \le \leq \leqslant \leqq ≤ ⩽ ≦; >= \ge \geq \geqslant \geqq ≥ ⩾ ≧; != \ne \neq ≠
    < \lt; > \gt; - − –; \cdot \times \cdotp · ⋅ ×; / \div \slash ÷ ∕; * \ast ∗
    \epsilon \varepsilon
    \infty ∞; \in ∈; \sum ∑; \prod ∏; \int ∫; \pm ±; \wedge ∧; \vee ∨; \neg \lnot ¬; \mid ∣
    \implies \Rightarrow \Longrightarrow ⇒ ⟹; \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺
    \impliedby \Leftarrow \Longleftarrow; | \vert; \| \Vert ‖; \{ \lbrace; \} \rbrace; ' ′
    [ \lbrack; ] \rbrack; ( \lparen; ) \rparen; \lfloor ⌊; \rfloor ⌋; \lceil ⌈; \rceil ⌉
    \langle ⟨; \rangle ⟩; \dots \ldots \cdots \hdots \dotsb \dotsc \dotsm \dotso \vdots … ⋯
    \frac \dfrac \tfrac \cfrac \nicefrac \sfrac; \binom \dbinom \tbinom; \hat \widehat \Hat; ^ \sp
    \tilde \widetilde \Tilde; \bar \Bar; \mathbb \mathbbm \mathds \Bbb; \boldsymbol \bm \pmb
    : \colon; \to \rightarrow; \operatorname \operatornamewithlimits
    \mathrm \textrm \textnormal \textup \text \mbox \hbox; \mathsf \textsf; \mathtt \texttt
    \mathit \textit \emph; \mathbf \textbf; \vec \Vec"""
)
_GAPS = {
    **dict.fromkeys(commands(", ! thinspace negthinspace negmedspace negthickspace /"), BLANK),
    **dict.fromkeys(
        (*commands("; : > enspace enskip medspace thickspace space"), "~", "\\ "), SPACED
    ),
    **dict.fromkeys((*commands("quad qquad hfill newline cr"), "\\\\", "\\\n"), APART),
    **dict.fromkeys(
        commands(
            """displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag
            qedhere allowbreak nobreak relax mathstrut strut small footnotesize scriptsize
            normalsize large xspace protect therefore"""
        )
        | {"&"},
        BLANK,
    ),
}
_TOKEN = re.compile(
    r"""(?P<plain>[A-Za-z0-9_^{}()+,-])|(?P<blank>[\s\u200b\ufeff]+|%[^\n]*)
    |(?P<unseen>\\(?:label|tag|color|vphantom|vspace)\*?\s*(?:\[\w*\])?
        \{(?:[^{}]|\{[^{}]*\})*\}|\\textcolor\s*(?:\[\w*\])?\{[^{}]*\}
        |\\m(?:kern|skip)\s*-?[\d.]+\s*mu|\\mspace\{[^{}]*\})
    |(?P<apart>\\(?:hspace|phantom|hphantom)\*?\s*\{(?:[^{}]|\{[^{}]*\})*\})
    |(?P<raised>⁻?[⁰¹²³⁴-⁹]+)|(?P<lowered>[₀-₉]+)
    |\\not\s*=|<=|>=|\.\.\.|\\operatorname\*|\\[A-Za-z]+|\\.|.""",
    re.VERBOSE | re.DOTALL,
)
_SCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉", "0123456789-0123456789")
_SIZE = re.compile(r"\\(?:m?(left|right)|middle|[bB]igg?([lrm]?))")
_BRACKETS = words(r"( ) [ ] \{ \}") | {
    f"\\{side}{name}" for side in "lr" for name in ("vert", "Vert", "floor", "ceil", "angle")
}
_TAKES_GROUP = re.compile(r"[_^]|\\(text|math|operatorname)\w*")
_SIDED = {
    ("l", "|"): r"\lvert",
    ("r", "|"): r"\rvert",
    ("l", r"\|"): r"\lVert",
    ("r", r"\|"): r"\rVert",
    ("m", "|"): r"\mid",
    ("l", "<"): r"\langle",
    ("r", ">"): r"\rangle",
}


def tokenize(text: str) -> list[FormulaToken]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula has at most {MAX_LENGTH:,} characters", text, MAX_LENGTH)
    tokens = list(_scan(text))
    tokens = _unboxed(tokens) if "$" in text else tokens
    tokens = _unbraced(tokens) if "}" in text else tokens
    return _unsized(tokens) if _SIZE.search(text) else tokens


def _scan(text: str) -> Iterator[FormulaToken]:
    gap = BLANK
    for found in _TOKEN.finditer(text):
        word, kind = found[0], found.lastgroup
        if kind == "plain":
            yield FormulaToken(word, *found.span(), gap)
            gap = TOUCHING
            continue
        if kind in ("blank", "unseen", "apart") or word in _GAPS:
            gap = max(gap, APART if kind == "apart" else _GAPS.get(word, BLANK))
            continue
        if kind:
            parts = ["^" if kind == "raised" else "_", "{", *word.translate(_SCRIPTS), "}"]
        elif word.startswith(r"\not") and word.endswith("="):
            parts = ["!="]
        else:
            parts = [r"\dots" if word == "..." else _SAME.get(word, word).rstrip("*") or "*"]
        for part in parts:
            yield FormulaToken(part, found.start(), found.end(), gap)
            gap = TOUCHING


def _unboxed(tokens: list[FormulaToken]) -> list[FormulaToken]:
    r"""``\mbox{$a$}`` is ``{a}``, and with ``\boldmath`` it is bold."""
    dollars = [index for index, token in enumerate(tokens) if token.text == "$"]
    for first, last in reversed(list(zip(dollars[::2], dollars[1::2], strict=False))):
        is_bold = tokens[first - 1].text == r"\boldmath"
        start = first - 2 - is_bold
        around = [*tokens[max(start, 0) : start + 2], *tokens[last + 1 : last + 2]]
        if [token.text for token in around] == [r"\mathrm", "{", "}"]:
            box, brace, _ = around
            font = [box._replace(text=r"\boldsymbol"), brace]
            opening = font if is_bold else [box._replace(text="{")]
            tokens[start : last + 1] = [*opening, *tokens[first + 1 : last]]
    return tokens


def _unbraced(tokens: list[FormulaToken]) -> list[FormulaToken]:
    """Braces around one bracket, as in {\\rVert}, only change the space beside it."""
    texts = ["", "", *(token.text for token in tokens)]
    dropped = set()
    for index, text in enumerate(texts[2:-1]):
        if text in _BRACKETS and texts[index + 3] == "}":
            start = index - 1 - bool(_SIZE.fullmatch(texts[index + 1]))
            if texts[start + 2] == "{" and not _TAKES_GROUP.fullmatch(texts[start + 1]):
                dropped |= {start, index + 1}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _unsized(tokens: list[FormulaToken]) -> list[FormulaToken]:
    """Without sizing, of which only this is kept: on which side a bar stands."""
    found: list[FormulaToken] = []
    lefts: list[tuple[str, int]] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        index += 1
        size = _SIZE.fullmatch(token.text) if len(token.text) > 3 else None
        if size is None or index == len(tokens):
            found.append(token)
            continue
        braced = [t.text for t in tokens[index : index + 3 : 2]] == ["{", "}"]
        sign = tokens[index + braced].text
        index += 3 if braced else 1
        side = size[1][0] if size[1] else "m" if size[2] is None else size[2]
        if size[1] == "left":
            lefts.append((sign, len(found)))
        elif size[1] and lefts:
            # Opposite an empty delimiter, a bar may as well be a condition or an evaluation.
            opening, place = lefts.pop()
            side = "" if opening == "." and sign != ">" else side
            if sign == "." and opening in ("|", r"\|"):
                found[place] = found[place]._replace(text=opening)
        if sign != ".":
            text = _SIDED.get((side, sign), sign)
            found.append(
                FormulaToken(text, token.start, tokens[index - 1].end, max(token.gap, BLANK))
            )
    return found
