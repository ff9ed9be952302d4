"""Exact positive semidefinite solutions of linear equations, from an SDP solver's rough ones.

A tight inequality has only singular solutions, which rounding would push out of the cone. So their
common kernel is recognised as rational and removed, until there is room to round.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import sqrt
from typing import Any, TypeAlias

import clarabel
import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly
from scipy import linalg, sparse

from pacproof.kernel import Refused, require
from pacproof.search import budgets

Image: TypeAlias = Callable[[fmpq_mpoly], Mapping[Hashable, fmpq]]
"""A linear map. Two polynomials with one image count as equal."""
Square: TypeAlias = tuple[fmpq, fmpq_mpoly]
"""A positive multiple of the square of a polynomial."""
_Array: TypeAlias = Any

_ROOM, _NOISE = 1e-7, 1e-10
"""The least eigenvalue that survives rounding, and the size below which all are alike."""


@dataclass(frozen=True)
class Block:
    """`weight` times a sum of squares of combinations of `basis`."""

    weight: fmpq_mpoly
    basis: tuple[fmpq_mpoly, ...]

    @property
    def entries(self) -> list[tuple[int, int]]:
        """The upper triangle of its Gram matrix, in the solver's order."""
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]


def cost(blocks: Sequence[Block]) -> int:
    """About the solver's work on them, for one of its iterations."""
    return sum(len(block.entries) for block in blocks) ** 2 * 20 + sum(
        len(block.entries) ** 3 for block in blocks
    )


def squares(
    target: fmpq_mpoly, blocks: Sequence[Block], image: Image, tick: Callable[[], None]
) -> list[list[Square]]:
    """For each block its squares, such that all of them, weighted, have the image of `target`."""
    for _ in range(budgets.FACES):
        tick()
        system = _System(target, blocks, image)
        room, grams = system.solved()
        if room > _ROOM:
            exact = system.rounded(grams, room)
            return [list(_pivoted(b.basis, gram)) for b, gram in zip(blocks, exact, strict=True)]
        require(room > -100 * _ROOM, "it is no sum of such squares")
        blocks = _on_face(blocks, grams)
    raise Refused("no room to round")


class _System:
    """One unknown for each entry of each block, and one equation for each part of the image."""

    def __init__(self, target: fmpq_mpoly, blocks: Sequence[Block], image: Image) -> None:
        self.blocks = blocks
        self.columns = [
            image((1 if i == j else 2) * block.weight * block.basis[i] * block.basis[j])
            for block in blocks
            for i, j in block.entries
        ]
        self.wanted = image(target)
        keys = dict.fromkeys(key for column in self.columns for key in column)
        require(bool(keys) and self.wanted.keys() <= keys.keys(), "a term is out of reach")
        self.keys, rows = list(keys), {key: row for row, key in enumerate(keys)}
        self.matrix = np.zeros((len(rows), len(self.columns)))
        for place, column in enumerate(self.columns):
            for key, value in column.items():
                self.matrix[rows[key], place] = float(value)
        self.scale = max(map(abs, self.wanted.values()), default=fmpq(1))
        self.right = np.array([float(self.wanted.get(key, fmpq(0)) / self.scale) for key in keys])
        self.rows = _independent(self.matrix.T)

    def solved(self) -> tuple[float, list[_Array]]:
        """The greatest least eigenvalue, and the Gram matrices that have it, over `scale`."""
        diagonal = np.array([i == j for block in self.blocks for i, j in block.entries])
        count, stretch = len(diagonal), np.where(diagonal, 1, sqrt(2))
        constraints = sparse.block_array(
            [
                [sparse.csc_array(self.matrix[self.rows]), None],
                [None, sparse.csc_array([[1.0]])],
                [sparse.diags_array(-stretch), sparse.csc_array(1.0 * diagonal[:, None])],
            ]
        )
        cones = [clarabel.ZeroConeT(len(self.rows)), clarabel.NonnegativeConeT(1)]
        cones += [clarabel.PSDTriangleConeT(len(b.basis)) for b in self.blocks if b.basis]
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads, settings.max_iter = False, 1, 50
        settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = _NOISE
        solution = clarabel.DefaultSolver(
            sparse.csc_matrix((count + 1, count + 1)),
            np.append(np.zeros(count), -1),
            sparse.csc_matrix(constraints),
            np.concatenate([self.right[self.rows], [1], np.zeros(count)]),
            cones,
            settings,
        ).solve()
        *values, room = solution.x
        error = np.abs(self.matrix @ values - self.right).max()
        require(bool(np.isfinite(room) and error < 1e-6), "the equations have no solution")
        return room, [np.array(gram) for gram in self._matrices(values)]

    def _matrices(self, values: Sequence[Any]) -> Iterator[list[list[Any]]]:
        source = iter(values)
        for block in self.blocks:
            upper, size = dict(zip(block.entries, source, strict=False)), range(len(block.basis))
            yield [[upper[min(i, j), max(i, j)] for j in size] for i in size]

    def rounded(self, grams: Sequence[_Array], room: float) -> list[list[list[fmpq]]]:
        """Short fractions for most entries, and for the others what the equations then leave."""
        pairs = zip(self.blocks, grams, strict=True)
        rough = [gram[entry] for block, gram in pairs for entry in block.entries]
        keys, pivots = [self.keys[row] for row in self.rows], _independent(self.matrix[self.rows])
        require(len(keys) == len(pivots), "the equations are ill conditioned")
        square = fmpq_mat([[self.columns[p].get(key, 0) for p in pivots] for key in keys])
        for digits in range(12):
            unit = fmpq(1, 10**digits)
            values = [round(float(self.scale) * x * 10**digits) * unit for x in rough]
            left = dict(self.wanted)
            for value, column in zip(values, self.columns, strict=True):
                for key in column if value else ():
                    left[key] = left.get(key, 0) - value * column[key]
            changes = square.solve(fmpq_mat([[left.get(key, 0)] for key in keys])).entries()
            for pivot, change in zip(pivots, changes, strict=True):
                values[pivot] += change
            near = self._matrices([float(value / self.scale) for value in values])
            if all(np.linalg.eigvalsh(gram)[0] > room / 100 for gram in near if gram):
                return list(self._matrices(values))
        raise Refused("rounding leaves the cone")


