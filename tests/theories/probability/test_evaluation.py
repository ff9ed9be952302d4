from contextlib import suppress
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import term as t
from pacproof.logic.domain import domain
from pacproof.logic.term import HALF, ONE, conjunction, indicator, num, random_variable
from pacproof.theories.binomial.symbols import BINOMIAL
from pacproof.theories.calculus.symbols import integral
from pacproof.theories.elementary.symbols import absolute
from pacproof.theories.probability.spaces import weights
from pacproof.theories.probability.symbols import covariance, mean, probability, surely, variance
from tests import judging
from tests.judging import S, X, Y, a, b, draw, encloses, n, p, read, sample_space, x
from tests.oracle import Oracle

SPACE = ((fmpq(1, 2), {X: fmpq(0)}), (fmpq(1, 2), {X: fmpq(2)}))


@pytest.mark.parametrize("leaves", [[S, x], [X, Y], [X, S], [read("g(S)"), S, mean(S)]], ids=str)
def test_means_probabilities_and_sure_claims_agree_with_the_oracle(leaves):
    rng, answered = Random(0), 0
    for _ in range(300):
        body, event = judging.random_number(rng, leaves, 2), judging.random_claim(rng, leaves, 2)
        term = rng.choice([mean(body), probability(event), t.indicator(surely(event))])
        values, space = draw(rng, [x, n, p]), sample_space(rng)
        try:
            value = Point(values, World(outcomes=space)).number(term)
        except Undefined:
            assert Oracle(values, space).status(term > 0) is None, term
        except Unsure:
            continue
        else:
            answered += 1
            assert encloses(value, Oracle(values, space).value(term)), term
    assert answered > 50


@pytest.mark.parametrize(
    "text",
    ["P(C > 0 and B(1) > 0)", "Mean(C*Z)", "Mean(X*C)", "Mean(Y)", "Var(Sum(B(k), (k, 1, 2)))"],
)
def test_nothing_is_taken_to_be_independent(text):
    with pytest.raises(Unsure):
        Point({}, World(outcomes=SPACE)).number(read(text))


def test_listed_and_unlisted_variables_add_up():
    assert Point({}, World(outcomes=SPACE)).number(read("Mean(X + 3*C)")) == 2


@pytest.mark.parametrize("space", [(), SPACE])
def test_an_invalid_variable_is_undefined_only_where_it_is_reached(space):
    point = Point({n: fmpq(1), p: fmpq(2)}, World(outcomes=space))
    with pytest.raises(Undefined):
        point.number(read("P(S > 0)"))
    try:
        assert point.number(read("P(p <= 1 and S > 0)")) == 0
    except Unsure:
        assert not space


@pytest.mark.parametrize("event", ["b < 0 and W > 0", "b < 0 and S > 0", "b < 0 and S >= 0"])
def test_an_invalid_variable_behind_an_open_guard_has_no_probability(event):
    point = Point({a: fmpq(0), b: fmpq(-1), n: fmpq(-1), p: fmpq(1, 2)})
    with pytest.raises((Unsure, Undefined)):
        point.number(probability(read(event)))


def test_an_undefined_parameter_behind_a_closed_guard_is_not_reached():
    with suppress(Unsure):
        assert Point({a: fmpq(0)}).number(read("P(a != 0 and B(floor(1/a)) > 0)")) == 0


def test_an_outcome_of_probability_zero_is_not_reached():
    assert Point({n: fmpq(2), p: fmpq(1)}).number(read("Mean(1/S)")) == fmpq(1, 2)


@pytest.mark.parametrize("text", ["integrable(1/C)", "integrable(B(-1))"])
def test_what_is_undefined_is_not_integrable_either(text):
    assert not Oracle(total=True).value(domain(read(text)))
    with pytest.raises(Undefined):
        Point({}).truth(read(text))


def test_a_variable_with_an_undefined_parameter_has_no_probabilities():
    with pytest.raises(Undefined):
        Point({}).number(probability(random_variable("U", BINOMIAL, 1, HALF, ONE / 0) > 0))


def test_a_mean_under_an_integral_is_taken_outcome_by_outcome():
    point = Point({}, World(outcomes=SPACE))
    area = integral(x, mean(indicator(conjunction(X > 1, x >= 0))), 0, 1)
    assert point.truth(absolute(area - HALF) < num(1, 10))
    guarded = integral(x, mean(indicator(conjunction(X > 0, x < 1 / X))), 0, 1)
    with suppress(Unsure):
        point.number(guarded)


def test_variance_and_covariance_are_taken_about_the_mean():
    point = Point({}, World(outcomes=SPACE))
    assert [point.number(term) for term in (variance(X), covariance(X + 1, 3 * X))] == [1, 3]
    assert covariance(X, Y) is mean((X - mean(X)) * (Y - mean(Y)))


def test_a_space_that_lists_nothing_has_one_certain_outcome():
    assert weights(Point({})) == [1]
