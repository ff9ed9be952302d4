import pytest

from pacproof.kernel import Refused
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
from pacproof.theories.probability.symbols import mean
from pacproof.theories.sums.symbols import summation
from tests.judging import S, T, W, X, a, assert_sound, excludes, i, m, n, p, q, read, x

RULES = {
    "support": binomial_support,
    "mass": lambda v: binomial_mass(v, v**2 * mean(v) + x),
    "generating": lambda v: binomial_generating(v, x),
    "first moment": lambda v: binomial_moment(v, 1),
    "third moment": lambda v: binomial_moment(v, 3),
    "order": lambda v: binomial_order(v, T, x, False),
    "strict order": lambda v: binomial_order(T, v, x, True),
}


@pytest.mark.parametrize("name", RULES)
def test_the_binomial_axioms_hold(name):
    assert_sound(RULES[name](S), points=60)


def test_both_binomials_are_valid_and_in_order():
    first, rest = binomial_order(S, T, a, True).claim.args
    assert first is own_condition(S)
    assert rest.args[0] is t.conjunction(own_condition(T), n <= m, p <= q)


def test_the_binomial_axioms_refuse_another_law():
    for rule in RULES.values():
        for variable in (W, X, x):
            with pytest.raises(Refused, match="variable"):
                rule(variable)


def test_invalid_parameters_are_excluded():
    assert excludes(binomial_moment(S, 1), {n: 2, p: 2})
    assert excludes(binomial_support(S), {n: -1, p: 0})


def test_a_function_of_binomials_is_integrable():
    assert_sound(finitely_many_values(read("exp(S*T)")), points=5)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: finitely_many_values(S + X),
        lambda: finitely_many_values(read("Sum(B(k), (k, 1, oo))")),
        lambda: finitely_many_values(read("S + Sum(B(k), (k, 1, oo))")),
        lambda: binomial_mass(S, S + T),
        lambda: binomial_generating(S, X),
        lambda: binomial_moment(S, 0),
        lambda: binomial_order(S, T, S, False),
    ],
)
def test_a_random_coefficient_or_a_second_variable_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


def test_the_members_of_a_family_are_not_one_variable():
    total = summation(i, t.random_variable("coin", BINOMIAL, 1, t.HALF, i), 1, 2)
    with pytest.raises(Refused, match="family"):
        binomial_mass(total.args[0], total**2)
