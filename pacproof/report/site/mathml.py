"""Formulas as MathML, by way of the LaTeX that a paper would get."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, SubElement, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from pacproof.controls import printable_lines
from pacproof.logic.operators import Function
from pacproof.logic.signature import OPS
from pacproof.logic.term import Term
from pacproof.proofs.model.proof import Proof
from pacproof.report.wording.spellings import applied, made_up, with_latex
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
_ATTRIBUTES = frozenset(
    re.findall(
        r"\w+",
        """accent accentunder columnalign displaystyle fence form linethickness lspace mathvariant
        maxsize minsize movablelimits rspace scriptlevel separator stretchy width largeop""",
    )
)
"""The converter also gives a paper's ``\\href``, ``\\style`` and ``\\class`` their effect."""
_ALPHABETS = {
    name: name.upper().replace("D-I", "D I")
    for name in ("script", "double-struck", "fraktur", "sans-serif", "bold", "bold-italic")
}
_LEADS = {"": "", "~": r"\sim", "=": "=", **RELATIONS}


@dataclass(frozen=True)
class Typesetter:
    """Writes the formulas of one theorem, in its symbols."""

    symbols: Mapping[str, str]
    made_up: Mapping[str, str] = field(default_factory=dict)
    """The author's LaTeX for the names that reading a paper made up."""

    def __call__(self, formula: Syntax | Term | str, lead: str = "") -> Markup | str:
        """`lead` is a relation to put first. Text that is no formula stays text."""
        if isinstance(formula, str):
            text = formula
            try:
                formula = parse(text)
            except FormulaError:
                return f"{lead and f' {lead} '}{self.words(text)}"
        syntax, symbols = quote(formula) if isinstance(formula, Term) else formula, {**self.symbols}
        first, *rest = latex_pieces(self._spelled(syntax, symbols), symbols)
        pieces = (converted(piece, True) for piece in rest)
        return Markup().join([converted(f"{_LEADS[lead]} {first}", bool(lead)), *pieces])

    def words(self, text: str) -> str:
        return with_latex(text, self.made_up)

    def _spelled(self, node: Syntax, symbols: dict[str, str]) -> Syntax:
        """Adds to `symbols` what it needs."""
        if not self.made_up:
            return node
        if node.kind not in ("name", "call") or node.text not in self.made_up:
            return replace(node, args=tuple(self._spelled(arg, symbols) for arg in node.args))
        latex = self.made_up[node.text]
        if not applied(latex, list(map(str, node.args))):
            at = ", ".join(" ".join(latex_pieces(arg, self.symbols)) for arg in node.args)
            latex = rf"{latex} \text{{ at }} {at}"
        name = f"{node.text}_{len(symbols)}"
        is_factor = node.text in self.symbols and not node.args
        symbols[name] = latex if is_factor else rf"\left({latex}\right)"
        return Syntax("name", name)


def typesetter(proof: Proof) -> Typesetter:
    return Typesetter(proof.notation, made_up(proof))


@lru_cache(maxsize=8192)
def converted(latex: str, continues: bool, display: bool = True) -> Markup:
    """One piece of a formula, which no line break divides."""
    latex = printable_lines(latex)
    try:
        return _piece(latex, continues, display)
    except Exception:  # The converter's errors have no common base, and an author may cause any.
        return _serialised(_leaf("code", latex))


def _piece(latex: str, continues: bool, display: bool) -> Markup:
    row = convert_to_element(latex)[0]
    if continues and len(row) and row[0].tag == "mo" and unescape(row[0].text or "") in "+−":
        row[0].set("form", "infix")
    piece = Element("span", {"class": "piece"})
    math = SubElement(piece, "math", displaystyle=str(display).lower())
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
    tag, content = element.tag, printable_lines(unescape(element.text or ""))
    attributes = {key: value for key, value in element.attrib.items() if key in _ATTRIBUTES}
    if attributes.get("mathvariant") in _ALPHABETS and len(content) == 1:
        content = _styled(content, _ALPHABETS[attributes["mathvariant"]])
    if tag == "mspace" and attributes.get("width", "").startswith("negative"):
        return []
    if content in _FUNCTIONS:
        tag, attributes = "mi", {}
    elif content in _FENCES and (tag == "mi" or not attributes):
        tag, attributes = "mo", {"stretchy": "false"}
    elif content == "≔":
        tag = "mo"
    elif content in ("~", "∼"):
        tag, content, attributes = "mo", "∼", {"lspace": "0.28em", "rspace": "0.28em"}
    elif tag == "msubsup" and unescape(element[0].text or "") in ("∑", "∏"):
        tag = "munderover"
    elif tag == "msub" and unescape(element[0].text or "") in (*_EXTREMES, "∑", "∏"):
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


def _styled(letter: str, alphabet: str) -> str:
    """Browsers know the letters of such an alphabet only by their own code points."""
    with suppress(KeyError, ValueError):
        name = unicodedata.name(letter).replace("LATIN ", "").replace("LETTER ", "")
        for prefix in ("MATHEMATICAL ", ""):
            with suppress(KeyError):
                return unicodedata.lookup(f"{prefix}{alphabet} {name.replace('GREEK ', '')}")
    return letter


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
