"""Evaluating a term at a point: exactly where that is cheap, else as a ball that encloses it.

Every node is checked against its domain. An answer is certain; otherwise `Unsure` is raised.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import Any, Protocol, TypeAlias, cast

from flint import arb, ctx, fmpq

from pacproof.kernel.integers import floor
from pacproof.kernel.oracles.exact import exact_value
from pacproof.kernel.oracles.interval import Interval, Undefined, Unsure, Value
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, LAMBDA, opened
from pacproof.logic.domain import own_condition, span
from pacproof.logic.operators import BigOperator, Function
from pacproof.logic.term import ONE, SIGNS, ZERO, Term, num

SamplePoint: TypeAlias = tuple[fmpq, Mapping[Term, fmpq | Term]]
"""An outcome's probability, and the random variables' values there. That of a vector is a term."""


class Distribution(Protocol):
    """The law of one random variable, at a point that gives it valid parameters."""

    def pieces(self, event: Term) -> Iterable[tuple[Interval, bool | None]]:
        """Its range in pieces of positive mass, on each of which `event` holds, fails or may."""

    def mass(self, piece: Interval) -> Value: ...

    def mean(self, body: Term) -> Value: ...


@dataclass
class World:
    """What a point fixes besides its variables. Its keys have numerals for arguments."""

    picks: dict[Term, fmpq] = field(default_factory=dict)
    """The values of unspecified quantities."""
    outcomes: tuple[SamplePoint, ...] = ()
    apart: bool = False
    """Whether each variable of a declared law that is not listed is independent of all else."""
    known: dict[Any, Any] = field(default_factory=dict)
    """What has been worked out over all the outcomes, by term, values and precision."""
    lookup: Callable[[Term], fmpq] | None = None
    """Gives the unspecified quantities in place of the `picks`, at rational arguments only."""


class Point:
    """Values for the variables. `work` bounds the terms that sums and means may add up."""

    def __init__(
        self, values: Mapping[Term, Value], world: World | None = None, work: int = 300_000
    ) -> None:
        self.values = values
        self.world = world or World()
        self.work = work
        self._root: Point | None = None
        self.outcome: Mapping[Term, fmpq | Term] = {}
        self._known: dict[Term, Value] = dict(values)
        self._given_up: tuple[Term, ...] = ()
        self._parent: Point | None = None
        self._index: Term | None = None

    @property
    def root(self) -> Point:
        """The point whose `work` this one spends."""
        return self._root or self

    def at(self, index: Term, value: Value) -> Point:
        """This point, with a value for one more variable."""
        child = self._child({index: value})
        child._index, child.outcome = index, self.outcome
        return child

    def given(self, outcome: Mapping[Term, fmpq | Term]) -> Point:
        """This point, at one outcome."""
        child = self._child({})
        child.outcome = outcome
        return child

    def _child(self, values: Mapping[Term, Value]) -> Point:
        child = Point(values, self.world)
        child._parent, child._root = self, self._root or self
        return child

    def spend(self, work: int) -> None:
        if work > self.root.work:
            raise Unsure("too many terms")
        self.root.work -= work

    def number(self, term: Term) -> Value:
        """Also, untyped: the coordinates of a vector, and the formula of a function."""
        value = self._known.get(term)
        if value is None:
            if term.op is ops.NUM:
                numeral: fmpq = term.value
                return numeral
            index = self._index
            if self._parent and (not term.random if index is None else index not in term.free):
                value = self._parent.number(term)
            else:
                value = self._costly(term) if term.op.converges else self._number(term)
                if isinstance(value, arb):
                    if not value.is_finite():
                        raise Unsure("overflow")
                elif type(value) is fmpq and value.height_bits() > 32 * ctx.prec and term.args:
                    value = arb(value)
            self._known[term] = value
        return value

    def _costly(self, term: Term) -> Value:
        if term in self._given_up:
            raise Unsure("given up")
        try:
            return self._number(term)
        except Unsure:
            self._given_up += (term,)
            raise

    def exact(self, term: Term) -> fmpq:
        value = self.number(term)
        if isinstance(value, arb):
            raise Unsure("not known exactly")
        return value

    def integer(self, term: Term, inside: Term) -> int:
        """The value of `term`, which `inside` needs to be an integer."""
        if not is_whole(self.number(term)):
            raise Undefined(inside)
        return int(self.exact(term).p)

    def through(self, lower: Term, upper: Term, inside: Term) -> list[fmpq]:
        """The integers from one limit of `inside` to the other."""
        first, last = self.integer(lower, inside), self.integer(upper, inside)
        self.spend(max(last - first + 1, 0))
        return list(map(fmpq, range(first, last + 1)))

    def key(self, term: Term) -> Term:
        """A random variable or unspecified quantity, with its arguments evaluated."""
        key = term.rebuilt(num(self.exact(arg)) for arg in term.args)
        if not self.truth(own_condition(key)):
            raise Undefined(term)
        return key

    def pick_key(self, term: Term) -> Term:
        """Where to look up an unspecified quantity.

        An irrational argument takes the value picked for its first 12 decimals. That is still a
        function, as long as the argument cannot be a number that has a pick of its own.
        """
        rivals = [key for key in self.world.picks if key.value == term.value]
        args = []
        for position, arg in enumerate(term.args):
            value = self.number(arg)
            if isinstance(value, arb):
                digits = (value * 10**12).floor().unique_fmpz() if abs(value) < 10**30 else None
                if digits is None or any(
                    value.overlaps(arb(k.args[position].value)) for k in rivals
                ):
                    raise Unsure("an argument may be rational")
                value = fmpq(digits, 10**12)
            args.append(num(value))
        return term.rebuilt(args)

    def truth(self, claim: Term) -> bool:
        args = claim.args
        match claim.op:
            case ops.REL:
                left, right = self.number(args[0]), self.number(args[1])
                if type(left) is type(right) is fmpq:
                    return _COMPARE[claim.value](left, right)
                signs = possible_signs(left - right)
                allowed = SIGNS[claim.value]
                if signs <= allowed or not signs & allowed:
                    return signs <= allowed
                raise Unsure("too close to call")
            case ops.TRUE | ops.FALSE:
                return claim.op is ops.TRUE
            case ops.NOT:
                return not self.truth(args[0])
            case ops.AND:
                return all(map(self.truth, args))
            case ops.OR:
                return any(map(self.truth, args))
            case ops.IMPLIES:
                return not self.truth(args[0]) or self.truth(args[1])
            case ops.ISINT:
                return is_whole(self.number(args[0]))
            case BigOperator(value=value):
                return bool(value(self, claim))
            case ops.CONVERGES:
                self.number(args[0])
                return True
            case ops.AT:
                index, body = unbound(claim)
                return self.at(index, self.number(args[1])).truth(body)
            case ops.FORALL if limits := span(claim):
                index, body = unbound(claim)
                indices = self.through(-floor(-limits[0]), floor(limits[1]), claim)
                return False not in [self.at(index, i).truth(body) for i in indices]
        raise Unsure(claim.op)

    def _number(self, term: Term) -> Value:
        match term.op:
            case ops.ADD:
                total: Value = ZERO.value
                for arg in term.args:
                    total = total + self.number(arg)
                return total
            case ops.MUL:
                product: Value = ONE.value
                for factor in list(map(self.number, term.args)):
                    if not isinstance(factor, arb) and not factor:
                        return factor
                    product = product * factor
                return product
            case ops.POW:
                args = list(map(self.number, term.args))
                return _power(term, *args) if (exact := _exact(term, args)) is None else exact
            case Function() as function:
                args = list(map(self.number, term.args))
                if not self.truth(own_condition(term)):
                    raise Undefined(term)
                return function.ball(*args) if (exact := _exact(term, args)) is None else exact
            case ops.IND:
                return fmpq(int(self.truth(term.args[0])))
            case ops.AT:
                index, body = unbound(term)
                return self.at(index, self.number(term.args[1])).number(body)
            case BigOperator() as operator:
                value: Value = operator.value(self, term)
                return value
            case ops.RANDOM if (listed := self.outcome.get(self.key(term))) is not None:
                return self.number(listed) if isinstance(listed, Term) else listed
            case ops.UNSPECIFIED if self.world.lookup:
                return self.world.lookup(self.key(term))
            case ops.UNSPECIFIED if self.pick_key(term) in self.world.picks:
                return self.world.picks[self.pick_key(term)]
            case op if op is LAMBDA and not term.free:
                return cast(Value, term)
            case op if op is APPLY:
                point, formula = self, cast(Term, self.number(term.args[0]))
                for arg in term.args[1:]:
                    index, formula = unbound(formula)
                    point = point.at(index, self.number(arg))
                return point.number(formula)
        raise Unsure(f"no value for {term.op}")


@lru_cache(maxsize=10_000)
def unbound(binder: Term) -> tuple[Term, Term]:
    """The index may share its name with a variable that the binder does not mention."""
    return opened(binder)


_COMPARE: dict[str, Callable[[fmpq, fmpq], bool]]
_COMPARE = {"<": lt, "<=": le, "==": eq, "!=": ne, ">=": ge, ">": gt}
_NEGATIVE, _ZERO, _POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})


def possible_signs(value: Value) -> frozenset[int]:
    """Arb's ``False`` means "not certain", so no comparison of balls is ever negated elsewhere."""
    if value > 0:
        return _POSITIVE
    if value < 0:
        return _NEGATIVE
    if value == 0:
        return _ZERO
    return frozenset({0, 1} if value >= 0 else {-1, 0} if value <= 0 else {-1, 0, 1})


