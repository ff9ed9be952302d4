"""The exact Rademacher average of a small finite class, as a formula."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from pacproof.proofs.model.errors import TheoremError
from pacproof.syntax.formula import Formula

__all__ = ["rademacher_average"]

_MAX_POINTS = 12


def rademacher_average(*members: Sequence[str | int | Fraction]) -> str:
    """The mean, over all choices of signs, of the largest signed sum of a member's values.

    A member lists its values on the sample, as numbers or formulas. The mean is not divided by
    the size of the sample.

    >>> rademacher_average([0], ["a"])
    '(Sum(max((2*s1 - 1)*(0), (2*s1 - 1)*(a)), (s1, 0, 1))/2)'
    """
    rows = [_values(member) for member in members]
    sizes = {len(row) for row in rows}
    if len(sizes) != 1 or 0 in sizes:
        raise TheoremError("a class needs one or more members, with equally many values each")
    (size,) = sizes
    if size > _MAX_POINTS:
        raise TheoremError(f"an exact average takes at most {_MAX_POINTS} points, not {size}")
    # An index must not capture a name in one of the values.
    stem = "s"
    while any(f"{stem}{i + 1}" in value for row in rows for value in row for i in range(size)):
        stem += "s"
    indices = [f"{stem}{i + 1}" for i in range(size)]
    sums = [
        " + ".join(f"(2*{index} - 1)*({value})" for index, value in zip(indices, row, strict=True))
        for row in rows
    ]
    total = f"max({', '.join(sums)})" if len(sums) > 1 else sums[0]
    for index in indices:
        total = f"Sum({total}, ({index}, 0, 1))"
    return f"({total}/{2**size})"


def _values(member: object) -> list[str]:
    if isinstance(member, str) or not isinstance(member, Sequence):
        raise TheoremError(f"a member of a class is a list of its values, not {member!r}")
    for value in member:
        if isinstance(value, bool) or not isinstance(value, str | int | Fraction):
            raise TheoremError(f'a value is an integer, a Fraction or text like "1/3": {value!r}')
    return [str(Formula(value)) for value in member]
