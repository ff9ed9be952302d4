"""One step towards the standard form of a mean, or of a conditional mean.

That is a combination of means of products that cannot be taken apart: sums and what is known have
left the mean, independent factors have parted, and laws have given what values they can.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from pacproof.kernel import Fact, Refused, discharge, parts, require, suppose
from pacproof.kernel.arithmetic import rewrite
from pacproof.kernel.axioms import indicator_axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic import ops
from pacproof.logic.binding import substitute
from pacproof.logic.mentions import random_variables
from pacproof.logic.term import (
    INF,
    MIRRORED,
    ONE,
    ZERO,
    Term,
    add,
    conjuncts,
    disjunction,
    eq,
    implies,
    indicator,
    mul,
    negation,
    num,
    relation,
)
from pacproof.search.algebra import canonical, gap, grouped, roots
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.abstraction import scalars
from pacproof.search.prove.stochastic.abstraction.outcomes import at_one_outcome
from pacproof.search.prove.stochastic.means import derived
from pacproof.search.prove.stochastic.means.expansion import (
    as_forall,
    as_one_sum,
    by_truth_values,
    expanded,
    factors,
    joined,
)
from pacproof.search.prove.stochastic.means.integrability import combined, pieces
from pacproof.search.prove.stochastic.stated.limits import finite_values
from pacproof.search.prove.stochastic.stated.patterns import match, put, tidy
from pacproof.search.prove.stochastic.stated.statements import Statement, statements
from pacproof.search.prove.structured.quantifiers import denial
from pacproof.search.prove.structured.scalars import plainly
from pacproof.search.prove.subjects import for_law
from pacproof.theories.conditioning.rules import conditional_dot, conditional_expectation
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.independence.symbols import apart, determined, together
from pacproof.theories.probability.rules import linear_mean, pointwise, vector_mean
from pacproof.theories.probability.symbols import SURELY, mean
from pacproof.theories.sums.symbols import SUM
from pacproof.theories.vectors.symbols import DOT


class Average:
    """The mean of `body`, or with `given` its conditional mean."""

    def __init__(self, context: Context, body: Term, given: Term | None = None) -> None:
        self.context, self.body, self.given = context, body, given
        self.term = self.of(body)

    def of(self, body: Term) -> Term:
        return mean(body) if self.given is None else conditional(body, self.given)

    def is_known(self, term: Term) -> bool:
        """Whether it may leave the mean."""
        if self.given is None or not term.random:
            return not term.random
        return self.context.attempt(determined(term, self.given)) is not None

    def through(self, combination: list[tuple[Term, Term]], *known: Fact, depth: int = 0) -> Fact:
        """Its value, if the body is surely this combination, as the `known` facts show if any."""
        context, body = self.context, self.body
        if not known:
            known = (context.prove(eq(body, add(*(c * g for c, g in combination))), depth),)
        if self.given is None:
            return parts(combined(context, linear_mean(body, combination), *known))[-1]
        terms = [(ONE, body), *((-c, g) for c, g in combination)]
        fact = at_an_outcome(
            combined(context, conditional_expectation(terms, "==", self.given), *known)
        )
        values = [c * self.of(g) if g.random else c * g for c, g in combination]
        return context.conclude(eq(self.term, add(*values)), fact)

    def by(self, equation: Fact) -> Fact:
        """Its value, from an equation for the body."""
        return self.through([(ONE, equation.claim.args[1])], equation)

    def step(self) -> Fact | None:
        for way in _ways():
            with suppress(Refused):
                self.context.session.tick()
                if fact := way(self):
                    return self.context.conclude(eq(self.term, fact.claim.args[1]), fact)
        return None


def at_an_outcome(fact: Fact) -> Fact:
    return pointwise(fact) if fact.claim.op is SURELY else fact


def _ways() -> Iterator[Callable[[Average], Fact | None]]:
    from pacproof.theories.conditioning.tactics import towers
    from pacproof.theories.independence.tactics import products, same_laws

    yield from (_known_throughout, _multiplied_out, _of_known_factors, _of_complement)
    yield from (towers.if_independent, products.factorised, towers.of_conditional_factor)
    yield from (_of_sum, _by_law, _by_values, same_laws.of_first_member, _of_inner_product)
    yield from (
        _of_plain_event,
        _of_strict_event,
        _as_stated,
        towers.by_stated_condition,
        towers.frozen,
    )


def _known_throughout(average: Average) -> Fact | None:
    if not average.body.random and average.given is not None:
        return None
    return average.through([(average.body, ONE)]) if average.is_known(average.body) else None


def _multiplied_out(average: Average) -> Fact | None:
    context, body = average.context, average.body
    equation = expanded(context, body)
    whole = body if equation is None else equation.claim.args[1]
    found = pieces(context, whole, average.is_known)
    if len(found) == 1 and found[0][0] is ONE and tidy(found[0][1]) is tidy(body):
        return None
    return average.through(found, *filter(None, [equation]))


def _of_known_factors(average: Average) -> Fact | None:
    found = factors(average.body)
    known = [factor for factor in found if average.is_known(factor)]
    rest = joined([factor for factor in found if factor not in known])
    if not known and rest is tidy(average.body):
        return None
    if average.body.op is ops.IND and known:
        whole = eq(average.body, joined(known) * rest)
        events = [
            part.args[0] for part in (average.body, joined(known), rest) if part.op is ops.IND
        ]
        with suppress(Refused):
            same = by_truth_values(average.context, whole, events)
            return average.through([(joined(known), rest)], same)
    return average.through([(joined(known), rest)], depth=1)


def _of_complement(average: Average) -> Fact | None:
    """That of an event which says that something holds for some index, or that A or B does."""
    if average.body.op is ops.IND:
        (event,) = average.body.args
        if event.op in (ops.OR, ops.NOT, ops.IMPLIES) or (
            as_forall(average.context, negation(event)) is not None
        ):
            return _complemented(average)
    return None


def _of_plain_event(average: Average) -> Fact | None:
    """Each comparison gets what is random on one side, without a factor, and the rest opposite."""
    context, body = average.context, average.body
    if body.op is not ops.IND:
        return None
    found = [_separated(context, part) for part in conjuncts(body.args[0])]
    plain = joined([indicator(event) for event, _ in found])
    if plain is tidy(body):
        return None
    facts = [
        *(indicator_axiom(each.args[0]) for each in (body, plain)),
        *(f for _, fs in found for f in fs),
    ]
    return average.through([(ONE, plain)], context.conclude(eq(body, plain), *facts))


def _separated(context: Context, event: Term) -> tuple[Term, list[Fact]]:
    if event.op is not ops.REL:
        return event, []
    groups = grouped(event.args[0] - event.args[1], lambda atom: atom.random)
    rest = groups.pop((), ZERO)
    form = normal(add(*(c * monomial_term(monomial) for monomial, c in groups.items())))
    if rest.random or form.is_zero:
        return event, []
    scale, signs = [num(form.coefficient)], list[Fact]()
    for base, k in form.factors:
        if not base.random and (sign := plainly(context, base > 0)):
            scale.append(base**k)
            signs.append(sign)
    symbol = event.value if form.coefficient > 0 else MIRRORED[event.value]
    sides = (canonical(side / mul(*scale)) for side in (form.term, -rest))
    return relation(next(sides), symbol, next(sides)), signs


def _of_strict_event(average: Average) -> Fact | None:
    """Of a comparison and its negation, one is chosen, so that their probabilities add up."""
    body, variables = average.body, random_variables(average.body)
    if body.op is not ops.IND or body.args[0].value not in ("<=", ">=", "!="):
        return None
    if (len(variables) == 1 and for_law(variables[0])) or as_forall(
        average.context, body.args[0]
    ) is not None:
        return None
    return _complemented(average)


def _complemented(average: Average) -> Fact:
    events = [average.body.args[0], denial(average.body.args[0])]
    same = by_truth_values(average.context, eq(average.body, 1 - indicator(events[1])), events)
    return average.through([(ONE, ONE), (-ONE, indicator(events[1]))], same)


def _of_sum(average: Average) -> Fact | None:
    context = average.context
    if average.body.op is SUM and average.body.args[2] is INF and average.given is None:
        from pacproof.search.prove.stochastic.means.series import exchanged

        return exchanged(context, average.body)[3]
    if (equation := as_one_sum(context, average.body)) is None:
        return None
    total = equation.claim.args[1]
    passed = at_an_outcome(parts(context.use(derived.linearity(total, average.given)))[-1])
    return passed if total is average.body else context.chain(average.by(equation), passed)


def _of_inner_product(average: Average) -> Fact | None:
    body = average.body
    for vector, other in (body.args, body.args[::-1]) if body.op is DOT else ():
        if average.is_known(other):
            if average.given is None:
                return parts(average.context.use(vector_mean(vector, other)))[-1]
            passes = parts(average.context.use(conditional_dot(vector, other, average.given)))[0]
            return pointwise(average.context.use(passes))
    return None


def _by_law(average: Average) -> Fact | None:
    return scalars.by_law(average.context, average.term) if average.given is None else None


def _by_values(average: Average) -> Fact | None:
    """Go through the two values of a variable that is independent of the others."""
    context, body = average.context, average.body
    variables = random_variables(body)
    require(not any(x.loose for x in variables), "a whole family")
    for x in variables:
        others = together(*(other for other in variables if other is not x))
        values = finite_values(context, x)
        if values is None or (body.op is ops.IND and x in body.args[0].args and not others.args):
            continue
        if average.given is None and context.attempt(apart(x, others)):
            cases = [indicator(eq(x, value)) * put(body, x, value) for value in values]
            return average.through(
                [(ONE, case) for case in cases], _by_cases(context, body, x, values)
            )
    return None


def _by_cases(context: Context, body: Term, x: Term, values: list[Term]) -> Fact:
    either = context.prove(disjunction(*(eq(x, value) for value in values)))
    facts = [either, *(indicator_axiom(eq(x, value)) for value in values)]
    for value in values:

        def prove(inner: Context, claim: Term) -> Fact:
            case, (left, _) = claim.args[0], claim.args[1].args
            return discharge(inner.conclude(claim.args[1], rewrite(left, [suppose(case)])), case)

        claim = implies(eq(x, value), eq(body, put(body, x, value)))
        facts.append(at_one_outcome(context, claim, [], prove))
    cases = (indicator(eq(x, value)) * put(body, x, value) for value in values)
    sides = [body, *(put(body, x, value) for value in values)]
    return context.conclude(eq(body, add(*cases)), *facts, opaque=sides)


def _as_stated(average: Average) -> Fact | None:
    """A hypothesis may give its value in terms of what is no such mean."""
    term = average.term
    for statement in (each for each in statements(average.context) if each.body.value == "=="):
        for one, other in (statement.body.args, statement.body.args[::-1]):
            if one.op is term.op and term.op not in other.ops:
                with suppress(Refused):
                    if (values := match(one, statement.holes, term)) is not None:
                        fact = statement.at(average.context, values)
                        value = fact.claim.args[one is statement.body.args[0]]
                        return average.context.conclude(eq(term, value), fact)
    return _from_a_covariance(average)


def _from_a_covariance(average: Average) -> Fact | None:
    """That of two different members, if a hypothesis gives theirs wherever the indices differ."""
    context = average.context
    for statement in (each for each in statements(context) if is_off_diagonal(each)):
        for fact in statement.about(context, average.body):
            for side in (side for side in fact.claim.args if side.op is average.term.op):
                if (step := _multiplied_out(Average(context, *side.args))) is not None:
                    f = substitute(gap(fact.claim), {side: step.claim.args[1]})
                    for value in roots(f, tidy(average.term), False):
                        return context.conclude(eq(average.term, value), fact, step)
    return None


def is_off_diagonal(statement: Statement) -> bool:
    guards = (part for guard in statement.guards for part in conjuncts(guard))
    return statement.body.value == "==" and any(guard.value == "!=" for guard in guards)
