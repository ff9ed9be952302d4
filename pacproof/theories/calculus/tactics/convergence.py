"""That a series, an integral or a mean converges, or that it does not."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product

from pacproof.kernel import Fact, Refused, parts
from pacproof.logic import ops
from pacproof.logic.binding import body_at
from pacproof.logic.domain import domain, is_infinite
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import INF, NEG_INF, ONE, Term, add, eq, subterms
from pacproof.search.algebra import comparisons, gap, roots
from pacproof.search.context import Context
from pacproof.search.prove.subjects import for_law
from pacproof.theories.binomial.rules import finitely_many_values
from pacproof.theories.calculus.rules import convergence, reverse_integral
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import dominated
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import means
from pacproof.theories.probability.tactics.almost_surely import at_values, sure_facts
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics import totals


def prove(context: Context, claim: Term, depth: int) -> Fact:
    total = (claim.args[0] if claim.op is ops.NOT else claim).args[0]
    ways = _for_mean if total.op is MEAN else _for_total
    for way in ways(context, claim, total, max(depth, 1)):
        try:
            return context.conclude(claim, *parts(way()))
        except Refused:
            continue
    raise Refused("convergence is not known")


def _for_total(
    context: Context, claim: Term, total: Term, depth: int
) -> Iterator[Callable[[], Fact]]:
    _, lower, upper = total.args
    if total.op is INTEGRAL:
        finite = not is_infinite(lower) and not is_infinite(upper)
        signs = (
            context.signs(upper - lower)
            if finite
            else {-1 if lower is INF or upper is NEG_INF else 1}
        )
        swap, *empty = parts(reverse_integral(total))
        if signs == {0}:
            yield lambda: context.use(empty[0], depth)
            return
        if 1 not in signs and -1 in signs:
            yield lambda: context.use(swap, depth)
            return
        if finite and (-1 in signs or (0 in signs and any(open_ends(context, total)))):
            cases = [upper > lower, upper < lower, eq(upper, lower)]
            yield lambda: context.by_cases(claim, cases, depth)
            return
    yield lambda: context.use(convergence(total, open_ends(context, total), context.guess), depth)
    if total.op is SUM:
        yield lambda: totals.tabled(context, total, depth)
    else:
        yield lambda: totals.piecewise_convergence(context, total, depth)


def open_ends(context: Context, total: Term, g: Term | None = None) -> tuple[bool, bool]:
    """At which limits the integrand (or the body of the binder `g`) has no value."""
    lower, upper = (
        is_infinite(end) or not context.plausible(domain(body_at(total if g is None else g, end)))
        if total.op is INTEGRAL
        else False
        for end in total.args[1:]
    )
    return lower, upper


def _for_mean(
    context: Context, claim: Term, total: Term, depth: int
) -> Iterator[Callable[[], Fact]]:
    (body,) = total.args
    yield lambda: finitely_many_values(body)
    yield lambda: means.known(context, body)
    yield lambda: means.expanded(context, body)
    bounds = [(ONE, g) for g in _integrable(context, body)]
    for size in dict.fromkeys([ONE, _corner_sizes(context, body)]):
        yield lambda size=size: context.use(dominated(body, [(size, ONE), *bounds]), depth)  # type: ignore[misc]


def _integrable(context: Context, body: Term) -> Iterator[Term]:
    variables = random_variables(body)
    for fact in context.facts:
        if fact.claim.op is ops.CONVERGES and (average := fact.claim.args[0]).op is MEAN:
            yield from (
                [average.args[0]] if set(random_variables(average.args[0])) <= {*variables} else []
            )
    degree = max(
        (
            int(p.args[1].value.ceil())
            for p in subterms(body)
            if p.op is ops.POW and p.args[1].op is ops.NUM
        ),
        default=1,
    )
    for x in variables:
        yield from tactics.integrable(x, max(degree, 1)) if (tactics := for_law(x)) else ()


def _corner_sizes(context: Context, body: Term) -> Term:
    """A guess at a bound: the sizes of `body` at the corners of its variables' ranges."""
    variables = random_variables(body)
    limits = list(comparisons(*(fact.claim for fact in sure_facts(context, body))))
    ends = [
        list(dict.fromkeys(r for c in limits for r in roots(gap(c), x, False) if not r.random))[:2]
        for x in variables
    ]
    corners = (dict(zip(variables, corner, strict=True)) for corner in product(*ends))
    return add(1, *(absolute(at_values(body, corner)) for corner in corners))
