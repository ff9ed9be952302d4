"""Small probability spaces: drawn with the stated independence, then mended to meet the rest."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from tests.differential.arithmetic import ONE, ZERO, Undefined, Unsure
from tests.differential.points import LONGEST
from tests.differential.probability.coupling import coupled
from tests.differential.probability.laws import Finite
from tests.differential.probability.meaning import (
    RARE,
    Probable,
    Rows,
    is_random,
    member_kind,
    random_name,
)
from tests.differential.sequences import FIXED, UNNAMED
from tests.differential.tables import POOLS, SLACKS, Tables, rational
from tests.differential.trees import (
    INT,
    OF_ITEMS,
    OVER_ALL,
    OVER_RANGES,
    REAL,
    RELATIONS,
    children,
    names,
    parts,
)

_MASSES = [
    [*map(Fraction, masses.split())]
    for masses in ("1", "1/2 1/2", "1/2 1/2", "1/4 3/4", "2/3 1/3", "1/20 19/20", "1/4 1/4 1/2")
]
_HUGE = (10**9, 10**18, 10**18, 10**30, 10**30)
"""At a rare outcome, these leave a variable without a fourth, a second or a first moment."""


class _Drawn(Rows):
    def __init__(self, weights, models):
        super().__init__((weight, {}) for weight in weights)
        self.models, self.heavy = models, 10**5 if models.huge else None

    def fill(self, cell, evaluator):
        """Any function of the outcome, as a learner's choice is."""
        if evaluator.law(cell) is None:
            self.put(cell, self.models.any_values(cell, len(self)))

    def put(self, cell, column):
        for (_, row), value in zip(self, column, strict=True):
            row[cell] = value

    def column(self, cell):
        return [row[cell] for _, row in self]


