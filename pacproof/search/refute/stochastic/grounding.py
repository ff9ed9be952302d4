"""A claim about random terms at fixed sizes, written out in finitely many random numbers.

A random vector becomes its coordinates, and a member of a block becomes one number that tells
apart the same outcomes. Like all unrolling, this is only a guide.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pacproof.kernel import Refused, require
from pacproof.kernel.counterexample import as_constants
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, bind, body_at, fresh, substitute
from pacproof.logic.mentions import mentioned, random_variables, symbol
from pacproof.logic.term import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    add,
    conjuncts,
    eq,
    indicator,
    negation,
    num,
    random_variable,
)
from pacproof.search import budgets
from pacproof.search.refute.stochastic.couplings import Coupling
from pacproof.search.refute.structured.templates import Family
from pacproof.search.refute.structured.unknowns import Coordinates, Unknowns, tidied
from pacproof.search.refute.structured.unrolling import Unrolling
from pacproof.search.sampling import holds
from pacproof.theories.conditioning.symbols import CONDITIONAL, VECTOR_CONDITIONAL, conditional
from pacproof.theories.independence.evaluation import limits_of
from pacproof.theories.independence.symbols import (
    ALIKE,
    DETERMINED,
    EACH,
    IID,
    INDEPENDENT,
    ONLY,
    TOGETHER,
)
from pacproof.theories.probability.outcomes import under_binders
from pacproof.theories.probability.symbols import SURELY, VECTOR_MEAN, mean, surely
from pacproof.theories.vectors.symbols import SIZED, sized

_BASE = 1009
"""In which the parts of a member are the digits of one number."""
_CHOICES = (*range(1, 18), 0, -1)
_OF_ALL_OUTCOMES = frozenset({INDEPENDENT, IID, ALIKE, DETERMINED})
_WRITTEN_OUT = _OF_ALL_OUTCOMES | {ops.RANDOM, CONDITIONAL}


class Ground:
    """`claims` are the claim and then what is given, with numerals for their lengths."""

    def __init__(self, claims: Sequence[Term], family: Family, coupling: Coupling) -> None:
        self.coupling = coupling
        claims = [as_constants(claim, coupling.constants) for claim in claims]
        self.unknowns = Unknowns(claims, family, alike=False)
        self._grounding = grounding = _Grounding(claims, self.unknowns)
        given = [grounding.claim(claim, True) for claim in claims[1:]]
        self.claim = grounding.claim(claims[0], False)
        parts = (
            part for claim in (*given, *self.unknowns.single_valued()) for part in _split(claim)
        )
        self.given = list(dict.fromkeys(parts))
        require(FALSE not in self.given and self.claim is not TRUE, "nothing fails at this size")
        self.witnesses = grounding.witnesses
        self.members = grounding.members
        """Each member of a family, or random variable, with the random numbers that it has."""

    def choices(self, member: Term) -> Sequence[int]:
        """The values that a random integer is to take."""
        return self._grounding.choices(member)


def _split(claim: Term) -> Iterator[Term]:
    for part in conjuncts(claim):
        yield from map(surely, conjuncts(part.args[0])) if part.op is SURELY else [part]


def with_tables(term: Term) -> Term:
    """A function at a random integer is taken case by case, so that it may be any table."""
    if ops.RANDOM not in term.ops:
        return term
    term = under_binders(term, with_tables)
    if term.op in (APPLY, ops.UNSPECIFIED):
        for arg in (arg for arg in term.args if arg.law is ops.ANY_INTEGER):
            index = fresh("int", term, stem="i")
            body = term.rebuilt(index if other is arg else other for other in term.args)
            return bind(ops.AT, index, with_tables(body), arg)
    return term


class _Grounding(Unrolling):
    def __init__(self, claims: Sequence[Term], unknowns: Unknowns) -> None:
        self.members: dict[Term, Coordinates] = {}
        self._given = [part for claim in claims[1:] for part in _split(claim)]
        self._choices: dict[object, Sequence[int]] = {}
        self._numbers: dict[Term, Term] = {}
        super().__init__(claims, unknowns)

    def is_plain(self, term: Term) -> bool:
        return _WRITTEN_OUT.isdisjoint(term.ops) and super().is_plain(term)

    def claim(self, term: Term, wanted: bool | None) -> Term:
        if term.op is SURELY:
            return surely(self.claim(term.args[0], wanted))
        if term.op is ops.AT and term.value == "int":
            return add(*(on * indicator(self.claim(x, None)) for on, x in self._cases(term))) > 0
        if term.op in (INDEPENDENT, IID):
            return Term(term.op, tuple(map(self._as_number, self._members(term.args))))
        if term.op in _OF_ALL_OUTCOMES:
            return term.rebuilt(map(self._as_number, term.args))
        return super().claim(term, wanted)

    def number(self, term: Term) -> Term:
        if term not in self._numbers:
            self._numbers[term] = self._number(term)
        return self._numbers[term]

    def _number(self, term: Term) -> Term:
        if term.op is ops.RANDOM:
            return self._member(term, 1)[0]
        if term.op is ops.AT and term.value == "int":
            return add(*(on * self.number(body) for on, body in self._cases(term)))
        if term.op is CONDITIONAL:
            return conditional(self.number(term.args[0]), self._as_number(term.args[1]))
        return super().number(term)

    def vector(self, term: Term) -> Coordinates:
        if term.op is VECTOR_MEAN:
            return tuple(map(mean, self.vector(term.args[0])))
        if term.op is VECTOR_CONDITIONAL:
            given = self._as_number(term.args[1])
            return tuple(conditional(x, given) for x in self.vector(term.args[0]))
        inner = term.args[0] if term.op is SIZED else term
        if inner.op is ops.RANDOM and term.op is SIZED and self._integer(term.args[1]) >= 1:
            return self._member(inner, self._integer(term.args[1]))
        if inner.op is ops.AT and inner.value == "int":
            cases = (
                [on * x for x in self.vector(body if inner is term else sized(body, term.args[1]))]
                for on, body in self._cases(inner)
            )
            return tuple(add(*column) for column in zip_longest(*cases, fillvalue=ZERO))
        return super().vector(term)

    def _member(self, term: Term, size: int) -> Coordinates:
        member = term.rebuilt(tidied(self.number(arg)) for arg in term.args)
        require(not any(x.name.endswith("'") for x in member.free), "infinitely many members")
        if member not in self.members:
            require(len(self.members) < budgets.MEMBERS, "too many members")
            names = (f"{member.name}[{place}]" for place in range(size))
            coordinates = (random_variable(name, ops.ANY, *member.args) for name in names)
            self.members[member] = tuple(coordinates) if member.sort == "vector" else (member,)
        return self.members[member]

    def _cases(self, term: Term) -> list[tuple[Term, Term]]:
        """Of a function at a random integer: the indicator of each case, and the value in it."""
        argument = self.number(term.args[1])
        values = {0, 1, 2}
        if len(variables := random_variables(argument)) == 1 and not argument.free:
            [x] = variables
            options = self.choices(x) if x.law is ops.ANY_INTEGER else (0, 1, -1, 2)
            values = {self._integer(substitute(argument, {x: num(k)})) for k in options}
        return [(indicator(eq(argument, k)), body_at(term, k)) for k in sorted(values)]

    def choices(self, member: Term) -> Sequence[int]:
        """Those that the hypotheses on its family alone allow; of endless ones, the first few."""
        name = symbol(member)
        if name not in self._choices:
            own = [c for c in self._given if mentioned(c) == {name} and _is_of_outcomes(c)]
            allowed = [
                k
                for k in _CHOICES
                if not any(
                    holds(Point({}), negation(as_constants(c, {member: num(k)}))) for c in own
                )
            ]
            endless = max(_CHOICES) in allowed
            self._choices[name] = allowed[:2] + [0] * (0 in allowed) if endless else allowed or [1]
        return self._choices[name]

    def _members(self, items: Sequence[Term]) -> Iterator[Term]:
        for item in items:
            if item.op is ONLY:
                chosen = holds(Point({}), self.claim(item.args[0], None))
                require(chosen is not None, "the members are not fixed")
                yield from self._members(item.args[1:] if chosen else ())
            elif item.op is EACH:
                if (limits := limits_of(item)) is None:
                    raise Refused("infinitely many members")
                first, last = map(self._integer, limits)
                require(last - first < budgets.LONGEST_UNROLLED, "too long to write out")
                yield from self._members([body_at(item, k) for k in range(first, last + 1)])
            else:
                yield item

    def _parts(self, item: Term) -> Iterator[Term]:
        if item.sort == "block":
            for member in self._members(item.args if item.op is TOGETHER else [item]):
                yield from self._parts(member)
        elif item.is_proposition:
            yield indicator(self.claim(item, None))
        else:
            yield from self.vector(item) if item.sort == "vector" else [self.number(item)]

    def _as_number(self, item: Term) -> Term:
        return add(*(_BASE**place * part for place, part in enumerate(self._parts(item))))


def _is_of_outcomes(claim: Term) -> bool:
    """Whether it speaks of each outcome by itself."""
    return all(op is SURELY or not (op.averages or op.conditional) for op in claim.ops)