def is_whole(value: Value) -> bool:
    if not isinstance(value, arb):
        return bool(value.q == 1)
    if value.contains_integer():
        raise Unsure("may be an integer")
    return False


def _exact(term: Term, args: Sequence[Value]) -> fmpq | None:
    rationals = [arg for arg in args if not isinstance(arg, arb)]
    return exact_value(term.op, rationals, 32 * ctx.prec) if len(rationals) == len(args) else None


def _power(term: Term, base: Value, exponent: Value) -> Value:
    if base > 0:
        if not isinstance(base, arb) and base == 1:
            return base
        return arb(base) ** arb(exponent)
    if base == 0:
        if exponent < 0:
            raise Undefined(term)
        if exponent > 0:
            return fmpq(0)
    elif not is_whole(exponent):
        if base < 0:
            raise Undefined(term)
    elif base < 0:
        assert isinstance(exponent, fmpq)
        return (-1 if exponent.p % 2 else 1) * arb(-base) ** arb(exponent)
    elif exponent > 0:  # Arb gives nan for a power of a ball around 0
        size = arb(base).abs_upper() ** arb(exponent)
        return size.union(-size)
    if not isinstance(exponent, arb) and exponent == 0:
        return fmpq(1)
    raise Unsure("a power near the edge of its domain")
