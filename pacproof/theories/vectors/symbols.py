"""Vectors. To the kernel, one is a sequence of reals that is 0 from some place on.

A declared vector of dimension d is a variable cut off after d places, so d is among its free
variables, and a fact about it can be instantiated at any other dimension. Those of the kind
`vector` are cut off after `UNNAMED` places. A dimension below 1 counts as 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from typing import Any, cast

from flint import fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure, Value
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import bind, fresh
from pacproof.logic.domain import domain, integer, settled
from pacproof.logic.operators import BigOperator
from pacproof.logic.signature import ENCLOSING, TermSort, accepts
from pacproof.logic.term import (
    INF,
    ONE,
    TRUE,
    ZERO,
    Operand,
    Term,
    add,
    conjunction,
    eq,
    lift,
    mul,
    num,
    variable,
)
from pacproof.theories.elementary.symbols import absolute, maximum
from pacproof.theories.functions.symbols import (
    greatest,
    has_finite_range,
    inside_finite_range,
    terms_at,
)
from pacproof.theories.sums.symbols import summation

UNNAMED = variable("dimension'", "int")
TWO = num(2)

Coordinates = tuple[Value, ...]


def coordinates_at(point: Point, vector: Term) -> Coordinates:
    """Those that follow are 0."""
    return cast(Coordinates, point.number(vector))


def _signature(*wanted: str, result: TermSort = "vector") -> ops.Sorting:
    def sort(args: ops.Args, value: Any) -> TermSort | None:
        fits = len(args) == len(wanted) and all(map(accepts, wanted, (a.sort for a in args)))
        return result if fits and value is None else None

    return sort


def _with(condition: Callable[..., Term] = lambda *args: TRUE) -> Callable[[Term], Term]:
    """The domain of an op that needs its arguments, and this `condition` of them."""
    return lambda term: conjunction(*map(domain, term.args), condition(*term.args))


def _is_dimension(vector: Term, size: Term) -> Term:
    return TRUE if size is UNNAMED else settled(size >= 1)


def _is_place(place: Term, size: Term) -> Term:
    return conjunction(integer(place), settled(place >= 1), settled(place <= size))


def _sized_at(point: Point, term: Term) -> Coordinates:
    coordinates, size = coordinates_at(point, term.args[0]), point.integer(term.args[1], term)
    if not point.truth(_is_dimension(*term.args)):
        raise Undefined(term)
    if not all(x == 0 for x in coordinates[max(size, 1) :]):
        raise Unsure("a counterexample would show coordinates that were not used")
    return coordinates[: max(size, 1)]


def _unit_at(point: Point, term: Term) -> Coordinates:
    point.number(term.args[1])
    if not point.truth(_is_place(*term.args)):
        raise Undefined(term)
    point.spend(place := point.integer(term.args[0], term))
    return (fmpq(0),) * (place - 1) + (fmpq(1),)


def _added(vectors: Iterable[Coordinates]) -> Coordinates:
    return tuple(sum(column, fmpq(0)) for column in zip_longest(*vectors, fillvalue=fmpq(0)))


def _scaled_at(point: Point, term: Term) -> Coordinates:
    factor = point.number(term.args[0])
    return tuple(_times(factor, x) for x in coordinates_at(point, term.args[1]))


def _times(x: Value, y: Value) -> Value:
    return next((z for z in (x, y) if type(z) is fmpq and z == 0), x * y)


def _dot_at(point: Point, term: Term) -> Value:
    try:
        u, v = (coordinates_at(point, arg) for arg in term.args)
    except Undefined as error:  # a unit vector is how a coordinate is taken, and is not shown
        raise (
            Undefined(term) if error.term.op is UNIT and error.term in term.args else error
        ) from None
    return sum(map(_times, u, v), fmpq(0))


def _norm_at(point: Point, term: Term) -> Value:
    vector, p = term.args
    values = coordinates_at(point, vector)
    if p is not INF and not point.truth(p > 0):
        raise Undefined(term)
    point.spend(len(values))
    if len(values) > 200:
        raise Unsure("too many coordinates")
    sizes: list[Term] = []
    for value in values or [fmpq(0)]:
        sizes.append(fresh("real", term, sizes))
        point = point.at(sizes[-1], absolute.ball(value))
    if p is INF:
        return point.number(reduce(maximum, sizes))
    return point.number(add(*(size**p for size in sizes)) ** (1 / p))


def _norm(args: ops.Args, value: Any) -> TermSort | None:
    finite = (args[0], ONE) if args[1:] == (INF,) else args
    return _signature("vector", "real", result="real")(finite, value)


SIZED = BigOperator(
    name="sized",
    sort=_signature("vector", "int"),
    reduced=lambda vector, size: vector if lies_in(vector, size) else None,
    inside=_with(_is_dimension),
    value=_sized_at,
)
UNIT = BigOperator(
    name="unit", sort=_signature("real", "int"), inside=_with(_is_place), value=_unit_at
)
"""Of a place and a dimension: 1 at that place, and 0 at the others."""
PLUS = BigOperator(
    name="plus",
    sort=lambda args, value: _signature(*["vector"] * len(args))(args, value),
    inside=_with(),
    value=lambda point, term: _added(coordinates_at(point, arg) for arg in term.args),
)
SCALED = BigOperator(
    name="scaled", sort=_signature("real", "vector"), inside=_with(), value=_scaled_at
)
VECTOR_SUM = BigOperator(
    name="vector_sum",
    sort=lambda args, value: (
        "vector" if has_finite_range(args, value) and args[0].sort == "vector" else None
    ),
    binds=True,
    inside=inside_finite_range,
    value=lambda point, term: _added(terms_at(point, term)),
)
DOT: BigOperator = BigOperator(
    name="dot",
    sort=_signature("vector", "vector", result="real"),
    reduced=lambda u, v: dot(v, u) if v.key < u.key else None,
    inside=_with(),
    value=_dot_at,
)
"""Its symmetry is built in: both orders make one term."""
NORM = BigOperator(
    name="norm",
    sort=_norm,
    inside=_with(lambda vector, p: TRUE if p is INF else settled(p > 0)),
    value=_norm_at,
)


def lies_in(vector: Term, size: Term) -> bool:
    """Whether its form shows that it is 0 beyond so many places."""
    if vector.op in (SIZED, UNIT):
        return vector.args[1] is size
    if vector.op in (VECTOR_SUM, ops.AT):
        return not size.loose and lies_in(vector.args[0], size)
    if vector.op in ENCLOSING:
        return not size.random and lies_in(vector.args[0], size)
    parts = (arg for arg in vector.args if arg.sort == "vector")
    return vector.op in (PLUS, SCALED) and all(lies_in(part, size) for part in parts)


def dimension(vector: Term) -> Term | None:
    """That of its first part which has one. The zero vector has none."""
    if vector.op in (SIZED, UNIT):
        return vector.args[1]
    if vector.op is ops.AT or vector.op in ENCLOSING:
        return dimension(vector.args[0])
    parts = vector.args if vector.op in (PLUS, SCALED, VECTOR_SUM) else ()
    found = (dimension(part) for part in parts if part.sort == "vector")
    return next((size for size in found if size is not None), None)


def sized(vector: Term, size: Term) -> Term:
    return Term(SIZED, (vector, size))


def unit(place: Operand, size: Operand) -> Term:
    return Term(UNIT, (lift(place), lift(size)))


def plus(*vectors: Term) -> Term:
    return vectors[0] if len(vectors) == 1 else Term(PLUS, vectors)


def scaled(factor: Operand, vector: Term) -> Term:
    return vector if lift(factor) is ONE else Term(SCALED, (lift(factor), vector))


def minus(u: Term, v: Term) -> Term:
    return plus(u, scaled(-1, v))


def listed(coordinates: Sequence[Term]) -> Term:
    size = len(coordinates)
    return Term(PLUS, tuple(Term(SCALED, (x, unit(i, size))) for i, x in enumerate(coordinates, 1)))


def vector_sum(index: Term, body: Term, lower: Operand, upper: Operand) -> Term:
    return bind(VECTOR_SUM, index, body, lower, upper)


def dot(u: Term, v: Term) -> Term:
    return Term(DOT, (u, v))


def norm(vector: Term, p: Operand = TWO) -> Term:
    return Term(NORM, (vector, lift(p)))


def coordinate(vector: Term, place: Operand, size: Operand) -> Term:
    return dot(vector, unit(place, size))


def same(u: Term, v: Term) -> Term:
    """That two vectors are equal."""
    return eq(dot(minus(u, v), minus(u, v)), 0)


def compared_vectors(claim: Term) -> tuple[Term, Term] | None:
    """The two sides, if `claim` is what `same` makes, or its negation."""
    if claim.op is ops.REL and claim.value in ("==", "!=") and claim.args[1] is ZERO:
        square = claim.args[0]
        if square.op is DOT and square.args[0] is square.args[1] and square.args[0].op is PLUS:
            parts = square.args[0].args
            if len(parts) == 2 and parts[1].op is SCALED and parts[1].args[0] is num(-1):
                return parts[0], parts[1].args[1]
    return None


def combination(vector: Term) -> list[tuple[Term, Term]]:
    """It as a sum of multiples of vectors that are neither sums nor multiples."""
    if vector.op is PLUS:
        return [pair for part in vector.args for pair in combination(part)]
    if vector.op is SCALED:
        return [(mul(vector.args[0], c), part) for c, part in combination(vector.args[1])]
    return [(ONE, vector)]


def in_coordinates(term: Term, size: Term) -> Term:
    """An inner product or a norm of vectors that lie in this dimension, as a sum or a maximum."""
    i = fresh("int", term, size, stem="i")
    if term.op is DOT:
        return summation(i, mul(*(coordinate(v, i, size) for v in term.args)), 1, size)
    part, p = absolute(coordinate(term.args[0], i, size)), term.args[1]
    return greatest(i, part, 1, size) if p is INF else summation(i, part**p, 1, size) ** (1 / p)


NULL = plus()
