"""Attempts to take a mean through a series or an integral that it does not pass."""

import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.binding import bind, forall
from pacproof.logic.domain import between
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.conditioning.symbols import conditional
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.functions.symbols import applied, supremum
from pacproof.theories.probability.rules import tonelli
from pacproof.theories.probability.symbols import integrable, mean, surely
from pacproof.theories.sums.symbols import summation
from tests.theories.random_terms import L, N, X, assert_true, conditions_of, f, i, n, x, y

p, m = t.variable("p"), t.variable("m", "int")


def series(body, lower=1):
    return summation(i, body, lower, t.INF)


def unit(body):
    return integral(x, body, 0, 1)


def test_the_series_of_the_means_is_the_mean_of_the_series():
    """The finite space cuts a series off, so this is a test of what is put where."""

    def make(terms):
        index, body = terms.but(leaves=(p, m)).under(lambda inner: absolute(inner.number()))
        total = summation(index, body, terms.limits()[0], t.INF)
        bound = summation(index, t.num(10**6), *total.args[1:])
        return tonelli(total, [(p, terms.number(1)), (m, N)], bound)

    assert_true(make, count=60)


def test_each_term_needs_a_mean_and_a_sign():
    each = t.conjunction(integrable(L(i)), surely(L(i) >= 0))
    needed = forall(i, t.implies(between(t.ONE, i, t.INF), each))
    assert conditions_of(tonelli(series(L(i)), [], series(y**i))) == {needed}


def test_one_side_must_converge():
    total, bound = series(L(i)), series(y**i)
    bounded, averaged = t.conjuncts(tonelli(total, [], bound).claim.args[1])
    below = forall(i, t.implies(between(t.ONE, i, t.INF), mean(L(i)) <= y**i))
    assert bounded.args[0] is t.conjunction(t.converges(bound), below)
    assert averaged.args[0] is t.conjunction(surely(t.converges(total)), integrable(total))


def test_finite_limits_must_be_in_order():
    total = integral(x, p, 0, y)
    assert t.relation(0, "<=", y) in conditions_of(tonelli(total, [(p, X)], total))


MISUSES = {
    "versions": (unit(conditional(t.indicator(t.eq(X, x)), X)), [], unit(1)),
    "a family with a real index": (unit(L(x)), [], unit(1)),
    "a function at the index": (unit(bind(ops.AT, y, mean(L(y)), x)), [], unit(1)),
    "a wild function": (unit(supremum(y, applied(f, x * y)) * p), [(p, X)], unit(1)),
    "a quantity": (unit(t.unspecified("c", "", [x]) * p), [(p, X)], unit(1)),
    "a random limit": (series(X, N), [], series(1, N)),
    "a limit that becomes random": (series(X, n), [(n, N)], series(1, n)),
    "a random bound": (series(X), [], series(X)),
    "another range": (series(X), [], series(1, 2)),
    "another kind of bound": (series(X), [], integral(x, 1, 1, t.INF)),
    "a start that may be no integer": (series(X, y), [], series(1, y)),
    "reversed limits": (integral(x, p, t.INF, 0), [(p, X)], integral(x, 1, t.INF, 0)),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    with pytest.raises(Refused):
        tonelli(*MISUSES[name])
