"""What words say of a symbol: "let $X$ be a random variable with mean zero", "a convex $f$"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacproof.tex.prose.caveats import SPECIAL
from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.relations import is_name, text_of
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import COUNTS, Trait
from pacproof.tex.terms.stems import is_capital, items_of, mentioned, stem_of

_IS = re.compile(
    r"(?i)[\s,']*(?:s )?(?:and §\d+ (?!(?:is|has|\w+[^a]s|(?:to )?be an?(?! pair))\b))?"
    r"(?:which |that )?(?:may )?(?:now )?"
    r"(?:be|is|are|to be|denotes?|ha(?:s|ve)|takes?|counts?|represents?|stands? for|lies?)\b(.*)"
)
_SETS = re.compile(r"(?i)(.*(\b(we|then|now|next|also|can|may|us|so|will|just|\w+ly)|,) )?sets? *")
"""As a verb."""
_STOPS = re.compile(
    r"(?i)[.;:⟦]|\b(then|so|where|such that|let|if|we|hence|thus|while|whereas)\b"
    r"|\band (the|that|let|§\d+ (?!smooth|lipschitz|strongly|with\b|for\b|almost)[a-z])|, (and )?§"
)
_OF_ANOTHER = re.compile(
    r"\b(than|for|by|to(?! be)|from|under|over|at|on|in|into|near|as|among|through)\b(?! §)"
    r".*?(?=\band (?!an?\b)|,|$)"
)
"""A phrase whose adjectives are said of another noun."""
_PREPOSITION = re.compile(
    r"(?i)\b(of|in|on|for|with|from|that|which|over|to|at|by|under|between|after|whose)\b|,"
)
_DENIES = re.compile(
    r"(?i)\b(non.?zero|weakly|possibly|maybe|perhaps|approximately|nearly|separately|norm|metric"
    r"|replacement|not|non.?convex|non.?smooth|pairwise|\w*-?wise|conditional(ly)?|given|locally|either|or|quasi\w*|log-?\w+|exp-?\w+|relative\w*|respect)\b"
)
_SORTS: dict[Trait, str] = {
    "matrix": r"matri(x|ces)|operators?|hessians?|laplacians?|tensors?",
    "set": r"(sub)?sets?|class(es)?|famil(y|ies)|collections?",
    "vector": r"vectors?",
    "function": r"functions?|maps?|mappings?|polynomials?",
    "integer": r"integers?|natural numbers?",
    "scalar": r"reals?|scalars?|constants?|numbers?|parameters?",
}
_OF_MATRICES = re.compile(r"definite|\bpsd\b|invertible|project(ion|or)s?\b|covariance|hessian")
_HINTS: dict[Trait, re.Pattern[str]] = {
    "special": SPECIAL,
    "complex": re.compile(r"\bcomplex (numbers?|scalars?)|imaginary"),
    "vector": re.compile(r"\bpoints? (of|in|on) (the|a) (unit )?(ball|sphere|simplex)"),
    "derived": re.compile(
        r"\b(iterates?|outputs?|estimat(e|or)s?|empirical|sample mean|stopping time|stochastic"
        r"|at random|randomly|returned)\b"
    ),
}
_LAWS = {
    r"standard (normal|gaussian)(?! vector| random vector)": r"\mathcal{N}(0, 1)",
    r"rademacher(?! complexity| average)|(uniform|random) signs": r"\mathrm{Rad}",
    r"poisson\b[^§]{0,30}\b(mean|parameter|rate) §(?P<p>\d+)": r"\mathrm{Poi}(@p)",
    r"bernoulli\b[^§]{0,30}\b(mean|parameter|probability) §(?P<p>\d+)": r"\mathrm{Ber}(@p)",
    r"(normal"
    r"|gaussian)\b[^§]{0,30}\bmean §(?P<p>\d+) and variance §(?P<q>\d+)": r"\mathcal{N}(@p, @q)",
}
# In each, @ stands for the symbol and @p for the formula in a slot.
_OF_NUMBERS = {
    r"(?<!non-)(?<!non)(?<!with )(?<!has )\bpositive\b(?! (semi|def|mean|prob|var|part))": "@ > 0",
    r"(?<!with )\bnon-?negative\b(?! (mean|expect|def))": r"@ \ge 0",
    r"\b(values|taking values|bounded|anything|lying|lies?|number|supported)? ?\b(in"
    r"|on) §(?P<p>\d+)": r"@ \in @p",
    r"\bbetween §(?P<p>\d+) and §(?P<q>\d+)": r"@p \le @ \le @q",
    r"^ ?(at most|no (bigger|larger|greater|more) than) §(?P<p>\d+) ?($|,)": r"@ \le @p",
    r"^ ?(at least|no[t]? (less|smaller) than) §(?P<p>\d+) ?($|,)": r"@ \ge @p",
}
_OF_RANDOM = {
    r"\b(mean.zero|zero.mean|cent(e?red)|mean 0)\b": r"\mathbb{E}[@] = 0",
    r"\b(?<!sample )(mean|expectation) §(?P<p>\d+)": r"\mathbb{E}[@] = @p",
    r"\bvariance §(?P<p>\d+)": r"\mathrm{Var}(@) = @p",
    r"\bunit variance\b": r"\mathrm{Var}(@) = 1",
}
_TANGENT = r"@(x) + \langle \nabla @(x), y - x \rangle"
_OF_FUNCTIONS = {
    r"(?<![-\w])convex\b(?! (set|hull|combination|body|domain))": [rf"@(y) \ge {_TANGENT}"],
    r"§(?P<p>\d+) ?-? ?strongly.convex": [
        rf"@(y) \ge {_TANGENT} + \frac{{@p}}{{2}} \|y - x\|^2",
        r"@p \ge 0",
    ],
    r"§(?P<p>\d+) ?-? ?(smooth\b|lipschitz (continuous )?gradient)": [
        rf"@(y) \le {_TANGENT} + \frac{{@p}}{{2}} \|y - x\|^2",
        r"\|\nabla @(x) - \nabla @(y)\| \le (@p) \cdot \|x - y\|",
        "@p > 0",
    ],
    r"§(?P<p>\d+) ?-? ?lipschitz\b(?! (continuous )?(grad|hess|smooth))": [
        r"|@(x) - @(y)| \le (@p) \cdot \|x - y\|",
        r"@p \ge 0",
    ],
}


class Description(NamedTuple):
    stem: str
    traits: frozenset[Trait]
    formulas: tuple[str, ...]
    is_stated: bool
    """A verb says it, so that it may be a claim. Else it is part of naming the symbol."""


def described(sentence: Sentence, clause: Clause, symbol: str) -> Description | None:
    """`symbol` is the LaTeX of what the clause's formula is about."""
    items = items_of(symbol)
    if not is_name(items):
        return None
    tail = sentence.text.partition(f"§{clause.slot} ")[2]
    verb = _IS.match(tail) or re.match(
        r"(?i) ?((?:no|not) \w+ than §.*|at (?:most|least) §.*)", tail
    )
    predicate = _STOPS.split(verb[1])[0] if verb else ""
    head = (
        sentence.text.partition(f"§{clause.slot} ")[0]
        if f"§{clause.slot} " in sentence.text
        else sentence.text.rpartition("§")[0]
    )
    noun = re.search(
        r"((?:§\d+ ?- ?)?[A-Za-z][-\w]*[ ,]+){0,4}$",
        re.split(r"[.;:(]|\b(?:and|of|in|on|for|to|that|with|from|by|is|are|be)\b", head)[-1],
    )
    named = noun[0] if noun and not noun[0].rstrip().endswith(",") else ""
    named = "" if _SETS.fullmatch(named) else named
    if named and not verb and re.match(r"(?i) ?(with|taking|having) ", tail):
        predicate = _STOPS.split(tail)[0]
    words = f"{named} {predicate}".lower()
    stem = stem_of(items[0])
    traits = set(_sorts(named, predicate))
    if not (predicate or traits):
        return None
    is_worded = bool(predicate) and not traits
    traits |= {trait for trait, pattern in _HINTS.items() if pattern.search(words)}
    if is_capital(stem) and _OF_MATRICES.search(words) and not traits & {"vector", "function"}:
        traits.add("matrix")
    formulas = (
        []
        if _DENIES.search(words.replace("not less than", ""))
        else list(_formulas(sentence, symbol, named.lower(), predicate.lower(), traits))
    )
    if re.match(r" ?(the |a )?(total )?number of\b", predicate) or re.search(
        r"number of \w+ $", head
    ):
        traits |= {"integer", "scalar"}
        formulas += [] if stem in COUNTS else [rf"{symbol} \ge 0"]
    if is_worded and not formulas and not traits & {"integer", "matrix", "function", "random"}:
        traits.add("worded")
    if re.search(
        r"\b(real|mean|any number|difference|offset|noise|random|sign|negative|eigenvalues?)\b",
        words,
    ):
        traits.add("bounded")
    return Description(stem, frozenset(traits), tuple(dict.fromkeys(formulas)), bool(verb))


