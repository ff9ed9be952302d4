"""What functions, ranges, suprema and vectors mean at a point. A vector is a tuple, or 0.

A finite range is gone through. All else that is quantified is sampled, as `unbounded` says.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, reduce
from itertools import zip_longest

from tests.differential.arithmetic import ONE, ZERO, Arithmetic, Undefined, Unsure, whole
from tests.differential.trees import (
    INT,
    OVER_ALL,
    OVER_RANGES,
    PROPERTIES,
    REAL,
    children,
    names,
    num,
    parts,
    read,
    substituted,
    var,
)
from tests.differential.unbounded import Sampler, Space

UNNAMED = "dimension'"
VECTORS = ("vector", "Vector")
FIXED = ("real", "int", "function", *VECTORS)
"""The kinds that are not random."""
WITH_SEQUENCES = {*OVER_RANGES, *OVER_ALL, *PROPERTIES} - {"Sum"}
WITH_SEQUENCES |= {"call", "list", "coordinate", "dot", "norm", "distance", "where"}

_INFINITE = (read("oo"), read("-oo"))
_PROPERTIES_FOUND = {}
_DEFINITIONS = {
    "convex": "implies(0 <= t <= 1, f(t*x + (1 - t)*y) <= t*f(x) + (1 - t)*f(y))",
    "concave": "implies(0 <= t <= 1, f(t*x + (1 - t)*y) >= t*f(x) + (1 - t)*f(y))",
    "increasing": "implies(x <= y, f(x) <= f(y))",
    "decreasing": "implies(x <= y, f(x) >= f(y))",
    "lipschitz": "distance(f(x) - f(y)) <= L*distance(x - y)",
}


@dataclass(frozen=True, eq=False)
class Function:
    parameters: tuple
    formula: tuple
    table: dict = field(default_factory=dict)
    """Its values where they are not the formula's."""


