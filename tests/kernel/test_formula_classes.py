"""The kernel confirms answers about classes with parameters, and refuses wrong ones."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pacproof.kernel import Refused, suppose
from pacproof.vc.certificates.formula_classes import (
    ClassShattering,
    confirm_answer,
    labelings,
    read_class,
)
from pacproof.vc.search.parameters import propose

INTERVALS = read_class("a <= x <= b", "x", "a, b")
PLANES = read_class("a*x + b*y + c >= 0", "x, y", "a, b, c")


@pytest.mark.parametrize("seed", range(20))
def test_three_points_are_shattered_unless_collinear(seed):
    draw = random.Random(seed).randint
    points = tuple((Fraction(draw(0, 2)), Fraction(draw(0, 2), 3)) for _ in range(3))
    (a, b), (c, d), (e, f) = points
    answer = confirm_answer(PLANES, points, propose(PLANES, points))
    assert answer.shattered == ((c - a) * (f - b) != (d - b) * (e - a))


def test_wrong_or_missing_parameters_are_refused():
    answer, _ = propose(INTERVALS, 2)
    swapped = {**answer.parameters, (0, 1): answer.parameters[1, 0]}
    for parameters in (swapped, {}):
        with pytest.raises(Refused, match="not realised"):
            confirm_answer(INTERVALS, 2, (replace(answer, parameters=parameters), None))
    with pytest.raises(Refused, match="as many points"):
        confirm_answer(INTERVALS, 3, (answer, None))
    with pytest.raises(Refused, match="not realised"):
        confirm_answer(read_class("a <= x <= b", "x", "a, b", "a > 9"), 2, (answer, None))


def test_a_proof_of_something_else_is_refused():
    for proposal in (propose(INTERVALS, 3), (ClassShattering(False), None)):
        with pytest.raises(Refused, match="something else"):
            confirm_answer(INTERVALS, 2, proposal)
    supposed = suppose(INTERVALS.never_all(INTERVALS.any_points(2), labelings(2)))
    with pytest.raises(Refused, match="assumes"):
        confirm_answer(INTERVALS, 2, (ClassShattering(False), supposed))


def test_one_unshattered_set_says_nothing_of_the_others():
    line = tuple((Fraction(i), Fraction(i)) for i in range(3))
    with pytest.raises(Refused):
        confirm_answer(PLANES, 3, propose(PLANES, line))
