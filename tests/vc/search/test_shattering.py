import multiprocessing
import time
from itertools import combinations, pairwise, permutations, product
from random import Random

import pytest

from pacproof.kernel import Refused
from pacproof.shatter import shatter
from pacproof.vc.search import labelings, shattering

FIVE = ["abc", "acd", "bad", "cbd", "dbc"]


def test_metric_answers_agree_with_trying_every_order_of_the_distances():
    random, pairs = Random(0), list(map(frozenset, combinations(range(4), 2)))
    orders = [dict(zip(pairs, ranks, strict=True)) for ranks in permutations(range(6))]
    for _ in range(60):
        triplets = [random.sample(range(4), 3) for _ in range(random.randint(1, 6))]
        seen = {
            tuple(int(d[frozenset((a, y))] < d[frozenset((a, z))]) for a, y, z in triplets)
            for d in orders
        }
        answer = shatter(triplets)
        assert answer.shattered == (len(seen) == 2 ** len(triplets))
        assert answer.labeling not in seen
        for labeling in product((0, 1), repeat=len(triplets)):
            assert (answer.realisation(labeling) is not None) == (labeling in seen)


@pytest.mark.parametrize("p", [1, 2, 3, "1/2"])
def test_the_plane_shatters_five_triplets_on_four_points(p):
    answer = shatter(FIVE, 2, p, timeout=60)
    assert (answer.shattered, len(answer.embeddings)) == (True, 32)


def test_the_line_does_not():
    answer = shatter(FIVE, 1, timeout=60)
    assert (answer.shattered, answer.method) == (False, "z3")
    for x in product(range(9), repeat=4):
        margins = [abs(x[a] - x[z]) - abs(x[a] - x[y]) for a, y, z in answer.triplets]
        assert not all(margins[i] * (2 * answer.labeling[i] - 1) > 0 for i in answer.core)


def test_a_clash_is_found_among_too_many_triplets_to_enumerate():
    answer = shatter([*((i, -i, i + 0.5) for i in range(1, 300)), *FIVE], 1, timeout=60)
    assert answer.shattered is False
    assert min(answer.core) >= 299


def test_a_long_cycle_needs_no_recursion():
    path = [(0, y, z) for y, z in pairwise(range(1, 5002))]
    assert shatter(path).shattered
    assert len(shatter([*path, (0, 1, 5001)]).core) == 5001


def test_a_search_that_lies_is_caught(monkeypatch):
    monkeypatch.setattr(shattering, "find_cycle", lambda triplets: None)
    with pytest.raises(Refused, match="closes a cycle"):
        shatter(["abc", "acb"])


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_worker_that_hangs_is_ended_and_the_answer_is_unknown(monkeypatch):
    before = set(multiprocessing.active_children())
    monkeypatch.setattr(labelings, "find_embedding", lambda *_, **__: time.sleep(600))
    answer = shatter(FIVE, 2, timeout=0.1)
    assert answer.shattered is None
    assert set(multiprocessing.active_children()) <= before
    with pytest.raises(ValueError, match="undecided"):
        bool(answer)


def test_the_plane_shatters_as_many_triplets_on_five_points_as_any_metric():
    answer = shatter(["014", "213", "314", "032", "234", "102", "043", "142", "312"], 2, timeout=60)
    assert answer.shattered
    for labeling in product((0, 1), repeat=9):
        x = answer.realisation(labeling)
        for (a, y, z), label in zip(answer.triplets, labeling, strict=True):
            gain = sum((x[a][i] - x[z][i]) ** 2 - (x[a][i] - x[y][i]) ** 2 for i in (0, 1))
            assert gain > 0 if label else gain < 0
