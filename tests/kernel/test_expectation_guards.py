"""Conditions that no finite sample space needs, and so no evaluation can miss."""

import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.domain import own_condition
from pacproof.theories.binomial.rules import binomial_order, finitely_many_values
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import dominated, expectation, linear_mean, null_mean
from pacproof.theories.probability.symbols import mean, surely
from tests.kernel.judging import S, T, X, Y, a, m, n, p, q, read

EXISTS = t.converges(mean(X))


@pytest.mark.parametrize(
    ("rule", "args", "needed"),
    [
        (expectation, ([(a, X)], ">"), [EXISTS, surely(a * X > 0)]),
        (linear_mean, (Y, [(a, X)]), [EXISTS, surely(t.eq(Y, a * X))]),
        (null_mean, (X,), [EXISTS, surely(X >= 0), mean(X) <= 0]),
        (dominated, (Y, [(a, X)]), [EXISTS, surely(absolute(Y) <= a * absolute(X))]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_rule_for_means_asks_for_integrability_and_for_what_surely_holds(rule, args, needed):
    claim = rule(*args).claim
    assert claim.op is ops.IMPLIES
    assert set(needed) <= set(t.conjuncts(claim.args[0]))


def test_the_conclusion_is_about_means():
    assert expectation([(a, X)], ">").claim.args[1] is (a * mean(X) > 0)


def test_both_binomials_are_valid_and_in_order():
    first, rest = binomial_order(S, T, a, True).claim.args
    assert first is own_condition(S)
    assert rest.args[0] is t.conjunction(own_condition(T), n <= m, p <= q)


@pytest.mark.parametrize(
    ("rule", "args"),
    [
        (expectation, ([(a, X), (Y, X)], ">")),
        (linear_mean, (Y, [(a, X), (Y, X)])),
        (dominated, (Y, [(a, X), (Y, X)])),
        (finitely_many_values, (read("S + Sum(B(k), (k, 1, oo))"),)),
    ],
)
def test_one_random_coefficient_or_one_family_is_enough_to_refuse(rule, args):
    with pytest.raises(Refused):
        rule(*args)
