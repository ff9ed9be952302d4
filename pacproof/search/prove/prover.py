"""The prover: takes a claim apart by its logic, and hands each comparison to the strategies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from pacproof.kernel import Fact, Refused, conjoin, discharge, generalize
from pacproof.kernel.arithmetic import arithmetic
from pacproof.kernel.enclosure import compute
from pacproof.kernel.integers import floor
from pacproof.kernel.normal_form import difference, monomial_term
from pacproof.logic import ops
from pacproof.logic.binding import APPLY, opened
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import FALSE, Term, conjunction, eq, implies, negation, subterms
from pacproof.search import budgets
from pacproof.search.algebra import is_unknowable, pushed_negation
from pacproof.search.context import Context
from pacproof.search.prove.moves import Move, Strategy, Task
from pacproof.search.prove.strategies import STRATEGIES, direct, generalising, reversal
from pacproof.search.prove.subjects import for_law
from pacproof.search.structure import is_structured
from pacproof.theories.binomial.tactics import masses
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.calculus.tactics import convergence
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.rules import pointwise
from pacproof.theories.probability.symbols import MEAN, SURELY, surely
from pacproof.theories.probability.tactics import almost_surely, densities

_RUNNING = 1000
"""Deeper than any search, so that a claim marked with it is not tried."""


def deepen(context: Context, claim: Term, depths: tuple[int, ...] = budgets.DEPTHS) -> Fact | None:
    """Try short proofs before long ones."""
    return next(filter(None, (context.attempt(claim, depth) for depth in depths)), None)


def prove(context: Context, claim: Term, depth: int) -> Fact:
    session = context.session
    session.tick()
    known = context.recall(claim)
    if known is not None:
        session.methods.extend(known[1])
        session.trail.extend(known[2])
        return known[0]
    if context.failed.get(claim, -1) >= depth:
        raise Refused("tried already")
    integrable = claim.op is ops.CONVERGES and claim.args[0].op is MEAN
    if len(session.open) > budgets.NESTING or (integrable and claim in session.open):
        raise Refused("going round in circles")
    session.open.append(claim)
    mark, start, tried = len(session.methods), len(session.trail), depth
    context.failed[claim] = _RUNNING  # so that a proof cannot lean on itself
    try:
        inner = context.assuming(variables=claim.free)
        fact = _by_integrals(inner, claim, depth) or _by_logic(inner, claim, depth)
    except Refused as refusal:
        del session.methods[mark:]
        tried = (
            _RUNNING if isinstance(refusal, _Implausible) and refusal.args[0] is claim else depth
        )
        raise
    finally:
        session.open.pop()
        context.failed[claim] = tried
    if fact.claim is not claim:
        fact = context.conclude(claim, fact)
    methods, moves = dict.fromkeys(session.methods[mark:]), dict.fromkeys(session.trail[start:])
    context.proved[claim] = fact, tuple(methods), tuple(moves)
    return fact


class _Implausible(Refused):
    """False at a sample."""


def _by_integrals(context: Context, claim: Term, depth: int) -> Fact | None:
    """Means that the scalar prover cannot reach, through densities or a general bound on a tail."""
    if MEAN not in claim.ops or claim.op not in (ops.REL, ops.CONVERGES) or claim.random:
        return None
    with suppress(Refused):
        if masses.is_compared_with_a_sum(claim):
            return masses.by_writing_out(context, claim, depth)
    with suppress(Refused):
        if APPLY in claim.ops and densities.has_integral(claim):
            return densities.by_densities(context, claim, depth)
        if context.is_structured and not is_structured(claim):
            from pacproof.theories.probability.tactics import tail_integrals

            return tail_integrals.prove(context, claim, depth)
    return None


def _by_logic(context: Context, claim: Term, depth: int) -> Fact:
    if claim.random:
        return pointwise(context.prove(surely(claim), depth))
    if context.is_structured or is_structured(claim):
        # Most runs never need these.
        if context.has_chance or ops.RANDOM in claim.ops:
            from pacproof.search.prove.stochastic import claims as random_claims

            return random_claims.prove(context, claim, depth)
        from pacproof.search.prove.structured import claims

        return claims.prove(context, claim, depth)
    match claim.op:
        case ops.TRUE:
            return conjoin()
        case ops.FALSE:
            return reversal.contradiction(context, depth)
        case ops.REL:
            return _comparison_of_any_means(context, claim, depth)
        case ops.AND:
            if context.is_sampled and not context.is_blind and not context.plausible(claim):
                raise _Implausible(claim)
            return conjoin(*(context.prove(part, depth) for part in claim.args))
        case ops.IMPLIES:
            return _implication(context, claim.args[0], claim.args[1], depth)
        case ops.OR:
            return _disjunction(context, claim, depth)
        case ops.FORALL:
            index, body = opened(claim, context.variables, *_mentioned(context))
            return generalize(context.assuming(variables=[index]).prove(body, depth), index)
        case ops.ISINT:
            return context.prove(eq(claim.args[0], floor(claim.args[0])), depth)
        case ops.NOT if (pushed := pushed_negation(claim.args[0])) is not None:
            return context.prove(pushed, depth)
    try:
        return direct.entailed(context, claim)
    except Refused:
        if claim.op is SURELY:
            return almost_surely.prove(context, claim, depth)
        if claim.op is ops.CONVERGES or (claim.op is ops.NOT and claim.args[0].op is ops.CONVERGES):
            return _convergence(context, claim, depth)
        raise


def _convergence(context: Context, claim: Term, depth: int) -> Fact:
    ways = [partial(convergence.prove, context, claim, depth)]
    body = claim.args[0].args[0]
    if claim.args[0].op is MEAN and not all(map(for_law, random_variables(body))):
        # It sees soonest that an exponential is bounded.
        ways.insert(exp not in body.ops, partial(_has_mean, context, body))
    for way in ways[:-1]:
        with suppress(Refused):
            return way()
    return ways[-1]()


def _has_mean(context: Context, body: Term) -> Fact:
    from pacproof.search.prove.stochastic.means.integrability import has_mean

    return has_mean(context, body)


def _mentioned(context: Context) -> Iterator[Term]:
    for fact in context.lemmas:
        yield from (fact.claim, *fact.hypotheses)


def _implication(context: Context, condition: Term, claim: Term, depth: int) -> Fact:
    return discharge(context.assuming(condition).prove(claim, depth), condition)


def _disjunction(context: Context, claim: Term, depth: int) -> Fact:
    for glance in (direct.at_a_glance, direct.from_the_outside):
        with suppress(Refused):
            return glance(context, claim)
    if not context.is_blind and not context.plausible(claim):
        raise _Implausible(claim)
    for part in claim.args:
        if (proof := context.attempt(part, depth if context.samples else 0)) is not None:
            return context.conclude(claim, proof)
    try:
        return direct.entailed(context, claim)
    except Refused:
        pass
    for i in sorted(range(len(claim.args)), key=lambda i: -claim.args[i].size):
        others = conjunction(*(negation(part) for part in claim.args[:i] + claim.args[i + 1 :]))
        if (proof := context.attempt(implies(others, claim.args[i]), depth)) is not None:
            return context.conclude(claim, proof)
    raise Refused("no case of the disjunction")


def _comparison_of_any_means(context: Context, claim: Term, depth: int) -> Fact:
    """Once a short search has failed, the question itself goes to the prover for any laws too."""
    if len(context.session.open) == 1 and depth == 2 and _is_lawless(claim):
        from pacproof.search.prove.stochastic.claims import compare

        with suppress(Refused):
            return compare(context, claim, 1)
    return _comparison(context, claim, depth)


def _is_lawless(claim: Term) -> bool:
    return any(part.op is MEAN and is_unknowable(part) for part in subterms(claim))


def _comparison(context: Context, claim: Term, depth: int) -> Fact:
    if claim.ops == {ops.REL, ops.NUM} and (plain := computed(claim)) is not None:
        return plain
    if not claim.free and not claim.ops & {ops.UNSPECIFIED}:
        fact = computed(claim)
        if fact is not None:
            context.session.methods.append("evaluation")
            return fact
    if not context.is_sampled:  # z3 is often quicker than drawing samples
        with suppress(Refused):
            return direct.at_a_glance(context, claim)
    form = difference(claim)
    sign = (form.coefficient > 0) - (form.coefficient < 0)
    sign = -sign if claim.value in ("<", "<=") else sign
    symbol = {"<": ">", "<=": ">="}.get(claim.value, claim.value)
    task = Task(context, monomial_term(form.factors, sign), symbol)
    if not form.factors:
        try:
            return context.conclude(claim)
        except Refused:
            pass
    if task.claim is not claim:
        return context.conclude(claim, context.prove(task.claim, depth))
    if not context.plausible(claim):
        if context.is_blind:
            return generalising.generalised(context, claim, depth)
        raise _Implausible(claim)
    if not context.samples and (absurd := context.attempt(FALSE, depth)) is not None:
        return arithmetic(claim, [absurd], opaque=claim.args)
    return _by_strategies(task, depth)


@lru_cache(maxsize=5000)
def computed(claim: Term) -> Fact | None:
    try:
        if not claim.ops & {INTEGRAL, ops.INF} and not densities.has_integral(claim):
            return compute(claim)
        return compute(claim, (96,) if claim.value in ("==", "!=") else (96, 160))
    except Refused:
        return None


def _by_strategies(task: Task, depth: int) -> Fact:
    context, session = task.context, task.context.session
    start = len(session.trail)
    for strategy in STRATEGIES:
        del session.trail[start:]
        if strategy.cost + strategy.patience > depth:
            continue
        for move in _moves(task, strategy):
            mark, own = len(session.methods), len(session.trail)
            session.methods.append(move.method)
            try:
                fact = context.conclude(task.claim, move.run(depth - strategy.cost))
            except Refused:
                del session.methods[mark:], session.trail[own:]
                if move.final:
                    raise
            else:
                if move.say:
                    session.remark(start, move.say)
                return fact
    if depth >= session.stuck[0] and session.open[0].free >= task.f.free:
        session.stuck = depth + 1, task.claim
    raise Refused("no strategy applies")


def _moves(task: Task, strategy: Strategy) -> Iterator[Move]:
    """A strategy's moves are worked out once, and only as far as they are needed."""
    seen, source = task.context.memo(
        (strategy, task.claim), lambda: (list[Move](), strategy.moves(task))
    )
    position = 0
    while True:
        if position == len(seen):
            try:
                seen.append(next(source))
            except (StopIteration, Refused):
                return
        yield seen[position]
        position += 1
