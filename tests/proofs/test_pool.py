import multiprocessing
import os
import signal
import time
from dataclasses import dataclass

import pytest

from pacproof.runtime.pool import GRACE, Pool
from pacproof.runtime.schedule import Schedule
from pacproof.search.outcome import Outcome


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
    [("spin", 0.1, "not decided in 0.1 s"), ("die", 30, "died"), ("raise", 30, "ZeroDivision")],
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
