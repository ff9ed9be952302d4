"""A link and what is said around it, each read as a formula."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.tree import Syntax, call, compare
from pacproof.tex.formulas.items import key, split
from pacproof.tex.posing.question import Question, Said
from pacproof.tex.terms.context import Doubt
from pacproof.tex.terms.evaluations import has_an_evaluation
from pacproof.tex.terms.habits import INDICES, Habits
from pacproof.tex.terms.reader import Read, readings
from pacproof.tex.terms.stems import items_of, mentioned, stem_of
from pacproof.tex.terms.survey import space_of
from pacproof.tex.terms.symbols import all_of, free_texts, symbol

_COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
_VAGUE_BOUNDS = {r"\lesssim": "O", r"\gtrsim": "Omega", r"\asymp": "Theta"}
_ORDER = re.compile(r"(\\math\w+ \{ )?\\?(O|Omega|Theta)( \})?")
_SIDE_OF = {
    "O": ("==", "<=", "<", r"\in"),
    "Omega": ("==", ">=", ">", r"\in"),
    "Theta": ("==", r"\in"),
}
_UNRANGED = re.compile(
    r"\\(sum|prod|max|min|sup|inf)(\\limits)?\s*_\s*(\w|\\\w+|\{[^=<>{}]*\})(?!\s*\^)"
    r"|\\sum(?![a-z])(?!\s*(\\(no)?limits)?\s*[_^])"
    r"|\\(exists|forall)\s*\w\s*(:|,|\\text)"
)
_CLAIMS = ("chain", "and", "or", "not", "implies", "related")
_CLAIMING = ("independent", "iid", "convex", "concave", "forall", "exists")


@dataclass(frozen=True)
class Known:
    """Something that is said, and was read."""

    number: int
    """Its place among the question's `said`."""
    said: Said
    syntax: Syntax
    guards: tuple[Syntax, ...] = ()
    general: tuple[str, ...] = ()
    """The texts of those symbols."""
    doubts: frozenset[Doubt] = frozenset()
    spellings: dict[Syntax, str] = field(default_factory=dict, compare=False)
    ranges: tuple[Syntax | None, ...] = ()
    """Nothing stands for one that cannot be read."""
    among: tuple[Syntax, ...] = ()
    """The memberships that a value of a general letter must be said to have."""
    sets: tuple[Syntax, ...] = ()
    """Those that it must not be seen to lack: each is ``in`` a set, or ``integer``."""

    @cached_property
    def symbols(self) -> set[str]:
        ends = (free_texts(x) for x in self.ranges if x and x.kind == "chain")
        return free_texts(self.syntax).union(*ends) - set(self.general)


def claims_of(question: Question) -> list[Read]:
    """Each reading of the link. Raises `FormulaError`."""
    left, relation, right = question.left, question.relation, question.right
    if question.habits.any_has(mentioned(left) | mentioned(right), "complex"):
        raise FormulaError("complex numbers are not read")
    order = _VAGUE_BOUNDS.get(relation)
    if (written := _order_in(right)) and relation in _SIDE_OF[written[0]]:
        order, right = written
        if (inner := _order_in(left)) and inner[0] == order:  # O(f) = O(g) if f = O(g)
            left = inner[1]
    if not order and relation not in (*_COMPARISONS, "implies", "iff"):
        raise FormulaError(f"pacproof does not check {relation}")
    sides = (
        (side, other if _UNRANGED.search(side) or has_an_evaluation(side) else "")
        for side, other in ((left, right), (right, left))
    )
    found = []
    for a, b in _paired(*(readings(side, question.habits, (), beside) for side, beside in sides)):
        if is_claim(a.syntax) != is_claim(b.syntax) or is_claim(a.syntax) != (
            relation in ("implies", "iff")
        ):
            raise FormulaError("a number and a relation stand on the two sides")
        if order:
            syntax = compare(a.syntax, "==", call(order, b.syntax))
        elif relation in _COMPARISONS:
            syntax = compare(a.syntax, relation, b.syntax)
        else:
            ways = [(a.syntax, b.syntax), (b.syntax, a.syntax)][: 1 + (relation == "iff")]
            syntax = all_of([Syntax("implies", "", pair) for pair in ways])
        if any(node.kind == "related" for node in syntax.walk()):
            raise FormulaError("of sets, only intervals and sizes are read")
        found.append(
            Read(
                syntax,
                a.doubts | b.doubts,
                {**b.spellings, **a.spellings},
                a.ambiguity or b.ambiguity,
            )
        )
    if len(found) > 4:
        raise FormulaError("it has too many readings: use brackets")
    return found


