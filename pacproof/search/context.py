"""What is known where a goal stands: its facts, and sample points at which they hold.

The samples guide everything. A subgoal that is false at one of them is never attempted, which is
what lets the strategies guess boldly.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    cut,
    detach,
    discharge,
    parts,
    require,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic, ring
from pacproof.kernel.normal_form import difference, expansion, tidy_arguments
from pacproof.kernel.oracles.point import Point, possible_signs
from pacproof.logic import ops
from pacproof.logic.signature import NUMBERS
from pacproof.logic.term import (
    SIGNS,
    Term,
    conjuncts,
    disjunction,
    eq,
    ne,
    ordered,
    relation,
    subterms,
)
from pacproof.search import budgets
from pacproof.search.algebra import ENCLOSED, all_atoms, comparisons, constant, is_unknowable
from pacproof.search.explanation import listing
from pacproof.search.sampling import draw_points, holds, value_at
from pacproof.search.session import Session
from pacproof.search.structure import is_structured, is_structured_condition
from pacproof.search.trail import Remark
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN

T = TypeVar("T")
Recalled = tuple[Fact, tuple[str, ...], tuple[Remark, ...]]
"""A fact, with the methods and the moves of its proof."""
Argument = (
    Literal[
        "contradiction",
        "induction",
        "one outcome",
        "lemma",
        "aside",
        "squares",
        "between",
        "law of a sum",
        "definition",
        "vanishing",
        "reciprocal",
    ]
    | Term
)
"""A term stands for the argument that takes a witness to it, or its cases."""


class Context:
    """`conditions` are supposed and shape the samples; `lemmas` are facts that follow from them."""

    def __init__(
        self,
        session: Session,
        conditions: Sequence[Term] = (),
        lemmas: Sequence[Fact] = (),
        variables: Iterable[Term] = (),
        parent: Context | None = None,
    ) -> None:
        self.session, self.parent = session, parent
        self.conditions, self.lemmas = tuple(conditions), tuple(lemmas)
        self.variables = frozenset(variables).union(*(c.free for c in conditions))
        self.facts = [p for fact in (*map(suppose, conditions), *lemmas) for p in parts(fact)]
        self.proved: dict[Term, Recalled] = {fact.claim: (fact, (), ()) for fact in self.facts}
        self.within: frozenset[Argument] = parent.within if parent else frozenset()
        """The arguments that this context is part of, none of which is begun a second time."""
        self.failed: dict[Term, int] = {}
        """For a claim, the greatest depth at which it was tried."""
        self._memo: dict[Any, Any] = {}

    def memo(self, key: Any, make: Callable[[], T]) -> T:
        if key not in self._memo:
            self._memo[key] = make()
        result: T = self._memo[key]
        return result

    def noted(self, key: Any) -> Any:
        """What `memo` holds, if anything."""
        return self._memo.get(key)

    def assuming(self, *conditions: Term, variables: Iterable[Term] = ()) -> Context:
        new = frozenset(variables) - self.variables
        if not conditions and not new:
            return self
        return self.memo(
            ("child", conditions, new),
            lambda: Context(
                self.session, self.conditions + conditions, self.lemmas, self.variables | new, self
            ),
        )

    def knowing(self, *facts: Fact) -> Context:
        """The same samples, with more facts."""
        known = {fact.claim for fact in self.facts}
        facts = tuple(fact for fact in facts if fact.claim not in known)
        if not facts:
            return self
        return self.memo(
            ("knowing", *(fact.claim for fact in facts)),
            lambda: Context(
                self.session, self.conditions, self.lemmas + facts, self.variables, self
            ),
        )

    def recall(self, claim: Term) -> Recalled | None:
        return self.proved.get(claim) or (self.parent.recall(claim) if self.parent else None)

    @cached_property
    def is_structured(self) -> bool:
        """Whether it speaks of functions, vectors or quantifiers. It then has no samples."""
        stated = any(map(is_structured_condition, self.conditions))
        return stated or any(is_structured(fact.claim) for fact in self.lemmas)

    @cached_property
    def has_chance(self) -> bool:
        """Whether anything that it knows speaks of a random variable."""
        return any(ops.RANDOM in fact.claim.ops for fact in self.facts)

    @cached_property
    def hypotheses(self) -> frozenset[Term]:
        """All that a fact proved here may carry."""
        return frozenset(self.conditions).union(*(fact.hypotheses for fact in self.lemmas))

    @cached_property
    def samples(self) -> tuple[Point, ...]:
        if self.is_structured:
            return ()
        parent, numbers = self.parent, frozenset(x for x in self.variables if x.sort in NUMBERS)
        if parent and (parent.conditions, parent.variables) == (self.conditions, self.variables):
            return parent.samples
        constraints = tuple(part for c in self.conditions for part in conjuncts(c))
        if parent is None:
            return draw_points(numbers, constraints, budgets.SAMPLES)
        met = sum(len(conjuncts(c)) for c in parent.conditions)
        return draw_points(numbers, constraints, budgets.SAMPLES, parent.samples, met)

    @property
    def is_sampled(self) -> bool:
        parent = self.parent
        same = parent and (parent.conditions, parent.variables) == (self.conditions, self.variables)
        return "samples" in self.__dict__ or bool(parent and same and parent.is_sampled)

    def entering(self, argument: Argument, variables: Iterable[Term] = ()) -> Context:
        def enter() -> Context:
            inner = Context(self.session, self.conditions, self.lemmas, new, self)
            inner.within |= {argument}
            return inner

        new = self.variables.union(variables)
        return self.memo(("entering", argument, new), enter)

    @cached_property
    def is_blind(self) -> bool:
        """Whether the samples may violate a condition, because it cannot be evaluated."""
        return any(is_unknowable(atom) for c in self.conditions for atom in all_atoms(c))

    def _points(self, term: Term) -> tuple[Point, ...]:
        points = self.assuming(variables=term.free).samples
        if term.ops & {INTEGRAL, ops.INF}:
            return points[: budgets.SAMPLES_OF_INTEGRALS]
        return points[: budgets.SAMPLES_OF_MEANS] if MEAN in term.ops else points

    def plausible(self, claim: Term) -> bool:
        """Whether `claim` is defined and true at every sample at which that can be told."""
        self.session.tick()
        return all(holds(point, claim) is not False for point in self._points(claim))

    def signs(self, term: Term) -> frozenset[int]:
        """The signs that `term` takes at the samples. A value lost in rounding counts as 0."""

        def observe() -> frozenset[int]:
            values = (value_at(point, term) for point in self._points(term))
            seen = (possible_signs(value) for value in values if value is not None)
            return frozenset(min(signs) if len(signs) == 1 else 0 for signs in seen)

        return self.memo(("signs", term), observe)

    def guess(self, term: Term) -> int:
        """The sign that `term` seems to have."""
        seen = self.signs(term)
        if not seen or {-1, 1} <= seen:
            raise Refused("the sign varies")
        return sum(seen)

    def prove(self, claim: Term, depth: int = 0) -> Fact:
        """A fact with exactly this claim, or `Refused`. `depth` bounds the bold moves."""
        session = self.session
        mark, outer = len(session.trail), session.supposed
        session.supposed = self.conditions
        try:
            fact = session.prover(self, claim, depth)
        except Refused:
            del session.trail[mark:]
            raise
        finally:
            session.supposed = outer
        if len(session.trail) > mark and self.conditions[: len(outer)] == outer != self.conditions:
            new = self.conditions[len(outer) :]
            session.remark(mark, lambda: ("Suppose that ", *listing(new), "."))
        return fact

    def attempt(self, claim: Term, depth: int = 0) -> Fact | None:
        try:
            return self.prove(claim, depth)
        except Refused:
            return None

    def sign(self, term: Term, depth: int = 0) -> Fact | None:
        """The best that is easily proved of ``term > 0``, ``>= 0``, ``< 0`` and ``<= 0``."""
        seen, stuck = self.signs(term), self.session.stuck
        try:
            return self._sign(term, seen, depth)
        finally:
            self.session.stuck = stuck  # a guess that fails is not where the proof stuck

    def _sign(self, term: Term, seen: frozenset[int], depth: int) -> Fact | None:
        if seen <= {0}:  # with no sample to tell, a weak bound that fails saves the strict one
            for strict in (">", "<"):
                if weak := self.attempt(relation(term, f"{strict}=", 0), depth):
                    return self.attempt(relation(term, strict, 0), depth) or weak
            return None
        for symbol in (">", "<", ">=", "<="):
            if seen - {0} <= SIGNS[symbol] and (
                found := self.attempt(relation(term, symbol, 0), depth)
            ):
                return found
        return None

    def use(self, rule: Fact, depth: int = 0) -> Fact:
        """The conclusion of a rule, once its conditions are proved."""
        if rule.claim.op is not ops.IMPLIES:
            return rule
        conditions = conjuncts(rule.claim.args[0])
        return detach(rule, conjoin(*(self.prove(condition, depth) for condition in conditions)))

    def close(self, fact: Fact, depth: int = 0) -> Fact:
        """Prove the hypotheses of `fact`, and so remove them."""
        return cut(fact, *(self.prove(h, depth) for h in ordered(fact.hypotheses)))

    def evident(self, claim: Term) -> Fact:
        """A side condition, such as that a denominator is not 0. It is not worth a long search."""
        if not (self.is_structured or is_structured(claim)):
            return self.prove(claim, 1)
        session = self.session
        known: list[Fact] = session.shared.setdefault(("evident", claim), [])
        if fact := next((fact for fact in known if fact.hypotheses <= self.hypotheses), None):
            return fact
        require(session.asides < budgets.NESTED_SIDE_CONDITIONS, "it has too many of its own")
        session.asides += 1
        try:
            known.append((self if "aside" in self.within else self.entering("aside")).prove(claim))
        finally:
            session.asides -= 1
        return known[-1]

    def equal(self, left: Term, right: Term) -> Fact:
        """That two terms with one normal form are equal."""
        rule = ring(left, right)
        if rule.claim.op is not ops.IMPLIES:
            return rule
        return detach(rule, conjoin(*map(self.evident, conjuncts(rule.claim.args[0]))))

    def denominators(self, *claims: Term) -> list[Fact]:
        """That the denominators in the claims are not 0, as far as that is easily proved."""
        found = []
        for denominator in ordered(set().union(*map(denominators, claims))):
            with suppress(Refused):
                found.append(self.evident(ne(denominator, 0)))
        return found

    def conclude(self, claim: Term, *facts: Fact, opaque: Sequence[Term] = ()) -> Fact:
        """`claim` from `facts` by arithmetic alone: the glue between two steps."""
        self.session.tick()
        for fact in facts:
            if fact.claim is claim:
                return fact
        if opaque:
            try:
                return arithmetic(claim, facts, opaque=opaque)
            except Refused:
                pass
        nonzero = self.denominators(claim, *(fact.claim for fact in facts))
        if _has_a_large_factor(claim):  # z3 would study it, though only its sign may matter
            with suppress(Refused):
                return arithmetic(claim, [*facts, *nonzero], by_signs=True)
        return arithmetic(claim, [*facts, *nonzero])

    def chain(self, *equations: Fact) -> Fact:
        """From ``a == b`` and ``b == c``, ``a == c``."""
        sides = [side for equation in equations for side in equation.claim.args]
        return self.conclude(eq(sides[0], sides[-1]), *equations, opaque=sides)

    def by_cases(self, claim: Term, cases: Sequence[Term], depth: int) -> Fact:
        """Prove `claim` in each case. The cases must cover as a matter of arithmetic."""
        cover = self.prove(disjunction(*cases)) if len(cases) > 2 else None
        mark = len(self.session.trail)
        proofs = [discharge(self.assuming(case).prove(claim, depth), case) for case in cases]
        self.session.remark(mark, lambda: ("Show ", claim, " in the cases ", *listing(cases), "."))
        hidden = [side for side in claim.args if claim.op is ops.REL and constant(side) is None]
        return self.conclude(claim, *proofs, *([cover] if cover else []), opaque=hidden)


@lru_cache(maxsize=20_000)
def _has_a_large_factor(claim: Term) -> bool:
    factors = (base for part in comparisons(claim) for base, _ in difference(part).factors)
    sizes = (sum(k for monomial in expansion(base) for _, k in monomial) for base in factors)
    return any(size > budgets.LARGE_FACTOR for size in sizes)


@lru_cache(maxsize=20_000)
def denominators(claim: Term) -> frozenset[Term]:
    """What arithmetic must know to be nonzero in order to read `claim`."""
    found: set[Term] = set()
    for part in subterms(claim, stop=ENCLOSED | {ops.REL}):
        if part.op is ops.REL:
            found |= difference(part).nonzero
        elif part.op in ENCLOSED or part.op is ops.ISINT:
            found |= tidy_arguments(part)[1]
    return frozenset(found)
