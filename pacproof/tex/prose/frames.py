"""What still holds once a case, a list, a statement, a proof or a section has ended."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pacproof.tex.document.parts import Document, Passage
from pacproof.tex.prose import cues
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.relations import subject_of
from pacproof.tex.prose.sentences import Sentence, references_in
from pacproof.tex.terms.stems import mentioned

REMEMBERED = 300
"""Entries. The oldest go first, so that a book takes no longer by the page than a note."""

_SETTING = re.compile(
    r"(?i)setting|notation|prelimin|set-?up|model|recap|assumption|formulation|definition"
)
_PARTICULAR = re.compile(r"(?i)\b(with|case|example|warm.?up|simpl\w+|toy)\b")
_EXAMPLE = re.compile(r"(?i)\b(case|examples?|warm.?up|toy|experiment\w*|remark)\b")
_ASSUMPTION = re.compile(r"(?i)assumption|condition|hypothesis|setting")
_DEFINITION = re.compile(r"(?i)defin|notation|convention")
_TASK = re.compile(r"(?i)problem|exercise|question")
_SOLVED_BELOW = re.compile(r"(?i)problem|question")
"""The text after it is likely to be its solution. After an exercise, a book goes on."""
_SOLUTION = re.compile(r"(?i)solution|\{soln?\*?\}")
_BOX = re.compile(r"(?i)example|exmp|remark|solution|\{(ex|eg|sol|soln)\*?\}|^\\question")
_THEOREM = re.compile(r"(?i)theorem|(?<!ri)thm|lemma|proposition|corollary|claim")
_TITLED = re.compile(r"\$([^$]*(?:[<>=]|\\[lg]eq?\b)[^$]*)\$")
_BOXES = ("aside", "box", "theorem")
_DEPTHS = {"case": 9, "point": 8, "topic": 7}


class Held(NamedTuple):
    entry: Entry
    firm: bool


@dataclass
class View:
    """What holds at a link, oldest first."""

    held: Sequence[Held]
    cited: Sequence[Entry]
    log_base: str


@dataclass
class Frame:
    kind: str
    """That of a part, or `list`, `item`, `topic`, `point`, `case`, `aside`, `box` or `theorem`."""
    outer: list[Held]
    part: int = -1
    level: int = 0
    cue: cues.Cue = ""
    has_steps: bool = False
    is_likely: bool = False
    """The text has gone on to what holds on some event."""
    log_base: str = ""
    references: list[str] = field(default_factory=list)


class Frames:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.views: dict[Link, View] = {}
        """For each link, in the order of the text."""
        self._held: list[Held] = []
        self._frames = [Frame("section", [], 0, 99)]
        self._labelled: defaultdict[str, list[Entry]] = defaultdict(list)
        self._stated: dict[int, tuple[list[Held], list[Link], list[str]]] = {}
        self._log_base = ""
        self._count = 0
        self._last: Sentence | None = None
        self._recent: list[Link] = []
        self._last_case: list[Entry] = []
        self._begins_paragraph, self._begins_slide = True, False
        self._statement = -1

    def _mark(self, passage: Passage) -> None:
        self._begins_paragraph = True
        self._begins_slide |= passage.text == r"\begin{frame}"
        self._held = [
            h
            for h in self._held
            if h.firm
            or not h.entry.is_case
            or passage.kind != "break"
            or h.entry.sentence >= self._count - 1
        ]
        if passage.kind == "open":
            self._open(passage)
        elif passage.kind == "close":
            while len(self._frames) > 1 and any(f.part == passage.part for f in self._frames):
                self._close()
        elif passage.kind == "list":
            cue = (
                cues.leading_cue(self._last)
                if self._last and not self._last.text.endswith(".")
                else ""
            )
            self._frames.append(Frame("list", self._held[:], cue=cue))
        elif passage.kind in ("item", "unlist") and (lists := self._since("list")):
            for _ in range(lists - (passage.kind == "item")):
                self._close()
            if passage.kind == "item":
                self._frames.append(Frame("item", self._held[:], cue=self._frames[-1].cue))
        elif passage.kind == "item":
            self._heading("point")
        elif passage.text:
            self._box(passage.text)
        self._recent = []

    def _box(self, command: str) -> None:
        """An environment that is not known to be a statement, and is named as one is.

        One that is like a theorem lasts until the next, since its proof may follow it.
        """
        is_end = command.startswith(r"\end")
        if not (_BOX.search(command) or (_THEOREM.search(command) and not is_end)):
            return
        kind = "box" if _BOX.search(command) else "theorem"
        self._close_the_last(kind)
        if not is_end:
            self._frames.append(Frame(kind, self._held[:]))
        if not is_end and _SOLUTION.search(command):
            self._recall_the_statement()

    def _close_the_last(self, kind: str) -> None:
        for _ in range(self._since(kind)):
            self._close()

    def _recall_the_statement(self) -> None:
        """For a proof or a solution that the document does not mark as one."""
        known = {h.entry for h in self._held if h.firm}
        held, _, _ = self._stated.pop(self._statement, ([], [], []))
        self._held += [h for h in held if h.entry not in known]

    def _naming(self) -> Literal["", "text", "statement"]:
        """How far what is defined here may be the paper's notation."""
        titles = (self._document.parts[f.part].title for f in self._frames if f.part >= 0)
        kinds = {frame.kind for frame in self._frames}
        if kinds & {"case", "topic", "proof", "box", "aside"} or any(map(_EXAMPLE.search, titles)):
            return ""
        return "text" if kinds <= {"section", "definition"} else "statement"

    def _since(self, kind: str) -> int:
        """How many frames are open from the last of this kind on, within the current part."""
        for count, frame in enumerate(reversed(self._frames), 1):
            if frame.kind == kind:
                return count
            if frame.part >= 0:
                break
        return 0

    def _open(self, passage: Passage) -> None:
        part = self._document.parts[passage.part]
        kind = part.kind
        if kind == "section":
            while len(self._frames) > 1 and (
                self._frames[-1].kind != kind or self._frames[-1].level >= part.level
            ):
                self._close()
        elif kind == "statement":
            kind = (
                "assumption"
                if _ASSUMPTION.match(part.title)
                else "definition"
                if _DEFINITION.match(part.title)
                else kind
            )
            if _TASK.match(part.title):
                self._heading("topic")
        frame = Frame(kind, self._held[:], passage.part, part.level, log_base=self._log_base)
        frame.references = references_in(passage.text)
        self._frames.append(frame)
        if kind == "statement" and not _EXAMPLE.search(part.title):
            self._held = [Held(h.entry, False) if h.entry.is_example else h for h in self._held]
        if part.owner in self._stated and part.owner != passage.part:
            held, _, references = self._stated[part.owner]
            self._held, frame.references = held[:], references[:]
        # As in "The case $p = 2$". It may be why a link holds.
        for latex in _TITLED.findall(part.title):
            entry = Entry(latex, "hypothesis", passage.place, subject_of(latex), firm=False)
            self._held.append(Held(entry, False))

    def _close(self) -> None:
        frame = self._frames.pop()
        inherited = {h.entry for h in frame.outer}
        own = [h for h in self._held if h.entry not in inherited]
        part = self._document.parts[frame.part] if frame.part >= 0 else None
        said = [h for h in own if h.entry.role != "result"]
        self._frames[-1].has_steps |= frame.has_steps
        if part and part.kind == "statement":
            self._labelled[part.labels[0] or part.title] += [
                h.entry for h in own if frame.kind != "statement" or h.entry.role == "result"
            ]
        if frame.kind == "statement":
            kept = self._close_statement(frame, said)
        elif frame.kind == "proof" and part:
            self._close_proof(part.owner)
            kept = []
        elif frame.kind == "assumption":
            kept = [h for h in said if h.entry.span != "sentence"]
        elif frame.kind == "definition":
            kept = [h for h in said if h.entry.role == "definition" or not h.entry.latex]
        elif frame.kind == "section" and part:
            lasting = _SETTING.search(part.title) and not _PARTICULAR.search(part.title)
            kept = [
                Held(h.entry, h.firm and (bool(lasting) or h.entry.span == "document"))
                for h in said
                if not h.entry.is_case
            ]
            self._log_base = self._log_base if lasting or part.level < 3 else frame.log_base
        elif frame.kind in _BOXES or (frame.kind == "list" and _are_rivals(said)):
            kept = [Held(h.entry, False) for h in said if not h.entry.is_case]
        elif frame.kind == "list" or (not frame.has_steps and frame.kind != "case"):
            kept = [h for h in own if not h.entry.is_case]
        elif frame.kind == "case":
            self._last_case = [h.entry for h in said if h.entry.is_case and h.entry.latex]
            kept = [Held(h.entry, False) for h in said if h.entry.role == "definition"]
        elif frame.kind == "topic":
            kept = []
        else:
            self._last_case = [h.entry for h in said if h.entry.is_case and h.entry.latex]
            kept = [
                h
                if h.entry.role == "result"
                else Held(
                    h.entry, h.firm and h.entry.role == "definition" and bool(h.entry.general)
                )
                for h in own
                if not h.entry.is_case
            ]
        self._held = [*frame.outer, *kept][-REMEMBERED:]

    def _close_statement(self, frame: Frame, said: list[Held]) -> list[Held]:
        """Its proof supposes what it does, unless it has parts with conditions of their own."""
        conditional = {
            h.entry.sentence for h in said if h.entry.span == "sentence" and h.entry.is_case
        }
        links = self._links_of(frame.part)
        single = len(conditional) < 2 and all(
            Held(h.entry, True) in self.views[link].held
            for link in links
            for h in said
            if h.entry.sentence in conditional and h.entry.is_case and h.entry.firm
        )
        inner = [
            Held(e, (firm or (single and e.firm)) and not (e.is_claimed and e.latex))
            for e, firm in said
        ]
        self._stated[frame.part] = (
            [*frame.outer, *inner],
            links,
            frame.references,
        )
        self._statement = frame.part
        task = _SOLVED_BELOW.match(self._document.parts[frame.part].title)
        return (
            inner
            if task
            else [
                Held(h.entry, False)
                for h in said
                if h.entry.role == "definition" or not h.entry.latex
            ]
        )

    def _links_of(self, part: int) -> list[Link]:
        found = []
        for link in reversed(self.views):
            if link.part < part:
                break
            found += [link] * (link.part == part and link.role == "step")
        return found

    def _close_proof(self, statement: int) -> None:
        """What a statement claims may use its proof, with the names that the proof defines."""
        if statement not in self._stated:
            return
        before, links, _ = self._stated[statement]
        known = {h.entry for h in before}
        own = [h for h in self._held if h.entry not in known]
        for link in links:
            view, stems = self.views[link], mentioned(f"{link.written.left} {link.written.right}")
            more = [
                h
                for h in own
                if h.entry.role == "result"
                or (h.entry.role == "definition" and h.entry.subject not in stems)
            ]
            self.views[link] = View([*view.held, *more], view.cited, view.log_base)

    def _forget_the_items_results(self) -> None:
        """What earlier exercises of the list have shown is about other things."""
        before = self._frames[-self._since("list")].outer
        over = {h for h in self._held if h.entry.role == "result"}.difference(before)
        for held in (self._held, self._frames[-1].outer):
            held[:] = [h for h in held if h not in over]

    def _heading(self, kind: str) -> None:
        while self._frames[-1].kind in _DEPTHS and _DEPTHS[self._frames[-1].kind] >= _DEPTHS[kind]:
            self._close()
        self._frames.append(Frame(kind, self._held[:]))


def _are_rivals(said: Sequence[Held]) -> bool:
    """Whether one name has two meanings, as it has in a list of cases."""
    meanings = {h.entry.sides for h in said if h.entry.role == "definition"}
    return len(meanings) > len({name for name, _ in meanings})
