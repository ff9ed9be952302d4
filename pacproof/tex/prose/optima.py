"""What it says of a point that it is an argmin or an argmax."""

from __future__ import annotations

import re
from typing import NamedTuple

from pacproof.tex.formulas.items import Item, Items, has, has_relation, split
from pacproof.tex.prose.relations import is_name, text_of
from pacproof.tex.terms.stems import is_plain_letter, items_of, mentioned, rows, stem_of

_ARG = re.compile(
    r"""(?P<name>[^=]*?)\s*(:?=|\\in\b)\s*
    (\{|\\(operatorname\w*\*?|mathop|mathrm|text\w*|rm)\b|\s)*
    \\?arg(\\[,;! ]|[\s{}]|\\(operatorname\*?|mathop|mathrm)\b)*\\?(?P<way>min|max)[\s}]*
    (\\(no)?limits\s*)?(?P<rest>_.*)""",
    re.VERBOSE | re.DOTALL,
)


class Optimum(NamedTuple):
    bound: str
    """It holds for every value of the letter, within the set."""
    letter: str
    name: str
    among: str
    """Nothing, if it is over all of a space."""


def optimum_in(latex: str) -> Optimum | None:
    r"""Nothing, unless it sets one name to such a point.

    >>> optimum_in(r"u = \arg\min_{x \in S} f(x) + x")
    Optimum(bound='f({u}) + {u} \\le f(x) + x', letter='x', name='u', among='S')
    """
    found = _ARG.fullmatch(latex)
    if found is None or not is_name(name := items_of(found["name"])) or name[1:]:
        return None
    text = rf"\min{found['rest']}"
    body = items_of(text)[1:]
    if not body or has_relation(body) or has(body, (",", ";", ":")):
        return None
    head = items_of(text)[0]
    (letter, *among), _ = split(head.sub or (), (r"\in",))
    if len(letter) != 1 or not _is_variable(letter[0]) or len(among) > 1 or head.sup:
        return None
    if any(map(has_relation, among)) or stem_of(name[0]) in mentioned(text_of(text, body)):
        return None
    if (value := _at(text, body, letter[0], found["name"])) is None:
        return None
    sign = r"\le" if found["way"] == "min" else r"\ge"
    within = text_of(text, among[0]) if among else ""
    is_space = re.fullmatch(r"\\mathbb\s*\{?R\}?(\^\{?\w\}?)?", within)
    bound = f"{value} {sign} {text_of(text, body)}"
    return Optimum(bound, text_of(text, letter), found["name"], "" if is_space else within)


def _is_variable(item: Item) -> bool:
    return is_plain_letter(item) or (item.kind == "marked" and not item.scripted)


def _at(text: str, body: Items, letter: Item, name: str) -> str | None:
    """The body with the name for the letter. Nothing, if that has scripts there, or is bound."""
    items = [item for row in rows(body) for item in row]
    places = [x for x in items if x.is_symbol and x.nucleus.key == letter.key]
    binds = any(x.is_large and letter.key in x.key.split() for x in items)
    if (
        not places
        or binds
        or any(x.scripted for x in places)
        or any(x.kind == "text" for x in items)
    ):
        return None
    start, end = body[0].start, body[-1].end
    for item in sorted(places, key=lambda x: -x.start):
        text, end = (
            f"{text[: item.start]}{{{name}}}{text[item.end :]}",
            end + len(name) + 2 - (item.end - item.start),
        )
    return " ".join(text[start:end].split())
