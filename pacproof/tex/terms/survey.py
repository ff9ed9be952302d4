"""The traits that one formula shows of its letters, by where each stands in it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pacproof.tex.formulas.events import GIVEN
from pacproof.tex.formulas.items import (
    COMPUTED,
    DIVIDERS,
    VECTORS,
    Item,
    Items,
    has,
    has_relation,
    is_sum,
    key,
    split,
)
from pacproof.tex.formulas.tokens import commands, words
from pacproof.tex.formulas.usage import is_applied, is_increment
from pacproof.tex.terms.habits import Style, Trait
from pacproof.tex.terms.stems import (
    INDEXED,
    is_capital,
    is_transpose,
    items_of,
    scripts,
    stem_of,
)

Shown = Mapping[str, set[Trait | Style]]
"""By stem. The styles are under the empty one."""

OF_MATRICES = re.compile(
    r"(?i)(\S*:)?(\\det|tr|trace|rank|diag|span|ker)|\\(lambda|sigma) _ \{ \\m.*"
)
NORM, INNER = r"\lVert \rVert", r"\langle \rangle"

_MEASURE = re.compile(r"\\Pr|\\Var|(\\(math\w+|boldsymbol) \{ [EP] \})|E")
_CONSTANTS = words("L N T")
_ORDERS = words("< <= >= >")
_LOEWNER = commands("preceq succeq prec succ preccurlyeq succcurlyeq")
_OF_SETS = commands("subset subseteq supset supseteq subsetneq cup cap setminus")
_ENDS = DIVIDERS | _OF_SETS | _LOEWNER | words(r"| \| \circ \mapsto")
_FIELDS: dict[str, Trait] = {"N": "integer", "Z": "integer", "R": "scalar", "C": "complex"}
_SPACE = re.compile(
    r"(\\\w+ \{ )?(?P<field>[RNZC])( \})?(?P<sign> _ \{.*?\})?( \^ \{ (?P<power>.*) \})?"
)


@lru_cache(maxsize=20_000)
def shown_by(latex: str) -> Shown:
    survey, items = _Survey(), items_of(latex)
    if re.search(r"\\begin *\{\w*matrix", latex) and (head := items_of(latex.partition("=")[0])):
        survey.give(head[-1], "matrix")
    survey.row(items, alone=False, averaged=False)
    if re.search(r"(?<![A-Za-z])e\s*\^", latex):
        survey.shown["e"].discard("variable")
    for stem in survey.beside if survey.averages else ():
        survey.shown[stem].add("fixed")
    return dict(survey.shown)


def space_of(items: Items) -> tuple[Trait | None, str]:
    r"""What the members of this set are, and for vectors the key of their dimension.

    >>> [space_of(items_of(x)) for x in (r"\mathbb{R}^d", r"\mathbb{N}", "[0,1]", "S")]
    [('vector', 'd'), ('integer', ''), ('scalar', ''), (None, '')]
    """
    if len(items) != 1:
        return None, ""
    [item] = items
    space = _SPACE.fullmatch(item.key) if item.kind == "marked" else None
    if space is None and not item.is_bracket and item.text not in ("( ]", "[ )"):
        return None, ""
    if space and item.text not in (r"\mathbb", r"\mathbf", r"\mathrm"):
        return None, ""
    if item.sup and key(item.sup) not in ("+", "*", "1"):
        return ("matrix", "") if has(item.sup, (r"\cdot",)) else ("vector", key(item.sup))
    if space:
        return _FIELDS[space["field"]], ""
    if item.text == r"\{ \}":
        listed = counts_up(split(item.inside, ",")[0]) and item.inside[0].kind == "number"
        return ("integer" if listed else None), ""
    return ("scalar" if has(item.inside, ",") else "integer"), ""


def counts_up(members: Sequence[Items]) -> bool:
    r"""Whether a list with dots has every integer from its first member to its last.

    >>> lists = r"1, \dots, n", r"k, k + 1, \dots", r"2, 4, \dots, n", r"n, \dots, 1"
    >>> [counts_up(split(items_of(x), ",")[0]) for x in lists]
    [True, True, False, False]
    """
    keys = [key(member) for member in members]
    if r"\dots" not in keys[1:]:
        return False
    first, *more = keys[: keys.index(r"\dots")]
    if re.fullmatch(r"(- )?[0-9]{1,9}", first):
        start = int(first.replace(" ", ""))
        if re.fullmatch(r"[0-9]{1,9}", keys[-1]) and int(keys[-1]) <= start:
            return False
        return [x.replace(" ", "") for x in more] == [str(start + n + 1) for n in range(len(more))]
    if "_" in first or "." in first:  # x_1, ..., x_n are any points
        return False
    is_falling = keys[-1].isdigit() and not first.startswith("-")
    base, added = re.findall(r"(?s)^(.*?)(?: \+ ([0-9]{1,9}))?$", first)[0]
    return not is_falling and more == [
        f"{base} + {int(added or 0) + n + 1}" for n in range(len(more))
    ]


class _Survey:
    def __init__(self) -> None:
        self.shown: defaultdict[str, set[Trait | Style]] = defaultdict(set)
        self.beside: set[str] = set()
        self.averages = False

    def give(self, item: Item, trait: Trait) -> None:
        if item.is_symbol:
            self.shown[stem_of(item)].add(trait)

    def row(self, items: Items, alone: bool, averaged: bool, numeric: bool = False) -> None:
        """With `alone`, a letter that is all of the row is still no function."""
        if not items or (len(items) == 1 and items[0].kind == "number" and not items[0].scripted):
            return
        pieces, signs = split(items, _ENDS)
        self._relations(pieces, signs)
        for place, piece in enumerate(pieces):
            near = {sign.text for sign in signs[max(place - 1, 0) : place + 1]}
            ordered = not near.isdisjoint(_ORDERS)
            if piece and not (len(piece) == 1 and piece[0].is_symbol and not (alone or ordered)):
                for term in split(piece, "+-")[0]:
                    self._term(term, averaged, numeric or ordered)
            elif piece:
                self._item(piece[0], averaged)
                if key(piece[0].sup or ()).isdigit():
                    self.give(piece[0], "factor")
            for first, second, third, after in zip(
                piece, piece[1:], piece[2:], [*piece[3:], None], strict=False
            ):
                ends = after is None or after.text in ("+", "-")
                if (first.key, second.key) == ("1", "-") and ends and third.key in ("e", r"\pi"):
                    self.give(third, "variable")

    def _relations(self, pieces: list[Items], signs: list[Item]) -> None:
        subjects: list[Item] = []
        for left, sign, right in zip(pieces, signs, pieces[1:], strict=False):
            subjects = [*subjects, *left] if len(left) == 1 else []
            if sign.text == r"\in":
                sort = space_of(right)[0]
                for subject in subjects if sort else ():
                    self.give(subject, sort or "scalar")
                    if sort == "integer":
                        self.give(subject, "scalar")
                if len(right) == 1 and not sort:
                    self.give(right[0], "set")
            elif sign.text in _OF_SETS | _LOEWNER:
                for side in (left, right):
                    if len(side) == 1 or (side and sign.text in _LOEWNER and side[-1].is_symbol):
                        self.give(side[-1], "set" if sign.text in _OF_SETS else "matrix")
            elif sign.text == ":" and any(s.text == r"\to" for s in signs):
                for subject in subjects:
                    self.give(subject, "function")
            elif sign.text == "=" and len(left) == 1:
                if _is_outer_product(right):
                    self.give(left[0], "matrix")
                elif [item.text for item in right] == [r"\{ \}"]:
                    self.give(left[0], "set")
            if sign.text != ",":
                subjects = []

    def _term(self, term: Items, averaged: bool, numeric: bool) -> None:
        symbols = [item for item in term if item.kind != "number"]
        if numeric and len(symbols) == 1:
            self.give(symbols[0], "scalar")
        for place, item in enumerate(term):
            before, after = term[:place][-1:], term[place + 1 :]
            if (item.is_symbol or item.kind == "operator") and after and _is_measure(item, after):
                self._measure(term[place:], averaged)
                return
            if item.is_symbol and after and after[0].is_bracket:
                if (
                    is_applied(item, after)
                    and not is_transpose(item.sup)
                    and key(item.sup or ()) != "T"
                ):
                    self.give(item, "function")
            elif before and before[0].text == r"\nabla":
                self.give(item, "function")
            elif not is_increment(item, after):
                self.give(item, "factor")
            if before and (before[0].text == "/" or before[0].text in COMPUTED):
                lone = item.inside if item.is_bracket and not item.inside[1:] else (item,)
                self.give(lone[0] if lone else item, "scalar")
            if OF_MATRICES.fullmatch(item.unraised.key) and after:
                inside = after[0].inside if after[0].is_bracket else after[:1]
                for each in (x for x in inside if x.is_symbol and is_capital(stem_of(x))):
                    self.give(each, "matrix")
            if is_transpose(item.sup) or (key(item.sup or ()) == "T" and _is_bold(item)):
                self._transposed(item, after)
            if item.text == r"\sum" and after and after[0].is_bracket and is_sum(after[0].inside):
                self.shown[""].add("bracketed sums")
            self._item(item, averaged)

    def _transposed(self, item: Item, after: Items) -> None:
        capitals = [x.is_symbol and is_capital(stem_of(x)) for x in (item, *after[:2])]
        if len(after) > 1 and capitals[1] and after[1].kind != "sign":
            applied = after[1].is_bracket and is_applied(after[0], after[1:])
            self.give(after[0], "function" if applied else "matrix")
        elif after[:1] and not (after[1:] and after[1].is_bracket) and not capitals[1]:
            self.give(after[0], "vector")
        if item.is_symbol:
            indexed = stem_of(item).endswith(INDEXED) and len(capitals) > 1 and not capitals[1]
            self.give(item, "matrix" if capitals[0] and not indexed else "vector")
        elif item.is_bracket:
            self._vectors(item.inside)

    def _measure(self, term: Items, averaged: bool) -> None:
        head, first = term[:2]
        self.averages = True
        is_mean = "P" not in head.nucleus.key
        if is_mean and first.text != "( )":
            self.shown[""].add("square means")
        body = first.inside if first.is_bracket else term[1:]
        if is_mean and len(body) == 1:
            self.give(body[0], "averaged")
        if not is_mean and not has_relation(body) and not has(body, ("+", "-")):
            for piece in split(split(body, GIVEN)[0][0], (r"\cap", r"\cup"))[0]:
                if len(piece) == 1 and is_capital(stem_of(piece[0])):
                    self.give(piece[0], "event")
        self.row(body, alone=is_mean, averaged=True)
        if first.is_bracket:
            self._term(term[2:], averaged, numeric=False)

    def _item(self, item: Item, averaged: bool) -> None:
        if item.is_symbol:
            stem, indices, exponent = scripts(item)
            self.beside.update([] if averaged else [stem])
            if (
                indices
                and key(exponent or ()) == "2"
                and not is_capital(stem)
                and not _is_bold(item)
            ):
                self.shown[stem].add("squared")
            inverse = key(exponent or ()) in ("- 1", "- 1 / 2") and is_capital(stem)
            if inverse:
                self.shown[stem].add("inverted" if stem in _CONSTANTS else "matrix")
            if _is_bold(item) and is_capital(stem) and not stem.endswith(INDEXED):
                self.shown[stem].add("matrix")
            for index in indices:
                self.row(index, alone=False, averaged=averaged)
        else:
            for place, part in enumerate(item.parts):
                self._part(item, place, part, averaged)
            self.row(item.sub or (), alone=False, averaged=averaged)
            exponent = item.sup
        if exponent and not is_transpose(exponent) and key(exponent) != "T":
            self.row(exponent, alone=True, averaged=averaged, numeric=True)
        if item.is_large and exponent and len(exponent) == 1:
            self.give(exponent[0], "scalar")

    def _part(self, item: Item, place: int, part: Items, averaged: bool) -> None:
        doubled = item.text == r"\lvert \rvert" and [x.text for x in part] == [item.text]
        if item.text in (NORM, INNER) or doubled:
            for piece in split(part[0].inside if doubled else part, ",")[0]:
                self._vectors(piece)
            if key(item.sub or ()) in ("*", r"\star"):
                self.shown[""].add("other norms")
        if item.text == r"\frac" and place == 1:
            self._divisors(part)
        numeric = item.kind == "built" and (item.text != r"\frac" or place == 1)
        self.row(part, alone=item.kind == "built", averaged=averaged, numeric=numeric)

    def _divisors(self, items: Items) -> None:
        for term in split(items, "+-")[0]:
            if all(x.kind in ("letter", "number", "built") for x in term) and not any(
                is_transpose(x.sup) or key(x.sup or ()) in ("T", "*") for x in term
            ):
                for item in term:
                    self.give(item, "divisor")
                    for part in item.parts:
                        self._divisors(part)

    def _vectors(self, items: Items) -> None:
        """The last factor of each term is a vector, unless it is a value of a function."""
        for term in split(items, "+-")[0] if not has_relation(items) else ():
            if term and not has(term, ("/", r"\nabla")):
                last, applied = term[-1], len(term) > 1 and term[-2].is_symbol
                if last.is_bracket and not applied and not last.scripted:
                    self._vectors(last.inside)
                self.give(last, "vector")


def _is_measure(item: Item, after: Items) -> bool:
    plain = item.kind == "letter"
    if plain and item.text == "P":
        return after[0].is_bracket and has_relation(after[0].inside)
    return bool(_MEASURE.fullmatch(item.nucleus.key)) and (not plain or after[0].is_bracket)


def _is_bold(item: Item) -> bool:
    return item.kind == "marked" and item.text in VECTORS


def _is_outer_product(items: Items) -> bool:
    """Whether a term ends in a transpose, as in ``x x^T``."""
    terms = split(items, "+-")[0]
    return any(len(term) > 1 and is_transpose(term[-1].sup) for term in terms)
