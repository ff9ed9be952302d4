"""Each operation on wide balls, where an answer has to hold for every member."""

from functools import cache
from itertools import product

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, possible_signs
from pacproof.logic import term as t
from pacproof.logic.binding import forall
from tests.kernel.judging import encloses, read, x, y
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


def test_what_cannot_be_evaluated_is_not_called_false():
    with pytest.raises(Unsure):
        Point({}).truth(forall(y, y**2 >= 0))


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


@pytest.mark.parametrize("ball", BALLS, ids=str)
def test_a_ball_may_have_the_sign_of_each_member(ball):
    assert {(v > 0) - (v < 0) for v in NUMBERS if ball.contains(arb(v))} <= possible_signs(ball)
