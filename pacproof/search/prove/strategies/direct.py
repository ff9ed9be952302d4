"""Straight to z3: the goal, the facts that bear on it, and instances of the axioms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from pacproof.kernel import Fact, Refused, require
from pacproof.kernel.arithmetic import NotEntailed, arithmetic
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import difference, expansion, tidy_arguments
from pacproof.logic import ops
from pacproof.logic.term import Term, is_integer, ordered
from pacproof.search import budgets
from pacproof.search.algebra import (
    all_atoms,
    comparisons,
    is_root,
    is_unknowable,
    top_atoms,
)
from pacproof.search.context import Context, denominators
from pacproof.search.explanation import Parts
from pacproof.search.prove import axiom_instances, known_facts
from pacproof.search.prove.moves import Move, Task, once
from pacproof.search.prove.subjects import for_atom
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import absolute, maximum, minimum
from pacproof.theories.probability.symbols import MEAN, SURELY
from pacproof.theories.sums.symbols import SUM

_EXACT = (ops.VAR, absolute, minimum, maximum, floor, ops.IND)


def moves(task: Task) -> Iterator[Move]:
    yield Move("arithmetic", once(partial(entailed, task.context, task.claim)))


def is_exact(term: Term) -> bool:
    """Whether the instances of the axioms say all that there is to say about its atoms."""
    return all(atom.op in _EXACT or is_root(atom) or not atom.free for atom in all_atoms(term))


def patient_moves(task: Task) -> Iterator[Move]:
    if is_exact(task.f):
        yield Move("arithmetic", once(partial(patiently, task.context, task.claim)))
    elif ops.UNSPECIFIED in task.f.ops or MEAN in task.f.ops:
        yield Move(
            "arithmetic", once(partial(entailed, task.context, task.claim, budgets.PATIENT // 4))
        )


def by_logic_alone(context: Context, claim: Term) -> Fact:
    """Modus ponens and transitivity among the facts, with every side of a comparison opaque."""

    def sides(term: Term) -> set[Term]:
        return {side for part in comparisons(term) for side in part.args if side.op is not ops.NUM}

    reached, chosen = sides(claim), list[Fact]()
    while new := [f for f in context.facts if f not in chosen and reached & sides(f.claim)]:
        chosen += new
        reached = reached.union(*(sides(fact.claim) for fact in new))
    if any(fact.claim.op in (ops.IMPLIES, ops.OR) for fact in chosen):
        with suppress(Refused):
            return arithmetic(claim, chosen, opaque=ordered(reached), effort=budgets.QUICK)
    return _over_top_atoms(context, claim)


def _over_top_atoms(context: Context, claim: Term) -> Fact:
    """A few facts that overlap the claim, with no word on what is inside their atoms.

    They are the first, which are those that the author names, and the latest.
    """
    own = set(top_atoms(claim))
    if all(atom.op in _EXACT for atom in own):
        raise Refused("there is nothing to hide")
    earlier = [f for f in context.lemmas if f.claim.op in (ops.REL, ops.AND, ops.IMPLIES)]
    chosen = [f for f in earlier if not own.isdisjoint(top_atoms(f.claim))]
    del chosen[2:-5]
    if not chosen:
        raise Refused("no earlier step bears on it")
    claims = (claim, *(f.claim for f in chosen))
    # Inside an atom, as in log(2/delta), a denominator must still be known not to be 0.
    divisors = ordered(frozenset().union(*map(denominators, claims)))
    atoms = dict.fromkeys(a for term in (*claims, *divisors) for a in top_atoms(term))
    simple = [
        f for f in context.facts if f.claim.op is ops.REL and {*top_atoms(f.claim)} <= {*atoms}
    ]
    known = [
        fact for a in atoms if a.op in _EXACT or _plain(a) for fact in axiom_instances.defining(a)
    ]
    return _ask(claim, [*chosen, *simple, *known], budgets.QUICK)


def at_a_glance(context: Context, claim: Term) -> Fact:
    """One small query."""
    fact = _linearly(context, claim) or _ask(
        claim, next(_premise_sets(context, claim)), budgets.QUICK // 2
    )
    context.session.methods.append("arithmetic")
    return fact


def from_the_outside(context: Context, claim: Term) -> Fact:
    """With the signs of its absolute values, and no word on what is inside them."""
    sizes = [atom for atom in top_atoms(claim) if atom.op is absolute]
    require(bool(sizes), "it has none")
    known = [fact for size in sizes for fact in axiom_instances.defining(size)]
    return _ask(claim, [*known, *(f for f in context.facts if _is_linear(f.claim))], budgets.QUICK)


def entailed(context: Context, claim: Term, effort: int = budgets.QUICK) -> Fact:
    if linear := _linearly(context, claim):
        return linear
    failure = Refused("nothing bears on it")
    too_hard: set[Term] | None = None
    for premises in _premise_sets(context, claim):
        context.session.tick()
        claims = {fact.claim for fact in premises}
        if too_hard is not None and claims >= too_hard:  # more facts seldom make it easier
            continue
        try:
            fact = _ask(claim, premises, effort)
        except Refused as refusal:
            failure = refusal
            if isinstance(refusal, NotEntailed) and refusal.answer == "unknown":
                too_hard = claims
        else:
            _mention_tangents(context, claim, premises)
            return fact
    raise failure


def _linearly(context: Context, claim: Term) -> Fact | None:
    """Most side conditions follow from the linear facts. Steps share those, and so z3's answer."""
    if _is_linear(claim):
        with suppress(Refused):
            facts = _connected(claim, [f for f in context.facts if _is_linear(f.claim)])
            return arithmetic(claim, facts, effort=budgets.QUICK)
    return None


