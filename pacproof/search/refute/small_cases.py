"""Refuting a structured goal at the smallest lengths and dimensions, by the scalar refuter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, product

from pacproof.kernel import Counterexample, Goal, Refused, confirm
from pacproof.kernel.counterexample import Model, is_false, is_undefined
from pacproof.kernel.oracles.point import Point
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, body_at, fresh, substitute
from pacproof.logic.domain import domain, span
from pacproof.logic.term import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    eq,
    is_integer,
    negation,
    num,
    ordered,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, gap, linear
from pacproof.search.context import Context, Session
from pacproof.search.refute.dice import Dice
from pacproof.search.refute.finite_models import flatten
from pacproof.search.refute.refuter import Refuter, ties
from pacproof.search.refute.templates import (
    COEFFICIENTS,
    FAMILIES,
    QUADRATIC,
    TABLE,
    Family,
    moving_places,
)
from pacproof.search.refute.unrolling import Unrolling
from pacproof.search.sampling import Sample, holds
from pacproof.search.structure import constant_value, is_structured_condition
from pacproof.theories.functions.symbols import SUP, function_of
from pacproof.theories.vectors.symbols import SIZED, UNIT, UNNAMED, compared_vectors

_LENGTHS = (1, 0, 2, 3, -1, 4, 5, 8, 10, 16)


class SmallCases:
    """It has the options of a `Refuter`."""

    def __init__(
        self, goal: Goal, session: Session, undefined_only: bool = False, defined_only: bool = False
    ) -> None:
        self.goal, self.session = goal, session
        self.undefined_only, self.defined_only = undefined_only, defined_only
        self.may_diverge = False
        self.definitions, self.given = _definitions([c for h in goal.given for c in conjuncts(h)])
        self.claim = substitute(goal.claim, self.definitions)
        self.premises = [substitute(claim, self.definitions) for claim in goal.constraints]
        self._cases: dict[tuple[int, Family], _Case | None] = {}

    @cached_property
    def _sizes(self) -> list[dict[Term, Term]]:
        claims = [self.claim, *self.given, *self.premises]
        names = ordered({x for claim in claims for x in _lengths(claim)})
        own = [c for c in self.given if c.free <= {*names} and not is_structured_condition(c)]
        found = []
        options = [_options(x, own, self.defined_only) for x in names]
        while len(names) > 3 and _count(options) > budgets.SIZES_LOOKED_AT:
            longest = max(options, key=len)
            longest.pop()
        for choice in product(*options):
            sizes = dict(zip(names, map(num, choice), strict=True))
            point = Point({x: value.value for x, value in sizes.items()})
            if all(holds(point, c) is not False or not holds(point, domain(c)) for c in own):
                found.append((max(map(abs, choice), default=0), sum(map(abs, choice)), sizes))
        return [sizes for *_, sizes in sorted(found, key=lambda item: item[:2])]

    @cached_property
    def _families(self) -> Sequence[Family]:
        claims = [self.claim, *self.given]
        if not moving_places(claims):
            return (TABLE,)
        return (
            FAMILIES if all(map(_is_pointwise, claims)) else (*FAMILIES[1:3], TABLE, *FAMILIES[3:])
        )

    def search(self, effort: int) -> Counterexample | None:
        """A greater `effort` goes on to more sizes and families, and back over the first ones."""
        rounds = budgets.SMALL_CASES
        count, families, hunt = rounds[min(effort, len(rounds) - 1)]
        for position in self._positions(count):
            for family in self._families[: families if position < count // 2 + 1 else 3]:
                if found := self._at(position, family, hunt):
                    return self._smaller(position, family) or found
        return None

    def any_model(self) -> Counterexample | None:
        """Where the lengths are too great to write out, functions that are constant may still do."""
        found = self.search(0) or self.search(1)
        for value in (ZERO, ONE) if not any(self._cases.values()) else ():
            values = {x: constant_value(x, value) for x in self.goal.unknowns}
            found = found or self.confirmed(Model(values))
        return found

    def examples(self, count: int) -> Iterator[dict[Term, Term]]:
        """Values of middling size that meet the hypotheses, as far as unrolling them can tell."""

        def oddness(position: int) -> int:
            return sum(abs(2 * int(k.value) - 5) for k in self._sizes[position].values())

        family = QUADRATIC if len(self._families) > 1 else TABLE
        for position in sorted(range(len(self._sizes)), key=oddness)[:3]:
            with suppress(Refused):
                case = _Case(self, self._sizes[position], family, budgets.CELLS_OF_EXAMPLES)
                yield from map(self._whole, islice(case.examples(), count // 3 + 1))

    def _whole(self, some: Mapping[Term, Term]) -> dict[Term, Term]:
        values = {x: some.get(x, constant_value(x)) for x in self.goal.unknowns}
        return values | {f: substitute(formula, values) for f, formula in self.definitions.items()}

    def _positions(self, count: int) -> list[int]:
        """The first sizes, and a few of the others, the largest among them."""
        rest = range(len(self._sizes) - 1, count - 1, -max(len(self._sizes) // 8, 1))
        return [*range(min(count, len(self._sizes))), *(reversed(rest) if count > 8 else ())]

    def _smaller(self, position: int, family: Family) -> Counterexample | None:
        hunt, first = budgets.SMALL_CASES[1][2], max(position - 4, 0)
        earlier = () if self.defined_only else range(first, position)
        return next(filter(None, (self._at(at, family, hunt) for at in earlier)), None)

    def _at(self, position: int, family: Family, hunt: budgets.Hunt) -> Counterexample | None:
        self.session.tick()
        if (position, family) not in self._cases:
            self._cases[position, family] = None
            with suppress(Refused):
                self._cases[position, family] = _Case(self, self._sizes[position], family)
        case = self._cases[position, family]
        with suppress(Refused):
            return case and case.search(hunt)
        return None

    def confirmed(self, model: Model, witnesses: Sequence[Term] = ()) -> Counterexample | None:
        goal = self.goal
        values = self._whole(model.values)
        wanted = [is_false] * (not self.undefined_only) + [is_undefined] * self.may_diverge
        context, culprit = Context(self.session), None
        self.session.shared["witnesses"] = witnesses
        with suppress(Refused), self.session.aside(budgets.CONFIRMING):
            proofs = list(ties((*goal.given, goal.claim), values, context, wanted))
            needs = (domain(value) for value in values.values() if "->" in value.sort)
            proofs += [context.prove(need, 1) for need in needs if need is not TRUE]
            if is_undefined(goal.claim, values) in (proof.claim for proof in proofs):
                for total in (t for t in subterms(goal.claim) if t.op is SUP and not t.loose):
                    if culprit is None and (
                        proof := context.attempt(is_undefined(total, values), 1)
                    ):
                        culprit, proofs = total, [*proofs, proof]
            found = confirm(
                goal,
                values,
                picks=model.picks,
                outcomes=model.outcomes,
                proofs=proofs,
                culprit=culprit,
            )
            passed_over = self.undefined_only if found.term is None else self.defined_only
            return None if passed_over else found
        return None


class _Case:
    """One size and one family of functions."""

    def __init__(
        self,
        search: SmallCases,
        sizes: Mapping[Term, Term],
        family: Family,
        cells: int = budgets.CELLS,
    ) -> None:
        self._search, self._sizes = search, sizes
        self._is_least = all(size.value <= 1 for size in sizes.values())
        claims = [substitute(c, sizes) for c in (search.claim, *search.given, *search.premises)]
        for alike in (False, True):
            unrolling = self._unrolling = Unrolling(claims, sizes, family, alike)
            given = [unrolling.claim(claim, True) for claim in claims[1:]]
            claim = unrolling.claim(claims[0], False)
            if len(unrolling.variables) <= cells:
                break
        given = [c for claim in (*given, *unrolling.consistency()) for c in conjuncts(claim)]
        self._solved, self._given = _solved(given, unrolling.coefficients)
        self._claim = substitute(claim, self._solved)
        self._refuter: Refuter | None = None
        self._tried: set[object] = set()
        self._misses = 0

    def _values(self, chosen: Mapping[Term, Term]) -> tuple[dict[Term, Term], dict[Term, Term]]:
        """All the numbers; and with them the sizes, the vectors and the functions."""
        numbers = dict.fromkeys(self._unrolling.variables, ZERO) | dict(chosen)
        numbers |= {x: canonical(substitute(v, numbers)) for x, v in self._solved.items()}
        return numbers, {**numbers, **self._sizes, **self._unrolling.values(numbers)}

    @property
    def _variables(self) -> list[Term]:
        solved = (value >= 0 for value in self._solved.values())
        return ordered(conjunction(self._claim, *self._given, *solved).free)

    def _dice_for(self, variables: Sequence[Term], constraints: Sequence[Term]) -> Dice:
        small = [c.value for c in COEFFICIENTS]
        return Dice(variables, constraints, dict.fromkeys(self._unrolling.coefficients, small))

    def examples(self) -> Iterator[dict[Term, Term]]:
        for values in filter(
            None, self._dice_for(self._variables, self._given).draws(12, varied=True)
        ):
            if all(holds(Point(values), claim) for claim in self._given):
                yield self._values({x: num(value) for x, value in values.items()})[1]

    def search(self, hunt: budgets.Hunt) -> Counterexample | None:
        search = self._search
        diverging = search.may_diverge and SUP in search.claim.ops
        if (hunt, diverging) in self._tried or FALSE in self._given:
            return None
        self._tried.add((hunt, diverging))
        # Nothing at a few points shows that a supremum is infinite, so any example is tried.
        for values in islice(self.examples(), budgets.UNCONFIRMED * diverging):
            if confirmed := search.confirmed(Model(values)):
                return confirmed
        while self._misses < budgets.UNCONFIRMED:
            found = self._candidate(hunt)
            if found is None:
                return None
            numbers, values = self._values(found.model.values)
            witnesses = [substitute(witness, numbers) for witness in self._unrolling.witnesses]
            if confirmed := search.confirmed(replace(found.model, values=values), witnesses):
                return confirmed
            self._misses += 1
            chosen = self._unrolling.coefficients or found.goal.unknowns
            self._given.append(negation(conjunction(*(eq(x, numbers[x]) for x in chosen))))
            self._refuter = None
        return None

    def _candidate(self, hunt: budgets.Hunt) -> Counterexample | None:
        search, options = self._search, (self._search.undefined_only, self._search.defined_only)
        if self._claim is TRUE and not any(domain(c) is not TRUE for c in self._given):
            return None
        fresh_start = self._refuter is None
        if self._refuter is None:
            flat = flatten(Goal(self._claim, tuple(self._given), variables=tuple(self._variables)))
            self._refuter = Refuter(flat, search.session, *options)
            self._dice = self._dice_for(flat.variables, flat.constraints)
        refuter, size = self._refuter, len(self._refuter.flat.variables)
        work = conjunction(self._claim, *self._given).size
        for values in self._dice.draws(
            max(hunt.draws * budgets.DICE_WORK // (work + 50), 3) if size else 1
        ):
            search.session.tick()
            if values is not None and refuter.status(values) != "fine":
                if found := refuter.examine(Sample(values, {})):
                    return found
        if (
            fresh_start
            and work < budgets.SOLVED_SIZE * (hunt.draws + 10) * (1 + 9 * self._is_least)
            and (found := refuter.solve())
        ):
            return found
        return (
            refuter.hunt(hunt, size)
            if 0 < size <= budgets.HUNTED_CELLS and not self._unrolling.coefficients
            else None
        )


def _is_pointwise(term: Term) -> bool:
    """Whether what an unbounded quantifier binds stands only as an argument, so that a table may do."""
    if term.op is APPLY:
        return all(_unsized(arg).op is ops.BOUND or _is_pointwise(arg) for arg in term.args)
    return (term.op is not ops.BOUND or is_integer(term)) and all(map(_is_pointwise, term.args))


def _count(options: list[list[int]]) -> int:
    count = 1
    for values in options:
        count *= len(values)
    return count


def _options(x: Term, own: Sequence[Term], defined_only: bool) -> list[int]:
    """Small values, and those next to the numbers that `x` is compared with."""
    if x is UNNAMED:
        return [1, 2, 3]
    alone = [claim for claim in own if claim.free == {x}]
    marks = (p.value.floor() for claim in alone for p in subterms(claim) if p.op is ops.NUM)
    values = dict.fromkeys([*_LENGTHS, *(int(mark) + step for mark in marks for step in (0, 1, 2))])
    return [
        k for k in values if all(holds(Point({x: num(k).value}), c) is not False for c in alone)
    ]


def _lengths(claim: Term) -> Iterator[Term]:
    """The integer variables that must be fixed before it can be written out."""
    for part in subterms(claim):
        if part.op.binds and is_structured_condition(part):
            places = (span(part) or ()) if part.op is ops.FORALL else part.args[1:]
            places = places if part.value == "int" else ()
        elif part.op is APPLY:
            places = tuple(arg for arg in part.args if is_integer(arg))
        else:
            places = part.args[part.op is SIZED :] if part.op in (SIZED, UNIT) else ()
        yield from (x for place in places for x in place.free if is_integer(x))


def _definitions(given: list[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """The functions that a hypothesis gives a formula for everywhere, and the other hypotheses."""
    found: dict[Term, Term] = {}
    others = []
    for claim in given:
        body, parameters = substitute(claim, found), list[Term]()
        while body.op is ops.FORALL:
            parameters.append(fresh(body.value, body, parameters))
            body = body_at(body, parameters[-1])
        equation = body.op is ops.REL and body.value == "==" and parameters
        left, right = (compared_vectors(body) or body.args) if equation else (ZERO, ZERO)
        head, *args = _unsized(left).args if _unsized(left).op is APPLY else (None,)
        args = [_unsized(arg) for arg in args]
        sorts = head.sort.split("->")[:-1] if head is not None else None
        if (
            head is not None
            and head not in right.free
            and {*args} == {*parameters}
            and [a.sort for a in args] == sorts
            and len(args) == len(parameters)
        ):
            formula = {head: function_of(args, right)}
            found = {f: substitute(value, formula) for f, value in found.items()} | formula
        else:
            others.append(claim)
    return found, [substitute(claim, found) for claim in others]


def _unsized(term: Term) -> Term:
    return term.args[0] if term.op is SIZED else term


def _solved(given: list[Term], kept: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """The variables that equations give, as a recursion does, and what is left of the claims."""
    values: dict[Term, Term] = {}
    others = []
    for claim in given:
        claim = substitute(claim, values)
        equation = claim.op is ops.REL and claim.value == "==" and not claim.random
        candidates = (
            sorted(claim.free - {*kept}, key=lambda x: (x is not claim.args[0], x.key))
            if equation
            else ()
        )
        for x in (x for x in candidates if not is_integer(x)):
            if x is claim.args[0] and x not in claim.args[1].free:
                value = claim.args[1]
            elif domain(claim) is TRUE and (line := linear(gap(claim), x)) and constant(line[0]):
                value = canonical(-line[1] / line[0])
            else:
                continue
            if domain(value) is TRUE and value.size > 30:
                value = canonical(value)
            values = {y: substitute(v, {x: value}) for y, v in values.items()} | {x: value}
            break
        else:
            others.append(claim)
    return values, list(dict.fromkeys(substitute(claim, values) for claim in others))
