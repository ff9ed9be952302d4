from flint import arb

from pacproof.kernel.oracles.point import Point
from pacproof.theories.sums.evaluation import _trapezoid
from tests.judging import i


def test_a_long_sum_is_its_integral_only_up_to_an_error():
    assert _trapezoid(Point({}), i, i**2, 1, 100).contains(arb(338_350))