class Sequences(Arithmetic):
    """A subclass gives `value`, `values` and `work`. `sampled` keeps what quick samples found."""

    def __init__(self, kinds, longest, sampled):
        super().__init__()
        self.kinds, self.longest = kinds, longest
        self.calls = []
        """Each function that was applied, with its arguments."""
        self._sampler = Sampler(dense=sampled is None)
        self._sampled = {} if sampled is None else sampled

    def gap(self, left, right):
        """Of numbers, their difference. Of vectors, 0 just if they are equal."""
        if tuple in (type(left), type(right)):
            gap = next(filter(None, self.apply("-", [left, right])), ZERO)
        else:
            gap = self.add(left, -right)
        self._sampler.note(gap)
        return gap

    def apply(self, op, args):
        if any(type(x) is tuple for x in args):
            if op in "+-":
                rows = zip_longest(*map(_coordinates, args), fillvalue=ZERO)
            else:
                size = max(len(x) for x in args if type(x) is tuple)
                rows = zip(*(x if type(x) is tuple else [x] * size for x in args), strict=True)
            return tuple(self.apply(op, row) for row in rows)
        if op in ("min", "max"):
            self.gap(*args[:2])
        elif op in ("/", "^", "sqrt", "log", "log2", "abs"):
            self._sampler.note(args[op == "/"])
        result = self._apply(op, *args)
        self._sampler.roundings += type(result) is not Fraction
        return self.settled(result)

    def terms(self, tree, at):
        """The values of the body of a sum or the like."""
        lo, hi = (self.value(limit, at) for limit in tree[3:])
        if not (whole(lo) and whole(hi)):
            raise Undefined
        return [self.value(tree[1], at | {tree[2][1]: i}) for i in self._integers(lo, hi)]

    def indices(self, tree, at):
        """Those of a finite ``forall`` or ``exists``, whose limits need not be integers."""
        lo, hi = (self.value(limit, at) for limit in tree[3:])
        return self._integers(self.apply("ceil", [lo]), self.apply("floor", [hi]))

    def size(self, kind):
        """The dimension of a kind of vector."""
        if kind[0] == "vector":
            return int(self.values.get(UNNAMED, 1))
        size = self.value(kind[1], self.values)
        if size < 1:
            raise Undefined
        return int(size)

    def sequence_value(self, tree, at):
        op, *args = tree
        if op in PROPERTIES:
            return self._has_property(_spelled_out(tree, self._parameter(args[0])), at)
        if op in OVER_ALL:
            key = tree, self.values.get(UNNAMED), *(at[name] for name in _free(tree))
            if key not in self._sampled:
                self._sampled[key] = self._over_all(tree, at)
            if self._sampled[key] is None:
                raise Undefined
            return self._sampled[key]
        match op:
            case "call":
                return self.call(args[0][1], [self.value(arg, at) for arg in args[1:]])
            case "forall" | "exists" if any(limit in _INFINITE for limit in args[2:]):
                return self.value(_unranged(tree), at)
            case "forall" | "exists":
                truths = [self.value(args[0], at | {args[1][1]: i}) for i in self.indices(tree, at)]
                return all(truths) if op == "forall" else any(truths)
            case "Prod":
                return reduce(lambda x, y: self.apply("*", [x, y]), self.terms(tree, at), ONE)
            case "Max" | "Min":
                if not (terms := self.terms(tree, at)):
                    raise Undefined
                return reduce(lambda x, y: self.apply(op.lower(), [x, y]), terms)
            case "where":
                inside = all(self.value(condition, at) for condition in args[1:])
                return self.value(args[0], at) if inside else None
            case "norm" if args[1:] == [_INFINITE[0]]:
                sizes = map(abs, _coordinates(self.value(args[0], at)))
                return reduce(lambda x, y: self.apply("max", [x, y]), sizes, ZERO)
        return self._of_values(tree, at, *(self.value(arg, at) for arg in args))

    def check_shapes(self):
        """Raises `ValueError` unless each vector has its dimension, and each function is total."""
        self.values.setdefault(UNNAMED, self._unnamed_size())
        for name, kind in self.kinds.items():
            if kind[0] == "function":
                self._check_total(name, kind)
            elif kind[0] in VECTORS:
                try:
                    self._check_size(name, self.values[name], kind)
                except Undefined:
                    self.values[name] = None

    def _has_property(self, definition, at):
        """The same few functions come up in case after case, so this counts as little work."""
        if self._sampler.dense:
            return self.value(definition, at)
        key = definition, self.values.get(UNNAMED), *(at[name] for name in _free(definition))
        if key not in _PROPERTIES_FOUND:
            work = self.work
            _PROPERTIES_FOUND[key] = self._over_all(definition, at)
            self.work = work
        self.work += 300
        if _PROPERTIES_FOUND[key] is None:
            raise Undefined
        return _PROPERTIES_FOUND[key]

    def _of_values(self, tree, at, x=None, *rest):
        match tree[0], rest:
            case "list", _:
                return (x, *rest)
            case "dot", [y]:
                pairs = zip(_coordinates(x), _coordinates(y), strict=False)
                return self._added(self.apply("*", pair) for pair in pairs)
            case "coordinate", [place]:
                if not (whole(place) and 1 <= place <= self._written_size(tree[1], at)):
                    raise Undefined
                return x[int(place) - 1] if type(x) is tuple else ZERO
            case "distance", [] if type(x) is not tuple:
                return self.apply("abs", [x])
        [p] = rest or [2 * ONE]
        if p <= 0:
            raise Undefined
        powers = (self.apply("^", [self.apply("abs", [c]), p]) for c in _coordinates(x))
        return self.apply("^", [self._added(powers), 1 / p])

    def _added(self, terms):
        return self.settled(reduce(self.add, terms, ZERO))

    def _integers(self, lo, hi):
        if hi - lo > self.longest:
            raise Unsure("a long sum")
        return map(Fraction, range(int(lo), int(hi) + 1))

    def _written_size(self, tree, at):
        """The dimension of a formula, which the value of an empty sum does not show; or 0."""
        match tree:
            case "var", name:
                return len(at[name]) if type(at.get(name)) is tuple else 0
            case "list", *coordinates:
                return len(coordinates)
            case "call", (_, name), *_ if self.kinds[name][1][0] in VECTORS:
                return self.size(self.kinds[name][1])
            case "+" | "-" | "*" | "/" | "neg" | "Sum", *args:
                return max(self._written_size(arg, at) for arg in args)
        return 0

    def call(self, name, args):
        function, (_, result, *kinds) = self.values[name], self.kinds[name]
        args = tuple(self._shaped(x, kind) for x, kind in zip(args, kinds, strict=True))
        self.calls.append((name, args))
        value = function.table.get(args)
        if value is None:
            value = self.value(function.formula, dict(zip(function.parameters, args, strict=True)))
        self._check_size(name, value := self._shaped(value, result), result)
        return value

    def _shaped(self, x, kind):
        return (ZERO,) * self.size(kind) if kind[0] in VECTORS and x == 0 else x

    def _check_size(self, name, value, kind):
        size = len(value) if type(value) is tuple else None
        if size != (self.size(kind) if kind[0] in VECTORS else None):
            raise ValueError(f"{name} has another dimension")

    def _unnamed_size(self):
        """A reported point shows it by the length of its lists."""
        for name, kind in self.kinds.items():
            value = self.values.get(name)
            if kind == ("vector",) and type(value) is tuple:
                return len(value)
            if kind[0] == "function" and ("vector",) in kind:
                for part in parts(value.formula):
                    if part[0] == "list":
                        return len(part) - 1
        return 1

    def _check_total(self, name, kind):
        function, (_, result, *kinds) = self.values[name], kind
        if len(function.parameters) != len(kinds) or names(function.formula) - {
            *function.parameters
        }:
            raise ValueError(f"{name} is no formula in its parameters")
        value = function.formula
        if result != INT and not any(map(_may_be_undefined, parts(value))):
            return
        claim = ("==", value, ("floor", value) if result == INT else value)
        for parameter, each in zip(function.parameters, kinds, strict=True):
            claim = ("all", claim, var(parameter), each)
        try:
            if not self.value(claim, self.values):
                raise ValueError(f"{name} is no integer")
        except Undefined:
            raise ValueError(f"{name} is not defined everywhere") from None

    def _parameter(self, function):
        return REAL if function[0] == "arrow" else self.kinds[function[1]][2]

    def _over_all(self, tree, at):
        """Its value, or None."""
        op, body, (_, name), kind = tree
        given = [at[free] for free in _free(tree)]
        formulas = (x.formula for x in given if type(x) is Function)
        numerals = [x for each in (body, *formulas) for x in _numerals(each)]
        marks = (*(x for x in given if type(x) is not Function), *numerals, *(-x for x in numerals))

        def value(x):
            found = self.value(body, at | {name: x})
            return not found if op == "some" else -found if op == "Inf" and found else found

        flags, sampler = (self.tied, self._extreme), self._sampler
        try:
            size = self.size(kind) if kind[0] in VECTORS else 1
            space = Space(kind[0].lower(), marks, size, _nesting(body))
            if op in ("all", "some"):
                return sampler.forall(value, space) == (op == "all")
            self._sampler = Sampler(sampler.dense)
            best = self._sampler.supremum(value, space)
            self.tied, self._extreme = flags  # it allows for its own far points
            return -best if op == "Inf" and best else best
        except Undefined:
            return None
        finally:
            self._sampler = sampler


