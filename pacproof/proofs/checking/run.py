"""Checks theorems: asks the workers about every step at once, then composes the kernel's facts.

A step is first tried with the earlier steps as premises, whether or not those turn out to hold.
It gets a fact only by cutting the facts of the premises that it used, so the optimism is safe.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing

from pacproof.kernel import Fact
from pacproof.proofs.checking.premises import Relevance
from pacproof.proofs.checking.tasks import SEARCH
from pacproof.proofs.checking.verdicts.kinds import check_step
from pacproof.proofs.checking.verdicts.view import StepView, under_hypotheses
from pacproof.proofs.checking.withdrawals import consistent
from pacproof.proofs.loading.finding import bundled
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult, TheoremResult
from pacproof.runtime import transcript
from pacproof.runtime.cache import Cache
from pacproof.runtime.files import PACKAGE
from pacproof.runtime.pool import Pool, Runner
from pacproof.runtime.schedule import Pending, Progress, Schedule
from pacproof.runtime.store import Store, user_folder
from pacproof.search.lemmas.library import Library

TIMEOUT = 10.0
"""Seconds for one question, unless the user says otherwise."""

_SUBJECTS = os.path.join(PACKAGE, "theories", "")
"""Where the lemmas are."""


def check(
    proofs: Sequence[Proof],
    library: Library | None,
    *,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    progress: Progress | None = None,
    cache: bool = True,
) -> Generator[TheoremResult, None, None]:
    """The result for each proof, in order, as soon as it is known. Close it to stop early."""
    if not 0 < timeout < 1e6 or (jobs is not None and jobs < 1):
        raise ValueError("the timeout and the number of jobs must be positive")
    # An answer from the cache would leave its queries out of a transcript.
    folder = user_folder() if cache and not os.environ.get(transcript.VARIABLE) else None
    answers = Cache(Store(folder), timeout) if folder else None
    with Pool(jobs, timeout, imports=SEARCH, in_order=False) as pool:
        yield from check_with(pool, proofs, library, progress, answers)


def check_with(
    runner: Runner,
    proofs: Sequence[Proof],
    library: Library | None,
    progress: Progress | None = None,
    cache: Cache | None = None,
) -> Iterator[TheoremResult]:
    with closing(Schedule(runner, progress, cache)) as schedule:
        run = Run(schedule, library, proofs)
        for pending in [schedule.start(run.theorem(proof)) for proof in proofs]:
            yield schedule.finish(pending)


class Run:
    """The steps under way, of the theorems asked for and of those that they use."""

    def __init__(self, schedule: Schedule, library: Library | None, asked: Sequence[Proof]) -> None:
        self.schedule, self.library, self._asked = schedule, library, set(asked)
        self._bundled = set(bundled().values())
        self._results: dict[Step, Pending[StepResult]] = {}
        self._exports: dict[Proof, Pending[Fact | None]] = {}
        self._relevance: dict[Proof, Relevance] = {}

    def wants_only_proofs(self, proof: Proof) -> bool:
        """Of a bundled result that is only used, nobody reads a counterexample to a step."""
        file = proof.place.file
        return proof not in self._asked and (file in self._bundled or file.startswith(_SUBJECTS))

    def result(self, step: Step) -> Pending[StepResult]:
        return self._results[step]

    def started(self, step: Step) -> Pending[StepResult] | None:
        return self._results.get(step)

    def export(self, proof: Proof) -> Pending[Fact | None]:
        """``hypotheses |- conclusions``, if every step holds. Its errata play no part in that."""
        if proof not in self._exports:
            steps = self._start(proof, (s for s in proof.steps if s.kind != "erratum"))
            self._exports[proof] = self.schedule.start(_exported(proof, steps))
        return self._exports[proof]

    async def theorem(self, proof: Proof) -> TheoremResult:
        export = self.export(proof)
        for reading in filter(None, (step.reading for step in proof.steps)):
            reading.begin(self)
        results = [await pending for pending in self._start(proof, proof.steps)]
        results = await consistent(self.schedule, proof, self._relevance[proof], results)
        whole = all(result.fact for result in results if result.step.kind != "erratum")
        results = [await r.step.reading.result(self, r) if r.step.reading else r for r in results]
        # The ends of a chain need no line of their own, unless it is the joining that failed.
        shown = [r for r in results if r.step.kind != "chain" or not (r.fact or r.blocked_by)]
        shown = [result for result in shown if not result.step.borrowed]
        steps = tuple(result for result in shown if result.step.kind != "erratum")
        errata = tuple(result for result in shown if result.step.kind == "erratum")
        return TheoremResult(proof, steps, errata, await export if whole else None)

    def _start(self, proof: Proof, steps: Iterable[Step]) -> list[Pending[StepResult]]:
        if proof not in self._relevance:
            self._relevance[proof] = Relevance(proof.steps)
        started = []
        for step in steps:
            if step not in self._results:
                view = StepView(self, proof, self._relevance[proof], step)
                self._results[step] = self.schedule.start(check_step(view))
            started.append(self._results[step])
        return started


async def _exported(proof: Proof, steps: list[Pending[StepResult]]) -> Fact | None:
    results = [await pending for pending in steps]
    if not proof.conclusions or not all(result.fact for result in results):
        return None
    return under_hypotheses(proof, [r for r in results if r.step.kind == "conclusion"])
