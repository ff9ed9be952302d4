"""Steps on a mean that pass through a conditional one: towers, independence and freezing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import permutations

from pacproof.kernel import Fact, Refused, discharge, parts, require
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import fresh
from pacproof.logic.mentions import random_variables
from pacproof.logic.signature import VALUES
from pacproof.logic.term import MIRRORED, ONE, Term, eq, is_integer, ne, relation
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.means import standard
from pacproof.search.prove.stochastic.means.integrability import combined
from pacproof.search.prove.stochastic.means.steps import Average, at_an_outcome
from pacproof.search.prove.stochastic.stated.patterns import (
    families,
    indices_of,
    options,
    replaced,
    tidy,
)
from pacproof.search.prove.stochastic.stated.statements import Statement, statements, sure
from pacproof.search.prove.structured.scalars import plainly
from pacproof.theories.conditioning.rules import freeze, total_mean, tower
from pacproof.theories.conditioning.symbols import CONDITIONAL, conditional
from pacproof.theories.independence.symbols import INDEPENDENT, apart, determined, together
from pacproof.theories.probability.outcomes import at_outcome
from pacproof.theories.probability.rules import expectation, pathwise
from pacproof.theories.probability.symbols import MEAN, mean
from pacproof.theories.vectors.symbols import dimension, sized


def if_independent(average: Average) -> Fact | None:
    """A condition that is independent of the body tells nothing."""
    context, body, given = average.context, average.body, average.given
    if given is None or not (statements(context, INDEPENDENT) or not given.random):
        return None
    y = fresh("real", body, given)
    return at_an_outcome(parts(_used(context, freeze(y, [], [(y, body)], given)))[-1])


def _used(context: Context, rule: Fact) -> Fact:
    return at_an_outcome(context.use(rule))


def _through(average: Average, given: Term) -> Fact:
    """That the mean of the conditional mean is the mean."""
    context, body = average.context, average.body
    if average.given is None:
        return parts(context.use(total_mean(body, given)))[-1]
    return _used(context, tower(body, given, average.given))


def of_conditional_factor(average: Average) -> Fact | None:
    """A conditional mean gives way to its body, if its condition determines the other factors."""
    context, form = average.context, normal(average.body)
    for factor in (base for base, k in form.factors if base.op is CONDITIONAL and k > 0):
        inner, given = factor.args
        rest = monomial_term(
            tuple((b, k - (b is factor)) for b, k in form.factors if k - (b is factor)),
            form.coefficient,
        )
        finer = average.given is None or context.attempt(determined(average.given, given))
        if finer and context.attempt(determined(rest, given)):
            whole = Average(context, rest * inner, average.given)
            passed = _through(whole, given)
            if rest is ONE:
                return passed
            taken_out = Average(context, whole.body, given).through([(rest, inner)])
            back = context.conclude(eq(average.body, taken_out.claim.args[0]), taken_out)
            return context.chain(average.by(back), passed)
    return None


def by_stated_condition(average: Average) -> Fact | None:
    """Condition first on what a hypothesis does, if it gives the value of that inner mean."""
    context = average.context
    conditions = list(dict.fromkeys(_conditions(context, average.body)))
    for given in conditions:
        with suppress(Refused):
            require(average.given is None or tidy(given) is not tidy(average.given), "the same")
            inner = Average(context, average.body, given)
            value = standard.equation(context, inner.term)
            if value and not _is_conditional_on(value.claim.args[1], given):
                passed = _through(average, given)
                step = Average(context, inner.term, average.given).by(value)
                return context.conclude(eq(average.term, step.claim.args[1]), passed, step)
    return _in_either_order(average) if len(conditions) > 1 else None


def _is_conditional_on(term: Term, given: Term) -> bool:
    return any(x.op.conditional and tidy(x.args[1]) is tidy(given) for x in random_variables(term))


def _conditions(context: Context, body: Term) -> Iterator[Term]:
    own = {*map(tidy, random_variables(body))}
    for statement in (each for each in sure(context) if each.body.value == "=="):
        if any(op.conditional for op in statement.body.ops):
            for fact in statement.about(context, body):
                for x in (x for x in random_variables(fact.claim) if x.op.conditional):
                    if {*map(tidy, random_variables(x.args[0]))} <= own:
                        yield x.args[1]


def _in_either_order(average: Average) -> Fact | None:
    """Which of two members comes later may not be known, and may not matter."""
    context = average.context
    members = [x for x in random_variables(average.body) if x.op is ops.RANDOM and not x.loose]
    indices = list(dict.fromkeys(tidy(i) for x in members for i in indices_of(x) if is_integer(i)))
    if len(indices) != 2 or not (different := plainly(context, ne(*indices))):
        return None
    cases = [i < j for i, j in permutations(indices)]
    require(not any(plainly(context, case) for case in cases), "the order is known")
    values = [(c, v) for c in cases if (v := standard.equation(context.assuming(c), average.term))]
    sides = [tidy(value.claim.args[1]) for _, value in values]
    require(len(values) == 2 and sides[0] is sides[1], "it does matter")
    proofs = [discharge(value, case) for case, value in values]
    return context.conclude(eq(average.term, sides[0]), different, *proofs)


def frozen(average: Average) -> Fact | None:
    """What is determined counts as fixed, if the rest is independent of the condition."""
    context, given = average.context, average.given
    if given is None or not statements(context, INDEPENDENT):
        return None
    names: dict[Term, Term] = {}

    def name(part: Term) -> Term | None:
        if part.sort in VALUES and (average.is_known(part) or context.attempt(apart(part, given))):
            if part not in names:
                names[part] = fresh(
                    part.sort, average.term, names.values(), context.variables, stem="x"
                )
            return (
                sized(names[part], size)
                if part.sort == "vector" and (size := dimension(part)) is not None
                else names[part]
            )
        return None

    function = replaced(average.body, name)
    known = [(x, part) for part, x in names.items() if average.is_known(part)]
    others = [(x, part) for part, x in names.items() if not average.is_known(part)]
    require(bool(known), "nothing is determined")
    value = parts(_used(context, freeze(function, known, others, given)))[-1]
    inner = mean(reduce(lambda term, pair: at_outcome(term, *pair), others, function))
    if (step := standard.equation(context, inner)) is None:
        return value
    fact = pathwise(step, [(x, (), part) for x, part in known])
    return context.conclude(eq(average.term, fact.claim.args[1]), value, fact)


def by_freezing(context: Context, average: Term) -> Iterator[Fact]:
    """Average first over what a hypothesis for all values of the rest averages over."""
    variables = random_variables(average.args[0])
    for statement in statements(context, ops.REL) if statements(context, INDEPENDENT) else ():
        if any(not is_integer(hole) for hole in statement.holes) and not statement.body.random:
            rest = [x for x in variables if families(x).isdisjoint(families(statement.body))]
            if rest and len(rest) < len(variables) and not any(x.loose for x in rest):
                with suppress(Refused):
                    yield _frozen_mean(context, average, statement, together(*rest))


def _frozen_mean(context: Context, average: Term, statement: Statement, given: Term) -> Fact:
    """`average` against the other side of the statement, at the random values of its holes."""
    (body,), claim = average.args, statement.body
    own, other = claim.args if claim.args[0].op is MEAN else claim.args[::-1]
    for hole in (hole for hole in statement.holes if not is_integer(hole)):
        [value, *_] = options(own, hole, statement.holes, body) or [hole]
        require(value.random, "it is not there")
        other = at_outcome(other, hole, value)
    symbol = claim.value if own is claim.args[0] else MIRRORED[claim.value]
    inner = conditional(body, given)
    each = context.prove(relation(inner, symbol, other), 1)
    fact = combined(context, expectation([(ONE, inner), (-ONE, other)], symbol), each)
    return context.conclude(
        relation(average, symbol, mean(other)), fact, context.use(total_mean(body, given))
    )
