"""Short names for a link's symbols, and its formula as it is shown."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from pacproof.syntax.tree import ALSO_VARIABLES, RESERVED, UNRESERVED, Syntax
from pacproof.tex.formulas.names import suggested
from pacproof.tex.posing.abstraction import unlisted
from pacproof.tex.posing.randomness import conditions_of, law_of, measures_in
from pacproof.tex.terms.sizes import ANY_NORM, SEVERAL
from pacproof.tex.terms.symbols import is_measure, is_symbol, kind_of, stem_in
from pacproof.theories.asymptotics.symbols import ORDERS

_TAKEN = {*RESERVED, *UNRESERVED, "e", "real", "int", "vector", "random", "event"}
_LONGEST = 14
_STANDING_IN = {
    "unread": "Q",
    "size": "Q",
    "event": "A",
    "count": "size",
    "member": "S",
    "value": "at",
}


class Naming:
    def __init__(self, spellings: Mapping[Syntax, str], wholes: Mapping[str, Syntax]) -> None:
        self._spellings, self._wholes = spellings, wholes
        self.copies: dict[str, tuple[Syntax, Syntax]] = {}
        self.names: dict[str, str] = {}
        self.latex: dict[str, str] = {}
        """For each name: how the text writes it."""
        self.unread: dict[str, str] = {}
        """Those among them whose names do not show that."""

    def name(self, node: Syntax) -> str:
        if node.text not in self.names:
            inner = self._wholes.get(node.text)
            found = str(self.shown(inner)) if inner and is_symbol(inner) else self._new(node)
            self.names[node.text] = found
            if latex := self._spellings.get(inner or node):
                self.latex[found] = latex
                if not inner and self._wanted(node)[1]:
                    self.unread[found] = latex
        return self.names[node.text]

    def _wanted(self, node: Syntax) -> tuple[str, bool]:
        """The name, and whether it is only a stand-in."""
        kind, stem = kind_of(node), stem_in(node)
        if node.text in self.copies:
            original, law = self.copies[node.text]
            head, bracket, rest = self.name(original).partition("(")
            return f"{head}_{self._subscript(law) or 'given'}{bracket}{rest}", False
        if stem.startswith(ANY_NORM):
            order = re.findall(
                r"[A-Za-z]+|(?<!@)\d+|\*",
                re.sub(r"\\(math|text)\w*:?", "", stem.replace(SEVERAL, "")),
            )
            return "_".join(order).replace("*", "star")[:_LONGEST] + "_any" * (not order[1:]), False
        stem = "i" if stem == "dots" else stem  # the index of a_1 + ... + a_n
        word = suggested(re.sub(r"@\d+|\^ _| _$| \^$", "", stem.replace(r"\nabla", "grad")))
        word = re.sub(r"(?<=_)([a-z]_){2,}[a-z]\b", lambda m: m[0].replace("_", ""), word)
        simple = len(word) <= _LONGEST and re.search("[A-Za-z]", stem)
        if kind in ("count", "member") and simple and word.count("_") < 2:
            return (f"size_{word}" if kind == "count" else f"{word}_at"), False
        if simple and (kind == "plain" or (kind in ("event", "size") and "_" not in word)):
            return word, False
        return _STANDING_IN.get(kind, "Q"), kind != "value"

    def _new(self, node: Syntax) -> str:
        word, numbered = self._wanted(node)
        taken = (
            _TAKEN | ({*ALSO_VARIABLES, *ORDERS} if node.args else set()) | {*self.names.values()}
        )
        names = (
            f"{word}{n}" if numbered else word + "_" * (n > 1) + str(n) * (n > 2) for n in count(1)
        )
        return next(name for name in names if name not in taken)

    def _subscript(self, law: Syntax) -> str:
        written = re.sub(r"\\(sim|in|math\w+)\b", " ", self._spellings.get(law, ""))
        return (
            suggested(" ".join(re.findall(r"[A-Za-z]+|\d+", written)))[:_LONGEST] if written else ""
        )

    def named(self, node: Syntax) -> Syntax:
        text = self.name(node) if is_symbol(node) else node.text
        return replace(node, text=text, args=tuple(map(self.named, node.args)))

    def shown(self, claim: Syntax) -> Syntax:
        """A formula as it was read. Means of several measures have their subscripts.

        The k-th member of a set S is ``S_at(k)``, unless it may as well be k.
        """
        laws = {law_of(m) for m in measures_in(claim) if m.args[-1].text or not conditions_of(m)}

        def plain(node: Syntax) -> Syntax:
            if kind_of(node) == "value" and (first := plain(node.args[0])).kind == "name":
                return replace(first, kind="call", args=tuple(map(plain, node.args[1:])))
            if not is_measure(node):
                return replace(node, args=tuple(map(plain, node.args)))
            *args, about = node.args
            args, text = list(map(plain, args)), node.text
            if about.args[1:]:
                args[-1] = Syntax("given", "", (args[-1], *map(plain, about.args[1:])))
            if about.text and len(laws) > 1:
                text += f"_{self._subscript(about.args[0])}"
            return Syntax("call", text, tuple(args))

        return self.named(plain(*unlisted([claim])))
