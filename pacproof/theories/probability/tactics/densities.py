"""The mean of a function of one variable, as the series or the integral that its law gives."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.kernel import Fact, Refused, conjoin, detach, parts, require
from pacproof.kernel.arithmetic import rewrite
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import ONE, Term, conjuncts, converges, negation, subterms
from pacproof.search.algebra import gap, grouped
from pacproof.search.context import Context
from pacproof.search.prove.offered_bounds import OfferedBound
from pacproof.search.prove.subjects import for_law
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.probability.symbols import MEAN, mean
from pacproof.theories.probability.tactics.means import with_law
from pacproof.theories.sums.rules import termwise
from pacproof.theories.sums.tactics import series


def _both_ways(context: Context, body: Term) -> list[Fact]:
    x, tactics = with_law(body)
    if tactics.written_out is None:
        raise Refused("the law has no density")
    return parts(context.use(tactics.written_out(x, body), 1))


def has_integral(claim: Term) -> bool:
    """Whether it may take a quadrature or a series to evaluate one of its means."""
    means = (p for p in subterms(claim) if p.op is MEAN and p.args[0].op is not ops.IND)
    laws = (for_law(x) for average in means for x in random_variables(average.args[0]))
    return any(tactics and tactics.written_out for tactics in laws)


def written_out(context: Context, body: Term, depth: int = 1) -> Fact:
    """That the mean exists, and is that series or integral."""
    forth, back = _both_ways(context, body)
    stated = context.recall(converges(mean(body)))
    return detach(forth, detach(back, stated[0])) if stated else context.use(forth, depth)


def closed(context: Context, body: Term) -> Fact:
    """That the mean exists and what it is, if its integral has a closed form."""
    forth, _ = _both_ways(context, body)
    total = forth.claim.args[0].args[0]
    require(total.op is INTEGRAL, "a series seldom has one")
    converging, value = parts(series.in_closed_form(context, total))
    exists, equation = parts(detach(forth, converging))
    return conjoin(exists, context.chain(equation, rewrite(equation.claim.args[1], [value])))


def evaluated(context: Context, average: Term) -> Fact | None:
    (body,) = average.args
    return None if body.op is ops.IND else parts(closed(context, body))[-1]


def divergent(context: Context, body: Term, depth: int) -> Fact:
    """That the mean does not exist."""
    _, back = _both_ways(context, body)
    infinite = context.prove(negation(back.claim.args[1]), depth)
    return conjoin(context.conclude(negation(converges(mean(body))), back, infinite))


def by_densities(context: Context, claim: Term, depth: int) -> Fact:
    """Compare means of arbitrary functions of variables with laws, by comparing their densities."""
    require(claim.op is ops.REL and claim.value in ("<=", "==", ">="), "not a weak comparison")
    groups = grouped(gap(claim), lambda atom: atom.op is MEAN)
    alone = all(len(monomial) == 1 and monomial[0][1] == 1 for monomial in groups)
    require(alone and len(groups) > 1, "not a combination of means")
    means = [(c, monomial[0][0]) for monomial, c in groups.items()]
    rules = [_both_ways(context, average.args[0]) for _, average in means]
    known, combination = list[Fact](), []
    for (c, average), (forth, back) in zip(means, rules, strict=True):
        exists = detach(back, context.prove(converges(average), 1))
        equation, (total,) = parts(detach(forth, exists))[1], exists.claim.args
        combination.append((c * substitute(equation.claim.args[1], {total: ONE}), total))
        known += [exists, equation]
    rule = termwise(combination, "==" if claim.value == "==" else ">=")
    stated = {fact.claim: fact for fact in known}
    needs = (
        stated.get(need) or context.prove(need, depth) for need in conjuncts(rule.claim.args[0])
    )
    fact = context.conclude(claim, detach(rule, *needs), *known)
    context.session.methods.append("densities")
    return fact


def bounds(context: Context, average: Term) -> Iterator[OfferedBound]:
    (body,) = average.args
    try:
        forth, _ = _both_ways(context, body)
    except Refused:
        return
    value = forth.claim.args[1].args[1].args[1]
    yield OfferedBound(
        value, 0, lambda depth: parts(written_out(context, body, depth + 1))[1], "the law"
    )
