"""How long an author waits: for a recheck, for an edit under --watch, and as the work grows.

python benchmarks/editing.py [recheck] [watch] [growth] [batch]
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import ROOT, measure, start

CHECK = ["-m", "pacproof", "check"]
RUNS = 7


def recheck(folder: Path) -> None:
    loading = ["-c", "import pacproof; pacproof.load('theorem_2_4')"]
    commands = [["-c", "import sympy, z3"], loading, [*CHECK, "theorem_2_4"]]
    # In turns, so that a change in load hits both alike. The first round fills the cache.
    _, *rounds = [[measure(each, folder)[0] for each in commands] for _ in range(RUNS + 1)]
    imported, loaded, checked = map(statistics.median, zip(*rounds, strict=True))
    print(f"Unchanged Theorem 2.4: {checked:.2f} s, {checked / imported:.2f} times the", end=" ")
    print(f"{imported:.2f} s of importing sympy and z3 (medians of {RUNS})")
    print(f"Only loading it: {loaded / imported:.2f} times")


def watch(folder: Path) -> None:
    source = (ROOT / "theorems" / "theorem_2_4.py").read_text(encoding="utf-8")
    step, path = "148 < L < 149", folder / "edited.py"
    if step not in source:
        raise SystemExit(f"Theorem 2.4 no longer has the step {step}")
    path.write_text(source, encoding="utf-8")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    waits = []
    with start([*CHECK, "--watch", str(path)], folder, **streams) as process:
        try:
            for edit in range(1, RUNS + 2):
                started = time.perf_counter()
                if not any(line.startswith(b"Watching") for line in process.stdout):
                    raise SystemExit("check --watch stopped")
                waits.append(time.perf_counter() - started)
                path.write_text(source.replace(step, f"{step} - {edit}/10^6"), encoding="utf-8")
        finally:
            process.terminate()
    first, *later = waits
    print(f"One step of Theorem 2.4 edited under --watch: {statistics.median(later):.2f} s", end="")
    print(f" (median of {RUNS}; at most {max(later):.2f} s; the first round took {first:.2f} s)")


def growth(folder: Path) -> None:
    print("\n| Steps | Cold, s | Cold, MB | Cached, s | Cached, MB |\n|---|---|---|---|---|")
    rows = []
    for steps in (200, 2000):
        lines = ["from pacproof import Theorem", 't = Theorem("Long")', 't.let(x="real", y="real")']
        lines += ['t.given("0 < x < y")']
        lines += [f't.have("x^2 + {k}*x < y^2 + {k}*y")' for k in range(1, steps)]
        lines += ['t.conclude("x^2 < y^2")']
        path = folder / f"steps_{steps}.py"
        path.write_text("\n".join(lines))
        rows.append([*measure([*CHECK, str(path)], folder), *measure([*CHECK, str(path)], folder)])
        print(f"| {steps:,} |", " | ".join(f"{figure:.2f}" for figure in rows[-1]), "|")
    print("| Ratio |", " | ".join(f"{b / a:.1f}" for a, b in zip(*rows, strict=True)), "|")


def batch(folder: Path) -> None:
    print("\n| Claims in a batch | Seconds | MB |\n|---|---|---|")
    for count in (1000, 3000):
        claims = (f"(x + {k}*y)^2 >= {4 * k}*x*y" for k in range(count))
        path = folder / "claims.jsonl"
        path.write_text("".join(json.dumps({"claim": claim}) + "\n" for claim in claims))
        seconds, memory = measure(["-m", "pacproof", "prove", "--batch", str(path), "--no-cache"])
        print(f"| {count:,} | {seconds:.1f} | {memory:.0f} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (recheck, watch, growth, batch)}
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as temporary:
            parts[name](Path(temporary))
