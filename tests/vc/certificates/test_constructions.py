import random
import runpy
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from pacproof.checks import (
    CyclesObstruct,
    EmbeddingsShatter,
    FormsForest,
    MetricsShatter,
    lp_vc,
    metric_vc,
)
from pacproof.kernel import Refused
from pacproof.logic.term import conjunction
from pacproof.theories.finite.checks import run

ROOT = Path(__file__).parents[3]
failing_labelings = runpy.run_path(str(ROOT / "tests" / "plain_loop.py"))["failing_labelings"]
METRIC = runpy.run_path(str(ROOT / "theorems" / "theorem_2_1.py"))
LP = runpy.run_path(str(ROOT / "theorems" / "theorem_2_2.py"))
paths, ranks = METRIC["paths"], METRIC["distances"]


def metrics(distances, n, triplets=paths, elsewhere=None):
    return run(MetricsShatter(triplets, distances, elsewhere=lambda n: elsewhere or n + 1, N=[n]))


def embeddings(place, p, triplets=LP["stars"]):
    return run(EmbeddingsShatter(triplets, LP["unit_vectors"], place, sizes=[(5, 3)], p=[p]))


def one_triplet(*_):
    return [(0, 1, 2)]


def embedding(first, second, place, p=2, sizes=((3, 2),)):
    return EmbeddingsShatter(
        one_triplet, lambda *_: {1: first, 2: second}, place, sizes=sizes, p=[p]
    )


@pytest.mark.parametrize("n", range(3, 7))
def test_the_plain_loop_agrees_on_the_papers_construction(n):
    assert not list(failing_labelings(n, paths(n), ranks, n + 1))
    found = metrics(ranks, n)
    assert found.fact.claim is (metric_vc(n) >= (n - 1) * (n - 2) // 2)
    assert found.cases == 2 ** (n - 1) - 2


def test_the_plain_loop_agrees_on_random_constructions():
    rng, verdicts = random.Random(0), set()
    for _ in range(150):
        n, base = rng.randint(3, 5), rng.randint(-1, 6)

        @cache
        def distances(n, anchor, demands, base=base):
            rho = ranks(n, anchor, demands)
            return {y: base + d - n + (rng.random() < 0.03) for y, d in rho.items()}

        elsewhere = rng.randint(1, 9)
        failing = list(failing_labelings(n, paths(n), distances, elsewhere))
        found = metrics(distances, n, elsewhere=elsewhere)
        assert found.witness.data["labeling"] in failing if failing else found.fact
        verdicts.add(found.witness.text.splitlines()[-1][:12] if failing else "holds")
    assert {"holds", "the triangle", "a distance i"} < verdicts


def test_a_construction_that_is_wrong_at_one_labeling_is_caught_there():
    def distances(n, anchor, demands):
        rho = ranks(n, anchor, demands)
        return dict.fromkeys(rho, n) if demands == ((2, 3), (4, 3)) else rho

    found = metrics(distances, 5)
    assert found.fact is None
    assert found.witness.data["labeling"] == [0, 0, 0, 1, 0, 0]


def test_anchors_that_share_a_distance_are_refused():
    # Each anchor can be satisfied alone, but together they close a cycle.
    with pytest.raises(Refused, match="two anchors touch"):
        metrics(ranks, 3, lambda n: [(0, 1, 2), (1, 0, 2), (2, 0, 1)])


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


@pytest.mark.parametrize("given", [{1: 4.0, 2: 5.0}, {1: 4}, {0: 1, 1: 4, 2: 5}])
def test_floats_and_wrong_points_are_refused(given):
    with pytest.raises(Refused):
        metrics(lambda *_: given, 3)


@pytest.mark.parametrize("triplets", [[], [(0, 1, 3)], [(0, 1, 1)]])
def test_triplets_must_be_of_the_n_points(triplets):
    with pytest.raises(ValueError, match="at N = 3"):
        metrics(ranks, 3, lambda n: triplets)


def test_an_anchor_that_is_also_compared_is_refused():
    with pytest.raises(Refused, match="an anchor is a compared point"):
        embeddings(LP["corner"], 2, lambda n, d: [(3, 0, 1), (1, 0, 2)])


@pytest.mark.parametrize("p", ["1/2", 1, 2, 3])
def test_an_embedding_is_judged_as_floats_judge_it(p):
    rng, power, verdicts = random.Random(1), float(Fraction(p)), set()
    for _ in range(40):
        first = Fraction(rng.randint(-30, 130) * 2 + 1, 202)

        def place(n, d, anchor, demands, first=first):
            return [first, *LP["corner"](n, d, anchor, demands)[1:]]

        gaps = [
            abs(first - 1) ** power + b**power - abs(first) ** power - (1 - b) ** power
            for b in (0, 1)
        ]
        if min(map(abs, gaps)) > 1e-9:
            found = embeddings(place, p)
            assert (found.fact is not None) == (gaps[0] < 0 < gaps[1])
            verdicts.add(found.fact is not None)
    assert True in verdicts


@pytest.mark.parametrize("p", ["1/2", 2])
def test_a_tie_realises_neither_label(p):
    found = embeddings(lambda *given: [0, *LP["corner"](*given)[1:]], p)
    assert found.witness.data["p"] == str(p)
    assert found.witness.data["labeling"] == [0, 1, 0, 0]


@pytest.mark.parametrize("width", [1, 3])
def test_points_of_another_dimension_give_no_witness(width):
    with pytest.raises(Refused, match="coordinates"):
        run(embedding([0] * width, [1] * width, lambda *given: [given[-1][0][0] - 1] * width))


def test_a_plain_tie_away_from_the_origin_is_a_witness():
    assert run(embedding([0, 1], [2, 1], lambda *_: [1, 1], "1/2")).witness


def test_the_fact_names_the_range_alone():
    assert embeddings(LP["corner"], 3).fact.claim is (lp_vc(5, 3, 3) >= 4)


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
