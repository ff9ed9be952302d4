"""One formula into a `Syntax` of symbols, or into several if it has several readings.

The grammar of arithmetic is that of `formulas`. A term that it cannot read stands for some
quantity, which is the same wherever it is written alike, unless it may be no number.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pacproof.syntax.errors import FormulaError
from pacproof.syntax.parser import MAX_DEPTH
from pacproof.syntax.tree import Syntax, call
from pacproof.tex.formulas import arithmetic
from pacproof.tex.formulas.context import Ambiguous, Cursor
from pacproof.tex.formulas.items import Item, Items, has, key, split
from pacproof.tex.formulas.layout import TOO_DEEP, layout
from pacproof.tex.formulas.names import Names
from pacproof.tex.formulas.tokens import APART, commands, words
from pacproof.tex.formulas.usage import Usage
from pacproof.tex.terms import binders, claims, dots, evaluations, letters, measures, reach, sizes
from pacproof.tex.terms.context import Doubt, TermContext, Unreadable
from pacproof.tex.terms.habits import Habits
from pacproof.tex.terms.stems import items_of, rows, stem_of, stems_in
from pacproof.tex.terms.survey import INNER, NORM

_MOST_READINGS = 4
_WITHIN_A_TERM = commands("cdot nabla partial arg circ") | words("/ ! * + -")
_OF_MATRICES = commands("det dim deg gcd")


@dataclass(frozen=True)
class Read:
    syntax: Syntax
    doubts: frozenset[Doubt]
    spellings: Mapping[Syntax, str]
    ambiguity: str = ""
    """If it is one of several readings: which form has them."""


@lru_cache(maxsize=4096)
def readings(
    latex: str, habits: Habits, bound: tuple[str, ...] = (), beside: str = ""
) -> tuple[Read, ...]:
    """`bound` are letters for which other values will be put. Raises `FormulaError`.

    A range that the formula leaves out may be written `beside` it.
    """
    found: list[Read] = []
    waiting, unclear = [latex], None
    while waiting:
        text = waiting.pop(0)
        try:
            found.append(_read(text, habits, bound, beside))
        except Ambiguous as error:
            unclear = unclear or error
            sensible = _sensible(error.readings) if error.end else []
            waiting += [text[: error.position] + each + text[error.end :] for each in sensible]
            if (
                not sensible
                or len(found) + len(waiting) > _MOST_READINGS
                or len(text) > 2 * len(latex) + 99
            ):
                raise unclear from None
        except FormulaError as error:
            raise unclear or error from None
    return tuple(replace(read, ambiguity=unclear.cause) if unclear else read for read in found)


def _sensible(forms: Sequence[str]) -> list[str]:
    r"""Nobody writes ``\log 1/\delta`` for 0, or ``\log n/n`` for the logarithm of 1.

    Nor is the logarithm of a numeral ever divided by a confidence.
    """

    def is_absurd(form: str) -> bool:
        head, *rest = layout(form)
        if head.kind != "operator" or not rest or not rest[0].is_bracket:
            return False
        above, *below = map(key, split(rest[0].inside, "/")[0])
        is_confidence = above.isdigit() and key(rest[1:3]) == r"/ \delta"
        return below == [above] or (not below and (above == "1" or is_confidence))

    try:
        return [form for form in forms if not is_absurd(form)]
    except (FormulaError, ValueError):
        return []


def _read(latex: str, habits: Habits, bound: Sequence[str], beside: str) -> Read:
    try:
        items = layout(latex)
        if not items:
            raise FormulaError("the formula is empty", latex)
        names = Names()
        names.usage = _Evidence(habits=habits)
        base = Syntax("number", habits.log_base) if habits.log_base else None
        context = _Reader(latex, names, base, claims.formula, arithmetic.product, habits=habits)
        context.beside = items_of(beside)
        context.ranges = _ranges((*items, *items_of(beside)))
        context.outside = frozenset(reach.before_operators(items)) | frozenset(
            reach.before_operators(items_of(beside))
        )
        with ExitStack() as stack:
            for letter in bound:
                stack.enter_context(context.bind(layout(letter)[0]))
            syntax = claims.formula(context, items)
    except RecursionError:
        raise FormulaError(TOO_DEEP, latex) from None
    if syntax.depth > MAX_DEPTH:
        raise FormulaError(TOO_DEEP, latex)
    return Read(syntax, frozenset(context.doubts), context.spellings)


@dataclass
class _Evidence(Usage):
    habits: Habits = field(default_factory=Habits)

    def is_number(self, item: Item, displayed: bool = False) -> bool:
        return self.habits.has(stem_of(item), "scalar", "factor")


class _Reader(TermContext):
    def operand(self, row: Cursor) -> tuple[Syntax, Items | None] | None:
        item = row.next
        if item is None:
            return None
        if function := measures.function_at(self, row):
            return measures.measure(self, row, function)
        if item.is_large:
            return binders.large(self, row), None
        if letters.is_gradient(item) or letters.is_partial(item):
            return letters.gradient(self, row)
        if item.is_symbol:
            return letters.letter(self, row)
        if evaluations.is_evaluated(item):
            return evaluations.between(self, row.take(), item.inside), None
        if item.text in _OF_MATRICES and row.items[row.index + 1 :]:
            row.take()
            return letters.of_matrix(self, row, row.index - 1)
        if item.text in (sizes.BARS, NORM, INNER) and not item.primes:
            return sizes.size(self, row.take()), item.sup
        return None

    def raised(self, row: Cursor, start: int, base: Syntax, exponent: Items) -> Syntax | None:
        if found := sizes.transposed(self, row, start, base, exponent):
            return found
        power = self.number(exponent)
        return (
            call("exp", power)
            if base.text == "E"
            else Syntax("pow", "", (self.numeric(base), power))
        )

    def expression(self, items: Items) -> Syntax:
        row = Cursor(self, _with_gradients(items))
        terms, signs = [self._term(row)], []
        while row.at("+", "-"):
            signs.append(row.take().text)
            after = row.items[row.index + 1 :][:1]
            if row.at(r"\dots") and after and (signs[-1] == key(after) or {*signs} == {"+"}):
                row.index += 1 + (key(after) == signs[-1])
                run = dots.dotted_run(terms, ["+", *signs], self._term(row))
                if run is None:
                    raise self.unreadable(
                        r"these dots are not read: write the sum with \sum", items[0]
                    )
                start, total = run
                terms, signs = [*terms[:start], total], signs[:start]
            else:
                terms.append(self._term(row))
        if row.next:
            raise arithmetic.unexpected(self, row.next)
        return (
            Syntax("add", "", tuple(map(self.numeric, terms)), tuple(signs)) if signs else terms[0]
        )

    def _term(self, row: Cursor) -> Syntax:
        start, end, doubts = row.index, row.term_end(), set(self.doubts)
        if found := self._dotted_product(row.items[start:end]) or evaluations.at_bar(self, row):
            row.index = end
            return found
        try:
            return arithmetic.product(row)
        except FormulaError as error:
            if isinstance(error, Ambiguous) and error.end:
                raise
            term = row.items[start:end]
            if any(
                item.is_large or (item.text == r"\frac" and r"\partial" in item.key)
                for item in term
            ):
                term = row.items[start:]  # it may reach over all the rest
                if start and row.items[start - 1].text == "-" and len(term) > end - start:
                    raise
            numeric = not isinstance(error, Unreadable) or sizes.is_quadratic_form(self, term)
            if not (numeric and self._may_stand(term)) or (
                len(term) == 1 and term[0].kind == "sign"
            ):
                raise
        self.doubts, row.index = doubts, start + len(term)
        return self._some_quantity(term)

    def _dotted_product(self, term: Items) -> Syntax | None:
        r"""``a_1 a_2 \cdots a_n``, with no other factor."""
        pieces = split(tuple(x for x in term if x.key != r"\cdot"), (r"\dots",))[0]
        if len(pieces) != 2 or not all(pieces) or any(x.is_large for x in term):
            return None
        first, last = map(self.tried, pieces)
        if first is None or last is None or self.habits.any_has(stems_in(term), "vector"):
            return None
        is_listed = first.kind == "mul" and {*first.operators} == {"*"} and last.kind != "mul"
        return dots.dotted(first.args if is_listed else [first], last, "Prod")

    def _may_stand(self, term: Items) -> bool:
        """Whether this is one quantity, though it is not known which."""
        for item in term:
            if item.kind == "text" or (item.kind == "sign" and item.text not in _WITHIN_A_TERM):
                return False
            if item.kind == "fence" and item is term[0] and has(item.inside, (",", ":")):
                return False
        everywhere = [item for row in rows(term) for item in row]
        vague = (r"\pm", r"\mp", r"\dots", "O", "o", r"\Omega", r"\Theta", r"\infty")
        if any(item.text in vague or item.key == r"\mathcal { O }" for item in everywhere):
            return False
        matrices = self.habits.any_has(stems_in(term), "matrix")
        spaced = any(item.gap >= APART for item in term[1:])
        return bool(term) and not spaced and (not matrices or sizes.is_quadratic_form(self, term))

    def _some_quantity(self, term: Items) -> Syntax:
        """Its sign and a numeral before it are still read."""
        if term[0].text == "-" and not any(item.text in ("+", "-") for item in term[1:]):
            return Syntax("neg", "", (self._some_quantity(term[1:]),))
        plain = not any(item.text in ("+", "-", "!") for item in term) and len(term) > 1
        numeral = term[0].kind in ("number", "built") and not stems_in(term[:1])
        if (
            plain
            and numeral
            and term[1].kind not in ("sign", "number")
            and term[1].text != r"\frac"
        ) and (factor := self.tried(term[:1])):
            return Syntax("mul", "", (factor, self.opaque(term[1:], "real")), ("*",))
        return self.opaque(term, "real")


def _with_gradients(items: Items) -> Items:
    r"""A ``\nabla`` or a ``\partial_i`` begins an operand, where other signs end one."""
    return tuple(
        Item("operator", item.text, item.start, item.end, item.gap, (), item.sub, item.sup)
        if item.kind == "sign" and (item.text == r"\nabla" or letters.is_partial(item))
        else item
        for item in items
    )


def _ranges(items: Items) -> dict[str, Item]:
    """For each letter that has one range only, a sum or the like that gives it."""
    found: defaultdict[str, dict[tuple[str, str], Item]] = defaultdict(dict)
    for item in (item for row in rows(items) for item in row if item.is_large):
        if item.sub and item.sub[1:] and item.sub[1].text in ("=", r"\in"):
            found[item.sub[0].key].setdefault((key(item.sub), key(item.sup or ())), item)
    return {letter: x for letter, own in found.items() if len(own) == 1 for x in own.values()}
