"""What a paper says of the standard notation itself: the base of its logarithms, and the like."""

from __future__ import annotations

import re

_BASE = re.compile(r"(?i)\bbase\W+(?:of\W+)?(2|two|10|ten)\b|binary logarithm|ithms are binary")
_BY_FORMULA = re.compile(
    r"\\log(?:\s*\(?\s*(?:\w|\\cdot)\s*\)?)?\s*"
    r"(?::?=|\\equiv|denotes?|means?|stands for|for|to (?:denote|mean))\s*\\log_\{?(2|10)(?!\d)"
)
_NATURAL = re.compile(
    r"(?i)(\b(logarithms|logs)|\\log\b[^a-z_]*(\\cdot\W*)?) (\w+ ){0,5}(natural|base\W+e\b)"
)
_BARE_LOG = re.compile(r"\\log(?![a-z_])|\b(logarithms|logs)\b", re.IGNORECASE)
_OF_ANOTHER_SIGN = re.compile(r"\\(lg\b|log_)")
_EVERYWHERE = re.compile(r"(?i)\b(all|throughout|every|always|this (paper|work|book|note)s?)\b")
_OTHER_MEANINGS = {
    r"(?<!\\left)\[\s*\\?\w+\s*\]\s*(\w+ ){1,4}(integer part|integral part|greatest integer"
    r"|largest integer|nearest integer|floor)": re.compile(
        r"(^|[-+=<>(]|\\[lg]eq?|\\cdot|\d)\s*(\\left)?\[[^,\]]*\]"
    ),
    r"\\log\s*\(?\s*\w\s*\)?\s*(:?=|for|to (denote|mean)|denotes?|means?)\s*"
    r"(\\max|\\(ln|log)\s*(\\left)?\(?\s*(\\max|\w\s*\\vee)|1\s*\\vee)": re.compile(
        r"\\log(?![a-z_])"
    ),
    r"\|\s*(\\cdot|[A-Z]|\\Sigma)\s*\|\s*(\w+ ){1,3}determinant": re.compile(
        r"\|[^|]*([A-Z]|\\Sigma)[^|]*\|"
    ),
    r"\\lg\b(?:(?!\\l[no]).){0,40}\bbase\W+(10|ten)\b": re.compile(r"\\lg\b"),
}
"""For the words that give a sign another meaning: how that sign is written."""
_ITERATE = re.compile(r"(?<![\w\\])(\\?[A-Za-z]+)\s*\^\s*\{?[ktn]\}?\s+([-\w]+ +){1,6}iterate\b")


def log_base_in(text: str) -> str | None:
    r"""The base that a sentence gives to ``\log``, or "" for e. Its formulas are spelt out.

    >>> log_base_in(r"We write \log for \log_2."), log_base_in("Logarithms are natural.")
    ('2', '')
    """
    if re.search(r"measure\w* (\w+ )?in bits", text):
        return "2"
    if "log" not in text.lower():
        return None
    stated, natural = _BY_FORMULA.search(text) or _BASE.search(text), _NATURAL.search(text)
    if natural and not (stated and stated.start() < natural.end()):
        return ""
    if not stated or (_OF_ANOTHER_SIGN.search(text) and not _BARE_LOG.search(text)):
        return None
    return "10" if (stated[1] or "").lower() in ("10", "ten") else "2"


def is_said_of_the_paper(text: str) -> bool:
    return bool(_EVERYWHERE.search(text))


def redefined_in(text: str) -> list[re.Pattern[str]]:
    """The standard signs to which a sentence gives a meaning that is not read."""
    signs = [sign for words, sign in _OTHER_MEANINGS.items() if re.search(words, text)]
    letters = (re.escape(found[1]) for found in _ITERATE.finditer(text))
    return signs + [re.compile(rf"(?<![A-Za-z\\]){x}\s*\^\s*\{{?\s*[ktn0]\b") for x in letters]
