"""How long replaying the library's certificates takes, beside checking the library.

python benchmarks/certificates.py [RUNS]

It fails if a theorem or a certificate does not hold.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
from pathlib import Path

from processes import measure

CHECK = ["-m", "pacproof", "check", "--all", "--no-cache", "--timeout", "30"]


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure([*CHECK, "--certificates", folder])
        sizes = [path.stat().st_size for path in Path(folder).iterdir()]
        replay = ["-m", "pacproof", "replay", folder]
        rounds = [(measure(CHECK)[0], measure(replay)[0]) for _ in range(runs)]
    checking, replaying = map(statistics.median, zip(*rounds, strict=True))
    print(f"{len(sizes)} certificates, {sum(sizes) / 1e6:.1f} MB; median of {runs}")
    print(
        f"check {checking:.1f} s, replay {replaying:.1f} s: {replaying / checking:.2f} of the time"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
