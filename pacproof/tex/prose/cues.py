"""What the words before a formula say that it is: given, supposed, or claimed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias, cast

from pacproof.tex.prose.sentences import SLOT, Sentence
from pacproof.tex.terms.stems import mentioned

Cue: TypeAlias = Literal[
    "give", "with", "assume", "if", "all", "some", "since", "then", "aim", "wish", ""
]
"""`give` introduces a letter, and `with` says more of one. An `aim` is yet to be shown, and a
`wish` need not hold at all."""

SUPPOSING: tuple[Cue, ...] = ("give", "with", "assume", "if", "all", "some")

_WORDS: dict[Cue, str] = {
    "wish": r"want(?! to (show|prove))|wish|needs?(?! to (show|prove))|suffic\w+|enough"
    r"|to (ensure|guarantee)"
    r"|equivalent(ly)?|iff|only if|unless"
    r"|whether|hope|would|should|solv(e|ing)|conjecture|instead of|rather than|until|even if",
    "aim": r"goal|aim|(?<!suffices )(?<!enough )to (show|prove|see|verify|check)|will (show|prove)"
    r"|(?<!to )(show|prove|verify) that|we claim|remains",
    "all": r"for (all|any|every|each)|for(?= §)|whenever|any|every|each",
    "some": r"there (is|are|exists?)|for some|some",
    "if": r"if|when|in case|case(?= *\w{0,4} ?[:.(,]? *§)|case (where|that|of)"
    r"|on the event( that)?",
    "assume": r"assum(e|es|ed|ing)|imagine|suppos(e|ing)|(?<!a )(?<!the )(?<!any )given(?! by"
    r"| as)|provided|as long as|so long as"
    r"|we (only )?require|we restrict|wlog|under the (assumption|condition|hypothesis)( that)?",
    "give": r"let(ting)?(?! us)|fix(ing)?|defin(e|es|ed|ing)|denot(e|es|ed|ing)|abbreviat\w+"
    r"|(?<!the )(?<!a )set(ting)?(?! of)|put(ting)?|tak(e|ing)|choos(e|ing)|chosen"
    r"|pick(ing)?|select(ing)?"
    r"|consider(ing)?"
    r"|introduce|we call|(?<!can )(?<!may )writ(e|ing)|given (by|as)|substitut(e|ing)"
    r"|(?<!this )(?<!that )(?<!our )(?<!above )(?<!such a )(?<!same )choice( of)?",
    "with": r"where|with|here",
    "since": r"since|because|us(e|es|ed|ing)|due to|thanks to|fact( that)?|recall(ing)?|by"
    r"|as(?= §)|from",
    "then": r"then|thus|hence|therefore|(?<!is )so(?! that| \w+ that)|consequently|ha(ve|s)"
    r"|gets?|obtain\w*|giv(es|ing)|yield\w*"
    r"|impl(y|ies|ying)|follows?|becomes?|not(e|ice|ing)|observ\w+|see|know|conclude|deduce|infer"
    r"|holds?|shows?|showed|means|says|tells|leads?|finds?|clearly|indeed|finally|moreover|also|but",
}
_CUE = re.compile("|".join(rf"\b(?P<{cue}>{words})\b" for cue, words in _WORDS.items()), re.I)
_JOINS = re.compile(r"(?i)[\s,⟦]*+(and|and that|and also|as well as|while)?[\s,]*")
_CARRIES = re.compile(
    r"(?i).*\b(such that|so that|so \w+ that|st|satisf\w+|to be|be|ie|that is|namely|meaning"
    r"|given by|as|is|are|by)\W*$"
)
_NEGATES = re.compile(
    r"(?i)\b(not|never|no longer|cannot|false|wrong|incorrect|fails?|impossible|violat\w+"
    r"|neither|nor|tempt\w+|naively|might|mistaken?\w*|had we|we had|approximately|roughly"
    r"|informally"
    r"|heuristic\w*|ignor\w+|up to|first.order|either)\b|n't\b|\?"
)
_ROUGHLY = re.compile(
    r"(?i)\b(false|wrong|incorrect|tempt\w+|naive\w*|mistake\w*|approximately|roughly"
    r"|informal\w*|heuristic\w*|ignor\w+|up to)\b"
)
_SOUGHT = re.compile(
    r"(?i)\b((want|need|wish|seek|like)s? to (find|choose|pick|set|have)|look(ing)? for"
    r"|must (have|be|satisfy)|(?<!, )for some §\d+ [ ,]*(we have)?\W*$)"
)
_HAZILY = re.compile(r"(?i)\b(approximat|contradict)")
_ROUGH_SIGNS = re.compile(r"\\(approx|ll|gg)\b")
_SOMETIMES = re.compile(r"(?i)\b(with (\w+ )?probability|whp|wp|event|except with)\b")
_DIRECT = re.compile(
    r"(?i)(\W*\b(that|an?|any|some|now|first|further|also|to|\w+ly|again|only|we|have|\d+|[ivx]+)\b)*[^\w,]*"
)
_FOR_A_CONTRADICTION = re.compile(
    r"(?i),? (for|towards?|by way of) (the sake of )?(a )?contradiction,?"
)
_ANOTHER_CLAUSE = re.compile(
    r"(?i)[,;](?! *(ie|that is|namely|such that|st)\b)|\band (the|we|it)\b|\bwhich\b"
)


class Clause(NamedTuple):
    slot: int
    cue: Cue
    near: bool
    """Whether the cue plainly governs this formula, and not the words between them."""
    before: str
    after: str
    aside: bool
    """It is a side condition of a display."""


def clauses(sentence: Sentence, cue: Cue = "") -> Iterator[Clause]:
    """`cue` is that of the sentence which leads into a list, if this is an item of one."""
    pieces = SLOT.split(sentence.text)
    near, aside, outer = bool(cue), False, cue
    for before, slot, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        if "⟧" in before:
            cue, near, aside, before = outer, False, False, before.rpartition("⟧")[2]
        if "⟦" in before:
            outer, cue, near, aside, before = cue, "all", True, True, before.rpartition("⟦")[2]
        kind = sentence.slots[int(slot)].kind
        if kind == "loose":
            yield Clause(int(slot), "", False, before, after, aside)
            continue
        if cue == "all" and before.strip() == "with" and _is_about_the_last(sentence, int(slot)):
            near = True  # as "such that" is
        elif word := _governing(before):
            wished = (
                cue in ("wish", "aim")
                and word.lastgroup == "then"
                and not re.search("[,;:]", before)
            )
            cue = cue if wished else cast(Cue, word.lastgroup)
            near = _is_near(cue, before[word.end() :], kind == "display")
        elif _JOINS.fullmatch(before):
            # After "if A," or "setting A," comes what follows from that, unless a list goes on.
            goes_on = kind != "display" and (
                aside or (re.match(r"\s*(,|and\b|\.|$)", after) and cue != "if")
            )
            if (cue in SUPPOSING and int(slot) and not ("and" in before or goes_on)) or (
                cue == "with" and kind == "display" and "," in before
            ):
                cue, near = ("then", True) if "," in before or kind == "display" else (cue, False)
        elif _CARRIES.fullmatch(before) and not _ANOTHER_CLAUSE.search(before):
            near = cue in SUPPOSING
        elif cue in (*SUPPOSING, "aim") and (kind == "display" or _ANOTHER_CLAUSE.search(before)):
            cue, near = "", False
        else:
            near = near and cue in ("give", "assume") and len(before.split()) < 7
        yield Clause(int(slot), cue, near, before, after, aside)


def _is_about_the_last(sentence: Sentence, slot: int) -> bool:
    """Whether a formula has a letter of the one before it."""
    last, this = (mentioned(sentence.slots[n].text) for n in (max(slot - 1, 0), slot))
    return bool(slot) and not last.isdisjoint(this)


@lru_cache(maxsize=20_000)
def _governing(before: str) -> re.Match[str] | None:
    """The last cue. In "suppose that we have" and "if f has the form", the first word governs."""
    found = [word for word in _CUE.finditer(before + "§") if word.start() < len(before)]
    while found[1:] and found[-2].lastgroup in ("assume", "if", "wish", "aim", "give"):
        weak = re.fullmatch("(?i)ha(ve|s)|also|holds?|any|some|every|each|by|as", found[-1][0])
        if not weak or "," in before[found[-2].end() : found[-1].start()]:
            break
        found.pop()
    return found[-1] if found else None


def _is_near(cue: Cue, between: str, displayed: bool) -> bool:
    words = re.findall(r"[A-Za-z][-\w']*", between)
    if _DIRECT.fullmatch(_FOR_A_CONTRADICTION.sub(" ", between)):
        return True
    if cue in ("then", "since"):
        return len(words) < 4 and not (
            words and words[-1] in ("of", "only", "for", "in", "on", "to")
        )
    if _ANOTHER_CLAUSE.search(between):
        return False
    return bool(_CARRIES.fullmatch(between)) or (
        cue != "if" and len(words) < (3 if displayed else 7)
    )


def leading_cue(sentence: Sentence) -> Cue:
    """That of a sentence which a list completes."""
    found = [m.lastgroup for m in _CUE.finditer(sentence.text)]
    supposing = [cast(Cue, cue) for cue in found if cue in ("assume", "give", "with")]
    options = r"either|(one|any|some) of|cases|regimes|possibilities|equivalent"
    if re.search(rf"(?i)\b({options})\b", sentence.text):
        return "wish"
    return supposing[-1] if supposing and "then" not in found else ""


def is_hedged(sentence: Sentence) -> bool:
    """Whether what it has may be denied, or only roughly meant."""
    return _is_in(_NEGATES, sentence.text) or "contradict" in sentence.text.lower()


def is_denied(sentence: Sentence, clause: Clause) -> bool:
    """Whether the words beside a formula deny it, or the sentence means it only roughly."""
    near = " ".join([*clause.before.split()[-12:], *clause.after.split()[:8]])
    return _is_in(_NEGATES, near) or _is_in(_ROUGHLY, sentence.text)


def is_denied_before(sentence: Sentence, clause: Clause) -> bool:
    """Whether the words that lead up to a formula deny what is then said of it."""
    lead = re.split(r"[;:]|,(?! (?:and )?§)", sentence.around(clause.slot)[0])[-1]
    return bool(_NEGATES.search(lead[-80:]) or re.search(r"(?i)\bunless\b", lead))


def is_hazy(sentence: Sentence) -> bool:
    inline = (slot.text for slot in sentence.slots if slot.kind == "inline")
    return bool(_HAZILY.search(sentence.text)) or any(map(_ROUGH_SIGNS.search, inline))


def is_condition(sentence: Sentence, clause: Clause) -> bool:
    """Whether a formula is asked of some value that is yet to be found."""
    return bool(_SOUGHT.search(sentence.around(clause.slot)[0]))


def is_refuted(clause: Clause) -> bool:
    return "contradict" in f"{clause.before} {clause.after}".lower()


def is_imagined(clause: Clause) -> bool:
    """Whether a formula is only spoken of, or supposed against the facts."""
    spoken_of = re.match(
        r"(?i)\s*(is|was|can|cannot|could|would|may|might|does|fails)\b", clause.after
    )
    asked = re.search(
        r"(?i)\b(whether|(if )?we had|had we|even if|instead of|rather than)\b", clause.before
    )
    return bool(
        asked or (spoken_of and clause.cue not in ("give", "with", "if") and not clause.aside)
    )


def is_only_likely(sentence: Sentence) -> bool:
    return _is_in(_SOMETIMES, sentence.text)


@lru_cache(maxsize=64)
def _is_in(words: re.Pattern[str], text: str) -> bool:
    return bool(words.search(text))


def has_strange_aside(sentence: Sentence) -> bool:
    """Whether a side condition has words that are not understood."""
    known = (
        r"(?i)§\d+|\b(for|all|any|every|each|if|when|whenever|where|and|with|provided|since"
        r"|by)\b|\W"
    )
    is_modular = any(re.match(r"\W*\\[pb]?mod\b", slot.text) for slot in sentence.slots)
    asides = re.findall("⟦(.*?)⟧", sentence.text)
    return is_modular or any(re.sub(known, "", aside) for aside in asides)
