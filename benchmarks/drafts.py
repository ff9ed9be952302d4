"""The time and memory of ``pacproof check`` on a paper with no annotation, cold and unchanged.

    python benchmarks/drafts.py [--pages N]... [MAIN.tex]...

A generated paper has ten displayed links a page, no two of them alike.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reading import paper


def checked(path: Path, cache: str) -> tuple[float, int]:
    """Seconds by the clock, and the megabytes of the largest process."""
    command = [sys.executable, "-m", "pacproof", "check", str(path)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    began = time.monotonic()
    process = subprocess.Popen(command, env={**os.environ, "PACPROOF_CACHE_DIR": cache}, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3):
        raise SystemExit(f"checking {path} exited with {process.returncode}")
    return time.monotonic() - began, usage.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("papers", nargs="*", type=Path)
    parser.add_argument("--pages", type=int, action="append", default=[])
    options = parser.parse_args()
    print("| Paper | Cold, s | Cold, MB | Unchanged, s |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        generated = [Path(folder, f"{pages}_pages.tex") for pages in options.pages]
        for pages, path in zip(options.pages, generated, strict=True):
            path.write_text(re.sub(r"% pacproof:.*", "", paper(pages, 2)))
        for number, path in enumerate([*generated, *options.papers]):
            cache = os.path.join(folder, f"cache{number}")
            (cold, memory), (warm, _) = checked(path, cache), checked(path, cache)
            print(f"| {path.name} | {cold:.1f} | {memory} | {warm:.1f} |", flush=True)


if __name__ == "__main__":
    main()
