"""Formulas as MathML, by way of the LaTeX that a paper would get."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, SubElement, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from pacproof.controls import printable_lines
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS
from pacproof.logic.term import Term
from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import parse
from pacproof.syntax.printers.latex import RELATIONS, latex_pieces
from pacproof.syntax.printers.quoting import quote
from pacproof.syntax.tree import ALIASES, AVERAGES, FUNCTIONS, Syntax

_COMMANDS = (op.latex for op in OPS.values() if isinstance(op, Function) and op.latex)
_EXTREMES = ("max", "min", "sup", "inf")
_SPELLED = (
    *FUNCTIONS,
    *ALIASES,
    *AVERAGES,
    *_EXTREMES,
    *(re.findall("[A-Za-z]+", latex)[-1] for latex in _COMMANDS),
)
_FUNCTIONS = frozenset(word for word in _SPELLED if len(word) > 1)
"""The words that name a function, whether a record of the signature or the syntax gives them."""
_FENCES = frozenset("⌊⌋⌈⌉()[]{}|‖⟨⟩")
_OPENINGS = frozenset("([{⌊⌈⟨,<≤=≠≥>↦")
_THIN = Element("mspace", width="0.17em")
_LEADS = {"": "", "~": r"\sim", "=": "=", **RELATIONS}


@dataclass(frozen=True)
class Typesetter:
    """Writes the formulas of one theorem, in its symbols."""

    symbols: Mapping[str, str]

    def __call__(self, formula: Syntax | Term | str, lead: str = "") -> Markup | str:
        """`lead` is a relation to put first. Text that is no formula stays text."""
        if isinstance(formula, str):
            try:
                formula = parse(formula)
            except FormulaError:
                return f"{lead and f' {lead} '}{formula}"
        first, *rest = latex_pieces(
            quote(formula) if isinstance(formula, Term) else formula, self.symbols
        )
        pieces = [_piece(f"{_LEADS[lead]} {first}", bool(lead)), *(_piece(p, True) for p in rest)]
        return Markup().join(pieces)


@lru_cache(maxsize=8192)
def _piece(latex: str, continues: bool) -> Markup:
    try:
        row = convert_to_element(latex)[0]
    except Exception:  # Its errors have no common base, and an author's symbol may cause any.
        return _serialised(_leaf("code", printable_lines(latex)))
    if continues and len(row) and row[0].tag == "mo" and unescape(row[0].text or "") in "+−":
        row[0].set("form", "infix")
    piece = Element("span", {"class": "piece"})
    math = SubElement(piece, "math", displaystyle="true")
    is_word = latex.startswith((r"\mathrm", r"\operatorname")) or any(map(_is_function, row[:1]))
    math.extend([_THIN] * (continues and is_word) + _adapted(row))
    return _serialised(piece)


def _serialised(element: Element) -> Markup:
    """The converter's own writer escapes nothing."""
    return Markup(tostring(element, encoding="unicode", short_empty_elements=False))


def _leaf(tag: str, text: str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    return element


def _adapted(element: Element) -> list[Element]:
    """What stands for it in the part of MathML that browsers have, if anything does."""
    tag, attributes, content = element.tag, dict(element.attrib), unescape(element.text or "")
    if tag == "mspace" and attributes.get("width", "").startswith("negative"):
        return []
    if content in _FUNCTIONS:
        tag, attributes = "mi", {}
    elif content in _FENCES and (tag == "mi" or not attributes):
        tag, attributes = "mo", {"stretchy": "false"}
    elif content in ("~", "∼"):
        tag, content, attributes = "mo", "∼", {"lspace": "0.28em", "rspace": "0.28em"}
    elif tag == "msubsup" and unescape(element[0].text or "") in ("∑", "∏"):
        tag = "munderover"
    elif tag == "msub" and element[0].text in _EXTREMES:
        tag = "munder"
    elif content in ("…", "∞") and tag == "mo":
        attributes |= {"lspace": "0", "rspace": "0"}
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
        return [_leaf("mi", word)]
    adapted = _leaf(tag, content, **attributes)
    for number, child in enumerate(children):
        if tag == "mrow" and number and _needs_gap(children[number - 1], child):
            adapted.append(_THIN)
        if tag == "mrow" and number and _is_sign(children[number - 1], child):
            child.attrib |= {"lspace": "0", "rspace": "0"}
        adapted.extend(_adapted(child))
    return [adapted]


def _is_upright_letter(element: Element) -> bool:
    return element.tag == "mi" and element.get("mathvariant") == "normal"


def _is_sign(before: Element, after: Element) -> bool:
    """Whether `after` negates, and does not subtract."""
    opens = before.tag in ("mo", "mi") and unescape(before.text or "") in _OPENINGS
    return unescape(after.text or "") == "−" and (opens or before.get("form") == "prefix")


def _needs_gap(before: Element, after: Element) -> bool:
    """TeX sets a function's name apart from a letter or number on either side."""
    if _is_function(before):
        return after.tag not in ("mo", "mspace")
    return _is_function(after) and before.tag not in ("mo", "mspace")


def _is_function(element: Element) -> bool:
    return (element[0] if element.tag == "msub" else element).text in _FUNCTIONS
