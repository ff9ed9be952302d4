"""The walk through a document's sentences, which notes for each link what holds there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.tex.document.parts import Document
from pacproof.tex.prose import caveats, cues, meanings, stances
from pacproof.tex.prose.entries import Entry, Link, Segment
from pacproof.tex.prose.frames import REMEMBERED, Frame, Frames, Held, View
from pacproof.tex.prose.notation import renamed_in
from pacproof.tex.prose.relations import orders_in, subject_of
from pacproof.tex.prose.results import results_of
from pacproof.tex.prose.roles import Surroundings
from pacproof.tex.prose.sayings import segments
from pacproof.tex.prose.sentences import HEADING, Sentence, sentences
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import INDEXED, index_letters, items_of, mentioned

_HEADINGS = {
    "topic": re.compile(
        rf"(?i)(\W*{HEADING}\W*(problem|exercise|question|example|theorem|lemma|claim"
        rf"|proposition|corollary)\b|\W*(problem|exercise|question) \d)"
    ),
    "proof": re.compile(r"(?i)\W*(proof|solution|answer)\b( of| sketch|\W*$|\W)"),
    "point": re.compile(
        rf"\W*\(?([a-h]|i+v?)\) |(?i:\W*{HEADING}\W*(part|step) \w+\b)"
        rf"|(?i:\W*{HEADING}\W*((the )?(upper|lower) bound|(small|large) \w+)\W*$)"
    ),
    "case": re.compile(
        r"(?i)\W*(case \w{1,4}\b|(first|second|third) case|(assume|suppose|consider) first"
        r"|first,? (assume|suppose|consider|if)|base case|induct\w+ step)"
    ),
}
_ILLUSTRATES = re.compile(r"(?i)\W*(\w+ ){0,2}(examples?|special case|warm.?up|toy)\b")
_ASSUMPTIONS = re.compile(r"(?i)\bassumptions? ((?:\d+(?:\.\d+)?(?:[-–, ]|and|to)*)+)")
_EXERCISE = re.compile(r"(?i)\W*(ex|exercise|problem|question|q)\W?\d")
_RIVAL = re.compile(
    r"(?i)\W*(?:(?P<else>otherwise|else|if not|in the (contrary|other|opposite|remaining) case)"
    r"|(?P<converse>conversely)|on the other hand"
    r"|(now|next|finally|instead),? (assume|suppose|consider|if|when|let us)"
    r"|(assume|suppose|consider) (now|next|instead)|in (either|both|all|any) cases?|combining)\b"
)
_REASONS = re.compile(
    r"(?i)\b(step|inequalit|equalit|line|above|here|last|first|second|third|used?|where)"
)
_ENUMERATOR = re.compile(r"\(([a-h]|i+v?)\) ")
_TASK = re.compile(r"(?i)\W*(show|prove|compute|find|derive|determine|verify|calculate|give)\b")
_ADDS = re.compile(r"(?i)\b(further\w*|also|in addition|additionally|moreover)\b")
_RECENT = 12
"""Sentences, for which a supposition may be ended by words that do not name it."""


class Ledger(Frames):
    def __init__(self, document: Document, annotated: frozenset[str]) -> None:
        super().__init__(document)
        self._obscure_until = self._clouded_until = self._hazy_until = 0
        self._valued: set[str] = set()
        self._seen = set(annotated)
        self._redefined: list[re.Pattern[str]] = []
        self._is_branched = any(passage.branches for passage in document.passages)
        bases = map(meanings.log_base_in, document.notes)
        self._log_base = next(filter(None, bases), "")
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

    def _sentence(self, sentence: Sentence) -> None:
        self._count += 1
        self._heed_heading(sentence)
        negated = self._turn(sentence)
        sentence.references += self._assumptions_named_in(sentence.text)
        self._heed(sentence)
        self._heed_notation(sentence)
        self._lift(sentence)
        for slot in (x for x in sentence.slots if self._is_branched and x.kind != "loose"):
            self._end({e for e, firm in self._held if firm and not e.branches <= slot.branches})
        inner = next(frame for frame in reversed(self._frames) if frame.part >= 0)
        if inner.kind != "section":
            inner.references += (
                sentence.references
                if inner.kind == "statement" or re.search("(?i)assum|condition", sentence.text)
                else []
            )
        around = Surroundings(inner.kind, self._frames[-1].cue, self._valued, self._seen)
        recent, self._recent = self._recent, []
        for number, segment in enumerate(segments(sentence, around)):
            if number:  # each segment is another case
                self._held = [
                    h
                    for h in self._held
                    if not (h.entry.is_case and h.entry.sentence == self._count)
                ]
            segment.entries[:0], negated = negated, []
            if _REASONS.search(sentence.text) and not any(
                not link.inline for chain in segment.chains for link in chain
            ):
                self._explain(recent, segment)
            self._displace(sentence, segment)
            self._segment(sentence, segment, inner)
        if caveats.CLOSES.search(sentence.text) and not caveats.OPENS.search(sentence.text):
            supposed = self._supposed()
            last = max((e.sentence for e in supposed), default=0)
            self._end({e for e in supposed if e.sentence == last})
        for slot in sentence.slots:
            texts = [side for x in slot.links for side in (x.left, x.right)] or [slot.text]
            self._seen.update(*map(mentioned, texts))
        self._last, self._begins_paragraph, self._begins_slide = sentence, False, False

    def _assumptions_named_in(self, text: str) -> list[str]:
        """The labels of those that are cited by their numbers, as in "Assumptions 1 to 3"."""
        listed = " ".join(_ASSUMPTIONS.findall(text))
        numbers = set(re.findall(r"\d+(?:\.\d+)?", listed))
        for first, last in re.findall(r"(?<![.\d])(\d\d?) ?(?:[-–]+|to) ?(\d\d?)\b", listed):
            numbers.update(map(str, range(int(first), int(last))))
        titles = {f"Assumption {number}" for number in numbers}
        parts = self._document.parts if titles else ()
        return [x.labels[0] or x.title for x in parts if x.title.split(" (")[0] in titles]

    def _heed(self, sentence: Sentence) -> None:
        """Of the words that bear on more than their own sentence."""
        whole = " ".join([sentence.text, *(x.text for x in sentence.slots if x.kind == "inline")])
        spelt = sentence.spelt()
        is_long = caveats.CLOUDS_LONG.search(whole) or caveats.IN_A_FIELD.search(spelt)
        reach = 40 if is_long else 2 * bool(caveats.OBSCURES.search(whole))
        self._obscure_until = max(self._obscure_until, self._count + reach)
        if caveats.CLOUDS.search(whole):
            self._clouded_until = self._count + 2
        reach = 6 if caveats.REFUTES.search(whole) else 2 * bool(caveats.HAZES.search(whole))
        self._hazy_until = max(self._hazy_until, self._count + reach)
        renamed = renamed_in(sentence)
        for entry, firm in self._held if renamed else ():
            if not firm and entry.subject.removesuffix(INDEXED) in renamed:
                entry.naming, entry.is_renamed = "", True
        self._frames[-1].is_likely |= cues.is_only_likely(sentence)
        for link in self._recent if caveats.RETRACTS.match(sentence.text) else ():
            link.is_obscure = True

    def _heed_notation(self, sentence: Sentence) -> None:
        spelt = sentence.spelt()
        self._redefined += (x for x in meanings.redefined_in(spelt) if x not in self._redefined)
        if (base := meanings.log_base_in(spelt)) is None:
            return
        self._log_base = base
        for link in self._recent if re.match(r"(?i)\W*(here|where)\b", spelt) else ():
            self.views[link] = replace(self.views[link], log_base=base)
        for frame in self._frames if meanings.is_said_of_the_paper(spelt) else ():
            frame.log_base = base

    def _lift(self, sentence: Sentence) -> None:
        """Ends what the words of a sentence take back."""
        over: set[Entry] = set()
        if caveats.LIFTS.search(sentence.text) or caveats.TURNS.match(sentence.spelt()):
            over = self._supposed()
        if caveats.JUSTIFIES.match(sentence.text):
            over.update(e for e, _ in self._held if e.is_claimed and e.sentence == self._count - 1)
        if replaced := _replaced_in(sentence):
            definitions = (e for e, _ in self._held if e.role == "definition" and not e.general)
            over.update(e for e in definitions if not replaced.isdisjoint(e.stems))
        if caveats.DROPS_A_SHAPE.search(sentence.text):
            over.update(e for e, _ in self._held if e.has_dummies and e.assumption < 0)
        if caveats.DISOWNS.search(sentence.text):
            over.update(e for label in sentence.references for e in self._labelled.get(label, ()))
            sentence.references.clear()
        self._end(over)

    def _supposed(self) -> set[Entry]:
        """What the last few sentences suppose for the time being."""
        return {e for e in self._given() if e.is_supposed or e.is_case}

    def _given(self) -> list[Entry]:
        """All that they give, but in a numbered assumption."""
        floor = max(self._floor(), self._count - _RECENT)
        recent = (e for e, firm in self._held if e.sentence > floor and (firm or e.is_case))
        return [e for e in recent if e.role != "result" and e.assumption < 0]

    def _displace(self, sentence: Sentence, segment: Segment) -> None:
        """Ends a bound at its opposite, and others on the same letters at "now suppose"."""
        stems = {e.stems for e in segment.entries if e.role == "hypothesis" and e.latex}
        asides = {slot.place for slot in sentence.slots if slot.kind == "loose"}
        said = [e for e in segment.entries if e.place not in asides]
        opposite = {(b, a) for e in said for a, b in orders_in(e.latex)}
        if opposite and not caveats.DISMISSES.search(sentence.text):
            self._end({e for e in self._given() if not opposite.isdisjoint(orders_in(e.latex))})
            for entry in (e for e in said if not (e.guards or e.ranges or e.beside)):
                entry.firm &= opposite.isdisjoint(orders_in(entry.latex))
        if stances.is_renounced(sentence.text.partition("§")[0]):
            self._end({e for e, _ in self._held if e.role == "hypothesis" and e.stems in stems})
        elif _RIVAL.match(sentence.text) and not _ADDS.search(sentence.text):
            self._end({e for e in self._supposed() if e.stems in stems and not e.is_case})

    def _end(self, over: set[Entry]) -> None:
        """They may still excuse a link. What was shown in a case needs that very entry."""
        if over:
            ended = {e: replace(e, is_case=False, firm=False) if e.is_case else e for e in over}
            self._held = [Held(ended[h.entry], False) if h.entry in over else h for h in self._held]

    def _heed_heading(self, sentence: Sentence) -> None:
        """Ends what it ends. An example under a title lasts until the next title."""
        is_title = (self._begins_slide or sentence.text[0] == HEADING) and not any(
            _HEADINGS[kind].match(sentence.text) for kind in ("proof", "point", "case")
        )
        if is_title:
            self._close_the_last("aside")
        if self._frames[-1].kind == "item" and _EXERCISE.match(sentence.text):
            self._forget_the_items_results()
        for kind, pattern in _HEADINGS.items():
            is_apart = self._begins_paragraph or kind == "case" or sentence.text[0] == HEADING
            is_apart |= bool(_ENUMERATOR.match(sentence.text) and self._is_in_a_statement())
            if is_apart and pattern.match(sentence.text):
                if kind != "proof":
                    self._heading(kind)
                elif self._statement in self._stated and self._frames[-1].kind != "proof":
                    self._heading("point")
                    self._recall_the_statement()
                break
        if is_title and _ILLUSTRATES.match(sentence.text):
            self._frames.append(Frame("aside", self._held[:]))

    def _turn(self, sentence: Sentence) -> list[Entry]:
        """Ends what a new case ends. Returns what "otherwise" supposes."""
        rival = _RIVAL.match(sentence.text)
        if not rival and not re.match(r"(?i)\W*(if|when|suppose|assume)\b", sentence.text):
            return []
        if rival and self._frames[-1].kind == "case":
            self._close()
        cases = [
            h
            for h in self._held
            if h.entry.is_case
            and h.entry.sentence > self._count - _RECENT
            and (rival or not h.firm)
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
        elif rival and (rival["else"] or rival["converse"]) and not self._last_case:
            bounds = [e for e in self._given() if e.role == "hypothesis" and e.latex]
            self._end(self._supposed() or {e for e in bounds if e.sentence == bounds[-1].sentence})
        if not (rival and rival["else"] and len(self._last_case) == 1):
            return []
        [case], self._last_case = self._last_case, []
        if self._frames[-1].kind != "item":
            self._frames.append(Frame("case", self._held[:]))
        place = sentence.slots[0].place if sentence.slots else case.place
        return [
            Entry(
                _negation(case.latex), "hypothesis", place, is_case=True, firm=case.firm, sure=False
            )
        ]

    def _is_in_a_statement(self) -> bool:
        return next(f for f in reversed(self._frames) if f.part >= 0).kind == "statement"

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

    def _segment(self, sentence: Sentence, segment: Segment, inner: Frame) -> None:
        frame = self._frames[-1]
        opens = frame.kind in ("case", "item") and not frame.has_steps
        stating = [slot for slot in sentence.slots if slot.kind != "loose"]
        for entry in segment.entries:
            entry.sentence, entry.branches = self._count, sentence.branches
            entry.firm &= all(slot.branches == entry.branches for slot in stating)
            entry.assumption = inner.part if inner.kind == "assumption" else -1
            entry.is_case |= (
                frame.kind == "case" and opens and entry.role == "hypothesis" and not entry.anew
            )
            entry.general = tuple(
                x
                for x in entry.general
                if entry.role == "definition"
                or entry.anew
                or entry.has_dummies
                or not (self._is_particular(x) or self._is_of_one(entry, x))
            )
            if entry.role == "definition" and entry.firm and entry.span != "sentence":
                entry.naming = "" if entry.is_supposed else self._naming()
            self._valued.update([entry.subject] if entry.role == "definition" else [])
        self._held += [Held(entry, entry.firm) for entry in segment.entries]
        cited = [
            entry
            for label in (*sentence.references, *inner.references)
            for entry in self._labelled.get(label, ())
        ]
        self.views.update(dict.fromkeys(segment.stating, View((), (), "")))
        # A reason that follows its claim comes before it in the argument.
        displayed = [place for place, chain in enumerate(segment.chains) if not chain[0].inline]
        chains = sorted(
            segment.chains,
            key=lambda chain: (not (chain[0].inline and displayed), not chain[0].is_reason),
        )
        is_unread = not cited and bool(caveats.APPEALS.search(sentence.text))
        results = []
        for chain in chains:
            foreign = {e for e in segment.entries if e.beside and chain[0].written not in e.beside}
            later = {e for e in segment.entries if chain[0].number <= e.after_link}
            held = [Held(h.entry, False) if h.entry in later else h for h in self._held]
            view = View([h for h in held if h.entry not in foreign], cited, self._log_base)
            turns = {"<", ">"} <= {link.written.relation[:1] for link in chain}
            for link in chain:
                link.is_hazy |= link.part in self._refuting or self._count < self._hazy_until
                link.is_in_a_chain = len(chain) > 1
                link.is_against_its_chain = turns and link.written.relation[:1] in ("<", ">")
                link.is_clouded |= self._count < self._clouded_until or is_unread
                link.is_obscure |= self._count < self._obscure_until
                link.trouble = self._trouble(link)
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
        frame.has_steps |= bool(displayed) or (
            frame.kind in ("item", "point") and self._concludes(sentence)
        )
        for slot in sentence.slots:
            for label in (
                re.findall(r"\\label\s*\{([^}]*)\}", slot.text) if slot.kind == "display" else ()
            ):
                lines = {link.place.line for link in slot.links}
                self._labelled[label] += [
                    e for e in (*segment.entries, *results) if e.place.line in lines
                ]
        lasting = opens or (not segment.chains and frame.kind == "case")
        over = {e for e in segment.entries if e.span == "sentence" and not (lasting and e.is_case)}
        if over:
            self._held = [Held(h.entry, False) if h.entry in over else h for h in self._held]
        self._held = self._held[-REMEMBERED:]

    def _concludes(self, sentence: Sentence) -> bool:
        """Whether an item has come to its claim or task, so that its hypotheses are its own."""
        is_claim = self._is_in_a_statement() and re.search(r"(?i)\bthen\b", sentence.text)
        return bool(is_claim or _TASK.match(sentence.text))

    def _trouble(self, link: Link) -> str:
        sides = (link.written.left, link.written.right)
        is_redefined = any(sign.search(side) for sign in self._redefined for side in sides)
        return "the text gives a standard sign in it another meaning" if is_redefined else ""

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
        live = {e for e, firm in self._held if firm or e.is_case} - foreign
        near = [e for e, _ in self._held if e in live and e.role != "result" and e.latex]
        for entry in results_of(chain):
            entry.sentence, entry.sure = self._count, sure
            entry.conditions = tuple(
                e for e in near if e.is_case or not e.stems.isdisjoint(entry.stems)
            )
            on_event = self._frames[-1].is_likely or any(e.is_likely for e in entry.conditions)
            entry.sure &= not on_event or all(x.written.relation == "==" for x in entry.links)
            entry.sure &= not any(
                e.is_case and not e.sure and e.span == "sentence" and e.sentence == self._count
                for e in entry.conditions
            )
            letters = [
                x
                for x in sorted(index_letters(items_of(entry.latex)) & INDICES)
                if not self._is_particular(x) and not _is_a_value(entry)
            ]
            letters += [x for each in ranges if each.subject in entry.stems for x in each.general]
            entry.general = tuple(dict.fromkeys(letters))
            entry.sets = tuple(x for each in ranges if each.subject in letters for x in each.sets)
            yield entry

    def _is_of_one(self, entry: Entry, letter: str) -> bool:
        """Whether it is supposed of an index that the text has fixed."""
        given = (e for e, firm in reversed(self._held) if firm and e.subject == letter and e.anew)
        is_open = entry.is_supposed and letter in entry.unquantified
        return is_open and next((e.is_fixed for e in given), False)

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


def _replaced_in(sentence: Sentence) -> set[str]:
    """The plain letters that get another value, as in "replace x by 2x" and ``x \\gets 2x``."""
    named = (sentence.slots[int(slot)].text for slot in caveats.REPLACES.findall(sentence.text))
    names = (re.split(r"\\gets|\\leftarrow", latex)[0] for latex in named)
    return {subject_of(name) for name in names} - {""}


def _is_a_value(result: Entry) -> bool:
    """Whether it is like "so $z_t = 1$" in running text, which is said of one t."""
    last = result.links[-1]
    return last.inline and last.written.relation == "==" and not mentioned(last.written.right)


def _negation(latex: str) -> str:
    opposite = {r"\le": ">", r"\ge": "<", "<": r"\ge", ">": r"\le", "=": r"\ne", r"\ne": "="}
    signs = re.findall(r"\\[lgn]e(?![a-z])|[<>=]", latex)
    if len(signs) == 1 and f" {signs[0]} " in latex:
        return latex.replace(f" {signs[0]} ", f" {opposite[signs[0]]} ")
    return rf"\neg ({latex})"
