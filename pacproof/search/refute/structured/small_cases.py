"""Going through the sizes and the families of functions, and having each candidate confirmed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pacproof.kernel import Counterexample, Fact, Goal, Refused, confirm
from pacproof.kernel.counterexample import Model, as_constants, is_false, is_undefined
from pacproof.logic.binding import LAMBDA, substitute
from pacproof.logic.domain import domain
from pacproof.logic.term import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.context import Context
from pacproof.search.refute.finite_models import flatten
from pacproof.search.refute.refuter import Refuter, ties, unevaluated
from pacproof.search.refute.structured.dice import Dice
from pacproof.search.refute.structured.sizes import sizes
from pacproof.search.refute.structured.stand_in import StandIn
from pacproof.search.refute.structured.templates import (
    QUADRATIC,
    TABLE,
    Family,
    definitions,
    families,
)
from pacproof.search.sampling import Sample
from pacproof.search.session import Session
from pacproof.search.structure import constant_value
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.probability.symbols import MEAN


class SmallCases:
    """It has the options of a `Refuter`."""

    lengths: Sequence[int] = (1, 0, 2, 3, -1, 4, 5, 8, 10, 16)

    def __init__(
        self, goal: Goal, session: Session, undefined_only: bool = False, defined_only: bool = False
    ) -> None:
        self.goal, self.session = goal, session
        self.undefined_only, self.defined_only = undefined_only, defined_only
        self.may_diverge = False
        self._definitions, given = definitions([c for h in goal.given for c in conjuncts(h)])
        claim, *premises = (
            substitute(c, self._definitions) for c in (goal.claim, *goal.constraints)
        )
        self.claims = [claim, *given, *premises]
        self.sizes, self.families = sizes(self.claims, given, self.lengths), families(self.claims)
        self._cases: dict[tuple[int, Family], _Case | None] = {}

    def search(self, effort: int) -> Counterexample | None:
        """A greater `effort` goes on to more sizes and families, and back over the first ones."""
        count, kinds, hunt = budgets.SMALL_CASES[effort]
        for position in self._positions(count):
            for family in self.families[
                : kinds if position <= count // 2 else budgets.SMALL_CASES[0][1]
            ]:
                if found := self._at(position, family, hunt):
                    return self._smaller(position, family) or found
        return None

    def glance(self) -> Counterexample | None:
        """What is so quick that it may come before any proof is tried."""
        return None

    def any_model(self) -> Counterexample | None:
        """Where the lengths are too great to write out, constant functions may still do."""
        found = self.search(0) or self.search(1)
        for value in (ZERO, ONE) if not any(self._cases.values()) else ():
            values = {x: constant_value(x, value) for x in self.goal.unknowns}
            found = found or self.confirmed(Model(values))
        return found

    def examples(self, count: int) -> Iterator[dict[Term, Term]]:
        """Values of middling size that meet the hypotheses, as far as unrolling them can tell."""
        family = QUADRATIC if len(self.families) > 1 else TABLE
        middling = sorted(self.sizes, key=lambda ks: sum(abs(2 * k.value - 5) for k in ks.values()))
        for size in middling[:3]:
            with suppress(Refused):
                stand_in = StandIn(self.claims, size, family, budgets.CELLS_OF_EXAMPLES)
                yield from map(self.whole, islice(stand_in.examples(), count // 3 + 1))

    def whole(self, some: Mapping[Term, Term]) -> dict[Term, Term]:
        """A value for each variable of the goal."""
        values = {x: some.get(x, constant_value(x)) for x in self.goal.unknowns}
        return values | {f: substitute(formula, values) for f, formula in self._definitions.items()}

    def _positions(self, count: int) -> list[int]:
        """The first sizes; and with much effort a few of the others, the largest among them."""
        rest = range(len(self.sizes) - 1, count - 1, -max(len(self.sizes) // 8, 1))
        return [*range(min(count, len(self.sizes))), *(reversed(rest) if count > 8 else ())]

    def _smaller(self, position: int, family: Family) -> Counterexample | None:
        hunt, first = budgets.SMALL_CASES[1][2], max(position - 4, 0)
        earlier = () if self.defined_only else range(first, position)
        return next(filter(None, (self._at(at, family, hunt) for at in earlier)), None)

    def _at(self, position: int, family: Family, hunt: budgets.Hunt) -> Counterexample | None:
        self.session.tick()
        with suppress(Refused):
            if (position, family) not in self._cases:
                self._cases[position, family] = None
                self._cases[position, family] = _Case(
                    self, StandIn(self.claims, self.sizes[position], family)
                )
            case = self._cases[position, family]
            return case.search(hunt) if case else None
        return None

    def confirmed(self, model: Model, witnesses: Sequence[Term] = ()) -> Counterexample | None:
        """What evaluation cannot tell is proved. `witnesses` are where quantifiers seem to fail."""
        goal, values, context = self.goal, self.whole(model.values), Context(self.session)
        wanted = [is_false] * (not self.undefined_only) + [is_undefined] * self.may_diverge
        self.session.shared["witnesses"] = witnesses
        with suppress(Refused), self.session.aside(budgets.CONFIRMING):
            *given, claim = (as_constants(c, model.constants) for c in (*goal.given, goal.claim))
            open_ = unevaluated((*given, claim), replace(model, values=values))
            proofs = list(ties(open_, values, context, wanted))
            needs = (domain(value) for value in values.values() if "->" in value.sort)
            proofs += [context.prove(need, 1) for need in needs if need is not TRUE]
            undefined = is_undefined(claim, values) in (proof.claim for proof in proofs)
            culprit, blame = _infinite(context, claim, values) if undefined else (None, [])
            found = confirm(
                goal,
                values,
                picks=model.picks,
                outcomes=model.outcomes,
                constants=model.constants,
                apart=model.apart,
                proofs=proofs + blame,
                culprit=culprit,
            )
            passed_over = self.undefined_only if found.term is None else self.defined_only
            return None if passed_over else found
        return None


def _infinite(
    context: Context, claim: Term, values: Mapping[Term, Term]
) -> tuple[Term | None, list[Fact]]:
    """The first supremum or mean that has no value there, and the proof of that."""
    for total in (part for part in subterms(claim) if part.op in (SUP, MEAN) and not part.loose):
        if proof := context.attempt(is_undefined(total, values), 1):
            return total, [proof]
    return None, []


class _Case:
    """The search in one stand-in."""

    def __init__(self, search: SmallCases, stand_in: StandIn) -> None:
        self._search, self._stand_in = search, stand_in
        self._tools: tuple[Refuter, Dice] | None = None
        self._tried: set[tuple[budgets.Hunt, bool]] = set()
        self._solved: set[Goal] = set()
        self._misses = 0

    def search(self, hunt: budgets.Hunt) -> Counterexample | None:
        search, stand_in = self._search, self._stand_in
        diverging = search.may_diverge and SUP in search.goal.claim.ops
        if (hunt, diverging) in self._tried or FALSE in stand_in.goal.given:
            return None
        self._tried.add((hunt, diverging))
        # Nothing at a few points shows that a supremum is infinite, so any example is tried.
        for values in self._simplest_examples() if diverging else ():
            if confirmed := search.confirmed(Model(values)):
                return confirmed
        while self._misses < budgets.UNCONFIRMED and (found := self._candidate(hunt)):
            numbers = found.model.values
            model = replace(found.model, values=stand_in.values(numbers))
            if confirmed := search.confirmed(model, stand_in.witnesses(numbers)):
                return confirmed
            stand_in.exclude(numbers)
            self._misses, self._tools = self._misses + 1, None
        return None

    def _simplest_examples(self) -> list[dict[Term, Term]]:
        """With functions that are not constant, and then one that is not simple."""
        moving = [
            values
            for values in self._stand_in.examples(varied=False)
            if any(value.op is LAMBDA and value.args[0].loose for value in values.values())
        ]
        moving.sort(key=lambda values: sum(len(repr(value)) for value in values.values()))
        return [*moving[:1], *islice(self._stand_in.examples(), budgets.UNCONFIRMED)]

    def _candidate(self, hunt: budgets.Hunt) -> Counterexample | None:
        """By round values, then by z3, and with few unknowns by wilder values of the sampler."""
        search, stand_in, goal = self._search, self._stand_in, self._stand_in.goal
        if goal.claim is TRUE and all(domain(claim) is TRUE for claim in goal.given):
            return None
        if self._tools is None:
            flat = flatten(goal)
            refuter = Refuter(flat, search.session, search.undefined_only, search.defined_only)
            self._tools = refuter, stand_in.dice(flat.variables, flat.constraints)
        refuter, dice = self._tools
        count, work = len(refuter.flat.variables), conjunction(goal.claim, *goal.given).size
        draws = max(hunt.draws * budgets.DICE_WORK // (work + 50), 3) if count else 1
        for values in dice.draws(draws):
            search.session.tick()
            if values is not None and (found := refuter.examine(Sample(dict(values), {}))):
                return found
        if goal not in self._solved and work < budgets.SOLVED_SIZE * (hunt.draws + 10):
            self._solved.add(goal)
            if found := refuter.solve():
                return found
        few = (
            0 < count <= budgets.HUNTED_CELLS and not stand_in.coefficients and len(goal.given) < 30
        )
        return refuter.hunt(hunt, count) if few and hunt.wildness else None
