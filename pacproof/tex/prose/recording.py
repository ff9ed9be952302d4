"""The entry for a definition, a hypothesis or a description: how far it reaches, and how firmly."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from pacproof.proofs.model.place import Place
from pacproof.tex.formulas.items import RELATIONS, has_relation, split
from pacproof.tex.prose import caveats, cues, stances
from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.descriptions import described
from pacproof.tex.prose.entries import Entry, Link, Segment, Span
from pacproof.tex.prose.optima import optimum_in
from pacproof.tex.prose.qualifiers import (
    EXCEPTS,
    GOES_ON,
    is_another_law,
    listed_range,
    set_in_words,
)
from pacproof.tex.prose.relations import (
    DEFINING,
    FOR_ALL,
    general_in,
    is_placed,
    is_update,
    listed,
    parameters_of,
    subject_of,
    text_of,
)
from pacproof.tex.prose.roles import Roles, Surroundings, is_restricting
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import COUNTS, INDICES
from pacproof.tex.terms.stems import index_letters, items_of, mentioned

_PIECEWISE = re.compile(
    r"(?i)[\s⟦(]*(if|iff|when|whenever|otherwise|else|with prob\w*|wp|denotes?|means?"
    r"|indicat\w+|to (denote|mean|indicate))\b"
)
_CONSTRAINS = re.compile(
    r"(?i)\b(subject|st|such that|over|among|under|constrain\w*|restrict\w*|feasible|within)\b"
)
_SINGLES_OUT = re.compile(
    r"(?i) *(be (\w+,? ){0,4})?"
    r"(such that|so that|st|with|where|by|(for|at|in) which|satisf\w+)\W*$"
)
_PROVIDED = re.compile(r"(?i)\b(provided|(as|so) long as)( that)? *$")
_HOLDS_FOR = re.compile(r"(?i)\b(claim|statement|result|hypothesis) (holds|is true) for *$")
_ARGUES = re.compile(r"(?i)[^.;]*\b(because|since) §")
_FIXES = re.compile(r"(?i)\b(fix|pick|choose)( an?| any| some| one)?( \w+){0,2} *$")
_DENOTES = re.compile(r"\s*(to )?denotes?\b")
"""After a formula it names that, and after a number it says what that value stands for."""


class Recording(Roles):
    def __init__(self, sentence: Sentence, around: Surroundings) -> None:
        super().__init__(sentence, around)
        self._found = [Segment()]
        self._after_link: dict[int, int] = {}
        """By slot, as an entry has it."""

    def _definition(self, link: Link, clause: Clause) -> None:
        written, segment = link.written, self._found[-1]
        link.role = "definition"
        segment.stating += [] if link.inline else [link]
        if written.trouble and not written.qualified:
            return
        latex = f"{written.left} = {written.right}"
        subject = subject_of(latex)
        recursive = subject in mentioned(written.right)
        is_assigned = mentioned(written.left) and f" {written.left} " in f" {written.right} "
        if is_assigned or is_update(written.left, written.right):
            self._unsure(latex, written.place)  # an assignment, as in w := w - g
            return
        if (
            _PIECEWISE.match(clause.after)
            and not (_DENOTES.match(clause.after) and items_of(written.right)[1:])
            and not clause.after.lstrip().startswith("⟦ §")
            and (link.inline or "⟦" in clause.after or re.match(" *if ", clause.after))
        ):
            self._unsure(rf"{latex} \text{{ in some case}}", written.place)
            return
        passing = any(entry.is_case and entry.span == "sentence" for entry in segment.entries)
        passing |= bool(re.match(r"(?i)\W*(if|when|otherwise)\b", self._sentence.text))
        passing |= (
            bool(self._sentence.references) and clause.cue == "with" and "with" in clause.before
        )
        passing |= bool(caveats.IN_PASSING.search("@".join(self._sentence.around(clause.slot))))
        passing |= bool(caveats.AT_FIRST.search(self._sentence.text)) and "_" not in written.left
        general = general_in(written.left, written.right)
        entry = Entry(latex, "definition", written.place, subject, general=general)
        entry.anew = (
            not recursive
            and not re.search(r"[_^]\s*\{?\(?\d", written.left)
            and (not items_of(written.left)[1:] or bool(general or parameters_of(written.left)))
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
            or (not cues.has_strange_aside(self._sentence) and clause.near)
        )
        entry.firm &= not (general and caveats.OF_SOME.match(clause.after))
        entry.firm &= stances.stands_by(self._sentence, clause, latex)
        entry.is_supposed = subject in COUNTS | INDICES and written.right.isdigit()
        entry.after_link = self._after_link.get(clause.slot, -1)
        segment.entries.append(entry)
        self._optimum(entry)

    def _optimum(self, entry: Entry) -> None:
        is_constrained = _CONSTRAINS.search(self._sentence.text.partition("§")[2])
        if not is_constrained and (found := optimum_in(entry.latex)):
            like = replace(entry, role="hypothesis", anew=False, general=())
            guards = (rf"{found.letter} \in {found.among}",) if found.among else ()
            self._found[-1].entries += [
                replace(
                    like,
                    latex=found.bound,
                    general=(found.letter,),
                    guards=guards,
                    sets=guards,
                    is_optimum=True,
                ),
                *(replace(like, latex=rf"{found.name} \in {found.among}") for _ in guards),
            ]

    def _hypothesis(self, latex: str, place: Place, clause: Clause) -> None:
        if is_another_law(latex, self._sentence):
            self._unsure(rf"{latex} \text{{ in another sense}}", place)
            return
        subject = subject_of(latex)
        entry = Entry(
            latex,
            "hypothesis",
            place,
            subject,
            anew=clause.cue in ("give", "all", "some") and bool(subject),
        )
        entry.anew &= not re.search(
            r"(?i)\b(such that|st|satisf\w+|so that|and)\W*$|^ *with *$", clause.before
        ) or (clause.cue == "give" and "that" not in clause.before)
        if clause.cue == "all" and subject and clause.before.strip() == "and":
            entry.anew = all(x.subject != subject for x in self._found[-1].entries[-2:])
        entry.span = "sentence" if clause.cue in ("if", "all") else "part"
        entry.is_case = clause.cue == "if" or (
            clause.cue == "assume" and self._around.kind == "proof"
        )
        if _PROVIDED.search(clause.before) and self._is_said_in_words(clause):
            entry.span, entry.is_case = "sentence", True
        entry.firm = not self._hedged or (
            clause.near
            and not re.search(r"(?i)\b(not|never|had|either|or)\b", clause.before)
            and not re.match(r"(?i)\s*(or|(does|do|is) not|fails)\b", clause.after)
        )
        entry.firm &= not re.match(r"(?i)[\s,]*or\b", clause.after) and not re.search(
            r"(?i)\bor\W*$", clause.before
        )
        entry.firm &= clause.cue in ("if", "all") or not _PIECEWISE.match(clause.after)
        entry.firm &= not (is_restricting(clause) and cues.is_denied_before(self._sentence, clause))
        entry.firm &= not self._disowned and not caveats.ON_AVERAGE.match(clause.after)
        entry.firm &= stances.stands_by(self._sentence, clause, latex)
        if self._around.kind == "assumption":
            entry.firm &= not stances.is_consequent(self._sentence, clause)
        lead = self._sentence.around(clause.slot)[0]
        entry.firm &= not caveats.PICKS.search(lead) or not index_letters(items_of(latex))
        entry.is_likely, entry.is_supposed = not self._sure, clause.cue == "assume"
        entry.is_likely |= bool(re.search(r"(?i)\bcondition(ed|ing)? on *$", lead))
        entry.sure = not (entry.is_likely or entry.is_case)
        entry.after_link = self._after_link.get(clause.slot, -1)
        if self._around.kind == "statement" and not re.fullmatch(r"[^<>=]*> 0", latex):
            entry.is_claimed = stances.is_conclusion(self._sentence, clause)
        if self._around.kind == "assumption" or (not entry.is_case and clause.cue != "all"):
            entry.general = tuple(sorted(index_letters(items_of(latex)) & INDICES))
        entry.is_supposed |= bool(re.match(r"(?i)\W*(we )?first\b", lead)) and clause.cue == "give"
        entry.general = () if caveats.PICKS_ONE.search(lead) else entry.general
        if caveats.OF_SOME.match(clause.after) and index_letters(items_of(latex)):
            entry.firm = False
        if clause.cue == "all" and subject and not subject.endswith(" _"):
            entry.traits = frozenset({"bounded"} if _is_bound(latex) else ())
            entry.general = (_subject_latex(latex),) if entry.anew else ()
        self._found[-1].entries.append(entry)
        self._optimum(entry)

    def _is_said_in_words(self, clause: Clause) -> bool:
        """Whether a condition is of a remark that has no formula, as "it converges" has none."""
        return self._around.kind == "section" and len(self._sentence.slots) == clause.slot + 1 == 1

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
        independent: list[tuple[str, str]] = []
        for clause in clauses:
            passage = self._sentence.slots[clause.slot]
            if passage.kind != "inline" or passage.silenced:
                continue
            names = list(_symbols(passage.text))
            lone = not has_relation(items_of(passage.text))
            independent = independent if clause.before.strip() in ("and", ",", ", and") else []
            span: Span = "sentence" if clause.cue in ("if", "all") else "part"
            for symbol in names:
                found = described(self._sentence, clause, symbol)
                introduced = clause.cue in ("give", "all") and clause.near and lone
                if found is None and not introduced:
                    continue
                stem, entries = subject_of(symbol), self._found[-1].entries
                anew = introduced or bool(
                    re.match(r"(?i)[ ,]*(which )?(may|is|are) now\b", clause.after)
                )
                anew |= bool(found and found.is_contrary)
                words = Entry("", "hypothesis", passage.place, stem, anew, span)
                words.traits = found.traits if found else frozenset()
                words.is_fixed = introduced and bool(_FIXES.search(clause.before))
                words.general = (
                    (symbol,)
                    if clause.cue == "all" and introduced and len(items_of(symbol)) == 1
                    else ()
                )
                if words.general and (among := set_in_words(self._sentence, clause)):
                    words.sets = (rf"{symbol} \in {among}",)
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
                    general = {*index_letters(items_of(latex))} & INDICES
                    general |= {"j"} if latex.endswith(r"(j) \ge 0") else set()
                    general |= (
                        {"x", "y"} if "function" in words.traits and "(x)" in latex else set()
                    )
                    entry = Entry(
                        latex,
                        "hypothesis",
                        passage.place,
                        stem
                        if "(x)" in latex or latex.startswith(r"\mathrm{i")
                        else subject_of(latex),
                        span=span,
                        general=tuple(sorted(general)),
                        has_dummies="x" in general,
                    )
                    self._weigh(entry, clause, is_stated=bool(found and found.is_stated))
                    entries.append(entry)
            if len(independent) > 1:
                latex = f"{independent[0][0]}({', '.join(symbol for _, symbol in independent)})"
                entry = Entry(latex, "hypothesis", passage.place, span=span)
                entry.witnesses = entry.stems
                self._weigh(entry, clause, is_stated=False)
                self._found[-1].entries.append(entry)

    def _weigh(self, entry: Entry, clause: Clause, is_stated: bool) -> None:
        """For a formula that words stand for."""
        entry.firm, entry.is_supposed = self._is_firm(clause), clause.cue == "assume"
        entry.after_link = self._after_link.get(clause.slot, -1)
        entry.is_claimed = is_stated and not clause.cue and self._around.kind != "assumption"
        if entry.is_claimed and _ARGUES.match(self._sentence.around(clause.slot)[1]):
            entry.firm = False

    def _is_firm(self, clause: Clause) -> bool:
        """Whether the text stands by what its words say of a symbol."""
        return not (
            self._disowned
            or cues.is_imagined(clause._replace(after=""))
            or cues.is_denied_before(self._sentence, clause)
            or stances.is_disclaimed(self._sentence, clause)
        )

    def _quantify(self, segment: Segment) -> None:
        """What a sentence supposes "for all x" is general in x, under the conditions on x."""
        ranges = [
            e
            for e in segment.entries
            if e.span == "sentence" and e.general and e.anew and e.role == "hypothesis"
        ]
        conditions = [  # as in "for all x such that A"
            e for e in segment.entries if e.span == "sentence" and e.latex and not e.anew
        ]
        definitions = [entry for entry in segment.entries if entry.role == "definition"]
        for entry in segment.entries:
            if entry not in ranges and entry.latex and entry.span != "sentence":
                own = [
                    each
                    for stem, each in _ranges_of(entry, ranges, segment.entries).items()
                    if stem in entry.stems
                    and (not each.beside or entry.place in {link.place for link in each.beside})
                ]
                entry.general = tuple(
                    dict.fromkeys([*entry.general, *(x for each in own for x in each.general)])
                )
                is_piece = sum(x.subject == entry.subject for x in definitions) > 1
                is_piece |= bool(GOES_ON.search(self._sentence.text))
                is_whole = entry in definitions and entry.general and not is_piece
                guards = [x for x in own if _is_guard(x) and not (is_whole and _is_domain(x.latex))]
                guards += [x for x in own if is_piece and x not in guards and _is_a_piece(x)]
                guards += [x for x in own if x not in guards and _ties_letters(x, entry)]
                guards += [
                    x
                    for x in conditions
                    if any(y.subject in x.stems for y in own) or _ties_letters(x, entry)
                ]
                entry.guards += tuple(each.latex for each in guards)
                entry.ranges = tuple(x.latex for x in own if x not in guards and _is_range(x))
                entry.sets += tuple(x.latex for x in own if x not in guards and is_placed(x.latex))
                entry.sets += tuple(latex for x in own for latex in x.sets)
                unranged = {*entry.general} & INDICES - {x.subject for x in own}
                if not re.search(r"(?i)\b(all|every|each|always)\b", self._sentence.text):
                    entry.unquantified = frozenset(unranged)
                entry.ranges += tuple(_ranges_beside(entry, unranged, segment.entries))
                if "i" in unranged and not entry.ranges:
                    entry.ranges = listed_range(self._sentence, entry)
                entry.unquantified -= {subject_of(x) for x in entry.ranges}
                entry.firm &= not (entry.general and EXCEPTS.search(self._sentence.text))

    def _particularise(self, segment: Segment, clauses: Sequence[Clause]) -> None:
        """An index that the sentence chooses, or only says to exist, is not every index."""
        introduced = [
            (clause.cue, subject_of(slot.text))
            for clause in clauses
            if (slot := self._sentence.slots[clause.slot]).kind == "inline"
            and (clause.near or clause.cue == "some")
            and not re.search(r"(?i)\b(at|in|on|of|round|time|step|iteration)\W*$", clause.before)
        ]
        chosen = {stem for cue, stem in introduced if cue in ("give", "some")}
        picked = {
            subject_of(self._sentence.slots[clause.slot].text)
            for clause in clauses
            if (clause.cue in ("give", "some") and _SINGLES_OUT.match(clause.after))
            or _HOLDS_FOR.search(clause.before)
        }
        values = [e for e in segment.entries if e.role == "definition" and not e.general]
        for entry, other in permutations(values, 2):  # as in "y = 1 for cats and y = -1 for dogs"
            entry.firm &= entry.sides[0] != other.sides[0] or entry.sides == other.sides
        for entry in segment.entries:
            singled = picked if entry.role == "definition" else picked & INDICES
            entry.general = tuple(x for x in entry.general if x not in singled)
            entry.is_example = bool(caveats.FOR_EXAMPLE.search(self._sentence.text))
            entry.is_supposed |= entry.is_example
            entry.witnesses |= frozenset(stem for cue, stem in introduced if cue == "some")
            if entry.role == "hypothesis" and entry.span != "sentence":
                entry.general = tuple(x for x in entry.general if x not in chosen)


def _ranges_of(entry: Entry, ranges: Sequence[Entry], entries: Sequence[Entry]) -> dict[str, Entry]:
    """For each letter. In "A for i < m, and B for i > m", each formula has its own."""
    found = {each.subject: each for each in ranges}
    for stem in found:
        rivals = [x for x in ranges if x.subject == stem and x.latex]
        if len({x.latex for x in rivals}) > 1 and stem in entry.stems:
            order = [x for x in entries if x.latex and stem in x.stems]
            place = order.index(entry)
            nearest = order[place::-1] if order[0] in rivals else order[place:]
            found[stem] = next((x for x in nearest if x in rivals), rivals[-1])
    return found


def _ties_letters(condition: Entry, entry: Entry) -> bool:
    """As ``i < j`` does in "for all i < j". No free index can be taken to meet that."""
    return not condition.is_case and len(condition.stems & {*entry.general}) > 1


def _ranges_beside(entry: Entry, letters: set[str], entries: Sequence[Entry]) -> Iterator[str]:
    """Those that no word introduces, as in "x_i = a, i = 1, ..., m"."""
    for other in (x for x in entries if x.role == "hypothesis" and x is not entry):
        latex = FOR_ALL.sub("", other.latex)
        is_range = _is_bound(latex) or re.search(r"\\in\b(?!\s*\\mathbb)", latex)
        if is_range and subject_of(latex) in letters - COUNTS and entry.subject not in letters:
            yield latex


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
    """A free index is taken to be in its range, and a point in its space."""
    if re.search(r"\\(neq?|notin)\b", entry.latex):
        return True
    return (
        _is_bound(entry.latex)
        and entry.subject not in INDICES - {"s", "t"}
        and not re.search(r"t\s*(\\in|\\ge\w*\s*[01])|^[01]\s*\\le\w* t", entry.latex)
    )


def _is_a_piece(entry: Entry) -> bool:
    return is_placed(entry.latex) and entry.subject not in INDICES


def _is_range(entry: Entry) -> bool:
    is_a_space = re.search(r"\\mathbb(?!\s*\{?\s*(N\b|\w\s*\}?\s*_))", entry.latex)
    return bool(entry.latex) and entry.subject in INDICES and not is_a_space


def _is_domain(latex: str) -> bool:
    """Whether a definition for these values is likely to be all there is."""
    pattern = r"[^<>=]*((>|\\ge\w*)\s*[01]|\\le\w*\s*[nmNT])|[01]\s*(<|\\le).*|.*\\in\b.*"
    return bool(re.fullmatch(pattern, latex))
