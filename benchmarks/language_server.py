"""How long ``pacproof lsp`` takes to answer an edit to one link, and its memory over many edits.

    python benchmarks/language_server.py [--pages N] [--edits N]

The paper is that of drafts.py, with an identity added to each proof. Each edit gives new numbers to
one of those, in another lemma than the last: true ones and a slip by turns. The clock stops when
the editor has the hint or the warning. The next edit follows at once, and so cancels the rest of
the check. Memory is the proportional set size of the server and its processes, which needs Linux.
So do their processor seconds during an edit, which depend less on what else the machine is doing.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import ROOT
from reading import paper

sys.path.insert(0, str(ROOT))

from tests.lsp.client import Editor

ROWS = 5


def identity(number: int, slip: bool = False) -> str:
    return rf"\[ (m + {number})^2 = m^2 {'+-'[slip]} {2 * number}m + {number**2}. \]"


def megabytes(editor: Editor) -> float:
    total = 0
    for process in editor.processes():
        with suppress(OSError, TypeError):
            total += int(
                re.search(r"Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text())[1]
            )
    return total / 1024


def processor_seconds(editor: Editor) -> float:
    """With those of the workers that have ended."""
    ticks = 0
    for process in editor.processes():
        with suppress(OSError):
            fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def answered(editor: Editor, path: Path, old: str, new: str, slip: bool) -> float:
    line = editor.position(path, old)["line"]
    started = time.perf_counter()
    editor.edit(path, old, new)
    while True:
        heard = len(editor.heard)
        hints = [hint["position"] for hint in editor.hints(path)]
        warnings = [each["range"]["start"] for each in editor.diagnostics(path)]
        if any(place["line"] == line for place in (warnings if slip else hints)):
            return time.perf_counter() - started
        if time.perf_counter() - started > 60:
            raise SystemExit(f"{new} got no verdict")
        if len(editor.heard) == heard + 1:  # nothing came but the hints themselves
            editor.hear()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--edits", type=int, default=500)
    options = parser.parse_args()
    *parts, end = re.sub(r"% pacproof:.*", "", paper(options.pages, 2)).split(r"\end{proof}")
    links = [identity(number) for number, _ in enumerate(parts, 1)]
    text = "".join(f"{part}{link}\n\\end{{proof}}" for part, link in zip(parts, links, strict=True))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder, Editor(PACPROOF_CACHE_DIR=f"{folder}/cache") as editor:
        path, started = Path(folder, "paper.tex"), time.perf_counter()
        editor.open(path, text + end)
        editor.settle()
        print(
            f"Opening {options.pages} pages: all checked in {time.perf_counter() - started:.1f} s\n"
        )
        print("| Edits | Proved, s | Suspect, s | 90% within, s | Slowest, s ", end="")
        print("| Processor, s | Median MB | Most MB |")
        print("|---|---|---|---|---|---|---|---|")
        waits, sizes, costs = [], [], []
        for edit in range(1, options.edits + 1):
            place, slip = 7 * edit % len(links), edit % 2 == 0
            old, links[place] = links[place], identity(len(links) + edit, slip)
            before = processor_seconds(editor)
            waits.append((answered(editor, path, old, links[place], slip), slip))
            costs.append(processor_seconds(editor) - before)
            sizes.append(megabytes(editor))
            editor.heard.clear()
            if edit % max(2, options.edits // ROWS) == 0:
                every = sorted(seconds for seconds, _ in waits)
                times = [statistics.median(s for s, x in waits if x == kind) for kind in (0, 1)]
                times += [every[9 * len(every) // 10 - 1], every[-1], statistics.median(costs)]
                row = [*(f"{x:.2f}" for x in times), f"{statistics.median(sizes):.0f}"]
                print(f"| to {edit} | {' | '.join(row)} | {max(sizes):.0f} |", flush=True)
                waits, sizes, costs = [], [], []


if __name__ == "__main__":
    main()
