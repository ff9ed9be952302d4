"""The keys of a command's JSON.

To record a command, add it to json_keys.json with an empty list, and run this file with the folder
of a checkout of the release.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

RECORD = Path(__file__).with_suffix(".json")
INPUTS = Path(__file__).with_name("inputs")


def key_paths(value, prefix=""):
    """Such as ``.theorems[].name``: the items of a list share one path."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield f"{prefix}.{key}"
            yield from key_paths(part, f"{prefix}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{prefix}[]")


def keys_of(command, checkout):
    done = subprocess.run(
        [sys.executable, "-m", "pacproof", *shlex.split(command), "--json"],
        cwd=INPUTS,
        env=os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout, done.stderr
    return set(key_paths(json.loads(done.stdout)))


def recorded():
    return json.loads(RECORD.read_bytes())


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    found = {command: sorted(keys_of(command, release)) for command in recorded()}
    RECORD.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")
