"""Bounds on the VC dimension of all triplets on n points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.triplets import Labeling, Triplet, count_points

_EFFORT = 5_000_000


def all_triplets(n: int) -> list[Triplet]:
    """Every (anchor, y, z) with y < z. Swapping y and z only flips the label."""
    pairs = list(combinations(range(n), 2))
    return [(a, y, z) for a in range(n) for y, z in pairs if a not in (y, z)]


def pair_bound(n: int) -> int:
    """No symmetric distance shatters more than C(n, 2) - 1 triplets on n >= 2 points.

    A triplet is an edge between two of the C(n, 2) pairs. That many edges hold a cycle, and the
    labeling that runs around it makes a pair shorter than itself.
    """
    if type(n) is not int or n < 2:
        raise Refused("the count of pairs needs at least two points")
    return n * (n - 1) // 2 - 1


def chained(triplets: Sequence[Triplet], copies: int) -> list[Triplet]:
    """Copies of the triplets, each starting at the last point of the one before.

    If ℓp shatters the triplets, it shatters the chain: realise each copy by itself, and translate
    it so that the one point that it shares with earlier copies falls into place.
    """
    stride = count_points(triplets) - 1
    shifts = (copy * stride for copy in range(copies))
    return [(a + shift, y + shift, z + shift) for shift in shifts for a, y, z in triplets]


def line_chambers(n: int) -> dict[Labeling, list[fmpq]]:
    """Every labeling of `all_triplets` by n points that rise along a line, with such points.

    Only an anchor between y and z leaves the label open, and then it is the sign of y + z - 2a.
    The signs are split one by one, and a branch is dropped only on z3's ``unsat``.
    """
    if type(n) is not int or n < 3:
        raise Refused("a triplet needs three points")
    triplets = all_triplets(n)
    names = tuple(f"x{i}" for i in range(n))
    declared = "".join(f"(declare-const {name} Real)" for name in names)
    between = [(a, y, z) for a, y, z in triplets if y < a < z]

    def split(script: str, x: list[fmpq], depth: int) -> Iterator[list[fmpq]]:
        if depth == len(between):
            yield x
            return
        a, y, z = between[depth]
        for sign, relation in ((1, ">"), (-1, "<")):
            branch = f"{script}(assert ({relation} (+ x{y} x{z}) (* 2.0 x{a})))"
            found = x
            if not sign * (x[y] + x[z] - 2 * x[a]) > 0:
                answer, found = solver.check(branch, "integers", _EFFORT, names)
                if answer == "unsat":
                    continue
                if not (len(found) == n and _same_chamber(x, found, between[:depth])):
                    raise Refused("z3 did not decide a chamber")
                if not sign * (found[y] + found[z] - 2 * found[a]) > 0:
                    raise Refused("z3 gave a point outside its chamber")
            yield from split(branch, found, depth + 1)

    leaves = split(f"{declared}(assert (< {' '.join(names)}))", [fmpq(2**i) for i in range(n)], 0)
    return {
        tuple(int(abs(x[a] - x[y]) < abs(x[a] - x[z])) for a, y, z in triplets): x for x in leaves
    }


def _same_chamber(x: list[fmpq], found: list[fmpq], triplets: Sequence[Triplet]) -> bool:
    return all(s < t for s, t in combinations(found, 2)) and all(
        (x[y] + x[z] - 2 * x[a]) * (found[y] + found[z] - 2 * found[a]) > 0 for a, y, z in triplets
    )
