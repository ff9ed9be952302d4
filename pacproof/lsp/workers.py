"""The workers of a checking process. They outlast a request, and drop what it has outdated."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pacproof.lsp.messages import Undecided
from pacproof.proofs.checking.tasks import SEARCH
from pacproof.runtime.keys import key_of
from pacproof.runtime.pool import Deliver, Job, Loss, Pool
from pacproof.runtime.schedule import outcome_of
from pacproof.search.outcome import Outcome


class Workers:
    """A `Runner` that remembers which questions stayed unknown.

    The cache does not, for an annotated link, and each edit would spend a timeout on it again.
    """

    def __init__(self, pause: Callable[[], None], gave_up: Callable[[Undecided], None]) -> None:
        """`pause` is called while answers are awaited, and may raise to end the wait."""
        self._pause, self._gave_up = pause, gave_up
        self._pool: Pool | None = None
        self._seconds = 0.0
        self.undecided: Undecided = {}

    def allow(self, seconds: float) -> None:
        """For each question from now on."""
        if self._pool is None or seconds != self._seconds:
            self.close()
            self._pool, self._seconds = Pool(None, seconds, imports=SEARCH), seconds

    def submit(self, job: Job[Any], share: float, deliver: Deliver[Any]) -> None:
        assert self._pool is not None
        key = None if getattr(job, "is_open_ended", False) else key_of(job)
        name = key and (key.digest, share * self._seconds)
        if name and name in self.undecided:
            deliver(Outcome("unknown", advice=self.undecided[name]), 0.0)
            return

        def noted(result: Outcome | Loss, seconds: float) -> None:
            outcome = outcome_of(result)
            is_accident = isinstance(result, Loss) and result.reason != "late"
            if name and outcome.verdict == "unknown" and not (is_accident or outcome.ill_posed):
                self.undecided[name] = outcome.advice
                self._gave_up({name: outcome.advice})
            deliver(result, seconds)

        self._pool.submit(job, share, noted)

    def advance(self) -> None:
        assert self._pool is not None
        self._pause()
        self._pool.advance()

    def abandon(self) -> None:
        if self._pool:
            self._pool.abandon()

    def close(self) -> None:
        if self._pool:
            self._pool.__exit__()
