"""Points with functions and vectors: drawn at small sizes, then mended to meet the hypotheses."""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product

from mpmath import mp

from tests.differential.arithmetic import ONE, ZERO, Undefined, Unsure
from tests.differential.evaluator import Evaluator
from tests.differential.points import LONGEST
from tests.differential.sequences import UNNAMED, VECTORS, WITH_SEQUENCES, Function
from tests.differential.trees import (
    INT,
    OVER_ALL,
    PROPERTIES,
    REAL,
    RELATIONS,
    names,
    num,
    parts,
    read,
    substituted,
    var,
)

_INTEGERS = [-1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5]
POOLS = [
    [*map(Fraction, pool.split())]
    for pool in (
        "0 1",
        "1 -1",
        "0 1 -1 2 -3 1/2 -1/3 10",
        "1/10 1/4 1/3 1/2 1",
        "1 2 5 1/1000 30",
        "3 4",
    )
]
SLACKS = [ONE, Fraction(1, 4), Fraction(1, 10**15)]
# Sampling must tell whether these are convex, bounded and so on, so they bend only at -1, 0 and 1.
_OF_NUMBERS = (
    "0; 1; -1; x; x; -x; x/2; 2*x - 1; x + 1; x^2; x^2/2; -x^2; abs(x); -abs(x); max(x, 0)"
)
_OF_NUMBERS += "; min(x, 1); max(1 - x, 0); Ind(x > 0); Ind(x <= 0); Ind(x == 0); x^2/(1 + x^2)"
_OF_NUMBERS += "; min(abs(x), 1); -min(abs(x), 1); max(min(x, 1), -1); x*(x - 1)"
_OF_VECTORS = "0; 1; dot(x, x); dot(x, x)/2; dot(x, x)/2; -dot(x, x); dot(x, c); norm(x, 1)"
_TO_VECTORS = "c; x; x; 2*x; -x; 0*x"


def has_sequences(case):
    shaped = any(kind[0] in ("function", *VECTORS) for kind in case.kinds.values())
    return shaped or any(part[0] in WITH_SEQUENCES for part in parts(case.claim, *case.hypotheses))


