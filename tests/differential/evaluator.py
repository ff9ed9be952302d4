"""What a formula means at one point, written from docs/formulas.md and not from pacproof's code."""

import operator
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from mpmath import mp

from tests.differential.arithmetic import ONE, ZERO, Undefined, Unsure, real, whole
from tests.differential.closed_forms import MEANS, TOTALS, look_up
from tests.differential.sequences import FIXED, WITH_SEQUENCES, Sequences
from tests.differential.trees import RELATIONS, children, matches, names, parts, read

_TESTS = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt
_COMPARE = dict(zip(RELATIONS, _TESTS, strict=True))
_AVERAGES = ("P", "given", "Mean", "Var")
_ENTIRE = ("num", "var", "+", "-", "*", "neg", "exp", "cosh", "sinh")
# A side of a comparison about a normal Z, and where it can equal the other side, c.
_CROSSINGS = [
    (read(side), [read(place) for place in places])
    for side, *places in [
        ("Z", "c"),
        ("Z - a", "a + c"),
        ("abs(Z)", "c", "-c"),
        ("abs(Z - a)", "a + c", "a - c"),
        ("Z^2", "sqrt(abs(c))", "-sqrt(abs(c))"),
    ]
]


class Evaluator(Sequences):
    """A value is a number, a closed formula, a vector or a `Function`.

    An outcome is a probability and a row of values.
    A binomial variable that the rows leave out is independent of the rest, as any claim allows.
    """

    def __init__(self, kinds, values, outcomes=(), longest=3000, sampled=None):
        super().__init__(kinds, longest, sampled)
        self.outcomes, self.work = outcomes or [(ONE, {})], 0
        self._random = {name for name, kind in kinds.items() if kind[0] not in FIXED}
        self._averages = {}
        self.values = {n: self.value(x, {}) if _is_tree(x) else x for n, x in values.items()}

    def status(self, formula):
        """True if it holds almost surely, None if it is undefined, else False."""
        try:
            space = self._space(formula, self.values)
            truths = [self.value(formula, self.values | row) for _, row in space]
        except Undefined:
            return None
        return all(truths)

    def value(self, tree, at):
        op = tree[0]
        self.work += 1
        if op == "num":
            return tree[1]
        if op == "var":
            if at[tree[1]] is None:
                raise Undefined
            return at[tree[1]]
        if op in _COMPARE:
            left, right = self.value(tree[1], at), self.value(tree[2], at)
            return _COMPARE[op](self.gap(left, right), 0)
        if op in WITH_SEQUENCES:
            return self.sequence_value(tree, at)
        match op:
            case "and" | "chain":
                return all(self.value(arg, at) for arg in tree[1:])
            case "or":
                return any(self.value(arg, at) for arg in tree[1:])
            case "implies":
                return not self.value(tree[1], at) or bool(self.value(tree[2], at))
            case "not":
                return not self.value(tree[1], at)
            case "Ind":
                return ONE if self.value(tree[1], at) else ZERO
            case "Sum":
                return self._sum(tree, at)
            case "Integral":
                return self._integral(tree, at)
            case "P" | "given" | "Mean" | "Var":
                key = tree, *(at[name] for name in sorted(names(tree) - self._random))
                if key not in self._averages:
                    self._averages[key] = self.settled(self._average(tree, at))
                return self._averages[key]
        return self.apply(op, [self.value(arg, at) for arg in tree[1:]])

    def _total(self, terms):
        return self.settled(reduce(self.add, terms, ZERO))

    def _closed_form(self, row, at, **more):
        if row is None:
            raise Unsure("no closed form is listed")
        terms, condition, value = row
        given = {name: self.value(term, at) for name, term in terms.items()} | more
        if not whole(given.get("k", ZERO)) or not self.value(condition, given):
            raise Undefined
        return self.value(value, given)

    def _sum(self, tree, at):
        if ("oo",) in parts(*tree[3:]):
            return self._closed_form(look_up(TOTALS, tree, i=tree[2]), at)
        terms = self.terms(tree, at)
        if any(type(term) is tuple for term in terms):
            return reduce(lambda u, v: self.apply("+", [u, v]), terms)
        return self._total(terms)

    def _integral(self, tree, at):
        _, body, index, *limits = tree
        row = look_up(TOTALS, tree, t=index)
        if ("oo",) in parts(*limits):
            return self._closed_form(row, at)
        lo, hi = (self.value(limit, at) for limit in limits)
        if self.add(hi, -lo) == 0:
            return ZERO
        if row or not _entire(body, index[1]):
            return self._closed_form(row, at)
        if mp.dps > 100:
            raise Unsure("quadrature to many digits")
        lo, width = real(lo), real(self.add(hi, -lo))

        def height(share):
            return real(self.value(body, at | {index[1]: lo + share * width}))

        # mpmath's estimate of the error is only good for an area of about 1.
        scale = max(abs(height(mp.mpf(k) / 7)) for k in range(8)) or 1
        area, error = mp.quad(
            lambda u: height(u) / scale, [0, 1], method="gauss-legendre", maxdegree=5, error=True
        )
        if error > self.tolerance / 10**4 or abs(width) > 100:
            raise Unsure("quadrature did not settle")
        self.tied |= abs(area) <= self.tolerance
        return ZERO if abs(area) <= self.tolerance else self.settled(area * scale * width)

    def _average(self, tree, at):
        op, body = tree[:2]
        normals = [name for name in self._drawn(body) if self.kinds[name][0] == "Normal"]
        if normals and op in ("Mean", "Var"):
            mean, deviation = self._parameters(normals[0])
            row = look_up(MEANS, tree, Z=("var", normals[0]))
            return self._closed_form(row, at, m=mean, s=deviation)
        space = [(mass, at | row) for mass, row in self._space(("and", *tree[1:]), at)]

        def mean_of(f):
            return self._total(self.multiply(mass, f(row)) for mass, row in space)

        def chance(*events):
            return mean_of(lambda row: Fraction(all(self.value(e, row) for e in events)))

        if op == "P":
            return chance(body)
        if op == "given":
            return self.apply("/", [chance(tree[2], body), chance(tree[2])])
        centre = mean_of(lambda row: self.value(body, row))
        if op == "Mean":
            return centre
        return mean_of(lambda row: self.add(self.value(body, row), -centre) ** 2)

    def _drawn(self, tree):
        """The random variables that stand outside every P, Mean and Var."""
        if tree[0] == "var":
            return {tree[1]} & self._random
        if tree[0] in _AVERAGES or not self._random:
            return set()
        return set().union(*map(self._drawn, children(tree)))

    def _space(self, tree, at):
        """Outcomes that decide `tree`. A variable with an invalid parameter has the value None."""
        drawn = self._drawn(tree)
        space = self.outcomes if drawn & self.outcomes[0][1].keys() else [(ONE, {})]
        for name in sorted(drawn - space[0][1].keys()):
            try:
                normal = self.kinds[name][0] == "Normal"
                law = self._stretches(name, tree, at) if normal else self.masses(name)
            except Undefined:
                law = [(ONE, None)]
            if len(law) * len(space) > 4 * self.longest:
                raise Unsure("many outcomes")
            space = [(self.multiply(w, m), row | {name: x}) for w, row in space for m, x in law]
        return space

    def _parameters(self, name):
        law, *args = self.kinds[name]
        if not args:
            raise Unsure(f"no distribution is given for {name}")
        args = [self.value(arg, self.values) for arg in args]
        first, second = [ONE, *args] if law == "Bernoulli" else args
        if not (
            second > 0 if law == "Normal" else first >= 0 and whole(first) and 0 <= second <= 1
        ):
            raise Undefined
        return first, second

    def masses(self, name):
        """The positive probabilities of a binomial variable, each with its value."""
        n, p = self._parameters(name)
        if p in (0, 1):
            return [(ONE, n * p)]
        if n > self.longest:
            raise Unsure("many trials")
        law, mass, odds = [], self.apply("^", [1 - p, n]), p / (1 - p)
        for k in map(Fraction, range(int(n) + 1)):
            law.append((mass, k))
            mass = self.settled(self.multiply(self.multiply(mass, odds), (n - k) / (k + 1)))
        self.work += 4 * len(law)
        return law

    def _stretches(self, name, tree, at):
        """A point from each stretch of the line on which no comparison in `tree` changes."""
        mean, deviation = map(real, self._parameters(name))
        cuts = sorted({mean, *map(real, self._cuts(name, tree, at))})
        scores = [(cut - mean) / deviation for cut in cuts]
        tails = [ZERO, *(self.apply("Phi", [-abs(score)]) for score in scores), ZERO]
        inner = [(a + b) / 2 for a, b in pairwise(cuts)]
        points = [cuts[0] - deviation, *inner, cuts[-1] + deviation]
        law = [(abs(self.add(a, -b)), x) for (a, b), x in zip(pairwise(tails), points, strict=True)]
        self.work += 30 * len(law)
        return [(mass, x) for mass, x in law if mass]

    def _cuts(self, name, tree, at):
        if name not in self._drawn(tree):
            return []
        if tree[0] in ("and", "or", "not", "implies", "chain"):
            return [cut for arg in tree[1:] for cut in self._cuts(name, arg, at)]
        for side, other in (tree[1:], tree[:0:-1]) if tree[0] in RELATIONS else ():
            for pattern, places in _CROSSINGS:
                found = {"Z": ("var", name), "c": other}
                if matches(pattern, side, found) and found.pop("Z"):
                    if self._drawn(("and", *found.values())):
                        continue
                    try:
                        given = {key: self.value(term, at) for key, term in found.items()}
                    except Undefined:
                        return []
                    return [self.value(place, given) for place in places]
        raise Unsure("an event about a normal variable")


def _is_tree(value):
    return type(value) is tuple and type(value[0]) is str


def _entire(body, index):
    """Whether `body` is so smooth in the index that Gauss's rule can be believed."""
    if index not in names(body):
        return True
    if body[0] == "^":
        return body[2][0] == "num" and whole(body[2][1]) and _entire(body[1], index)
    if body[0] == "/":
        return index not in names(body[2]) and _entire(body[1], index)
    return body[0] in _ENTIRE and all(_entire(arg, index) for arg in children(body))
