"""Handing a question to z3 and the scalar prover, with a variable for each structured atom."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import combinations

from pacproof.kernel import Fact, Refused, cut, instantiate, suppose
from pacproof.kernel.arithmetic import NotEntailed, arithmetic
from pacproof.kernel.axioms import axiom
from pacproof.kernel.integers import floor
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.term import FALSE, ONE, Term, is_fixed, is_integer, num, subterms, variable
from pacproof.search import budgets
from pacproof.search.algebra import ENCLOSED, all_atoms, canonical, constant, gap, is_root, linear
from pacproof.search.context import Context
from pacproof.search.prove import axiom_instances
from pacproof.search.prove.simplify import simplified
from pacproof.search.prove.strategies import direct
from pacproof.search.structure import STRUCTURES, has_structure, is_structured
from pacproof.theories.elementary.symbols import absolute, exp, log, maximum, minimum
from pacproof.theories.sums.symbols import SUM

_ALGEBRAIC = frozenset({ops.VAR, ops.IND, absolute, minimum, maximum, floor})
_HEAVY = ENCLOSED | {ops.UNSPECIFIED}


def _scalar_context(context: Context, claims: Iterable[Term]) -> Context:
    """One for each set of claims, so that it remembers what has been proved in it."""
    claims = tuple(dict.fromkeys(claims))
    key, shared = ("scalar", claims, "contradiction" in context.within), context.session.shared
    if key not in shared:
        heavy = [
            c
            for c in claims
            if ops.FORALL in c.ops or (c.ops & _HEAVY and c not in context.conditions)
        ]
        conditions = [claim for claim in claims if claim not in heavy]
        shared[key] = Context(context.session, conditions, [suppose(claim) for claim in heavy])
    found: Context = shared[key]
    return found


def _numbers(context: Context) -> tuple[Context, list[Fact]]:
    facts = [fact for fact in context.facts if not is_structured(fact.claim)]
    return _scalar_context(context, (fact.claim for fact in facts)), facts


def from_numbers(context: Context, claim: Term, depth: int) -> Fact:
    """A claim about numbers, from the facts about numbers."""
    numbers, facts = context.memo("numbers", lambda: _numbers(context))
    return cut(numbers.prove(claim, depth), *facts)


def plainly(context: Context, claim: Term) -> Fact | None:
    """One small query, as for the range of an index."""

    def ask() -> Fact | None:
        numbers, facts = context.memo("numbers", lambda: _numbers(context))
        methods = context.session.methods
        mark = len(methods)
        with suppress(Refused):
            proof = numbers.memo(("plainly", claim), lambda: direct.at_a_glance(numbers, claim))
            del methods[mark:]
            return cut(proof, *facts)
        return None

    if known := context.recall(claim):
        return known[0]
    return None if is_structured(claim) else context.memo(("plainly", claim), ask)


@lru_cache(maxsize=20_000)
def structured_atoms(term: Term) -> tuple[Term, ...]:
    """The outermost numbers in `term` that the scalar prover cannot look into."""
    if not has_structure(term) and ops.FORALL not in term.ops:
        return ()
    if (term.op in STRUCTURES or is_quantified_indicator(term)) and is_fixed(term):
        return (term,)
    inner = tuple(dict.fromkeys(atom for arg in term.args for atom in structured_atoms(arg)))
    if term.op in ENCLOSED and is_fixed(term):
        is_rest_plain = not has_structure(substitute(term, dict.fromkeys(inner, ONE)))
        return inner if is_rest_plain and term.op is not SUM else (term,)
    return inner


def is_quantified_indicator(term: Term) -> bool:
    return term.op is ops.IND and ops.FORALL in term.ops


class Abstraction:
    """A term, and those of some facts that may bear on it, in terms of numbers alone."""

    def __init__(self, context: Context, term: Term, facts: Iterable[Fact], prune: bool) -> None:
        self._context, self._names = context, dict[Term, Term]()
        self.term = self._abstract(term)
        if is_structured(self.term):
            raise Refused("it is not about numbers")
        usable = (fact for fact in facts if not _says_a_total_exists(fact.claim))
        pairs = ((self._abstract(fact.claim), fact) for fact in usable)
        known = {c: fact for c, fact in pairs if ops.FORALL not in c.ops and not has_structure(c)}
        claims = _connected(self.term, list(known))
        if prune:
            claims = _connected(
                self.term, _constraining(self.term, claims, {*self._names.values()})
            )
        self._facts = {claim: known[claim] for claim in claims}

    def _abstract(self, term: Term) -> Term:
        atoms = structured_atoms(term)
        for atom in atoms:
            if atom not in self._names:
                self._names[atom] = variable(f"y{len(self._names)}'", atom.sort)
        return substitute(term, {atom: self._names[atom] for atom in atoms}) if atoms else term

    def _concrete(self, fact: Fact) -> Fact:
        atoms = {name: atom for atom, name in self._names.items()}
        return cut(instantiate(fact, atoms), *self._facts.values())

    @cached_property
    def _atoms(self) -> list[Term]:
        return list(dict.fromkeys(a for c in (self.term, *self._facts) for a in all_atoms(c)))

    @property
    def is_algebraic(self) -> bool:
        """Whether z3 is told all that there is to know of it."""
        plain = all(atom.op in _ALGEBRAIC or is_root(atom) for atom in self._atoms)
        return plain and ENCLOSED.isdisjoint(self.term.ops)

    def _premises(self, claims: Iterable[Term]) -> list[Fact]:
        premises = [suppose(claim) for claim in claims]
        applied = [atom for atom in self._atoms if atom.args]
        premises += [fact for atom in applied for fact in axiom_instances.defining(atom)]
        if len(applied) <= budgets.ATOMS_COMPARED:
            stepping = "induction" in self._context.within
            premises += axiom_instances.pairwise(applied)
            premises += (
                f for pair in combinations(applied, 2) for f in _neighbours(*pair, stepping)
            )
        return premises

    def by_arithmetic(self, tries: Sequence[budgets.Try]) -> Fact:
        premises = self._premises(self._facts)
        direct.check_size(self.term, premises, budgets.DEGREE)
        failure = Refused("z3 was not asked")
        for engine, effort in tries:
            self._context.session.tick()
            try:
                return self._concrete(arithmetic(self.term, premises, engine=engine, effort=effort))
            except NotEntailed as refusal:
                failure = refusal
                if refusal.answer == "sat":
                    break
        raise failure

    def needed(self) -> list[Term]:
        """Of the facts from which z3 gets it, those that it does not easily do without."""
        kept = list(self._facts)
        for claim in reversed(list(kept)) if len(kept) <= budgets.FACTS_SIFTED else ():
            with suppress(Refused):
                rest = self._premises(other for other in kept if other is not claim)
                arithmetic(self.term, rest, engine="reordered", effort=budgets.QUICK)
                kept.remove(claim)
        return [self._facts[claim].claim for claim in kept]

    def by_search(self, depth: int) -> Fact:
        session, depth = self._context.session, depth + ("induction" in self._context.within)
        plain = [
            c for c in self._facts if c.op is not ops.IMPLIES or depth > 1
        ]  # for the samples' sake
        numbers, mark = _scalar_context(self._context, plain), len(session.trail)
        stuck = session.stuck
        try:
            with session.aside(budgets.SCALAR_TICKS * (depth + 1) ** 2):
                proof = numbers.prove(self.term, depth)
                session.remark(mark, None, {name: atom for atom, name in self._names.items()})
                return self._concrete(proof)
        finally:
            session.stuck = stuck
        session.shared.pop(("scalar", tuple(plain), "contradiction" in self._context.within))
        del session.trail[mark:]
        raise Refused("the scalar prover has had its share")

    def in_standard_form(self) -> Fact | None:
        """An equation that splits the term's logs, roots and powers."""
        equation = simplified(_scalar_context(self._context, self._facts), self.term)
        return equation and self._concrete(equation)


