import pytest

from pacproof.kernel import Refused
from pacproof.logic import term as t
from pacproof.theories.sums.rules import induction, reindex, short_sum, split, telescope, termwise
from pacproof.theories.sums.symbols import summation
from tests.kernel.judging import S, X, a, excludes, guessing, i, n, read

SERIES = read("Sum(2^-k, (k, 1, oo))")


def positive(_):
    return 1


@pytest.mark.parametrize(
    "total",
    [
        summation(i, i, 0, t.NEG_INF),
        read("Sum(k, (k, S, 9))"),
        read("Integral(X*u, (u, 0, 1))"),
    ],
)
def test_a_total_has_fixed_limits_in_order_and_an_integrand_that_is_not_random(total):
    with pytest.raises(Refused):
        termwise([(t.ONE, total)], "<=")
    with pytest.raises(Refused):
        split(total, t.ZERO)


def test_a_short_sum_has_fixed_limits():
    with pytest.raises(Refused):
        short_sum(read("Sum(P(C < k), (k, S, S))"))


def test_a_sum_over_all_integers_is_not_shifted_at_random():
    with pytest.raises(Refused):
        reindex(read("Sum(2^-k^2, (k, -oo, oo))"), 1, S)


@pytest.mark.parametrize(("lead", "symbol"), [(1, "<="), (1, ">="), (0, "==")])
def test_only_an_identity_for_the_first_series_makes_it_converge(lead, symbol):
    first = read("Sum(1/k, (k, 1, oo))")
    condition, _ = termwise([(t.num(lead), first), (t.ONE, SERIES)], symbol).claim.args
    assert t.converges(first) in t.conjuncts(condition)


@pytest.mark.parametrize(
    ("total", "symbol"),
    [("Integral(u, (u, 0, 1))", "=="), ("Sum(k, (k, -1, 1))", "!="), ("Sum(0, (k, -oo, 0))", "==")],
)
def test_only_an_order_on_a_sum_with_a_start_telescopes(total, symbol):
    with pytest.raises(Refused, match="sum"):
        telescope(read(total), symbol, t.ZERO, i, positive)


def test_a_series_telescopes_only_where_its_limit_is_the_guessed_one():
    fact = telescope(read("Sum(0, (k, 1, oo))"), "==", read("exp(-a*i)"), i, guessing({a: 1}))
    assert excludes(fact, {a: 0})


def test_induction_steps_upwards():
    assert excludes(induction(n <= 0, n, t.ZERO), {})


def test_every_term_must_telescope():
    assert excludes(telescope(read("Sum(k, (k, 1, 3))"), "==", i, i, positive), {})


def test_one_random_coefficient_is_enough_to_refuse():
    with pytest.raises(Refused, match="random"):
        termwise([(a, SERIES), (X, SERIES)], "<=")