@lru_cache(maxsize=20_000)
def _is_linear(claim: Term) -> bool:
    if claim.op is not ops.REL or any(atom.op is not ops.VAR for atom in all_atoms(claim)):
        return False
    return _degree(claim) <= 1 and len(difference(claim).factors) == 1


def _mention_tangents(context: Context, claim: Term, premises: list[Fact]) -> None:
    """They are offered only once arithmetic has failed without them, so a reader needs them too."""
    atoms = all_atoms(claim)
    bounded = [a for a in atoms if any(fact in premises for fact in axiom_instances.tangents(a))]
    if bounded:
        session = context.session
        session.remark(len(session.trail), partial(_standard_bounds, claim, bounded))


def _standard_bounds(claim: Term, atoms: list[Term]) -> Parts:
    words: Parts = ("Get ", claim, " by arithmetic from the standard bounds")
    for place, atom in enumerate(atoms):
        words += ("; " if place else ": ", *for_atom(atom).tangents_said(atom))
    return (*words, ".")


def patiently(context: Context, claim: Term) -> Fact:
    for premises in _premise_sets(context, claim):
        for attempt in (_reordered, _with_integers):
            context.session.tick()
            try:
                return attempt(claim, premises)
            except Refused:
                continue
    raise Refused("z3 cannot decide it")


def as_a_whole(context: Context, claim: Term, effort: int) -> Fact:
    """With every fact, by the method that z3 picks for itself. A refusal may carry a model."""
    facts = [*context.facts, *context.denominators(claim, *(f.claim for f in context.facts))]
    premises = with_instances(claim, facts, rich=False)
    check_size(claim, premises, budgets.PATIENT_DEGREE)
    return arithmetic(claim, premises, engine="default", effort=effort, model=True)


def _reordered(claim: Term, premises: list[Fact]) -> Fact:
    check_size(claim, premises, budgets.PATIENT_DEGREE)
    for engine, effort in budgets.PATIENT_TRIES:
        try:
            return arithmetic(claim, premises, engine=engine, effort=effort)
        except NotEntailed as failure:
            if failure.answer == "sat":
                raise
    raise Refused("z3 cannot decide it")


def _with_integers(claim: Term, premises: list[Fact]) -> Fact:
    atoms = list(
        dict.fromkeys(a for c in (claim, *(f.claim for f in premises)) for a in top_atoms(c))
    )
    if not any(map(is_integer, atoms)):
        raise Refused("no integers")
    check_size(claim, premises, budgets.INTEGER_DEGREE)
    if carries := list(axiom_instances.carries(atoms)):
        with suppress(Refused):
            return arithmetic(claim, premises + carries, engine="integers")
    splits: list[Fact] = []
    for _ in range(6):
        try:
            return arithmetic(claim, premises + splits, effort=4 * budgets.QUICK, model=True)
        except NotEntailed as failure:
            new = axiom_instances.integer_splits(atoms, failure.model)
        if not new:
            break
        splits += new
    return arithmetic(claim, premises, engine="integers", effort=4 * budgets.QUICK)


