"""The pieces that every page is made of. Whatever a user wrote goes through `text`."""

from __future__ import annotations

from functools import cache
from html import escape
from importlib.resources import files

from pacproof.controls import printable_lines

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def text(words: str) -> str:
    """Safe in an element, in a quoted attribute, and to encode."""
    return escape(printable_lines(words))


def link(address: str, words: str) -> str:
    return f'<a href="{text(address)}">{text(words)}</a>' if address else text(words)


def badge(verdict: str, words: str = "") -> str:
    return f'<span class="badge {verdict}">{text(words or verdict)}</span>'


def page(title: str, body: str, errata: bool) -> str:
    """A whole document, which needs no other file."""
    links = [("index.html#theorems", "Theorems"), ("index.html#graph", "Graph")]
    links += [("errata.html", "Errata")] * errata
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{text(title)}</title>
<style>{_style()}</style>
</head>
<body>
<nav><a class="home" href="index.html">Proof report</a>{"".join(link(*to) for to in links)}</nav>
<main>
{body}
</main>
<footer>Made by pacproof from the very formulas that it checked.</footer>
</body>
</html>
"""


@cache
def _style() -> str:
    return files("pacproof.report.site").joinpath("style.css").read_text(encoding="utf-8")
