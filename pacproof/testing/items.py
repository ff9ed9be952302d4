"""A theorem file as pytest sees it: one item for each step and erratum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import pytest

from pacproof.defaults import defaults_for
from pacproof.kernel import Assumption
from pacproof.lemmas import library
from pacproof.proofs.checking import run
from pacproof.proofs.loading.finding import is_latex
from pacproof.proofs.loading.theorem_files import load_file, with_steps
from pacproof.proofs.model.errors import TheoremError
from pacproof.proofs.model.proof import Proof, Step
from pacproof.proofs.model.results import StepResult
from pacproof.report.terminal.styles import printable
from pacproof.report.wording.findings import details, heading
from pacproof.report.wording.grounds import Grounds
from pacproof.report.wording.links import label
from pacproof.testing.plugin import RESTS_ON


class TheoremFile(pytest.File):
    """Collecting only records the steps. The first item that runs has them all decided."""

    proofs: list[Proof]
    timeout: float

    def __init__(self, **node: Any) -> None:
        super().__init__(**node)
        if printable(self.nodeid) != self.nodeid:  # pytest prints both as they are
            node |= {"name": printable(self.name), "nodeid": printable(self.nodeid)}
            super().__init__(**node)

    def collect(self) -> Iterator[StepItem]:
        try:
            defaults = defaults_for(str(self.path))
            self.timeout = _timeout(self.config, defaults.timeout or run.TIMEOUT)
            self.proofs = _proofs(str(self.path), defaults.preambles)
        except TheoremError as error:
            raise self.CollectError("\n".join(map(printable, str(error).splitlines()))) from None
        for proof in self.proofs:
            # The ends of a chain have a result only if joining the links fails: a link tells.
            groups: list[list[Step]] = []
            for step in (step for step in proof.steps if not step.borrowed):
                if step.kind == "chain":
                    groups[-1].append(step)
                else:
                    groups.append([step])
            for steps in groups:
                name = printable(f"{proof.draft.key}/{steps[0].id}") if proof.draft else steps[0].id
                yield StepItem.from_parent(self, name=name, theorem=self, proof=proof, steps=steps)

    @cached_property
    def grounds(self) -> Grounds:
        return Grounds(self.proofs)

    @cached_property
    def results(self) -> dict[Step, StepResult]:
        # Under xdist the cores are taken already.
        jobs = 1 if hasattr(self.config, "workerinput") else None
        results = run.check(self.proofs, library, timeout=self.timeout, jobs=jobs)
        return {found.step: found for r in results for found in (*r.steps, *r.errata)}


class StepItem(pytest.Item):
    """Passes if its step holds, or if its erratum is confirmed."""

    def __init__(
        self, *, theorem: TheoremFile, proof: Proof, steps: list[Step], **node: Any
    ) -> None:
        super().__init__(**node)
        self.theorem, self.proof = theorem, proof
        self.step, *self.joins = steps
        if self.step.kind == "erratum":
            self.extra_keyword_matches.add("erratum")

    def runtest(self) -> None:
        results = self.theorem.results
        own = results[self.step]
        self.user_properties.append(("pacproof_verdict", own.verdict))
        self.user_properties += [(RESTS_ON, printable(self._named(a))) for a in own.rests_on]
        cannot_fail = own.suspect or (self.step.tentative and not own.is_binding)
        is_set_aside = own.role != "step" or (self.step.skip and self.step.skip.deliberate)
        if not own.fact and (cannot_fail or is_set_aside):
            pytest.skip(_message(own, self.proof))
        for result in (own, *(results[join] for join in self.joins if join in results)):
            if result.standing != "holds":
                pytest.fail(_message(result, self.proof), pytrace=False)

    def _named(self, assumption: Assumption) -> str:
        if not self.proof.draft:
            return f"{assumption.id}: {assumption.statement}"
        ground = self.theorem.grounds.of(assumption, self.proof)
        return f"{ground.where}: {ground.statement}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        failure = super().repr_failure(excinfo, style)
        crash = getattr(failure, "reprcrash", None)
        if crash and isinstance(excinfo.value, pytest.fail.Exception):
            # Summaries and editors read this, and should see the user's line and not ours.
            place = heading(self.theorem.results[self.step], self.proof)[0]
            crash.path, crash.lineno = printable(place.file), place.line
            crash.message = str(excinfo.value).removeprefix(f"{place}: ")
        return failure

    def reportinfo(self) -> tuple[str, int, str]:
        place = self.step.place
        return printable(place.file), place.line - 1, printable(f"[{self.path.stem}] {self.name}")


def _proofs(path: str, preambles: Sequence[str]) -> list[Proof]:
    if is_latex(path):
        from pacproof.tex.loading import load_document

        if proofs := load_document(path, preambles)[0]:
            return proofs
        raise TheoremError(f"found no displayed relation to check in {path}")
    return [with_steps(load_file(path).proof)]


def _message(result: StepResult, proof: Proof) -> str:
    step = result.step
    place, subject = heading(result, proof)
    lines = [f"{place}: {label(result)}: {subject}", *details(result, proof)]
    if step.kind == "erratum":
        fate = "not confirmed" if result.verdict == "unknown" else result.verdict
        lines.append(f"this is listed as an error, but it is {fate}")
    return "\n    ".join(map(printable, lines))


def _timeout(config: pytest.Config, default: float) -> float:
    try:
        setting = config.getini("pacproof_timeout")
        seconds = default if setting in (None, "") else float(setting)
    except (TypeError, ValueError, pytest.UsageError):
        seconds = 0
    if not 0 < seconds < 1e6:
        raise TheoremError("pacproof_timeout must be a number of seconds above 0, below a million")
    return seconds
