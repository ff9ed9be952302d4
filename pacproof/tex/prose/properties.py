"""The formulas that words such as "convex" or "normal with mean $0$ and variance $1$" stand for.

Only listed phrases count, each where it plainly bears on the symbol itself. An adjective must stand
before any preposition and after a word that leaves its meaning alone, so "almost convex" and "on a
closed, convex set" give nothing. What follows the noun is read up to the first unlisted phrase.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pacproof.tex.formulas.tokens import words
from pacproof.tex.prose.caveats import RESTRICTING
from pacproof.tex.terms.habits import Trait
from pacproof.tex.terms.stems import items_of, mentioned
from pacproof.tex.terms.survey import space_of

_HARMLESS = words(
    """, and a an any some all each every both also again still now then further strictly mutually
    jointly totally clearly be being assumed known let consider given fix take choose pick have has
    draw observe assume suppose arbitrary fixed given small large tiny enough sufficiently suitable
    suitably appropriate absolute universal numerical real real-valued scalar finite bounded unknown
    differentiable continuously twice continuous closed proper semicontinuous semi-continuous smooth
    measurable integrable deterministic random discrete-time two three other new only identically
    distributed convex positive nonnegative non-negative independent iid zero-mean mean-zero
    sub-gaussian subgaussian symmetric lipschitz decreasing increasing monotone"""
)
_NUMBERS = words(
    """number numbers constant constants real reals integer integers scalar scalars parameter
    parameters variable variables rv rvs value values sequence sequences weight weights step
    stepsize size sizes learning rate rates point quantity threshold coefficient coefficients loss
    losses reward rewards noise error samples distributed"""
)
"""A noun after which "positive" or "in [0, 1]" is said of a value."""
_ENDS_HEAD = re.compile(
    r"(?<![-\w])(of|in|on|for|with|from|that|which|whose|over|to(?! be)|at|by|under|between|after"
    r"|than|no|as|among|near|around|about|plus|minus|times|into|through|having|taking|lying|when"
    r"|lies?"
    r"|whenever|if|iff|only|unless|wrt|but|takes?|has|have|values|mean(?= (§|\d))|variance"
    r"|(bounded|supported)(?= (in|on) )|drawn|sampled)(?![-\w])|\("
)
_QUALIFIES = re.compile(
    r"\b(if|iff|when|whenever|only|unless|under|provided|except|wrt|respect|wp|whp|eventually"
    r"|asymptotically|in expectation|on average|on the event|with (\w+ )?probability(?! (one|1)\b)"
    rf"|for ((all|every|any|each) )?({RESTRICTING}))\b"
)
_ALTERS = re.compile(
    r"(?<!mutual)(?<!identical)(?<!normal)(?<!independent)ly\b|truncated|empirical|sample |average "
    r"|§\d+ bernoulli"
)
"""After it, a mean or a parameter may be that of something else."""
_VARIABLES = "(variables?|rvs?|noise|distributed|signs|samples)"
_PLAIN_NOUNS = rf"(?= *($|,|and |(real |random )*{_VARIABLES} *($|,|and )))"

# In each formula, @ stands for the symbol, and @p and @q for the formulas in two slots.
_TANGENT = r"@(x) + \langle \nabla @(x), y - x \rangle"
_SMOOTH = (
    rf"@(y) \le {_TANGENT} + \frac{{@p}}{{2}} \|y - x\|^2",
    r"\|\nabla @(x) - \nabla @(y)\| \le (@p) \cdot \|x - y\|",
    "@p > 0",
)
_CONSTANT = r"§(?P<p>\d+) ?-? ?"
_LIPSCHITZ = rf"{_CONSTANT}lipschitz([- ]continuous)?"
_GRADIENT = rf"{_LIPSCHITZ} (gradients?|derivative)\b"
_OF_FUNCTIONS = {
    r"(strongly[- ])?convex(?! (set|hull|combination|body|domain|subset|region|conjugate))": (
        rf"@(y) \ge {_TANGENT}",
    ),
    rf"{_CONSTANT}strongly[- ]convex": (
        rf"@(y) \ge {_TANGENT} + \frac{{@p}}{{2}} \|y - x\|^2",
        rf"@(y) \ge {_TANGENT}",
        r"@p \ge 0",
    ),
    rf"{_CONSTANT}(lipschitz )?smooth|{_GRADIENT.replace('?P<p>', '?P<q>')}": _SMOOTH,
    rf"{_LIPSCHITZ}(?!([- ]continuous)? (?!function|loss|map|and|conv)\w)": (
        r"|@(x) - @(y)| \le (@p) \cdot \|x - y\|",
        r"@p \ge 0",
    ),
}
_CENTRED = r"\mathbb{E}[@] = 0"
_OF_NUMBERS = {
    rf"{adjective}(?= *$| ({'|'.join(sorted(_HARMLESS | _NUMBERS))})(?!\S))": template
    for adjective, template in (("positive", "@ > 0"), ("non-?negative", r"@ \ge 0"))
}
_OF_RANDOM = {
    r"mean.zero|zero.mean|cente?red": _CENTRED,
    r"unit.variance": r"\mathrm{Var}(@) = 1",
    rf"standard (normal|gaussian)s?{_PLAIN_NOUNS}": r"@ \sim \mathcal{N}(0, 1)",
    rf"rademacher{_PLAIN_NOUNS}|(uniform|random) signs": r"@ \sim \mathrm{Rad}",
}
_LAWS = {
    rf"poisson{_PLAIN_NOUNS}": (r"@ \sim \mathrm{Poi}(@p)", ("mean", "parameter")),
    rf"bernoulli{_PLAIN_NOUNS}": (r"@ \sim \mathrm{Ber}(@p)", ("mean", "parameter")),
    rf"(normal(ly)?|gaussian)s?{_PLAIN_NOUNS}": (r"@ \sim \mathcal{N}(@p, @q)", ("mean",)),
}
_JOIN = r"(?:(?:,|and|each|all|both|with|of|having|has|have|that|which|is|are|an?) )*"
_OWN = r"(?:(?:the same|common|known|unknown|finite) )?"
_TAILS = {
    "mean": rf"{_OWN}(?:mean|expectation) §(?P<p>\d+)",
    "variance": rf"{_OWN}variance §(?P<p>\d+)",
    "parameter": r"(?:parameter|rate|(?:success )?probability(?: of success)?) §(?P<p>\d+)",
    "centred": r"(?:mean.(?:zero|0(?![.,]\d| ?/))|zero.mean)(?= *($|[,.]|and ))",
    "unit variance": r"unit variance",
    "in": r"(?:(?:takes?|taking|bounded|supported|lying|lies?) )?(?:values )?(?:in|on) §(?P<p>\d+)",
    "between": r"(?:(?:taking )?values |lying |lies? )?between §(?P<p>\d+) and §(?P<q>\d+)",
    "at most": r"(?:at most|no (?:bigger|larger|greater|more) than) §(?P<p>\d+)(?= *($|,))",
    "at least": r"(?:at least|not? (?:less|smaller) than) §(?P<p>\d+)(?= *($|,))",
    "gradient": _GRADIENT,
    "independently": r"(?:drawn|sampled) (?:independently|iid)(?! of)",
}
_OF_TAILS = {
    "mean": r"\mathbb{E}[@] = @p",
    "variance": r"\mathrm{Var}(@) = @p",
    "centred": _CENTRED,
    "unit variance": r"\mathrm{Var}(@) = 1",
}
_OF_SIZES = {"at most": r"@ \le @p", "at least": r"@ \ge @p"}
_Found = dict[str, str]
"""The formulas that p and q stand for."""


class _Phrase(NamedTuple):
    head: str
    tails: dict[str, _Found]
    rest: str


class Properties:
    """Of one symbol. `traits` gains what the words show. `value` gives the formula in a slot."""

    def __init__(self, symbol: str, traits: set[Trait], value: Callable[[int], str]) -> None:
        self._symbol, self._traits, self._value = symbol, traits, value

    def formulas(self, named: str, predicate: str) -> Iterator[str]:
        """`named` stands before the symbol, and `predicate` after its verb."""
        own = "" if re.match(r" ?(the|its|their)\b", predicate) else predicate
        phrase = self._phrase(named, own)
        qualified = phrase.rest if "bernoulli" in phrase.head else own
        if _QUALIFIES.search(qualified) or self._traits & {"matrix", "set"}:
            return
        if len(items_of(self._symbol)) == 1:
            yield from self._of_function(phrase)
        if "function" not in self._traits and len(items_of(self._symbol)) == 1:
            yield from self._of_random(phrase)
            yield from self._of_range(phrase)
            yield from self._of_distribution(f"{named} {own}")

    def _phrase(self, named: str, predicate: str) -> _Phrase:
        predicate = " ".join(predicate.replace(",", " , ").split())
        predicate = re.sub(r"^((?:[-\w]+ ){1,5})(that|which) (is|are) ", r"\1, ", predicate)
        end = found.start() if (found := _ENDS_HEAD.search(predicate)) else len(predicate)
        rest = predicate[end:]
        tails: dict[str, _Found] = {}
        last = [",", *predicate[:end].split()][-1]
        while step := next(
            ((n, m) for n, x in _TAILS.items() if (m := re.match(rf"{_JOIN}{x} ?", rest))), None
        ):
            is_bare = re.match(r"(in|on|between) ", rest)
            if is_bare and (tails or last not in _HARMLESS | _NUMBERS | {"vector", "vectors"}):
                break  # as in "a process on [0, 1]" and "with mean m in [0, 1]"
            tails[step[0]], rest = self._slots(step[1]), rest[step[1].end() :]
        named = " ".join(named.replace(",", " , ").split())
        return _Phrase(f"{named} , {predicate[:end]}".strip(), tails, rest)

    def _slots(self, found: re.Match[str]) -> _Found:
        return {name: self._value(int(slot)) for name, slot in found.groupdict().items() if slot}

    def _adjective(self, pattern: str, head: str) -> _Found | None:
        for found in re.finditer(rf"(?<!\S)(?:{pattern})(?![-\w])", head):
            before = head[: found.start()].split()
            is_counted = bool(before) and before[-1][0] == "§" and before[-2:-1] != ["mean"]
            is_graded = re.search(
                r"§\d+ ?- ?(\w+[- ])?(smooth|lipschitz|convex) $", head[: found.start()]
            )
            if (
                not before
                or before[-1] in _HARMLESS
                or is_graded
                or (is_counted and "§" not in found[0])
            ):
                return self._slots(found)
        return None

    def _filled(self, template: str, slots: _Found) -> str:
        def filling(found: re.Match[str]) -> str:
            return slots.get(found[1], slots.get("q", "")) if found[1] else self._symbol

        return re.sub(r"@([pq]?)", filling, template)

    def _of_function(self, phrase: _Phrase) -> Iterator[str]:
        within = re.match(r"in §(?P<p>\d+)", phrase.rest)
        space = (self._slots(within) if within else phrase.tails.get("in", {})).get("p", "")
        on = re.match(r"on §(?P<p>\d+)", phrase.rest)
        domain = self._slots(on)["p"] if on else space
        has_a_norm = re.search(r"\\ell|\\\||Vert", space)
        if re.match(r"in (each|every|the|its)\b|near|around", phrase.rest):
            return
        said = [(self._adjective(x, phrase.head), forms) for x, forms in _OF_FUNCTIONS.items()]
        for slots, templates in [*said, (phrase.tails.get("gradient"), _SMOOTH)]:
            letters = mentioned(" ".join([self._symbol, *(slots or {}).values()]))
            is_a_class = slots and slots.get("p", "").startswith("C^")
            if (
                slots is not None
                and not (slots and (has_a_norm or is_a_class))
                and letters.isdisjoint("xy")
            ):
                self._traits.add("function")
                yield from (_confined(self._filled(x, slots), domain) for x in templates)

    def _of_random(self, phrase: _Phrase) -> Iterator[str]:
        head, tails = phrase.head, phrase.tails
        is_moved = re.match(r"(at|around|about|on) ", phrase.rest) or "in" in tails
        found = [
            template
            for pattern, template in _OF_RANDOM.items()
            if self._adjective(pattern, head) is not None
            and not (template == _CENTRED and is_moved and re.search(r"cente?red $", head + " "))
        ]
        is_centred = "cent" in head and not tails.keys().isdisjoint(("mean", "parameter"))
        is_altered = is_centred or bool(_ALTERS.search(head))
        for name in tails.keys() & _OF_TAILS.keys() if not is_altered else ():
            found.append(self._filled(_OF_TAILS[name], tails[name]))
        for pattern, (template, names) in _LAWS.items() if not is_altered else ():
            slots = next((tails[name] for name in names if name in tails), {})
            slots = slots | ({"q": tails["variance"]["p"]} if "variance" in tails else {})
            is_whole = "p" in slots and ("q" in slots or "@q" not in template)
            if is_whole and self._adjective(pattern, head) is not None:
                found = [self._filled(template, slots)]
        laws = [x for x in found if r"\sim" in x]
        is_changed = bool(re.match(r"[, ]*(?!and |for |independent|drawn|sampled)\w", phrase.rest))
        is_changed |= "in" in tails or ("rademacher" in head and "parameter" in tails)
        if laws and (is_changed or "symmetric" in head):
            self._traits.add("random")
            return
        found = [x for x in found if x not in laws] if "vector" in self._traits else laws or found
        is_alike = self._adjective("iid", head) is not None
        is_apart = self._adjective("independent(ly)?", head) is not None
        is_apart &= not re.search(r"independent(ly)? *(cop\w+)? *$", head) or not re.match(
            "of|from", phrase.rest
        )
        if is_alike or is_apart or "independently" in tails:
            is_alike |= "identically" in head
            found.append(rf"\mathrm{{{'iid' if is_alike else 'independent'}}}(@)")
        self._traits.update(["random"] if found else [])
        yield from sorted(self._filled(each, {}) for each in found)

    def _of_range(self, phrase: _Phrase) -> Iterator[str]:
        tails, space = phrase.tails, phrase.tails.get("in", {}).get("p", "")
        if "vector" in self._traits:
            if space_of(items_of(space))[0] == "vector":
                yield rf"{self._symbol} \in {space}"
            elif slots := self._adjective(rf"{_CONSTANT}dimensional", phrase.head):
                yield self._filled(r"@ \in \mathbb{R}^{@p}", slots)
            return
        for pattern, template in _OF_NUMBERS.items():
            if self._adjective(pattern, phrase.head) is not None:
                yield self._filled(template, {})
        if re.match(r"\s*(\\left)?[(\[]", space):
            yield rf"{self._symbol} \in {space}"
        if ends := tails.get("between"):
            is_ordered = not mentioned(" ".join(ends.values()))
            ends_first = (
                r"@p \le @ \le @q" if is_ordered else r"\min(@p, @q) \le @ \le \max(@p, @q)"
            )
            yield self._filled(ends_first, ends)
        for name in (name for name in _OF_SIZES if name in tails and phrase.head.endswith(",")):
            yield self._filled(_OF_SIZES[name], tails[name])

    def _of_distribution(self, text: str) -> Iterator[str]:
        found = re.search(r"\bdistributions? (on|over) §(\d+)( (points|elements|symbols))?", text)
        words_before = text[: found.start()].split() if found else []
        if found is None or not {*words_before} <= _HARMLESS | {"probability", "discrete", "prior"}:
            return
        symbol, size = self._symbol, self._value(int(found[2]))
        if found[3]:
            self._traits.add("vector")
            yield rf"{symbol} \in \mathbb{{R}}^{{{size}}}"
            members = [f"{symbol}_j"]
        elif last := re.fullmatch(r"\[(\w)\]|\\\{\s*1\s*,\s*\\l?dots\s*,\s*(\w)\s*\\\}", size):
            members, size = [f"{symbol}(j)", f"{symbol}_j"], last[1] or last[2]
        else:
            return
        for member in members:
            yield from (rf"{member} \ge 0", rf"\sum_{{j=1}}^{{{size}}} {member} = 1")


def _confined(latex: str, domain: str) -> str:
    """A property of a function "on [0, 1]" is one at the points of that interval."""
    if "(x)" not in latex or not re.fullmatch(r"[(\[][^,]*,[^,]*[)\]]", domain):
        return latex
    return rf"x \in {domain} \land y \in {domain} \implies {latex}"
