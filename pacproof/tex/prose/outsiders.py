"""Whether the text has gone on to a point outside the set or range of a general statement."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pacproof.tex.formulas.items import split
from pacproof.tex.prose.entries import Entry
from pacproof.tex.prose.frames import Held
from pacproof.tex.prose.relations import chain_of, is_placed, subject_of
from pacproof.tex.terms.stems import index_letters, items_of, mentioned
from pacproof.tex.terms.survey import space_of

_INTERVAL = re.compile(r"(.*?)\\in\s*[\[(]([^,]*),([^,]*)[\])]")


def leaves_out(entry: Entry, held: Sequence[Held], link: str) -> bool:
    """Then `entry` may not be about the points of this link, and proves nothing."""
    if not entry.general:
        return False
    others = [h.entry for h in held if h.firm and h.entry is not entry]
    if (entry.role == "hypothesis" or entry.sets) and any(r"\notin" in x.latex for x in others):
        return True
    later = [x for x in others if x.role == "hypothesis" and x.sentence > entry.sentence]
    letters = {subject_of(x) for x in entry.sets if _is_named(x)} & mentioned(link)
    homes = {x.latex for x in later if x.subject in letters and is_placed(x.latex)}
    if homes and homes.isdisjoint(entry.sets):
        return True
    limits = {(is_upper, end) for x in entry.ranges for is_upper, end, _ in _bounds(x)}
    return any(
        is_strict and (not is_upper, end) in limits
        for other in (later if limits else ())
        if _is_an_argument(other.subject, link)
        for is_upper, end, is_strict in _bounds(other.latex)
    )


def _is_named(latex: str) -> bool:
    """Whether it puts a point in a set that is known only by its name."""
    sides = split(items_of(latex), (r"\in",))[0]
    return len(sides) == 2 and space_of(sides[1])[0] is None


def _is_an_argument(letter: str, link: str) -> bool:
    bracketed = re.search(rf"\(\s*{re.escape(letter)}\s*\)", link)
    return bool(bracketed) or letter in index_letters(items_of(link))


def _bounds(latex: str) -> Iterator[tuple[bool, str, bool]]:
    """For each bound on its subject: whether it is an upper one, its end, and if it is strict."""
    if interval := _INTERVAL.fullmatch(latex):
        yield from ((False, interval[2].strip(), False), (True, interval[3].strip(), False))
    elif counted := re.fullmatch(r".*\\in\s*\[([^,]*)\]", latex):
        yield True, counted[1].strip(), False
    subject = subject_of(latex)
    for left, sign, right, _ in chain_of(latex):
        if sign[0] in "<>" and subject in (left, right):
            is_upper = (sign[0] == "<") == (left == subject)
            yield is_upper, right if left == subject else left, len(sign) == 1
