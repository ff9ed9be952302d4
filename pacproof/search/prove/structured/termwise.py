"""Comparing sums term by term, once multiples of what is known of them have been taken off."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pacproof.kernel import Fact, Refused
from pacproof.kernel.normal_form import Monomial, monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import body_at
from pacproof.logic.term import ONE, ZERO, Term, add, relation, subterms
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, gap, separated, top_atoms
from pacproof.search.explanation import Parts
from pacproof.search.prove.moves import Move
from pacproof.search.prove.structured.examples import is_plausible
from pacproof.search.prove.structured.ground import Ground
from pacproof.search.prove.structured.quantifiers import Inside, inside
from pacproof.search.prove.structured.scalars import Abstraction, plainly
from pacproof.search.structure import has_structure
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics.linearity import is_finite, summed
from pacproof.theories.vectors.symbols import compared_vectors

Combination = list[tuple[Term, Term]]


class Start:
    """The goal and the facts before any range is shifted, or any hypothesis summed."""

    def __init__(self, ground: Ground) -> None:
        self.ground, self.goal, self.facts = ground, ground.goal, list(ground.facts.values())
        self.given = frozenset(ground.given)
        self.known = [c for c in ground.facts if c in ground.given and c.op is ops.REL]
        self.known += [
            fact.claim
            for fact in ground.substitutions
            if not fact.claim.args[1].args and not compared_vectors(fact.claim)
        ]
        self._steps = ground.way_back(ground.claim)
        self._question = Abstraction(ground.context, self.goal, self.facts, prune=True)

    @property
    def weak(self) -> str:
        """How the larger side less the other compares with 0, at least."""
        return "==" if self.goal.value == "==" else ">="

    @property
    def is_scalar_enough(self) -> bool:
        """Whether the scalar prover may know what z3 does not."""
        return not self._question.is_algebraic

    def searched(self, depth: int) -> Fact:
        return self._steps(self._question.by_search(depth))


def is_one_term(ground: Ground) -> bool:
    """Whether it is one term of a comparison, and has no range that moves with the index."""
    indices = {x for x in ground.context.within if isinstance(x, Term) and x.op is ops.VAR}
    ranges = (part for part in subterms(ground.goal) if part.op.binds)
    return bool(indices) and not any(indices <= part.free for part in ranges)


def has_sums(ground: Ground, term: Term) -> bool:
    return SUM in ground.standard(term).ops


def moves(start: Start, depth: int) -> Iterator[Move]:
    goal = start.goal
    if goal.op is not ops.REL or goal.value == "!=":
        return
    seen: set[Term] = set()
    for combination in (c for f in _remainders(start, depth) for c in _attempts(start, f)):
        terms = canonical(add(*(c * total.args[0] for c, total in combination)))
        if terms not in seen and (not depth or _seems_to_hold(start, combination)):
            yield Move("term by term", partial(_termwise, start, combination))
            seen.add(terms)
        if len(seen) >= budgets.TERMWISE_TRIES[min(depth, 2)]:
            return


def _remainders(start: Start, depth: int) -> Iterator[Term]:
    """What is left to prove after taking off none of the facts, or a multiple of one or two."""
    f = gap(start.goal)
    yield from dict.fromkeys([gap(start.ground.claim), f])
    facts = [claim for claim in start.known if claim.value != "!=" and has_structure(claim)]
    facts = [claim for claim in facts if claim.value == "==" or _sums(gap(claim))]
    seen, latest = {canonical(f)}, [(f, frozenset[Term]())]
    for _ in range(min(depth, 2) + (depth > 0)):
        found = [
            (g - c * gap(claim), used | {claim})
            for g, used in latest
            for claim in facts
            if claim not in used
            for c in _multipliers(start, g, claim)
        ]
        latest = []
        for g, used in sorted(found, key=lambda pair: len(_by_atoms(pair[0]))):
            if canonical(g) not in seen and len(latest) < budgets.TERMWISE_TRIES[-1]:
                seen.add(canonical(g))
                latest.append((g, used))
                yield g


def _by_atoms(f: Term) -> dict[Monomial, Term]:
    groups = separated(f, lambda factor: has_structure(factor) or SUM in factor.ops)
    return {monomial: c for monomial, c in groups.items() if constant(c) != 0}


def _multipliers(start: Start, f: Term, claim: Term) -> Iterator[Term]:
    """Those that cancel something."""
    ours, theirs = _by_atoms(f), _by_atoms(gap(claim))
    found = [canonical(ours[key] / theirs[key]) for key in ours if key in theirs]
    if () in ours and () in theirs:  # two normalisations may share a constant
        found.append(canonical(ours[()] / theirs[()] / 2))
    for c in dict.fromkeys(found):
        if claim.value == "==" or (start.weak != "==" and _is_not_negative(start.ground, c)):
            yield c


def _is_not_negative(ground: Ground, c: Term) -> bool:
    value = constant(c)
    return (
        bool(plainly(ground.context, c >= 0) or ground.attempt(c >= 0))
        if value is None
        else value >= 0
    )


def _sums(f: Term) -> list[Term]:
    return [atom for atom in top_atoms(f) if atom.op is SUM and is_finite(atom) and not atom.random]


def _attempts(start: Start, f: Term) -> Iterator[Combination]:
    """`f` as a combination of sums over one range. The rest is shared out among them, or left."""
    for limits in dict.fromkeys(total.args[1:] for total in _sums(f)):
        found: dict[Term, list[Term]] = {}
        rest: list[Term] = []
        groups = separated(f, lambda atom, at=limits: atom.op is SUM and atom.args[1:] == at)  # type: ignore[misc]
        for monomial, c in groups.items():
            totals = [total for total, k in monomial if k > 0]
            if totals:
                total = max(totals, key=lambda t: t.key)
                others = tuple((t, k - (t is total)) for t, k in monomial if k - (t is total))
                found.setdefault(total, []).append(c * monomial_term(others))
            else:
                rest.append(c * monomial_term(monomial))
        combination = [(canonical(add(*cs)), total) for total, cs in found.items()]
        if not (combination := [pair for pair in combination if pair[0] is not ZERO]):
            continue
        left, count = canonical(add(*rest)), limits[1] - limits[0] + 1
        if left is not ZERO:
            share = canonical(left / count)
            ones = combination[0][1].rebuilt([ONE, *limits])
            needed = normal(share).nonzero <= normal(left).nonzero
            if plainly(start.ground.context, count >= 0 if needed else count >= 1):
                yield [*combination, (share, ones)]
        if left is ZERO or start.ground.attempt(relation(left, start.weak, 0)):
            yield combination


def _terms(start: Start, combination: Combination) -> tuple[Inside, Term]:
    parts = (part for pair in combination for part in pair)
    at = inside(start.ground.context, combination[0][1], *parts)
    return at, add(*(c * body_at(total, at.index) for c, total in combination))


def _seems_to_hold(start: Start, combination: Combination) -> bool:
    at, terms = _terms(start, combination)
    return is_plausible(at.context, relation(terms, start.weak, 0))


def _termwise(start: Start, combination: Combination, depth: int) -> Fact:
    ground, session = start.ground, start.ground.context.session
    context, value, (at, terms) = ground.context, start.goal.value, _terms(start, combination)
    for symbol in ("==",) if value == "==" else (">", ">=") if value in "<>" else (">=",):
        claim, mark = relation(terms, symbol, 0), len(session.trail)
        with suppress(Refused):
            proof = at.context.entering(at.index).prove(claim, depth)
            words: Parts = ("Compare term by term: ", claim, " where ", at.guard, ".")
            session.remark(mark, partial(tuple, words))
            return ground.entails(ground.claim, summed(context, combination, symbol, at, proof))
        del session.trail[mark:]
    raise Refused("the terms do not compare")