def _independent(matrix: _Array) -> list[int]:
    """Columns that span the others, and are as far from dependent as is easily had."""
    triangle, order = linalg.qr(matrix, mode="r", pivoting=True)
    sizes = np.abs(np.diag(triangle))
    return [int(column) for column in order[: np.count_nonzero(sizes > 1e-9 * sizes[0])]]


def _on_face(blocks: Sequence[Block], grams: Sequence[_Array]) -> list[Block]:
    """The blocks without what the matrices send to 0, which is all below the widest gap."""
    spectra = [np.linalg.eigh(gram) if gram.size else (gram, gram) for gram in grams]
    sizes = sorted({1.0, *(max(float(v), _NOISE) for values, _ in spectra for v in values)})
    gaps = [(b / a, a) for a, b in pairwise(sizes) if a < 1e-4]
    require(bool(gaps), "no eigenvalue is small")
    _, small = max(gaps)
    return [
        _without(block, vectors[:, values <= small].T) if block.basis else block
        for block, (values, vectors) in zip(blocks, spectra, strict=True)
    ]


def _without(block: Block, kernel: _Array) -> Block:
    if not kernel.size:
        return block
    pivots = _independent(kernel)
    echelon = np.linalg.solve(kernel[:, pivots], kernel)
    basis = []
    for j in (j for j in range(len(block.basis)) if j not in pivots):
        weights = (_fraction(float(value)) for value in echelon[:, j])
        rest = (weight * block.basis[p] for weight, p in zip(weights, pivots, strict=True))
        basis.append(block.basis[j] - sum(rest, 0 * block.weight))
    return Block(block.weight, tuple(basis))


def _fraction(value: float) -> fmpq:
    """The one that is nearest for the length of its denominator."""
    near = (Fraction(value).limit_denominator(2**k) for k in range(14))
    best = min(near, key=lambda q: max(abs(q - value), _NOISE) * q.denominator**2.5)
    return fmpq(best.numerator, best.denominator)


def _pivoted(basis: Sequence[fmpq_mpoly], gram: list[list[fmpq]]) -> Iterator[Square]:
    """Completes the squares one at a time."""
    while gram:
        (pivot, *row), (first, *basis) = gram[0], basis
        require(pivot > 0, "not positive definite")
        yield (
            pivot,
            first + sum((c / pivot * b for c, b in zip(row, basis, strict=True)), 0 * first),
        )
        gram = [
            [entry - own * other / pivot for entry, other in zip(line, row, strict=True)]
            for own, *line in gram[1:]
        ]
