"""A polynomial as a sum of squares, each times a product of what is known not to be negative."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, combinations_with_replacement, permutations
from operator import mul

from flint import fmpq, fmpq_mpoly

from pacproof.kernel import Fact, discharge, require
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.logic.term import disjunction, eq
from pacproof.search import budgets
from pacproof.search.explanation import Parts
from pacproof.search.prove.polynomials import gram
from pacproof.search.prove.polynomials.gram import Block
from pacproof.search.prove.polynomials.problem import (
    A,
    H,
    P,
    Problem,
    Q,
    R,
    Sign,
    by_identity,
    is_homogeneous,
    variables_of,
)
from pacproof.search.prove.polynomials.summing import Summand, not_negative

_Powers = tuple[int, ...]
_SHOWN = 120
"""The size of the largest sum that an explanation writes out."""


@dataclass(frozen=True)
class _Piece:
    coefficient: fmpq
    signs: tuple[Sign, ...]
    root: fmpq_mpoly

    @property
    def value(self) -> fmpq_mpoly:
        return reduce(mul, (s.polynomial for s in self.signs), self.coefficient * self.root**2)


def by_squares(problem: Problem, raised: int) -> tuple[Fact, Parts]:
    """A weak inequality, by a certificate whose degree is `raised` so many steps above its own."""
    layout = Layout(problem, raised)
    summands = layout.summands()
    proof = not_negative(
        [
            Summand(s.coefficient, tuple(sign.prove() for sign in s.signs), problem.term(s.root))
            for s in summands
        ]
    )
    total = proof.claim.args[0]
    rest = layout.target - sum((summand.value for summand in summands), 0 * layout.target)
    for equation in problem.equations:
        quotient, rest = divmod(rest, equation.polynomial)
        values = {R: total, Q: problem.term(quotient), H: problem.term(equation.polynomial)}
        values[P] = total + values[Q] * values[H]
        premises = (eq(H, 0), equation.prove()), (R >= 0, proof)
        proof = by_identity(problem.context, P >= 0, eq(P, R + Q * H), values, *premises)
        total = values[P]
    require(rest.is_zero(), "the squares do not add up")
    values = {A: problem.term(layout.multiplier), P: problem.term(problem.target), R: total}
    premises = (disjunction(A > 0, P >= 0), layout.apart_from_zero()), (R >= 0, proof)
    proof = by_identity(problem.context, P >= 0, eq(A * P, R), values, *premises)
    words: Parts = ("It is",) if layout.multiplier.is_one() else ("Times ", values[A], " it is")
    if total.size <= _SHOWN:
        return proof, (*words, " ", total, ".")
    return proof, (*words, f" a sum of {len(summands)} squares with weights that are not negative.")


@dataclass(frozen=True)
class Layout:
    """Which squares and weights may occur in a certificate of one degree."""

    problem: Problem
    raised: int

    @cached_property
    def is_form(self) -> bool:
        """Whether the target is homogeneous, and so are all the hypotheses."""
        stated = (self.problem.target, *(sign.polynomial for sign in self.problem.known))
        return all(map(is_homogeneous, stated))

    @cached_property
    def multiplier(self) -> fmpq_mpoly:
        """A form's degree is raised by a factor, which is positive except at the origin."""
        xs, signed = self.problem.ring.gens(), [s.polynomial for s in self.problem.inequalities]
        power = 1 if all(x in signed for x in xs) else 2
        return sum((x**power for x in xs), 0 * xs[0]) ** (self.raised * self.is_form)

    def apart_from_zero(self) -> Fact:
        """That the multiplier is positive, or else the claim is evident."""
        problem = self.problem
        factor = problem.term(self.multiplier)
        either = disjunction(factor > 0, problem.claim)
        if positive := problem.context.attempt(factor > 0):
            return arithmetic(either, [positive], by_signs=True)
        origin = problem.context.assuming(factor <= 0)
        there = rewrite(problem.claim.args[0], [origin.prove(eq(x, 0)) for x in problem.atoms])
        evident = discharge(arithmetic(problem.claim, [there], by_signs=True), factor <= 0)
        return arithmetic(either, [evident], by_signs=True)

    @cached_property
    def target(self) -> fmpq_mpoly:
        return self.multiplier * self.problem.target

    @cached_property
    def degree(self) -> int:
        own = int(self.target.total_degree())
        return own if self.is_form else own + self.raised + own % 2 * (not self._is_linear)

    @cached_property
    def _is_linear(self) -> bool:
        known = self.problem.inequalities
        return bool(known) and all(sign.polynomial.total_degree() == 1 for sign in known)

    @cached_property
    def symmetries(self) -> list[tuple[fmpq_mpoly, ...]]:
        """The orders of the variables that keep the target, and permute the inequalities."""
        xs, known = self.problem.ring.gens(), [sign.polynomial for sign in self.problem.known]
        if self.problem.equations or len(xs) > budgets.PERMUTED:
            return [xs]
        return [
            order
            for order in permutations(xs)
            if self.target.compose(*order) == self.target
            and all(polynomial.compose(*order) in known for polynomial in known)
        ]

    def summands(self) -> list[_Piece]:
        """Only one weight of each orbit is solved for, and its images stand for the others."""
        weights: dict[tuple[Sign, ...], Block] = {}
        for signs, powers in self._bases().items():
            if all(self._moved(signs, order) not in weights for order in self.symmetries):
                weight = reduce(mul, (s.polynomial for s in signs), self.problem.ring.constant(1))
                weights[signs] = Block(weight, tuple(self.problem.ring.term(1, m) for m in powers))
        require(gram.cost([*weights.values()]) <= budgets.SDP_WORK, "the program is too large")
        found = gram.squares(
            self.target, [*weights.values()], self._image, self.problem.context.session.check_time
        )
        merged: dict[tuple[tuple[Sign, ...], str], _Piece] = {}
        for signs, own in zip(weights, found, strict=True):
            for order in self.symmetries:
                for coefficient, root in ((c, r.compose(*order)) for c, r in own):
                    lead = root.leading_coefficient()
                    key = self._moved(signs, order), str(root / lead)
                    share = coefficient * lead**2 / len(self.symmetries)
                    share += merged[key].coefficient if key in merged else 0
                    merged[key] = _Piece(share, key[0], root / lead)
        return list(merged.values())

    def _moved(self, signs: Sequence[Sign], order: Sequence[fmpq_mpoly]) -> tuple[Sign, ...]:
        images = [sign.polynomial.compose(*order) for sign in signs]
        return tuple(sign for sign in self.problem.inequalities if sign.polynomial in images)

    def _image(self, polynomial: fmpq_mpoly) -> dict[Hashable, fmpq]:
        """Its remainder by the equations, with the monomials of one orbit added up."""
        for equation in self.problem.equations:
            polynomial %= equation.polynomial
        totals: dict[Hashable, fmpq] = {}
        for powers, value in polynomial.terms():
            key = min([tuple([powers[i] for i in places]) for places in self._places])
            totals[key] = totals.get(key, 0) + value
        return {key: value for key, value in totals.items() if value}

    @cached_property
    def _places(self) -> list[list[int]]:
        return [[min(variables_of(x)) for x in order] for order in self.symmetries]

    def _bases(self) -> dict[tuple[Sign, ...], list[_Powers]]:
        """For each product of inequalities, the monomials that may be squared beside it."""
        known = self.problem.inequalities
        most = len(known) if len(known) <= budgets.ALL_PRODUCTS else 2
        leading = [equation.polynomial.monomial(0) for equation in self.problem.equations]
        bases = {}
        for signs in (some for k in range(most + 1) for some in combinations(known, k)):
            spare = self.degree - sum(int(sign.polynomial.total_degree()) for sign in signs)
            degrees = [k for k in range(spare // 2 + 1) if 2 * k == spare or not self.is_form]
            powers = (m for k in degrees for m in _monomials(len(self.problem.atoms), k))
            bases[signs] = [m for m in powers if not any(_divides(d, m) for d in leading)]
            require(len(bases[signs]) <= budgets.MONOMIALS, "too many monomials")
        if not leading and all(len(sign.polynomial) == 1 for sign in known):
            _thin(bases, set(self.target.monoms()))
        return {signs: powers for signs, powers in bases.items() if powers}


def _monomials(count: int, degree: int) -> Iterator[_Powers]:
    for chosen in combinations_with_replacement(range(count), degree):
        yield tuple(map(chosen.count, range(count)))


def _divides(a: Sequence[int], b: Sequence[int]) -> bool:
    return all(i <= j for i, j in zip(a, b, strict=True))


def _sum(*powers: Sequence[int]) -> _Powers:
    return tuple(map(sum, zip(*powers, strict=True)))


def _thin(bases: dict[tuple[Sign, ...], list[_Powers]], present: set[_Powers]) -> None:
    """Drops each monomial whose square is absent from the target, and has nothing to cancel it."""
    shifts = {signs: [tuple(map(int, s.polynomial.monomial(0))) for s in signs] for signs in bases}
    mixed = Counter(
        _sum(a, b, *shifts[signs]) for signs, own in bases.items() for a, b in combinations(own, 2)
    )
    while idle := [
        (signs, m)
        for signs, own in bases.items()
        for m in own
        if not mixed[square := _sum(m, m, *shifts[signs])] and square not in present
    ]:
        for signs, m in idle:
            bases[signs].remove(m)
            mixed.subtract(_sum(m, other, *shifts[signs]) for other in bases[signs])
