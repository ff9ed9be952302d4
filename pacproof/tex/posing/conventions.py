"""What a letter is taken to be where the text says nothing of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

from pacproof.syntax.tree import Syntax, compare, flattened
from pacproof.tex.formulas.tokens import commands, words
from pacproof.tex.terms.habits import COUNTS
from pacproof.tex.terms.stems import INDEXED, letter_of
from pacproof.tex.terms.symbols import (
    free,
    free_texts,
    index_of,
    is_measure,
    kind_of,
    limits_of,
    number,
    placed,
    stem_in,
)

_POSITIVE = commands("epsilon delta sigma eta gamma beta lambda kappa") | words("k B C D G L R")
_DIVISORS = _POSITIVE | COUNTS | commands("alpha rho tau Delta") | words("p q s t w M W Z")
_LENGTHS = COUNTS | words("k t")
_SENSITIVITIES = {rf"\Delta {letter}" for letter in "fqu"}
_TILTS = words("s t c")
_FREE_INDICES = words("i j")
_SMALL = commands("epsilon delta eta gamma alpha beta rho") | words("p q")
_RATIOS = commands("kappa nu")
"""A condition number, or the parameter of a barrier."""
_ORDERS = ((words("n m N T"), words("d k K")), (words("L"), commands("mu")))
_LARGE = COUNTS | words("k M")


def conventions(node: Syntax, stem: str) -> Iterator[Syntax]:
    """Of a number that is not random. The manual lists these."""
    if stem in _POSITIVE:
        yield compare(node, ">", number(0))
    if stem == r"\delta":
        yield compare(node, "<", number(1))
    if stem in COUNTS:
        yield compare(node, ">=", number(1))


def positive_parts(
    claim: Syntax, stem: Callable[[Syntax], str]
) -> Iterator[tuple[Syntax, tuple[Syntax, ...]]]:
    """Some letters that end a sum, are divided by or bound a tail; and the parts of some powers.

    Each comes with the binders that it stands under.
    """
    is_identity = claim.operators == ("==",) and all(x.text != "abs" for x in claim.walk())
    for node, around in placed(claim):
        if node.kind == "sum" and stem(node.args[3]) in _LENGTHS:
            yield node.args[3], around
        elif node.kind == "mul":
            divisors = (x for sign, x in flattened(node) if sign == "/")
            for part in (x for divisor in divisors for x in _factors(divisor)):
                is_usual = kind_of(part) == "plain" and letter_of(stem(part)) in _DIVISORS
                if is_usual or (kind_of(part) == "unread" and stem(part) in _SENSITIVITIES):
                    yield part, around
        elif node.kind == "pow" and is_identity and free_texts(node.args[1]):
            bases = _factors(node.args[0])
            yield from ((x, around) for x in bases if kind_of(x) == "plain" or x.kind == "add")
        elif node.kind == "pow" and _is_a_rate(node.args[0]):
            base, exponent = node.args
            rounds = exponent.args[0] if exponent.kind == "neg" else exponent
            yield from ((x, around) for x in (base, rounds) if stem(rounds) in _LENGTHS)
        elif node.text == "P" and _is_a_tail(node.args[0]) and stem(node.args[0].args[1]) == "t":
            yield node.args[0].args[1], around
        if node.text == "P":
            yield from ((x, around) for x in _tilts(node.args[0]) if stem(x) in _TILTS)


def _tilts(event: Syntax) -> set[Syntax]:
    """The letters that multiply both exponents of ``exp(s*X) >= exp(s*a)``."""
    if event.kind != "chain" or [x.text for x in event.args] != ["exp", "exp"]:
        return set()
    left, right = ({x for x in _factors(side.args[0]) if x.kind == "name"} for side in event.args)
    return left & right if len(left & right) == 1 else set()


def _is_a_rate(node: Syntax) -> bool:
    """As ``1 - eta*mu`` and ``1 + x`` are."""
    return node.operators in (("-",), ("+",)) and node.args[0] == number(1)


def _is_a_tail(event: Syntax) -> bool:
    return event.operators in ((">",), (">=",)) and event.args[0].text in ("abs", "norm")


def free_indices(claim: Syntax) -> Iterator[tuple[Syntax, Syntax]]:
    """Each j with ``1 <= j <= n``, if the link has ``a_j`` beside the only sum of the ``a_i``."""
    ranges: defaultdict[tuple[str, int], set[tuple[Syntax, ...]]] = defaultdict(set)
    uses: defaultdict[Syntax, set[tuple[str, int]]] = defaultdict(set)
    limiting: set[str] = set()
    for node, around in placed(claim):
        binders = {index_of(x): limits_of(x) for x in around if not is_measure(x)}
        limiting.update(*(free_texts(x) for limits in binders.values() for x in limits))
        for place, arg in enumerate(node.args if kind_of(node) == "plain" else ()):
            if arg in binders:
                ranges[node.text, place].add(binders[arg])
            elif arg.kind == "name" and stem_in(arg) in _FREE_INDICES:
                uses[arg].add((node.text, place))
    for index, places in uses.items():
        found = set().union(*(ranges[place] for place in places))
        if len(found) == 1 and index.text not in limiting and (limits := found.pop()):
            low, high = limits
            if low in (number(0), number(1)) and kind_of(high) == "plain" and not high.args:
                yield index, Syntax("chain", "", (low, index, high), ("<=", "<="))


def _factors(node: Syntax) -> Iterator[Syntax]:
    if node.kind == "mul":
        yield from (x for arg in node.args for x in _factors(arg))
    elif node.kind == "pow" and free_texts(node.args[1]):
        yield from _factors(node.args[0])
    else:
        yield node


def differences(claim: Syntax) -> Iterator[Syntax]:
    """That each ``a - b`` in it which is a factor or the base of a power is positive."""
    for node, around in placed(claim):
        for part in (
            node.args[:1] if node.kind == "pow" else node.args if node.kind == "mul" else ()
        ):
            even = node.kind == "pow" and node.args[1].kind == "number"
            if part.kind == "add" and part.operators == ("-",) and not even and not around:
                yield compare(part, ">", number(0))


def sizes(claim: Syntax) -> Iterator[Syntax]:
    """That a sample is no smaller than a dimension, nor smoothness than strong convexity."""
    names = dict.fromkeys(x for x in free(claim) if not x.args)
    for large, small in product(names, names):
        if any(stem_in(large) in above and stem_in(small) in below for above, below in _ORDERS):
            yield compare(large, ">=", small)


def guesses(node: Syntax, stem: str, level: int) -> Iterator[Syntax]:
    """What an author may think too plain to say. It proves nothing, and a suspect must meet it.

    Level 1 is that it is positive, level 2 its usual range, and level 3 that it is far inside that.
    """
    letter = letter_of(stem)
    yield compare(node, ">", number(0))
    if level > 1 and letter in _SMALL:
        yield compare(node, "<", Syntax("number", "1" if level == 2 else "0.1"))
    if level > 1 and letter in _RATIOS:
        yield compare(node, ">=", number(1))
    if level > 1 and letter in _LARGE | words("t") and (letter != "t" or level > 2):
        indexed = stem.endswith(INDEXED)
        yield compare(
            node, ">=", number(1 if level == 2 or indexed else 3 if letter in "dKkt" else 8)
        )
