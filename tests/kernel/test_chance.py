from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import term as t
from pacproof.logic.domain import domain
from pacproof.theories.probability.symbols import mean, probability, surely
from tests.kernel import judging
from tests.kernel.judging import S, X, Y, a, b, draw, encloses, n, p, read, sample_space, x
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


@pytest.mark.parametrize("event", ["S >= 700", "S < 100", "abs(S - 600) <= 10", "S == 1500"])
def test_large_binomial_tails_are_enclosed_tightly(event):
    values, term = {n: fmpq(2000), p: fmpq(3, 10)}, probability(read(event))
    value = Point(values).number(term)
    assert encloses(value, Oracle(values, digits=60).value(term))
    assert value.rel_accuracy_bits() > 40


@pytest.mark.parametrize("trials", [0, 1, 5, 33, 70])
@pytest.mark.parametrize("chance", [Fraction(k, 16) for k in (0, 1, 8, 15, 16)], ids=str)
@pytest.mark.parametrize("kind", [fmpq, arb])
def test_each_run_of_outcomes_has_its_mass(trials, chance, kind):
    cuts = sorted({-1, 0, 1, 2, trials // 2, trials - 32, trials - 1, trials, trials + 1})
    masses = [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]
    point = Point({n: fmpq(trials), p: kind(fmpq(chance.numerator, chance.denominator))})
    for lo, hi in product(cuts[::2], cuts[1::2]):
        truth = sum((mass for k, mass in enumerate(masses) if lo <= k <= hi), Fraction(0))
        assert encloses(point.number(probability(t.conjunction(lo <= S, hi >= S))), truth)
    for cut in cuts:
        truth = sum((mass for k, mass in enumerate(masses) if k >= cut), Fraction(0))
        assert encloses(point.number(probability(t.relation(S, ">=", cut))), truth)
        assert encloses(point.number(probability(t.relation(cut, ">", S))), 1 - truth)
    assert encloses(point.number(mean(S)), trials * chance)


@pytest.mark.parametrize(
    "text", ["P(Z > 1)", "P(Z^2 <= 2)", "P(exp(Z) > 3 or Z < -2)", "Mean(abs(Z))", "Mean(Phi(Z))"]
)
def test_normal_probabilities_and_means_are_enclosed(text):
    value = Point({}).number(read(text))
    assert encloses(value, Oracle().value(read(text)), 1e-12)
    assert value.rad() < 1e-6


def test_an_exception_too_small_to_see_is_not_ruled_out():
    with suppress(Unsure):
        assert not Point({}).truth(surely(read("Z^2 > 10^-60")))


def test_an_event_that_is_undefined_on_a_sliver_has_no_probability():
    with pytest.raises((Unsure, Undefined)):
        Point({}).number(read("P(log(Z^2 - 10^-60) > 0)"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("P(W > 2)", "Phi(-1/3)"),
        ("P(Z < -1/3)", "Phi(-1/3)"),
        ("P(Z^2 > 2)", "2*Phi(-sqrt(2))"),
        ("Mean(W^2)", "10"),
        ("Mean(2*(C + Z + 1))", "8/3"),
    ],
)
def test_a_normal_probability_or_mean_has_its_known_value(text, value):
    found = Point({a: fmpq(1), b: fmpq(3)}).number(read(text))
    assert encloses(found, Oracle(digits=60).value(read(value)))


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


def test_a_chance_that_may_be_zero_decides_nothing():
    with pytest.raises(Unsure):
        Point({n: fmpq(2), p: abs(arb(0, 1e-20))}).number(read("P(S > 0)"))


@pytest.mark.parametrize("text", ["integrable(1/C)", "integrable(B(-1))"])
def test_what_is_undefined_is_not_integrable_either(text):
    assert not Oracle(total=True).value(domain(read(text)))
    with pytest.raises(Undefined):
        Point({}).truth(read(text))
