"""Where the tasks of `vc` run: in local processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from pacproof.kernel.oracles import solver
from pacproof.runtime import processes

T = TypeVar("T")

_TICK = 0.2
_CONNECT_SECONDS = 5


class Stopped(Exception):
    """The tasks did not finish. The message says why."""


class NoCluster(ValueError):
    """The scheduler cannot be used."""


@dataclass
class Workers:
    executor: Executor
    deadline: float
    tick: Callable[[], None]
    losses: tuple[type[BaseException], ...]
    submitting: Callable[[], AbstractContextManager[None]] = nullcontext
    """A local executor starts its processes as it is given tasks."""

    def run(self, task: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The answers in the order of the calls: all of them, or else `Stopped` is raised."""
        futures = []
        try:
            with self.submitting():
                futures = [self.executor.submit(alone, task, *arguments) for arguments in calls]
            for future in futures:
                while not future.done():
                    if time.monotonic() >= self.deadline:
                        raise Stopped("time ran out")
                    wait([future], _TICK, FIRST_COMPLETED)
                    self.tick()
                if future.cancelled():
                    raise Stopped("the workers were lost")
                yield future.result()
        except MemoryError:
            raise Stopped("a worker ran out of memory") from None
        except self.losses:
            raise Stopped("the workers were lost") from None
        finally:
            for future in futures:
                future.cancel()


@contextmanager
def local(jobs: int | None, deadline: float, tick: Callable[[], None]) -> Iterator[Workers]:
    """Leaving the ``with`` ends the processes, even in the middle of a task."""
    solver.require_version()
    method, memory = processes.start_method(), processes.worker_memory()
    context = multiprocessing.get_context(method)
    lifeline, ours = context.Pipe(duplex=False)
    count = processes.worker_count(jobs)
    executor = _Executor(count, context, _serve, (lifeline, ours, memory))
    submitting = partial(processes.starting, method)
    try:
        yield Workers(executor, deadline, tick, (BrokenProcessPool,), submitting)
    finally:
        with processes.uninterrupted():
            _kill_workers(executor)
            ours.close()
            executor.shutdown(cancel_futures=True)
            lifeline.close()


class _Executor(ProcessPoolExecutor):
    """Once a worker is killed, Python 3.11 fails even the cancelled tasks, with a traceback."""

    def submit(self, task: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Any = super().submit(task, *arguments, **named)

        def fail(error: BaseException) -> None:
            with suppress(InvalidStateError):
                Future.set_exception(future, error)

        future.set_exception = fail
        return cast(Future[T], future)


def _kill_workers(executor: Any) -> None:
    """One that is stuck in C never sees the pipe close. Before Python 3.14 this is private."""
    for process in list(executor._processes.values()):
        process.kill()
    executor._result_queue._writer.close()  # or the rest of half an answer is awaited for ever


def _serve(lifeline: Any, parents_end: Any, memory: int) -> None:
    """A worker ends when its parent lets go of the pipe, as a killed parent does."""
    parents_end.close()

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    processes.become_worker(memory)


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
            yield Workers(client.get_executor(pure=False), deadline, tick, losses)
        except ImportError as error:
            raise NoCluster(f"each worker needs this version of pacproof: {error}") from None


_ONE_AT_A_TIME = threading.Lock()


def alone(task: Callable[..., T], *arguments: Any) -> T:
    """A Dask worker may run tasks in threads, which neither z3 nor Arb's precision survives."""
    with _ONE_AT_A_TIME:
        return task(*arguments)
