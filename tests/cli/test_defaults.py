"""A project's defaults, in pacproof.toml or pyproject.toml."""

import re
from pathlib import Path

import pytest

from pacproof.defaults import Defaults, defaults_for

SUSPECT = "Let $x > 1$. Then\n\\[ (x+1)^2 = x^2 - \\two x + 1 \\]\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper.tex").write_text(SUSPECT)
    (tmp_path / "macros.tex").write_text(r"\newcommand{\two}{2}")
    (tmp_path / "theorems").mkdir()
    return tmp_path


def test_the_manuals_example_is_read_and_an_option_wins_over_it(pacproof, project):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    (project / "pyproject.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", page)[1])
    files = str(project / "paper.tex"), str(project / "theorems")
    assert defaults_for("theorems") == Defaults(30, (str(project / "macros.tex"),), True, files)
    (project / "theorems" / "a.tex").write_text("% pacproof: assume y > 1\n\\[ y > 0 \\]\n")
    ran = pacproof("check")
    assert (ran.code, "paper.tex:2: suspect" in ran.out, "a.tex" in ran.out) == (1, True, True)
    assert pacproof("check", "--no-strict").code == 3
    assert pacproof("check", "theorems").code == 0
    (project / "other.tex").write_text(r"\newcommand{\two}{(-2)}")
    assert "suspect" not in pacproof("check", "paper.tex", "--preamble", "other.tex").out
    assert pacproof("lock").code == pacproof("check", "--locked", "theorems").code == 0
    assert pacproof("report", "-o", "site").code == 3


def test_they_are_those_of_the_file_wherever_the_command_runs(pacproof, project, monkeypatch):
    (project / "pacproof.toml").write_text('strict = true\npreamble = "macros.tex"')
    (project / "pyproject.toml").write_text("[tool.pacproof]\nstrict = false")
    (project / "theorems" / "pyproject.toml").write_text('dependencies = ["pacproof"]\nnot toml')
    assert defaults_for("theorems/a.py").strict
    monkeypatch.chdir(project.parent)
    assert pacproof("check", project / "paper.tex").code == 1
    assert "Name a theorem or a file" in pacproof("check").err


def test_the_timeout_reaches_the_check(pacproof, project, monkeypatch):
    seen = []

    def checked(proofs, timeout, jobs, cache):
        seen.append(timeout)
        yield from ()

    monkeypatch.setattr("pacproof.cli.commands.check.checked", checked)
    (project / "pacproof.toml").write_text('timeout = 2.5\nfiles = "claim_2_5"')
    for arguments in ([], ["--timeout", "10"]):
        pacproof("check", "--json", *arguments)
    assert seen == [2.5, 10]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(project, encoding):
    text = "# é\r\n[tool.pacproof]\r\ntimeout = 3\r\n"
    (project / "pyproject.toml").write_bytes(text.encode(encoding))
    assert defaults_for(".").timeout == 3


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("pacproof", "strict = true\ntimeuot = 1", 2, "no key timeuot; did you mean timeout?"),
        ("pacproof", "zzz = 1", 1, "the keys are timeout, preamble, strict, files"),
        ("pacproof", "[tool.pacproof]\nstrict = true", 1, "the keys stand at the top"),
        ("pacproof", "timeout = true", 1, "timeout must be a number of seconds"),
        ("pacproof", "timeout = nan", 1, "timeout must be a number of seconds"),
        ("pacproof", 'strict = "yes"', 1, "strict must be true or false"),
        ("pacproof", "files = [1]", 1, "files must be a list"),
        ("pacproof", '\npreamble = ["gone.tex"]', 2, "there is no file gone.tex"),
        ("pacproof", "\nstrict = True", 2, "this is not valid TOML"),
        ("pyproject", "[tool.x]\ntimeout = 1\n[tool.pacproof]\ntimeout = 0", 4, "timeout must be"),
        ("pyproject", "[tool]\npacproof = 1", 2, "tool.pacproof must be a table"),
    ],
)
def test_a_mistake_is_one_message_with_its_place(pacproof, project, name, text, line, cause):
    (project / f"{name}.toml").write_text(text)
    ran = pacproof("check", "paper.tex")
    [message] = ran.err.splitlines()
    assert (ran.code, ran.out) == (2, "")
    assert message.startswith(f"{name}.toml:{line}:")
    assert cause in message
