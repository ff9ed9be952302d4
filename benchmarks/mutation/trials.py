"""Which tests reach which lines, and the trial of one mutant against them in a forked process."""

from __future__ import annotations

import gc
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from unittest.mock import patch

import coverage
import pytest

from benchmarks.mutation.mutants import Mutant, install
from pacproof.kernel import Refused
from pacproof.kernel.oracles import solver

_MEMORY = 3 << 30

Place = tuple[str, int]


@dataclass(frozen=True)
class Survey:
    tests: dict[str, pytest.Item]
    seconds: dict[str, float]
    reached: dict[Place, set[str]]
    refused: dict[Place, set[str]]


def _run(test: pytest.Item) -> None:
    """Without pytest's reports, which cost more than most of the tests."""
    try:
        test.ihook.pytest_runtest_setup(item=test)
        test.runtest()
    except pytest.skip.Exception:
        pass
    finally:
        if "tmp_path" in getattr(test, "fixturenames", ()):  # its teardown looks for a report
            passed = pytest.CallInfo.from_call(lambda: None, "call")
            test.ihook.pytest_runtest_makereport(item=test, call=passed)
        test.ihook.pytest_runtest_teardown(item=test, nextitem=None)


def _forget(modules: Sequence[ModuleType]) -> None:
    """A remembered result would hide both a line from the survey and a mutant from its tests."""
    for module in modules:
        for value in vars(module).values():
            if hasattr(value, "cache_clear") and value is not solver._context:
                value.cache_clear()


def survey(tests: Sequence[pytest.Item], modules: Sequence[ModuleType]) -> Survey:
    found = Survey({test.nodeid: test for test in tests}, {}, defaultdict(set), defaultdict(set))

    def refusal(error: Refused, *args: object) -> None:
        Exception.__init__(error, *args)  # a subclass words its own message, which tests read
        caller = sys._getframe(2)  # of `require`
        found.refused[caller.f_code.co_filename, caller.f_lineno].add(name)

    files = [str(module.__file__) for module in modules]
    tracer = coverage.Coverage(data_file=None, include=files, config_file=False)
    with patch.object(Refused, "__init__", refusal), tracer.collect():
        for name, test in list(found.tests.items()):
            _forget(modules)
            tracer.switch_context(name)
            started = time.process_time()
            try:
                _run(test)
            except (Exception, pytest.fail.Exception):  # as one with a timeout may, under coverage
                print(f"Left out, since it fails with no mutant: {name}")
                del found.tests[name]
            found.seconds[name] = time.process_time() - started
    for file in files:
        for line, names in tracer.get_data().contexts_by_lineno(file).items():
            found.reached[file, line] = set(names) - {""}
    _forget(modules)
    gc.freeze()
    return found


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
    names &= found.tests.keys()
    own = _own_tests(mutant.module)
    if not names and not mutant.owner:  # a constant: its line ran on import
        names = {name for name in found.tests if own in name} or set(found.tests)

    def price(name: str) -> tuple[float, str]:
        odds = (10 if own in name else 1) + 30 * kills[name]
        return (found.seconds[name] + 0.005) / odds, name

    order = []
    for name in sorted(names, key=price):
        if cap > 0:
            order.append(name)
            cap -= found.seconds[name]
    return order


def trial(mutant: Mutant, names: Sequence[str], found: Survey) -> tuple[str, str]:
    """The outcome, and the test that decided it."""
    if not names:
        return "survived", ""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        status = 2
        try:
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.alarm(600)
            if not mutant.owner:  # a wrong table may fail as it is built
                os.write(writer, b"import\n")
            install(mutant)
            status = 1
            for name in names:
                os.write(writer, f"{name}\n".encode())
                # Unhandled, this signal also ends a loop inside FLINT or z3.
                signal.setitimer(signal.ITIMER_PROF, 0.5 + 2 * found.seconds[name])
                _run(found.tests[name])
            status = 0
        finally:
            os._exit(status)
    os.close(writer)
    with os.fdopen(reader) as progress:
        started = progress.read().splitlines()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not started:
        raise RuntimeError(f"could not install {mutant.name}")
    if code == 0:
        return "survived", ""
    return "timed out" if code in (-signal.SIGPROF, -signal.SIGALRM) else "killed", started[-1]
