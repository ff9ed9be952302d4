from random import Random

import pytest
from flint import arb, fmpq

from pacproof.kernel.oracles.interval import Undefined, Unsure
from pacproof.kernel.oracles.point import Point, World
from pacproof.logic import term as t
from pacproof.logic.domain import domain
from pacproof.theories.elementary.symbols import PI
from tests.kernel.judging import draw, encloses, n, random_claim, random_number, read, x, y
from tests.oracle import Oracle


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


def test_an_index_does_not_see_a_variable_of_its_own_name():
    namesake = t.variable("i'", "int")
    assert Point({namesake: fmpq(7)}).number(read("Sum(k, (k, 1, 3))") + namesake) == 13


def test_an_unspecified_quantity_has_one_value_for_each_argument():
    point = Point({x: fmpq(1)}, World({read("f(1)"): fmpq(5)}))
    assert point.number(read("f(x) + f(2 - x)")) == 10
    with pytest.raises(Unsure):
        point.number(read("f(2*x)"))
