"""However a command is ended, it leaves no process, and no file that is not whole."""

import json
import os
import signal

import pytest

from pacproof.cli import run

HEAD = """import sys, time
from pacproof import Theorem
from pacproof.checks import CyclesObstruct
t = Theorem("A theorem")
"""
FERMAT = {"vars": dict.fromkeys("abcn", "int"), "assume": ["min(a, b, c, n - 2) > 0"]}
FILES = {
    "slow.py": HEAD + "t.conclude(CyclesObstruct(lambda _: time.sleep(600), size=abs, N=[3]))",
    "stuck.py": HEAD + "print('running', flush=True)\nwhile True: time.sleep(0.01)",
    "quick.py": HEAD + "t.conclude('1 < 2')",
    "slow.csv": "".join(f"a{i},a{i + 1},a{i + 2}\n" for i in range(30)),
    "slow.jsonl": "\n".join(
        json.dumps(FERMAT | {"claim": f"a^n + b^n != ({k}*c)^n"}) for k in range(1, 50)
    ),
}


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)


def made(folder):
    return sorted(p.name for p in folder.rglob("*") if p.is_file() and p.name not in FILES)


@pytest.mark.parametrize(
    ("line", "ending", "method"),
    [
        ("check slow.py", "SIGINT", "spawn"),
        ("check slow.py", "SIGHUP", "fork"),
        ("prove --batch slow.jsonl", "SIGTERM", "spawn"),
        ("latex slow.py -o out.tex", "SIGINT", "fork"),
        ("report slow.py -o site", "SIGTERM", "fork"),
        ("lock slow.py", "SIGINT", "fork"),
        ("vc --points 6 --dim 2", "SIGINT", "spawn"),
        ("vc --points 6 --dim 2", "SIGTERM", "fork"),
        ("shatter slow.csv --dim 2", "SIGINT", "fork"),
        ("shatter slow.csv --dim 2", "SIGKILL", "fork"),
        ("check slow.py", "SIGKILL", "fork"),
        ("check --watch slow.py", "SIGKILL", "fork"),
        ("check --watch slow.py", "SIGINT", "fork"),
        ("check --watch slow.py", "SIGTERM", "spawn"),
    ],
)
def test_a_signal_leaves_nothing(start, tmp_path, line, ending, method):
    command = start(*line.split(), "--timeout", 600, env={"PACPROOF_START_METHOD": method})
    # Spawning starts a process for Python's own use, and each round of --watch is a process.
    command.children(1 + (method == "spawn") + ("--watch" in line))
    number = getattr(signal, ending)
    # A terminal signals the whole group, and kill only the one process.
    (os.killpg if ending in ("SIGINT", "SIGHUP") else os.kill)(command.process.pid, number)
    ran = command.end()
    assert ran.code == (-number if ending == "SIGKILL" else 128 + number)
    assert ran.err == ("interrupted\n" if ending == "SIGINT" else "") or line.startswith("vc")
    assert not made(tmp_path)


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_sigterm_is_not_blamed_on_the_theorem_file_that_was_running(start, flags):
    command = start("check", "stuck.py", *flags)
    assert command.process.stderr.readline() == "running\n"
    command.process.terminate()
    ran = command.end()
    assert (ran.code, ran.err) == (143, "")


@pytest.mark.parametrize(
    ("line", "whole"),
    [
        ("check quick.py", []),
        ("check --watch quick.py", []),
        ("latex quick.py", []),
        ("lock quick.py", ["pacproof.lock"]),
        ("vc --points 4 --dim 1", []),
        ("shatter slow.csv", []),
        ("check missing.py", []),
    ],
)
def test_a_closed_pipe_ends_the_command(pacproof, tmp_path, line, whole):
    reader, writer = os.pipe()
    os.close(reader)
    assert pacproof(*line.split(), stdout=writer, stderr=writer).code == 141
    os.close(writer)
    assert made(tmp_path) == whole


def test_output_to_a_full_disk_is_an_error_and_no_fault(pacproof):
    with open("/dev/full", "w") as full:
        ran = pacproof("parse", "x", stdout=full)
    assert (ran.code, ran.err) == (2, "error: cannot write the output: No space left on device\n")


def test_a_full_disk_keeps_the_old_file_and_leaves_the_cache_clean(
    pacproof, tmp_path, cache_folder
):
    (tmp_path / "out.tex").write_text("old")
    ran = pacproof("latex", "quick.py", "-o", "out.tex", file_bytes=50)
    assert (ran.code, ran.err) == (2, "error: cannot write out.tex: File too large\n")
    assert (made(tmp_path), made(cache_folder)) == (["out.tex"], [])
    assert (tmp_path / "out.tex").read_text() == "old"


def test_a_cache_that_cannot_be_written_costs_nothing(tmp_path, monkeypatch, capsys):
    # Permissions do not bind the administrator, but nobody can make a folder inside a file.
    monkeypatch.setenv("PACPROOF_CACHE_DIR", str(tmp_path / "quick.py" / "cache"))
    assert run(["check", str(tmp_path / "quick.py")]) == 0
    assert not capsys.readouterr().err
