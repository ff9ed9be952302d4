import multiprocessing
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from math import inf
from pathlib import Path

import pytest

from pacproof.runtime.pool import GRACE, Loss, Pool
from pacproof.runtime.schedule import Schedule
from pacproof.search.outcome import Outcome


class OnArrival:
    """Unpickling it calls the function."""

    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


@dataclass(frozen=True)
class Call:
    function: object
    arguments: tuple = ()

    def run(self, seconds):
        return self.function(*self.arguments)


def appears(path):
    deadline = time.monotonic() + 30
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return path.exists()


@dataclass(frozen=True)
class Errand:
    what: str

    def run(self, seconds):
        if self.what == "hang":
            time.sleep(600)
        if self.what == "spin":
            while True:
                pass
        if self.what == "nap":
            time.sleep(2 * (seconds + GRACE))
        if self.what == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        if self.what == "raise":
            raise ZeroDivisionError("in the search")
        if self.what == "forge":
            return OnArrival(int, "no proof")
        if self.what == "mumble":
            return lambda: None
        return Outcome("assumed", method=str(os.getpid()))


def outcomes(errands, seconds=30, method=None):
    with Pool(1, seconds, method) as pool:
        schedule = Schedule(pool)
        asked = [schedule.ask(Errand(what)) for what in errands]
        return [schedule.finish(pending)[0] for pending in asked]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_one_other_process_serves_many_tasks(method):
    first, second = outcomes(["a", "b"], method=method)
    assert first.method == second.method != str(os.getpid())
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("trouble", "seconds", "advice"),
    [
        ("spin", 0.1, "not decided in 0.1 s"),
        ("die", 30, "died"),
        ("raise", 30, "ZeroDivision"),
        ("forge", 30, "result could not be confirmed: invalid literal"),
        ("mumble", 30, "crashed"),
    ],
)
def test_a_task_in_trouble_costs_one_unknown(trouble, seconds, advice):
    lost, after = outcomes([trouble, "a"], seconds)
    assert (lost.verdict, after.verdict) == ("unknown", "assumed")
    assert advice in lost.advice


def test_a_busy_worker_does_not_outlive_an_interrupt():
    def interrupt(answered, asked):
        raise KeyboardInterrupt

    def interrupted_run():
        with Pool(2, 600) as pool:
            schedule = Schedule(pool, interrupt)
            schedule.finish(schedule.ask(Errand("hang")))

    with pytest.raises(KeyboardInterrupt):
        interrupted_run()
    assert not multiprocessing.active_children()


def test_a_question_is_put_only_once():
    with Pool(1, 30) as pool:
        schedule = Schedule(pool)
        assert schedule.ask(Errand("a")) is schedule.ask(Errand("a"))


def test_time_off_the_processor_does_not_count():
    assert outcomes(["nap"], 0.1)[0].verdict == "assumed"


def test_the_clock_ends_a_task_that_sleeps_for_ever(monkeypatch):
    monkeypatch.setattr("pacproof.runtime.pool.SLOWEST", 1)
    [lost] = outcomes(["hang"], 0.1)
    assert (lost.verdict, lost.late) == ("unknown", True)


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [("spin", "late"), ("die", "died"), ("raise", "crashed"), ("forge", "unconfirmed")],
)
def test_a_loss_has_its_reason(trouble, reason):
    with Pool(1, 0.1) as pool:
        lost = pool.result(Errand(trouble))
        assert isinstance(lost, Loss)
        assert lost.reason == reason


@pytest.mark.parametrize("value", [None, b"", b"bytes", [1, "two"]])
def test_any_value_is_a_result(value):
    with Pool(1, inf) as pool:
        assert pool.result(Call(max, ([value],))) == value


def test_a_worker_has_its_next_job_before_its_result_is_unpickled(tmp_path):
    results = []
    with Pool(1, 60) as pool:
        for job in (Call(OnArrival, (appears, tmp_path / "a")), Call(os.mkdir, (tmp_path / "a",))):
            pool.submit(job, 1, lambda result, _: results.append(result))
        while len(results) < 2:
            pool.advance()
    assert results == [True, None]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_worker_has_the_modules_that_its_caller_names_and_no_search(method, tmp_path):
    (tmp_path / "census.py").write_text(
        "import sys\nclass Census:\n    def run(self, seconds): return list(sys.modules)"
    )
    script = f"""import sys, census
from pacproof.runtime.pool import Pool
with Pool(1, 60, {method!r}, imports=["colorsys"]) as pool:
    print(*pool.result(census.Census()), *sys.modules)"""
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-c", script]
    modules = subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()
    assert "colorsys" in modules
    assert not {"pacproof.search", "sympy"} & set(modules)
