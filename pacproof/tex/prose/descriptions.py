"""What words say of a symbol: "let $X$ be a random variable with mean zero", "a convex $f$"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacproof.tex.formulas.items import has_relation
from pacproof.tex.prose.caveats import CONDITIONS, SPECIAL
from pacproof.tex.prose.cues import Clause
from pacproof.tex.prose.properties import Properties
from pacproof.tex.prose.relations import is_name, text_of
from pacproof.tex.prose.sentences import Sentence
from pacproof.tex.terms.habits import COUNTS, Trait
from pacproof.tex.terms.stems import is_capital, items_of, stem_of

_IS = re.compile(
    r"(?i)(?P<list>(?: ?, §\d+ )*,? ?and §\d+ (?!(?:is|has|\w+[^a]s|(?:to )?be an?(?! pair))\b))?"
    r"[\s,']*(?:s )?(?P<relative>which |that )?(?:may )?(?:now )?"
    r"(?:be|is|are|to be|denotes?|counts?|represents?|stands? for|(?=(ha(s|ve)|takes?|lies?)\b))"
    r"\b(?P<predicate>.*)"
)
_GOVERNS = re.compile(
    r"(?i)(?<!each )(?<!all )(?<!both )\b((of|between) (the )?(\w+ )?(§\d+ (,|and|, and) )*"
    r"|(to|at|on|in|from|by|with|among|than|under|over) (the )?"
    r"|(neither|nor|either|or|most|some|no|many|few|one) (\w+ )?)$"
)
"""Before a symbol, it shows that the verb is not said of that."""
_OF_A_LAW = re.compile(r"\\mathrm\{(i|Var)|\\mathbb\{E|\\sim")
_RANDOM = r"\b(random|rvs?|iid|rademacher)\b|(\bindependent( [-\w]+){0,3}|noise|perturbation)\s*$"
_GRADIENT_OF = re.compile(r"(?i)\b(gradients?|derivative) of (each |the )?(function |loss )?$")
_CONTRARY = re.compile(
    r"^ ?(\w+ ){0,2}(not|no longer|negative|non-?(convex|smooth)|concave|correlated|dependent)\b"
    r"(?! less)"
)
_CONFINES = re.compile(
    r"(?i)\b(\w*(positive|negative|convex|concave|creasing|correlated|bounded|zero)|independent"
    r"|dependent(?! on)|(?<!much )(larg|small|great)e(r|st)|less|even|odd|lies?|at (most|least)"
    r"|m(ax|in)im(um|al)|equals?|mean §|variances?|integers?)\b"
)
"""Words that may make a false formula true, if they are said of its letters."""
_SETS = re.compile(r"(?i)(.*(\b(we|then|now|next|also|can|may|us|so|will|just|\w+ly)|,) )?sets? *")
"""As a verb."""
_STOPS = re.compile(
    r"(?i)\.(?!\d)|[;:⟦]|\b(then|so|where|such that|let|if|we|hence|thus|while|whereas)\b"
    r"|\band (the|that|let|§\d+ (?!smooth|lipschitz|strongly|with\b|for\b|almost)[a-z])"
    r"|, (and )?§(?!\d+ ?-)"
)
_PREPOSITION = re.compile(
    r"(?i)\b(of|in|on|for|with|from|that|which|over|to|at|by|under|between|after|whose)\b|,"
)
_DENIES = re.compile(
    r"(?i)\b(non.?zero|weakly|possibly|maybe|perhaps|approximately|nearly|separately|norm|metric"
    r"|replacement|not|non.?convex|non.?smooth"
    r"|pairwise|\w*-?wise|conditional(ly)?|given|locally|either|or|quasi\w*|log-?\w+|exp-?\w+"
    r"|relative\w*|respect|across)\b"
)
_OF_ANY_SIGN = re.compile(r"\b(residual|regression coefficient|multiplier|regret|slope) *$")
_NO_COUNT = re.compile(
    r"\b(distance|temperature|radius|(convexity|[Ll]ipschitz|smoothness) \w+) *$"
)
"""After these two, the convention for the letter does not hold."""
_SORTS: dict[Trait, str] = {
    "matrix": r"matri(x|ces)|operators?|hessians?|laplacians?|tensors?",
    "set": r"(sub)?sets?|class(es)?|famil(y|ies)|collections?",
    "vector": r"vectors?",
    "function": r"functions?|maps?|mappings?|polynomials?",
    "integer": r"integers?|natural numbers?",
    "scalar": r"reals?|scalars?|constants?|numbers?|parameters?",
}
_OF_MATRICES = re.compile(
    r"definite|\bpsd\b|invertible|project(ion|or)s?\b|covariance|hessian|transition"
)
_HINTS: dict[Trait, re.Pattern[str]] = {
    "special": SPECIAL,
    "complex": re.compile(r"\bcomplex (numbers?|scalars?)|imaginary"),
    "vector": re.compile(r"\bpoints? (of|in|on) (the|a) (unit )?(ball|sphere|simplex)"),
    "derived": re.compile(
        r"\b(iterates?|outputs?|estimat(e|or)s?|empirical|sample mean|stopping time|stochastic"
        r"|at random|randomly|returned|adaptive|adagrad)\b"
    ),
}


class Description(NamedTuple):
    stem: str
    traits: frozenset[Trait]
    formulas: tuple[str, ...]
    is_stated: bool
    """A verb says it, so that it may be a claim. Else it is part of naming the symbol."""
    is_contrary: bool = False
    """It may take back what was said of the symbol before."""


def described(sentence: Sentence, clause: Clause, symbol: str) -> Description | None:
    """`symbol` is the LaTeX of what the clause's formula is about."""
    items = items_of(symbol)
    if not is_name(items):
        return None
    head, tail = sentence.around(clause.slot)
    predicate, is_stated = _predicate(
        head, tail, has_relation(items_of(sentence.slots[clause.slot].text))
    )
    noun = re.search(
        r"((?:§\d+ ?- ?)?[A-Za-z][-\w]*[ ,]+){0,4}$",
        re.split(r"[.;:(]|\b(?:and|of|in|on|for|to|that|with|from|by|is|are|be)\b", head)[-1],
    )
    named = noun[0] if noun and not noun[0].rstrip().endswith(",") else ""
    named = "" if _SETS.fullmatch(named) else named
    if named and not is_stated and re.match(r"(?i) ?(with|taking|having) ", tail):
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
    is_paired = re.search(r"(?i)\b(respectively|resp)\b", tail)
    formulas: list[str] = []
    if not (is_paired or _DENIES.search(words.replace("not less than", ""))):
        properties = Properties(symbol, traits, partial(_value, sentence))
        formulas += properties.formulas(named.lower(), predicate.lower())
    if CONDITIONS.search(sentence.text):
        formulas = [latex for latex in formulas if not _OF_A_LAW.search(latex)]
    is_contrary = bool(_CONTRARY.match(predicate.lower()))
    is_unread = (is_contrary and not formulas) or is_paired
    traits.update(["special"] if is_unread and _CONFINES.search(tail) else [])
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
    noun_said = _PREPOSITION.split(predicate)[0]
    if _OF_ANY_SIGN.search(noun_said) or (stem in COUNTS and _NO_COUNT.search(noun_said)):
        traits.add("bounded")
    return Description(
        stem, frozenset(traits), tuple(dict.fromkeys(formulas)), is_stated, is_contrary
    )


