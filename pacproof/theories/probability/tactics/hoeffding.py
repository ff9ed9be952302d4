"""Hoeffding's lemma, from the rules. Many proofs need it, and a search for it takes seconds."""

from __future__ import annotations

from pacproof.kernel import Fact, conjoin, discharge, instantiate, parts, suppose
from pacproof.kernel.arithmetic import arithmetic, rewrite
from pacproof.kernel.axioms import axiom
from pacproof.kernel.enclosure import compute
from pacproof.logic.binding import substitute
from pacproof.logic.term import ONE, ZERO, Term, conjunction, eq, implies, relation, variable
from pacproof.search.context import Context
from pacproof.theories.calculus.derivative import derivative
from pacproof.theories.calculus.tactics.slopes import T, X, by_slope, lemma_about
from pacproof.theories.elementary.symbols import exp, log
from pacproof.theories.probability.rules import expectation, linear_mean
from pacproof.theories.probability.symbols import mean
from pacproof.theories.probability.tactics.one_variable import averaged

_D, _U, _V = variable("d'"), variable("u'"), variable("v'")


def _ends(u: Term, v: Term, s: Term) -> Term:
    """The chord of ``exp(s*d)`` from u to v at d = 0, times ``v - u``."""
    return v * exp(s * u) - u * exp(s * v)


def _ceiling(u: Term, v: Term, s: Term) -> Term:
    return s**2 * (v - u) ** 2 / 8


def _two_points(apart: Fact) -> Fact:
    """The lemma for the variable with mean 0 whose only values are `_U` and `_V`."""
    width, ends, ceiling = _V - _U, _ends(_U, _V, X), _ceiling(_U, _V, X)
    f = _ceiling(_U, _V, T) + log(width) - log(_ends(_U, _V, T))
    signs = [axiom("exp_positive", T * end) for end in (_U, _V)]
    positive = arithmetic(_ends(_U, _V, T) > 0, [apart, *signs])
    one = compute(eq(exp(0), 1))
    at_zero = [arithmetic(eq(exp(ZERO * end), 1), [one]) for end in (_U, _V)]
    slope = derivative(f, T)
    flat, level = (rewrite(substitute(g, {T: ZERO}), at_zero) for g in (slope, f))
    cases = []
    for lower, upper, symbol in ((ZERO, X, ">="), (X, ZERO, "<=")):
        case = suppose(lower <= upper)
        rising = by_slope(slope, lower, upper, ">=", case, positive)
        sides = rising.claim.args
        is_flat = arithmetic(eq(flat.claim.args[0], 0), [flat, apart])
        sign = arithmetic(
            relation(substitute(slope, {T: X}), symbol, 0), [rising, is_flat], opaque=sides
        )
        general = instantiate(discharge(sign, case.claim), {X: T})
        cases.append(
            discharge(by_slope(f, lower, upper, symbol, case, positive, general), case.claim)
        )
    logs = (
        axiom("log_product", width, exp(ceiling)),
        axiom("log_exp", ceiling),
        axiom("log_order", ends, width * exp(ceiling)),
        axiom("exp_positive", ceiling),
    )
    known = [*cases, level, apart, instantiate(positive, {T: X}), *logs]
    return arithmetic(ends <= width * exp(ceiling), known, opaque=(ends, ceiling))


def chord_slope(u: Term, v: Term, s: Term) -> Term:
    return (exp(s * v) - exp(s * u)) / (v - u)


@lemma_about(_D, _U, _V, X)
def under_a_line() -> Fact:
    """If u <= d <= v and u <= 0 <= v, then ``exp(s*d) <= exp(s^2*(v - u)^2/8) + k*d``.

    It takes d, u, v and s, and k is their `chord_slope`. Any kind of mean may then be taken.
    """
    given = suppose(conjunction(_U <= _D, _D <= _V, _U <= 0, _V >= 0))
    slope, ceiling, height = chord_slope(_U, _V, X), _ceiling(_U, _V, X), exp(X * _D)
    claim = height <= exp(ceiling) + slope * _D
    wide = suppose(_U < _V)
    tangents = [axiom("exp_tangent", X * end, X * _D) for end in (_U, _V)]
    below = (_V - _U) * height <= (_V - _D) * exp(X * _U) + (_D - _U) * exp(X * _V)
    chord = arithmetic(below, [given, *tangents])
    ends = _two_points(conjoin(wide, *parts(given)[2:]))
    usual = discharge(arithmetic(claim, [chord, ends, wide]), wide.claim)
    order = axiom("exp_order", X * _D, ceiling)
    single = arithmetic(implies(_U >= _V, claim), [given, order], opaque=(slope,))
    return discharge(arithmetic(claim, [usual, single], opaque=claim.args), given.claim)


def centred_bound(context: Context, subject: Term, a: Term, b: Term, s: Term) -> Fact:
    """``Mean(exp(s*(Y - Mean(Y)))) <= exp(s^2*(b - a)^2/8)``, for Y that is surely in [a, b]."""
    centre = mean(subject)
    d, u, v = subject - centre, a - centre, b - centre
    body, slope = exp(s * d), chord_slope(u, v, s)
    line = [(ONE, body), (-slope, d), (-exp(_ceiling(u, v, s)), ONE)]
    rule, general = expectation(line, "<="), under_a_line(d, u, v, s)
    fact = averaged(context, rule, general, opaque=(slope,))
    centred = parts(context.use(linear_mean(d, [(ONE, subject), (-centre, ONE)])))[-1]
    return arithmetic(mean(body) <= exp(_ceiling(a, b, s)), [fact, centred], opaque=(slope,))
