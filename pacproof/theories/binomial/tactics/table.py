"""What the search knows of the binomial law."""

from __future__ import annotations

from collections.abc import Iterator

from pacproof.kernel import Fact, Refused, parts
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.domain import own_condition
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    ONE,
    ZERO,
    Term,
    conjunction,
    eq,
    indicator,
    is_integer,
    negation,
    ordered,
    random_variable,
    relation,
)
from pacproof.search.algebra import canonical, constant, linear
from pacproof.search.context import Context
from pacproof.search.prove import known_facts
from pacproof.search.prove.subjects import Bound, LawTactics, Table, bound, given
from pacproof.theories.binomial.rules import (
    binomial_generating,
    binomial_mass,
    binomial_moment,
    binomial_order,
    binomial_support,
)
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.rules import linear_mean
from pacproof.theories.probability.symbols import mean, probability
from pacproof.theories.probability.tactics.means import from_moment, is_tail, order_of, through
from pacproof.theories.sums.rules import short_sum, termwise
from pacproof.theories.sums.tactics import series


def _mean(context: Context, x: Term, body: Term) -> Fact:
    if (order := order_of(body, x)) is not None:
        return from_moment(context, body, binomial_moment(x, order))
    if body.op is exp and (line := linear(body.args[0], x)):
        return through(context, body, exp(line[1]), binomial_generating(x, exp(line[0])))
    if body.op is ops.POW and body.args[1] is x:
        return context.use(binomial_generating(x, body.args[0]), 1)
    if body.op is ops.IND and (found := _at_the_ends(context, x, body)):
        return found
    if (n := constant(x.args[0])) is not None and n <= 8 and mean(body).free:
        return context.use(binomial_mass(x, body), 1)
    raise Refused("not a known mean")


def _at_the_ends(context: Context, x: Term, body: Term) -> Fact | None:
    """The probability of one value of a binomial variable, or of all values or all but one."""
    (event,), n = body.args, x.args[0]
    if event.op is not ops.REL or x not in event.args:
        return None
    k = event.args[event.args[0] is x]
    if k.random:
        return None
    if event.value == "==":
        return _point_mass(context, x, k, body) if is_integer(k) else None
    if not is_tail(event, x, 1):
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
            return context.use(linear_mean(body, [(start, ONE), (weight, single)]))
    return None


def _point_mass(context: Context, x: Term, k: Term, body: Term) -> Fact:
    whole = parts(context.use(binomial_mass(x, body), 1))[-1]
    first = series.cut_at(context, whole.claim.args[1], k)
    second = series.cut_at(context, first.claim.args[1].args[0], k - 1)
    (_, after), (before, middle) = first.claim.args[1].args, second.claim.args[1].args
    empty = [context.use(termwise([(ONE, part)], "==")) for part in (before, after)]
    single = context.use(parts(short_sum(series.with_limits(middle, k, k)))[1])
    return context.conclude(
        eq(mean(body), single.claim.args[1]), whole, first, second, *empty, single
    )


def _likelier(a: Term, b: Term) -> tuple[Fact, ...]:
    """Two binomial tails from one threshold are ordered as their parameters are."""
    events = [atom.args[0].args[0] for atom in (a, b) if atom.args[0].op is ops.IND]
    if len(events) < 2 or any(e.op is not ops.REL or e.value not in ("<", "<=") for e in events):
        return ()
    (c, first), (d, second) = (event.args for event in events)
    if c is not d or c.random or events[0].value != events[1].value:
        return ()
    if any(s.law is not BINOMIAL for s in (first, second)):
        return ()
    strict = events[0].value == "<"
    return binomial_order(first, second, c, strict), binomial_order(second, first, c, strict)


def _at_an_end(context: Context, average: Term) -> Iterator[Bound]:
    """A tail is at its extremes where the number of trials, or their chance, is."""
    (body,), [x] = average.args, random_variables(average.args[0])
    event = body.args[0] if body.op is ops.IND else body
    if event.op is not ops.REL or event.value not in ("<", "<=") or event.args[1] is not x:
        return
    threshold, is_strict = event.args[0], event.value == "<"
    for parameter in ordered(x.free) if not threshold.random else ():
        for end in (end for end in known_facts.bounds(context, parameter) if not end.free):
            n, p = (canonical(substitute(arg, {parameter: end})) for arg in x.args[:2])
            other = random_variable(f"{x.name}'", BINOMIAL, n, p)
            value = probability(event.rebuilt([threshold, other]))
            for side, (low, high) in ((1, (other, x)), (-1, (x, other))):
                needs = conjunction(low.args[0] <= high.args[0], low.args[1] <= high.args[1])
                if is_integer(n) and context.plausible(needs):
                    rule = binomial_order(low, high, threshold, is_strict)
                    yield bound(side, value, rule, given(needs), given(own_condition(high)))


TACTICS: Table = {
    BINOMIAL: LawTactics(
        mean=_mean,
        lower_tails=False,
        support=binomial_support,
        compared=_likelier,
        bounds=_at_an_end,
    )
}
