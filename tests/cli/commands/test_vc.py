import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pacproof.vc.search import workers


def test_an_exact_value_exits_with_0(pacproof):
    result = pacproof("vc", "--points", 4, "--dim", 1, "--json")
    data = json.loads(result.out)
    assert (result.code, data["format"], data["lower"], data["upper"]) == (0, 1, 4, 4)
    assert len(data["shattered_set"]) == 4
    assert [assumption["id"] for assumption in data["rests_on"]] == ["search"]


def test_running_out_of_time_gives_a_bracket(pacproof):
    result = pacproof("vc", "--points", 6, "--dim", 1, "--timeout", 0.01)
    assert result.code == 3
    assert "and 14" in result.out
    assert "time ran out" in result.out


@pytest.mark.parametrize("options", [[], ["--dim", 2]])
def test_the_certificate_is_drawn(pacproof, tmp_path, options):
    pytest.importorskip("matplotlib")
    assert pacproof("vc", "--points", 3, *options, "--plot", tmp_path / "vc.svg").code == 0
    assert "the VC dimension is 2" in (tmp_path / "vc.svg").read_text()


@pytest.mark.parametrize(
    "options", [["--points", 2], ["--p", 3], ["--dim", 2, "--p", "0"], ["--timeout", "nan"]]
)
def test_bad_options_exit_with_2(pacproof, options):
    result = pacproof("vc", "--points", 4, *options)
    assert (result.code, result.out) == (2, "")


def test_a_scheduler_that_does_not_answer_is_bad_input(pacproof, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = pacproof("vc", "--points", 4, "--dim", 1, "--scheduler", address)
    assert result.code == 2
    assert "no Dask scheduler answers" in result.err


def test_a_malformed_address_is_bad_input(pacproof):
    result = pacproof("vc", "--points", 4, "--dim", 1, "--scheduler", "foo://")
    assert (result.code, result.out) == (2, "")


def test_ctrl_c_prints_the_bracket_so_far():
    command = [
        sys.executable,
        "-m",
        "pacproof",
        "vc",
        "--points=6",
        "--dim=1",
        "--jobs=1",
        "--json",
    ]
    with subprocess.Popen(
        command,
        cwd=Path(__file__).parents[3],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=60)
    data = json.loads(out)
    assert "<= VC <= 14" in first
    assert (process.returncode, data["upper"], data["stopped"]) == (130, 14, "interrupted")
    assert data["lower"] == len(data["shattered_set"]) > 0
