from fractions import Fraction

import pytest

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.triplets import (
    Space,
    check_cycle,
    check_embedding,
    check_impossible,
    check_metric,
    check_shattered,
    count_points,
    embedding_query,
)

ONE = [(0, 1, 2)]
CYCLE = [(0, 1, 2), (2, 0, 1), (1, 2, 0)]


def table(near, far, other):
    return [[0, near, far], [near, 0, other], [far, other, 0]]


@pytest.mark.parametrize("rows", [table(1, 2, 2), table(1, 2, 9), None])
def test_one_table_does_not_realise_both_labels(rows):
    with pytest.raises(Refused):
        check_shattered(Space(), ONE, lambda labeling: rows)


@pytest.mark.parametrize(
    "rows", [table(2, 5, 2), table(2, 3, 6), table(2, 2, 2), table(0, 1, 1), table(1, 2, 4)]
)
def test_a_table_just_short_of_a_strict_metric_is_refused(rows):
    with pytest.raises(Refused):
        check_metric(rows, ONE, [1])


@pytest.mark.parametrize("triplet", [(0, 1, 2.5), (0, 1, 2, 2), (0, 1, -1)])
def test_a_triplet_is_three_numbered_points(triplet):
    with pytest.raises(Refused):
        count_points([triplet])


def test_a_point_compared_with_itself_makes_no_cycle():
    with pytest.raises(Refused):
        check_cycle([(0, 1, 1)], [1], [0])


@pytest.mark.parametrize("cycle", [[0, 1, -1], [0, 1, 3]])
def test_a_cycle_lists_positions_of_the_triplets(cycle):
    check_cycle(CYCLE, [1, 1, 1], [0, 1, 2])
    with pytest.raises(Refused):
        check_cycle(CYCLE, [1, 1, 1], cycle)


@pytest.mark.parametrize("space", [(Fraction(3, 2), 2), (0, 2), (2, 0)])
def test_a_space_has_a_whole_dimension_and_a_positive_power(space):
    with pytest.raises(Refused):
        Space(*space)


@pytest.mark.parametrize("space", [Space(1), Space(2, 1), Space(2, 2), Space(3, 2)], ids=str)
def test_a_labeling_that_has_an_embedding_is_not_called_impossible(space):
    with pytest.raises(Refused, match="exists"):
        check_impossible(space, CYCLE, [1, 1, 0])


def test_the_points_are_counted_up_to_the_largest():
    assert count_points([(0, 1, 2), (0, 1, 5)]) == 6


def test_every_label_is_zero_or_one():
    with pytest.raises(Refused, match="0 or a 1"):
        check_cycle(CYCLE, [1, 1, 2], [0, 1, 2])


def test_every_point_has_the_dimension_of_its_space():
    with pytest.raises(Refused, match="row"):
        check_embedding(Space(1), [[0, 0], [0, 1], [0, 2], [0]], ONE, [1])


@pytest.mark.parametrize("p", [1, 3])
def test_only_the_euclidean_plane_is_rotated(p):
    script, _, engine = embedding_query(Space(2, p), ONE, [1])
    placed = "(assert (= x2_1 0.5))(assert (= x1_0 x1_1 0.0))"
    assert solver.check(script + placed, engine, 100_000)[0] == "sat"
