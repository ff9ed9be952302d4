"""Theorem 2.1's construction: the kernel's check at N = 16, beside a plain loop at N = 7.

python benchmarks/constructions.py
"""

from __future__ import annotations

import os
import resource
import runpy
import sys
import time
from math import comb
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
PLAIN, LARGE = 7, 16


def main() -> None:
    from pacproof.checks import MetricsShatter
    from pacproof.theories.finite.checks import run

    theorem = runpy.run_path(str(ROOT / "theorems" / "theorem_2_1.py"))
    plain_loop = runpy.run_path(str(ROOT / "tests" / "plain_loop.py"))["failing_labelings"]
    paths, distances = theorem["paths"], theorem["distances"]

    started = time.process_time()
    found = run(MetricsShatter(paths, distances, elsewhere=lambda n: n + 1, N=[LARGE]))
    kernel = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)

    started = time.process_time()
    failures = list(plain_loop(PLAIN, paths(PLAIN), distances, PLAIN + 1))
    plain = time.process_time() - started
    if failures or found.fact is None:
        raise SystemExit("the construction failed")

    print(f"CPU time on {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Method | N | Labelings covered | Cases run | Seconds |\n|---|---|---|---|---|")
    small = comb(PLAIN - 1, 2)
    print(f"| Plain loop | {PLAIN} | 2^{small} | {2**small:,} | {plain:.1f} |")
    print(f"| Kernel | {LARGE} | 2^{comb(LARGE - 1, 2)} | {found.cases:,} | {kernel:.1f} |")
    print(f"\nThe kernel takes {kernel / plain:.2f} of the loop's time, in {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
