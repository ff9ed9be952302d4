"""Whether an index keeps to the range for which the text says a thing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from pacproof.syntax.tree import Syntax
from pacproof.tex.terms.habits import COUNTS
from pacproof.tex.terms.symbols import (
    free,
    free_texts,
    index_of,
    is_measure,
    is_symbol,
    kind_of,
    limits_of,
    number,
    stem_in,
    substituted,
)

_ONE = number(1)


def keeps_to(
    ranges: Sequence[Syntax | None], values: Mapping[str, Syntax], around: Sequence[Syntax]
) -> bool:
    """Whether these values of the general letters plainly do, under these binders.

    A free index is taken to be in any range. A numeral, a count such as n, and an index that a sum
    goes through are compared with its ends.
    """
    binders = [each for each in around if not is_measure(each)]
    for stated in ranges:
        if stated is None or stated.kind != "chain":
            if any(is_counted(x, binders) or _is_elsewhere(x, stated) for x in values.values()):
                return False
        elif not free_texts(stated).isdisjoint(values):
            named = free_texts(stated).difference(values)
            sides = pairwise(substituted(side, values) for side in stated.args)
            for (left, right), sign in zip(sides, stated.operators, strict=True):
                low, high = (right, left) if sign[0] == ">" else (left, right)
                gap = Counter({_ONE: -(sign in "<>")})
                _add(gap, high, 1)
                _add(gap, low, -1)
                if sign[0] in "<>" and not _is_never_negative(gap, binders, named):
                    return False
    return True


def is_spanned(stated: Syntax, values: Mapping[str, Syntax], around: Sequence[Syntax]) -> bool:
    """Whether a binder has just the ends of this range, so that nothing is left to prove."""
    sides = tuple(substituted(side, values) for side in stated.args)
    for binder in (x for x in around if not is_measure(x) and limits_of(x)):
        index, (low, high) = index_of(binder), limits_of(binder)
        if (stated.operators, sides) in (
            (("<=", "<="), (low, index, high)),
            ((">=",), (index, low)),
        ):
            return True
    return False


def is_counted(value: Syntax, around: Sequence[Syntax]) -> bool:
    """Whether it is made of the indices of these binders, and is no member of a sequence."""
    if any(is_symbol(x) and x.args and kind_of(x) != "measure" for x in value.walk()):
        return False
    counted = (b for b in around if limits_of(b) and kind_of(limits_of(b)[1]) != "count")
    return any(index_of(b).text in free_texts(value) for b in counted)


def _is_elsewhere(value: Syntax, stated: Syntax | None) -> bool:
    """Whether it goes through a set that is written, and is not the stated one."""
    if stated is None or kind_of(value) != "member":
        return False
    return stem_in(value) not in (stem_in(stated.args[1]), stem_in(value.args[-1]))


def _add(total: Counter[Syntax], node: Syntax, times: int) -> None:
    if node.kind == "add":
        for sign, term in zip(("+", *node.operators), node.args, strict=True):
            _add(total, term, times if sign == "+" else -times)
    elif node.kind == "neg":
        _add(total, node.args[0], -times)
    elif node.kind == "number" and node.text.isdigit():
        total[_ONE] += times * int(node.text)
    else:
        total[node] += times


def _is_never_negative(gap: Counter[Syntax], binders: Sequence[Syntax], named: set[str]) -> bool:
    """`named` are the letters of the range itself."""
    for binder in filter(limits_of, reversed(binders)):
        if times := gap.pop(index_of(binder), 0):
            _add(gap, limits_of(binder)[times < 0], times)
    constant = gap.pop(_ONE, 0)
    terms = {term: times for term, times in gap.items() if times}
    if not terms:
        return constant >= 0
    if max(terms.values()) < 0 and constant <= 0:
        return False  # as -t is, for a range from 0 on
    if any(is_counted(term, binders) for term in terms):
        return False  # as 2j is, which is not followed to its limits
    is_likely = min(terms.values()) > 0 and constant + 2 * sum(terms.values()) >= 0  # as n >= 2 is
    return is_likely or any(
        x.text not in named and stem_in(x) not in COUNTS for term in terms for x in free(term)
    )
