"""One sentence into its entries and its links, by the cue of each formula."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from pacproof.proofs.authoring.chains import compose
from pacproof.proofs.model.place import Place
from pacproof.tex.document.directives import SILENCING
from pacproof.tex.document.parts import DisplayLink, Passage
from pacproof.tex.formulas.items import RELATIONS, has_relation, split
from pacproof.tex.posing.question import SIGNS
from pacproof.tex.prose import cues
from pacproof.tex.prose.cues import SUPPOSING, Clause, Cue
from pacproof.tex.prose.descriptions import described
from pacproof.tex.prose.entries import Entry, Link
from pacproof.tex.prose.relations import (
    DEFINING,
    chain_of,
    is_name,
    listed,
    member_of,
    parameters_of,
    subject_of,
    text_of,
)
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import INDEXED, index_letters, items_of, mentioned

_COMPARISONS = ("<", "<=", "==", ">=", ">")
_NAMES = re.compile(r"(?i)\b(is|are|be|as|by|namely)\W*$")
_COMPARES = re.compile(
    r"(?i)\b(than|at (most|least)|exceeds?|below|above|up to|bounded by|within|equals?( to)?)\W*$"
)
_PIECEWISE = re.compile(
    r"(?i)[\s⟦(]*(if|iff|when|whenever|otherwise|else|with prob\w*|wp|denotes?|means?|indicat\w+|to (denote|mean|indicate))\b"
)
_OF_A_VALUE = re.compile(r"(?i)\b(to (zero|0)|equal|derivative|gradient)\b")


@dataclass
class Segment:
    """A sentence has several if it goes through cases: "if A then B, and if C then D"."""

    entries: list[Entry] = field(default_factory=list)
    chains: list[list[Link]] = field(default_factory=list)
    stating: list[Link] = field(default_factory=list)
    """The links that are definitions or hypotheses."""


@dataclass
class Surroundings:
    kind: str
    """`assumption`, `definition`, `statement`, `proof` or `section`."""
    cue: Cue
    valued: Container[str]
    """The stems to which some formula has given a value."""
    seen: Container[str]

    def is_new(self, stem: str) -> bool:
        return stem not in self.valued


def segments(sentence: Sentence, around: Surroundings) -> list[Segment]:
    return _Saying(sentence, around).segments()


class _Saying:
    def __init__(self, sentence: Sentence, around: Surroundings) -> None:
        self._sentence, self._around = sentence, around
        self._hedged = cues.is_hedged(sentence)
        self._asserted = not (self._hedged or cues.has_strange_aside(sentence))
        self._sure = not cues.is_only_likely(sentence)
        self._found = [Segment()]

    def segments(self) -> list[Segment]:
        clauses = list(cues.clauses(self._sentence, self._around.cue))
        supposed, display = False, None
        for clause in clauses:
            passage = self._sentence.slots[clause.slot]
            if (
                clause.cue == "if"
                and not clause.aside
                and "if"
                in clause.before.lower().split()
                + ["if"] * bool(re.search(r"(?i)\bwhen\b", clause.before))
            ):
                if supposed and self._found[-1].chains:
                    self._found.append(Segment())
                supposed = not self._found[-1].chains
            if passage.kind == "display":
                display = passage
                self._display(passage, clause)
            elif passage.kind == "loose":
                self._unsure(passage.text, passage.place)
            elif clause.aside:
                self._aside(passage, clause, display)
            elif not passage.silenced:
                self._inline(passage, clause)
        self._describe(clauses)
        for segment in self._found:
            self._quantify(segment)
        return self._found

    def _display(self, passage: Passage, clause: Clause) -> None:
        chains: list[list[Link]] = []
        for written in passage.links:
            chains += [[]] * (written.first or not chains)
            chains[-1] = [*chains[-1], Link(written, passage.part)]
        for chain in chains:
            self._chain(chain, clause)

    def _aside(self, passage: Passage, clause: Clause, display: Passage | None) -> None:
        """A side condition holds of its own display, if all of that is understood."""
        links, entries = display.links if display else (), self._found[-1].entries
        if not all(link.qualified for link in links) or cues.has_strange_aside(self._sentence):
            self._unsure(passage.text, passage.place)
            return
        before = len(entries)
        self._inline(passage, clause)
        for entry in entries[before:]:
            entry.beside = links if entry.span == "sentence" else ()
            if any(entry.latex.split() == _latex([Link(link, 0)]).split() for link in links):
                entry.firm = False

    def _inline(self, passage: Passage, clause: Clause) -> None:
        defining = bool(DEFINING.search(passage.text))
        latex = DEFINING.sub(" = ", passage.text, count=1) if defining else passage.text
        if not has_relation(items_of(latex)) and not re.search(r"[<>=]|\\[lg]eq?\b", latex):
            if mentioned(latex) and _COMPARES.search(clause.before):
                self._found[-1].entries.append(
                    Entry(
                        f"{_COMPARES.search(clause.before)[0]} ${latex}$",
                        "hypothesis",
                        passage.place,
                        firm=False,
                    )
                )
            return
        if (
            re.search(r"[<>]\s*[-+]?\s*\\infty\W*$|\\infty\s*[<>]", latex)
            and len(chain_of(latex)) == 1
        ):
            return
        if cues.is_imagined(clause) and not subject_of(latex) in (
            mentioned(latex) - {*self._around.seen}
        ):
            if not re.search(r"(?i)\bhad\b", clause.before):
                self._unsure(latex, passage.place)
            return
        pieces = listed(latex)
        for piece in (
            pieces
            if len(pieces) > 1
            or member_of(latex)
            or r"\le" in pieces[0]
            and r"\dots" in latex.replace("ldots", "dots").replace("cdots", "dots")
            else [latex]
        ):
            links = []
            for place, (left, sign, right, line) in enumerate(chain_of(piece)):
                at = Place(passage.place.file, passage.place.line + line)
                sign = ":=" if defining and not place and sign == "==" else sign
                links.append(
                    Link(DisplayLink(left, sign, right, at, not place), passage.part, inline=True)
                )
            if links:
                self._chain(links, clause)
            elif re.search(r"\\(stackrel|overset|underset)", piece):
                continue
            elif self._supposes(clause, inline=True) or (
                clause.cue == "since" and clause.near and not self._hedged
            ):
                self._hypothesis(" ".join(piece.split()), passage.place, clause)
            else:
                self._unsure(piece, passage.place)

    def _supposes(self, clause: Clause, inline: bool) -> bool:
        if self._around.kind == "assumption" and clause.cue not in ("wish", "aim", "since"):
            return True
        if clause.cue not in SUPPOSING or not clause.near:
            return False
        # "There is an x such that A" is a claim, and "for any x satisfying A" is none.
        restricts = re.search(r"(?i)\b(such that|st|satisf\w+)\W*$", clause.before)
        if clause.cue == "some" and (restricts or not inline):
            return False
        if clause.cue == "give" and re.search(r"(?i)\bso that\W*$", clause.before):
            return bool(
                re.search(
                    r"(?i)\b(choos|pick|select|tak)\w+ .*(be|large|small|enough)",
                    self._sentence.text,
                )
            )
        return (
            inline
            or clause.cue in ("assume", "if")
            or bool(restricts)
            or len(clause.before.split()) < 4
            and clause.cue != "all"
        )

    def _chain(self, chain: list[Link], clause: Clause) -> None:
        first, segment, inline = chain[0].written, self._found[-1], chain[0].inline
        if first.trouble and not first.qualified and first.relation != ":=":
            for link in chain:
                link.asserted = False
            segment.chains.append(chain)
            return
        clause = self._introducing(chain, clause)
        supposes = self._supposes(clause, inline) and (inline or _is_one_statement(chain))
        if self._defines(first, clause, len(chain), inline):
            self._definition(chain[0], clause)
            chain = chain[1:]
            if chain and inline and supposes and any(x.written.relation != "==" for x in chain):
                bound = _latex(chain).replace(chain[0].written.left, first.left, 1)
                self._hypothesis(bound, first.place, clause._replace(cue="with"))
                return
        elif supposes and (inline or clause.cue != "give" or first.relation != "=="):
            for link in chain:
                link.role = "hypothesis"
            segment.stating += [link for link in chain if not inline]
            self._hypothesis(_latex(chain), first.place, clause)
            return
        elif self._around.kind == "definition" and not inline and _is_one_statement(chain):
            for link in chain:
                link.role = "definition"
            segment.stating += chain
            return
        if chain and inline and not (clause.cue in ("then", "since") and clause.near):
            self._unsure(_latex(chain), first.place)
        elif chain:
            for link in chain:
                link.asserted = not (
                    cues.is_denied(self._sentence, clause)
                    or cues.has_strange_aside(self._sentence)
                    or clause.cue in ("wish", "some")
                )
                link.announced = clause.cue == "aim"
            segment.chains.append(chain)
            if first.relation in (r"\in", r"\sim") and len(chain) == 1:
                self._unsure(_latex(chain), first.place)

    def _introducing(self, chain: list[Link], clause: Clause) -> Clause:
        """A letter's first mention, as in "a horizon of $n > 8$ rounds", gives it its range."""
        subject = subject_of(_latex(chain))
        claimed = (
            clause.cue == "then"
            and clause.near
            and not re.search(r"(?i)\bha(s|ve) \w+ *$", clause.before)
        )
        if not chain[0].inline or not subject or subject in self._around.seen or claimed:
            return clause
        if any(link.written.relation == "==" for link in chain) or (
            clause.cue in SUPPOSING and clause.near
        ):
            return clause
        plain = mentioned(_latex(chain)) == {subject} or clause.cue not in (
            "wish",
            "aim",
            "since",
            "then",
        )
        return clause._replace(cue="with", near=True) if plain and not self._hedged else clause

    def _defines(self, link: DisplayLink, clause: Clause, length: int, inline: bool) -> bool:
        if link.relation == ":=":
            return True
        head, around = items_of(link.left), self._around
        if (
            link.relation != "=="
            or not is_name(head)
            or (self._hedged and inline and not clause.near)
        ):
            return False
        stem, constant = subject_of(link.left), not mentioned(link.right)
        naming = bool(_NAMES.search(clause.before))
        if clause.cue in ("give", "with") and (naming or not _OF_A_VALUE.search(clause.before)):
            if clause.near or (clause.cue == "give" and around.is_new(stem)):
                return not (head[1:] and constant)
        # A function is given by its formula, and a sequence by its recursion.
        formula = bool(head[1:]) and len(parameters_of(link.left)) == len(
            split(head[1].inside, ",")[0]
        )
        formula |= stem.endswith(INDEXED) and stem in mentioned(link.right)
        formula &= length == 1 and around.kind != "proof"
        if clause.near and clause.cue in ("then", "since", "if", "assume", "some") and not naming:
            if not (formula and clause.cue == "since"):
                return False
        if clause.cue in ("wish", "aim", "if", "assume") or around.kind in (
            "statement",
            "assumption",
        ):
            return False
        if around.kind == "definition":
            return not inline or around.is_new(stem)
        if not around.is_new(stem) or (inline and (constant or clause.cue == "all")):
            return False
        if length > 1:
            return naming and stem not in around.seen and not stem.endswith(INDEXED)
        return (
            naming
            or formula
            or stem not in around.seen
            or (inline and not head[1:] and not self._hedged)
        )

    def _definition(self, link: Link, clause: Clause) -> None:
        written, segment = link.written, self._found[-1]
        link.role = "definition"
        segment.stating += [] if link.inline else [link]
        if written.trouble and not written.qualified:
            return
        latex = f"{written.left} = {written.right}"
        subject = subject_of(latex)
        recursive = subject in mentioned(written.right)
        if mentioned(written.left) and f" {written.left} " in f" {written.right} ":
            self._unsure(latex, written.place)  # an assignment, as in w := w - g
            return
        if (
            _PIECEWISE.match(clause.after)
            and not clause.after.lstrip().startswith("⟦ §")
            and (link.inline or "⟦" in clause.after)
        ):
            self._unsure(rf"{latex} \text{{ in some case}}", written.place)
            return
        passing = any(entry.is_case and entry.span == "sentence" for entry in segment.entries)
        passing |= bool(re.match(r"(?i)\W*(if|when|otherwise)\b", self._sentence.text))
        passing |= (
            bool(self._sentence.references) and clause.cue == "with" and "with" in clause.before
        )
        general = (*parameters_of(written.left), *sorted(index_letters(items_of(written.left))))
        general = tuple(
            x for x in general if x in parameters_of(written.left) or x in INDICES | {"a"}
        )
        entry = Entry(latex, "definition", written.place, subject, general=general)
        entry.anew = (
            not recursive
            and not re.search(r"[_^]\s*\{?\(?\d", written.left)
            and (not items_of(written.left)[1:] or bool(general))
        )
        entry.span = (
            "sentence"
            if passing or clause.cue in ("if", "all")
            else "document"
            if self._around.kind == "definition"
            else "part"
        )
        entry.firm = (
            self._asserted
            or written.relation == ":="
            or not cues.has_strange_aside(self._sentence)
            and clause.near
        )
        segment.entries.append(entry)

    def _hypothesis(self, latex: str, place: Place, clause: Clause) -> None:
        subject = subject_of(latex)
        entry = Entry(
            latex,
            "hypothesis",
            place,
            subject,
            anew=clause.cue in ("give", "all", "some") and bool(subject),
        )
        entry.anew &= (
            not re.search(r"(?i)\b(such that|st|satisf\w+|so that|and)\W*$", clause.before)
            or clause.cue == "give"
            and "that" not in clause.before
        )
        entry.span = "sentence" if clause.cue in ("if", "all") else "part"
        entry.is_case = clause.cue == "if" or (
            clause.cue == "assume" and self._around.kind == "proof"
        )
        entry.firm = (
            not self._hedged
            or clause.near
            and not re.search(r"(?i)\b(not|never|had|either|or)\b", clause.before)
            and not re.match(r"(?i)\s*(or|(does|do|is) not|fails)\b", clause.after)
        )
        entry.firm &= not re.match(r"(?i)[\s,]*or\b", clause.after) and not re.search(
            r"(?i)\bor\W*$", clause.before
        )
        entry.firm &= clause.cue in ("if", "all") or not _PIECEWISE.match(clause.after)
        entry.sure = self._sure and not entry.is_case
        if self._around.kind == "assumption" or (not entry.is_case and clause.cue != "all"):
            entry.general = tuple(sorted(index_letters(items_of(latex)) & INDICES))
        if clause.cue == "all" and subject and not subject.endswith(" _"):
            entry.traits = frozenset({"bounded"} if _is_bound(latex) else ())
            entry.general = (_subject_latex(latex),)
        self._found[-1].entries.append(entry)

    def _unsure(self, latex: str, place: Place) -> None:
        """A relation that is neither given nor claimed may still be why a link holds."""
        latex = " ".join(
            DEFINING.sub(" = ", latex).replace(r"\gets", "=").replace(r"\leftarrow", "=").split()
        )
        if re.search(r"[<>=]|\\([lg]eq?(slant)?|in|sim)\b", latex):
            self._found[-1].entries.append(
                Entry(latex, "hypothesis", place, subject_of(latex), firm=False, sure=False)
            )

    def _describe(self, clauses: Sequence[Clause]) -> None:
        for clause in clauses:
            passage = self._sentence.slots[clause.slot]
            if passage.kind != "inline" or passage.silenced:
                continue
            names = list(_symbols(passage.text))
            lone = not has_relation(items_of(passage.text))
            independent = []
            for symbol in names:
                found = described(self._sentence, clause, symbol)
                introduced = clause.cue in ("give", "all") and clause.near and lone
                if found is None and not introduced:
                    continue
                stem, entries = subject_of(symbol), self._found[-1].entries
                span = "sentence" if clause.cue in ("if", "all") else "part"
                anew = introduced or bool(
                    re.match(r"(?i)[ ,]*(which )?(may|is|are) now\b", clause.after)
                )
                words = Entry("", "hypothesis", passage.place, stem, anew, span)
                words.traits = found.traits if found else frozenset()
                words.general = (
                    (symbol,)
                    if clause.cue == "all" and introduced and len(items_of(symbol)) == 1
                    else ()
                )
                entries.append(words)
                claimed = (
                    found
                    and found.is_stated
                    and (
                        clause.cue in ("wish", "aim")
                        or (clause.cue == "then" and clause.near)
                        or (clause.cue in ("", "then") and self._around.kind == "statement")
                    )
                )
                for latex in found.formulas if found and not claimed else ():
                    if latex.startswith(r"\mathrm{i") and "_" not in symbol:
                        independent.append((latex.partition("(")[0], symbol))
                        continue
                    general = (
                        index_letters(items_of(latex)) & INDICES
                        | ({"j"} if latex.endswith(r"(j) \ge 0") else set())
                        | ({"x", "y"} if "function" in found.traits and "(x)" in latex else set())
                    )  # type: ignore[union-attr]
                    entry = Entry(
                        latex,
                        "hypothesis",
                        passage.place,
                        subject_of(latex) if "(x)" not in latex else stem,
                        span=span,
                        general=tuple(sorted(general)),
                    )
                    entry.firm = not cues.is_imagined(clause._replace(after="")) and not re.search(
                        r"(?i)\b(not|unless)\b", clause.before[-40:]
                    )
                    entries.append(entry)
            if len(independent) > 1:
                latex = f"{independent[0][0]}({', '.join(symbol for _, symbol in independent)})"
                self._found[-1].entries.append(Entry(latex, "hypothesis", passage.place))

    def _quantify(self, segment: Segment) -> None:
        """What a sentence supposes "for all x" is general in x, under the conditions on x."""
        ranges = [
            e
            for e in segment.entries
            if e.span == "sentence" and e.general and e.anew and e.role == "hypothesis"
        ]
        letters = {entry.subject: entry for entry in ranges}
        for entry in segment.entries:
            if entry not in ranges and entry.latex and entry.span != "sentence":
                own = [
                    each
                    for stem, each in letters.items()
                    if stem in entry.stems
                    and (not each.beside or entry.place in {link.place for link in each.beside})
                ]
                entry.general = tuple(
                    dict.fromkeys([*entry.general, *(x for each in own for x in each.general)])
                )
                if entry.role != "definition" or not entry.general:
                    entry.guards = tuple(each.latex for each in own if _is_guard(each))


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
    if links[1:]:
        yield from _ends(links[:1], first.relation)


