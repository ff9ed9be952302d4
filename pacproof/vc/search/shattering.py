"""Are these triplets shattered? Choose the search, and have the kernel check what it finds."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from flint import fmpq

from pacproof.kernel import Refused
from pacproof.vc.certificates.triplets import (
    Space,
    Triplet,
    check_cycle,
    check_forest,
    check_shattered,
)
from pacproof.vc.reading import TripletError, read_file
from pacproof.vc.search.answer import Shattering
from pacproof.vc.search.labelings import settle
from pacproof.vc.search.metric import find_cycle


def shatter(
    triplets: Iterable[Sequence[Hashable]] | str | os.PathLike[str],
    dim: int | None = None,
    p: int | str | Fraction | None = None,
    *,
    timeout: float = 10.0,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Shattering:
    """Whether every labeling of the (anchor, y, z) `triplets`, or of a CSV file's, is realised.

    Any metric is allowed, or with `dim` ℓp in that dimension, where p is 2 unless given. There the
    search has `timeout` seconds and `jobs` processes, and tells `progress` how many labelings of
    how many it has realised.

    >>> shatter([("a", "b", "c"), ("b", "a", "c")], dim=1).shattered
    True
    >>> shatter([("a", "b", "c"), ("a", "c", "b")]).labeling
    (0, 0)
    """
    space = space_of(dim, p)
    if not 0 < timeout < 1e6 or (jobs is not None and jobs < 1):
        raise ValueError("timeout and jobs must be positive, and timeout below a million")
    if isinstance(triplets, str | os.PathLike):
        with open(triplets, "rb") as file:
            triplets = read_file(file).triplets
    points, numbered = _numbered(triplets)
    answer = partial(Shattering, space, points, numbered)
    if cyclic := find_cycle(numbered):
        check_cycle(numbered, *cyclic)
        return answer(False, "cycle", *cyclic)
    if space.dim is None:
        check_forest(numbered)
        return answer(True, "forest")
    if not numbered:
        return answer(True, "embeddings", embeddings={(): ()})
    found = settle(space, numbered, timeout, jobs, progress)
    if found.clash:
        labeling = tuple(found.clash.get(i, 1) for i in range(len(numbered)))
        return answer(False, "z3", labeling, tuple(found.clash))
    if len(found.embeddings) < 1 << len(numbered):
        stuck = min(found.stuck, default=None)
        return answer(None, "none", embeddings=found.embeddings, stuck=stuck, late=found.late)
    check_shattered(space, numbered, found.embeddings.get)
    return answer(True, "embeddings", embeddings=found.embeddings)


def space_of(dim: int | None, p: int | str | Fraction | None) -> Space:
    """The space that a user's options name, or ValueError."""
    if dim is None and p is not None:
        raise ValueError("p needs a dimension: without one, any metric is allowed")
    try:
        # An exponent such as 1e999999999 would take for ever to expand.
        if isinstance(p, float) or "e" in str(p or "").lower():
            raise ValueError
        exact = Fraction(2 if p is None else p)
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"p must be an integer or a fraction such as '1/2', not {p!r}") from None
    try:
        return Space(dim, fmpq(exact.numerator, exact.denominator))
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


def _numbered(
    triplets: Iterable[Sequence[Hashable]],
) -> tuple[tuple[Hashable, ...], tuple[Triplet, ...]]:
    numbers: dict[Hashable, int] = {}
    numbered = []
    for triplet in triplets:
        if len(triplet) != 3 or len(set(triplet)) != 3:
            raise TripletError(f"{triplet!r} is not three distinct points")
        a, y, z = (numbers.setdefault(point, len(numbers)) for point in triplet)
        numbered.append((a, y, z))
    return tuple(numbers), tuple(numbered)
