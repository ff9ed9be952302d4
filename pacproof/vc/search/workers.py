"""Where the tasks of `vc` run: in the pool of local workers, or on a Dask cluster."""

from __future__ import annotations

import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Protocol, TypeVar

from pacproof.runtime.pool import Loss, Pool

T = TypeVar("T")

_TICK = 0.2
_CONNECT_SECONDS = 5
_LOST = "the workers were lost"
_NO_MEMORY = "a worker ran out of memory"


class Stopped(Exception):
    """The tasks did not finish. The message says why."""


class NoCluster(ValueError):
    """The scheduler cannot be used."""


class Workers(Protocol):
    def run(self, task: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The answers in the order of the calls: all of them, or else `Stopped` is raised."""


@contextmanager
def local(jobs: int | None, deadline: float, tick: Callable[[], None]) -> Iterator[Workers]:
    """Leaving the ``with`` ends the processes, even in the middle of a task."""
    with Pool(jobs, inf) as pool:  # the deadline is for all the tasks together
        yield _Local(pool, deadline, tick)


@dataclass
class _Local:
    pool: Pool
    deadline: float
    tick: Callable[[], None]

    def run(self, task: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        answers: dict[int, Any] = {}

        def deliver(position: int, answer: object, seconds: float) -> None:
            answers[position] = answer

        jobs = [_Call(task, arguments) for arguments in calls]
        try:
            for position, job in enumerate(jobs):
                self.pool.submit(job, 1, partial(deliver, position))
            for position in range(len(jobs)):
                while position not in answers:
                    _stop_at(self.deadline)
                    self.pool.advance()
                    self.tick()
                answer = answers.pop(position)
                if isinstance(answer, Loss):
                    raise Stopped(_NO_MEMORY if answer.reason == "out of memory" else _LOST)
                if isinstance(answer, Exception):
                    raise answer
                yield answer
        finally:
            self.pool.cancel()


@dataclass(frozen=True)
class _Call:
    task: Callable[..., object]
    arguments: tuple[Any, ...]

    def run(self, seconds: float) -> object:
        """The answer, or the exception: the caller gets it, as it does from a cluster."""
        try:
            return self.task(*self.arguments)
        except MemoryError:
            raise
        except Exception as error:
            error.add_note(f"In a worker: {traceback.format_exc()}")
            return error


def _stop_at(deadline: float) -> None:
    if time.monotonic() >= deadline:
        raise Stopped("time ran out")


@contextmanager
def cluster(address: str, deadline: float, tick: Callable[[], None]) -> Iterator[Workers]:
    """Dask runs the task of a lost worker again on another."""
    try:
        import distributed
    except ImportError:
        raise NoCluster("a cluster needs Dask: pip install 'pacproof[cluster]'") from None
    dask: Any = distributed
    if not address.strip():
        raise NoCluster("the address of the scheduler is empty")
    try:
        # A client that is given a malformed address takes ten seconds to close.
        dask.comm.get_address_host(address)
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NoCluster(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        losses = (dask.KilledWorker, dask.CancelledError, OSError)
        try:
            yield _Cluster(client.get_executor(pure=False), deadline, tick, losses)
        except ImportError as error:
            raise NoCluster(f"each worker needs this version of pacproof: {error}") from None


@dataclass
class _Cluster:
    executor: Executor
    deadline: float
    tick: Callable[[], None]
    losses: tuple[type[BaseException], ...]

    def run(self, task: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        futures = []
        try:
            futures = [self.executor.submit(alone, task, *arguments) for arguments in calls]
            for future in futures:
                while not future.done():
                    _stop_at(self.deadline)
                    wait([future], _TICK)
                    self.tick()
                if future.cancelled():
                    raise Stopped(_LOST)
                yield future.result()
        except MemoryError:
            raise Stopped(_NO_MEMORY) from None
        except self.losses:
            raise Stopped(_LOST) from None
        finally:
            for future in futures:
                future.cancel()


_ONE_AT_A_TIME = threading.Lock()


def alone(task: Callable[..., T], *arguments: Any) -> T:
    """A Dask worker may run tasks in threads, which neither z3 nor Arb's precision survives."""
    with _ONE_AT_A_TIME:
        return task(*arguments)
