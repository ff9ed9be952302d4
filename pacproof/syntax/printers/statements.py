"""Terms that come with no scope, as text in which nothing can pass for something else.

A certificate chooses its own names. It could call a variable ``pi``, or two variables ``x``.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from functools import cache
from itertools import chain, count

from pacproof.logic import ops
from pacproof.logic.mentions import NAMED, symbol
from pacproof.logic.term import Term, is_integer, subterms
from pacproof.syntax.printers.quoting import describe
from pacproof.syntax.tree import ALIASES, FUNCTIONS, HIDEABLE, RESERVED


class PlainNames:
    """Gives each variable, random variable and quantity of some terms a plain name of its own."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._names: dict[Hashable, str] = {}
        taken = {*RESERVED, *FUNCTIONS, *ALIASES, *HIDEABLE, "true", "false"}
        parts = [part for part in subterms(*terms) if part.op in NAMED]
        # A name without a bracket cannot be taken for one of these functions.
        taken -= {"P", "Pr", "Phi", *HIDEABLE} - {p.name for p in parts if p.args}
        for part in parts:
            if _identity(part) not in self._names:
                stem = part.name if re.fullmatch(r"[A-Za-z]\w{0,99}", part.name, re.ASCII) else "x"
                names = chain([stem], (f"{stem}_{number}" for number in count(2)))
                taken.add(name := next(name for name in names if name not in taken))
                self._names[_identity(part)] = name
        self.renamed = cache(self._renamed)

    def _renamed(self, term: Term) -> Term:
        args = tuple(map(self.renamed, term.args))
        if term.op not in NAMED:
            return term.rebuilt(args)
        return Term(term.op, args, (self._names[_identity(term)], *term.value[1:]))

    def text(self, term: Term) -> str:
        return describe(self.renamed(term))

    def declarations(self, terms: Iterable[Term]) -> list[str]:
        """The names in `terms` by kind, as in ``x, y: real`` and ``S: Binomial(n, p)``."""
        named = (part for part in subterms(*map(self.renamed, terms)) if part.op in NAMED)
        kinds: dict[str, list[str]] = {}
        for name, kind in dict.fromkeys(map(_declaration, named)):
            kinds.setdefault(kind, []).append(name)
        return [f"{', '.join(names)}: {kind}" for kind, names in kinds.items()]


def _identity(term: Term) -> Hashable:
    """Members of a family share a name, but only their indices are shown, and not their laws."""
    if term.law is None:
        return symbol(term), len(term.args)
    count = len(term.law.parameters)
    return symbol(term), len(term.args) if term.args[count:] else term.args


def _declaration(term: Term) -> tuple[str, str]:
    """A name and its kind."""
    number = "integer" if is_integer(term) else "real"
    if term.op is ops.UNSPECIFIED:
        return term.name, f"unspecified {number}{' function' * bool(term.args)}"
    if (law := term.law) is None:
        return term.name, number
    if law.is_arbitrary:
        return term.name, law.name
    parameters = ", ".join(map(describe, term.args[: len(law.parameters)]))
    return _indexed(describe(term)), _indexed(f"{law.name}({parameters})")


def _indexed(text: str) -> str:
    """With a name for each index whose binder is not in view."""
    return re.sub(r"#(\d+)", lambda found: "k" + "'" * (1 + int(found[1])), text)
