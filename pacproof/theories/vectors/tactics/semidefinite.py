"""Squares of vectors that an SDP solver finds, where a claim is linear in inner products.

What is a sum of squares of linear forms in one dimension is one in all. So each vector is taken for
a number, and each square that the solver finds is read as that of a vector.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq, fmpq_mpoly

from pacproof.kernel import Refused, require
from pacproof.logic import ops
from pacproof.logic.term import ONE, Term, eq, mul, ordered
from pacproof.search import budgets
from pacproof.search.algebra import top_atoms
from pacproof.search.prove.polynomials.problem import (
    A,
    P,
    R,
    by_identity,
    cleared,
    ring_of,
    variables_of,
    written,
)
from pacproof.search.prove.polynomials.summing import Summand, not_negative
from pacproof.theories.vectors.symbols import DOT, NORM, dot
from pacproof.theories.vectors.tactics.bilinearity import combined
from pacproof.theories.vectors.tactics.gram import is_euclidean, square

if TYPE_CHECKING:
    from pacproof.search.prove.structured.ground import Ground

_TRIES = ((0, 0), (1, 0), (1, 1), (2, 2))
"""The degree of a square's root in the parameters, and the power of their signs in the target."""


def squared_bounds(ground: Ground) -> None:
    """A bound on a norm, as one on an inner product."""
    for claim in [claim for claim in ground.given if claim.op is ops.REL and NORM in claim.ops]:
        sides = [dot(s.args[0], s.args[0]) if is_euclidean(s) else s**2 for s in claim.args]
        if not any(NORM in side.ops for side in sides):
            ground.add(*filter(None, [ground.attempt(claim.rebuilt(sides))]), given=True)


def squares(ground: Ground) -> None:
    goal = ground.goal
    require(_is_linear(goal) and goal.value in ("<=", ">="), "it is no bound on inner products")
    given = ordered({ground.standard(claim) for claim in ground.given})
    line = _Line(ground, [goal, *filter(_is_linear, given)])
    require(1 < len(line.vectors) <= budgets.VECTORS_IN_SQUARES, "too few or too many vectors")
    session = ground.context.session
    with session.uncounted():  # most runs never need the solver, which is large
        from pacproof.search.prove.polynomials import gram

    target, one = line.target, line.xs[0] ** 0
    for degree, raised in _TRIES if line.parameters else _TRIES[:1]:
        bases = line.bases(degree)
        blocks = [gram.Block(prod((b.image for b in bs), start=one), own) for bs, own in bases]
        require(gram.cost(blocks) <= budgets.SDP_WORK, "the program is too large")
        wanted = prod((bound.image**raised for bound in line.signs), start=target.image)
        with suppress(Refused):
            found = gram.squares(wanted, blocks, lambda p: dict(p.terms()), session.check_time)
            pieces = (
                (bs, *pair) for (bs, _), own in zip(bases, found, strict=True) for pair in own
            )
            proof = not_negative([line.summand(*piece) for piece in pieces])
            factor = mul(*(bound.term**raised for bound in line.signs))
            values = {A: factor, P: target.term, R: proof.claim.args[0]}
            premises = (A > 0, ground.entails(factor > 0)), (R >= 0, proof)
            return ground.add(by_identity(ground.context, P >= 0, eq(A * P, R), values, *premises))
    return None


def _is_linear(claim: Term) -> bool:
    return claim.op is ops.REL and claim.value != "!=" and NORM not in claim.ops


class _Bound(NamedTuple):
    """A term that is not negative, and what it is in one dimension."""

    term: Term
    image: fmpq_mpoly


class _Line:
    """A goal and the facts after it, with each vector taken for a number."""

    def __init__(self, ground: Ground, claims: Sequence[Term]) -> None:
        self.ground = ground
        self.atoms = ordered({atom for claim in claims for atom in top_atoms(claim)})
        self.vectors = ordered({v for atom in self.atoms if atom.op is DOT for v in atom.args})
        self.letters = [*self.vectors, *(atom for atom in self.atoms if atom.op is not DOT)]
        self.xs = ring_of(len(self.letters)).gens()
        self.known: list[_Bound] = []
        for claim in claims[1:]:
            with suppress(Refused):
                self.known += self.bounds(claim)
        [self.target] = self.bounds(claims[0])
        count, stated = len(self.vectors), (self.target, *self.known)
        mixed = (m for bound in stated for m in bound.image.monoms() if any(m[:count]))
        self.parameters = {i for m in mixed for i, k in enumerate(m) if k and i >= count}
        """The numbers that multiply an inner product."""
        self.signs = [b for b in self.known if variables_of(b.image) <= self.parameters]

    def bounds(self, claim: Term) -> list[_Bound]:
        xs = dict(zip(self.letters, self.xs, strict=True))
        images = [xs[a.args[0]] * xs[a.args[1]] if a.op is DOT else xs[a] for a in self.atoms]
        own = cleared(self.ground.context, self.atoms, claim)[0]
        return [
            _Bound(written(p, self.atoms), p.compose(*images, ctx=images[0].context()))
            for p in (own, -own)[: 1 + (claim.value == "==")]
        ]

    def bases(self, degree: int) -> list[tuple[tuple[_Bound, ...], tuple[fmpq_mpoly, ...]]]:
        """Products of what is known, each with the monomials whose combinations it may square."""
        one = self.xs[0] ** 0
        factors = [one, *(self.xs[i] for i in sorted(self.parameters))]
        powers = tuple(prod(m, start=one) for m in combinations_with_replacement(factors, degree))
        vectors = tuple(x * m for x in self.xs[: len(self.vectors)] for m in powers)
        others = [(), *((bound,) for bound in self.known if bound not in self.signs)]
        weights = [some for k in range(3) for some in combinations(self.signs, k)]
        return [(w, vectors) for w in weights] + [(w + b, powers) for w in weights for b in others]

    def summand(self, bounds: Sequence[_Bound], coefficient: fmpq, root: fmpq_mpoly) -> Summand:
        ground = self.ground
        signs = tuple(ground.entails(bound.term >= 0) for bound in bounds)
        slopes = {v: c for i, v in enumerate(self.vectors) if (c := root.derivative(i))}
        if not slopes:
            return Summand(coefficient, signs, written(root, self.letters))
        own = square(combined({v: written(c, self.letters) for v, c in slopes.items()}))
        return Summand(coefficient, (*signs, ground.entails(ground.standard(own.claim), own)), ONE)