def at_first_sight(context: Context, claim: Term, facts: Iterable[Fact]) -> Fact:
    """One small query, with the claim and the facts as they are written."""
    return Abstraction(context, claim, facts, prune=True).by_arithmetic(budgets.FIRST_TRIES)


def _says_a_total_exists(claim: Term) -> bool:
    """Of one for which a variable would stand."""
    parts = subterms(claim) if ops.CONVERGES in claim.ops else ()
    return any(p.op is ops.CONVERGES and p.args == structured_atoms(p.args[0]) for p in parts)


def _neighbours(a: Term, b: Term, stepping: bool) -> Iterator[Fact]:
    """How a power is a multiple of another; and in an induction, an exp or a log."""
    if a.op is b.op is ops.POW and a.args[0] is b.args[0] and is_integer(a.args[1] + b.args[1]):
        for long, short in ((a, b), (b, a)):
            if (extra := constant(long.args[1] - short.args[1])) in (1, 2):
                yield axiom("power_sum", *short.args, num(extra))
    elif stepping and a.op is b.op is exp:
        yield from (axiom("exp_tangent", *x.args, *y.args) for x, y in ((a, b), (b, a)))
    elif stepping and a.op is b.op is log:
        yield from (axiom("log_tangent", *x.args, *y.args) for x, y in ((a, b), (b, a)))


def _connected(term: Term, claims: list[Term]) -> list[Term]:
    if term is FALSE or not term.free:
        return claims
    reached, size = set(term.free), 0
    while size < (size := len(reached)):
        reached.update(*(claim.free for claim in claims if not reached.isdisjoint(claim.free)))
    return [claim for claim in claims if claim.free <= reached]


def _constraining(term: Term, claims: list[Term], names: set[Term]) -> list[Term]:
    """Without the claims that some atom could meet all by itself, by going far enough one way."""
    while True:
        counts = Counter(x for claim in claims for x in _uncancelled(claim))
        pulls: dict[Term, set[int]] = {}
        for claim in claims:
            for x, direction in _pulls(claim):
                pulls.setdefault(x, set()).add(direction)
        loose = {x for x in names - term.free if counts[x] == 1 or pulls.get(x) in ({1}, {-1})}
        kept = [claim for claim in claims if loose.isdisjoint(_uncancelled(claim))]
        if len(kept) == len(claims):
            return claims
        claims = kept


@lru_cache(maxsize=20_000)
def _uncancelled(claim: Term) -> frozenset[Term]:
    with suppress(Refused):
        if claim.op is ops.REL:
            return claim.free & canonical(gap(claim)).free
    return claim.free


@lru_cache(maxsize=20_000)
def _pulls(claim: Term) -> tuple[tuple[Term, int], ...]:
    return tuple(_directions(claim))


def _directions(claim: Term) -> Iterator[tuple[Term, int]]:
    """For each variable, 1 if the claim wants it large, -1 if small, and else 0."""
    if claim.op is ops.IMPLIES:
        yield from ((x, 0) for x in claim.args[0].free)
        yield from _directions(claim.args[1])
        return
    plain = claim.op is ops.REL and claim.value not in ("==", "!=")
    plain = plain and all(part.op is not ops.POW for part in subterms(claim))
    for x in claim.free:
        line = linear(gap(claim), x) if plain else None
        slope = constant(line[0]) if line else None
        yield x, 0 if slope is None else 1 if slope > 0 else -1