def _paired(left: Sequence[Read], right: Sequence[Read]) -> Iterator[tuple[Read, Read]]:
    """A form that is the only ambiguous one on each side means the same on both."""
    is_same = len(left) == len(right) == 2 and left[0].ambiguity == right[0].ambiguity
    return zip(left, right, strict=True) if is_same else product(left, right)


def _order_in(side: str) -> tuple[str, str] | None:
    """O, Omega or Theta, with its bracket, if that is all of a side."""
    items = items_of(side)
    is_applied = len(items) == 2 and items[1].is_bracket and not items[1].scripted
    written = _ORDER.fullmatch(items[0].key) if is_applied else None
    return (written[2], side[items[1].start : items[1].end]) if written else None


def is_asymptotic(claim: Syntax) -> bool:
    return claim.args[-1].text in _SIDE_OF


def is_claim(node: Syntax) -> bool:
    return node.kind in _CLAIMS or node.text in _CLAIMING


def known_of(number: int, said: Said, habits: Habits) -> Known | None:
    """Nothing, if it cannot be read in just one way."""
    try:
        found = [readings(latex, habits, said.general) for latex in (said.latex, *said.guards)]
    except FormulaError:
        return None
    if any(len(each) > 1 or not is_claim(each[0].syntax) for each in found):
        return None
    if any(len(items_of(letter)) != 1 for letter in said.general):
        return None
    read, *guards = (each[0] for each in found)
    general = tuple(_text_of(letter) for letter in said.general)
    spellings = {node: latex for each in (*guards, read) for node, latex in each.spellings.items()}
    placed = [x for latex in said.sets for x in _memberships(latex, habits, said)]
    stated = [*(each.syntax for each in guards), *placed]
    conditions = tuple(x for x in stated if x.kind != "related")
    sets = tuple(x for x in stated if x.kind == "related" and x.text in ("in", "integer"))
    ranges = tuple(_range(latex, habits, said) for latex in said.ranges)
    among = tuple(x.syntax for x in guards if said.is_optimum and x.syntax.kind == "related")
    if any(x.text != "in" for x in among):
        return None
    return Known(
        number, said, read.syntax, conditions, general, read.doubts, spellings, ranges, among, sets
    )


def besides(known: Sequence[Known], link: Syntax) -> list[Known]:
    """A link that says again what an earlier one did is no more proved than that.

    A name such as Gamma stays a name in a link with no improper integral, since those are slow.
    """
    if not _has_an_integral(link):
        known = [x for x in known if x.said.role != "definition" or not _has_an_integral(x.syntax)]
    same = {link, link.of(link.args[::-1])} if link.operators == ("==",) else {link}
    return [
        x for x in known if x.said.role != "result" or x.said.is_derived or x.syntax not in same
    ]


def _has_an_integral(node: Syntax) -> bool:
    return any(x.kind == "integral" and x.args[3].text == "oo" for x in node.walk())


def _range(latex: str, habits: Habits, said: Said) -> Syntax | None:
    with suppress(FormulaError, ValueError):
        [read] = readings(latex, habits, said.general)
        return read.syntax if read.syntax.kind == "chain" or read.syntax.text == "in" else None
    return None


def _memberships(latex: str, habits: Habits, said: Said) -> Iterator[Syntax]:
    """What a point must meet to be in the set. All of a space asks nothing."""
    (point, among, *_), _ = split(items_of(latex), (r"\in",))
    sort = space_of(among)[0]
    if len(point) != 1 or not among or said.role == "definition":
        return  # a name has no other meaning outside the set, unless it is defined in pieces
    letter = Syntax("name", _text_of(latex[point[0].start : point[0].end]))
    if sort == "integer":
        yield Syntax("related", "integer", (letter,))
    if sort and stem_of(point[0]) in INDICES:
        return  # an index has its `ranges`
    try:
        [read] = readings(latex, habits, said.general)
    except (FormulaError, ValueError):
        if not (sort and among[0].kind == "marked" and among[0].sub is None):
            yield Syntax("related", "in", (letter, symbol("count", key(among))))
    else:
        yield read.syntax


def _text_of(letter: str) -> str:
    [item] = items_of(letter)
    return symbol("plain", item.key if item.sub else stem_of(item)).text


def stems_of(said: Said) -> frozenset[str]:
    return mentioned(said.latex).difference(*map(mentioned, said.general))
