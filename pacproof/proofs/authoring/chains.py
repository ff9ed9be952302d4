"""Links of a calculation, and what a chain of them says about its two ends."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pacproof.logic.term import SIGNS
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Step
from pacproof.syntax.errors import FormulaError

_RELATION = re.compile(r"\s*(<=|>=|==|!=|[<>=≤≥≠⩽⩾])")
_SPELLINGS = {"=": "==", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!="}

Earlier = Step | str | Iterable[Step | str]
"""Earlier steps: what `have` and `calc` return, or the names that they were given."""


@dataclass(frozen=True)
class Link:
    text: str
    by: object = None
    using: Earlier = ()
    name: str | None = None

    def split(self) -> tuple[str, int]:
        """The relation, and the offset at which the right side begins."""
        match = _RELATION.match(self.text)
        if match is None:
            raise FormulaError("a link begins with a relation, as in >= 1 - p", self.text)
        return _SPELLINGS.get(match[1], match[1]), match.end()


def step(text: str, *, by: object = None, using: Earlier = (), name: str | None = None) -> Link:
    """A link of a `calc` with a reason of its own: ``step(">= 1 - n*p/U", by=markov)``."""
    return Link(text, by, using, name)


def as_link(link: object) -> Link:
    link = link if isinstance(link, Link) else Link(link)  # type: ignore[arg-type]
    if not isinstance(link.text, str):
        raise TheoremError('a link is text such as ">= 1 - p", or step(">= 1 - p", by=...)')
    return link


def compose(first: str, second: str) -> str | None:
    """The relation of a to c, given `first` of a to b and `second` of b to c, if there is one.

    >>> compose("<=", "<"), compose("==", "!="), compose("<", ">")
    ('<', '!=', None)
    """
    if any(a * b < 0 for a in SIGNS[first] for b in SIGNS[second]):
        return None
    signs = {a or b for a in SIGNS[first] for b in SIGNS[second]}
    return next(symbol for symbol, allowed in SIGNS.items() if allowed == signs)
