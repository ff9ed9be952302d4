"""The facts without quantifiers that are gathered about one claim, all in standard form.

Gathering goes by levels of effort. What each subject adds at each level is listed in `gathering`.
An equation that defines a vector or shortens a sum is not kept as a fact, but is substituted.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial, reduce

from pacproof.kernel import Fact, Refused, detach, discharge, parts, suppose
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.normal_form import normal
from pacproof.logic import ops
from pacproof.logic.binding import APPLY
from pacproof.logic.signature import BINDERS, Op
from pacproof.logic.term import FALSE, Term, conjuncts, eq, is_integer, negation, subterms
from pacproof.search import budgets
from pacproof.search.algebra import canonical, constant, gap, linear, mentions, top_atoms
from pacproof.search.context import Context
from pacproof.search.explanation import Parts, listing
from pacproof.search.prove.structured.clauses import Clause, clauses, functions_in, is_pattern
from pacproof.search.prove.structured.expansion import (
    ATOMS,
    Expander,
    dimensions_in_coordinates,
    outer_atoms,
    result_of,
)
from pacproof.search.prove.structured.quantifiers import is_existence, is_made_up
from pacproof.search.prove.structured.scalars import Abstraction, plainly
from pacproof.search.structure import RANGED, is_structured
from pacproof.theories.functions.rules import upper_bound
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.rules import exchange
from pacproof.theories.vectors.symbols import SIZED, VECTOR_SUM, compared_vectors, minus, scaled
from pacproof.theories.vectors.tactics import bilinearity


class Ground:
    def __init__(
        self,
        context: Context,
        claim: Term,
        outer: tuple[Ground, Term] | None = None,
        light: bool = False,
    ) -> None:
        """Under a binder, it starts from the terms and general facts of the `outer` one.

        A `light` one, for a sign or a side condition, passes over facts about other functions.
        """
        self.context, self.claim, self.light, self.level = context, claim, light, -1
        above = outer[0] if outer else None
        self.index = outer[1] if outer else None
        """The instances that are wanted under a binder are those that speak of it."""
        self._rewritings: dict[Term, list[Fact]] = {}
        spoken = (claim, *(fact.claim for fact in context.facts))
        self.expander = Expander(
            context, frozenset().union(*map(dimensions_in_coordinates, spoken))
        )
        self.facts: dict[Term, Fact] = {}
        self.given: set[Term] = set()
        """Those of the facts that come from the context's, and not from a subject."""
        self.clauses: dict[Term, Clause] = dict(above.clauses) if above else {}
        self.existences: dict[Term, Fact] = {}
        self.vector_equations: list[tuple[Fact, Term, Term]] = []
        """Those that define no vector."""
        self.substitutions: list[Fact] = []
        self.written: dict[Term, None] = {}
        """The structured terms as they were before they were brought into standard form."""
        self.applications: dict[Term, None] = dict(above.applications) if above else {}
        """What has been seen of the kinds that clauses are matched by, under binders too."""
        self._waiting = list(context.facts)
        self._stages: list[Callable[[Ground], None]] = []
        self._done: set[Hashable] = set()
        self.notice(claim)
        self.notice(self.goal)

    def once(self, *key: Hashable) -> bool:
        """Whether this is the first time that it is asked."""
        is_new = key not in self._done
        self._done.add(key)
        return is_new

    @property
    def goal(self) -> Term:
        """The claim in standard form."""
        return self.standard(self.claim)

    def standard(self, term: Term) -> Term:
        for step in self._steps(term):
            term = result_of(step)
        return term

    def atoms(self, *kinds: Op) -> list[Term]:
        """Those of the goal and the facts, and of their arguments."""
        found = (a for claim in (self.goal, *self.facts) for a in _whole_parts(claim))
        return [atom for atom in dict.fromkeys(found) if atom.op in kinds]

    def seen(self, *kinds: Op) -> list[Term]:
        """The `atoms`, and before them those that were written."""
        written = (term for term in self.written if term.op in kinds)
        return list(dict.fromkeys([*written, *self.atoms(*kinds)]))

    @property
    def spoken_of(self) -> set[Term]:
        """The terms of the claim and of the given facts, as written and in standard form."""
        return {p for c in (self.claim, self.goal, *self.given) for p in _whole_parts(c)}

    def is_spoken(self, claim: Term) -> bool:
        """Whether it has few sums, and those over functions of the claim's."""
        totals = [part for part in subterms(claim) if part.op in RANGED]
        own = sum(part.op in RANGED for part in subterms(self.claim))
        return len(totals) <= own + 2 and all(
            functions_in(t) <= functions_in(self.claim) for t in totals
        )

    def notice(self, term: Term) -> None:
        self.written.update(dict.fromkeys(_whole_parts(term)))
        self.applications.update(dict.fromkeys(applications(term)))

    def deepen(self, level: int) -> Ground:
        while self.advance(level):
            pass
        return self

    def advance(self, level: int) -> bool:
        """Gather what the next stage adds, unless that is beyond `level`."""
        from pacproof.search.prove.structured.gathering import stages

        if not self._stages:
            if self.level >= level:
                return False
            self.level += 1
            self._stages = stages(self.level)
            self._take_facts(self.level > 0)
            if not self.light:
                self._take_facts(True)
        elif self.level > level:
            return False
        if self._stages:  # a side condition of those facts may have gone through them all
            self._stages.pop(0)(self)
        return True

    def _take_facts(self, onward: bool) -> None:
        """Those that touch the claim; or `onward`, anything that has been taken."""
        near = _marks(self.claim) | _marks(self.goal)
        near = near.union(*map(_marks, self.facts)) if onward else near
        for fact in list(self._waiting):
            claim = fact.claim
            plain = not is_structured(claim) or claim.op is ops.FORALL or self.claim is FALSE
            shared = near & _marks(claim)
            if not self.level and claim.ops & BINDERS:  # its sums would take time
                if self.light or not functions_in(claim) <= functions_in(self.claim):
                    shared = frozenset(mark for mark in shared if "->" not in mark.sort)
                if self.light and not self.is_spoken(claim):
                    shared = frozenset()
            if plain or shared or self.level > 1 or (compared_vectors(claim) and not self.light):
                self._waiting.remove(fact)
                self.add(fact, given=True)

    def add(self, *facts: Fact, given: bool = False, quiet: bool = False) -> None:
        """With `quiet`, the way in which they are written is no hint at what else to gather."""
        for fact in (part for whole in facts for part in parts(whole)):
            if self.once("fact", fact.claim) and len(self.facts) < budgets.GROUND_FACTS:
                with suppress(Refused):
                    self._add(fact, given, quiet)

    def _add(self, fact: Fact, given: bool, quiet: bool) -> None:
        claim = fact.claim
        if claim.op is ops.IMPLIES:
            guards, body = conjuncts(claim.args[0]), claim.args[1]
            proofs = [proof for guard in guards if (proof := plainly(self.context, guard))]
            doubts = [guard for guard in guards if guard not in (p.claim for p in proofs)]
            if any(plainly(self.context, negation(doubt)) for doubt in doubts):
                return None
            if doubts and any(map(compared_vectors, conjuncts(body))) and not self.light:
                proofs += map(self.context.evident, doubts)  # it is of little use on a condition
                doubts = []
            if proofs or body.op is ops.AND:
                rest = parts(detach(fact, *proofs, *map(suppose, doubts)))
                return self.add(*(discharge(f, *doubts) for f in rest), given=given, quiet=quiet)
        if is_existence(claim):
            self.existences[claim] = fact
        elif claim.op is ops.CONVERGES and claim.args[0].op is SUP:
            self.add(detach(upper_bound(claim.args[0]), fact), given=True)
        elif ops.FORALL in claim.ops and claim.op is not ops.REL:
            self.clauses.update((c.fact.claim, c) for c in clauses(fact, given))
        elif claim.value == "==" and (sides := compared_vectors(claim)):
            self.applications.update(dict.fromkeys(applications(claim)))
            self._define_vector(fact, *sides)
        else:
            if not quiet:
                self.written.update(dict.fromkeys(_whole_parts(claim)))
                self.applications.update(
                    dict.fromkeys(t for t in applications(claim) if t.op.binds)
                )
                self.given.update([claim] * given)
            self._keep(self._forward(fact), given)
        return None

    def _keep(self, fact: Fact, given: bool) -> None:
        claim = fact.claim
        if claim.op is ops.REL and claim.value == "==" and normal(gap(claim)).is_zero:
            return
        self.facts.setdefault(claim, fact)
        self.given.update([claim] * given)
        self.applications.update(dict.fromkeys(applications(claim)))

    def _forward(self, fact: Fact) -> Fact:
        for step in self._steps(fact.claim):
            fact = detach(parts(step)[1], fact)
        return fact

    def _steps(self, term: Term) -> list[Fact]:
        """The rewritings that lead from `term` to its standard form."""
        if term not in self._rewritings:
            self._rewritings[term] = list(self._rewritten(term))
        return self._rewritings[term]

    def _rewritten(self, term: Term) -> Iterator[Fact]:
        for equation in (None, *self.substitutions):
            if equation is not None:
                if (step := _substituted(term, equation)) is None:
                    continue
                term = result_of(step)
                yield step
            if (step := self.expander.equation(term)) is not None and result_of(step) is not term:
                term = result_of(step)
                yield step

    def substitute(self, equation: Fact) -> None:
        """From now on, its right side stands for its left, which is in standard form."""
        self.substitutions.append(equation)
        self._rewritings.clear()
        key = (compared_vectors(equation.claim) or equation.claim.args)[0]
        for term in [t for t in self.applications if not t.op.binds and t is not key]:
            if mentions(term, key):
                del self.applications[term]
        facts, self.facts = self.facts, {}
        for claim, fact in facts.items():
            with suppress(Refused):
                self._keep(self._forward(fact), claim in self.given)
        self.applications.update(dict.fromkeys(applications(self.goal)))

    def _define_vector(self, fact: Fact, u: Term, v: Term) -> None:
        known = [partial(bilinearity.orthogonal, fact, u, v)]
        difference = minus(u, v)
        for earlier in self.substitutions:
            if (sides := compared_vectors(earlier.claim)) is None:
                continue
            if (c := bilinearity.components(difference).get(sides[0])) is not None:
                difference = minus(difference, scaled(c, minus(*sides)))
                known.append(partial(bilinearity.orthogonal, earlier, *sides))
        found = bilinearity.components(difference)
        left = bilinearity.components(u)
        for atom in sorted(found, key=lambda a: (a not in left or len(left) > 1, -a.size)):
            if atom.op is not SIZED or constant(found[atom]) is None:
                continue
            rest = {a: canonical(-c / found[atom]) for a, c in found.items() if a is not atom}
            if not mentions(value := bilinearity.combined(rest), atom):
                return self.substitute(bilinearity.by_expansion(self.expander, atom, value, *known))
        self.vector_equations += [(fact, u, v)] * bool(found)
        return None

    def solve_equations(self) -> None:
        """Substitute for a number that an equation gives, if it stands inside some atom."""
        for claim in list(self.facts):
            if claim.op is not ops.REL or claim.value != "==" or claim not in self.facts:
                continue
            holders = self.atoms(*ATOMS)
            for x in sorted(top_atoms(claim), key=lambda x: (x is not claim.args[0], -x.size)):
                if x.op not in (ops.VAR, APPLY, SUM) or x not in claim.args:
                    continue
                line = linear(gap(claim), x)
                if line is None or constant(line[0]) is None:
                    continue
                value = canonical(-line[1] / line[0])
                if x.op is SUM and value.args:
                    continue
                inside = any(atom is not x and mentions(atom, x) for atom in holders)
                if inside and (is_integer(value) or not is_integer(x)):
                    with suppress(Refused):
                        equation = self.context.conclude(eq(x, value), self.facts[claim])
                        self.substitute(equation)
                    break

    def entails(
        self, claim: Term, *more: Fact, tries: Sequence[budgets.Try] = budgets.GROUND_TRIES
    ) -> Fact:
        """By z3, from the facts so far and some `more`."""
        facts = [*self.facts.values(), *map(self._forward, more)]
        question = Abstraction(self.context, self.standard(claim), facts, prune=True)
        return self.back(claim, question.by_arithmetic(tries))

    def explained(self) -> Fact:
        """The claim by z3, with a word on the facts that this took beside the author's."""
        goal, session = self.goal, self.context.session
        question = Abstraction(self.context, goal, self.facts.values(), prune=True)
        proof = self.back(self.claim, question.by_arithmetic(budgets.GROUND_TRIES))

        def say() -> Parts:
            stated = {fact.claim for fact in self.context.facts}
            cited = [claim for claim in question.needed() if claim not in (*stated, goal)]
            if not cited or len(cited) > budgets.FACTS_CITED:
                many = " from instances of the hypotheses and of the standard inequalities"
                return ("Get ", self.claim, f" by arithmetic{many * bool(cited)}.")
            return ("Get ", self.claim, " by arithmetic from ", *listing(cited), ".")

        if not self.light and FALSE not in self.facts:
            session.remark(len(session.trail), say)
        return proof

    def attempt(self, claim: Term) -> Fact | None:
        with suppress(Refused):
            return self.entails(claim)
        return None

    def searched(self, claim: Term, depth: int) -> Fact:
        """By z3, or else by the scalar prover where that may know more."""
        question = Abstraction(self.context, self.standard(claim), self.facts.values(), prune=True)
        try:
            return self.back(claim, question.by_arithmetic(budgets.GROUND_TRIES))
        except Refused as refusal:
            if not question.is_algebraic:
                return self.back(claim, question.by_search(depth))
            if depth < 2 or getattr(refusal, "answer", "") != "unknown":
                raise
        return self.back(claim, question.by_arithmetic(budgets.PATIENT_TRIES))

    def back(self, claim: Term, proof: Fact) -> Fact:
        """`claim`, from a proof of its standard form."""
        return self.way_back(claim)(proof)

    def way_back(self, claim: Term) -> Callable[[Fact], Fact]:
        """It stays good for the present standard form, whatever is substituted later."""
        steps = [parts(step)[0] for step in reversed(self._steps(claim))]
        return lambda proof: reduce(lambda fact, step: detach(step, fact), steps, proof)


def _substituted(term: Term, equation: Fact) -> Fact | None:
    sides = compared_vectors(equation.claim)
    if not mentions(term, (sides or equation.claim.args)[0]):
        return None
    if sides is None:
        return rewrite(term, [equation])
    atoms = [atom for atom in outer_atoms(term) if mentions(atom, sides[0])]
    return rewrite(term, [detach(exchange(a, *sides), equation) for a in atoms]) if atoms else None


@lru_cache(maxsize=20_000)
def _whole_parts(term: Term) -> tuple[Term, ...]:
    found = (part for part in subterms(term) if part.op in ATOMS or part.op is VECTOR_SUM)
    return tuple(part for part in found if not part.loose and not part.random)


@lru_cache(maxsize=20_000)
def applications(term: Term) -> tuple[Term, ...]:
    found = (part for part in subterms(term) if is_pattern(part) and not part.random)
    return tuple(map(bilinearity.tidy_vectors, found))


@lru_cache(maxsize=20_000)
def _marks(claim: Term) -> frozenset[Term]:
    """What ties a claim to another. An integer, such as a horizon, is in too many to count."""
    return frozenset(x for x in claim.free if not is_integer(x) or is_made_up(x)).union(
        _whole_parts(claim)
    )
