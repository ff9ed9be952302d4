"""The result of each link of a paper, and the formula of its text at which that belongs."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass

from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof
from pacproof.proofs.model.results import StepResult, is_inline
from pacproof.report.papers import Paper
from pacproof.report.wording.links import label, rests_on_undecided
from pacproof.tex.document import DisplayLink, Passage

_TONES = ("fails", "suspect", "proved", "resting", "assumed", "states", "undecided")
_SIGNS = {"proved": "✓", "resting": "✓", "assumed": "†", "suspect": "!", "fails": "✗"}
_RELATION = r"(?:[<>=:!≤≥≠]{1,3}|\\[A-Za-z]{2,16})"


@dataclass(frozen=True, eq=False)
class Mark:
    found: StepResult
    proof: Proof
    anchor: str

    @property
    def tone(self) -> str:
        """Its class in the style sheet."""
        found = self.found
        if found.suspect:
            return "suspect"
        if found.role != "step":
            return "states"
        if found.verdict == "assumed":
            return "assumed"
        if found.fact:
            return "resting" if found.rests_on else "proved"
        return "fails" if found.standing == "fails" else "undecided"

    @property
    def word(self) -> str:
        if self.tone != "resting":
            return label(self.found)
        return "rests on undecided" if rests_on_undecided(self.found) else "rests on assumed"

    @property
    def sign(self) -> str:
        """For those who cannot tell the colours apart."""
        return _SIGNS.get(self.tone, "" if self.tone == "states" else "?")

    @property
    def is_inline(self) -> bool:
        return is_inline(self.found.step)

    @property
    def is_trouble(self) -> bool:
        return self.tone in ("suspect", "fails")


class Marks:
    """Hands each out once, to the first formula that it fits."""

    def __init__(self, paper: Paper) -> None:
        links = ((found, scope.proof) for scope in paper.scopes for found in scope.in_order)
        self.all = [Mark(*link, f"link-{number}") for number, link in enumerate(links, 1)]
        self.placed: dict[Mark, None] = {}
        """In the order of the text."""
        self._displayed: dict[tuple[Place, str, str], deque[Mark]] = defaultdict(deque)
        self._inline: dict[tuple[str, int], list[Mark]] = defaultdict(list)
        for mark in self.all:
            step = mark.found.step
            left, _, right = map(_squeezed, step.written)
            if is_inline(step):
                self._inline[step.place.file, step.place.line].append(mark)
            else:
                self._displayed[step.place, left, right].append(mark)

    def of_link(self, link: DisplayLink) -> Mark | None:
        waiting = self._displayed.get((link.place, _squeezed(link.left), _squeezed(link.right)))
        if not waiting:
            return None
        self.placed[mark := waiting.popleft()] = None
        return mark

    def of_formula(self, passage: Passage) -> list[Mark]:
        place, text = passage.place, _squeezed(passage.text)
        lines = range(place.line, place.line + passage.text.count("\n") + 1)
        near = (mark for line in lines for mark in self._inline.get((place.file, line), ()))
        found = [mark for mark in near if mark not in self.placed and _stands_in(mark, text)]
        self.placed |= dict.fromkeys(found)
        return found

    @property
    def in_order(self) -> list[Mark]:
        return [*self.placed, *self.unplaced]

    @property
    def unplaced(self) -> list[Mark]:
        return [mark for mark in self.all if mark not in self.placed]


def _stands_in(mark: Mark, text: str) -> bool:
    left, sign, right = (re.escape(_squeezed(part)) for part in mark.found.step.written)
    listed = "(?:,.{0,300}?)?", "(?:.{0,300}?,)?"  # a, b <= c has a link for each of a and b
    return bool(re.search(f"{left}{listed[0]}(?:{sign}|{_RELATION}){listed[1]}{right}", text))


def _squeezed(latex: str) -> str:
    return re.sub(r"\\(?:[ ,;:!]|displaystyle|textstyle)|[\s~]", "", latex)


def tallied(marks: Iterable[Mark]) -> list[tuple[tuple[str, str], int]]:
    """How many have each tone and word, the gravest first."""
    counts = Counter((mark.tone, mark.word.replace("rests", "proved, resting")) for mark in marks)
    return sorted(counts.items(), key=lambda count: (_TONES.index(count[0][0]), count[0][1]))
