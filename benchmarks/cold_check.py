"""How long a cold check takes, beside importing sympy and z3, and how much memory it needs.

python benchmarks/cold_check.py [RUNS]
"""

from __future__ import annotations

import os
import statistics
import sys

from processes import measure

from pacproof import load
from pacproof.proofs.loading.finding import bundled

PACPROOF = ["-m", "pacproof"]
BASELINE = "import sympy, z3"
AUTHORS = ("Zhao", "Haghtalab", "Yaffee", "Sorrell", "Shi ")
SOURCES = [name for name in bundled() if load(name).proof.source.startswith(AUTHORS)]
COMMANDS = {
    BASELINE: ["-c", BASELINE],
    "prove one easy claim": [*PACPROOF, "prove", "x^2 + 1 >= 2*x", "--no-cache"],
    "check theorem_2_4": [*PACPROOF, "check", "theorem_2_4", "--no-cache"],
    "check theorem_2_4 --jobs 1": [*PACPROOF, "check", "theorem_2_4", "--jobs", "1", "--no-cache"],
    f"check the {len(SOURCES)} of the five sources": [*PACPROOF, "check", *SOURCES, "--no-cache"],
    "check --all": [*PACPROOF, "check", "--all", "--no-cache"],
}


def main(runs: int) -> None:
    # Rounds of all commands, so that a change in load hits each alike. The first compiles bytecode.
    _, *rounds = [{name: measure(a) for name, a in COMMANDS.items()} for _ in range(runs + 1)]
    medians = {name: statistics.median(each[name][0] for each in rounds) for name in COMMANDS}
    print(f"Median of {runs} runs on {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Command | Seconds | Times the import | Largest process, MB |\n|---|---|---|---|")
    for name, seconds in medians.items():
        memory = max(each[name][1] for each in rounds)
        print(f"| `{name}` | {seconds:.2f} | {seconds / medians[BASELINE]:.1f} | {memory:.0f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 7)
