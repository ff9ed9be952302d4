"""A goal with a constant to tune, and the guesses about it. Cheap to import, and safe to pickle."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from flint import fmpq

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import Term, conjunction, conjuncts, is_integer, negation
from pacproof.search.outcome import Outcome


@dataclass(frozen=True)
class Tunable:
    """One goal for each value of `constant`.

    A *level* is a value times `sign`, so that the best level is always the lowest.
    """

    goal: Goal
    constant: Term
    sign: int
    """1 to minimise, and -1 to maximise."""

    @property
    def whole(self) -> bool:
        return is_integer(self.constant)

    @property
    def limits(self) -> tuple[Term, ...]:
        """The hypotheses on the constant alone."""
        return tuple(part for part in self._parts if self._is_limit(part))

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        """The others."""
        return tuple(part for part in self._parts if not self._is_limit(part))

    @property
    def variables(self) -> tuple[Term, ...]:
        return tuple(x for x in self.goal.unknowns if x is not self.constant)

    @property
    def _parts(self) -> list[Term]:
        return [part for term in self.goal.given for part in conjuncts(term)]

    def _is_limit(self, term: Term) -> bool:
        return term.free == {self.constant} and ops.RANDOM not in term.ops

    def put(self, value: Term, *terms: Term) -> tuple[Term, ...]:
        return tuple(substitute(term, {self.constant: value}) for term in terms)

    def at(self, value: Term) -> Goal:
        """The limits stay among the hypotheses, so a value out of range is `vacuous`."""
        claim, *given = self.put(value, self.goal.claim, *self.goal.given)
        return Goal(claim, tuple(given), variables=self.variables)

    def no_better(self, value: Term, other: Term) -> Term:
        return value >= other if self.sign > 0 else value <= other

    def worse(self, value: Term, other: Term) -> Term:
        return value > other if self.sign > 0 else value < other

    def fails(self, point: Mapping[Term, Term], value: Term, *conditions: Term) -> Goal:
        """That `point` is allowed and the claim false there, wherever `value` is in range."""
        if any(is_integer(x) and not is_integer(term) for x, term in point.items()):
            raise ValueError("an integer variable needs an integer value")
        failure = conjunction(*self.hypotheses, negation(self.goal.claim))
        claim = substitute(failure, {**point, self.constant: value})
        return Goal(claim, (*conditions, *self.put(value, *self.limits)))


@dataclass(frozen=True)
class Name:
    """A closed form that the best value may be."""

    value: Term
    witnesses: tuple[Mapping[Term, Term], ...]
    """Points, in terms of a distance, that seem to fail when the value is bettered by that much."""


@dataclass(frozen=True)
class Survey(Outcome):
    """What numbers suggest. It decides nothing, so its verdict is `unknown`."""

    level: fmpq | None = None
    """The level up to which the claim seems to fail."""
    endless: bool = False
    """Whether it seems to fail at every level in range."""
    point: Mapping[Term, fmpq] = field(default_factory=dict)
    """Where it seems to fail at `level`."""
    ends: tuple[Term, ...] = ()
    """The values at which the range may end."""
    names: tuple[Name, ...] = ()
    witnesses: tuple[Mapping[Term, Term], ...] = ()
    """With `endless`: points, in terms of the constant, that seem to fail whatever it is."""
