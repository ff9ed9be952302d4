import multiprocessing
import os
import signal
from itertools import combinations, product

import numpy as np
import pytest

from pacproof.shatter import triplet_vc
from pacproof.vc.search import dimension as driver
from pacproof.vc.search import orbits


def assert_realised(found):
    """In plain integers, without the kernel."""
    assert set(found.embeddings) == set(product((0, 1), repeat=found.lower))
    for labeling, x in found.embeddings.items():
        for (a, y, z), label in zip(found.shattered_set, labeling, strict=True):
            near, far = (
                sum(abs(s - t) ** found.space.p for s, t in zip(x[a], x[b], strict=True))
                for b in ((y, z) if label else (z, y))
            )
            assert near < far


@pytest.mark.parametrize(("n", "value"), [(3, 2), (4, 5), (5, 9), (6, 14)])
def test_any_metric(n, value):
    found = triplet_vc(n)
    assert (found.lower, found.upper, found.rests_on) == (value, value, ())
    assert max(map(max, found.shattered_set)) < n


@pytest.mark.parametrize(("n", "value", "labelings"), [(3, 2, 6), (4, 4, 96), (5, 6, 3480)])
def test_the_line(n, value, labelings):
    found = triplet_vc(n, 1, tries=1)
    assert (found.lower, found.upper, found.labelings) == (value, value, labelings)
    assert bool(found.rests_on) == (n > 3)
    assert_realised(found)


def test_the_exhaustive_search_needs_no_head_start(monkeypatch):
    monkeypatch.setattr(driver._Search, "grow", lambda *_: None)
    found = triplet_vc(5, 1)
    assert (found.lower, found.upper) == (6, 6)
    assert_realised(found)


@pytest.mark.parametrize(("n", "target"), [(4, 3), (4, 4), (4, 5), (5, 4)])
def test_pruning_and_symmetry_lose_no_shattered_set(n, target):
    chambers, _ = orbits.list_chambers(n)
    table, level, survivors = orbits.table(n, chambers), [0], []
    for _ in range(target + 1):
        survivors, larger = orbits.expand(
            n, chambers, target, np.array(survivors, np.uint64), level
        )
        level = sorted(larger)
    found = {int(image) for s in survivors for image in table.images[table.members(s)].sum(axis=0)}
    masks = (sum(1 << i for i in s) for s in combinations(range(len(table.triplets)), target))
    assert found == {m for m in masks if len(np.unique(table.masks & np.uint64(m))) == 2**target}


@pytest.mark.parametrize(("n", "p", "value"), [(4, 2, 5), (4, 1, 5), (4, 3, 5), (5, 2, 9)])
def test_the_plane_reaches_the_bound_for_any_metric(n, p, value):
    found = triplet_vc(n, 2, p)
    assert (found.lower, found.upper, found.rests_on) == (value, value, ())
    assert_realised(found)


def test_a_huge_question_gets_a_bracket():
    found = triplet_vc(10**6, 3, tries=1, timeout=1e-9)
    assert 0 < found.lower < found.upper == 10**6 * (10**6 - 1) // 2 - 1
    assert max(map(max, found.shattered_set)) < 10**6


def test_losing_a_local_worker_leaves_a_bracket():
    others = set(multiprocessing.active_children())

    def kill(found, doing):
        for child in set(multiprocessing.active_children()) - others:
            child.kill()

    found = triplet_vc(6, 1, jobs=1, progress=kill)
    assert (found.upper, found.stopped) == (14, "the workers were lost")


@pytest.mark.parametrize(
    "arguments",
    [{"points": 2}, {"points": 4.0}, {"dim": 0}, {"p": 3}, {"dim": 2, "p": 0.5}, {"tries": 0}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=r"must|needs"):
        triplet_vc(**{"points": 4} | arguments)


def test_a_cluster_that_loses_a_worker_gives_the_same_answer():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        pids, killed = client.run(os.getpid), []

        def kill_a_busy_worker(found, doing):
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if busy and not killed:
                killed.append(busy[0])
                os.kill(pids[busy[0]], signal.SIGKILL)

        address = cluster.scheduler_address
        found = triplet_vc(5, 1, scheduler=address, timeout=120, progress=kill_a_busy_worker)
    assert killed
    assert found == triplet_vc(5, 1)
