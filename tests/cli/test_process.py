"""The command as a process: what it imports, and what it leaves behind."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pacproof.cli.batch import PART

ROOT = Path(__file__).parents[2]
FERMAT = {
    "vars": dict.fromkeys("abcn", "int"),
    "assume": ["a > 0", "b > 0", "c > 0", "n > 2"],
    "claim": "a^n + b^n != c^n",
}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["prove", "x^2 >= 0"], {"sympy", "networkx", "rich"}),
        (["check", "theorem_2_4"], {"sympy", "networkx", "rich"}),
        (["--help"], {"flint", "z3", "rich"}),
    ],
)
def test_a_command_imports_nothing_heavy_that_it_does_not_need(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "pacproof", *arguments]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(("ending", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("pipe", 141)])
@pytest.mark.parametrize("lines", [400, PART + 1])
def test_no_process_outlives_the_command(tmp_path, ending, code, lines):
    hard = [FERMAT | {"claim": f"a^n + b^n != c^n*{k}^n"} for k in range(1, lines)]
    batch = tmp_path / "claims.jsonl"
    batch.write_text("\n".join(map(json.dumps, [{"claim": "1 < 2"}, *hard])))
    command = [sys.executable, "-m", "pacproof", "prove", "--batch", batch, "--timeout", "0.5"]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["id"] == 1
        if ending == "pipe":
            process.stdout.close()
        else:
            os.killpg(process.pid, getattr(signal, ending))
        assert process.wait() == code
        assert b"Traceback" not in process.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
