"""Run pacproof from a checkout with nothing installed but Python.

    python3 run.py check theorem_2_4    any pacproof command
    python3 run.py test                 the tests; further arguments go to pytest

The first run makes a virtual environment in .venv and installs into it.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def fail(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr)
    raise SystemExit(2)


def install(extra: str) -> None:
    """Install the checkout, unless this pyproject.toml at this place has been installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = {"": ENVIRONMENT / "installed", "[dev]": ENVIRONMENT / "installed-dev"}
    if PYTHON.exists() and stamps[extra].exists() and stamps[extra].read_text() == wanted:
        return
    print(f"Installing pacproof into {ENVIRONMENT} ...", file=sys.stderr)
    if not (PYTHON.exists() and stamps[""].exists()):
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            fail("could not make a virtual environment; on Debian or Ubuntu, install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard output is for results, which may be JSON.
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        fail("the installation failed; pip's reason is above")
    for done in ("", extra):
        stamps[done].write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        fail(f"pacproof needs Python 3.11 or newer, and this is {sys.version.split()[0]}")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(ROOT)
        # Neighbouring tests share fixtures, and stay in one process until another has no work.
        parallel = ["--numprocesses=auto", "--dist=worksteal"]
        command = [str(PYTHON), "-m", "pytest", *parallel, *arguments[1:]]
    else:
        install("")
        command = [str(PROGRAMS / "pacproof"), *arguments]
    if os.name != "nt":
        # Becoming the command leaves Ctrl-C and the exit code to it.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
