"""The definitions that outlast their section, as a paper's notation does.

An appendix uses ``L_1(t)`` without a word, since the paper has defined it once and for all. A plain
letter is another matter: the next section may well have its own ``c``.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence, Set

from pacproof.tex.prose.entries import Entry
from pacproof.tex.prose.frames import Held
from pacproof.tex.prose.relations import chain_of, listed, subject_of
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import FUNCTIONS, PARAMETERS
from pacproof.tex.terms.stems import INDEXED, letter_of, mentioned

_RENAMES = re.compile(
    r"(?i)\b(let|any|arbitrary|general|now|here|new|instead|different|another|denotes?|given"
    r"|consider|choose|suppose|assume)\b"
)
_LONG_BEFORE = 20
"""Sentences."""


def lasting(held: Sequence[Held], is_equation: bool) -> set[Entry]:
    """Those that have lapsed and still hold at a link.

    Two of three things must speak for it: the link is an equation, which is seldom proved by
    chance; it stands in the text of a section; and its letter is none that one is wont to choose.
    """
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    named = [h.entry for h in held if h.entry.naming]
    for entry in named:
        meanings[entry.sides[0]].add(entry.sides[1])
    return {
        entry
        for entry in named
        if len(meanings[entry.sides[0]]) == 1
        and _is_notation(entry)
        and is_equation + (entry.naming == "text") + (not _may_be_chosen(entry)) > 1
    }


def recalled(held: Sequence[Held], stems: Set[str]) -> set[Entry]:
    """The last meaning of each of these names, where that has lapsed.

    An equation is hardly proved by chance, so if one of these proves it, the text means it still.
    """
    last: dict[str, Held] = {}
    for each in held:
        entry = each.entry
        is_named = entry.role == "definition" or _is_naming(entry)
        if is_named and entry.subject in stems and not entry.is_case:
            last[entry.subject] = each
    lapsed = (entry for entry, firm in last.values() if not (firm or entry.is_renamed))
    return {entry for entry in lapsed if mentioned(entry.sides[1])}


def _is_naming(entry: Entry) -> bool:
    chain = chain_of(entry.latex) if entry.role == "hypothesis" and entry.subject else []
    return [link.sign for link in chain] == ["=="] and not entry.guards


def renamed_in(sentence: Sentence) -> set[str]:
    """The stems, less any index, to which a sentence may give another meaning in words."""
    if not _RENAMES.search(sentence.text):
        return set()
    formulas = (x.text for x in sentence.slots if x.kind == "inline" and "=" not in x.text)
    return {subject_of(piece).removesuffix(INDEXED) for x in formulas for piece in listed(x)}


def disputed(held: Sequence[Held]) -> set[str]:
    """The stems of the names that hold with two meanings, both given long before."""
    latest = max((h.entry.sentence for h in held), default=0)
    last: dict[str, Entry] = {}
    found: dict[str, bool] = {}
    for entry in (h.entry for h in held if h.firm and h.entry.role == "definition"):
        before, last[entry.sides[0]] = last.get(entry.sides[0], entry), entry
        if before.sides != entry.sides:
            found[entry.subject] = entry.sentence < latest - _LONG_BEFORE
    return {stem for stem, is_old in found.items() if is_old}


def _is_notation(entry: Entry) -> bool:
    name, meaning = entry.sides
    return " " in name and not meaning.replace(" ", "").lstrip("-").isdigit()


def _may_be_chosen(entry: Entry) -> bool:
    return letter_of(entry.subject) in PARAMETERS | FUNCTIONS | {*"abpquvxyz"}
