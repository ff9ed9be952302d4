"""The words of a document as plain text for a reader, with their emphasis."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pacproof.tex.document.parts import Document
from pacproof.tex.document.vocabulary import commands

_TOKEN = re.compile(r"\\[A-Za-z@]+\*?|\\.?|[{}]|[^\\{}]+", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\]]{0,300})\]")
_ARGUMENT = re.compile(r"\s*\{((?:[^{}]|\{[^{}]{0,300}\}){0,1000})\}")
_LETTER = re.compile(r"\s*(?:\{\\?([A-Za-z])\}|\\?([A-Za-z]))")
_DRAWING = re.compile(
    r"\\(?:draw|node|fill|filldraw|path|foreach|coordinate|addplot|clip|shade)\b[^;]{0,2000};?"
)
_REFERENCE = re.compile(r"\\(?:eq|auto|c|C|name|page|v)?ref")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’", "~": "\u00a0"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_ACCENTS = dict(
    zip(
        "'`^\"~=.Hcvuk",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u030b\u0327\u030c\u0306\u0328",
        strict=True,
    )
)
_SIGNS = {
    **{f"\\{sign}": sign for sign in "%&#_${}"},
    **dict.fromkeys((r"\,", r"\;", r"\:", "\\ ", "\\\n", "\\\\", r"\quad", r"\qquad"), " "),
    **dict.fromkeys((r"\hfill", r"\newline", r"\and", r"\xspace", r"\par"), " "),
    **dict.fromkeys((r"\dots", r"\ldots", r"\textellipsis"), "…"),
    r"\S": "§",
    r"\ss": "ß",
    r"\o": "ø",
    r"\l": "ł",
    r"\L": "Ł",
    r"\ae": "æ",
    r"\aa": "å",
    r"\LaTeX": "LaTeX",
    r"\TeX": "TeX",
    r"\textbullet": "•",
    r"\textemdash": "—",
}
_STYLES = {
    **dict.fromkeys(commands("emph textit textsl"), "italic"),
    **dict.fromkeys(commands("textbf paragraph subparagraph"), "bold"),
    **dict.fromkeys(commands("texttt url"), "code"),
}
_SWITCHES = {
    **dict.fromkeys(commands("em it itshape sl"), "italic"),
    **dict.fromkeys(commands("bf bfseries"), "bold"),
    **dict.fromkeys(commands("tt ttfamily"), "code"),
}
_SILENT = commands(
    "noindent indent centering raggedright maketitle tableofcontents appendix newpage clearpage "
    "pagebreak linebreak nopagebreak smallskip medskip bigskip vfill qed qedhere relax protect "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sf sc rm sffamily "
    "scshape normalfont hline toprule midrule bottomrule footnotemark today pause ignorespaces "
    "allowdisplaybreaks onecolumn twocolumn printbibliography unskip sloppy @ - / !"
)
_WITHOUT_ARGUMENTS = commands(
    "vspace hspace includegraphics bibliography bibliographystyle thispagestyle pagestyle rule "
    "usetikzlibrary setlength setcounter addtocounter addcontentsline nocite cline tikzset"
)
_WITHOUT_FIRST = commands("color textcolor href")


class Run(NamedTuple):
    text: str
    style: str = ""
    """Empty, `italic`, `bold` or `code`."""


class TextReader:
    """A group may open in one passage and close in a later one, so the styles are kept."""

    def __init__(self, document: Document) -> None:
        self._names = _names(document)
        self._styles = [""]
        self._next = ""

    def end_paragraph(self) -> None:
        self._styles, self._next = [""], ""

    def runs(self, latex: str) -> Iterator[Run]:
        latex, index = _DRAWING.sub("", latex), 0
        while token := _TOKEN.match(latex, index):
            text, index = token[0], token.end()
            if text == "{":
                self._styles.append(self._next or self._styles[-1])
                self._next = ""
            elif text == "}":
                self._styles = self._styles[:-1] or [""]
            elif text[0] != "\\":
                yield Run(_LIGATURE.sub(lambda found: _LIGATURES[found[0]], text), self._styles[-1])
            else:
                text, index = self._command(text.removesuffix("*"), latex, index)
                yield from [Run(text, self._styles[-1])] if text else []

    def _command(self, name: str, latex: str, index: int) -> tuple[str, int]:
        """What it prints, and where the text goes on."""
        if name[1:] in _ACCENTS and (letter := _LETTER.match(latex, index)):
            accented = (letter[1] or letter[2]) + _ACCENTS[name[1:]]
            return unicodedata.normalize("NFC", accented), letter.end()
        if name in _SIGNS:
            option = _OPTION.match(latex, index) if name == "\\\\" else None
            return _SIGNS[name], option.end() if option else index
        if name in _SWITCHES:
            self._styles[-1] = _SWITCHES[name]
        if name in _SWITCHES or name in _SILENT or name.startswith("\\@"):
            return "", index
        option = _OPTION.match(latex, index)
        argument = _ARGUMENT.match(latex, option.end() if option else index)
        if argument and (name.startswith(r"\cite") or name == r"\bibitem"):
            note = f", {option[1].replace('~', ' ')}" if option and option[1] else ""
            return f"[{argument[1]}{note}]", argument.end()
        if argument and _REFERENCE.fullmatch(name):
            return self._reference(name, argument[1]), argument.end()
        if argument and name in _WITHOUT_ARGUMENTS:
            second = _ARGUMENT.match(latex, argument.end())
            takes_two = name in (r"\rule", r"\setlength", r"\setcounter", r"\addtocounter")
            return "", (second if second and takes_two else argument).end()
        if argument and name in _WITHOUT_FIRST:
            return "", argument.end()
        self._next = _STYLES.get(name, "")
        # With an argument it is likely markup. Without, it stands for words that we cannot know.
        return "" if argument or latex.startswith("{", index) else name, index

    def _reference(self, command: str, label: str) -> str:
        name = self._names.get(label, label)
        if command == r"\eqref":
            return f"({label})"
        return name.rpartition(" ")[2] if command == r"\ref" and name != label else name


def _names(document: Document) -> Mapping[str, str]:
    """Of the numbered statements, by their labels."""
    titles = ((part, part.title.split(" (")[0]) for part in document.parts)
    return {
        part.labels[0]: title
        for part, title in titles
        if part.kind == "statement" and title[-1:].isdigit()
    }
