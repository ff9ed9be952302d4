"""The part of a goal that has to do with its claim. The rest must not change the verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pacproof.kernel import Goal
from pacproof.logic import ops
from pacproof.logic.mentions import chosen, linked, mentioned
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import Term, conjuncts
from pacproof.search.algebra import all_atoms
from pacproof.search.structure import STRUCTURES, is_structured_condition
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN, SURELY
from pacproof.theories.sums.symbols import SUM

_HEAVY = frozenset({MEAN, SURELY, SUM, INTEGRAL, ops.UNSPECIFIED, ops.FORALL}) | STRUCTURES
"""What a sampler cannot solve for."""


def for_proof(goal: Goal) -> Goal:
    """With the hypotheses and premises that are linked to the claim, through either."""
    near = linked(goal.hypotheses + goal.premises, (goal.claim, *goal.conditions, *goal.in_view))
    return _part(goal, near, tuple(premise for premise in goal.premises if premise in near))


def for_refutation(goal: Goal) -> Goal:
    """With the premises that a model must obey, and the hypotheses linked to them or the claim."""
    near = linked(goal.hypotheses, (goal.claim, *goal.conditions, *goal.constraints))
    return _part(goal, near, goal.constraints)


def lightened(goal: Goal) -> Goal:
    """Without the hypotheses that are hard to sample, if the claim needs no choice as they do."""
    spoken = (goal.claim, *goal.conditions)
    if chosen(*spoken, *goal.premises) or any(map(is_structured_condition, spoken)):
        return goal
    light = (h for h in goal.hypotheses if h.ops & _HEAVY <= goal.claim.ops and not chosen(h))
    return _part(goal, linked(light, (goal.claim, *goal.conditions)), ())


def of_numbers(goal: Goal) -> Goal:
    """With only the hypotheses, conditions and premises that are about numbers and plain laws."""

    def plain(terms: Iterable[Term]) -> tuple[Term, ...]:
        near = (t for t in terms if ops.RANDOM not in t.ops or ops.RANDOM in goal.claim.ops)
        return tuple(term for term in near if not is_structured_condition(term))

    return Goal(goal.claim, plain(goal.hypotheses), plain(goal.conditions), plain(goal.premises))


def is_led(goal: Goal) -> bool:
    """Whether an earlier step speaks of the claim's very terms, and so may well be needed."""
    own = {atom for atom in all_atoms(goal.claim) if atom.args}
    return any(not own.isdisjoint(all_atoms(premise)) for premise in goal.premises)


def fewer(goal: Goal) -> Iterator[tuple[Term, ...]]:
    """Parts of what is given from which the claim may follow alone, the smallest first."""
    if chosen(goal.claim) - chosen(*goal.given) and ops.UNSPECIFIED in goal.claim.ops:
        return
    own = mentioned(goal.claim, *goal.conditions)
    nearest = tuple(h for h in goal.hypotheses if mentioned(h) <= own) + goal.conditions
    yield from dict.fromkeys([nearest, lightened(goal).given, goal.bearing])


def leanest(goal: Goal) -> Goal:
    """With only those parts of what is given whose functions and vectors the claim has too."""
    parts = (part for term in goal.given for part in conjuncts(term))
    own = (p for p in parts if all(x.sort in NUMBERS for x in p.free - goal.claim.free))
    return Goal(goal.claim, linked(own, [goal.claim]))


def components(terms: Iterable[Term]) -> Iterator[tuple[Term, ...]]:
    """`terms` in groups, no two of which share a symbol."""
    left = tuple(terms)
    while left:
        group = linked(left, left[:1])
        yield group
        left = tuple(term for term in left if term not in group)


def _part(goal: Goal, hypotheses: tuple[Term, ...], premises: tuple[Term, ...]) -> Goal:
    kept = tuple(h for h in goal.hypotheses if h in hypotheses)
    free = goal.claim.free.union(*(term.free for term in (*kept, *goal.conditions, *premises)))
    variables = tuple(x for x in goal.variables if x in free)
    derived = tuple(premise for premise in goal.derived if premise in premises)
    return Goal(goal.claim, kept, goal.conditions, premises, variables, derived)
