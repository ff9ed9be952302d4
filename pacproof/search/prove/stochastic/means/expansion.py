"""A random term at one outcome, as a polynomial in simple atoms, or as a product of factors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pacproof.kernel import Fact, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import indicator_axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import forall, opened
from pacproof.logic.domain import span
from pacproof.logic.term import (
    INF,
    ONE,
    ZERO,
    Term,
    add,
    conjunction,
    conjuncts,
    eq,
    implies,
    indicator,
    is_integer,
    mul,
    ordered,
    relation,
    subterms,
    variable,
)
from pacproof.search.algebra import (
    canonical,
    comparisons,
    gap,
    inverses,
    linear,
    separated,
    top_atoms,
)
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction.outcomes import at_one_outcome
from pacproof.search.prove.stochastic.abstraction.plain import general
from pacproof.search.prove.stochastic.abstraction.stand_ins import StandIns, is_drawn
from pacproof.search.prove.stochastic.means.derived import ANY_SUM, ANY_TERM, along
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.search.prove.stochastic.stated.patterns import put, tidy
from pacproof.search.prove.stochastic.stated.sites import Under
from pacproof.search.prove.structured.expansion import ATOMS, Expander
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.functions.symbols import MAX
from pacproof.theories.probability.rules import pathwise, unfolded
from pacproof.theories.sums.symbols import SUM, summation
from pacproof.theories.sums.tactics.linearity import FIRST, INDEX, LAST, is_finite

_FACTOR = variable("factor'")


def same(context: Context, left: Term, right: Term, *facts: Fact) -> Fact:
    """``left == right``, by arithmetic."""
    claim = eq(left, right)
    return context.conclude(claim, *facts, opaque=inverses(claim, *(f.claim for f in facts)))


def by_truth_values(
    context: Context, claim: Term, events: Sequence[Term], *facts: Fact, opaque: Sequence[Term] = ()
) -> Fact:
    """`claim`, from the `facts` and from what the indicators of the `events` are."""
    sides = [side for part in comparisons(*events) for side in part.args]
    wholes = (
        p
        for p in subterms(*events, *(fact.claim for fact in facts), stop={ops.REL, ops.FORALL})
        if p.op is ops.FORALL
    )
    known = [*facts, *map(indicator_axiom, events), *context.denominators(*wholes)]
    return arithmetic(claim, known, opaque=[*sides, *map(indicator, events), *opaque])


def expanded(context: Context, body: Term) -> Fact | None:
    """That `body` keeps its value with its inner products and sums multiplied out, if any are."""
    return context.memo(("random expansion", body), partial(_expanded, context, body))


def _expanded(context: Context, body: Term) -> Fact | None:
    steps = [unfolded(body)] if ops.AT in body.ops else []
    term = steps[0].claim.args[1] if steps else body
    if not ATOMS.isdisjoint(term.ops):
        stand_ins = StandIns(is_drawn, [term], *context.variables, *context.hypotheses)
        if equation := Expander(context).equation(stand_ins.abstract(term)):
            fact = pathwise(equation, stand_ins.values)
            steps.append(context.conclude(eq(term, fact.claim.args[1]), fact))
    if not steps or tidy(steps[-1].claim.args[1]) is tidy(body):
        return None
    return context.chain(*steps)


def exchanged(context: Context, term: Term, equations: Sequence[Fact]) -> Fact:
    """That `term` keeps its value with the right side of each equation for the left."""
    steps = (
        [rewrite(term, fixed)] if (fixed := [f for f in equations if not f.claim.random]) else []
    )
    for equation in (fact for fact in equations if fact.claim.random):
        old = steps[-1].claim.args[1] if steps else term

        def prove(inner: Context, claim: Term) -> Fact:
            return inner.conclude(claim, rewrite(claim.args[0], [suppose(inner.conditions[-1])]))

        if (new := put(old, *equation.claim.args)) is not old:
            steps.append(at_one_outcome(context, eq(old, new), [equation], prove))
    return context.chain(*steps) if steps else same(context, term, term)


def factors(body: Term) -> list[Term]:
    """Those of a product, with an exponential split by its exponent, an indicator by its event."""
    form = normal(body)
    found = [monomial_term((), form.coefficient)]
    for base, k in form.factors:
        if base.op is exp:
            groups = separated(k * base.args[0], lambda atom: atom.random).items()
            found += [exp(canonical(c * monomial_term(monomial))) for monomial, c in groups]
        elif base.op is ops.IND and k > 0:
            found += map(indicator, conjuncts(base.args[0]))
        else:
            found.append(base**k)
    return [factor for factor in found if factor is not ONE]


def joined(parts: Sequence[Term]) -> Term:
    """The product of some `factors`, with one exponential and one indicator at most."""
    exponents = [part.args[0] for part in parts if part.op is exp]
    events = ordered({tidy(part.args[0]) for part in parts if part.op is ops.IND})
    rest = [part for part in parts if part.op not in (exp, ops.IND)]
    rest += [exp(canonical(add(*exponents)))] if exponents else []
    return canonical(mul(*rest, *([indicator(conjunction(*events))] if events else [])))


def as_one_sum(context: Context, body: Term) -> Fact | None:
    """That a product with a random sum among its factors is the sum of the products."""
    form = normal(body)
    totals = [b for b, k in form.factors if b.op is SUM and b.random and is_finite(b) and k > 0]
    if not totals:
        return None
    rest = monomial_term(
        tuple((b, k - (b is totals[0])) for b, k in form.factors if k - (b is totals[0])),
        form.coefficient,
    )
    if rest is ONE:
        return same(context, body, totals[0])
    inner = summation(INDEX, _FACTOR * ANY_TERM, FIRST, LAST)
    fact = along(totals[0], general(eq(_FACTOR * ANY_SUM, inner)), (_FACTOR, rest))
    return context.chain(same(context, body, fact.claim.args[0]), fact)


def as_forall(context: Context, event: Term) -> Term | None:
    """An event that seems to be the same, and says that something holds throughout a range."""
    if event.op is ops.FORALL:
        return event if _range(event) else None
    for total in top_atoms(event) if event.op is ops.REL and event.value != "!=" else ():
        line = linear(gap(event), total) if total.random and total.op in (MAX, SUM) else None
        if line is None or line[0].random or not is_finite(total):
            continue
        under, body = Under(context).inside(total, event)
        [index], [within] = under.indices, under.guards
        if total.op is MAX and event.value != "==" and plainly(context, line[0] < 0):
            symbol = ">" if event.value in ("<", ">") else ">="
            return forall(index, implies(within, relation(line[0] * body + line[1], symbol, 0)))
        at_most = event.value == "==" or (
            event.value in ("<=", ">=") and plainly(context, line[0] < 0)
        )
        if (
            total.op is SUM
            and line[1] is ZERO
            and at_most
            and limits(under.context, body).low is ZERO
        ):
            return forall(index, implies(within, eq(body, 0)))
    return None


def _range(event: Term) -> tuple[Term, Term] | None:
    index, body = opened(event)
    first = conjuncts(body.args[0])[0] if body.op is ops.IMPLIES and is_integer(index) else index
    starts = first.value == "<=" and first.args[1] is index and index not in first.args[0].free
    return span(event) or ((first.args[0], INF) if starts else None)


def opened_forall(event: Term) -> tuple[Term, Term, Term, Term]:
    """Of a `forall` over a range: an index, what holds there, and the limits."""
    index, body = opened(event)
    lower, upper = _range(event) or (ZERO, ZERO)
    more = conjunction(*conjuncts(body.args[0])[1 if upper is INF else 2 :])
    return index, implies(more, body.args[1]), lower, upper
