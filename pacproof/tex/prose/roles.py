"""Whether a formula supposes, defines or claims, by its cue and by where it stands."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass

from pacproof.tex.document.parts import DisplayLink
from pacproof.tex.formulas.items import split
from pacproof.tex.prose import caveats, cues
from pacproof.tex.prose.cues import SUPPOSING, Clause, Cue
from pacproof.tex.prose.entries import Link, latex_of
from pacproof.tex.prose.relations import (
    is_name,
    is_update,
    parameters_of,
    subject_of,
)
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.stems import INDEXED, items_of, mentioned, stems_in

_NAMES = re.compile(r"(?i)\b(is|are|be|as|by|namely)\W*$")
_BEGINS_A_CLAUSE = re.compile(
    r"(?i)\b((?<!such )that|unless|until|while|is|be|allows?|against|versus|\w+ly) *$"
)
"""The formula after it is said, wished or tested, and does not just name its letter."""
_OF_A_VALUE = re.compile(r"(?i)\b(to (zero|0)|equal|derivative|gradient)\b")


def is_restricting(clause: Clause) -> bool:
    return bool(re.search(r"(?i)\b(such that|st|satisf\w+)\W*$", clause.before))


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


class Roles:
    def __init__(self, sentence: Sentence, around: Surroundings) -> None:
        self._sentence, self._around = sentence, around
        self._hedged = cues.is_hedged(sentence)
        self._asserted = not (self._hedged or cues.has_strange_aside(sentence))
        self._displayed: set[str] = set()
        """The stems in the sentence's displays so far."""
        self._disowned = bool(caveats.DISOWNS.search(sentence.text))
        self._sure = not cues.is_only_likely(sentence)

    def _supposes(self, clause: Clause, inline: bool) -> bool:
        if self._around.kind == "assumption" and clause.cue not in ("wish", "aim", "since"):
            return True
        if clause.cue not in SUPPOSING or not clause.near:
            return False
        # "There is an x such that A" is a claim, and "for any x satisfying A" is none.
        restricts = is_restricting(clause)
        if clause.cue == "some" and (restricts or not inline):
            return False
        if clause.cue == "give" and re.search(r"(?i)\bso that\W*$", clause.before):
            return bool(
                re.search(
                    r"(?i)\b(choos|pick|select|tak)\w+ .*(be|large|small|enough)|chosen so",
                    self._sentence.text,
                )
            )
        return (
            inline
            or clause.cue in ("assume", "if")
            or restricts
            or (len(clause.before.split()) < 4 and clause.cue != "all")
        )

    def _introducing(self, chain: list[Link], clause: Clause) -> Clause:
        """A letter's first mention, as in "a horizon of $n > 8$ rounds", gives it its range."""
        subject = subject_of(latex_of(chain)) if chain[0].inline else ""
        claimed = (
            clause.cue == "then"
            and clause.near
            and not re.search(r"(?i)\bha(s|ve) \w+ *$", clause.before)
        )
        if not subject or subject in self._around.seen or claimed or self._around.cue == "wish":
            return clause
        if any(link.written.relation == "==" for link in chain) or (
            clause.cue in SUPPOSING and clause.near
        ):
            return clause
        is_a_clause = clause.cue != "since" and _BEGINS_A_CLAUSE.search(clause.before)
        if is_a_clause or (clause.cue in ("wish", "aim") and clause.near):
            return clause
        is_argued = clause.cue in ("wish", "aim", "since", "then")
        plain = mentioned(latex_of(chain)) == {subject} or not is_argued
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
        gives = clause.cue in ("give", "with") and (naming or not _OF_A_VALUE.search(clause.before))
        if gives and (clause.near or (clause.cue == "give" and around.is_new(stem))):
            return not (head[1:] and constant)
        if constant and head[1:] and not stems_in(head[1:]) and around.kind != "definition":
            return False  # one value of a function, as in F(0) = 1/2
        if is_update(link.left, link.right):
            return False  # an equation to be solved, or an update
        # A function is given by its formula, and a sequence by its recursion.
        formula = bool(head[1:]) and len(parameters_of(link.left)) == len(
            split(head[1].inside, ",")[0]
        )
        formula |= stem.endswith(INDEXED) and stem in mentioned(link.right)
        formula &= length == 1 and around.kind != "proof"
        argues = clause.near and clause.cue in ("then", "since", "if", "assume", "some")
        if argues and not naming and not (formula and clause.cue == "since"):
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
            or not (stem in around.seen or stem in self._displayed)
            or (inline and not head[1:] and not self._hedged)
        )
