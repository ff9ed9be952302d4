"""Goals, and the facts that make one `proved` or `vacuous`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from typing import Any

from pacproof.kernel.fact import Fact, alongside, genuine, require
from pacproof.logic import ops
from pacproof.logic.binding import forall
from pacproof.logic.domain import domain
from pacproof.logic.mentions import chosen, linked, mentioned
from pacproof.logic.signature import VALUES, Refused
from pacproof.logic.term import FALSE, Term, conjunction, conjuncts, implies, is_statement, ordered


@dataclass(frozen=True)
class Goal:
    """One question. Nothing in it is random: a formula about outcomes comes wrapped in `surely`."""

    claim: Term
    hypotheses: tuple[Term, ...] = ()
    """Of the statement. If they contradict each other, the goal is vacuous."""
    conditions: tuple[Term, ...] = ()
    """Of the enclosing cases, which may be empty."""
    premises: tuple[Term, ...] = ()
    """Earlier steps, known to hold wherever the hypotheses and conditions do."""
    variables: tuple[Term, ...] = ()
    """Declared variables, which a counterexample names even if nothing mentions them."""
    derived: tuple[Term, ...] = ()
    """Those of the premises that follow from the others, so that no model need be tried on them."""

    def __post_init__(self) -> None:
        for term in (self.claim, *self.given, *self.premises):
            if term.random or not is_statement(term):
                raise ValueError("a goal consists of whole propositions that are not random")

    @property
    def given(self) -> tuple[Term, ...]:
        return self.hypotheses + self.conditions

    @property
    def bearing(self) -> tuple[Term, ...]:
        """What is given and has to do with the claim. A condition always has: it may be empty."""
        return linked(self.hypotheses, (self.claim, *self.conditions)) + self.conditions

    @property
    def in_view(self) -> tuple[Term, ...]:
        """The premises that a choice of quantities, or of laws, for the claim could violate.

        If what is given mentions a quantity, any premise may have followed from its value.
        """
        found: tuple[Term, ...] = ()
        while True:
            spoken = (self.claim, *self.conditions, *found)
            given = linked(self.hypotheses, spoken) + self.conditions
            if not any(ops.UNSPECIFIED in term.ops for term in given):
                open_ = chosen(*spoken, *given)
                more = tuple(p for p in self.premises if not open_.isdisjoint(mentioned(p)))
            else:
                more = self.premises if self.conditions else linked(self.premises, spoken + given)
            if more == found:
                return found
            found = more

    @property
    def constraints(self) -> tuple[Term, ...]:
        """The premises that a countermodel must be seen to satisfy."""
        return tuple(premise for premise in self.in_view if premise not in self.derived)

    @property
    def unknowns(self) -> list[Term]:
        """Every variable, the declared ones first."""
        free = ordered({var for term in (self.claim, *self.given) for var in term.free})
        return list(dict.fromkeys([*self.variables, *free]))

    @property
    def well_posed(self) -> Term:
        """That every point is excluded or allowed: where nothing given is false, all is defined."""
        unexcluded = conjunction(*(implies(domain(term), term) for term in self.given))
        defined = conjunction(*map(domain, self.given))
        return implies(unexcluded, defined) if conjuncts(defined) else defined

    @property
    def assumed(self) -> Term:
        """That the claim and the premises hold at every allowed point, if the claim is assumed."""
        claim = implies(conjunction(*self.given), conjunction(*self.premises, self.claim))
        bound = [x for x in ordered(claim.free) if x.sort in VALUES]
        return reduce(lambda body, x: forall(x, body), reversed(bound), claim)


@dataclass(frozen=True)
class Proved:
    """The verdict `proved`: the goal is well posed, and its claim is defined and true."""

    goal: Goal
    well_posed: Fact
    defined: Fact
    holds: Fact

    def __post_init__(self) -> None:
        goal, well_posed = self.goal, self.well_posed
        genuine(well_posed, self.defined, self.holds)
        require(well_posed.claim is goal.well_posed and not well_posed.hypotheses, "not well posed")
        require(self.defined.claim is domain(goal.claim), "the claim is not shown to be defined")
        require(self.holds.claim is goal.claim, "another claim was proved")
        require(
            {*self.used} <= {*goal.given, *goal.premises}, "the proof has a hypothesis of its own"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Proved, (self.goal, self.well_posed, self.defined, self.holds)

    @property
    def used(self) -> tuple[Term, ...]:
        """The hypotheses, conditions and premises that the proof needed."""
        return tuple(ordered(self.defined.hypotheses | self.holds.hypotheses))

    def fact(self, goal: Goal) -> Fact:
        """The claim, with all that any of the three facts needs, if `goal` is what was proved."""
        require(self.goal == goal, "the result answers another goal")
        return alongside(self.holds, self.defined, self.well_posed)


def confirm_vacuous(goal: Goal, contradiction: Fact | None, assuming: bool = False) -> None:
    """The verdict `vacuous`. With `assuming`, the claim may be part of the contradiction."""
    allowed = {*goal.given, *goal.premises, goal.claim, goal.assumed}
    if not assuming:  # a case may be empty, and its premises then say anything
        allowed = {*goal.hypotheses, *(() if goal.conditions else goal.premises)}
    if type(contradiction) is not Fact or contradiction.claim is not FALSE:
        raise Refused("no contradiction was derived")
    require(not contradiction.rests_on, "it may be an assumption that is wrong")
    require(contradiction.hypotheses <= allowed, "it is of other things")
