"""Families of allowed points along which a ratio passes every constant.

*Eventually* means for all large enough integer values of the parameter. Finitely many things that
each hold eventually do so together, and that is the whole argument.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pacproof.kernel import integers
from pacproof.kernel.enclosure import compute, evaluated
from pacproof.kernel.fact import Refused, require
from pacproof.kernel.goal import Goal
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain
from pacproof.logic.operators import Function
from pacproof.logic.term import (
    INF,
    ONE,
    SIGNS,
    ZERO,
    Term,
    is_integer,
    is_number,
    mul,
    num,
    ordered,
)
from pacproof.theories.asymptotics.symbols import Asymptotic
from pacproof.theories.calculus.limits import Approach
from pacproof.theories.counting import symbols as counting
from pacproof.theories.elementary import symbols as elementary
from pacproof.theories.elementary.symbols import log, minimum

_SEAL = object()


@dataclass(frozen=True)
class Family:
    """Eventually its points are allowed, and ``|above| > C*|below|`` whatever C is."""

    goal: Goal
    claim: Asymptotic
    parameter: Term
    values: tuple[tuple[Term, Term], ...]
    above: Term
    below: Term
    _seal: object = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self._seal is not _SEAL:
            raise TypeError("only the kernel's confirm_family makes a Family")
        object.__setattr__(self, "_seal", None)

    def __reduce__(self) -> tuple[Any, ...]:
        """Whoever reads it confirms it anew."""
        return confirm_family, (self.goal, self.claim, self.parameter, dict(self.values))


def confirm_family(
    goal: Goal, claim: Asymptotic, parameter: Term, values: Mapping[Term, Term]
) -> Family:
    """That `values` refute `claim` under what `goal` is given, as `parameter` grows."""
    require(parameter.op is ops.VAR and is_integer(parameter), "the parameter is an integer")
    needed = {*goal.unknowns, *claim.f.free, *claim.g.free}
    require(needed == set(values) and all(x.op is ops.VAR for x in needed), "other variables")
    for term in (claim.f, claim.g, *goal.given, *values.values()):
        require(term.ops.isdisjoint({ops.UNSPECIFIED, ops.RANDOM}), "a quantity has no value")
    require(all(map(is_number, (claim.f, claim.g, *values, *values.values()))), "not a number")
    far = _Eventually(parameter)
    for x, value in values.items():
        require(value.free <= {parameter}, "not a term in the parameter")
        require(far.holds(domain(value)), "a value is undefined")
        require(not is_integer(x) or far.whole(value), "not an integer")
    for term in (*goal.given, claim.f, claim.g):
        require(far.holds(substitute(domain(term), values)), "a term is undefined")
    require(all(far.holds(substitute(term, values)) for term in goal.given), "it is excluded")
    for above, below in claim.ratios:
        top, bottom = substitute(above, values), substitute(below, values)
        if far.sign(top) and (not far.sign(bottom) or far.growth(top / bottom)[1]):
            shown = tuple((x, values[x]) for x in dict.fromkeys([*goal.unknowns, *ordered(needed)]))
            return Family(goal, claim, parameter, shown, above, below, _SEAL)
    raise Refused("the ratio stays bounded")


@dataclass(frozen=True)
class _Eventually:
    """Terms in one growing integer, which must be defined. What it cannot tell is `Refused`."""

    parameter: Term

    def holds(self, claim: Term) -> bool:
        """True if `claim` is eventually true, and False if it is eventually false."""
        args = claim.args
        match claim.op:
            case ops.REL:
                return self.sign(args[0] - args[1]) in SIGNS[claim.value]
            case ops.NOT:
                return not self.holds(args[0])
            case ops.AND:
                return all(map(self.holds, args))
            case ops.OR:
                return any(map(self.holds, args))
            case ops.IMPLIES:
                return not self.holds(args[0]) or self.holds(args[1])
            case ops.ISINT if self.whole(args[0]):
                return True
        require(not claim.free, "its truth may keep changing")
        return evaluated(claim)

    def sign(self, term: Term) -> int:
        return self.growth(term)[0]

    def growth(self, term: Term) -> tuple[int, bool]:
        """The eventual sign, and whether the size tends to infinity."""
        form = normal(self.resolved(term))
        require(all(map(self.sign, form.nonzero)), "a denominator vanishes")
        if not form.term.free:
            return _constant_sign(form.term), False
        approach = Approach(self.parameter, INF, 1, _constant_sign)
        found = approach.eventual_sign(form.term)
        compute(approach.conditions)
        return found

    def whole(self, term: Term) -> bool:
        """Whether its form shows that `term` is eventually an integer."""
        if is_integer(term):
            return True
        if term.op not in (ops.ADD, ops.MUL, ops.POW) or not all(map(self.whole, term.args)):
            return False
        return term.op is not ops.POW or self.sign(term.args[1]) >= 0

    def resolved(self, term: Term) -> Term:
        """A term that is eventually equal, with each choice between branches made."""
        if not term.free:
            return term
        if term.op is ops.IND:
            return ONE if self.holds(term.args[0]) else ZERO
        if term.op not in (ops.ADD, ops.MUL, ops.POW) and not isinstance(term.op, Function):
            return term
        args = [self.resolved(arg) for arg in term.args]
        match term.op:
            case elementary.absolute:
                return self.sign(args[0]) * args[0]
            case elementary.exp if args[0].op is log:
                return args[0].args[0]
            case elementary.minimum | elementary.maximum:
                return args[(self.sign(args[0] - args[1]) > 0) == (term.op is minimum)]
            case counting.binomial if args[1].op is ops.NUM and 0 <= args[1].value <= 8:
                return mul(*((args[0] - i) / (i + 1) for i in range(int(args[1].value))))
            case integers.floor if self.whole(args[0]):
                return args[0]
            case integers.floor if not self.growth(args[0])[1]:
                for k in range(-4, 5):
                    if self.holds(args[0] >= k) and self.holds(args[0] < k + 1):
                        return num(k)
        return term.rebuilt(args)


def _constant_sign(term: Term) -> int:
    return 1 if evaluated(term > 0) else -1 if evaluated(term < 0) else 0
