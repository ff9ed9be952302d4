"""Whether the hypotheses of a goal can be met: a point that meets them, or a contradiction."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache, partial

from pacproof.kernel import Fact, Goal, Refused, suppose
from pacproof.logic import ops
from pacproof.logic.term import FALSE, Term
from pacproof.search import assumptions, budgets
from pacproof.search.context import Context
from pacproof.search.focus import components
from pacproof.search.lemmas.library import Library
from pacproof.search.prove import prover
from pacproof.search.refute import models
from pacproof.search.refute.finite_models import needs_a_space
from pacproof.search.sampling import holds
from pacproof.search.session import OutOfTime
from pacproof.search.structure import is_structured_condition
from pacproof.theories.functions.symbols import SUP
from pacproof.theories.probability.symbols import SURELY


@lru_cache(maxsize=200)
def _searched(library: Library | None, claims: tuple[Term, ...]) -> set[int]:
    """The depths at which they showed no contradiction. The steps of a theorem share them."""
    return set()


class Vacuity:
    """`outer` has the hypotheses of `core`, and `plain` its conditions too."""

    def __init__(self, goal: Goal, core: Goal, outer: Context, plain: Context) -> None:
        self.core, self.outer, self.plain, self.session = core, outer, plain, plain.session
        self.apart = list(components(h for h in goal.hypotheses if h not in core.hypotheses))

    def is_witnessed(self) -> bool:
        """Whether some point is known to be allowed."""
        return self._witnessed(self.plain) and all(map(self._is_met, self.apart))

    def contradictions(
        self, depth: int, used: Collection[Term] | None = None
    ) -> Iterator[tuple[Context, Fact]]:
        """Proofs of `false`, from hypotheses for which no point is known.

        Before a proof no premise is `used`, and then one about functions is too dear to take part.
        """
        conditions = self.core.conditions
        assumed = [p for p in self.core.premises if ops.UNSPECIFIED in p.ops and not conditions]
        if used is not None:
            assumed = [p for p in assumed if p in used or not (depth or is_structured_condition(p))]
        suspects = [Context(self.session, group) for group in self.apart if not self._is_met(group)]
        context = self.outer if conditions else self.plain
        if not self._witnessed(context) or assumed:
            suspects.append(context.knowing(*map(suppose, assumed)))
        for known in suspects:
            searched = _searched(self.session.library, tuple(fact.claim for fact in known.facts))
            effort = 0 if known.samples else depth
            if effort in searched and not any(c.op is SURELY for c in known.conditions):
                continue
            proof = self._absurdity(known, effort)
            if proof is None and depth >= 2 and any(c.op is SURELY for c in known.conditions):
                from pacproof.search.prove.stochastic.contradictions import with_a_law

                proof = with_a_law(known)
            if proof is None:
                searched.add(effort)
            else:
                yield known, proof

    def _absurdity(self, known: Context, depth: int) -> Fact | None:
        depths = tuple(range(depth + 1))
        if not any(is_structured_condition(fact.claim) for fact in known.lemmas):
            return prover.deepen(known, FALSE, depths)
        # Each step that sees a general assumption would pay for this. An aside spoils its context.
        with self.session.aside(budgets.AGAINST_GENERAL_ASSUMPTIONS):
            return prover.deepen(
                Context(self.session, known.conditions, known.lemmas), FALSE, depths
            )
        return None

    def false_suprema(self) -> Iterator[tuple[Context, Fact]]:
        """A formula may be supposed to have a supremum and have none, which other facts hide."""
        given = self.core.hypotheses
        for claim in (h for h in given if h.op is ops.CONVERGES and h.args[0].op is SUP):
            from pacproof.theories.functions.tactics import peaks

            if peaks.is_explicit(total := claim.args[0]) and not peaks.value(self.outer, total):
                plain = Context(self.session, [h for h in given if not is_structured_condition(h)])
                known = plain.assuming(claim)
                if not plain.attempt(claim, 1) and (proof := prover.deepen(known, FALSE, (0, 1))):
                    yield known, proof

    def _is_met(self, hypotheses: tuple[Term, ...]) -> bool:
        try:
            met = self._witnessed(Context(self.session, hypotheses))
            return met or models.witness(hypotheses, self.session) is not None
        except OutOfTime:
            return False

    def _witnessed(self, context: Context) -> bool:
        """Whether some point is known at which the conditions of `context` hold."""
        if any(all(holds(p, c) for c in context.conditions) for p in context.samples):
            return True
        try:
            if any(map(is_structured_condition, context.conditions)) or needs_a_space(
                *context.conditions
            ):
                return models.witness(context.conditions, self.session) is not None
            if context.is_structured:
                return self._witnessed(Context(self.session, context.conditions))
            return context.memo("witness", partial(assumptions.satisfiable, context))
        except (Refused, OutOfTime):
            return False
