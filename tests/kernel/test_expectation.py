import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.logic import ops
from pacproof.logic import term as t
from pacproof.logic.domain import own_condition
from pacproof.theories.binomial.rules import (
    binomial_generating,
    binomial_mass,
    binomial_moment,
    binomial_order,
    binomial_support,
    finitely_many_values,
)
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.gaussian.rules import (
    normal_deviation,
    normal_distribution,
    normal_generating,
    normal_moment,
)
from pacproof.theories.probability import rules
from pacproof.theories.probability.rules import dominated, expectation, linear_mean, null_mean
from pacproof.theories.probability.symbols import mean, surely
from pacproof.theories.sums.symbols import summation
from tests.kernel import judging
from tests.kernel.judging import S, T, W, X, Y, a, assert_sound, b, excludes, i, m, n, p, q, read, x

HEAVY = read("exp(Z^2)")
NORMALS = [{a: fmpq(-1, 2), b: fmpq(3, 2), x: fmpq(1, 3)}, {a: 1, b: -1, x: 2}]
BINOMIAL_RULES = {
    "support": binomial_support,
    "mass": lambda v: binomial_mass(v, v**2 * mean(v) + x),
    "generating": lambda v: binomial_generating(v, x),
    "first moment": lambda v: binomial_moment(v, 1),
    "third moment": lambda v: binomial_moment(v, 3),
    "order": lambda v: binomial_order(v, T, x, False),
    "strict order": lambda v: binomial_order(T, v, x, True),
}
NORMAL_RULES = {
    "distribution": lambda v: normal_distribution(v, x),
    "generating": lambda v: normal_generating(v, x),
    "odd moment": lambda v: normal_moment(v, 3),
    "even moment": lambda v: normal_moment(v, 6),
    "deviation": normal_deviation,
}

EXISTS = t.converges(mean(X))


@pytest.mark.parametrize("symbol", ["<", "<=", "==", ">=", ">"])
def test_what_surely_holds_holds_of_the_means(symbol):
    combination = [(t.ONE, X**2 + 1), (-x, X**2), (t.num(-1), x)]
    assert_sound(rules.expectation(combination, symbol), points=60)


def test_the_conclusion_is_about_means():
    assert expectation([(a, X)], ">").claim.args[1] is (a * mean(X) > 0)


def test_a_mean_is_linear():
    body = (X + x * Y) ** 2
    assert_sound(rules.linear_mean(body, [(t.ONE, X**2), (2 * x, X * Y), (x**2, Y**2)]))


def test_what_is_never_negative_and_has_mean_zero_is_zero():
    assert_sound(rules.null_mean(S))
    assert excludes(rules.null_mean(read("C - 1/3")), {})


def test_what_an_integrable_variable_dominates_is_integrable():
    assert_sound(rules.dominated(read("Z*Phi(Z)"), [(t.ONE, judging.Z)]))


def test_a_function_of_binomials_is_integrable():
    assert_sound(finitely_many_values(read("exp(S*T)")), points=5)


@pytest.mark.parametrize(
    "fact",
    [
        rules.expectation([(t.ONE, HEAVY)], ">"),
        rules.linear_mean(2 * HEAVY, [(t.num(2), HEAVY)]),
        rules.null_mean(HEAVY),
        rules.dominated(HEAVY, [(t.ONE, HEAVY)]),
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
        lambda: rules.expectation([(X, Y)], "<="),
        lambda: rules.expectation([(t.ONE, X)], "!="),
        lambda: rules.linear_mean(X * Y, [(X, Y)]),
        lambda: rules.null_mean(X > 0),
        lambda: rules.dominated(X * Y, [(X, Y)]),
        lambda: finitely_many_values(S + X),
        lambda: finitely_many_values(read("Sum(B(k), (k, 1, oo))")),
        lambda: binomial_mass(S, S + T),
        lambda: binomial_generating(S, X),
        lambda: binomial_moment(S, 0),
        lambda: binomial_order(S, T, S, False),
        lambda: normal_distribution(W, W),
        lambda: normal_generating(W, W),
        lambda: normal_moment(W, -1),
    ],
)
def test_a_random_coefficient_or_a_second_variable_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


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


@pytest.mark.parametrize("name", BINOMIAL_RULES)
def test_the_binomial_axioms_hold(name):
    assert_sound(BINOMIAL_RULES[name](S), points=60)


def test_both_binomials_are_valid_and_in_order():
    first, rest = binomial_order(S, T, a, True).claim.args
    assert first is own_condition(S)
    assert rest.args[0] is t.conjunction(own_condition(T), n <= m, p <= q)


@pytest.mark.parametrize("name", NORMAL_RULES)
def test_the_normal_axioms_hold(name):
    assert_sound(NORMAL_RULES[name](W), at=NORMALS)


@pytest.mark.parametrize(("table", "other"), [(BINOMIAL_RULES, W), (NORMAL_RULES, S)])
def test_the_axioms_of_one_law_refuse_another(table, other):
    for rule in table.values():
        for variable in (other, X, x):
            with pytest.raises(Refused, match="variable"):
                rule(variable)


def test_invalid_parameters_are_excluded():
    assert excludes(binomial_moment(S, 1), {n: 2, p: 2})
    assert excludes(binomial_support(S), {n: -1, p: 0})
    assert excludes(normal_deviation(W), {a: 0, b: -1})


def test_the_members_of_a_family_are_not_one_variable():
    total = summation(i, t.random_variable("coin", BINOMIAL, 1, t.HALF, i), 1, 2)
    with pytest.raises(Refused, match="family"):
        binomial_mass(total.args[0], total**2)
