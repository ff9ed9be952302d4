"""Recognises the terms that a short form was read as: a range, a minimum, convex and the like."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.domain import domain
from pacproof.logic.signature import ENCLOSING, Refused
from pacproof.logic.term import INF, NEG_INF, ONE, Term, conjuncts, num, subterms, variable
from pacproof.syntax.entries import Shape
from pacproof.syntax.properties import spelled_out
from pacproof.syntax.tree import PROPERTIES
from pacproof.theories.functions.symbols import SUP, applied
from pacproof.theories.independence.symbols import ONLY
from pacproof.theories.probability.symbols import MEAN, VECTOR_MEAN
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import SCALED, SIZED, VECTOR_SUM, dimension, listed

_INDEX = Term(ops.BOUND, (), (0, "int"))


class Property(NamedTuple):
    word: str
    function: Term
    rest: tuple[Term, ...]
    """Its constant and the ends of its interval, as far as it has them."""


def is_flipped(extreme: Term) -> bool:
    """Whether a maximum or a supremum is the negative of a minimum or an infimum."""
    body = extreme.args[0].args[0] if extreme.op is SUP else extreme.args[0]
    return body.op is ops.MUL and len(body.args) == 2 and body.args[0] is num(-1)


def written_out(vector: Term) -> list[Term] | None:
    """The coordinates of a vector that is a list of them."""
    coordinates = [part.args[0] for part in vector.args if part.op is SCALED]
    return coordinates if coordinates and listed(coordinates) is vector else None


def range_of(general: Term) -> tuple[Term, Term] | None:
    """The limits, under its binder, of a ``forall`` or a family whose whole guard is a range."""
    body = general.args[0]
    if body.op not in (ops.IMPLIES, ONLY):
        return None
    match conjuncts(body.args[0]):
        case [Term(value="<=", args=[low, i]), Term(value="<=", args=[j, high])] if i is j:
            limits = low, high
        case [Term(value="<=", args=[low, i])] if i is _INDEX:
            limits = low, INF
        case [Term(value="<=", args=[i, high])]:
            limits = NEG_INF, high
        case _:
            return None
    fixed = not any(limit.random or any(_uses(limit, 0)) for limit in limits)
    return limits if i is _INDEX and fixed else None


def chosen_member(term: Term) -> Term | None:
    """The member of a family, if `term` is one at random integers and nothing more."""
    depth = 0
    while term.op is ops.AT and term.value == "int" and term.args[1].random:
        term, depth = term.args[0], depth + 1
    if not depth or (law := term.law) is None:
        return None
    indices = term.args[len(law.parameters) :]
    written = all(any(any(_uses(x, level)) for x in indices) for level in range(depth))
    return term if written and all(x.ops.isdisjoint(ENCLOSING) for x in indices) else None


class OnEvent(NamedTuple):
    body: Term
    event: Term
    bound: bool
    """Whether the body stands under a binder, which it does not use."""


def mean_on_event(product: Term) -> OnEvent | None:
    """If it is what ``Mean(f | A)`` means for an event A."""
    if product.op not in (ops.MUL, SCALED) or len(product.args) != 2:
        return None
    average, weight = product.args if product.op is ops.MUL else product.args[::-1]
    if average.op not in (MEAN, VECTOR_MEAN) or weight.op is not ops.POW:
        return None
    part, (chance, exponent) = average.args[0], weight.args
    if exponent is not num(-1) or chance.op is not MEAN or chance.args[0].op is not ops.IND:
        return None
    inside = chance.args[0]
    if part.op in (SUM, VECTOR_SUM) and part.args[1:] == (ONE, inside):
        return None if any(_uses(part.args[0], 0)) else OnEvent(part.args[0], inside.args[0], True)
    if part.op not in (ops.MUL, SCALED) or len(part.args) != 2 or part.args[0] is not inside:
        return None
    try:
        partial_body = domain(_detached(part.args[1], 0)).random
    except (Refused, ValueError):
        return None
    return None if partial_body else OnEvent(part.args[1], inside.args[0], False)


def _detached(term: Term, depth: int) -> Term:
    """With a variable for each index that is bound outside it."""
    if term.loose <= depth:
        return term
    if term.op is ops.BOUND:
        return variable(f"#{term.value[0] - depth}", term.sort)
    return term.rebuilt(
        _detached(arg, depth + (term.op.binds and not place)) for place, arg in enumerate(term.args)
    )


def bound_dimension(binder: Term) -> tuple[Term, int] | None:
    """Where its body cuts off a bound vector, and under how many binders that is written."""
    cuts = ((parent, depth) for parent, depth in _uses(binder.args[0], 0) if parent.op is SIZED)
    return next(((cut.args[1], depth + 1) for cut, depth in cuts), None)


def _uses(term: Term, depth: int) -> Iterator[tuple[Term, int]]:
    """Each part that is, or has as an argument, the index that is bound `depth` binders up."""
    if term.loose > depth:
        if any(p.op is ops.BOUND and p.value[0] == depth for p in (term, *term.args[:1])):
            yield term, depth
        for position, arg in enumerate(term.args):
            yield from _uses(arg, depth + (term.op.binds and position == 0))


@lru_cache(maxsize=1000)
def property_of(general: Term) -> Property | None:
    """If it is exactly what a word such as convex says of a function that has a name."""
    body = general
    while body.op is ops.FORALL:
        body = body.args[0]
    guards = conjuncts(body.args[0]) if body.op is ops.IMPLIES else ()
    claim = body.args[1] if guards else body
    if general.loose or claim.op is not ops.REL:
        return None
    values = (p for p in subterms(claim.args[0]) if APPLY in (p.op, p.op is SIZED and p.args[0].op))
    value = next(values, None)
    use = value.args[0] if value is not None and value.op is SIZED else value
    if value is None or use is None or len(use.args) != 2:
        return None
    function, argument = use.args
    shape = Shape(general.value, dimension(argument) if argument.sort == "vector" else None)
    result = Shape(value.sort, dimension(value) if value.sort == "vector" else None)
    strict = [guard.args for guard in guards if guard.op is ops.REL and guard.value == "<"]
    lower = next((low for low, _ in strict if not low.loose), NEG_INF)
    upper = next((high for _, high in strict if not high.loose), INF)
    right = claim.args[1]
    constant = right.args[0] if right.op is ops.MUL and not right.args[0].loose else ONE
    if function.sort.partition("->")[0] != shape.sort or any(
        size is not None and size.loose for size in (shape.dimension, result.dimension)
    ):
        return None
    f = partial(_value, function, result)
    for word in sorted(PROPERTIES):
        counted = word == "lipschitz"
        ordered = shape.sort != "vector" or word in ("convex", "concave")
        whole = shape.sort == "int" and word in ("convex", "concave")
        if counted or (ordered and not whole and result.sort != "vector"):
            rest = (constant,) * counted
            if spelled_out(word, f, shape, rest, (lower, upper), [general]) is general:
                return Property(word, function, rest + (lower, upper) * bool(strict))
    return None


def _value(function: Term, result: Shape, argument: Term) -> Term:
    return result.of(applied(function, argument))
