"""Means and probabilities in standard form: monomials, known moments, and one-sided tails."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from pacproof.kernel import Fact, Refused, conjoin, parts
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.normal_form import Monomial, monomial_term
from pacproof.logic import ops
from pacproof.logic.domain import domain
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    add,
    conjunction,
    indicator,
    is_integer,
    num,
    relation,
)
from pacproof.search.algebra import canonical, comparisons, gap, grouped, linear, roots
from pacproof.search.context import Context
from pacproof.search.prove.subjects import LawTactics, for_law
from pacproof.search.sampling import holds, rational, value_at
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.probability import rules
from pacproof.theories.probability.evaluation import replace_outcome


def evaluated(context: Context, atom: Term) -> Fact | None:
    (body,) = atom.args
    for way in (known, _as_tails if body.op is ops.IND else expanded):
        try:
            equation = parts(way(context, body))[-1]
            return context.chain(context.equal(atom, equation.claim.args[0]), equation)
        except Refused:
            continue
    return None


def expanded(context: Context, body: Term) -> Fact:
    """That the mean exists and is a combination of the means of the monomials of `body`."""
    groups = grouped(body, lambda atom: atom.random)
    combination = [(c, _with_one_event(monomial)) for monomial, c in groups.items()]
    if any(c.random for c, _ in combination) or combination == [(ONE, body)]:
        raise Refused("nothing to expand")
    return context.use(rules.linear_mean(body, combination))


def _with_one_event(monomial: Monomial) -> Term:
    """A product of indicators is the indicator that all their events happen."""
    factors = [(base, k) for base, k in monomial if base.op is ops.IND and k > 0]
    if sum(k for _, k in factors) < 2:
        return monomial_term(monomial)
    event = conjunction(*(base.args[0] for base, _ in factors))
    return monomial_term(tuple(f for f in monomial if f not in factors)) * indicator(event)


def through(context: Context, body: Term, scale: Term, rule: Fact, rest: Term = ZERO) -> Fact:
    """The mean of ``body = scale*g + rest``, where `rule` gives that of g."""
    exists, value = parts(context.use(rule, 1))
    combination = [(scale, value.claim.args[0].args[0]), (ONE, rest)]
    ours, equation = parts(context.knowing(exists).use(rules.linear_mean(body, combination)))
    return conjoin(ours, context.chain(equation, rewrite(equation.claim.args[1], [value])))


def known(context: Context, body: Term) -> Fact:
    """That the mean exists and what it is, if the law of its one variable says."""
    x, tactics = with_law(body)
    return tactics.mean(context, x, body)


def with_law(body: Term) -> tuple[Term, LawTactics]:
    variables = random_variables(body)
    if len(variables) != 1 or (tactics := for_law(variables[0])) is None:
        raise Refused("no law is known")
    return variables[0], tactics


def order_of(body: Term, x: Term) -> int | None:
    """k, if `body` is the k-th power of `x`."""
    if body.op is ops.POW and body.args[0] is x and body.args[1].op is ops.NUM:
        return int(body.args[1].value.p) if is_integer(body.args[1]) else None
    return 1 if body is x else None


def from_moment(context: Context, body: Term, rule: Fact) -> Fact:
    """The mean of a power, where `rule` gives that of a polynomial which begins with it."""
    moment = (rule.claim.args[1] if rule.claim.op is ops.IMPLIES else rule.claim).args[1]
    return through(context, body, ONE, rule, canonical(body - moment.args[0].args[0]))


def from_formulas(
    moment: Callable[[Term, int], Fact],
    generating: Callable[[Term, Term], Fact],
    distribution: Callable[[Term, Term], Fact],
    context: Context,
    x: Term,
    body: Term,
) -> Fact:
    """The mean of a power, an exponential or a lower tail, from the law's rule for each.

    The generating function of an integer is the mean of ``z**x``, and else that of ``exp(t*x)``.
    """
    if (order := order_of(body, x)) is not None:
        return from_moment(context, body, moment(x, order))
    if body.op is ops.IND and is_tail(event := body.args[0], x, 0):
        weak, strict = parts(context.use(distribution(x, event.args[1]), 1))
        return strict if event.value == "<" else weak
    if is_integer(x) and body.op is ops.POW and body.args[1] is x:
        return context.use(context.use(generating(x, body.args[0]), 1), 1)
    if (exponent := _exponent(body)) is not None and (line := linear(exponent, x)):
        rule = generating(x, exp(line[0]) if is_integer(x) else line[0])
        return through(context, body, exp(line[1]), context.use(rule, 1))
    raise Refused("not a known mean")


def _exponent(body: Term) -> Term | None:
    """u, if `body` is a product of exponentials that make ``exp(u)`` together."""
    if body.op is exp:
        return body.args[0]
    if body.op is ops.MUL:
        exponents = [u for arg in body.args if (u := _exponent(arg)) is not None]
        return add(*exponents) if len(exponents) == len(body.args) else None
    if body.op is ops.POW:
        base, k = body.args
        inner = _exponent(base) if base.random else log(base)
        return None if inner is None else k * inner
    return None


def even_power(x: Term, degree: int) -> list[Term]:
    """For a law that has all its moments: one that bounds any polynomial of this degree."""
    return [x ** min(2 * degree, 16)]


def is_tail(event: Term, x: Term, position: int) -> bool:
    """Whether `event` has `x` alone on this side of a < or a <=, and a threshold on the other."""
    if event.op is not ops.REL or event.value not in ("<", "<="):
        return False
    return event.args[position] is x and not event.args[1 - position].random


def thresholds(context: Context, event: Term, x: Term) -> list[Term]:
    """The values of `x` at which `event` may change, in the order that they have at the samples."""
    found = dict.fromkeys(r for part in comparisons(event) for r in roots(gap(part), x))
    cuts = [cut for cut in found if not cut.random]
    points = context.assuming(variables=event.free).samples
    for point in points:
        values = [value_at(point, cut) for cut in cuts]
        places = [rational(value) for value in values if value is not None]
        if len(set(places)) == len(cuts):
            return [cut for _, cut in sorted(zip(places, cuts, strict=True), key=lambda p: p[0])]
    return cuts


def _as_tails(context: Context, body: Term) -> Fact:
    """An event about one variable that has a law is a signed sum of its tails."""
    (event,) = body.args
    x, tactics = with_law(event)
    if is_tail(event, x, 0 if tactics.lower_tails else 1):
        raise Refused("it is a tail already")
    cuts = thresholds(context, event, x)
    if not cuts or len(cuts) > 4:
        raise Refused("no thresholds")
    positive = not context.plausible(domain(replace_outcome(event, x, cuts[0] - 1)))
    stops = [cuts[0] / 2 if positive else cuts[0] - 1]
    for cut, after in pairwise([*cuts, cuts[-1] + 2]):
        stops += [cut, (cut + after) / 2]
    inside = [_usually(context, replace_outcome(event, x, stop)) for stop in stops]
    steps = [int(b) - int(a) for a, b in pairwise(inside)]
    if tactics.lower_tails:
        tails = [relation(x, symbol, cut) for cut in cuts for symbol in ("<", "<=")]
        start, steps = inside[-1], [-step for step in steps]
    else:
        tails = [relation(cut, symbol, x) for cut in cuts for symbol in ("<=", "<")]
        start = inside[0]
    combination = [(num(s), indicator(tail)) for s, tail in zip(steps, tails, strict=True) if s]
    return context.use(rules.linear_mean(body, [*combination, (num(int(start)), ONE)]))


def _usually(context: Context, claim: Term) -> bool:
    """The truth of `claim` at most samples. Where it is too close to call, it is an exact tie."""
    if claim.op in (ops.AND, ops.OR):
        return (all if claim.op is ops.AND else any)(_usually(context, arg) for arg in claim.args)
    if claim.op is ops.NOT:
        return not _usually(context, claim.args[0])
    votes = [holds(point, claim) for point in context.assuming(variables=claim.free).samples[:9]]
    tie = claim.op is ops.REL and claim.value in ("<=", "==", ">=")
    return 2 * sum(tie if vote is None else vote for vote in votes) > len(votes)
