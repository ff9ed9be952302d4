import random
import runpy
from itertools import combinations, permutations
from pathlib import Path

from pacproof.checks import CyclesObstruct, FormsForest, LabelsDetermine, metric_vc
from pacproof.logic.term import TRUE
from pacproof.theories.finite.checks import run

THEOREM = Path(__file__).parents[3] / "theorems" / "theorem_3_1.py"
find = runpy.run_path(str(THEOREM))["cyclic_labeling"]
EVERY = [(a, y, z) for a, y, z in permutations(range(4), 3) if y < z]
ORDERS = [
    dict(zip(map(frozenset, combinations(range(4), 2)), order, strict=True))
    for order in permutations(range(6))
]


def labelings(triplets):
    return {
        tuple(rho[frozenset((a, y))] < rho[frozenset((a, z))] for a, y, z in triplets)
        for rho in ORDERS
    }


def test_cycles_bound_vc_from_above():
    found = run(CyclesObstruct(find, size=lambda n: 6, N=[4]))
    assert found.cases == 924
    assert found.fact.claim is (metric_vc(4) <= 5)


def test_one_anchor_says_nothing_of_vc():
    assert run(CyclesObstruct(find, size=lambda n: 3, N=[4], one_anchor=True)).fact.claim is TRUE


def test_a_size_that_is_too_small_fails_at_a_shattered_set():
    found = run(CyclesObstruct(find, size=lambda n: 5, N=[4]))
    assert len(labelings(found.witness.data["triplets"])) == 2**5


def test_a_labeling_that_breaks_its_cycle_is_caught():
    def broken(triplets):
        labeling, cycle = find(triplets)
        return [1] * len(labeling), cycle

    assert run(CyclesObstruct(broken, size=lambda n: 3, N=[3])).witness.data["labeling"] == [1] * 3


def test_forests_and_determining_sets_agree_with_all_orders():
    rng, everything = random.Random(0), len(labelings(EVERY))
    for size in [*range(1, 13), 4, 5, 5, 5]:
        triplets = rng.sample(EVERY, size)
        count = len(labelings(triplets))
        forest = run(FormsForest(lambda n, s=triplets: s, N=[4]))
        determines = run(LabelsDetermine(lambda n, s=triplets: s, N=[4]))
        assert (forest.fact is not None) == (count == 2**size)
        assert (determines.fact is not None) == (count == everything)
