"""Worker processes that can be killed: z3 can ignore its timeout, and FLINT can abort."""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, Self, cast

from pacproof.kernel.oracles import solver
from pacproof.runtime import processes
from pacproof.search.outcome import Outcome

GRACE = 0.7
"""How long after its timeout a task is killed. The search should stop by itself before that."""

SLOWEST = 12
"""Timeouts count a worker's processor time. One that takes this many times as long on the clock
is asleep or stopped."""

_STARTUP = 120.0
_TICK = 0.25
_SEARCH = "pacproof.search.decide"
_OUT_OF_MEMORY = 12
"""A worker's exit status."""
_OUT_OF_TIME = -getattr(signal, "SIGPROF", signal.SIGTERM)


class Task(Protocol):
    """Work for a worker. It and its answer are pickled."""

    def run(self, seconds: float) -> Outcome: ...


class Inherited(ABC):
    """A task with a user's function. It cannot be pickled, so a new worker is forked with it."""

    @abstractmethod
    def run(self, seconds: float) -> Outcome: ...

    def stand_in(self) -> Task | None:
        """What to send where there is no fork. Without one it runs here, with no timeout."""
        return None


Deliver = Callable[[Outcome, float], None]
"""Takes a task's outcome, and the seconds that it took."""


class Runner(Protocol):
    def submit(self, task: Task, share: float, deliver: Deliver) -> None:
        """Queue a task, which may take this share of the timeout."""

    def advance(self) -> None:
        """Deliver some outcomes, or return after a short while."""


@dataclass
class Inline:
    """Runs tasks in this process, for when it is itself a worker."""

    seconds: float

    def __post_init__(self) -> None:
        self._queue: deque[tuple[Task, float, Deliver]] = deque()

    def submit(self, task: Task, share: float, deliver: Deliver) -> None:
        self._queue.append((task, share * self.seconds, deliver))

    def advance(self) -> None:
        task, seconds, deliver = self._queue.popleft()
        started = time.monotonic()
        deliver(task.run(seconds), time.monotonic() - started)


@dataclass
class _Worker:
    process: BaseProcess
    connection: Connection
    ready: bool = False
    deliver: Deliver | None = None
    started: float = 0.0
    seconds: float = 0.0

    @property
    def deadline(self) -> float:
        return self.started + (SLOWEST * (self.seconds + GRACE) if self.ready else _STARTUP)


