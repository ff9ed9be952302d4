from fractions import Fraction

import pytest

from pacproof.vc.certificates.set_systems import (
    ClassError,
    SetSystem,
    natarajan_dimension,
    rational,
)

SINGLE = SetSystem([1, 2], [[1]])


@pytest.mark.parametrize(
    ("function", "args"),
    [
        (rational, [0.1]),
        (rational, [True]),
        (rational, ["pi"]),
        (SetSystem, [[1, 1], [[1]]]),
        (SetSystem, [[], [[]]]),
        (SetSystem, [[1], []]),
        (SetSystem, [[1], [[2]]]),
        (SetSystem, [[0, 1], [{0: 1, 1: 0}]]),
        (SetSystem, [[0, 1, 2], [[0, 1, 1]]]),
        (natarajan_dimension, [[{0: 1}, {0: 2}]]),
        (SINGLE.growth, [-1]),
        (SINGLE.growth, [2.5]),
        (SINGLE.union, [SetSystem([1], [[1]])]),
        (SINGLE.discrepancy, [[]]),
        (SINGLE.discrepancy, [[1], {1: "1/2"}]),
        (SINGLE.discrepancy, [[1], {1: "3/2", 2: "-1/2"}]),
        (natarajan_dimension, [["a", "bc"]]),
    ],
)
def test_what_is_not_a_class_a_count_or_a_distribution_is_refused(function, args):
    with pytest.raises(ClassError):
        function(*args)


def test_classes_are_equal_only_with_the_same_points_and_members():
    assert SetSystem([2, 1], [[1]]) == SINGLE
    assert SetSystem([1, 2], [[2]]) != SINGLE != SetSystem([1], [[1]])


def test_a_sample_is_good_up_to_its_discrepancy():
    assert SINGLE.discrepancy([2], {1: 1}) == 1
    verdicts = [SINGLE.is_alpha_sample([1], alpha) for alpha in ("1/3", Fraction(1, 2), 1)]
    assert verdicts == [False, True, True]
