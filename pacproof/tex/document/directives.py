"""A `% pacproof:` comment as a directive."""

from __future__ import annotations

import re

from pacproof.proofs.model.errors import TheoremError, suggestion
from pacproof.tex.document.expansion import Expander
from pacproof.tex.document.lexer import ANNOTATION, SourceToken
from pacproof.tex.document.parts import Directive

EXAMPLES = {
    "assume": r"assume 0 < \delta < 1",
    "integer": r"integer n \ge 1",
    "let": r"let m = 2n",
    "symbol": r"symbol |H| \ge 1",
    "function": "function L",
    "log": "log base 2",
    "use": "use lem:main",
    "cite": "cite the union bound",
    "skip": "skip",
    "ignore": "ignore",
}
OF_A_ROW = ("cite", "skip", "ignore")
SILENCING = ("skip", "ignore")
"""Unlike any other, an `ignore` does not make its scope an annotated one."""


def directive(comment: SourceToken, expander: Expander) -> Directive:
    place = comment.place
    rest = re.split(r"(?<!\\)%", ANNOTATION.sub("", comment.text, count=1))[0].strip()
    typed = re.split("[^A-Za-z]", rest)[0]
    word, text = typed.lower(), rest[len(typed) :].strip().removeprefix(":").strip()
    if word not in EXAMPLES:
        hint = suggestion(word, EXAMPLES) or f"; the directives are {', '.join(EXAMPLES)}"
        cause = f"there is no directive {typed}" if typed else "the directive is missing"
        raise TheoremError(cause + hint, place, comment.text.strip())
    if word == "log":
        text = text[4:].strip() if text.lower().startswith("base") else ""
    if not text and word not in SILENCING:
        lack = {"cite": "a reason", "use": "a label", "log": "a base"}.get(word, "a formula")
        cause = f"{word} needs {lack}, as in `% pacproof: {EXAMPLES[word]}`"
        raise TheoremError(cause, place, comment.text.strip())
    if word not in ("use", *OF_A_ROW):
        text = expander.formula(re.sub(r"(?<!\\)\$", "", text), place.file, place.line)
    return Directive(word, text, place)


def stray(note: Directive) -> TheoremError:
    cause = f"this {note.word} belongs to no link; put it at the end of a row of a displayed chain"
    return TheoremError(cause, note.place)
