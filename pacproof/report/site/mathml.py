"""Formulas as MathML, by way of the LaTeX that a paper would get."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Statement
from pacproof.report.site.markup import text
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import latex_pieces
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import Syntax

_FUNCTIONS = frozenset({"log", "ln", "exp", "cosh", "sinh", "tanh", "Pr", "Var", "min", "max"})
_WORDS = tuple(f"\\{name}" for name in (*_FUNCTIONS, "mathrm", "operatorname"))
_FENCES = frozenset("⌊⌋⌈⌉()[]{}|")
_OPENINGS = frozenset("([{⌊⌈,<≤=≠≥>")
_THIN = '<mspace width="0.17em"></mspace>'


@dataclass(frozen=True)
class Typesetter:
    """Writes the formulas of one theorem, in its symbols."""

    symbols: Mapping[str, str]

    def __call__(self, formula: Syntax | Term | str, lead: str = "") -> str:
        """`lead` is the LaTeX of a relation to put first. Text that is no formula stays text."""
        if isinstance(formula, str):
            try:
                formula = parse(formula)
            except FormulaError:
                return text(str(formula))
        first, *rest = latex_pieces(
            quote(formula) if isinstance(formula, Term) else formula, self.symbols
        )
        pieces = [_piece(f"{lead} {first}", bool(lead)), *(_piece(p, True) for p in rest)]
        return "".join(pieces)

    def statement(self, statement: Statement) -> str:
        if statement.unread:
            return f"<code>{text(statement.text)}</code>"
        if statement.check:
            return f"{text(statement.text)} <em>(for {text(statement.check.range)})</em>"
        return self(statement.formula.syntax)


@lru_cache(maxsize=8192)
def _piece(latex: str, continues: bool) -> str:
    try:
        row = convert_to_element(latex)[0]
    except Exception:  # Its errors have no common base, and an author's symbol may cause any.
        return f"<code>{text(latex)}</code>"
    if continues and len(row) and row[0].tag == "mo" and unescape(row[0].text or "") in "+−":
        row[0].set("form", "infix")
    gap = _THIN * (continues and latex.startswith(_WORDS))
    return f'<span class="piece"><math displaystyle="true">{gap}{_written(row)}</math></span>'


def _written(element: Element) -> str:
    """The library's own writer escapes nothing, and uses more of MathML than browsers have."""
    tag, attributes, content = element.tag, dict(element.attrib), unescape(element.text or "")
    if tag == "mspace" and attributes.get("width", "").startswith("negative"):
        return ""
    if content in _FUNCTIONS:
        tag, attributes = "mi", {}
    elif content in _FENCES and (tag == "mi" or not attributes):
        tag, attributes = "mo", {"stretchy": "false"}
    elif content in ("~", "∼"):
        tag, content, attributes = "mo", "∼", {"lspace": "0.28em", "rspace": "0.28em"}
    elif tag == "msubsup" and unescape(element[0].text or "") == "∑":
        tag = "munderover"
    elif tag == "msup" and unescape(element[1].text or "") in ("′", "″", "‴"):
        tag = "mrow"  # The glyph is raised already.
    elif content == "/":
        attributes |= {"lspace": "0", "rspace": "0"}
    elif tag == "mi" and len(content) == 1 and "Α" <= content <= "Ω":
        attributes["mathvariant"] = "normal"
    if tag == "mo" and content in _FENCES:
        attributes |= {"lspace": "0", "rspace": "0"}
    children = list(element)
    if tag == "mrow" and len(children) > 1 and all(map(_is_upright_letter, children)):
        word = "".join(unescape(child.text or "") for child in children)
        return f"<mi>{escape(word)}</mi>"
    inner = escape(content)
    for number, child in enumerate(children):
        if tag == "mrow" and number and _needs_gap(children[number - 1], child):
            inner += _THIN
        if tag == "mrow" and number and _is_sign(children[number - 1], child):
            child.attrib |= {"lspace": "0", "rspace": "0"}
        inner += _written(child)
    shown = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{shown}>{inner}</{tag}>"


def _is_upright_letter(element: Element) -> bool:
    return element.tag == "mi" and element.get("mathvariant") == "normal"


def _is_sign(before: Element, after: Element) -> bool:
    """Whether `after` negates, and does not subtract."""
    opens = before.tag in ("mo", "mi") and unescape(before.text or "") in _OPENINGS
    return unescape(after.text or "") == "−" and (opens or before.get("form") == "prefix")


def _needs_gap(before: Element, after: Element) -> bool:
    """TeX sets a function's name apart from a letter or number on either side."""

    def is_function(element: Element) -> bool:
        return (element[0] if element.tag == "msub" else element).text in _FUNCTIONS

    if is_function(before):
        return after.tag not in ("mo", "mspace")
    return is_function(after) and before.tag not in ("mo", "mspace")
