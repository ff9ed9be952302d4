"""The inner product is bilinear and positive definite, and is a sum over coordinates."""

from __future__ import annotations

from pacproof.kernel.fact import Fact, mint, require, rule
from pacproof.logic.binding import opened, substitute
from pacproof.logic.domain import between
from pacproof.logic.term import (
    INF,
    ONE,
    TRUE,
    Term,
    add,
    conjunction,
    eq,
    implies,
    indicator,
    is_fixed,
    is_integer,
    is_number,
    mul,
)
from pacproof.theories.sums.symbols import summation
from pacproof.theories.vectors.symbols import (
    DOT,
    NORM,
    VECTOR_SUM,
    combination,
    dot,
    in_coordinates,
    lies_in,
    norm,
    same,
    unit,
)

MAX_PARTS = 1_000_000
"""In a product that is multiplied out."""


def _whole(*vectors: Term) -> None:
    require(all(v.sort == "vector" and not v.loose for v in vectors), "not a vector")


@rule
def bilinear(u: Term, v: Term) -> Fact:
    """``dot(u, v)``, multiplied out."""
    _whole(u, v)
    require(u.size * v.size <= MAX_PARTS, "the vectors are too long")
    products = (mul(a, b, dot(x, y)) for a, x in combination(u) for b, y in combination(v))
    return mint(eq(dot(u, v), add(*products)))


@rule
def summed_dot(total: Term, other: Term) -> Fact:
    """The inner product with a sum is the sum of the inner products. This defines that sum."""
    _whole(total, other)
    require(total.op is VECTOR_SUM, "not a sum of vectors")
    require(all(is_fixed(end) and is_integer(end) for end in total.args[1:]), "not a fixed range")
    i, body = opened(total, other)
    return mint(eq(dot(total, other), summation(i, dot(body, other), *total.args[1:])))


@rule
def euclidean(vector: Term) -> Fact:
    """The norm is not negative, and its square is the inner product of the vector with itself."""
    _whole(vector)
    return mint(conjunction(norm(vector) >= 0, eq(norm(vector) ** 2, dot(vector, vector))))


@rule
def exchange(term: Term, old: Term, new: Term) -> Fact:
    """Vectors at distance 0 are the same, so a number keeps its value with one for the other."""
    _whole(old, new)
    require(is_number(term), "not a number")
    require(not (old.random or new.random), "an equation at one outcome says nothing inside a mean")
    return mint(implies(same(old, new), eq(term, substitute(term, {old: new}))))


@rule
def coordinates(term: Term, size: Term) -> Fact:
    """An inner product or a norm, as a sum or a maximum over the coordinates."""
    require(term.op in (DOT, NORM) and is_number(term), "not an inner product or a norm")
    require(is_fixed(size) and is_integer(size), "a dimension is a fixed integer")
    vectors = [arg for arg in term.args if arg.sort == "vector"]
    require(all(lies_in(vector, size) for vector in vectors), "a vector of another dimension")
    p = term.args[1]
    valid = p > 0 if term.op is NORM and p is not INF else TRUE
    return mint(implies(conjunction(size >= 1, valid), eq(term, in_coordinates(term, size))))


@rule
def orthonormal(first: Term, second: Term, size: Term) -> Fact:
    """The inner product of the unit vectors at two places."""
    require(all(is_number(n) and is_integer(n) for n in (first, second, size)), "not an integer")
    product = dot(unit(first, size), unit(second, size))
    return mint(implies(between(ONE, first, size), eq(product, indicator(eq(first, second)))))
