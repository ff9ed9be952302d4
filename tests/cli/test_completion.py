"""Shell completion, with the line that the manual gives."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def offered(pacproof, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def complete(line):
        monkeypatch.setenv("_PACPROOF_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
        return pacproof().out.split()

    return complete


def test_commands_options_theorems_and_files_complete(offered, tmp_path):
    (tmp_path / "theorem_2_notes.tex").touch()
    assert offered("pacproof ti") == ["plain,tighten"]
    assert offered("pacproof check --wa") == ["plain,--watch"]
    assert {"plain,theorem_2_4", "plain,theorem_2_notes.tex"} <= {
        *offered("pacproof check theorem_2")
    }
    assert offered("pacproof check paper") == ["file,paper"]


def test_completing_does_nothing_that_the_options_ask(offered, tmp_path):
    assert offered("pacproof --version check --smt2 queries --wa") == ["plain,--watch"]
    assert not (tmp_path / "queries").exists()


def test_an_unknown_shell_gets_a_message(pacproof, monkeypatch):
    monkeypatch.setenv("_PACPROOF_COMPLETE", "csh_source")
    ran = pacproof()
    assert (ran.code, "must be bash_source" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs bash 4.4")
def test_bash_completes_with_the_manuals_line(tmp_path):
    command = tmp_path / "pacproof"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pacproof "$@"\n')
    command.chmod(0o755)
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    script = re.search(r"`(eval .*bash_source.*)`", page)[1]
    script += "; COMP_WORDS=(pacproof check claim_2_); COMP_CWORD=2"
    script += '; _pacproof_completion pacproof; echo "${COMPREPLY[@]}"'
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output(["bash", "-c", script], env=os.environ | variables, text=True)
    assert "claim_2_5" in printed.split()
