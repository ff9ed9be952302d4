"""Mutation-test the trusted code. No source file is changed: a mutant lives in a forked process.

Guards and premises go first, then the other kinds in a seeded order, so a run that `--minutes`
stops has tried a sample of those. A run continues its log, and `--share` splits one. Needs `fork`.
"""

from __future__ import annotations

import argparse
import gc
import json
import os
import pickle
import re
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from zlib import crc32

import pytest

from benchmarks.mutation.mutants import KINDS, Mutant, closures, mutants
from benchmarks.mutation.survey import PLAIN, Survey, forget, run_test, trusted_modules
from benchmarks.mutation.trials import Trials, chosen

TESTS = {
    "rules": ("logic", "kernel", "theories", "vc/certificates"),
    "formulas": ("syntax",),
    "theorems": ("proofs",),
    "replay": ("kernel/test_certificate.py", "report/test_certificates.py", "syntax"),
    "latex": ("tex",),
}
"""For each part of the trusted code, the tests that are to notice a mutant."""
_PARTS = {"tex": "latex", "proofs": "theorems", "cli": "replay", "report": "replay"}
_PARTS |= {"syntax/printers": "replay", "syntax": "formulas", "": "rules"}
"""By the first of these with which a path begins."""
OUTCOMES = ("killed", "timed out", "survived")


def trusted(part: str) -> list[ModuleType]:
    """The modules of this part, among those that ``pacproof trusted`` lists."""
    modules = trusted_modules().items()
    return [m for x, m in modules if next(_PARTS[k] for k in _PARTS if x.startswith(k)) == part]


def outcomes(log: Path) -> dict[str, str]:
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return {row["name"]: row["outcome"] for row in map(json.loads, lines)}


def surveyed(tests: list[str], kept: Path) -> Survey:
    if not kept.exists():
        command = [sys.executable, "-m", "benchmarks.mutation.survey", str(kept), *tests]
        subprocess.run(command, check=True)
    return Survey(*pickle.loads(kept.read_bytes()))


@dataclass(frozen=True, eq=False)
class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    waiting: list[Mutant]
    found: Survey
    options: argparse.Namespace

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("the tests could not be collected")
        found, trial = self.found, Trials({test.nodeid: test for test in session.items}, self.found)
        for name in found.imported:  # once, and not in each trial
            with suppress(ImportError):
                import_module(name)
        run_test(session.items[0], body=False)  # for the fixtures that all tests share
        forget()
        closures()
        gc.freeze()
        kills: dict[object, Counter[str]] = defaultdict(Counter)
        with self.options.log.open("a", encoding="utf-8") as log:
            for mutant in self.waiting:
                if sum(os.times()[:4]) > 60 * self.options.minutes:
                    break
                nearby = kills[mutant.definition]
                names = chosen(mutant, found, nearby, self.options.cap)
                outcome, test = trial(mutant, names)
                nearby[test] += outcome == "killed"
                row = {"name": mutant.name, "line": mutant.line, "kind": mutant.kind}
                row |= {"outcome": outcome, "by": test, "tests": len(names)}
                print(json.dumps(row), file=log, flush=True)
        return True


def report(every: list[Mutant], done: dict[str, str]) -> None:
    print("| Kind | Mutants | Killed | Timed out | Survived | Not tried |")
    print("|---" * 6 + "|")
    for kind in (*KINDS, "all"):
        counts = Counter(done.get(m.name) for m in every if kind in (m.kind, "all"))
        cells = [kind, counts.total(), *(counts[outcome] for outcome in (*OUTCOMES, None))]
        print("|", " | ".join(map(str, cells)), "|")
    print(f"\n{sum(os.times()[:4]) / 60:.1f} CPU minutes")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutation", description=__doc__)
    parser.add_argument("log", type=Path, help="one line of JSON for each mutant tried")
    parser.add_argument("--part", choices=TESTS, default="rules")
    parser.add_argument("--tests", nargs="+", metavar="PATH", help="in place of those of the part")
    parser.add_argument("--share", default="1/1", metavar="K/N", help="the K-th of N equal shares")
    parser.add_argument("--match", default="", metavar="REGEX", help="on the names of mutants")
    parser.add_argument("--survivors-of", type=Path, metavar="LOG", help="try only these again")
    parser.add_argument(
        "--survey",
        type=Path,
        metavar="FILE",
        help="keeps which tests reach which lines (LOG.survey); delete it after any edit",
    )
    parser.add_argument("--cap", type=float, default=0.3, help="seconds of tests for a mutant")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="of CPU, in all")
    options = parser.parse_args()
    tests = options.tests or [f"tests/{place}" for place in TESTS[options.part]]
    own, shares = map(int, options.share.split("/"))
    every = [m for module in trusted(options.part) for m in mutants(module)]
    every = [m for m in every if crc32(m.name.encode()) % shares == own - 1]
    every = [m for m in every if re.search(options.match, m.name)]
    if options.survivors_of:
        earlier = outcomes(options.survivors_of)
        every = [m for m in every if earlier.get(m.name) == "survived"]
    rest = [m for m in every if m.kind not in KINDS[:2]]
    Random(0).shuffle(rest)
    done = outcomes(options.log)
    waiting = [m for m in (*(m for m in every if m.kind in KINDS[:2]), *rest) if m.name not in done]
    if waiting and options.minutes:
        found = surveyed(tests, options.survey or options.log.with_suffix(".survey"))
        if status := pytest.main([*PLAIN, *tests], plugins=[Campaign(waiting, found, options)]):
            raise SystemExit(status)
    report(every, outcomes(options.log))


if __name__ == "__main__":
    main()