class Tables:
    """A function is a table of random values, unless it is applied to all reals or vectors."""

    def __init__(self, case, rng):
        self.case, self.rng, self.work, self.values = case, rng, 0, {}
        self.integers = [name for name, kind in case.kinds.items() if kind == INT]
        self.unmended = {*self.integers}
        self.sizes = [h for h in case.hypotheses if names(h) <= {*self.integers}]
        self.formulas = {*_applied_everywhere(parts(case.claim, *case.hypotheses))}
        self.pool = POOLS[0]

    def keep(self, values):
        """Each point is drawn afresh."""

    def point(self):
        rng, kinds = self.rng, self.case.kinds
        for _ in range(30):
            self.values = {name: Fraction(rng.choice(_INTEGERS)) for name in self.integers}
            self.values[UNNAMED] = rng.choice([1, 2, 2, 3])
            if False not in map(self._evaluator().status, self.sizes):
                break
        for name in sorted(kinds.keys() - self.values.keys()):
            self.pool = rng.choice(POOLS)
            self.values[name] = self._drawn(kinds[name], name in self.formulas)
        for _ in range(3):
            for hypothesis in self.case.hypotheses:
                with suppress(Undefined, Unsure):
                    self._mend(hypothesis, {})
        return self.values, []

    def _evaluator(self):
        return Evaluator(self.case.kinds, self.values, longest=LONGEST, sampled={})

    def _value(self, tree, local, calls=None):
        evaluator = self._evaluator()
        try:
            return evaluator.value(tree, self.values | local)
        finally:
            self.work += evaluator.work // 4
            if calls is not None:
                calls += evaluator.calls

    def _drawn(self, kind, is_formula=False):
        if kind[0] == "function":
            return self._function(kind[1], kind[2:], is_formula)
        if kind[0] not in VECTORS:
            x = self.rng.choice(self.pool)
            return Fraction(round(x)) if kind == INT else x
        try:
            return tuple(self._drawn(REAL) for _ in range(self._evaluator().size(kind)))
        except Undefined:
            return None

    def _function(self, result, kinds, is_formula):
        rng, parameters = self.rng, tuple(f"x{k}" for k in range(len(kinds)))
        [name, kind] = rng.choice([*zip(parameters, kinds, strict=True)][-1 - is_formula :])
        wide = [each for each in (kind, result) if each[0] in VECTORS]
        size = len(self._drawn(wide[0]) or [0]) if wide else 1
        terms = {"x": var(name), "c": ("list", *map(num, range(1, size + 1)))}
        if result[0] in VECTORS and kind != result:
            formula = ("list", *map(num, self._drawn(result) or [0]))
        else:
            shapes = _TO_VECTORS if result in wide else _OF_VECTORS if wide else _OF_NUMBERS
            formula = substituted(read(rng.choice(shapes.split(";"))), terms)
        formula = ("floor", formula) if result == INT else formula
        if is_formula:
            return _shared(parameters, formula)
        places = [*map(Fraction, range(-1, 8) if len(kinds) == 1 else range(5))]
        listed = () if wide[:1] == [kind] or rng.random() < 0.2 else product(*[places] * len(kinds))
        return Function(parameters, formula, {args: self._drawn(result) for args in listed})

    def _mend(self, tree, local):
        op, *args = tree
        if op in ("and", "chain"):
            for arg in args:
                self._mend(arg, local)
        elif op == "forall" and ("oo",) not in parts(*args[2:]):
            for i in self._evaluator().indices(tree, self.values | local):
                self._mend(args[0], local | {args[1][1]: i})
        elif op == "implies" and self._value(args[0], local):
            self._mend(args[1], local)
        elif op == "or" and not self._value(tree, local):
            self._mend(self.rng.choice(args), local)
        elif op in RELATIONS and not self._value(tree, local):
            self._mend_comparison(tree, local)
        elif op in PROPERTIES or op == "all":
            free = sorted(names(tree) - local.keys() - self.unmended)
            for _ in range(4 if free else 0):
                if self._value(tree, local):
                    break
                name, self.pool = self.rng.choice(free), self.rng.choice(POOLS)
                self.values[name] = self._drawn(self.case.kinds[name], name in self.formulas)

    def _mend_comparison(self, tree, local):
        """Sets one side to the other if it can, and else tries other values for what they read."""
        op, left, right = tree
        sign = {"<": -1, "<=": -1, "==": 0}.get(op, 1)
        slack = self.rng.choice(SLACKS + [ZERO] * 3 * (op in ("<=", ">=")))
        for side, other, way in ((left, right, sign), (right, left, -sign)):
            if side[0] in ("var", "call") and (cells := self._cells(side, local)):
                if side[0] == "call" and cells[-1][0] != side[1][1]:
                    continue
                target = rational(self._value(other, local))
                return self._put(
                    cells[-1], target if type(target) is tuple else target + way * slack
                )
        if left[0] == "coordinate" and left[1][0] == "var" and left[1][1] not in local:
            vector, place = [*self._value(left[1], local)], self._value(left[2], local)
            vector[int(place) - 1] = rational(self._value(right, local)) + sign * slack
            return self._put((left[1][1], None), tuple(vector))
        cells = self._cells(tree, local)
        for _ in range(8 if cells else 0):
            cell, self.pool = self.rng.choice(cells), self.rng.choice(POOLS)
            self._put(cell, drawn := self._drawn(self._kind(cell)))
            if op == "==" and drawn and self._kind(cell) != INT:
                self._solve(("-", left, right), cell, drawn, local)
            if self._value(tree, local):
                break
        return None

    def _solve(self, gap, cell, start, local):
        """Scales the cell, as if `gap` were linear in the factor."""
        heights, times = [], self._evaluator().apply
        for factor in (ONE, 2 * ONE):
            self._put(cell, times("*", [factor, start]))
            heights.append(rational(self._value(gap, local)))
        if type(heights[0]) is Fraction and heights[0] != heights[1]:
            factor = (1 - heights[0] / (heights[1] - heights[0])).limit_denominator(10**18)
            self._put(cell, rational(times("*", [factor, start])))

    def _cells(self, tree, local):
        """The variables and the entries of tables that `tree` reads, and that may change."""
        self._value(tree, local, calls := [])
        free = sorted(names(tree) - local.keys() - self.unmended)
        plain = [(name, None) for name in free if self.case.kinds[name][0] != "function"]
        return plain + [call for call in calls if call[0] not in self.formulas]

    def _kind(self, cell):
        return self.case.kinds[cell[0]] if cell[1] is None else self.case.kinds[cell[0]][1]

    def _put(self, cell, value):
        (name, args), kind = cell, self._kind(cell)
        if kind[0] in VECTORS and type(value) is not tuple:
            value = (ZERO,) * self._evaluator().size(kind)
        value = Fraction(round(value)) if kind == INT else value
        if args is None:
            self.values[name] = value
        else:
            self.values[name].table[args] = value


_shared = cache(Function)
"""One object for a formula, so that what sampling found of it is found again."""


def rational(x):
    if type(x) is tuple:
        return tuple(map(rational, x))
    if not 1e-100 < abs(x) < 1e100 and x:
        raise Unsure("a number of extreme size")
    return x if type(x) is Fraction else Fraction(mp.nstr(x, 25))


def _applied_everywhere(trees):
    for op, *args in trees:
        if op in PROPERTIES:
            yield from names(args[0])
        elif op in OVER_ALL or (op in ("forall", "exists") and ("oo",) in parts(*args[2:])):
            calls = (part for part in parts(args[0]) if part[0] == "call")
            yield from (call[1][1] for call in calls if args[1][1] in names(*call[2:]))
