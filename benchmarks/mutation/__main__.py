"""Mutation-test the trusted code. No source file is changed: a mutant lives in a forked process.

Guards and premises go first, then the other kinds in a seeded order, so a run that `--minutes`
stops has tried a sample of those. A run continues its log. Needs `coverage`, and `fork`.
"""

from __future__ import annotations

import argparse
import json
import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from benchmarks.mutation.mutants import KINDS, Mutant, mutants
from benchmarks.mutation.trials import chosen, survey, trial
from pacproof.report.trusted_code import UNTRUSTED
from pacproof.runtime.files import PACKAGE

FOLDERS = ("logic", "kernel", "theories", "vc/certificates")
TESTS = [f"tests/{folder}" for folder in FOLDERS]
OUTCOMES = ("killed", "timed out", "survived")


def trusted() -> list[ModuleType]:
    files = sorted(file for folder in FOLDERS for file in Path(PACKAGE, folder).rglob("[!_]*.py"))
    paths = (file.relative_to(PACKAGE).with_suffix("").parts for file in files)
    return [import_module(".".join(("pacproof", *p))) for p in paths if UNTRUSTED.isdisjoint(p)]


def outcomes(log: Path) -> dict[str, str]:
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return {row["name"]: row["outcome"] for row in map(json.loads, lines)}


@dataclass(frozen=True, eq=False)
class Campaign:
    """A pytest plugin that takes over once the tests are collected."""

    waiting: list[Mutant]
    options: argparse.Namespace

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            raise session.Interrupted("the tests could not be collected")
        found = survey(session.items, trusted())
        kills: dict[object, Counter[str]] = defaultdict(Counter)
        with self.options.log.open("a", encoding="utf-8") as log:
            for mutant in self.waiting:
                if sum(os.times()[:4]) > 60 * self.options.minutes:
                    break
                nearby = kills[mutant.definition]
                names = chosen(mutant, found, nearby, self.options.cap)
                outcome, test = trial(mutant, names, found)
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
    parser.add_argument("--tests", nargs="+", default=TESTS, metavar="PATH")
    parser.add_argument("--match", default="", metavar="REGEX", help="on the names of mutants")
    parser.add_argument("--survivors-of", type=Path, metavar="LOG", help="try only these again")
    parser.add_argument("--cap", type=float, default=1.2, help="seconds of tests for a mutant")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="of CPU, in all")
    options = parser.parse_args()
    every = [m for module in trusted() for m in mutants(module) if re.search(options.match, m.name)]
    if options.survivors_of:
        earlier = outcomes(options.survivors_of)
        every = [m for m in every if earlier.get(m.name) == "survived"]
    rest = [m for m in every if m.kind not in KINDS[:2]]
    Random(0).shuffle(rest)
    done = outcomes(options.log)
    waiting = [m for m in (*(m for m in every if m.kind in KINDS[:2]), *rest) if m.name not in done]
    if waiting and options.minutes:
        plain = ["-qs", "--assert=plain", "-pno:logging", "-pno:cacheprovider", "-pno:faulthandler"]
        if status := pytest.main([*plain, *options.tests], plugins=[Campaign(waiting, options)]):
            raise SystemExit(status)
    report(every, outcomes(options.log))


if __name__ == "__main__":
    main()