class Pool:
    """Up to `jobs` persistent workers, started on demand. Leaving the ``with`` kills them all."""

    def __init__(self, jobs: int | None, seconds: float, start_method: str | None = None) -> None:
        self._method = start_method or processes.start_method()
        self._memory = processes.worker_memory()
        self._jobs, self._seconds = processes.worker_count(jobs), seconds
        self._workers: list[_Worker] = []
        self._queue: deque[tuple[Task, float, Deliver]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with processes.uninterrupted():
            for worker in list(self._workers):
                self._remove(worker)

    def submit(self, task: Task, share: float, deliver: Deliver) -> None:
        self._queue.append((task, share * self._seconds, deliver))

    def advance(self) -> None:
        self._dispatch()
        busy = [worker for worker in self._workers if worker.deliver]
        patience = min([_TICK, *(worker.deadline - time.monotonic() for worker in busy)])
        answered = wait([worker.connection for worker in busy], max(patience, 0))
        for worker in busy:
            if worker.connection in answered:
                self._receive(worker)
            elif time.monotonic() >= worker.deadline:
                self._lose(worker)

    def _dispatch(self) -> None:
        while self._queue:
            worker = next((worker for worker in self._workers if not worker.deliver), None)
            if worker is None and len(self._workers) >= self._jobs:
                return
            if worker and not worker.process.is_alive():  # no task is to blame for that
                self._remove(worker)
                continue
            task, seconds, deliver = self._queue.popleft()
            if isinstance(task, Inherited) and self._method != "fork":
                task = task.stand_in() or task
            held = task if isinstance(task, Inherited) else None
            if held and self._method != "fork":
                started = time.monotonic()
                deliver(_attempt(held, seconds), time.monotonic() - started)
                continue
            if held and worker:
                self._remove(worker)
            if held or worker is None:
                worker = self._start(held)
            worker.seconds, worker.deliver, worker.started = seconds, deliver, time.monotonic()
            try:
                worker.connection.send((None if held else task, seconds))
            except OSError:
                self._lose(worker)

    def _start(self, held: Task | None = None) -> _Worker:
        solver.require_version()
        context: Any = multiprocessing.get_context(self._method)
        ours, theirs = context.Pipe()
        inherited = []
        if self._method == "fork":
            # Imported once here, so that no worker pays for it again.
            importlib.import_module(_SEARCH)
            inherited = [ours, *(worker.connection for worker in self._workers)]
        arguments = theirs, inherited, held, self._memory
        process = context.Process(target=_serve, args=arguments, daemon=True)
        with processes.starting(self._method):
            process.start()
            self._workers.append(_Worker(process, ours))
        theirs.close()
        return self._workers[-1]

    def _receive(self, worker: _Worker) -> None:
        try:
            outcome = worker.connection.recv()
        except (EOFError, OSError):
            self._lose(worker)
            return
        if worker.ready:
            self._finish(worker, outcome)
        else:
            worker.ready, worker.started = True, time.monotonic()

    def _lose(self, worker: _Worker) -> None:
        self._remove(worker)
        late = False
        if worker.process.exitcode == _OUT_OF_MEMORY:
            advice = f"out of memory: take smaller steps, or raise {processes.WORKER_MEMORY}"
        elif worker.process.exitcode == _OUT_OF_TIME or time.monotonic() >= worker.deadline:
            late = True
            advice = (
                f"not decided in {worker.seconds:g} s: take smaller steps, or raise the timeout"
            )
        else:
            advice = f"the worker process died (exit status {worker.process.exitcode})"
        self._finish(worker, Outcome("unknown", advice=advice, late=late))

    def _finish(self, worker: _Worker, outcome: Outcome) -> None:
        deliver, worker.deliver = worker.deliver, None
        if deliver:
            deliver(outcome, time.monotonic() - worker.started)

    def _remove(self, worker: _Worker) -> None:
        worker.process.kill()
        worker.process.join()
        worker.connection.close()
        self._workers.remove(worker)


def _serve(
    connection: Connection, inherited: list[Connection], held: Task | None, memory: int
) -> None:
    # If the parent is killed outright, an idle worker sees the end of its pipe, which is why it
    # must hold no other end open, and a busy one gets the alarm.
    processes.become_worker(memory)
    for other in inherited:
        other.close()
    importlib.import_module(_SEARCH)
    try:
        connection.send(None)
        while True:
            task, seconds = connection.recv()
            _alarm(seconds + GRACE)
            outcome = _attempt(task or cast(Task, held), seconds)
            _alarm(0)
            connection.send(outcome)
    except (EOFError, OSError):
        return
    except MemoryError:
        # What it has gathered is never freed, so the next task is better off in a new worker.
        os._exit(_OUT_OF_MEMORY)


def _alarm(seconds: float) -> None:
    """End this process after so much work, even inside C. The clock's alarm is for an orphan."""
    if hasattr(signal, "setitimer"):
        for number, timer, due in (
            (signal.SIGPROF, signal.ITIMER_PROF, seconds),
            (signal.SIGALRM, signal.ITIMER_REAL, (SLOWEST + 1) * seconds),
        ):
            signal.signal(number, signal.SIG_DFL)
            signal.setitimer(timer, due)


def _attempt(task: Task, seconds: float) -> Outcome:
    try:
        return task.run(seconds)
    except MemoryError:
        raise
    except Exception as error:
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        return Outcome("unknown", advice=f"the search crashed at {where}: {error!r}")
