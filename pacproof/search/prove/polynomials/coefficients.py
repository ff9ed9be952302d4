"""Cutting an orthant into cones, on each of which a form has no negative coefficient."""

from __future__ import annotations

from itertools import combinations

from flint import fmpq, fmpq_mpoly

from pacproof.kernel import Fact, require
from pacproof.kernel.orthant import halves, orthant
from pacproof.search import budgets
from pacproof.search.explanation import Parts
from pacproof.search.prove.polynomials.problem import Problem


def by_coefficients(problem: Problem, is_local: bool) -> tuple[Fact, Parts]:
    """For a form whose variables are not negative. `is_local` picks one of two ways to cut."""
    count, work = len(problem.atoms), budgets.COEFFICIENTS
    corners = [[int(i == j) for j in range(count)] for i in range(count)]
    waiting, splits = [(problem.target, corners)], []
    while waiting:
        form, corners = waiting.pop()
        if any(c < 0 for c in form.coeffs()):
            problem.context.session.check_time()
            work -= len(form) + 100
            require(work > 0 and count > 1, "too many cones")
            require(form(*[fmpq(1)] * count) >= 0, "it is negative in the middle of a cone")
            i, j = _pair(form, corners, is_local)
            splits.append((i, j))
            middle = [a + b for a, b in zip(corners[i], corners[j], strict=True)]
            cones = ([*corners[:k], middle, *corners[k + 1 :]] for k in (j, i))
            waiting += reversed(list(zip(halves(form, i, j), cones, strict=True)))
    fact = problem.context.use(orthant(problem.term(problem.target), problem.atoms, splits))
    if not splits:
        return fact, ("No coefficient is negative.",)
    return fact, (
        f"Make {len(splits) + 1} cases by comparing two of them at a time, and write the larger "
        "as the smaller plus an excess. In each case no coefficient is negative.",
    )


def _pair(form: fmpq_mpoly, corners: list[list[int]], is_local: bool) -> tuple[int, int]:
    """Two edges of the cone that a negative term joins, and whose sum is the plainest point.

    Inequalities are mostly tight at such points, and one that is tight must become an edge.
    """
    negative = sorted(
        (ks for ks, c in form.terms() if c < 0), key=lambda ks: (-ks.count(0), -max(ks))
    )
    supports = [[i for i, k in enumerate(ks) if k] for ks in negative]
    require(len(supports[0]) > 1, "it is negative along an edge")
    if is_local:  # only the term on the smallest face, less the edge next to which it lies
        near = [i for i in supports[0] if 2 * negative[0][i] <= sum(negative[0])]
        supports = [near if len(near) > 1 else supports[0]]

    def plainness(pair: tuple[int, int]) -> tuple[int, int]:
        middle = [a + b for a, b in zip(*(corners[k] for k in pair), strict=True)]
        return max(middle), -sum(middle)

    return min(sorted({pair for own in supports for pair in combinations(own, 2)}), key=plainness)
