import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from pacproof import load

ROOT = Path(__file__).parents[2]
BASE = """from pacproof import Theorem
t = Theorem("Base")
t.let(x="real")
t.conclude("x^2 + 1 >= {}*x")
"""
USER = """from pacproof import Theorem, load
t = Theorem("User")
t.let(y="real")
t.conclude("y^2 + 2 >= 2*y", by=load("base")(x="y"))
"""


@contextmanager
def watching(tmp_path, target, base):
    """Gives a function that saves a text as `base`, and returns what the next round prints."""
    if os.name != "posix":
        pytest.skip("needs process groups")
    with subprocess.Popen(
        [sys.executable, "-m", "pacproof", "check", "--watch", *target.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:

        def after(text, path=base):
            if text:
                (tmp_path / "draft").write_text(text)
                (tmp_path / "draft").replace(path)
            lines = []
            while not (line := process.stdout.readline()).startswith("Watching"):
                assert line, "".join(lines)
                lines.append(line)
            return "".join(lines)

        try:
            yield after
        finally:
            os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 130


def test_watch_shows_what_a_save_breaks_and_survives_a_syntax_error(tmp_path):
    base = tmp_path / "base.py"
    base.write_text(BASE.format(2))
    (tmp_path / "user.py").write_text(USER)
    with watching(tmp_path, "user.py", base) as after:
        assert "user holds" in after("")
        assert "user.py:4: unknown" in after(BASE.format(30))
        assert "base.py:1:" in after("def (")
        assert "user.py:4: proved, was unknown" in after(BASE.format("2.0"))
        assert after(BASE.format("2.0") + "# a remark\n").strip() == "1 theorem still holds"


def test_watch_follows_an_archive(tmp_path):
    def paper(claim):
        return f"\\documentclass{{article}}\\begin{{document}}\\[ {claim} \\]\\end{{document}}"

    download = tmp_path / "2301.01234"
    download.write_text(paper("1 < 2"))
    with watching(tmp_path, download.name, download) as after:
        assert "error" not in after("")
        edited = after(paper("% pacproof: assume x > 0\n x < 0"))
        assert "2301.01234/2301.01234.tex:2" in edited


def test_watch_follows_the_files_that_a_document_inputs(tmp_path):
    (tmp_path / "parts").mkdir()
    part = tmp_path / "parts" / "one.tex"
    text = "% pacproof: {} x > 1\n\\[ x > {} \\]\n"
    part.write_text(text.format("assume", 0))
    (tmp_path / "paper.tex").write_text(r"\begin{document}\input{parts/one}\end{document}")
    with watching(tmp_path, "paper.tex", part) as after:
        assert "1 link: 1 proved" in after("")
        assert "refuted: x > 2" in after(text.format("assume", 2))
        assert "did you mean assume" in after(text.format("asume", 2))
        assert "proved: x > 1" in after(text.format("assume", 1))


def test_watch_follows_the_defaults_a_missing_file_and_one_of_any_suffix(tmp_path):
    (tmp_path / "parts").mkdir()
    part, settings = tmp_path / "parts" / "one.inc", tmp_path / "pacproof.toml"
    settings.write_text('files = "paper.tex"')
    (tmp_path / "paper.tex").write_text("\\[ 1 < 2 \\]\n\\input{parts/one.inc}")
    (tmp_path / "other.tex").write_text("\\[ 3 < 4 \\]")
    with watching(tmp_path, "", part) as after:
        assert "parts/one.inc is not found" in after("")
        assert "proved: 2 < 3" in after("\\[ 2 < 3 \\]")
        assert "proved: 2 < 5" in after("\\[ 2 < 5 \\]")
        assert "did you mean files" in after('file = "other.tex"', settings)
        assert "no longer name any files" in after("strict = true", settings)
        assert "proved: 3 < 4" in after('files = "other.tex"', settings)


def test_watch_waits_for_an_archive_that_is_yet_to_come(tmp_path):
    with watching(tmp_path, "2301.01234", tmp_path / "2301.01234") as after:
        assert "error" in after("")
        assert "1 proved" in after(r"\documentclass{a}\begin{document}\[ 1 < 2 \]\end{document}")


def test_a_theorem_is_run_again_when_one_that_it_loads_has_changed(tmp_path):
    (tmp_path / "base.py").write_text(BASE.format(2))
    (tmp_path / "user.py").write_text(USER)
    first = load(tmp_path / "user.py")
    assert load(tmp_path / "user.py") is first
    (tmp_path / "base.py").write_text(BASE.format(30))
    assert load(tmp_path / "user.py").check().verdict == "open"


def test_under_github_actions_a_failure_is_an_annotation(pacproof, tmp_path, monkeypatch):
    (tmp_path / "a,b.py").write_text(BASE.format(3))
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    assert "::error" not in pacproof("check", tmp_path).err
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    [line] = [x for x in pacproof("check", tmp_path).err.splitlines() if x.startswith("::")]
    assert line.startswith("::error file=a%2Cb.py,line=4,title=refuted::x^2 + 1 >= 3*x%0Aat x = ")
