"""What rendering the checked library adds to checking it.

python benchmarks/rendering.py
"""

from __future__ import annotations

import os
import shutil
import sys
import time

from pacproof.cli.targets import checked, loaded
from pacproof.report.latex.document import document
from pacproof.report.latex.pdf import typeset


def main() -> None:
    marks = [("", time.perf_counter())]

    def finished(work: str) -> None:
        marks.append((work, time.perf_counter()))

    results = list(checked(loaded([], everything=True), timeout=120, jobs=None, cache=False))
    finished("checking")
    source = document(results)
    finished("LaTeX")
    document(results, explain=True)
    finished("LaTeX with `--explain`")
    if shutil.which("pdflatex"):
        typeset(source)
        finished("pdflatex, all passes")
    seconds = {work: end - marks[n][1] for n, (work, end) in enumerate(marks[1:])}
    print(f"{len(results)} theorems on {os.cpu_count()} cores, Python {sys.version.split()[0]}\n")
    print("| Work | Seconds | Share of checking |\n|---|---|---|")
    for work, took in seconds.items():
        print(f"| {work} | {took:.2f} | {took / seconds['checking']:.1%} |")


if __name__ == "__main__":
    main()
