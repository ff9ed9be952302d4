"""Prose and mathematics as Markdown, for a notebook."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pacproof.controls import printable
from pacproof.syntax.printers.latex import to_latex
from pacproof.syntax.tree import Syntax


def prose(text: str) -> str:
    """`text` on one line, with nothing in it that Markdown, HTML or MathJax would act on."""
    plain = re.sub(r"[\\`*_\[\]<>&|~#]", lambda found: f"&#{ord(found[0])};", printable(text))
    # MathJax reads the finished page, and pairs no delimiters across elements.
    return " ".join(re.sub(r"\$|&#92;", r"<span>\g<0></span>", plain).split())


def math(syntax: Syntax, symbols: Mapping[str, str]) -> str:
    return f"${to_latex(syntax, symbols)}$"
