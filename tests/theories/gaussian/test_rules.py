import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.theories.gaussian.rules import (
    normal_deviation,
    normal_distribution,
    normal_generating,
    normal_moment,
)
from pacproof.theories.gaussian.symbols import NORMAL
from tests.judging import S, W, X, a, assert_sound, b, excludes, x

POINTS = [{a: fmpq(-1, 2), b: fmpq(3, 2), x: fmpq(1, 3)}, {a: 1, b: -1, x: 2}]
RULES = {
    "distribution": lambda v: normal_distribution(v, x),
    "generating": lambda v: normal_generating(v, x),
    "odd moment": lambda v: normal_moment(v, 3),
    "even moment": lambda v: normal_moment(v, 6),
    "deviation": normal_deviation,
}


@pytest.mark.parametrize("name", RULES)
def test_the_normal_axioms_hold(name):
    assert_sound(RULES[name](W), at=POINTS)


def test_the_normal_axioms_refuse_another_law():
    for rule in RULES.values():
        for variable in (S, X, x):
            with pytest.raises(Refused, match="variable"):
                rule(variable)


def test_a_negative_deviation_is_excluded():
    assert excludes(normal_deviation(W), {a: 0, b: -1})


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: normal_distribution(W, W),
        lambda: normal_generating(W, W),
        lambda: normal_moment(W, -1),
    ],
)
def test_a_random_argument_or_a_negative_order_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


def test_the_deviation_is_positive_and_a_paper_writes_its_square():
    assert NORMAL.domain(a, b) is (b > 0)
    assert NORMAL.parameters[NORMAL.latex["Normal"].squared] == "sd"