def _ask(claim: Term, premises: list[Fact], effort: int) -> Fact:
    check_size(claim, premises, budgets.DEGREE)
    return arithmetic(claim, premises, effort=effort)


def check_size(claim: Term, premises: Sequence[Fact], degree: int) -> None:
    """z3 ignores its limits inside algebraic numbers of high degree."""
    if max(map(_degree, (claim, *(fact.claim for fact in premises)))) > degree:
        raise Refused("too large for z3")


@lru_cache(maxsize=20_000)
def _degree(claim: Term) -> int:
    """The highest degree in a claim. Very many terms count as a high degree."""
    factors = [expansion(b) for part in comparisons(claim) for b, _ in difference(part).factors]
    degrees = (max(len(p) // 25, *(sum(k for _, k in m) for m in p)) for p in factors)
    return max(degrees, default=0)


def _premise_sets(context: Context, claim: Term) -> Iterator[list[Fact]]:
    """Few facts first: nlsat slows down with every variable."""
    own = set(all_atoms(claim))
    seen: set[frozenset[Term]] = set()

    def stages() -> Iterator[list[Fact]]:
        facts = _connected(claim, known_facts.usable(context, claim))
        near = [f for f in facts if all(a in own or a.op is ops.VAR for a in all_atoms(f.claim))]
        closest = [fact for fact in near if own.issuperset(all_atoms(fact.claim))]
        if any(atom.op is ops.IND for atom in own) and any(a.op in (floor, ops.POW) for a in own):
            events = (
                axiom_instances.defining(atom) for atom in all_atoms(claim) if atom.op is ops.IND
            )
            yield [*near, *(fact for found in events for fact in found)]
        if len({a for fact in near for a in all_atoms(fact.claim)} - own) > 2:
            yield with_instances(claim, closest, rich=False)
        yield with_instances(claim, near, rich=False)
        yield with_instances(claim, near, rich=True)
        facts = _connected(claim, known_facts.usable(context, claim, standard=True))
        same = [f for f in facts if all(a in own or _plain(a) for a in all_atoms(f.claim))]
        yield with_instances(claim, same, rich=False)
        yield with_instances(claim, facts, rich=False)

    for premises in stages():
        if (key := frozenset(fact.claim for fact in premises)) not in seen:
            seen.add(key)
            yield premises


def _plain(atom: Term) -> bool:
    return atom.op is ops.VAR or not (atom.free or is_unknowable(atom))


def _connected(claim: Term, facts: Sequence[Fact]) -> list[Fact]:
    """Without the facts about other variables, and those about a quantity that nothing else has."""
    counts = Counter(a for c in (claim, *(f.claim for f in facts)) for a in _opaque(c))
    reached = _links(claim)
    if not reached:
        return list(facts)
    facts = [fact for fact in facts if all(counts[atom] > 1 for atom in _opaque(fact.claim))]
    chosen: list[Fact] = []
    while new := [f for f in facts if f not in chosen and not reached.isdisjoint(_links(f.claim))]:
        chosen += new
        reached = reached.union(*(_links(fact.claim) for fact in new))
    return chosen


@lru_cache(maxsize=20_000)
def _opaque(claim: Term) -> frozenset[Term | tuple[str, ...]]:
    if claim.op in (SURELY, ops.CONVERGES):
        return frozenset([tidy_arguments(claim)[0]])
    atoms = (a for a in all_atoms(claim) if a.op in (MEAN, SUM, INTEGRAL, ops.UNSPECIFIED))
    return frozenset(atom.value if atom.op is ops.UNSPECIFIED else atom for atom in atoms)


def _links(claim: Term) -> frozenset[Term]:
    opaque = (atom for atom in all_atoms(claim) if atom.ops & {ops.UNSPECIFIED, ops.RANDOM})
    return claim.free.union(opaque, [claim] if claim.op in (SURELY, ops.CONVERGES) else [])


def with_instances(claim: Term, facts: list[Fact], rich: bool) -> list[Fact]:
    atoms = list(dict.fromkeys(a for c in (claim, *(f.claim for f in facts)) for a in all_atoms(c)))
    premises = facts + [fact for atom in atoms for fact in axiom_instances.defining(atom)]
    if len(atoms) <= budgets.ATOMS_COMPARED:
        premises += axiom_instances.pairwise(atoms)
    if rich:
        premises += [fact for atom in all_atoms(claim) for fact in axiom_instances.tangents(atom)]
    return premises
