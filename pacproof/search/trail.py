"""The trail that the search leaves, which is put into words only for the proof that succeeds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from pacproof.kernel import Refused
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term
from pacproof.search.explanation import Explanation, Line, Parts

MOST_LINES = 14
_DEEPEST = 5


@dataclass(frozen=True, eq=False, slots=True)
class Remark:
    """One move of a proof, with the moves that prove what it needs."""

    say: Callable[[], Parts] | None
    within: tuple[Remark, ...] = ()
    standing_for: Mapping[Term, Term] | None = None
    """What some variables that the search made up stand for, in the remarks within."""


def explain(trail: Sequence[Remark]) -> Explanation:
    """The remarks as lines, down to the greatest depth at which they are few enough."""
    lines: list[Line] = []
    try:
        for deepest in range(_DEEPEST, -1, -1):
            lines = list(islice(_lines(trail, 0, deepest, (), set()), MOST_LINES + 1))
            if len(lines) <= MOST_LINES:
                return tuple(lines)
    except (Refused, RecursionError):  # a proof is not lost for want of words
        return ()
    return (*lines[: MOST_LINES - 1], Line(0, ("The remaining moves are left out.",)))


def _lines(
    remarks: Sequence[Remark],
    depth: int,
    deepest: int,
    renamings: tuple[Mapping[Term, Term], ...],
    said: set[Remark],
) -> Iterator[Line]:
    for remark in remarks if depth <= deepest else ():
        if remark in said:  # a claim that is needed twice is proved once
            continue
        said.add(remark)
        if remark.say:
            parts = remark.say()
            for values in renamings:
                parts = tuple(p if isinstance(p, str) else substitute(p, values) for p in parts)
            yield Line(depth, parts)
        inner = (remark.standing_for, *renamings) if remark.standing_for else renamings
        yield from _lines(remark.within, depth + bool(remark.say), deepest, inner, said)
