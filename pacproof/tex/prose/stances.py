"""Whether the text stands by a formula that it supposes or defines, just as that is written.

"We no longer assume A", "A, B or C", "A unless B" and "A up to constants" each have a cue before A,
and none of them gives A.
"""

from __future__ import annotations

import re

from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.sentences import SLOT, Sentence
from pacproof.tex.terms.habits import INDICES
from pacproof.tex.terms.stems import index_letters, items_of

_SUPPOSES = r"(assum|suppos|requir|impos|set|tak|choos|pick|fix|defin|us(e|ing)\b)\w*"
_RENOUNCES = re.compile(
    r"(?i)(\b(not|cannot|never|no longer|no need|instead of|rather than|avoid\w*)|n't)"
    rf"( \w+){{0,3}} {_SUPPOSES}((?!\b(but|only|instead|we)\b|, (?!(and )?§))[^;:])*$"
)
_REPORTS = re.compile(
    r"(?i)\b(maybe|perhaps|unlike|who (\w+ )?(assume|take|set|use)s?"
    r"|(common|usual|customary|tempting|unrealistic) to"
    r"|unclear|tests? the hypothesis|with equality"
    r"|(commonly|usually|often|typically) assumed"
    r"|(previous|last|preceding|next|later) (section|chapter|lecture)s?\b[^;:]*\bassum\w+"
    r"|(so far|until now|up to now|previously)\b[^;:]*\bassumed"
    r"|we (want|wish|could (show|prove))(?=( that| to have)? *$))\b((?!\b(but|let|where)\b)[^;:])*$"
)
_WHO_ASSUMES = re.compile(r"(?i)(\b(this|our|one) (\w+ ){0,2})?\bassumes\b")
_DESCRIBES = re.compile(
    r"(?i)\b(how (often|many \w+)|(probability|indicator) of the event"
    r"|(be|is|denotes?|defines?|for) the ([-\w]+ )?event"
    r"|(set|number|fraction) of (all )?(\w+ )?§\d+ (with|where|such that|for which|satisfying)"
    r"|(ignore|discard|exclude) (\w+ ){1,2}with|the (part|region|regime) (where|in which)"
    r"|no (\w+ )?(§\d+ )?(with|has|satisf\w+|such that))( that)?\W*$"
)
"""The formula after it only says what some set or event is."""
_LISTS_CASES = re.compile(
    r"(?i)\b((?<!both )(?<!all )cases|regimes|possibilities|alternatives|two hypotheses"
    r"|(?<!in )(?<!for )either|one of)\b(?![^§]*\b(where|let)\b)[^a-z]*((and|or|that)[^a-z]*)*$"
)
_IS_AN_OPTION = re.compile(
    r"(?i)(?:[\s,]|§\d+|\band\b)*(⟦ *)?(\(?resp\b|or\b(?!,? (equivalently|in other words|more))"
    r"|(do|can) ?not both)"
)
_IS_CONDITIONAL = re.compile(
    r"(?i)[\s,⟦(]*(holds )?(unless|provided|only (if|when)|(as|so) long as|implies|iff"
    r"|on the (\w+ )?(event|complement)|on §\d+ ⟧)(?!\w)"
)
ALTERS = re.compile(
    r"(?i)[\s,⟦(]*((plus|minus|times(?= (§|an? |the |some |\d))|divided by|multiplied by"
    r"|mod(ulo)?|rounded"
    r"|up to (?!§|time|round|step)|(per ?)?cent|[mb]illion|thousand"
    r"|conditioned on being|truncated|clipped|most of the time"
    r"|in (distribution|law|absolute value|magnitude))\b|[+%] )"
)
"""After a formula, it makes that say something else."""
_IS_UNFINISHED = re.compile(r"(?:[-+/]|\\(?:cdot|times))\s*$")
_GOES_ON = re.compile(r"\s*(?:[-+/]|\\(?:cdot|times)\b)")
_DRAWS = re.compile(
    r"=.*(\\mathcal\s*\{?N\}?\s*(\\left)?\(\s*(0|\\mu)[^()]*,"
    r"|\b(Lap(lace)?|Unif(orm)?|Ber(n(oulli)?)?|Poi(s(son)?)?|Gumbel)\}*\s*(\\left)?[(\[])"
)
"""Each ``Lap(b)`` is a draw of its own, and two of them are not equal."""
_OF_SOME_BEFORE = re.compile(
    r"(?i)\b(some|one of the \w+ (has|satisfies)|eventually|initially|on average"
    r"|(that|suppose|assume) (arm|index|round|coordinate|expert|action) §\d+ (has|satisfies))\W*$"
)
_OF_SOME_AFTER = re.compile(
    r"(?i)[\s,⟦]*(holds )?(eventually|infinitely often|initially|after|before|during|until"
    r"|in (?!(all|every|each|any) )\w+ (rounds|steps|iterations)|in the \w+ (phase|stage|epoch)"
    r"|except|(at|for) (the (end|start|beginning)|an? (\w+ )?(fraction|subset|few|single))"
    r"|for (exactly|at most|no|one|only|§\d+ (even|odd|large|small|sufficiently))"
    r"|for (all|every|each|any) (?!(possible|time|training|data|the) )[a-z]+(ive|ed|al|ing) "
    r"(?!integer|number|real))\b"
)
_NEW_CLAUSE = re.compile(
    r"(?i)\b(with equality|even (if|when|for)|which|so|hence|thus|therefore|consequently"
    r"|and (we|the|this|it|then|if|when|setting|taking|choosing|letting|picking))\b"
    r"|\((take|set)\b"
)
_CONDITION = re.compile(r"(?i)\b(if|when|whenever|for)\b")
_LEADS_TO_A_CONDITION = re.compile(
    r"(?i)(\b(and|only|holds?|is|are|valid|true|satisfied|almost|with|high|probability|one|\w+ly)\b"
    r"|\W)*"
)
"""After any other words, an "if" or a "for" is a condition of those, and not of the link."""
_EXPLAINS = re.compile(
    r"(?i)\b(where|so (that|long)|since|because|inequalit\w+|(?<!with )equalit\w+|step|line|used?"
    r"|which (holds|follows|is (valid|true)))\b"
)
_PROMISES = re.compile(
    r"(?i)(\b(there (is|are|exists?)|returns|outputs|finds|produces)\b[^,]*|\bsatisfies *)$"
)
_ONLY_SUPPOSES = re.compile(
    r"(?i)\b(assum\w+|suppos\w+|if|when\w*|let|where|consider|fix|which|that satisfies)\b"
)
_BY_CLASS = re.compile(r"(?i) *(for (positive|negative|odd|even|good|bad) [a-z]|near )")


