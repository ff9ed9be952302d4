"""The integral or series of a tail is a mean, by Tonelli's theorem. So tail bounds bound means."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import NamedTuple

from pacproof.kernel import (
    Fact,
    Refused,
    conjoin,
    cut,
    detach,
    discharge,
    generalize,
    parts,
    require,
    specialize,
    suppose,
)
from pacproof.kernel.arithmetic import arithmetic
from pacproof.logic import ops
from pacproof.logic.binding import bind, body_at, fresh, opened, substitute
from pacproof.logic.domain import between, is_infinite
from pacproof.logic.term import (
    INF,
    ONE,
    ZERO,
    Term,
    conjuncts,
    converges,
    eq,
    is_integer,
    subterms,
)
from pacproof.search.algebra import canonical, comparisons, gap, linear, roots, top_atoms
from pacproof.search.context import Context
from pacproof.search.structure import has_structure, is_structured_condition
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.calculus.tactics import closed_forms
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.outcomes import along_outcome
from pacproof.theories.probability.rules import (
    always,
    dominated,
    expectation,
    linear_mean,
    pathwise,
    pointwise,
    tonelli,
)
from pacproof.theories.probability.symbols import MEAN, SURELY, mean
from pacproof.theories.probability.tactics.one_variable import (
    Numbers,
    at_each_outcome,
    limits,
    with_variable,
    within,
)
from pacproof.theories.sums.rules import termwise
from pacproof.theories.sums.symbols import SUM

METHOD = "Tonelli's theorem"


def prove(context: Context, claim: Term, depth: int) -> Fact:
    """A claim about means, from what `facts` says of them. It is refused if that is nothing."""
    found = facts(context, claim)
    require(bool(found), "no tail is known")
    scalar, plain = _scalar(context)
    proof = scalar.knowing(*(suppose(part.claim) for f in found for part in parts(f)))
    return cut(cut(proof.prove(claim, depth + 1), *(p for f in found for p in parts(f))), *plain)


def facts(context: Context, claim: Term) -> list[Fact]:
    """What Tonelli's theorem says of the tails and the means in a claim or a term.

    Each series or integral of a tail converges to a mean. Each mean of which a general hypothesis
    bounds the tail exists, and is at most the total of that bound. The context may be structured.
    """
    general = (fact for fact in context.facts if fact.claim.op is ops.FORALL)
    tails = context.memo("tails", lambda: [tail for f in general for tail in _tail_bound(f)])
    whole = [part for part in subterms(claim) if not part.loose and not has_structure(part)]
    means = [part for part in whole if part.op is MEAN and part.args[0].op is not ops.IND]
    totals = list(filter(is_of_a_tail, whole))
    if not (totals or (tails and means)):
        return []
    (scalar, plain), found = _scalar(context), list[Fact]()
    for average, tail in product(means, tails):
        bounded = partial(_attempt, _mean_from_tail, scalar, average.args[0], tail)
        found += context.memo(("from a tail", average, tail.probability), bounded)
    for total in totals:
        found += _attempt(as_a_mean, scalar.knowing(*found), total)
    return [cut(fact, *plain) for fact in found]


def _attempt(proof: Callable[..., Fact], *args: object) -> list[Fact]:
    with suppress(Refused):
        return [proof(*args)]
    return []


def _scalar(context: Context) -> tuple[Context, list[Fact]]:
    """A context that supposes the facts that the scalar prover can read, and those facts."""
    plain = [fact for fact in context.facts if not is_structured_condition(fact.claim)]
    claims = [fact.claim for fact in plain]
    return context.memo("without structure", lambda: Context(context.session, claims)), plain


def is_of_a_tail(total: Term) -> bool:
    if total.op is not INTEGRAL and not (total.op is SUM and total.args[2] is INF):
        return False
    return not total.random and any(p.op is MEAN and p.loose for p in subterms(total))


def as_a_mean(context: Context, total: Term) -> Fact:
    """That `total` converges, and equals the mean of a closed form."""
    exchange = _Exchange(context, total)
    exists, average = parts(context.use(exchange.identity, 1))
    known = detach(exchange.rules(exchange.outer)[1], exchange.convergent, exists)
    return exchange.concluded(known, average)


class _Exchange:
    """The `total` of a mean, and the same total taken at each outcome."""

    def __init__(self, context: Context, total: Term) -> None:
        self.context, self.total = _with_order(context, total), total
        t, body = opened(total, context.variables)
        means = [part for part in subterms(body, stop={MEAN}) if part.op is MEAN and t in part.free]
        require(len(means) == 1, "not about one mean")
        inside, conditions = means[0].args[0], list[Term]()
        self.values: list[tuple[Term, Term]] = []
        for subject in _subjects(inside, t):
            sort = "int" if is_integer(subject) else "real"
            x = fresh(sort, body, context.variables, (x for x, _ in self.values), stem="x")
            inside = with_variable(inside, subject, x)
            conditions += within(x, limits(context, subject))
            self.values.append((x, subject))
        self.inner = bind(total.op, t, substitute(body, {means[0]: inside}), *total.args[1:])
        numbers = Numbers(context, conditions, self.inner)
        closed = closed_forms.evaluated(numbers.context, self.inner)
        general = numbers.outside(discharge(closed, *conditions))
        there = pathwise(general, [(x, (), subject) for x, subject in self.values])
        self.convergent, self.equation = map(always, parts(at_each_outcome(context, there)))
        whole, self.value = self.equation.claim.args[0].args
        identity = linear_mean(whole, [(ONE, self.value)])
        needs = conjuncts(identity.claim.args[0])[:-1]
        self.identity = discharge(detach(identity, *map(suppose, needs), self.equation), *needs)
        term = along_outcome(body_at(self.inner, t), [(x, (), y) for x, y in self.values])
        self.outer = bind(total.op, t, mean(term), *total.args[1:])

    def rules(self, bound: Term) -> list[Fact]:
        return parts(self.context.use(tonelli(self.inner, self.values, bound), 1))

    def concluded(self, known: Fact, average: Fact) -> Fact:
        context, total, outer = self.context, self.total, self.outer
        exists, *_, swapped = parts(known)
        facts, hidden = [swapped, average], (total, outer, *average.claim.args)
        if outer is not total:
            rule = termwise([(ONE, total), (-ONE, outer)], "==")
            exists, same = parts(context.knowing(exists).use(rule, 1))
            facts.append(same)
        context.session.methods.append(METHOD)
        return conjoin(exists, arithmetic(eq(total, mean(self.value)), facts, opaque=hidden))


def _with_order(context: Context, total: Term) -> Context:
    """That the limits are in order may follow only from the variable's lying between them."""
    _, lower, upper = total.args
    if is_infinite(lower) or is_infinite(upper):
        return context
    sure = [pointwise(fact) for fact in context.facts if fact.claim.op is SURELY]
    with suppress(Refused):
        return context.knowing(context.conclude(lower <= upper, *sure))
    return context


