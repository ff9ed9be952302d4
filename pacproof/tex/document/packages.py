"""The notation of common packages, which are installed with TeX and so are not read."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.tex.document.lexer import Source, SourceToken
from pacproof.tex.document.macros import Macro, Meanings
from pacproof.tex.document.parameters import specified

_SIZED = r"s t\big t\Big t\bigg t\Bigg"
_WORDS = (
    "if then else otherwise unless given using assume since let for all even odd and or as in "
    "integer"
)
_FUNCTIONS = "log ln sin cos tan sinh cosh tanh arctan"

# A row has names, parameters as for \NewDocumentCommand, and a body. Sizes and fonts that mean
# nothing are dropped. \@log is the standard \log.
_TABLES = {
    "commath": r"""
        del intoo ; o m ; \left(#2\right)
        cbr set ; o m ; \left\{#2\right\}
        sbr intcc ; o m ; \left[#2\right]
        intoc ; o m ; \left(#2\right]
        intco ; o m ; \left[#2\right)
        abs envert ; o m ; \left\lvert#2\right\rvert
        norm enVert ; o m ; \left\lVert#2\right\rVert
        eval ; o m ; \left.#2\right|
        dif ; ; \mathrm{d}
        od tod dod ; o m m ; \frac{\mathrm{d}\@power{#1}#2}{\mathrm{d}#3\@power{#1}}
        pd tpd dpd ; o m m ; \frac{\partial\@power{#1}#2}{\partial#3\@power{#1}}
        @power ; m ; \IfValueT{#1}{^{#1}}
    """,
    "physics": r"""
        pqty ; SIZED m ; \left(#6\right)
        bqty ; SIZED m ; \left[#6\right]
        Bqty ; SIZED m ; \left\{#6\right\}
        vqty abs absolutevalue ; SIZED m ; \left\lvert#6\right\rvert
        norm ; SIZED m ; \left\lVert#6\right\rVert
        order ; SIZED m ; \mathcal{O}\left(#6\right)
        qty quantity ; SIZED g o d() d|| ; \@braced{#6}\@fenced[]{#7}\@fenced(){#8}\@fenced||{#9}
        ip innerproduct braket ; s m g ; \left\langle#2\middle|\IfValueTF{#3}{#3}{#2}\right\rangle
        expval ev ; s s m g ; \left\langle\IfValueTF{#4}{#4\middle|#3\middle|#4}{#3}\right\rangle
        vb vectorbold ; s m ; \IfBooleanTF{#1}{\boldsymbol{#2}}{\mathbf{#2}}
        va vectorarrow ; s m ; \vec{\IfBooleanTF{#1}{\boldsymbol{#2}}{\mathbf{#2}}}
        vu vectorunit ; s m ; \IfBooleanTF{#1}{\boldsymbol{\hat{#2}}}{\mathbf{\hat{#2}}}
        vdot dotproduct ; ; \cdot
        grad gradient ; g ; \nabla\IfValueT{#1}{#1}
        laplacian ; g ; \nabla^2\IfValueT{#1}{{}#1}
        div divergence ; g ; \nabla\cdot\IfValueT{#1}{#1}
        dd differential ; o g ; \mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}
        flatfrac ; m m ; {#1}/{#2}
        tr trace ; ; \operatorname{tr}
        Tr Trace ; ; \operatorname{Tr}
        rank ; ; \operatorname{rank}
        erf ; ; \operatorname{erf}
        qq qqtext ; s m ; \quad\text{#2}\quad
        qc qcomma ; ; ,\quad
        @braced ; m ; \IfValueT{#1}{\left\{#1\right\}}
        @fenced ; m m m ; \IfValueT{#3}{\left#1#3\right#2}
    """.replace("SIZED", _SIZED)
    + "\n".join(rf"q{word} ; s ; \quad\text{{{word}}}\quad" for word in _WORDS.split()),
    # Unless physics has the option notrig. Before a parenthesis, [2] is then a power.
    "physics trig": r"""
        exp ; g ; \@exp\@braced{#1}
        det ; g ; \@det\@braced{#1}
        Pr ; g ; \@Pr\@braced{#1}
        tr ; g ; \operatorname{tr}\@braced{#1}
        Tr ; g ; \operatorname{Tr}\@braced{#1}
        @raised ; m ; \IfValueT{#1}{\@ifnextchar({^{#1}}{[#1]}}
    """
    + "\n".join(rf"{name} ; o ; \@{name}\@raised{{#1}}" for name in _FUNCTIONS.split()),
    "mathtools": r"""
        Coloneqq ; ; \coloneqq
        Eqqcolon ; ; \eqqcolon
        mathllap mathrlap cramped crampedllap crampedrlap crampedclap ; o m ; {#2}
        mathmakebox ; o o m ; {#3}
        smashoperator ; o m ; #2
        Aboxed ; m ; #1
        adjustlimits ; ;
        underbracket ; o o ; \underbrace
        overbracket ; o o ; \overbrace
        splitfrac splitdfrac ; m m ; #1{}#2
    """,
    "braket": r"""
        braket Braket ; m ; \left\langle#1\right\rangle
        set Set ; m ; \left\{#1\right\}
    """,
    "mleftright": r"""
        mleft ; ; \left
        mright ; ; \right
    """,
    "nccmath": r"""
        mfrac ; ; \frac
        mbinom ; ; \binom
        medmath medop ; m ; {#1}
    """,
}
_STANDARD = ("exp", "det", "Pr", *_FUNCTIONS.split())


def supply(package: str, options: str, meanings: Meanings) -> None:
    """Define what a package would, but no name that the author has defined."""
    tables = [package]
    if package == "physics" and "notrig" not in options:
        tables.append("physics trig")
        for name in _STANDARD:
            meanings.define(rf"\@{name}", Macro(standard=f"\\{name}"), everywhere=True)
    for table in tables:
        for macro in _macros(_TABLES.get(table, "")):
            old = meanings.macros.get(macro.supplied)
            if old is None or old.supplied == macro.supplied:
                meanings.define(macro.supplied, macro, everywhere=True)


def _macros(table: str) -> Iterator[Macro]:
    for row in table.strip().splitlines():
        names, parameters, body = row.split(";", 2)
        texts = tuple(token.text for token in _tokens(body))
        for name in names.split():
            yield Macro(texts, tuple(specified(_tokens(parameters)) or ()), supplied=f"\\{name}")


def _tokens(latex: str) -> list[SourceToken]:
    return list(iter(Source(latex.strip(), "", package=True).next, None))
