"""Random variables, means, conditional means, and what is said of joint laws."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import count, pairwise
from typing import Any

from mpmath import mp, mpf

from pacproof.logic import ops
from pacproof.logic.term import Term, subterms
from tests.differential.arithmetic import Unsure
from tests.differential.probability.laws import Continuous, Countable, Finite, law
from tests.differential.probability.space import Space, label
from tests.oracle.numbers import (
    ZERO,
    NoValue,
    Number,
    add,
    decays,
    floor,
    integers,
    is_integer,
    multiply,
    real,
    rounded,
)
from tests.oracle.ranges import limits

Variable = Callable[[], Any]

_ARBITRARY = ("random", "random int", "random vector", "event")
_FINITE = (*_ARBITRARY, "Binomial", "Rademacher")
_TABLE = "the table"
_WITHOUT_A_RANGE = range(-12, 41)


def has_infinite_law(*terms: Term) -> bool:
    drawn = (part for term in terms if ops.RANDOM in term.ops for part in subterms(term))
    return any(part.op is ops.RANDOM and part.value[1].name not in _FINITE for part in drawn)


class Probability:
    """The part of `Oracle` that knows outcomes.

    A row of the table gives a number or a vector for each member that it lists. For a whole family
    it gives a formula in the indices, or a Python function of them. A formula may be random itself.
    """

    def __init__(self) -> None:
        self._space = Space(_weighted, self._spread)
        self._weights: list[Number] = []
        self._columns: dict[Any, list[Any]] = {}
        self._families: dict[Any, list[tuple[tuple[Term, ...], Any]]] = {}
        self._laws: dict[Any, Any] = {}

    def _list(self, outcomes: Iterable[tuple[Any, Mapping[Term, Any]]]) -> None:
        for weight, row in outcomes:
            self._weights.append(self._given(weight))
            for name, value in row.items():
                indices = name.args[len(name.value[1].parameters) :]
                general = any(x.op is ops.VAR and x not in self._values for x in indices)
                if general or (isinstance(value, Term) and value.random):
                    self._families.setdefault(name.value, []).append((indices, value))
                else:
                    self._columns.setdefault(self._key(name), []).append(self._given(value))

    def lawless(self) -> list[Any]:
        """The members that the table lists, or has been asked for, and gives another law."""
        return [key for key, column in self._columns.items() if not self._has_law(key, column)]

    def _has_law(self, key: Any, column: list[Any]) -> bool:
        name = key[0][1].name
        if len(column) != len(self._weights):
            return False
        if name in _ARBITRARY:
            fits = all(isinstance(x, tuple) == (name == "random vector") for x in column)
            return fits and (name != "random int" or all(map(is_integer, column)))
        if not isinstance(declared := self._law(key), Finite):
            return False
        rows = list(zip(self._weights, column, strict=True))
        gaps = (add([-mass, *(w for w, x in rows if x == k)]) for mass, k in declared.points)
        return not any(gaps)

    def _family_formulas(self) -> list[Term]:
        return [x for rows in self._families.values() for _, x in rows if isinstance(x, Term)]

    def _law(self, key: Any) -> Any:
        (_, declared), args = key
        identity = declared.name, args[: len(declared.parameters)], mp.prec
        if identity not in self._laws:
            self._laws[identity] = law(*identity[:2])
        return self._laws[identity]

    def _drawn(self, term: Term) -> Any:
        (_, declared), args = key = self._key(term)
        if declared.name not in _ARBITRARY and self._law(key) is None:
            raise NoValue(key)
        if key not in self._columns and term.value in self._families:
            rows, indices = self._families[term.value], args[len(declared.parameters) :]
            if any(isinstance(x, Term) and x.random for _, x in rows):
                if declared.name not in _ARBITRARY:
                    return self._copy(key, {x for _, x in rows})
                return self._member(*rows[self._row()], indices)
            self._columns[key] = [self._member(*row, indices) for row in rows]
        if key in self._columns:
            return self._columns[key][self._row()]
        if declared.name in _ARBITRARY:
            raise LookupError(f"no distribution is given for {key}")
        return self._space.draw(key, partial(self._law, key))

    def _copy(self, key: Any, originals: set[Term]) -> Number:
        """A member with a law may be another variable of that law, which takes its parameters."""
        (name, declared), args = key
        original, size = originals.pop(), len(declared.parameters)
        assert not originals, f"{name} is several variables"
        assert original.law is declared, f"{name} has another law"
        source = original.value, (*args[:size], *map(self._value, original.args[size:]))
        if source in self._columns:
            return self._columns[source][self._row()]
        return self._space.draw(source, partial(self._law, source))

    def _row(self) -> int:
        if len(self._weights) == 1:
            return 0
        return self._space.draw(_TABLE, lambda: Finite([*zip(self._weights, count())]))

    def _member(self, names: tuple[Term, ...], formula: Any, indices: tuple[Number, ...]) -> Any:
        if not isinstance(formula, Term):
            return self._given(formula(*indices) if callable(formula) else formula)
        before = self._values
        self._values = before | dict(zip(names, indices, strict=True))
        try:
            return self._value(formula)
        finally:
            self._values = before

    def _variable(self, term: Term) -> Variable:
        """`term` as a function of the outcome, with the indices that are bound now."""
        return partial(self._under, self._stack, term)

    def _once(self, term: Term, find: Callable[[], Any], *more: Any) -> Any:
        """What does not depend on the outcome is found once, and makes no jump in an integrand."""
        identity = term, self._stack[: term.loose], find.__code__, *more
        if identity not in self._means:
            before, self._branches = self._branches, []
            try:
                self._means[identity] = find()
            finally:
                self._branches = before
        return self._means[identity]

    def _mean(self, body: Term) -> Any:
        """None if there is none."""
        return self._once(body, lambda: self._average(body, self._variable(body)))

    def _average(self, body: Term, value: Variable, fixed: Any = None) -> Any:
        if body.sort != "vector":
            return self._space.mean(value, fixed, body.op is ops.IND)
        size = max(len(x) for _, x, _ in self._space.atoms(value, fixed))
        means = [
            self._space.mean(lambda k=k: (*value(), *[ZERO] * size)[k], fixed) for k in range(size)
        ]
        return None if None in means else tuple(means)

    def _averaged(self, term: Term) -> Any:
        if term.op.name == "surely":
            return self._mean(Term(ops.IND, (Term(ops.NOT, term.args),))) == 0
        if self._mean(term.args[0]) is None:
            raise NoValue(term)
        return self._mean(term.args[0]) if term.op.name == "vector_mean" else self._given_item(term)

    def _given_item(self, term: Term) -> Any:
        body, whole = self._variable(term.args[0]), self._whole(term.args[1])

        def given() -> Any:
            values = whole()
            with mp.workdps(self._working):  # quadrature adds digits, which would change a label
                return label(values)

        means = self._once(term, lambda: self._space.means_given(body, given))
        if means is not None:
            return means[given()]
        # A source that is given is held where it is. The rest must have positive probability.
        fixed = {
            (leaf.value, tuple(self._under(stack, x) for x in leaf.args)): self._under(stack, leaf)
            for leaf, stack in self._leaves(term.args[1])
            if leaf.op is ops.RANDOM
        }
        here = given()

        def agrees() -> Number:
            same = given() == here
            self._branches.append(same)
            return Fraction(same)

        def part() -> Any:
            return body() if agrees() else () if term.sort == "vector" else ZERO

        def ratio() -> Any:
            if not (mass := self._space.mean(agrees, fixed, stepwise=True)):
                raise Unsure("a condition of probability 0")
            return _weighted([(1 / mass, self._average(term.args[0], part, fixed))])

        return self._once(term, ratio, here)

    def _jointly(self, term: Term) -> bool:
        return self._once(term, lambda: self._of_joint_law(term.op.name, term.args))

    def _of_joint_law(self, name: str, items: tuple[Term, ...]) -> bool:
        if name == "determined":
            return self._determined(*items)
        members = [self._whole(*pair) for item in items for pair in self._members(item)]
        if name == "alike":
            return self._space.alike(members)
        if name == "independent":
            return self._space.independent(members)
        return self._space.independent(members) & self._space.alike(members)

    def _determined(self, item: Term, given: Term) -> bool:
        """Where a law is infinite, by the few values that stand in for it."""
        first, second = self._whole(item), self._whole(given)
        atoms = self._space.atoms(lambda: (label(second()), label(first())))
        pairs = {pair for _, pair, _ in atoms}
        return len(pairs) == len(dict(pairs))

    def _members(self, item: Term, stack: Any = None) -> Iterator[tuple[Term, Any]]:
        """Each member of a block, with the values of its indices."""
        stack = self._stack if stack is None else stack
        if item.op.name == "only":
            if self._under(stack, item.args[0]):
                yield from self._members(item.args[1], stack)
        elif item.op.name == "each":
            indices = map(Fraction, _WITHOUT_A_RANGE)
            if ends := limits(item):
                lower, upper = (self._under((ZERO, *stack), end) for end in ends)
                indices = integers(floor(lower), floor(upper) + 1)
            for index in indices:
                yield from self._members(item.args[0], (index, *stack))
        else:
            yield item, stack

    def _leaves(self, item: Term, stack: Any = None) -> list[tuple[Term, Any]]:
        found = []
        for member, inner in self._members(item, stack):
            if member.op.name == "together":
                found += [leaf for arg in member.args for leaf in self._leaves(arg, inner)]
            else:
                found.append((member, inner))
        return found

    def _whole(self, item: Term, stack: Any = None) -> Variable:
        """The values of all that is in an item."""
        leaves = self._leaves(item, stack)
        return lambda: tuple(self._under(inner, leaf) for leaf, inner in leaves)

    def _under(self, stack: Any, term: Term) -> Any:
        before, self._stack = self._stack, stack
        try:
            return self._value(term)
        finally:
            self._stack = before

    def _spread(self, law: Any, at: Callable[[Number], Any], stepwise: bool) -> Number | None:
        def f(x: Number) -> mpf:
            if (value := at(x)) is None:
                raise _Diverges
            return real(value)

        try:
            if isinstance(law, Countable):
                return _series(law, f)
            return self._integrated(law, lambda z: f(law.value(z)), stepwise)
        except _Diverges:
            return None

    def _integrated(self, law: Continuous, f: Callable[[mpf], mpf], stepwise: bool) -> Number:
        reach = 12 if law.density(12) < 1e-20 else 48
        (low, high), bounded = map(mpf, law.ends), law.ends == (0, 1)
        with mp.workdps(self._working + 4):  # or the tolerance of a tie would move each jump
            cuts = self._cuts(f, max(low, mpf(-reach)), min(high, mpf(reach)))
        ends = [low, *cuts[1:-1], high]
        if stepwise and not bounded:
            middles = [a + (b - a) / mp.pi for a, b in pairwise(cuts)]
            # A stretch of no width is a single point, widened by the tolerance.
            masses = [law.mass(a, b) if b - a > 1e-10 else 0 for a, b in pairwise(ends)]
            return rounded(mp.fsum(f(z) * m for z, m in zip(middles, masses, strict=True)))
        for side in (side for side, end in ((-1, low), (1, high)) if mp.isinf(end)):
            if not decays(lambda z, s=side: f(s * mpf(z)) * law.density(s * mpf(z)), 20):
                raise _Diverges
        if reach == 12:
            points, method = sorted({-30, -4, 0, 4, 30, *cuts}), "gauss-legendre"
        else:
            points, method = sorted({mpf(0), *ends, *cuts}), "tanh-sinh"
        total = mp.quad(lambda z: f(z) * law.density(z), points, method=method)
        return ZERO if abs(total) < 1e-17 else rounded(total)


class _Diverges(Exception):
    """A mean is infinite."""


def _weighted(pairs: list[tuple[Number, Any]]) -> Any:
    if not isinstance(pairs[0][1], tuple):
        return add([multiply(pair) for pair in pairs])
    size = max(len(x) for _, x in pairs)
    return tuple(_weighted([(w, (*x, *[ZERO] * size)[k]) for w, x in pairs]) for k in range(size))


def _series(law: Countable, f: Callable[[Number], mpf]) -> Number:
    """Summed until the masses and the terms are both negligible."""
    if not decays(lambda k: f(Fraction(k)) * law.mass(k), 100 * (law.mode + 10)):
        raise _Diverges
    terms: list[Number] = []
    size = mpf(0)
    for k in range(law.first, law.mode + 20_000):
        mass = law.mass(k)
        terms.append(mass * f(Fraction(k)))
        size += abs(terms[-1])
        small = all(abs(term) <= mp.eps * size / 1000 for term in terms[-4:])
        if k > law.mode and small and mass < (mp.eps * size / 1000 or 1e-60):
            return rounded(add(terms))
    raise Unsure("a series that converges slowly")
