"""Whatever a theorem file does to its process, the run and its results stay ours."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEAD = "import atexit, io, os, subprocess, sys, threading\nfrom pacproof import Theorem\n"
HEAD += 't = Theorem("Mine")\nt.let(x="real")\n'
TRUE, FALSE = 't.conclude("x^2 >= 0")\n', 't.conclude("x^2 >= x")\n'


@pytest.fixture
def run(tmp_path):
    def command(*arguments, **files):
        (tmp_path / "theorems").mkdir(exist_ok=True)
        for name, body in files.items():
            (tmp_path / "theorems" / f"{name}.py").write_text(HEAD + body)
        return subprocess.run(
            [sys.executable, "-m", "pacproof", *arguments, "theorems"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
        )

    return command


def as_evidence(line):
    return f"def f():\n    {line}\n    return True\nt.argued('x^4 >= 0', why='So.', evidence=f)\n"


def test_a_file_keeps_its_changes_to_itself_and_its_evidence(run, tmp_path):
    changes = "os.chdir('theorems')\nos.environ['PACPROOF_START_METHOD'] = 'no'\nsys.path.clear()\n"
    sees = as_evidence("assert os.path.exists('a.py') and not sys.path; os.chdir('/')")
    other = "assert os.path.exists('theorems') and sys.path\n"
    ran = run("lock", a=sees + TRUE + changes, b=other + TRUE)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "theorems/a.py" in (tmp_path / "pacproof.lock").read_text()


@pytest.mark.parametrize(
    "body",
    [
        "os._exit(0)\n",
        "os.execlp('true', 'true')\n",
        "try:\n    os._exit(0)\nexcept BaseException:\n    pass\n",
        "(thread := threading.Thread(target=os._exit, args=[0])).start()\nthread.join()\n",
        as_evidence("os._exit(0)"),
        as_evidence("sys.exit(0)"),
    ],
)
def test_a_file_cannot_end_the_run(run, body):
    ran = run("check", mine=body + TRUE)
    assert ran.returncode == 2
    assert ran.stderr.startswith("theorems/mine.py:")
    assert "must not exit" in ran.stderr


@pytest.mark.parametrize(
    "body",
    [
        "atexit.register(lambda: os._exit(0))\n",
        "def late():\n    threading.main_thread().join()\n    os._exit(0)\n"
        "threading.Thread(target=late).start()\n",
    ],
)
def test_a_file_cannot_change_the_exit_code_afterwards(run, body):
    ran = run("check", mine=body + FALSE)
    assert ran.returncode == 1
    assert "mine.py" in ran.stderr


@pytest.mark.parametrize(
    "body",
    [
        "subprocess.run([sys.executable, '-c', 'print(\"noise\")'])\n",
        as_evidence("os.write(1, b'noise')"),
        "print('noise', file=sys.__stdout__)\n",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint('noise')\n",
        "sys.stdout = open(sys.stdout.fileno(), 'w')\nprint('noise')\nsys.stdout.close()\n",
        "atexit.register(print, 'noise')\n",
        "import ctypes\nctypes.CDLL(None).puts(b'noise')\n",
        "go = threading.Event()\n"
        "(thread := threading.Thread(target=lambda: go.wait() and print('noise'))).start()\n"
        + as_evidence("go.set(); thread.join()"),
        "import multiprocessing\nchild = multiprocessing.get_context('fork')"
        ".Process(target=print, args=['noise'])\nchild.start()\nchild.join()\n",
    ],
)
def test_standard_output_holds_only_the_results(run, body):
    ran = run("check", "--json", mine=body + TRUE)
    assert json.loads(ran.stdout)["theorems"][0]["verdict"] == "holds"
    assert (ran.returncode, ran.stderr.strip()) == (0, "noise")
