"""Independence, having one law, and being determined, on a finite sample space.

There an item is known by the outcomes that it tells apart: it gives each a *label*.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, islice
from math import prod
from typing import Literal, NoReturn, TypeVar

from flint import arb, fmpq

from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, possible_signs, unbound
from pacproof.logic import ops
from pacproof.logic.binding import bind, substitute
from pacproof.logic.domain import own_condition, span
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    FALSE,
    ONE,
    ZERO,
    Term,
    conjunction,
    indicator,
    is_integer,
    is_number,
    num,
)
from pacproof.theories.probability.spaces import column, is_exact, weights
from pacproof.theories.probability.symbols import probability
from pacproof.theories.probability.unlisted import source

Labels = Sequence[Hashable]
Member = tuple[Point, Term]
"""With the point that gives values to its indices."""
T = TypeVar("T")

_PAIRS = 10


def no_value(point: Point, block: Term) -> NoReturn:
    raise Unsure("a block has only its labels")


def are_independent(point: Point, claim: Term) -> bool:
    try:
        listed, _ = _by_source(point, claim)
        return _factors(point, [labels(*pair) for pair in listed])
    except Unsure:
        return _shown_dependent(point, claim)


def are_iid(point: Point, claim: Term) -> bool:
    try:
        listed, others = _by_source(point, claim)
        columns = [_values(*pair) for pair in listed]
        laws = {(x.law, at.key(x).args[: len(x.value[1].parameters)]) for at, x in others}
        if len(laws) + bool(listed) > 1:
            raise Unsure("the laws may yet be one")
    except Unsure:
        return _shown_dependent(point, claim)
    return _factors(point, columns) and _have_one_law(point, columns)


def are_alike(point: Point, claim: Term) -> bool:
    return _have_one_law(point, [_values(point, arg) for arg in claim.args])


def is_determined(point: Point, claim: Term) -> bool:
    item, given = (labels(point, arg) for arg in claim.args)
    return len({*zip(item, given, strict=True)}) == len({*given})


def _by_source(point: Point, claim: Term) -> tuple[list[Member], list[Member]]:
    """Its members on the finite space, and those that are variables with a source of their own."""
    listed, others = list[Member](), list[Member]()
    for at, member in members(point, claim.args):
        if member.op is ops.RANDOM and source(at, member) is not None:
            for arg in member.args:
                at.number(arg)
            if not at.truth(own_condition(member)):
                raise Undefined(member)
            others.append((at, member))
        else:
            listed.append((at, member))
    if len({source(*pair) for pair in others}) < len(others):
        raise Unsure("a variable stands twice")
    return listed, others


def _shown_dependent(point: Point, claim: Term) -> Literal[False]:
    """By two events, about two members, whose probabilities do not multiply."""
    terms = []
    for at, member in members(point, claim.args) if point.world.apart else ():
        if not is_number(member):
            raise Unsure("not a number")
        indices = {i: num(at.exact(i)) for i in member.free if is_integer(i)}
        terms.append(substitute(member, indices))
    for level in (ZERO, ONE):
        # Each probability is found only if its member is defined.
        chances = [(x <= level, point.number(probability(x <= level))) for x in terms]
        for (a, p), (b, q) in islice(combinations(chances, 2), _PAIRS):
            with suppress(Unsure):
                if 0 not in possible_signs(point.number(probability(conjunction(a, b))) - p * q):
                    return False
    raise Unsure("the joint distribution is not known")


def members(point: Point, items: Sequence[Term]) -> Iterator[Member]:
    for item in items:
        if item.op.name == "only":
            if point.truth(item.args[0]):
                yield from members(point, item.args[1:])
        elif item.op.name == "each":
            if (limits := limits_of(item)) is None:
                raise Unsure("there may be infinitely many members")
            index, body = unbound(item)
            for i in point.through(-floor(-limits[0]), floor(limits[1]), item):
                yield from members(point.at(index, i), [body])
        else:
            yield point, item


@lru_cache(maxsize=1000)
def limits_of(block: Term) -> tuple[Term, Term] | None:
    """Those outside which an item at every integer is nothing, if its form shows them."""
    index, body = unbound(block)
    if body.op.name != "only":
        return None
    return span(bind(ops.FORALL, index, Term(ops.IMPLIES, (body.args[0], FALSE))))


def labels(point: Point, item: Term) -> Labels:
    """Two outcomes get the same one just if `item` does not tell them apart."""
    if item.sort == "block":
        parts = members(point, item.args if item.op.name == "together" else [item])
        return [*zip(*(labels(*part) for part in parts), strict=True)] or [()] * len(weights(point))
    with suppress(Unsure):
        return _values(point, item)
    values = column(point, item)
    # Balls cannot show two values equal. But equal inputs do, and disjoint balls show the reverse.
    inputs = random_variables(item)
    if not is_number(item) or any(x.loose for x in inputs):
        raise Unsure("not known exactly")
    try:
        found = [*zip(*(_values(point, x) for x in inputs), strict=True)] or [()] * len(values)
    except Undefined:
        raise Unsure("what has no value is guarded") from None
    balls = dict(zip(found, map(arb, values), strict=True)).values()
    point.spend(len(balls) ** 2 // 16)
    if any(a.overlaps(b) for a, b in combinations(balls, 2)):
        raise Unsure("two values may be equal")
    return found


def _values(point: Point, term: Term) -> Labels:
    """A proposition counts as its indicator, and a vector is written without its last zeros."""
    found: list[Hashable] = []
    for value in column(point, indicator(term) if term.is_proposition else term):
        if not is_exact(value):
            raise Unsure("not known exactly")
        parts = [*value] if isinstance(value, tuple) else [value]
        while parts and parts[-1] == 0:
            parts.pop()
        found.append(tuple((int(x.p), int(x.q)) for x in parts))
    return found


def _law(point: Point, labelled: Sequence[T]) -> dict[T, fmpq]:
    masses: dict[T, fmpq] = {}
    for label, weight in zip(labelled, weights(point), strict=True):
        masses[label] = masses.get(label, fmpq(0)) + weight
    return masses


def _factors(point: Point, columns: Sequence[Labels]) -> bool:
    """Whether the joint law is the product of all the marginal ones.

    The combinations that occur have mass 1, so if they agree, the product gives the others none.
    """
    if not columns:
        return True
    laws = [_law(point, labelled) for labelled in columns]
    joint = _law(point, [*zip(*columns, strict=True)])
    return all(
        mass == prod(law[label] for law, label in zip(laws, combination, strict=True))
        for combination, mass in joint.items()
    )


def _have_one_law(point: Point, columns: Sequence[Labels]) -> bool:
    laws = [_law(point, values) for values in columns]
    return all(law == laws[0] for law in laws)
