"""Means and probabilities in standard form: monomials, known moments, and one-sided tails."""

from __future__ import annotations

from itertools import pairwise

from pacproof.kernel import Fact, Refused, conjoin, parts
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    absolute,
    conjunction,
    eq,
    exp,
    indicator,
    is_integer,
    mean,
    negation,
    num,
    relation,
)
from pacproof.search.algebra import canonical, comparisons, constant, gap, grouped, linear, roots
from pacproof.search.context import Context
from pacproof.search.sampling import holds, rational, value_at
from pacproof.theories.probability import rules
from pacproof.theories.probability.evaluation import random_variables, replace_outcome
from pacproof.theories.sums.rules import short_sum, termwise
from pacproof.theories.sums.tactics import series


def mirror_phi(context: Context, atom: Term) -> Fact | None:
    """Of ``Phi(u)`` and ``Phi(-u)``, keep the one whose argument is negative."""
    (u,) = atom.args
    signs = context.signs(u) - {0}
    flip = signs == {1} or (len(signs) != 1 and normal(u).coefficient > 0)
    return axiom("Phi_symmetry", u) if flip else None


def evaluated(context: Context, atom: Term) -> Fact | None:
    (body,) = atom.args
    for way in (known, _as_tails if body.op == "ind" else expanded):
        try:
            equation = parts(way(context, body))[-1]
            return context.chain(context.equal(atom, equation.claim.args[0]), equation)
        except Refused:
            continue
    return None


def expanded(context: Context, body: Term) -> Fact:
    """That the mean exists and is a combination of the means of the monomials of `body`."""
    groups = grouped(body, lambda atom: atom.random)
    combination = [(c, monomial_term(monomial)) for monomial, c in groups.items()]
    if any(c.random for c, _ in combination) or combination == [(ONE, body)]:
        raise Refused("nothing to expand")
    return context.use(rules.linear_mean(body, combination))


def _through(context: Context, body: Term, scale: Term, rule: Fact, rest: Term = ZERO) -> Fact:
    """The mean of ``body = scale*g + rest``, where `rule` gives that of g."""
    exists, value = parts(context.use(rule, 1))
    combination = [(scale, value.claim.args[0].args[0]), (ONE, rest)]
    ours, equation = parts(context.knowing(exists).use(rules.linear_mean(body, combination)))
    return conjoin(ours, context.chain(equation, rewrite(equation.claim.args[1], [value])))


def known(context: Context, body: Term) -> Fact:
    """That the mean exists and what it is, for a moment or the generating function of a law."""
    variables = random_variables(body)
    if len(variables) != 1 or variables[0].value[1] not in ("binomial", "normal"):
        raise Refused("no law is known")
    (x,) = variables
    is_normal = x.value[1] == "normal"
    if body is x or (body.op == "pow" and body.args[0] is x and body.args[1].op == "num"):
        order = ONE.value if body is x else body.args[1].value
        if order.q == 1:
            rule = (rules.normal_moment if is_normal else rules.binomial_moment)(x, int(order.p))
            moment = (rule.claim.args[1] if rule.claim.op == "implies" else rule.claim).args[1]
            return _through(context, body, ONE, rule, canonical(body - moment.args[0].args[0]))
    if body.op == "exp" and (line := linear(body.args[0], x)):
        slope, shift = line
        rule = (
            rules.normal_generating(x, slope)
            if is_normal
            else rules.binomial_generating(x, exp(slope))
        )
        return _through(context, body, exp(shift), rule)
    if body.op == "pow" and body.args[1] is x and not is_normal:
        return context.use(rules.binomial_generating(x, body.args[0]), 1)
    if body.op == "abs" and is_normal and (line := linear(body.args[0], x)):
        return _through(context, body, absolute(line[0]), rules.normal_deviation(x))
    if body.op == "ind" and is_normal and _is_tail(event := body.args[0], x, 0):
        weak, strict = parts(context.use(rules.normal_distribution(x, event.args[1]), 1))
        return strict if event.value == "<" else weak
    if body.op == "ind" and not is_normal and (found := _at_the_ends(context, x, body)):
        return found
    if not is_normal and (n := constant(x.args[0])) is not None and n <= 8 and mean(body).free:
        return context.use(rules.binomial_mass(x, body), 1)
    raise Refused("not a known mean")


