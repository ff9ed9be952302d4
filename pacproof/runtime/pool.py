"""Worker processes that can be killed: z3 can ignore its timeout, and FLINT can abort."""

from __future__ import annotations

import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, Literal, Protocol, Self, TypeAlias, TypeVar

from pacproof.kernel.oracles import solver
from pacproof.runtime import processes, transcript  # noqa: F401 (it listens, in each worker too)

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

GRACE = 0.7
"""How long after its timeout a job is killed. It should stop by itself before that."""

SLOWEST = 12
"""Timeouts count a worker's processor time. One that takes this many times as long on the clock
is asleep or stopped."""

_STARTUP = 120.0
_TICK = 0.25
_PATIENCE = 5
"""Seconds for an unconfined worker to stop its own workers and end."""
_OUT_OF_MEMORY = 12
"""A worker's exit status."""
_OUT_OF_TIME = -getattr(signal, "SIGPROF", signal.SIGTERM)


class Job(Protocol[T_co]):
    """Work for a worker. It and its result are pickled."""

    def run(self, seconds: float) -> T_co: ...


class Inherited(ABC, Generic[T_co]):
    """A job with a user's function. It cannot be pickled, so a new worker is forked with it."""

    @abstractmethod
    def run(self, seconds: float) -> T_co: ...

    def stand_in(self) -> Job[T_co] | None:
        """What to send where there is no fork. Without one it runs here, with no timeout."""
        return None


@dataclass(frozen=True)
class Loss:
    """Delivered in place of the result of a job that has none."""

    reason: Literal["late", "out of memory", "died", "crashed", "unconfirmed"]
    """A job has `crashed` if it raised, and is `unconfirmed` if unpickling its result did."""
    detail: str = ""
    """For a message: the time allowed, the exit status, or the exception."""


Deliver: TypeAlias = Callable[[T | Loss, float], None]
"""Takes a job's result or its loss, and the seconds that it took."""


class Runner(Protocol):
    def submit(self, job: Job[T], share: float, deliver: Deliver[T]) -> None:
        """Queue a job, which may take this share of the timeout."""

    def advance(self) -> None:
        """Deliver some results, or return after a short while."""


@dataclass
class Inline:
    """Runs jobs in this process, for when it is itself a worker."""

    seconds: float

    def __post_init__(self) -> None:
        self._queue: deque[tuple[Job[Any], float, Deliver[Any]]] = deque()

    def submit(self, job: Job[T], share: float, deliver: Deliver[T]) -> None:
        self._queue.append((job, share * self.seconds, deliver))

    def advance(self) -> None:
        job, seconds, deliver = self._queue.popleft()
        started = time.monotonic()
        deliver(job.run(seconds), time.monotonic() - started)


@dataclass
class _Worker:
    process: BaseProcess
    connection: Connection
    ready: bool = False
    deliver: Deliver[Any] | None = None
    started: float = 0.0
    seconds: float = 0.0

    @property
    def deadline(self) -> float:
        return self.started + (SLOWEST * (self.seconds + GRACE) if self.ready else _STARTUP)


