from functools import cache
from itertools import product
from random import Random

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World, possible_signs
from pacproof.logic import term as t
from pacproof.logic.binding import forall
from pacproof.logic.domain import between, domain
from pacproof.logic.term import ONE, implies, num
from pacproof.theories.elementary.symbols import PI
from tests.judging import draw, encloses, n, random_claim, random_number, read, x, y
from tests.oracle import NoValue, Oracle

NUMBERS = [fmpq(k, 4) for k in (-12, -8, -6, -4, -2, -1, 0, 1, 2, 4, 6, 8, 12)]
UP_TO_ONE = arb(0, 1).nonnegative_part()
BALLS = [UP_TO_ONE, -UP_TO_ONE, arb(0), *(arb(k / 2, 0.3) for k in range(-3, 4)), arb(1, 2.1)]
MEMBERS = [
    *((number, [number]) for number in NUMBERS),
    *((ball, [v for v in NUMBERS if ball.contains(arb(v))]) for ball in BALLS),
]
FUNCTIONS = ["x^y", "x*y", "min(x, y)", "max(x, y)", "binomial(x, y)", "factorial(x)", "log(x)"]
FUNCTIONS += ["exp(x)", "abs(x)", "floor(x)", "Phi(x)"]
COMPARISONS = {f"x {symbol} 0": t.indicator(t.relation(x, symbol, 0)) for symbol in t.SIGNS}


def test_a_value_is_enclosed_and_only_what_has_none_is_undefined():
    rng, answered, undefined = Random(0), 0, 0
    for _ in range(1500):
        term, values = random_number(rng, [x, y, n, PI], 3), draw(rng, [x, y, n])
        try:
            value = Point(values).number(term)
        except Undefined:
            undefined += 1
            assert Oracle(values).status(term > 0) is None, term
        except Unsure:
            continue
        else:
            answered += 1
            assert encloses(value, Oracle(values).value(term)), term
    assert answered > 700
    assert undefined > 200


@pytest.mark.parametrize("text", [*FUNCTIONS, *COMPARISONS])
def test_a_value_at_a_ball_is_right_for_all_its_members(text):
    term = COMPARISONS[text] if text in COMPARISONS else read(text)
    variables = t.ordered(term.free)

    @cache
    def truth(values):
        try:
            return Oracle(dict(zip(variables, values, strict=True)), digits=60).value(term)
        except NoValue:
            return None

    for chosen in product(MEMBERS, repeat=len(variables)):
        given, members = zip(*chosen, strict=True)
        values = {truth(point) for point in product(*members)}
        try:
            found = Point(dict(zip(variables, given, strict=True))).number(term)
        except Undefined:
            assert values == {None}, given
        except Unsure:
            continue
        else:
            assert None not in values, given
            assert all(encloses(found, value) for value in values), given


@pytest.mark.parametrize(
    "text",
    [
        "factorial(1000)",
        "binomial(10^4, 4000)",
        "binomial(2^70, 3)",
        "(-3)^5001",
        "(-3)^5000",
        "(-1)^(10^9 + 1)",
        "(-1)^(10^9)",
    ],
)
def test_a_number_that_is_long_is_still_enclosed(text):
    assert encloses(Point({}).number(read(text)), Oracle(digits=60).value(read(text)))


def test_truth_and_the_domain_condition_agree_with_the_oracle():
    rng = Random(1)
    for _ in range(700):
        claim, values = random_claim(rng, [x, y, n], 3), draw(rng, [x, y, n])
        expected = Oracle(values).status(claim)
        assert Oracle(values, total=True).value(domain(claim)) is (expected is not None), claim
        try:
            assert Point(values).truth(claim) is expected, claim
        except Undefined:
            assert expected is None, claim
        except Unsure:
            continue


@pytest.mark.parametrize(
    "text", ["0*log(0)", "log(-1)^0", "0^-1", "(-8)^(1/3)", "(-1)^pi", "max(1, 1/0)", "1^(1/0)"]
)
def test_no_operation_swallows_an_undefined_part(text):
    with pytest.raises(Undefined):
        Point({}).number(read(text))


def test_what_cannot_be_evaluated_is_not_called_false():
    with pytest.raises(Unsure):
        Point({}).truth(forall(y, y**2 >= 0))


@pytest.mark.parametrize(
    "claim",
    [
        "x == 0",
        "x != 0",
        "x < 0",
        "x >= 0",
        "1/x > 0",
        "log(x) < 0",
        "sqrt(x) >= 0",
        "0^x >= 0",
        "floor(x) == 0",
        "factorial(x) > 0",
        "(-1)^x != 0",
    ],
)
def test_a_ball_around_zero_decides_nothing(claim):
    with pytest.raises(Unsure):
        Point({x: arb(0, 1e-20)}).truth(read(claim))


@pytest.mark.parametrize("ball", BALLS, ids=str)
def test_a_ball_may_have_the_sign_of_each_member(ball):
    assert {(v > 0) - (v < 0) for v in NUMBERS if ball.contains(arb(v))} <= possible_signs(ball)


def test_an_index_does_not_see_a_variable_of_its_own_name():
    namesake = t.variable("i'", "int")
    assert Point({namesake: fmpq(7)}).number(read("Sum(k, (k, 1, 3))") + namesake) == 13


def test_an_unspecified_quantity_has_one_value_for_each_argument():
    point = Point({x: fmpq(1)}, World({read("f(1)"): fmpq(5)}))
    assert point.number(read("f(x) + f(2 - x)")) == 10
    with pytest.raises(Unsure):
        point.number(read("f(2*x)"))


def test_a_general_claim_is_evaluated_from_a_negative_lower_limit():
    assert not Point({}).truth(forall(n, implies(between(num(-2), n, ONE), n > -2)))