def _is_one_statement(chain: Sequence[Link]) -> bool:
    """A longer chain is a calculation, whatever leads into it. ``a < x < b`` is none."""
    signs = {link.written.relation[0] for link in chain}
    return len(chain) == 1 or (
        len(chain) == 2 and signs in ({"<"}, {">"}) and len(chain[0].written.right) < 30
    )


def _latex(chain: Sequence[Link]) -> str:
    signs = (
        f"{SIGNS.get(x.written.relation, x.written.relation)} {x.written.right}" for x in chain
    )
    return " ".join([chain[0].written.left, *signs])


def _symbols(latex: str) -> Iterator[str]:
    """Those that a formula lists, or that it says something of."""
    for piece in listed(DEFINING.sub(" = ", latex)):
        if subject_of(piece):
            yield _subject_latex(piece)


def _subject_latex(latex: str) -> str:
    sides = split(items_of(latex), (*RELATIONS, r"\in", r"\sim", ":", r"\subseteq", r"\subset"))[0]
    return next(
        text for side in sides if subject_of(text := text_of(latex, side)) == subject_of(latex)
    )


def _is_bound(latex: str) -> bool:
    return bool(re.search(r"[<>]|\\[lg]e|\\in\s*(\\left)?\s*[(\[][^\]]*,", latex))


def _is_guard(entry: Entry) -> bool:
    """An index is taken to be in its range, and a point in its space."""
    return (
        _is_bound(entry.latex)
        and entry.subject not in INDICES - {"s", "t"}
        and not re.search(r"t\s*(\\in|\\ge\w*\s*[01])|^[01]\s*\\le\w* t", entry.latex)
    )