def _subjects(term: Term, t: Term) -> Iterator[Term]:
    """The largest random numbers in `term` that do not mention t."""
    if term.random and t not in term.free and not term.is_proposition:
        yield term
    elif term.random:
        require(not term.op.binds and not term.op.conditional and term.law is None, "no formula")
        yield from dict.fromkeys(part for arg in term.args for part in _subjects(arg, t))


class _Tail(NamedTuple):
    """`instance` says that, if `t` is beyond `start`, the `probability` is at most `height`."""

    instance: Fact
    t: Term
    start: Term
    probability: Term
    height: Term


def _tail_bound(fact: Fact) -> Iterator[_Tail]:
    if MEAN not in fact.claim.ops or fact.claim.value == "vector" or has_structure(fact.claim):
        return
    t = fresh(fact.claim.value, fact.claim, fact.hypotheses, stem="level")
    claim = body_at(fact.claim, t)
    guards = list(comparisons(claim.args[0])) if claim.op is ops.IMPLIES else []
    bound = claim.args[1] if claim.op is ops.IMPLIES else claim
    starts = [root for guard in guards for root in roots(gap(guard), t, False)] or [ZERO]
    if bound.op is ops.REL and bound.value != "!=" and len(starts) == 1:
        for atom in top_atoms(bound):
            line = linear(gap(bound), atom) if atom.op is MEAN and t in atom.free else None
            if line and atom.args[0].op is ops.IND and MEAN not in line[0].ops:
                yield _Tail(specialize(fact, t), t, starts[0], atom, canonical(-line[1] / line[0]))


def _mean_from_tail(context: Context, body: Term, known_tail: _Tail) -> Fact:
    """That `body` has a mean, and a bound on it. It must grow with the variable of the tail."""
    instance, t, start, tail, height = known_tail
    (event,) = tail.args[0].args
    subjects = list(_subjects(event, t))
    require(len(subjects) == 1 and event.op is ops.REL, "not a tail")
    (subject,), y = subjects, fresh("real", body, event)
    f = with_variable(body, subject, y)
    f = with_variable(f, subject.args[0], y) if subject.op is absolute else f
    levels = roots(with_variable(gap(event), subject, y), y, False)
    require(not f.random and len(levels) == 1, "not a function of the variable")
    curve = substitute(f, {y: levels[0]})
    op = SUM if is_integer(t) else INTEGRAL
    weight = curve - substitute(curve, {t: t - 1}) if op is SUM else derivative(curve, t)
    total, bound = (bind(op, t, canonical(weight) * g, start, INF) for g in (tail, height))
    exchange = _Exchange(context, total)
    in_range = between(start, t, INF, strict=op is INTEGRAL)
    inside = context.assuming(in_range, variables=[t])
    smaller = inside.knowing(inside.use(instance, 1))

    def termwise_by_hypothesis(rule: Fact, *known: Fact) -> Fact:
        proofs = [
            generalize(discharge(smaller.prove(body_at(need, t).args[1], 1), in_range), t)
            if need.op is ops.FORALL
            else context.knowing(*known).prove(need, 2)
            for need in conjuncts(rule.claim.args[0])
        ]
        return detach(rule, *proofs)

    known = termwise_by_hypothesis(exchange.rules(bound)[0])
    outer, _, exists, swapped = parts(known)
    less = termwise_by_hypothesis(termwise([(ONE, exchange.outer), (-ONE, bound)], "<="), outer)
    whole = exists.claim.args[0].args[0]
    back = linear_mean(exchange.value, [(ONE, whole)])
    equation = always(arithmetic(eq(exchange.value, whole), [pointwise(exchange.equation)]))
    has_mean, same = parts(detach(back, exists, equation))
    inner, base = context.knowing(has_mean), substitute(curve, {t: start - int(op is SUM)})
    finite = inner.attempt(converges(mean(body)), 1) or inner.use(
        dominated(body, [(ONE, exchange.value), (ONE, base)]), 1
    )
    line = [(ONE, body), (-ONE, exchange.value), (-base, ONE)]
    below = inner.knowing(finite).use(expectation(line, "<="), 1)
    context.session.methods.append(METHOD)
    return conjoin(finite, context.conclude(mean(body) <= base + bound, below, same, swapped, less))
