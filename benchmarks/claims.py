"""pacproof beside z3, cvc5 and sympy, on the same claims in one run.

    python benchmarks/claims.py [--seconds 5] [--only pacproof] [--crowd 4] [FILE.jsonl ...]

Each claim runs in a process of its own, which is killed a second after its processor time is up.
The claims of a file named ``*-latex.jsonl`` are read as ``prove --latex`` reads them.
With ``--crowd N``, that many claims share each core.
Needs ``pip install ".[bench]"`` for cvc5, and a platform that can fork.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import signal
import statistics
import sys
import time
from collections import defaultdict
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in a worker
ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "benchmarks")]

import rivals  # noqa: E402

import pacproof.search.decide  # noqa: E402 (so that no claim is charged for the import)
import pacproof.tex.question  # noqa: E402
from pacproof.kernel import Goal  # noqa: E402
from pacproof.lemmas import library  # noqa: E402
from pacproof.proofs.authoring.questions import question  # noqa: E402
from pacproof.proofs.checking.run import check_with  # noqa: E402
from pacproof.runtime.pool import Inline  # noqa: E402
from pacproof.syntax.hypotheses import as_hypothesis  # noqa: E402
from pacproof.syntax.scope import Scope  # noqa: E402
from pacproof.theories.probability.symbols import surely  # noqa: E402


def by_pacproof(case, seconds):
    read = pacproof.tex.question.question if case["latex"] else question
    proof = read(case["claim"], case["assume"], case["vars"])
    [result] = check_with(Inline(seconds), [proof], library)
    return result.steps[0].verdict


def by_rival(rival, case, seconds):
    scope = Scope(implicit=True)
    try:
        scope.declare_all(case["vars"])
        given = tuple(as_hypothesis(scope.claim(text)) for text in case["assume"])
        goal = Goal(surely(scope.claim(case["claim"])), given, variables=scope.variables)
        return rival(goal, seconds)
    except Exception:  # one that cannot even state a claim has not decided it
        return "unknown"


TOOLS = {"pacproof": by_pacproof}
TOOLS |= {name: partial(by_rival, getattr(rivals, name)) for name in ("z3", "cvc5", "sympy")}


def answer(tool, case, seconds, pipe):
    signal.setitimer(signal.ITIMER_PROF, seconds + 1)  # which kills it
    pipe.send(TOOLS[tool](case, seconds))


def run(tool, cases, seconds, jobs):
    """Each case with its verdict and its seconds on the clock."""
    context, waiting, running = multiprocessing.get_context("fork"), list(cases), {}
    while waiting or running:
        while waiting and len(running) < jobs:
            case, (ours, theirs) = waiting.pop(), context.Pipe()
            process = context.Process(target=answer, args=(tool, case, seconds, theirs))
            process.start()
            theirs.close()
            running[ours] = case, process, time.monotonic()
        for pipe in wait(list(running)):
            case, process, started = running.pop(pipe)
            took = time.monotonic() - started
            try:
                verdict = pipe.recv()
            except EOFError:
                verdict = "unknown"
            process.kill()
            process.join()
            yield case, verdict, took


def cell(results):
    right = [took for case, verdict, took in results if verdict == case["expect"]]
    wrong = sum(verdict not in (case["expect"], "unknown") for case, verdict, _ in results)
    median = f", {statistics.median(right):.2f} s" if right else ""
    return f"{len(right)}{f' (**{wrong} wrong**)' if wrong else ''}{median}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", choices=TOOLS)
    parser.add_argument("--crowd", type=int, help="claims to a core, in place of --jobs")
    parser.add_argument("--missed", action="store_true", help="name what is not decided rightly")
    options = parser.parse_args()
    if options.crowd:
        options.jobs = options.crowd * os.cpu_count()
    tools = [options.only] if options.only else list(TOOLS)
    rivals.warm_up(tools)
    for path in options.files or sorted((ROOT / "tests" / "cases").glob("*.jsonl")):
        lines = filter(str.strip, path.read_text().splitlines())
        cases = [{"latex": path.stem.endswith("-latex"), **json.loads(line)} for line in lines]
        if "expect" not in cases[0]:
            continue
        table = defaultdict(lambda: defaultdict(list))
        for tool in tools:
            for result in run(tool, cases, options.seconds, options.jobs):
                case, verdict, _ = result
                table[case.get("topic")][tool].append(result)
                if options.missed and verdict != case["expect"]:
                    print(f"{tool}: {case['id']}: {verdict}", file=sys.stderr)
        rows = dict(sorted(table.items())) if len(table) > 1 else {}
        rows["all"] = {tool: [r for row in table.values() for r in row[tool]] for tool in tools}
        print(f"\n| `{path.name}` | Claims | {' | '.join(tools)} |\n|---|---|{'---|' * len(tools)}")
        for topic, row in rows.items():
            cells = " | ".join(cell(row[tool]) for tool in tools)
            print(f"| {topic} | {len(row[tools[0]])} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
