from fractions import Fraction
from itertools import permutations, product
from random import Random

import mpmath
import networkx as nx
import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.triplets import (
    Space,
    Unrealised,
    check_cycle,
    check_embedding,
    check_forest,
    check_impossible,
    check_metric,
    check_shattered,
    count_points,
    embedding_query,
)

TRIANGLE = [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
ONE = TRIANGLE[:1]
CYCLE = [(0, 1, 2), (2, 0, 1), (1, 2, 0)]


def accepts(check, *arguments):
    try:
        check(*arguments)
    except Refused:
        return False
    return True


def margin(points, triplet, p):
    a, y, z = (points[point] for point in triplet)
    return sum(abs(s - u) ** p - abs(s - t) ** p for s, t, u in zip(a, y, z, strict=True))


def table(near, far, other):
    return [[0, near, far], [near, 0, other], [far, other, 0]]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Space(0),
        lambda: Space(2, 0),
        lambda: Space(2, 0.5),
        lambda: check_forest([(0, 1, 1)]),
        lambda: check_forest([(0, 1, -1)]),
        lambda: check_cycle(TRIANGLE, [1, 1, 1], []),
        lambda: check_cycle(TRIANGLE, [1, 1], [0, 2, 1]),
        lambda: check_cycle(TRIANGLE, [1, 1, 1], [0, 2]),
        lambda: check_metric([[0, 1, 2], [2, 0, 1], [2, 1, 0]], ONE, [1]),
        lambda: check_metric([[1, 1, 2], [1, 0, 1], [2, 1, 0]], ONE, [1]),
        lambda: check_embedding(Space(1), [[0], [1.0], [2]], ONE, [1]),
        lambda: check_embedding(Space(1), [[0, 0], [0, 1], [0, 2]], ONE, [1]),
        lambda: check_embedding(Space(1), [[0], [1], [2]], ONE, [2]),
        lambda: check_embedding(Space(2, fmpq(1, 2)), [[0, 0], [2, 2], [8, 0]], ONE, [1]),
        lambda: check_impossible(Space(2, fmpq(1, 2)), TRIANGLE, [1, 1, 1]),
        lambda: check_impossible(Space(), TRIANGLE, [1, 1, 1]),
    ],
)
def test_a_misuse_is_refused(misuse):
    with pytest.raises(Refused):
        misuse()


@pytest.mark.parametrize("triplet", [(0, 1, 2.5), (0, 1, 2, 2), (0, 1, -1)])
def test_a_triplet_is_three_numbered_points(triplet):
    with pytest.raises(Refused):
        count_points([triplet])


def test_the_points_are_counted_up_to_the_largest():
    assert count_points([(0, 1, 2), (0, 1, 5)]) == 6


def test_every_label_is_zero_or_one():
    with pytest.raises(Refused, match="0 or a 1"):
        check_cycle(CYCLE, [1, 1, 2], [0, 1, 2])


def test_a_table_is_accepted_just_when_it_is_a_metric_with_the_label():
    for a, b, c in product(range(6), repeat=3):
        expected = 0 < a < b and c > 0 and 2 * max(a, b, c) <= a + b + c
        assert accepts(check_metric, [[0, a, b], [a, 0, c], [b, c, 0]], ONE, [1]) == expected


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


@pytest.mark.parametrize("p", [fmpq(1, 2), fmpq(1), fmpq(3, 2), fmpq(2), fmpq(3)], ids=str)
def test_embeddings_agree_with_mpmath(p):
    random = Random(0)
    for _ in range(200):
        points = [[random.randint(-4, 4) for _ in range(2)] for _ in range(3)]
        with mpmath.workdps(50):
            gain = margin(points, ONE[0], mpmath.mpf(int(p.p)) / int(p.q))
        assert accepts(check_embedding, Space(2, p), points, ONE, [1]) == (gain > 1e-30)
        assert accepts(check_embedding, Space(2, p), points, ONE, [0]) == (gain < -1e-30)


@pytest.mark.parametrize("space", [(Fraction(3, 2), 2), (0, 2), (2, 0)])
def test_a_space_has_a_whole_dimension_and_a_positive_power(space):
    with pytest.raises(Refused):
        Space(*space)


def test_every_point_has_the_dimension_of_its_space():
    with pytest.raises(Refused, match="row"):
        check_embedding(Space(1), [[0, 0], [0, 1], [0, 2], [0]], ONE, [1])


def test_forests_agree_with_networkx():
    random = Random(0)
    for _ in range(300):
        triplets = [tuple(random.sample(range(5), 3)) for _ in range(random.randint(1, 9))]
        graph = nx.MultiGraph([(frozenset((a, y)), frozenset((a, z))) for a, y, z in triplets])
        assert accepts(check_forest, triplets) == nx.is_forest(graph)


def test_a_triangle_has_a_cycle_under_just_two_labelings():
    for labeling in product((0, 1), repeat=3):
        found = any(accepts(check_cycle, TRIANGLE, labeling, c) for c in permutations(range(3)))
        assert found == (len(set(labeling)) == 1)


def test_a_point_compared_with_itself_makes_no_cycle():
    with pytest.raises(Refused):
        check_cycle([(0, 1, 1)], [1], [0])


@pytest.mark.parametrize("cycle", [[0, 1, -1], [0, 1, 3]])
def test_a_cycle_lists_positions_of_the_triplets(cycle):
    check_cycle(CYCLE, [1, 1, 1], [0, 1, 2])
    with pytest.raises(Refused):
        check_cycle(CYCLE, [1, 1, 1], cycle)


@pytest.mark.parametrize(("dim", "p"), [(1, 2), (2, 1), (2, 2), (3, 1), (2, 3)])
def test_what_some_points_realise_is_never_impossible(dim, p):
    random = Random(0)
    assert accepts(check_impossible, Space(dim, p), TRIANGLE, [1, 1, 1])
    size = 4 if dim == 1 or p == 1 else 3
    for _ in range(10):
        points = [[random.randint(-99, 99) for _ in range(dim)] for _ in range(size)]
        triplets = [t for t in permutations(range(size), 3) if margin(points, t, p) > 0]
        random.shuffle(triplets)
        assert not accepts(check_impossible, Space(dim, p), triplets, [1] * len(triplets), 100_000)


@pytest.mark.parametrize("space", [Space(1), Space(2, 1), Space(2, 2), Space(3, 2)], ids=str)
def test_a_labeling_that_has_an_embedding_is_not_called_impossible(space):
    with pytest.raises(Refused, match="exists"):
        check_impossible(space, CYCLE, [1, 1, 0])


@pytest.mark.parametrize("p", [1, 3])
def test_only_the_euclidean_plane_is_rotated(p):
    script, _, engine = embedding_query(Space(2, p), ONE, [1])
    placed = "(assert (= x2_1 0.5))(assert (= x1_0 x1_1 0.0))"
    assert solver.check(script + placed, engine, 100_000)[0] == "sat"


def test_shattering_names_the_labeling_at_which_a_construction_fails():
    def construction(labeling):
        return [[0], [2 - labeling[0]], [1 + labeling[0]]]

    assert check_shattered(Space(1), ONE, construction) == 2
    with pytest.raises(Unrealised) as error:
        check_shattered(Space(1), ONE, lambda _: construction((0,)))
    assert error.value.labeling == (1,)
