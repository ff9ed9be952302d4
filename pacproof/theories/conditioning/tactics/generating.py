"""Hoeffding's lemma under a condition."""

from __future__ import annotations

from pacproof.kernel import Fact, Refused, detach
from pacproof.kernel.axioms import axiom
from pacproof.kernel.normal_form import monomial_term, normal
from pacproof.logic.term import ONE, Term, add, conjuncts
from pacproof.search.algebra import grouped
from pacproof.search.context import Context
from pacproof.search.prove.stochastic.means.steps import Average, at_an_outcome
from pacproof.search.prove.stochastic.stated.limits import limits
from pacproof.theories.conditioning.rules import conditional_expectation
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.elementary.symbols import exp
from pacproof.theories.probability.rules import always
from pacproof.theories.probability.tactics.hoeffding import chord_slope, under_a_line


def hoeffding(context: Context, average: Term) -> Fact:
    """``Mean(exp(s*Y) | G) <= exp(s*Mean(Y | G) + s^2*(b - a)^2/8)``, for the Y that is in the
    exponent of `average` and is not determined, if it has the limits a and b.
    """
    known, given = Average(context, *average.args).is_known, average.args[1]
    groups = grouped(average.args[0].args[0], lambda atom: atom.random and not known(atom))
    form = normal(add(*(c * monomial_term(monomial) for monomial, c in groups.items() if monomial)))
    fixed = tuple(factor for factor in form.factors if known(factor[0]))
    s = monomial_term(fixed, form.coefficient)
    y = monomial_term(tuple(factor for factor in form.factors if factor not in fixed))
    low, high = limits(context, y)
    if low is None or high is None:
        raise Refused("it is not bounded")
    centre, body = conditional(y, given), exp(s * y)
    u, v, ceiling = low - centre, high - centre, s**2 * (high - low) ** 2 / 8
    line, slope, shrink = under_a_line(y - centre, u, v, s), chord_slope(u, v, s), exp(-s * centre)
    terms = [(shrink, body), (-slope, y), (slope * centre - exp(ceiling), ONE)]
    rule = conditional_expectation(terms, "<=", given)
    *needs, below = conjuncts(rule.claim.args[0])
    facts = [context.use(line), axiom("exp_sum", s * y, -s * centre)]
    each = always(context.conclude(below.args[0], *facts, opaque=[slope]))
    fact = at_an_outcome(detach(rule, each, *map(context.prove, needs)))
    facts = [
        axiom("exp_sum", s * centre + ceiling, -s * centre),
        axiom("exp_positive", -s * centre),
    ]
    claim = conditional(body, given) <= exp(s * centre + ceiling)
    return context.conclude(claim, fact, *facts, opaque=[slope])