def _at_the_ends(context: Context, x: Term, body: Term) -> Fact | None:
    """The probability of one value of a binomial variable, or of all values or all but one."""
    (event,), n = body.args, x.args[0]
    if event.op != "rel" or x not in event.args:
        return None
    k = event.args[event.args[0] is x]
    if k.random:
        return None
    if event.value == "==":
        return _point_mass(context, x, k, body) if is_integer(k) else None
    if not _is_tail(event, x, 1):
        return None
    shapes = [(ONE, ZERO, ZERO), (ZERO, ZERO, ZERO), (ONE, -ONE, ZERO), (ZERO, ONE, n)]
    for (start, weight, at), first in zip(shapes, (ZERO, n + 1, ONE, n), strict=True):
        from_first = relation(k, event.value, first)
        not_before = negation(relation(k, event.value, first - 1))
        conditions = {ZERO: from_first, n + 1: not_before}.get(
            first, conjunction(from_first, not_before)
        )
        if context.attempt(conditions) is not None:
            single = indicator(eq(x, at))
            return context.use(rules.linear_mean(body, [(start, ONE), (weight, single)]))
    return None


def _point_mass(context: Context, x: Term, k: Term, body: Term) -> Fact:
    whole = parts(context.use(rules.binomial_mass(x, body), 1))[-1]
    first = series.cut_at(context, whole.claim.args[1], k)
    second = series.cut_at(context, first.claim.args[1].args[0], k - 1)
    (_, after), (before, middle) = first.claim.args[1].args, second.claim.args[1].args
    empty = [context.use(termwise([(ONE, part)], "==")) for part in (before, after)]
    single = context.use(parts(short_sum(series.with_limits(middle, k, k)))[1])
    return context.conclude(
        eq(mean(body), single.claim.args[1]), whole, first, second, *empty, single
    )


def _is_tail(event: Term, x: Term, position: int) -> bool:
    """Whether `event` has `x` alone on this side of a < or a <=, and a threshold on the other."""
    if event.op != "rel" or event.value not in ("<", "<="):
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
    """An event about one binomial or normal variable is a signed sum of its tails."""
    (event,) = body.args
    variables = random_variables(event)
    if len(variables) != 1 or variables[0].value[1] not in ("binomial", "normal"):
        raise Refused("no law is known")
    (x,) = variables
    if x.value[1] == "binomial" and _is_tail(event, x, 1):
        raise Refused("it is a tail already")
    cuts = thresholds(context, event, x)
    if not cuts or len(cuts) > 4:
        raise Refused("no thresholds")
    stops = [cuts[0] - 1]
    for cut, after in pairwise([*cuts, cuts[-1] + 2]):
        stops += [cut, (cut + after) / 2]
    inside = [_usually(context, replace_outcome(event, x, stop)) for stop in stops]
    steps = [int(b) - int(a) for a, b in pairwise(inside)]
    if x.value[1] == "normal":  # the standard tail is the lower one
        tails = [relation(x, symbol, cut) for cut in cuts for symbol in ("<", "<=")]
        start, steps = inside[-1], [-step for step in steps]
    else:
        tails = [relation(cut, symbol, x) for cut in cuts for symbol in ("<=", "<")]
        start = inside[0]
    combination = [(num(s), indicator(tail)) for s, tail in zip(steps, tails, strict=True) if s]
    return context.use(rules.linear_mean(body, [*combination, (num(int(start)), ONE)]))


def _usually(context: Context, claim: Term) -> bool:
    """The truth of `claim` at most samples. Where it is too close to call, it is an exact tie."""
    if claim.op in ("and", "or"):
        return (all if claim.op == "and" else any)(_usually(context, arg) for arg in claim.args)
    if claim.op == "not":
        return not _usually(context, claim.args[0])
    votes = [holds(point, claim) for point in context.assuming(variables=claim.free).samples[:9]]
    tie = claim.op == "rel" and claim.value in ("<=", "==", ">=")
    return 2 * sum(tie if vote is None else vote for vote in votes) > len(votes)
