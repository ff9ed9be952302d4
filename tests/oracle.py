"""A second evaluator of terms, on fractions and mpmath. It shares no code with the kernel.

It is accurate and not rigorous: numbers that agree to most of the working digits are equal, a
``forall`` without a finite range and a ``Sup`` are sampled, and convergence is read off two distant
points. Random variables that the sample space does not list are independent, which is one of the
joint laws that a claim allows. A vector is a tuple, whose later coordinates are 0.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product, zip_longest
from typing import Any

from mpmath import mp, mpf

from pacproof.logic import ops
from pacproof.logic.signature import OPS
from pacproof.logic.term import INF, NEG_INF, Term, subterms
from tests.differential.arithmetic import Unsure
from tests.differential.unbounded import Sampler, Space

Number = Any  # a Fraction while it is exact, else an mpf
Key = tuple[Any, tuple[Number, ...]]
"""A random variable or an unspecified quantity: its name, and the values of its arguments."""

_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_ZERO, _ONE = Fraction(0), Fraction(1)
_EXACT_BITS = 20_000
_LONG_SUM = 5000
_EVERYWHERE = {"num", "bound", "add", "mul", "abs", "min", "max", "floor", "exp", "ind", "rel"}
_EVERYWHERE |= {"true", "false", "not", "and", "or", "implies", "plus", "scaled", "dot"}
_UNNAMED = "dimension'"


class NoValue(Exception):
    """The term is undefined."""


class _Needs(Exception):
    """The evaluation reached a random variable whose outcome is not fixed yet."""


def real(x: Number) -> mpf:
    return mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def fraction(x: Any) -> Fraction:
    """Of an int, a Fraction or a FLINT rational."""
    return Fraction(int(x.p), int(x.q)) if hasattr(x, "q") else Fraction(x)


class Oracle:
    """Evaluates at one point. With `total`, what is undefined is 0, as in a kernel's fact.

    With `thorough`, a ``forall`` of numbers gets the samples of a `Sampler`, and not just a grid.
    """

    def __init__(
        self,
        values: Mapping[Term, Any] | None = None,
        outcomes: Iterable[tuple[Any, Mapping[Term, Any]]] = (),
        *,
        total: bool = False,
        digits: int = 300,
        thorough: bool = False,
    ) -> None:
        self._total, self._digits, self._thorough = total, digits, thorough
        self._sampler = Sampler(dense=thorough)
        self._formulas = [x for x in (values or {}).values() if isinstance(x, Term)]
        self.overlong: set[Term] = set()
        """The vectors that turned out to have more coordinates than their dimension."""
        self._stack: tuple[Number, ...] = ()
        self._outcome: dict[Key, Number] = {}
        self._means: dict[tuple[Term, tuple[Number, ...]], Number] = {}
        self._branches: list[object] = []
        self._values: dict[Term, Number] = {}
        self._picks: dict[Key, Number] = {}
        self._space: list[tuple[Number, dict[Key, Number]]] = []
        for name, value in (values or {}).items():
            if name.op.name == "var":
                self._values[name] = self._given(value)
            else:
                self._picks[self._key(name)] = self._given(value)
        for weight, row in outcomes:
            listed = {self._key(name): self._given(value) for name, value in row.items()}
            self._space.append((self._given(weight), listed))

    def value(self, term: Term) -> Any:
        """The number or the truth value. Raises `NoValue`."""
        dense = any(t.law and t.law.name in ("Normal", "Uniform") for t in _parts(term))
        rough = dense or any(op.name in ("integral", "inf") for op in term.ops)
        with mp.workdps(min(self._digits, 20) if rough else self._digits):
            self._means.clear()
            self._branches.clear()
            return self._value(term)

    def status(self, claim: Term) -> bool | None:
        """True, False, or None if it is undefined."""
        try:
            return bool(self.value(claim))
        except NoValue:
            return None

    def has_its_law(self, variable: Term) -> bool:
        """Whether the sample space gives `variable` the distribution that it is declared with."""
        key = self._key(variable)
        if variable.value[1].name != "Binomial":
            return variable.value[1].name not in ("Normal", "Uniform")
        masses = _binomial_masses(*key[1][:2])
        return all(m == sum(w for w, row in self._space if row[key] == k) for k, m in masses)

    def _given(self, value: Any) -> Number:
        if isinstance(value, Term):
            return self.value(value)
        if callable(value):
            return value
        return tuple(map(fraction, value)) if isinstance(value, tuple) else fraction(value)

    def _key(self, term: Term) -> Key:
        return term.value, tuple(map(self._value, term.args))

    def _value(self, term: Term) -> Any:
        try:
            return self._apply(term)
        except NoValue:
            if self._total:
                return () if term.sort == "vector" else _ZERO
            raise

    def _apply(self, term: Term) -> Any:
        args, value = term.args, self._value
        match term.op.name:
            case "num":
                return fraction(term.value)
            case "var":
                return self._values[term]
            case "bound":
                return self._stack[term.value[0]]
            case "true" | "false":
                return term.op.name == "true"
            case "and":
                return all(map(value, args))
            case "or":
                return any(map(value, args))
            case "implies":
                return not value(args[0]) or value(args[1])
            case "at":
                return self._function(term)(value(args[1]))
            case "forall":
                return self._forall(term)
            case "lambda":
                return self._function(term)
            case "apply":
                return reduce(lambda f, x: f(x), map(value, args))
            case "where":
                return value(args[0]) if value(args[1]) else None
            case "prod" | "greatest" | "vector_sum":
                terms = list(map(self._function(term), _range(*map(value, args[1:]))))
                return _gathered(term, terms)
            case "sized":
                return self._sized(term, *map(value, args))
            case "unit" | "plus" | "scaled" | "dot" | "norm":
                self._sampler.roundings += term.op.name == "norm"
                return _of_vectors(term, [mp.inf if x is INF else value(x) for x in args])
            case "sum" | "integral" | "mean" | "sup":
                result = self._aggregate(term)
                if result is None:
                    raise NoValue(term)
                return result
            case "converges":
                return self._converges(args[0])
            case "surely":
                return self._mean(Term(ops.IND, (Term(ops.NOT, args),))) == 0
            case "random":
                return self._drawn(self._key(term))
            case "unspecified":
                return self._picks[self._key(term)]
        numbers = [value(arg) for arg in args]
        if term.op.name in ("rel", "min", "max"):
            self._sampler.note(_add([numbers[0], -numbers[1]]))
        elif term.op.name in ("pow", "log", "abs"):
            self._sampler.note(numbers[0])
        result = _elementary(term, numbers, self._branches)
        self._sampler.roundings += isinstance(result, mpf)
        return result if isinstance(result, bool) else _rounded(result)

    def _sized(self, term: Term, vector: tuple[Number, ...], size: Number) -> tuple[Number, ...]:
        named = term.args[1].op.name != "var" or term.args[1].name != _UNNAMED
        if size < 1 and named and not self._total:
            raise NoValue(term)
        size = max(int(size), 1)
        if any(vector[size:]) and term.args[0].op.name != "bound":
            self.overlong.add(term)
        return vector[:size]

    def _forall(self, term: Term) -> bool:
        """Each index is evaluated, since an undefined one outweighs a false one."""
        holds, ends = self._function(term), _ends(term)
        if ends:
            lower, upper = (self._function(term, end)(_ZERO) for end in ends)
            if real(upper) - real(lower) < _LONG_SUM or self._thorough:
                return all([holds(i) for i in _range(_floor(lower), _floor(upper) + 1)])  # noqa: C419
        if self._thorough or term.value == "vector":
            return self._sampler.forall(holds, self._space_of(term))
        return all([holds(x) for x in self._grid(term.value)])  # noqa: C419

    def _space_of(self, binder: Term) -> Space:
        parts = [part for term in (binder, *self._formulas) for part in subterms(term)]
        numerals = (fraction(part.value) for part in parts if part.op.name == "num")
        values = (x for x in (*self._stack, *self._values.values()) if not callable(x))
        dimension = self._dimension(binder.args[0], 0) if binder.value == "vector" else 1
        return Space(binder.value, (*values, *numerals), dimension or 3, _nesting(binder.args[0]))

    def _dimension(self, term: Term, depth: int) -> int:
        """After how many places the vector that is bound `depth` binders up is cut off, or 0."""
        if term.op.name == "sized" and term.args[0].value == (depth, "vector"):
            before, self._stack = self._stack, (_ONE,) * (depth + 1) + self._stack
            try:
                return max(int(self._value(term.args[1])), 1)
            finally:
                self._stack = before
        inner = ((x, depth + (term.op.binds and k == 0)) for k, x in enumerate(term.args))
        return max((self._dimension(x, level) for x, level in inner if x.loose > level), default=0)

    def _function(self, binder: Term, part: Term | None = None) -> Callable[[Number], Any]:
        """The body of `binder`, or a `part` of that, as a function of the index."""
        outer, body = self._stack, binder.args[0] if part is None else part

        def at(index: Number) -> Any:
            before, self._stack = self._stack, (index, *outer)
            try:
                return self._value(body)
            finally:
                self._stack = before

        return at

    def _grid(self, sort: str) -> list[Fraction]:
        if sort == "int":
            return [Fraction(k) for k in range(-12, 13)]
        marks = sorted({*map(Fraction, range(-6, 7)), *self._rational_values()})
        shares = (_ZERO, Fraction(1, 1000), Fraction(1, 2), Fraction(999, 1000))
        return [a + (b - a) * share for a, b in pairwise(marks) for share in shares]

    def _rational_values(self) -> list[Fraction]:
        return [x for x in self._values.values() if isinstance(x, Fraction)]

    def _converges(self, term: Term) -> bool:
        try:
            return self._aggregate(term) is not None
        except NoValue:
            if self._total:  # only a limit that is no integer gets here, and it changes nothing
                return True
            raise

    def _aggregate(self, term: Term) -> Number | None:
        """The value of a sum, an integral, a mean or a supremum, or None if it diverges."""
        if term.op.name == "mean":
            return self._mean(term.args[0])
        if term.op.name == "sup":
            if (key := (term, self._stack[: term.loose])) not in self._means:
                alone, self._sampler = self._sampler, Sampler(dense=self._thorough)
                try:
                    found = self._sampler.supremum(self._function(term), self._space_of(term))
                finally:
                    self._sampler = alone
                self._means[key] = found
            return self._means[key]
        lower, upper = (
            mp.inf if end is INF else -mp.inf if end is NEG_INF else self._value(end)
            for end in term.args[1:]
        )
        if term.op.name == "sum":
            return _sum(self._function(term), lower, upper)
        if real(lower) > real(upper):
            opposite = self._integral(self._function(term), upper, lower)
            return None if opposite is None else -opposite
        return self._integral(self._function(term), lower, upper)

    def _integral(self, f: Callable[[Number], Number], a: Number, b: Number) -> Number | None:
        if real(a) == real(b):
            return _ZERO
        for x in self._grid("real"):
            if real(a) < real(x) < real(b):
                f(x)  # quadrature would step over a single point at which f is undefined
        a, b = real(a), real(b)
        marks = [x for x in map(real, (_ZERO, _ONE, *self._rational_values())) if a < x < b]
        for end, side in ((a, -1), (b, 1), *product(marks, (-1, 1))):
            if mp.isinf(end):
                if not _decays(lambda s, side=side: f(side * mpf(s))):
                    return None
            elif not _decays(lambda s, end=end, side=side: f(end - side / mpf(s)) / s**2, 100):
                return None
        lo = a if mp.isfinite(a) else min(b, 0) - 16
        hi = b if mp.isfinite(b) else max(a, 0) + 16
        cuts = sorted({a, b, *self._cuts(f, lo, hi)})

        def integrand(x: mpf) -> mpf:
            try:
                return real(f(x))
            except NoValue:
                if min(abs(x - a), abs(x - b)) < 1e-9:
                    return mpf(0)
                raise

        return _rounded(mp.quad(integrand, cuts))

    def _cuts(self, f: Callable[[Number], Number], lo: mpf, hi: mpf) -> list[mpf]:
        """`lo`, `hi`, and the points between at which `f` jumps or bends."""

        def branch(x: mpf) -> list[object]:
            before, self._branches = self._branches, []
            try:
                f(x)
                return self._branches
            finally:
                self._branches = before

        def changes(a: mpf, left: list[object], b: mpf, right: list[object]) -> list[mpf]:
            middle = (a + b) / 2
            if left == right or b - a < mp.eps * 1000 * (1 + abs(a)):
                return [] if left == right else [middle]
            try:
                here = branch(middle)
            except NoValue:
                return [middle]
            return changes(a, left, middle, here) + changes(middle, here, b, right)

        grid = [lo + (hi - lo) * (k + 1 / mp.pi) / 128 for k in range(128)]
        seen = [(x, branch(x)) for x in grid]
        return [lo, *(x for p, q in pairwise(seen) for x in changes(*p, *q)), hi]

    def _drawn(self, key: Key) -> Number:
        (_, law), args = key
        if law.name == "Binomial" and not (_is_natural(args[0]) and 0 <= args[1] <= 1):
            raise NoValue(key)
        if law.name == "Normal" and not args[1] > 0:
            raise NoValue(key)
        if law.name == "Uniform" and not args[0] < args[1]:
            raise NoValue(key)
        if key not in self._outcome:
            raise _Needs(key)
        return self._outcome[key]

    def _mean(self, body: Term) -> Number | None:
        identity = body, self._stack[: body.loose]
        if identity not in self._means:
            before, self._branches = self._branches, []
            try:
                self._means[identity] = self._average(body, {})
            finally:
                self._branches = before
        return self._means[identity]

    def _average(self, body: Term, outcome: dict[Key, Number]) -> Number | None:
        before, self._outcome = self._outcome, outcome
        try:
            return self._value(body)
        except _Needs as needs:
            (key,) = needs.args
        finally:
            self._outcome = before
        (_, law), args = key
        if self._space and key in self._space[0][1]:
            rows = self._space
        elif law.name == "Binomial":
            rows = [(mass, {key: k}) for k, mass in _binomial_masses(*args[:2]) if mass]
        elif law.name == "Normal":
            return self._normal_average(body, outcome, key)
        elif law.name == "Uniform":
            low, high = map(real, args[:2])

            def f(u: mpf) -> mpf:
                return real(self._average(body, outcome | {key: u}))

            total = mp.quad(f, self._cuts(f, low, high))
            return _ZERO if abs(total) < 1e-17 else _rounded(total / (high - low))
        else:
            raise LookupError(f"no distribution is given for {key}")
        averages = [(weight, self._average(body, outcome | row)) for weight, row in rows]
        if any(average is None for _, average in averages):
            return None
        return _add([_multiply(pair) for pair in averages])

    def _normal_average(self, body: Term, outcome: dict[Key, Number], key: Key) -> Number | None:
        centre, deviation = map(real, key[1][:2])

        def f(z: mpf) -> mpf:
            return real(self._average(body, outcome | {key: centre + deviation * z}))

        cuts = self._cuts(f, mpf(-12), mpf(12))
        if body.op.name == "ind":
            ends = [-mp.inf, *cuts[1:-1], mp.inf]
            middles = (a + (b - a) / mp.pi for a, b in pairwise(cuts))
            masses = (_normal_mass(a, b) for a, b in pairwise(ends))
            total = mp.fsum(f(z) * mass for z, mass in zip(middles, masses, strict=True))
            return _rounded(total)
        if not all(_decays(lambda z, s=s: f(s * mpf(z)) * mp.npdf(z), 20) for s in (1, -1)):
            return None
        points = sorted({-30, -4, 0, 4, 30, *cuts})
        total = mp.quad(lambda z: f(z) * mp.npdf(z), points, method="gauss-legendre")
        return _ZERO if abs(total) < 1e-17 else _rounded(total)


def check_counterexample(counterexample: Any) -> None:
    """Judge a kernel's `Counterexample` anew, and raise `AssertionError` if it is not one.

    Finite ranges are gone through. Other quantifiers, suprema and that a function is total are
    sampled. `Unsure` says that sampling could not tell the value of a supremum.
    """
    goal, values = counterexample.goal, dict(counterexample.values)
    outcomes = [(weight, dict(row)) for weight, row in counterexample.outcomes]
    oracle = Oracle(values, outcomes, thorough=True)
    for name, value in values.items():
        _check_value(name, value, oracle)
    if outcomes:
        weights = [oracle.value(weight) for weight, _ in outcomes]
        assert min(weights) > 0, "an outcome has no probability"
        assert sum(weights) == 1, "the probabilities do not add up to 1"
        assert all(map(oracle.has_its_law, outcomes[0][1])), "a variable has another law"
    given = [oracle.status(term) for term in (*goal.hypotheses, *goal.conditions)]
    assert False not in given, "a hypothesis excludes the point"
    status = None if None in given else oracle.status(goal.claim)
    assert status is not True, "the claim holds at the point"
    assert not oracle.overlong, f"{oracle.overlong} has more coordinates than its dimension"
    assert (status is None) == (counterexample.term is not None), "false and undefined are mixed up"
    picked = any(name.op.name == "unspecified" for name in values)
    verdict = "unjustified" if picked else "undefined" if status is None else "refuted"
    assert counterexample.verdict == verdict, f"the verdict should be {verdict}"


def _check_value(name: Term, value: Term, oracle: Oracle) -> None:
    """That it is a constant of the variable's sort, and has a value at all arguments."""
    *parameters, result = name.sort.split("->")
    assert not value.free, f"{name} is no constant"
    for sort in parameters:
        assert value.op.name == "lambda", f"{name} has too few parameters"
        assert value.value == sort, f"a parameter of {name} is not {sort}"
        value = value.args[0]
    assert value.sort in (("vector",) if result == "vector" else ("int", "real")), "another sort"
    partial = [part for part in subterms(value) if part.op.name not in _EVERYWHERE]
    if result != "int" and all(map(_has_value, partial)):
        return
    if result == "vector":
        value = Term(OPS["dot"], (value, value))
    fits = Term(ops.ISINT, (value,)) if result == "int" else Term(ops.REL, (value, value), "==")
    for sort in reversed(parameters):
        fits = Term(ops.FORALL, (fits,), sort)
    status = oracle.status(fits)
    assert status is not None, f"{name} is not defined everywhere"
    assert status, f"{name} is no integer"