def _sorts(named: str, predicate: str) -> Iterator[Trait]:
    head = _PREPOSITION.split(predicate)[0].lower()
    for phrase in (head, named.lower()):
        for trait, nouns in _SORTS.items():
            if re.search(rf"\b({nouns})\s*$", phrase):
                yield trait
                if trait == "integer":
                    yield "scalar"
        if re.search(r"\b(random|rvs?|iid|rademacher)\b|\bindependent( [-\w]+){0,3}\s*$", phrase):
            yield "random"


def _formulas(
    sentence: Sentence, symbol: str, named: str, predicate: str, traits: set[Trait]
) -> Iterator[str]:
    def filled(template: str, found: re.Match[str]) -> str:
        slots = {
            name: _value(sentence, int(slot)) for name, slot in found.groupdict().items() if slot
        }
        return re.sub(r"@([pq]?)", lambda m: slots[m[1]] if m[1] else symbol, template)

    # Only what is said of the symbol itself: in "the mean of a positive sequence", nothing is.
    own = (
        ""
        if re.match(r" ?(the|its|their)\b", predicate)
        else re.split(r"\b(of|whose)\b", predicate)[0]
    )
    words = f"{named} {own}"
    adjectives = _OF_ANOTHER.sub("", words)
    if "matrix" in traits or "set" in traits:
        return
    for pattern, templates in _OF_FUNCTIONS.items():
        if (found := re.search(pattern, adjectives)) and len(items_of(symbol)) == 1:
            filled_ = [filled(template, found) for template in templates]
            if mentioned(" ".join(filled_)) >= {"x", "y"} and not mentioned(
                f"{symbol} {filled('@p', found) if found.groupdict() else ''}"
            ) & {"x", "y"}:
                traits.add("function")
                yield from filled_
    if "function" in traits or len(items_of(symbol)) > 1:
        return
    for pattern, template in _LAWS.items():
        if (found := re.search(pattern, words)) and "vector" not in traits:
            traits.add("random")
            yield rf"{symbol} \sim {filled(template, found)}"
            break
    else:
        for pattern, template in _OF_RANDOM.items():
            if found := re.search(pattern, words):
                traits.add("random")
                yield filled(template, found)
    for pattern, template in _OF_NUMBERS.items():
        phrase = own if pattern[0] == "^" else words if "§" in pattern else adjectives
        if (found := re.search(pattern, phrase)) and "vector" not in traits:
            interval = r"\in" not in template or re.match(r"\s*(\\left)?[(\[]", filled("@p", found))
            yield from [filled(template, found)] if interval else []
    found = re.search(r"(?<!non-)(?<!non )\b(iid|independent(ly)?)\b(?! (of|from|cop))", words)
    if found and not re.search(r"(?i)\bcondition(al|ed|ing)|^given §\d+ ,", sentence.text):
        traits.add("random")
        alike = found[1] == "iid" or "identically" in words
        yield rf"\mathrm{{{'iid' if alike else 'independent'}}}({symbol})"
    if found := re.search(
        r"\bdistributions? (on|over) §(?P<p>\d+) (points|elements|symbols)", words
    ):
        traits.add("vector")
        size = filled("@p", found)
        yield from (
            rf"{symbol} \in \mathbb{{R}}^{{{size}}}",
            rf"{symbol}_j \ge 0",
            rf"\sum_{{j=1}}^{{{size}}} {symbol}_j = 1",
        )
    elif found := re.search(r"\bdistributions? (on|over) §(?P<p>\d+)", words):
        pattern = r"\[(\w)\]|\\\{\s*1\s*,\s*\\l?dots\s*,\s*(\w)\s*\\\}"
        if (last := re.fullmatch(pattern, filled("@p", found))) is None:
            return
        for member in (f"{symbol}(j)", f"{symbol}_j"):
            yield rf"{member} \ge 0"
            yield rf"\sum_{{j=1}}^{{{last[1] or last[2]}}} {member} = 1"


def _value(sentence: Sentence, slot: int) -> str:
    r"""Of ``\lambda > 0``, as in "with mean $\lambda > 0$", only the letter."""
    latex = sentence.slots[slot].text
    items = items_of(latex)
    bounded = len(items) > 1 and items[0].is_symbol and items[1].text in (">", ">=", r"\in")
    return text_of(latex, items[:1]) if bounded else " ".join(latex.split()).rstrip(".,")
