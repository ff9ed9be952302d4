"""The choice of tests for a mutant, and its trial against them in a forked process."""

from __future__ import annotations

import os
import resource
import signal
from collections import Counter
from collections.abc import Mapping, Sequence
from types import ModuleType

import pytest

from benchmarks.mutation.mutants import Mutant, install, rebuild
from benchmarks.mutation.survey import Survey, run_test

_MEMORY = 3 << 30
_FORK = 0.04
"""Seconds that a trial takes besides its tests."""


def _own_tests(module: ModuleType) -> str:
    """How their paths begin. A subject's modules are tested together."""
    _, *folders, name = module.__name__.split(".")
    folder = "/".join(("tests", *folders))
    return f"{folder}/" if folders[:1] == ["theories"] else f"{folder}/test_{name}"


def chosen(mutant: Mutant, found: Survey, kills: Counter[str], cap: float) -> list[str]:
    """The tests that can notice `mutant`, likeliest per second first, up to `cap` seconds."""
    file = str(mutant.module.__file__)
    table = found.refused if mutant.on_refusal else found.reached
    names = {name for line in mutant.reach for name in table.get((file, line), ())}
    names &= found.seconds.keys()
    own = _own_tests(mutant.module)
    if not names and not mutant.owner:  # a constant: its line ran on import
        names = {name for name in found.seconds if own in name} or set(found.seconds)

    def price(name: str) -> tuple[float, str]:
        odds = (10 if own in name else 1) + 30 * kills[name]
        return (found.seconds[name] + 0.005) / odds, name

    order = []
    for name in sorted(names, key=price):
        if cap > 0:
            order.append(name)
            cap -= found.seconds[name]
    return order


class Trials:
    def __init__(self, tests: Mapping[str, pytest.Item], found: Survey) -> None:
        self.tests, self.seconds = tests, found.seconds
        self.timed_alone: set[str] = set()

    def __call__(self, mutant: Mutant, names: Sequence[str]) -> tuple[str, str]:
        """The outcome, and the test that decided it."""
        if not names:
            return "survived", ""
        outcome, name = self._forked(mutant, names)
        if outcome == "survived" or name not in self.tests or name in self.timed_alone:
            return outcome, name
        # In the survey, an earlier test may have done a part of its work for it.
        self.timed_alone.add(name)
        started, surveyed = sum(os.times()[2:4]), self.seconds[name]
        self.seconds[name] = 30
        if self._forked(None, [name])[0] != "survived":
            print(f"Left out, since it fails alone: {name}")
            del self.seconds[name]
            return self(mutant, [other for other in names if other != name])
        self.seconds[name] = max(surveyed, sum(os.times()[2:4]) - started - _FORK)
        return self(mutant, names) if outcome == "timed out" else (outcome, name)

    def _forked(self, mutant: Mutant | None, names: Sequence[str]) -> tuple[str, str]:
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            status = 2
            try:
                resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                # A worker that a test starts inherits this limit, and not the timer.
                limit = 5 + round(2 * sum(self.seconds[name] for name in names))
                resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
                signal.alarm(10 * limit)
                if mutant:
                    install(mutant)
                    os.write(writer, b"import\n")  # a wrong table may fail as it is built
                    signal.setitimer(signal.ITIMER_PROF, 5)
                    rebuild(mutant)
                status = 1
                for name in names:
                    os.write(writer, f"{name}\n".encode())
                    # Unhandled, this signal also ends a loop inside FLINT or z3.
                    signal.setitimer(signal.ITIMER_PROF, 0.5 + 2 * self.seconds[name])
                    run_test(self.tests[name])
                status = 0
            finally:
                os._exit(status)
        os.close(writer)
        with os.fdopen(reader) as progress:
            started = progress.read().splitlines()
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not started:
            raise RuntimeError(f"could not install {mutant and mutant.name}")
        if code == 0:
            return "survived", ""
        return "timed out" if code in (-signal.SIGPROF, -signal.SIGALRM) else "killed", started[-1]