def _has_value(term: Term) -> bool:
    try:
        return not term.loose and Oracle().value(term) is not None
    except NoValue:
        return False


def _ends(general: Term) -> tuple[Term, Term] | None:
    """Of a ``forall`` whose guard begins by putting an integer between two limits."""
    body, guards = general.args[0], []
    if general.value == "int" and body.op.name == "implies" and body.args[0].op.name == "and":
        guards = body.args[0].args[:2]
    if len(guards) == 2 and all(x.op.name == "rel" and x.value == "<=" for x in guards):
        (lower, i), (j, upper) = (guard.args for guard in guards)
        fixed = not (_mentions(lower, 0) or _mentions(upper, 0))
        if fixed and i is j and i.op.name == "bound" and i.value[0] == 0:
            return lower, upper
    return None


def _mentions(term: Term, depth: int) -> bool:
    if term.op.name == "bound":
        return term.value[0] == depth
    return any(_mentions(x, depth + (term.op.binds and k == 0)) for k, x in enumerate(term.args))


def _nesting(term: Term) -> int:
    """How deeply the quantifiers that must be sampled are nested."""
    if ops.FORALL not in term.ops:
        return 0
    return (term.op is ops.FORALL and not _ends(term)) + max(map(_nesting, term.args))


def _floor(x: Number) -> Fraction:
    return Fraction(math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x)))


