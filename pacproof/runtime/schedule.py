"""Lets the check of each step be written as straight-line code that waits for other steps.

This is all of asyncio that is needed, and asyncio takes longer to import than a claim to prove.
"""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from math import inf
from typing import Any, Generic, TypeVar

from pacproof.runtime import processes
from pacproof.runtime.cache import Cache
from pacproof.runtime.pool import Job, Loss, Pool, Runner
from pacproof.search.outcome import Outcome

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told now and then how many questions are answered, and how many were asked."""

_FEEDS = 0.02
"""The seconds between two looks at the workers, while questions are being posed."""
_ADVICE = {
    "late": "not decided in {}: take smaller steps, or raise the timeout",
    "out of memory": f"out of memory: take smaller steps, or raise {processes.WORKER_MEMORY}",
    "died": "the worker process died ({})",
    "crashed": "the search crashed at {}",
    "unconfirmed": "the worker's result could not be confirmed: {}",
}


def outcome_of(result: Outcome | Loss) -> Outcome:
    """A question whose answer is lost is `unknown`, with the cause as advice."""
    if not isinstance(result, Loss):
        return result
    advice = _ADVICE[result.reason].format(result.detail)
    return Outcome("unknown", advice=advice, late=result.reason == "late")


class Pending(Generic[T]):
    """A value to await."""

    value: T

    def __init__(self) -> None:
        self.done = False
        self.waiting: list[Callable[[], None]] = []

    def __await__(self) -> Generator[Pending[T], None, T]:
        if not self.done:
            yield self
        return self.value


class Schedule:
    def __init__(
        self, runner: Runner, progress: Progress | None = None, cache: Cache | None = None
    ) -> None:
        self._runner, self._progress, self._cache = runner, progress, cache
        self._recalled: set[Pending[tuple[Outcome, float]]] = set()
        self._log: list[bool] = []
        self._ready: deque[Callable[[], None]] = deque()
        self._asked: dict[tuple[Job[Outcome], float], Pending[tuple[Outcome, float]]] = {}
        self._answered, self._next_feed = 0, time.monotonic() + _FEEDS
        self._coroutines: list[Coroutine[Any, None, Any]] = []

    def start(self, coroutine: Coroutine[Any, None, T]) -> Pending[T]:
        result: Pending[T] = Pending()
        log = self._log

        def resume() -> None:
            nonlocal log
            self._log = log
            try:
                coroutine.send(None).waiting.append(resume)
                log = self._log
            except StopIteration as stop:
                self._resolve(result, stop.value)

        self._coroutines.append(coroutine)
        self._ready.append(resume)
        return result

    def log(self) -> list[bool]:
        """For each question from now on, of this coroutine or one it starts: was it cached?"""
        self._log = []
        return self._log

    def ask(self, job: Job[Outcome], share: float = 1) -> Pending[tuple[Outcome, float]]:
        """A job's outcome, and the seconds that it took. Each question is put only once."""
        if (job, share) not in self._asked:
            answer = self._asked[job, share] = Pending()

            def deliver(outcome: Outcome, seconds: float) -> None:
                self._answered += 1
                self._resolve(answer, (outcome, seconds))

            def keep(result: Outcome | Loss, seconds: float) -> None:
                outcome = outcome_of(result)
                if self._cache:
                    self._cache.keep(job, share, outcome)
                deliver(outcome, seconds)

            if known := self._cache and self._cache.recall(job, share):
                self._recalled.add(answer)
                deliver(known, 0.0)
            else:
                self._runner.submit(job, share, keep)
        self._log.append(self._asked[job, share] in self._recalled)
        return self._asked[job, share]

    def work_out(self, job: Job[Outcome]) -> Outcome:
        """The outcome of a job that is too quick to be worth a worker."""
        if known := self._cache and self._cache.recall(job, 0):
            return known
        outcome = job.run(inf)
        if self._cache:
            self._cache.keep(job, 0, outcome)
        return outcome

    def finish(self, pending: Pending[T]) -> T:
        """Run everything until this one value is there."""
        while True:
            while self._ready:
                self._ready.popleft()()
                self._keep_workers_busy()
            if pending.done:
                return pending.value
            if self._answered == len(self._asked):
                raise RuntimeError("steps are waiting for each other")
            self._runner.advance()
            if self._progress:
                self._progress(self._answered, len(self._asked))

    def _keep_workers_busy(self) -> None:
        """Posing a thousand questions takes a while, in which the first can be answered."""
        if isinstance(self._runner, Pool) and time.monotonic() > self._next_feed:
            self._runner.feed()
            self._next_feed = time.monotonic() + _FEEDS

    def close(self) -> None:
        """Drop what is unfinished, as after Ctrl-C, without Python's warning about it."""
        for coroutine in self._coroutines:
            coroutine.close()
        if self._cache:
            self._cache.close()

    def _resolve(self, pending: Pending[T], value: T) -> None:
        pending.value, pending.done = value, True
        self._ready.extend(pending.waiting)
        pending.waiting.clear()
