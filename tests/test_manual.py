"""The examples of the manual run, and print what they show. Its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest

from pacproof.search.context import Context, Session
from pacproof.search.prove.moves import Task
from pacproof.search.prove.prover import prove
from pacproof.syntax.scope import Scope

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN_HERE = {"README", "api", "architecture", "commands", "latex", "latex-formulas", "lock"}
RUN_HERE |= {"report", "tighten", "trust", "limits", "certificates", "formulas"}
RUN_ELSEWHERE = {
    "checking-latex": "cli/test_drafts.py",
    "latex-documents": "cli/test_archives.py",
    "theorems": "theorems/test_manual.py",
    **dict.fromkeys(("pytest", "tutorial"), "testing/test_manual.py"),
    "editors": "lsp/test_manual.py",
    "adversary": "test_adversary.py",
    "classes": "test_classes.py",
    **dict.fromkeys(("shattering", "vc"), "vc/test_manual.py"),
}
SQUARES = """from pacproof import Theorem

t = Theorem("Squares")
t.let(x="real", y="real")
t.given("x >= {}", "y > 0")
t.have("x + 1 > x")
t.conclude("x^2 >= x")
"""


def blocks(name, language):
    page = next(page for page in PAGES if page.stem == name)
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


@pytest.fixture
def shell(tmp_path):
    """Runs a line in an empty folder, with this checkout as the pacproof command."""
    if os.name != "posix":
        pytest.skip("the examples are for a POSIX shell")
    command = tmp_path / ".bin" / "pacproof"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m pacproof "$@"\n')
    command.chmod(0o755)
    paths = {"PATH": f"{command.parent}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}

    def run(line):
        options = {"cwd": tmp_path, "env": os.environ | paths, "timeout": 300}
        return subprocess.run(line, shell=True, capture_output=True, text=True, **options)

    return run


def commands(block):
    for part in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = part.splitlines()
        yield command, shown


def assert_shows(done, shown):
    def steady(line):
        return re.sub(r'"seconds": [\d.]+', "", line)

    printed = map(steady, (done.stdout + done.stderr).splitlines())
    for line in shown:
        # Each search goes on from where the last one stopped, so the order counts.
        assert line == "..." or steady(line) in printed, done.stdout + done.stderr


def test_every_page_with_an_example_has_a_test():
    assert {p.stem for p in PAGES if "```" in p.read_text("utf-8")} <= {*RUN_HERE, *RUN_ELSEWHERE}
    assert all((ROOT / "tests" / file).exists() for file in RUN_ELSEWHERE.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((\S+?)\)", prose)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize("name", sorted(RUN_HERE - {"lock"}))
def test_commands_print_what_the_page_shows(shell, name):
    for command, shown in (pair for block in blocks(name, "console") for pair in commands(block)):
        assert_shows(shell(command), shown)


def test_the_readmes_excerpt_is_from_the_theorem():
    [excerpt] = blocks("README", "python")
    assert indent(excerpt, "    ") in (ROOT / "theorems" / "theorem_2_4.py").read_text("utf-8")


def test_the_api_example_runs():
    [example] = blocks("api", "python")
    names = {}
    exec(example, names)
    assert names["result"]


@pytest.mark.parametrize(
    "example", blocks("formulas", "python"), ids=["sequences", "vectors", "probability"]
)
def test_the_examples_of_formulas_hold(example):
    names = {}
    exec(example, names)
    assert names["t"].check().verdict == "holds"


def test_the_walk_through_a_subject_quotes_its_code():
    *excerpts, _ = blocks("architecture", "python")
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("pacproof/theories/**/*.py"))
    assert len(excerpts) > 4
    assert [excerpt for excerpt in excerpts if excerpt not in code] == []


def test_the_example_strategy_proves_its_bound():
    strategy = {}
    exec(blocks("architecture", "python")[-1], strategy)
    f = Scope(implicit=True).number("exp(x) - 1 - x")
    task = Task(Context(Session(prove, 60), variables=f.free), f, ">=")
    assert next(strategy["moves"](task)).run(0).claim is task.claim


def test_the_lock_catches_the_edit_and_so_does_the_hook(shell, tmp_path):
    (tmp_path / "theorems").mkdir()
    (lock, locked), (unused,) = (list(commands(block)) for block in blocks("lock", "console"))
    [hook] = blocks("lock", "sh")
    (tmp_path / "squares.py").write_text(SQUARES.format(1))
    for (command, shown), least, code in ((lock, 1, 0), (locked, 2, 1), (unused, 1, 0)):
        (tmp_path / "theorems" / "squares.py").write_text(SQUARES.format(least))
        assert_shows(shell(command), shown)
        assert shell(hook).returncode == code
    [workflow] = blocks("lock", "yaml")
    assert shell(re.findall(r"run: (pacproof.*)", workflow)[0]).returncode == 0


@pytest.mark.parametrize("name", ["latex", "report"])
def test_the_commands_for_publishing_write_their_files(shell, tmp_path, name):
    if name == "latex" and not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    (tmp_path / "my_lemma.py").write_text(SQUARES.format(1))
    for line in blocks(name, "sh")[0].splitlines():
        # Other tests render the whole library.
        done = shell(line.replace("--all", "theorem_2_4"))
        assert done.returncode == 0, done.stderr
    if name == "report":
        assert (tmp_path / "site" / "index.html").exists()
        return
    packages, _, body = blocks(name, "latex")[0].partition("...")
    text = rf"\documentclass{{article}}{packages}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(text)
    assert shell("pdflatex -halt-on-error paper").returncode == 0
    assert {p.stem for p in tmp_path.glob("*.pdf")} == {"theorem_2_4", "errata", "paper"}
