import pytest

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.rules import dominated, expectation, linear_mean, null_mean
from pacproof.theories.probability.symbols import mean, surely
from tests.judging import S, X, Y, Z, a, assert_sound, excludes, read, x

HEAVY = read("exp(Z^2)")
EXISTS = t.converges(mean(X))


@pytest.mark.parametrize("symbol", ["<", "<=", "==", ">=", ">"])
def test_what_surely_holds_holds_of_the_means(symbol):
    combination = [(t.ONE, X**2 + 1), (-x, X**2), (t.num(-1), x)]
    assert_sound(expectation(combination, symbol), points=60)


def test_the_conclusion_is_about_means():
    assert expectation([(a, X)], ">").claim.args[1] is (a * mean(X) > 0)


def test_a_mean_is_linear():
    body = (X + x * Y) ** 2
    assert_sound(linear_mean(body, [(t.ONE, X**2), (2 * x, X * Y), (x**2, Y**2)]))


def test_what_is_never_negative_and_has_mean_zero_is_zero():
    assert_sound(null_mean(S))
    assert excludes(null_mean(read("C - 1/3")), {})


def test_what_an_integrable_variable_dominates_is_integrable():
    assert_sound(dominated(read("Z*Phi(Z)"), [(t.ONE, Z)]))


@pytest.mark.parametrize(
    "fact",
    [
        expectation([(t.ONE, HEAVY)], ">"),
        linear_mean(2 * HEAVY, [(t.num(2), HEAVY)]),
        null_mean(HEAVY),
        dominated(HEAVY, [(t.ONE, HEAVY)]),
    ],
    ids=["expectation", "linear", "null", "dominated"],
)
def test_a_mean_that_does_not_exist_is_excluded(fact):
    assert excludes(fact, {})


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
    """No finite sample space needs these conditions, so no evaluation can miss them."""
    claim = rule(*args).claim
    assert claim.op is ops.IMPLIES
    assert set(needed) <= set(t.conjuncts(claim.args[0]))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: expectation([(X, Y)], "<="),
        lambda: expectation([(t.ONE, X)], "!="),
        lambda: linear_mean(X * Y, [(X, Y)]),
        lambda: null_mean(X > 0),
        lambda: dominated(X * Y, [(X, Y)]),
    ],
)
def test_a_random_coefficient_or_a_misplaced_proposition_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


@pytest.mark.parametrize(
    ("rule", "args"),
    [
        (expectation, ([(a, X), (Y, X)], ">")),
        (linear_mean, (Y, [(a, X), (Y, X)])),
        (dominated, (Y, [(a, X), (Y, X)])),
    ],
)
def test_one_random_coefficient_is_enough_to_refuse(rule, args):
    with pytest.raises(Refused):
        rule(*args)
