"""What a chain claims, as entries that later links may use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pacproof.proofs.authoring.chains import compose
from pacproof.tex.document.directives import SILENCING
from pacproof.tex.posing.question import SIGNS
from pacproof.tex.prose.entries import Entry, Link

_COMPARISONS = ("<", "<=", "==", ">=", ">")
_SHORT = 3
"""Links. Of so few equations, each side may be what a later link has."""


def results_of(chain: Sequence[Link]) -> Iterator[Entry]:
    """What a chain says of its two ends; and of its start, each link that can be read."""
    overall, start = "==", 0
    for place, link in enumerate(chain):
        written = link.written
        usable = link.asserted and not link.announced and (not written.trouble or written.qualified)
        usable &= not (written.directive and written.directive.word in SILENCING)
        joined = (
            compose(overall, written.relation)
            if usable and written.relation in _COMPARISONS
            else None
        )
        if joined is None:
            yield from _ends(chain[start:place], overall)
            start, joined = (
                (place, written.relation)
                if usable and written.relation in _COMPARISONS
                else (place + 1, "==")
            )
        overall = joined
    yield from _ends(chain[start:], overall)


def _ends(links: Sequence[Link], overall: str) -> Iterator[Entry]:
    if links:
        first, last = links[0].written, links[-1].written
        latex = f"{first.left} {SIGNS.get(overall, overall)} {last.right}"
        yield Entry(latex, "result", last.place, links=tuple(links))
    is_short = len(links) <= _SHORT and overall == "=="
    if links[1:]:
        yield from _ends(links[:-1], "==") if is_short else _ends(links[:1], first.relation)