class Pool:
    """Up to `jobs` persistent workers, started on demand. Leaving the ``with`` ends them all.

    A job has its share of `seconds`, which may be infinite. The modules in `imports` are imported
    before the first fork, or by each spawned worker, so that no job's time pays for them.

    A worker that is not `confined` is like the main process: it may print and start workers, it
    has no cap on memory, and it is asked to end before it is killed.

    Unless `in_order`, half of the workers take jobs from the back of the queue. Neighbours then go
    to one worker, which has their samples and normal forms at hand.
    """

    def __init__(
        self,
        jobs: int | None,
        seconds: float,
        start_method: str | None = None,
        *,
        imports: Sequence[str] = (),
        confined: bool = True,
        in_order: bool = True,
    ) -> None:
        self._method = start_method or processes.start_method()
        self._memory = processes.worker_memory() if confined else None
        self._size, self._seconds = processes.worker_count(jobs), seconds
        self._imports, self._confined, self._in_order = tuple(imports), confined, in_order
        self._workers: list[_Worker] = []
        self._queue: deque[tuple[Job[Any], float, Deliver[Any]]] = deque()
        self._finished: deque[tuple[Deliver[Any], bytes | Loss, float]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with processes.uninterrupted():
            for worker in list(self._workers):
                self._remove(worker)

    def submit(self, job: Job[T], share: float, deliver: Deliver[T]) -> None:
        self._queue.append((job, share * self._seconds, deliver))

    def cancel(self) -> None:
        """Drop the jobs that no worker has begun."""
        self._queue.clear()

    def abandon(self) -> None:
        """Drop every job, and end the workers that have begun one. The idle ones stay."""
        self.cancel()
        self._finished.clear()
        for worker in [worker for worker in self._workers if worker.deliver]:
            self._remove(worker)

    def result(self, job: Job[T], share: float = 1) -> T | Loss:
        """Submit one job, and wait for it."""
        results: list[T | Loss] = []
        self.submit(job, share, lambda result, _: results.append(result))
        while not results:
            self.advance()
        return results[0]

    def advance(self) -> None:
        self.feed(_TICK)
        while self._finished:
            deliver, answer, seconds = self._finished.popleft()
            deliver(answer if isinstance(answer, Loss) else _unpickled(answer), seconds)

    def feed(self, patience: float = 0) -> None:
        """Give each idle worker a job. Unpickling a result may check it, so that can wait."""
        self._dispatch()
        busy = [worker for worker in self._workers if worker.deliver]
        if self._finished:
            patience = 0
        patience = min([patience, *(worker.deadline - time.monotonic() for worker in busy)])
        answered = wait([worker.connection for worker in busy], max(patience, 0))
        for worker in busy:
            if worker.connection in answered:
                self._receive(worker)
            elif time.monotonic() >= worker.deadline:
                self._lose(worker)
        self._dispatch()

    def _dispatch(self) -> None:
        while self._queue:
            worker = next((worker for worker in self._workers if not worker.deliver), None)
            if sum(bool(each.deliver) for each in self._workers) >= self._size:
                return
            if worker and not worker.process.is_alive():  # no job is to blame for that
                self._remove(worker)
                continue
            odd = (self._workers.index(worker) if worker else len(self._workers)) % 2
            from_back = odd and not self._in_order
            job, seconds, deliver = self._queue.pop() if from_back else self._queue.popleft()
            if isinstance(job, Inherited) and self._method != "fork":
                job = job.stand_in() or job
            held = job if isinstance(job, Inherited) else None
            if held and self._method != "fork":
                started = time.monotonic()
                deliver(_attempt(held.run, seconds), time.monotonic() - started)
                continue
            if held or worker is None:
                worker = self._start(held)
            worker.seconds, worker.deliver, worker.started = seconds, deliver, time.monotonic()
            try:
                worker.connection.send((None if held else job, seconds))
            except OSError:
                self._lose(worker)

    def _start(self, held: Job[Any] | None) -> _Worker:
        solver.require_version()  # one error here, and not a loss for every job
        context: Any = multiprocessing.get_context(self._method)
        ours, theirs = context.Pipe()
        inherited = []
        if self._method == "fork":
            for module in self._imports:
                importlib.import_module(module)
            inherited = [ours, *(worker.connection for worker in self._workers)]
        arguments = theirs, inherited, held, self._memory, self._imports
        process = context.Process(target=_serve, args=arguments, daemon=self._confined)
        with processes.starting(self._method):
            process.start()
            self._workers.append(_Worker(process, ours))
        theirs.close()
        return self._workers[-1]

    def _receive(self, worker: _Worker) -> None:
        try:
            answer = worker.connection.recv_bytes()
        except (EOFError, OSError):
            self._lose(worker)
            return
        if worker.ready:
            self._finish(worker, answer)
            if len(self._workers) > self._size and worker in self._workers[self._size :]:
                self._remove(worker)  # it was forked for one job, and the others know more
        else:
            worker.ready, worker.started = True, time.monotonic()

    def _lose(self, worker: _Worker) -> None:
        self._remove(worker)
        if worker.process.exitcode == _OUT_OF_MEMORY:
            loss = Loss("out of memory")
        elif worker.process.exitcode == _OUT_OF_TIME or time.monotonic() >= worker.deadline:
            loss = Loss("late", f"{worker.seconds:g} s")
        else:
            loss = Loss("died", f"exit status {worker.process.exitcode}")
        self._finish(worker, loss)

    def _finish(self, worker: _Worker, answer: bytes | Loss) -> None:
        deliver, worker.deliver = worker.deliver, None
        if deliver:
            self._finished.append((deliver, answer, time.monotonic() - worker.started))

    def _remove(self, worker: _Worker) -> None:
        if not self._confined:
            worker.connection.close()  # which is all that an idle one needs
            if worker.deliver:
                worker.process.terminate()
            worker.process.join(_PATIENCE)
        worker.process.kill()
        worker.process.join()
        worker.connection.close()
        self._workers.remove(worker)


def _unpickled(answer: bytes) -> Any:
    try:
        return pickle.loads(answer)
    except Exception as error:
        return Loss("unconfirmed", str(error) or repr(error))


def _serve(
    connection: Connection,
    inherited: list[Connection],
    held: Job[Any] | None,
    memory: int | None,
    imports: tuple[str, ...],
) -> None:
    # A worker learns from the end of its pipe that it is done, so it must hold no other end open.
    for other in inherited:
        other.close()
    processes.become_child()
    if memory is not None:
        processes.confine(memory)
    for module in imports:
        importlib.import_module(module)
    try:
        connection.send_bytes(b"")
        while True:
            answer = _attempt(_answer, connection.recv_bytes(), held)
            connection.send_bytes(pickle.dumps(answer) if isinstance(answer, Loss) else answer)
            gc.collect(0)  # quickest now, while what the job made is in the processor's cache
    except (EOFError, OSError):
        return
    except MemoryError:
        # What it has gathered is never freed, so the next job is better off in a new worker.
        os._exit(_OUT_OF_MEMORY)


def _answer(request: bytes, held: Job[Any] | None) -> bytes:
    sent, seconds = pickle.loads(request)
    job: Any = held if sent is None else sent
    # The clock's alarm is for an orphan: a living parent keeps the deadline itself.
    with processes.time_limit(seconds + GRACE, clock=(SLOWEST + 1) * (seconds + GRACE)):
        result = job.run(seconds)
    return pickle.dumps(result)


def _attempt(work: Callable[..., T], *arguments: object) -> T | Loss:
    try:
        return work(*arguments)
    except MemoryError:
        raise
    except Exception as error:
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        return Loss("crashed", f"{os.path.basename(frame.filename)}:{frame.lineno}: {error!r}")
