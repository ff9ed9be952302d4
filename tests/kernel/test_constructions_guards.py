from fractions import Fraction

import pytest

from pacproof.checks import (
    CyclesObstruct,
    EmbeddingsShatter,
    FormsForest,
    MetricsShatter,
    metric_vc,
)
from pacproof.kernel import Refused
from pacproof.logic.term import conjunction
from pacproof.theories.finite.checks import run


def one_triplet(*_):
    return [(0, 1, 2)]


def embedding(first, second, place, p=2, sizes=((3, 2),)):
    return EmbeddingsShatter(
        one_triplet, lambda *_: {1: first, 2: second}, place, sizes=sizes, p=[p]
    )


@pytest.mark.parametrize(
    ("near", "far", "elsewhere", "holds"),
    [
        (1, 2, 1, True),
        (1, 2, 3, True),
        (Fraction(1, 4), Fraction(1, 2), Fraction(1, 2), True),
        (1, 2, Fraction(7, 2), False),
        (1, 2, Fraction(1, 2), False),
        (2, 5, 2, False),
        (1, 1, 1, False),
        (0, 1, 1, False),
        (1, 2, 0, False),
    ],
)
def test_distances_must_be_positive_unequal_and_fit_a_triangle(near, far, elsewhere, holds):
    def distances(n, anchor, demands):
        return dict(zip(demands[0], (near, far), strict=True))

    found = run(MetricsShatter(one_triplet, distances, elsewhere=lambda n: elsewhere, N=[3]))
    assert (found.fact is not None) == holds
    assert holds or ("not positive" in found.witness.text) == (0 in (near, elsewhere))


def test_distances_that_may_be_equal_give_no_witness():
    with pytest.raises(Refused, match="may be equal"):
        run(embedding([8, 0], [2, 2], lambda *_: [0, 0], "1/2"))


@pytest.mark.parametrize("width", [1, 3])
def test_points_of_another_dimension_give_no_witness(width):
    with pytest.raises(Refused, match="coordinates"):
        run(embedding([0] * width, [1] * width, lambda *given: [given[-1][0][0] - 1] * width))


@pytest.mark.parametrize("sizes", [[], [2], [3, 1], [3.0], 3])
def test_a_range_lists_whole_numbers_of_points(sizes):
    with pytest.raises(ValueError, match="N lists"):
        FormsForest(one_triplet, N=sizes)


@pytest.mark.parametrize("size", [0, 2.5])
def test_a_set_of_triplets_has_a_positive_size(size):
    with pytest.raises(ValueError, match="positive integer"):
        CyclesObstruct(lambda triplets: None, size=lambda n: size, N=[3])


@pytest.mark.parametrize(
    ("sizes", "text"),
    [([3], "N = 3"), ([3, 5], "N = 3, 5"), ([3, 4, 6], "N = 3, 4, 6"), ([4, 5, 6], "4 <= N <= 6")],
)
def test_a_range_names_no_size_that_was_skipped(sizes, text):
    check = FormsForest(one_triplet, N=sizes)
    assert check.range == text
    assert run(check).fact.claim is conjunction(*(metric_vc(n) >= 1 for n in sizes))


@pytest.mark.parametrize(
    ("sizes", "text"),
    [
        ([(3, 2), (4, 2), (4, 3)], "2 <= d < N <= 4"),
        ([(3, 2), (4, 3)], "d = 2 with N = 3; d = 3 with N = 4"),
        ([(4, 3)], "d = 3 with N = 4"),
    ],
)
def test_a_range_names_no_dimension_that_was_skipped(sizes, text):
    assert embedding([], [], None, sizes=sizes).range == f"{text} and p = 2"


def test_a_plain_tie_away_from_the_origin_is_a_witness():
    assert run(embedding([0, 1], [2, 1], lambda *_: [1, 1], "1/2")).witness
