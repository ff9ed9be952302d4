"""Counterexamples: points at which the kernel itself found a goal false or undefined."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from flint import ctx, fmpq

from pacproof.kernel.digits import both_sides
from pacproof.kernel.enclosure import PRECISIONS, compute, precisely
from pacproof.kernel.fact import Fact, Refused, genuine, require
from pacproof.kernel.goal import Goal
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Outcome, Point, World
from pacproof.kernel.wellformed import is_number
from pacproof.logic.binding import substitute
from pacproof.logic.domain import domain
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.term import (
    ONE,
    Term,
    add,
    conjunction,
    eq,
    is_integer,
    negation,
    num,
    probability,
    variable,
)

_SEAL = object()
_FINITE = ("any", "event", "binomial")


@dataclass(frozen=True)
class Model:
    """Values for all that a goal leaves open."""

    values: Mapping[Term, Term]
    picks: Mapping[Term, fmpq] = field(default_factory=dict)
    """Of unspecified quantities, at numerals."""
    outcomes: tuple[Outcome, ...] = ()
    constants: Mapping[Term, Term] = field(default_factory=dict)
    """Quantities and arbitrary random variables that have one value, whatever their arguments."""


@dataclass(frozen=True)
class Counterexample:
    goal: Goal
    verdict: Literal["refuted", "undefined", "unjustified"]
    """`unjustified` if values had to be picked for quantities that have to do with the claim."""
    model: Model = field(compare=False)
    values: tuple[tuple[Term, Term], ...]
    """Each variable, and each unspecified quantity that was needed, with its exact value."""
    outcomes: tuple[tuple[Term, tuple[tuple[Term, Term], ...]], ...] = ()
    """The finite sample space: each outcome's probability, and each random variable's value."""
    term: Term | None = None
    """With `undefined`: the term that has no value."""
    failed: Term | None = None
    """The comparison that fails, if one can be singled out."""
    sides: tuple[str, str] | None = None
    """The values of its two sides: exact if short, else decimals that end in ``...``."""
    ill_posed: Term | None = None
    """With `undefined`: the hypothesis or condition that has `term`, unless the claim has."""
    _seal: object = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self._seal is not _SEAL:
            raise TypeError("only the kernel's confirm makes a Counterexample")
        object.__setattr__(self, "_seal", None)


def confirm(
    goal: Goal,
    values: Mapping[Term, Term],
    *,
    picks: Mapping[Term, fmpq] | None = None,
    outcomes: Sequence[Outcome] = (),
    constants: Mapping[Term, Term] | None = None,
    proofs: Sequence[Fact] = (),
    culprit: Term | None = None,
) -> Counterexample:
    """Evaluate everything given and the claim at a point, and say how the goal fails there.

    What evaluation cannot tell, such as an exact tie, may come from `proofs` that rest on
    nothing: of `is_true`, `is_false` or `is_undefined` there. `culprit` names the undefined
    part, if one of the proofs is of `is_undefined` for it.
    """
    genuine(*proofs)
    require(all(not fact.hypotheses and not fact.rests_on for fact in proofs), "a proof is open")
    model = Model(dict(values), dict(picks or {}), tuple(outcomes), dict(constants or {}))
    site = _Site(model, {fact.claim for fact in proofs})
    site.check(goal)
    given = [site.status(term, culprit) for term in goal.given]
    require(not any(status is False for status in given), "the point is excluded")
    undefined = [status for status in given if isinstance(status, Term)]
    failure = undefined[0] if undefined else site.status(goal.claim, culprit)
    require(failure is not True, "the claim holds there")
    if picks or outcomes or constants:
        obeyed = (site.status(premise, None) is True for premise in goal.constraints)
        require(all(obeyed), "a premise fails")
    term = failure if isinstance(failure, Term) else None
    failed, sides = site.comparison(goal.claim) if term is None else (None, None)
    fixed = [(_generic(name), value) for name, value in model.constants.items()]
    quantities = [*_numerals(model.picks), *(pair for pair in fixed if not pair[0].random)]
    randoms = tuple(pair for pair in fixed if pair[0].random)
    rows = [(num(p), _numerals(row)) for p, row in outcomes] or [(ONE, ())] * bool(randoms)
    subject = goal.given[given.index(failure)] if undefined else goal.claim
    matter = mentioned(subject, *replace(goal, claim=subject).bearing)
    picked = any(symbol(name) in matter for name, _ in quantities)
    return Counterexample(
        goal,
        "unjustified" if picked else "refuted" if term is None else "undefined",
        model,
        (*((x, values[x]) for x in goal.unknowns), *quantities),
        tuple((p, row + randoms) for p, row in rows),
        term,
        failed,
        sides,
        subject if undefined else None,
        _SEAL,
    )


def as_constants(term: Term, constants: Mapping[Term, Term]) -> Term:
    """`term` with a number for each of some quantities and random families."""
    numbers = {symbol(name): value for name, value in constants.items()}

    def walk(part: Term) -> Term:
        if mentioned(part).isdisjoint(numbers):
            return part
        args = [walk(arg) for arg in part.args]
        if symbol(part) not in numbers:
            return part.rebuilt(args)
        # An argument that may be undefined stays so.
        partial = (arg for arg in args if not arg.ops <= {"num", "var", "bound", "add", "mul"})
        return add(numbers[symbol(part)], *(0 * arg for arg in partial))

    return walk(term)


def _generic(name: Term) -> Term:
    return name.rebuilt(variable(f"i{k or ''}") for k in range(len(name.args)))


def is_true(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(conjunction(domain(claim), claim), values)


def is_false(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(conjunction(domain(claim), negation(claim)), values)


def is_undefined(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(negation(domain(claim)), values)


def _numerals(values: Mapping[Term, fmpq]) -> tuple[tuple[Term, Term], ...]:
    return tuple((key, num(value)) for key, value in values.items())


class _Site:
    def __init__(self, model: Model, proved: set[Term]) -> None:
        self.values, self.constants, self.proved = model.values, model.constants, proved
        self.world = World(dict(model.picks), model.outcomes)

    def point(self) -> Point:
        constants = Point({})
        return Point({x: constants.number(value) for x, value in self.values.items()}, self.world)

    def check(self, goal: Goal) -> None:
        """That this is a point at all: integers are integers, and laws are the declared ones."""
        require(all(x in self.values for x in goal.unknowns), "a variable has no value")
        for x, value in self.values.items():
            require(x.op == "var" and is_number(value), "a variable takes a number")
            require(not value.free, "a value must be a constant")
            require(value.op == "num" or not is_integer(x), "an integer must be a numeral")
        require(all(_is_key(key, "unspecified") for key in self.world.picks), "not a quantity")
        listed = mentioned(*self.world.picks, *(x for _, row in self.world.outcomes for x in row))
        for name, value in self.constants.items():
            free = name.op == "unspecified" or (name.op == "random" and name.value[1] == "any")
            require(free and symbol(name) not in listed, "it is not free to be constant")
            require(is_number(value) and not mentioned(value), "a value must be a constant")
            listed |= {symbol(name)}
        pairs = [*self.values.items(), *_numerals(self.world.picks), *self.constants.items()]
        require(all(is_integer(v) for x, v in pairs if is_integer(x)), "not an integer")
        try:
            precisely(lambda: [Point({}).number(value) for _, value in pairs])
        except (Unsure, Undefined):
            raise Refused("a value is not a number") from None
        outcomes = self.world.outcomes
        if outcomes:
            weights = [weight for weight, _ in outcomes]
            require(min(weights) > 0 and sum(weights) == 1, "not a probability space")
            require(len({frozenset(row) for _, row in outcomes}) == 1, "a value is missing")
            for name in outcomes[0][1]:
                _check_law(name, outcomes)

    def status(self, claim: Term, culprit: Term | None) -> bool | Term:
        """True, False, or the term that is undefined."""
        claim = as_constants(claim, self.constants)
        if is_true(claim, self.values) in self.proved:
            return True
        if is_false(claim, self.values) in self.proved:
            return False
        if is_undefined(claim, self.values) in self.proved:
            if culprit is not None and is_undefined(culprit, self.values) in self.proved:
                return culprit
            return claim
        try:
            return precisely(lambda: self.point().truth(claim))
        except Undefined as error:
            return error.term
        except Unsure:
            raise Refused("the point could not be evaluated") from None

    def comparison(self, claim: Term) -> tuple[Term | None, tuple[str, str] | None]:
        """For the reader: the comparison at fault, and its two sides."""
        try:
            while claim.op in ("and", "implies"):
                candidates = claim.args[1:] if claim.op == "implies" else claim.args
                claim = next(arg for arg in candidates if self.status(arg, None) is False)
            if claim.op != "rel":
                return None, None
            last, plain = PRECISIONS[-1], as_constants(claim, self.constants)
            return claim, precisely(lambda: both_sides(self.point(), plain, ctx.prec < last))
        except (Refused, Unsure, Undefined, StopIteration):
            return None, None


def _is_key(term: Term, op: str) -> bool:
    return term.op == op and is_number(term) and all(arg.op == "num" for arg in term.args)


def _check_law(name: Term, outcomes: Sequence[Outcome]) -> None:
    require(_is_key(name, "random") and name.value[1] in _FINITE, "not a finite law")
    if name.value[1] == "binomial":
        for value in {row[name] for _, row in outcomes}:
            weight = sum((p for p, row in outcomes if row[name] == value), fmpq(0))
            compute(eq(probability(eq(name, value)), weight))
