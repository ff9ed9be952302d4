"""The walk through a document that keeps what holds, until its case, proof or section ends."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproof.tex.document.parts import Document, Passage
from pacproof.tex.prose import cues
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.sayings import Segment, Surroundings, results_of, segments
from pacproof.tex.prose.sentences import HEADING, Sentence, references_in, sentences
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import index_letters, items_of, mentioned

_REMEMBERED = 300
"""Entries. The oldest go first, so that a book takes no longer by the page than a note."""

_SETTING = re.compile(
    r"(?i)setting|notation|prelimin|set-?up|model|recap|assumption|formulation|definition"
)
_ASSUMPTION = re.compile(r"(?i)assumption|condition|hypothesis|setting")
_DEFINITION = re.compile(r"(?i)defin|notation|convention")
_TASK = re.compile(r"(?i)problem|exercise|question")
_HEADINGS = {
    "topic": re.compile(
        rf"(?i)(\W*{HEADING}\W*(problem|exercise|question|example|theorem|lemma|claim|proposition|corollary)\b|\W*(problem|exercise|question) \d)"
    ),
    "proof": re.compile(r"(?i)\W*(proof|solution|answer)\b( of| sketch|\W*$|\W)"),
    "point": re.compile(rf"\W*\(?([a-h]|i+v?)\) |(?i:\W*{HEADING}\W*(part|step) \w+\b)"),
    "case": re.compile(
        r"(?i)\W*(case \w{1,4}\b|(first|second|third) case|(assume|suppose|consider) first|first,? (assume|suppose|consider|if)|base case|induct\w+ step)"
    ),
}
_RIVAL = re.compile(
    r"(?i)\W*(?:(?P<else>otherwise|else|if not|in the (contrary|other|opposite|remaining) case)"
    r"|conversely|on the other hand|(now|next|finally|instead),? (assume|suppose|consider|if|when|let us)"
    r"|(assume|suppose|consider) (now|next|instead)|in (either|both|all|any) cases?|combining)\b"
)
_REASONS = re.compile(
    r"(?i)\b(step|inequalit|equalit|line|above|here|last|first|second|third|used?|where)"
)
_LOG_BASE = re.compile(r"(?i)\bbase.(2|two)\b|binary logarithm")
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
class _Frame:
    kind: str
    """That of a part, or `list`, `item`, `topic`, `point` or `case`."""
    outer: list[Held]
    part: int = -1
    level: int = 0
    cue: cues.Cue = ""
    has_steps: bool = False
    log_base: str = ""
    references: list[str] = field(default_factory=list)


class Ledger:
    def __init__(self, document: Document, annotated: frozenset[str]) -> None:
        self._document = document
        self.views: dict[Link, View] = {}
        """For each link, in the order of the text."""
        self._held: list[Held] = []
        self._frames = [_Frame("section", [], 0, 99)]
        self._labelled: defaultdict[str, list[Entry]] = defaultdict(list)
        self._stated: dict[int, tuple[list[Held], list[Link], list[str]]] = {}
        self._valued: set[str] = set()
        self._seen = set(annotated)
        self._log_base = ""
        self._count = 0
        self._last: Sentence | None = None
        self._recent: list[Link] = []
        self._last_case: list[Entry] = []
        self._begins_paragraph = True
        self._statement = -1
        found = list(sentences(document.passages))
        self._refuting = {
            s.part
            for s in found
            if isinstance(s, Sentence)
            and re.search(r"(?i)contradict|suppose not", s.text)
            and document.parts[s.part].kind == "proof"
        }
        for each in found:
            self._sentence(each) if isinstance(each, Sentence) else self._mark(each)

    def _mark(self, passage: Passage) -> None:
        self._begins_paragraph = True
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
            self._frames.append(_Frame("list", self._held[:], cue=cue))
        elif passage.kind in ("item", "unlist") and (lists := self._since("list")):
            for _ in range(lists - (passage.kind == "item")):
                self._close()
            if passage.kind == "item":
                self._frames.append(_Frame("item", self._held[:], cue=self._frames[-1].cue))
        elif passage.kind == "item":
            self._heading("point")
        self._recent = []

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
        frame = _Frame(kind, self._held[:], passage.part, part.level, log_base=self._log_base)
        frame.references = references_in(passage.text)
        self._frames.append(frame)
        if part.owner in self._stated and part.owner != passage.part:
            held, _, references = self._stated[part.owner]
            self._held, frame.references = held[:], references[:]

    def _close(self) -> None:
        frame = self._frames.pop()
        inherited = {h.entry for h in frame.outer}
        own = [h for h in self._held if h.entry not in inherited]
        part = self._document.parts[frame.part] if frame.part >= 0 else None
        said = [h for h in own if h.entry.role != "result"]
        self._frames[-1].has_steps |= frame.has_steps
        if part and part.kind == "statement":
            self._labelled[part.labels[0]] += [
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
            lasting = _SETTING.search(part.title)
            kept = [
                Held(h.entry, h.firm and (bool(lasting) or h.entry.span == "document"))
                for h in said
                if not h.entry.is_case
            ]
            self._log_base = self._log_base if lasting or part.level < 3 else frame.log_base
        elif frame.kind == "list" or not frame.has_steps and frame.kind != "case":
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
        self._held = [*frame.outer, *kept][-_REMEMBERED:]

    def _close_statement(self, frame: _Frame, said: list[Held]) -> list[Held]:
        """Its proof supposes what it does, unless it has several parts with conditions of their own."""
        conditional = {
            h.entry.sentence for h in said if h.entry.span == "sentence" and h.entry.is_case
        }
        single = len(conditional) < 2
        inner = [Held(h.entry, h.firm or (single and h.entry.firm)) for h in said]
        self._stated[frame.part] = (
            [*frame.outer, *inner],
            self._links_of(frame.part),
            frame.references,
        )
        self._statement = frame.part
        task = _TASK.match(self._document.parts[frame.part].title)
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

    def _heading(self, kind: str) -> None:
        while self._frames[-1].kind in _DEPTHS and _DEPTHS[self._frames[-1].kind] >= _DEPTHS[kind]:
            self._close()
        self._frames.append(_Frame(kind, self._held[:]))

    def _sentence(self, sentence: Sentence) -> None:
        self._count += 1
        negated = self._turn(sentence)
        inner = next(frame for frame in reversed(self._frames) if frame.part >= 0)
        if inner.kind != "section":
            inner.references += (
                sentence.references
                if inner.kind == "statement" or re.search("(?i)assum|condition", sentence.text)
                else []
            )
        if _LOG_BASE.search(sentence.text) and re.search(
            r"(?i)\blog", sentence.text + " ".join(s.text for s in sentence.slots)
        ):
            self._log_base = "2"
        around = Surroundings(inner.kind, self._frames[-1].cue, self._valued, self._seen)
        recent, self._recent = self._recent, []
        for segment in segments(sentence, around):
            segment.entries[:0], negated = negated, []
            if _REASONS.search(sentence.text) and not any(
                not link.inline for chain in segment.chains for link in chain
            ):
                self._explain(recent, segment)
            self._segment(sentence, segment, inner)
        for slot in sentence.slots:
            texts = [side for x in slot.links for side in (x.left, x.right)] or [slot.text]
            self._seen.update(*map(mentioned, texts))
        self._last, self._begins_paragraph = sentence, False

    def _turn(self, sentence: Sentence) -> list[Entry]:
        """Ends what a heading or a new case ends. Returns what "otherwise" supposes."""
        for kind, pattern in _HEADINGS.items():
            if pattern.match(sentence.text) and (
                self._begins_paragraph or kind == "case" or sentence.text[0] == HEADING
            ):
                if kind != "proof":
                    self._heading(kind)
                elif self._statement in self._stated and self._frames[-1].kind != "proof":
                    known = {h.entry for h in self._held if h.firm}
                    self._heading("point")
                    self._held += [
                        h for h in self._stated.pop(self._statement)[0] if h.entry not in known
                    ]
                break
        rival = _RIVAL.match(sentence.text)
        if not rival and not re.match(r"(?i)\W*(if|when|suppose|assume)\b", sentence.text):
            return []
        if rival and self._frames[-1].kind == "case":
            self._close()
        cases = [
            h
            for h in self._held
            if h.entry.is_case and h.entry.sentence > self._count - 12 and (rival or not h.firm)
        ]
        inherited = {h.entry for h in self._frames[-1].outer}
        cases = [
            h
            for h in cases
            if h.entry not in inherited
            and h.entry.sentence == cases[-1].entry.sentence
            and h.entry.sentence > self._floor()
        ]
        if cases:
            self._held = [h for h in self._held if h not in cases]
            self._last_case = [h.entry for h in cases if h.entry.latex]
        if not (rival and rival["else"] and len(self._last_case) == 1):
            return []
        [case], self._last_case = self._last_case, []
        if self._frames[-1].kind != "item":
            self._frames.append(_Frame("case", self._held[:]))
        place = sentence.slots[0].place if sentence.slots else case.place
        return [
            Entry(
                _negation(case.latex), "hypothesis", place, is_case=True, firm=case.firm, sure=False
            )
        ]

    def _floor(self) -> int:
        """A proof does not end what its statement supposes."""
        inner = next(frame for frame in reversed(self._frames) if frame.part >= 0)
        held = (
            self._stated.get(self._document.parts[inner.part].owner, ([],))[0]
            if inner.kind == "proof"
            else []
        )
        return max((h.entry.sentence for h in held), default=-1)

    def _explain(self, links: Sequence[Link], segment: Segment) -> None:
        """The sentence after a display may say why its steps hold."""
        reasons = [
            *segment.entries,
            *(entry for chain in segment.chains for entry in results_of(chain)),
        ]
        for link in links:
            view = self.views[link]
            self.views[link] = View(
                [*view.held, *(Held(e, e.role == "result") for e in reasons if not e.anew)],
                view.cited,
                view.log_base,
            )

    def _segment(self, sentence: Sentence, segment: Segment, inner: _Frame) -> None:
        frame = self._frames[-1]
        opens = frame.kind in ("case", "item") and not frame.has_steps
        for entry in segment.entries:
            entry.sentence = self._count
            entry.assumption = inner.part if inner.kind == "assumption" else -1
            entry.is_case |= (
                frame.kind == "case" and opens and entry.role == "hypothesis" and not entry.anew
            )
            entry.general = tuple(
                x
                for x in entry.general
                if entry.role == "definition" or entry.anew or not self._is_particular(x)
            )
            self._valued.update([entry.subject] if entry.role == "definition" else [])
        self._held += [Held(entry, entry.firm) for entry in segment.entries]
        cited = [
            entry
            for label in (*sentence.references, *inner.references)
            for entry in self._labelled.get(label, ())
        ]
        self.views.update(dict.fromkeys(segment.stating, View((), (), "")))
        # A reason that follows a display comes before it in the argument.
        displayed = [place for place, chain in enumerate(segment.chains) if not chain[0].inline]
        chains = sorted(segment.chains, key=lambda chain: not (chain[0].inline and bool(displayed)))
        results = []
        for chain in chains:
            foreign = {e for e in segment.entries if e.beside and chain[0].written not in e.beside}
            view = View([h for h in self._held if h.entry not in foreign], cited, self._log_base)
            for link in chain:
                link.supposing = link.part in self._refuting
                self.views[link] = view
            new = list(self._results(chain, segment, foreign, not cues.is_only_likely(sentence)))
            self._held += [Held(entry, True) for entry in new]
            results += new
            self._recent += [link for link in chain if not link.inline]
            self._valued.update(
                mentioned(chain[0].written.left)
                if len(mentioned(chain[0].written.left)) < 3
                else ()
            )
        frame.has_steps |= bool(displayed)
        for slot in sentence.slots:
            for label in (
                re.findall(r"\\label\s*\{([^}]*)\}", slot.text) if slot.kind == "display" else ()
            ):
                lines = {link.place.line for link in slot.links}
                self._labelled[label] += [
                    e for e in (*segment.entries, *results) if e.place.line in lines
                ]
        lasting = opens or not segment.chains and frame.kind == "case"
        over = {e for e in segment.entries if e.span == "sentence" and not (lasting and e.is_case)}
        self._held = [Held(h.entry, False) if h.entry in over else h for h in self._held][
            -_REMEMBERED:
        ]

    def _results(
        self, chain: Sequence[Link], segment: Segment, foreign: set[Entry], sure: bool
    ) -> Iterator[Entry]:
        ranges = [
            e
            for e in segment.entries
            if e not in foreign
            and e.span == "sentence"
            and e.general
            and e.anew
            and e.role == "hypothesis"
        ]
        for entry in results_of(chain):
            entry.sentence, entry.sure = self._count, sure
            near = (
                h.entry
                for h in self._held
                if h.entry.role != "result" and h.entry.latex and h.entry not in foreign
            )
            live = {h.entry for h in self._held if h.firm or h.entry.is_case}
            entry.conditions = tuple(
                e for e in near if e in live and (e.is_case or not e.stems.isdisjoint(entry.stems))
            )
            entry.sure &= not any(
                e.is_case and not e.sure and e.span == "sentence" and e.sentence == self._count
                for e in entry.conditions
            )
            letters = [
                x
                for x in sorted(index_letters(items_of(entry.latex)) & INDICES)
                if not self._is_particular(x)
            ]
            letters += [x for each in ranges if each.subject in entry.stems for x in each.general]
            entry.general = tuple(dict.fromkeys(letters))
            yield entry

    def _is_particular(self, letter: str) -> bool:
        """Whether the text has one value of this index in mind."""
        for other, firm in reversed(self._held):
            if other.is_case and letter in other.stems:
                return True
            if other.subject == letter and (other.role == "definition" or "worded" in other.traits):
                return firm
            if other.subject == letter and other.anew:
                return False
        return False


def _negation(latex: str) -> str:
    opposite = {r"\le": ">", r"\ge": "<", "<": r"\ge", ">": r"\le", "=": r"\ne", r"\ne": "="}
    signs = re.findall(r"\\[lgn]e(?![a-z])|[<>=]", latex)
    if len(signs) == 1 and f" {signs[0]} " in latex:
        return latex.replace(f" {signs[0]} ", f" {opposite[signs[0]]} ")
    return rf"\neg ({latex})"