def _coordinates(vector):
    return vector if type(vector) is tuple else ()


def _may_be_undefined(tree):
    match tree:
        case "/", _, ("num", divisor):
            return divisor == 0
        case "^", _, ("num", exponent):
            return not whole(exponent)
    total = "num var + - * neg abs min max exp Ind list dot and or not chain < <= == != >= >"
    return tree[0] not in total.split()


def _numerals(tree):
    match tree:
        case "num", x:
            return [x]
        case "/", ("num", x), ("num", y) if y:
            return [x / y]
    return [x for child in children(tree) for x in _numerals(child)]


@cache
def _free(tree):
    return sorted(names(tree))


@cache
def _nesting(tree):
    own = 3 if tree[0] in PROPERTIES else tree[0] in ("all", "some")
    return own + max(map(_nesting, children(tree)), default=0)


def _inside(name, lo, hi, sign):
    links = (sign, lo, name), (sign, name, hi)
    return [link for link, end in zip(links, (lo, hi), strict=True) if end not in _INFINITE]


@cache
def _unranged(tree):
    op, body, index, lo, hi = tree
    inside = ("and", ("==", num(0), num(0)), *_inside(index, lo, hi, "<="))
    if op == "forall":
        return ("all", ("implies", inside, body), index, INT)
    return ("some", ("and", inside, body), index, INT)


@cache
def _spelled_out(tree, kind):
    """A property, by its definition."""
    op, function, *rest = tree
    x, y, t = map(var, ("x'", "y'", "t'"))
    terms = {"x": x, "y": y, "t": t, "f": var("f'"), "distance": var("distance'")}
    terms |= {"L": rest.pop(0)} if op == "lipschitz" else {}

    def written(part):
        match part:
            case "call", ("var", "f'"), arg if function[0] == "arrow":
                return substituted(function[1], {function[2][1]: arg})
            case "call", ("var", "f'"), arg:
                return ("call", function, arg)
            case "call", ("var", "distance'"), arg:
                return ("distance", written(arg))
        return (part[0], *map(written, part[1:])) if children(part) else part

    claim = written(substituted(read(_DEFINITIONS[op]), terms))
    if op in ("convex", "concave"):
        claim = ("all", claim, t, REAL)
    if rest:
        inside = ("and", ("==", x, x), *_inside(x, *rest, "<"), *_inside(y, *rest, "<"))
        claim = ("implies", inside, claim)
    return ("all", ("all", claim, y, kind), x, kind)
