r"""The subscripts of means that are one measure written in two ways.

Authors shorten a subscript from one line to the next: ``x \sim D`` becomes ``x``, and
``\sigma_1, \dots, \sigma_n`` becomes ``\sigma``. The short form counts as the long one only if
the link has no other long form of it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from pacproof.syntax.tree import Syntax
from pacproof.tex.posing.randomness import law_of, measures_in
from pacproof.tex.terms.symbols import is_measure, rebuilt, stem_in

_LIST = re.compile(r"(\S+) _ \{ 1 \} , (?:\1 _ \{ 2 \} , )?\\dots ,? ?\1 _ \{ @\d \}")
_DRAWN = re.compile(r" \\sim [^,;]*$")


def spelled_out(claim: Syntax) -> dict[Syntax, Syntax]:
    """The long form of each short one in the link."""
    laws = {law_of(each) for each in measures_in(claim) if not each.args[-1].args[1:]}
    longer: defaultdict[str, set[Syntax]] = defaultdict(set)
    for law in laws:
        longer[_shortened(stem_in(law))].add(law)
    found = {}
    for short in (law for law in laws if stem_in(law) and not law.args):
        others = longer[stem_in(short)] - {short}
        if len(others) == 1:
            found[short] = others.pop()
    return found


def with_laws(node: Syntax, laws: dict[Syntax, Syntax]) -> Syntax:
    def changed(part: Syntax) -> Syntax:
        if not is_measure(part) or law_of(part) not in laws:
            return part
        about = replace(part.args[-1], args=(laws[law_of(part)], *part.args[-1].args[1:]))
        return replace(part, args=(*part.args[:-1], about))

    return rebuilt(node, changed) if laws else node


def _shortened(stem: str) -> str:
    return _LIST.sub(r"\1", _DRAWN.sub("", stem))
