"""Words and lists that confine a formula to some values, or give it another meaning."""

from __future__ import annotations

import re

from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.entries import Entry
from pacproof.tex.prose.relations import member_of, range_of, subject_of
from pacproof.tex.prose.sentences import Sentence

_QUALIFIES = re.compile(
    r"(?i)\b(positive|non-?negative|negative|non-?zero|integers?|natural|rational|small|large|unit"
    r"|feasible|bounded|prime)( \w+)? *$"
)
_CONFINES = re.compile(
    r"(?i) *((in|on) (the|an?|some|its|this|that)( [a-z-]+){1,2}|near|close to|outside|inside"
    r"|within|between|above|below|(small|large) enough|sufficiently \w+)\b"
)
_SETS = {
    "positive": r"\mathbb{R}_{>0}",
    "nonnegative": r"\mathbb{R}_+",
    "non-negative": r"\mathbb{R}_+",
    "integer": r"\mathbb{Z}",
    "natural": r"\mathbb{N}",
}
EXCEPTS = re.compile(r"(?i)\b(except|other than|apart from)( (for|at|when|possibly))* §")
GOES_ON = re.compile(r"(?i)\b(otherwise|elsewhere|outside|extend\w*)\b")
"""Beside a definition for some values, which then is not all that there is."""
_OTHER_SENSES = {
    r"Geo": "failures|starting (at|from) zero",
    r"Exp": r"\b(mean|scale)\b",
    r"\bB\b": "beta",
    r"\bN\b[^^]*$": "standard deviation|precision",
}


def is_another_law(latex: str, sentence: Sentence) -> bool:
    """Whether the words give a law, or a parameter, another meaning than the one that is read."""
    name = latex.partition(r"\sim")[2]
    senses = (words for law, words in _OTHER_SENSES.items() if re.search(law, name))
    return any(re.search(words, sentence.text, re.IGNORECASE) for words in senses)


def set_in_words(sentence: Sentence, clause: Clause) -> str:
    """For "all x in A", "all positive x" and "all x in the unit ball", a set that has those x."""
    following = sentence.slots[clause.slot + 1 :][:1]
    if following and clause.after.strip() == "in":
        return following[0].text
    found = _QUALIFIES.search(clause.before) or _CONFINES.match(clause.after)
    if found is None:
        return ""
    word = found[1].lower().rstrip("s")
    return _SETS.get(word, rf"\text{{{found[1]}}}")


def listed_range(sentence: Sentence, entry: Entry) -> tuple[str, ...]:
    r"""What is said of ``a_1, \dots, a_n`` is said of those members."""
    for slot in (x for x in sentence.slots if x.kind == "inline"):
        if (span := range_of(slot.text)) and subject_of(member_of(slot.text)) in entry.stems:
            return (span,)
    return ()