class Models(Tables):
    def __init__(self, case, rng):
        random = {name for name, kind in case.kinds.items() if kind[0] not in FIXED}
        fixed = {name: kind for name, kind in case.kinds.items() if name not in random}
        given = tuple(h for h in case.hypotheses if not names(h) & random)
        super().__init__(replace(case, kinds=fixed, hypotheses=given), rng)
        self.whole, self.kinds, self.rows, self.huge = case, case.kinds, Rows(), False
        self.formulas |= Tables(case, rng).formulas
        self.rest = [h for h in case.hypotheses if names(h) & random]
        self.unmended |= random
        self.parameters = names(*(case.kinds[name] for name in random))
        self.labels = {}
        """For each cell, which of its values it has at each outcome."""

    def point(self):
        rng, self.rows = self.rng, Rows()
        largest, self.huge = (
            rng.choice([2, 2, 3, 3, 3, 4, 5]),
            rng.random() < 0.2 and rng.choice(_HUGE),
        )
        for _ in range(6):
            super().point()
            if all(self.values[name] <= largest for name in self.integers):
                break
        if rng.random() < 0.3:  # only such coins can be sums of digits
            biases = (name for name in self.parameters if self.kinds[name] == REAL)
            self.values |= dict.fromkeys(biases, Fraction(1, rng.choice([2, 2, 3])))
        self._draw_outcomes()
        for _ in range(3):
            mended = [self._mended(hypothesis) for hypothesis in self.rest]
            if not any(mended):
                break
        self.work += 100
        return self.values, self.rows

    def any_values(self, cell, count):
        kind, self.pool = member_kind(self.kinds[cell[0]]), self.rng.choice(POOLS)
        if kind in (("event",), ("random", INT)):
            pool = [0, 1] if kind == ("event",) else self.rng.choice([[1, 2], [1, 2, 3], [0, 1, 2]])
            return [Fraction(self.rng.choice(pool)) for _ in range(count)]
        if kind == ("random",) and count == 3 and self.rng.random() < 0.5:
            # Even and odd functions of one digit are uncorrelated, and not independent.
            return [*map(Fraction, self.rng.choice([(-1, 0, 1), (1, 0, 1)]))]
        for _ in range(3):
            values = [self._drawn(kind[1] if kind[1:] else REAL) for _ in range(count)]
            if len({*values}) > 1:
                break
        if None in values:
            raise Unsure("a dimension that is not positive")
        return values

    def _evaluator(self):
        return Probable(self.kinds, self.values, self.rows, LONGEST, sampled={})

    def _value(self, tree, local, calls=None):
        return self._evaluated(lambda evaluator, at: evaluator.value(tree, at), local, calls)

    def _evaluated(self, find, local, calls=None):
        evaluator = self._evaluator()
        try:
            return find(evaluator, evaluator.values | local)
        finally:
            self.work += evaluator.work // 2
            if calls is not None:
                calls += evaluator.calls

    def _read(self, tree, at, evaluator, constraints):
        """The cells that `tree` names, whatever guards them. Adds what it says is independent."""
        with suppress(Undefined, Unsure):
            if random_name(tree, self.kinds):
                if tree[0] == "var" or not any(is_random(x, self.kinds) for x in tree[2:]):
                    return {evaluator.cell(tree, at): None}
                places = [(index, at) for index in tree[2:]]
            elif tree[0] in OF_ITEMS:
                places = [place for item in tree[1:] for place in evaluator.members(item, at)]
                constraints.append([self._read(*place, evaluator, []) for place in places])
            elif tree[0] in (*OVER_RANGES, "each"):
                places = evaluator.members(("each", *tree[1:]), at)
            elif tree[0] in (*OVER_ALL, "Integral"):
                places = [(tree[1], at | {tree[2][1]: ONE})]
            elif tree[0] == "implies" and not names(tree[1]) & self.unmended - {*self.integers}:
                places = [(tree[2], at)] * bool(evaluator.value(tree[1], at))
            else:
                places = [(child, at) for child in children(tree) if child[0] != "arrow"]
                places = places[tree[0] == "call" :]
            return {x: None for place in places for x in self._read(*place, evaluator, constraints)}
        return {}

    def _draw_outcomes(self):
        rng, evaluator, constraints = self.rng, self._evaluator(), []
        cells = self._read(self.whole.claim, evaluator.values, evaluator, [])
        for hypothesis in self.rest:
            cells |= self._read(hypothesis, evaluator.values, evaluator, constraints)
        bound = {cell for sets in constraints for each in sets for cell in each}
        named, free = {}, []
        for cell in cells:
            with suppress(Undefined):
                if (declared := evaluator.law(cell)) is None:
                    free.append(cell)
                elif type(declared) is Finite and type(declared.points[0][0]) is Fraction:
                    named[cell] = rng.sample(declared.points, len(declared.points))
        # The rest are listed when they are first read.
        share = 1 if self.huge else 0.6
        free = [x for k, x in enumerate(free) if x in bound or not k or rng.random() < share]
        masses = {cell: [mass for mass, _ in points] for cell, points in named.items()}
        bases = [q for q in (2, 2, 3) if all(m * q % 1 == 0 for x in masses.values() for m in x)]
        base = None if self.huge else rng.choice([None, *bases])
        alike = names(*(part for part in parts(*self.rest) if part[0] == "iid"))
        laws = {}
        for cell in free:
            key = cell[0] if cell[0] in alike else cell
            laws[key] = laws.get(key) or self._any_law(cell, base)
            named[cell], masses[cell] = laws[key], [mass for mass, _ in laws[key]]
        weights, self.labels = coupled(rng, masses, constraints, base)
        self.rows = _Drawn(weights, self)
        for cell in free:  # a constant is independent of everything
            self.labels.setdefault(cell, [0] * len(weights))
        for cell, labels in self.labels.items():
            self.rows.put(cell, [named[cell][k][1] for k in labels])

    def _any_law(self, cell, base):
        masses = [Fraction(1, base)] * base if base else self.rng.choice(_MASSES)
        if self.huge and self._scales(cell) and self.rng.random() < 0.85:
            [usual], huge = self.any_values(cell, 1), self.huge * self.rng.choice([ONE, -ONE])
            rare = (huge,) * len(usual) if type(usual) is tuple else huge
            return [(RARE, rare), (1 - RARE, usual)]
        return [*zip(masses, self.any_values(cell, len(masses)), strict=True)]

    def _is_free(self, cell):
        return member_kind(self.kinds[cell[0]])[0] in ("random", "event")

    def _scales(self, cell):
        kind = member_kind(self.kinds[cell[0]])
        return kind[0] == "random" and kind[1:] != (INT,)

    def _holds(self, tree, local):
        return self._value(("surely", tree), local)

    def _mended(self, tree, local=None):
        """Whether something had to change."""
        local, (op, *args) = local or {}, tree
        with suppress(Undefined, Unsure):
            if op in ("and", "chain"):
                return any([self._mended(arg, local) for arg in args])  # noqa: C419
            if op == "forall":
                indices = self._evaluated(lambda e, at: e.members(("each", *args), at), local)
                name = args[1][1]
                return any([self._mended(x, local | {name: at[name]}) for x, at in indices])  # noqa: C419
            if op == "implies" and not is_random(args[0], self.kinds):
                return self._value(args[0], local) and self._mended(args[1], local)
            if op == "independent" or self._holds(tree, local):
                return False
            cells = self._evaluated(lambda e, at: self._read(tree, at, e, []), local)
            cells = [cell for cell in cells if self._is_free(cell) and cell in self.rows[0][1]]
            if op == "iid":
                self._make_alike(cells)
            elif not (op in RELATIONS and self._compared(tree, local, cells)):
                self._redraw(tree, local, cells)
        return True

    def _make_alike(self, cells):
        for first, cell in pairwise(cell for cell in cells if cell in self.labels):
            values = dict(zip(self.labels[first], self.rows.column(first), strict=True))
            if first[0] == cell[0] and values.keys() >= {*self.labels[cell]}:
                self.rows.put(cell, [values[k] for k in self.labels[cell]])

    def _compared(self, tree, local, cells):
        """Whether it could be met by setting a side to the other, or by shrinking."""
        op, left, right = tree
        sign = {"<": -1, "<=": -1, "==": 0}.get(op, 1)
        slack = self.rng.choice(SLACKS + [ZERO] * 9 * (op in ("<=", ">=")))
        sides = self.rng.sample([(left, right, sign * slack), (right, left, -sign * slack)], 2)
        # Under a forall, one number cannot be made equal to each member's.
        for side, other, margin in sorted(sides, key=lambda x: bool(local) and x[0][0] == "var"):
            if self._set(side, other, margin, tree, local):
                return True
        cells = [cell for cell in cells if self._scales(cell)]
        for _ in range(5 if cells and sign else 0):
            for cell in cells:
                halves = (
                    self._evaluator().apply("/", [x, 2 * ONE]) for x in self.rows.column(cell)
                )
                self.rows.put(cell, [*halves])
            if self._holds(tree, local):
                return True
        return False

    def _set(self, side, other, margin, tree, local):
        """Where `tree` fails, moves a cell, its mean, a variable or an entry of a function."""
        shifts = side[0] in ("Mean", "Mean|")
        target = side[1] if shifts else side
        random = random_name(target, self.kinds)
        if target[0] not in ("var", "call") or (shifts and not random):
            return False
        name = target[1] if target[0] == "var" else target[1][1]
        if not random and (self.huge or name in {*local, *self.unmended, *self.parameters}):
            return False
        if name in self.formulas and not random:
            return False

        def changes(evaluator, at):
            def change():
                row, cell = evaluator.row(), evaluator.cell(target, at)
                if evaluator.value(tree, at):
                    return None
                goal = evaluator.value(other, at)
                if shifts:
                    gap = evaluator.apply("-", [goal, evaluator.value(side, at)])
                    goal = evaluator.apply("+", [evaluator.value(target, at), gap])
                goal = rational(goal)
                return row, cell, goal if type(goal) is tuple else goal + margin

            return [found for _, found, _ in evaluator.space.atoms(change) if found]

        found = self._evaluated(changes, local)
        if random and not all(self._is_free(cell) for _, cell, _ in found):
            return False
        if not random and tree[0] != "==":  # the last one stays, and must serve every outcome
            below = (tree[0][0] == "<") == (side is tree[1])
            found.sort(key=lambda change: change[2], reverse=below)
        for row, cell, value in found:
            if not random:
                self._put((name, cell[1] or None), value)
            elif type(value) is tuple or type(self.rows[row][1][cell]) is not tuple:
                self.rows[row][1][cell] = value if self._scales(cell) else Fraction(round(value))
            else:
                self.rows[row][1][cell] = (ZERO,) * len(self.rows[row][1][cell])
        return True

    def _redraw(self, tree, local, cells):
        """Other values for a cell, on the same events; or for a real variable."""
        reals = names(tree) - local.keys() - self.unmended - self.parameters - {UNNAMED}
        reals = [name for name in sorted(reals) if self.kinds[name] == REAL and not local]
        for _ in range(4 if cells or reals else 0):
            if (pick := self.rng.choice(cells + reals)) in reals:
                self.pool = self.rng.choice(POOLS)
                self.values[pick] = self._drawn(REAL)
            else:
                labels = self.labels.get(pick, range(len(self.rows)))
                values = self.any_values(pick, max(labels) + 1)
                self.rows.put(pick, [values[k] for k in labels])
            if self._holds(tree, local):
                break