def stands_by(sentence: Sentence, clause: Clause, latex: str) -> bool:
    """False if the words around a formula take it back, or make it one option or a mere part."""
    lead, tail = sentence.around(clause.slot)
    lead = lead[-300:]
    if is_cut_short(sentence, clause) or _DESCRIBES.search(lead):
        return False
    if clause.cue in ("if", "all"):  # it ends with its sentence, and what that claims needs it
        return not re.search(r"(?i)\bone of\b[^a-z]*(and[^a-z]*)?$", lead)
    if is_disclaimed(sentence, clause) or _DRAWS.search(latex):
        return False
    if _LISTS_CASES.search(lead) or re.search(r"\bor\W*$", lead):
        return False
    if _IS_AN_OPTION.match(tail) or _IS_CONDITIONAL.match(tail) or _BY_CLASS.match(tail):
        return False
    is_of_some = _OF_SOME_BEFORE.search(lead) or _OF_SOME_AFTER.match(tail)
    return not (is_of_some and index_letters(items_of(latex)) & INDICES)


def is_disclaimed(sentence: Sentence, clause: Clause) -> bool:
    """Whether it is what the text does not suppose, or what it only asks about or reports."""
    lead = sentence.around(clause.slot)[0][-300:]
    is_asked = re.match(r"(?i)\W*(\w+: )?(can|could|may|should|do|why) we\b.*\?", sentence.text)
    is_anothers = any(not found[1] for found in _WHO_ASSUMES.finditer(lead))
    return bool(is_renounced(lead) or _REPORTS.search(lead) or is_asked or is_anothers)


def is_renounced(lead: str) -> bool:
    return bool(_RENOUNCES.search(lead[-300:]))


def is_cut_short(sentence: Sentence, clause: Clause) -> bool:
    """Whether words or a neighbour go on with a formula, as in "$a = b$ plus a constant"."""
    slots, slot = sentence.slots, clause.slot
    is_last = slot + 1 == len(slots)
    goes_on = not (is_last or clause.after.strip()) and _GOES_ON.match(slots[slot + 1].text)
    is_begun = slot and not clause.before.strip() and _IS_UNFINISHED.search(slots[slot - 1].text)
    return bool(goes_on or is_begun or ALTERS.match(sentence.around(slot)[1]))


def begins_a_clause(words: str) -> bool | None:
    """Whether these words go on from a link to something else. False if they turn back to it."""
    if _EXPLAINS.search(words):
        return False
    condition = _CONDITION.search(words)
    is_apart = condition and not _LEADS_TO_A_CONDITION.fullmatch(words[: condition.start()])
    return True if is_apart or _NEW_CLAUSE.search(words) else None


def is_conclusion(sentence: Sentence, clause: Clause) -> bool:
    """In a statement, as A is in "it returns an x with A" and in "For all n, A."."""
    lead, tail = sentence.around(clause.slot)
    if re.fullmatch(r"(?i)\W*(for|given)\b[^,]*§\d+ , ", lead) and tail.strip() in (".", ""):
        return True
    main = re.split(r"(?i)\bthen\b", lead)[-1]
    is_promised = _PROMISES.search(main) and not _ONLY_SUPPOSES.search(main)
    return bool(is_promised) and (clause.cue in ("some", "with") or main.endswith("satisfies "))


def is_consequent(sentence: Sentence, clause: Clause) -> bool:
    """Whether it is the B of "if A then B", in a sentence that only supposes."""
    lead = SLOT.sub("§", sentence.around(clause.slot)[0])
    begins_so = re.search(r"(?i)(^\W*|\bthat )(if|when(ever)?)\b.*(,|\bthen\b)", lead)
    return clause.cue not in ("if", "all") and bool(begins_so)