def _range(lower: Number, upper: Number) -> list[Fraction]:
    if not (_is_integer(lower) and _is_integer(upper)):
        raise NoValue("a limit")
    if upper - lower > 100 * _LONG_SUM:
        raise Unsure("a long range")
    return [Fraction(i) for i in range(int(lower), int(upper) + 1)]


def _gathered(term: Term, terms: list[Any]) -> Any:
    if term.op.name == "vector_sum":
        return _vector_sum(terms)
    if term.op.name == "prod":
        return _rounded(_multiply(terms))
    return _largest(terms)


def _largest(numbers: list[Number]) -> Number:
    if not numbers:
        raise NoValue("a maximum of nothing")
    return reduce(lambda x, y: y if _add([x, -y]) < 0 else x, numbers)


def _vector_sum(vectors: list[tuple[Number, ...]]) -> tuple[Number, ...]:
    return tuple(_rounded(_add([*column])) for column in zip_longest(*vectors, fillvalue=_ZERO))


def _of_vectors(term: Term, args: list[Any]) -> Any:
    match term.op.name, args:
        case "plus", vectors:
            return _vector_sum(vectors)
        case "scaled", [factor, vector]:
            return tuple(_rounded(_multiply([factor, x])) for x in vector)
        case "dot", vectors:
            return _rounded(_add([*map(_multiply, zip(*vectors, strict=False))]))
        case "unit", [place, size] if _is_integer(place) and 1 <= place <= size:
            return (_ZERO,) * (int(place) - 1) + (_ONE,)
        case "norm", [vector, p] if term.args[1] is INF:
            return _largest([_ZERO, *map(abs, vector)])
        case "norm", [vector, p] if p > 0:
            return _rounded(_power(_add([_power(abs(x), p) for x in vector]), 1 / p))
    raise NoValue(term)