def _predicate(head: str, tail: str, is_relation: bool) -> tuple[str, bool]:
    """What the words after a formula say of its symbol, and whether a verb says it."""
    verb = _IS.match(tail) or re.match(
        r"(?i) ?(?P<list>)(?P<relative>)"
        r"(?P<predicate>(?:(?:no|not) \w+ than|at most|at least) §.*)",
        tail,
    )
    if verb is None or (verb["list"] and is_relation):
        return "", False
    predicate = _STOPS.split(verb["predicate"])[0]
    if re.match(r"(?i)if\b", verb["predicate"][len(predicate) :]) and predicate.strip()[-1:] != ",":
        predicate += "if"
    constant = re.fullmatch(r"(?i) ?(§\d+ ?- ?lipschitz)([- ]continuous)?[ ,]*", predicate)
    if constant and _GRADIENT_OF.search(head):
        return f" with {constant[1]} gradient", True
    return ("", False) if _GOVERNS.search(head) and verb["relative"] is None else (predicate, True)


def _sorts(named: str, predicate: str) -> Iterator[Trait]:
    head = _PREPOSITION.split(predicate)[0].lower()
    for phrase in (head, named.lower()):
        for trait, nouns in _SORTS.items():
            if re.search(rf"\b({nouns})\s*$", phrase):
                yield trait
                if trait == "integer":
                    yield "scalar"
        if re.search(
            _RANDOM,
            phrase,
        ):
            yield "random"


def _value(sentence: Sentence, slot: int) -> str:
    r"""Of ``\lambda > 0``, as in "with mean $\lambda > 0$", only the letter."""
    latex = sentence.slots[slot].text
    items = items_of(latex)
    bounded = len(items) > 1 and items[0].is_symbol and items[1].text in (">", ">=", r"\in")
    return text_of(latex, items[:1]) if bounded else " ".join(latex.split()).rstrip(".,")
