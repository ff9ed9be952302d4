"""What a term means on a probability space of three bits, by brute force in fractions.

It reads a term's op by name and its indices from a stack, and calls nothing of pacproof. As in a
fact, every function is total. Every mean exists, so other tests must see to integrability.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product, zip_longest
from math import comb, floor, isqrt, prod
from random import Random

OUTCOMES = list(product((0, 1), repeat=3))
WINDOW = range(5)
"""All that an unbounded index runs over. The terms that are drawn keep their integers inside."""
REALS = [Fraction(k, 2) for k in (-4, -2, -1, 0, 1, 2, 3, 6)]
_DIGITS = 10**40
_SIGNS = {"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}


def vector(coordinates):
    coordinates = list(coordinates)
    while coordinates and not coordinates[-1]:
        coordinates.pop()
    return tuple(coordinates)


def _plus(*vectors):
    return vector(map(sum, zip_longest(*vectors, fillvalue=0)))


def _dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=False))


def _norm(v, p):
    assert p == 2
    return Fraction(isqrt(floor(_dot(v, v) * _DIGITS**2)), _DIGITS)


def _power(base, exponent):
    assert exponent == int(exponent)
    return 0 if base == 0 and exponent < 0 else Fraction(base) ** int(exponent)


def _compare(symbol, left, right):
    """Norms are rounded, so a difference in the last digits is a tie."""
    gap = int((left - right) * 10**30)
    return (gap > 0) - (gap < 0) in _SIGNS[symbol]


_POINTWISE = {
    "add": lambda *a: sum(a),
    "mul": lambda *a: prod(a),
    "pow": _power,
    "exp": lambda a: _power(2, a),  # which only rescales the argument of a generating function
    "abs": abs,
    "max": max,
    "min": min,
    "floor": floor,
    "binomial": lambda n, k: comb(int(n), int(k)),
    "ind": int,
    "inf": lambda: WINDOW[-1],
    "true": lambda: True,
    "false": lambda: False,
    "not": lambda a: not a,
    "and": lambda *a: all(a),
    "or": lambda *a: any(a),
    "implies": lambda a, b: b or not a,
    "isint": lambda a: a == int(a),
    "apply": lambda function, *a: function(*a),
    "sized": lambda v, size: vector(v[: max(int(size), 1)]),
    "unit": lambda place, size: (0,) * int(place - 1) + (1,) if 1 <= place <= size else (),
    "plus": _plus,
    "scaled": lambda c, v: vector(c * a for a in v),
    "dot": _dot,
    "norm": _norm,
    "together": lambda *a: a,
    "only": lambda condition, a: a if condition else None,
}
_FOLDS = {
    "sum": sum,
    "prod": prod,
    "greatest": lambda values: max(values, default=0),
    "vector_sum": lambda values: _plus(*values),
}


def _everywhere(value):
    return (value,) * len(OUTCOMES)


def _drawn(rng, sort):
    if sort == "vector":
        return vector(rng.choice(REALS) for _ in range(3))
    return rng.randrange(4) if sort == "int" else rng.choice(REALS)


class Space:
    """The seed picks the weights, and a value for each variable and each member of a family.

    The bits are often independent, and a random variable often reads only one, so that what a rule
    needs is sometimes true and sometimes false. `values` and `families` override the picks.
    """

    def __init__(self, seed, values=(), families=(), fair=False):
        self.seed, self.fair, self.values, self.families = seed, fair, dict(values), dict(families)
        rng = Random(seed)
        style = "fair" if fair else rng.choice(["fair", "fair", "equal", "product", "joint"])
        odds = [rng.randint(1, 3) for _ in range(3)]
        odds = {"fair": [1] * 3, "equal": [2] * 3}.get(style, odds)
        weights = [
            rng.randint(1, 3) if style == "joint" else prod(map(pow, odds, bits))
            for bits in OUTCOMES
        ]
        self.weights = [Fraction(weight, sum(weights)) for weight in weights]
        self.column, self.member = cache(self._column), cache(self._member)
        self.law = cache(self._law)

    def changed(self, values=(), families=()):
        return Space(self.seed, self.values | dict(values), families, self.fair)

    def __call__(self, term):
        """Its value at each outcome."""
        return self.column(term, ())

    def holds(self, claim):
        return all(self(claim))

    def _rng(self, *key):
        return Random(" ".join(map(str, (self.seed, *key))))

    def _variable(self, term):
        name, sort = term.value
        if term in self.values:
            return self.values[term]
        if "->" in sort:
            return lambda *args: _drawn(self._rng(name, *map(_key, args)), sort.split("->")[-1])
        return _drawn(self._rng(name), sort)

    def _member(self, name, law, *args):
        if name in self.families:
            return self.families[name](*args)
        family, own = self._rng(name), self._rng(name, *args)
        if law.name == "Binomial":
            assert (self.fair, args[0] <= 3, args[1]) == (True, True, Fraction(1, 2))
            return tuple(sum(bits[: int(args[0])]) for bits in own.sample(OUTCOMES, 8))
        style = family.choice(["iid", "iid", "apart", "parity", "any"] if args else ["one", "any"])
        place = family.randrange(3) + sum(map(floor, args))
        places = own.sample(range(3), own.randrange(4)) if style == "any" else [place % 3]
        read = [tuple(bits[k] for k in places) for bits in OUTCOMES]
        if style == "parity" and place % 3 == 2:  # independent in pairs, and not all three
            read = [(bits[0] ^ bits[1],) for bits in OUTCOMES]
        rng = family if style in ("iid", "parity") else own
        table = {key: _drawn(rng, law.sort) for key in sorted(set(read))}
        return tuple(table[key] for key in read)

    def _column(self, term, stack):
        name = term.op.name
        if term.op.binds:
            return self._bound(term, stack)
        if name in ("independent", "iid"):
            members = [member for arg in term.args for member in self._members(arg, stack)]
            laws = [self.law(member) for member in members]
            alike = name == "independent" or all(law == laws[0] for law in laws)
            return _everywhere(alike and self._independent(members))
        if name == "converges":
            return _everywhere(True)
        if name in ("only", "implies") and not any(self._at(term.args[0], stack)):
            return _everywhere(_POINTWISE[name](False, None))
        args = [self._at(arg, stack) for arg in term.args]
        match name:
            case "num":
                return _everywhere(Fraction(int(term.value.p), int(term.value.q)))
            case "var":
                return _everywhere(self._variable(term))
            case "bound":
                return _everywhere(stack[term.value[0]])
            case "random":
                return self.member(*term.value, *(arg[0] for arg in args))
            case "rel":
                return tuple(_compare(term.value, *pair) for pair in zip(*args, strict=True))
            case "surely":
                return _everywhere(all(args[0]))
            case "mean" | "vector_mean":
                return self._average(args[0], _everywhere(None))
            case "conditional" | "vector_conditional":
                return self._average(*args)
            case "alike":
                return _everywhere(self.law(args[0]) == self.law(args[1]))
            case "determined":
                return _everywhere(len({*zip(*args, strict=True)}) == len({*args[1]}))
        if not args:
            return _everywhere(_POINTWISE[name]())
        return tuple(map(_POINTWISE[name], *args))

    def _at(self, term, stack):
        return self.column(term, stack[: term.loose])

    def _bound(self, term, stack):
        def body(index):
            return self._at(term.args[0], (index, *stack))

        name, rest = term.op.name, [self._at(arg, stack) for arg in term.args[1:]]
        if name == "at":
            return tuple(body(value)[w] for w, value in enumerate(rest[0]))
        if name in _FOLDS:
            ranges = (range(int(lo), int(hi) + 1) for lo, hi in zip(*rest, strict=True))
            return tuple(_FOLDS[name]([body(i)[w] for i in r]) for w, r in enumerate(ranges))
        rows = zip(*map(body, WINDOW), strict=True)
        return tuple(map({"each": tuple, "forall": all}[name], rows))

    def _members(self, item, stack):
        if item.op.name == "each":
            return [member for i in WINDOW for member in self._members(item.args[0], (i, *stack))]
        if item.op.name == "only":
            return self._members(item.args[1], stack) if self._at(item.args[0], stack)[0] else []
        return [self._at(item, stack)]

    def _law(self, column):
        law = Counter()
        for value, weight in zip(column, self.weights, strict=True):
            law[value] += weight
        return law

    def _independent(self, members):
        laws = [self.law(member) for member in members]
        joint = self.law(tuple(zip(*members, strict=True))) if members else {}
        return all(p == prod(map(Counter.get, laws, row)) for row, p in joint.items())

    def _average(self, column, given):
        cells, masses = defaultdict(list), self.law(given)
        for value, key, weight in zip(column, given, self.weights, strict=True):
            cells[key].append((weight / masses[key], value))
        if isinstance(column[0], tuple):
            scaled = _POINTWISE["scaled"]
            means = {key: _plus(*(scaled(*pair) for pair in cell)) for key, cell in cells.items()}
        else:
            means = {key: sum(map(prod, cell)) for key, cell in cells.items()}
        return tuple(means[key] for key in given)


def _key(value):
    return [*map(str, value)] if isinstance(value, tuple) else value
