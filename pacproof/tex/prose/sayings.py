"""One sentence into its entries and its links, by the cue of each formula."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacproof.proofs.model.place import Place
from pacproof.tex.document.parts import DisplayLink, Passage
from pacproof.tex.formulas.items import has_relation
from pacproof.tex.prose import caveats, cues, stances
from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.entries import Entry, Link, Segment, latex_of
from pacproof.tex.prose.recording import Recording
from pacproof.tex.prose.relations import (
    DEFINING,
    FOR_ALL,
    chain_of,
    is_name,
    is_update,
    listed,
    member_of,
    subject_of,
)
from pacproof.tex.prose.roles import Surroundings
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import COUNTS
from pacproof.tex.terms.stems import INDEXED, index_letters, items_of, mentioned

_BECAUSE = re.compile(r"(?i)\b(since|because)\W*$")
_DEFINES = re.compile(r"(?i)\bwe (can |may |also )*define\b")
_CHOSEN = r"(?i)(?:choice of|value of|[sz]ing over|tuning) §(\d+)"
_COMPARES = re.compile(
    r"(?i)\b(than|at (most|least)|exceeds?|below|above|up to|bounded by|within|equals?( to)?)\W*$"
)


def segments(sentence: Sentence, around: Surroundings) -> list[Segment]:
    return _Saying(sentence, around).segments()


class _Saying(Recording):
    def segments(self) -> list[Segment]:
        clauses = list(cues.clauses(self._sentence, self._around.cue))
        supposed, display, after_link = False, None, -1
        for clause in clauses:
            passage = self._sentence.slots[clause.slot]
            chains = self._found[-1].chains
            if chains and (is_new := stances.begins_a_clause(clause.before)) is not None:
                after_link = chains[-1][-1].number if is_new else -1
            self._after_link[clause.slot] = after_link
            is_led = re.search(r"(?i)(?<!\S)if(?!\S)|\bwhen\b", clause.before)
            if clause.cue == "if" and not clause.aside and is_led:
                if supposed and self._found[-1].chains:
                    self._found.append(Segment())
                supposed = not self._found[-1].chains
            if caveats.ANOTHER_CASE.search(f"{clause.before}§") and self._found[-1].chains:
                self._found.append(Segment())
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
            self._particularise(segment, clauses)
        return self._found

    def _display(self, passage: Passage, clause: Clause) -> None:
        chains: list[list[Link]] = []
        for written in passage.links:
            chains += [[]] * (written.first or not chains)
            chains[-1] = [*chains[-1], Link(written, passage.part)]
        given = len(self._found[-1].entries)
        for chain in chains:
            self._chain(chain, clause)
            sides = (side for x in chain for side in (x.written.left, x.written.right))
            self._displayed.update(*map(mentioned, sides))
        for entry in self._found[-1].entries[given:] if passage.is_in_a_note else ():
            entry.firm = False
        for link in (link for chain in chains for link in chain if passage.is_struck):
            link.asserted = False
        # After "Case 2" between its rows, a chain may start again from its first side.
        between = " ".join(re.findall(r"intertext\s*\{((?:[^{}]|\{[^{}]*\})*)", passage.text))
        for link in (link for chain in chains for link in chain if between):
            link.asserted &= not caveats.RESTARTS.search(between)
            link.is_obscure |= bool(re.search(r"[<>=]|\\([lg]eq?|in)\b", between))

    def _aside(self, passage: Passage, clause: Clause, display: Passage | None) -> None:
        """A side condition holds of its own display, if all of that is understood."""
        links, entries = display.links if display else (), self._found[-1].entries
        if not all(link.qualified for link in links) or cues.has_strange_aside(self._sentence):
            self._unsure(passage.text, passage.place)
            return
        before, own = len(entries), passage.asides[0].links
        links = tuple(links[number] for number in own) if own else links
        self._inline(passage, clause)
        for entry in entries[before:]:
            entry.beside = links if entry.span == "sentence" else ()
            if any(entry.latex.split() == latex_of([Link(link, 0)]).split() for link in links):
                entry.firm = False

    def _inline(self, passage: Passage, clause: Clause) -> None:
        defining = bool(DEFINING.search(passage.text))
        latex = DEFINING.sub(" = ", passage.text, count=1) if defining else passage.text
        if (every := FOR_ALL.match(latex)) and len(listed(latex[every.end() :])) == 1:
            latex, clause = latex[every.end() :], clause._replace(cue="all", near=True)
        if caveats.SPECIAL_SIGNS.search(latex):
            self._found[-1].entries += [
                Entry("", "hypothesis", passage.place, name, traits=frozenset({"special"}))
                for stem in sorted(mentioned(latex) - _sizes_in(latex))
                for name in (stem, stem + INDEXED)
            ]
        if not has_relation(items_of(latex)) and not re.search(r"[<>=]|\\[lg]eq?\b", latex):
            is_a_chance = re.search(r"(?i)\b(probability|confidence)( \w+){1,3}\W*$", clause.before)
            compares = None if is_a_chance else _COMPARES.search(clause.before)
            if mentioned(latex) and compares:
                self._found[-1].entries.append(
                    Entry(
                        f"{compares[0]} ${latex}$",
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
        if caveats.NAMES_OR_EXCLUDES.search(clause.before) or re.match(" *is false", clause.after):
            self._unsure(latex, passage.place)
            return
        if cues.is_imagined(clause) and (
            subject_of(latex) in self._around.seen or subject_of(latex) not in mentioned(latex)
        ):
            if not re.search(r"(?i)\bhad\b", clause.before):
                self._unsure(latex, passage.place)
            return
        pieces = listed(latex)
        is_ordered = re.search(r"\\le|\\in \\\{", pieces[0]) and re.search(r"\\[lc]?dots", latex)
        for piece in pieces if pieces[1:] or member_of(latex) or is_ordered else [latex]:
            links = []
            for place, (left, sign, right, line) in enumerate(chain_of(piece)):
                at = Place(passage.place.file, passage.place.line + line)
                sign = ":=" if defining and not place and sign == "==" else sign
                written = DisplayLink(left, sign, right, at, not place, formula=passage.tokens)
                links.append(Link(written, passage.part, inline=True))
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

    def _is_clouded(self, clause: Clause) -> bool:
        """By a case that no formula gives, or by the choice of a letter that has no value."""
        text, slots = self._sentence.text, self._sentence.slots
        chosen = (subject_of(slots[int(n)].text) for n in re.findall(_CHOSEN, text))
        valued = {subject_of(x.text) for x in slots if x.kind == "inline" and "=" in x.text}
        is_tuned = caveats.TUNES.search(text) and not valued and not re.search(_CHOSEN, text)
        is_unknown = any(self._around.is_new(stem) for stem in {*chosen} - valued)
        other = caveats.ANOTHER_CASE.search(self._sentence.around(clause.slot)[0].strip() + " §")
        is_read = other and not other.start() and other[0].lower() in ("otherwise", "else")
        return bool((other and not is_read) or is_tuned or is_unknown)

    def _may_define(self, chain: Sequence[Link]) -> bool:
        first = chain[0].written
        is_named = is_name(items_of(first.left)) and bool(_DEFINES.search(self._sentence.text))
        is_given = is_named or is_update(first.left, first.right)
        return first.relation == "==" and is_given and not chain[1:]

    def _is_in_doubt(self, link: Link, clause: Clause) -> bool:
        """Whether it may be asked, be a condition, or be an equation only in a rough sense."""
        lead, tail = self._sentence.around(clause.slot)
        if caveats.QUESTIONS.search(self._sentence.slots[clause.slot].text):
            return True
        is_rough = caveats.APPROXIMATES.search(self._sentence.spelt())
        is_rough = is_rough or caveats.LOCATES.search(lead[-80:])
        is_a_condition = caveats.ONLY_SOMETIMES.match(tail)
        return bool(is_a_condition or (is_rough and link.written.relation == "=="))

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
                bound = latex_of(chain).replace(chain[0].written.left, first.left, 1)
                self._hypothesis(bound, first.place, clause._replace(cue="with"))
                return
        elif supposes and (
            inline
            or clause.cue != "give"
            or first.relation != "=="
            or re.search(r"\b(that|st|satisf\w+)\W*$", clause.before)
        ):
            for link in chain:
                link.role = "hypothesis"
            segment.stating += [link for link in chain if not inline]
            self._hypothesis(latex_of(chain), first.place, clause)
            return
        elif self._around.kind == "definition" and not inline and _is_one_statement(chain):
            for link in chain:
                link.role = "definition"
            segment.stating += chain
            return
        if chain and inline and not (clause.cue in ("then", "since") and clause.near):
            self._unsure(latex_of(chain), first.place)
        elif chain:
            for link in chain:
                link.asserted = not (
                    cues.is_denied(self._sentence, clause)
                    or cues.has_strange_aside(self._sentence)
                    or clause.cue in ("wish", "some")
                    or cues.is_condition(self._sentence, clause)
                    or stances.is_cut_short(self._sentence, clause)
                )
                link.is_hazy = cues.is_hazy(self._sentence)
                link.is_reason = inline and bool(_BECAUSE.search(clause.before))
                link.announced = clause.cue == "aim" or cues.is_refuted(clause)
                link.is_clouded, link.is_obscure = self._is_clouded(clause), self._may_define(chain)
                link.is_obscure |= self._is_in_doubt(link, clause)
            segment.chains.append(chain)
            if first.relation in (r"\in", r"\sim") and len(chain) == 1:
                self._unsure(latex_of(chain), first.place)


def _is_one_statement(chain: Sequence[Link]) -> bool:
    """A longer chain is a calculation, whatever leads into it. ``a < x < b`` is none."""
    signs = {link.written.relation[0] for link in chain}
    return len(chain) == 1 or (
        len(chain) == 2 and signs in ({"<"}, {">"}) and len(chain[0].written.right) < 30
    )


def _sizes_in(latex: str) -> set[str]:
    """The counts, the indices, and the dimensions of a cube such as ``\\{0, 1\\}^T``."""
    items = items_of(latex)
    cubes = (x for x in items if x.sup and x.kind == "fence")
    dimensions = (mentioned(latex[x.sup[0].start : x.sup[-1].end]) for x in cubes if x.sup)
    return set(COUNTS).union(index_letters(items), *dimensions)
