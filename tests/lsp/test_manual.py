"""The lines that the manual gives for each editor, and Neovim from end to end with its own."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pacproof.cli import run
from tests.lsp.client import PATIENCE, ROOT
from tests.manual import blocks

SLIP = r"(x+1)^2 = x^2 - 2x + 1"


def block(language):
    return blocks("workflow", language, "In an editor")[0]


@pytest.mark.skipif(not (os.environ.get("CI") or shutil.which("nvim")), reason="needs Neovim")
def test_neovim_shows_a_suspect_repairs_it_and_follows_unsaved_text(tmp_path):
    command = tmp_path / "pacproof"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pacproof "$@"\n')
    command.chmod(0o755)
    (tmp_path / "init.lua").write_text(block("lua"))
    saved = f"\\section{{É}}\r\nLet $x > 1$. Then\r\né𝔼 \\[ {SLIP} \\]\r\n".encode()
    (tmp_path / "paper.tex").write_bytes(saved)
    homes = (f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "STATE", "CACHE"))
    variables = dict.fromkeys(homes, str(tmp_path)) | {"PYTHONPATH": str(ROOT)}
    script = Path(__file__).with_name("neovim.lua")
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-u", "init.lua", "paper.tex", "-S", script],
        cwd=tmp_path,
        env=os.environ | variables | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=4 * PATIENCE,
    )
    seen = json.loads(done.stdout)
    assert "trouble" not in seen, (seen, done.stderr)
    assert (seen["severity"], seen["marked"]) == ("WARN", [SLIP])
    assert "the left side is" in seen["message"]
    assert "taking from line 2: x > 1" in seen["hover"]
    assert seen["repaired"] == r"é𝔼 \[ (x+1)^2 = x^2 + 2x + 1 \]"
    assert seen["typed"] == "ERROR"
    assert (tmp_path / "paper.tex").read_bytes() == saved


def test_helix_is_given_the_command():
    assert tomllib.loads(block("toml"))["language-server"]["pacproof"]["args"] == ["lsp"]


def test_the_problem_matchers_find_what_check_prints(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    sections = f"Let $x > 1$. Then\n\\[ {SLIP} \\]\n", "% pacproof: assume y > 0\n\\[ y < 0 \\]\n"
    Path("my paper.tex").write_text("".join(f"\\section{{S}}\n{text}" for text in sections))
    Path("bad.tex").write_text("\n% pacproof: asume x\n")
    assert [run(["check", name]) for name in ("my paper.tex", "bad.tex")] == [1, 2]
    printed = "".join(capsys.readouterr())
    [task] = json.loads((ROOT / "examples" / "tasks.json").read_text("utf-8"))["tasks"]
    found = {
        matcher["severity"]: [
            x[:2] for x in re.findall(matcher["pattern"]["regexp"], printed, re.M)
        ]
        for matcher in task["problemMatcher"]
    }
    errors = [("my paper.tex", "6"), ("bad.tex", "2")]
    assert found == {"error": errors, "warning": [("my paper.tex", "3")]}
