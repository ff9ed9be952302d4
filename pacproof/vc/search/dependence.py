"""No k points are shattered, for a class given by one comparison: a cover by linear dependences.

Write the comparison as f(x, w) = φ0(x) + Σ g_c(w) φ_c(x) against 0. With more points than
features φ_c, some point's features depend on the earlier points', so Σ λ_i f(x_i, w) = s for all w,
where the λ_i and s are minors (Dudley 1978). Their signs name a labeling that is impossible. The
kernel checks each identity, each part, and that the parts cover all configurations.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from flint import fmpq, fmpq_mat

from pacproof.kernel import Fact
from pacproof.kernel.arithmetic import arithmetic, ring
from pacproof.kernel.normal_form import Monomial, expansion, normal
from pacproof.logic import ops
from pacproof.logic.term import ONE, SIGNS, ZERO, Term, add, conjunction, eq, implies, mul, num
from pacproof.vc.certificates.formula_classes import Labeling, Parametric, labelings

_EFFORT = 20_000_000


def by_dependence(family: Parametric, k: int) -> Fact | None:
    """That no k points are shattered, or None if this argument does not apply."""
    if family.member.op is not ops.REL or family.member.value in ("==", "!="):
        return None
    cover = _Cover(family, k)
    if k <= len(cover.features):
        return None
    columns = range(len(cover.features))
    parts = [
        part
        for rank in range(len(columns) + 1)
        for chosen in combinations(columns, rank)
        for part in cover.parts(chosen)
    ]
    claim = family.never_all(cover.places, labelings(k))
    return arithmetic(claim, parts, opaque=list(cover.opaque), engine="integers", effort=_EFFORT)


class _Cover:
    def __init__(self, family: Parametric, k: int) -> None:
        self.family, self.places = family, family.any_points(k)
        self.offset, self.weights, self.features = _separated(family)
        self.opaque: dict[Term, None] = {}

    def parts(self, columns: Sequence[int]) -> Iterator[Fact]:
        """Where the first points have a nonzero minor in `columns`, and one more adds no rank."""
        rank = len(columns)
        rows, basis = range(rank + 1), [self.features[c] for c in columns]
        minors = [self._minor([j for j in rows if j != i], basis) for i in rows]
        parity = [(-1) ** (rank + i) for i in rows]
        total = self._minor(rows, [*basis, self.offset])
        # Each is a minor of the next rank, up to the sign that puts its columns in order.
        wider = {
            c: self._minor(rows, [self.features[j] for j in sorted([*columns, c])])
            for c in range(len(self.features))
            if c not in columns
        }
        flat = [eq(minor, 0) for minor in wider.values()]
        for *signs, turn in product((1, -1), repeat=rank + 2):
            # With turn*s <= 0, no f can have the sign of turn*λ at every point. If s is 0 that
            # takes a strict inequality at the last point, whose λ is not 0.
            sides = [turn * parity[i] * signs[i] for i in rows]
            labeling = self._labeling(sides)
            strict = bool(labeling[rank]) != (0 in SIGNS[self.family.member.value])
            if self.offset is ZERO and not strict:
                continue
            part = conjunction(
                *flat,
                *(sign * minor >= 0 for sign, minor in zip(signs[:-1], minors, strict=False)),
                signs[-1] * minors[-1] > 0,
                turn * total <= 0 if strict else turn * total < 0,
            )
            unknowns = self.family.unknowns(labeling)
            values = [
                [self.family.at(side, place, unknowns) for side in self.family.member.args]
                for place in self.places
            ]
            weights = [self.family.at(g, self.family.point, unknowns) for g in self.weights]
            identity = ring(
                add(*(mul(parity[i], minors[i], values[i][0] - values[i][1]) for i in rows)),
                add(
                    total,
                    *(
                        mul((-1) ** sum(j > c for j in columns), weights[c], wider[c])
                        for c in wider
                    ),
                ),
            )
            hidden = [*minors, total, *wider.values(), *(x for pair in values for x in pair)]
            self.opaque.update(dict.fromkeys(hidden))
            claim = implies(part, self.family.never_all(self.places, [labeling]))
            yield arithmetic(claim, [identity], opaque=hidden, effort=_EFFORT)

    def _labeling(self, sides: Sequence[int]) -> Labeling:
        """The labels that put f on these sides of 0 at the first points."""
        inside = SIGNS[self.family.member.value]
        return (*(int(side in inside) for side in sides), *[0] * (len(self.places) - len(sides)))

    def _minor(self, rows: Sequence[int], features: Sequence[Term]) -> Term:
        if not rows:
            return ONE
        *rest, last = features
        if last is ZERO:
            return ZERO
        return add(
            *(
                mul(
                    (-1) ** (len(rest) + position),
                    self.family.at(last, self.places[i], self.family.parameters),
                    self._minor([j for j in rows if j != i], rest),
                )
                for position, i in enumerate(rows)
            )
        )


def _separated(family: Parametric) -> tuple[Term, list[Term], list[Term]]:
    """φ0, the g_c and the φ_c, with as few features as there can be."""
    left, right = family.member.args
    table: dict[Monomial, dict[Monomial, fmpq]] = {}
    for monomial, value in _expanded(left - right).items():
        of_point = tuple(pair for pair in monomial if pair[0] in family.point)
        of_parameters = tuple(pair for pair in monomial if pair[0] not in family.point)
        table.setdefault(of_parameters, {})[of_point] = value
    offset = _polynomial(table.pop((), {}))
    columns = list(dict.fromkeys(monomial for row in table.values() for monomial in row))
    if not columns:
        return offset, [], []
    reduced, rank = fmpq_mat([[row.get(m, 0) for m in columns] for row in table.values()]).rref()
    rows = [{m: reduced[i, j] for j, m in enumerate(columns) if reduced[i, j]} for i in range(rank)]
    pivots = [next(iter(row)) for row in rows]
    weights = [_polynomial({w: row[m] for w, row in table.items() if m in row}) for m in pivots]
    return offset, weights, [_polynomial(row) for row in rows]


def _expanded(term: Term) -> dict[Monomial, fmpq]:
    form = normal(term)
    result: dict[Monomial, fmpq] = {(): form.coefficient}
    for factor in (base for base, power in form.factors for _ in range(power)):
        earlier, result = result, {}
        for (a, x), (b, y) in product(earlier.items(), expansion(factor).items()):
            powers = dict(a)
            for atom, k in b:
                powers[atom] = powers.get(atom, 0) + k
            monomial = tuple(sorted(powers.items(), key=lambda pair: pair[0].key))
            result[monomial] = result.get(monomial, fmpq(0)) + x * y
    return {monomial: value for monomial, value in result.items() if value}


def _polynomial(coefficients: dict[Monomial, fmpq]) -> Term:
    return add(*(mul(num(c), *(x**k for x, k in m)) for m, c in coefficients.items()))
