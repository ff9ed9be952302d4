"""One check of a paper, in the order that serves someone who is typing in it."""

from __future__ import annotations

import os
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pacproof.lemmas import library
from pacproof.proofs.checking.run import Run
from pacproof.proofs.model.place import Place
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult
from pacproof.runtime.processes import worker_count
from pacproof.runtime.schedule import Pending, Schedule
from pacproof.tex.judging.results import LinkReading
from pacproof.tex.prose.entries import Link
from pacproof.tex.theorems import Scopes


class Progress(NamedTuple):
    part: int
    proof: Proof
    results: Sequence[StepResult]
    """Those of the scope so far."""
    premises: Sequence[Proof]
    """The scopes on whose links they may rest."""


class NearestFirst(Run):
    """It gives the results of a whole check, but reads a scope only when that is needed."""

    def __init__(
        self, schedule: Schedule, scopes: Scopes, edit: Place, report: Callable[[Progress], None]
    ) -> None:
        super().__init__(schedule, library, ())
        self._scopes, self._edit, self._report = scopes, edit, report
        self._real = cache(os.path.realpath)
        self._homes: dict[Step, Proof] = {}
        self._readings: dict[Link, LinkReading] = {}

    def started(self, step: Step) -> Pending[StepResult] | None:
        self.export(self._homes[step])
        return super().started(step)

    def check(self) -> None:
        parts = sorted(self._scopes.by_part, key=lambda part: self._distance(self._places(part)))
        schedule, waiting = self.schedule, iter(parts)
        early = [schedule.start(each) for each in self._links_of(parts[0])] if parts else []
        # One more than there are workers, so that none is idle while a scope is being read.
        lanes = [schedule.start(self._lane(waiting)) for _ in range(worker_count(None) + 1)]
        for pending in (*early, *lanes):
            schedule.finish(pending)

    def _links_of(self, part: int) -> Iterator[Coroutine[Any, None, None]]:
        """Each link is told as soon as it is known. The nearest has the workers to itself."""
        if (proof := self._proof(part)) is None:
            return
        results: list[StepResult] = []

        async def told(step: Step, reading: LinkReading) -> None:
            premises = self._premises([step])
            reading.begin(self)
            self.export(proof)
            found = await reading.result(self, await self.result(step))
            results.append(found)
            self._report(Progress(part, proof, results, [proof, *premises]))

        links = [(s, s.reading) for s in proof.steps if isinstance(s.reading, LinkReading)]
        links.sort(key=lambda link: self._distance(_rows(link[1].link)))
        for link in links[:1]:
            self.schedule.finish(self.schedule.start(told(*link)))
        yield from (told(*link) for link in links[1:])

    async def _lane(self, waiting: Iterator[int]) -> None:
        for part in waiting:
            if proof := self._proof(part):
                premises = self._premises(proof.steps)
                result = await self.theorem(proof)
                self._report(Progress(part, proof, result.steps, [proof, *premises]))

    def _proof(self, part: int) -> Proof | None:
        proof = self._scopes.proof(part)
        if proof and proof.steps[0] not in self._homes:
            for step in proof.steps:
                self._homes[step] = proof
                if isinstance(step.reading, LinkReading):
                    self._readings[step.reading.link] = step.reading
        return proof

    def _premises(self, steps: Iterable[Step]) -> list[Proof]:
        """Reads the scope of each link that these may use. It would otherwise pass for proved."""
        readings = [step.reading for step in steps if isinstance(step.reading, LinkReading)]
        seen, proofs = {reading.link for reading in readings}, {}
        for reading in readings:
            for link in (x for entry in reading.entries for x in entry.links if x not in seen):
                seen.add(link)
                owner = self._scopes.document.parts[link.part].owner
                if owner in self._scopes.by_part:
                    proofs[owner] = self._proof(owner)
                readings += [self._readings[link]] if link in self._readings else []
        return [proof for proof in proofs.values() if proof]

    def _places(self, part: int) -> Iterator[Place]:
        scope = self._scopes.by_part[part]
        yield from (scope.place, *(directive.place for directive in scope.directives))
        yield from (link.place for link in (*scope.stated, *scope.links))
        yield from (link.written.place for link in self._scopes.readings.inline(scope))

    def _distance(self, places: Iterable[Place]) -> tuple[bool, int]:
        """Whether they are in other files than the edit, and how many lines away the nearest is."""
        edit = self._edit
        return min((self._real(x.file) != edit.file, abs(x.line - edit.line)) for x in places)


def _rows(link: Link) -> list[Place]:
    """Where its sign stands, and where it ends."""
    written = link.written
    return [written.place, *(piece[-1].place for piece in written.pieces[2:] if piece)]
