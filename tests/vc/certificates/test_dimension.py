from itertools import combinations, permutations, product
from random import Random

import pytest
from flint import fmpq

from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver
from pacproof.vc.certificates.dimension import (
    _same_chamber,
    all_triplets,
    chained,
    line_chambers,
    pair_bound,
)


def labels(x, triplets):
    return tuple(int(abs(x[a] - x[y]) < abs(x[a] - x[z])) for a, y, z in triplets)


@pytest.mark.parametrize("n", [3, 4, 5])
def test_the_chambers_are_those_that_random_points_fall_into(n):
    random, triplets = Random(n), all_triplets(n)
    seen = {labels(sorted(random.sample(range(10**15), n)), triplets) for _ in range(6000)}
    assert seen == set(line_chambers(n))


@pytest.mark.parametrize("answer", [("unknown", []), ("sat", [fmpq(0)] * 4), ("error", [])])
def test_a_chamber_is_dropped_only_on_unsat(monkeypatch, answer):
    monkeypatch.setattr(solver, "check", lambda *_: answer)
    with pytest.raises(Refused):
        line_chambers(4)


@pytest.mark.parametrize("last", [fmpq(2), fmpq(5, 2), fmpq(3)], ids=str)
def test_a_point_on_the_wall_of_its_chamber_or_beyond_is_refused(monkeypatch, last):
    monkeypatch.setattr(solver, "check", lambda *query: ("sat", [fmpq(0), fmpq(1), last]))
    with pytest.raises(Refused, match="outside its chamber"):
        line_chambers(3)


@pytest.mark.parametrize("rule", [pair_bound, line_chambers])
@pytest.mark.parametrize("n", [1, -3, 4.0, True])
def test_what_is_not_enough_points_is_refused(rule, n):
    with pytest.raises(Refused):
        rule(n)


def test_the_pair_bound_agrees_with_trying_every_order_of_the_distances():
    pairs, triplets = list(map(frozenset, combinations(range(4), 2))), all_triplets(4)
    rows = {
        tuple(order.index({a, y}) < order.index({a, z}) for a, y, z in triplets)
        for order in permutations(pairs)
    }

    def shatters(k):
        subsets = combinations(range(len(triplets)), k)
        return any(len({tuple(row[i] for i in s) for row in rows}) == 2**k for s in subsets)

    assert shatters(pair_bound(4))
    assert not shatters(pair_bound(4) + 1)


def test_a_chain_of_shattered_sets_is_shattered():
    random, chain = Random(0), chained([(0, 1, 2), (1, 0, 2)], 3)
    seen = {labels(random.sample(range(10**15), 7), chain) for _ in range(8000)}
    assert seen == set(product((0, 1), repeat=6))


def test_neighbouring_copies_share_one_point():
    assert chained([(0, 1, 2)], 2) == [(0, 1, 2), (2, 3, 4)]


def test_only_triplets_are_chained():
    with pytest.raises(Refused):
        chained([(0, 0, 1)], 2)


@pytest.mark.parametrize(("point", "settled"), [((0, 1, 1), []), ((0, 1, 2), [(1, 0, 2)])])
def test_a_point_from_z3_must_rise_and_keep_the_signs_already_chosen(point, settled):
    assert not _same_chamber([fmpq(k) for k in (0, 1, 3)], [*map(fmpq, point)], settled)


def test_a_chamber_is_not_read_off_points_that_do_not_rise(monkeypatch):
    monkeypatch.setattr(solver, "check", lambda *_: ("sat", [fmpq(k) for k in (0, 5, 1)]))
    with pytest.raises(Refused, match="chamber"):
        line_chambers(3)
