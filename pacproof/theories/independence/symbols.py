"""Blocks of random terms, and what can be said of them.

An *item* is a number, a vector, a proposition or a block. It stands for all that can be told from
it, up to null sets: its completed sigma-algebra. `INDEPENDENT` and `IID` speak of *members*: they
look through `EACH` and `ONLY`, and take anything else as one.

The blocks are `together`, for some items as one; `each`, for an item at every integer; and `only`,
for an item if a fixed condition holds. `determined(U, G)` says that U is almost surely a Borel
function of G, and `alike(U, V)` that two numbers or two vectors have one law.

A block has countably many items, so one real random variable can generate its sigma-algebra. A fact
about a real variable with no law therefore holds with a `together` block in its place, which is how
a lemma's condition comes to stand for a whole sample. Only a block, a condition, `determined` and
`independent` take a block, and none sees more than the sigma-algebra. Where the variable's value
matters, as in `iid`, the instance is ill-sorted and is refused.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pacproof.logic import ops
from pacproof.logic.binding import bind, body_at, forall, opened
from pacproof.logic.domain import between, domain
from pacproof.logic.operators import BigOperator
from pacproof.logic.signature import NUMBERS, VALUES, TermSort
from pacproof.logic.term import TRUE, Term, conjunction, implies, indicator
from pacproof.theories.independence.evaluation import (
    are_alike,
    are_iid,
    are_independent,
    is_determined,
    no_value,
)
from pacproof.theories.probability.symbols import surely


def is_item(term: Term) -> bool:
    return term.sort in (*VALUES, "proposition", "block")


def _of_items(count: int | None, result: TermSort, label: str | None = None) -> ops.Sorting:
    def sort(args: ops.Args, value: Any) -> TermSort | None:
        fits = count in (None, len(args)) and value == label and all(map(is_item, args))
        return result if fits else None

    return sort


def _guarded(args: ops.Args, value: Any) -> TermSort | None:
    fits = _of_items(2, "block")(args, value) and args[0].is_proposition and not args[0].random
    return "block" if fits else None


def _comparable(values: Iterable[Term]) -> bool:
    sorts = {value.sort for value in values}
    return sorts <= {*NUMBERS} or sorts == {"vector"}


def _innermost(item: Term) -> Term:
    return _innermost(item.args[-1]) if item.op in (EACH, ONLY) else item


def _of_one_sort(args: ops.Args, value: Any) -> TermSort | None:
    fits = value is None and _comparable(as_value(_innermost(arg)) for arg in args)
    return "proposition" if fits else None


def _pair(args: ops.Args, value: Any) -> TermSort | None:
    return "proposition" if value is None and len(args) == 2 and _comparable(args) else None


def all_defined(term: Term) -> Term:
    """That each argument is defined at almost every outcome."""
    return conjunction(*(surely(domain(arg)) for arg in term.args))


def _inside_each(block: Term) -> Term:
    index, item = opened(block)
    return forall(index, surely(domain(item)))


def _inside_only(block: Term) -> Term:
    condition, item = block.args
    inner = surely(domain(item))
    return conjunction(domain(condition), TRUE if inner is TRUE else implies(condition, inner))


TOGETHER: BigOperator = BigOperator(
    name="together",
    sort=_of_items(None, "block"),
    reduced=lambda *items: items[0] if [item.op for item in items] == [TOGETHER] else None,
    inside=all_defined,
    value=no_value,
)
EACH = BigOperator(
    name="each",
    sort=_of_items(1, "block", "int"),
    binds=True,
    inside=_inside_each,
    value=no_value,
)
"""An item at every integer."""
ONLY = BigOperator(name="only", sort=_guarded, inside=_inside_only, value=no_value)
"""An item if a condition holds, which is not random; and else nothing."""

INDEPENDENT = BigOperator(
    name="independent",
    sort=_of_items(None, "proposition"),
    averages=True,
    inside=all_defined,
    value=are_independent,
)
"""Mutual independence of all the members."""
IID = BigOperator(name="iid", sort=_of_one_sort, averages=True, inside=all_defined, value=are_iid)
ALIKE = BigOperator(name="alike", sort=_pair, averages=True, inside=all_defined, value=are_alike)
"""That two numbers, or two vectors, have one law."""
DETERMINED = BigOperator(
    name="determined",
    sort=_of_items(2, "proposition"),
    averages=True,
    inside=all_defined,
    value=is_determined,
)
"""That the first item is almost surely a Borel function of the second."""


def together(*items: Term) -> Term:
    return Term(TOGETHER, items)


def only(condition: Term, item: Term) -> Term:
    return item if condition is TRUE else Term(ONLY, (condition, item))


def each(index: Term, item: Term, lower: Term, upper: Term) -> Term:
    return bind(EACH, index, only(between(lower, index, upper), item))


def independent(*items: Term) -> Term:
    return Term(INDEPENDENT, items)


def iid(*items: Term) -> Term:
    return Term(IID, items)


def alike(first: Term, second: Term) -> Term:
    return Term(ALIKE, (first, second))


def determined(item: Term, given: Term) -> Term:
    return Term(DETERMINED, (item, given)) if item.random else TRUE


def apart(first: Term, second: Term) -> Term:
    """That two items, each taken as a whole, are independent."""
    wholes = (together(item) if item.op in (EACH, ONLY) else item for item in (first, second))
    return independent(*wholes) if first.random and second.random else TRUE


def as_value(member: Term) -> Term:
    return indicator(member) if member.is_proposition else member


def general_member(item: Term, *avoid: Term) -> tuple[tuple[Term, ...], Term, Term]:
    """Fresh indices, the condition on them, and the member of `item` that they pick."""
    indices: list[Term] = []
    conditions: list[Term] = []
    whole = item
    while item.op in (EACH, ONLY):
        if item.op is ONLY:
            conditions.append(item.args[0])
            item = item.args[1]
        else:
            index, item = opened(item, whole, avoid, indices)
            indices.append(index)
    return tuple(indices), conjunction(*conditions), item


def restricted(item: Term, indices: Sequence[Term], condition: Term) -> Term:
    """The members of `item` whose indices meet the condition, which speaks of them by `indices`."""
    if item.op is ONLY:
        return only(item.args[0], restricted(item.args[1], indices, condition))
    if item.op is EACH:
        return bind(EACH, indices[0], restricted(body_at(item, indices[0]), indices[1:], condition))
    return only(condition, item)
