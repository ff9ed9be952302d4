"""Counterexamples: points at which the kernel itself found a goal false or undefined.

Evaluation says "undefined" only when that is certain, and otherwise may give up. A `forall` over a
finite range is evaluated at every index. Any other, and a `Sup`, takes a proof.

On a finite sample space, each outcome must have a positive probability, and each variable its sort
and its declared law. Independence is checked on the joint law of all the members, and not in pairs.
A conditional mean is the average over the outcomes that the condition does not tell apart.

The variables that a counterexample does not list may be settled in three ways:

- Those with a declared law are independent, so that the mean of their product factors.
- Some with one law are all one variable, which is put for each.
- One without a law is a formula, defined everywhere, in variables that have laws. That its mean
  does not exist then takes a proof.

What is put in may mention nothing that is replaced in turn, so the values hold as they are shown.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from flint import fmpq

from pacproof.kernel.enclosure import compute, precisely
from pacproof.kernel.fact import Fact, Refused, genuine, require
from pacproof.kernel.goal import Goal
from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, SamplePoint, World
from pacproof.logic import ops
from pacproof.logic.binding import LAMBDA, substitute
from pacproof.logic.domain import domain
from pacproof.logic.mentions import mentioned, symbol
from pacproof.logic.signature import Op, accepts
from pacproof.logic.term import (
    ONE,
    TRUE,
    Term,
    add,
    conjunction,
    eq,
    is_integer,
    is_number,
    lift,
    negation,
    num,
    variable,
)

_SEAL = object()
_PLAIN = {ops.NUM, ops.VAR, ops.BOUND, ops.ADD, ops.MUL}


@dataclass(frozen=True)
class Model:
    """Values for all that a goal leaves open."""

    values: Mapping[Term, Term]
    picks: Mapping[Term, fmpq] = field(default_factory=dict)
    """Of unspecified quantities, at numerals."""
    outcomes: tuple[SamplePoint, ...] = ()
    constants: Mapping[Term, Term] = field(default_factory=dict)
    """Quantities and random families that are one term, whatever their indices. That of a family
    with a law is a variable of that law, and takes its parameters."""
    apart: bool = False
    """As in a `World`."""


@dataclass(frozen=True)
class Counterexample:
    goal: Goal
    verdict: Literal["refuted", "undefined", "unjustified"]
    """`unjustified` if values had to be picked for quantities that have to do with the claim."""
    site: Site = field(compare=False)
    values: tuple[tuple[Term, Term], ...]
    """Each variable, and each unspecified quantity that was needed, with its exact value."""
    outcomes: tuple[tuple[Term, tuple[tuple[Term, Term], ...]], ...] = ()
    """The finite sample space: each outcome's probability, and each random variable's value."""
    term: Term | None = None
    """With `undefined`: the term that has no value."""
    ill_posed: Term | None = None
    """With `undefined`: the hypothesis or condition that has `term`, unless the claim has."""
    _seal: object = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self._seal is not _SEAL:
            raise TypeError("only the kernel's confirm makes a Counterexample")
        object.__setattr__(self, "_seal", None)

    @property
    def model(self) -> Model:
        return self.site.model

    def __reduce__(self) -> tuple[Any, ...]:
        """Whoever reads it confirms it anew."""
        return confirm_at, (self.goal, self.site)


def confirm(
    goal: Goal,
    values: Mapping[Term, Term],
    *,
    picks: Mapping[Term, fmpq] | None = None,
    outcomes: Sequence[SamplePoint] = (),
    constants: Mapping[Term, Term] | None = None,
    apart: bool = False,
    proofs: Sequence[Fact] = (),
    culprit: Term | None = None,
) -> Counterexample:
    """Evaluate everything given and the claim at a point, and say how the goal fails there.

    What evaluation cannot tell, such as an exact tie, may come from `proofs` that rest on
    nothing: of `is_true`, `is_false` or `is_undefined` there. `culprit` names the undefined
    part, if one of the proofs is of `is_undefined` for it.
    """
    model = Model(dict(values), dict(picks or {}), tuple(outcomes), dict(constants or {}), apart)
    return confirm_at(goal, Site(model, tuple(proofs), culprit))


def confirm_at(goal: Goal, site: Site) -> Counterexample:
    site.check(goal)
    model, values, outcomes = site.model, site.model.values, site.model.outcomes
    given = [site.status(term) for term in goal.given]
    require(not any(status is False for status in given), "the point is excluded")
    undefined = [status for status in given if isinstance(status, Term)]
    failure = undefined[0] if undefined else site.status(goal.claim)
    require(failure is not True, "the claim holds there")
    if model.picks or outcomes or model.constants or model.apart:
        obeyed = (site.status(premise) is True for premise in goal.constraints)
        require(all(obeyed), "a premise fails")
    term = failure if isinstance(failure, Term) else None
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
        site,
        (*((x, values[x]) for x in goal.unknowns), *quantities),
        tuple((p, row + randoms) for p, row in rows),
        term,
        subject if undefined else None,
        _SEAL,
    )


def as_constants(term: Term, constants: Mapping[Term, Term]) -> Term:
    """`term` with one term for each of some quantities and random families."""
    numbers = {symbol(name): value for name, value in constants.items()}

    def walk(part: Term) -> Term:
        if mentioned(part).isdisjoint(numbers):
            return part
        args = [walk(arg) for arg in part.args]
        if symbol(part) not in numbers:
            return part.rebuilt(args)
        value, count = numbers[symbol(part)], len(part.law.parameters) if part.law else 0
        value = value.rebuilt([*args[:count], *value.args[count:]]) if count else value
        # An argument that may be undefined stays so.
        partial = (arg for arg in args[count:] if not arg.ops <= _PLAIN)
        return add(value, *(0 * arg for arg in partial))

    return walk(term)


def _generic(name: Term) -> Term:
    first = -len(name.law.parameters) if name.law else 0
    return name.rebuilt(variable(f"i{k or ''}") for k in range(first, first + len(name.args)))


def is_true(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(conjunction(domain(claim), claim), values)


def is_false(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(conjunction(domain(claim), negation(claim)), values)


def is_undefined(claim: Term, values: Mapping[Term, Term]) -> Term:
    return substitute(negation(domain(claim)), values)


def _numerals(values: Mapping[Term, fmpq | Term]) -> tuple[tuple[Term, Term], ...]:
    return tuple((key, lift(value)) for key, value in values.items())


class Site:
    """A model, and the facts that settle what cannot be evaluated in it."""

    def __init__(self, model: Model, proofs: tuple[Fact, ...], culprit: Term | None) -> None:
        genuine(*proofs)
        require(all(not f.hypotheses and not f.rests_on for f in proofs), "a proof is open")
        self.model, self.proofs, self.culprit = model, proofs, culprit
        self.values, self.constants = model.values, model.constants
        self.proved = {fact.claim for fact in proofs}
        self.world = World(dict(model.picks), model.outcomes, model.apart)

    def __reduce__(self) -> tuple[Any, ...]:
        return Site, (self.model, self.proofs, self.culprit)

    def point(self) -> Point:
        constants = Point({})
        return Point({x: constants.number(value) for x, value in self.values.items()}, self.world)

    def check(self, goal: Goal) -> None:
        """That this is a point at all: integers are integers, and laws are the declared ones."""
        require(all(x in self.values for x in goal.unknowns), "a variable has no value")
        for x, value in self.values.items():
            fits = x.op is ops.VAR and not value.loose and accepts(x.sort, value.sort)
            require(fits, "a variable takes a value of its own sort")
            require(not value.free, "a value must be a constant")
            total = value.op is not LAMBDA or domain(value) in (TRUE, *self.proved)
            require(total, "a function must be defined everywhere")
            require(is_number(value) or not mentioned(value), "a value must be a constant")
            require(value.op is ops.NUM or not is_integer(x), "an integer must be a numeral")
        require(all(_is_key(key, ops.UNSPECIFIED) for key in self.world.picks), "not a quantity")
        listed = mentioned(*self.world.picks, *(x for _, row in self.world.outcomes for x in row))
        for name, value in self.constants.items():
            require(
                symbol(name) not in listed and _may_be(name, value), "it is not free to be constant"
            )
            listed |= {symbol(name)}
        final = (as_constants(value, self.constants) is value for value in self.constants.values())
        require(all(final), "a value mentions what is replaced in turn")
        pairs = [*self.values.items(), *_numerals(self.world.picks), *self.constants.items()]
        pairs += {pair for _, row in self.world.outcomes for pair in _numerals(row)}
        require(all(accepts(x.sort, v.sort) for x, v in pairs), "a value of another sort")
        try:
            precisely(lambda: [Point({}).number(v) for x, v in pairs if not (x.law and v.random)])
        except (Unsure, Undefined):
            raise Refused("a value is not a number") from None
        outcomes = self.world.outcomes
        if outcomes:
            weights = [weight for weight, _ in outcomes]
            positive = all(type(weight) is fmpq and weight > 0 for weight in weights)
            require(positive and sum(weights) == 1, "not a probability space")
            require(len({frozenset(row) for _, row in outcomes}) == 1, "a value is missing")
            for name in outcomes[0][1]:
                _check_law(name, outcomes)

    def status(self, claim: Term) -> bool | Term:
        """True, False, or the term that is undefined."""
        claim, culprit = as_constants(claim, self.constants), self.culprit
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


def _may_be(name: Term, value: Term) -> bool:
    """Whether all of a quantity, or of a family, may be one number or random variable."""
    if name.law and not name.law.is_arbitrary:
        return value.law is name.law and _is_key(value, ops.RANDOM)
    closed = is_number(value) and not value.free and ops.UNSPECIFIED not in value.ops
    if name.law is ops.ANY and value.random:
        return closed and domain(value) is TRUE
    return closed and not mentioned(value) and (name.op is ops.UNSPECIFIED or name.law is ops.ANY)


def _is_key(term: Term, op: Op) -> bool:
    return term.op is op and all(arg.op is ops.NUM for arg in term.args)


def _check_law(name: Term, outcomes: Sequence[SamplePoint]) -> None:
    law, values = name.law, [row[name] for _, row in outcomes]
    require(_is_key(name, ops.RANDOM), "not a random variable")
    require(all(type(v) is (Term if name.sort == "vector" else fmpq) for v in values), "not exact")
    require(not mentioned(*(v for v in values if isinstance(v, Term))), "not a constant")
    if law and law.is_arbitrary:
        return
    if not (law and law.mass):
        raise Refused("not a finite law")
    compute(domain(name))
    for value in {v for v in values if isinstance(v, fmpq)}:
        weight = sum((p for p, row in outcomes if row[name] == value), fmpq(0))
        compute(eq(law.mass(name, value), weight))
