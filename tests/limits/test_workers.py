"""A worker in trouble costs one answer, however it was started."""

import json
import multiprocessing
import os
import signal
import sys
import time

import pytest

from pacproof.cli import run
from pacproof.kernel import Goal
from pacproof.logic.term import TRUE
from pacproof.proofs.checking.tasks import Decide
from pacproof.runtime.pool import Pool
from pacproof.runtime.schedule import Schedule
from pacproof.vc.search import workers

METHODS = [m for m in ("fork", "spawn") if m in multiprocessing.get_all_start_methods()]
TROUBLED = """import os
from pacproof import Theorem
from pacproof.checks import CyclesObstruct, FormsForest
t = Theorem("Troubled")
t.let(x="real")
t.verify(CyclesObstruct(lambda _: {}, size=abs, N=[3]))
t.verify(FormsForest(lambda n: [(0, 1, 2)], N=[3]))
t.conclude("x^2 >= 0")
"""


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("trouble", "timeout", "advice"),
    [
        ("sum(range(10**15))", 3, "not decided in 3 s"),
        ("os.abort()", 60, "died"),
        ("bytes(10**9)", 60, "out of memory"),
    ],
)
def test_the_other_steps_are_still_decided(pacproof, tmp_path, method, trouble, timeout, advice):
    (tmp_path / "troubled.py").write_text(TROUBLED.format(trouble))
    env = {"PACPROOF_START_METHOD": method, "PACPROOF_WORKER_MEMORY": "500"}
    ran = pacproof("check", "troubled.py", "--json", "--jobs", 1, "--timeout", timeout, env=env)
    steps = json.loads(ran.out)["theorems"][0]["steps"]
    assert [step["verdict"] for step in steps] == ["unknown", "checked", "proved"]
    assert advice in steps[0]["advice"]
    assert (ran.code, os.listdir(tmp_path)) == (3, ["troubled.py"])


def test_a_worker_that_dies_while_idle_costs_nothing():
    with Pool(1, 60) as pool:
        for _ in range(2):
            schedule = Schedule(pool)
            assert schedule.finish(schedule.ask(Decide(Goal(TRUE))))[0].verdict == "proved"
            [worker] = multiprocessing.active_children()
            worker.kill()
            worker.join()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
@pytest.mark.parametrize(
    ("task", "argument", "seconds", "cause"),
    [
        (bytes, 10**10, 600, "out of memory"),
        (os._exit, 1, 600, "lost"),
        (signal.raise_signal, getattr(signal, "SIGSTOP", None), 0.3, "time ran out"),
    ],
)
def test_a_search_for_points_stops_with_the_cause(task, argument, seconds, cause):
    place = workers.local(1, time.monotonic() + seconds, lambda: None)
    with pytest.raises(workers.Stopped, match=cause), place as running:
        list(running.run(task, [(argument,)]))
    assert not multiprocessing.active_children()


def test_what_a_search_for_points_raises_reaches_its_caller():
    place = workers.local(1, time.monotonic() + 600, lambda: None)
    with pytest.raises(ValueError, match="invalid literal"), place as running:
        list(running.run(int, [("1",), ("one",)]))


@pytest.mark.parametrize("variable", ["PACPROOF_START_METHOD", "PACPROOF_WORKER_MEMORY"])
def test_a_bad_setting_is_named(variable, monkeypatch, capsys):
    monkeypatch.setenv(variable, "plenty")
    assert run(["prove", "1 < 2"]) == 2
    assert capsys.readouterr().err.startswith(f"error: {variable} must be")
