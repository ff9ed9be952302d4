"""Replays each certificate in a worker, since a stranger's may ask for any amount of work."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import pacproof.theories  # noqa: F401
from pacproof.kernel.certificate import MAX_FILE_BYTES, Invalid, Unreadable, replay_certificate
from pacproof.report.answers.replay import replayed_data
from pacproof.runtime.files import decode, read_at_most
from pacproof.runtime.pool import Loss, Pool

_Data: TypeAlias = dict[str, Any]
_LOSSES = {
    "late": "it was not replayed in {}: raise --timeout",
    "out of memory": "its replay ran out of memory",
}


@dataclass(frozen=True)
class _Replay:
    path: str

    def run(self, seconds: float) -> _Data:
        try:
            with open(self.path, "rb") as file:
                text = decode(read_at_most(file, MAX_FILE_BYTES)).text
        except OSError as error:
            return _refusal("unreadable", f"cannot read it: {error.strerror}")
        try:
            return replayed_data(replay_certificate(text))
        except Unreadable as error:
            verdict = "fails" if isinstance(error, Invalid) else "unreadable"
            return _refusal(verdict, error.cause, error.line)
        except RecursionError:
            return _refusal("unreadable", "a term in it is nested too deeply")


def replayed(
    paths: Sequence[str], seconds: float, jobs: int | None
) -> Generator[_Data, None, None]:
    """The answer for each file, in order."""
    answers: dict[int, _Data] = {}

    def deliver(number: int, answer: _Data | Loss, took: float) -> None:
        if isinstance(answer, Loss):
            cause = _LOSSES.get(answer.reason, "its replay did not end well: {}")
            answer = _refusal("open", cause.format(answer.detail))
        answers[number] = {"file": paths[number], **answer}

    with Pool(jobs, seconds, imports=["z3"]) as pool:
        for number, path in enumerate(paths):
            pool.submit(_Replay(path), 1, partial(deliver, number))
        for number in range(len(paths)):
            while number not in answers:
                pool.advance()
            yield answers.pop(number)


def _refusal(verdict: str, cause: str, line: int | None = None) -> _Data:
    return {"verdict": verdict, "error": cause, "line": line}
