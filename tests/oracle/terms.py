"""The value of a term at a point."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from typing import Any

from mpmath import mp, mpf

from pacproof.logic.term import INF, NEG_INF, Term, subterms
from tests.differential.unbounded import Sampler, Space
from tests.oracle.numbers import (
    LONG_SUM,
    ONE,
    ZERO,
    NoValue,
    Number,
    add,
    decays,
    elementary,
    floor,
    fraction,
    gathered,
    integers,
    of_vectors,
    real,
    rounded,
    series,
)
from tests.oracle.probability import Probability, has_infinite_law
from tests.oracle.ranges import limits, nesting

Key = tuple[Any, tuple[Number, ...]]
"""A random variable or an unspecified quantity: its name, and the values of its arguments."""

_UNNAMED = "dimension'"


class Oracle(Probability):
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
        super().__init__()
        self._total, self._digits, self._thorough = total, digits, thorough
        self._sampler = Sampler(dense=thorough)
        self._formulas = [x for x in (values or {}).values() if isinstance(x, Term)]
        self.overlong: set[Term] = set()
        """The vectors that turned out to have more coordinates than their dimension."""
        self._stack: tuple[Number, ...] = ()
        self._means: dict[tuple[Term, tuple[Number, ...]], Number] = {}
        self._branches: list[object] = []
        self._values: dict[Term, Number] = {}
        self._picks: dict[Key, Number] = {}
        for name, value in (values or {}).items():
            if name.op.name == "var":
                self._values[name] = self._given(value)
            else:
                self._picks[self._key(name)] = self._given(value)
        self._list(outcomes)

    def value(self, term: Term) -> Any:
        """The number or the truth value. Raises `NoValue`."""
        dense = has_infinite_law(term, *self._family_formulas())
        rough = dense or any(op.name in ("integral", "inf") for op in term.ops)
        self._working = min(self._digits, 20) if rough else self._digits
        with mp.workdps(self._working):
            self._means.clear()
            self._branches.clear()
            return self._value(term)

    def status(self, claim: Term) -> bool | None:
        """True, False, or None if it is undefined."""
        try:
            return bool(self.value(claim))
        except NoValue:
            return None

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
                return () if term.sort == "vector" else ZERO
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
                terms = list(map(self._function(term), integers(*map(value, args[1:]))))
                return gathered(term, terms)
            case "sized":
                return self._sized(term, *map(value, args))
            case "unit" | "plus" | "scaled" | "dot" | "norm":
                self._sampler.roundings += term.op.name == "norm"
                return of_vectors(term, [mp.inf if x is INF else value(x) for x in args])
            case "sum" | "integral" | "mean" | "sup":
                result = self._aggregate(term)
                if result is None:
                    raise NoValue(term)
                return result
            case "converges":
                return self._converges(args[0])
            case "random":
                return self._drawn(term)
            case "surely" | "vector_mean" | "conditional" | "vector_conditional":
                return self._averaged(term)
            case "independent" | "iid" | "alike" | "determined":
                return self._jointly(term)
            case "unspecified":
                return self._picks[self._key(term)]
        numbers = [value(arg) for arg in args]
        if term.op.name in ("rel", "min", "max"):
            self._sampler.note(add([numbers[0], -numbers[1]]))
        elif term.op.name in ("pow", "log", "abs"):
            self._sampler.note(numbers[0])
        result = elementary(term, numbers, self._branches)
        self._sampler.roundings += isinstance(result, mpf)
        return result if isinstance(result, bool) else rounded(result)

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
        holds, ends = self._function(term), limits(term)
        if ends:
            lower, upper = (self._function(term, end)(ZERO) for end in ends)
            if real(upper) - real(lower) < LONG_SUM or self._thorough:
                return all([holds(i) for i in integers(floor(lower), floor(upper) + 1)])  # noqa: C419
        if self._thorough or term.value == "vector":
            return self._sampler.forall(holds, self._space_of(term))
        return all([holds(x) for x in self._grid(term.value)])  # noqa: C419

    def _space_of(self, binder: Term) -> Space:
        parts = [part for term in (binder, *self._formulas) for part in subterms(term)]
        numerals = (fraction(part.value) for part in parts if part.op.name == "num")
        values = (x for x in (*self._stack, *self._values.values()) if not callable(x))
        dimension = self._dimension(binder.args[0], 0) if binder.value == "vector" else 1
        return Space(binder.value, (*values, *numerals), dimension or 3, nesting(binder.args[0]))

    def _dimension(self, term: Term, depth: int) -> int:
        """After how many places the vector that is bound `depth` binders up is cut off, or 0."""
        if term.op.name == "sized" and term.args[0].value == (depth, "vector"):
            before, self._stack = self._stack, (ONE,) * (depth + 1) + self._stack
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
        shares = (ZERO, Fraction(1, 1000), Fraction(1, 2), Fraction(999, 1000))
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
            return series(self._function(term), lower, upper)
        if real(lower) > real(upper):
            opposite = self._integral(self._function(term), upper, lower)
            return None if opposite is None else -opposite
        return self._integral(self._function(term), lower, upper)

    def _integral(self, f: Callable[[Number], Number], a: Number, b: Number) -> Number | None:
        if real(a) == real(b):
            return ZERO
        for x in self._grid("real"):
            if real(a) < real(x) < real(b):
                f(x)  # quadrature would step over a single point at which f is undefined
        a, b = real(a), real(b)
        marks = [x for x in map(real, (ZERO, ONE, *self._rational_values())) if a < x < b]
        for end, side in ((a, -1), (b, 1), *product(marks, (-1, 1))):
            if mp.isinf(end):
                if not decays(lambda s, side=side: f(side * mpf(s))):
                    return None
            elif not decays(lambda s, end=end, side=side: f(end - side / mpf(s)) / s**2, 100):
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

        return rounded(mp.quad(integrand, cuts))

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

        shares = [1e-9, *((k + 1 / mp.pi) / 128 for k in range(128)), 1 - 1e-9]
        grid = [lo + (hi - lo) * share for share in shares]
        seen = [(x, branch(x)) for x in grid]
        return [lo, *(x for p, q in pairwise(seen) for x in changes(*p, *q)), hi]
