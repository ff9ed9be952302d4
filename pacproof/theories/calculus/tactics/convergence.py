"""That a series, an integral or a mean converges, or that it does not."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from pacproof.kernel import Fact, Refused, parts
from pacproof.logic import ops
from pacproof.logic.domain import is_infinite
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import INF, NEG_INF, ONE, Term, add, eq, mul, subterms
from pacproof.search.algebra import comparisons, gap, roots
from pacproof.search.context import Context
from pacproof.search.prove.subjects import for_law
from pacproof.theories.binomial.rules import finitely_many_values
from pacproof.theories.calculus.rules import convergence, reverse_integral
from pacproof.theories.calculus.symbols import INTEGRAL
from pacproof.theories.elementary.symbols import absolute, exp, maximum, minimum
from pacproof.theories.probability.rules import dominated
from pacproof.theories.probability.symbols import MEAN
from pacproof.theories.probability.tactics import densities, generating, means
from pacproof.theories.probability.tactics.almost_surely import at_values, sure_facts
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.sums.tactics import series, totals
from pacproof.theories.sums.tactics.series import open_ends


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
    if MEAN in total.ops and claim.op is ops.CONVERGES:
        yield partial(series.as_a_mean, context, total)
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
    if claim.op is ops.NOT:
        yield partial(series.divergent, context, total)
    elif ops.IND in total.ops:
        yield partial(series.in_closed_form, context, total)


def _for_mean(
    context: Context, claim: Term, total: Term, depth: int
) -> Iterator[Callable[[], Fact]]:
    (body,) = total.args
    if claim.op is ops.NOT:
        yield lambda: densities.divergent(context, body, depth)
        return
    yield lambda: finitely_many_values(body)
    yield lambda: means.known(context, body)
    yield lambda: means.expanded(context, body)
    yield from _from_parts(context, body)
    bounds = [(ONE, g) for g in _integrable(context, body)]
    for size in dict.fromkeys([ONE, _corner_sizes(context, body)]):
        yield lambda size=size: context.use(dominated(body, [(size, ONE), *bounds]), depth)  # type: ignore[misc]
    yield lambda: densities.written_out(context, body, depth)


def _from_parts(context: Context, body: Term) -> Iterator[Callable[[], Fact]]:
    """What is made of integrable terms in a way that cannot enlarge them much."""
    if body.op in (absolute, minimum, maximum):
        yield lambda: context.use(dominated(body, [(ONE, arg) for arg in body.args]))
    elif body.op is exp:
        for other in _integrable(context, body):
            if other.op is exp:
                yield partial(generating.rescaled, context, body, other)
        yield lambda: generating.bounded(context, body)
    elif body.op is ops.MUL and any(arg.op is ops.IND for arg in body.args):
        weight = mul(*(arg for arg in body.args if arg.op is not ops.IND))
        yield lambda: context.use(dominated(body, [(ONE, weight)]))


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