def _parts(term: Term) -> Iterable[Term]:
    yield term
    for arg in term.args:
        if any(op.name == "random" for op in arg.ops):
            yield from _parts(arg)


def _tolerance() -> mpf:
    return mpf(2) ** -(mp.prec * 2 // 3)


def _rounded(x: Number) -> Number:
    """An inexact number next to an integer is that integer, and a long fraction is inexact."""
    if isinstance(x, Fraction):
        return x if _bits(x) < _EXACT_BITS else real(x)
    if x == 0 or 0.5 < abs(x) < 1e9:
        nearest = int(mp.nint(x))
        if abs(x - nearest) <= _tolerance() * abs(x):
            return Fraction(nearest)
    return x


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _is_integer(x: Number) -> bool:
    return isinstance(x, Fraction) and x.denominator == 1


def _is_natural(x: Number) -> bool:
    return _is_integer(x) and x >= 0


def _add(terms: list[Number]) -> Number:
    if len(terms) < 400 and all(isinstance(x, Fraction) for x in terms):
        return sum(terms, _ZERO)
    total = mp.fsum(map(real, terms))
    return _ZERO if abs(total) <= _tolerance() * max(abs(real(x)) for x in terms) else total


def _multiply(factors: Iterable[Number]) -> Number:
    factors = list(factors)
    if all(isinstance(x, Fraction) for x in factors):
        return math.prod(factors, start=_ONE)
    return mp.fprod(map(real, factors))


def _elementary(term: Term, args: list[Any], branches: list[object]) -> Any:
    """`branches` collects each choice that is made, so that quadrature can find the jumps."""
    x = args[0] if args else None
    match term.op.name:
        case "pi":
            return +mp.pi
        case "add":
            return _add(args)
        case "mul":
            return _multiply(args)
        case "pow":
            return _power(*args)
        case "exp":
            return mp.exp(real(x))
        case "log" if x > 0:
            return mp.log(real(x))
        case "sin" | "cos":
            return _wave(term.op.name, x)
        case "tan" if _wave("cos", x) != 0:
            return mp.tan(real(x))
        case "atan":
            return mp.atan(real(x))
        case "Phi":
            return mp.ncdf(real(x)) if abs(x) < 10**6 else Fraction(x > 0)
        case "factorial" if _is_natural(x):
            return Fraction(math.factorial(int(x))) if x < 1500 else mp.factorial(real(x))
        case "binomial" if _is_natural(x) and _is_integer(args[1]):
            n, k = map(int, args)
            if not 0 <= k <= n:
                return _ZERO
            return Fraction(math.comb(n, k)) if min(k, n - k) < 5000 else mp.binomial(n, k)
        case "log" | "factorial" | "binomial" | "tan":
            raise NoValue(term)
        case "floor":
            branches.append(_floor(x))
            return branches[-1]
        case "abs":
            branches.append(x < 0)
            return abs(x)
        case "min" | "max":
            branches.append(_add([x, -args[1]]) < 0)
            return x if branches[-1] == (term.op.name == "min") else args[1]
        case "rel":
            gap = _add([x, -args[1]])
            branches.append(_RELATIONS[term.value](gap, 0))
            return branches[-1]
        case "ind":
            return Fraction(x)
        case "not":
            return not x
        case "isint":
            return _is_integer(x)
    raise NotImplementedError(term.op.name)


def _wave(name: str, x: Number) -> Number:
    """At an inexact multiple of pi, a rounding error counts as 0."""
    value = getattr(mp, name)(real(x))
    return _ZERO if not isinstance(x, Fraction) and abs(value) <= _tolerance() * abs(x) else value


def _power(base: Number, exponent: Number) -> Number:
    if (base == 0 and exponent < 0) or (base < 0 and not _is_integer(exponent)):
        raise NoValue("a power")
    if base == 0:
        return Fraction(exponent == 0)
    exact = isinstance(base, Fraction) and _is_integer(exponent)
    if exact and abs(exponent) * _bits(base) < _EXACT_BITS:
        return base ** int(exponent)
    size = real(abs(base)) ** real(exponent)
    return -size if base < 0 and exponent % 2 else size


def _decays(f: Callable[[int], Number], near: int = 10**6) -> bool:
    """Whether ``s*|f(s)|`` falls as a power of s does, so that f is summable."""
    first, second = (s * abs(real(f(s))) for s in (near, near**3))
    return bool(second <= first / 4)


def _sum(f: Callable[[Number], Number], lower: Number, upper: Number) -> Number | None:
    if not all(_is_integer(end) or mp.isinf(real(end)) for end in (lower, upper)):
        raise NoValue("a limit of a sum")
    if lower == mp.inf or upper == -mp.inf:
        return _ZERO
    if lower == -mp.inf:
        cut = upper if _is_integer(upper) else _ZERO
        halves = [_sum(lambda i: f(-i), -cut, mp.inf), _sum(f, cut + 1, upper)]
        return None if None in halves else _add(halves)
    if upper != mp.inf and upper - lower < _LONG_SUM:
        return _add([f(Fraction(i)) for i in range(int(lower), int(upper) + 1)])
    if upper == mp.inf and not _decays(lambda i: f(Fraction(i))):
        return None
    start = max(int(lower), 0) + 300
    head = [f(Fraction(i)) for i in range(int(lower), start)]
    total = real(_add(head))
    if upper == mp.inf and all(abs(real(last)) <= mp.eps * abs(total) for last in head[-2:]):
        return total
    return _add([total, _smooth_sum(lambda i: real(f(i)), mpf(start), real(upper))])


def _smooth_sum(f: Callable[[mpf], mpf], a: mpf, b: mpf) -> mpf:
    """By the Euler-Maclaurin formula, with differences for the derivatives."""

    def correction(x: mpf) -> mpf:
        near, far = f(x + 1) - f(x - 1), f(x + 2) - f(x - 2)
        return (8 * near - far) / 144 - (far - 2 * near) / 1440

    with mp.workdps(20):
        if b == mp.inf:
            area = mp.quad(lambda u: f(a / u**2) * 2 * a / u**3, [0, 1])
            return area + f(a) / 2 - correction(a)
        area = mp.quad(lambda u: f(mp.exp(u)) * mp.exp(u), mp.linspace(mp.log(a), mp.log(b), 6))
        return area + (f(a) + f(b)) / 2 + correction(b) - correction(a)


def _binomial_masses(n: Number, p: Number) -> list[tuple[Fraction, Number]]:
    n = int(n)
    if p in (0, 1):
        return [(Fraction(k), Fraction(k == n * p)) for k in range(n + 1)]
    p = p if n < 400 else real(p)
    masses, mass = [], (1 - p) ** n
    for k in range(n + 1):
        masses.append((Fraction(k), mass))
        mass = mass * p * (n - k) / ((1 - p) * (k + 1))
    return masses


def _normal_mass(a: mpf, b: mpf) -> mpf:
    if b - a < 1e-10:  # a single point, widened by the tolerance
        return mpf(0)
    return mp.ncdf(b) - mp.ncdf(a) if a < 0 else mp.ncdf(-a) - mp.ncdf(-b)
