"""Plain text as ASCII LaTeX that prints that text, whatever it holds."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from pacproof.controls import printable

_LONGEST_WORD = 20
"""A longer one may break anywhere, since TeX cannot hyphenate a path or a number."""


def _pairs(table: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in table.split()}


_IN_TEXT = _pairs(
    r"""
    \\textbackslash{} ^\textasciicircum{} ~\textasciitilde{} %\% &\& _\_ #\# $\$ {\{ }\}
    <\textless{} >\textgreater{} |\textbar{} `\textasciigrave{} –{--} —{---} ‘{`} ’{'} “{``} ”{''}
    …\dots{} §\S{} ¶\P{} ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} ı\i{} †\dag{}
    £\pounds{} ©\copyright{} €\texteuro{} •\textbullet{} ‐- ‑-
    """
)
_IN_MATH = _pairs(
    r"""
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota
    κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi
    χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi
    Ω\Omega ≤\le ≥\ge ≠\ne ≈\approx ≡\equiv ∼\sim ≪\ll ≫\gg ±\pm ×\times ·\cdot ⋅\cdot ÷\div −-
    ⊥\perp
    ∞\infty ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq ∪\cup ∩\cap ∅\emptyset ∀\forall
    ∃\exists ¬\neg ∧\wedge ∨\vee →\to ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow
    ↦\mapsto ∑\sum ∏\prod ∫\int √\surd ∂\partial ∇\nabla ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil
    ⟨\langle ⟩\rangle ‖\| ℓ\ell ∘\circ °^\circ ′' ℝ\mathbb{R} ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q}
    ℂ\mathbb{C} 𝔼\mathbb{E} ℙ\mathbb{P}
    """
)
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_ACCENTS = _pairs(
    "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv "
    "\u0327c \u0323d"
)
_SIGNS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "==": "="}
_TOKEN = re.compile(r"[<>!=]=|(?<![\w\\'])[A-Za-z][A-Za-z0-9_]*(?![\w])|.")


def escape(text: str, names: Mapping[str, str] | None = None) -> str:
    """`text` on one line. With `names`, those words and signs like ``<=`` become mathematics."""
    words = unicodedata.normalize("NFC", text).split()
    # Control characters are spelled out, so this only breaks up commands to a CI log.
    return printable(" ".join(_word(word, names) for word in words))


def _word(word: str, names: Mapping[str, str] | None) -> str:
    parts = []
    for match in _TOKEN.finditer(word):
        token, before = match[0], word[: match.start()][-1:]
        if (
            names is not None
            and before != "'"
            and (symbol := names.get(token) or _SIGNS.get(token))
        ):
            parts.append(rf"\({symbol}\)")
        elif token == '"':
            parts.append("{``}" if before in ("", "(", "[") else "{''}")
        elif token == before and token in "-,'":
            parts.append("{}" + token)  # or the two would fuse into another character
        else:
            parts.extend(map(_character, token))
    return (r"\penalty9000{}" if len(parts) > _LONGEST_WORD else "").join(parts)


def _character(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    if character in _IN_MATH:
        return rf"\({_IN_MATH[character]}\)"
    if " " <= character <= "~":
        return character
    if character in _LIKE_LATIN:
        return _LIKE_LATIN[character]
    base, *marks = list(unicodedata.normalize("NFD", character))
    if marks and base.isascii() and base.isalpha() and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            base = rf"\{_ACCENTS[mark]}{{{base}}}"
        return base
    plain = unicodedata.normalize("NFKC", character)
    if plain != character:
        raised = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
        command = raised.get(unicodedata.decomposition(character).partition(" ")[0], "")
        return f"{command}{{{''.join(map(_character, plain))}}}"
    return f"{{[U+{ord(character):04X}]}}"
